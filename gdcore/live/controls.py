"""What a lab needs to know about ipywidgets controls, and one control that they lack."""

import math
from collections.abc import Mapping
from typing import Any

import ipywidgets as widgets
from traitlets import validate

SLIDERS = (widgets.IntSlider, widgets.FloatSlider, widgets.FloatLogSlider)


class LogSlider(widgets.FloatLogSlider):
    """A slider from `low` to `high` on a log scale, which stretches to any value typed into it."""

    min: float  # the ends, as powers of ten
    max: float

    def __init__(self, value: float, low: float, high: float, **options: Any) -> None:
        super().__init__(**{"step": 0.02, "readout_format": ".6"} | options)
        set_range(self, low, high, value)

    @validate("value")
    def _validate_value(self, proposal: Mapping[str, float]) -> float:
        value = proposal["value"]
        if not 0 < value < math.inf:
            raise ValueError(f"{self.description} must be a number above 0, not {value:g}.")
        low, high = self._whole_steps(value, value)
        if low < self.min - self.step:
            self.min = low
        if high > self.max + self.step:
            self.max = high
        return value

    # The range follows the value here, not the other way round.
    @validate("min")
    def _validate_min(self, proposal: Mapping[str, float]) -> float:
        return proposal["value"]

    @validate("max")
    def _validate_max(self, proposal: Mapping[str, float]) -> float:
        return proposal["value"]

    def _whole_steps(self, low: float, high: float) -> tuple[float, float]:
        """Exponents that hold `low` and `high` and put a stop on every power of ten."""
        first, last = (round(math.log10(end) / self.step, 6) for end in (low, high))
        return round(math.floor(first) * self.step, 9), round(math.ceil(last) * self.step, 9)


def set_range(slider: Any, low: float, high: float, value: float) -> None:
    """Change a slider's ends and value together, whatever they were before."""
    with slider.hold_sync():
        if isinstance(slider, LogSlider):
            slider.min, slider.max = slider._whole_steps(low, high)
        else:
            slider.max = max(slider.max, high)
            slider.min, slider.max = low, high
        slider.value = value


def trait_of(control: widgets.Widget) -> str:
    """The browser knows a menu's choice only by its index."""
    return "index" if control.has_trait("index") else "value"


def value_of(control: widgets.Widget, sent: Any) -> Any:
    """The control's value, were its state in the browser `sent`."""
    if trait_of(control) == "value" or sent is None:
        return float(sent) if isinstance(control.value, float) else sent
    options = control.options.items() if isinstance(control.options, Mapping) else control.options
    pairs = all(isinstance(option, list | tuple) and len(option) == 2 for option in options)
    values = [option[1] if pairs else option for option in options]
    return values[sent] if isinstance(sent, int) else tuple(values[index] for index in sent)
