"""Labs take someone's own problem at any scale, and say what is wrong with a bad argument."""

import inspect
import re

import numpy as np
import pandas as pd
import pytest
from any_lab import assert_works

import gdcore as gd
from gdcore import labs

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")

EVEN = np.linspace(1, 2, 41)
NOISY = 3 * EVEN + np.random.default_rng(0).normal(size=41) / 3
HIMMELBLAU = "(x^2 + y - 11)^2 + (x + y^2 - 7)^2"
NONSENSE = ["no such thing", -1, float("nan"), [], [[1, 2], [3]], {"a": 1}, object(), 1j]
HARMLESS = {("start", "-1"), ("at", "-1"), ("x", "[]"), ("y", "[]")}
ARGUMENTS = [
    (lab, name)
    for lab in labs.__all__
    for name, parameter in inspect.signature(getattr(labs, lab)).parameters.items()
    if parameter.kind is not parameter.VAR_KEYWORD
]


@pytest.mark.parametrize(("lab", "name"), ARGUMENTS)
def test_a_wrong_argument_gets_a_sentence_at_once(lab, name):
    for value in NONSENSE:
        if (name, repr(value)) in HARMLESS:
            continue
        with pytest.raises((TypeError, ValueError)) as caught:
            getattr(labs, lab)(**{name: value}).frame()
        raised_by_us = "gdcore" in caught.traceback[-1].path.parts
        assert raised_by_us and "raise" in str(caught.traceback[-1].statement), repr(value)


@pytest.mark.parametrize("lab", sorted(set(labs.__all__) - {"your_data"}))
def test_an_unknown_argument_is_answered_with_the_known_ones(lab):
    with pytest.raises(TypeError, match=f"labs.{lab} takes .*'rate'"):
        getattr(labs, lab)(rate=0.1)


@pytest.mark.parametrize("size", [1e-4, 1e4])
def test_a_bowl_of_any_size_is_descended(size):
    bowl, start = f"(x - {size})^2/{size} + 3y^2/{size}", [-size, size]
    made = [lab(bowl, start) for lab in (labs.downhill, labs.basins, labs.momentum)]
    made += [labs.race(landscape=bowl, start=start)]
    for lab, words in zip(made, ["Converged", "at A", "pair needs", "6 of 6 arrived"], strict=True):
        assert words in lab.frame()["verdict"]
        assert_works(lab)


@pytest.mark.parametrize(("across", "up"), [(1e5, 1e6), (1e-3, -1e-5)])
@pytest.mark.parametrize("lab", [labs.regression_fit, labs.convergence, labs.minibatches])
def test_data_of_any_size_is_drawn_under_its_own_names(lab, across, up):
    made = lab(pd.Series(across * EVEN, name="area"), pd.Series(up * NOISY, name="price"))
    assert_works(made)
    axes = made.frames.draw(made.values)[0].figure.axes[0]
    assert axes.get_xlabel().startswith("area") and axes.get_ylabel().startswith("price / ")


def test_regression_fit_takes_alpha_and_steps():
    theta, table = np.zeros(2), np.column_stack([np.ones(41), EVEN])
    for _ in range(1500):
        theta -= 0.01 * table.T @ (table @ theta - NOISY) / 41
    verdict = labs.regression_fit(EVEN, NOISY, alpha=0.01, steps=1500).frame()["verdict"]
    assert f"After step 1500, h(x) = {theta[0]:.5g} + {theta[1]:.5g} x" in verdict


def test_convergence_stalls_on_raw_data_and_not_on_standardised():
    lab = labs.convergence(1000 * EVEN, NOISY + 5)
    assert "stalled" in lab.frame()["verdict"]
    assert "converged" in lab.frame(scaling=True)["verdict"]


def test_downhill_follows_the_rule_it_is_given():
    lab = labs.downhill(lambda t: t[0] ** 2 + 50 * t[1] ** 2, [3, 2], 0.5, rule=gd.adagrad)
    assert "θ = (2.5, 1.5)" in lab.frame(step=1)["verdict"]  # AdaGrad's first step is α


def test_basins_finds_the_minima_of_a_typed_formula():
    lab, letters = labs.basins(HIMMELBLAU), set()
    for x, y in gd.landscapes.himmelblau.minima:
        verdict = lab.frame(theta0=x + 0.5, theta1=y - 0.5)["verdict"]
        letters.add(re.search("It is (?:at|near) (.), as low as any", verdict)[1])
    assert letters == set("ABCD")


def test_a_race_runs_in_any_number_of_variables():
    rules = {"plain": gd.gradient_descent, "momentum": gd.momentum}
    for f, start in [("(x - 7)^2/2", 0), (gd.landscapes.three_variables, None)]:
        assert "First: plain, at step " in labs.race(rules, f, start).frame()["verdict"]


@pytest.mark.parametrize(("f", "words"), [("x + y", "none lies below"), ("(x-1)^2", "already at")])
def test_steps_cannot_be_counted_without_a_minimum_to_go_to(f, words):
    for make in (labs.momentum, lambda f: labs.race(landscape=f)):
        with pytest.raises(ValueError, match=words):
            make(f)


@pytest.mark.parametrize("name", ["downhill", "basins", "momentum", "race"])
def test_the_star_follows_a_minimum_that_a_later_cell_moves(name):
    centre = [1.0]
    arguments = (lambda t: (t[0] - centre[0]) ** 2 + t[1] ** 2, [3, 2])
    if name == "race":
        arguments = ({"plain": gd.gradient_descent}, *arguments)
    lab = getattr(labs, name)(*arguments)
    lab.frame()
    centre[0] = 2.0
    lab.after_cell()
    scene, frame = lab.frames.draw(lab.values)
    (star,) = [line for line in scene.figure.axes[0].lines if line.get_marker() == "*"]
    assert star.get_xydata()[0] == pytest.approx([2, 0], abs=1e-6)
    assert re.search("Converged|at A|pair needs|1 of 1 arrived", frame["verdict"])
