"""The record of one descent."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gdcore.wording import counted, number, point

Status = Literal["converged", "unfinished", "stalled", "bouncing", "saddle", "diverged"]
Stop = Literal["steps", "tol", "diverged"]


@dataclass(frozen=True, eq=False)
class Run:
    """Where a descent went, why it stopped, and whether it found a minimum."""

    path: np.ndarray  # (steps + 1, d); row 0 is the start
    costs: np.ndarray  # J at each row of the path
    stopped_by: Stop
    status: Status
    reason: str  # the evidence for the status, in words

    @property
    def theta(self) -> np.ndarray:
        return self.path[-1]

    @property
    def cost(self) -> float:
        return float(self.costs[-1])

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    def __repr__(self) -> str:
        opening = f"{self.status.capitalize()} after {counted(self.steps, 'step')}"
        if self.stopped_by == "diverged":
            return f"{opening}: {self.reason}."
        # At a flat point, digits this far below the start's are rounding and differ by machine.
        noise = 1e-12 if self.status in ("converged", "saddle") else 0.0
        theta = point(self.theta, noise * (abs(self.path[0]) + abs(self.theta).max() / 1000))
        cost = number(self.cost, 6, noise * abs(self.costs[0] - self.cost) / 1000)
        return f"{opening} at θ = {theta}, J = {cost}: {self.reason}."
