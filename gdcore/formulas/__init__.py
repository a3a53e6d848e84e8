"""Read typed mathematics as a landscape with an exact gradient. The text is never run."""

from .errors import FormulaError
from .landscape import Formula, formula

__all__ = ["Formula", "FormulaError", "formula"]
