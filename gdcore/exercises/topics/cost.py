"""Lesson 03."""

import numpy as np

from gdcore.exercises.answers import errors
from gdcore.exercises.functions import BROADCAST, Function, Mistake
from gdcore.exercises.numeric import Array
from gdcore.exercises.samples import LINE, floats, line
from gdcore.exercises.values import NotYet, Value


def cost(theta: Array, x: Array, y: Array) -> float:
    # Written out, since the lab of lesson 06 calls it at every step of every frame.
    misses = errors(theta, x, y)
    return float(misses @ misses) / (2 * len(x))


def perfect_line(*theta: float) -> str:
    x, y = floats(0, 1, 2), floats(1, 3, 5)
    if cost(floats(*theta), x, y) < 1e-12:
        return "J = 0: the line passes through all three points."
    if cost(floats(*theta[::-1]), x, y) < 1e-12:
        raise NotYet("θ₀ is the height at x = 0, and θ₁ is the slope.", "swapped")
    misses = ", ".join(f"{error:g}" for error in errors(floats(*theta), x, y))
    raise NotYet(f"J = {cost(floats(*theta), x, y):.4g}. The errors h(x) − y are {misses}.")


def all_pairs(theta: Array, x: Array, y: Array) -> Array:
    """The errors when the predictions are a column and y is a row."""
    return errors(theta, x[:, np.newaxis], y)


COST = Function(
    "line_cost",
    cost,
    example=LINE,
    inputs=line,
    mistakes=[
        Mistake(
            "missing ½",
            "Your cost is exactly twice J: it is the plain mean of the squared errors.",
            lambda t, x, y: 2 * cost(t, x, y),
        ),
        Mistake(
            "missing 1/m, a sum for a mean",
            "Your cost is m times J, so it would grow with the number of points.",
            lambda t, x, y: len(x) * cost(t, x, y),
        ),
        Mistake(
            "missing ½ and 1/m, a sum for a mean",
            "That is the total of the squared errors. J is smaller by two factors.",
            lambda t, x, y: 2 * len(x) * cost(t, x, y),
        ),
        Mistake(
            "missing brackets",
            "Python reads total / 2 * m as (total / 2) * m.",
            lambda t, x, y: len(x) ** 2 * cost(t, x, y),
        ),
        Mistake(
            "divided by m twice",
            "A mean has already divided by m.",
            lambda t, x, y: cost(t, x, y) / len(x),
        ),
        Mistake(
            "errors not squared",
            "Errors above and below the line cancel in your total.",
            lambda t, x, y: errors(t, x, y).mean() / 2,
        ),
        Mistake(
            "squared after adding",
            "The errors cancel before they are squared. Square each one first.",
            lambda t, x, y: errors(t, x, y).sum() ** 2 / (2 * len(x)),
        ),
        Mistake(
            "only one point counted",
            "Only the last point counts. Does your loop add to the total, or replace it?",
            lambda t, x, y: errors(t, x, y)[-1] ** 2 / (2 * len(x)),
        ),
        Mistake(
            "return inside the loop",
            "Only the first point counts. Look at how far return is indented.",
            lambda t, x, y: errors(t, x, y)[0] ** 2 / (2 * len(x)),
        ),
        Mistake("swapped", "theta[0] is the intercept.", lambda t, x, y: cost(t[::-1], x, y)),
        Mistake(*BROADCAST, lambda t, x, y: np.mean(all_pairs(t, x, y) ** 2) / 2),
        Mistake(*BROADCAST, lambda t, x, y: np.sum(all_pairs(t, x, y) ** 2) / (2 * len(x))),
    ],
)

EXERCISES = [
    Value("perfect_line", perfect_line, given=(0, 1)),
    Function(
        "line_errors",
        errors,
        example=LINE,
        inputs=line,
        mistakes=[
            Mistake(
                "predictions, not errors",
                "Those are the heights of the line. How far is each from its point?",
                lambda t, x, y: errors(t, x, 0 * y),
            ),
            Mistake(
                "intercept left out",
                "θ₀ is part of every prediction.",
                lambda t, x, y: errors(t * (0, 1), x, y),
            ),
            Mistake(
                "missing factor x",
                "Your line has the same height everywhere. θ₁ is a slope.",
                lambda t, x, y: errors(t, np.ones_like(x), y),
            ),
            Mistake("swapped", "theta[0] is the intercept.", lambda t, x, y: errors(t[::-1], x, y)),
        ],
    ),
    COST,
]
