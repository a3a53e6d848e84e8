"""The kernel's side of the messages to and from browser/notebook.js.

The kernel publishes a snapshot of the lab's widgets. The browser sends input and asks for frames.
"""

import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from gdcore.live.cells import cells
from gdcore.live.form import Form, kind_of
from gdcore.live.frames import Frames, explained

Message = Mapping[str, Any]

DELIVERY_SECONDS = 1  # an answer that was sent this long ago should have reached the browser
# The files that draw a lab, with or without a kernel.
DRAWING = ("painter.js", "surface.js", "stage.js", "controls.js", "buttons.js", "view.js")


def browser_source(*names: str) -> str:
    """Files from browser/, joined. They share one scope, so they need no imports or build step."""
    folder = files("gdcore.live") / "browser"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


SCRIPT = browser_source(*DRAWING, "cache.js", "prefetch.js", "notebook.js")


class View(anywidget.AnyWidget):
    _esm = browser_source("loader.js")
    _css = browser_source("lab.css")

    # One page can hold notebooks whose kernels have different versions of the script.
    script_name = traitlets.Int(zlib.crc32(SCRIPT.encode())).tag(sync=True)
    lab_id = traitlets.Unicode().tag(sync=True)
    snapshot: Any = traitlets.Dict().tag(sync=True)


class Connection:
    """Fills `box` with the lab's view, and keeps that up to date."""

    def __init__(
        self, box: widgets.Box, form: Form, frames: Frames, take_input: Callable[[Message], None]
    ) -> None:
        self._box, self._form, self._frames, self._take_input = box, form, frames, take_input
        self._watched: set[widgets.Widget] = set()
        self._batching = False
        self._receipt: Message = {}  # for the browser's latest input
        self._request: Message | None = None  # its latest request for frames
        self._answered_at = 0.0
        self._open_view()

    def publish(self) -> None:
        if not self._batching:
            self._publish_now()

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Publish several changes as one."""
        outer, self._batching = self._batching, True
        try:
            yield
        finally:
            self._batching = outer
            self.publish()

    def receive(self, message: Message) -> None:
        match message["type"]:
            case "script":
                self._answer({"script": SCRIPT})
            case "frames":
                self._request = message
                self._answer(self._frames.answer(message))
            case "input":
                version = self._frames.version
                with self.batch():
                    self._receipt = {"id": message["id"]}
                    try:
                        self._take_input(message)
                    except Exception as error:
                        self._receipt = {"id": message["id"], "error": explained(error)}
                if "state" not in message or version != self._frames.version:
                    self._send_present_frame()  # the browser could not know which to ask for
            case "unanswered" if time.monotonic() - self._answered_at > DELIVERY_SECONDS:
                # If the browser stalls while a widget loads, anywidget drops all its messages.
                self._close_view()
                self._open_view()

    def close(self) -> None:
        for widget in self._watched:
            widget.unobserve(self._changed)
        self._close_view()

    def _answer(self, answer: Message) -> None:
        self.view.send(answer)
        self._answered_at = time.monotonic()

    def _send_present_frame(self) -> None:
        if self._request is not None:  # or the lab is not on screen
            version, state = self._frames.version, self._frames.state()
            stills = self._request["stills"] if self._request["version"] == version else []
            now = {"id": None, "version": version, "states": [state], "needed": 1, "stills": stills}
            self.view.send(self._frames.answer(now))

    def _close_view(self) -> None:
        self.view.close()
        self.view.layout.close()
        self.view.snapshot = {}

    def _open_view(self) -> None:
        self.view = View(snapshot=self._snapshot(), lab_id=self._box.model_id)
        self.view.on_msg(self._arrived)
        self._answered_at = time.monotonic()
        self._publish_now()

    def _arrived(self, view: View, message: Message, buffers: list[Any]) -> None:
        def receive() -> None:
            if view.comm is not None:  # it may have been closed in the meantime
                self.receive({**message, "buffers": buffers})

        cells.when_idle(receive)

    def _changed(self, change: Any) -> None:
        control = change.owner
        if control in self._frames.controls.values() and not kind_of(control):
            self._frames.version += 1  # the browser does not know its value, so cannot tell
        if kind_of(control) == "progress":  # of no use once the work is done
            self._publish_now()
        else:
            self.publish()

    def _snapshot(self) -> dict[str, Any]:
        return self._form.described() | {"version": self._frames.version, "receipt": self._receipt}

    def _publish_now(self) -> None:
        if self.view.comm is None:
            return
        for widget in {*self._form, *self._form.layouts()} - self._watched:
            widget.observe(self._changed)
            self._watched.add(widget)
        top, bottom = self._form.around()
        self._box.children = [*top, self.view, *bottom]
        self.view.snapshot = self._snapshot()
        if cells.running and not self._batching:
            # A cell is moving a lab that is on screen, whose own requests wait for the cell to end.
            self._send_present_frame()
