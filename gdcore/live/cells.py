"""Which notebook cell is running, and which labs each cell has made."""

import gc
from typing import Any, Protocol

from IPython import get_ipython


class Resident(Protocol):
    def close(self) -> None: ...

    def after_cell(self) -> None: ...


class Cells:
    def __init__(self) -> None:
        self.running = False
        self._labs: dict[str | None, list[Resident]] = {}
        self._new: list[Resident] = []
        if (shell := get_ipython()) is not None:
            shell.events.register("pre_run_cell", self._started)
            shell.events.register("post_run_cell", self._finished)
            self.running = True  # this module is being imported by a cell

    def adopt(self, lab: Resident) -> None:
        if self.running:
            self._new.append(lab)

    def _started(self, info: Any) -> None:
        self.running = True

    def _finished(self, result: Any) -> None:
        self.running = False
        if not gc.get_freeze_count():
            # Or the collector stalls a drag now and then to look through all that was imported.
            gc.freeze()
        cell = result.info.cell_id if result is not None else None
        # ipywidgets keeps every widget for ever, so close the labs that this run has replaced.
        if cell is not None and self._new:
            for lab in self._labs.pop(cell, []):
                lab.close()
        for labs in self._labs.values():
            for lab in labs:
                lab.after_cell()
        self._labs.setdefault(cell, []).extend(self._new)
        self._new = []


cells = Cells()
