"""Each spelling against the same function written in Python; each refusal and its place."""

import subprocess
import sys
from math import atan, cos, e, exp, log, pi, sin, sqrt

import numpy as np
import pytest

from gdcore.formulas import FormulaError, formula

x, y = 0.7, 1.9
MEANINGS = {
    "x^2 + x**3 + x⁴ + x⁻¹": x**2 + x**3 + x**4 + 1 / x,
    "3xy - 2(x-1)(y+1)": 3 * x * y - 2 * (x - 1) * (y + 1),
    "f（x，y）＝（x−1）² × ｙ ÷ 2": (x - 1) ** 2 * y / 2,
    "z = -x^2 + 2^-y": -(x**2) + 2**-y,
    "x^y^2": x ** (y**2),
    "x^2y + x^2/2": x**2 * y + x**2 / 2,
    "x/y/2*3": x / y / 2 * 3,
    "xe^x + e^-x^2 + eˣ": x * exp(x) + exp(-(x**2)) + exp(x),
    "1e3x + 2e-3 + 2e - x": 1000 * x + 0.002 + 2 * e - x,
    "ln x + log(x) + Ln|x|": 3 * log(x),
    "log10(x) + lg x + log_2 x + log(x, 3)": 2 * log(x, 10) + log(x, 2) + log(x, 3),
    "||x|-1| + |x||y| + 2|x-y|": abs(x - 1) + x * y + 2 * abs(x - y),
    "sin 2x cos y + sin2.5x": sin(2 * x) * cos(y) + sin(2.5 * x),
    "sin²x + sin^2(x) + sin(x)^2 + xsiny": 3 * sin(x) ** 2 + x * sin(y),
    "½x + √x + 2πx + pi": x / 2 + sqrt(x) + 2 * pi * x + pi,
    "max(x, y, 1) - min(x, 0) + atan(x)": y + atan(x),
    r"$\frac{1}{2}\theta_{0}^{2} \cdot \sin\left(\theta_1\right)$": x**2 / 2 * sin(y),
    "np.exp(x[0]) * [x[1] + 1]": exp(x) * (y + 1),
    "J(θ) = θ0² - θ₁": x**2 - y,
    "f(width, height) = width - 2height": x - 2 * y,
}


@pytest.mark.parametrize("text", MEANINGS)
def test_meaning(text):
    f = formula(text)
    assert f.cost([x, y][: len(f.variables)]) == pytest.approx(MEANINGS[text], rel=1e-13)


@pytest.mark.parametrize(
    "text, variables",
    [
        ("x10 + x2 + x1", "x1 x2 x10"),
        ("y + x", "x y"),
        ("theta1 + θ_0 + θ₁", "θ0 θ1"),
        ("f(y, x) = x", "y x"),
        ("x + x_2", "x x2"),
    ],
)
def test_variables(text, variables):
    assert list(formula(text).variables) == variables.split()


@pytest.mark.parametrize(
    "text, one, other",
    [
        ("1/2x", "(1/2)*x", "1/(2*x)"),
        ("x/2(x+1)", "(x/2)*(x+1)", "x/(2*(x+1))"),
        ("sin x^2", "sin(x^2)", "sin(x)^2"),
        ("sin x/2", "sin(x/2)", "sin(x)/2"),
        ("e^2x", "e^(2*x)", "e^2*x"),
        ("e^-xy", "e^(-x*y)", "e^-x*y"),
        ("x^1/2", "x^(1/2)", "(x^1)/2"),
        ("√2x", "sqrt(2*x)", "sqrt(2)*x"),
        ("x2 + x", "x^2", "x_2"),
        ("x2 + y2", "x^2", "x_2"),
    ],
)
def test_two_readings_are_both_shown_and_both_accepted(text, one, other):
    with pytest.raises(FormulaError) as refusal:
        formula(text)
    assert one in refusal.value.message and other in refusal.value.message
    first, second = (f.cost([x, y][: len(f.variables)]) for f in map(formula, (one, other)))
    assert first != pytest.approx(second)


