"""Lesson 10."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from gdcore.exercises.answers import IN_TURN, UPHILL, errors, path, path_in_turn
from gdcore.exercises.functions import Function, Mistake
from gdcore.exercises.numeric import Array
from gdcore.exercises.samples import LINE, between, count, floats, line
from gdcore.exercises.topics.regression import gradient
from gdcore.exercises.values import NotYet, Value


def batch_size(size: float) -> str:
    if size != int(size) or not 1 <= size <= 320:
        raise NotYet("A batch holds a whole number of examples, from 1 to 320.")
    steps = 5 * math.ceil(320 / size)
    if steps != 100:
        raise NotYet(f"Batches of {size:g} give {steps // 5} steps an epoch, and {steps} in all.")
    return "20 steps an epoch, for the same work as one step of batch descent."


def batch_gradient(theta: Array, x: Array, y: Array, rows: list[int]) -> Array:
    error = theta[0] + theta[1] * x[rows] - y[rows]
    return np.array([np.sum(error), np.sum(error * x[rows])]) / len(x)


def line_and_rows(random: Generator) -> tuple[Any, ...]:
    return *line(random), random.permutation(4)[: count(random, 2, 3)].tolist()


def epoch(
    theta: Array, x: Array, y: Array, alpha: float, walk: Callable[..., Array] = path
) -> Array:
    for point in zip(x, y, strict=True):
        theta = walk(lambda t, p=point: errors(t, *p) * floats(1, p[0]), theta, alpha, 1)[-1]
    return theta


def epoch_without_x(theta: Array, x: Array, y: Array, alpha: float) -> Array:
    for point in zip(x, y, strict=True):
        theta = theta - alpha * errors(theta, *point)
    return theta


NOT_STOCHASTIC = (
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
            Mistake(
                "a sum for a mean",
                "The bigger the batch, the bigger your gradient. It should be an average.",
                lambda t, x, y, rows: batch_gradient(t, x, y, rows) * len(x),
            ),
            Mistake(
                "divided twice",
                "A mean has already divided by the size of the batch.",
                lambda t, x, y, rows: gradient(t, x[rows], y[rows]) / len(rows),
            ),
            Mistake(
                "batch ignored",
                "That is the gradient on all the data.",
                lambda t, x, y, rows: gradient(t, x, y),
            ),
        ],
    ),
    Function(
        "sgd_epoch",
        epoch,
        example=(*LINE, 0.1),
        inputs=lambda random: (*line(random), between(random, 0.02, 0.1)),
        mistakes=[
            Mistake(*UPHILL, lambda t, x, y, alpha: epoch(t, x, y, -alpha)),
            Mistake(*IN_TURN, lambda t, x, y, alpha: epoch(t, x, y, alpha, path_in_turn)),
            Mistake(*NOT_STOCHASTIC, lambda t, x, y, alpha: t - alpha * gradient(t, x, y)),
            Mistake(*NOT_STOCHASTIC, lambda t, x, y, alpha: t - alpha * len(x) * gradient(t, x, y)),
            Mistake(
                "missing factor x",
                "θ₀ and θ₁ move by the same amount. When θ₁ rises by 1, how much does h(x) rise?",
                epoch_without_x,
            ),
            Mistake(
                "divided by m",
                "Each batch here holds one example, so there is nothing to average.",
                lambda t, x, y, alpha: epoch(t, x, y, alpha / len(x)),
            ),
            Mistake(
                "return inside the loop",
                "Only the first example is used. Look at how far return is indented.",
                lambda t, x, y, alpha: epoch(t, x[:1], y[:1], alpha),
            ),
        ],
    ),
]
