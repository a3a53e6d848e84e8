"""Lesson 13."""

import numpy as np
from numpy.random import Generator

from gdcore._numerics.data import with_ones
from gdcore.exercises import Function, Mistake, usual
from gdcore.exercises.numeric import Array
from gdcore.exercises.samples import count, floats, matrix, numbers
from gdcore.logistic import logistic_gradient, sigmoid


def some_labels(random: Generator, m: int) -> Array:
    return random.integers(0, 2, m).astype(float)


def probabilities_and_labels(random: Generator) -> tuple[Array, Array]:
    m = count(random, 2, 6)
    return random.uniform(0.05, 0.95, m).round(2), some_labels(random, m)


def theta_and_data(random: Generator) -> tuple[Array, Array, Array]:
    m, parameters = count(random, 4, 7), count(random, 2, 3)
    X = with_ones(matrix(random, m, parameters - 1))
    return numbers(random, parameters) / 2, X, some_labels(random, m)


def cross_entropy(probabilities: Array, labels: Array) -> float:
    return float(-np.log(np.where(labels == 1, probabilities, 1 - probabilities)).mean())


def gradient(theta: Array, X: Array, labels: Array) -> Array:
    return logistic_gradient(X, labels, len(labels), theta)


EXERCISES = [
    Function(
        "sigmoid",
        sigmoid,
        example=(floats(-2, 0, 2),),
        inputs=lambda random: (numbers(random, count(random, 3, 5)),),
        mistakes=[
            Mistake(
                "missing minus sign",
                "Your curve falls from 1 to 0. The power of e is −z.",
                lambda z: sigmoid(-z),
            ),
            Mistake(
                "missing brackets",
                "Python divides before it adds. Put brackets around the whole bottom line.",
                lambda z: 1 + np.exp(-z),
            ),
        ],
    ),
    Function(
        "cross_entropy",
        cross_entropy,
        example=(floats(0.9, 0.2, 0.5), floats(1, 0, 1)),
        inputs=probabilities_and_labels,
        mistakes=[
            usual.summed(lambda h, y: len(y) * cross_entropy(h, y)),
            Mistake(
                "label 0 left out",
                "An example with y = 0 has a cost too: −log(1 − h).",
                lambda h, y: -np.mean(y * np.log(h)),
            ),
            Mistake(
                "swapped",
                "log h goes with y, and log(1 − h) goes with 1 − y.",
                lambda h, y: cross_entropy(h, 1 - y),
            ),
            Mistake(
                "missing brackets",
                "The minus sign at the front belongs to both terms.",
                lambda h, y: np.mean(-y * np.log(h) + (1 - y) * np.log(1 - h)),
            ),
            Mistake(
                "an extra ½",
                "The ½ belongs to the squared error. Cross-entropy has none.",
                lambda h, y: cross_entropy(h, y) / 2,
            ),
        ],
    ),
    Function(
        "logistic_gradient",
        gradient,
        example=(floats(0, 1), np.array([[1.0, -1], [1, 0], [1, 2]]), floats(0, 1, 1)),
        inputs=theta_and_data,
        mistakes=[
            usual.summed(lambda t, X, y: len(y) * gradient(t, X, y)),
            Mistake(
                "sigmoid left out",
                "That is the gradient for a line. Turn the scores into probabilities first.",
                lambda t, X, y: X.T @ (X @ t - y) / len(y),
            ),
            Mistake(
                "sigmoid of the error",
                "The sigmoid acts on the scores alone. Subtract y afterwards.",
                lambda t, X, y: X.T @ sigmoid(X @ t - y) / len(y),
            ),
            Mistake(
                "missing minus sign",
                "Inside the sigmoid, the power of e is minus the score.",
                lambda t, X, y: gradient(-t, X, y),
            ),
        ],
    ),
]
