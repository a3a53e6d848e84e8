"""Decide whether a run found a minimum, and say why in words.

Lengths are compared with the distance the run travelled and costs with other costs, never with a
fixed number, so the verdict does not depend on units.
"""

from dataclasses import dataclass, replace

import numpy as np

from gdcore.calculus import length, slope_along
from gdcore.inputs import EPSILON
from gdcore.landscape import Landscape, PlainFunction
from gdcore.rules import Gradient
from gdcore.run import Status, Stop
from gdcore.survey import Ground, survey
from gdcore.trends import has_exploded, is_bouncing, is_rising
from gdcore.wording import number

CLOSE = 1e-3  # arrived means that at most this share of the journey is left
HUGE = 1e150  # a run is ended here, while its numbers can still be squared and drawn
Verdict = tuple[Status, str]


@dataclass(frozen=True)
class Trial:
    landscape: Landscape
    path: np.ndarray
    costs: np.ndarray
    stopped_by: Stop
    refused: np.ndarray | None  # the step that ended the run, by overflow or by leaving the domain
    plain_alpha: float | None  # α, if the rule was plain gradient descent at a fixed rate


def judge(trial: Trial, given: Gradient | None) -> Verdict:
    """The status and its reason. `given` is the gradient followed, if it is the caller's own."""
    if given is None:
        return _verdict(trial)
    landscape = trial.landscape
    noisy = not np.allclose(given(trial.path[0]), given(trial.path[0]), atol=0, equal_nan=True)
    if not noisy and not _disagrees(landscape, given, trial.path):
        return _verdict(trial)
    if isinstance(landscape, PlainFunction):  # judge by f itself, not by this gradient
        landscape = PlainFunction(landscape.cost_at, trial.path[0])
    status, reason = _verdict(replace(trial, landscape=landscape, plain_alpha=None))
    if noisy and status == "bouncing":
        return status, "noise in the gradient keeps it from settling; let α decay"
    if noisy:
        return status, reason
    opening = "at a minimum, but " if status == "converged" else ""
    return status, f"{opening}the gradient disagrees with the slope of f; check its formula"


def _disagrees(landscape: Landscape, given: Gradient, path: np.ndarray) -> bool:
    """Whether the gradient differs from the measured slope of f, near either end of the path."""
    cost = getattr(landscape, "cost_at", landscape.cost)
    mixed = np.sin(np.arange(1.0, path.shape[1] + 1))
    mixed /= length(mixed)
    points = path[[0, min(1, len(path) - 1), -1]]
    claims = [given(theta) for theta in points]
    for theta, claim in zip(points, claims, strict=True):
        slope = slope_along(cost, theta, mixed)
        allowed = 1e-4 * (length(claim) + length(claims[0])) + 100 * slope.error
        if slope.doubt < 1e-4 and abs(claim @ mixed - slope.value) > allowed:
            return True
    return False


def _verdict(trial: Trial) -> Verdict:
    landscape, path, costs = trial.landscape, trial.path, trial.costs
    if trial.refused is not None:
        return "diverged", _why_lost(trial, trial.refused)
    theta, last = path[-1], path[-1] - path[max(-2, -len(path))]
    journey, slope = length(theta - path[0]), length(landscape.gradient(theta))
    blur = 1e-9 * abs(theta)
    near = CLOSE * journey + length(blur)
    # Each variable is held to its own journey, so that a long one cannot hide a short one.
    allowed = CLOSE * (np.minimum(np.ptp(path, axis=0), journey) + CLOSE * journey) + blur

    if length(last) > length(blur) / 100 and _is_growing(trial):
        return "diverged", f"the cost is growing; {_remedy(trial)}"
    if trial.plain_alpha is not None:
        moving = trial.plain_alpha * slope > 2 * near
    else:  # it may be coasting through the minimum, unless it has just landed dead on it
        moving = length(last) > 2 * near and slope > 1e-6 * length(landscape.gradient(path[-2]))

    ground, exact = _look_around(landscape, theta, near, journey)
    if not ground.endless:
        offset, unseen = ground.offset, _too_slight_to_see(landscape, theta, costs[-1], ground)
        if ground.ridge and (unseen or length(offset) <= near and not moving):
            return "saddle", "it is flat here, but not a minimum"
        still = not moving or np.ptp(costs[-3:]) <= 4 * EPSILON * abs(costs[-1])
        if not ground.ridge and (unseen and still or not moving and (abs(offset) <= allowed).all()):
            return "converged", _at_minimum(ground)
    if last.any() and is_bouncing(landscape, path, costs):
        return "bouncing", f"it goes back and forth without getting nearer; {_remedy(trial)}"
    if ground.endless and _is_running_away(path, costs):
        return "diverged", "the cost falls faster and faster, with no minimum in sight"

    distance = number(length(ground.offset), 2)
    if ground.endless:
        left = "no minimum is in sight"
    elif exact:
        left = f"the minimum is {distance} away"
    elif ground.ridge or moving and length(ground.offset) <= near:
        left = "it has not settled"
    else:
        left = f"the way down goes on for about {distance} or more"
    if trial.stopped_by == "tol":
        return "stalled", f"the cost changed by less than tol, but {left}"
    return "unfinished", f"the steps ran out, and {left}"


