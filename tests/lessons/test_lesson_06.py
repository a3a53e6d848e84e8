"""What lesson 06 says."""

import os
import subprocess
import sys

import numpy as np
import pytest
from claims import unsupported
from textbook_line import cost, descent, gradient, slopes_drawn

import gdcore as gd
from gdcore.exercises.topics.first_fit import GOOD_COST

X, Y = gd.datasets.thirteen_points()


def textbook_path(alpha):
    """The run from (0, 0), as far as the first step that changes J by less than 1e-5."""
    path = np.array(descent(lambda theta: gradient(theta, X, Y), np.zeros(2), alpha, 200))
    changes = abs(np.diff([cost(theta, X, Y) for theta in path]))
    return path[: np.argmax(changes < 1e-5) + 2]


def claims(lesson):
    error = (1 + 0.01) * 2 - 1  # the line 1.01 x, at the point (2, 1)
    yield f"by only {(error - 1) / 2:.2f}"
    yield f"It goes from 1 to {error}."
    yield f"It goes from 1 to {error**2}."
    first, second = gradient([0, 0], X, Y)
    yield f"between {X.min():.0f} and {X.max():.0f}"
    yield f"about {second / first:.0f} times as large"
    yield f"{len(X)} points"
    path = textbook_path(lesson.after("From the start").values["alpha"])
    yield f"\\times ({first:.2f}) \\approx {path[1, 0]:.5f}"
    yield f"\\times ({second:.2f}) \\approx {path[1, 1]:.4f}"
    yield f"\\alpha = {path[1, 0] / -first:.5f}"
    yield f"0 - {path[1, 1] / -second:.5f} "
    yield f"written `{path[1, 0] / -first:.0e}`".replace("e-0", "e-")
    steps, (intercept, slope) = len(path) - 1, path[-1]
    yield f"stops after {steps} steps, at the line h(x) = {intercept:.4f} + {slope:.4f}"
    yield f"After {steps} steps the gradient"
    yield f"where our run did, after {steps} steps"
    yield f"only {len(textbook_path(lesson.after('Larger α').values['alpha'])) - 1} steps"
    yield f"The largest is still {abs(intercept + slope * X - Y).max():.1f}"
    yield f"differ by only {cost(path[-1], X, Y) - cost(np.polyfit(X, Y, 1)[::-1], X, Y):.5f}"
    yield f"at least {10**2} times as much work"  # XᵀX has an entry for each pair of features
    yield f"is under {GOOD_COST:g} after five steps"
    hessian = [[1, X.mean()], [X.mean(), np.mean(X**2)]]
    yield f"2/L \\approx {2 / np.linalg.eigvalsh(hessian).max():.6f}"


def test_the_text_gives_the_computed_numbers(lesson):
    assert unsupported(lesson, claims(lesson)) == []


def test_the_whole_fit_runs_in_a_python_without_gdcore(lesson):
    start = next(i for i, cell in enumerate(lesson.code) if "x = np.array" in cell.source)
    program = ["import sys; sys.modules['gdcore'] = None"]
    program += [cell.source for cell in lesson.code[start : start + 3]]
    command = [sys.executable, "-X", "utf8", "-c", "\n".join(program)]
    printed = subprocess.check_output(command, env=os.environ | {"MPLBACKEND": "agg"})
    assert b"steps: 114 " in printed and b"[0.0123829 1.1655263]" in printed


def test_past_the_limit_the_line_jumps_further_each_time_and_still_draws(lesson):
    lab = lesson.after("Even larger α")
    assert lab.png(step=114).startswith(b"\x89PNG")
    misses = np.array([slopes_drawn(lab, step=n)[1][0] for n in (1, 2, 3)]) - 1.166
    assert np.sign(misses).tolist() == [1, -1, 1]
    assert (np.diff(abs(misses)) > 0).all()


def test_the_formula_gives_the_best_line_whose_intercept_has_the_other_sign(lesson):
    slope = (np.mean(X * Y) - X.mean() * Y.mean()) / (np.mean(X**2) - X.mean() ** 2)
    intercept = Y.mean() - slope * X.mean()
    assert lesson.variables["best"] == pytest.approx([intercept, slope])
    assert intercept < 0 < lesson.variables["theta"][0]
