"""A formula as a tree, and its value in real numbers."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from typing import Any

import numpy as np

Evaluator = Callable[[Sequence[Any]], Any]  # from one value, or array, for each variable


@dataclass(frozen=True)
class Node:
    """`kind` is number, variable, +, *, /, ^, minus, or a key of FUNCTIONS or CONSTANTS."""

    kind: str
    parts: tuple["Node", ...] = ()
    text: str = ""  # of a number or variable
    position: int = 0

    def walk(self) -> Iterator["Node"]:
        """Every node, innermost first."""
        for part in self.parts:
            yield from part.walk()
        yield self

    @cached_property
    def variables(self) -> frozenset[str]:
        own = [self.text] if self.kind == "variable" else []
        return frozenset(own).union(*(part.variables for part in self.parts))

    @cached_property
    def exact(self) -> Fraction | None:
        """The value, if it is plain arithmetic on numbers."""
        if self.kind == "number":
            return Fraction(self.text)
        values = [part.exact for part in self.parts if part.exact is not None]
        if len(values) < len(self.parts) or (self.kind == "^" and values[1].denominator > 1):
            return None
        if self.kind == "minus":
            return -values[0]
        return reduce(_ARITHMETIC[self.kind], values) if self.kind in _ARITHMETIC else None


def _nonzero(x: Any) -> Any:
    """NaN in place of 0. A pole is undefined; infinity is kept to mean overflow."""
    if isinstance(x, float):  # a single point: ten times as quick as np.where
        return x if x else np.float64("nan")
    return np.where(x == 0, np.nan, x)


def _power(base: Any, exponent: Any) -> Any:
    undefined = np.isnan(base) | np.isnan(exponent) | ((base == 0) & (exponent < 0))
    return np.where(undefined, np.nan, np.power(base, exponent))


_ARITHMETIC = {"+": operator.add, "*": operator.mul, "/": operator.truediv, "^": operator.pow}
CONSTANTS = {"pi": np.pi, "e": np.e}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "sec": lambda x: 1 / np.cos(x),
    "csc": lambda x: 1 / _nonzero(np.sin(x)),
    "cot": lambda x: 1 / _nonzero(np.tan(x)),
    "arcsin": np.arcsin,
    "arccos": np.arccos,
    "arctan": np.arctan,
    "sinh": np.sinh,
    "cosh": np.cosh,
    "tanh": np.tanh,
    "exp": np.exp,
    "ln": lambda x: np.log(_nonzero(x)),
    "sqrt": np.sqrt,
    "cbrt": np.cbrt,
    "abs": np.abs,
    "sign": np.sign,
    "max": np.maximum,
    "min": np.minimum,
}
_OPERATIONS: dict[str, Callable[..., Any]] = FUNCTIONS | {
    "+": operator.add,
    "*": operator.mul,
    "/": lambda a, b: a / _nonzero(b),
    "^": _power,
    "minus": operator.neg,
}


def evaluator(node: Node, variables: Sequence[str]) -> Evaluator:
    """Turn the tree into nested functions once, so that each call does only arithmetic."""
    if node.kind == "variable":
        return operator.itemgetter(variables.index(node.text))
    if not node.parts:
        value = np.float64(CONSTANTS.get(node.kind) or float(Fraction(node.text)))
        return lambda _: value
    first, *rest = (evaluator(part, variables) for part in node.parts)
    if node.kind == "^" and node.parts[1].exact:
        return _fixed_power(first, node.parts[1].exact)
    operation = _OPERATIONS[node.kind]
    if not rest:
        return lambda at: operation(first(at))

    def fold(at: Sequence[Any]) -> Any:
        result = first(at)
        for part in rest:
            result = operation(result, part(at))
        return result

    return fold


def _fixed_power(base: Evaluator, exponent: Fraction) -> Evaluator:
    """Odd roots are real, as at school: (-8)^(1/3) is -2 and (-8)^(2/3) is 4."""
    power = float(exponent)
    safe = base if power > 0 else lambda at: _nonzero(base(at))
    if exponent.denominator == 1 or exponent.denominator % 2 == 0:
        return lambda at: safe(at) ** power
    if exponent.numerator % 2 == 0:
        return lambda at: abs(safe(at)) ** power
    return lambda at: np.copysign(abs(x := safe(at)) ** power, x)
