"""The lab in which a line is fitted by hand."""

import re

import numpy as np
import pytest

import gdcore as gd
from gdcore import labs

X, Y = gd.datasets.thirteen_points()


def cost(intercept, slope):
    return np.mean((intercept + slope * X - Y) ** 2) / 2


@pytest.fixture(scope="module")
def lab():
    return labs.fit_by_hand()


def costs_shown(lab, **values):
    return [float(n) for n in re.findall(r"is (\d+\.\d+)", lab.frame(**values)["verdict"])]


def test_your_cost_is_half_the_average_squared_error(lab):
    yours, descents = costs_shown(lab, theta0=-7, theta1=1.3)
    assert yours == round(cost(-7, 1.3), 2)
    assert descents == round(cost(0, 0), 2)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"theta1": 1.2, "step": 18}, "You are ahead"),
        ({"theta1": 1.2, "step": 19}, "passed you at step 19"),
        ({"theta0": 0, "theta1": 0}, "equal"),
        ({"theta0": -40, "theta1": 0}, "ahead from the start"),
        ({"theta0": 60, "theta1": 1.8}, "too high for the graph"),
        ({"theta0": -0.0251642, "theta1": 1.1660402, "step": 114}, "You are ahead"),
    ],
)
def test_the_race_is_called_fairly(lab, values, words):
    assert words in lab.frame(**values)["verdict"]
