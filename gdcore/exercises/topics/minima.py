"""Lesson 08."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from gdcore.exercises.answers import path
from gdcore.exercises.functions import Function, Mistake
from gdcore.exercises.numeric import Array
from gdcore.exercises.samples import count, floats, named, numbers
from gdcore.exercises.values import NotYet, Value

Curve = Callable[[float], float]


def find_saddle(*start: float) -> str:
    if math.hypot(*start) < 0.5:
        raise NotYet("Start at least 0.5 from the saddle, and let descent find it.")
    end = path(lambda t: t * (4 * (t[0] ** 2 - 1), 2), floats(*start), 0.05, 3000)[-1]
    if not np.all(np.isfinite(end)):
        raise NotYet("The wall is so steep out there that the run diverges. Start further in.")
    if abs(end[0]) > 0.01:
        raise NotYet(f"That run ends at ({end[0]:.0f}, 0). Where is there no pull to either side?")
    return "On the ridge θ₀ = 0 nothing pulls sideways, so descent slides to the saddle and stays."


def is_minimum(slope: Array, curvatures: Array) -> np.bool:
    return np.all(slope == 0)


def ripples(shift: int) -> tuple[Curve, Curve]:
    """A curve with many valleys, and where descent ends on it from any start."""

    def f(theta: float) -> float:
        return (theta - shift) ** 2 / 10 + np.cos(3 * theta)

    @cache  # the learner's time limit should not be spent on our descents
    def end(start: float) -> float:
        rows = path(lambda t: (t - shift) / 5 - 3 * np.sin(3 * t), floats(start), 0.1, 30)
        return round(rows[-1, 0], 4)

    def finish(start: Any) -> float:
        if np.ndim(start):
            raise TypeError("finish takes one start at a time")
        return end(float(start))

    return named(f"(θ − {shift})²/10 + cos 3θ", f), named("where descent ends", finish)


def best_restart(f: Curve, finish: Curve, starts: Any) -> float:
    return min(map(finish, starts), key=f)


EXERCISES = [
    Value("find_saddle", find_saddle, given=(0.5, 1)),
    Function(
        "is_minimum",
        lambda slope, curvatures: is_minimum(slope, curvatures) and np.all(curvatures > 0),
        example=(floats(0, 0), floats(2, -1)),
        inputs=lambda random: (floats(0, 0), numbers(random, 2)),
        edge_cases=[
            (floats(0, 0), floats(2, 1)),
            (floats(0, 0), floats(-2, -1)),
            (floats(0, 0), floats(-1, 2)),
            (floats(0, -3), floats(2, 1)),
            (floats(3, -3), floats(2, 1)),
        ],
        bug=Mistake(
            "flat taken for lowest",
            "Hilltops and saddles are flat too. Compare each curvature with 0, inside np.all(...).",
            is_minimum,
        ),
        mistakes=[
            Mistake(
                "saddle let through",
                "One direction that curves down is enough to get lower.",
                lambda slope, curvatures: is_minimum(slope, curvatures) and any(curvatures > 0),
            ),
            Mistake(
                "or for and",
                "Either test alone lets a point through. A minimum has to pass both.",
                lambda slope, curvatures: is_minimum(slope, curvatures) or all(curvatures > 0),
            ),
            Mistake(
                "slope ignored",
                "The side of a bowl curves up too, and it is not the bottom.",
                lambda slope, curvatures: all(curvatures > 0),
            ),
        ],
    ),
    Function(
        "best_restart",
        best_restart,
        example=(*ripples(1), floats(-3, 2, 3)),
        inputs=lambda random: (*ripples(count(random, 1, 3)), numbers(random, 4)),
        mistakes=[
            Mistake(
                "the cost, not the place",
                "That is how low the best run got. Return the θ where it ended.",
                lambda f, finish, starts: f(best_restart(f, finish, starts)),
            ),
            Mistake(
                "the start, not the end",
                "That is where the best run began.",
                lambda f, finish, starts: min(starts, key=lambda start: f(finish(start))),
            ),
            Mistake(
                "smallest θ, not smallest cost",
                "That is the valley furthest to the left. Compare the valleys by height.",
                lambda f, finish, starts: min(map(finish, starts)),
            ),
            Mistake(
                "record not updated",
                "A later, worse end replaces the best. Keep the lowest cost so far, as well as θ.",
                lambda f, finish, starts: finish(starts[-1]),
            ),
            Mistake(
                "judged before descending",
                "The lowest start need not lead to the lowest valley. Compare the ends.",
                lambda f, finish, starts: finish(min(starts, key=f)),
            ),
        ],
    ),
]
