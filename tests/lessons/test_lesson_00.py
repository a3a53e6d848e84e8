"""What lesson 00 says."""

import re

import numpy as np
import pytest
from claims import unsupported

import gdcore as gd
from gdcore import labs
from gdcore.exercises import check
from gdcore.exercises.topics.first_fit import GOOD_COST
from gdcore.labs.fit_by_hand import TRACE_EVERY
from tools.lessons import LESSONS

X, Y = gd.datasets.thirteen_points()


def cost(intercept, slope):
    return np.mean((intercept + slope * X - Y) ** 2) / 2


def descents_costs():
    theta = np.zeros(2)
    for _ in range(115):
        yield cost(*theta)
        errors = theta[0] + theta[1] * X - Y
        theta -= 1e-5 * np.array([errors.mean(), (errors * X).mean()])


def claims(lesson):
    opening, race = lesson.after("Your turn").values.copy(), lesson.after("Race").values.copy()
    intercept, slope = opening["theta0"], opening["theta1"]
    prediction = intercept + slope * X[0]
    yield rf"{intercept:g} + {slope} \times {X[0]:g} = {prediction:g}"
    yield f"{prediction:g} - {Y[0]:g} = {prediction - Y[0]:g}"
    for words in ("prints {} examples", "all {} errors", "all {} dots", "the {} examples"):
        yield words.format(len(X))
    costs = np.array(list(descents_costs()))
    errors = np.array([-2, 4])
    yield "errors, {} and {}, the squares would be {} and {}".format(*errors, *errors**2)
    yield f"average is {np.mean(errors**2):g}, so the cost would be {np.mean(errors**2) / 2:g}"
    yield f"prints `{X[0]:.0f}.` for {X[0]}"
    path = gd.descend(gd.LeastSquares(X, Y), [0, 0], 1e-5, tol=1e-5).path
    left = np.linalg.norm(path - path[-1], axis=1) / np.linalg.norm(path[-1])
    assert left[20] < 0.25 and left[60] < 0.01
    yield "a long way in the first 20 steps, and after step 60 it almost stops"
    yours = cost(race["theta0"], race["theta1"])
    yield f"with a cost of {yours:.2f}"
    yield f"passes you at step {np.argmax(costs < yours)}"
    *earlier, last = range(0, lesson.after("After 20 steps").values["step"], TRACE_EVERY)
    yield f"at steps {', '.join(map(str, earlier))} and {last}"
    yield f"under {GOOD_COST} is excellent"
    yield f"is under {GOOD_COST}"
    yield f"At x = {X[0]:g} the error"
    yield f"price of {np.polyval(np.polyfit(X, Y, 1), 110):.0f}"
    below = np.floor(10 * np.polyfit(X, Y, 1)[0]) / 10
    yield f"between {below:.1f} and {below + 0.1:.1f}"
    yield from ["when x = 110", "slope 1.5. What does it predict at x = 80"]  # given, not results


def test_the_text_gives_the_computed_numbers(lesson):
    assert unsupported(lesson, claims(lesson)) == []


@pytest.fixture(scope="module")
def lab():
    return labs.fit_by_hand()


def costs_shown(lab, **values):
    return [float(n) for n in re.findall(r"is (\d+\.\d+)", lab.frame(**values)["verdict"])]


def test_descent_slows_down_at_every_step():
    run = gd.descend(gd.LeastSquares(X, Y), [0, 0], 1e-5, tol=1e-5)
    assert (np.diff(np.linalg.norm(np.diff(run.path, axis=0), axis=1)) < 0).all()


def test_descent_beats_the_best_line_that_dragging_can_reach(lab):
    sliders = lab.controls["theta0"], lab.controls["theta1"]
    stops = [np.arange(s.min, s.max, s.step) for s in sliders]
    lines = np.stack(np.meshgrid(*stops), axis=-1).reshape(-1, 2)
    theta0, theta1 = lines[np.argmin(gd.LeastSquares(X, Y).cost(lines))]
    assert sliders[1].step == 0.01
    assert 11 < costs_shown(lab, theta0=theta0, theta1=theta1)[0] < 12
    assert "Descent passed you" in lab.frame(theta0=theta0, theta1=theta1, step=114)["verdict"]


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("first_prediction", 1.5 * 80, "intercept left out"),
        ("first_prediction", 1.5 + 10 * 80, "swapped"),
        ("first_prediction", 92, "does not pass through (80, 92)"),
        ("first_fit", [1.17, 0], "swapped"),
        ("first_fit", [20, 1.17], "too high"),
        ("first_fit", [0, 1.1], "too low"),
        ("first_fit", [0, 1.2], "too high"),
        ("first_fit", [-2, 1.166], "too low"),
        ("first_fit", [55, 0.5], "Change the slope"),
    ],
)
def test_a_wrong_answer_gets_a_clue(name, answer, words):
    feedback = check(name, answer)
    assert not feedback
    assert words in repr(feedback)


def test_the_praise_gives_the_real_error():
    assert f"is {130 - Y[X == 80][0]:.0f}." in check("first_prediction", 130).message


def test_the_map_links_every_other_lesson(lesson):
    linked = set(re.findall(r"\((\d\d_\w+\.ipynb)\)", lesson.text))
    assert {other.path.name for other in LESSONS.values()} - linked == {lesson.path.name}
