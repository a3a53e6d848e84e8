"""read_table: from a file to a DataFrame, with notes on each choice made on the way."""

import io
import os
import re
from collections.abc import Callable
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, BinaryIO

import numpy as np
import pandas as pd

from .body import gather
from .cells import is_number
from .columns import Column
from .errors import MAX_BYTES, TableError, check_size, quote
from .layout import HEAD_ROWS, Layout, Row, column_names, find_layout
from .text import text_rows
from .workbook import workbook_rows

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[Any]
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"<!doctype": "a web page",
    b"<html": "a web page",
    b"<?xml": "XML",
    b"{": "JSON",
    b"[{": "JSON",
    b"[\n": "JSON",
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
        with _open(source) as file:
            if _is_workbook(file):
                (rows, length), split_by = workbook_rows(file, sheet, notes), None
            else:
                rows, length, split_by = text_rows(file, encoding, separator, notes)

            def reached(line: int) -> None:
                report(0.6 * min(1, line / length))

            head = list(islice(rows, HEAD_ROWS))
            layout = find_layout(head, header, notes)
            check_size(length - layout.first_line + 1, len(layout.header))
            if split_by == "," and separator is None:
                _check_commas_separate(head, layout)
            names = column_names(layout.header, notes)
            columns = gather(chain(head, rows), layout, names, uneven, notes, reached)
        marks = _decimal_marks(columns, decimal, split_by, notes)
        table: dict[str, np.ndarray | pd.Series] = {}
        for place, (column, title) in enumerate(zip(columns, layout.header, strict=True)):
            if title.strip() or any(block.strip("\0 ") for block in column.blocks):
                values = column.read(marks[place], dayfirst, notes)
                if not table and any(layout.header) and _is_index(title, values):
                    notes.append("Dropped the unnamed first column, which only numbers the rows.")
                else:
                    table[column.name] = values
            column.blocks.clear()
            report(0.6 + 0.4 * (place + 1) / len(columns))
    except TableError as error:
        raise TableError(f"{name}: {error}" if name else str(error)) from None
    frame = pd.DataFrame(table, copy=False)
    frame.attrs["notes"] = notes
    return frame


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
            raise TableError(
                f"Cannot open it ({why}). The current folder is {Path.cwd()}."
            ) from None
    if isinstance(source, bytes | bytearray | memoryview):
        return io.BytesIO(source)
    if not hasattr(source, "read"):
        raise TableError(f"Give a path, bytes or an open file, not {type(source).__name__}.")
    content = source.read(MAX_BYTES + 1)
    return io.BytesIO(content.encode("utf-8-sig") if isinstance(content, str) else content)


def _is_workbook(file: BinaryIO) -> bool:
    """Whether this is .xlsx rather than text. Anything else, or too much, is refused."""
    start = file.read(20).lower()
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    if not size:
        raise TableError("The file is empty.")
    if size > MAX_BYTES:
        raise TableError(f"The file is over the limit of {MAX_BYTES / 1e6:.0f} MB.")
    for signature, kind in _OTHER_FORMATS.items():
        if start.startswith(signature.lower()):
            raise TableError(f"This looks like {kind}. Save the table as CSV or .xlsx.")
    return start.startswith(b"pk\x03\x04")


def _check_commas_separate(head: list[Row], layout: Layout) -> None:
    """Lines such as 1,5 under a single name may be one column with decimal commas."""
    above = dict(head).get(layout.first_line - 1, [])
    lines = [",".join(cells) for line, cells in head if line >= layout.first_line and cells]
    if len(above) == 1 and len(layout.header) == 2 and all(map(is_number, lines)):
        raise TableError(
            f'{quote(lines[0])} could be two numbers or one. Pass separator="," for two columns, '
            'or separator=";" for one.'
        )


def _decimal_marks(
    columns: list[Column], decimal: str | None, separator: str | None, notes: list[str]
) -> list[dict[str, str]]:
    """For each column, the decimal mark to assume in 1.234 and in 1,234, where that is safe."""
    seen = [column.decimal_marks() for column in columns]
    if separator is None:  # a workbook's true numbers say nothing of how its text is written
        seen = [marks - {"."} for marks in seen]
    anywhere = set().union(*seen)
    if "," in anywhere:
        notes.append("Read decimal commas: 1,5 is 1.5.")
    usual = {",": {".": ".", ",": "."}, ";": {}}.get(separator or "", {".": "."})

    def settle(own: set[str]) -> dict[str, str]:
        marks = {decimal} if decimal else own or anywhere
        if len(marks) != 1:
            return {} if marks else usual
        if not (decimal or own) and marks == {","} and "." in usual:
            return {",": ","}  # another column's 1,5 is too little to make 1.234 a thousand
        return dict.fromkeys(".,", min(marks))

    return [settle(own) for own in seen]


def _is_index(title: str, values: np.ndarray | pd.Series) -> bool:
    if title.strip() not in ("", "Unnamed: 0") or not isinstance(values, np.ndarray):
        return False
    distinct = len(np.unique(values)) == len(values)
    return bool(distinct and values.min() in (0, 1) and (values == values.round()).all())
