"""Lesson 07."""

import numpy as np

import gdcore as gd
from gdcore.exercises.functions import Function, Mistake
from gdcore.exercises.numeric import Array
from gdcore.exercises.samples import between, count, floats, numbers
from gdcore.exercises.values import NotYet, Value, require_positive
from gdcore.regression import original_theta


def round_valley(scale: float) -> str:
    require_positive("The scale", scale)
    curvatures = np.array([2, 200 / np.square(scale)])
    condition = curvatures.max() / curvatures.min()
    found = f"The curvatures are 2 and {curvatures[1]:.4g}: condition number {condition:.4g}."
    if condition >= 1.1:
        raise NotYet(f"{found} Make them equal.")
    return f"{found} One α now suits both directions."


def is_flat(slope: Array, alpha: float) -> bool:
    return bool(np.linalg.norm(slope) < 0.001)


def has_arrived(slope: Array, alpha: float) -> np.bool:
    drop = alpha * np.sum(slope**2)
    return drop < 0.001**2


def standardised(x: Array) -> Array:
    return gd.standardise(x).values


def convert_back(theta: Array, mean: float, spread: float) -> Array:
    return original_theta(theta, mean, spread)


EXERCISES = [
    Value("round_valley", round_valley, given=1),
    Function(
        "has_arrived",
        is_flat,
        example=(floats(3, 4), 1e-13),
        inputs=lambda r: (numbers(r, 2) / 10 ** count(r, 3, 4), 10.0 ** count(r, -4, 1)),
        edge_cases=[
            (floats(3, 4), 1e-5),
            (floats(0.0006, -0.0006), 10.0),
            (floats(0, -0.002), 1.0),
            (floats(0.0008, 0.0008), 1.0),
        ],
        unneeded=["alpha"],
        bug=Mistake(
            "a small drop taken for a minimum",
            "A tiny α makes the drop tiny anywhere. What is small only where the ground is flat?",
            has_arrived,
        ),
        mistakes=[
            Mistake(
                "a small step taken for a minimum",
                "A tiny α makes the step tiny anywhere. Should α come into it at all?",
                lambda slope, alpha: is_flat(alpha * slope, alpha),
            ),
            Mistake(
                "missing square root",
                "You compare the square of the length with 0.001, not the length itself.",
                lambda slope, alpha: slope @ slope < 0.001,
            ),
            Mistake(
                "entries, not length",
                "Each entry can be under 0.001 while the arrow is longer. Remember Pythagoras.",
                lambda slope, alpha: np.all(np.abs(slope) < 0.001),
            ),
        ],
    ),
    Function(
        "standardise",
        standardised,
        example=(floats(1, 2, 6),),
        inputs=lambda random: (numbers(random, count(random, 4, 7)),),
        mistakes=[
            Mistake(
                "not centred", "The spread is 1, but the mean is not 0.", lambda x: x / x.std()
            ),
            Mistake(
                "not scaled", "The mean is 0, but the spread is not 1.", lambda x: x - x.mean()
            ),
            Mistake(
                "missing square root",
                "You divide by the variance, which is the square of the spread.",
                lambda x: standardised(x) / x.std(),
            ),
            Mistake(
                "missing brackets",
                "Python divides before it subtracts.",
                lambda x: x - x.mean() / x.std(),
            ),
            Mistake(
                "scaled by the range",
                "That runs from 0 to 1. Standardising uses the mean and the standard deviation.",
                lambda x: (x - x.min()) / np.ptp(x),
            ),
            Mistake(
                "m − 1 for m",
                "Statisticians often divide by m − 1. This course's spread divides by m.",
                lambda x: (x - x.mean()) / x.std(ddof=1),
            ),
            Mistake(
                "missing 1/m, a sum for a mean",
                "Your spread adds the squared distances, and should average them.",
                lambda x: standardised(x) / np.sqrt(len(x)),
            ),
        ],
    ),
    Function(
        "convert_back",
        convert_back,
        example=(floats(10, 6), 3.0, 4.0),
        inputs=lambda random: (numbers(random, 2), between(random, 1, 9), between(random, 2, 5)),
        mistakes=[
            Mistake(
                "intercept not converted",
                "The slope is right. But θ₀ is the height at x = mean, and you want it at x = 0.",
                lambda t, mean, spread: convert_back(t, 0, spread),
            ),
            Mistake(
                "wrong sign",
                "The slope is right. Going from x = mean back to x = 0, does a rising line rise?",
                lambda t, mean, spread: convert_back(t, -mean, spread),
            ),
            Mistake(
                "multiplied by the spread",
                "θ₁ is the rise over one whole spread. What is the rise over one unit of x?",
                lambda t, mean, spread: convert_back(t, mean, 1 / spread),
            ),
            Mistake(
                "θ₁ left out of the intercept",
                "The slope is right. θ₁ multiplies the whole of z, the part with the mean too.",
                lambda t, mean, spread: (t[0] - mean / spread, t[1] / spread),
            ),
            Mistake(
                "old slope in the intercept",
                "The slope is right. The mean is in units of x, so it needs the slope in those.",
                lambda t, mean, spread: convert_back(t, mean * spread, spread),
            ),
        ],
    ),
]
