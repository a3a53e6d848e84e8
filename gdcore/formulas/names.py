"""Which runs of letters are functions, constants and variables."""

import re
import unicodedata
from collections.abc import Collection

from .errors import FormulaError
from .tree import CONSTANTS, FUNCTIONS

GREEK = {
    name: unicodedata.lookup(f"greek small letter {name.replace('lambda', 'lamda')}")
    for name in re.findall(
        r"\w+", "alpha beta gamma delta epsilon eta theta lambda mu rho sigma tau phi psi omega"
    )
}
_ALIASES = {"asin": "arcsin", "acos": "arccos", "atan": "arctan", "sgn": "sign", "π": "pi"}
LOGARITHMS = ("log", "lg")
WORDS = {word: word for word in [*FUNCTIONS, *CONSTANTS, *LOGARITHMS]} | _ALIASES | GREEK
_USUAL = set("xyzuvw") | set(GREEK.values())
_PIECE = re.compile("|".join(sorted(WORDS, key=len, reverse=True)) + "|.")


def is_function(name: str) -> bool:
    return name in FUNCTIONS or name in LOGARITHMS


def split_letters(run: str, position: int, known: Collection[str]) -> list[tuple[str, int]]:
    """Split `xsiny` into x, sin, y, each with its length. Refuse what is more likely a word."""
    if run in known:
        return [(WORDS.get(run, run), len(run))]
    if len(run) > 1 and run.lower() in WORDS:
        return [(WORDS[run.lower()], len(run))]
    pieces = [(WORDS.get(piece, piece), len(piece)) for piece in _PIECE.findall(run)]
    names = [name for name, _ in pieces]
    letters = [name for name in names if not is_function(name) and name not in CONSTANTS]
    unusual = [name for name in letters if name.lower() not in _USUAL and name not in known]
    first = next((i for i, name in enumerate(names) if is_function(name)), len(names))
    # sinx is sin(x), but cost is not cos(t).
    odd_argument = any(name not in _USUAL and name != "pi" for name in names[first + 1 : first + 2])
    is_product = (
        len(names) == 1
        or not unusual
        or set(unusual) <= set("abc")
        or (len(names) == 2 and len(unusual) == 1 and names[1] != "e")
    )
    if is_product and not odd_argument:
        return pieces
    raise FormulaError(
        f'"{run[:20]}" is not a name I know. Variables are single letters, such as x or x1, with * '
        "for a product. Functions include sin, cos, tan, exp, ln, sqrt and abs.",
        position,
    )


def natural_order(name: str) -> tuple[str, str, int, str]:
    """x2 comes before x10."""
    letters, _, index = name.partition("_")
    return letters.lower(), letters, int(index) if index.isdigit() else -1, index


def plain(name: str) -> str:
    """x_1 is shown as x1."""
    return re.sub(r"_(?=\d)", "", name)
