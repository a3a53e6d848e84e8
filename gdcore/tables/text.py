"""Rows of cells from a text file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import BinaryIO

import charset_normalizer

from .cells import is_number
from .errors import MAX_LINE, TableError, quote
from .layout import HEAD_ROWS, Row

# Left to choose among all it knows, the detector takes a short GBK header for Korean.
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16",
    "utf_16_be": "UTF-16",
    "gb18030": "GBK",
    "cp1252": "Windows-1252",
}
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
SAMPLE_BYTES = 1_000_000
# What a wrong separator leaves inside a cell: 5;2 or 2024,Paris or 5 2.
_UNSPLIT = re.compile(r"\d[,;|\t]|[,;|\t]-?\d|^[-\d.]+ +[-\d. ]+$")


def text_rows(
    file: BinaryIO, encoding: str | None, separator: str | None, notes: list[str]
) -> tuple[Iterator[Row], str]:
    """The file's rows, and the separator that split them."""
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
    return _split((line for part in (head, lines) for line in part), separator), separator


def _detect_encoding(file: BinaryIO) -> str:
    sample = file.read(SAMPLE_BYTES)
    if len(sample) == SAMPLE_BYTES:  # end on a whole character, in UTF-16 too
        sample = sample[: (max(sample.rfind(b"\n"), sample.rfind(b"\r")) + 1) // 2 * 2]
    file.seek(0)
    match = charset_normalizer.from_bytes(sample, cp_isolation=list(ENCODINGS)).best()
    if match is None:
        raise TableError(
            'This is not text in UTF-8, UTF-16, GBK or Windows-1252. Save it as "CSV UTF-8", '
            'or name its encoding, such as encoding="cp1251".'
        )
    return match.encoding


def _lines(file: BinaryIO, encoding: str) -> Iterator[str]:
    try:
        text = io.TextIOWrapper(file, encoding)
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

    def score(separator: str) -> tuple[float, bool]:
        reader = csv.reader(
            (line.strip(" \n")[:5000] for line in lines), delimiter=separator, skipinitialspace=True
        )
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
