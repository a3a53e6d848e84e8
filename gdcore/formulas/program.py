"""Turn trees into a flat list of operations, so that each call does only arithmetic."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

import numpy as np

from .arithmetic import CONSTANTS, ON_FLOATS, scaled
from .tree import Node

Program = Callable[
    [Any], list[Any]
]  # from a value, or array, for each variable to one for each tree
Step = tuple[Any, int, int | None, int]  # an operation, and the places of its operands and result


def program(trees: Sequence[Node], names: Sequence[str], operations: dict[str, Any]) -> Program:
    """A part that occurs several times, as parts of f do in its slopes, is worked out once."""
    places: dict[Any, int] = {name: place for place, name in enumerate(names)}
    numbers: dict[int, Any] = {}
    steps: list[Step] = []

    def step(kind: str, left: int, right: int | None = None) -> int:
        if (kind, left, right) not in places:
            steps.append((operations[kind], left, right, len(places)))
        return places.setdefault((kind, left, right), len(places))

    def place_of(node: Node) -> int:
        if node.kind == "variable":
            return places[node.text]
        if not node.parts:
            number = np.float64(CONSTANTS.get(node.kind, node.text))
            place = places.setdefault(number, len(places))
            numbers[place] = number if operations is ON_FLOATS else scaled(number)
            return place
        first, *rest = map(place_of, node.parts)
        return reduce(partial(step, node.kind), rest, first) if rest else step(node.kind, first)

    results = list(map(place_of, trees))
    steps, results = _reusing_places(steps, results)
    blank = [numbers.get(place) for place in range(len(places))]

    def run(at: Any) -> list[Any]:
        values = blank.copy()
        for axis in range(len(at)):  # quicker than iterating over an array
            values[axis] = at[axis]
        for do, left, right, out in steps:
            values[out] = do(values[left]) if right is None else do(values[left], values[right])
        return [values[place] for place in results]

    return run


def _reusing_places(steps: list[Step], results: list[int]) -> tuple[list[Step], list[int]]:
    """Write over what is no longer needed, or a long formula would hold thousands of arrays."""
    last_use = {place: out for _, *operands, out in steps for place in operands}
    moved: dict[Any, int] = {}
    free: list[int] = []
    for _, *operands, out in steps:
        spent = {place for place in operands if last_use[place] == out} - {None, *results}
        free += [moved[place] for place in spent if place in moved]
        moved[out] = free.pop() if free else out
    steps = [(do, moved.get(a, a), moved.get(b, b), moved[out]) for do, a, b, out in steps]
    return steps, [moved.get(place, place) for place in results]
