"""Read a table of numbers from a file, as people really save them."""

from .errors import TableError
from .reader import read_table

__all__ = ["TableError", "read_table"]
