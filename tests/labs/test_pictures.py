"""Pictures can be read: no number or name is cut off or covered, and flat ground stays clean."""

import io

import numpy as np
import pandas as pd
import pytest
from any_lab import assert_legible, numbers_on, scene_of
from matplotlib.figure import Figure
from PIL import Image

import gdcore as gd
from gdcore import labs
from gdcore.labs.parts.views import Trail
from gdcore.live import Scene, surface

BEALE = "(1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + xy^3)^2"
NOISE = np.random.default_rng(0).normal(size=40)
EVEN = np.linspace(0, 1, 40)


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize(
    "x, y",
    [
        (1e5 + 8e5 * EVEN, 3e6 * EVEN + 2e5 * NOISE),
        (-9e5 * EVEN, 1e12 * NOISE),
        (1.7e9 + 60 * EVEN, 1e-7 * NOISE),
        (1960 + 60 * EVEN, -5e4 * EVEN + 4e3 * NOISE),
    ],
)
def test_data_of_any_size_is_legible(x, y, scale):
    assert_legible(labs.your_data(pd.DataFrame({"area": x, "price": y}), scale=scale))


def test_an_axis_with_shortened_numbers_says_how_to_get_them_back():
    table = pd.DataFrame({"time": 1.7e9 + 60 * EVEN, "price": 3e6 * EVEN})
    axes = scene_of(labs.your_data(table)).figure.axes[0]
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("time − 1700000000", "price / 1,000,000")
    assert all(float(text.get_text()) + 1.7e9 == at for at, text in numbers_on(axes.xaxis))
    assert all(float(text.get_text()) * 1e6 == at for at, text in numbers_on(axes.yaxis))


@pytest.mark.parametrize(
    "text", [BEALE, "(1 - x)^2 + 100(y - x^2)^2", "-e^(-x^2 - y^2)", "max(0, x^2 + y^2 - 4)"]
)
def test_no_flat_ground_lies_on_a_contour_in_3d(text):
    """The browser would paint all of it as one grey line."""
    f = labs.your_function(text).trials.f  # in the window that suits it
    (surface,) = scene_of(labs.downhill(f)).still["surfaces"]
    z = np.reshape(surface["z"], (len(surface["y"]), -1))
    flat = (z[:-1, :-1] == z[1:, :-1]) & (z[:-1, :-1] == z[1:, 1:])
    assert flat.any()
    assert not np.isin(z[:-1, :-1][flat], surface["levels"]).any()


@pytest.mark.parametrize("f", [gd.landscapes.bowl, gd.landscapes.hills])
def test_a_contour_is_marked_with_its_true_height(f):
    values = scene_of(labs.downhill(f)).figure.axes[0].texts
    assert len(values) >= 4
    for value in values:
        assert float(value.get_text()) == pytest.approx(f.cost(value.get_position()), rel=0.01)


def test_a_saved_surface_is_cut_exactly_into_its_bands():
    axes = Figure().add_subplot(projection="3d")
    x = np.linspace(0, 1, 8)
    surface(axes, x, x, x + x[:, None], [0.2, 0.5, 1], ["red", "blue"])
    axes.view_init(elev=90, azim=-90)
    axes.set_axis_off()
    png = Scene(axes.figure, lambda: "", alt="A sloping plane from above").png()
    red, _, blue = np.asarray(Image.open(io.BytesIO(png)), dtype=int).T
    # Where x + y < c, the area is c² / 2.
    expected = (0.5**2 - 0.2**2) / (1 - 0.5**2)
    assert (red > blue + 50).sum() / (blue > red + 50).sum() == pytest.approx(expected, rel=0.03)


@pytest.mark.parametrize(
    "x, y, shape, place",
    [
        ([1, 2], [1, 10], "o", (2, 10)),
        ([0, 2, 6, 9], [1, 1, 100, 1], ">", (4, 10)),
        ([2, 6, -9], [10, 10, 10], "<", (0, 10)),
        ([1, 1, 1], [1, 1e200, np.inf], "^", (1, 100)),
        ([-5], [10], "<", (0, 10)),
    ],
)
def test_a_path_that_ends_out_of_view_gets_an_arrowhead_on_that_side(x, y, shape, place):
    axes = Figure().add_subplot(yscale="log", xlim=(0, 4), ylim=(0.1, 100))
    trail = Trail(axes)
    trail.show(x, y)
    assert trail.end.get_marker() == shape
    assert trail.end.get_xydata()[0] == pytest.approx(place)
