"""A typed formula as a landscape."""

import re
from collections.abc import Sequence
from math import isnan
from typing import Any

import numpy as np

from gdcore._numerics.landscape import Landscape

from .errors import FormulaError
from .evaluation import evaluator, slope_limit, without_cancellation
from .limits import MAX_LENGTH, check_limits
from .misleading import AS_TYPED, check_notation
from .parser import Parser
from .spelling import CODE, respell
from .tree import Node
from .typeset import latex, name_latex


def formula(text: str) -> "Formula":
    """Read mathematics such as "x^2 + 3y^2". Raises FormulaError, pointing at the place."""
    if not isinstance(text, str):
        raise FormulaError('Give the formula as text in quotation marks, such as "x^2".', 0)
    places: Sequence[int] = range(len(text) + 1)
    try:
        if len(text) > MAX_LENGTH:
            raise FormulaError(f"A formula can have {MAX_LENGTH} characters at most.", MAX_LENGTH)
        check_notation(text, AS_TYPED)
        plain, places = respell(text)
        parser = Parser(plain, is_code=bool(CODE.search(text)))
        tree = parser.formula()
        check_limits(tree, parser.variables)
        return Formula(text, tree, parser.variables)
    except FormulaError as error:
        error.text, error.position = text, places[error.position]
        raise error.with_traceback(None) from None


class Formula(Landscape):
    """What `formula` returns. Cost and gradient are NaN wherever the formula has no real value."""

    is_trusted = True

    def __init__(self, text: str, tree: Node, names: list[str]) -> None:
        from .algebra import gradient as differentiate  # SymPy takes a while to load

        self.text, self.latex = text, latex(tree)
        tree = without_cancellation(tree)
        slopes = differentiate(tree, names)
        self._arguments = ", ".join(map(name_latex, names))
        entries = r",\; ".join(map(latex, slopes))
        self.gradient_latex = entries if len(names) == 1 else rf"\left({entries}\right)"
        value, value_and_slopes = evaluator([tree], names), evaluator([tree, *slopes], names)

        def cost(theta: np.ndarray) -> Any:
            height = value(theta.T)[0]
            return height if theta.ndim == 1 else np.full(theta.shape[:-1], height.T)

        def gradient(theta: np.ndarray) -> np.ndarray:
            height, *partials = value_and_slopes(theta.T)
            if theta.ndim == 1 and not isnan(height) and not any(map(isnan, partials)):
                return np.array(partials)
            result = np.empty(theta.shape)
            for axis, partial in enumerate(partials):
                result[..., axis] = partial.T
            defined = ~np.isnan(height.T)
            for axis, slope in enumerate(slopes):  # the chain rule can give 0/0 where f has a slope
                if (gaps := np.isnan(result[..., axis]) & defined).any():
                    result[gaps, axis] = slope_limit(slope, names, axis, theta[gaps])
            result[~defined] = np.nan  # 1/x has a value at -1, but ln(x) has no slope
            return result

        variables = [re.sub(r"_(?=\d)", "", name) for name in names]  # x_1 is shown as x1
        super().__init__(cost, gradient, name=" ".join(text.split()), variables=variables)

    def __repr__(self) -> str:
        return f"formula({self.text!r})"

    def _repr_latex_(self) -> str:
        slope = "f'" if len(self.variables) == 1 else r"\nabla f"
        return (
            rf"$$\begin{{aligned}} f({self._arguments}) &= {self.latex} \\ "
            rf"{slope}({self._arguments}) &= {self.gradient_latex} \end{{aligned}}$$"
        )
