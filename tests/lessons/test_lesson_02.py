"""What lesson 02 says."""

import numpy as np
import pytest
from claims import unsupported

import gdcore as gd


def cos(degrees):
    return round(np.cos(np.radians(degrees)), 3) + 0


def claims(lesson):
    f, here = lesson.variables["f"], lesson.variables["here"]

    def slope(direction, at=here):
        step = 1e-6 * np.array(direction) / np.hypot(*direction)
        return round((f(at + step) - f(at - step)) / 2e-6, 2) + 0

    east, north, north_east = slope((1, 0)), slope((0, 1)), slope((1, 1))
    yield rf"({here[0]:g}, {here[1]:g}). Its height is 2^2 + 3 \times 0.5^2 = {f(here)}"
    yield f"The slope is {east:g} to the east and {north:g} to the north"
    further = np.array([2, lesson.after("Further north").values["theta1"]])
    yield f"It becomes {slope((0, 1), further):g}"
    yield f"east is still {slope((1, 0), further):g}"
    angles = 0, 60, 90, 180
    yield " | ".join(f"{angle}°" for angle in angles)
    yield " | ".join(f"{cos(angle):g}" for angle in angles)
    yield f"both angles are {np.angle(1 + 1j, deg=True):g}°, and both cosines are {cos(45)}"
    yield f"It is {north_east}, which is steeper than both"
    yield f"going {cos(45)} east and then {cos(45)} north"
    yield rf"{east:g} \times {cos(45)} + {north:g} \times {cos(45)} \approx {north_east}"
    yield f"its slope is also {north_east}"
    yield rf"(4 \times 4 + 3 \times 3) / 5 = {slope((4, 3)):g}"
    yield rf"(4 \times (-3) + 3 \times 4) / 5 = {slope((-3, 4)):g}"
    turned = complex(east, north) * np.exp(1j * np.radians(np.arange(360)))
    slopes = np.array([slope((way.real, way.imag)) for way in turned])
    yield f"goes from {slopes.max():g} down to {slopes.min():g}"
    yield "It is 0 twice, at {}° and at {}°".format(*np.flatnonzero(slopes == 0))
    yield f"It is smallest at {np.argmin(np.cos(np.radians(np.arange(360))))}°"
    yield rf"60°, and the rise is 5 \times {cos(60)} = {slopes[60]}"
    yield "From ({:g}, {:g}), the minimum is in the direction ({:g}, {:g})".format(*here, *-here)
    yield f"differs by about {np.angle(complex(east, north) / complex(*here), deg=True):.0f}°"


def test_the_text_gives_the_computed_numbers(lesson):
    assert unsupported(lesson, claims(lesson)) == []


@pytest.mark.parametrize(("point", "degrees"), [((2, 0.5), 23), ((2, 0), 0), ((0, -1), 0)])
def test_the_steepest_way_down_points_at_the_star_only_from_an_axis(point, degrees):
    gradient = gd.landscapes.bowl.gradient(point)
    assert round(np.angle(complex(*gradient) / complex(*point), deg=True)) == degrees
