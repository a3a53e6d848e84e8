"""A lab: the picture, its controls and its buttons, as one widget."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from gdcore.live.cells import cells
from gdcore.live.connection import Connection
from gdcore.live.controls import LogSlider, set_range, trait_of, typed_state
from gdcore.live.experiments import Experiment, value_for
from gdcore.live.form import Form, kind_of
from gdcore.live.frames import Frames, explained
from gdcore.live.saved import saved_picture
from gdcore.live.scene import Scene, asked_for
from gdcore.live.slides import save

Values = Mapping[str, Any]
Action = Values | Callable[..., Values | None]


class Lab(widgets.VBox):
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
        super().__init__()
        self.controls, self.buttons, self._fixed = dict(controls), dict(buttons or {}), fixed
        self.experiments: dict[str, Experiment] = {}
        self._pictured: dict[str, Any] = {}
        self._initial = self.values
        self._ranges = {
            name: (10**control.min, 10**control.max)
            for name, control in self.controls.items()
            if isinstance(control, LogSlider)
        }
        self._older_widgets = cells.older_widgets
        self._observers: list[tuple[widgets.Widget, str, Callable[[Any], None]]] = []
        self._reacting = self._redraw_due = False
        for name, control in self.controls.items():
            control.description = control.description or name
            if control.has_trait("options"):  # an index now means something else
                self._observe(control, "options", lambda: None)
        self.frames = Frames(scene, controls)
        self.form = Form(self.controls, self.shown_buttons, above, below, self._is_foreseeable)
        self.connection = Connection(self, self.form, self.frames, self._take_input)
        cells.add(self)

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    @property
    def problem(self) -> str | None:
        """The error of the last reaction or button, which is shown in place of the verdict."""
        return self.frames.problem

    def frame(self, **changes: Any) -> dict[str, Any]:
        """What the lab shows with these values in place of the present ones. Errors are raised."""
        return self.frames.draw(self.values | changes)[1]

    def png(self, **changes: Any) -> bytes:
        return self.frames.draw(self.values | changes)[0].png()

    def save(self, path: str | os.PathLike[str], **changes: Any) -> None:
        """Write the picture and its verdict to a .png, .svg or .pdf file, or the run to a .gif."""
        save(self.frames, self.values, changes, Path(path).expanduser())

    def set(self, **values: Any) -> None:
        for name, value in values.items():
            self.controls[name].value = value

    def add_experiment(
        self,
        label: str,
        /,
        *,
        move: str | Sequence[str] = (),
        pictured: bool = False,
        **settings: Any,
    ) -> None:
        """Add a button that puts the controls back as they opened, and then makes these settings.

        move      The controls that the reader is told to move after pressing it.
        pictured  Whether the picture that is saved in the notebook shows this experiment.
        """
        moved = (move,) if isinstance(move, str) else tuple(move)
        for name in (*settings, *moved):
            if name not in self.controls:
                known = ", ".join(self.controls)
                raise ValueError(f"This lab has no control named “{name}”. It has: {known}.")
        self.experiments[label] = Experiment(settings, moved)
        if pictured:
            self._pictured = {n: value_for(self.controls[n], v) for n, v in settings.items()}
        self.connection.publish()

    def run_experiment(self, label: str) -> None:
        """Do what the experiment's button does."""
        self.restore_controls()
        for name, setting in self.experiments[label].settings.items():
            control = self.controls[name]
            control.value = value = value_for(control, setting)
            if control.value != value:  # a slider stops at its ends without a word
                raise ValueError(
                    f"“{label}” sets {control.description} to {setting}, past its end."
                )

    def shown_buttons(self) -> dict[str, Action]:
        """Experiments take the place of the lab's own preset values."""
        if not self.experiments:
            return self.buttons
        settings = {label: experiment.settings for label, experiment in self.experiments.items()}
        return settings | {label: act for label, act in self.buttons.items() if callable(act)}

    def reset(self) -> None:
        """Do what the Reset button does. A lab that holds more than its controls adds to this."""
        self.restore_controls()

    def restore_controls(self) -> None:
        for name, value in self._initial.items():
            if name in self._ranges:
                set_range(self.controls[name], *self._ranges[name], value)
            else:
                self.controls[name].value = value

    def when(self, widget: widgets.Widget, react: Callable[[], None]) -> None:
        """Call `react` when the widget's value changes, then draw afresh or show its error."""
        self._observe(widget, "value", react)
        self.connection.publish()

    def reacts_to(self, widget: widgets.Widget) -> bool:
        return any(seen is widget and trait == "value" for seen, trait, _ in self._observers)

    def retry(self, widget: widgets.Widget) -> None:
        """After an error, react to the widget's value again. Enter in a text box does this."""
        if self.problem is not None:
            for observed, trait, observer in self._observers:
                if observed is widget and trait == "value":
                    observer(None)

    def redraw(self, problem: str | None = None) -> None:
        """Drop every frame drawn so far. Show `problem` in their place until the next redraw."""
        self.frames.problem = problem
        self.frames.forget()
        self.connection.publish()

    def after_cell(self) -> None:
        if not self._fixed:
            self.redraw()

    def close(self) -> None:
        """Let go of all that is large: IPython's Out keeps every lab that a cell has shown."""
        if self.comm is None:
            return
        used = [*self.form, *self.form.layouts()]
        used += [widget.style for widget in self.form if widget.has_trait("style")]
        self.connection.close()
        self.frames.close()
        for widget, trait, observer in self._observers:
            widget.unobserve(observer, trait)
        for widget in (*used, self.layout):
            if widget.comm is not None and widget.model_id not in self._older_widgets:
                widget.close()
        super().close()

    def __repr__(self) -> str:
        return f"Lab({', '.join(self.controls)})"

    def _ipython_display_(self) -> None:
        # Two outputs, because Jupyter shows nothing else of an output whose widget is lost.
        widget = self._repr_mimebundle_()
        text = {"text/plain": widget.pop("text/plain")}
        picture, metadata = saved_picture(self.frames, self.values | self._pictured, self.model_id)
        display(widget, raw=True)
        display(text | picture, metadata=metadata, raw=True)

    def _is_foreseeable(self, name: str) -> bool:
        """A reaction may change any control, and a slider has too many stops for a scene each."""
        control = self.controls[name]
        builds_many = kind_of(control) == "slider" and name in self.frames.scene_controls
        return not (builds_many or self.reacts_to(control))

    def _take_input(self, message: Mapping[str, Any]) -> None:
        widget = self.form[message["widget"]] if "widget" in message else self
        match message:
            case {"state": state}:
                setattr(widget, trait_of(widget), state)
            case {"typed": text}:
                setattr(widget, trait_of(widget), typed_state(widget, text))
            case {"file": file, "buffers": buffers}:
                widget.value = file | {"content": buffers[0] if buffers else None}
            case {"action": "retry"}:
                self.retry(widget)
            case {"action": "click"}:
                widget.click()
            case {"action": "press", "label": label} if label in self.experiments:
                self._react(lambda: self.run_experiment(label), redraw=False)
            case {"action": "press", "label": label}:
                self._react(lambda: self._press(self.buttons[label]), redraw=False)
            case {"action": "reset"}:
                self._react(self.reset, redraw=False)

    def _press(self, action: Action) -> None:
        values = action(**asked_for(action, self.values)) if callable(action) else action
        self.set(**(values or {}))

    def _observe(self, widget: widgets.Widget, trait: str, react: Callable[[], None]) -> None:
        def observer(_: Any) -> None:
            self._react(react, redraw=True)

        widget.observe(observer, trait)
        self._observers.append((widget, trait, observer))

    def _react(self, work: Callable[[], None], redraw: bool) -> None:
        """Run a callback, whose error ipywidgets would swallow, and redraw at most once."""
        if self._reacting:
            self._redraw_due |= redraw
            work()
            return
        self._reacting, self._redraw_due = True, redraw or self.problem is not None
        with self.connection.batch():
            try:
                work()
            except Exception as error:
                self.redraw(explained(error))
            else:
                if self._redraw_due:
                    self.redraw()
            finally:
                self._reacting = False
