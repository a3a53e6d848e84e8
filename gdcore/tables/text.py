"""Blocks of cells from a text file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import chain, filterfalse, islice
from typing import Any, BinaryIO

import chardet
import numpy as np
import pandas as pd

from .body import data_blocks
from .cells import MISSING_TEXT, Row, is_number
from .errors import MAX_LINE, TableError, quote
from .layout import HEAD_ROWS, Layout

BLOCK_SIZE = 4_000_000  # characters
AT_ONCE = 4  # blocks: pandas can read each on a core of its own
SAMPLE_SIZE = 50_000  # characters, to choose the separator by
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", "，": "commas"}
SEPARATORS |= {" ": "spaces", "  ": "two or more spaces"}
# What a wrong separator leaves inside a cell: 5;2 or 2024,Paris or 5 2.
_UNSPLIT = re.compile(r"\d[,;|\t]|[,;|\t]-?\d|^[-\d.]+ +[-\d. ]+$")
# Before 3.1, pandas gets the last digit of a long number wrong unless asked not to.
_PANDAS = tuple(map(int, pd.__version__.split(".")[:2]))
_EXACT: dict[str, Any] = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}


class TextFile:
    def __init__(
        self, file: BinaryIO, encoding: str | None, separator: str | None, notes: list[str]
    ) -> None:
        self.length = 1
        lettered: list[bytes] = []  # for chardet, which lines of digits would only mislead
        while data := file.read(MAX_LINE) + file.readline(MAX_LINE):
            self.length += _count(data, "\n") or _count(data, "\r")
            if not data.isascii() and len(lettered) < HEAD_ROWS:
                lettered += filterfalse(bytes.isascii, io.BytesIO(data))
        file.seek(0)
        guess = chardet.detect(b"".join(lettered), encoding_era=chardet.EncodingEra.MODERN_WEB)
        self.encoding = encoding or str(guess["encoding"])
        try:
            self.text = io.TextIOWrapper(file, self.encoding)
        except LookupError:
            unknown = f'encoding is a name such as "cp1252"; not {encoding!r}.'
            raise TableError(unknown if encoding else "This is not a text file.") from None
        lines = list(islice(self._lines(), HEAD_ROWS))
        declared = re.match(r'"?sep=(.)"?\n', "".join(lines[:1]))
        self.separator = separator or (declared[1] if declared else _detect_separator(lines))
        rows = _split(chain(lines, self._lines()), self.separator)
        self.head = list(islice(rows, 1 if declared else 0, HEAD_ROWS))
        separators = SEPARATORS.get(self.separator, quote(self.separator))
        notes.append(f"Read as {self.encoding.upper()} text, separated by {separators}.")
        if not encoding and not self.encoding.lower().startswith("utf"):
            notes.append('If letters look wrong, name the encoding, such as encoding="cp1252".')

    def blocks(
        self, layout: Layout, decimal: str | None, uneven: str | None, notes: list[str]
    ) -> Iterator[pd.DataFrame]:
        """The data, indexed by line. A column is numeric where pandas can safely read it."""
        self.text.seek(0)
        line = 1 + sum(1 for _ in islice(self._lines(), layout.first_line - 1))
        parse = partial(_parse_if_regular, separator=self.separator, layout=layout, decimal=decimal)
        texts, waiting = self._lines(BLOCK_SIZE), list[tuple[str, Future[Any]]]()
        with ThreadPoolExecutor() as threads:
            while True:
                for text in islice(texts, AT_ONCE - len(waiting)):
                    waiting.append((text, threads.submit(parse, text)))
                if not waiting or waiting[0][1].result() is None:
                    break
                block, lines = waiting.pop(0)[1].result()
                yield block.set_axis(block.index + line)
                line += lines
        # From the first irregular block on, the rows are sorted one by one before pandas sees them.
        unread = chain.from_iterable(io.StringIO(text) for text, _ in waiting)
        rest = _split(chain(unread, self._lines()), self.separator, line)
        for rows in data_blocks(rest, layout, uneven, notes):
            csv.writer(tidy := io.StringIO(), delimiter="\t").writerows(row for _, row in rows)
            yield _parse(tidy.getvalue(), "\t", layout, decimal).set_axis([n for n, _ in rows])

    def _lines(self, at_least: int = 0) -> Iterator[str]:
        """One line at a time, or as many as make `at_least` characters."""
        try:
            while text := self.text.read(at_least) + (line := self.text.readline(MAX_LINE)):
                if len(line) == MAX_LINE:
                    raise TableError(f"A line is over the limit of {MAX_LINE:,} characters.")
                yield (text.replace("\0", "") if "\0" in text else text).replace("\ufeff", "")
        except UnicodeError as error:
            raise TableError(
                f'The file cannot be read as {self.encoding}. Save it as "CSV UTF-8", or name '
                'its encoding, such as encoding="cp1252" or encoding="gbk".'
            ) from error


def _count(data: bytes, character: str) -> int:
    """Three times as quick as `data.count`."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord(character)))


