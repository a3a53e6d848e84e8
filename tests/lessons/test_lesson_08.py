"""What lesson 08 says."""

from importlib import import_module

import numpy as np
import pytest
from claims import unsupported
from matplotlib.path import Path

import gdcore as gd

basins = import_module("gdcore.labs.basins")


def map_of(name):
    return basins.basin_map(basins.SETTINGS[name])


def claims(lesson):
    ends = map_of("Two hollows")
    yield f"from {ends.size:,} different starts"
    alpha, offset = basins.SETTINGS["Saddle"].alpha, 1e-9
    curvature = gd.landscapes.saddle.gradient([0, offset])[1] / offset
    factor = gd.descend(gd.landscapes.saddle, [0, offset], alpha, steps=1).theta[1] / offset
    yield f"starts only {lesson.after('Near the border').values['theta1']} from the border"
    yield f"the curvature is {curvature:.0f}"
    yield f"\\alpha = {alpha}, so"
    yield f"the factor is 1 - {alpha} \\times ({curvature:.0f}) = {factor:.1f}"
    yield f"by {factor - 1:.0%} at every step"
    closer = 1000
    more = steps_to_leave(0.001 / closer) - steps_to_leave(0.001)
    yield f"start {closer:,} times closer to the border. Does the run need {closer:,} times"
    yield f"about {more} more steps"
    yield f"because {factor:.1f}^{{{more}}} is about {round(factor**more, -2):,.0f}"
    costs = gd.descend(gd.landscapes.plateau, -4, 1, steps=300).costs
    yield f"For {round(np.argmax(costs < 0.99), -2)} steps, almost nothing happens"
    yield f"After {gd.descend(gd.landscapes.plateau, -4, 1, tol=1e-5).steps} step."
    starts = np.random.default_rng(0).uniform(-3.5, 3.5, (10, 2))
    reached = gd.descend_many(gd.landscapes.hills, starts, 0.2, steps=300).cost
    yield f"{np.sum(reached < 1)} reach A, where J = {reached.min():.2f}"
    missed = round(np.mean(ends != 0), 1)
    yield f"misses it about 1 time in {1 / missed:.0f},"
    yield f"about 1 time in {round(missed**-10, -3):,.0f}"


def steps_to_leave(offset):
    return np.argmax(gd.descend(gd.landscapes.saddle, [1.5, offset], 0.05).path[:, 1] > 0.5)


def test_the_text_gives_the_computed_numbers(lesson):
    assert unsupported(lesson, claims(lesson)) == []


def test_a_large_alpha_jumps_borders_and_cannot_settle_in_c():
    small, large = map_of("Four minima"), map_of("Four minima, large α")
    assert set(small.flat) >= {0, 1, 2, 3}
    assert set(large.flat) == {-1, 0, 1, 3}
    assert ((small == 0) & (large == 3)).any()
    f = gd.landscapes.himmelblau
    curvature = np.linalg.eigvalsh(f.gradient(f.minima[2] + 1e-6 * np.eye(2)) / 1e-6).max()
    assert basins.SETTINGS["Four minima, large α"].alpha > 2 / curvature


def test_a_start_near_the_border_slows_down_at_the_saddle_where_tol_can_end_it(lesson):
    assert "at B" in lesson.verdict("Near the border", step=100)
    start = [lesson.after("Near the border").values[name] for name in ("theta0", "theta1")]
    f = gd.landscapes.saddle
    assert np.sum(abs(gd.descend(f, start, 0.05, steps=100).costs - 1) < 0.1) >= 10
    assert gd.descend(f, [1.5, 1e-9], 0.05, tol=1e-5).cost == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("label", ["First start", "Second start"])
def test_the_two_starts_do_not_cross_a_letter_or_a_value(lesson, label):
    lab = lesson.after(label)
    axes = lab.frames.draw(lab.values)[0].figure.axes[0]
    start = [lab.values["theta0"], lab.values["theta1"]]
    path = gd.descend(gd.landscapes.hills, start, basins.SETTINGS["Two hollows"].alpha).path
    line = Path(axes.transData.transform(path))
    for text in axes.texts:
        assert not line.intersects_bbox(text.get_window_extent(), filled=False)


def test_the_plateau_fools_tol_and_a_large_alpha_cannot_settle():
    f = gd.landscapes.plateau
    assert gd.descend(f, -4, 1, tol=1e-5).status == "stalled"
    assert gd.descend(f, -4, 3).status == "bouncing"
