"""Logistic regression: the probability that an example has label 1, and the cost of being wrong."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gdcore._numerics.data import DataLandscape
from gdcore._numerics.newton import logistic_minimum
from gdcore._numerics.wording import counted, theta_names
from gdcore.regression import predict


def sigmoid(z: np.ndarray) -> Any:
    """σ(z) = 1 / (1 + e⁻ᶻ). Where z < 0, top and bottom are multiplied by eᶻ: e⁻ᶻ may overflow."""
    return np.exp(np.minimum(z, 0)) / (1 + np.exp(-abs(z)))


def cross_entropy(scores: np.ndarray, y: np.ndarray) -> Any:
    """The mean of −log σ(z) where y is 1, and of −log(1 − σ(z)) where y is 0.

    These equal log(1 + e⁻ᶻ) and log(1 + eᶻ), which never take the log of a σ rounded to 0.
    """
    z = scores * (1 - 2 * y)
    return (np.maximum(z, 0) + np.log1p(np.exp(-abs(z)))).sum(axis=-1) / len(y)


# X has one row for each of the m examples: a 1 for the intercept, and then its features.


def logistic_cost(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> Any:
    """J(θ) is the cross-entropy of the scores Xθ."""
    return cross_entropy(theta @ X.T, y)


def logistic_gradient(X: np.ndarray, y: np.ndarray, m: int, theta: np.ndarray) -> np.ndarray:
    """∇J(θ) = Xᵀ (σ(Xθ) − y) / m"""
    errors = sigmoid(theta @ X.T) - y
    return errors @ X / m


class Logistic(DataLandscape):
    """The cross-entropy on some data, as a landscape. x is one column or a table; y is 0 or 1."""

    _gradient_on = staticmethod(logistic_gradient)
    basin_radius = np.inf  # J is convex, so the way down from anywhere leads to its minimum

    def __init__(self, x: ArrayLike, y: ArrayLike) -> None:
        self._keep(x, y, has_labels=True)
        X, m = self._X, self.m
        found = logistic_minimum(X, self.y, sigmoid, cross_entropy)  # to judge runs by
        self.why_no_minimum = found.why_none
        super().__init__(
            partial(logistic_cost, X, self.y),
            partial(logistic_gradient, X, self.y, m),
            name=f"logistic regression on {counted(m, 'point')}",
            variables=theta_names(X.shape[1]),
            window=found.window,
            start=np.zeros(X.shape[1]),
            minima=found.minima,
        )

    def predict(self, theta: ArrayLike, x: ArrayLike | None = None) -> Any:
        """h(x), the probability of label 1, for the problem's own x unless another is given."""
        return sigmoid(predict(*self._theta_and_x(theta, x)))
