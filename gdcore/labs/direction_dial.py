"""Turn a direction round a point, and its slope traces a cosine that peaks along the gradient."""

from typing import Any

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

import gdcore as gd
from gdcore.labs.parts import sliders, style
from gdcore.labs.parts.framing import framed
from gdcore.labs.parts.views import Terrain, draw_contours, moving, to_scale, usual_range
from gdcore.live import Handle, Lab, Scene

TURN = np.arange(0, 361, 5)  # angles are in degrees throughout
SPECIAL_ANGLES = {
    0: "the steepest way up", 90: "level, along the contour", 180: "the steepest way down"
}  # fmt: skip
NARROWEST_NAMED = 30  # a smaller angle has no room for its letter
# Shapes that point along the first axis, in units of the dial's radius.
ARROWHEAD = np.array([(-0.2, 0.12), (0, 0), (-0.2, -0.12)])
RIGHT_ANGLE = np.array([(0.25, 0), (0.25, 0.25), (0, 0.25)])
ACROSS = np.array([(0, -1.4), (0, 1.4)])
LONGEST = 2  # the gradient's arrow at the steepest point


def direction_dial(f: Any = gd.landscapes.bowl, at: ArrayLike = (2, 0.5)) -> Lab:
    """Every slope at `at`. `f` is a formula, function or landscape of two variables."""
    f, first = framed(f, at, dimensions=2, name="at")
    radius = np.ptp(f.window, axis=1).min() / 6
    window = f.window + np.outer([radius / 2, 0], [-1, 1])  # the map is wider than it is high
    inner = window + LONGEST * radius * np.array([1, -1])  # keeps the dial on the map

    def scene() -> Scene:
        figure, (above, graph) = style.panels("From above: drag the point", "The slope along u")
        draw_contours(above, Terrain(f, to_scale(window, above)), values_on_left=True)
        dial = Dial(above, radius)
        grid = np.stack(np.meshgrid(*(np.linspace(low, high, 15) for low, high in inner)), axis=-1)
        steepest = max(usual_range(np.linalg.norm(f.gradient(grid), axis=-1)))
        steepest = np.fmax(steepest, np.linalg.norm(f.gradient(first)))
        top = 1.08 * steepest
        graph.set(xlim=(-8, 368), ylim=(-top, top))
        graph.set_xticks(TURN[::18], [f"{angle}°" for angle in TURN[::18]])
        graph.axhline(0, color=style.GREY, lw=0.8)
        style.label(graph, "φ, the angle from ∇f to u", "slope")
        cosine = moving(graph, style.GUIDE, lw=1.5, label="‖∇f‖ cos φ")
        traced = moving(graph, style.PATH, marker="", lw=2.2)
        dot = moving(graph, style.NOW, clip_on=False)
        style.legend(graph, loc="upper center")

        def update(phi: int, theta0: float, theta1: float) -> str:
            point = np.array([theta0, theta1])
            gradient = f.gradient(point)
            gradient = np.where(abs(gradient) < style.SLOPE_NOISE * top, 0, gradient)
            size, uphill = np.hypot(*gradient), np.degrees(np.arctan2(gradient[1], gradient[0]))
            defined = np.isfinite(size + f.cost(point))
            slope = gradient @ unit(uphill + phi)
            dial.show(point, uphill if size > 0 else np.nan, LONGEST * size / steepest, phi)
            swept = np.append(TURN[phi > TURN], phi)
            cosine.set_data(TURN, size * unit(TURN)[:, 0])
            traced.set_data(swept, size * unit(swept)[:, 0])
            dot.set_data([phi], [slope])
            return verdict(gradient, phi, slope) if defined else "f has no gradient here."

        alt = (
            f"Contours ({f.name}) with the gradient at right angles to them and a direction u. "
            "The slope along u, against the angle between the two, is a cosine."
        )
        handle = Handle(above, "theta0", "theta1", hint=": drag the point")
        return Scene(figure, update, alt=alt, handles=[handle])

    controls = {
        "phi": widgets.IntSlider(120, 0, 360, description="φ (°)"),
        **sliders.position(f.variables, first, inner),
    }
    presets = {f"φ = {phi}°": {"phi": phi} for phi in (0, 60, 90, 180)}
    return Lab(scene, controls, buttons=presets, fixed=f.is_trusted)


