"""The loop that runs a rule, and the record that it keeps."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gdcore._numerics.inputs import as_count, as_positive, check_size
from gdcore._numerics.judge.verdict import Status, Verdict, summary, verdict_on
from gdcore._numerics.landscape import Landscape
from gdcore._numerics.setup import Setup
from gdcore.rules import Schedule, UpdateRule, gradient_descent


@np.errstate(all="ignore")  # a run that overflows gets a verdict, not a warning
def descend(
    f: Any,
    start: ArrayLike,
    alpha: float | Schedule,
    gradient: Callable[..., Any] | None = None,
    rule: UpdateRule = gradient_descent,
    steps: int = 1000,
    tol: float | None = None,
    **options: Any,
) -> "Run":
    """Go down f from `start` for at most `steps` steps.

    With `tol`, stop after the first step that changes the cost by less than that. Without
    `gradient`, a plain function is differentiated numerically. `options` go to the rule.
    """
    setup = Setup(f, start, alpha, gradient, rule, options)  # checks them and starts the rule
    steps = as_count(steps, "steps")
    tol = None if tol is None else as_positive(tol, "tol")
    check_size(steps, len(setup.start))

    path, costs = np.empty((steps + 1, len(setup.start))), np.empty(steps + 1)
    path[0], costs[0] = setup.start, setup.first_cost
    step, stopped_by = 0, "steps"
    for theta in islice(setup.points, steps):
        cost = setup.landscape.cost_at(theta)
        if not setup.is_in_range(theta, cost):
            stopped_by = setup.record_failure(path[step], theta)
            break
        step += 1
        path[step], costs[step] = theta, cost
        if tol and abs(cost - costs[step - 1]) < tol:
            stopped_by = "tol"
            break

    path, costs = path[: step + 1], costs[: step + 1]
    verdict = verdict_on(setup, path, costs, stopped_by)
    return Run(path.copy(), costs.copy(), stopped_by, setup.landscape, verdict)


def decay(alpha: float, half_life: float) -> Schedule:
    """A schedule that begins at alpha and halves every `half_life` steps."""
    alpha, half_life = as_positive(alpha, "alpha"), as_positive(half_life, "half_life")
    return lambda step: alpha * 0.5 ** (step / half_life)


@dataclass(frozen=True, eq=False)
class Run:
    """Where a descent went, why it stopped, and whether it found a minimum."""

    path: np.ndarray  # one row for each step; row 0 is the start
    costs: np.ndarray  # J at each row of the path
    stopped_by: str  # "steps", "tol", "diverged" or "nan"
    landscape: Landscape | None  # the f that it went down
    _verdict: Callable[[], Verdict]

    @property
    def theta(self) -> np.ndarray:
        return self.path[-1]

    @property
    def cost(self) -> float:
        return float(self.costs[-1])

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def status(self) -> Status:
        return self._verdict().status

    @property
    def reason(self) -> str:
        """The evidence for the status, in words."""
        return self._verdict().reason

    def __repr__(self) -> str:
        return summary(self.path, self.costs, self.stopped_by, self._verdict())

    def __getstate__(self) -> dict[str, Any]:
        """Pickle cannot save every function, so keep the verdict and leave f out."""
        return vars(self) | {"landscape": None, "_verdict": partial(Verdict, *self._verdict())}
