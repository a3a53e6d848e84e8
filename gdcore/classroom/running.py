"""Run a notebook from top to bottom in a fresh kernel."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode

CELL_SECONDS = 120
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def execute(
    notebook: NotebookNode, folder: Path, variables: Mapping[str, str] | None = None, **options: Any
) -> None:
    """Fill in the outputs. `variables` join the kernel's environment; `options` are nbclient's."""
    # With no folders to search, "python3" can only mean the Python that is running this file.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        km=kernel,
        timeout=CELL_SECONDS,
        record_timing=False,
        extra_arguments=["--log-level=CRITICAL"],  # the kernel's own log would bury our messages
        **options,
    )
    client.execute(cwd=str(folder), env={**os.environ, **(variables or {})}, cleanup_kc=True)
