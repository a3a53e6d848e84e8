"""Change each lesson's solution in every small way. The check must pass just the right versions.

Which are right is decided here, without the check's inputs: a function by comparing it with the
solution on far more and wilder inputs, and a number by the exercise's own words.
"""

import inspect
import math
from contextlib import suppress
from copy import deepcopy
from itertools import islice

import numpy as np
import pytest
from lesson_exercises import EXERCISES
from mutation import mutants

import gdcore as gd
from gdcore.exercises import Function, Rule, check, guard
from gdcore.exercises.checking import catalogue
from gdcore.exercises.functions import STEPS_REQUIRED

INPUTS = 300
RULE_STEPS = 10


def any_numbers(random, shape=()):
    """Either sign and many sizes, with zeros, ties and round numbers such as 0.001."""
    size = 10.0 ** random.integers(-4, 3)
    return size * (
        random.normal(size=shape) if random.random() < 0.5 else random.integers(-2, 3, shape)
    )


def fraction(random, shape=()):
    return random.uniform(0, 1, shape)


def positive(random, shape=()):
    return 10 ** random.uniform(-9, 1, shape)


def not_zero(random, shape=()):
    return random.choice([-1, 1], shape) * 10 ** random.uniform(-3, 1, shape)


# What the lessons say an argument can be. One that is not here can be any number.
DOMAINS = {
    "labels": lambda random, shape: random.integers(0, 2, shape),
    "probabilities": fraction,
    "tol": positive,
    **dict.fromkeys(["alpha", "curvature", "epsilon", "spread"], positive),
    **dict.fromkeys(["beta", "beta1", "beta2", "probabilities"], fraction),
    **dict.fromkeys(["h", "delta", "curvatures"], not_zero),
    "a in backward": lambda random, shape: random.uniform(-1, 1, shape),
}


def any_value_like(example, name, m, random):
    """A value of the example's kind. A pair stays a pair, and data gets m rows."""
    if callable(example):
        scale, stretch, shift = not_zero(random) ** random.choice([1, 3]), *random.normal(size=2)
        scale, offset = min(scale, 2), scale * random.choice([0, 1, -30, 30])
        return lambda x: scale * example(stretch * np.asarray(x) + shift) + offset
    if isinstance(example, int):
        return int(random.integers(1, 20))
    if isinstance(example, list):  # row numbers
        return random.permutation(m)[: random.integers(1, m + 1)].tolist()
    shape = np.shape(example)
    if shape and shape[0] > 2:
        shape = (m, *shape[1:])
    value = np.array(DOMAINS.get(name, any_numbers)(random, shape), dtype=float)
    return value if shape else float(value)


def result(exercise, function, inputs):
    value = function(*deepcopy(inputs))
    if isinstance(exercise, Rule):
        value = list(islice(value, RULE_STEPS))
    return np.squeeze(np.array(value, dtype=float))


def inputs_and_results(exercise, solution):
    random = np.random.default_rng(1)
    parameters = inspect.signature(solution).parameters
    defaults = [p.default for p in parameters.values() if p.default is not p.empty]
    names = [own if (own := f"{n} in {exercise.name}") in DOMAINS else n for n in parameters]
    for _ in range(INPUTS):
        examples = [*exercise.example, *(defaults if random.random() < 0.5 else [])]
        m = random.integers(2, 12)
        named = zip(examples, names, strict=False)
        inputs = [any_value_like(example, name, m, random) for example, name in named]
        with suppress(ArithmeticError):
            if np.all(np.isfinite(expected := result(exercise, solution, inputs))):
                yield inputs, expected


def same_results(exercise, mutant, cases):
    if guard.run_with_limits(lambda: result(exercise, mutant, cases[0][0])).error:
        return False  # under the guard, because it may never end

    def is_same(inputs, expected):
        found, tolerance = result(exercise, mutant, inputs), exercise.tolerance
        if np.array_equal(found, expected):  # most are, and this is far quicker
            return True
        return found.shape == expected.shape and np.allclose(
            found, expected, tolerance, tolerance / 10
        )

    with suppress(Exception):
        return all(is_same(*case) for case in cases)
    return False


