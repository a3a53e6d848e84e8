"""Lesson 11: a corner, and a step out of the domain."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from gdcore.labs.parts import style
from tools.figures.canvas import name_axes, panels, step_arrows


def _steps(axes: Any, xs: Any, heights: Any) -> None:
    points = np.column_stack([xs, heights])
    step_arrows(axes, points, 1.6)
    axes.plot(*points.T, **style.PATH | {"ls": "", "ms": 6})
    axes.plot(*points[0], **style.START)


def corner() -> Figure:
    figure, (smooth, sharp) = panels("A smooth minimum", "A corner", height=3.3)
    x, alpha = np.linspace(-2, 3, 501), 0.8
    curves: list[Any] = [(smooth, lambda x: x**2 / 3, lambda x: 2 * x / 3), (sharp, abs, np.sign)]
    for axes, cost, slope in curves:
        path = [2.7]
        for _ in range(6):
            path.append(path[-1] - alpha * slope(path[-1]))
        axes.plot(x, cost(x), **style.CURVE | {"color": style.CONTOUR})
        _steps(axes, path, cost(np.array(path)))
        name_axes(axes, "x", "J")
    smooth.text(0, 1.7, "the slope shrinks,\nso the steps shrink", size=12, ha="center")
    sharp.text(
        -0.1, 2.2, "the slope is always 1 or −1,\nso the steps stay long", size=12, ha="center"
    )
    return figure


def outside_the_domain() -> Figure:
    figure, (axes,) = panels("J = x² − 4√x", height=3.3)
    axes.set(xlim=(-2, 4.5), ylim=(-4, 11), xlabel="x", ylabel="J")
    x = np.linspace(0, np.sqrt(4.3), 200) ** 2  # dense near 0, where the curve is steep
    costs, start = x**2 - 4 * np.sqrt(x), 4
    height, slope = start**2 - 4 * np.sqrt(start), 2 * start - 2 / np.sqrt(start)
    end = start - 0.7 * slope
    axes.plot(x, costs, **style.CURVE)
    axes.axvspan(-2, 0, color=style.GREY, alpha=0.15, lw=0)
    axes.plot(x[costs.argmin()], costs.min(), **style.MINIMUM)
    axes.plot(start, height, **style.START)
    step_arrows(axes, [(start, height), (end, height)], 2, gap=2, shrinkA=6)
    words = style.typeset(f"one step, from x = {start} to x = {end:.1f}")
    axes.text(1.7, height + 0.6, words, size=12, c=style.BLUE, ha="center")
    axes.text(-1, 2, "outside the domain:\nJ has no value here", size=12, ha="center")
    axes.text(1, -1.7, "the minimum", size=12, ha="center", c=style.GREEN)
    return figure


FIGURES = [corner, outside_the_domain]
