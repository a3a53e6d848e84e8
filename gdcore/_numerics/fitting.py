"""`fit`: linear regression by descent, with α, the rule and the number of steps chosen for you."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gdcore._numerics import inputs
from gdcore._numerics.judge.verdict import Status, Verdict
from gdcore._numerics.landscape import Landscape
from gdcore._numerics.reduction import Progress, Reduction
from gdcore._numerics.wording import counted, number, theta_names
from gdcore.descent import Run
from gdcore.regression import (
    curvatures_of,
    original_theta,
    predict,
    squared_error,
    squared_error_gradient,
)
from gdcore.rules import gradient_descent, nesterov

MAX_STEPS = 200_000
MAX_STEPS_UNSCALED = 10_000


@dataclass(frozen=True, eq=False)
class Model:
    """A fitted h(x) = θ₀ + θ₁x₁ + …. Everything is in the units of the data."""

    run: Run
    names: tuple[str, ...]  # of the features, so names[i] goes with theta[i + 1]
    exact: np.ndarray  # the least-squares θ by algebra, to compare with
    r_squared: float
    rmse: float
    alpha: float
    notes: tuple[str, ...]  # a sentence for each feature that was left out

    @property
    def theta(self) -> np.ndarray:
        return self.run.theta

    @property
    def status(self) -> Status:
        return self.run.status

    def predict(self, x: Any) -> Any:
        """h(x) for one example or many. pandas columns are matched by name."""
        return predict(self.theta, inputs.columns_by_name(x, self.names))

    def __repr__(self) -> str:
        terms = "".join(
            f" {'−' if slope < 0 else '+'} {number(abs(slope), 6)} × {name}"
            for slope, name in zip(self.theta[1:], self.names, strict=True)
        )
        lines = [
            f"h = {number(self.theta[0], 6)}{terms}",
            f"R² = {number(self.r_squared)}, RMSE = {number(self.rmse)}",
            f"{self.status.capitalize()} after {counted(self.run.steps, 'step')}: "
            f"{self.run.reason}.",
        ]
        return "\n".join([*lines, *self.notes])


def fit(
    x: ArrayLike,
    y: ArrayLike,
    *,
    scale: bool = True,
    names: Sequence[str] | None = None,
    progress: Progress | None = None,
) -> Model:
    """Fit y to one or more features by descending the squared error from θ = 0.

    With `scale=False` it is plain gradient descent on the raw features. `progress` is called with
    the share of the rows read so far.
    """
    features, targets = inputs.as_data(x, y)
    m = len(targets)
    names = inputs.feature_names(x, features[0].size, names)
    data = Reduction(features.reshape(m, -1), targets, names, progress)
    if not data.kept:
        raise ValueError(f"There is no slope to fit: {'; '.join(data.redundant.values())}.")

    used = [0, *(j + 1 for j in data.kept)]  # the intercept, and each feature that adds something
    X, y = data.system(standardised=scale)
    found, alpha = _descend_to_rounding(X[:, used], y, m, scale)
    costs = squared_error(X[:, used], y, m, found)
    if scale:
        found = original_theta(found, data.mean[data.kept], data.spread[data.kept])
    path = np.zeros((len(found), len(names) + 1))
    path[:, used] = found

    status: Status = "converged"
    reason = "every coefficient matches the exact answer to six digits"
    if not data.is_solved_by(path[-1]):
        cause = "the features are nearly dependent" if scale else "scaling the features would help"
        status, reason = "unfinished", f"the coefficients are not yet right to six digits; {cause}"
    error, variance = 2 * float(costs[-1]), data.y_variance
    # A constant y leaves nothing to explain, so reaching it counts as a perfect fit.
    r_squared = 1 - error / variance if variance else float(status == "converged")
    notes = tuple(f"{why}, so it was left out (coefficient 0)." for why in data.redundant.values())
    run = Run(path, costs, "steps", _WithoutRows(data), partial(Verdict, status, reason))
    return Model(run, names, data.solution, r_squared, math.sqrt(error), alpha, notes)


class _WithoutRows(Landscape):
    """The cost that `LeastSquares` has, without its copy of the data, which may be huge."""

    is_trusted, has_gaps = True, False

    def __init__(self, data: Reduction) -> None:
        system, start = (*data.system(), data.m), np.zeros(len(data.mean) + 1)
        super().__init__(
            partial(squared_error, *system),
            partial(squared_error_gradient, *system),
            name="squared error",
            variables=theta_names(len(start)),
            start=start,
            minima=() if data.redundant else data.solution,
        )
        self.nearest_minimum = data.nearest_solution  # type: ignore[method-assign]


def _descend_to_rounding(
    X: np.ndarray, y: np.ndarray, m: int, scale: bool
) -> tuple[np.ndarray, float]:
    """The path and its α. The curvatures say how many steps shrink the error down to rounding."""
    curvatures = curvatures_of(X, m)
    alpha, start = 1 / float(curvatures[0]), np.zeros(X.shape[1])
    condition = 1 / max(alpha * curvatures[-1], inputs.EPSILON**2)
    gradient = partial(squared_error_gradient, X, y, m)
    if scale and condition > 10:
        # Momentum tuned to the valley needs about √κ steps where plain descent needs κ.
        root = math.sqrt(condition)
        points = nesterov(gradient, start, alpha, beta=(root - 1) / (root + 1))
        needed = 42 * root
    else:
        points = gradient_descent(gradient, start, alpha)
        needed = math.log(inputs.EPSILON) / math.log1p(-min(1 / condition, 1 - inputs.EPSILON))
    limit = min(MAX_STEPS if scale else MAX_STEPS_UNSCALED, 10_000_000 // len(start))
    return np.array([start, *islice(points, min(math.ceil(needed), limit))]), alpha
