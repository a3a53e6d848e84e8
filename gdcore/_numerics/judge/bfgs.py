"""BFGS: a method far stronger than the course's rules, used to see where the way down ends.

It learns the shape of the ground as it goes, so it follows narrow valleys, curves and creases.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gdcore._numerics.inputs import EPSILON, length
from gdcore._numerics.landscape import Landscape

ROUNDING = 16 * EPSILON  # of a cost or a position, as a share of its size
SLOPE_ERROR = 1e-6  # of a numerical gradient, as a share of its size
MOST_STRIDES = 100  # in one line search


class Sample(NamedTuple):
    """What f is like at distance t along a line."""

    t: float
    theta: np.ndarray
    cost: float
    gradient: np.ndarray
    slope: float


def bfgs(f: Landscape, theta: np.ndarray, short: float) -> Iterator[Sample]:
    """One lower point after another, until there is no slope left to follow.

    Over the distance `short`, the gradient is believed without asking the cost.
    """
    here = Sample(0.0, theta, f.cost_at(theta), np.array(f.gradient_at(theta)), 0.0)
    # The inverse Hessian is S Sᵀ, with S = I + stepsᵀ weights: no d × d matrix is ever made.
    steps = weights = np.empty((0, len(theta)))
    unit, last_stride = 0.0, 100 * short
    yield here
    while 0 < length(here.gradient) < math.inf:
        downhill = -here.gradient - steps.dot(here.gradient).dot(weights)
        way = downhill + weights.dot(downhill).dot(steps)
        size = length(way)
        stride = min(unit * size, 4 * last_stride) if unit else last_stride
        there = _line_search(f, here, way / size, stride, short)
        if not there.t > 0:
            return
        yield there
        step, change = there.theta - here.theta, there.gradient - here.gradient
        here, last_stride, rise = there, max(there.t, last_stride / 2), float(step.dot(change))
        if rise > 0:
            unit = unit or rise / length(change) / length(change)
            pulled = change + steps.dot(change).dot(weights)
            weight = downhill / length(downhill) / np.sqrt(rise * unit) - pulled / rise
            steps, weights = np.concatenate([steps, [step]]), np.concatenate([weights, [weight]])


def _line_search(
    f: Landscape, here: Sample, way: np.ndarray, stride: float, short: float
) -> Sample:
    """Go along `way` until the slope turns, without jumping over a hill or a pole."""

    def sample(t: float) -> Sample:
        theta = here.theta + t * way
        gradient = np.array(f.gradient_at(theta))
        return Sample(t, theta, f.cost_at(theta), gradient, float(gradient.dot(way)))

    first = low = Sample(0.0, here.theta, here.cost, here.gradient, float(here.gradient.dot(way)))
    if not first.slope < 0:
        return first
    for _ in range(MOST_STRIDES):
        high = sample(low.t + stride)
        if not math.isfinite(high.cost + high.slope) or (stride > short and _hides(low, high)):
            stride /= 2
        elif high.slope < 0:
            low, stride = high, 2 * stride
        else:
            break
    else:
        return low

    # The slope turns between low and high. The secant finds a smooth turn at once, and bisection
    # any other. To stop a little past a corner, not on it, is how BFGS learns a crease.
    rounding = ROUNDING * abs(first.cost)
    for attempt in range(MOST_STRIDES):
        share = low.slope / (low.slope - high.slope) if attempt == 0 else 0.5
        middle = sample(low.t + share * (high.t - low.t))
        is_gentler = 0 < abs(middle.slope) <= -first.slope / 2 or middle.slope == 0 < high.slope
        is_past = middle.slope > 0 and middle.cost < first.cost - rounding
        if is_past or (is_gentler and middle.cost <= first.cost + rounding):
            return middle
        low, high = (middle, high) if middle.slope < 0 else (low, middle)
        if high.t - low.t < high.t / 100:
            break
    return high if high.cost <= first.cost + rounding or high.t < short else low


def _hides(near: Sample, far: Sample) -> bool:
    """Whether something lies between: the mean slope is not between the slopes at the ends."""
    stride = far.t - near.t
    least, most = sorted((near.slope * stride, far.slope * stride))
    error = ROUNDING * abs(near.cost) + SLOPE_ERROR * abs(least)
    return not least - error <= far.cost - near.cost <= most + error
