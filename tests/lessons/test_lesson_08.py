"""What lesson 08 says about its numbers and the basin map."""

from importlib import import_module

import numpy as np
import pytest

import gdcore as gd
from gdcore import labs

open_lab = labs.basins  # first, since importing the module would take this name
basins = import_module("gdcore.labs.basins")


def map_of(name):
    return basins.basin_map(basins.SETTINGS[name])


@pytest.mark.parametrize("name", list(basins.SETTINGS))
def test_the_map_agrees_with_single_runs(name):
    setting, ends = basins.SETTINGS[name], map_of(name)
    across, up = basins.grid(setting.f)
    assert ends.shape == (200, 200)
    for row, column in np.random.default_rng(0).integers(200, size=(25, 2)):
        run = gd.descend(setting.f, [across[column], up[row]], setting.alpha, steps=100)
        (near,) = np.nonzero(np.linalg.norm(setting.f.minima - run.theta, axis=1) < 0.05)
        assert ends[row, column] == (near[0] if len(near) else -1)


def test_neighbouring_starts_converge_to_different_minima():
    lab = open_lab()
    above, below = (lab.frame(theta0=-1, theta1=up)["verdict"] for up in (1.3, 1.1))
    assert "converged" in above and "at B, a local minimum: A is lower" in above
    assert "converged" in below and "at A, the global minimum" in below


def test_ten_restarts_miss_the_global_minimum_less_than_once_in_a_thousand():
    share = np.mean(map_of("Two hollows") == 0)
    assert 0.5 < share < 0.55
    assert (1 - share) ** 10 < 1e-3


def test_a_large_alpha_jumps_borders_and_cannot_settle_in_c():
    small, large = map_of("Four minima"), map_of("Four minima, large α")
    assert set(small.flat) >= {0, 1, 2, 3}
    assert set(large.flat) == {-1, 0, 1, 3}
    assert ((small == 0) & (large == 3)).any()
    f = gd.landscapes.himmelblau
    curvature = np.linalg.eigvalsh(f.gradient(f.minima[2] + 1e-6 * np.eye(2)) / 1e-6).max()
    assert basins.SETTINGS["Four minima, large α"].alpha > 2 / curvature


def test_the_convex_bowl_is_one_basin():
    assert (map_of("Convex bowl") == 0).all()


def test_the_border_leads_to_the_saddle_and_a_start_beside_it_pauses_there():
    lab = open_lab("Saddle")
    assert "θ = (0, 0) and J = 1. Verdict: saddle" in lab.frame(theta1=0)["verdict"]
    assert "at B" in lab.frame()["verdict"]
    start = lab.values["theta0"], lab.values["theta1"]
    costs = gd.descend(gd.landscapes.saddle, start, 0.05, steps=100).costs
    assert np.sum(abs(costs - 1) < 0.1) >= 10


def test_the_escape_from_the_saddle():
    f = gd.landscapes.saddle
    assert gd.descend(f, [0, 1e-9], 0.05, steps=1).theta[1] == pytest.approx(1.2e-9, abs=1e-15)
    assert round(np.log(1000) / np.log(1.2)) == 38
    assert gd.descend(f, [1.5, 1e-9], 0.05, tol=1e-5).cost == pytest.approx(1, abs=1e-3)


def test_the_plateau_fools_tol_and_a_large_alpha_cannot_settle():
    f = gd.landscapes.plateau
    assert gd.descend(f, -4, 1, tol=1e-5).status == "stalled"
    assert gd.descend(f, -4, 3).status == "bouncing"


def test_the_menu_moves_the_start_and_reset_brings_it_back():
    lab = open_lab()
    opening = lab.values
    lab.set(landscape="Four minima")
    assert (lab.values["theta0"], lab.controls["theta0"].max) == (0, 5)
    lab.reset()
    assert lab.values == opening
    with pytest.raises(ValueError, match="must be one of"):
        open_lab("Alps")
