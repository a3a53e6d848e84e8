"""Sort the rows below the header into columns, leaving out those that are not data."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator

from .columns import Column
from .errors import TableError, count, quote
from .layout import Layout, Row, filled

BLOCK_CELLS = 5_000
FOOTER_ROWS = 20
_TOTAL = re.compile(
    r"((grand )?totals?|sum|summe|gesamt|average|mean|合计|总计|平均值?) ?[:：]?", re.IGNORECASE
)


def gather(
    rows: Iterable[Row],
    layout: Layout,
    names: list[str],
    uneven: str | None,
    notes: list[str],
    reached: Callable[[int], None],
) -> list[Column]:
    lines = array("q")
    columns = [Column(name, lines) for name in names]
    block: list[Row] = []

    def store(rows: list[Row]) -> None:
        numbers, table = zip(*rows, strict=True)
        lines.extend(numbers)
        for column, cells in zip(columns, zip(*table, strict=True), strict=True):
            column.add(cells)
        reached(lines[-1])

    full = FOOTER_ROWS + max(20, BLOCK_CELLS // len(columns))
    for row in _data_rows(rows, layout, uneven, notes):
        block.append(row)
        if len(block) == full:
            store(block[:-FOOTER_ROWS])
            del block[:-FOOTER_ROWS]
    while block and _is_footer(block, layout):
        line, cells = block.pop()
        notes.append(f"Left out line {line}, a total or remark under the table: {quote(*cells)}.")
    if block:
        store(block)
    if not lines:
        raise TableError("There are no rows of numbers below the header.")
    return columns


def _data_rows(
    rows: Iterable[Row], layout: Layout, uneven: str | None, notes: list[str]
) -> Iterator[Row]:
    width, header = len(layout.header), layout.header
    skipped: dict[str, list[int]] = {}
    after_gap = False
    heading = None
    for line, cells in rows:
        if line < layout.first_line:
            continue
        if not "".join(cells).strip():
            after_gap = True
            continue
        if cells == header:
            skipped.setdefault("Left out {} repeating the header", []).append(line)
            continue
        if after_gap and filled(cells) > 1 and layout.is_heading(cells):
            heading = line
        elif heading and layout.numbers(cells):
            raise TableError(
                f"A second table seems to start on line {heading}. Keep one table in the file, "
                f"or pass header={heading} to read the second."
            )
        after_gap = False
        if len(cells) != width:
            if len(cells) > width and not filled(cells[width:]):
                cells = cells[:width]
            elif cells[0].startswith("#") or not layout.numbers(cells):
                skipped.setdefault("Left out {} of text", []).append(line)
                continue
            elif uneven == "pad" and len(cells) < width:
                skipped.setdefault("Padded {} with missing cells", []).append(line)
                cells = cells + [""] * (width - len(cells))
            elif uneven == "skip":
                skipped.setdefault("Left out {} of the wrong length", []).append(line)
                continue
            else:
                pad = ', or uneven="pad" if its last cells are empty' if len(cells) < width else ""
                raise TableError(
                    f"Line {line}, {quote(*cells)}, has {count(len(cells), 'cell')}, but the table "
                    f'has {count(width, "column")}. Mend it, or pass uneven="skip" to leave out '
                    f"such lines{pad}."
                )
        yield line, cells
    for what, lines in skipped.items():
        notes.append(f"{what.format(count(len(lines), 'line'))}, first on line {lines[0]}.")


def _is_footer(block: list[Row], layout: Layout) -> bool:
    cells = block[-1][1]
    place, label = next((i, cell.strip()) for i, cell in enumerate(cells + ["?"]) if cell.strip())
    if _TOTAL.fullmatch(label):  # unless it is a category that other rows have too
        return all(other[place].strip() != label for _, other in block[:-1])
    is_remark = " " in label or label.endswith(":") or bool(layout.words(cells))
    return filled(cells) == 1 and not layout.numbers(cells) and is_remark