def thirteen_point_cost(theta):
    x, y = gd.datasets.thirteen_points()
    return np.mean((theta[0] + theta[1] * x - y) ** 2) / 2


def cost_after_five_steps(alpha):
    x, y = gd.datasets.thirteen_points()
    design, theta = np.column_stack([np.ones_like(x), x]), np.zeros(2)
    for _ in range(5):
        theta -= alpha * design.T @ (design @ theta - y) / len(y)
    return thirteen_point_cost(theta)


def heavy_ball_score(gradient, theta, minimum, alpha, beta=0):
    before, score = theta, 0
    for step in range(1, 1001):
        if not np.linalg.norm(theta - minimum) < 0.01:
            score = step
        before, theta = theta, theta - alpha * gradient(theta) + beta * (theta - before)
    return score


def ends_at(theta):
    for _ in range(500):
        theta = theta - 0.05 * 4 * theta * (theta * theta - 1)
    return theta


def banana(theta):
    x, y = theta
    return np.array([-2 * (1 - x) - 400 * x * (y - x * x), 200 * (y - x * x)])


def scores_as_well(gradient, start, minimum):
    def score(answer):
        return heavy_ball_score(gradient, np.array(start, float), minimum, *np.ravel(answer))

    return lambda answer, solution: score(answer) <= score(solution)


# The exercises that have many right numbers. In any other, only the solution's are right.
CONDITIONS = {
    "first_fit": lambda theta, _: thirteen_point_cost(theta) < 12,
    "small_h": lambda h, _: 0 < abs(h) <= 0.001,
    "way_down": lambda u, _: u[0] < 0 and math.isclose(u[1], 3 * u[0]),
    "other_valley": lambda start, _: math.isclose(ends_at(start), -1),
    "fewest_steps": scores_as_well(lambda t: t * (2, 10), (4, 1), 0),
    "quick_fit": lambda alpha, _: cost_after_five_steps(alpha) < 12,
    "round_valley": lambda scale, _: scale != 0 and 1 / 1.1 < 100 / scale**2 < 1.1,
    "find_saddle": lambda start, _: start[0] == 0 and abs(start[1]) >= 0.5,
    "tune_momentum": scores_as_well(lambda t: t * (2, 100), (4, 1), 0),
    "banana_race": scores_as_well(banana, (-1, 1), 1),
}


@pytest.mark.parametrize("lesson", EXERCISES.values(), ids=EXERCISES)
@np.errstate(all="ignore")
@pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::RuntimeWarning")
def test_a_changed_solution_passes_only_if_it_is_still_right(lesson, monkeypatch):
    exercise, solution = catalogue()[lesson.name], lesson.answer(lesson.solution)
    # Some mutants never end. A right rule turns once for each step that the check asks for.
    turns = 2 * STEPS_REQUIRED if isinstance(exercise, Rule) else 10_000
    monkeypatch.setattr(guard, "MOST_TURNS", turns)
    if isinstance(exercise, Function):
        cases = list(inputs_and_results(exercise, solution))
        assert len(cases) > INPUTS / 2

    def is_right(answer):
        if isinstance(exercise, Function):
            return same_results(exercise, answer, cases)
        return bool(CONDITIONS.get(lesson.name, np.array_equal)(answer, solution))

    answers = {}
    for source in mutants(lesson.solution):
        with suppress(ArithmeticError, TypeError):  # the cell fails before it gets to the check
            answers[source] = lesson.answer(source)
    passes = {source: bool(check(exercise, answer)) for source, answer in answers.items()}
    misjudged = [(passes[s], s) for s, answer in answers.items() if passes[s] != is_right(answer)]
    assert misjudged == []
    assert not all(passes.values())
