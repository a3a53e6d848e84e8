"""The places where a slider can stop, as the browser knows them, and which of them to record."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import ipywidgets as widgets

from gdcore.live.controls import value_of

MOST_STOPS = 401


def stops(slider: Any, most: int = MOST_STOPS, early: bool = False) -> list[Any]:
    """The slider's stops, or `most` of them: evenly spread, or else closest together `early`."""
    count = stop_count(slider)
    most = min(most, count)
    shares = [k / max(1, most - 1) for k in range(most)]
    indices = [k + round((count - most) * s ** (3 if early else 1)) for k, s in enumerate(shares)]
    return [_stop(slider, index) for index in indices]


def stop_count(slider: Any) -> int:
    if isinstance(slider, widgets.SelectionSlider):
        return len(slider.options)
    return math.floor((slider.max - slider.min) / _spacing(slider) + 1e-6) + 1


def _stop(slider: Any, index: int) -> Any:
    """Rounded as `stop` in browser/controls.js rounds it, so page and notebook agree."""
    if isinstance(slider, widgets.SelectionSlider):
        return index
    spacing = _spacing(slider)
    position = round(slider.min + index * spacing, max(0, math.ceil(6 - math.log10(spacing))))
    if isinstance(slider, widgets.FloatLogSlider):
        return float(f"{slider.base**position:.{6 if spacing < 0.005 else 3}g}")
    return position + 0  # never −0


def _spacing(slider: Any) -> float:
    return slider.step or (slider.max - slider.min) / 100 or 1


def readout(slider: Any, value: Any) -> str:
    if isinstance(slider, widgets.SelectionSlider):
        return slider._options_labels[value]
    text = str(value) if isinstance(value, int) else f"{value:.6g}"
    return text.replace("e-0", "e-").replace("-", "−")


def sent_for(slider: Any, value: Any) -> Any:
    """The browser's state for this value: the inverse of `value_of`."""
    if isinstance(slider, widgets.SelectionSlider):
        return [value_of(slider, index) for index in range(stop_count(slider))].index(value)
    if not isinstance(slider, widgets.FloatLogSlider):
        value = min(max(value, slider.min), slider.max)
    return type(slider.value)(value)


def coarse_to_fine(values: Sequence[Any], have: Sequence[Any]) -> Iterator[Any]:
    """The other values, each in the widest gap left, so that any first few are well spread."""
    places = [min(range(len(values)), key=lambda i: abs(values[i] - value)) for value in have]
    gaps = [min(abs(i - place) for place in places) for i in range(len(values))]
    for place, value in zip(places, have, strict=True):
        if not math.isclose(values[place], value):
            gaps[place] = 1  # only the nearest stop, which is still to be had
    while widest := max(gaps):
        chosen = gaps.index(widest)
        gaps = [min(gap, abs(i - chosen)) for i, gap in enumerate(gaps)]
        yield values[chosen]
