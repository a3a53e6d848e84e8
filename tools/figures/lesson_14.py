"""Still pictures for lesson 14."""

from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

import gdcore as gd
from gdcore.labs.parts import style
from gdcore.labs.parts.classes import LOOKS
from gdcore.logistic import sigmoid
from tools.figures.canvas import arrow, panels

REACH = 2.4
X1, X2 = np.meshgrid(*[np.linspace(-REACH, REACH, 161)] * 2)
SIDES = LinearSegmentedColormap.from_list("sides", ["#c4c7ca", "white", "#9cc8e1"])
CENTRED: dict[str, Any] = {"ha": "center", "va": "center"}


def plane(axes: Any) -> None:
    axes.set(xlim=(-REACH, REACH), ylim=(-REACH, REACH), aspect=1, xticks=[], yticks=[])
    axes.spines[:].set(visible=True, color=style.GREY)


def points(axes: Any, x: np.ndarray, y: np.ndarray, size: float = 4.5) -> None:
    for label, look in enumerate(LOOKS):
        axes.plot(*x[y == label].T, **style.DATA | look | {"ms": size}, label=f"label {label}")


def shade(axes: Any, values: np.ndarray) -> None:
    """Blue where the values are positive, grey where they are negative, and a line between."""
    axes.contourf(X1, X2, values.clip(-1, 1), np.linspace(-1, 1, 21), cmap=SIDES)
    axes.contour(X1, X2, values, [0], colors=style.RED, linewidths=2.4, zorder=5)
    plane(axes)


def best_line(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, int]:
    """The θ of the line that puts most points on their correct side, and how many those are."""
    angles = np.radians(np.arange(0, 360, 0.25))
    ways = np.array([np.cos(angles), np.sin(angles)])
    order = np.argsort(x @ ways, axis=0)
    correct = y.sum() + np.cumsum(1 - 2 * y[order], axis=0)[:-1]  # with a cut after each point
    cut, way = np.unravel_index(correct.argmax(), correct.shape)
    offset = (x[order[cut : cut + 2, way]] @ ways[:, way]).mean()
    return np.append(-offset, ways[:, way]), int(correct.max())


def no_line() -> Figure:
    shapes = gd.datasets.ring, gd.datasets.corners, gd.datasets.moons
    figure, graphs = panels("", "", "")
    for axes, shape in zip(graphs, shapes, strict=True):
        theta, correct = best_line(*shape())
        shade(axes, 2 * (theta[0] + theta[1] * X1 + theta[2] * X2))
        points(axes, *shape())
        axes.title.set_text(f"{shape.__name__.capitalize()}: {correct} of 200 correct")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def one_unit() -> Figure:
    figure, (curve, above) = panels("The function tanh", "One unit: a = tanh(1 + x₁ − 2x₂)")
    z = np.linspace(-3.5, 3.5, 200)
    curve.plot(z, np.tanh(z), **style.CURVE)
    curve.axhline(0, **style.GUIDE)
    for at, place in ((0, (0.3, -0.3)), (2, (1.4, 0.45))):
        a, near = np.tanh(at), np.array([-0.7, 0.7])
        curve.plot(at + near, a + (1 - a**2) * near, **style.SLOPE)
        curve.plot(at, a, **style.NOW)
        curve.text(*place, f"a = {a:.3g}\nslope {1 - a**2:.1g}", color=style.PURPLE, va="center")
    curve.set(xlabel="z", ylabel="a", yticks=[-1, 0, 1])
    shade(above, np.tanh(1 + X1 - 2 * X2))
    above.set(xticks=[-2, 0, 2], yticks=[-2, 0, 2], xlabel="x₁", ylabel="x₂")
    above.text(0.8, -1.4, "a is near 1", **CENTRED)
    above.text(-0.8, 1.8, "a is near −1", **CENTRED)
    above.text(0.7, 0.45, "a = 0", color=style.RED, rotation=26.6)
    return figure


def three_units() -> Figure:
    figure, graphs = panels(
        "Unit 1: a₁", "Unit 2: a₂", "Unit 3: a₃", "a₁ + a₂ + a₃ − 1.5", height=2.6
    )
    angles = np.radians([90, 210, 330])
    units = [np.tanh(2 * (0.85 - X1 * np.cos(t) - X2 * np.sin(t))) for t in angles]
    for axes, values in zip(graphs, [*units, np.sum(units, axis=0) - 1.5], strict=True):
        shade(axes, values)
        points(axes, *gd.datasets.ring(), size=3)
    return figure


def node(axes: Any, place: Any, text: str, colour: str = style.INK, shape: str = "circle") -> None:
    box = {"boxstyle": f"{shape},pad=0.45", "fc": "white", "ec": colour, "lw": 1.8}
    axes.text(*place, text, bbox=box, size=13, zorder=3, **CENTRED)


