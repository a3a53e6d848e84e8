"""Read, compare and show the numbers in an answer."""

import reprlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def as_numbers(value: Any) -> Array | None:
    """Lists, tuples, rows and columns all read alike. None if `value` is not made of numbers."""
    try:
        if value is None or np.asarray(value).dtype.kind not in "biufO":
            return None
        return np.squeeze(np.array(value, dtype=float))
    except (TypeError, ValueError, OverflowError):
        return None


def agree(actual: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    ours, theirs = as_numbers(expected), as_numbers(actual)
    if ours is None or theirs is None or ours.shape != theirs.shape:
        return False
    return bool(np.allclose(theirs, ours, rtol=tolerance, atol=tolerance / 10))


def has_blank(value: Any) -> bool:
    return "Ellipsis" in reprlib.repr(value) or (
        isinstance(value, np.ndarray) and value.dtype == object and has_blank(value.tolist())
    )


def show(value: Any) -> str:
    """A short form of `value` that is the same on every machine."""
    if callable(value):
        return getattr(value, "__name__", "a function")
    if isinstance(value, str):
        return "text in quotes"
    numbers = as_numbers(value)
    if numbers is None:
        return "None" if value is None else f"a {type(value).__name__}"
    if isinstance(value, bool | np.bool_):
        return str(value)
    if numbers.size > 40:
        return f"an array of shape {numbers.shape}"
    if numbers.ndim:
        return f"[{', '.join(show(part) for part in numbers)}]"
    return f"{numbers + 0:.7g}"
