"""Steps of reasoning that the right and wrong answers of several lessons share."""

from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np

import gdcore as gd
from gdcore.exercises.functions import Mistake
from gdcore.exercises.numeric import Array
from gdcore.exercises.values import NotYet, require_positive
from gdcore.rules import in_turn

Gradient = Callable[[Any], Any]
MOST_STEPS = 2000


def errors(theta: Array, x: Array, y: Array) -> Array:
    return theta[0] + theta[1] * x - y


def path(gradient: Gradient, theta: Array, alpha: float, steps: int) -> Array:
    return np.array([theta, *islice(gd.gradient_descent(gradient, theta, alpha), steps)])


def path_in_turn(gradient: Gradient, theta: Array, alpha: float, steps: int) -> Array:
    """The path when each parameter moves before the next one's slope is measured."""
    return np.array([theta, *islice(in_turn(gradient, theta, alpha), steps)])


UPHILL = "wrong sign", "Your steps go uphill. The gradient points the way that J rises fastest."
NO_ALPHA = "missing α", "Each step is the whole gradient. What should set how much of it is taken?"
STUCK = "θ not updated", "Every step sets off from the start. Give theta its new value each time."
IN_TURN = (
    "one parameter updated before the other",
    "The slope for θ₁ is measured after θ₀ has already moved. Both slopes belong to the old point.",
)


def loop_mistakes(keep: Callable[[Array], Array]) -> list[Mistake]:
    """The usual slips in a descent loop. `keep` picks the part of the path that is returned."""
    return [
        Mistake(*UPHILL, lambda g, t, alpha, n: keep(path(g, t, -alpha, n))),
        Mistake(*IN_TURN, lambda g, t, alpha, n: keep(path_in_turn(g, t, alpha, n))),
        Mistake(
            "gradient measured once",
            "Every step uses the slope at the start. The slope changes as θ moves.",
            lambda g, t, alpha, n: keep(path(lambda _: g(t), t, alpha, n)),
        ),
        Mistake(
            "only one step",
            "Is return indented inside the loop? Or does every turn begin from the same θ?",
            lambda g, t, alpha, n: keep(path(g, t, alpha, 1)),
        ),
        Mistake(
            "one step too few",
            "The steps are right, but the last is missing. Count the turns of your loop.",
            lambda g, t, alpha, n: keep(path(g, t, alpha, n - 1)),
        ),
        Mistake(
            "one step too many",
            "The steps are right, but there is an extra one. Count the turns of your loop.",
            lambda g, t, alpha, n: keep(path(g, t, alpha, n + 1)),
        ),
        Mistake(*NO_ALPHA, lambda g, t, alpha, n: keep(path(g, t, 1, n))),
    ]


def steps_to_reach(
    minimum: Any, gradient: Gradient, start: Any, alpha: float, beta: float = 0
) -> int:
    """A challenge's score: the step from which θ stays within 0.01 of the minimum."""
    require_positive("α", alpha)
    if not 0 <= beta < 1:
        raise NotYet("β is the share of the velocity that is kept: at least 0, and under 1.")
    steps = gd.momentum(gradient, np.array(start, dtype=float), alpha, beta)  # β = 0: plain descent
    distances = np.linalg.norm(np.array([start, *islice(steps, MOST_STEPS)]) - minimum, axis=1)
    if distances[-1] < 0.01:
        return int(np.flatnonzero(distances >= 0.01)[-1]) + 1
    if not distances[-1] < 10 * distances[0]:  # written this way round to catch NaN too
        raise NotYet("No score: the run diverged. Try a smaller α.")
    raise NotYet(
        f"No score: after {MOST_STEPS} steps θ is still {distances[-1]:.2g} from the minimum. "
        "Is it creeping, or bouncing?"
    )
