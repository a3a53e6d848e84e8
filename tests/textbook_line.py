"""The fit of a line as a learner would write it, and the lines that a lab draws of it."""

import numpy as np


def cost(theta, x, y):
    return np.mean((theta[0] + theta[1] * x - y) ** 2) / 2


def gradient(theta, x, y):
    errors = theta[0] + theta[1] * x - y
    return np.array([np.mean(errors), np.mean(errors * x)])


def descent(gradient, theta, alpha, steps):
    path = [theta]
    for _ in range(steps):
        path.append(path[-1] - alpha * gradient(path[-1]))
    return path


def slopes_drawn(lab, **values):
    """The slopes of the earlier lines, and of the latest."""
    scene, _ = lab.frames.draw(lab.values | values)
    latest, earlier = scene.figure.axes[0].lines[-2:]
    ends = [line.get_xydata().reshape(-1, 3, 2) for line in (earlier, latest)]
    return [(e[:, 1, 1] - e[:, 0, 1]) / (e[:, 1, 0] - e[:, 0, 0]) for e in ends]