def unit(angle: ArrayLike) -> np.ndarray:
    return np.stack([np.cos(np.radians(angle)), np.sin(np.radians(angle))], axis=-1)


def arrow(length: float) -> np.ndarray:
    head = ARROWHEAD * np.fmin(2 * length, 1)  # smaller on a very short arrow
    return np.vstack([(-length, 0), (0, 0), (np.nan, np.nan), head]) + np.array([length, 0])


def verdict(gradient: np.ndarray, phi: int, slope: float) -> str:
    if not gradient.any():
        return "∇f = (0, 0): the surface is level here, and the slope is 0 in every direction."
    size = np.hypot(*gradient)
    kind = SPECIAL_ANGLES.get(min(phi, 360 - phi), "uphill" if slope > 0 else "downhill")
    return (
        f"∇f = {style.point(gradient)}, of length {style.number(size)}. "
        f"At φ = {phi}° the slope is {style.number(slope, noise=style.ROUNDING * size)}: {kind}."
    )


class Dial:
    """The gradient, the level line across it, and u at an angle φ to the gradient."""

    def __init__(self, axes: Any, radius: float) -> None:
        self.radius = radius
        self.rim = moving(axes, style.GUIDE)
        self.swept = moving(axes, style.PATH, marker="", lw=1.2)
        self.level = moving(axes, style.CURVE, ls="--", lw=1.3)
        self.corner = moving(axes, style.CURVE, lw=1)
        self.gradient = moving(axes, style.SLOPE)
        self.u = moving(axes, style.PATH, marker="", lw=2.2)
        self.dot = moving(axes, style.NOW)
        look = {"ha": "center", "va": "center", "size": style.TEXT_SIZE + 1, "animated": True}
        self.gradient_name = style.note(axes, 0, 0, "∇f", color=style.PURPLE, **look)
        self.u_name = style.note(axes, 0, 0, "u", color=style.BLUE, **look)
        self.phi_name = style.note(axes, 0, 0, "φ", color=style.BLUE, **look)

    def show(self, point: np.ndarray, uphill: float, length: float, phi: int) -> None:
        """`uphill` is the gradient's angle, or NaN where it has none. `length` is in radii."""

        def placed(shape: ArrayLike, angle: float) -> np.ndarray:
            return (point + self.radius * np.dot(shape, unit([angle, angle + 90]))).T

        heading = np.nan_to_num(uphill) + phi
        self.rim.set_data(*placed(unit(TURN), 0))
        self.swept.set_data(*placed(0.45 * unit(np.linspace(0, phi, 30)), uphill))
        self.level.set_data(*placed(ACROSS, uphill))
        self.corner.set_data(*placed(RIGHT_ANGLE, uphill))
        self.gradient.set_data(*placed(arrow(length), uphill))
        self.u.set_data(*placed(arrow(1), heading))
        self.dot.set_data(*point[:, None])
        self.gradient_name.set_visible(np.isfinite(uphill))
        side = 1 if phi <= 270 else -1  # each name stays away from the other arrow
        self.gradient_name.set_position(placed((length + 0.2, -0.4 * side), np.nan_to_num(uphill)))
        self.u_name.set_position(placed((1.15, 0.3 * side), heading))
        self.phi_name.set_visible(np.isfinite(uphill) and phi >= NARROWEST_NAMED)
        self.phi_name.set_position(
            placed((0.72 * side, 0), heading - phi + side * min(phi, 90) / 2)
        )
