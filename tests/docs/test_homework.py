"""The numbers in each answer were worked out on paper. Here gdcore works them out again."""

import re
from pathlib import Path

import numpy as np
import pytest

import gdcore as gd

PAGE = (Path(__file__).parents[2] / "docs" / "homework.md").read_text(encoding="utf-8")
ANSWERS = dict(re.findall(r"^\| (\d\d) \| (.*) \|$", PAGE, re.MULTILINE))


def path(f, start, alpha, steps, **options):
    return gd.descend(f, start, alpha, steps=steps, **options).path


def first_step(problem, start, alpha):
    return [*problem.gradient(start), *path(problem, start, alpha, 1)[1]]


def the_core():
    yield [*gd.LeastSquares([1, 2, 3], [2, 5, 6]).cost([[0, 2], [1, 2]]), 2]
    yield [gd.derivative(lambda t: (5 - 2 * t) ** 2 + t**3, 1)]
    f = gd.formula("x^2 y + 2y^2")
    yield [*f.gradient([1, 3]), gd.directional_derivative(f, [1, 3], [3, -4])]
    problem, lines = gd.LeastSquares([0, 1, 2], [2, 2, 5]), [[2, 1], [3, 0]]
    yield [*(sum(problem.predict(line) - problem.y) for line in lines), *problem.cost(lines)]
    run = gd.descend(lambda t: (t - 5) ** 2, 1, 0.25, steps=3)
    yield [*run.path[1:, 0], *run.costs[1:]]
    curvature = (1 - -4 / 8) / 0.3
    factor = path(lambda t: curvature * t**2 / 2, 1, 0.3, 1)[1, 0]
    yield [factor, curvature, 1 / curvature, 2 / curvature]
    yield first_step(gd.LeastSquares([1, 2, 3], [2, 3, 7]), [1, 1], 0.1)


def the_rest():
    yield gd.standardise([10, 10, 30, 30]).original_theta([50, 20])
    points = path(gd.formula("x^2 - 3y^2"), [1, 0.001], 0.1, 20)
    yield [*points[1] / points[0], np.argmax(points[:, 1] > 1)]
    moves = -np.diff(path(lambda t: 2 * t, 0, 0.1, 100, rule=gd.momentum, beta=0.8)[:, 0])
    yield moves[[0, 1, 2, -1]]
    yield [steps := 4 * 6000 // 50, gd.decay(0.2, 160)(steps)]
    f = gd.formula("x - 6 sqrt(x)")
    yield [path(f, 36, 5, 200)[-1, 0], 36 / gd.derivative(f, 36)]
    problem = gd.LeastSquares([[1, 2], [3, 0]], [4, 2])
    yield [*np.insert(problem.x, 0, 1, axis=1).flat, *first_step(problem, [0, 0, 0], 0.1)]
    theta = path(gd.Logistic([-1, 1, 2], [0, 0, 1]), [0, 0], 3, 1)[1]
    yield [*theta, -theta[0] / theta[1]]
    yield gd.gradient(lambda t: np.log(1 + np.exp(-t[0] * np.tanh(3 * t[1]))), [2, 0])
    yield path(gd.formula("-3x + 200y"), [0, 0], 0.01, 1, rule=gd.adam)[1]
    slope = gd.derivative(lambda t: 2 * t**2, 1)
    yield [(1 - -2) / slope, (2 - 1) / slope]  # the cost is 8 at θ = −2 and at θ = 2


def test_every_problem_has_an_answer_with_the_right_numbers():
    problems = re.findall(r"^- \*\*(\d\d)\.", PAGE, re.MULTILINE)
    for problem, computed in zip(problems, [*the_core(), *the_rest()], strict=True):
        written = re.findall(r"-?\d+(?:\.\d+)?", ANSWERS[problem].replace("−", "-"))
        assert list(map(float, written)) == pytest.approx(list(computed), abs=5e-4), problem
