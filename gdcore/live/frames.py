"""From the values of the controls to the frame that shows them."""

import io
import json
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np

from gdcore.live.controls import trait_of, value_of
from gdcore.live.form import INPUTS, kind_of
from gdcore.live.recorder import Mark
from gdcore.live.scene import Scene, asked_for

SCENES_KEPT = 8  # room for the one on show, and those that a menu is about to offer
AHEAD_SECONDS = 0.02  # the longest that one request for frames ahead keeps on drawing

State = Mapping[str, Any]  # by name, the states of the controls that the browser draws


def as_json(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def explained(error: Exception) -> str:
    """A ValueError is a message for the user. Anything else is a bug, so say where it is."""
    if isinstance(error, ValueError):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{place.name}, {Path(place.filename).name} line {place.lineno}"
    return f"{type(error).__name__}: {error} (in {where})"


class Frames:
    def __init__(
        self, scene: Scene | Callable[..., Scene], controls: Mapping[str, widgets.Widget]
    ) -> None:
        self.controls = dict(controls)
        self.version = 0  # frames that were drawn for an earlier version are out of date
        self.problem: str | None = None  # shown in place of every frame
        self._build: Callable[..., Scene] = (lambda: scene) if isinstance(scene, Scene) else scene
        self.scene_controls = list(asked_for(self._build, controls))
        self._scenes: dict[str, Scene] = {}

    def state(self) -> dict[str, Any]:
        drawn = {name: c for name, c in self.controls.items() if kind_of(c) in INPUTS}
        return {name: getattr(control, trait_of(control)) for name, control in drawn.items()}

    def values(self, state: State) -> dict[str, Any]:
        return {
            name: value_of(control, state[name]) if name in state else control.value
            for name, control in self.controls.items()
        }

    def draw(self, values: Mapping[str, Any]) -> tuple[Scene, Mark]:
        """The scene for these values, and its frame, which names the scene."""
        chosen = {name: values[name] for name in self.scene_controls}
        key = repr(list(chosen.values()))
        with np.errstate(all="ignore"):  # a diverging run overflows as it is drawn
            scene = self._scenes.pop(key) if key in self._scenes else self._build(**chosen)
            self._scenes[key] = scene  # the last used comes last
            if len(self._scenes) > SCENES_KEPT:
                del self._scenes[next(iter(self._scenes))]
            return scene, scene.frame(values) | {"scene": key}

    def packed(self, state: State, stills: dict[str, str | None]) -> str:
        """The frame as JSON, or its error. Adds the frame's still part to `stills` if missing."""
        if self.problem is not None:
            return as_json({"error": self.problem})
        try:
            scene, frame = self.draw(self.values(state))
            if frame["scene"] not in stills:
                stills[frame["scene"]] = as_json(scene.still)
            return as_json(frame)
        except Exception as error:
            return as_json({"error": explained(error)})

    def answer(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """The frames that a request needs, and as many of its others as there is time for."""
        started = time.perf_counter()
        stills: dict[str, str | None] = dict.fromkeys(request["stills"])
        states = request["states"] if request["version"] == self.version else []
        frames: list[str] = []
        # What `update` prints here belongs to no cell, and would land under the last one run.
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            for state in states:
                out_of_time = time.perf_counter() - started > AHEAD_SECONDS
                if len(frames) >= request["needed"] and out_of_time:
                    break
                frames.append(self.packed(state, stills))
        return {
            "id": request["id"],
            "version": self.version,
            "frames": list(zip(states, frames, strict=False)),
            "stills": {key: still for key, still in stills.items() if still is not None},
            "ms": 1000 * (time.perf_counter() - started),
        }

    def forget(self) -> None:
        self.version += 1
        self._scenes.clear()

    def close(self) -> None:
        def closed(**_: Any) -> Scene:
            raise ValueError("This lab was closed when its cell ran again.")

        self._build = closed
        self.forget()
