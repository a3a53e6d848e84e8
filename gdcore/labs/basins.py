"""A map coloured by where descent ends, and a start to drag over it."""

from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.colors import to_rgba_array
from numpy.typing import ArrayLike

import gdcore as gd
from gdcore._numerics.inputs import length
from gdcore._numerics.stepping import is_built_in
from gdcore.labs.parts import progress, sliders, style
from gdcore.labs.parts.arguments import is_choice
from gdcore.labs.parts.framing import framed, minimum_below
from gdcore.labs.parts.rates import affordable_runs, batched, for_many_runs, gentle_rate
from gdcore.labs.parts.views import (
    CostView,
    Terrain,
    Trail,
    padded,
    present_minima,
    thinned,
    write_values,
)
from gdcore.live import Handle, Lab, Scene, set_range
from gdcore.rules import UpdateRule

SIZE = 200  # starts along each side of the map, at most
STEPS = 100
NEAR = 0.007  # a run that ends this close to a minimum, as a share of the map, is in its basin
NOISE = 1e-5  # a smaller share of the map, or of the first cost, is written as 0
ROWS = 12  # labels that fit, one above another, in the cost panel
SEARCH = 5  # starts along each side of a search for minima
LETTERS = "ABCDEFGHI"
LETTER_OFFSET = 12  # points, across and up, from a minimum to its letter
MOST_BORDER_POINTS = 400  # enough to keep the contours' values off the borders
TINTS = [
    "#fbe7b5",
    "#cfe6f7",
    "#f3d5ea",
    "#d3edd9",
    "#fad3c0",
    "#dcd7f5",
    "#f4f6c4",
    "#c5eeee",
    "w",
]
NOWHERE = "#8d9298"  # much darker than the tints, so that it shows without colour


@dataclass(frozen=True)
class Setting:
    f: gd.Landscape
    alpha: float
    start: tuple[float, ...]
    steps: int = STEPS
    rule: UpdateRule = gd.gradient_descent
    is_complete: bool = True  # whether f lists all of its minima


SETTINGS = {
    "Two hollows": Setting(gd.landscapes.hills, 0.2, (-0.5, 1.8)),
    "Saddle": Setting(gd.landscapes.saddle, 0.05, (1.5, 0.001)),
    "Four minima": Setting(gd.landscapes.himmelblau, 0.005, (0, 0)),
    "Four minima, large α": Setting(gd.landscapes.himmelblau, 0.017, (0, 0)),
    "Convex bowl": Setting(gd.landscapes.bowl, 0.05, (-3, 2)),
}


def basins(
    f: Any = "Two hollows",
    start: ArrayLike | None = None,
    alpha: float | None = None,
    steps: int = STEPS,
    rule: UpdateRule = gd.gradient_descent,
) -> Lab:
    """Drag the start over a map that is coloured by where descent ends.

    `f` is a name from the menu, or your own formula, function, landscape or model of two
    variables, and `start` is where to begin on it. From every start, `rule` takes `steps` steps
    with the rate `alpha`, which by default is chosen to suit f.
    """
    settings, landscape = dict(SETTINGS), f if is_choice(f, SETTINGS, "f") else "Your landscape"
    if preset := SETTINGS.get(landscape):
        f, start, alpha = preset.f, preset.start if start is None else start, alpha or preset.alpha
    is_complete = len(getattr(f, "minima", ())) > 0
    f, first = framed(f, start, dimensions=2)
    if not is_complete:
        find_minima(f)
    alpha = alpha or gentle_rate(f, steps, rule)
    settings[landscape] = Setting(f, alpha, tuple(first), steps, rule, is_complete)
    starts = [widgets.FloatSlider(readout_format=".6") for _ in first]
    menu = widgets.Dropdown(options=list(settings), value=landscape, description="landscape")
    step = sliders.step(steps)

    def fit_sliders() -> None:
        setting = settings[menu.value]
        sides = zip(starts, setting.f.variables, setting.f.window, setting.start, strict=True)
        for slider, name, side, at in sides:
            slider.description = f"start {name}"
            sliders.fit_coordinate(slider, at, *side)
        if step.max != setting.steps:
            set_range(step, 0, setting.steps, setting.steps)

    fit_sliders()
    controls = {"theta1": starts[1], "theta0": starts[0], "step": step, "landscape": menu}
    fixed = f.is_trusted and is_built_in(rule)
    lab = Lab(lambda landscape: scene(settings[landscape]), controls, fixed=fixed)
    lab.when(menu, fit_sliders)
    return lab


