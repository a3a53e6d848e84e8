import numpy as np
import pytest
from claims import unsupported

import gdcore as gd
from tools.figures.lesson_14 import three_units


def tiny_cost(w=0.3, v=1.5, z=0.0, a=0.0, s=0.0):
    """The smallest network on x = 2 and y = 1. z, a and s are added to those values."""
    return np.log(1 + np.exp(-(v * (np.tanh(2 * w + z) + a) + s)))


def slope(name, at=0.0):
    return f"{(tiny_cost(**{name: at + 1e-6}) - tiny_cost(**{name: at - 1e-6})) / 2e-6:.2f}"


def claims(lesson):
    yield f"9 + 3 + 1 = {gd.Network(*gd.datasets.ring(), hidden=3).dimensions} parameters"
    ds, da, dz = map(slope, "saz")
    yield f"h - y = {np.exp(-tiny_cost()):.2f} - 1 = {ds}"
    yield rf"{ds} \times a \approx {slope('v', 1.5)}"
    yield rf"{ds} \times v \approx {da}"
    yield rf"{da} \times (1 - a^2) \approx {dz}"
    yield rf"{dz} \times x = {slope('w', 0.3)}"
    yield f"a = {(a := 0.5)} and h = {1 / (1 + np.exp(-4 * a)):.2f}"

    x, _ = gd.datasets.ring()
    X, W, v = np.insert(x, 0, 1, axis=1), np.ones((3, 4)), np.ones(4)
    z = X @ W
    s = z @ v
    yield f"Take {len(x)} examples"
    yield f"{X.shape} @ {W.shape} gives {z.shape}"
    yield f"{z.shape} @ {v.shape} gives {s.shape}"
    yield f"`a = np.tanh(z)` | {z.shape}"
    yield rf"\sigma(s) | {s.shape}"
    yield f"/ m` | {s.shape}"
    yield f"`dv = a.T @ ds` | {(z.T @ s).shape}"
    yield f"`da = np.outer(ds, v)` | {np.outer(s, v).shape}"
    yield f"(1 - a**2)` | {z.shape}"
    yield f"`dW = X.T @ dz` | {(X.T @ z).shape}"
    subtracted = three_units().axes[-1].get_title().split()[-1]
    yield f"Subtract {subtracted},"
    yield f"b was -{subtracted}"


def test_the_text_gives_the_computed_numbers(lesson):
    assert unsupported(lesson, claims(lesson)) == []


def shown(lesson, label, **moves):
    """The boundary's points, and the training and held-out costs, as the lab draws them."""
    lab = lesson.after(label)
    plane, _, costs = lab.frames.draw(lab.values | moves)[0].figure.axes
    training, *_, held_out = (line.get_ydata() for line in costs.lines)
    return plane.lines[-1].get_xydata(), training, held_out


def bend(boundary):
    """The root mean square distance of the boundary from its nearest straight line."""
    points = boundary[np.isfinite(boundary[:, 0])]
    return np.sqrt(abs(np.linalg.eigvalsh(np.cov(points.T))[0]))


def test_one_unit_is_straight_two_are_open_and_three_close(lesson):
    assert bend(shown(lesson, "One unit")[0]) < 0.02
    assert np.nanmax(abs(shown(lesson, "Two units")[0])) > 2.7
    boundary, training, held_out = shown(lesson, "Three units", step=1200)
    assert abs(boundary).max() < 2 and (boundary[0] == boundary[-1]).all()
    assert max(training[-1], held_out[-1]) < 0.1


def test_the_spirals_need_many_units(lesson):
    assert shown(lesson, "Spirals")[1][-1] < 0.01 < 0.2 < shown(lesson, "Spirals", hidden=3)[1][-1]
    assert shown(lesson, "Spirals", hidden=4)[1][-1] < 0.1


def test_equal_units_stay_equal_and_random_ones_learn(lesson):
    assert "still equal" in lesson.verdict("All equal")
    assert bend(shown(lesson, "All equal")[0]) < 0.02
    assert shown(lesson, "Random")[1][-1] < 0.1


def test_few_points_overfit_and_each_cure_helps(lesson):
    _, training, held_out = shown(lesson, "Few points")
    assert training[-1] < 0.01 and held_out.min() < held_out[0] < held_out[-1]
    assert "Overfitting" in lesson.verdict("Few points")
    for cure in ("Stop early", "Small network", "More points"):
        _, training, cured = shown(lesson, cure)
        assert cured[-1] < held_out[-1] / 3 and abs(cured[-1] - training[-1]) < 0.06


def test_the_moons_get_a_nearly_straight_boundary_first(lesson):
    assert bend(shown(lesson, "Train", step=20)[0]) < bend(shown(lesson, "Train", step=1200)[0]) / 3


def test_alpha_can_be_too_small_or_too_large_on_the_corners(lesson):
    assert shown(lesson, "Corners", alpha=0.001)[1][-1] > 0.5
    assert np.diff(shown(lesson, "Corners", alpha=30.0)[1]).max() > 0.5


def test_the_trained_network_tells_the_middle_from_the_ring(lesson):
    net, run = lesson.variables["net"], lesson.variables["run"]
    assert net.predict(run.theta, [[0, 0], [1.7, 0]]) == pytest.approx([1, 0], abs=0.1)
