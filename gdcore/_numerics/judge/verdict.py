"""Decide whether a run found a minimum, and say why in words.

Lengths are compared with the distance the run travelled and costs with other costs, so the status
does not depend on units.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Literal, NamedTuple

import numpy as np

from gdcore._numerics.inputs import length
from gdcore._numerics.judge import causes
from gdcore._numerics.judge.bfgs import ROUNDING
from gdcore._numerics.judge.minimum import ENDLESS, Bottom, bottom_below, is_stationary
from gdcore._numerics.judge.trends import STILL, is_running_away, trend
from gdcore._numerics.landscape import Landscape, PlainFunction
from gdcore._numerics.setup import Setup
from gdcore._numerics.wording import counted, number, point

CLOSE = 1e-3  # a run has arrived when no more than this share of its journey is left
BLUR = 1e-9  # the share of θ within which a minimum cannot be placed
NOISE = 1e-12  # digits this far below those of the start differ from machine to machine

Status = Literal["converged", "unfinished", "stalled", "bouncing", "saddle", "diverged"]


class Verdict(NamedTuple):
    status: Status
    reason: str


def verdict_on(
    setup: Setup, path: np.ndarray, costs: np.ndarray, stopped_by: str
) -> Callable[[], Verdict]:
    """Many runs are only drawn, so judging waits until it is asked for, unless f may change."""
    judge = partial(_judge, setup, path, costs, stopped_by)
    return partial(Verdict, *judge()) if setup.can_change else cache(judge)


@np.errstate(all="ignore")
def _judge(setup: Setup, path: np.ndarray, costs: np.ndarray, stopped_by: str) -> Verdict:
    f, noisy, wrong = setup.landscape, False, False
    if setup.gradient_needs_checking:
        noisy = causes.is_noisy(setup.gradient, path[0])
        wrong = not noisy and causes.disagrees(setup.gradient, f, path)
    if noisy or wrong:  # judge by f itself, not by this gradient
        f, setup.plain_alpha = f if f.is_trusted else PlainFunction(f.cost_at, path[0]), None

    if stopped_by == "diverged" and setup.failed_at is not None:
        verdict = Verdict("diverged", causes.why_failed(setup, f, path, setup.failed_at))
    else:
        verdict = _judge_ending(setup, f, path, costs, stopped_by, noisy)
    if f.why_no_minimum:
        also = f"{verdict.reason}; also, " if verdict.status in ("bouncing", "diverged") else ""
        verdict = Verdict(verdict.status, f"{also}there is no minimum, because {f.why_no_minimum}")
    if not wrong:
        return verdict
    opening = "at a minimum, but " if verdict.status == "converged" else ""
    reason = f"{opening}the gradient disagrees with the slope of f; check its formula"
    return Verdict(verdict.status, reason)


def _judge_ending(
    setup: Setup, f: Landscape, path: np.ndarray, costs: np.ndarray, stopped_by: str, noisy: bool
) -> Verdict:
    theta = path[-1]
    journey, blur = length(theta - path[0]), BLUR * length(theta)
    # So far out, rounding can make any ground look flat.
    if costs[-1] > costs[0] and journey > ENDLESS * max(length(path[0]), 1.0):
        return Verdict("diverged", f"the cost is growing; {causes.why_growing(setup, path)}")
    near = CLOSE * journey + blur
    bottom = bottom_below(f, theta, path[0], near)
    distance = length(bottom.theta - theta)

    if stopped_by == "nan" or _has_settled(f, path, setup.plain_alpha, near):
        fall = costs[-1] - f.cost_at(bottom.theta) - ROUNDING * abs(costs[-1])
        is_elsewhere = fall > 0 and distance > blur and bottom.kind != "fading"
        if is_elsewhere and is_stationary(f, theta, min(near, distance / 30)):
            if fall > ROUNDING * abs(costs[0] - costs[-1]):
                return Verdict("saddle", "it is flat here, but not a minimum")
            bottom, distance = Bottom(theta, "unknown"), 0.0
        # Each variable is held to its own journey, so that a long one cannot hide a short one.
        journeys = np.minimum(np.ptp(path.T.copy(), axis=1), journey)
        allowed = CLOSE * (journeys + CLOSE * journey) + blur
        if bottom.is_minimum and distance <= near and (abs(bottom.theta - theta) <= allowed).all():
            after = "; the next step gave NaN, as 0 ÷ 0 does" if stopped_by == "nan" else ""
            return Verdict("converged", _how_near(bottom, distance, journey) + after)
    if stopped_by == "nan":
        return Verdict("diverged", f"step {len(path):,} gave NaN; does the rule divide 0 by 0?")

    if bottom.kind == "endless" and is_running_away(path, costs):
        return Verdict("diverged", "the cost falls faster and faster, with no minimum in sight")
    match trend(setup, path, costs, bottom.theta, noisy):
        case "growing":
            return Verdict("diverged", f"the cost is growing; {causes.why_growing(setup, path)}")
        case "bouncing":
            return Verdict("bouncing", causes.why_bouncing(setup, path, noisy))

    left = _what_is_left(bottom, distance, near)
    if stopped_by == "tol":
        return Verdict("stalled", f"the cost changed by less than tol, but {left}")
    if setup.schedule and setup.schedule(max(len(path) - 2, 0)) < CLOSE * setup.schedule(0):
        return Verdict("unfinished", f"α has decayed to almost 0, and {left}")
    return Verdict("unfinished", f"the steps ran out, and {left}")


def _has_settled(f: Landscape, path: np.ndarray, plain_alpha: float | None, near: float) -> bool:
    """Whether the run is staying where it is, and not just passing through."""
    theta = path[-1]
    slopes = np.array(f.gradient_at(theta))
    if plain_alpha is not None:
        # The next step must be negligible, or else short and on to ground that is not as steep.
        step = plain_alpha * slopes
        if length(step) <= CLOSE * near + STILL * length(theta):
            return True
        return length(step) <= 2 * near and length(f.gradient_at(theta - step)) < length(slopes)
    if len(path) == 1 or length(theta - path[-2]) <= 2 * near:
        return True
    return length(slopes) <= CLOSE**2 * length(f.gradient_at(path[-2]))  # a long step, on target


def _how_near(bottom: Bottom, distance: float, journey: float) -> str:
    place = "a minimum" if bottom.kind == "minimum" else "one of many equally low minima"
    if distance <= CLOSE**2 * max(length(bottom.theta), min(journey, 1.0)):
        return f"at {place}"
    # A distance that does not look small needs the length of the run beside it.
    beside = f", after travelling {number(journey, 2)}" if distance > 10 * CLOSE else ""
    return f"about {number(distance, 2)} from {place}{beside}"


def _what_is_left(bottom: Bottom, distance: float, near: float) -> str:
    match bottom.kind:
        case "endless":
            return "no minimum is in sight"
        case "fading":
            return "no minimum is in sight: the cost only gets flatter"
        case "edge":
            return "the way down ends at the edge of the domain"
        case "unknown" if distance <= near:
            return "it is not clear whether this is a minimum"
        case "unknown":
            return f"the way down goes on for about {number(distance, 2)} or more"
    if distance <= near:
        return "it is near a minimum but has not settled"
    return f"the minimum is {number(distance, 2)} away"


def summary(path: np.ndarray, costs: np.ndarray, stopped_by: str, verdict: Verdict) -> str:
    """A run in one sentence."""
    opening = f"{verdict.status.capitalize()} after {counted(len(path) - 1, 'step')}"
    if stopped_by == "diverged":
        return f"{opening}: {verdict.reason}."
    noise = NOISE * (abs(path[0]) + abs(path[-1]).max() / 100)
    theta = point(path[-1], 0 * noise if verdict.status == "diverged" else noise)
    first, last = abs(costs[0]), float(costs[-1])
    cost = number(last, 6 if abs(last) > BLUR * first else 3, NOISE**2 * first)
    return f"{opening} at θ = {theta}, J = {cost}: {verdict.reason}."
