"""Where the table starts among a file's first rows, and what its columns are called."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from .cells import is_bare_number, is_number, is_word
from .errors import TableError, check_size, count, quote

Row = tuple[int, list[str]]  # line number, cells
HEAD_ROWS = 300
_YEAR = re.compile(r"(19|20)\d\d")
_UNIT = re.compile(r"[(\[].*[)\]]|[kcmµ]?(g|m[23²³]?|s|l|w)|°.?|[%$€£¥-]|usd|eur|units?|years?|")


@dataclass
class Layout:
    header: list[str]  # blank where a column has no name
    first_line: int  # of the data
    number_columns: list[int]

    def numbers(self, cells: list[str]) -> list[str]:
        return [cells[i] for i in self.number_columns if i < len(cells) and is_number(cells[i])]

    def words(self, cells: list[str]) -> list[str]:
        """The words that stand where numbers belong."""
        return [cells[i] for i in self.number_columns if i < len(cells) and is_word(cells[i])]

    def is_heading(self, cells: list[str]) -> bool:
        return not self.numbers(cells) and 2 * len(self.words(cells)) > len(self.number_columns)


def filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def find_layout(head: list[Row], header: int | None, notes: list[str]) -> Layout:
    rows = [(line, cells) for line, cells in head if filled(cells)]
    layout = _shape([cells for line, cells in rows if line > (header or 0)])
    if header:
        names = dict(rows).get(header)
        if names is None:
            raise TableError(f"header={header}, but line {header} is empty or too far down.")
        top, layout.first_line = header, header + 1
    else:
        at, start = _find_header(rows, layout, header is None, notes)
        if start == len(rows):
            raise TableError("There are no rows of numbers below the header.")
        names = None if at is None else rows[at][1]
        top, layout.first_line = rows[start if at is None else at][0], rows[start][0]
    if above := [cells for line, cells in rows if line < top]:
        notes.append(f"Skipped {count(len(above), 'line')} above the table: {quote(*above[0])}.")
    if names is None:
        notes.append('There is no header, so the columns are called "column 1" and so on.')
    else:
        data = [cells for line, cells in rows if line >= layout.first_line]
        layout.header = _line_up(names, top, data, len(layout.header))
    return layout


def column_names(header: list[str], notes: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for place, cell in enumerate(header, 1):
        name = given = unicodedata.normalize("NFC", " ".join(cell.split())) or f"column {place}"
        while name in names:
            name = f"{name} ({place})"
        if name != given:
            notes.append(f"Two columns are called {quote(given)}; the later is now {quote(name)}.")
        names[name] = None
    return list(names)


def _shape(rows: list[list[str]]) -> Layout:
    """The table's width and number columns, judged by the commonest kind of row."""
    check_size(0, max(map(len, rows), default=0))
    rows = [cells for cells in rows if any(map(is_number, cells))]
    if not rows:
        raise TableError(
            f"Found no rows of numbers in the first {HEAD_ROWS} lines. If the cells have an "
            'unusual separator, name it, such as separator=":".'
        )
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    columns = zip(*(cells for cells in rows if len(cells) == width), strict=True)
    numeric = [
        place
        for place, cells in enumerate(columns)
        if sum(map(is_number, cells)) >= max(1, sum(map(is_word, cells)))
    ]
    return Layout([""] * width, 1, numeric)


def _first_data_row(rows: list[Row], layout: Layout) -> int:
    data = [
        i
        for i, (_, cells) in enumerate(rows)
        if len(cells) >= len(layout.header) and layout.numbers(cells) and not layout.words(cells)
    ]
    if not data:
        raise TableError("Cannot tell where the table starts. Name its header's line: header=1.")
    # Export details such as "Rows,40" look like data, but the real header follows them.
    for i in range(data[0] + 1, data[min(3, len(data) - 1)]):
        after_gap = rows[i][0] > rows[i - 1][0] + 1
        wider = filled(rows[i][1]) > max(filled(cells) for _, cells in rows[:i])
        if layout.is_heading(rows[i][1]) and (after_gap or wider):
            return next(j for j in data if j > i)
    return data[0]


