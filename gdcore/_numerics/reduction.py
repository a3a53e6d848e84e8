"""Shrink m rows of data to a few rows with the same least-squares cost and gradient."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from gdcore._numerics.inputs import EPSILON, HUGE, length
from gdcore._numerics.wording import listed

Progress = Callable[[float], object]

QR_ERROR = 1e-12  # a share of a column that is only rounding
SIX_DIGITS = 5e-7
QR_BLOCK, CHOLESKY_BLOCK = 8192, 32_768  # numbers factorised together
MAX_CONDITION = 1e4  # of the columns' products, for Cholesky to keep twelve digits


class Reduction:
    """The data in d + 2 rows, and what they show about the features.

    A QR factorisation only rotates the table [1 x y], so it keeps every sum of squares. With
    `features` and `target` from its triangle, and the means taken out,

        2J = (θ₀ + mean·slopes − y_mean)² + |features @ slopes − target|²
    """

    def __init__(
        self, x: np.ndarray, y: np.ndarray, names: Sequence[str], progress: Progress | None = None
    ) -> None:
        # Measured from the first row, big values such as timestamps keep their small differences.
        origin = np.append(x[0], y[0])
        triangle = qr_triangle(x, y, origin, progress)
        if not (abs(triangle) < HUGE).all():
            raise ValueError("The data's values are too large to square: the limit is 1e150.")
        means = origin + triangle[0, 1:] / triangle[0, 0]
        self.mean, self.y_mean = means[:-1], float(means[-1])
        self.features, self.target = triangle[1:, 1:-1], triangle[1:, -1]
        self.spread = np.hypot.reduce(self.features, axis=0, initial=0.0)
        self.m, self.y_variance = len(y), length(self.target) ** 2
        self.kept: list[int] = []
        self.redundant: dict[int, str] = {}
        self._sort_features(names)

    def _sort_features(self, names: Sequence[str]) -> None:
        """Keep each feature that adds something to those before it, and describe the others."""
        constant = is_constant(self.mean, self.spread)
        basis = np.zeros((len(names), len(self.features)))
        for j, name in enumerate(names):
            if constant[j]:
                self.redundant[j] = f"{name} is constant"
                continue
            new, known = self.features[:, j] / self.spread[j], basis[: len(self.kept)]
            for _ in range(2):  # the second pass removes the rounding errors of the first
                new = new - (known @ new) @ known
            involved = [*self.kept, j]
            rounding = 4 * EPSILON * np.max(abs(self.mean[involved]) / self.spread[involved])
            size = np.linalg.norm(new)
            if size > QR_ERROR + min(rounding, 2 * SIX_DIGITS):
                basis[len(self.kept)] = new / size
                self.kept.append(j)
                continue
            shares = abs(self.slopes_for(self.features[:, j])) * self.spread / self.spread[j]
            sources = [names[i] for i in np.flatnonzero(shares > shares.max() / 100_000).tolist()]
            if len(sources) == 1:
                self.redundant[j] = f"{name} duplicates {sources[0]}"
            else:
                self.redundant[j] = f"{name} is a combination of {listed(sources)}"

    def slopes_for(self, column: np.ndarray) -> np.ndarray:
        """The mix of the kept features that comes nearest to `column`."""
        slopes, spread = np.zeros(len(self.mean)), self.spread[self.kept]
        q, r = np.linalg.qr(self.features[:, self.kept] / spread)
        slopes[self.kept] = np.linalg.solve(r, column @ q) / spread
        return slopes

    @cached_property
    def solution(self) -> np.ndarray:
        """The exact least-squares θ, with 0 for each redundant feature."""
        slopes = self.slopes_for(self.target)
        return np.append(self.y_mean - self.mean @ slopes, slopes)

    def nearest_solution(self, theta: np.ndarray) -> np.ndarray:
        level = self._level_directions
        return self.solution + level @ ((theta - self.solution) @ level)

    @cached_property
    def _level_directions(self) -> np.ndarray:
        """Orthonormal columns along which J does not change: one for each redundant feature."""
        directions = np.zeros((len(self.mean) + 1, len(self.redundant)))
        for column, j in enumerate(self.redundant):
            slopes = self.slopes_for(self.features[:, j])
            slopes[j] = -1
            directions[:, column] = np.append(-self.mean @ slopes, slopes)
        return np.linalg.qr(directions)[0]

    def is_solved_by(self, theta: np.ndarray) -> bool:
        """Whether every coefficient has six right digits, or is 0 to within rounding."""
        exact = self.solution
        effects = length(self.target) + abs(exact[1:]) @ self.spread
        rounding = np.zeros(len(exact))
        rounding[1:][self.kept] = QR_ERROR * effects / self.spread[self.kept]
        rounding[0] = (
            QR_ERROR * (abs(self.y_mean) + effects) + rounding[1:] @ abs(self.mean)
        ) / 100
        return bool((abs(theta - exact) <= SIX_DIGITS * abs(exact) + rounding).all())

    def system(self, standardised: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """X and y of d + 2 rows, whose |Xθ − y|² is that of the m rows of data."""
        X = np.zeros((len(self.mean) + 2, len(self.mean) + 1))
        X[0, 0], X[0, 1:], X[1:, 1:] = 1, self.mean, self.features
        if standardised:
            X[0, 1:] = 0
            X[:, 1:] /= np.where(self.spread > 0, self.spread, 1)
        return np.sqrt(self.m) * X, np.sqrt(self.m) * np.append(self.y_mean, self.target)

    def window(self) -> list[tuple[float, float]]:
        """Ranges that hold θ = 0 and the solution, wide enough for J to change along each."""
        X, y = self.system()
        sizes = np.hypot.reduce(X, axis=0)
        sizes[sizes == 0] = np.sqrt(self.m)
        reach = (length(y) or np.sqrt(self.m)) / sizes
        reach = 1.3 * np.maximum(abs(self.solution), reach)
        return list(zip(self.solution - reach, self.solution + reach, strict=True))


def is_constant(mean: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """Whether a column varies by no more than rounding, as [0.3, 0.1 + 0.2] does."""
    return spread <= 2 * EPSILON * abs(mean)


def qr_triangle(
    x: np.ndarray, y: np.ndarray, origin: np.ndarray, progress: Progress | None = None
) -> np.ndarray:
    """R of [1 x y] / √m, found a block at a time so that the work stays in the fast cache."""
    m, width = len(y), len(origin) + 1
    few, many = max(QR_BLOCK // width, 4 * width), max(CHOLESKY_BLOCK // width, 12 * width)
    block = np.zeros((width + min(many, m), width), order="F")
    last, reported, is_easy = 0, 0.0, m > few
    while last < m:
        first, last = last, min(last + (many if is_easy else few), m)
        used = block[: width + last - first]
        used[width:, 0] = 1
        np.subtract(x[first:last], origin[:-1], out=used[width:, 1:-1])
        np.subtract(y[first:last], origin[-1], out=used[width:, -1])
        triangle = _by_cholesky(used) if is_easy else None
        is_easy = triangle is not None
        block[:width] = np.linalg.qr(used, mode="r") if triangle is None else triangle
        if progress and (last / m >= reported + 0.05 or last == m):
            progress(reported := last / m)
    return block[:width] / np.sqrt(m)


@np.errstate(all="ignore")
def _by_cholesky(table: np.ndarray) -> np.ndarray | None:
    """R from RᵀR = XᵀX. That is quicker, but only safe if the columns are far from dependent."""
    products = table.T @ table
    sizes = np.sqrt(products.diagonal())
    if not 1 / HUGE < sizes.min() <= sizes.max() < HUGE:
        return None
    least, most = np.linalg.eigvalsh(products / np.outer(sizes, sizes))[[0, -1]]
    return np.linalg.cholesky(products).T if most < MAX_CONDITION * least else None
