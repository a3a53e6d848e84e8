"""Run a learner's code so that a loop with no end cannot take the kernel with it.

Python's trace hook, the one debuggers use, runs before each line. It needs no signals and no second
process, so it works on every system and in any thread.
"""

import contextlib
import functools
import io
import site
import sys
import sysconfig
import threading
import time
import tracemalloc
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import FrameType
from typing import Any

SECONDS = 1.0
MEGABYTES = 100
NESTED_CALLS = 200

LIBRARIES = ("<frozen", sysconfig.get_path("stdlib"), *site.getsitepackages())
ONE_AT_A_TIME = threading.RLock()  # sys.stdout and tracemalloc belong to all threads


class Stopped(BaseException):
    """Raised inside code that passed a limit. `except Exception` does not catch it."""


@dataclass
class Outcome:
    value: Any = None
    error: BaseException | None = None
    printed: str = ""


def is_library(frame: FrameType) -> bool:
    """Libraries are never interrupted: one might be holding a lock or be half imported."""
    module = str(frame.f_globals.get("__name__"))
    if module.startswith("gdcore"):  # our rules never end by themselves, so they are watched too
        return module == __name__
    return frame.f_code.co_filename.startswith(LIBRARIES)


class Watch:
    """Holds the code run in this thread to the limits."""

    def __init__(self) -> None:
        self.deadline = time.monotonic() + SECONDS
        self.most_bytes = tracemalloc.get_traced_memory()[0] + MEGABYTES * 1_000_000
        self.depth = 0
        self.reason = ""
        self.active = True

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if is_library(frame):
            return None
        self.depth += 1
        frame.f_trace_opcodes = True  # a loop written on one line may never start a new line
        return self.hook_for(frame)

    def hook_for(self, frame: FrameType) -> Any:
        # Python drops a hook that raises, which would free a loop with a bare `except:` in it.
        # So being dropped installs the next hook, and that one raises from inside the handler.
        hook = functools.partial(self.on_event)
        weakref.finalize(hook, self.resume, id(frame))
        return hook

    def resume(self, frame_id: int) -> None:
        if not (self.active and self.reason):
            return
        frame: FrameType | None = sys._getframe()
        while frame is not None and id(frame) != frame_id:
            frame = frame.f_back
        if frame is not None:
            frame.f_trace = self.hook_for(frame)
            sys.settrace(self.on_call)

    def on_event(self, frame: FrameType, event: str, argument: Any) -> None:
        if event == "return":
            self.depth -= 1
        elif event != "exception" and self.active:
            self.reason = self.reason or self.limit_passed()
            if self.reason:
                raise Stopped

    def limit_passed(self) -> str:
        if self.depth > NESTED_CALLS:
            return f"it went {NESTED_CALLS} calls deep. Does a function call itself without end?"
        if tracemalloc.get_traced_memory()[0] > self.most_bytes:
            return f"it took over {MEGABYTES} MB of memory. Does something grow without end?"
        if time.monotonic() > self.deadline:
            return f"it was still running after {SECONDS:g} s. What makes each loop end?"
        return ""


@contextlib.contextmanager
def counting_memory() -> Iterator[None]:
    already_counting = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        yield
    finally:
        if not already_counting:
            tracemalloc.stop()


def guarded(work: Callable[[], Any]) -> Outcome:
    """Call `work` within the limits, and keep what it returns, raises and prints."""
    outcome, printed = Outcome(), io.StringIO()
    with (
        ONE_AT_A_TIME,
        counting_memory(),
        contextlib.redirect_stdout(printed),
        contextlib.redirect_stderr(printed),
    ):
        watch, debugger = Watch(), sys.gettrace()
        sys._getframe().f_trace_opcodes = True  # Python 3.12 wants this before settrace
        sys.settrace(watch.on_call)
        try:
            outcome.value = work()
        except (Exception, Stopped, SystemExit) as error:
            outcome.error = error
        finally:
            watch.active = False
            sys.settrace(debugger)
    if watch.reason:
        outcome = Outcome(error=Stopped(watch.reason))
    outcome.printed = printed.getvalue()[:1000]
    return outcome
