"""What the last part of a path is doing: growing, bouncing, or neither."""

import numpy as np

from gdcore.calculus import length
from gdcore.inputs import EPSILON
from gdcore.landscape import Landscape


def _noise(costs: np.ndarray) -> float:
    return 8 * EPSILON * float(abs(costs).max())


def is_rising(costs: np.ndarray) -> bool:
    """Whether the cost has lately gone up and up, and no more slowly than before.

    Costs are compared two steps apart, because the two sides of a valley may differ in height.
    """
    if len(costs) < 5:
        rises = np.diff(costs)
    else:
        recent = costs[-max(5, min(len(costs) // 2, 12)) :]
        rises = recent[2:] - recent[:-2]
    if not len(rises) or rises.min() <= _noise(costs[-5:]):
        return False
    earlier = rises[max(-3, -len(rises))]
    return bool(rises[-1] >= 0.999 * earlier - _noise(costs[-5:]))


def has_exploded(costs: np.ndarray) -> bool:
    """Whether the cost, however unevenly, has grown far beyond its early range."""
    if len(costs) < 4:
        return False
    early, late = costs[: max(2, len(costs) // 3)], costs[-max(1, len(costs) // 4) :]
    spread = max(float(np.ptp(early)), _noise(early))
    return bool(late.min() - early.max() > 100 * spread)


def is_bouncing(landscape: Landscape, path: np.ndarray, costs: np.ndarray) -> bool:
    """Whether the path goes back and forth without getting nearer."""
    steps = len(path) - 1
    last = path[-1] - path[-2]
    if steps > 1 and length(path[-1] - path[-3]) < 1e-7 * length(last):
        return True
    if steps < 4:
        overshot = landscape.gradient(path[-1]) @ last > 0
        drop = costs[max(0, steps - 2)] - costs[-1]
        depth = costs[-1] - landscape.cost(path[-1] - last / 2)
        turned = steps == 1 or last @ (path[-2] - path[-3]) < 0
        return bool(overshot and turned and drop <= 1e-5 * depth)

    half = max(2, 2 * (steps // 6))
    path, costs = path[-2 * half :], costs[-2 * half :]
    moves = np.diff(path, axis=0)
    heading = np.sign(moves @ moves[abs(moves).max(axis=1).argmax()])
    turns = np.count_nonzero(heading[1:] * heading[:-1] < 0)
    if turns < min(4, len(moves) - 1):
        return False
    centres = path[:half].mean(axis=0), path[half:].mean(axis=0)
    if length(centres[1] - centres[0]) > 2 * length(path[half:].std(axis=0)):
        return False  # zigzagging, but on its way somewhere

    heights = costs - np.fmin(costs.min(), landscape.cost(centres[1]))
    if heights[half:].mean() < heights[:half].mean() / 3:
        return False
    # Slow progress shows as peaks that fall one after another, which noise seldom does.
    blocks = min(max(2, turns // 2), 6)
    peaks = heights[len(heights) % blocks :].reshape(blocks, -1).max(axis=1)
    return not (peaks[1:] < peaks[:-1] * (1 - min(1e-5 * len(heights) / blocks, 0.01))).all()
