"""Rows of cells from an .xlsx workbook."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from .cells import is_number
from .errors import MAX_BYTES, TableError, check_size, quote
from .layout import HEAD_ROWS, Row

MAX_PACKING = 200  # real sheets unpack to 5–30 times their size
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d{1,10})["'][^<>/]*>""")


def workbook_rows(file: BinaryIO, sheet: str | None, notes: list[str]) -> tuple[Iterator[Row], int]:
    """The rows of the named sheet, or of the first with a table on it, and how many there are."""
    try:
        _check_unpacked_size(file)
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
        listed = ", ".join(map(quote, book.sheet_names))
        if sheet is not None and sheet not in book.sheet_names:
            raise TableError(f"There is no sheet {quote(str(sheet))}. The sheets are {listed}.")
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = map(book.get_sheet_by_name, visible if sheet is None else [sheet])
        chosen = next(filter(_has_table, sheets), None)
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise TableError(
            "This is not an .xlsx workbook, or it is damaged. Save it again as .xlsx or CSV."
        ) from error
    if chosen is None:
        raise TableError(f"Found no table of numbers. The sheets are {listed}; sheet= picks one.")
    notes.append(f"Read the sheet {quote(chosen.name)}.")
    if sheet is None and len(visible) > 1:
        notes.append(f"The sheets are {listed}; sheet= picks another.")
    return _rows(chosen), chosen.total_height + 1


def _check_unpacked_size(file: BinaryIO) -> None:
    """Refuse a small file that would fill the memory, before calamine opens it."""
    with zipfile.ZipFile(file) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise zipfile.BadZipFile
        parts = archive.infolist()
        size = sum(part.file_size for part in parts)
        packed = sum(part.compress_size for part in parts)
        if size > min(MAX_BYTES, max(MAX_PACKING * packed, 20_000_000)):
            raise TableError(
                f"The workbook unpacks to {size / 1e6:,.0f} MB; the limit is {MAX_BYTES / 1e6:.0f} "
                f"MB, or {MAX_PACKING} times its packed size. Save the table as CSV."
            )
        # Calamine holds the whole rectangle, so one far-off cell costs as much as a full sheet.
        for part in parts:
            rows, columns, tail = 0, 0, b""
            with archive.open(part) as xml:
                while block := xml.read(1_000_000):
                    if cells := _FILLED_CELL.findall(tail + block):
                        rows = max(rows, *map(int, {row for _, row in cells}))
                        columns = max(columns, *map(_column_number, {name for name, _ in cells}))
                        check_size(rows, columns)
                    tail = block[-200:]


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[:-9:-1]))


def _has_table(sheet: CalamineSheet) -> bool:
    head = islice(_rows(sheet), HEAD_ROWS)
    return sum(any(map(is_number, cells)) for _, cells in head) >= 2


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.height:
        for line, cells in enumerate(sheet.iter_rows(), 1):
            yield line, [_as_text(cell) for cell in cells]


def _as_text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell).replace("\0", "")
    text = repr(cell).removesuffix(".0")
    # A true number 1.234 must not be mistaken for a thousand: 1.2340 cannot be.
    return text + "0" if text[-4:-3] == "." and "e" not in text else text
