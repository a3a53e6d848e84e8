"""Lesson 12."""

import numpy as np
from numpy.random import Generator

from gdcore.exercises.functions import BROADCAST, Function, Mistake
from gdcore.exercises.numeric import Array
from gdcore.exercises.samples import floats, line
from gdcore.exercises.values import NotYet, Value


def predict_rent(rent: float) -> str:
    theta, flat = floats(200, 12, -30), floats(1, 50, 4)
    if np.isclose(rent, theta @ flat):
        return "Each coefficient multiplies its own column, and the intercept is added once."
    if np.isclose(rent, theta[1:] @ flat[1:]):
        raise NotYet("θ₀ is part of every prediction.", "intercept left out")
    if np.isclose(rent, np.abs(theta) @ flat):
        raise NotYet("A flat further out is cheaper: θ₂ is negative.", "wrong sign")
    if np.isclose(rent, theta @ flat[[0, 2, 1]]):
        raise NotYet("θ₁ goes with the floor area, and θ₂ with the distance.", "swapped")
    raise NotYet(f"{rent:g} is too {'high' if rent > theta @ flat else 'low'}.")


def rmse(predictions: Array, y: Array) -> float:
    errors = predictions - y
    return np.sqrt(np.mean(errors**2))


def predictions_and_y(random: Generator) -> tuple[Array, Array]:
    _, predictions, y = line(random)
    return predictions, y


def predictions_and_column(random: Generator) -> tuple[Array, Array]:
    predictions, y = predictions_and_y(random)
    return predictions, y[:, np.newaxis]


def unexplained(predictions: Array, y: Array) -> float:
    return float(rmse(predictions, y) ** 2 / y.var())


EXERCISES = [
    Value("predict_rent", predict_rent, given=0),
    Function(
        "rmse",
        lambda predictions, y: rmse(predictions, y.ravel()),
        example=(floats(1, 2, 5), floats(1, 2, 3)[:, np.newaxis]),
        inputs=predictions_and_column,
        bug=Mistake(*BROADCAST, rmse),
        mistakes=[
            Mistake(
                "missing square root",
                "That is the mean squared error, which is in the square of y's units.",
                lambda p, y: rmse(p, y.ravel()) ** 2,
            ),
            Mistake(
                "a row for a column",
                "y[0] is the first row, so every prediction meets one y. You want all of them.",
                lambda p, y: rmse(p, y[0]),
            ),
            Mistake(
                "missing 1/m, a sum for a mean",
                "Your result would grow with the number of rows.",
                lambda p, y: rmse(p, y.ravel()) * np.sqrt(len(y)),
            ),
        ],
    ),
    Function(
        "r_squared",
        lambda predictions, y: 1 - unexplained(predictions, y),
        example=(floats(1, 3, 5), floats(1, 2, 6)),
        inputs=predictions_and_y,
        mistakes=[
            Mistake("share left over", "That is the share that is not explained.", unexplained),
            Mistake(
                "a sum for a mean",
                "The top is a sum and the bottom is a mean. Use the same on both.",
                lambda p, y: 1 - len(y) * unexplained(p, y),
            ),
            Mistake(
                "a sum for a mean",
                "The top is a mean and the bottom is a sum. Use the same on both.",
                lambda p, y: 1 - unexplained(p, y) / len(y),
            ),
            Mistake(
                "misplaced bracket",
                "Divide first. It is the whole fraction that is taken from 1.",
                lambda p, y: (1 - np.sum((p - y) ** 2)) / (len(y) * y.var()),
            ),
            Mistake(
                "mean not taken away",
                "The yardstick is always guessing the mean of y, not always guessing 0.",
                lambda p, y: 1 - rmse(p, y) ** 2 / np.mean(y**2),
            ),
            Mistake(
                "swapped",
                "The yardstick is the spread of y, not of the predictions.",
                lambda p, y: 1 - unexplained(y, p),
            ),
        ],
    ),
]
