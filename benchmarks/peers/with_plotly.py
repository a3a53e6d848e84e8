import ipywidgets as widgets
import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from benchmarks.peers.common import COST_LIMITS, STEPS, bowl, run, slider


def alpha_lab():
    figure = go.FigureWidget(make_subplots(1, 2))
    figure.add_contour(x=bowl.x, y=bowl.y, z=bowl.z, showscale=False, row=1, col=1)
    figure.add_scatter(mode="lines+markers", row=1, col=1)
    figure.add_scatter(x=STEPS, mode="lines", row=1, col=2)
    figure.update_layout(
        width=800,
        height=300,
        margin=dict.fromkeys("lrtb", 20),
        showlegend=False,
        xaxis_range=bowl.f.window[0],
        yaxis_range=bowl.f.window[1],
        yaxis2={"type": "log", "range": np.log10(COST_LIMITS)},
    )

    def update(value):
        path, costs = run(value)
        with figure.batch_update():
            figure.data[1].x, figure.data[1].y = path.T
            figure.data[2].y = costs

    alpha = slider()
    alpha.observe(lambda change: update(change.new), "value")
    update(alpha.value)
    return widgets.VBox([figure, alpha])
