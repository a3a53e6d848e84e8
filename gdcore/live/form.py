"""A lab's ipywidgets as plain data, from which browser/controls.js draws them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import ipywidgets as widgets

from gdcore.live.controls import SLIDERS, FileButton, options_of, readout, state_for, trait_of
from gdcore.live.experiments import value_for
from gdcore.live.mathml import with_mathml
from gdcore.live.stops import stops

Description = dict[str, Any]

KINDS = {
    widgets.IntSlider: "slider",
    widgets.FloatSlider: "slider",
    widgets.FloatLogSlider: "slider",
    widgets.SelectionSlider: "slider",
    widgets.IntText: "number",
    widgets.FloatText: "number",
    widgets.BoundedIntText: "number",
    widgets.BoundedFloatText: "number",
    widgets.Dropdown: "menu",
    widgets.SelectMultiple: "menu",
    widgets.Checkbox: "tick",
    widgets.Text: "text",
    widgets.Button: "button",
    FileButton: "file",
    widgets.FloatProgress: "progress",
    widgets.HTML: "html",
    widgets.HTMLMath: "html",
    widgets.Box: "row",
    widgets.HBox: "row",
    widgets.VBox: "column",
}
INPUTS = ("slider", "number", "menu", "tick", "text")
COPIED_TRAITS = ("description", "tooltip", "disabled", "placeholder", "continuous_update", "limit")


def kind_of(widget: widgets.Widget) -> str | None:
    """None for a widget that only ipywidgets can draw. A Password is a Text, but not our kind."""
    known = (c for c in type(widget).mro() if c in KINDS or c.__module__.startswith("ipywidgets."))
    return KINDS.get(next(known))


def descendants(*roots: widgets.Widget) -> Iterator[widgets.Widget]:
    for widget in roots:
        yield widget
        yield from descendants(*getattr(widget, "children", ()))


class Form:
    """The widgets of one lab, and where each goes.

    The browser may ask early for the frames of the controls for which `is_foreseeable` is true.
    """

    def __init__(
        self,
        controls: Mapping[str, widgets.Widget],
        buttons: Callable[[], Mapping[str, Any]],
        above: Sequence[widgets.Widget],
        below: Sequence[widgets.Widget],
        is_foreseeable: Callable[[str], bool],
    ) -> None:
        placed = list(descendants(*above, *below))
        self.above, self.below = list(above), list(below)
        self.middle = [control for control in controls.values() if control not in placed]
        self.roots = [*self.above, *self.middle, *self.below]
        self._names = {control: name for name, control in controls.items()}
        self._opening = {control: control.value for control in controls.values()}
        self._buttons = buttons  # the lab may change them
        self._stepping = isinstance(controls.get("step"), SLIDERS)
        self._is_foreseeable = is_foreseeable
        self._ids: dict[widgets.Widget, int] = {}

    def __iter__(self) -> Iterator[widgets.Widget]:
        return descendants(*self.roots)

    def __getitem__(self, number: int) -> widgets.Widget:
        return list(self._ids)[number]

    def layouts(self) -> list[widgets.Widget]:
        return [widget.layout for widget in self]

    def around(self) -> tuple[list[widgets.Widget], list[widgets.Widget]]:
        """What ipywidgets draws above and below the lab's own view, so that the order is kept."""
        top = len(self.above) - _count_drawable(self.above[::-1])
        others = [control for control in self.middle if not kind_of(control)]
        return self.above[:top], others + self.below[_count_drawable(self.below) :]

    def described(self) -> dict[str, list[Description]]:
        """What the lab's own view draws, part by part."""
        top, bottom = self.around()
        above, middle, below = (
            [self.describe(widget) for widget in part if widget not in top + bottom]
            for part in (self.above, self.middle, self.below)
        )
        # A control inside, say, an Accordion still has to be known, for its Handle or for Step.
        middle += [
            self.describe(widget) | {"style": {"display": "none"}}
            for widget in descendants(*top, *bottom)
            if widget in self._names and kind_of(widget) in INPUTS
        ]
        notes: list[Description] = []  # text at the very end, which needs no place by the picture
        while below and below[-1]["kind"] == "html":
            notes.insert(0, below.pop())
        labels = list(self._buttons())  # the browser adds Step, Play and Reset
        bar = {"id": "buttons", "kind": "buttons", "labels": labels, "stepping": self._stepping}
        return {"above": above, "controls": [*middle, bar, *below], "notes": notes}

    def describe(self, widget: Any) -> Description:
        kind, name = kind_of(widget), self._names.get(widget)
        style = {key: getattr(widget.layout, key) for key in widget.layout.keys if key[0] != "_"}
        found = {
            trait: getattr(widget, trait) for trait in COPIED_TRAITS if widget.has_trait(trait)
        }
        found |= {
            "id": self._ids.setdefault(widget, len(self._ids)),
            "kind": kind,
            "style": {key.replace("_", "-"): value for key, value in style.items() if value},
        }
        if kind in INPUTS:
            found |= {"name": name, "state": getattr(widget, trait_of(widget))}
            found["ahead"] = name is not None and self._is_foreseeable(name)
        if kind in ("slider", "number"):
            found["text"] = readout(widget, found["state"])
        match kind:
            case "slider":
                found |= self._described_stops(widget, name)
            case "menu":
                labels = [label for label, _ in options_of(widget)]
                found |= {"labels": labels, "rows": getattr(widget, "rows", None)}
            case "progress":
                found["share"] = (widget.value - widget.min) / (widget.max - widget.min or 1)
            case "html":
                has_maths = isinstance(widget, widgets.HTMLMath)
                found["html"] = with_mathml(widget.value) if has_maths else widget.value
            case "row" | "column":
                found["children"] = [self.describe(child) for child in widget.children]
        return found

    def _described_stops(self, slider: Any, name: str | None) -> Description:
        presets = [action for action in self._buttons().values() if not callable(action)]
        values = [value_for(slider, preset[name]) for preset in presets if name in preset]
        marked = [state_for(slider, value) for value in values]
        states = stops(slider, [*marked, self._opening.get(slider, slider.value)])
        found = {"marked": marked}
        if isinstance(states, range) and isinstance(slider, widgets.IntSlider):
            return found | {"range": [states.start, states.step, len(states)]}
        return found | {"stops": list(states), "labels": [readout(slider, s) for s in states]}


def _count_drawable(line: Sequence[widgets.Widget]) -> int:
    """How many of these, from the first on, hold nothing but kinds that the lab draws."""
    drawable = [all(map(kind_of, descendants(widget))) for widget in line]
    return [*drawable, False].index(False)
