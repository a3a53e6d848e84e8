"""Lesson 11."""

import gdcore as gd
from gdcore.exercises.answers import steps_to_reach
from gdcore.exercises.functions import Function, Mistake
from gdcore.exercises.numeric import Array
from gdcore.exercises.samples import floats, numbers
from gdcore.exercises.values import Challenge


def banana_race(alpha: float, beta: float) -> int:
    gradient = gd.landscapes.rosenbrock.gradient
    return steps_to_reach((1, 1), gradient, (-1, 1), alpha, beta)


def slope(x: float) -> float:
    return 2 * (3 - x)


def product_gradient(theta: Array) -> Array:
    return gd.gradient(lambda t: (t[0] * t[1] - 2) ** 2 + t[0] ** 2, theta)


EXERCISES = [
    Challenge("banana_race", banana_race, given=(0.001, 0.9), par_answer=(0.003, 0.93)),
    Function(
        "disagreeing_slope",
        lambda x: gd.derivative(lambda t: (3 - t) ** 2, x),
        example=(1.0,),
        inputs=lambda random: (numbers(random, 1)[0],),
        bug=Mistake(
            "wrong sign",
            "Left of 3 the curve falls, but your slope says that it rises. No α can mend that.",
            slope,
        ),
    ),
    Function(
        "product_gradient",
        product_gradient,
        example=(floats(2, 3),),
        inputs=lambda random: (numbers(random, 2),),
        tolerance=1e-4,
        mistakes=[
            Mistake(
                "missing factor x",
                "The bracket has a slope of its own: nudge y, and xy moves by x times as much.",
                lambda t: 2 * (t[0] * t[1] - 2) + floats(2 * t[0], 0),
            ),
            Mistake(
                "term left out",
                "The bracket is right. The x² has a slope too.",
                lambda t: product_gradient(t) - floats(2 * t[0], 0),
            ),
            Mistake(
                "constant kept",
                "The slope for x is right. When only y moves, x² is a constant. What is its slope?",
                lambda t: product_gradient(t) + floats(0, t[0] ** 2),
            ),
            Mistake(
                "factors swapped",
                "When x moves and y is held still, which of the two is the constant in xy?",
                lambda t: 2 * (t[0] * t[1] - 2) * t + floats(2 * t[0], 0),
            ),
        ],
    ),
]