def find_minima(f: gd.Landscape) -> None:
    """Look further afield for other minima, and widen the window to hold the nearest."""
    centre, width = np.mean(f.window, axis=1), np.ptp(f.window, axis=1)
    shares = np.stack(np.meshgrid(*2 * [np.linspace(-1.5, 1.5, SEARCH)]), axis=-1).reshape(-1, 2)
    starts = centre + width * shares
    ends = [minimum_below(f, start) for start in starts[np.isfinite(f.cost(starts))]]
    found = [end for end in [*f.minima, *ends] if end is not None]
    minima = np.empty((0, 2))
    for end in sorted(found, key=lambda end: length((end - centre) / width)):
        if len(minima) < len(LETTERS) and not (abs(minima - end) < NEAR * width).all(axis=1).any():
            minima = np.vstack([minima, end])
    f.minima = minima
    if len(minima) > 1:
        f.window = tuple(
            padded(min(side), max(side), 0.3)
            for side in np.vstack([minima, f.start, centre - width / 4, centre + width / 4]).T
        )


def scene(setting: Setting) -> Scene:
    f, alpha, steps = setting.f, setting.alpha, setting.steps
    f.minima = present_minima(f)
    title = f"Where {steps:,} steps end, with α = {style.number(alpha)}: drag the start"
    figure, (ground, cost) = style.panels(title, "The cost", widths=(1.35, 1))
    terrain, ends = Terrain(f), basin_map(setting)
    draw_basins(ground, terrain, ends, setting.start)
    opening = gd.descend(f, setting.start, alpha, rule=setting.rule, steps=steps).path
    write_heights(ground, terrain, ends, opening[thinned(len(opening))])
    trail = Trail(ground)
    depths = depths_of(f)
    limits = padded(depths.min(initial=terrain.levels[0]), terrain.levels[-1], 0.1)
    costs = CostView(cost, steps, limits)
    rows = np.round((depths - limits[0]) / np.ptp(limits) * ROWS)  # close ones share a label
    for row in np.unique(rows):
        names = ", ".join(LETTERS[index] for index in np.flatnonzero(rows == row))
        costs.mark(depths[rows == row].min(), names)

    def update(theta0: float, theta1: float, step: int) -> str:
        run = gd.descend(f, [theta0, theta1], alpha, rule=setting.rule, steps=step)
        trail.show(*run.path.T)
        costs.show(run.path, run.costs)
        theta = style.point(run.theta, noise=NOISE * np.ptp(f.window, axis=1))
        where = f"θ = {theta} and J = {style.number(run.cost, noise=NOISE * abs(run.costs[0]))}"
        return f"{progress.when(run)}, {where}. Status: {run.status}.\n{whereabouts(run, setting)}"

    alt = (
        f"A map of {f.name}, divided into lettered basins by the minimum that descent reaches "
        "from each start, with one path on it and that path's cost."
    )
    handle = Handle(ground, "theta0", "theta1", hint=": drag the start")
    return Scene(figure, update, alt=alt, handles=[handle])


def depths_of(f: gd.Landscape) -> np.ndarray:
    depths = f.cost(f.minima)
    unit = style.SLOPE_NOISE * abs(np.append(depths, f.cost(f.start))).max() or 1
    return (depths / unit).round() * unit  # so that equally low minima compare as equal


