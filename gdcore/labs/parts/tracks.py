"""The landscapes on which rules race, and a fair α for each rule."""

from functools import cache

import numpy as np

import gdcore as gd
from gdcore.descent import Rule
from gdcore.rules import Gradient, Steps

BUDGET = 300  # gradients for each rule
NEAR = 0.01  # a run has arrived once it stays within this share of its first distance
RATES = np.logspace(-4, 2, 61)  # every rule tries all of these

RULES: dict[str, Rule] = {
    "plain": gd.gradient_descent,
    "momentum": gd.momentum,
    "Nesterov": gd.nesterov,
    "AdaGrad": gd.adagrad,
    "RMSProp": gd.rmsprop,
    "Adam": gd.adam,
}


def _valley(condition: float, degrees: float, window: list[tuple[float, float]]) -> gd.Landscape:
    """J = (θ₀² + κθ₁²) / 2 and the start (−4, 1), both turned about the minimum."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    turn = np.array([[cos, -sin], [sin, cos]])
    curvature = turn @ np.diag([1, condition]) @ turn.T
    return gd.Landscape(
        lambda theta: (theta @ curvature * theta).sum(axis=-1) / 2,
        lambda theta: theta @ curvature,
        name=f"a quadratic with condition number {condition}",
        variables=("θ₀", "θ₁"),
        window=window,
        start=turn @ [-4, 1],
        minima=[0, 0],
    )


def _bell(theta: np.ndarray) -> np.ndarray:
    return np.exp(-(theta**2).sum(axis=-1) / 2)


TRACKS = {
    "Narrow valley": _valley(100, 0, [(-4.8, 2.4), (-2, 2)]),
    "Tilted valley": _valley(100, 45, [(-4.8, 2.4), (-4.4, 2.4)]),
    "Round bowl": _valley(1, 0, [(-4.8, 2.4), (-3.2, 3.2)]),
    "Plateau": gd.Landscape(
        lambda theta: 1 - _bell(theta),
        lambda theta: theta * _bell(theta)[..., None],
        name="a hollow in a plateau",
        variables=("θ₀", "θ₁"),
        window=[(-4.8, 3), (-3.4, 3.4)],
        start=(-4, 1.5),
        minima=[0, 0],
    ),
    "Curved valley": gd.landscapes.rosenbrock,
}


def fair_rate(f: gd.Landscape, rule: Rule) -> float:
    """The α with which the rule arrives soonest or, if it never does, ends nearest."""
    if rule in RULES.values():
        return _remembered_rate(f, rule)
    gd.descend(f, f.start, RATES[0], rule=rule, steps=2)  # explains what is wrong with a bad rule

    def one_by_one(gradient: Gradient, starts: np.ndarray, alphas: np.ndarray) -> Steps:
        """Someone's own rule need not broadcast, so it is given one θ at a time."""
        pairs = zip(starts, alphas.flat, strict=True)
        runs = [rule(gradient, start.copy(), float(alpha)) for start, alpha in pairs]
        return (np.array(points) for points in zip(*runs, strict=False))

    return _best_rate(f, one_by_one)


def _best_rate(f: gd.Landscape, rule: Rule) -> float:
    (goal,) = f.minima
    within = NEAR * float(np.linalg.norm(f.start - goal))
    runs = gd.descend_many(f, f.start, RATES, rule, BUDGET, target=goal, within=within)
    assert runs.arrived is not None
    if np.isfinite(runs.arrived).any():
        return float(RATES[runs.arrived.argmin()])
    left = np.where(runs.diverged, np.inf, np.hypot(*(runs.theta - goal).T))
    return float(RATES[left.argmin()])


_remembered_rate = cache(_best_rate)
