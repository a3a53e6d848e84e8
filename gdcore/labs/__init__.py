"""The course's interactive figures. Each lives in the file of its name, and draws, never optimises.

Every lab works with no arguments.
"""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    if name.startswith("_") or name == "parts":
        raise AttributeError(name)
    globals()[name] = getattr(import_module(f"{__name__}.{name}"), name)
    return globals()[name]
