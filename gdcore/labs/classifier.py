"""Logistic regression, step by step: a probability curve for one feature, a boundary for two."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

import gdcore as gd
from gdcore._numerics.inputs import as_point, feature_names
from gdcore.labs.parts import progress, sliders, style
from gdcore.labs.parts.classes import SURE, draw_classes
from gdcore.labs.parts.views import CostView, moving, padded
from gdcore.live import Lab, Scene
from gdcore.logistic import sigmoid
from gdcore.regression import Standardised

POOR_START = (0, 2, -3)  # for the penguins: the boundary has far to turn
MOST_DRAWN = 1000  # examples
LEGEND = 20  # pixels between the title and the axes, where no moving line can cross it
FAR = 30  # standard deviations: well outside the picture


def classifier(
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    start: ArrayLike | None = None,
    alpha: float = 1.0,
    steps: int = 100,
) -> Lab:
    """Classify the penguins, or your own `x` (one or two columns) with labels `y` (0 or 1).

    x is standardised, so the same rates suit all data. `start` is a θ for the standardised x.
    """
    if x is None and y is None:
        table = gd.read_table(gd.datasets.PENGUINS).dropna(subset="body_mass_g")
        x, y = table[["flipper_length_mm", "body_mass_g"]], table["species"] == "Gentoo"
        start = POOR_START if start is None else start
    if x is None or y is None:
        raise ValueError("Give both x and y, or neither.")
    scaled = gd.standardise(x)
    problem = gd.Logistic(scaled.values, y)
    if (count := problem.dimensions - 1) > 2:
        raise ValueError(f"This lab can draw one or two features, but x has {count}.")
    first = problem.start if start is None else as_point(start, "start", count + 1)
    names, features = feature_names(x, count), np.asarray(x, dtype=float).reshape(-1, count)

    title = "The probability of label 1" if count == 1 else "The decision boundary"
    figure, (data, cost) = style.panels(title, "The cost", widths=(1.7, 1))
    drawn = slice(None, None, 1 + problem.m // MOST_DRAWN)
    points = np.column_stack([features, problem.y])[drawn, :2]
    draw_classes(data, points, problem.y[drawn])
    data.set_position(np.subtract(data.get_position().bounds, (0, 0, 0, LEGEND / style.HEIGHT)))
    data.title.set_y(1 + LEGEND / data.bbox.height)
    data.set_xlim(padded(features[:, 0].min(), features[:, 0].max()))
    data.set_ylim(padded(*((0, 1) if count == 1 else (features[:, 1].min(), features[:, 1].max()))))
    style.label(data, *(*names, "h(x)")[:2])
    show_model = (probability_curve if count == 1 else boundary)(data, scaled)
    rings = moving(data, style.START, color=style.INK, mfc="none", ms=8, mew=0.8, label="wrong")
    above = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "borderaxespad": 0}
    style.legend(data, ncols=5, columnspacing=0.8, **above)

    top = max(problem.cost(first), np.log(2))
    least = problem.cost(problem.minima).min(initial=top)
    floor = least / 2 if len(problem.minima) else top / 10_000
    curve = CostView(cost, steps, (floor, 4 * top), log=True, height="cost J")
    if len(problem.minima):
        curve.mark(least)

    def update(alpha: float, step: int) -> str:
        run = gd.descend(problem, first, alpha, steps=step)
        is_right = (problem.predict(run.theta) > 0.5) == problem.y
        show_model(run.theta)
        rings.set_data(*points[~is_right[drawn]].T)
        curve.show(run.path, run.costs)
        return (
            f"{progress.when(run)}, θ = {style.point(run.theta)} and J = {style.number(run.cost)}. "
            f"{is_right.sum():,} of {problem.m:,} examples are classified correctly.\n"
            + (progress.judgement(run) if step == steps else progress.outlook(run))
        )

    alt = f"{title}, drawn over {problem.m:,} examples of two classes, and the cost at each step."
    controls = {"alpha": sliders.rate(alpha, 0.01, 300), "step": sliders.step(steps)}
    return Lab(Scene(figure, update, alt=alt), controls, fixed=True)


def probability_curve(axes: Any, scaled: Standardised) -> Callable[[np.ndarray], None]:
    """Add h(x) to the axes, and give the function that moves it to a θ."""
    left, right = axes.get_xlim()
    across = np.linspace(left, right, 200)
    axes.axhline(0.5, **style.GUIDE)
    line = moving(axes, style.MODEL, label="h(x)")

    def show(theta: np.ndarray) -> None:
        intercept, slope = scaled.original_theta(theta)
        line.set_data(across, sigmoid(intercept + slope * across))

    return show


def boundary(axes: Any, scaled: Standardised) -> Callable[[np.ndarray], None]:
    """Add the lines where h is 0.1, 0.5 and 0.9, and shade the side that is given label 1."""
    shade = Polygon(np.zeros((4, 2)), color=style.BLUE, alpha=0.1, lw=0, animated=True, zorder=0)
    axes.add_artist(shade)
    middle = moving(axes, style.MODEL, label="h = 0.5")
    sides = moving(axes, style.MODEL, lw=1, ls="--", label="h = 0.1, 0.9")

    def show(theta: np.ndarray) -> None:
        steepness = np.hypot(*theta[1:]) or 1  # with no slopes, every line shrinks to a point
        across, up = uphill = theta[1:] / steepness
        along = FAR * np.array([[-up, across], [up, -across]])

        def ends(score: float) -> np.ndarray:
            distance = np.clip((score - theta[0]) / steepness, -FAR, FAR)
            return scaled.mean + scaled.spread * (distance * uphill + along)

        middle.set_data(*ends(0).T)
        sides.set_data(*np.vstack([ends(-SURE), [np.nan, np.nan], ends(SURE)]).T)
        shade.set_xy(np.vstack([ends(0), ends(np.inf)[::-1]]))

    return show