@np.errstate(all="ignore")
def nearby_minimum(f: gd.Landscape, theta: np.ndarray) -> np.ndarray:
    """For each θ, the index of the minimum that it is near, or −1."""
    near = (((theta[..., None, :] - f.minima) / np.ptp(f.window, axis=1)) ** 2).sum(-1) < NEAR**2
    return (near * np.arange(1, len(f.minima) + 1)).max(axis=-1, initial=0) - 1


def basin_map(setting: Setting) -> np.ndarray:
    """The minimum reached from each start of a grid. All the runs are made in one pass."""
    f, rule, steps = setting.f, setting.rule, setting.steps
    size = min(SIZE, int(np.sqrt(affordable_runs(f, steps, rule))))
    starts = np.stack(np.meshgrid(*grid(f, size)), axis=-1).reshape(-1, 2)
    ends = gd.descend_many(for_many_runs(f), starts, setting.alpha, batched(rule), steps)
    return nearby_minimum(f, ends.theta).reshape(size, size)


def grid(f: gd.Landscape, size: int = SIZE) -> list[np.ndarray]:
    """The centres of the map's cells, along each side."""
    return [low + (high - low) * (np.arange(size) + 0.5) / size for low, high in f.window]


def draw_basins(axes: Any, terrain: Terrain, ends: np.ndarray, start: tuple[float, ...]) -> None:
    f = terrain.f
    colours = to_rgba_array([*TINTS, NOWHERE])[ends]
    extent = [*f.window[0], *f.window[1]]
    axes.imshow(colours, extent=extent, origin="lower", aspect="auto", interpolation="nearest")
    axes.contour(
        terrain.x, terrain.y, terrain.z, terrain.levels[1:-1], colors="#0003", linewidths=0.6
    )
    look = {"textcoords": "offset points", "weight": "bold", "size": 12, "ha": "center"}
    for index, minimum in enumerate(f.minima):
        if 0 < (inside := ends == index).mean() < 1:
            axes.contour(*grid(f, len(ends)), inside, [0.5], colors=style.INK, linewidths=0.9)
        far_side = np.copysign(LETTER_OFFSET, minimum - start)  # the path comes from the other
        axes.annotate(LETTERS[index], minimum, far_side, va="center", **look)
    axes.plot(*f.minima.T, **style.MINIMUM)
    axes.set(xlim=f.window[0], ylim=f.window[1])
    style.label(axes, *f.variables)


def write_heights(axes: Any, terrain: Terrain, ends: np.ndarray, path: np.ndarray) -> None:
    """The contours' values, clear of the minima, their letters, the borders and the path."""
    letters = [letter.get_window_extent().corners() for letter in axes.texts]
    corners = axes.transData.inverted().transform(np.reshape(letters, (-1, 2)))
    cells = np.stack(np.meshgrid(*grid(terrain.f, len(ends))), axis=-1)[1:, 1:]
    borders = cells[(ends[1:, 1:] != ends[:-1, 1:]) | (ends[1:, 1:] != ends[1:, :-1])]
    borders = borders[:: 1 + len(borders) // MOST_BORDER_POINTS]
    minima = terrain.f.minima
    between = np.linspace(minima[:-1], minima[1:]).reshape(-1, 2)  # runs from a border pass here
    terrain.colours = ["w"] * len(terrain.colours)
    write_values(axes, terrain, np.vstack([minima, between, corners, borders, path]))


def whereabouts(run: gd.Run, setting: Setting) -> str:
    f = setting.f
    index = int(nearby_minimum(f, run.theta))
    if run.status == "saddle":
        return "The gradient is zero here, but this is not a minimum."
    if index < 0:
        return f"It is not near any minimum{'' if setting.is_complete else ' that has a letter'}."
    depths = depths_of(f)
    if depths[index] > depths.min():
        kind = f"a local minimum: {LETTERS[depths.argmin()]} is lower"
    elif not setting.is_complete:
        kind = "as low as any minimum that was found"
    elif len(depths) == 1:
        kind = "the only minimum"
    else:
        kind = "the global minimum" if depths.max() > depths.min() else "as low as any minimum"
    return f"It is {'at' if run.status == 'converged' else 'near'} {LETTERS[index]}, {kind}."
