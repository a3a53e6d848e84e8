"""Lesson 06."""

from dataclasses import replace

import numpy as np

import gdcore as gd
from gdcore.exercises.answers import STUCK, errors, loop_mistakes, path
from gdcore.exercises.functions import BROADCAST, Function, Mistake
from gdcore.exercises.numeric import Array
from gdcore.exercises.samples import LINE, START, floats, line, start_and_steps
from gdcore.exercises.topics.cost import COST, all_pairs
from gdcore.exercises.values import NotYet, Value, require_positive


def quick_fit(alpha: float) -> str:
    require_positive("α", alpha)
    problem = gd.LeastSquares(*gd.datasets.thirteen_points())
    limit = 2 / problem.curvatures.max()
    if alpha >= limit:
        raise NotYet(f"That diverges: α must stay under {limit:.3g} on these points.")
    cost = problem.cost(path(problem.gradient, floats(0, 0), alpha, 5)[-1])
    if cost >= 12:
        went = "overshoot" if alpha > limit / 2 else "are too timid"
        raise NotYet(f"After 5 steps J = {cost:.2f}. The steps {went}.")
    return f"After only 5 steps J = {cost:.2f}."


def gradient(theta: Array, x: Array, y: Array) -> Array:
    # Written out, since the lab of lesson 06 calls it at every step of every frame.
    misses = errors(theta, x, y)
    return floats(misses.sum(), float(misses @ x)) / len(x)


def broadcast_mistake(x_is_column: bool, summed: bool) -> Mistake:
    def variant(theta: Array, x: Array, y: Array) -> Array:
        pairs = all_pairs(theta, x, y)
        weighted = pairs * (x[:, np.newaxis] if x_is_column else x)
        return floats(pairs.mean(), weighted.mean()) * (len(x) if summed else 1)

    return Mistake(*BROADCAST, variant)


EXERCISES = [
    Value("quick_fit", quick_fit, given=1e-5),
    replace(COST, name="cost"),
    Function(
        "gradient",
        gradient,
        example=LINE,
        inputs=line,
        mistakes=[
            Mistake(
                "wrong sign",
                "Yours points downhill; the gradient points uphill. The error is h(x) − y.",
                lambda t, x, y: -gradient(t, x, y),
            ),
            Mistake(
                "missing 1/m, a sum for a mean",
                "Both slopes are m times too big. J averages over the points, so its slopes do.",
                lambda t, x, y: len(x) * gradient(t, x, y),
            ),
            Mistake(
                "missing ½",
                "Both slopes are twice too big. The ½ in J cancels the 2 from the square.",
                lambda t, x, y: 2 * gradient(t, x, y),
            ),
            Mistake(
                "½ left in",
                "Both slopes are half their size. The 2 from the square cancels the ½ in J.",
                lambda t, x, y: gradient(t, x, y) / 2,
            ),
            Mistake(
                "missing factor x",
                "The slope for θ₀ is right. When θ₁ rises by 1, how much does h(x) rise?",
                lambda t, x, y: np.full(2, errors(t, x, y).mean()),
            ),
            Mistake(
                "x outside the sum",
                "Each error goes with its own x, before anything is averaged.",
                lambda t, x, y: errors(t, x, y).mean() * floats(1, x.mean()),
            ),
            Mistake(
                "θ₁ in place of x",
                "The slope for θ₀ is right. It is θ₁ that moves: what multiplies it in h(x)?",
                lambda t, x, y: errors(t, x, y).mean() * floats(1, t[1]),
            ),
            broadcast_mistake(x_is_column=True, summed=False),
            broadcast_mistake(x_is_column=True, summed=True),
            broadcast_mistake(x_is_column=False, summed=False),
            broadcast_mistake(x_is_column=False, summed=True),
        ],
    ),
    Function(
        "descent",
        path,
        example=(*START, 3),
        inputs=start_and_steps,
        mistakes=[
            *loop_mistakes(lambda rows: rows),
            Mistake(
                "start left out",
                "The steps are right, but the path begins where θ began.",
                lambda g, t, alpha, n: path(g, t, alpha, n)[1:],
            ),
            Mistake(*STUCK, lambda g, t, alpha, n: path(g, t, alpha, 1)[[0] + [1] * n]),
            Mistake(
                "start recorded twice",
                "The start is there twice and the last θ is missing. Step first, then append.",
                lambda g, t, alpha, n: [t, *path(g, t, alpha, n - 1)],
            ),
            Mistake(
                "only the last θ",
                "That is where the run ends. The path is every θ on the way.",
                lambda g, t, alpha, n: path(g, t, alpha, n)[-1],
            ),
            Mistake(
                "one array changed in place",
                "Every row is the same array, overwritten at each step. Make a new one each time.",
                lambda g, t, alpha, n: [path(g, t, alpha, n)[-1]] * (n + 1),
            ),
        ],
    ),
]
