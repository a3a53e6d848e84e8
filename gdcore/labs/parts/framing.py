"""Make a learner's own function drawable."""

import copy
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import gdcore as gd
from gdcore.labs.parts.views import padded


def framed(
    f: Any, start: ArrayLike | None, dimensions: tuple[int, ...] = (1, 2)
) -> tuple[gd.Landscape, np.ndarray]:
    """`f` as a landscape whose window holds the start, and the start as an array."""
    if start is None:
        start = getattr(f, "start", None)
    if start is None:
        raise ValueError("Say where to start on your function, as in start=3 or start=[1, 2].")
    first = gd.descend(f, start, 1, steps=0).theta  # descend checks that they fit each other
    landscape = copy.copy(gd.as_landscape(f, start))
    if len(first) not in dimensions:
        allowed = " or ".join(map(str, dimensions))
        raise ValueError(f"This lab draws functions of {allowed} variables, not {len(first)}.")
    landscape.window = tuple(
        (low, high) if low <= at <= high else padded(min(low, at), max(high, at))
        for at, (low, high) in zip(first, landscape.window, strict=True)
    )
    return landscape, first
