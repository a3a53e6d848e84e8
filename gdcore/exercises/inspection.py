"""Look at a learner's code: is it filled in or edited, which names does it use, why did it fail?"""

import dis
import re
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from gdcore import LeastSquares
from gdcore.exercises.guard import LIBRARIES, Outcome
from gdcore.exercises.numeric import has_blank

# What Python's message usually means in these exercises. The first that matches is shown.
TIPS = {
    r"bitwise_xor|for \^": "Python writes a power as **, not ^.",
    r"'(int|float|numpy\.\w+)' object is not callable": (
        "A number has a bracket straight after it. To multiply, write 2 * (x - 1), not 2(x - 1)."
    ),
    r"operand.*(function|method)|(function|method)' object is not subscriptable": (
        "A function is used as if it were its result. Call it, with round brackets after its name."
    ),
    r"takes 1 positional argument but": (
        "That function takes one argument. Several parameters go in together, as one list."
    ),
    r"invalid index to scalar": (
        "One number turned up where a list was wanted. Pass all the parameters together."
    ),
    r"out of bounds|index out of range": "Python counts from 0: the first entry is [0].",
    r"'int' object is not iterable": "To repeat something n times, loop over range(n).",
    r"can't multiply sequence": "A list cannot be scaled. Make it an array with np.array([...]).",
    r"could not be broadcast": "Arrays of different lengths cannot be combined entry by entry.",
    r"inhomogeneous": "One entry is a whole array, where a single number was wanted.",
    r"truth value of an array": (
        "Comparing an array gives an answer for each entry. np.all or np.any makes them one."
    ),
    r"arrays can be converted to Python scalars": (
        "An array went where only one number can. For a root of each entry, use np.sqrt."
    ),
    r"'NoneType' object has no attribute 'append'": (
        "append changes the list and returns nothing, so do not assign its result."
    ),
    r"^UnboundLocalError": "That name is read before your function has given it a value.",
    r"^NameError": "Use the names on the def line, or give this one a value in the function first.",
}


def is_unfilled(outcome: Outcome) -> bool:
    """Whether a `...` reached the result or the arithmetic."""
    # NumPy's message about a bad index mentions "ellipsis (`...`)" with no blank in sight.
    complaint = re.search(r"ellipsis(?! \()", str(outcome.error), re.IGNORECASE)
    return has_blank(outcome.value) or complaint is not None


def describe(error: BaseException) -> str:
    """The error on one line, with the learner's line that caused it and its usual cause."""
    text = " ".join(f"{type(error).__name__}: {error}".split())[:200].rstrip(".")
    text = re.sub(r"\S*<lambda>\(\)", "the function", text)  # our name for it would mean nothing
    tip = next((tip for pattern, tip in TIPS.items() if re.search(pattern, text)), "")
    not_theirs = (*LIBRARIES, str(Path(__file__).parents[1]))
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(not_theirs)]
    place = f" (at `{theirs[-1].line}`)" if theirs and theirs[-1].line else ""
    return f"{text}{place}. {tip}".rstrip()


def names_read(code: CodeType) -> Iterator[tuple[str, bool]]:
    """Each name that the code reads, and whether it is looked up outside the function."""
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            yield from names_read(step.argval)
        elif re.search("LOAD_(FAST|DEREF|GLOBAL)", step.opname):
            # From Python 3.13, one instruction can load two names.
            for name in step.argval if isinstance(step.argval, tuple) else [step.argval]:
                yield name, step.opname == "LOAD_GLOBAL"


def borrowed_values(function: object) -> list[str]:
    """Names that `function` takes from other cells, and that hold numbers or data."""
    if not isinstance(function, FunctionType):
        return []
    outside = dict.fromkeys(name for name, is_global in names_read(function.__code__) if is_global)
    data = (int, float, list, tuple, np.number, np.ndarray, LeastSquares)
    return [name for name in outside if isinstance(function.__globals__.get(name), data)]


def unused_arguments(function: object) -> dict[int, str]:
    """The arguments that `function` never reads, by position."""
    if not isinstance(function, FunctionType):
        return {}
    code = function.__code__
    read = {name for name, _ in names_read(code)}
    return {i: n for i, n in enumerate(code.co_varnames[: code.co_argcount]) if n not in read}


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
