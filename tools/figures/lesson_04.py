"""The still pictures of lesson 04."""

import numpy as np
from matplotlib.figure import Figure

from gdcore.labs.parts import style
from tools.figures.canvas import name_axes, panels, step_arrows
from tools.figures.lesson_03 import TEXT

DOT = style.NOW | {"ms": 9}


def against_the_slope() -> Figure:
    figure, (axes,) = panels("One step on J(θ) = θ², from three places")
    theta = np.linspace(-4, 4, 200)
    axes.plot(theta, theta**2, **style.CURVE)
    axes.plot(0, 0, **style.MINIMUM)
    for start, words, place in (
        (-3, "negative slope:\nmove right", (-2.25, 9.6)),
        (3, "steep positive slope:\nmove left", (0.5, 9.6)),
        (1.5, "gentle positive slope:\na shorter move", (-0.95, 3.7)),
    ):
        slope, run = 2 * start, np.array([-0.5, 0.5])
        axes.plot(start + run, start**2 + slope * run, **style.SLOPE)
        axes.plot(start, start**2, **DOT)
        step_arrows(axes, [(start, start**2), (start - 0.1 * slope, start**2)], 2, gap=0)
        axes.text(*place, words, **TEXT)
    axes.set_yticks([0, 5, 10, 15])
    name_axes(axes, "θ", "J")
    return figure


def small_and_large_step() -> Figure:
    titles = "α = 0.1: the tangent is a good guide", "α = 1.1: the tangent is a bad guide"
    figure, both = panels(*titles)
    theta = np.linspace(-4.5, 4.5, 200)
    for axes, alpha in zip(both, (0.1, 1.1), strict=True):
        new = 3 - alpha * 6
        promised = 9 + 6 * (new - 3)
        axes.plot(theta, theta**2, **style.CURVE)
        axes.plot(theta, 9 + 6 * (theta - 3), **style.SLOPE | {"lw": 1.6})
        axes.plot(3, 9, **style.START)
        axes.plot([new, new], [promised, new**2], **style.GUIDE)
        axes.plot(new, new**2, **DOT)
        axes.plot(new, promised, "s", color=style.PURPLE, ms=7)
        for words, point, offset, side, colour in (
            ("start: 9", (3, 9), (8, -12), "left", style.BLUE),
            (f"curve: {new**2:.4g}", (new, new**2), (4, 18), "right", style.RED),
            (f"tangent: {promised:.4g}", (new, promised), (12, -7), "left", style.PURPLE),
        ):
            look = TEXT | {"color": colour, "ha": side if new > 0 else "left"}
            axes.annotate(style.typeset(words), point, offset, textcoords="offset points", **look)
        name_axes(axes, "θ", "J")
    both[0].set(xlim=(1.6, 3.6), ylim=(1, 13), xticks=[2, 2.4, 3])
    both[1].set(xlim=(-4.5, 5.4), ylim=(-38, 25))
    return figure


def log_axis() -> Figure:
    titles = "Ordinary axis: each mark adds 2", "Log axis: each mark multiplies by 10"
    figure, (ordinary, log) = panels(*titles)
    steps = np.arange(31)
    costs = (3 * 0.8**steps) ** 2
    for axes in (ordinary, log):
        axes.plot(steps, costs, **style.PATH)
        axes.grid(axis="y", color="#dddddd")
        for step in (10, 20, 30):
            axes.plot(step, costs[step], **DOT)
            words = np.format_float_positional(costs[step], 2, fractional=False, unique=False)
            place = {"xytext": (-12, 14) if axes is ordinary else (6, 8), "ha": "left"}
            axes.annotate(words, (step, costs[step]), textcoords="offset points", **place, **TEXT)
        axes.set_xlim(-1, 40)
        name_axes(axes, "step", "J")
    log.set_yscale("log")
    marks = 10.0 ** np.arange(-5, 2)
    log.set_yticks(marks, [f"{mark:.5f}".rstrip("0").rstrip(".") for mark in marks])
    log.minorticks_off()
    return figure


FIGURES = [against_the_slope, small_and_large_step, log_axis]