def network(backward: bool) -> tuple[Figure, Any]:
    """The inputs, three hidden units and the output. Going backward, one route stands out."""
    figure, (axes,) = panels("", height=3.4)
    axes.set(xlim=(-0.5, 10.4), ylim=(-1.75, 1.75))
    axes.set_axis_off()
    colour = "#c4c7ca" if backward else style.INK
    for height, name, number in zip((1, 0, -1), (" 1 ", "x₁", "x₂"), "₁₂₃", strict=True):
        for other in (1, 0, -1):
            axes.plot([0, 3], [height, other], color=colour, lw=1)
        axes.plot([3, 5, 8], [height, height, 0], color=colour, lw=1)
        for across, text in ((0, name), (3, f"z{number}"), (5, f"a{number}")):
            node(axes, (across, height), text, colour)
    axes.plot([8, 10], [0, 0], color=colour, lw=1)
    node(axes, (8, 0), " s ", colour)
    node(axes, (10, 0), " J " if backward else " h ", colour)
    return figure, axes


def layers() -> Figure:
    figure, axes = network(backward=False)
    for across, text in ((0.0, "Inputs"), (4, "Hidden layer"), (9, "Output")):
        axes.text(across, 1.6, text, weight="bold", **CENTRED)
    for across, text in ((1.5, "9 weights, W"), (6.7, "3 weights, v, and a bias, b")):
        axes.text(across, -1.55, text, color=style.BLUE, **CENTRED)
    for height in (1, 0, -1):
        axes.text(4, height + 0.17, "tanh", **CENTRED)
    axes.text(9, 0.17, "sigmoid", **CENTRED)
    return figure


def one_route() -> Figure:
    figure, axes = network(backward=True)
    route = np.array([(10, 0), (8, 0), (5, 1), (3, 1), (0, 0)])
    factors = {
        "h − y": (9, 0.25),
        "× v₁": (6.7, 0.75),
        "× (1 − a₁²)": (4, 1.4),
        "× x₁": (1.75, 0.83),
    }
    for tail, head, (text, place) in zip(route, route[1:], factors.items(), strict=False):
        gap = 0.42 * (head - tail) / np.linalg.norm((head - tail) * (1, 1.2))
        arrow(axes, tail + gap, head - gap, style.PURPLE)
        axes.text(*place, text, color=style.PURPLE, size=13, **CENTRED)
    formula = "For one example, and w from x₁ to unit 1:   ∂J/∂w = (h − y) × v₁ × (1 − a₁²) × x₁"
    axes.text(5, -1.6, formula, color=style.PURPLE, size=13, **CENTRED)
    return figure


def chain() -> Figure:
    x, w, v, y = 2, 0.3, 1.5, 1
    a = np.tanh(z := w * x)
    h = sigmoid(s := v * a)
    values = {"w": w, "z": z, "a": a, "s": s, "J": -np.log(h)}
    forward = f"z = wx\nx = {x}", "a = tanh z", f"s = va\nv = {v}", f"h = {h:.2f}\nJ = −log h"
    factors = {"× x": x, "× (1 − a²)": 1 - a**2, "× v": v, "× (h − y)": h - y}
    slopes = np.cumprod([1, *reversed(factors.values())])[::-1]

    figure, (axes,) = panels("")
    axes.set(xlim=(-0.35, 4.35), ylim=(-0.7, 1.85))
    axes.set_axis_off()
    for i, ((name, value), slope) in enumerate(zip(values.items(), slopes, strict=True)):
        node(axes, (i, 1), f"{name}\n{style.number(value, 2)}", shape="round")
        node(axes, (i, -0.2), f"∂J/∂{name}\n{style.number(slope, 2)}", style.PURPLE, "round")
    for i, (step, (name, factor)) in enumerate(zip(forward, factors.items(), strict=True)):
        arrow(axes, (i + 0.22, 1), (i + 0.78, 1), style.INK)
        axes.text(i + 0.5, 1.08, step, ha="center", va="bottom")
        arrow(axes, (i + 0.78, -0.2), (i + 0.22, -0.2), style.PURPLE)
        axes.text(i + 0.5, -0.05, name, color=style.PURPLE, **CENTRED)
        axes.text(i + 0.5, -0.38, f"× {style.number(factor, 2)}", color=style.PURPLE, **CENTRED)
    axes.text(-0.2, 1.65, "Forward: the values", weight="bold")
    axes.text(4.2, 0.3, "Backward: the slopes", weight="bold", color=style.PURPLE, ha="right")
    return figure


FIGURES = [no_line, one_unit, three_units, layers, chain, one_route]
