"""What lesson 00 says about its lab and its numbers."""

import re
from pathlib import Path

import numpy as np
import pytest

import gdcore as gd
from gdcore import labs
from gdcore.exercises import check

X, Y = gd.datasets.thirteen_points()
NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


@pytest.fixture(scope="module")
def lab():
    return labs.fit_by_hand()


def costs_shown(lab, **values):
    return [float(n) for n in re.findall(r"is (\d+\.\d+)", lab.frame(**values)["verdict"])]


def test_your_cost_is_half_the_average_squared_error(lab):
    yours, descents = costs_shown(lab, theta0=-7, theta1=1.3)
    assert yours == round(np.mean((-7 + 1.3 * X - Y) ** 2) / 2, 2)
    assert descents == 5293.46


def test_descent_is_under_20_after_40_steps_and_under_12_after_60(lab):
    assert costs_shown(lab, step=40)[1] < 20
    assert costs_shown(lab, step=60)[1] < 12
    assert lab.controls["step"].max == 114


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
    ("values", "words"),
    [
        ({"theta1": 1.2, "step": 18}, "You are ahead"),
        ({"theta1": 1.2, "step": 19}, "passed you at step 19"),
        ({"theta0": 0, "theta1": 0}, "draw"),
        ({"theta0": -40, "theta1": 0}, "ahead before it moved"),
        ({"theta0": -0.0251642, "theta1": 1.1660402, "step": 114}, "You are ahead"),
    ],
)
def test_the_race_is_called_fairly(lab, values, words):
    assert words in lab.frame(**values)["verdict"]


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("first_prediction", 1.5 * 80, "intercept left out"),
        ("first_prediction", 1.5 + 10 * 80, "swapped"),
        ("first_prediction", 92, "does not pass through (80, 92)"),
        ("first_fit", [1.17, 0], "swapped"),
        ("first_fit", [20, 1.17], "too high"),
        ("first_fit", [0, 1.1], "too low"),
        ("first_fit", [55, 0.5], "tilt"),
    ],
)
def test_a_wrong_answer_gets_a_clue(name, answer, words):
    feedback = check(name, answer)
    assert not feedback
    assert words in repr(feedback)


def test_the_praise_gives_the_real_error():
    assert f"is {130 - Y[X == 80][0]:.0f}." in check("first_prediction", 130).message


def test_the_map_links_every_other_lesson():
    text = (NOTEBOOKS / "00_start_here.ipynb").read_text(encoding="utf-8")
    lessons = {path.name for path in NOTEBOOKS.glob("[0-9][0-9]_*.ipynb")}
    assert set(re.findall(r"\((\w+\.ipynb)\)", text)) == lessons - {"00_start_here.ipynb"}
