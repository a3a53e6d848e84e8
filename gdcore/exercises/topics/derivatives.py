"""Lesson 01."""

from collections.abc import Callable
from typing import Any

from numpy.random import Generator

from gdcore.exercises.functions import Function, Mistake
from gdcore.exercises.samples import between, count, named
from gdcore.exercises.values import NotYet, Value

Curve = Callable[[float], float]


def cubic(a: int) -> Curve:
    return named(f"x³ + {a}x", lambda x: x**3 + a * x)


def curve_and_point(random: Generator) -> tuple[Any, ...]:
    return cubic(count(random, 2, 6)), between(random, -3, 3), between(random, 0.1, 0.9)


def secant(f: Curve, x: float, h: float) -> float:
    return (f(x + h) - f(x)) / h


def small_h(h: float) -> str:
    if h == 0:
        raise NotYet("With h = 0 the quotient is 0 / 0. The limit gets near 0 but never uses it.")
    slope = secant(lambda x: x * x, 1, h)
    if abs(slope - 2) < 0.001:
        return f"The secant's slope is {slope:.6f}, within 0.001 of the derivative."
    if abs(h) < 1e-8:
        message = f"The slope comes out as {slope:.4g}: the computer can barely tell 1 + h from 1."
        raise NotYet(message, "h too small")
    raise NotYet(f"The secant's slope is {slope:.6g}. Bring its two points closer together.")


def secant_slope(f: Curve, x: float, h: float) -> float:
    return f(x + h) - f(x) / h


NO_RUN = "not divided by the run", "That is the rise alone. A slope is rise over run."

EXERCISES = [
    Value("small_h", small_h, given=0.5),
    Function(
        "secant_slope",
        secant,
        example=(cubic(2), 1.0, 0.5),
        inputs=curve_and_point,
        bug=Mistake("missing brackets", "Python divides before it subtracts.", secant_slope),
        mistakes=[Mistake(*NO_RUN, lambda f, x, h: secant(f, x, h) * h)],
    ),
    Function(
        "central_slope",
        lambda f, x, h: secant(f, x - h, 2 * h),
        example=(cubic(2), 1.0, 0.5),
        inputs=curve_and_point,
        mistakes=[
            Mistake(*NO_RUN, lambda f, x, h: f(x + h) - f(x - h)),
            Mistake(
                "missing ½",
                "Your slope is twice too big. How far is it from x − h to x + h?",
                lambda f, x, h: 2 * secant(f, x - h, 2 * h),
            ),
            Mistake(
                "missing brackets",
                "Python reads a / 2 * h as (a / 2) * h.",
                lambda f, x, h: (f(x + h) - f(x - h)) / 2 * h,
            ),
            Mistake("one-sided", "That secant starts at x. This one has x in its middle.", secant),
        ],
    ),
]
