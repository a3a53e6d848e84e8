"""Lesson 12: matrices as grids of numbers, rows held out, and the three species."""

from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

import gdcore as gd
from gdcore.labs.parts import style
from tools.figures.canvas import WIDTH, blank_page, panels, step_arrows

FEATURES = np.array([[30, 2], [50, 1], [70, 5], [50, 4]])  # the lesson's four apartments
RENTS, THETA = np.array([350, 600, 690, 540]), np.array([100, 10, -20])
X = np.column_stack([np.ones(4), FEATURES])
CELL = 1.5  # the width of a grid's cell; its height is 1
SHUFFLES = 300


def _page(width: float, top: float, bottom: float) -> tuple[Figure, Any]:
    """A blank picture whose vertical axis counts rows downwards."""
    return blank_page(WIDTH * (bottom - top) / width, (0, width), (bottom, top))


def _write(axes: Any, x: float, y: float, text: str, size: int = 13, **look: Any) -> None:
    axes.text(x, y, text, size=size, **{"ha": "center", "va": "center", "color": style.INK} | look)


def _grid(
    axes: Any,
    left: float,
    top: float,
    values: np.ndarray,
    name: str,
    marked: Any = np.s_[:0],
    shape: tuple[int, ...] | None = None,
) -> None:
    """Draw an array with its name above and its shape below. Cells beyond `shape` are copies."""
    table, shape = values.reshape(len(values), -1), shape or values.shape
    is_marked = np.zeros(table.shape, dtype=bool)
    is_marked[marked] = True
    for (i, j), value in np.ndenumerate(table):
        is_copy = shape != values.shape and not is_marked[i, j]
        fill = to_rgba(style.BLUE, 0.2) if is_marked[i, j] else "white"
        ink, line = (style.GREY, ":") if is_copy else (style.INK, "-")
        axes.add_patch(Rectangle((left + CELL * j, top + i), CELL, 1, fc=fill, ec=ink, ls=line))
        _write(axes, left + CELL * (j + 0.5), top + i + 0.5, style.number(value, 6), 12, color=ink)
    middle = left + CELL * table.shape[1] / 2
    _write(axes, middle, top - 0.5, name, weight="bold")
    _write(axes, middle, top + len(table) + 0.5, f"shape {shape}", 12)


def _products(first: np.ndarray, second: np.ndarray, total: float) -> str:
    terms = [
        f"{a:g} × " + (f"({b:g})" if b < 0 else f"{b:g}")
        for a, b in zip(first, second, strict=True)
    ]
    return style.typeset(f"{' + '.join(terms)} = {total:g}")


def matrix() -> Figure:
    figure, axes = _page(20, -2, 5.2)
    _grid(axes, 4.5, 0, FEATURES, "features\n\n")
    _grid(axes, 13, 0, X, "X\n\n", np.s_[:, 0])
    for i in range(len(X)):
        _write(axes, 4.2, i + 0.5, f"apartment {i + 1}", ha="right")
    for left, names in [(4.5, ["area", "age"]), (13, ["ones", "area", "age"])]:
        for j, name in enumerate(names):
            _write(axes, left + CELL * (j + 0.5), -0.4, name)
    step_arrows(axes, [(8.1, 2.4), (12.4, 2.4)], 1, gap=2, color=style.INK)
    _write(axes, 10.25, 1.5, "add a column\nof ones")
    return figure


def predictions() -> Figure:
    figure, axes = _page(20, -1.3, 6.3)
    _grid(axes, 3, 0, X, "X", np.s_[0])
    _write(axes, 8.75, 2, "@", 20)
    _grid(axes, 10, 0.5, THETA, "theta", np.s_[:])
    _write(axes, 12.75, 2, "=", 20)
    _grid(axes, 14, 0, X @ THETA, "predictions", np.s_[0])
    _write(axes, 10, 5.6, _products(X[0], THETA, X[0] @ THETA), 15, color=style.BLUE)
    return figure


