"""The one way that a lab takes someone's own problem."""

import copy
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import gdcore as gd
from gdcore._numerics.inputs import as_point, length, read_only
from gdcore._numerics.judge.bfgs import bfgs
from gdcore._numerics.judge.minimum import bottom_below
from gdcore._numerics.landscape import default_window
from gdcore._numerics.wording import counted
from gdcore.labs.parts.views import Window, padded

ROOM = 1.3  # the window reaches this many times as far from the minimum as the way down does
MOST_TURNS = 30  # of the way down that are followed, since it may curve
SHARES = np.geomspace(1e-9, 1, 61)  # of the distance from the start to the minimum


def framed(
    f: Any, start: ArrayLike | None = None, dimensions: int | None = None, name: str = "start"
) -> tuple[gd.Landscape, np.ndarray]:
    """Formula text, a function, a landscape or a model as a new landscape; and its start.

    The window holds the start and the minimum below it. If f lists no minima, that one is listed,
    unless there is none. `dimensions` is the number of variables that the lab can draw, and
    `name` is what it calls the start.
    """
    f = gd.formula(f) if isinstance(f, str) else f
    f = f.run.landscape if isinstance(f, gd.Model) else f
    if not callable(f):
        raise TypeError(
            'f must be a formula such as "x^2", a function, a landscape or a fitted model, '
            f"but it is this type: {type(f).__name__}."
        )
    start = getattr(f, "start", None) if start is None else start
    if start is None:
        raise ValueError(f"Say where to start on your function, as in {name}=3 or {name}=[1, 2].")
    f = copy.copy(gd.as_landscape(f, start))
    first = as_point(start, name, f.dimensions)
    if dimensions and f.dimensions != dimensions:
        allowed = counted(dimensions, "variable")
        raise ValueError(f"This lab draws functions of {allowed}, not {f.dimensions}.")
    if not np.isfinite(f.cost(first)):
        raise ValueError(f"f is not defined at the start, θ = {first}. Start somewhere else.")

    bottom = minimum_below(f, first)
    if bottom is not None and not len(f.minima):
        f.minima = read_only([bottom])
    if f.window == default_window(f.start):  # nobody chose it
        f.window = _window_around(f, first, bottom)
    f.start = read_only(first)
    hold(f, np.array([first] if bottom is None else [first, bottom]))
    return f, first


def hold(f: gd.Landscape, points: np.ndarray) -> None:
    """Widen f's window, if need be, so that it holds these points."""
    f.window = tuple(map(_widened, f.window, points.T))


@np.errstate(all="ignore")
def minimum_below(f: gd.Landscape, start: np.ndarray) -> np.ndarray | None:
    """The minimum at which the way down from `start` ends, if it ends at one."""
    bottom = bottom_below(f, start, start, near=np.inf)
    return bottom.theta if bottom.is_minimum else None


def goal_of(f: gd.Landscape) -> np.ndarray:
    """The minimum below the start, for a lab that counts the steps to it. f then lists no other."""
    goal = minimum_below(f, f.start)
    if goal is None:
        raise ValueError("This lab counts the steps to a minimum, but none lies below this start.")
    if not f.cost(goal) < f.cost(f.start):
        raise ValueError("The start is already at a minimum. Start somewhere else.")
    f.minima = read_only([goal])
    return goal


@np.errstate(all="ignore")
def _window_around(f: gd.Landscape, start: np.ndarray, bottom: np.ndarray | None) -> Window:
    """Centred on the minimum, so that a step that overshoots is still in view."""
    if bottom is None or not f.cost(bottom) < f.cost(start):
        return default_window(start)
    way_down = islice(bfgs(f, start, SHARES[0] * length(start - bottom)), MOST_TURNS)
    reach = np.max([abs(point.theta - bottom) for point in way_down], axis=0)
    # A variable that starts at its best value needs room too: as far as J stays below its start.
    lengths = SHARES * reach.max()
    for i in np.flatnonzero(reach < reach.max() / 2):
        points = np.tile(bottom, (len(lengths), 1))
        points[:, i] += lengths
        low = lengths[f.cost(points) < f.cost(start)]
        reach[i] = max(reach[i], low.max(initial=lengths[0]) / 2)
    return np.column_stack([bottom - ROOM * reach, bottom + ROOM * reach]).tolist()


def _widened(side: tuple[float, float], values: np.ndarray) -> tuple[float, float]:
    low, high = min(side[0], *values.tolist()), max(side[1], *values.tolist())
    return (low, high) if (low, high) == tuple(side) else padded(low, high)
