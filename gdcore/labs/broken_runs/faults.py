"""Seven ways to break the fit of a line, and the repair for each. A seed makes the data."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

import gdcore as gd
from gdcore._numerics.data import with_ones
from gdcore.regression import squared_error_gradient

STEPS, EXAMPLES = 60, 1000
MOST_EXTRA_RATE = 0.03  # so that runs with the same fault differ, yet keep their symptom


@dataclass(frozen=True)
class Settings:
    rate: float  # αL, so that standardising x also chooses α again
    sign: int = -1
    is_scaled: bool = True
    batch: int = EXAMPLES
    has_missing_value: bool = False
    tol: float = 0


class Fault(NamedTuple):
    symptom: str
    settings: Settings
    repair: str
    repaired: Callable[[Settings], Settings]


FAULTS = {
    "α is too large": Fault(
        "J rises, and the parameters swing from side to side",
        Settings(rate=2.1),
        "divide α by 10",
        lambda old: replace(old, rate=old.rate / 10),
    ),
    "α is too small": Fault(
        f"J falls slowly and steadily for all {STEPS} steps",
        Settings(rate=0.012),
        "multiply α by 10",
        lambda old: replace(old, rate=old.rate * 10),
    ),
    "wrong sign": Fault(
        "J rises, and each parameter moves in one direction only",
        Settings(rate=0.1, sign=1),
        "reverse the sign",
        lambda old: replace(old, sign=-old.sign),
    ),
    "unscaled feature": Fault(
        "J drops at once, and then stays almost level, far above its lowest value",
        Settings(rate=0.6, is_scaled=False),
        "standardise x",
        lambda old: replace(old, is_scaled=True),
    ),
    "noisy gradient": Fault(
        "J falls, and then keeps jumping up and down",
        Settings(rate=0.55, batch=1),
        "use larger batches",
        lambda old: replace(old, batch=EXAMPLES),
    ),
    "missing value": Fault(
        "J is falling, and suddenly becomes NaN",
        Settings(rate=0.1, batch=50, has_missing_value=True),
        "remove incomplete rows",
        lambda old: replace(old, has_missing_value=False),
    ),
    "stopped too early": Fault(
        f"the run ends long before step {STEPS}, and no number is NaN",
        Settings(rate=0.1, tol=0.5),
        "make tol smaller",
        lambda old: replace(old, tol=old.tol / 10_000),
    ),
}
REPAIRS = {fault.repair: fault.repaired for fault in FAULTS.values()}


class Outcome(NamedTuple):
    cause: str
    path: np.ndarray
    costs: np.ndarray  # the last is NaN if the run met the missing value
    lowest: float


@np.errstate(all="ignore")  # a wrong repair may overflow
def broken_run(seed: int, place: int, repair: str = "") -> Outcome:
    """One of the seed's seven runs. Each has a different fault, and data of its own."""
    cause = list(FAULTS)[np.random.default_rng(seed).permutation(len(FAULTS))[place]]
    random, settings = np.random.default_rng([seed, place]), FAULTS[cause].settings
    extra = min(settings.rate / 3, MOST_EXTRA_RATE) * random.random()
    settings = replace(settings, rate=settings.rate + extra)
    settings = REPAIRS[repair](settings) if repair else settings
    x, y = noisy_line(random)
    problem = gd.LeastSquares(gd.standardise(x).values if settings.is_scaled else x, y)
    X, alpha = (
        with_ones(problem.x),
        settings.rate / problem.curvatures[0],
    )
    if settings.has_missing_value:
        X[random.integers(EXAMPLES // 3, 2 * EXAMPLES // 3), 1] = np.nan  # met while J still falls

    path, costs = [problem.start], [problem.cost(problem.start)]
    for step in range(STEPS):
        first = step * settings.batch % EXAMPLES
        rows = slice(first, first + settings.batch)
        gradient = squared_error_gradient(X[rows], y[rows], settings.batch, path[-1])
        path.append(path[-1] + settings.sign * alpha * gradient)
        costs.append(problem.cost(path[-1]))
        if not abs(costs[-1] - costs[-2]) >= settings.tol:  # NaN ends the run too
            break
    return Outcome(cause, np.array(path), np.array(costs), problem.cost(problem.optimum))


def noisy_line(random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Examples near a random line, in random order. x is far from 0 beside its spread."""
    along = random.uniform(-1, 1, EXAMPLES)
    height, rise = random.choice([-1, 1], 2) * random.uniform([5, 3], [8, 5])
    y = height + rise * along + random.normal(0, random.uniform(0.4, 0.6), EXAMPLES)
    return random.uniform(7, 10) + along, y
