"""The labs on the slopes of a surface: `slices` and `direction_dial`."""

import numpy as np
import pytest

import gdcore as gd
from gdcore import labs
from gdcore.labs.parts import style


@pytest.fixture(scope="module")
def dial():
    return labs.direction_dial()


def test_on_a_tilted_bowl_each_slope_depends_on_both_parameters():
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


def test_the_gradients_arrow_has_one_scale_and_stays_on_the_map(dial):
    def arrow(theta0, theta1):
        scene = dial.frames.draw(dial.values | {"theta0": theta0, "theta1": theta1})[0]
        above = scene.figure.axes[0]
        (line,) = [line for line in above.lines if line.get_color() == style.PURPLE]
        tail, tip = line.get_xydata()[:2]
        assert above.viewLim.padded(1e-9).contains(*tip)
        return tip - tail

    corner = dial.controls["theta0"].max, dial.controls["theta1"].max
    scales = [arrow(x, y) / (2 * x, 6 * y) for x, y in [(0.3, 0.1), (2, 0.5), corner]]
    assert np.ravel(scales) == pytest.approx(scales[0][0])


def test_the_bottom_is_flat_in_every_direction(dial):
    assert "0 in every direction" in dial.frame(theta0=0, theta1=0)["verdict"]


@pytest.mark.parametrize("f", [gd.landscapes.bowl, gd.landscapes.narrow_valley])
def test_the_map_has_one_scale_so_that_right_angles_look_right(f):
    lab = labs.direction_dial(f)
    above = lab.frames.draw(lab.values)[0].figure.axes[0]
    across, up = np.diff(above.transData.transform([(0, 0), (1, 1)]), axis=0)[0]
    assert across == pytest.approx(up)


@pytest.mark.parametrize(
    ("make", "words"), [(labs.slices, "∂f/∂θ₀ = 0.5 and"), (labs.direction_dial, "(0.5, 1)")]
)
def test_your_own_function_and_where_it_ends(make, words):
    lab = make(lambda theta: np.log(theta[0]) + theta[1] ** 2)
    assert words in lab.frame()["verdict"]
    assert lab.frame(theta0=-1)["verdict"].startswith("f has no")
