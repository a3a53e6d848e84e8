"""Shrink Δθ, and the secant becomes the tangent."""

from typing import Any

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

import gdcore as gd
from gdcore.labs.parts import sliders, style
from gdcore.labs.parts.framing import framed
from gdcore.labs.parts.views import CurveView, moving, padded, usual_range
from gdcore.live import Handle, Lab, Scene

CURVES: dict[str, Any] = {"θ²": np.square, "sin θ": np.sin, "|θ|": np.abs}
REACH = 2  # how far θ and delta can each be moved
TINY_DELTA = 1e-7  # with a much smaller delta, rounding spoils the slope
CORNER = 0.001  # the least jump in slope that counts as one
NUDGES = REACH * np.linspace(-1, 1, 81) ** 3  # closest together near 0; delta = 0 leaves a gap
BESIDE: dict[str, Any] = {
    "textcoords": "offset points",
    "color": style.INK,
    "animated": True,
    "bbox": {"color": "white", "pad": 0.5},  # a line may pass behind the word
    "zorder": 4.6,
}
SHORTEST_NAMED = 0.08  # of the graph; a shorter rise or run has no room for its name


def secant(f: Any = None, at: float = 1) -> Lab:
    """Secants at θ = `at`, of the curves in a menu or of `f`, your own formula or function."""
    given = CURVES if f is None else {"your function": f}
    curves = {name: framed(curve, at, dimensions=1, name="at")[0] for name, curve in given.items()}
    at = float(np.ravel(at)[0])
    centre = 0 if f is None and abs(at) <= REACH else at
    low, high = centre - REACH, centre + REACH

    def scene(name: str) -> Scene:
        curve = curves[name]
        curve.minima = curve.minima[:0]  # a star would mean nothing here
        figure, (left, right) = style.panels(
            "A secant (solid) and the tangent (dashed)",
            "The secant's slope for each Δθ",
            widths=(1.3, 1),
        )
        window = padded(low - REACH, high + REACH, 0.02)
        CurveView(left, curve, [window], height="f")
        left.set_ylim(padded(*left.get_ylim()))
        corner = moving(left, style.GUIDE, lw=1.5)
        run_name = left.annotate("run", (0, 0), (0, 0), ha="center", **BESIDE)
        rise_name = left.annotate("rise", (0, 0), (0, 0), va="center", **BESIDE)
        tangent = moving(left, style.SLOPE, ls="--", zorder=4.5)
        line = moving(left, style.PATH, marker="", lw=2)
        nudged, here = moving(left, style.PATH, ms=7), moving(left, style.NOW)

        slopes = [quotient(curve, theta, NUDGES[::8]) for theta in np.linspace(low, high, 9)]
        right.set(xlim=padded(-REACH, REACH), ylim=padded(*usual_range(np.array(slopes)), 0.12))
        right.axvline(0, **style.GUIDE)
        style.label(right, "Δθ", "slope")
        scale = np.ptp(right.get_ylim())  # of this curve's slopes
        limit = moving(right, style.SLOPE, ls="--", lw=1.4, zorder=2)
        every = moving(right, style.PATH, marker="", lw=2)
        holes = moving(right, style.PATH, ls="", ms=7, mfc="white", mew=1.4)
        chosen = moving(right, style.PATH, ms=7)

        def update(delta: float, theta: float) -> str:
            height, far = curve.cost([[theta], [theta + delta]])
            slope, *sides = quotient(curve, theta, [delta, -TINY_DELTA, TINY_DELTA])
            smooth = np.isclose(sides[0], sides[1], rtol=CORNER, atol=CORNER * scale / 10)
            derivative = gd.derivative(curve, theta) if smooth else np.nan
            derivative = 0 if abs(derivative) < style.SLOPE_NOISE * scale else derivative
            offsets = np.array(window) - theta
            tangent.set_data(window, height + derivative * offsets)
            line.set_data(window, height + slope * offsets)
            corner.set_data([theta, theta + delta, theta + delta], [height, height, far])
            run_name.xy = theta + delta / 2, height
            rise_name.xy = theta + delta, (height + far) / 2
            run_name.set_position((0, -12 if far > height else 5))  # outside the triangle
            rise_name.set(position=(7 * np.sign(delta), 0), ha="left" if delta > 0 else "right")
            run_name.set_visible(abs(delta) > SHORTEST_NAMED * np.ptp(window) and np.isfinite(far))
            rise_name.set_visible(abs(far - height) > SHORTEST_NAMED * np.ptp(left.get_ylim()))
            here.set_data([theta], [height])
            nudged.set_data([theta + delta], [far])
            limit.set_data(right.get_xlim(), [derivative] * 2)
            every.set_data(NUDGES, quotient(curve, theta, NUDGES))
            holes.set_data([0, 0], sides)
            chosen.set_data([delta], [slope])
            if np.isnan(height):
                return f"f is not defined at θ = {style.number(theta)}."
            return f"{about_secant(height, far, delta)}\n{about_limit(theta, derivative, sides)}"

        alt = (
            f"The curve of {name} with a secant and its tangent, and a graph of the secant's "
            "slope against Δθ, which has a hole at Δθ = 0."
        )
        return Scene(figure, update, alt=alt, handles=[Handle(left, x="theta")])

    controls = {
        "delta": sliders.coordinate("Δθ", 1.5, -REACH, REACH),
        "theta": sliders.coordinate("θ", at, low, high),
        "name": widgets.Dropdown(options=list(curves), description="f(θ)", disabled=f is not None),
    }
    return Lab(scene, controls, fixed=f is None)


def quotient(f: gd.Landscape, theta: float, nudges: ArrayLike) -> np.ndarray:
    """The secant's slope for each nudge: NaN for a nudge of 0."""
    delta = np.asarray(nudges)
    return (f.cost(theta + delta[:, None]) - f.cost([theta])) / delta


def about_secant(height: float, far: float, delta: float) -> str:
    if delta == 0:
        return "With Δθ = 0 there is only one point, so there is no secant. 0 / 0 has no value."
    if np.isnan(far):
        return "f is not defined at θ + Δθ, so there is no secant."
    rise = far - height if abs(far - height) > 4 * np.spacing(abs(height)) else 0
    top, bottom, slope = (style.number(value, 6) for value in (rise, delta, rise / delta))
    warning = (
        " Δθ is so small that rounding may make this wrong." if abs(delta) < TINY_DELTA else ""
    )
    return f"The secant's slope is rise / run = {top} / {bottom} = {slope}.{warning}"


def about_limit(theta: float, derivative: float, sides: list[float]) -> str:
    if np.isfinite(derivative):
        at, value = style.number(theta), style.number(derivative, 5)
        return f"As Δθ approaches 0, the slope approaches f′({at}) = {value}."
    if np.isnan(sides).any():
        return "f is not defined on both sides of this point, so it has no derivative here."
    left, right = map(style.number, sides)
    return f"A tiny Δθ gives {left} from the left but {right} from the right: no derivative here."
