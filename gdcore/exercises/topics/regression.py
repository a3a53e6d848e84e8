"""Lesson 06."""

from dataclasses import replace

import numpy as np

import gdcore as gd
from gdcore._numerics.wording import number
from gdcore.exercises import Function, Mistake, NotYet, Value, usual
from gdcore.exercises.descents import loop_mistakes, path
from gdcore.exercises.numeric import Array
from gdcore.exercises.samples import LINE, START, floats, line, start_and_steps
from gdcore.exercises.topics.cost import COST, all_pairs, errors
from gdcore.exercises.topics.first_fit import GOOD_COST
from gdcore.exercises.values import require_positive


def quick_fit(alpha: float) -> str:
    require_positive("α", alpha)
    problem = gd.LeastSquares(*gd.datasets.thirteen_points())
    limit = 2 / problem.curvatures.max()
    if alpha >= limit:
        raise NotYet(f"That diverges: α must stay under {number(limit)} on these points.")
    cost = problem.cost(path(problem.gradient, floats(0, 0), alpha, 5)[-1])
    if cost >= GOOD_COST:
        size = "long" if alpha > limit / 2 else "short"
        raise NotYet(f"After 5 steps J = {number(cost)}. The steps are too {size}.")
    return f"After only 5 steps J = {number(cost)}."


def gradient(theta: Array, x: Array, y: Array) -> Array:
    # Written out, since the lab of lesson 06 calls it at every step of every frame.
    misses = errors(theta, x, y)
    return floats(misses.sum(), float(misses @ x)) / len(x)


EXERCISES = [
    Value("quick_fit", quick_fit, given=1e-5),
    replace(COST, name="cost"),
    Function(
        "gradient",
        gradient,
        example=LINE,
        inputs=line,
        mistakes=[
            usual.summed(lambda t, x, y: len(x) * gradient(t, x, y)),
            Mistake(
                "missing ½",
                "Both derivatives are twice too large. The ½ in J cancels the 2 from the square.",
                lambda t, x, y: 2 * gradient(t, x, y),
            ),
            Mistake(
                "½ left in",
                "Both derivatives are half the right size. The 2 from the square cancels the ½.",
                lambda t, x, y: gradient(t, x, y) / 2,
            ),
            usual.no_x(lambda t, x, y: np.full(2, errors(t, x, y).mean())),
            Mistake(
                "x outside the sum",
                "Multiply each error by its own x first. Then take the mean.",
                lambda t, x, y: errors(t, x, y).mean() * floats(1, x.mean()),
            ),
            usual.no_x(lambda t, x, y: errors(t, x, y).mean() * floats(1, t[1])),
            usual.divided_twice(lambda t, x, y: gradient(t, x, y) / len(x)),
            usual.broadcast(lambda t, x, y: [np.mean(all_pairs(t, x, y) * u) for u in (1, x)]),
        ],
    ),
    Function(
        "descent",
        lambda gradient, theta, alpha, steps: path(gradient, theta, alpha, steps),
        example=(*START, 3),
        inputs=start_and_steps,
        mistakes=[
            *loop_mistakes(lambda rows: rows),
            Mistake(
                "start left out",
                "The steps are right, but the first row should be the start.",
                lambda g, t, alpha, n: path(g, t, alpha, n)[1:],
            ),
            Mistake(
                "θ not updated",
                "Every step begins at the start. Give theta its new value each time.",
                lambda g, t, alpha, n: path(g, t, alpha, 1)[[0] + [1] * n],
            ),
            Mistake(
                "start recorded twice",
                "The start is there twice and the last θ is missing. Step first, then append.",
                lambda g, t, alpha, n: [t, *path(g, t, alpha, n - 1)],
            ),
            Mistake(
                "append outside the loop",
                "The path has only the start and the end. Append inside the loop, after each step.",
                lambda g, t, alpha, n: path(g, t, alpha, n)[[0, -1]],
            ),
            Mistake(
                "one array changed in place",
                "Every row is the same array, overwritten at each step. Make a new one each time.",
                lambda g, t, alpha, n: [path(g, t, alpha, n)[-1]] * (n + 1),
            ),
        ],
    ),
]
