"""read_table: from a file to a DataFrame, with notes on each choice made on the way."""

import io
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, BinaryIO

import pandas as pd

from gdcore._numerics.wording import counted

from .columns import Column, assumed_marks, read_settled_columns
from .errors import MAX_BYTES, TableError, check_size, quote
from .header import column_names, find_layout
from .layout import Layout
from .text import TextFile
from .totals import summary_lines
from .workbook import Workbook

READING_SHARE = 0.9  # of the progress; the rest is for the columns
SIGNATURE_BYTES = 100
Source = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[Any]
_OTHER_FORMATS = {
    "an old .xls workbook, or one with a password": rb"\xd0\xcf\x11\xe0",
    "a PDF": rb"%PDF",
    "a picture": rb"\x89PNG|\xff\xd8\xff",
    "a compressed file": rb"\x1f\x8b",
    "a web page or XML": rb"(?i)\s*<(!doctype|html|table|\?xml)",
    "JSON": rb"\s*(\{|\[\s*[{\[])",
}


def read_table(
    source: Source,
    *,
    name: str | None = None,
    header: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    dayfirst: bool | None = None,
    uneven: str | None = None,
    progress: Callable[[float], object] | None = None,
) -> pd.DataFrame:
    """Read CSV, TSV, space-separated text or .xlsx from a path, bytes or an open file.

    Number columns come back as floats, with NaN for missing cells, and `attrs["notes"]` says
    what was done. A file that can be read in two ways raises TableError, naming one of these:

    header     the line that names the columns, counting from 1; False for none
    separator  one character; " " means any run of spaces and tabs
    decimal    "." or ",": the decimal mark, for cells such as 1,234
    encoding   such as "cp1251"
    sheet      the name of a workbook's sheet
    dayfirst   whether 01/02/2024 is in February
    uneven     "skip" lines with the wrong number of cells, or "pad" short ones

    `name` is what messages call the file. `progress` is called with a fraction from 0 to 1.
    """
    _check_arguments(header, separator, decimal, uneven)
    if name is None and isinstance(source, str | os.PathLike):
        name = Path(source).name
    report = progress or (lambda fraction: None)
    notes: list[str] = []
    try:
        with _open(source) as raw:
            file = (
                Workbook(raw, sheet, notes)
                if _is_workbook(raw)
                else TextFile(raw, encoding, separator, notes)
            )
            layout = find_layout(file.head, header, notes)
            check_size(file.length - layout.first_line + 1, len(layout.header))
            marks = assumed_marks(file.head, layout, file.separator, decimal, notes)
            mark = next((mark for mark in ".," if marks.get(mark) == mark), None)
            blocks = []
            for block in file.blocks(layout, mark, uneven, notes):
                if mark:
                    read_settled_columns(block, layout, mark)
                blocks.append(block)
                report(READING_SHARE * min(1, block.index[-1] / file.length))
        if not blocks:
            raise TableError("There are no rows of numbers below the header.")
        cells = _joined(blocks, layout).set_axis(column_names(layout.header, notes), axis=1)
        del file, blocks  # to make room
        _drop_unnamed(cells, layout.header, notes)
        # Totals are found among the numbers. Then the columns are read again without them.
        while True:
            columns = [Column(key, cells[key], decimal, marks, dayfirst) for key in cells.columns]
            table = pd.DataFrame({column.name: column.read() for column in columns}, copy=False)
            if not (lines := summary_lines(cells, table)):
                break
            notes.append(
                f"Left out {counted(len(lines), 'line')} of totals or averages, first on line "
                f"{lines[0]}: {quote(*cells.loc[lines[0]].dropna())}."
            )
            cells = cells.drop(lines)
    except TableError as error:
        raise TableError(f"{name}: {error}" if name else str(error)) from None
    table.index = pd.RangeIndex(len(table))
    table.attrs["notes"] = notes + [note for column in columns for note in column.notes]
    table.attrs["decimal"] = mark or "."  # this and the next are for read_cell
    table.attrs["spellings"] = {
        column.name: column.spelling() for column in columns if column.cells.dtype.kind == "O"
    }
    report(1)
    return table


def _check_arguments(header: object, separator: object, decimal: object, uneven: object) -> None:
    if not (header is None or header is False or (isinstance(header, int) and header > 0)):
        raise TableError(f"header is a line number counting from 1, or False; not {header!r}.")
    if separator is not None and not re.fullmatch(r'[^"\r\n]', str(separator)):
        raise TableError(f'separator is one character, such as ";"; not {separator!r}.')
    if decimal not in (None, ".", ","):
        raise TableError(f'decimal is "." or ","; not {decimal!r}.')
    if uneven not in (None, "skip", "pad"):
        raise TableError(f'uneven is "skip" or "pad"; not {uneven!r}.')


def _open(source: Source) -> BinaryIO:
    if isinstance(source, str | os.PathLike):
        try:
            return Path(source).expanduser().open("rb")
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", error)
            raise TableError(f"Cannot open it ({why}). This folder is {Path.cwd()}.") from None
    if isinstance(source, bytes | bytearray | memoryview):
        return io.BytesIO(source)
    if not hasattr(source, "read"):
        raise TableError(f"Give a path, bytes or an open file, not {type(source).__name__}.")
    content = source.read(MAX_BYTES + 1)
    return io.BytesIO(content.encode("utf-8-sig") if isinstance(content, str) else content)


def _is_workbook(file: BinaryIO) -> bool:
    """Whether this is .xlsx rather than text. Anything else, or too much, is refused."""
    start = file.read(SIGNATURE_BYTES)
    if not start:
        raise TableError("The file is empty.")
    if file.seek(0, os.SEEK_END) > MAX_BYTES:
        raise TableError(f"The file is over the limit of {MAX_BYTES / 1e6:.0f} MB.")
    for kind, signature in _OTHER_FORMATS.items():
        if re.match(signature, start):
            raise TableError(f"This looks like {kind}. Save the table as CSV or .xlsx.")
    file.seek(0)
    return start.startswith(b"PK\x03\x04")


def _joined(blocks: list[pd.DataFrame], layout: Layout) -> pd.DataFrame:
    for place in layout.dates:  # if pandas left some of a column as text, all of it must be text
        if not all(pd.api.types.is_datetime64_dtype(block[place]) for block in blocks):
            for block in blocks:
                block[place] = block[place].astype(str).astype(object).mask(block[place].isna())
    return pd.concat(blocks)


def _drop_unnamed(cells: pd.DataFrame, header: list[str], notes: list[str]) -> None:
    """Drop the columns with no name that are empty, or only number the rows."""
    for place, (name, title) in enumerate(zip(list(cells), header, strict=True)):
        if not title and cells[name].isna().all():
            del cells[name]
        elif (title == "Unnamed: 0" or (place == 0 and not title)) and any(header[1:]):
            index = pd.to_numeric(cells[name], errors="coerce").dropna()
            counts = index.min() in (0, 1) and index.is_unique and (index % 1 == 0).all()
            if counts and cells[name].dtype.kind != "M":
                notes.append("Dropped an unnamed column that only numbers the rows.")
                del cells[name]
