"""Lesson 12."""

from typing import Any

import numpy as np
from numpy.random import Generator

from gdcore._numerics.data import with_ones
from gdcore.exercises import Function, Mistake, NotYet, Value, usual
from gdcore.exercises.descents import Gradient, loop_mistakes, path
from gdcore.exercises.numeric import Array, agree, show
from gdcore.exercises.samples import between, count, floats, matrix, numbers


def predict_rent(rent: float) -> str:
    theta, row = floats(200, 12, -30), floats(1, 50, 4)
    if agree(rent, theta @ row):
        return "Each weight multiplies its own feature, and the intercept is added once."
    if agree(rent, theta[1:] @ row[1:]):
        raise NotYet("θ₀ is part of every prediction.", "intercept left out")
    if agree(rent, np.abs(theta) @ row):
        raise NotYet("θ₂ is negative, so each kilometre lowers the rent.", "wrong sign")
    if agree(rent, theta @ row[[0, 2, 1]]):
        raise NotYet("θ₁ goes with the floor area, and θ₂ with the kilometres.", "swapped")
    raise NotYet(f"{show(rent)} is too {'high' if rent > theta @ row else 'low'}.")


def rmse(predictions: Array, y: Array) -> float:
    errors = predictions - y
    return np.sqrt(np.mean(errors**2))


def predictions_and_y(random: Generator) -> tuple[Array, Array]:
    m = count(random, 3, 7)
    return numbers(random, m), numbers(random, m)


def predictions_and_column(random: Generator) -> tuple[Array, Array]:
    predictions, y = predictions_and_y(random)
    return predictions, y[:, np.newaxis]


def unexplained(predictions: Array, y: Array) -> float:
    return float(rmse(predictions, y) ** 2 / y.var())


def vectorised_descent(X: Array, y: Array, alpha: float, steps: int) -> Array:
    return path(*descent_problem(X, y), alpha, steps)[-1]


def descent_problem(X: Array, y: Array) -> tuple[Gradient, Array]:
    """The gradient and the start."""
    return lambda theta: X.T @ (X @ theta - y) / len(y), np.zeros(X.shape[1])


def matrix_and_settings(random: Generator) -> tuple[Any, ...]:
    m, features = count(random, 5, 7), count(random, 1, 3)  # never square, so a lost .T shows
    X = with_ones(matrix(random, m, features))
    return X, numbers(random, m), between(random, 0.02, 0.1), count(random, 2, 12)


def on_a_matrix(mistake: Mistake) -> Mistake:
    def wrong(X: Array, y: Array, alpha: float, steps: int) -> Any:
        return mistake.variant(*descent_problem(X, y), alpha, steps)

    return Mistake(mistake.name, mistake.advice, wrong)


mixed = usual.kind("a sum for a mean", "Use sums on the top and the bottom, or means on both.")

EXERCISES = [
    Value("predict_rent", predict_rent, given=0),
    Function(
        "rmse",
        lambda predictions, y: rmse(predictions, y.ravel()),
        example=(floats(1, 2, 5), floats(1, 2, 3)[:, np.newaxis]),
        inputs=predictions_and_column,
        bug=usual.broadcast(rmse),
        mistakes=[
            usual.no_root(lambda p, y: rmse(p, y.ravel()) ** 2),
            Mistake(
                "a row for a column",
                "Every prediction is compared with the first y. Each has a y of its own.",
                lambda p, y: rmse(p, y[0]),
            ),
            usual.summed(lambda p, y: rmse(p, y.ravel()) * np.sqrt(len(y))),
        ],
    ),
    Function(
        "vectorised_descent",
        vectorised_descent,
        example=(with_ones(floats(1, 2, 3)), floats(2, 3, 7), 0.1, 2),
        inputs=matrix_and_settings,
        mistakes=[
            *map(on_a_matrix, loop_mistakes(lambda thetas: thetas[-1])),
            usual.summed(lambda X, y, alpha, n: vectorised_descent(X, y, alpha * len(y), n)),
            Mistake(
                "divided by the number of columns",
                "m is the number of examples, which is the number of rows: len(y).",
                lambda X, y, alpha, n: vectorised_descent(X, y, alpha * len(y) / X.shape[1], n),
            ),
        ],
    ),
    Function(
        "r_squared",
        lambda predictions, y: 1 - unexplained(predictions, y),
        example=(floats(1, 3, 5), floats(1, 2, 6)),
        inputs=predictions_and_y,
        mistakes=[
            Mistake(
                "share left over", "That is the fraction alone. Subtract it from 1.", unexplained
            ),
            mixed(lambda p, y: 1 - len(y) * unexplained(p, y)),
            mixed(lambda p, y: 1 - unexplained(p, y) / len(y)),
            Mistake(
                "swapped",
                "The bottom should compare y with its mean. It does not use the predictions.",
                lambda p, y: 1 - unexplained(y, p),
            ),
        ],
    ),
]
