"""What lesson 02 says about its labs and its numbers."""

import numpy as np
import pytest

import gdcore as gd
from gdcore import labs


@pytest.fixture(scope="module")
def dial():
    return labs.direction_dial()


def test_walking_north_leaves_the_bowls_eastward_slope_alone():
    lab = labs.slices()
    assert lab.frame()["verdict"].endswith("∂f/∂θ₀ = 4 and ∂f/∂θ₁ = 3.")
    assert lab.frame(theta1=2)["verdict"].endswith("∂f/∂θ₀ = 4 and ∂f/∂θ₁ = 12.")


def test_on_the_tilted_bowl_it_changes():
    lab = labs.slices(gd.landscapes.tilted_bowl)
    for theta1 in (-1, 0, 3):
        assert f"∂f/∂θ₀ = {4 * 2 + 2 * theta1} and" in lab.frame(theta1=theta1)["verdict"]


@pytest.mark.parametrize(
    ("phi", "ending"),
    [
        (0, "5: the steepest way up."),
        (60, "2.5: uphill."),
        (90, "0: level, along the contour."),
        (120, "−2.5: downhill."),
        (180, "−5: the steepest way down."),
        (270, "0: level, along the contour."),
        (360, "5: the steepest way up."),
    ],
)
def test_the_measured_slope_is_5_cos_phi(dial, phi, ending):
    verdict = dial.frame(phi=phi)["verdict"]
    assert verdict.startswith("∇f = (4, 3), of length 5.")
    assert verdict.endswith(f"the slope is {ending}")


def test_the_bottom_is_flat_in_every_direction(dial):
    assert "0 in every direction" in dial.frame(theta0=0, theta1=0)["verdict"]


@pytest.mark.parametrize("f", [gd.landscapes.bowl, gd.landscapes.narrow_valley])
def test_the_map_has_one_scale_so_that_right_angles_look_right(f):
    lab = labs.direction_dial(f)
    above = lab.frames.draw(lab.values)[0].figure.axes[0]
    across, up = np.diff(above.transData.transform([(0, 0), (1, 1)]), axis=0)[0]
    assert across == pytest.approx(up)


@pytest.mark.parametrize(("point", "degrees"), [((2, 0.5), 23), ((2, 0), 0), ((0, -1), 0)])
def test_the_steepest_way_down_points_at_the_star_only_from_an_axis(point, degrees):
    gradient = gd.landscapes.bowl.gradient(point)
    assert round(np.angle(complex(*gradient) / complex(*point), deg=True)) == degrees


@pytest.mark.parametrize(
    ("make", "words"), [(labs.slices, "∂f/∂θ₀ = 0.5 and"), (labs.direction_dial, "(0.5, 1)")]
)
def test_your_own_function_and_where_it_ends(make, words):
    lab = make(lambda theta: np.log(theta[0]) + theta[1] ** 2)
    assert words in lab.frame()["verdict"]
    assert lab.frame(theta0=-1)["verdict"].startswith("f has no")
