"""Build the tree from tokens. Where people would disagree about a reading, show both."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from .errors import MAX_DEPTH, FormulaError
from .tokens import Token
from .tree import Node

_CLOSER = {"(": ")", "[": "]", "{": "}"}
_SIMPLE = ("number", "variable", "constant")
_OPENS_FACTOR = (*_SIMPLE, "function", "frac", *_CLOSER)


class Parser:
    """One method for each level of precedence, loosest first."""

    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text, self.tokens = text, tokens
        self.at = self.depth = 0
        self.in_bars = False

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def take(self) -> Token:
        self.at += 1
        return self.tokens[self.at - 1]

    def typed(self, first: int) -> str:
        """The text from token `first` to the last one taken."""
        return self.text[self.tokens[first].start : self.tokens[self.at - 1].end]

    def factor_follows(self) -> bool:
        return self.next.kind in _OPENS_FACTOR or (self.next.kind == "|" and not self.in_bars)

    @contextmanager
    def nested(self, in_bars: bool) -> Iterator[None]:
        if self.depth == MAX_DEPTH:
            raise FormulaError(f"This is nested more than {MAX_DEPTH} deep.", self.next.start)
        outer, self.in_bars, self.depth = self.in_bars, in_bars, self.depth + 1
        yield
        self.in_bars, self.depth = outer, self.depth - 1

    def formula(self) -> Node:
        tree = self.sum()
        if self.next.kind != "end":
            raise self.unexpected()
        return tree

    def sum(self) -> Node:
        terms = [self.product()]
        while self.next.kind in ("+", "-"):
            sign, term = self.take(), self.product()
            terms.append(term if sign.kind == "+" else Node("minus", (term,), "", sign.start))
        return _join("+", terms)

    def product(self) -> Node:
        first = self.at
        factors, divisions = [self.signed()], 0
        while self.next.kind in ("*", "/") or self.factor_follows():
            if self.next.kind != "/":
                if self.next.kind == "*":
                    self.take()
                else:
                    self.check_side_by_side()
                factors.append(self.signed())
                continue
            top, slash, second = self.typed(first), self.take(), self.at
            factors = [Node("/", (_join("*", factors), self.signed()), "", slash.start)]
            if (divisions := divisions + 1) > MAX_DEPTH:
                raise FormulaError(f"This is nested more than {MAX_DEPTH} deep.", slash.start)
            if self.factor_follows():
                bottom, place, rest = self.typed(second), *self.following()
                raise _either(f"({top}/{bottom})*{rest}", f"{top}/({bottom}*{rest})", place)
        return _join("*", factors)

    def signed(self) -> Node:
        if self.next.kind not in ("+", "-"):
            return self.power()
        with self.nested(self.in_bars):
            sign, value = self.take(), self.signed()
        return value if sign.kind == "+" else Node("minus", (value,), "", sign.start)

    def power(self) -> Node:
        first = self.at
        base = self.atom()
        if self.next.kind not in ("^", "raised"):
            return base
        low, caret, second = self.typed(first), self.take(), self.at
        if caret.kind == "raised":
            return Node("^", (base, self.atom()), "", caret.start)
        with self.nested(self.in_bars):
            exponent = self.signed()
        high, last = self.typed(second), self.tokens[self.at - 1]
        # x^2y is x² times y to everyone, but e^2x and e^xy are not so clear.
        touching = last.kind in _SIMPLE and self.next.start == last.end and self.factor_follows()
        if last.kind == "number":
            doubtful = touching and not base.variables
        else:
            doubtful = touching and self.next.kind in _SIMPLE
        if doubtful:
            place, rest = self.following()
            raise _either(f"{low}^({high}*{rest})", f"{low}^{high}*{rest}", place)
        if high in ("1", "-1") and self.next.kind == "/" and self.next.start == last.end:
            self.take()
            place, rest = self.following()
            raise _either(f"{low}^({high}/{rest})", f"({low}^{high})/{rest}", place)
        return Node("^", (base, exponent), "", caret.start)

    def atom(self) -> Node:
        token = self.next
        if token.kind in _CLOSER:
            return self.brackets(1)[0]
        if token.kind not in (*_OPENS_FACTOR, "|"):
            raise self.unexpected()
        self.take()
        if token.kind in _SIMPLE:
            kind = token.text if token.kind == "constant" else token.kind
            return Node(kind, (), token.text, token.start)
        with self.nested(self.in_bars or token.kind == "|"):
            if token.kind == "function":
                return self.call(token)
            if token.kind == "frac":
                return Node("/", (self.atom(), self.atom()), "", token.start)
            inside = self.sum()
        if self.next.kind != "|":
            raise FormulaError("This | has no partner. Close it, or use abs(…).", token.start)
        bar = self.take()
        if self.next.kind in (*_SIMPLE, "(") and "|" in (t.kind for t in self.tokens[self.at :]):
            raise FormulaError("This | could open or close. Use abs(…), or * after it.", bar.start)
        return Node("abs", (inside,), "", token.start)

    def brackets(self, most: int) -> list[Node]:
        with self.nested(in_bars=False):
            opener = self.take()
            parts = [self.sum()]
            while self.next.kind == "," and len(parts) < most:
                self.take()
                parts.append(self.sum())
        closer = _CLOSER[opener.kind]
        if self.next.kind in ("end", *_CLOSER.values()) and self.next.kind != closer:
            raise FormulaError(f"This {opener.kind} is never closed by a {closer}.", opener.start)
        if self.next.kind != closer:
            raise self.unexpected()
        self.take()
        return parts

    def call(self, token: Token) -> Node:
        name, _, base = token.text.partition("_")
        exponent = None
        if self.next.kind in ("^", "raised"):  # sin²x
            caret = self.take()
            exponent = None if self.next.kind == "-" else self.atom()
            if exponent is None or exponent.kind != "number":
                inverse = f"arc{name}(x) for the inverse, or " * (name in ("sin", "cos", "tan"))
                raise FormulaError(f"Write {inverse}{name}(x)^(…) for a power.", caret.start)
        most = 8 if name in ("max", "min") else 2 if token.text == "log" else 1
        parts = self.brackets(most) if self.next.kind in _CLOSER else [self.bare_argument(name)]
        if name in ("max", "min") and len(parts) < 2:
            raise FormulaError(f"{name} needs two values, as in {name}(x, 0).", token.start)
        if base or name == "lg":
            parts.append(Node("number", (), base or "10", token.start))
        if name in ("log", "lg"):
            logs = tuple(Node("ln", (part,), "", token.start) for part in parts)
            result = logs[0] if len(logs) == 1 else Node("/", logs, "", token.start)
        else:
            result = Node(name, tuple(parts), "", token.start)
        return result if exponent is None else Node("^", (result, exponent), "", token.start)

    def bare_argument(self, name: str) -> Node:
        """sin 2x is sin(2x), and sin x cos y is a product."""
        first = self.at
        if self.next.kind not in (*_SIMPLE, "function", "frac", "|"):
            raise FormulaError(f"{name} needs a value, as in {name}(x).", self.next.start)
        with self.nested(self.in_bars):
            self.in_bars &= self.next.kind != "|"
            factors = [self.atom()]
        root = self.text[self.tokens[first - 1].start] in "√∛"
        while self.next.kind in _SIMPLE and self.next.start == self.tokens[self.at - 1].end:
            if root:
                break
            self.check_side_by_side()
            factors.append(self.atom())
        inside, sign = self.typed(first), self.next
        # ln|x|/2 and sin x/x are clear enough; sin x/2 is not.
        closed = self.tokens[self.at - 1].kind == "|"
        halved = sign.kind == "/" and self.tokens[self.at + 1].kind in ("number", "constant")
        if not closed and (sign.kind in ("^", "raised", *_SIMPLE) or (halved and not root)):
            link = "*" if sign.kind in _SIMPLE else self.take().text
            _, rest = self.following()
            raise _either(
                f"{name}({inside}{link}{rest})", f"{name}({inside}){link}{rest}", sign.start
            )
        return _join("*", factors)

    def following(self) -> tuple[int, str]:
        """The place and text of the next factor, for a message."""
        first = self.at
        self.signed()
        return self.tokens[first].start, self.typed(first)

    def check_side_by_side(self) -> None:
        last, token = self.tokens[self.at - 1], self.next
        if token.kind == "number":
            raise FormulaError("Put *, ^ or another sign before this number.", token.start)
        if last.kind == "number" and token.kind == "frac":
            raise FormulaError("Put + or * between a number and a fraction.", token.start)
        if last.text in ("f", "g", "h", "J") and token.kind == "(":
            raise FormulaError(
                f"{last.text} is not a function I know. Use * to multiply.", last.start
            )

    def unexpected(self) -> FormulaError:
        token = self.next
        opened = sum(
            (t.kind in _CLOSER) - (t.kind in _CLOSER.values()) for t in self.tokens[: self.at]
        )
        if token.kind == "end":
            message = "The formula stops too soon." if self.at else "Type a formula, such as x^2."
        elif token.kind in _CLOSER.values() and not opened:
            message = f"This {token.kind} has no opening bracket."
        elif token.kind == "=":
            message = "Give one formula, not an equation. Only f(x, y) = may come before it."
        elif token.kind == ",":
            in_number = re.fullmatch(r"\d,\d", self.text[token.start - 1 : token.end + 1])
            message = "A comma does not belong here." + " Write 0.5 or 1000." * bool(in_number)
        else:
            message = "A number, variable or bracket is missing before this."
        return FormulaError(message, token.start)


def _join(kind: str, parts: list[Node]) -> Node:
    return parts[0] if len(parts) == 1 else Node(kind, tuple(parts), "", parts[0].position)


def _either(one: str, other: str, position: int) -> FormulaError:
    return FormulaError(f"This can be read in two ways. Write {one} or {other}.", position)
