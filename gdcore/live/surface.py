"""A 3D surface that is sent to the browser once and turned there by browser/surface.js.

Points are sent in a cube whose sides run from 0 to 1000 along the limits of the axes.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import BoundaryNorm, ListedColormap, to_rgba
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from gdcore.live.recorder import Mark, css_colour


def surface(
    axes: Any, x: ArrayLike, y: ArrayLike, z: ArrayLike, levels: ArrayLike, colours: Sequence[Any]
) -> None:
    """Show heights `z[row, column]` over `x[column]` and `y[row]` on matplotlib 3D axes.

    Heights between two neighbouring `levels` share one of the `colours`. The surface is cut
    off at the first and the last level. Lines plotted on the axes turn with it.
    """
    axes.add_artist(Surface(axes, x, y, z, levels, colours))


class Surface(Artist):
    def __init__(
        self,
        axes: Any,
        x: ArrayLike,
        y: ArrayLike,
        z: ArrayLike,
        levels: ArrayLike,
        colours: Sequence[Any],
    ) -> None:
        super().__init__()
        self.cube = axes
        self.x, self.y, self.z, self.levels = (np.array(a, dtype=float) for a in (x, y, z, levels))
        self.colours = [to_rgba(colour) for colour in colours]
        if self.z.shape != (len(self.y), len(self.x)):
            raise ValueError(f"z has shape {self.z.shape}, not {(len(self.y), len(self.x))}.")
        if len(self.colours) != len(self.levels) - 1:
            raise ValueError(f"{len(self.levels)} levels need {len(self.levels) - 1} colours.")
        axes.set(xlim=self.x[[0, -1]], ylim=self.y[[0, -1]], zlim=self.levels[[0, -1]])
        axes.computed_zorder = False  # lines stay in front of the surface
        for axis in (axes.xaxis, axes.yaxis, axes.zaxis):
            axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))

    def still(self) -> Mark:
        axes = self.cube
        return {
            "x": self._scaled(self.x, 0),
            "y": self._scaled(self.y, 1),
            "z": self._scaled(self.z.ravel(), 2),
            "levels": self._scaled(self.levels, 2),
            "colours": [[round(255 * channel) for channel in c[:3]] for c in self.colours],
            "angle": [axes.azim, axes.elev],
            "title": axes.get_title(),
            "labels": [axes.get_xlabel(), axes.get_ylabel(), axes.get_zlabel()],
            "ticks": [self._ticks(side) for side in range(3)],
        }

    def lines(self) -> list[Mark]:
        return [self._line(line) for line in self.cube.lines if line.get_visible()]

    @contextmanager
    def plotted(self) -> Iterator[None]:
        """Hand the surface to matplotlib, which is slow at it, just to save a picture."""
        inside = (self.z >= self.levels[0]) & (self.z <= self.levels[-1])
        faces = self.cube.plot_surface(
            *np.meshgrid(self.x, self.y),
            np.where(inside, self.z, np.nan),
            rcount=len(self.y),
            ccount=len(self.x),
            cmap=ListedColormap(self.colours),
            norm=BoundaryNorm(self.levels, len(self.colours)),
            edgecolor="#00000018",
            linewidth=0.2,
            zorder=1,
        )
        try:
            yield
        finally:
            faces.remove()

    def _limits(self, side: int) -> tuple[float, float]:
        return (self.cube.get_xlim, self.cube.get_ylim, self.cube.get_zlim)[side]()

    def _scaled(self, values: ArrayLike, side: int) -> list[int | None]:
        low, high = self._limits(side)
        scaled = ((np.asarray(values, dtype=float) - low) / (high - low) * 1000).clip(-1e5, 1e5)
        return [round(value) if value == value else None for value in scaled.tolist()]

    def _ticks(self, side: int) -> list[tuple[int | None, str]]:
        axis = (self.cube.xaxis, self.cube.yaxis, self.cube.zaxis)[side]
        low, high = self._limits(side)
        ticks = [tick for tick in axis.get_major_locator()() if low <= tick <= high]
        labels = [f"{tick + 0:g}".replace("-", "−") for tick in ticks]
        return list(zip(self._scaled(ticks, side), labels, strict=True))

    def _line(self, line: Any) -> Mark:
        pixels = self.cube.figure.dpi / 72
        joined, dotted = line.get_linestyle() != "None", line.get_marker() != "None"
        return {
            "xyz": [self._scaled(values, side) for side, values in enumerate(line.get_data_3d())],
            "stroke": css_colour(to_rgba(line.get_color(), line.get_alpha())),
            "fill": css_colour(to_rgba(line.get_markerfacecolor(), line.get_alpha())),
            "width": round(joined * line.get_linewidth() * pixels, 1),
            "dashed": line.is_dashed(),
            "dot": round(dotted * line.get_markersize() * pixels / 2, 1),
        }
