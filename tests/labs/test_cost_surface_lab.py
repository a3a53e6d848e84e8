"""The lab that shows a line beside its cost."""

import numpy as np
import pytest

import gdcore as gd
from gdcore import labs
from gdcore.labs.parts import style
from gdcore.labs.parts.lines import MOST_ERRORS, DataView

X, Y = gd.datasets.thirteen_points()


@pytest.fixture(scope="module")
def lab():
    return labs.cost_surface()


def test_the_lab_works_out_the_same_cost_as_the_lesson(lab):
    verdict = lab.frame(theta0=10, theta1=1)["verdict"]
    assert "h(x) = 10 + 1 x" in verdict
    assert "J = 820 / (2 × 13) = 31.54. At the star, J = 11.66." in verdict


def test_all_three_panels_show_the_same_theta(lab):
    scene, _ = lab.frames.draw({"theta0": 10, "theta1": 1})
    data, above, side = scene.figure.axes
    sticks, line = data.lines[-2:]
    ends = sticks.get_ydata().reshape(-1, 3)
    assert ends[:, 1] - ends[:, 0] == pytest.approx(10 + X - Y)
    assert line.get_ydata()[:2] == pytest.approx(10 + line.get_xdata()[:2])
    assert above.lines[-1].get_xydata().tolist() == [[10, 1]]
    assert np.ravel(side.lines[-1].get_data_3d()) == pytest.approx([10, 1, 820 / 26])


def test_a_narrow_window_can_put_the_surface_under_the_flat_graphs(lab):
    scene, _ = lab.frames.draw(lab.values)
    _, cut, _ = scene.still["cuts"]
    assert scene.figure.axes[1].bbox.x1 < cut < scene.still["surfaces"][0]["box"][0]


def test_the_verdict_says_when_the_line_cannot_be_seen(lab):
    assert "outside the graph" in lab.frame(theta0=-130, theta1=0.5)["verdict"]
    assert "outside the graph" not in lab.frame(theta0=-130, theta1=2)["verdict"]


def test_points_in_line_have_a_cost_of_exactly_zero():
    verdict = labs.cost_surface([0, 1, 2], [1, 3, 5]).frame(theta0=1, theta1=2)["verdict"]
    assert verdict.endswith("= 0. At the star, J = 0.")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (([1, 2],), "both x and y"),
        (([3, 3, 3], [1, 2, 3]), "Every x is the same"),
        (([[1, 2], [3, 5], [4, 4]], [1, 2, 3]), "one column of x, not 2"),
    ],
)
def test_data_that_cannot_be_drawn_is_refused(data, message):
    with pytest.raises(ValueError, match=message):
        labs.cost_surface(*data)


@pytest.mark.parametrize("theta", [(5, 0), (5, 1.2), (3000, -40), (-1e12, 1e10)])
def test_a_drawn_line_keeps_its_slope_however_steep(theta):
    _, (axes,) = style.panels("")
    x, y = (values[:2] for values in DataView(axes, X, Y).lines(theta))
    assert (y - theta[0]) == pytest.approx(theta[1] * x)
    assert abs(y).max() < 1000


def test_a_frame_does_not_grow_with_the_data():
    x = np.arange(50_000.0)
    _, (axes,) = style.panels("")
    view = DataView(axes, x, np.sin(x))
    view.show([0, 0])
    assert len(view.errors.get_xdata()) == 3 * MOST_ERRORS
