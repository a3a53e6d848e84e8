"""The map of where each start leads."""

from importlib import import_module

import numpy as np
import pytest
from matplotlib.path import Path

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


@pytest.mark.parametrize("name", list(basins.SETTINGS))
def test_the_opening_path_does_not_cross_a_letter_or_a_value(name):
    lab = open_lab(name)
    axes = lab.frames.draw(lab.values)[0].figure.axes[0]
    setting = basins.SETTINGS[name]
    path = gd.descend(setting.f, setting.start, setting.alpha, steps=setting.steps).path
    line = Path(axes.transData.transform(path))
    assert len(axes.texts) >= len(setting.f.minima) + 3
    for text in axes.texts:
        assert not line.intersects_bbox(text.get_window_extent().padded(2), filled=False)


def test_the_menu_moves_the_start_and_reset_brings_it_back():
    lab = open_lab()
    opening = lab.values
    lab.set(landscape="Four minima")
    assert (lab.values["theta0"], lab.controls["theta0"].max) == (0, 5)
    lab.reset()
    assert lab.values == opening
    with pytest.raises(ValueError, match="must be one of"):
        open_lab("Alps")
