import bqplot as bq
import contourpy
import ipywidgets as widgets
import numpy as np

from benchmarks.peers.common import COST_LIMITS, STEPS, bowl, run, slider


def figure(marks, scales):
    axes = [bq.Axis(scale=scales["x"]), bq.Axis(scale=scales["y"], orientation="vertical")]
    margin = {"top": 10, "bottom": 30, "left": 50, "right": 10}
    layout = {"width": "400px", "height": "300px"}
    return bq.Figure(marks=marks, axes=axes, fig_margin=margin, layout=layout)


def alpha_lab():
    ground = {
        side: bq.LinearScale(min=low, max=high)
        for side, (low, high) in zip("xy", bowl.f.window, strict=True)
    }
    cost = {
        "x": bq.LinearScale(min=0, max=100),
        "y": bq.LogScale(min=COST_LIMITS[0], max=COST_LIMITS[1]),
    }
    tracer = contourpy.contour_generator(bowl.x, bowl.y, bowl.z)
    pieces = [piece for level in bowl.levels for piece in tracer.lines(level)]
    x, y = np.concatenate([[*piece, (np.nan, np.nan)] for piece in pieces]).T
    contours = bq.Lines(x=x, y=y, scales=ground, colors=["grey"], stroke_width=1)
    path_line = bq.Lines(scales=ground, marker="circle", marker_size=12)
    cost_line = bq.Lines(x=STEPS, scales=cost)

    def update(value):
        path, costs = run(value)
        with path_line.hold_sync():
            path_line.x, path_line.y = path.T
        cost_line.y = costs

    alpha = slider()
    alpha.observe(lambda change: update(change.new), "value")
    update(alpha.value)
    pictures = widgets.HBox([figure([contours, path_line], ground), figure([cost_line], cost)])
    return widgets.VBox([pictures, alpha])
