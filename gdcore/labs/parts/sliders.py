"""The sliders that many labs share."""

import math

import ipywidgets as widgets

from gdcore.live import LogSlider


def rate(value: float, low: float, high: float) -> LogSlider:
    return LogSlider(value, low, high, description="α")


def step(last: int, value: int | None = None) -> widgets.IntSlider:
    """Name it "step" in a lab's controls to get Step and Play."""
    return widgets.IntSlider(last if value is None else value, 0, last, description="step")


def coordinate(name: str, value: float, low: float, high: float) -> widgets.FloatSlider:
    """A slider with 100 to 400 stops on round numbers, fine enough to drag a point with."""
    power = 10.0 ** math.floor(math.log10((high - low) / 100))
    spacing = next(size * power for size in (5, 2, 1) if (high - low) / (size * power) >= 100)
    first, last = math.ceil(low / spacing - 1e-6), math.floor(high / spacing + 1e-6)
    return widgets.FloatSlider(
        value,
        min=min(value, first * spacing),
        max=max(value, last * spacing),
        step=spacing,
        description=name,
        readout_format=".6",
    )
