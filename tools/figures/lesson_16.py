"""Lesson 16: the cost curve of a healthy run, and those of the seven broken ones."""

import numpy as np
from matplotlib.figure import Figure

from gdcore.labs.broken_runs.faults import FAULTS, STEPS, broken_run
from gdcore.labs.broken_runs.lab import COSTS
from gdcore.labs.parts import style
from tools.figures.canvas import TEXT_SIZE, name_axes, panels, write

RUNS = {run.cause: run for run in (broken_run(0, place) for place in range(len(FAULTS)))}
HEALTHY = broken_run(0, 0, FAULTS[broken_run(0, 0).cause].repair)


def healthy_run() -> Figure:
    figure, (cost, parameters) = panels("The cost", "The parameters")
    cost.plot(HEALTHY.costs, color=style.BLUE, lw=2)
    cost.axhline(HEALTHY.lowest, **style.EXACT)
    style.log_scale(cost, "y")
    cost.set_ylim(0.06, 50)
    name_axes(cost, "step", "cost J")
    write(cost, (24, 6), "1. It falls smoothly.")
    write(cost, (43, 1.7 * HEALTHY.lowest), "2. It becomes level.")
    write(cost, (40, 0.65 * HEALTHY.lowest), "3. It ends at the lowest J.", style.GREEN)
    names = {"intercept θ₀": style.BLUE, "slope θ₁": style.PURPLE}
    for values, (name, colour) in zip(HEALTHY.path.T, names.items(), strict=True):
        parameters.plot(values, color=colour, lw=2)
        write(parameters, (STEPS, values[-1] - 0.5), name, colour, ha="right")
    name_axes(parameters, "step", "θ")
    return figure


def eight_curves() -> Figure:
    figure = Figure(figsize=(9, 4.2), layout="constrained")
    graphs = figure.subplots(2, 4, sharex=True, sharey=True).flat
    runs = {"healthy": HEALTHY} | {cause: RUNS[cause] for cause in FAULTS}
    for axes, (name, run) in zip(graphs, runs.items(), strict=True):
        axes.plot(run.costs, color=style.BLUE, lw=2)
        axes.axhline(run.lowest, **style.EXACT | {"zorder": 1})
        if run.costs[-1] > COSTS[1]:
            leaves_at = np.interp(np.log(COSTS[1]), np.log(run.costs), range(len(run.costs)))
            axes.plot(leaves_at, COSTS[1], **style.NOW | {"marker": "^", "clip_on": False})
        if np.isnan(run.costs[-1]):
            write(axes, (len(run.costs), run.costs[-2]), "NaN", style.RED, ha="left")
        style.log_scale(axes, "y")
        axes.set(ylim=COSTS, yticks=[0.1, 10, 1000])
        axes.set_title(name, size=TEXT_SIZE, pad=8)
        axes.tick_params(labelsize=TEXT_SIZE - 1)
    figure.supxlabel("step", size=TEXT_SIZE)
    figure.supylabel("cost J", size=TEXT_SIZE)
    return figure


FIGURES = [healthy_run, eight_curves]