def _has_padding(data: bytes, separator: str) -> bool:
    """Whether any cell begins with a space."""
    if b" " not in data:
        return False
    codes = np.frombuffer(data, np.uint8)
    before = codes[:-1][codes[1:] == ord(" ")]
    return data.startswith(b" ") or bool(np.isin(before, [ord(separator), ord("\n")]).any())


def _parse(text: str, separator: str, layout: Layout, decimal: str | None) -> pd.DataFrame:
    data, known = text.encode(), [*layout.units, *layout.dates]
    return pd.read_csv(
        io.BytesIO(data),
        sep=r"\s+" if separator == " " else separator,
        header=None,
        dtype={place: object for place in range(len(layout.header)) if place not in known},
        parse_dates=layout.dates,
        date_format="ISO8601",
        na_values=MISSING_TEXT,
        keep_default_na=False,
        decimal=decimal or "\a",  # while the mark is in doubt, only whole numbers are safe
        skipinitialspace=_has_padding(data, separator),  # which slows pandas by a third
        skip_blank_lines=False,
        low_memory=False,
        **_EXACT,
    )


def _parse_if_regular(
    text: str, separator: str, layout: Layout, decimal: str | None
) -> tuple[pd.DataFrame, int] | None:
    """The block and its count of lines, if each is empty or a full row with a number in it."""
    has_comments = "#" in text and re.search("^ *#", text, re.MULTILINE)
    if len(separator.encode()) > 1 or has_comments or layout.numbers(layout.header):
        return None
    try:
        block = _parse(text, separator, layout, decimal)
    except ValueError:
        return None
    lines, width = block.shape
    if width != len(layout.header) or ('"' in text and lines != 1 + text.count("\n", 0, -1)):
        return None
    numbers = [column.to_numpy() for _, column in block.items() if column.dtype.kind in "fiu"]
    unread = np.ones(lines, dtype=bool)  # the lines without a number
    for column in numbers:
        if unread.any():
            unread &= ~np.isfinite(column)
    if unread.any() and len(numbers) == len(layout.units):
        written = np.array([bool(line) for line in text.split("\n")[:lines]])
        block, unread = block[written], unread[written]
    if not all(map(is_number, block[min(layout.units, default=0)][unread].map(str))):
        return None
    if block[width - 1].hasnans:  # pandas pads short lines without a word, so count the cells
        can_count = separator != " " and '"' not in text
        if not can_count or text.count(separator) != len(block) * (width - 1):
            return None
    return block, lines


def _split(lines: Iterable[str], separator: str, first: int = 1) -> Iterator[Row]:
    lines = (line.replace('"', "") if line.startswith("# ") else line for line in lines)
    if separator == " ":  # the mark that opens a comment is not a cell of its own
        lines = (re.sub(r"^(#+|%|//) (\S+)", r'"# \2"', " ".join(line.split())) for line in lines)
    elif separator == "  ":
        lines, separator = (re.sub(r"\s{2,}", "\t", line.strip()) for line in lines), "\t"
    else:
        padding = re.compile(f'" +(?={re.escape(separator)}|$)')  # after a closing quote
        lines = (padding.sub('"', line) if '" ' in line else line for line in lines)
    # Strict, or a quotation mark that never closes would swallow the rest of the file.
    reader: Any = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = first
    try:
        for cells in reader:
            yield line, cells
            line = first + reader.line_num
    except csv.Error as error:
        raise TableError(
            f'Line {line} has a quotation mark (") that does not close at the end of its cell, '
            f"or a cell of over {csv.field_size_limit():,} characters. Fix that line."
        ) from error


def _detect_separator(lines: list[str]) -> str:
    """The separator that splits the most lines cleanly into the same number of cells."""
    lines = [line for line in lines if not line.startswith("# ")]
    lines = lines[-max(10, SAMPLE_SIZE // max(map(len, lines), default=1)) :]
    # What is in quotation marks says nothing of the separator.
    text = re.sub(r'"[^"]*"', lambda cell: "0" if is_number(cell[0][1:-1]) else "a", "".join(lines))
    sample = text.replace('"', "").split("\n")
    if len(sample) > 1 and re.fullmatch(r"[^\d,;\s][^,;\t\n]*(\n-?\d+,\d+)+\s*", text):
        raise TableError(
            f'{quote(sample[1])} could be two numbers or one. Pass separator="," for two columns, '
            'or separator=";" for one.'
        )

    def score(separator: str) -> tuple[float, bool]:
        rows = [cells for _, cells in _split(sample, separator)]
        widths = Counter(len(row) for row in rows if any(map(is_number, row)))
        width, with_numbers = widths.most_common(1)[0] if widths else (1, 0)
        if width == 1:
            return with_numbers, False
        words = [list(filterfalse(is_number, row)) for row in rows if len(row) == width]
        return len(words) - sum(any(map(_UNSPLIT.search, map(str, row))) for row in words) / 2, True

    return max([separator for separator in SEPARATORS if separator in text + "\t"], key=score)
