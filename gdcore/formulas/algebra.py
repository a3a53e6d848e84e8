"""The exact gradient, by SymPy.

SymPy's own sin, log and roots work in complex numbers, and can spend minutes asking whether a
nested part is real. So functions go in as plain names that know only their derivative, and
SymPy applies the chain and product rules and collects the terms.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy

from .errors import FormulaError
from .tree import CONSTANTS, FUNCTIONS, Node


class Real(sympy.Function):
    def fdiff(self, argindex: int = 1) -> Any:
        return _SLOPES[type(self).__name__](*self.args)[argindex - 1]


F: dict[str, Any] = {name: type(name, (Real,), {}) for name in [*FUNCTIONS, "power"]}


def _power(base: Any, exponent: Any) -> Any:
    return base if exponent == 1 else F["power"](base, exponent)


def _steps(a: Any, b: Any) -> list[Any]:
    return [(1 + F["sign"](a - b)) / 2, (1 - F["sign"](a - b)) / 2]


_SLOPES: dict[str, Callable[..., list[Any]]] = {
    "sin": lambda x: [F["cos"](x)],
    "cos": lambda x: [-F["sin"](x)],
    "tan": lambda x: [F["sec"](x) ** 2],
    "sec": lambda x: [F["sec"](x) * F["tan"](x)],
    "csc": lambda x: [-F["csc"](x) * F["cot"](x)],
    "cot": lambda x: [-(F["csc"](x) ** 2)],
    "arcsin": lambda x: [1 / F["sqrt"](1 - x**2)],
    "arccos": lambda x: [-1 / F["sqrt"](1 - x**2)],
    "arctan": lambda x: [1 / (1 + x**2)],
    "sinh": lambda x: [F["cosh"](x)],
    "cosh": lambda x: [F["sinh"](x)],
    "tanh": lambda x: [1 - F["tanh"](x) ** 2],
    "exp": lambda x: [F["exp"](x)],
    "ln": lambda x: [1 / x],
    "sqrt": lambda x: [1 / F["sqrt"](x) / 2],
    "cbrt": lambda x: [1 / F["cbrt"](x) ** 2 / 3],
    "abs": lambda x: [F["sign"](x)],
    "sign": lambda x: [sympy.S.Zero],
    "max": _steps,
    "min": lambda a, b: _steps(b, a),
    "power": lambda x, n: [n * _power(x, n - 1), _power(x, n) * F["ln"](x)],
}


def gradient(tree: Node, variables: Sequence[str]) -> list[Node]:
    expression = _to_sympy(tree)
    return [_to_tree(expression.diff(sympy.Symbol(name))) for name in variables]


def _to_sympy(node: Node) -> Any:
    if node.exact is not None:
        return sympy.Rational(*node.exact.as_integer_ratio())
    if not node.parts:
        return sympy.Symbol(node.text)
    parts = [_to_sympy(part) for part in node.parts]
    exponent = node.parts[1].exact if node.kind == "^" else None
    if (node.kind == "/" and parts[1] == 0) or (exponent and exponent < 0 and parts[0] == 0):
        raise FormulaError("This always divides by zero.", node.position)
    match node.kind:
        case "+":
            return sympy.Add(*parts)
        case "*":
            return sympy.Mul(*parts)
        case "/":
            return parts[0] / parts[1]
        case "minus":
            return -parts[0]
        case "^" if node.parts[0].kind == "e":
            return F["exp"](parts[1])
        case "^" if exponent is not None and exponent.denominator == 1:
            return parts[0] ** parts[1]
        case "^":
            return _power(*parts)
    return reduce(F[node.kind], parts) if parts[1:] else F[node.kind](*parts)


def _to_tree(expression: Any) -> Node:
    if expression.is_Symbol:
        name = expression.name
        return Node(name if name in CONSTANTS else "variable", (), name)
    if expression.is_Add:
        terms = sorted(expression.args, key=lambda term: (term.is_Number, _is_negative(term)))
        return Node("+", tuple(map(_to_tree, terms)))
    if isinstance(expression, Real):
        name = type(expression).__name__
        return Node("^" if name == "power" else name, tuple(map(_to_tree, expression.args)))
    number, factors = expression.as_coeff_mul()
    if not number.is_Rational or sympy.zoo in factors:
        raise FormulaError("This has no gradient anywhere: a part of it divides by zero.", 0)
    size = Fraction(abs(number.p), number.q)
    if max(size.as_integer_ratio()) > 1e308:
        raise FormulaError("The gradient holds a number too long to work with.", 0)
    top, bottom = ([_number(n)] * (n != 1) for n in size.as_integer_ratio())
    for factor in sorted(factors, key=lambda factor: not factor.as_base_exp()[0].is_Symbol):
        base, n = factor.as_base_exp()
        part = _to_tree(base)
        (top if n > 0 else bottom).append(
            part if abs(n) == 1 else Node("^", (part, _number(abs(n))))
        )
    tree = Node("/", (_product(top), _product(bottom))) if bottom else _product(top)
    return Node("minus", (tree,)) if number < 0 else tree


def _is_negative(term: Any) -> bool:
    return bool(term.as_coeff_Mul()[0].is_negative)


def _number(n: int) -> Node:
    return Node("number", (), str(n))


def _product(factors: list[Node]) -> Node:
    return Node("*", tuple(factors)) if len(factors) > 1 else (factors or [_number(1)])[0]
