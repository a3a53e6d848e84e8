"""The classifier lab draws the model that descent has reached, in the units of the data."""

import numpy as np
import pytest
from any_lab import assert_works

from gdcore import labs

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")

RANDOM = np.random.default_rng(0)
UNIT = RANDOM.normal(size=(60, 2))
X, Y = [50, -3000] + UNIT * [2, 400], UNIT @ [2, -1] + RANDOM.logistic(size=60) > 0.5


def trained(x, steps):
    """h after some steps with α = 1, as a function of raw rows."""

    def rows(points):
        return np.column_stack([np.ones(len(points)), (points - x.mean(axis=0)) / x.std(axis=0)])

    theta = np.zeros(x.shape[1] + 1)
    for _ in range(steps):
        theta -= rows(x).T @ (1 / (1 + np.exp(-rows(x) @ theta)) - Y) / len(Y)
    return lambda points: 1 / (1 + np.exp(-rows(points) @ theta))


def drawn(lab, step):
    scene, frame = lab.frames.draw(lab.values | {"step": step})
    axes = scene.figure.axes[0]
    return axes, {line.get_label(): line.get_xydata() for line in axes.lines}, frame["verdict"]


def test_the_curve_is_the_probability():
    _, lines, _ = drawn(labs.classifier(X[:, 0], Y), 7)
    assert lines["h(x)"][:, 1] == pytest.approx(trained(X[:, :1], 7)(lines["h(x)"][:, :1]))


def test_the_lines_the_shading_and_the_rings_follow_the_probability():
    axes, lines, verdict = drawn(labs.classifier(X, Y), 7)
    h = trained(X, 7)
    assert h(lines["h = 0.5"]) == pytest.approx(0.5)
    assert h(lines["h = 0.1, 0.9"][[0, 1, 3, 4]]) == pytest.approx([0.1, 0.1, 0.9, 0.9])
    assert (axes.patches[0].get_path().contains_points(X) == (h(X) > 0.5)).all()
    is_wrong = (h(X) > 0.5) != Y
    assert lines["wrong"] == pytest.approx(X[is_wrong])
    assert f"{60 - is_wrong.sum()} of 60 examples" in verdict


@pytest.mark.parametrize("x", [X * 1e-6, X[:, 1] * 1e6, X[:, [0, 0]]])
@pytest.mark.parametrize("y", [Y, X[:, 0] > 50, np.ones(60)])
def test_any_data_is_drawn(x, y):
    assert_works(labs.classifier(x, y))


def test_three_features_are_refused():
    with pytest.raises(ValueError, match="one or two features, but x has 3"):
        labs.classifier(np.column_stack([X, UNIT[:, 0] ** 2]), Y)
