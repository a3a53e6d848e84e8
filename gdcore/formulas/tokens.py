"""Cut typed or pasted text into numbers, names and signs, each with its place."""

import re
import unicodedata
from typing import NamedTuple

from .errors import FormulaError
from .names import WORDS, is_function, split_letters
from .tree import CONSTANTS


class Token(NamedTuple):
    kind: str  # number, variable, constant, function, raised, frac, end, or the sign itself
    text: str
    start: int
    end: int


_LOOK_ALIKES = {
    char: plain
    for chars, plain in {
        "−–—‐‑‒": "-",
        "×·⋅∙•∗": "*",
        "÷∕⁄": "/",
        "∣│‖": "|",
        "ˆ": "^",
        "【": "[",
        "】": "]",
        "$\u200b\u2061\u2062\ufeff": " ",
    }.items()
    for char in chars
}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ˣʸᶻⁿᵗ"
_LETTERS = "A-Za-zΑ-Ωα-ω"
_INDEX = r"_?\d{1,6}|[₀-₉]{1,6}|_\{\w{1,6}\}|_[A-Za-z]|\[\d{1,6}\]"
_TOKEN = re.compile(
    r"(?P<skip>\s+|\\(?:left|right|[,;! ()\[\]])|(?:np|numpy|math)\.(?=[a-z]))"
    r"|(?P<times>\\cdot|\\times)|(?P<frac>\\[dt]?frac)|(?P<power>\*\*)"
    r"|(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)"
    rf"|(?P<fraction>[¼-¾⅐-⅞])|(?P<raised>[{_RAISED}]+)|(?P<root>[√∛])"
    rf"|\\?(?P<letters>[{_LETTERS}]+)(?P<index>{_INDEX})?"
    r"|(?P<sign>[-+*/^()\[\]{}|,=])",
    re.ASCII,
)
_HEADING = re.compile(r"[\s$]*(\w+)\s*(?:\(([\w\s,\\{}]*)\))?\s*:?=(?!=)")


def tidy(text: str) -> str:
    """Replace look-alikes one for one, so that every character keeps its place."""

    def plain(char: str) -> str:
        normal = unicodedata.normalize("NFKC", char)
        if len(normal) > 1 or unicodedata.decomposition(char).startswith(("<super>", "<sub>")):
            return char
        return _LOOK_ALIKES.get(normal, normal)

    return "".join(map(plain, text))


def tokenize(text: str) -> tuple[list[Token], list[str]]:
    """The formula's tokens, and the variables listed by a leading `f(x, y) =`."""
    text = tidy(text)
    heading = _HEADING.match(text)
    start = heading.end() if heading else 0
    listed = heading.span(2) if heading and heading[2] else (0, 0)
    known = {
        word
        for word in re.findall(f"[{_LETTERS}]+", text[slice(*listed)])
        + re.findall(f"(?<![{_LETTERS}])[{_LETTERS}](?![{_LETTERS}])", text[start:])
    }
    declared = [token for token in _scan(text, *listed, known) if token.kind != ","]
    for place, token in enumerate(declared):
        if token.kind != "variable" or token.text in [other.text for other in declared[:place]]:
            raise FormulaError("This must be a new variable, as in f(x, y) = …", token.start)
    tokens = _scan(text, start, len(text), known)
    names = [token.text for token in declared]
    used = [token for token in tokens if token.kind == "variable"]
    if len(names) == 1 and all(token.text.startswith(names[0] + "_") for token in used):
        names = []  # J(θ) = θ0² + θ1²
    for token in used:
        typed = text[token.start : token.end]
        _check_index(token, typed, {other.text for other in used}, names)
        if names and token.text not in names:
            raise FormulaError(f"{typed} is not among the variables before the =.", token.start)
        if heading and token.text == heading[1] and not names:
            raise FormulaError(f"{typed} is on both sides of the =.", token.start)
    return [*tokens, Token("end", "", len(text), len(text))], names


def _scan(text: str, start: int, end: int, known: set[str]) -> list[Token]:
    tokens: list[Token] = []
    while start < end:
        match = _TOKEN.match(text, start, end)
        if not match:
            shown = text[start] if text[start].isprintable() else "this character"
            raise FormulaError(f"I cannot read {shown} here.", start)
        kind, typed = match.lastgroup or "", match[0]
        if match["letters"]:
            tokens += _names(match, known)
            start = tokens[-1].end
            continue
        if kind == "root":
            tokens.append(Token("function", "sqrt" if typed == "√" else "cbrt", *match.span()))
        elif kind == "fraction":
            tokens.append(Token("number", _spelt_out(typed), *match.span()))
        elif kind == "raised":
            tokens.append(Token("raised", "", start, start))
            inner = _scan(" " * start + _spelt_out(typed), start, match.end(), known)
            tokens += [Token("(", "(", start, start), *inner]
            tokens.append(Token(")", ")", match.end() - 1, match.end()))
        elif kind != "skip":
            kind = {"times": "*", "power": "^", "sign": typed}.get(kind, kind)
            tokens.append(Token(kind, typed, *match.span()))
        start = match.end()
    return tokens


def _spelt_out(typed: str) -> str:
    return tidy(unicodedata.normalize("NFKC", typed))


def _names(match: re.Match[str], known: set[str]) -> list[Token]:
    start, run = match.start("letters"), match["letters"]
    if match[0].startswith("\\") and run not in WORDS:
        raise FormulaError(f"I do not know the LaTeX command \\{run[:20]}.", match.start())
    tokens = []
    for name, length in split_letters(run, start, known):
        kind = "function" if is_function(name) else "constant" if name in CONSTANTS else "variable"
        tokens.append(Token(kind, name, start, start + length))
        start += length
    if not match["index"]:
        return tokens
    index, last = _spelt_out(match["index"]).strip("_{}[]"), tokens[-1]
    if not (index.isascii() and index.isalnum()):
        raise FormulaError("A subscript is made of digits or letters, as in x_1.", start)
    before_bracket = match.string[match.end() :].lstrip().startswith("(")
    if last.kind == "variable":
        tokens[-1] = last._replace(text=f"{last.text}_{index}", end=match.end())
    elif last.text == "log" and index.isdigit() and (before_bracket or match["index"] != index):
        tokens[-1] = last._replace(text=f"log_{index}", end=match.end())
    elif last.kind == "function" and match["index"] == index and not before_bracket:
        if last.text == "log":
            raise FormulaError(f"Write log{index}(…) for base {index}, or log({index}…).", start)
        return tokens  # sin2x: the 2 is read next, as a number
    else:
        raise FormulaError(f"Write {last.text}^{index} for a power, or use brackets.", start)
    return tokens


def _check_index(token: Token, typed: str, used: set[str], declared: list[str]) -> None:
    """Pasting often turns x² into x2."""
    letter, _, index = token.text.partition("_")
    if token.text in declared or not re.fullmatch(r"[^\W_]+?[0-9]+", typed):
        return
    siblings = sum(name.startswith(letter + "_") for name in used)
    if letter in used or letter in declared or (siblings == 1 and index not in ("0", "1")):
        raise FormulaError(
            f"Write {letter}^{index} for a power, or {letter}_{index} for a variable of its own.",
            token.start,
        )
