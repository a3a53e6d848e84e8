"""The widget that paints a lab's frames, and the kernel's side of its requests for more."""

import time
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from gdcore.live.cells import cells
from gdcore.live.controls import SLIDERS, trait_of
from gdcore.live.frames import Frames, as_json

AHEAD_SECONDS = 0.02  # the longest that one request for frames ahead keeps on drawing


def browser_source(*names: str) -> str:
    """Files from browser/, joined. They share one scope, so they need no imports or build step."""
    folder = files("gdcore.live") / "browser"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


PAINTER = ("painter.js", "surface.js", "stage.js", "stepper.js")


class Picture(anywidget.AnyWidget):
    _esm = browser_source(*PAINTER, "controls.js", "cache.js", "notebook.js")
    _css = browser_source("stage.css", "notebook.css")

    controls: Any = traitlets.List().tag(sync=True)
    # Frames from an earlier edition are void. Each edition comes with its first frame.
    edition: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, frames: Frames, **options: Any) -> None:
        self._frames = frames
        self.problem: str | None = None
        controls = [
            {
                "name": name,
                "model": control.model_id,
                "trait": trait_of(control),
                "slider": isinstance(control, SLIDERS),
                "ahead": isinstance(control, SLIDERS) and name not in frames.scene_controls,
            }
            for name, control in frames.controls.items()
        ]
        super().__init__(controls=controls, edition=self._edition(0), **options)
        self.on_msg(self._answer)

    def renew(self, problem: str | None = None) -> None:
        """Void every frame drawn so far. Show `problem` in their place until the next renewal."""
        self._frames.forget()
        self.problem = problem
        self.edition = self._edition(self.edition["number"] + 1)

    def _edition(self, number: int) -> dict[str, Any]:
        state = self._frames.state()
        stills: dict[str, str | None] = {}
        frame = self._frame(state, stills)
        return {"number": number, "state": state, "frame": frame, "stills": stills}

    def _frame(self, state: list[Any], stills: dict[str, str | None]) -> str:
        if self.problem is not None:
            return as_json({"error": self.problem})
        return self._frames.packed(state, stills)

    def _answer(self, _: Any, request: dict[str, Any], buffers: Any) -> None:
        started = time.perf_counter()
        stills: dict[str, str | None] = dict.fromkeys(request["stills"])
        frames: list[str] = []
        for state in request["states"]:
            too_long = time.perf_counter() - started > AHEAD_SECONDS
            if request["edition"] != self.edition["number"]:
                break
            if len(frames) >= request["needed"] and (cells.running or too_long):
                break
            frames.append(self._frame(state, stills))
        self.send(
            {
                "id": request["id"],
                "frames": frames,
                "stills": {key: still for key, still in stills.items() if still is not None},
                "ms": 1000 * (time.perf_counter() - started),
            }
        )
