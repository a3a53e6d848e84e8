"""Lesson 14."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from gdcore._numerics.data import with_ones
from gdcore.exercises import Function, Mistake, NotYet, Value, usual
from gdcore.exercises.numeric import Array, agree, show
from gdcore.exercises.samples import between, count, floats, matrix, numbers
from gdcore.logistic import sigmoid


def weight_slope(slope: float) -> str:
    a = 0.5
    factors = {"h − y": 0.88, "v": 4, "1 − a²": 1 - a**2, "x": 3}
    right = np.prod(list(factors.values()))
    if agree(slope, right):
        return "The slope is positive, so descent will make w smaller."
    for name, factor in factors.items():
        if agree(slope, right / factor):
            raise NotYet("There are four factors, one for each arrow.", f"missing factor {name}")
    if agree(slope, right / (1 + a)):
        raise NotYet("The slope of tanh is 1 − a², with a squared.", "missing square")
    if agree(slope, -right):
        raise NotYet("The error is h − y, in that order.", "wrong sign")
    if agree(slope, right / factors["h − y"] * (factors["h − y"] - 1)):
        raise NotYet("This example has y = 0, so its error is h − 0.", "wrong label")
    raise NotYet(f"{show(slope)} is too {'high' if slope > right else 'low'}.")


def forward(X: Array, W: Array, v: Array, b: float) -> Array:
    return sigmoid(np.tanh(X @ W) @ v + b)


def backward(
    X: Array, a: Array, errors: Array, v: Array, tanh_slope: Callable = lambda a: 1 - a**2
) -> Array:
    ds = errors / len(errors)
    dz = np.outer(ds, v) * tanh_slope(a)
    return np.concatenate([np.ravel(X.T @ dz), a.T @ ds, [ds.sum()]])


def with_tanh_slope(name: str, advice: str, slope: Callable[[Array], Array]) -> Mistake:
    return Mistake(name, advice, partial(backward, tanh_slope=slope))


def without_a(X: Array, a: Array, errors: Array, v: Array) -> Array:
    gradient = backward(X, a, errors, v)
    gradient[-1 - len(v) : -1] = gradient[-1]
    return gradient


def without_x(X: Array, a: Array, errors: Array, v: Array) -> Array:
    """dz added up over the examples: one row, where dW has one for each column of X."""
    return backward(X[:, :1], a, errors, v)


def examples(random: Generator) -> Array:
    return with_ones(matrix(random, count(random, 3, 5), count(random, 1, 2)))


def forward_inputs(random: Generator) -> tuple:
    X, units = examples(random), count(random, 2, 4)
    return X, matrix(random, X.shape[1], units) / 10, numbers(random, units), between(random, -1, 1)


def backward_inputs(random: Generator) -> tuple:
    X, units = examples(random), count(random, 2, 4)
    return X, matrix(random, len(X), units) / 5, numbers(random, len(X)) / 5, numbers(random, units)


EXAMPLES = floats(1, 2, 1, -1, 1, 0).reshape(3, 2)
ACTIVATIONS = floats(0.5, 0, -0.5, 0.2, 0, 0.5).reshape(3, 2)

EXERCISES = [
    Value("weight_slope", weight_slope, given=0),
    Function(
        "forward",
        forward,
        example=(EXAMPLES, floats(0, 1, 0.5, -1).reshape(2, 2), floats(2, -1), 0.5),
        inputs=forward_inputs,
        mistakes=[
            Mistake(
                "missing tanh",
                "Without tanh, the network can only draw a straight boundary.",
                lambda X, W, v, b: sigmoid(X @ W @ v + b),
            ),
            Mistake(
                "missing sigmoid",
                "Those are the scores. The sigmoid turns them into probabilities.",
                lambda X, W, v, b: np.tanh(X @ W) @ v + b,
            ),
            Mistake(
                "missing bias", "b is part of every score.", lambda X, W, v, b: forward(X, W, v, 0)
            ),
        ],
    ),
    Function(
        "backward",
        lambda X, a, errors, v: backward(X, a, errors, v),
        example=(EXAMPLES, ACTIVATIONS, floats(-0.3, 0.6, -0.6), floats(2, -1)),
        inputs=backward_inputs,
        mistakes=[
            with_tanh_slope(
                "missing factor 1 − a²",
                "The way back from a to z goes through tanh, so dz needs its slope.",
                np.ones_like,
            ),
            with_tanh_slope(
                "missing square", "The slope of tanh is 1 − a², with a squared.", lambda a: 1 - a
            ),
            with_tanh_slope(
                "square in the wrong place",
                "The slope of tanh is 1 − a². Square a first, and then subtract.",
                lambda a: (1 - a) ** 2,
            ),
            with_tanh_slope(
                "tanh taken twice",
                "a is already tanh(z), so the slope is simply 1 − a².",
                lambda a: 1 - np.tanh(a) ** 2,
            ),
            Mistake(
                "missing factor v",
                "When an activation rises by 1, the score rises by that unit's v. da needs it.",
                lambda X, a, errors, v: backward(X, a, errors, np.ones_like(v)),
                ignores="v",
            ),
            Mistake(
                "missing factor a",
                "When a weight in v rises by 1, the score rises by that unit's a. dv needs it.",
                without_a,
            ),
            Mistake(
                "missing factor x",
                "When a weight in W rises by 1, z rises by that weight's input. dW needs X.",
                without_x,
            ),
            usual.summed(lambda X, a, errors, v: backward(X, a, errors, v) * len(X)),
            usual.divided_twice(lambda X, a, errors, v: backward(X, a, errors, v) / len(X)),
        ],
    ),
]