@pytest.mark.parametrize(
    "text, position, cause",
    [
        ("", 0, "Type a formula"),
        ("1 + sin(x", 7, "never closed"),
        ("(x + 1]", 0, "never closed"),
        ("x + 1)", 5, "no opening"),
        ("2|x", 1, "no partner"),
        ("|x|y|z|", 2, "open or close"),
        ("x +", 3, "too soon"),
        ("x * / y", 4, "missing"),
        ("2 + foo(x)", 4, "not a name"),
        ("sinn(x)", 0, "not a name"),
        ("cost", 0, "not a name"),
        ("g(x) + 1", 0, "not a function"),
        ("(x+1)2", 5, "before this number"),
        ("0,5x", 1, "0.5"),
        ("sin^-1(x)", 3, "arcsin"),
        ("x^2 + y^2 = 1", 10, "not an equation"),
        ("f(x) = x + y", 11, "not among"),
        ("y = y^2", 4, "both sides"),
        ("2 + 2", 0, "no variable"),
        ("x + sqrt(-1)", 4, "no real value"),
        ("1/(x - x)", 1, "divides by zero"),
        ("__import__('os')", 0, "cannot read"),
        ("9^9^9^9", 3, "limit of 1000"),
        ("x^x^x^x^x", 8, "exponents"),
        ("((9x)^999)^999", 5, "too large"),
        ("x + 1e999999999", 4, "too large"),
        ("x + exp(exp(9))", 4, "too large"),
        pytest.param("(" * 400 + "x" + ")" * 400, 20, "nested", id="brackets"),
        pytest.param("-" * 900 + "x", 20, "nested", id="signs"),
        pytest.param("x+" * 600, 1000, "1000 characters", id="length"),
        pytest.param("(x+1)" * 150, 0, "5,000 symbols", id="product"),
        pytest.param("+".join(f"x{i}" for i in range(31)), 0, "30 variables", id="variables"),
    ],
)
def test_refusal(text, position, cause):
    with pytest.raises(FormulaError, match=cause) as refusal:
        formula(text)
    assert refusal.value.position == position


def test_the_caret_stands_under_the_place_after_wide_characters():
    with pytest.raises(FormulaError) as refusal:
        formula("（x）+ x!")
    assert str(refusal.value) == "I cannot read ! here.\n  （x）+ x!\n          ^"


def test_what_it_understood_is_shown():
    f = formula("x^2 + 3(y-1)^2")
    assert repr(f) == "formula('x^2 + 3(y-1)^2')"
    assert f.latex == r"x^{2} + 3 \left(y - 1\right)^{2}"
    assert f.gradient_latex == r"\left(2 x,\; 6 y - 6\right)"
    assert f.latex in f._repr_latex_() and f.gradient_latex in f._repr_latex_()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text, at, cost, slope",
    [
        ("ln(x)", -1, np.nan, np.nan),
        ("ln(x)", 0, np.nan, np.nan),
        ("1/x", 0, np.nan, np.nan),
        ("x/x", 0, np.nan, np.nan),
        ("sqrt(x)^2", -1, np.nan, np.nan),
        ("x^1.5", -1, np.nan, np.nan),
        ("x^x", -0.5, np.nan, np.nan),
        ("sqrt(x)", 0, 0, np.nan),
        ("x^(1/3)", -8, -2, 1 / 12),
        ("x^(2/3)", -8, 4, -1 / 3),
        ("|x|", -2, 2, -1),
        ("|x|", 0, 0, 0),
        ("e^x", 1000, np.inf, np.inf),
        ("x^3", 2**31, 2.0**93, 3 * 2.0**62),
    ],
)
def test_edges_of_the_domain(text, at, cost, slope):
    f = formula(text)
    for theta in ([at], [[at], [at]]):
        np.testing.assert_allclose(f.cost(theta), cost)
        np.testing.assert_allclose(f.gradient(theta), slope)


def test_shapes_even_where_the_gradient_is_constant():
    f, grid = formula("f(x, y) = x"), np.ones((3, 4, 2))
    assert f.cost(grid).shape == (3, 4) and not np.shares_memory(f.cost(grid), grid)
    np.testing.assert_array_equal(f.gradient(grid), grid * [1, 0])
    with pytest.raises(ValueError, match="3.*2"):
        f.cost([1, 2, 3])


def test_sympy_loads_only_when_needed():
    code = "import sys, gdcore.formulas; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
