"""Refuse, before any algebra, a formula that would be slow or has no value."""

import math
import re
from fractions import Fraction

import numpy as np

from .errors import MAX_DIGITS, MAX_EXPONENT, MAX_HEIGHT, MAX_TOWER, MAX_WORK, FormulaError
from .tree import Node, evaluator

_TOO_BIG = "This makes a number too large, or too small, to work with."


def check_limits(tree: Node) -> None:
    _height(tree, 0, 0)
    _digits(tree)
    if sum(_sizes(tree, name)[1] for name in tree.variables) > MAX_WORK:
        raise FormulaError(
            f"The gradient would have more than {MAX_WORK:,} symbols. Use fewer factors, or "
            "less nesting.",
            0,
        )


def _height(node: Node, height: int, tower: int) -> None:
    if tower > MAX_TOWER:
        raise FormulaError(
            f"At most {MAX_TOWER} exponents can stand on one another.", node.position
        )
    if height > MAX_HEIGHT:
        raise FormulaError("This is nested too deeply.", node.position)
    for place, part in enumerate(node.parts):
        _height(part, height + 1, tower + (node.kind == "^" and place == 1))


def _digits(node: Node) -> float:
    """A bound on the digits of exact numbers made from this. Inner parts are checked first."""
    sizes = [_digits(part) for part in node.parts]
    digits = sum(sizes)
    if node.kind == "number":
        if re.search(r"[eE][-+]?0*[1-9]\d{3}", node.text) or Fraction(node.text) > 1e308:
            raise FormulaError(_TOO_BIG, node.position)
        digits = sum(math.log10(n or 1) for n in Fraction(node.text).as_integer_ratio())
    elif node.kind == "variable":
        digits = 0.3  # x + x brings a 2
    elif node.kind == "^" and (exponent := node.parts[1].exact) is not None:
        if abs(exponent) > MAX_EXPONENT:
            raise FormulaError(f"This exponent is over the limit of {MAX_EXPONENT}.", node.position)
        digits = sizes[0] * max(1, abs(float(exponent))) + sizes[1]
    if digits > MAX_DIGITS:
        raise FormulaError(_TOO_BIG, node.position)
    if node.kind == "/" and node.parts[1].exact == 0:
        raise FormulaError("This divides by zero.", node.position)
    if not node.variables:
        with np.errstate(all="ignore"):
            value = evaluator(node, ())(())
        if not np.isfinite(value):
            message = "This has no real value." if np.isnan(value) else _TOO_BIG
            raise FormulaError(message, node.position)
    return digits


def _sizes(node: Node, variable: str) -> tuple[int, int]:
    """Roughly how many symbols this has, and how many its derivative has."""
    parts = [_sizes(part, variable) for part in node.parts]
    size = 1 + sum(own for own, _ in parts)
    copied = 0 if node.kind in ("+", "minus") else size  # the chain and product rules copy
    if node.kind in ("max", "min"):
        copied *= 2
    return size, (node.text == variable) + sum(slope + copied for _, slope in parts if slope)
