"""Lesson 10: the steps that small batches suggest, epochs, noise and decay."""

from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

import gdcore as gd
from gdcore.labs.parts import style
from tools.figures.canvas import arrow, blank_page, panels

FLIPPER, GRAMS = gd.datasets.penguins()
PROBLEM = gd.LeastSquares(gd.standardise(FLIPPER).values, GRAMS / 1000)
ARROWS = 30


def _map(axes: Any, across: Any, up: Any, levels: list[float], labelled_along: float) -> None:
    """Contours of J, each with its value at the angle `labelled_along` from the minimum."""
    grid = np.meshgrid(np.linspace(*across), np.linspace(*up))
    costs = np.apply_along_axis(PROBLEM.cost, 0, np.array(grid))
    lines = axes.contour(*grid, costs, levels, colors=style.CONTOUR, linewidths=1)
    radii = np.sqrt(2 * (np.array(levels) - PROBLEM.cost(PROBLEM.optimum)))  # the bowl is round
    places = PROBLEM.optimum + np.outer(radii, [np.cos(labelled_along), np.sin(labelled_along)])
    axes.clabel(lines, manual=places, fmt="%g", fontsize=11, colors=style.GREY)
    axes.plot(*PROBLEM.optimum, **style.MINIMUM | {"zorder": 6})
    axes.set(xlim=across, ylim=up, aspect="equal")
    axes.set_xlabel("θ₀", size=12)
    axes.set_ylabel("θ₁", size=12, rotation=0, labelpad=8)


def _close_up(axes: Any, reach: float, levels: list[float]) -> None:
    across, up = np.add.outer(PROBLEM.optimum, [-reach, reach])
    _map(axes, across, up, levels, 3 * np.pi / 4)


def _batch_arrows(axes: Any, theta: np.ndarray, size: int, alpha: float) -> None:
    gradient = PROBLEM.minibatch_gradient(size)
    for _ in range(ARROWS):
        arrow(axes, theta, theta - alpha * gradient(theta), to_rgba(style.BLUE, 0.55), 1)


def directions() -> Figure:
    figure, graphs = panels("Each thin arrow uses 1 penguin", "Each thin arrow uses 10 penguins")
    start, alpha = np.zeros(2), 0.4
    for axes, size in zip(graphs, [1, 10], strict=True):
        _map(axes, (-1, 7.5), (-3.2, 4.4), [0.5, 2, 4.5], np.pi / 2)
        _batch_arrows(axes, start, size, alpha)
        full = -alpha * PROBLEM.gradient(start)
        arrow(axes, start, start + full, style.RED, 3.5)
        axes.plot(*start, **style.START)
        pointer = {"arrowstyle": "-", "color": style.RED, "linestyle": ":"}
        axes.annotate("all penguins", full, (3.3, -2.85), size=12, c=style.RED, arrowprops=pointer)
    return figure


def epochs() -> Figure:
    figure, axes = blank_page(2.7, (-2.6, 14), (4.4, -0.6))
    random, m, size = np.random.default_rng(0), 12, 4
    middle: dict[str, Any] = {"size": 13, "ha": "center", "va": "center"}
    for epoch in range(2):
        top = 2.2 * epoch
        axes.text(-1.4, top + 0.5, f"epoch {epoch + 1}", weight="bold", **middle)
        for batch, rows in enumerate(random.permutation(m).reshape(-1, size)):
            left, step = batch * (size + 0.7), epoch * m // size + batch + 1
            for place, row in enumerate(rows):
                fill = to_rgba(style.BLUE, 0.2)
                axes.add_patch(Rectangle((left + place, top), 1, 1, fc=fill, ec=style.INK))
                axes.text(left + place + 0.5, top + 0.5, str(row), **middle)
            axes.text(left + size / 2, top + 1.45, f"the batch for step {step}", **middle)
    return figure


def noise() -> Figure:
    sizes = [1, 4, 16]
    figure, graphs = panels(*(f"Batch size {size}" for size in sizes))
    for axes, size in zip(graphs, sizes, strict=True):
        _close_up(axes, 1.1, [0.3, 0.7])
        _batch_arrows(axes, PROBLEM.optimum, size, alpha=1)
    return figure


def decay() -> Figure:
    figure, (rates, *maps) = panels("Two schedules", "Fixed α", "Decaying α")
    steps, half_life = np.arange(3 * PROBLEM.m), PROBLEM.m / 3
    rates.plot(steps, np.full(len(steps), 0.1), c=style.INK, lw=2, ls="--")
    rates.plot(steps, 0.1 * 0.5 ** (steps / half_life), c=style.BLUE, lw=2)
    rates.text(650, 0.104, "fixed", size=12)
    rates.text(300, 0.025, "decaying", size=12, c=style.BLUE)
    rates.set(ylim=(0, 0.12), box_aspect=1)
    rates.set_xlabel("step", size=12)
    rates.set_ylabel("α", size=12, rotation=0, labelpad=8)
    schedules: list[Any] = [0.1, gd.decay(0.1, half_life)]
    for axes, alpha in zip(maps, schedules, strict=True):
        run = gd.descend(PROBLEM, [0, 0], alpha, PROBLEM.minibatch_gradient(1), steps=len(steps))
        _close_up(axes, 0.45, [0.12, 0.2])
        axes.plot(*run.path.T, c=style.BLUE, alpha=0.3, lw=0.5)
        last = run.path[-PROBLEM.m :]
        axes.plot(*last.T, c=style.RED, lw=0.7, marker=".", ms=4, zorder=7)
        pointer = {"arrowstyle": "-", "color": style.INK, "linestyle": ":"}  # unlike the path
        lowest, below = last[last[:, 1].argmin()], PROBLEM.optimum - [0.2, 0.39]
        axes.annotate("last epoch", lowest, below, size=12, c=style.RED, arrowprops=pointer)
    return figure


FIGURES = [directions, epochs, noise, decay]
