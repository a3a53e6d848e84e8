"""Lesson 05."""

import numpy as np

from gdcore.exercises.answers import NO_ALPHA, UPHILL, Gradient, path, steps_to_reach
from gdcore.exercises.functions import Function, Mistake
from gdcore.exercises.numeric import Array
from gdcore.exercises.samples import START, between, count, floats, start
from gdcore.exercises.values import Challenge, NotYet, Value, require_positive


def one_step(alpha: float) -> str:
    require_positive("α", alpha)
    theta = path(lambda t: 8 * t, floats(1), alpha, 1)[-1, 0]
    if abs(theta) < 1e-9:
        return "α = 1/L makes the factor 1 − αL zero, wherever you start."
    if np.isclose(theta, -1):
        raise NotYet("θ jumps from 1 to −1, and will bounce for ever. Is L really 4?", "α = 2/L")
    went = "falls short" if theta > 0 else "overshoots"
    raise NotYet(f"One step from θ = 1 lands at {theta:.4g}: it {went}.")


def step(gradient: Gradient, theta: Array, alpha: float) -> Array:
    slope = gradient(theta)
    return theta - alpha * slope / np.linalg.norm(slope)


def error_after(error: float, alpha: float, curvature: float, steps: int) -> float:
    return path(lambda t: curvature * t, floats(error), alpha, steps)[-1, 0]


def fewest_steps(alpha: float) -> int:
    return steps_to_reach((0, 0), lambda t: t * (2, 10), (4, 1), alpha)


EXERCISES = [
    Value("one_step", one_step, given=0.05),
    Function(
        "rate_not_length",
        lambda gradient, theta, alpha: path(gradient, theta, alpha, 1)[-1],
        example=START,
        inputs=start,
        bug=Mistake(
            "α used as a length",
            "Every step has length α, however flat the ground. Steps should shrink with the slope.",
            step,
        ),
        mistakes=[
            Mistake(*UPHILL, lambda g, t, alpha: path(g, t, -alpha, 1)[-1]),
            Mistake(*NO_ALPHA, lambda g, t, alpha: path(g, t, 1, 1)[-1]),
            Mistake(
                "slope counted twice",
                "The gradient already grows with the steepness. Its length need not come in again.",
                lambda g, t, alpha: t - alpha * g(t) * np.linalg.norm(g(t)),
            ),
        ],
    ),
    Function(
        "error_after",
        error_after,
        example=(8.0, 0.25, 6.0, 3),
        inputs=lambda r: (between(r, 1, 9), between(r, 0.1, 0.4), count(r, 2, 7), count(r, 2, 5)),
        mistakes=[
            Mistake(
                "wrong sign",
                "Your error grows even for a tiny α. A step is taken away from θ.",
                lambda e, alpha, L, n: error_after(e, -alpha, L, n),
            ),
            Mistake(
                "only one step",
                "The factor is right, but it applies once for every step.",
                lambda e, alpha, L, n: error_after(e, alpha, L, 1),
            ),
            Mistake(
                "multiplied, not raised to a power",
                "Halving three times gives an eighth, not three halves.",
                lambda e, alpha, L, n: n * error_after(e, alpha, L, 1),
            ),
            Mistake(
                "starting error raised to the power",
                "The factor applies at every step, but there is only one starting error.",
                lambda e, alpha, L, n: error_after(e, alpha, L, 1) ** n,
            ),
            Mistake(
                "starting error left out",
                "That is the factor by which the error changes. What does it multiply?",
                lambda e, alpha, L, n: error_after(1, alpha, L, n),
            ),
        ],
    ),
    Challenge("fewest_steps", fewest_steps, given=0.02, par_answer=(0.17,)),
]
