"""The labs on narrow valleys: `convergence` and `valley`."""

import numpy as np
import pytest
from matplotlib.figure import Figure

import gdcore as gd
from gdcore import labs
from gdcore.labs.parts.quadratics import Rings

X, Y = gd.datasets.thirteen_points()


@pytest.fixture(scope="module")
def lab():
    return labs.convergence()


@pytest.mark.parametrize("shift", [0, 5, 40, 70])
def test_every_shift_stalls_until_x_is_standardised(lab, shift):
    assert "stalled" in lab.frame(shift=shift)["verdict"]
    verdict = lab.frame(shift=shift, scaling=True)["verdict"]
    slope, intercept = np.polyfit(X, Y + shift, 1)
    assert "After 2 steps" in verdict and "converged" in verdict
    assert f"Its line is h(x) = {intercept:.4g} + {slope:.4g} x".replace("-", "−") in verdict


def test_the_valley_lab_agrees_with_the_closed_form():
    valley = labs.valley()
    assert "by 0.98 along the valley and −1 across" in valley.frame(share=2)["verdict"]
    for share in np.linspace(0.1, 2, 39):
        left = 100 * (1 - share / 1000) ** 100
        assert left > 50
        assert f"{left:.0f}% is left along" in valley.frame(condition=1000, share=share)["verdict"]
    with pytest.raises(ValueError, match="at least 1"):
        valley.frame(condition=0.5)


def test_the_rings_are_contours():
    problem, rings = gd.LeastSquares(X, Y), Rings(Figure().add_subplot())
    rings.show(problem, np.array([50.0]))
    heights = problem.cost(rings.line.get_xydata()[:-1]) - problem.cost(problem.optimum)
    assert heights == pytest.approx(50)


@pytest.mark.parametrize("condition", [1, 100, 1000])
def test_the_valley_is_marked_with_its_true_heights(condition):
    lab = labs.valley()
    ground = lab.frames.draw(lab.values | {"condition": condition})[0].figure.axes[0]
    values = [value for value in ground.texts if value.get_visible()]
    assert len(values) >= 2
    for value in values:
        theta0, theta1 = value.get_position()
        assert float(value.get_text()) == pytest.approx((theta0**2 + condition * theta1**2) / 2)


@pytest.mark.parametrize("scaling", [False, True])
def test_the_cost_of_the_line_is_marked_with_its_true_heights(lab, scaling):
    ground = lab.frames.draw(lab.values | {"shift": 5, "scaling": scaling})[0].figure.axes[1]
    feature = (X - X.mean()) / X.std() if scaling else X
    values = [value for value in ground.texts if value.get_visible()]
    assert len(values) >= 2
    for value in values:
        errors = np.polyval(value.get_position()[::-1], feature) - (Y + 5)
        assert float(value.get_text()) == pytest.approx(np.mean(errors**2) / 2, rel=0.005)


def test_the_valley_lab_draws_the_path_that_descent_takes():
    lab = labs.valley()
    ground = lab.frames.draw(lab.values)[0].figure.axes[0]
    run = gd.descend(lambda t: (t[0] ** 2 + 100 * t[1] ** 2) / 2, [-4, 1], 0.018, steps=100)
    (drawn,) = [line.get_xydata() for line in ground.lines if len(line.get_xdata()) == 101]
    assert drawn == pytest.approx(run.path, abs=1e-6)
