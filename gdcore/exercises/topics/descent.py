"""Lesson 04."""

import numpy as np

from gdcore.exercises.answers import IN_TURN, NO_ALPHA, UPHILL, Gradient, loop_mistakes, path
from gdcore.exercises.functions import Function, Mistake
from gdcore.exercises.numeric import Array
from gdcore.exercises.samples import START, floats, start, start_and_steps
from gdcore.exercises.values import NotYet, Value


def other_valley(theta: float) -> str:
    end = path(lambda t: 4 * t * (t**2 - 1), floats(theta), 0.05, 5000)[-1, 0]
    if not np.isfinite(end):
        raise NotYet("The wall is so steep out there that the run diverges. Start further in.")
    if abs(end) < 0.5:
        raise NotYet("The slope on top of the hill is zero, so θ never moves.", "zero slope")
    if end > 0:
        raise NotYet("That run ends at θ = 1. Which way does the ground fall at your start?")
    return f"From {theta:g}, descent ends at θ = −1."


def step(gradient: Gradient, theta: Array, alpha: float) -> list[float]:
    theta0, theta1 = theta
    theta0 = theta0 - alpha * gradient([theta0, theta1])[0]
    theta1 = theta1 - alpha * gradient([theta0, theta1])[1]
    return [theta0, theta1]


EXERCISES = [
    Value("other_valley", other_valley, given=1.5),
    Function(
        "simultaneous_step",
        lambda gradient, theta, alpha: path(gradient, theta, alpha, 1)[-1],
        example=START,
        inputs=start,
        bug=Mistake(*IN_TURN, step),
        mistakes=[
            Mistake(*UPHILL, lambda g, t, alpha: path(g, t, -alpha, 1)[-1]),
            Mistake(*NO_ALPHA, lambda g, t, alpha: path(g, t, 1, 1)[-1]),
            Mistake(
                "one slope for both",
                "θ₀ is right, but θ₁ moves by the same amount. It has a slope of its own.",
                lambda g, t, alpha: t - alpha * g(t)[0],
            ),
            Mistake(
                IN_TURN[0],
                "Now θ₁ moves before the slope for θ₀ is measured. Neither may move first.",
                lambda g, t, alpha: step(lambda u: g(u[::-1])[::-1], floats(*t[::-1]), alpha)[::-1],
            ),
        ],
    ),
    Function(
        "descent_loop",
        lambda gradient, theta, alpha, steps: path(gradient, theta, alpha, steps)[-1],
        example=(*START, 3),
        inputs=start_and_steps,
        mistakes=loop_mistakes(lambda rows: rows[-1]),
    ),
]
