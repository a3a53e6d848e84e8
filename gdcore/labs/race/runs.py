"""A rule's runs on a track: when each arrived, and the α that is fair to the rule."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

import gdcore as gd
from gdcore._numerics.many import arrival
from gdcore.labs.parts.rates import FAR, NEAR, batched, for_many_runs, natural_rate
from gdcore.labs.parts.rule_names import RULES
from gdcore.labs.race.tracks import TRACKS
from gdcore.rules import UpdateRule

BUDGET = 300  # steps for each rule, with one gradient in each
ROAM = 2  # times the first distance: the edge of someone's own map
RATES = np.logspace(-4, 2, 61)  # every rule tries all of these, times a power of ten that suits f
NETWORK_RATES = RATES[::3]  # fewer, since a network's steps take far longer


class Measure(NamedTuple):
    """What a rule has to reduce, and the share of it at which the rule has arrived."""

    name: str
    near: float
    along: Callable[[gd.Landscape, np.ndarray], np.ndarray]  # its value at each point of some paths


DISTANCE = Measure("distance", NEAR, lambda f, paths: np.linalg.norm(paths - f.minima[0], axis=-1))
COST = Measure("cost", 0.1, lambda f, paths: f.cost(paths))


def measure_on(f: object) -> Measure:
    """Each run on a network goes to a different minimum, so only their costs can be compared."""
    return COST if isinstance(f, gd.Network) else DISTANCE


@dataclass(frozen=True)
class Attempt:
    """One run. It ends early if it diverges, or if the rule gives NaN, as 0 / 0 does."""

    alpha: float
    path: np.ndarray
    left: np.ndarray  # the share of the first distance, or cost, that is left at each step
    last: int  # the last step worth drawing
    arrived: float  # the step from which it stays near the minimum, or inf
    diverged: bool
    gave_nan: bool

    @property
    def rank(self) -> tuple[float, float]:
        """Lowest for the run that arrives soonest or, if none does, ends nearest."""
        return self.arrived, self.left[self.last] if self.arrived == np.inf else 0


def attempts(f: gd.Landscape, rule: UpdateRule, alphas: ArrayLike) -> list[Attempt]:
    """The rule's run at each α, all in one pass."""
    rates = np.asarray(alphas, dtype=float)
    runs = gd.descend_many(for_many_runs(f), f.start, rates, batched(rule), BUDGET, keep_paths=True)
    assert runs.paths is not None
    _, near, along = measure_on(f)
    with np.errstate(all="ignore"):
        left = along(f, runs.paths)
        shares = left / left[:, :1]
    return [
        _attempt(near, *run) for run in zip(rates, runs.paths, shares, runs.diverged, strict=True)
    ]


def _attempt(
    near: float, alpha: float, path: np.ndarray, left: np.ndarray, diverged: bool
) -> Attempt:
    gone = np.flatnonzero(~(left <= FAR))
    gave_nan = bool(len(gone) and np.isnan(path[gone[0]]).any())
    last = BUDGET
    if gave_nan:
        last, diverged = gone[0] - 1, False
    elif diverged and len(gone):
        last = gone[0]  # the rest would only scribble over the map
    arrived = np.inf if diverged else float(arrival(left[: last + 1] <= near))
    return Attempt(alpha, path, left, last, arrived, diverged, gave_nan)


def fair_rate(f: gd.Landscape, rule: UpdateRule) -> float:
    """The α with which the rule arrives soonest or, if it never does, ends nearest.

    Rates that keep it on the map come first: a huge one can land on the minimum by luck.
    """
    if measure_on(f) is COST:
        return float(min(attempts(f, rule, NETWORK_RATES), key=lambda run: run.rank).alpha)
    if rule in RULES.values() and f in TRACKS.values():
        return _remembered_rate(f, rule)
    unit = 1 if f in TRACKS.values() else 10 ** np.floor(np.log10(natural_rate(f, rule)))
    return _best_rate(f, rule, unit)


def _best_rate(f: gd.Landscape, rule: UpdateRule, unit: float = 1) -> float:
    low, high = np.transpose(f.window)

    def rank(run: Attempt) -> tuple[bool, bool, float, float]:
        path = run.path[: run.last + 1]
        on_map = ((low <= path) & (path <= high)).all()
        if f not in TRACKS.values():  # this map will grow to hold the paths
            on_map = run.left[: run.last + 1].max() <= ROAM
        return run.diverged, not on_map, *run.rank

    return float(min(attempts(f, rule, unit * RATES), key=rank).alpha)


_remembered_rate = cache(_best_rate)
