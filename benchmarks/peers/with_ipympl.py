import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np

import gdcore as gd
from benchmarks.peers.common import STEPS, hills, matplotlib_lab, run, slider

plt.switch_backend("module://ipympl.backend_nbagg")
plt.ioff()


def shown(figure, alpha, update):
    def changed(change):
        update(change.new)
        figure.canvas.draw_idle()

    canvas = figure.canvas
    canvas.header_visible = canvas.footer_visible = canvas.toolbar_visible = False
    alpha.observe(changed, "value")
    return widgets.VBox([canvas, alpha])


def alpha_lab():
    alpha = slider()
    figure, path_line, cost_line = matplotlib_lab(plt, alpha.value)

    def update(value):
        path, costs = run(value)
        path_line.set_data(*path.T)
        cost_line.set_data(STEPS, costs)

    return shown(figure, alpha, update)


def surface_lab():
    """The surface alone, without the contour map that ours has beside it."""
    figure = plt.figure(figsize=(4.8, 3.1))
    axes = figure.add_subplot(projection="3d", computed_zorder=False)
    axes.plot_surface(*np.meshgrid(hills.x, hills.y), hills.z, cmap="YlGn", zorder=1)
    (line,) = axes.plot([], [], [], ".-")

    def update(value):
        made = gd.descend(hills.f, hills.f.start, value, steps=60)
        line.set_data_3d(*made.path.T, made.costs)

    update(0.2)
    return shown(figure, slider(0.2, -2.4, 0.3), update)
