"""Look at a learner's code: is it filled in, has it been edited, where did it fail?"""

import dis
import re
import traceback
from pathlib import Path
from types import CodeType
from typing import Any

from gdcore.exercises.guard import LIBRARIES, Outcome
from gdcore.exercises.numeric import has_blank


def is_unfilled(outcome: Outcome) -> bool:
    """Whether a `...` reached the result or the arithmetic."""
    # NumPy's message about a bad index mentions "ellipsis (`...`)" with no blank in sight.
    complaint = re.search(r"ellipsis(?! \()", str(outcome.error), re.IGNORECASE)
    return has_blank(outcome.value) or complaint is not None


def describe(error: BaseException) -> str:
    """The error on one line, with the learner's line that caused it."""
    text = " ".join(f"{type(error).__name__}: {error}".split())[:200]
    if re.search(r"bitwise_xor|for \^", text):
        text = "TypeError: Python writes a power as **, not ^"
    not_theirs = (*LIBRARIES, str(Path(__file__).parents[1]))
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(not_theirs)]
    return f"{text} (at `{theirs[-1].line}`)" if theirs and theirs[-1].line else text


def instructions(function: object) -> list[Any]:
    """What a function does, whatever its comments and layout and wherever it was compiled."""
    code = getattr(function, "__code__", function)
    if not isinstance(code, CodeType):
        return []
    return [
        (
            step.opname.replace("METHOD", "ATTR"),
            None if step.opcode in dis.hasjrel else instructions(step.argval) or step.argval,
        )
        for step in dis.get_instructions(code)
        if step.opname not in ("NOP", "PUSH_NULL")
    ]
