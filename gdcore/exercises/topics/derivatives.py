"""Lesson 01."""

from collections.abc import Callable
from typing import Any

from numpy.random import Generator

from gdcore.exercises.functions import Function, Mistake
from gdcore.exercises.samples import between, count, named
from gdcore.exercises.values import NotYet, Value

Curve = Callable[[float], float]


def cubic(a: int) -> Curve:
    return named(f"θ³ + {a}θ", lambda theta: theta**3 + a * theta)


def curve_and_point(random: Generator) -> tuple[Any, ...]:
    return cubic(count(random, 2, 6)), between(random, -3, 3), between(random, 0.1, 0.9)


def secant(f: Curve, theta: float, h: float) -> float:
    return (f(theta + h) - f(theta)) / h


def small_h(h: float) -> str:
    if h == 0:
        raise NotYet("With h = 0 the quotient is 0 / 0. The limit gets near 0 but never uses it.")
    slope = secant(lambda theta: theta * theta, 1, h)
    if abs(slope - 2) < 0.001:
        return f"The secant's slope is {slope:.6f}, within 0.001 of the derivative."
    if abs(h) < 1e-8:
        message = f"The slope comes out as {slope:.4g}: the computer can barely tell 1 + h from 1."
        raise NotYet(message, "h too small")
    if h <= -1:  # 10^-4 is -10 in Python
        raise NotYet(f"h is {h:g}, which is not small. Python writes 10⁻⁴ as 1e-4, not with ^.")
    raise NotYet(f"The secant's slope is {slope:.6g}. Bring its two points closer together.")


def secant_slope(f: Curve, theta: float, h: float) -> float:
    return f(theta + h) - f(theta) / h


NO_RUN = "not divided by the run", "That is the rise alone. A slope is rise over run."

EXERCISES = [
    Value("small_h", small_h, given=0.5),
    Function(
        "secant_slope",
        secant,
        example=(cubic(2), 1.0, 0.5),
        inputs=curve_and_point,
        bug=Mistake("missing brackets", "Python divides before it subtracts.", secant_slope),
        mistakes=[
            Mistake(*NO_RUN, lambda f, theta, h: secant(f, theta, h) * h),
            Mistake(
                "wrong run",
                "The rise is right. The run is how far it is from θ to θ + h.",
                lambda f, theta, h: (f(theta + h) - f(theta)) / (theta + h),
            ),
        ],
    ),
    Function(
        "central_slope",
        lambda f, theta, h: secant(f, theta - h, 2 * h),
        example=(cubic(2), 1.0, 0.5),
        inputs=curve_and_point,
        mistakes=[
            Mistake(*NO_RUN, lambda f, theta, h: f(theta + h) - f(theta - h)),
            Mistake(
                "missing ½",
                "Your slope is twice too big. How far is it from θ − h to θ + h?",
                lambda f, theta, h: 2 * secant(f, theta - h, 2 * h),
            ),
            Mistake(
                "missing brackets",
                "Python reads a / 2 * h as (a / 2) * h.",
                lambda f, theta, h: (f(theta + h) - f(theta - h)) / 2 * h,
            ),
            Mistake("one-sided", "That secant starts at θ. This one has θ in its middle.", secant),
        ],
    ),
]
