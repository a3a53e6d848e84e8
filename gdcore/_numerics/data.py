"""What the landscapes of the three models share: their data, checked, and batches of it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from gdcore._numerics import inputs
from gdcore._numerics.batches import MiniBatchGradient
from gdcore._numerics.landscape import Landscape

ADVICE = 'every label must be 0 or 1. To make such labels, compare: y = (species == "Gentoo").'


class DataLandscape(Landscape):
    """A cost on m examples, whose features are x and whose targets are y."""

    is_trusted, has_gaps = True, False
    _gradient_on: Callable[..., np.ndarray]  # of some examples' X, y and m, and θ

    def minibatch_gradient(self, size: int, seed: int = 0) -> MiniBatchGradient:
        """A gradient from `size` examples at a time, to give to `descend(..., gradient=)`."""
        return MiniBatchGradient(self._gradient_on, self._X, self.y, size, seed)

    def _keep(self, x: Any, y: Any, has_labels: bool = False) -> None:
        data = _as_labelled_data(x, y) if has_labels else inputs.as_data(x, y)
        self.x, self.y = map(inputs.read_only, data)
        self.m, self._names = len(self.y), inputs.feature_names(x, self.x[0].size)

    @cached_property
    def _X(self) -> np.ndarray:
        return with_ones(self.x)

    def _theta_and_x(self, theta: Any, x: Any) -> tuple[np.ndarray, Any]:
        """The arguments of `predict`, checked."""
        x = self.x if x is None else inputs.columns_by_name(x, self._names)
        return inputs.as_point(theta, "theta", self.dimensions), x


def with_ones(x: np.ndarray) -> np.ndarray:
    """X: a column of ones, and then the column or columns of x."""
    features = x[:, None] if x.ndim == 1 else x
    X = np.ones((len(x), 1 + features.shape[1]), order="F")  # by columns, which is quicker to use
    X[:, 1:] = features
    return X


def _as_labelled_data(x: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
    if getattr(getattr(y, "dtype", None), "kind", "O") not in "biuf":
        for row, label in enumerate(np.asarray(y, dtype=object).flat):
            if isinstance(label, str) and label not in ("0", "1"):
                raise ValueError(f"y[{row}] is the text {str(label)!r}, but {ADVICE}")
    features, labels = inputs.as_data(x, y)
    if (others := np.flatnonzero((labels != 0) & (labels != 1))).size:
        raise ValueError(f"y[{others[0]}] is {labels[others[0]]:.15g}, but {ADVICE}")
    if max(features.max(), -features.min()) > inputs.HUGE:
        raise ValueError(f"x holds numbers larger than {inputs.HUGE:g}. Use larger units.")
    return features, labels
