"""Find the minimum below a point, and test that it really is one.

The test is that of a ball in a hollow: push it aside, and see whether it rolls back.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from gdcore._numerics.inputs import MAX_NUMBERS, length
from gdcore._numerics.judge.bfgs import ROUNDING, SLOPE_ERROR, Sample, bfgs
from gdcore._numerics.landscape import Landscape

# Shares of a typical length in the problem.
FIRST_PUSH, LAST_PUSH = 1e-5, 0.1
ENDLESS = 1e12  # a way down that goes on this far has no end in sight
# Shares of one push.
BACK, AT_REST = 1e-3, 1e-4
LOW_WALL = 1e-12  # of the drop in cost: the height at which the side of a flat floor is examined
MAX_HESSIAN = 10  # variables; with more, measuring the Hessian saves nothing
FAR_STEPS = 60  # for BFGS, once it is plain that the run has not arrived


class Bottom(NamedTuple):
    """Where the way down ends, and what is there."""

    theta: np.ndarray
    kind: Literal[
        "minimum",
        "floor",  # one of many equally low minima
        "fading",  # flat only because the slope has become too small for a computer to hold
        "endless",  # the cost falls for ever, or into a pole
        "edge",  # of f's domain
        "unknown",  # the search gave up here
    ]

    @property
    def is_minimum(self) -> bool:
        return self.kind in ("minimum", "floor")


def bottom_below(f: Landscape, theta: np.ndarray, start: np.ndarray, near: float) -> Bottom:
    """Where the way down from θ ends. Less effort is spent once that is not within `near`."""
    if f.why_no_minimum:
        return Bottom(theta, "fading")
    if known := _known_bottom(f, theta):
        return known
    search = _Search(f, theta, start, near)
    here, at_rest = search.roll(theta, search.first_push(theta))
    for _ in range(6):
        if known := _known_bottom(f, here.theta):
            return known
        if search.is_endless(here.theta):
            return Bottom(here.theta, "endless")
        if not at_rest:
            break
        found = search.examine(here)
        if isinstance(found, Bottom):
            return found
        here, at_rest = search.roll(found, search.first_push(found))
    return Bottom(here.theta, "unknown")


def _known_bottom(f: Landscape, theta: np.ndarray) -> Bottom | None:
    known = f.nearest_minimum(theta)
    return None if known is None else Bottom(known, "minimum" if len(f.minima) else "floor")


class _Search:
    def __init__(self, f: Landscape, theta: np.ndarray, start: np.ndarray, near: float) -> None:
        self.f, self.theta, self.start, self.near = f, theta, start, near
        size = max(length(theta - start), length(theta) / 1000)
        # After a very long journey, a push in proportion to it would clear every nearby hill.
        # With no journey at all, nothing says how small those may be.
        self.size, self.detail = size or 1.0, min(size, 1.0) or ROUNDING
        self.most_steps = min(100 + 50 * len(theta), 1000, 10 + MAX_NUMBERS // 4 // len(theta))

    def first_push(self, theta: np.ndarray) -> float:
        return FIRST_PUSH * max(self.detail, length(theta) / 1000)

    def is_endless(self, theta: np.ndarray) -> bool:
        return not length(theta - self.theta) < ENDLESS * max(self.size, 1.0)

    def roll(
        self, theta: np.ndarray, push: float, home: np.ndarray | None = None
    ) -> tuple[Sample, bool]:
        """Where BFGS gets to, and whether it came to rest there or got back `home`."""
        tiny_steps, tiny = 0, AT_REST * self.first_push(theta if home is None else home)
        for step, here in enumerate(bfgs(self.f, theta, push / 10)):
            tiny_steps = tiny_steps + 1 if here.t < tiny else 0
            is_home = home is not None and length(here.theta - home) < BACK * push
            if is_home or tiny_steps > 2 + min(len(theta), 10) or _known_bottom(self.f, here.theta):
                break
            is_far = step > FAR_STEPS and length(here.theta - self.theta) > 2 * self.near + push
            if is_far or step > self.most_steps or self.is_endless(here.theta):
                return here, False
        return here, True

    def examine(self, rest: Sample) -> Bottom | np.ndarray:
        """What kind of place this is, or else a lower point from which to go on."""
        f, push = self.f, self.first_push(rest.theta)
        if _is_bottom_of_bowl(f, rest, push):
            return Bottom(rest.theta, "minimum")
        rounding, drop = ROUNDING * abs(rest.cost), abs(f.cost_at(self.start) - rest.cost)
        level: list[np.ndarray] = []  # directions in which the ball stayed where it was pushed
        rises: list[float] = []  # the most that each size of push changed the cost
        while push <= LAST_PUSH * self.size or not level:
            pushes, stayed = push * _directions(len(rest.theta)), []
            heights = f.cost(rest.theta + pushes) - rest.cost
            if not np.isfinite(heights).all():
                break
            rises.append(abs(heights).max())
            # A fall smaller than this may be rounding, or the error in finding `rest`.
            slight = rounding + min(BACK * rises[-1], BACK * rises[0] + LOW_WALL * drop)
            nearer = f.cost(rest.theta + pushes / 100) - rest.cost - rounding
            for aside in pushes:
                end, at_rest = self.roll(rest.theta + aside, push, home=rest.theta)
                if end.cost < rest.cost - slight:
                    return end.theta
                if not at_rest:
                    return Bottom(rest.theta, "unknown")
                if (distance := length(end.theta - rest.theta)) > BACK * push:
                    stayed.append((end.theta - rest.theta) / distance)
            if not stayed:  # ln|θ| holds the ball too, but is so sharp that it has no bottom
                return Bottom(rest.theta, "endless" if all(nearer > heights / 2) else "minimum")
            if all(nearer > abs(heights) / 20):  # a crease like √|θ| is too sharp to follow
                return Bottom(rest.theta, "unknown")
            level, push = stayed, 100 * push
        if not level:
            return Bottom(rest.theta, "edge")
        return self.examine_floor(rest, level, max(LOW_WALL * drop, rounding), max(rises) > 0)

    def examine_floor(
        self, rest: Sample, level: list[np.ndarray], low_wall: float, has_a_side: bool
    ) -> Bottom | np.ndarray:
        """Walk along flat ground to its sides, and see how the cost begins to rise there.

        Beside a true floor it rises as a power of the distance, so each thirtyfold rise takes
        much further than the last. On a tail such as e⁻ˣ each takes about the same distance.
        """
        ways = [*level, *(-way for way in level)]
        for way in ways:
            distances: list[float] = []
            height = 0.0
            while len(distances) < 4 and (side := self.first_change(rest, way, height, low_wall)):
                distance, change = side
                if change < 0:
                    return rest.theta + distance * way
                distances.append(distance)
                height, has_a_side = 30 * change, True
            gaps = np.diff(distances)
            if len(gaps) > 1 and (gaps[1:] <= 1.4 * gaps[:-1]).all():
                # A tail slopes along this way, not across it, and is open at its other end.
                slopes = self.f.gradient_at(rest.theta + distances[-1] * way)
                ways.append((rest.theta - self.start) / length(rest.theta - self.start))
                is_closed = all(self.first_change(rest, other, 0, low_wall) for other in ways)
                is_tail = slopes @ way > BACK * length(slopes) and not is_closed
                return Bottom(rest.theta, "fading" if is_tail else "unknown")
        # The search may have slid along the floor from a θ that was already on it.
        is_on_it = self.f.cost_at(self.theta) - rest.cost <= ROUNDING * (abs(rest.cost) + low_wall)
        return Bottom(self.theta if is_on_it else rest.theta, "floor" if has_a_side else "unknown")

    def first_change(
        self, rest: Sample, way: np.ndarray, height: float, low_wall: float
    ) -> tuple[float, float] | None:
        """The distance along `way` at which the cost first changes by `height`, and the change."""
        reach = 1000 * max(self.size, length(rest.theta - self.start), 1.0)
        distances = np.append(0, np.geomspace(self.first_push(rest.theta), reach, 200))
        found = None
        for _ in range(12):  # each round looks closer at the gap where the change came
            changes = self.f.cost(rest.theta + distances[:, None] * way) - rest.cost
            # Rounding grows with θ, so a change must be larger to count when it is far away.
            least = low_wall * (1 + distances / (self.size + length(rest.theta)))
            past = int(np.argmin(abs(changes) <= np.maximum(height, least)))
            if not past:
                break
            found = float(distances[past]), float(changes[past])
            distances = np.linspace(distances[past - 1], distances[past], 17)
        return found


def _is_bottom_of_bowl(f: Landscape, rest: Sample, push: float) -> bool:
    """The second-derivative test, where a parabola fits f. It is far quicker than rolling."""
    d = len(rest.theta)
    if d > MAX_HESSIAN:
        return False
    axes = push * np.array([np.eye(d), -np.eye(d)])
    ahead, behind = (f.gradient(rest.theta + axes) - rest.gradient) / push
    hessian, pushes = (ahead - behind) / 2, push * _directions(d)
    rises = np.vecdot(pushes.dot(hessian), pushes) / 2
    if not (abs(f.cost(rest.theta + pushes) - rest.cost - rises) < BACK * rises).all():
        return False
    least, most = np.linalg.eigvalsh(hessian + hessian.T)[[0, -1]] / 2
    doubt = abs(ahead + behind).max() + length(rest.gradient) / push  # both 0 for a true parabola
    return bool(least > SLOPE_ERROR * most and doubt < BACK * least)


@lru_cache(maxsize=8)
def _directions(dimensions: int) -> np.ndarray:
    """Opposite pairs of unit vectors that line up with nothing in particular."""
    first = 1.5 + np.sin(np.arange(1.0, dimensions + 1) ** 2)
    second = first[::-1] * (-1) ** np.arange(dimensions)
    ways = np.array([first, -first, second, -second][: 2 * dimensions])
    return ways / length(first)


def is_stationary(f: Landscape, theta: np.ndarray, radius: float) -> bool:
    """Whether the gradient vanishes within `radius`: Newton's step, by conjugate gradients."""
    gradient = np.array(f.gradient_at(theta))
    steepness = length(gradient)
    if steepness == 0:
        return True
    step, residual = np.zeros_like(theta), -gradient / steepness
    way = residual
    for _ in range(min(len(theta), 50)):
        h = radius / length(way)
        ahead, behind = f.gradient(np.array([theta + h * way, theta - h * way]))
        change = (ahead - behind) / (2 * h * steepness)
        rate = (residual @ residual) / (way @ change)
        step, left = step + rate * way, residual - rate * change
        if not length(step) <= radius:
            return False
        if not left.any():
            break
        way, residual = left + (left @ left) / (residual @ residual) * way, left
    is_rounding = length(step) <= ROUNDING * length(theta)
    return is_rounding or length(f.gradient_at(theta + step)) < 0.9 * steepness