def _look_around(
    landscape: Landscape, theta: np.ndarray, near: float, journey: float
) -> tuple[Ground, bool]:
    """The ground around θ, and whether it is known exactly."""
    minimum = landscape.nearest_minimum(theta)
    if minimum is not None:
        return Ground(minimum - theta, level=not len(landscape.minima)), True
    # A run that has hardly moved says nothing of the problem's lengths.
    size = journey if journey > 1e-6 * length(theta) else 1e-3 * length(theta)
    rounding = 1e-11 if _is_numerical(landscape) else 1e-14
    return survey(landscape, theta, near, size or 1.0, rounding), False


def _is_numerical(landscape: Landscape) -> bool:
    return isinstance(landscape, PlainFunction) and landscape.is_numerical


def _too_slight_to_see(
    landscape: Landscape, theta: np.ndarray, cost: float, ground: Ground
) -> bool:
    """Whether what is left of the way down is below the computer's rounding."""
    drop = abs(cost - landscape.cost(theta + ground.offset))
    if _is_numerical(landscape):
        return bool(drop <= 2 * EPSILON * abs(cost))
    drop = max(drop, abs(landscape.gradient(theta) @ ground.offset))
    return bool(drop <= 1e-26 * abs(cost))


def _at_minimum(ground: Ground) -> str:
    return "at a minimum, one of many that are equally low" if ground.level else "at a minimum"


def _is_growing(trial: Trial) -> bool:
    costs, limit = trial.costs, trial.landscape.alpha_limit
    if is_rising(costs):
        over_limit = bool(limit and trial.plain_alpha and trial.plain_alpha > limit)
        steeper = length(trial.landscape.gradient(trial.path[-1])) >= length(
            trial.landscape.gradient(trial.path[max(-3, -len(costs))])
        )
        if over_limit or steeper and costs[-2:].max() >= costs.max():
            return True
    return has_exploded(costs)


def _is_running_away(path: np.ndarray, costs: np.ndarray) -> bool:
    strides = abs(np.diff(path, axis=0)).max(axis=1)
    return (
        len(path) > 2
        and costs[-1] < costs[-2]
        and strides[-1] >= strides.max() > 100 * strides.min()
    )


def _remedy(trial: Trial) -> str:
    path, limit = trial.path, trial.landscape.alpha_limit
    moves = np.diff(path[:6], axis=0)
    if len(moves) and ((trial.landscape.gradient(path[: len(moves)]) * moves).sum(1) > 0).all():
        return "the rule steps uphill, so check its signs"
    if limit and trial.plain_alpha and trial.plain_alpha >= 0.999 * limit:
        return f"α must be below {number(limit, 6)}"
    return "try a smaller α"


def _why_lost(trial: Trial, refused: np.ndarray) -> str:
    """Tell overflow from the edge of f's domain, by how large the numbers are at that edge."""
    landscape, inside, cost = trial.landscape, trial.path[-1], trial.costs[-1]
    step = len(trial.path)
    if np.isfinite(refused).all():
        outside = refused
        for _ in range(600):
            if abs(cost) > 1e100 or length(outside - inside) < 1e-9 * length(
                inside - trial.path[-1]
            ):
                break
            middle = inside / 2 + outside / 2
            height = landscape.cost(middle)
            if np.isfinite(height):
                inside, cost = middle, height
            else:
                outside = middle
        if max(abs(cost), length(inside)) < 1e100:
            return f"step {step:,} left the domain of f, the region where it is defined"
    elif max(abs(cost), length(inside)) < 1e100:
        if np.isfinite(landscape.gradient(inside)).all():
            return f"step {step:,} gave a θ that is not a finite number"
        return f"step {step:,} needs a slope where f has none, at the edge of its domain"
    if cost < trial.costs[0]:
        return "the cost falls without limit"
    return f"the numbers grew too large to hold; {_remedy(trial)}"
