"""Descent on a curve, one step at a time, with the numbers put into the formula."""

from typing import Any

import numpy as np

import gdcore as gd
from gdcore.labs.parts import progress, sliders, style
from gdcore.labs.parts.framing import framed
from gdcore.labs.parts.rates import gentle_rate
from gdcore.labs.parts.views import CurveView, moving
from gdcore.live import Handle, Lab, Scene

ROWS = 5  # of steps already taken
TANGENT = 55  # pixels on each side of the point
VALLEY_ALPHA = 0.05
VALLEY_STARTS = {"Start at 2.5": 2.5, "Start at −3": -3.0, "Start on the hilltop": 0.0}


def step_by_step(
    f: Any = gd.landscapes.two_valleys,
    start: float | None = None,
    alpha: float | None = None,
    steps: int = 40,
) -> Lab:
    """Take one step at a time, with its arithmetic.

    `f` is a formula, function or landscape of one variable, and `start` is where to begin on it.
    There are `steps` steps. `alpha` is the first α, which by default is chosen to suit f.
    """
    starts = VALLEY_STARTS if f is gd.landscapes.two_valleys else {}
    f, first = framed(f, start, dimensions=1)
    alpha = alpha or (VALLEY_ALPHA if starts else gentle_rate(f, steps))

    def scene() -> Scene:
        titles = "Drag the ring to move the start", "θ − α × slope = new θ"
        figure, (curve, page) = style.panels(*titles, widths=(1, 1.1))
        view = CurveView(curve, f)
        tangent = moving(curve, style.SLOPE)
        working = Working(page)

        def update(start: float, step: int, alpha: float) -> str:
            run = gd.descend(f, start, alpha, steps=step)
            view.show(run.path, run.costs)
            thetas = run.path[-ROWS - 1 :, 0]
            slopes = f.gradient(thetas[:, None])[:, 0]
            tangent.set_data(*tangent_line(curve, thetas[-1], run.cost, slopes[-1]))
            working.show(run.steps, thetas, slopes, alpha)
            where = f"{progress.when(run)}, θ = {style.number(thetas[-1], 5)}"
            return f"{where}. {next_move(slopes[-1], alpha)}\n{progress.outlook(run)}"

        alt = (
            f"Steps of gradient descent on {f.name}, with the tangent at the latest point, "
            "beside the arithmetic of each step."
        )
        handle = Handle(curve, "start", hint=titles[0])
        return Scene(figure, update, alt=alt, handles=[handle])

    controls = {
        "start": sliders.coordinate("start", first[0], *f.window[0]),
        "step": sliders.step(steps, min(1, steps)),
        "alpha": sliders.rate(alpha, alpha / 10, alpha * 10),
    }
    buttons = {label: {"start": value} for label, value in starts.items()}
    return Lab(scene, controls, buttons=buttons, fixed=f.is_trusted)


class Working:
    """The arithmetic of the latest steps and, in bold, of the next."""

    def __init__(self, axes: Any) -> None:
        axes.set_axis_off()
        self.rows = [
            style.note(axes, -0.08, 0.9 - 0.17 * row, size=style.TEXT_SIZE, animated=True)
            for row in range(ROWS + 1)
        ]

    def show(self, taken: int, thetas: np.ndarray, slopes: np.ndarray, alpha: float) -> None:
        names = [f"step {taken - back}" for back in range(len(thetas) - 1)][::-1] + ["next"]
        for row in self.rows:
            row.set_text("")
        for row, name, theta, slope in zip(self.rows, names, thetas, slopes, strict=False):
            row.set_text(f"{name}:  {arithmetic(theta, alpha, slope)}")
            row.set_fontweight("bold" if name == "next" else "normal")


def arithmetic(theta: float, alpha: float, slope: float) -> str:
    if not np.isfinite(slope):
        return "there is no slope here"
    numbers = theta, theta - alpha * slope, slope
    old, new, times = (style.number(n, 5 if 0.01 < abs(n) < 100_000 else 2) for n in numbers)
    return f"{old} − {style.number(alpha)} × {f'({times})' if slope < 0 else times} = {new}"


def next_move(slope: float, alpha: float) -> str:
    if not np.isfinite(slope):
        return "There is no slope here."
    if slope == 0:
        return "The slope is 0, so θ does not move."
    sign, way = ("positive", "left") if slope > 0 else ("negative", "right")
    return f"The slope is {sign}, so θ moves {way} next, by {style.number(abs(alpha * slope))}."


def tangent_line(axes: Any, theta: float, cost: float, slope: float) -> np.ndarray:
    """The ends of a tangent that is the same length on screen, however steep it is."""
    across, up = axes.bbox.size / axes.viewLim.size  # pixels to one unit
    run = TANGENT / np.hypot(across, slope * up) * np.array([-1, 1])
    seen = axes.viewLim.contains(theta, cost)
    return np.array([theta + run, cost + slope * run]) if seen else np.empty((2, 0))
