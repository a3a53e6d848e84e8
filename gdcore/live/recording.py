"""A lab's frames, worked out in advance for a page that has no kernel.

The frames form a grid: a row for each value of the main slider, a column for each of `step`.
Every other control stays as it opened.
"""

import base64
import gzip
import json
import re
import statistics
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from gdcore.live.controls import SLIDERS
from gdcore.live.frames import Frames, as_json
from gdcore.live.stops import MOST_STOPS, coarse_to_fine, readout, sent_for, stop_count, stops

if TYPE_CHECKING:
    from gdcore.live.lab import Lab

MIME_TYPE = "application/vnd.gdcore.recording+json"
SECONDS = 4.0  # of processor time for one lab, so that a busy machine records no less
BYTES = 2_500_000  # of packed rows for one lab
FEWEST_ROWS = 5  # steps are left out before the main slider gets fewer stops than this
FEWEST_COLUMNS = 12
TEXTS = (widgets.HTML, widgets.HTMLMath)
INVITATION_TO_DRAG = re.compile(r"(^D|[:,] d)rag (?!to turn).*")  # "From above: drag the start"


def recorded(lab: "Lab") -> dict[str, Any]:
    """All that export/web/player.js needs. The page may drop rows after the first `needed`."""
    deadline = time.process_time() + SECONDS
    frames, shown = lab.frames, list(_shown(lab))
    opening = dict(zip(lab.controls, frames.state(), strict=True))
    main, step = _kept_sliders({n: c for n, c in lab.controls.items() if c in shown})
    kept = [name for name in (main, step) if name]
    presets = _presets(lab, kept)
    stills: dict[str, str | None] = {}
    first = frames.packed(list(opening.values()), stills)

    def row(value: Any, steps: Sequence[Any]) -> str:
        states = [opening | {main: value, step: at} for at in steps]
        return _packed(frames, [[state[name] for name in opening] for state in states], stills)

    def needed(name: str | None) -> list[Any]:
        if name is None:
            return [None]
        every = stops(lab.controls[name])
        chosen = [preset[name] for preset in presets.values() if name in preset]
        return list(dict.fromkeys([opening[name], *chosen, every[0], every[-1]]))

    values, steps = needed(main), needed(step)
    if step:
        sample = stops(lab.controls[step], FEWEST_COLUMNS)
        # The median, or one pause to collect garbage would cost the page most of its steps.
        seconds = statistics.median(_seconds(partial(row, values[0], [at])) for at in sample)
        share = max(seconds / SECONDS, len(row(values[0], sample)) / len(sample) / BYTES)
        affordable = 1 / share / (max(FEWEST_ROWS, len(values)) if main else 1)
        count = max(FEWEST_COLUMNS, min(MOST_STOPS, int(affordable)))
        steps = sorted({*steps, *stops(lab.controls[step], count, early=True)})
    rows = {value: row(value, steps) for value in values}
    size = sum(map(len, rows.values()))
    for value in coarse_to_fine(stops(lab.controls[main]), values) if main else ():
        if time.process_time() > deadline or size > BYTES:
            break
        rows[value] = row(value, steps)
        size += len(rows[value])

    def described(name: str | None, values: Sequence[Any]) -> dict[str, Any] | None:
        if name is None:
            return None
        control = lab.controls[name]
        return {
            "name": name,
            "label": control.description,
            "opening": opening[name],
            "stops": [[value, readout(control, value)] for value in values],
        }

    parsed = {key: json.loads(still) for key, still in stills.items() if still}
    lost_handle = any([_disarm(still, kept) for still in parsed.values()])
    # Text in a row with a control, such as its result, would make no sense without it.
    lines = [widget for widget in lab.children if widget in shown]
    picture = lines.index(lab.picture)
    return {
        "frame": json.loads(first),
        "stills": parsed,
        "main": described(main, list(rows)),
        "step": described(step, steps),
        "rows": list(rows.values()),
        "needed": len(values),
        "presets": list(presets.items()),
        "skips_steps": step is not None and len(steps) < stop_count(lab.controls[step]),
        "lost_handle": lost_handle,
        "left_out": [
            widget.description.strip(" =:")
            for widget in shown
            if isinstance(widget, widgets.ValueWidget | widgets.Button)
            and not isinstance(widget, TEXTS)
            and widget not in [lab.controls[name] for name in kept]
            and widget.description not in ("", "Step", "Play", "Reset", *presets)
        ],
        "above": [text.value for text in lines[:picture] if isinstance(text, TEXTS)],
        "below": [text.value for text in lines[picture:] if isinstance(text, TEXTS)],
    }


def _shown(widget: Any) -> Iterator[Any]:
    """A widget and those inside it, in the order of the page, but for any that are hidden."""
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from _shown(child)


def _seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def _kept_sliders(controls: Mapping[str, Any]) -> tuple[str | None, str | None]:
    """The names of the main slider and the step slider. A lab that leads with `step` has one."""
    kinds = (*SLIDERS, widgets.SelectionSlider)
    names = [n for n, c in controls.items() if isinstance(c, kinds) and not c.disabled]
    step = "step" if "step" in names and isinstance(controls["step"], SLIDERS) else None
    if step and step == next(iter(controls)):
        return None, step
    return next((name for name in names if name != step), None), step


def _presets(lab: "Lab", kept: Sequence[str]) -> dict[str, dict[str, Any]]:
    """The buttons that move nothing but the kept sliders, and where they put them."""
    presets = {}
    for label, action in lab.buttons.items():
        if callable(action) or any(v != lab.values[n] for n, v in action.items() if n not in kept):
            continue
        if moves := {n: sent_for(lab.controls[n], v) for n, v in action.items() if n in kept}:
            presets[label] = moves
    return presets


def _packed(frames: Frames, states: Sequence[Any], opening: Mapping[str, Any]) -> str:
    """Frames, and any still part that the opening frame lacks, as gzipped JSON in base 64."""
    stills: dict[str, str | None] = dict.fromkeys(opening)
    drawn = ",".join(frames.packed(state, stills) for state in states)
    new = ",".join(f"{as_json(key)}:{still}" for key, still in stills.items() if still)
    text = f'{{"frames":[{drawn}],"stills":{{{new}}}}}'
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()


def _disarm(still: dict[str, Any], kept: Sequence[str]) -> bool:
    """Remove handles that move other sliders, and titles' calls to drag them. Were there any?"""
    handles = still["handles"]
    still["handles"] = [h for h in handles if set(h["controls"]) <= {*kept, None}]
    if still["handles"] == handles:
        return False
    for mark in still["marks"]:
        if "text" in mark:
            mark["text"] = INVITATION_TO_DRAG.sub("", mark["text"])
    return True
