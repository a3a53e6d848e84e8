"""Turn a column of cells into numbers, dates or text."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import Any

import numpy as np
import pandas as pd

from gdcore._numerics.wording import counted

from .cells import (
    CURRENCY,
    MISSING_TEXT,
    Cell,
    Number,
    Row,
    as_text,
    is_missing,
    is_number,
    read_number,
    read_plain_numbers,
)
from .dates import is_date, read_dates
from .errors import TableError, quote
from .layout import Layout

SAMPLE_CELLS = 200
_DATE_NAME = re.compile(r"(?i)dat[eu]|\bday|yyyymmdd|日期")


def assumed_marks(
    head: list[Row], layout: Layout, separator: str | None, decimal: str | None, notes: list[str]
) -> dict[str, str]:
    """From the mark in 1.234 or 1,234 to the decimal mark, where the first rows make that safe."""
    if decimal:
        return dict.fromkeys(".,", decimal)
    rows = [cells for line, cells in head if line >= layout.first_line]
    seen = _sure_marks(read_number(cell) for cells in rows for cell in layout.numbers(cells))
    if "," in seen:
        notes.append("Read decimal commas: 1,5 is 1.5.")
        # Without semicolons, another column's 1,5 does not make 1.234 a thousand.
        return {} if "." in seen else dict.fromkeys(".," if separator == ";" else ",", ",")
    if seen or separator == ",":
        return dict.fromkeys(".,", ".")
    return {} if separator == ";" else {".": "."}


def read_settled_columns(block: pd.DataFrame, layout: Layout, mark: str) -> None:
    """Read columns such as 1,234.5 at once, because text takes eight times the memory."""
    for place in layout.units:
        if block[place].dtype.kind == "O":
            cells = block[place].fillna("").tolist()
            is_settled = _sure_marks(map(read_number, cells[:SAMPLE_CELLS])) == {mark}
            if is_settled and (numbers := read_plain_numbers(cells, mark)):
                block[place] = numbers


def _sure_marks(numbers: Iterable[Number | None]) -> set[str]:
    """The decimal marks that some number can only be read with: 1,5 but not 1,234."""
    return {mark for found in numbers if found and len(found.values) == 1 for mark in found.values}


@dataclass
class Column:
    """Starts with what is known of the whole file, and learns more from its own cells."""

    name: str
    cells: pd.Series  # indexed by line
    decimal: str | None  # as the caller gave it
    marks: dict[str, str]  # as from assumed_marks
    dayfirst: bool | None
    unit: str = ""
    notes: list[str] = field(default_factory=list)

    def read(self) -> pd.Series:
        read_as = {"M": "datetime64[us]"} | dict.fromkeys("fiu", "float64")  # if pandas has read it
        dtype: Any = read_as.get(self.cells.dtype.kind)
        values = self.cells.astype(dtype) if dtype else self._convert()
        if values.dtype == float and np.isinf(values).any():
            values = values.mask(np.isinf(values))
        if values.dtype == float and _DATE_NAME.search(self.name) and values.min() > 1800_00_00:
            dates = pd.to_datetime(values.map(as_text), format="%Y%m%d", errors="coerce")
            values = dates.astype("datetime64[us]") if dates.count() == values.count() else values
        elif self.name.lower() in ("date", "日期") and values.dtype == float:
            self._note("holds plain numbers, perhaps a count of days, and was not read as dates")
        if values.dtype.kind in "fM" and values.hasnans:
            self._note_gaps(
                self.cells[values.isna()], "plain number" if values.dtype == float else "date"
            )
        return values

    def spelling(self) -> tuple[str, str, bool | None]:
        return self.marks.get(",", "."), self.unit, self.dayfirst

    def _convert(self) -> pd.Series:
        codes, found = pd.factorize(self.cells.to_numpy())  # so a repeated cell is read once
        distinct = ["", *found]
        codes += 1  # an empty cell's was -1
        sample = (distinct[code] for code in codes[:: 1 + len(codes) // SAMPLE_CELLS])
        known = list(filterfalse(is_missing, sample))
        values = None
        if 2 * sum(is_date(cell) for cell in known if not is_number(cell)) > len(known):
            values = self._dates(distinct)
        elif 4 * sum(map(is_number, known)) >= len(known):
            values = self._numbers(distinct, np.bincount(codes))
        if values is None:
            values = pd.Series([unicodedata.normalize("NFC", as_text(cell)) for cell in distinct])
            values = values.mask(values.isin(MISSING_TEXT))
        return values.take(codes).set_axis(self.cells.index)

    def _numbers(self, cells: list[Cell], counts: np.ndarray) -> pd.Series | None:
        plain = read_plain_numbers(cells, self.marks["."]) if len(self.marks) == 2 else None
        if plain is None:
            numbers = {cell: found for cell in cells if (found := read_number(cell))}
            units = {found.unit for found in numbers.values()}
            # 5k beside 500 is not 5, so a unit must be on every number; a currency sign need not.
            if len(units) == 1 or (len(units - {""}) == 1 and max(units)[-1] in CURRENCY):
                self.unit = max(units)
            numbers = {cell: n for cell, n in numbers.items() if n.unit in ("", self.unit)}
            are_words = np.array([cell not in numbers and not is_missing(cell) for cell in cells])
            if counts[are_words].sum() > counts[[cell in numbers for cell in cells]].sum():
                self._note(f"was kept as text, because of {self._cite(cells[are_words.argmax()])}")
                return None
            if not self.decimal and (own := _sure_marks(numbers.values())):
                self.marks = dict.fromkeys(".,", min(own)) if len(own) == 1 else {}
            plain = [
                self._value(cell, numbers[cell]) if cell in numbers else np.nan for cell in cells
            ]
        if self.unit:
            self._note(f"had the unit {quote(self.unit)} taken off its numbers")
        for cell, value in zip(cells[:SAMPLE_CELLS], plain, strict=False):
            if (found := read_number(cell)) and value > min(found.values.values()) > 0:
                self._note(f"has thousands marks: {self._cite(cell)} was read as {value:g}")
                break
        return pd.Series(plain, dtype=float)

    def _value(self, cell: Cell, number: Number) -> float:
        value, *other = number.values.values()
        if other in ([], [value]):
            return value
        if mark := self.marks.get("," if "," in str(cell) else "."):
            return number.values[mark]
        raise TableError(
            f"In {quote(self.name)}, {self._cite(cell)} could be {number.values['.']:g} or "
            f'{number.values[","]:g}. Pass decimal="." for the first, or "," for the second.'
        )

    def _dates(self, cells: list[Cell]) -> pd.Series | None:
        texts = pd.Series(cells).astype(str)
        readings = read_dates(texts, self.dayfirst)
        dayfirst, dates = readings.popitem()
        unread = texts[dates.isna()]
        if unread.map(is_date).any() or any(not dates.equals(other) for other in readings.values()):
            self._note(
                "was kept as text: its dates could have the day or the month first. "
                "Pass dayfirst=True or dayfirst=False to say which"
            )
            return None
        self.dayfirst = None if readings else dayfirst
        # 2011-12 beside 2012-13 is a season.
        return None if unread.str.fullmatch(r"\d{4}[-/]\d\d").any() else dates

    def _note_gaps(self, gaps: pd.Series, expected: str) -> None:
        words = [] if gaps.dtype == float else list(filterfalse(is_missing, gaps.dropna()))
        if blanks := len(gaps) - len(words):
            self._note(f"has {counted(blanks, 'missing cell')}")
        if words:
            self._note(
                f"has {counted(len(words), 'cell')} with no {expected}, "
                f"such as {self._cite(words[0])}; these count as missing"
            )

    def _note(self, text: str) -> None:
        self.notes.append(f"{quote(self.name)} {text}.")

    def _cite(self, cell: Cell) -> str:
        return f"{quote(cell)} on line {(self.cells == cell).idxmax()}"
