"""Turn what people pass in into float arrays, or say what is wrong with it."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from gdcore._numerics.wording import counted

EPSILON = float(np.finfo(float).eps)
MAX_FEATURES = 1000
MAX_NUMBERS = 50_000_000  # in one path: 400 MB
HUGE = 1e150  # the largest size of number that can still be squared and drawn


def length(vector: np.ndarray) -> float:
    """Euclidean length, without overflow."""
    is_short = len(vector) < 50  # then NumPy takes longer to start than Python takes to finish
    return math.hypot(*vector.tolist()) if is_short else float(np.hypot.reduce(vector))


def read_only(values: Any) -> np.ndarray:
    array = np.array(values, dtype=float)
    array.flags.writeable = False
    return array


def as_floats(values: Any, name: str) -> np.ndarray:
    """The values as finite floats, not copied if they already are. Dates become seconds."""
    try:
        array = np.asarray(values)
        if array.dtype == object and hasattr(values, "columns"):
            array = np.column_stack([_floats(np.asarray(values[c])) for c in values.columns])
        array = _floats(array)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only real numbers, in equal rows: {error}") from None
    if isinstance(getattr(values, "mask", None), np.ndarray):  # asking np.ma would load it
        array = np.where(values.mask, np.nan, array)
    if not np.isfinite(array).all():
        index = tuple(np.argwhere(~np.isfinite(array))[0].tolist())
        place = f"{name}{list(index)}" if index else name
        raise ValueError(f"{place} is {array[index]}, but every value must be a finite number.")
    return array


def _floats(array: np.ndarray) -> np.ndarray:
    if array.dtype.kind == "c":
        raise TypeError("these are complex")
    if array.dtype.kind == "M":
        array = array - np.datetime64(0, "s")
    if array.dtype.kind == "m":
        return array / np.timedelta64(1, "s")
    return array.astype(float, copy=False)


def as_point(values: Any, name: str, dimensions: int | None = None) -> np.ndarray:
    """A new vector of floats, from a number or a list of numbers."""
    point = np.array(as_floats(values, name), ndmin=1)
    if point.ndim != 1 or point.size == 0:
        raise ValueError(f"{name} must be a number or a flat list, but has shape {point.shape}.")
    if dimensions is not None and point.size != dimensions:
        raise wrong_shape(name, point, dimensions)
    return point


def wrong_shape(name: str, given: np.ndarray, dimensions: int) -> ValueError:
    needed = f"f has {counted(dimensions, 'variable')}"
    if given.ndim < 2:
        return ValueError(f"{name} has {counted(given.size, 'number')}, but {needed}.")
    return ValueError(
        f"{name} has shape {given.shape}, but {needed}. "
        "Give one point as a flat list, or many points with one in each row."
    )


def as_positive(value: Any, name: str) -> float:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if not isinstance(value, Real) or not 0 < float(value) < math.inf:
        shown = value if isinstance(value, Real) else repr(value)
        raise ValueError(f"{name} must be a number above 0, but it is {shown}.")
    return float(value)


def as_count(value: Any, name: str, least: int = 0) -> int:
    if not isinstance(value, Real) or not float(value).is_integer() or float(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but it is {value!r}.")
    return int(float(value))


def check_size(points: int, dimensions: int) -> None:
    if points * dimensions > MAX_NUMBERS:
        raise ValueError(
            f"{counted(points, 'point')} × {counted(dimensions, 'variable')} is too much to "
            f"record: the limit is {MAX_NUMBERS:,} numbers. Ask for fewer steps or runs."
        )


def as_features(x: Any) -> np.ndarray:
    """x as given, (m,) or (m, d), checked."""
    features = as_floats(x, "x")
    if features.ndim not in (1, 2):
        raise ValueError(f"x must be a column or a table, but it has shape {features.shape}.")
    if features.size == 0:
        raise ValueError(f"x has no {'columns' if len(features) else 'rows'}: there is no data.")
    return features


def as_data(x: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
    """x as (m,) or (m, d), and y as (m,)."""
    features, targets = as_features(x), as_floats(y, "y")
    if targets.ndim == 0 or targets.shape[1:] not in ((), (1,)):
        raise ValueError(f"y must be one column, but it has shape {targets.shape}.")
    if len(features) != len(targets):
        raise ValueError(
            f"x has {counted(len(features), 'row')} but y has {len(targets):,}: "
            "they need one row for each example."
        )
    if features[0].size > MAX_FEATURES:
        raise ValueError(f"x has {features[0].size:,} columns; the limit is {MAX_FEATURES:,}.")
    return features, targets.reshape(-1)


def as_examples(x: Any, count: int) -> np.ndarray:
    """x with its `count` features along the last axis."""
    features = as_floats(x, "x")
    if count == 1 and features.ndim < 2:
        return features[..., None]
    given = features.shape[-1] if features.ndim else 1
    if given != count:
        raise ValueError(f"x has {counted(given, 'feature')}, but the fit has {count}.")
    return features


def columns_by_name(x: Any, names: Sequence[str]) -> Any:
    """The named columns in that order, if x is from pandas and has them; otherwise x."""
    labels = {str(label): label for label in (x.keys() if hasattr(x, "iloc") else ())}
    found = [name in labels for name in names]
    if any(found) and not all(found):
        raise ValueError(f"x has no column called {names[found.index(False)]}.")
    if all(found) and len(set(names)) == len(names):
        return x[[labels[name] for name in names]]
    return x


def feature_names(x: Any, count: int, names: Sequence[str] | None = None) -> tuple[str, ...]:
    """The names given, or else those of a pandas table or column, or else x, or x1, x2, …"""
    if names is None and hasattr(x, "columns"):
        names = x.columns
    elif names is None and getattr(x, "name", None) is not None:
        names = [x.name]
    elif names is None:
        names = ["x"] if count == 1 else [f"x{i + 1}" for i in range(count)]
    elif isinstance(names, str):
        names = [names]
    if len(names) != count:
        raise ValueError(f"{counted(len(names), 'name')} given for {counted(count, 'feature')}.")
    return tuple(map(str, names))
