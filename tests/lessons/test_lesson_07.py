"""What lesson 07 says."""

import numpy as np
import pytest
from claims import unsupported

import gdcore as gd
from gdcore import labs
from gdcore.exercises import check
from gdcore.labs.parts.quadratics import quadratic_valley
from tools.figures import lesson_07

X, Y = gd.datasets.thirteen_points()


@pytest.fixture(scope="module")
def lab():
    return labs.convergence()


def claims(lesson):
    yield f"all {len(X)} points"
    shift = lesson.after("Smaller tol").values["shift"]
    yield f"The next lab adds {shift:g}"
    yield f"should be {np.polyfit(X, Y + shift, 1)[1]:.2f}"
    limit = 2 / 100
    yield f"2/100 = {limit}"
    yield f"1 - {limit} \\times 1 = {1 - limit}. One step removes only {limit:.0%}"

    tilted = quadratic_valley(lesson_07.CONDITION, lesson_07.DEGREES)
    hessian = tilted.gradient(np.eye(2))
    least, most = np.linalg.eigvalsh(hessian)
    yield f"{most:.0f}/{least:.0f} = {most / least:.0f}"
    yield f"a curvature of {hessian[0, 0]:.0f},"

    hessian = np.array([[1, X.mean()], [X.mean(), np.mean(X**2)]])
    kappa = np.linalg.cond(hessian)
    yield f"is {kappa:,.0f}"
    yield f"about {round(np.log(0.01) / np.log(1 - 1 / kappa), -3):,.0f} steps to go 99%"
    lab = lesson.after("With x")
    axes = lab.frames.draw(lab.values)[0].figure.axes[1]
    pixel = np.diag(axes.viewLim.size / axes.bbox.size)
    looks, really = np.sqrt([np.linalg.cond(pixel @ hessian @ pixel), kappa])
    yield f"looks about {looks:.0f} times as long"
    yield f"it is {really:.0f} times as long"
    yield f"about {round(really / looks, -1):.0f} times narrower"
    typical = round(X.mean(), -1)
    yield f"At x = {typical:.0f}, a change in \\theta_1 moves the line {typical:.0f} times"
    yield f"have mean {np.mean([1, 7]):.0f}"
    yield f"the standard deviation is {np.std([1, 7]):.0f}"

    slope, intercept = np.polyfit(X, Y + 5, 1)
    yield f"x - {X.mean():.4f}}}{{{X.std():.4f}}}"
    yield f"{slope:.5f}\\,(x - {X.mean():.4f})"
    yield f"{Y.mean() + 5:.4f} - {slope * X.mean():.4f} + {slope:.5f}"
    yield f"= {intercept:.4f} + {slope:.5f}"

    scale = 10
    assert check("round_valley", scale * 1.09**0.5) and not check("round_valley", scale * 1.11**0.5)
    yield "condition number is under 1.1"
    yield f"+ {scale**2}\\,(\\theta_1 / s)^2"
    yield f"multiplied by {scale**2} / s^2"


def test_the_text_gives_the_computed_numbers(lesson):
    assert unsupported(lesson, claims(lesson)) == []


def test_a_short_step_lowers_the_cost_by_alpha_times_the_squared_gradient():
    problem = gd.LeastSquares(X, Y)
    run = gd.descend(problem, [0, 0], 1e-8, steps=1)
    expected = 1e-8 * np.sum(problem.gradient([0, 0]) ** 2)
    assert run.costs[0] - run.cost == pytest.approx(expected, rel=1e-3)


def test_correlated_features_leave_a_valley_after_standardising():
    together = gd.standardise(np.column_stack([X, Y])).values
    r = np.corrcoef(X, Y)[0, 1]
    assert gd.LeastSquares(together, Y).condition_number == pytest.approx((1 + r) / (1 - r))
