"""Runs of descent, right and wrong, that the exercises of several lessons share."""

from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np

import gdcore as gd
from gdcore._numerics.many import arrival
from gdcore._numerics.wording import number
from gdcore.exercises import usual
from gdcore.exercises.functions import Mistake
from gdcore.exercises.numeric import Array
from gdcore.exercises.values import NotYet, require_positive
from gdcore.rules import in_turn

Gradient = Callable[[Any], Any]
MOST_STEPS = 2000
NEAR = 0.01  # a run this near to a point has reached it


def path(
    gradient: Gradient, theta: Array, alpha: float, steps: int, rule: Any = gd.gradient_descent
) -> Array:
    return np.array([theta, *islice(rule(gradient, theta, alpha), steps)])


def end_of_run(gradient: Gradient, start: Any) -> Array:
    """Where descent ends on the double wells of lessons 04 and 08."""
    end = path(gradient, np.array(start), alpha=0.05, steps=5000)[-1]
    if not np.all(np.isfinite(end)):
        raise NotYet("The curve is so steep there that the run diverges. Start nearer to 0.")
    return end


def loop_mistakes(keep: Callable[[Array], Array]) -> list[Mistake]:
    """The usual mistakes in a descent loop. `keep` picks the part of the path that is returned."""
    return [
        usual.uphill(lambda g, t, alpha, n: keep(path(g, t, -alpha, n))),
        usual.in_turn(lambda g, t, alpha, n: keep(path(g, t, alpha, n, in_turn))),
        Mistake(
            "gradient measured once",
            "Every step uses the slope at the start. The slope changes as θ moves.",
            lambda g, t, alpha, n: keep(path(lambda _: g(t), t, alpha, n)),
        ),
        Mistake(
            "only one step",
            "Is return indented inside the loop? Or does every step begin from the same θ?",
            lambda g, t, alpha, n: keep(path(g, t, alpha, 1)),
        ),
        Mistake(
            "one step too few",
            "The steps are right, but the last is missing. Count how often your loop runs.",
            lambda g, t, alpha, n: keep(path(g, t, alpha, n - 1)),
        ),
        Mistake(
            "one step too many",
            "The steps are right, but there is an extra one. Count how often your loop runs.",
            lambda g, t, alpha, n: keep(path(g, t, alpha, n + 1)),
        ),
    ]


def steps_to_reach(
    minimum: Any, gradient: Gradient, start: Any, alpha: float, beta: float = 0
) -> int:
    """A challenge's score: the step from which θ stays near the minimum."""
    require_positive("α", alpha)
    if not 0 <= beta < 1:
        raise NotYet("β is the share of the velocity that is kept: at least 0, and under 1.")
    steps = gd.momentum(gradient, np.array(start, dtype=float), alpha, beta)  # β = 0: plain descent
    distances = np.linalg.norm(np.array([start, *islice(steps, MOST_STEPS)]) - minimum, axis=1)
    if distances[-1] < NEAR:
        return int(arrival(distances < NEAR))
    if not distances[-1] < 10 * distances[0]:  # written this way round to catch NaN too
        raise NotYet("No score: the run diverged. Try a smaller α.")
    raise NotYet(
        f"No score: after {MOST_STEPS} steps θ is still {number(distances[-1], 2)} from the "
        "minimum. Is it moving slowly, or bouncing?"
    )
