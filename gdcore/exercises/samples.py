"""Inputs that several exercises share. They are rounded, because a learner may be shown them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from gdcore.exercises.numeric import Array


def named(text: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """Give a function the words that stand for it in feedback."""
    function.__name__ = text
    return function


def floats(*values: float) -> Array:
    return np.array(values, dtype=float)


def numbers(random: Generator, count: int) -> Array:
    """Either sign, and never near zero, where many wrong answers happen to be right."""
    return random.choice([-1, 1], count) * random.uniform(0.5, 4, count).round(1)


def matrix(random: Generator, rows: int, columns: int) -> Array:
    return numbers(random, rows * columns).reshape(rows, columns)


def between(random: Generator, low: float, high: float) -> float:
    return round(random.uniform(low, high), 2)


def count(random: Generator, low: int, high: int) -> int:
    return int(random.integers(low, high, endpoint=True))


def tilted_gradient(steepness: int) -> Callable[..., Array]:
    """The gradient of a bowl on which each partial derivative depends on both parameters."""
    hessian = np.array([[2.0, 1.0], [1.0, 2.0 * steepness]])
    return named(f"the gradient of θ₀² + θ₀θ₁ + {steepness}θ₁²", lambda theta: hessian @ theta)


START = (tilted_gradient(2), floats(1, 2), 0.1)  # gradient, theta, alpha


def start(random: Generator) -> tuple[Any, ...]:
    return tilted_gradient(count(random, 2, 4)), numbers(random, 2), between(random, 0.02, 0.2)


def start_and_steps(random: Generator) -> tuple[Any, ...]:
    return *start(random), count(random, 1, 12)


LINE = (floats(1, 2), floats(1, 2, 3), floats(2, 3, 5))  # theta, x, y


def line(random: Generator) -> tuple[Array, Array, Array]:
    m = count(random, 2, 7)
    return numbers(random, 2), numbers(random, m), numbers(random, m)
