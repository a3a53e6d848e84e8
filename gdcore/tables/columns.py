"""Turn a column of cells into numbers, dates or text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from .cells import CURRENCY, MISSING, is_missing, is_number, read_number
from .dates import read_dates
from .errors import TableError, count, quote

# A mark that cannot be a thousands separator: it lacks 1–3 digits before and just 3 after.
_SURE_DECIMAL = {
    mark: re.compile(
        rf"\0[-+−( {CURRENCY}]*(?:\d*[{mark}](?:\d\d?|\d{{4,}})|(?:0?|\d{{4,}})[{mark}]\d+"
        rf"|\d{{1,3}}(?:[{group} \xa0\u202f]\d{{3}})+[{mark}]\d+)(?![\d.,])"
    )
    for mark, group in (".,", ",.")
}
# In a block with a decimal point, a comma that does not set off thousands.
_STRAY_COMMA = re.compile(r",(?:(?!\d{3}(?!\d))|(?<!\d,)|(?<=\d{4},)|(?<=[^\d,]0,))|\.\d*,")


class Column:
    """Cells are held joined in blocks: a Python string for each would take eight times the room."""

    def __init__(self, name: str, lines: Sequence[int]) -> None:
        self.name = name
        self.lines = lines
        self.blocks: list[str] = []

    def add(self, cells: Sequence[str]) -> None:
        self.blocks.append("\0".join(cells))

    def cells(self) -> Iterator[str]:
        for block in self.blocks:
            yield from block.split("\0")

    def decimal_marks(self) -> set[str]:
        """The marks that some cell uses in a way that can only be decimal."""
        return {
            mark
            for mark, sure in _SURE_DECIMAL.items()
            if any(mark in block and sure.search("\0" + block) for block in self.blocks)
        }

    def read(
        self, decimal: dict[str, str], dayfirst: bool | None, notes: list[str]
    ) -> np.ndarray | pd.Series:
        """`decimal` maps the mark in a doubtful cell, such as 1,234, to the decimal mark."""
        values = self._numbers(decimal, notes)
        if values is not None:
            if self.name.lower() in ("date", "日期") and ((values > 2e4) & (values < 6e4)).all():
                notes.append(f"{quote(self.name)} looks like days since 1900; it stays a number.")
            return values
        cells = pd.Series(
            [unicodedata.normalize("NFC", cell.strip()) or None for cell in self.cells()]
        )
        dates = read_dates(cells.mask(cells.str.lower().isin(MISSING)), self.name, dayfirst, notes)
        return cells.mask(cells.isin(["?", "NA", "N/A", "#N/A"])) if dates is None else dates

    def _numbers(self, decimal: dict[str, str], notes: list[str]) -> np.ndarray | None:
        sample = [cell for block in self.blocks for cell in block.split("\0", 20)[:20]]
        sample = [cell for cell in sample[:: 1 + len(sample) // 500] if not is_missing(cell)]
        if 4 * sum(map(is_number, sample)) < len(sample):
            return None
        values = np.empty(len(self.lines))
        units: dict[str, int] = {}
        with_unit = np.zeros(len(values), bool)
        words, first_word, doubtful = 0, "", None
        start = 0
        for block in self.blocks:
            plain = _plain_numbers(block, decimal, noted=doubtful is not None)
            size = block.count("\0") + 1
            values[start : start + size] = np.nan if plain is None else plain
            for row, cell in enumerate(block.split("\0") if plain is None else (), start):
                if (number := read_number(cell)) is None:
                    if not is_missing(cell):
                        words += 1
                        first_word = first_word or self._cite(row, cell)
                    continue
                point, comma, unit = number
                if point is not None and comma is not None and point != comma:
                    mark = decimal.get("," if "," in cell else ".")
                    doubtful = doubtful or (row, cell, point, comma, mark)
                    point = point if mark == "." else None
                values[row] = comma if point is None else point
                if unit:
                    units.setdefault(unit, row)
                    with_unit[row] = True
            start += size
        values[np.isinf(values)] = np.nan
        known = int(np.isfinite(values).sum())
        # 5k beside 500 is not 5, so a unit must be on every number; a currency sign need not.
        one_unit = len(units) == 1 and (with_unit.sum() == known or min(units) in CURRENCY)
        if units and not one_unit:
            row = min(units.values())
            first_word = first_word or self._cite(row, list(self.cells())[row])
            values[with_unit] = np.nan
            words += int(with_unit.sum())
            known = int(np.isfinite(values).sum())
        if words > known:
            notes.append(f"{quote(self.name)} was kept as text, because of {first_word}.")
            return None
        if doubtful:
            self._settle(*doubtful, notes)
        if one_unit:
            notes.append(f"Took the unit {quote(*units)} off the numbers in {quote(self.name)}.")
        if blanks := len(values) - known - words:
            notes.append(f"{quote(self.name)} has {count(blanks, 'missing cell')}.")
        if words:
            notes.append(
                f"{quote(self.name)} has {count(words, 'cell')} with no plain number, such as "
                f"{first_word}; these count as missing."
            )
        return values

    def _cite(self, row: int, cell: str) -> str:
        return f"{quote(cell)} on line {self.lines[row]}"

    def _settle(
        self, row: int, cell: str, point: float, comma: float, mark: str | None, notes: list[str]
    ) -> None:
        where = f"In {quote(self.name)}, {self._cite(row, cell)}"
        if mark is None:
            raise TableError(
                f'{where} could be {point:g} or {comma:g}. Pass decimal="." for the first, '
                'or decimal="," for the second.'
            )
        if mark not in cell:
            notes.append(f"{where} was read as {point if mark == '.' else comma:g}.")


def _plain_numbers(block: str, decimal: dict[str, str], noted: bool) -> np.ndarray | None:
    """The quick way, for a block of plain numbers and gaps. `noted`: 1,234 needs no new note."""
    marks = {decimal.get(mark) for mark in ".," if mark in block}
    if marks == {","}:
        block = block.translate(str.maketrans(".,", ",."))
    elif marks - {"."}:
        return None
    if "," in block:
        if not (noted or "." in block) or _STRAY_COMMA.search("\0" + block):
            return None
        block = block.replace(",", "")
    if "_" in block:  # float() takes 2024_01 for a number
        return None
    cells = block.split("\0")
    with suppress(ValueError):
        return np.fromiter(map(float, cells), float, len(cells))
    with suppress(ValueError):
        return np.array([np.nan if cell.lower() in MISSING else float(cell) for cell in cells])
    return None
