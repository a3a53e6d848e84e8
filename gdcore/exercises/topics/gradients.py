"""Lesson 02."""

import math
from collections.abc import Callable

import numpy as np

import gdcore as gd
from gdcore.exercises.functions import Function, Mistake
from gdcore.exercises.numeric import Array
from gdcore.exercises.samples import count, floats, named, numbers
from gdcore.exercises.topics.derivatives import NO_RUN
from gdcore.exercises.values import NotYet, Value

GIVEN_H = 1e-6  # in the cell of numerical_gradient


def way_down(*direction: float) -> str:
    if not any(direction):
        raise NotYet("(0, 0) does not point anywhere.")
    uphill = gd.gradient(lambda t: t[0] ** 2 + 3 * t[1] ** 2, floats(1, 1))
    cosine = uphill @ direction / (np.linalg.norm(uphill) * math.hypot(*direction))
    if cosine > 0.9999:
        raise NotYet("That is the steepest way up.", "wrong sign")
    if cosine > -0.9999:
        slope, steepest = cosine * np.linalg.norm(uphill), -np.linalg.norm(uphill)
        ask = "What is ∇f at (1, 1)?"
        raise NotYet(f"The slope that way is {slope:.3f}. The steepest is {steepest:.3f}. {ask}")
    return "That is the direction of −∇f. It does not point straight at the minimum."


def slope_along(gradient: Array, direction: Array) -> float:
    return np.dot(gradient, direction)


def surface(a: int) -> Callable[[Array], float]:
    return named(f"θ₀²θ₁ + {a}θ₁²/4", lambda t: t[0] ** 2 * t[1] + a * t[1] ** 2 / 4)


EXERCISES = [
    Value("way_down", way_down, given=(-1, -1)),
    Function(
        "slope_along",
        lambda gradient, direction: slope_along(gradient, direction / np.linalg.norm(direction)),
        example=(floats(2, 6), floats(3, 4)),
        inputs=lambda random: (numbers(random, 2), numbers(random, 2)),
        bug=Mistake(
            "not a unit vector",
            "A longer arrow gives a bigger answer, though it points the same way.",
            slope_along,
        ),
        mistakes=[
            Mistake(
                "missing square root",
                "You divide by the square of the arrow's length.",
                lambda g, u: g @ u / (u @ u),
            ),
            Mistake(
                "divided by 2",
                "Arrows come in all lengths. len() counts the entries; it does not measure.",
                lambda g, u: g @ u / 2,
            ),
            Mistake(
                "wrong vector scaled",
                "The gradient's length is the steepness, so it stays. Which length means nothing?",
                lambda g, u: g @ u / np.linalg.norm(g),
            ),
        ],
    ),
    Function(
        "numerical_gradient",
        lambda f, theta: gd.gradient(f, theta),
        example=(surface(3), floats(2, 1)),
        inputs=lambda random: (surface(count(random, 2, 7)), numbers(random, 2)),
        tolerance=1e-2,  # the learner chooses h, and may look to one side only
        mistakes=[
            Mistake(
                "missing ½",
                "Both slopes are twice too big. How far apart are your two points?",
                lambda f, t: 2 * gd.gradient(f, t),
            ),
            Mistake(
                "both nudged at once",
                "A partial derivative moves one parameter and holds the other still.",
                lambda f, t: np.full(2, gd.gradient(f, t).sum()),
            ),
            Mistake(*NO_RUN, lambda f, t: gd.gradient(f, t) * GIVEN_H),
            Mistake(
                "missing brackets",
                "Python divides before it subtracts.",
                lambda f, t: np.full(2, f(t) - f(t) / GIVEN_H),
            ),
        ],
    ),
]
