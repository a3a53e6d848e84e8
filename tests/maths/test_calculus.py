import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gdcore as gd

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "f, x, slope",
    [
        (lambda x: x**2, 3, 6),
        (lambda x: x**2, 1e12, 2e12),
        (lambda x: x**2, 1e-12, 2e-12),
        (lambda x: x**4, 1e-6, 4e-18),
        (lambda x: x**2 + 1e9, 3, 6),
        (lambda x: (x - 1e9) ** 2, 1e9 + 3, 6),
        (lambda x: 1 + x / 1e15, 0, 1e-15),
        (math.log, 1e-100, 1e100),
        (math.log, 1e100, 1e-100),
        (math.exp, 1e-20, 1),
        (math.exp, 500, math.exp(500)),
        (math.sin, 1e6, math.cos(1e6)),
        (lambda x: math.sin(x * 1e9), 0, 1e9),
        (lambda x: 1 / x, 1e-7, -1e14),
        (lambda x: math.exp(-((x * 1e9) ** 2)), 1e-9, -2e9 / math.e),
        (lambda x: math.sin(2 * math.pi * x), 10_000, 2 * math.pi),
        (abs, 1e-7, 1),
        (math.cos, 0, 0),
        (lambda x: x**3, 0, 0),
        (lambda x: 7, 2, 0),
    ],
)
def test_derivative_at_any_scale(f, x, slope):
    assert gd.derivative(f, x) == pytest.approx(slope, rel=1e-7, abs=0)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.floats(-1.4, 1.4), st.integers(-12, 12), st.integers(-12, 12))
@pytest.mark.slow
def test_derivative_in_any_units(u, x_power, f_power):
    width, height = 10.0**x_power, 10.0**f_power
    slope = gd.derivative(lambda x: height * math.sin(x / width), u * width)
    assert slope == pytest.approx(height / width * math.cos(u), rel=1e-7, abs=0)


def test_a_given_h_is_the_central_difference():
    assert gd.derivative(lambda x: x**3, 2, h=0.5) == 12.25
    assert gd.derivative(lambda x: x**3, 2, h=1e-20) == 0


def test_derivative_at_many_points_and_outside_the_domain():
    np.testing.assert_allclose(gd.derivative(np.sqrt, [4, 0, -1]), [0.25, np.nan, np.nan])


def f(theta):
    return theta[0] ** 2 * theta[1]


def test_slopes_of_a_surface():
    np.testing.assert_allclose(gd.gradient(f, [3, 2]), [12, 9])
    assert gd.partial_derivative(f, [3, 2], 1) == pytest.approx(9)
    assert gd.directional_derivative(f, [3, 2], [40, 30]) == pytest.approx(15)
    assert gd.directional_derivative(f, [3, 2], [-3e-200, 4e-200]) == pytest.approx(0, abs=1e-9)


def test_variables_of_very_different_sizes():
    np.testing.assert_allclose(gd.gradient(f, [1e-9, 1e9]), [2, 1e-18], rtol=1e-7)


def test_refusals():
    with pytest.raises(ValueError, match="points nowhere"):
        gd.directional_derivative(f, [3, 2], [0, 0])
    with pytest.raises(ValueError, match="3 numbers, but f has 2"):
        gd.directional_derivative(f, [3, 2], [1, 0, 0])
    with pytest.raises(ValueError, match="numbered 0 to 1"):
        gd.partial_derivative(f, [3, 2], 2)
