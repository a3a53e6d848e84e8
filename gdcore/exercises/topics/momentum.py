"""Lesson 09."""

from collections.abc import Iterator
from functools import partial
from itertools import count

import numpy as np

import gdcore as gd
from gdcore.exercises.answers import STUCK, UPHILL, Gradient, steps_to_reach
from gdcore.exercises.functions import Mistake, Rule
from gdcore.exercises.numeric import Array
from gdcore.exercises.samples import START, start
from gdcore.exercises.values import Challenge


def tune_momentum(alpha: float, beta: float) -> int:
    return steps_to_reach((0, 0), lambda t: t * (2, 100), (4, 1), alpha, beta)


def broken_adam(
    gradient: Gradient,
    theta: Array,
    alpha: float,
    correct_mean: bool = True,
    correct_square: bool = True,
    power: float = 0.5,
    frozen_clock: bool = False,
    overwrite: bool = False,
) -> Iterator[Array]:
    """Adam with a switch for each part that tends to be left out."""
    mean, square = np.zeros(len(theta)), np.zeros(len(theta))
    for step in count(1):
        slope, t = gradient(theta), 1 if frozen_clock else step
        mean, square = 0.9 * mean + 0.1 * slope, 0.999 * square + 0.001 * slope**2
        top = mean / (1 - 0.9**t) if correct_mean else mean
        bottom = square / (1 - 0.999**t) if correct_square else square
        if overwrite:
            mean, square = top, bottom
        theta = theta - alpha * top / (bottom**power + 1e-8)
        yield theta


def stuck_momentum(gradient: Gradient, theta: Array, alpha: float) -> Iterator[Array]:
    """Momentum that yields each new θ but never keeps it."""
    velocity = np.zeros(len(theta))
    while True:
        velocity = 0.9 * velocity + gradient(theta)
        yield theta - alpha * velocity


NO_CORRECTION = "no bias correction"

EXERCISES = [
    Challenge("tune_momentum", tune_momentum, given=(0.005, 0.5), par_answer=(0.028, 0.6)),
    Rule(
        "momentum",
        gd.momentum,
        example=START,
        inputs=start,
        mistakes=[
            Mistake(*UPHILL, lambda g, t, alpha: gd.momentum(g, t, -alpha)),
            Mistake(
                "velocity forgotten",
                "This is plain descent. The velocity has to last from one step to the next.",
                gd.gradient_descent,
            ),
            Mistake(*STUCK, stuck_momentum),
            Mistake(
                "averaged velocity",
                "Some books scale the new gradient by 1 − β. Here it is added whole.",
                lambda g, t, alpha: gd.momentum(g, t, alpha * 0.1),
            ),
            Mistake(
                "missing β",
                "The velocity never fades, so θ would swing for ever.",
                partial(gd.momentum, beta=1.0),
            ),
        ],
    ),
    Rule(
        "adam",
        gd.adam,
        example=START,
        inputs=start,
        mistakes=[
            Mistake(*UPHILL, lambda g, t, alpha: gd.adam(g, t, -alpha)),
            Mistake(
                NO_CORRECTION,
                "Both averages start at 0, so early on they are too small. Make up for that.",
                partial(broken_adam, correct_mean=False, correct_square=False),
            ),
            Mistake(
                NO_CORRECTION,
                "The average square is corrected, but the average gradient starts at 0 too.",
                partial(broken_adam, correct_mean=False),
            ),
            Mistake(
                NO_CORRECTION,
                "The average gradient is corrected, but the average square starts at 0 too.",
                partial(broken_adam, correct_square=False),
            ),
            Mistake(
                "t never grows",
                "The first step is right. The correction has to fade as the steps go by.",
                partial(broken_adam, frozen_clock=True),
            ),
            Mistake(
                "averages overwritten",
                "The first step is right. Keep the corrected averages apart from the running ones.",
                partial(broken_adam, overwrite=True),
            ),
            Mistake(
                "missing square root",
                "You divide by the average square. The step should not depend on J's units.",
                partial(broken_adam, power=1),
            ),
        ],
    ),
]
