"""Empty graphs, words and arrows in the course's look."""

from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

import gdcore as gd
from gdcore.labs.parts import style

WIDTH, TEXT_SIZE = 9, 12  # inches, points: large enough for a slide
LOOK: dict[Any, Any] = {  # matplotlib's settings while a picture is drawn
    "font.size": TEXT_SIZE - 0.5,
    "axes.titlesize": TEXT_SIZE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.constrained_layout.wspace": 0.05,
    "figure.constrained_layout.h_pad": 0.08,
}


def panels(
    *titles: str, cube: int | None = None, height: float = 3.4, **options: Any
) -> tuple[Figure, Any]:
    """A figure and its axes, side by side, one for each title. Panel `cube` is 3D."""
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    made = figure.subplots(1, len(titles), squeeze=False, **options)[0]
    if cube is not None:
        made[cube].remove()
        place = made[cube].get_subplotspec()
        made[cube] = figure.add_subplot(place, projection="3d", computed_zorder=False)
    for axes, title in zip(made, titles, strict=True):
        axes.set_title(title)
    return figure, made


def name_axes(axes: Any, across: str, up: str) -> None:
    axes.set(xlabel=across, ylabel=up)


def stand_symbols_upright(figure: Figure) -> None:
    """A lone J on its side is hard to read."""
    for axes in figure.axes:
        if axes.name != "3d" and len(axes.get_ylabel()) <= 2:
            axes.yaxis.label.set(rotation=0, ha="right", va="center")
            axes.yaxis.labelpad = 8


def write(axes: Any, place: Any, text: str, colour: str = style.INK, **options: Any) -> None:
    look = {"size": TEXT_SIZE, "ha": "center", "va": "center", "zorder": 7}
    axes.text(*place, text, color=colour, **look | options)


def arrow(
    axes: Any, tail: ArrayLike, head: ArrayLike, colour: Any, width: float = 2.2, **options: Any
) -> None:
    look = {"arrowstyle": "-|>", "color": colour, "lw": width, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", head, tail, arrowprops=look | {"mutation_scale": 9 + 3 * width} | options)


def step_arrows(axes: Any, points: Any, width: float, gap: float = 3, **options: Any) -> None:
    """An arrow with a small head from each point to the next, `gap` points short of both."""
    look = {"mutation_scale": LOOK["font.size"], "shrinkA": gap, "shrinkB": gap} | options
    for here, there in pairwise(points):
        arrow(axes, here, there, style.BLUE, width, **look)


def blank_page(height: float, across: Any, up: Any) -> tuple[Figure, Any]:
    """A figure that one invisible graph fills, with these limits."""
    figure = Figure(figsize=(WIDTH, height))
    axes = figure.add_axes((0, 0, 1, 1), xlim=across, ylim=up)
    axes.set_axis_off()
    return figure, axes


def sampled(f: gd.Landscape, window: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """θ₀, θ₁ and J on a grid, as `contour` and `plot_surface` take them."""
    across, up = np.meshgrid(*(np.linspace(low, high, 161) for low, high in window))
    return across, up, f.cost(np.stack([across, up], axis=-1))
