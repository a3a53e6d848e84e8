"""The value of a tree in real numbers."""

from collections.abc import Sequence
from fractions import Fraction
from math import isclose
from typing import Any

import numpy as np

from .arithmetic import ON_FLOATS, ON_SCALED, ZERO_WINS, scaled, unscaled
from .program import Program, program
from .tree import Node, joined

_ONE = Node("number", text="1")
_SIDES = [[1, 64], [-1, -64]]  # how many floats away a limit is taken, and then checked
_LIMIT_TOLERANCE = 1e-6
_LARGEST_ROOT = 1000
_ROUNDING = 1e-14  # how far the float 1/3 - 1 may be from the fraction -2/3


def evaluator(trees: Sequence[Node], names: Sequence[str]) -> Program:
    """Use floats, which are quick, and scaled numbers if any step leaves their range."""
    underflow: Any = "raise" if any(map(_magnifies_tiny_numbers, trees)) else "ignore"
    trees = list(map(_with_real_roots, trees))
    strictly = np.errstate(over="raise", divide="raise", under=underflow, invalid="ignore")
    on_floats = strictly(program(trees, names, ON_FLOATS))
    with np.errstate(all="ignore"):
        on_scaled = program(trees, names, ON_SCALED)

    def evaluate(at: Any) -> list[Any]:
        try:
            return on_floats(at)
        except FloatingPointError:
            with np.errstate(all="ignore"):
                return list(map(unscaled, on_scaled([scaled(x) for x in at])))

    return evaluate


def constant_value(node: Node) -> float:
    return float(evaluator([node], ())(())[0])


def _magnifies_tiny_numbers(node: Node) -> bool:
    """If not, it does no harm to round a number below 10⁻³⁰⁸ to 0."""
    match node:
        case Node("/", [_, part]) | Node("ln" | "sqrt" | "sign", [part]) if _can_be_tiny(part):
            return True
        case Node("^", [base, power]) if not power.text.isdigit():
            if _can_be_tiny(base) or power.variables:
                return True
    return any(map(_magnifies_tiny_numbers, node.parts))


def _can_be_tiny(node: Node) -> bool:
    """In 1 + x², a tiny x² is lost beside the 1 in any case."""
    if node.kind == "+":
        return all(part.variables or constant_value(part) == 0 for part in node.parts)
    if node.kind == "*":
        return any(map(_can_be_tiny, node.parts))
    if node.kind == "sqrt" or (node.kind == "^" and node.parts[1].text.isdigit()):
        return _can_be_tiny(node.parts[0])
    return node.kind not in ("number", "cosh")


@np.errstate(all="ignore")
def slope_limit(slope: Node, names: Sequence[str], axis: int, points: np.ndarray) -> np.ndarray:
    """The mean of the slopes on the two sides of each point. NaN if it has no limit."""
    at = list(points.T)
    at[axis] = at[axis] + np.multiply.outer(_SIDES, np.spacing(at[axis]))
    [sides] = program([_with_real_roots(slope)], names, ZERO_WINS)([scaled(x) for x in at])
    sides = np.broadcast_to(unscaled(sides), at[axis].shape)
    near, far = (np.fmax(*sides) + np.fmin(*sides)) / 2  # at the domain's edge, one side is NaN
    return np.where(np.isclose(near, far, atol=_LIMIT_TOLERANCE), near, np.nan)


def without_cancellation(node: Node) -> Node:
    """Rewrite ln(1 + u) and 1 − a/(a + u), the forms in the logistic loss that lose a tiny u."""
    parts = tuple(map(without_cancellation, node.parts))
    match node.kind, parts:
        case "ln", [Node("+", terms)] if terms.count(_ONE) == 1:
            return Node("log1p", (joined("+", [term for term in terms if term != _ONE]),))
        case "+", [one, Node("minus", [Node("/", [a, Node("+", [left, right]) as bottom])])]:
            if one == _ONE and a in (left, right):
                return Node("/", (right if a == left else left, bottom))
    return Node(node.kind, parts, node.position, node.text)


def _with_real_roots(node: Node) -> Node:
    """Odd roots are real, as at school: (-8)^(1/3) is -2 and (-8)^(2/3) is 4."""
    parts = tuple(map(_with_real_roots, node.parts))
    if node.kind == "^" and not parts[1].variables and not parts[1].text.isdigit():
        base, power = parts[0], constant_value(node.parts[1])
        fraction = Fraction(power).limit_denominator(_LARGEST_ROOT)
        if fraction.denominator % 2 and power % 1 and isclose(fraction, power, rel_tol=_ROUNDING):
            size = Node("^", (Node("abs", (base,)), parts[1]))
            return Node("*", (Node("sign", (base,)), size)) if fraction.numerator % 2 else size
    return Node(node.kind, parts, node.position, node.text)
