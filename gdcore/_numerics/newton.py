"""Find the minimum of logistic regression by Newton's method, or find that there is none.

If the classes are separable, every Newton step changes some score by 1 or more, however little
the cost has left to fall. Otherwise the steps shrink to nothing.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from gdcore._numerics.inputs import EPSILON
from gdcore._numerics.reduction import qr_triangle

FLAT = 1e-12  # a fall in the cost so small that the search ends
SEPARABLE = 0.5  # if the last step changes a score by more than this
MOST_STEPS = 200  # separable data needs about 30
REDUNDANT = 1e-10  # a mix of the features with this share of the widest spread counts as constant
SAMPLE_ROWS = 20_000  # enough for a rough answer
TYPICAL_SCORE = 4  # σ(4) = 0.98, so a window that reaches this far shows the shape of J


class Minimum(NamedTuple):
    minima: np.ndarray  # one row, or none if there is no minimum or there are many
    why_none: str
    window: list[tuple[float, float]]


def logistic_minimum(
    X: np.ndarray, y: np.ndarray, sigmoid: Callable[..., Any], cross_entropy: Callable[..., Any]
) -> Minimum:
    basis, to_theta = _uncorrelated(X, y)
    point = np.zeros(basis.shape[1])
    if (stride := len(y) // SAMPLE_ROWS) > 1:  # a sample's minimum saves most of the slow steps
        rough, change = _newton(
            basis[::stride].copy("F"), y[::stride], point, sigmoid, cross_entropy
        )
        if change < SEPARABLE and cross_entropy(basis @ rough, y) < np.log(2):
            point = rough
    point, change = _newton(basis, y, point, sigmoid, cross_entropy)

    theta, why_none = to_theta @ point, ""
    if np.ptp(y) == 0:
        why_none = f"every label is {y[0]:.0f}"
    elif change > SEPARABLE:
        why_none = "the two classes are separable"
    if why_none:
        theta = np.zeros_like(theta)
    reach = np.maximum(abs(theta), TYPICAL_SCORE * np.linalg.norm(to_theta, axis=1))
    reach[reach == 0] = TYPICAL_SCORE
    window = list(zip(theta / 2 - reach, theta / 2 + reach, strict=True))
    is_single = not why_none and len(point) == len(theta)
    return Minimum(theta[None] if is_single else np.empty((0, len(theta))), why_none, window)


def _newton(
    X: np.ndarray,
    y: np.ndarray,
    point: np.ndarray,
    sigmoid: Callable[..., Any],
    cross_entropy: Callable[..., Any],
) -> tuple[np.ndarray, float]:
    """Where the steps end, and the most that the last one changed a score."""
    signs, scores = 2 * y - 1, X @ point
    cost = cross_entropy(scores, y)
    for _ in range(MOST_STEPS):
        wrong = sigmoid(-signs * scores)  # the probability given to the wrong label
        downhill = (signs * wrong) @ X / len(y)
        weighted = X.T * np.sqrt(wrong * (1 - wrong))
        step = np.linalg.lstsq(weighted @ weighted.T / len(y), downhill, rcond=EPSILON)[0]
        change = X @ step
        if step @ downhill < FLAT:
            break
        while (new_cost := cross_entropy(scores + change, y)) > cost:
            step, change = step / 2, change / 2
        point, scores, cost = point + step, scores + change, new_cost
    return point + step, abs(change).max()


def _uncorrelated(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Uncorrelated columns of size 1 that give the same scores as X, and the way back to θ."""
    centre = np.append(0, np.median(X[:: 1 + len(X) // SAMPLE_ROWS, 1:], axis=0))
    size = np.maximum(X.max(axis=0) - centre, centre - X.min(axis=0))
    size[size == 0] = 1
    triangle = qr_triangle(X[:, 1:], y, np.append(centre[1:], 0))[:-1, :-1]
    _, spreads, axes = np.linalg.svd(triangle / size)
    kept = spreads > REDUNDANT * spreads[0]
    to_theta = axes[kept].T / spreads[kept] / size[:, None]
    basis = (to_theta.T @ (X - centre).T).T  # so that it is stored by columns, like X
    to_theta[0] -= centre @ to_theta
    return basis, to_theta
