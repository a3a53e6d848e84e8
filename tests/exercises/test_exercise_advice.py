"""Mistakes made in a notebook, where names from earlier cells lie about, and what each is told."""

import numpy as np
import pytest

import gdcore as gd
from gdcore.exercises import check

X, Y = gd.datasets.thirteen_points()
EARLIER_CELLS = {"np": np, "m": 13, "errors": -Y, "problem": gd.LeastSquares(X, Y), "HALF": 0.5}

LINE = "def f(theta, x, y):\n e = theta[0] + theta[1] * x - y\n "
SLOPES = "f = lambda g, t, h=1e-6: "
STEP = "def f(g, theta, alpha):\n "
LOOP = "def f(g, theta, alpha, steps):\n rows = [theta]\n for _ in range(steps):\n  "
FOR_EVER = "v = s = t = 0\n while True:\n  d = g(theta)\n  "
RULE = "def f(g, theta, alpha, beta=0.9):\n " + FOR_EVER
ADAM = (
    f"def f(g, theta, alpha, b1=0.9, b2=0.999, eps=1e-8):\n {FOR_EVER}"
    "v, s = b1 * v + (1 - b1) * d, b2 * s + (1 - b2) * d * d\n  "
)
MOMENTUM = "v = beta * v + d\n  theta = theta - alpha * v\n  yield theta"
CORRECT = "v, s = v / (1 - b1**t), s / (1 - b2**t)\n  "
MOVE = "theta = theta - alpha * v / (s**0.5 + eps)\n  yield theta"

SLIPS = [
    ("cost", "takes m from another cell", LINE + "return e @ e / (2 * m)"),
    ("cost", "takes m from", LINE + "return sum(a * a / (2 * m) for a in e)"),
    ("cost", "takes problem from", LINE + "return problem.cost(theta)"),
    ("gradient", "takes errors from", LINE + "return [errors.mean(), (errors * x).mean()]"),
    ("gradient", "is a whole array", LINE + "return np.array([e.mean(), e.mean() * x])"),
    ("gradient", "swapped", LINE + "return [(e * x).mean(), e.mean()]"),
    ("line_errors", "depends on theta", "f = lambda theta, x, y: 10 + x - y"),
    ("line_errors", "counts from 0", "f = lambda t, x, y: t[1] + t[2] * x - y"),
    ("line_errors", "different lengths", "f = lambda t, x, y: t * x - y"),
    ("vectorised_descent", ".T missing", "f = lambda X, y, alpha, steps: alpha * X @ y"),
    ("central_slope", "depends on g", "f = lambda g, t, h: ((t + h) - (t - h)) / (2 * h)"),
    ("central_slope", "Is a * missing", "f = lambda g, t, h: h(g(t + h) - g(t - h))"),
    ("numerical_gradient", "Call it as f(theta).", SLOPES + "g(t[0], t[1])"),
    ("numerical_gradient", "look at what you pass to it", SLOPES + "g(t[0])"),
    ("numerical_gradient", "rise alone", SLOPES + "[g(t + d) - g(t) for d in h * np.eye(2)]"),
    ("numerical_gradient", "brackets", SLOPES + "[g(t + d) - g(t) / h for d in h * np.eye(2)]"),
    ("simultaneous_step", "Call it", STEP + "return theta - alpha * g"),
    ("simultaneous_step", "Call it", STEP + "return theta - alpha * g[0]"),
    ("simultaneous_step", "np.array", STEP + "return theta - alpha * list(g(theta))"),
    ("descent_loop", "range(n)", "f = lambda g, theta, alpha, steps: [0 for _ in steps]"),
    ("descent_loop", "the same θ", LOOP + "new = theta - alpha * g(theta)\n return new"),
    ("descent_loop", "made a generator", LOOP + "yield theta"),
    ("descent", "do not assign", LOOP + "rows = rows.append(theta)"),
    ("descent", "θ not updated", LOOP + "rows.append(theta - alpha * g(theta))\n return rows"),
    ("error_after", "on the def line", "f = lambda e, a, c, n: e * (1 - a * L) ** n"),
    ("error_after", "sign lost", "f = lambda e, a, c, n: abs(e * (1 - a * c) ** n)"),
    ("has_arrived", "single True or False", "f = lambda slope, alpha: slope < 0.001"),
    ("has_arrived", "entries, not length", "f = lambda slope, alpha: max(abs(slope)) < 0.001"),
    ("has_arrived", "by hand", "f = lambda slope, alpha: sum(abs(slope)) < 0.001"),
    ("is_minimum", "np.all or np.any", "f = lambda slope, c: slope == 0 and c > 0"),
    ("best_restart", "depends on cost", "f = lambda cost, finish, starts: finish(starts)"),
    (
        "best_restart",
        "always the last end",
        "def f(cost, finish, starts):\n lowest = np.inf\n for end in map(finish, starts):\n"
        "  if cost(end) < lowest:\n   best = end\n return best",
    ),
    ("momentum", "Move, then yield", RULE + "yield theta\n  theta = theta - alpha * d"),
    ("momentum", "default values", RULE.replace("0.9", "0.5") + MOMENTUM),
    ("momentum", "ends early", RULE.replace("while True", "for _ in range(100)") + MOMENTUM),
    ("momentum", "IndexError", RULE + "t += 1\n  np.zeros(100)[t] = 1\n  " + MOMENTUM),
    ("momentum", "Is yield inside the loop?", RULE + "t += 1\n yield theta"),
    ("adam", "`from itertools import count`", ADAM + "yield next(count(1))"),
    ("disagreeing_slope", "`import math`", "f = lambda x: 2 * (math.fabs(x) - 3)"),
    ("has_arrived", "with 2 arguments: slope and alpha", "f = lambda slope: slope @ slope < 1e-6"),
    ("descent", "Call it as gradient(theta).", LOOP + "theta = theta - alpha * g(theta, m, m)"),
    ("cost", "such as sum", LINE + "sum = 0\n return sum(e**2) / (2 * len(x))"),
    ("standardise", "Call it", "f = lambda x: (x - np.mean) / np.std"),
    ("gradient", "Return a number", LINE + "return [e.mean(), None]"),
    ("small_h", "Bring its two points closer", "f = -2"),
    ("momentum", "before your function has", RULE + "speed = 0.9 * speed + d\n  yield speed"),
    ("adam", "dividing by 0", ADAM + CORRECT + MOVE),
    ("adam", "averages overwritten", ADAM + "t += 1\n  " + CORRECT + MOVE),
    ("adam", "np.sqrt", "import math\n" + ADAM + "yield math.sqrt(s)"),
    ("small_h", "1e-4, not with ^", "f = 10^-4"),
    ("first_prediction", "the text '130'", "f = '130'"),
    ("predict_rent", "swapped", "f = 200 + 12 * 4 - 30 * 50"),
]