def transpose() -> Figure:
    figure, axes = _page(20, -1.3, 6.3)
    errors = X @ THETA - RENTS
    _grid(axes, 2.2, 0.5, X.T, "X.T", np.s_[1])
    _grid(axes, 10.2, 0, errors, "errors", np.s_[:])
    _grid(axes, 13.7, 0.5, X.T @ errors, "sums", np.s_[1])
    _write(axes, 9.2, 2, "@", 20)
    _write(axes, 12.7, 2, "=", 20)
    for j, (column, parameter) in enumerate(zip(["ones", "area", "age"], "₀₁₂", strict=True)):
        _write(axes, 1.9, j + 1, column, ha="right")
        _write(axes, 15.5, j + 1, f"the sum for θ{parameter}", ha="left")
    _write(axes, 10, 5.6, _products(X.T[1], errors, X.T[1] @ errors), 15, color=style.BLUE)
    return figure


def broadcasting() -> Figure:
    figure, axes = _page(20, -1.3, 5.3)
    means = FEATURES.mean(axis=0)
    _grid(axes, 2.5, 0, FEATURES, "features")
    _grid(axes, 8.5, 0, np.tile(means, (4, 1)), "means", np.s_[0], means.shape)
    _grid(axes, 14.5, 0, FEATURES - means, "result")
    _write(axes, 7, 2, "−", 20)
    _write(axes, 13, 2, "=", 20)
    return figure


def broadcasting_mistake() -> Figure:
    figure, axes = _page(22, -1.3, 5.3)
    row, column = X @ THETA, RENTS[:, np.newaxis]
    _grid(axes, 0.4, 0, np.tile(row, (4, 1)), "predictions", np.s_[0], row.shape)
    _grid(axes, 8, 0, np.tile(column, 4), "y, as a table", np.s_[:, 0], column.shape)
    _grid(axes, 15.6, 0, row - column, "result", np.diag_indices(4))
    _write(axes, 7.2, 2, "−", 20)
    _write(axes, 14.8, 2, "=", 20)
    return figure


def _graph(x_name: str, y_name: str) -> tuple[Figure, Any]:
    figure, (axes,) = panels("", height=3.6)
    axes.set(xlabel=x_name, ylabel=y_name)
    return figure, axes


def _penguins() -> Any:
    return gd.read_table(gd.datasets.PENGUINS).dropna(subset=["body_mass_g"])


def held_out() -> Figure:
    table, random = _penguins().assign(ones=1), np.random.default_rng(0)
    X = table[["ones", "flipper_length_mm", "bill_length_mm", "bill_depth_mm"]].to_numpy()
    y = table["body_mass_g"].to_numpy()

    def scores(size: int) -> list[float]:
        train, test = np.split(random.permutation(len(y)), [size])
        errors = X @ np.linalg.lstsq(X[train], y[train])[0] - y
        return [np.sqrt(np.mean(errors[rows] ** 2)) for rows in (train, test)]

    sizes = [4, 5, 6, 8, 10, 15, 20, 30, 45, 60, 80, 100]
    training, test = np.median([[scores(n) for n in sizes] for _ in range(SHUFFLES)], axis=0).T
    figure, axes = _graph("number of training rows", "RMSE (g)")
    axes.plot(sizes, test, "s-", color=style.RED, lw=2)
    axes.plot(sizes, training, "o-", color=style.BLUE, lw=2, clip_on=False)
    axes.set(xlim=(0, 102), ylim=(0, None))
    _write(
        axes, 12, 660, "on the test rows, which the model has not seen", ha="left", color=style.RED
    )
    _write(axes, 12, 190, "on the training rows", ha="left", color=style.BLUE)
    return figure


def species() -> Figure:
    figure, axes = _graph("bill depth (mm)", "body mass (g)")
    table = _penguins()

    def line(rows: Any, **look: Any) -> None:
        depth = rows["bill_depth_mm"]
        ends = np.array([depth.min(), depth.max()])
        heights = gd.fit(depth, rows["body_mass_g"]).predict(ends)
        axes.plot(ends, heights, lw=2.5, **look)

    looks = [(style.BLUE, "o"), (style.RED, "^"), (style.GREEN, "s")]
    for (name, rows), (colour, marker) in zip(table.groupby("species"), looks, strict=True):
        axes.plot(
            rows["bill_depth_mm"], rows["body_mass_g"], marker, c=colour, ms=4, mew=0, alpha=0.5
        )
        line(rows, color=colour, marker=marker, label=name)
    line(table, color=style.INK, ls="--", label="all together")
    axes.legend(ncols=2, fontsize=12, frameon=False, loc="upper right")
    return figure


FIGURES = [matrix, predictions, transpose, broadcasting, broadcasting_mistake, held_out, species]
