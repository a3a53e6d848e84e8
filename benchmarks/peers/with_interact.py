import ipywidgets as widgets
import matplotlib.pyplot as plt

from benchmarks.peers.common import matplotlib_lab, slider


def alpha_lab():
    def draw(alpha):
        matplotlib_lab(plt, alpha)
        plt.show()

    return widgets.interactive(draw, alpha=slider())