def _find_header(
    rows: list[Row], layout: Layout, wanted: bool, notes: list[str]
) -> tuple[int | None, int]:
    """The places in rows of the header, if there is one, and of the first row of data."""

    def could_name_columns(i: int) -> bool:
        cells = rows[i][1] if i >= 0 else []
        enough = filled(cells[1:]) > 0 or len(layout.header) == 1  # a title fills one cell
        bare = any(map(is_bare_number, layout.numbers(cells)))  # "1st" and "2nd" are names
        return enough and any(map(is_word, cells)) and not bare

    def is_damaged_data(i: int) -> bool:
        cells = rows[i][1]
        close = rows[i][0] + 1 == rows[i + 1][0] or could_name_columns(i - 1)
        fits = len(cells) >= len(layout.header) and filled(cells) > 1
        bare = any(map(is_bare_number, layout.numbers(cells)))
        return close and fits and (bare or not any(map(is_word, cells)))

    start = _first_data_row(rows, layout)
    while start and is_damaged_data(start - 1):
        start -= 1
    if not wanted:
        return None, start
    if could_name_columns(start - 2):
        (line_above, above), (line, cells) = rows[start - 2 : start]
        if (
            line == line_above + 1
            and len(cells) == len(above)
            and _distinct(above) >= filled(cells)
        ):
            if 2 * sum(bool(_UNIT.fullmatch(cell.strip().lower())) for cell in cells) > len(cells):
                notes.append(f"Skipped the row of units under the header: {quote(*cells)}.")
                return start - 2, start
            if _distinct(cells) < _distinct(above):  # such as "failed" in every cell
                return start - 2, start - 1
    if not could_name_columns(start - 1) and _is_header_of_numbers(rows, start, layout):
        return start, start + 1
    return (start - 1 if could_name_columns(start - 1) else None), start


def _distinct(cells: list[str]) -> int:
    return len({cell.strip() for cell in cells} - {""})


def _is_header_of_numbers(rows: list[Row], start: int, layout: Layout) -> bool:
    """Whether the first row names the columns with years, or with 0, 1, 2 as pandas does."""
    line, cells = rows[start]
    if start + 1 == len(rows):
        return False
    here, below = ([cell.strip() for cell in layout.numbers(rows[start + i][1])] for i in (0, 1))
    years = all(map(_YEAR.fullmatch, here)) and not any(map(_YEAR.fullmatch, below))
    counting = len(here) > 1 and here == [str(i) for i in range(len(here))]
    if (years and 1 < len(here) < len(cells)) or (counting and not cells[0].strip()):
        return True
    counting = counting and (len(here) > 2 or not "".join(below).isdigit())
    if years or counting or layout.words(cells):
        raise TableError(
            f"Line {line}, {quote(*cells)}, could be the header or the first row of data. "
            f"Pass header={line} if it names the columns, or header=False if not."
        )
    return False


def _line_up(names: list[str], line: int, data: list[list[str]], width: int) -> list[str]:
    """The header, with one cell for each column of data."""
    if len(names) == width + 1 and (names[0] in ("#", "%") or names[0].endswith(":")):
        return names[1:]
    if len(names) >= width and not filled(names[width:]):
        return [names[0].removeprefix("# "), *names[1:width]]
    if len(names) > width and any(len(cells) == len(names) for cells in data):
        return names
    data = [cells for cells in data if len(cells) == width]
    if len(names) < width and not any(filled(cells[len(names) :]) for cells in data):
        return names
    labels = [cells[0] for cells in data]
    row_names = all(map(is_word, labels)) or labels == [str(i + 1) for i in range(len(labels))]
    if len(names) == width - 1 and row_names:  # as R writes them
        return ["", *names]
    raise TableError(
        f"The header on line {line} has {count(len(names), 'name')}, but the rows have "
        f"{count(width, 'cell')}. Put quotation marks round any name or number that holds the "
        "separator, or pass separator=, or header=False to do without the names."
    )
