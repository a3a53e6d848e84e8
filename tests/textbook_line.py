"""The fit of a line as a learner would write it, with nothing from gdcore."""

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
