"""The arguments of `descend`, checked, with the rule started on them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gdcore._numerics.batches import MiniBatchGradient
from gdcore._numerics.functions import safe_gradient
from gdcore._numerics.inputs import HUGE, as_point, as_positive
from gdcore._numerics.landscape import as_landscape
from gdcore._numerics.stepping import is_built_in, start_rule
from gdcore.rules import Schedule, UpdateRule, gradient_descent

HUGE_SQUARED = HUGE**2
MOST_GROWTH = 1e50  # of a cost that is already near HUGE at the start


class Setup:
    def __init__(
        self,
        f: Any,
        start: ArrayLike,
        alpha: float | Schedule,
        gradient: Callable[..., Any] | None,
        rule: UpdateRule,
        options: dict[str, Any],
    ) -> None:
        in_batches = isinstance(gradient, MiniBatchGradient)
        if isinstance(gradient, MiniBatchGradient):
            gradient = gradient.restarted()
        self.landscape = landscape = as_landscape(f, start, gradient)
        self.start = as_point(start, "start", landscape.dimensions)
        self.first_cost = float(landscape.cost(self.start))
        if not np.isfinite(self.first_cost):
            raise ValueError(
                f"f is not defined at the start, θ = {self.start}. Start somewhere else."
            )
        self._highest_cost = max(HUGE, MOST_GROWTH * abs(self.first_cost))

        self.gradient = landscape.gradient_at  # the one that the rule follows
        if gradient is not None and landscape is f:
            self.gradient = safe_gradient(gradient, self.start, np.ndim(start) == 0)
        self.gradient_needs_checking = gradient is not None or not (
            landscape.is_trusted or landscape.is_numerical
        )
        self.schedule = alpha if callable(alpha) else None
        rate = None if callable(alpha) else as_positive(alpha, "alpha")
        self.plain_alpha = rate if rule is gradient_descent else None
        self.points = start_rule(rule, self.gradient, self.start.copy(), rate or alpha, options)
        # Someone's own code may read a variable that a later line changes.
        self.can_change = not (
            landscape.is_trusted and is_built_in(rule) and rate and (in_batches or not gradient)
        )
        self.failed_at: np.ndarray | None = None

    def is_in_range(self, theta: np.ndarray, cost: float) -> bool:
        """False if θ or J is too large to hold, or is not a number."""
        return abs(cost) < self._highest_cost and theta.dot(theta) < HUGE_SQUARED

    def record_failure(self, last: np.ndarray, failed_at: np.ndarray) -> str:
        """Keep the θ that was out of range, and say if the rule's own arithmetic gave it."""
        self.failed_at = failed_at
        had_a_slope = np.isfinite(self.landscape.gradient_at(last) ** 2).all()
        return "nan" if had_a_slope and np.isnan(failed_at).any() else "diverged"
