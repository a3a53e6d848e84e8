"""Lesson 10."""

import math
from typing import Any

import numpy as np
from numpy.random import Generator

from gdcore._numerics.wording import counted
from gdcore.exercises import Function, Mistake, NotYet, Value, usual
from gdcore.exercises.numeric import Array
from gdcore.exercises.samples import LINE, between, count, floats, line
from gdcore.exercises.topics.cost import errors
from gdcore.exercises.topics.regression import gradient
from gdcore.rules import gradient_descent, in_turn


def batch_size(size: float) -> str:
    if size != int(size) or not 1 <= size <= 320:
        raise NotYet("A batch holds a whole number of examples, from 1 to 320.")
    steps = 5 * math.ceil(320 / size)
    if steps != 100:
        raise NotYet(f"That gives {counted(steps // 5, 'step')} in each epoch, and {steps} in all.")
    return "Each epoch has 20 steps. The full batch would take one step for the same work."


def batch_gradient(theta: Array, x: Array, y: Array, rows: list[int]) -> Array:
    error = theta[0] + theta[1] * x[rows] - y[rows]
    return np.array([np.sum(error), np.sum(error * x[rows])]) / len(x)


def line_and_rows(random: Generator) -> tuple[Any, ...]:
    theta, x, y = line(random)
    return theta, x, y, random.permutation(len(x))[: count(random, 1, len(x))].tolist()


def epoch(theta: Array, x: Array, y: Array, alpha: float, rule: Any = gradient_descent) -> Array:
    for point in zip(x, y, strict=True):
        theta = next(rule(lambda t, p=point: errors(t, *p) * floats(1, p[0]), theta, alpha))
    return theta


def epoch_without_x(theta: Array, x: Array, y: Array, alpha: float) -> Array:
    for point in zip(x, y, strict=True):
        theta = theta - alpha * errors(theta, *point)
    return theta


not_stochastic = usual.kind(
    "batch descent, not SGD",
    "Every error is measured at the starting θ. In SGD, θ moves before the next example is seen.",
)

EXERCISES = [
    Value("batch_size", batch_size, given=320),
    Function(
        "batch_gradient",
        lambda theta, x, y, rows: gradient(theta, x[rows], y[rows]),
        example=(*LINE, [0, 2]),
        inputs=line_and_rows,
        bug=Mistake(
            "divided by m",
            "The smaller the batch, the smaller your gradient. How many errors are in the sum?",
            batch_gradient,
        ),
        mistakes=[
            usual.summed(lambda t, x, y, rows: batch_gradient(t, x, y, rows) * len(x)),
            usual.divided_twice(lambda t, x, y, r: gradient(t, x[r], y[r]) / len(r)),
        ],
    ),
    Function(
        "sgd_epoch",
        epoch,
        example=(*LINE, 0.1),
        inputs=lambda random: (*line(random), between(random, 0.02, 0.1)),
        mistakes=[
            usual.uphill(lambda t, x, y, alpha: epoch(t, x, y, -alpha)),
            usual.in_turn(lambda t, x, y, alpha: epoch(t, x, y, alpha, in_turn)),
            not_stochastic(lambda t, x, y, alpha: t - alpha * gradient(t, x, y)),
            not_stochastic(lambda t, x, y, alpha: t - alpha * len(x) * gradient(t, x, y)),
            usual.no_x(epoch_without_x),
            Mistake(
                "divided by m",
                "Each batch here holds one example, so do not divide by the number of examples.",
                lambda t, x, y, alpha: epoch(t, x, y, alpha / len(x)),
            ),
            usual.first_only(lambda t, x, y, alpha: epoch(t, x[:1], y[:1], alpha)),
        ],
    ),
]
