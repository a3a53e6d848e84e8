"""A lab: the picture, its controls and its buttons, as one widget."""

import base64
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from gdcore.live.cells import cells
from gdcore.live.controls import SLIDERS, LogSlider, set_range
from gdcore.live.frames import Frames, drawing, explained
from gdcore.live.picture import Picture
from gdcore.live.scene import Scene, asked_for

Values = Mapping[str, Any]
Action = Values | Callable[..., Values | None]

# Shown wherever the live lab is not: on GitHub, or in a notebook reopened with a new kernel.
# Its style also hides the "model not found" that Jupyter would show there.
RUN_THIS_CELL = (
    "<style>.jp-OutputArea:has(.gd-run-me) .jp-OutputArea-output.jupyter-widgets"
    "{display:none}</style>"
    '<p class="gd-run-me"><i>No sliders? Run this cell in JupyterLab: '
    "click it and press Shift+Enter.</i></p>"
)


class Lab(widgets.Box):
    """A live figure.

    scene     A `Scene`, or a function that returns one from the controls it names. That function
              is slow beside a scene's `update`, so it suits menus and text boxes, not sliders.
    controls  ipywidgets by name. A slider named "step" brings Step and Play buttons.
    buttons   Label -> the values it sets, or a function of the controls it names that may
              return such values.
    above, below  Widgets for the top and the bottom of the lab. They may hold controls.
    fixed     A promise that no later cell can change what the scene draws, which lets the lab
              keep its frames when a cell is run.
    """

    def __init__(
        self,
        scene: Scene | Callable[..., Scene],
        controls: Mapping[str, widgets.Widget],
        *,
        buttons: Mapping[str, Action] | None = None,
        above: Sequence[widgets.Widget] = (),
        below: Sequence[widgets.Widget] = (),
        fixed: bool = False,
    ) -> None:
        self.controls, self.buttons, self._fixed = dict(controls), dict(buttons or {}), fixed
        for name, control in self.controls.items():
            control.description = control.description or name
            control.add_class(f"gd-control-{name}")
        self._initial = {name: control.value for name, control in self.controls.items()}
        self._ranges = {
            name: (10**control.min, 10**control.max)
            for name, control in self.controls.items()
            if isinstance(control, LogSlider)
        }
        self.frames = Frames(scene, controls)
        # One layout and one style for all: each is a widget, and widgets are slow to open.
        layout, style = widgets.Layout(), widgets.ButtonStyle()
        self.picture = Picture(self.frames, layout=layout, _dom_classes=["gd-picture"])

        def button(label: str, action: Action | None = None) -> widgets.Button:
            classes = [f"gd-{label.lower()}"] if label in ("Step", "Play", "Reset") else []
            made = widgets.Button(
                description=label, layout=layout, style=style, _dom_classes=classes
            )
            if action is not None:
                made.on_click(lambda _: self._guarded(lambda: self._act(action), renew=False))
            return made

        stepping = isinstance(self.controls.get("step"), SLIDERS)
        row = [button("Step"), button("Play")] if stepping else []  # the browser runs these two
        row += [button(label, action) for label, action in self.buttons.items()]
        row.append(button("Reset", self.reset))
        placed = [inner for outer in (*above, *below) for inner in _family(outer)]
        rest = [control for control in self.controls.values() if control not in placed]
        bar = widgets.Box(row, layout=layout, _dom_classes=["gd-buttons"])
        children = [*above, self.picture, *rest, bar, *below]
        super().__init__(children, layout=layout, _dom_classes=["gd-lab"])
        for control in self.controls.values():
            if control.has_trait("options"):  # an index now means something else
                control.observe(lambda _: self._options_changed(), "options")
        self._reacting = self._renewal_due = False
        cells.adopt(self)

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def frame(self, **changes: Any) -> dict[str, Any]:
        """What the lab shows with these values in place of the present ones. Errors are raised."""
        return self.frames.draw(self.values | changes)[1]

    def png(self, **changes: Any) -> bytes:
        with drawing:
            return self.frames.draw(self.values | changes)[0].png()

    def set(self, **values: Any) -> None:
        for name, value in values.items():
            self.controls[name].value = value

    def reset(self) -> None:
        for name, value in self._initial.items():
            if name in self._ranges:
                set_range(self.controls[name], *self._ranges[name], value)
            else:
                self.controls[name].value = value

    def when(self, widget: widgets.Widget, react: Callable[[], None]) -> None:
        """Call `react` when the widget's value changes, then draw afresh or show its error."""
        widget.observe(lambda _: self._guarded(react, renew=True), "value")

    def after_cell(self) -> None:
        if not self._fixed and self.comm is not None:
            self.picture.renew()

    def close(self) -> None:
        """Let go of all that is large: IPython's Out keeps every lab that a cell has shown."""
        if self.comm is None:
            return
        for widget in list(_family(self))[1:]:
            widget.close()
        super().close()
        self.frames.close()
        self.picture.edition = {}

    def __repr__(self) -> str:
        return f"Lab({', '.join(self.controls)})"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = super()._repr_mimebundle_(**options)
        try:
            bundle["image/png"] = base64.b64encode(self.png()).decode()
        except Exception as error:
            bundle["text/plain"] += f" failed: {explained(error)}"
        return bundle

    def _ipython_display_(self) -> None:
        if os.environ.get("GDCORE_EXPORT"):
            from gdcore.live.recording import MIME_TYPE, recorded

            display({MIME_TYPE: recorded(self)}, raw=True)
            return
        if self.picture.edition["state"] != self.frames.state():
            self.picture.renew(self.picture.problem)
        bundle, metadata = self._repr_mimebundle_(), {}
        if "image/png" in bundle:
            scene = self.frames.draw(self.values)[0]
            metadata["image/png"] = {"alt": scene.alt, "width": round(scene.still["size"][0])}
        display(bundle, metadata=metadata, raw=True)
        display({"text/html": RUN_THIS_CELL}, raw=True)

    def _act(self, action: Action) -> None:
        values = action(**asked_for(action, self.values)) if callable(action) else action
        self.set(**(values or {}))

    def _options_changed(self) -> None:
        self._guarded(lambda: None, renew=True)

    def _guarded(self, work: Callable[[], None], renew: bool) -> None:
        """Run a callback, whose error ipywidgets would swallow, and renew at most once."""
        if self._reacting:
            self._renewal_due |= renew
            work()
            return
        self._reacting, self._renewal_due = True, renew or self.picture.problem is not None
        try:
            work()
        except Exception as error:
            self.picture.renew(explained(error))
        else:
            if self._renewal_due:
                self.picture.renew()
        finally:
            self._reacting = False


def _family(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    """A widget and all that it owns."""
    yield widget
    for name in ("layout", "style"):
        if widget.has_trait(name):
            yield getattr(widget, name)
    for child in getattr(widget, "children", ()):
        yield from _family(child)
