"""Lesson 13: a probability curve, the sigmoid, and two costs for a wrong prediction."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import gdcore as gd
from gdcore.labs.parts import style
from gdcore.labs.parts.classes import LOOKS
from gdcore.logistic import sigmoid
from tools.figures.canvas import name_axes, panels, write

VERY_WRONG = -5  # the score that the lesson gives to a Gentoo


def line_or_curve() -> Figure:
    table = gd.read_table(gd.datasets.PENGUINS).dropna(subset="body_mass_g")
    mass, y = table["body_mass_g"].to_numpy(), (table["species"] == "Gentoo").to_numpy()
    across = np.linspace(2500, 6500, 200)
    figure, graphs = panels("A straight line", "An S-shaped curve")
    problems: list[Any] = [gd.LeastSquares(mass, y), gd.Logistic(mass, y)]
    for axes, problem in zip(graphs, problems, strict=True):
        for label, name, place in (
            (0, "other penguins", (5650, 0)),
            (1, "Gentoo", (3400, 1)),
        ):
            axes.plot(mass[y == label], y[y == label], **style.DATA | LOOKS[label])
            write(axes, place, name, LOOKS[label]["color"])
        heights = problem.predict(problem.minima[0], across)
        axes.plot(across, heights, **style.MODEL)
        name_axes(axes, "body mass (g)", "label y")
        axes.set(ylim=(-0.55, 1.55), yticks=[0, 0.5, 1])
    write(graphs[0], (3400, -0.35), "below 0", style.RED)
    write(graphs[0], (5650, 1.38), "above 1", style.RED)
    write(graphs[1], (5500, 0.45), "always between\n0 and 1", style.RED)
    return figure


def exponential_and_sigmoid() -> Figure:
    figure, (growing, squeezed) = panels("The exponential function", "The sigmoid")
    for axes, f, reach, name in (
        (growing, np.exp, 2.4, "$e^z$"),
        (squeezed, sigmoid, 6, "σ(z)"),
    ):
        z = np.linspace(-reach, reach, 200)
        axes.plot(z, f(z), **style.CURVE)
        name_axes(axes, "z", name)
        for at in np.array([-2, 0, 2]):
            axes.plot(at, f(at), **style.NOW)
            above = at - reach / 9, f(at) + f(z).max() / 16
            write(axes, above, f"{round(f(at), 2):g}")
    for height in (0, 1):
        squeezed.axhline(height, **style.GUIDE)
    return figure


def two_costs() -> Figure:
    figure, (squared, logarithmic) = panels("Squared error: ½(h − 1)²", "Cross-entropy: −log h")
    draw_cost(squared, lambda z: (sigmoid(z) - 1) ** 2 / 2, "almost flat", (-5.8, 0.57), 0.7)
    draw_cost(logarithmic, lambda z: -np.log(sigmoid(z)), "steep", (-4, 5), 7)
    return figure


def draw_cost(axes: Any, cost: Any, words: str, place: tuple[float, float], top: float) -> None:
    z, near = np.linspace(-7, 5, 200), np.array([-1.3, 1.3])
    slope = gd.derivative(cost, VERY_WRONG)
    axes.plot(z, cost(z), **style.CURVE)
    axes.plot(VERY_WRONG + near, cost(VERY_WRONG) + slope * near, **style.SLOPE | {"lw": 4})
    axes.plot(VERY_WRONG, cost(VERY_WRONG), **style.NOW)
    write(axes, place, f"{words}: slope {style.number(slope, 2)}", style.PURPLE, ha="left")
    name_axes(axes, "← wrong      score z of a Gentoo      right →", "cost")
    axes.set_ylim(-0.03 * top, top)


FIGURES = [line_or_curve, exponential_and_sigmoid, two_costs]