def submit(name, source):
    namespace = dict(EARLIER_CELLS)
    exec(source, namespace)
    return check(name, namespace["f"])


@pytest.mark.parametrize(("name", "words", "source"), SLIPS, ids=[" ".join(s[:2]) for s in SLIPS])
def test_a_slip_gets_advice_that_fits_it(name, words, source):
    feedback = submit(name, source)
    assert feedback.verdict == "not yet"
    assert words in f"{feedback.heading} {feedback.message}"


def test_a_constant_from_another_cell_is_not_blamed_for_nothing():
    assert submit("cost", LINE + "return HALF * np.mean(e**2)")
    assert submit("cost", LINE + "return HALF * np.sum(e**2)").mistake.startswith("missing 1/m")


def test_round_brackets_for_an_entry_get_square_ones_and_no_word_of_multiplying():
    message = check("line_errors", lambda theta, x, y: theta(0) + theta(1) * x - y).message
    assert "theta[0], not theta(0)" in message
    assert "multipl" not in message


def test_a_missing_import_is_named():
    message = check("product_gradient", eval("lambda theta: np.array(theta)", {})).message
    assert "`import numpy as np`" in message
    assert "argument" not in message


@pytest.mark.parametrize("da, mistake", [("ds", "missing factor v"), ("ds * v", None)])
def test_a_missing_factor_is_named_even_if_the_shapes_then_clash(da, mistake):
    backward = eval(f"lambda X, a, ds, v: X.T @ ({da} * (1 - a**2))")
    feedback = check("backward", backward)
    assert not feedback and feedback.mistake == mistake
