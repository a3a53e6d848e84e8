"""What every peer's lab shares with ours: the landscape, the run and the slider."""

import ipywidgets as widgets
import numpy as np

import gdcore as gd
from gdcore.labs.parts.views import Terrain

bowl = Terrain(gd.landscapes.bowl)
hills = Terrain(gd.landscapes.hills, size=49)
STEPS = np.arange(101)
COST_LIMITS = 1e-11, 1e4


def slider(value=0.033, low=-3.48, high=-0.3):
    return widgets.FloatLogSlider(value, min=low, max=high, step=0.02, layout={"width": "600px"})


def run(alpha):
    """The path and its costs, kept to a size that every library can draw."""
    made = gd.descend(bowl.f, bowl.f.start, alpha, steps=100)
    return made.path.clip(-1e3, 1e3), made.costs.clip(1e-20, 1e10)


def matplotlib_lab(plt, alpha):
    figure, (ground, cost) = plt.subplots(1, 2, figsize=(8, 3))
    ground.contourf(bowl.x, bowl.y, bowl.z, bowl.levels, colors=bowl.colours)
    ground.set(xlim=bowl.f.window[0], ylim=bowl.f.window[1])
    cost.set(yscale="log", ylim=COST_LIMITS)
    path, costs = run(alpha)
    return figure, ground.plot(*path.T, ".-")[0], cost.plot(STEPS, costs)[0]
