"""From the values of the controls to the frame that shows them."""

import json
import threading
import traceback
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np

from gdcore.live.controls import trait_of, value_of
from gdcore.live.recorder import Mark
from gdcore.live.scene import Scene, asked_for

SCENES_KEPT = 4

# Widget messages can arrive on a thread of their own, and matplotlib is not thread-safe.
drawing = threading.RLock()

State = Sequence[Any]  # one entry for each control, as the browser knows it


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
        self._build: Callable[..., Scene] = (lambda: scene) if isinstance(scene, Scene) else scene
        self.scene_controls = list(asked_for(self._build, controls))
        self._scenes: dict[str, Scene] = {}

    def state(self) -> list[Any]:
        return [getattr(control, trait_of(control)) for control in self.controls.values()]

    def values(self, state: State) -> dict[str, Any]:
        pairs = zip(self.controls.items(), state, strict=True)
        return {name: value_of(control, sent) for (name, control), sent in pairs}

    def draw(self, values: Mapping[str, Any]) -> tuple[Scene, Mark]:
        """The scene for these values, and its frame, which names the scene."""
        chosen = {name: values[name] for name in self.scene_controls}
        key = repr(list(chosen.values()))
        with drawing, np.errstate(all="ignore"):  # a diverging run overflows as it is drawn
            scene = self._scenes.pop(key) if key in self._scenes else self._build(**chosen)
            self._scenes[key] = scene  # the last used comes last
            if len(self._scenes) > SCENES_KEPT:
                del self._scenes[next(iter(self._scenes))]
            return scene, scene.frame(values) | {"scene": key}

    def packed(self, state: State, stills: dict[str, str | None]) -> str:
        """The frame as JSON, or its error. Adds the frame's still part to `stills` if missing."""
        try:
            scene, frame = self.draw(self.values(state))
            if frame["scene"] not in stills:
                stills[frame["scene"]] = as_json(scene.still)
            return as_json(frame)
        except Exception as error:
            return as_json({"error": explained(error)})

    def close(self) -> None:
        def closed(**_: Any) -> Scene:
            raise ValueError("This lab was closed when its cell ran again.")

        self._build = closed
        self.forget()

    def forget(self) -> None:
        with drawing:
            self._scenes.clear()
