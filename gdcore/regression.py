"""Linear regression: the cost of a line, or a plane, and the scaling that helps to descend it."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gdcore._numerics import inputs
from gdcore._numerics.data import DataLandscape
from gdcore._numerics.reduction import Reduction, is_constant
from gdcore._numerics.wording import counted, theta_names

# X has one row for each of the m examples: a 1 for the intercept, and then its features.


def squared_error(X: np.ndarray, y: np.ndarray, m: int, theta: np.ndarray) -> Any:
    """J(θ) = Σ (h(x) − y)² / 2m"""
    errors = theta.dot(X.T) - y
    return np.vecdot(errors, errors) / (2 * m)


def squared_error_gradient(X: np.ndarray, y: np.ndarray, m: int, theta: np.ndarray) -> np.ndarray:
    """∇J(θ) = Xᵀ (Xθ − y) / m"""
    errors = theta.dot(X.T) - y
    return errors.dot(X) / m


def curvatures_of(X: np.ndarray, m: int) -> np.ndarray:
    """The eigenvalues of the Hessian XᵀX / m, largest first."""
    return np.linalg.svd(X, compute_uv=False) ** 2 / m


def predict(theta: np.ndarray, x: ArrayLike) -> Any:
    """h(x) = θ₀ + θ₁x₁ + …, for one example or many."""
    return theta[0] + inputs.as_examples(x, len(theta) - 1) @ theta[1:]


class LeastSquares(DataLandscape):
    """The squared error on some data, as a landscape. x is one column or a table."""

    _gradient_on = staticmethod(squared_error_gradient)

    def __init__(self, x: ArrayLike, y: ArrayLike) -> None:
        self._keep(x, y)
        m, names = self.m, self._names
        self._data = data = Reduction(self.x.reshape(m, -1), self.y, names)
        X, y = data.system()  # a few rows that give the same sums as all m rows
        self.curvatures = curvatures_of(X, m)
        self.curvatures[len(data.kept) + 1 :] = 0  # J is level along a redundant feature
        with np.errstate(divide="ignore"):
            self.condition_number = float(self.curvatures[0] / self.curvatures[-1])
        super().__init__(
            partial(squared_error, X, y, m),
            partial(squared_error_gradient, X, y, m),
            name=f"least squares on {counted(m, 'point')}",
            variables=theta_names(len(names) + 1),
            window=data.window(),
            start=np.zeros(len(names) + 1),
            minima=() if data.redundant else data.solution,
            alpha_limit=2 / float(self.curvatures[0]),
        )

    @property
    def optimum(self) -> np.ndarray:
        """The θ with the least cost, solved for exactly."""
        if self._data.redundant:
            causes = "; ".join(self._data.redundant.values())
            raise ValueError(
                f"There is no single best θ, because {causes}. Leave it out, or use gd.fit."
            )
        return self.minima[0]

    def nearest_minimum(self, theta: np.ndarray) -> np.ndarray:
        return self._data.nearest_solution(theta)

    def predict(self, theta: ArrayLike, x: ArrayLike | None = None) -> Any:
        """h(x), for the problem's own x unless another is given."""
        return predict(*self._theta_and_x(theta, x))


@dataclass(frozen=True, eq=False)
class Standardised:
    """Features moved to mean 0 and stretched to standard deviation 1."""

    values: np.ndarray
    mean: Any
    spread: Any

    def original_theta(self, theta: ArrayLike) -> np.ndarray:
        """A θ fitted to `values`, or a whole path, converted to the units of the original x."""
        return original_theta(inputs.as_floats(theta, "theta"), self.mean, self.spread)

    def __repr__(self) -> str:
        with np.printoptions(precision=4):
            return f"<Standardised: mean {np.array(self.mean)}, spread {np.array(self.spread)}>"


def standardise(x: ArrayLike) -> Standardised:
    """(x − mean) / standard deviation, for each column of x."""
    features = inputs.as_features(x)
    shifted = features - features[0]  # so that a constant column has a spread of exactly 0
    offset, spread = shifted.mean(axis=0), shifted.std(axis=0)
    mean = features[0] + offset
    constant = np.flatnonzero(is_constant(mean, spread))
    if constant.size:
        name = inputs.feature_names(x, np.size(mean))[constant[0]]
        raise ValueError(f"{name} is constant, so it has no spread to divide by. Leave it out.")
    return Standardised((shifted - offset) / spread, mean, spread)


def original_theta(theta: np.ndarray, mean: Any, spread: Any) -> np.ndarray:
    if theta.shape[-1:] != (np.size(mean) + 1,):
        raise ValueError(
            f"theta has shape {theta.shape}; it needs {np.size(mean) + 1} numbers, intercept first."
        )
    slopes = theta[..., 1:] / spread
    intercept = theta[..., :1] - (slopes * mean).sum(axis=-1, keepdims=True)
    return np.concatenate([intercept, slopes], axis=-1)
