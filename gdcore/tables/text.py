"""Rows of cells from a text file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO

import chardet

from .cells import is_number
from .errors import MAX_LINE, TableError, quote
from .layout import HEAD_ROWS, Row

# Left to choose among all it knows, the detector takes a short Western header for Thai.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16",
    "gb18030": "GBK",
    "cp1252": "Windows-1252",
}
SEPARATORS = {
    "\t": "tabs",
    ";": "semicolons",
    "|": "bars",
    ",": "commas",
    "，": "commas",
    "；": "semicolons",
    " ": "spaces",
}
SAMPLE_BYTES = 1_000_000
# What a wrong separator leaves inside a cell: 5;2 or 2024,Paris or 5 2.
_UNSPLIT = re.compile(r"\d[,;|\t]|[,;|\t]-?\d|^[-\d.]+ +[-\d. ]+$")


def text_rows(
    file: BinaryIO, encoding: str | None, separator: str | None, notes: list[str]
) -> tuple[Iterator[Row], int, str]:
    """The file's rows, about how many there are, and the separator that split them."""
    blocks = iter(lambda: file.read(SAMPLE_BYTES), b"")
    length = sum(max(block.count(b"\n"), block.count(b"\r")) for block in blocks)
    file.seek(0)
    encoding = encoding or _detect_encoding(file)
    lines = _lines(file, encoding)
    head = list(islice(lines, HEAD_ROWS))
    if head and (declared := re.fullmatch(r'"?sep=(.)"?\s*', head[0])):
        separator, head[0] = separator or declared[1], ""
    separator = separator or _detect_separator(head)
    notes.append(
        f"Read as {ENCODINGS.get(encoding, encoding)} text, "
        f"separated by {SEPARATORS.get(separator, quote(separator))}."
    )
    return _split(chain(head, lines), separator), max(1, length), separator


def _detect_encoding(file: BinaryIO) -> str:
    encoding = chardet.detect(
        file.read(SAMPLE_BYTES + 1),
        max_bytes=SAMPLE_BYTES,
        include_encodings=[*ENCODINGS, "ascii"],
        compat_names=False,
    )["encoding"]
    file.seek(0)
    if encoding is None:
        raise TableError(
            'This is not text in UTF-8, UTF-16, GBK or Windows-1252. Save it as "CSV UTF-8", '
            'or name its encoding, such as encoding="cp1251".'
        )
    # Other letters may follow the sample. UTF-8 reads them rightly, or else fails aloud.
    return "utf-8" if encoding == "ascii" else encoding


def _lines(file: BinaryIO, encoding: str) -> Iterator[str]:
    try:
        with io.TextIOWrapper(file, encoding) as text:
            while line := text.readline(MAX_LINE):
                if len(line) == MAX_LINE:
                    raise TableError(f"A line is over the limit of {MAX_LINE:,} characters.")
                yield line.replace("\0", "").lstrip("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise TableError(
            f'The file cannot be read as {ENCODINGS.get(encoding, encoding)}. Save it as "CSV '
            'UTF-8", or name its encoding, such as encoding="cp1252" or encoding="gbk".'
        ) from error


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    else:
        padding = re.compile(f'" +(?={re.escape(separator)}|$)')  # after a closing quote
        lines = (padding.sub('"', line) if '" ' in line else line for line in lines)
    # Strict, or a quotation mark that never closes would swallow the rest of the file.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise TableError(
            f'Line {line} has a quotation mark (") that does not close at the end of its cell, '
            f"or a cell of over {csv.field_size_limit():,} characters. Mend that line."
        ) from error


def _detect_separator(lines: list[str]) -> str:
    """The separator that splits the most lines cleanly into the same number of cells."""
    longest = max(map(len, lines), default=0)
    sample = [line.strip(" \n") for line in lines[: max(10, 200_000 // (longest + 1))]]

    def score(separator: str) -> tuple[float, bool]:
        reader = csv.reader(sample, delimiter=separator, skipinitialspace=True)
        try:
            rows = list(reader)
        except csv.Error:
            return 0, False
        widths = Counter(len(row) for row in rows if any(map(is_number, row)))
        if not widths:
            return 0, False
        width, with_numbers = widths.most_common(1)[0]
        if width == 1:
            return with_numbers, False
        unsplit = [
            any(_UNSPLIT.search(cell) and not is_number(cell) for cell in row)
            for row in rows
            if len(row) == width
        ]
        return len(unsplit) - sum(unsplit) / 2, True

    return max(SEPARATORS, key=score)
