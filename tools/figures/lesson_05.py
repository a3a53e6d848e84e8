"""The still pictures of lesson 05."""

import numpy as np
from matplotlib.figure import Figure

import gdcore as gd
from gdcore.labs.parts import style
from tools.figures.canvas import name_axes, panels, step_arrows
from tools.figures.lesson_03 import TEXT


def four_rates() -> Figure:
    rates = {0.05: "slow", 0.9: "overshoots", 1: "bounces", 1.05: "diverges"}
    figure, made = panels(*(f"α = {alpha}\n{name}" for alpha, name in rates.items()), height=3.2)
    theta = np.linspace(-5.2, 5.2, 200)
    for axes, alpha in zip(made, rates, strict=True):
        run = gd.descend(gd.landscapes.parabola, 3, alpha, steps=5)
        points = np.column_stack([run.path, run.costs])
        axes.plot(theta, theta**2, **style.CURVE)
        axes.plot(0, 0, **style.MINIMUM)
        axes.plot(*points.T, **style.PATH | {"ls": "", "ms": 5})
        if alpha > 0.5:  # the slow run's steps are too short for arrows
            step_arrows(axes, points, 1.3)
        axes.plot(*points[0], **style.START)
        axes.plot(*points[-1], **style.NOW)
        axes.set(xticks=[-3, 0, 3], yticks=[0, 10, 20])
        name_axes(axes, "θ", "J" if axes is made[0] else "")
    return figure


def three_parabolas() -> Figure:
    figure, (costs, slopes) = panels("Three parabolas J(θ)", "Their slopes J′(θ)", height=3.6)
    theta = np.linspace(-2, 2, 200)
    for curvature, formula, colour in (
        (1, "0.5θ²", style.BLUE),
        (2, "θ²", style.GREEN),
        (4, "2θ²", style.PURPLE),
    ):
        look = TEXT | {"color": colour}
        costs.plot(theta, curvature / 2 * theta**2, color=colour, lw=2.4)
        costs.text(2.1, 2 * curvature, f"{formula}:  L = {curvature}", **look)
        slopes.plot(theta, curvature * theta, color=colour, lw=2.4)
        rule = f"{curvature}θ".removeprefix("1")
        slopes.text(2.1, 2 * curvature, f"{rule}:  L = {curvature}", **look)
    slopes.axhline(0, **style.GUIDE)
    for axes, name in ((costs, "J"), (slopes, "J′")):
        axes.set(xlim=(-2.2, 4), xticks=range(-2, 3))
        name_axes(axes, "θ", name)
    return figure


def tilted_bowl() -> Figure:
    f = gd.landscapes.tilted_bowl
    titles = "A tilted bowl, from above", "The cost along the two lines"
    figure, (above, cut) = panels(*titles, height=3.7)
    grid = np.meshgrid(np.linspace(-3.4, 3.4, 201), np.linspace(-2.5, 2.5, 201))
    costs, levels = f.cost(np.dstack(grid)), [0, 1, 3, 6, 12, 20, 30, 60]
    above.contourf(*grid, costs, levels, colors=style.TERRAIN(np.linspace(0, 0.8, 7)))
    lines = above.contour(*grid, costs, levels[1:-1], colors=style.GREY, linewidths=0.7)
    way = np.array([1, -0.75])
    places = [np.sqrt(level / f.cost(way)) * way for level in levels[1:5]]
    above.clabel(lines, manual=places, fontsize=11, colors=style.INK)
    above.plot(0, 0, **style.MINIMUM | {"zorder": 5})
    along = np.linspace(-2, 2, 101)
    for direction, name, colour, line in (
        (np.array([1, 0]), "θ₀ axis", style.BLUE, "--"),
        (np.array([1, 1]) / np.sqrt(2), "diagonal", style.PURPLE, "-"),
    ):
        points = np.outer(along, direction)
        above.plot(*points.T, color=colour, ls=line, lw=2.4)
        above.text(*points[-1] + [0.05, 0.22], name, **TEXT | {"color": colour})
        cut.plot(along, f.cost(points), color=colour, ls=line, lw=2.4)
        words = f"{name}:\ncurvature {2 * f.cost(direction):.0f}"
        cut.text(2.1, f.cost(points[-1]) - 0.5, words, **TEXT | {"color": colour})
    above.set_aspect("equal")
    cut.set(xlim=(-2.2, 4), xticks=range(-2, 3))
    name_axes(above, "θ₀", "θ₁")
    name_axes(cut, "distance from the minimum", "J")
    return figure


FIGURES = [four_rates, three_parabolas, tilted_bowl]
