"""Partial derivatives: cut a surface along each axis, and take the slope of the cut."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import gdcore as gd
from gdcore.labs.parts import sliders, style
from gdcore.labs.parts.framing import framed
from gdcore.labs.parts.views import Terrain, draw_surface, moving, padded
from gdcore.live import Handle, Lab, Scene


def slices(f: Any = gd.landscapes.bowl, at: ArrayLike = (2, 0.5)) -> Lab:
    """Slice `f`, a formula, function or landscape of two variables, through the point `at`."""
    f, first = framed(f, at, dimensions=2, name="at")
    one, other = f.variables

    def scene() -> Scene:
        titles = (
            "The surface: drag to turn",
            f"Only {one} moves (solid)",
            f"Only {other} moves (dashed)",
        )
        figure, (cube, *flat) = style.panels(*titles, widths=(1.35, 1, 1), cube=0)
        terrain = Terrain(f)
        draw_surface(cube, terrain, "f")
        cube.view_init(elev=50, azim=-110)  # high enough to see into a bowl
        cuts = [Slice(cube, axes, terrain, i) for i, axes in enumerate(flat)]
        dot = moving(cube, style.NOW)
        noise = style.SLOPE_NOISE * np.ptp(terrain.levels) / np.ptp(f.window, axis=1).max()

        def update(theta0: float, theta1: float) -> str:
            point = np.array([theta0, theta1])
            height, slopes = f.cost(point), f.gradient(point)
            dot.set_data_3d(*np.append(point, height)[:, None])
            for cut, slope in zip(cuts, slopes, strict=True):
                cut.show(point, height, slope)
            place = style.point(point)
            if not np.isfinite([height, *slopes]).all():
                return f"f has no slope at {place}."
            along_one, along_other = (style.number(slope, 4, noise) for slope in slopes)
            return (
                f"At {place} the height is {style.number(height, 4)}, and the slices have slopes "
                f"∂f/∂{one} = {along_one} and ∂f/∂{other} = {along_other}."
            )

        alt = (
            f"A 3D surface ({f.name}) with two slices through one point, and each slice drawn "
            "flat with its tangent."
        )
        handles = [Handle(flat[0], x="theta0"), Handle(flat[1], x="theta1")]
        return Scene(figure, update, alt=alt, handles=handles)

    controls = {
        "theta1": sliders.coordinate(other, first[1], *f.window[1]),
        "theta0": sliders.coordinate(one, first[0], *f.window[0]),
    }
    return Lab(scene, controls, fixed=f.is_trusted)


class Slice:
    """The curve along which only variable `i` moves, with its tangent, in 3D and flat."""

    def __init__(self, cube: Any, axes: Any, terrain: Terrain, i: int) -> None:
        self.f, self.i = terrain.f, i
        low, high = self.f.window[i]
        self.places = np.linspace(low, high, 49)
        self.offsets = np.linspace(-1, 1, 13) * (high - low) / 5
        looks = style.CURVE | {"ls": ("-", "--")[i]}, style.SLOPE
        self.solid = [moving(cube, look) for look in looks]
        self.flat = [moving(axes, look) for look in looks]
        self.dot = moving(axes, style.NOW)
        axes.set(xlim=padded(low, high, 0.03), ylim=padded(*terrain.levels[[0, -1]]))
        style.label(axes, self.f.variables[i], "f")

    def show(self, point: np.ndarray, height: float, slope: float) -> None:
        unit = np.eye(2)[self.i]
        curve = point + np.outer(self.places - point[self.i], unit)
        tangent = point + np.outer(self.offsets, unit)
        lines = (curve, self.f.cost(curve)), (tangent, height + slope * self.offsets)
        for solid, flat, (points, heights) in zip(self.solid, self.flat, lines, strict=True):
            solid.set_data_3d(*points.T, heights)
            flat.set_data(points[:, self.i], heights)
        self.dot.set_data([point[self.i]], [height])
