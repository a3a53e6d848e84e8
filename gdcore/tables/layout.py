"""The shape of a table: its width, its columns of numbers, and the kinds of row in it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from .cells import Cell, as_text, is_missing, is_number, is_word, read_number
from .errors import TableError, check_size

HEAD_ROWS = 300
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T][\d:.]+)?")
_RULED_LINE = re.compile(r"([-–—=+|:# ]{2,})?")


@dataclass
class Layout:
    header: list[str]  # blank where a column has no name
    units: dict[int, str]  # the usual unit, for the place of each column of numbers
    dates: list[int]  # the places of the columns of dates that pandas can read for itself
    first_line: int = 1  # of the data

    def numbers(self, cells: Sequence[Cell]) -> list[Any]:
        """The numbers that stand where numbers belong."""
        found = [(cells[place], unit) for place, unit in self.units.items() if place < len(cells)]
        return [cell for cell, unit in found if _is_measurement(cell, unit)]

    def words(self, cells: Sequence[Cell]) -> int:
        """How many words stand where numbers belong."""
        found = [cells[place] for place in self.units if place < len(cells)]
        return sum(is_word(cell) or is_number(cell) for cell in found) - len(self.numbers(cells))

    def is_comment(self, cells: Sequence[Cell]) -> bool:
        """A # opens a comment, unless it is part of a full row's label, or of #N/A."""
        if not as_text(cells[0]).startswith("#"):
            return False
        is_cell = 0 not in self.units or is_missing(cells[0])
        return not (is_cell and len(cells) == len(self.header) and self.numbers(cells))

    def is_heading(self, cells: Sequence[Cell]) -> bool:
        is_title = len(self.header) > 1 and not filled(cells[1:])
        over_index = set(self.units) == {0} and not cells[0] and all(map(is_word, cells[1:]))
        return not is_title and not self.numbers(cells) and (self.words(cells) > 0 or over_index)


def measure(rows: list[list[str]]) -> Layout:
    """The table's width and number columns, judged by the rows that hold most of the numbers."""
    check_size(0, max(map(len, rows), default=0))
    if len(rows) < 2 and not any(map(is_number, chain(*rows))):
        raise TableError("There are no rows of numbers below the header.")
    rows = [row for row in reversed(rows) if any(map(is_number, row)) and row[0][:2] != "# "]
    widths = Counter(map(len, rows))
    if not widths:
        raise TableError(
            f"Found no rows of numbers in the first {HEAD_ROWS} lines. If the cells have an "
            'unusual separator, name it, such as separator=":".'
        )
    width = widths.most_common(1)[0][0]
    rows = [cells for cells in rows if len(cells) == width]
    units, dates = {}, []
    # The top one has no say: it may be a header with numbers in it.
    for place, column in enumerate(zip(*rows[:-1] or rows, strict=True)):
        found = Counter(number.unit for cell in column if (number := read_number(cell)))
        if found and found.total() >= sum(map(is_word, column)):
            units[place] = found.most_common(1)[0][0]
        elif all(map(_ISO_DATE.fullmatch, column)):
            dates.append(place)
    return Layout([""] * width, units, dates)


def filled(cells: Sequence[Cell]) -> int:
    return sum(bool(as_text(cell)) for cell in cells)


def is_blank(cells: Sequence[Cell]) -> bool:
    return bool(_RULED_LINE.fullmatch("".join(map(as_text, cells))))


def _is_measurement(cell: Cell, usual_unit: str) -> bool:
    """Over a column of plain numbers, 2017年 or 1st is a name."""
    number = read_number(cell)
    return number is not None and (usual_unit[:1].isalpha() or not number.unit.isalpha())
