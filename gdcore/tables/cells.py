"""What one cell holds: nothing, a number in some spelling, or words."""

import re
import unicodedata
from typing import NamedTuple

MISSING = frozenset(
    ["", "?", "-", "--", "–", "—", ".", "..", "...", "…", "na", "n/a", "n.a.", "nan", "null"]
    + ["none", "missing", "<na>", "inf", "+inf", "-inf", "infinity", "-infinity", "∞", "-∞"]
    + ["#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"]
)
CURRENCY = "$€£¥₹₩"
_PLAIN = re.compile(r"-?\d+(\.\d+)?")
_PARTS = re.compile(
    rf"(?P<sign>[-+(]?) ?(?P<currency>[{CURRENCY}]?) ?(?P<inner_sign>[-(]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,]|[ '’](?=\d{3}))*)(?P<exponent>[eE][-+]?\d+)?(?P<end>[-)]?)"
    rf" ?(?P<unit>[{CURRENCY}%]|°?[^\W\d_][^\d\s,;|]{{0,6}}(?:(?<=[mstn])[23])?|°|)"
)
_SPELLINGS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}})"
        rf"(?:[{mark}]\d*)?"
    )
    for mark, group in (".,", ",.")
}
_TO_PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


class Number(NamedTuple):
    """A cell's value under each decimal mark (None if impossible), and its unit."""

    with_point: float | None
    with_comma: float | None
    unit: str


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def is_number(cell: str) -> bool:
    return bool(_PLAIN.fullmatch(cell)) or read_number(cell) is not None


def is_bare_number(cell: str) -> bool:
    number = read_number(cell)
    return number is not None and not number.unit


def read_number(cell: str) -> Number | None:
    if not cell.isascii():
        if re.search(r"\d[⁰¹²³⁴-⁹⁻¼-¾]", cell):  # NFKC would turn 10² into 102
            return None
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    parts = _PARTS.fullmatch(cell.strip())
    if not parts:
        return None
    sign, currency, inner_sign, digits, exponent, end, unit = parts.groups("")
    signs = sign + inner_sign + end
    if signs not in ("", "+", "-", "()"):
        return None
    minus = "-" if signs in ("-", "()") else ""
    point, comma = (
        float(minus + digits.translate(_TO_PLAIN[mark]) + exponent)
        if spelling.fullmatch(digits) and (mark == "." or digits.count(",") < 2)
        else None
        for mark, spelling in _SPELLINGS.items()
    )
    return None if point is None and comma is None else Number(point, comma, currency + unit)
