"""A network learns to split two classes: its boundary, its hidden units, and its two costs."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np
from contourpy import contour_generator
from matplotlib.patches import PathPatch
from matplotlib.path import Path

import gdcore as gd
from gdcore._numerics.data import with_ones
from gdcore._numerics.functions import safe_gradient
from gdcore.labs.parts import sliders, style
from gdcore.labs.parts.classes import LOOKS, SURE, draw_classes
from gdcore.labs.parts.rule_names import RULES
from gdcore.labs.parts.views import CostView, moving, to_scale
from gdcore.live import Lab, Scene
from gdcore.logistic import sigmoid
from gdcore.network import forward, unpack

DATA: dict[str, Callable[..., tuple[np.ndarray, np.ndarray]]] = {
    "ring": gd.datasets.ring,
    "corners": gd.datasets.corners,
    "moons": gd.datasets.moons,
    "spirals": gd.datasets.spirals,
    "30 noisy points": partial(gd.datasets.moons, m=30, noise=0.5),
    "200 noisy points": partial(gd.datasets.moons, noise=0.5),
}
STARTS = {"random": None, "all 0": 0.0, "all 0.5": 0.5}
HELD_OUT = 200  # points
STEPS, STRIDE = 1200, 5  # so that Play has 40 pictures a second to show
REACH, GRID = 2.8, 60  # how far the picture goes from the origin, and its samples along each side
ROWS, COLUMNS = 3, 4  # of the hidden units' pictures
TILE = np.array([0.88, 0.72])  # the width and height of each, in a cell of size 1
HIGHEST_COST = 1.5
RECENT = 20  # steps, by which the verdict judges the trend
SLIGHT, CLEAR = 0.01, 0.1  # rises in a cost


class Training(NamedTuple):
    net: gd.Network
    held_out: gd.Network  # the same network, on points that descent never sees
    run: gd.Run
    held_out_costs: np.ndarray


def playground(backward: Callable[..., Any] | None = None) -> Lab:
    """Train a network with one hidden layer on data that no line can split.

    You can give your own `backward(X, a, errors, v)`, which returns the gradient as a flat array.
    """

    def scene(data: str) -> Scene:
        titles = "The decision boundary", "Each hidden unit, with its v below", "The cost"
        figure, (plane, tiles, costs) = style.panels(*titles, widths=(1.07, 1, 0.95))
        views = BoundaryView(plane, *DATA[data]()), UnitsView(tiles)
        curve = CostView(costs, STEPS, (-0.02, HIGHEST_COST), height="cost J")
        curve.trail.line.set_label("training")
        held_out_line = moving(costs, style.CURVE, color=style.PURPLE, ls="--", label="held-out")
        style.legend(costs)
        trained = lru_cache(maxsize=8)(partial(train, backward, data))

        def update(rule: str, start: str, hidden: int, alpha: float, step: int) -> str:
            training = trained(rule, start, hidden, alpha)
            run, last = training.run, min(step, training.run.steps)
            for view in views:
                view.show(run.path[last])
            curve.show(run.path, run.costs[: last + 1])
            held_out_line.set_data(np.arange(last + 1), training.held_out_costs[: last + 1])
            return f"{scores(training, last)}\n{outlook(training, step)}"

        alt = (
            f"A network's decision boundary between two classes of points ({data}), the straight "
            "line of each hidden unit, and the training and held-out costs at each step."
        )
        return Scene(figure, update, alt=alt)

    controls = {
        "data": widgets.Dropdown(options=list(DATA), description="data"),
        "rule": widgets.Dropdown(options=list(RULES), description="rule"),
        "start": widgets.Dropdown(options=list(STARTS), description="start"),
        "hidden": widgets.IntSlider(4, 1, ROWS * COLUMNS, description="hidden units"),
        "alpha": sliders.rate(0.3, 0.001, 30),
        "step": widgets.IntSlider(STEPS, 0, STEPS, STRIDE, description="step"),
    }
    return Lab(scene, controls, fixed=backward is None)


def train(backward: Any, data: str, rule: str, start: str, hidden: int, alpha: float) -> Training:
    net = gd.Network(*DATA[data](), hidden)
    held_out = gd.Network(*DATA[data](m=HELD_OUT, seed=1), hidden)
    first = net.start if STARTS[start] is None else np.full(net.dimensions, STARTS[start])
    X = with_ones(net.x)

    def own_gradient(theta: np.ndarray) -> Any:
        a, s = forward(X, theta)
        return backward(X, a, sigmoid(s) - net.y, unpack(theta, X.shape[1])[1].ravel())

    if backward is not None:  # given to descend, it would have each run judged, which is slow
        net.gradient_at = safe_gradient(own_gradient, first, takes_number=False)
    run = gd.descend(net, first, alpha, rule=RULES[rule], steps=STEPS)
    return Training(net, held_out, run, held_out.cost(run.path))


def scores(training: Training, step: int) -> str:
    net, held_out, run, held_out_costs = training

    def score(data: gd.Network, cost: float) -> str:
        right = np.count_nonzero((data.predict(run.path[step]) > 0.5) == data.y)
        return f"J = {style.number(cost, 2)}, with {right} of {data.m} correct"

    return (
        f"Training points: {score(net, run.costs[step])}. "
        f"Held-out points: {score(held_out, held_out_costs[step])}."
    )


def outlook(training: Training, step: int) -> str:
    net, _, run, held_out_costs = training
    if step > run.steps:
        return f"Step {run.steps + 1} gave NaN, or numbers that are too large to hold."
    if step == 0:
        return "No step taken yet."
    if np.allclose(run.path[step], run.path[0], rtol=0, atol=style.ROUNDING):
        return "No weight has moved. The gradient is 0, or α is far too small."
    W, _, _ = unpack(run.path[step], 3)
    if net.hidden > 1 and np.allclose(W, W[:, :1]):
        return "All the hidden units are still equal, so they can do no more than one unit."
    changes = np.diff(run.costs[max(0, step - RECENT) : step + 1])
    if changes[changes > 0].sum() > SLIGHT:
        return "Some recent steps raised the training cost. If that goes on, try a smaller α."
    best = held_out_costs[: step + 1].argmin()
    if held_out_costs[step] > held_out_costs[best] + CLEAR and run.costs[step] < run.costs[best]:
        return (
            f"Overfitting: the held-out cost has risen from {style.number(held_out_costs[best], 2)}"
            f" at step {best}, while the training cost has fallen."
        )
    change = style.number(changes.sum(), 2, style.ROUNDING)
    return f"The last {len(changes)} steps changed the training cost by {change}."


def grid_examples(across: np.ndarray, up: np.ndarray) -> np.ndarray:
    """X for the points of a grid, row by row."""
    return with_ones(np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2))


class Shading:
    """Scores on a grid: a line at 0, blue above it, and darker blue or grey far from it."""

    def __init__(self, axes: Any, x: np.ndarray, y: np.ndarray, width: float) -> None:
        self.grid, self.line = (x, y), moving(axes, style.MODEL, lw=width)
        grey, blue = (look["color"] for look in LOOKS)
        bands = {(-np.inf, -SURE): grey, (0, np.inf): blue, (SURE, np.inf): blue}
        look = {"alpha": 0.14, "lw": 0, "zorder": 0, "animated": True}
        self.patches = {
            band: axes.add_artist(PathPatch(Path([(0, 0)]), color=colour, **look))
            for band, colour in bands.items()
        }

    def show(self, scores: np.ndarray) -> None:
        """Nothing is drawn where a score is NaN."""
        contours: Any = contour_generator(
            *self.grid, scores, line_type="ChunkCombinedNan", fill_type="ChunkCombinedCode"
        )
        for band, patch in self.patches.items():
            (points,), (codes,) = contours.filled(*band)
            patch.set_path(Path([(0, 0)] if points is None else points, codes))
        ((points,),) = contours.lines(0)
        self.line.set_data(*(np.empty((2, 0)) if points is None else np.transpose(points)))


class BoundaryView:
    def __init__(self, axes: Any, x: np.ndarray, y: np.ndarray) -> None:
        draw_classes(axes, x, y)
        window = to_scale([(-REACH, REACH)] * 2, axes)
        axes.set(xlim=window[0], ylim=window[1])
        style.label(axes, "x₁", "x₂")
        below = (-0.08, -0.07, 1.12, 0)  # beside the axis's name, where no boundary can cross it
        style.legend(axes, ncols=2, mode="expand", bbox_to_anchor=below, frameon=False)
        across, up = (np.linspace(low, high, GRID) for low, high in window)
        self.X = grid_examples(across, up)
        self.shading = Shading(axes, across, up, width=2.2)

    def show(self, theta: np.ndarray) -> None:
        _, scores = forward(self.X, theta)
        self.shading.show(scores.reshape(GRID, GRID).round(9))  # rounding errors are no boundary


class UnitsView:
    """A small copy of the plane for each unit. z is linear, so its four corners say everything."""

    def __init__(self, axes: Any) -> None:
        axes.set_axis_off()
        box = axes.get_position()
        # It has no numbers on its axes, so it takes their room.
        axes.set_position([box.x0 - 0.04, box.y0 - 0.12, box.width + 0.04, box.height + 0.12])
        axes.set(xlim=(-0.05, COLUMNS), ylim=(ROWS, -0.02))
        corners = np.array([(column, row) for row, column in np.ndindex(ROWS, COLUMNS)])
        outline = TILE * [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0), (np.nan, np.nan)]
        self.outlines = corners[:, None] + outline
        self.borders = moving(axes, style.GUIDE, ls="-")  # one line is quicker than 12 rectangles
        below = corners + TILE * (0.5, 1.24)
        self.weights = [style.note(axes, *at, ha="center", animated=True) for at in below]
        # Each cell has three grid lines each way: the tile's two sides, and a gap of NaN.
        across, down = (
            np.add.outer(range(count), [0, side, (1 + side) / 2]).ravel()
            for count, side in zip((COLUMNS, ROWS), TILE, strict=True)
        )
        self.shading = Shading(axes, across, down, width=1.4)
        sides = np.array([-REACH, REACH, np.nan])
        self.X = grid_examples(sides, -sides)

    def show(self, theta: np.ndarray) -> None:
        W, (v,), _ = unpack(theta, 3)
        z = np.full((ROWS * COLUMNS, 9), np.nan)
        z[: len(v)] = (self.X @ W).T
        self.shading.show(z.reshape(ROWS, COLUMNS, 3, 3).swapaxes(1, 2).reshape(3 * ROWS, -1))
        self.borders.set_data(*self.outlines[: len(v)].reshape(-1, 2).T)
        for unit, text in enumerate(self.weights):
            text.set_text(style.number(round(v[unit], 1), 2) if unit < len(v) else "")
