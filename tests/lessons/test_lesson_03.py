"""What lesson 03 says."""

import numpy as np
import pytest
from claims import unsupported

import gdcore as gd
from gdcore import labs
from tools.figures.lesson_03 import THREE_POINTS

X, Y = gd.datasets.thirteen_points()
PROBLEM = gd.LeastSquares(X, Y)


@pytest.fixture(scope="module")
def lab():
    return labs.cost_surface()


def cost(intercept, slope, x=X, y=Y):
    return sum((intercept + slope * a - b) ** 2 for a, b in zip(x, y, strict=True)) / (2 * len(x))


def claims(lesson):
    x, y = THREE_POINTS
    errors = 1 + x - y
    for row in zip(x, y, 1 + x, errors, errors**2, strict=True):
        yield "| " + " | ".join(map(str, row)) + " |"
    yield f"1 - 3 + 2 = {errors.sum()}"
    total = errors @ errors
    yield f"{' + '.join(map(str, errors**2))} = {total}"
    yield rf"{total} / {len(x)} \approx {total / len(x):.2f}"
    yield rf"{total} / {2 * len(x)} \approx {cost(1, 1, x, y):.2f}"
    yield f"x_2 = {x[1]} and y_2 = {y[1]}"
    yield f"10 + {X[0]:g} - {Y[0]:g} = {10 + X[0] - Y[0]:g}"
    lowest = cost(*np.polyfit(X, Y, 1)[::-1])
    yield f"the best line has J = {lowest:.2f}"
    yield f"get J below {np.ceil(lowest):g}?"
    yield f"cost is still {lowest:.2f}"
    for label, words in (("Lower slope", "J is about"), ("New intercept", "J falls to about")):
        values = lesson.after(label).values
        yield f"{words} {cost(values['theta0'], values['theta1']):.0f}"
    lifted = lesson.after("New intercept").values
    slope, intercept = np.polyfit(X, Y, 1)
    drop = slope - lifted["theta1"]
    yield f"intercept of almost {round(intercept)} and a slope of {slope:.3f}"
    yield f"{slope:.3f} - {lifted['theta1']:g} = {drop:.3f}"
    yield rf"x = 90, among the points, this takes {drop:.3f} \times 90 \approx {90 * drop:.0f}"
    yield f"intercept adds {lifted['theta0']:g} back"
    across, up = np.ptp(PROBLEM.window, axis=1)
    yield f"covers about {round(across, -1):g} units, and the vertical axis only {up:.0f}."


def test_the_text_gives_the_computed_numbers(lesson):
    assert unsupported(lesson, claims(lesson)) == []


def test_a_new_intercept_brings_a_line_below_every_point_back_among_them(lesson):
    low, lifted = (lesson.after(label).values for label in ("Lower slope", "New intercept"))
    assert (low["theta0"] + low["theta1"] * X < Y).all()
    assert 0.3 < np.mean(lifted["theta0"] + lifted["theta1"] * X < Y) < 0.7


def test_the_slope_slider_alone_gets_the_cost_below_12(lab):
    slope = lab.controls["theta1"]
    costs = [
        PROBLEM.cost([lab.values["theta0"], stop])
        for stop in np.arange(slope.min, slope.max, slope.step)
    ]
    assert 11.659 < min(costs) < 12
    assert np.diff(costs, 3) == pytest.approx(0, abs=1e-8)  # a parabola


def test_on_standardised_x_no_intercept_helps_or_takes_the_line_out_of_view(lesson):
    lab, x = lesson.after("Try the intercept"), lesson.variables["new_x"]
    slider, slope = lab.controls["theta0"], lab.values["theta1"]
    stops = np.arange(slider.min, slider.max, slider.step)
    assert min(stops, key=lambda stop: cost(stop, slope, x)) == slider.value
    data, above, _ = lab.frames.draw(lab.values)[0].figure.axes
    assert data.get_ylim()[0] < slider.min < slider.max < data.get_ylim()[1]
    across, up = above.bbox.size / above.viewLim.size
    assert across == pytest.approx(up)  # so that the round bowl is drawn round
