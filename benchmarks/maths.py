"""The maths alone, with no browser."""

import subprocess
import sys
import tempfile
import timeit
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression, LogisticRegression

import gdcore as gd


def best_ms(work, repeat=5):
    return 1000 * min(timeit.repeat(work, number=1, repeat=repeat))


def side_by_side(ours, theirs, repeat=7):
    """The best time of each. They take turns, so that a slow moment slows both."""
    return np.min([[best_ms(ours, 1), best_ms(theirs, 1)] for _ in range(repeat)], axis=0)


def peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def data(rows, features):
    random = np.random.default_rng(rows + features)
    x = random.normal(size=(rows, features))
    return x, 3 + x @ random.normal(size=features) + random.normal(size=rows)


def coefficients(peer):
    return np.append(peer.intercept_, peer.coef_)


def fits():
    x, y = data(10**6, 10)
    alike = np.column_stack([x[:, :-1], x[:, 0] + x[:, -1] / 100])
    cases = {
        "10³ × 3": data(10**3, 3),
        "10⁵ × 50": data(10**5, 50),
        "10⁶ × 10": (x, y),
        "10⁶ × 10, a DataFrame": (pd.DataFrame(x), pd.Series(y)),
        "10⁶ × 10, two features nearly alike": (alike, y),
    }
    yield "rows × features", "ms: `gd.fit`", "LinearRegression", "speed", "coefficients differ by"
    for name, case in cases.items():
        ours, theirs = partial(gd.fit, *case), partial(LinearRegression().fit, *case)
        ms, peer_ms = side_by_side(ours, theirs)
        gap = abs(ours().theta - coefficients(theirs())).max()
        yield name, ms, peer_ms, f"{peer_ms / ms:.1f}×", f"{gap:.0e}"


def logistic_fits():
    """Building a `gd.Logistic` finds its minimum, so that is a whole fit."""
    yield "rows × features", "ms: `gd.Logistic`", "LogisticRegression", "speed", "slopes left"
    for name, shape in {"10³ × 3": (10**3, 3), "10⁶ × 10": (10**6, 10)}.items():
        x, y = data(*shape)
        ours = partial(gd.Logistic, x, y > 3)
        theirs = partial(LogisticRegression(C=np.inf).fit, x, y > 3)
        ms, peer_ms = side_by_side(ours, theirs, 5)
        problem = ours()
        slopes = abs(problem.gradient([problem.minima[0], coefficients(theirs())])).max(axis=1)
        yield name, ms, peer_ms, f"{peer_ms / ms:.1f}×", f"{slopes[0]:.0e} and {slopes[1]:.0e}"


def tables():
    yield "CSV", "ms: `gd.read_table`", "`pandas.read_csv`", "ratio"
    for size, rows in {"10³": 10**3, "10⁶": 10**6}.items():
        numbers = pd.DataFrame(data(rows, 10)[0].round(4)).add_prefix("x")
        towns = np.random.default_rng(0).choice(["Cairo", "Hanoi", "Lima", "Oslo"], rows)
        mixed = numbers.assign(town=towns, time=pd.date_range("2020", periods=rows, freq="min"))
        cases = {"10 numbers": (numbers, None), "10 numbers, a word and a date": (mixed, ["time"])}
        for name, (table, dates) in cases.items():
            with tempfile.TemporaryDirectory() as folder:
                table.to_csv(path := Path(folder, "table.csv"), index=False)
                theirs = partial(pd.read_csv, path, parse_dates=dates)
                ms, peer_ms = side_by_side(partial(gd.read_table, path), theirs)
            yield f"{size} rows of {name}", ms, peer_ms, f"{ms / peer_ms:.2f}"


def bare_loop(cost, gradient, theta, alpha, steps):
    path, costs = [theta], [cost(theta)]
    for _ in range(steps):
        theta = theta - alpha * gradient(theta)
        path.append(theta)
        costs.append(cost(theta))
    return np.array(path), np.array(costs)


def overheads():
    x, y = gd.datasets.thirteen_points()
    design, start = np.column_stack([np.ones(13), x]), np.zeros(2)

    def cost(theta):
        error = design @ theta - y
        return error @ error / 26

    def gradient(theta):
        return design.T @ (design @ theta - y) / 13

    yield "", "ms", "ms for plain NumPy", "ratio"
    problems = {
        "`LeastSquares`": (gd.LeastSquares(x, y), None),
        "a plain function": (cost, gradient),
    }
    for steps in (1000, 10_000):
        loop = partial(bare_loop, cost, gradient, start, 1e-5, steps)
        for name, (f, given) in problems.items():
            descent = partial(gd.descend, f, start, 1e-5, given, steps=steps)
            ours, bare = side_by_side(descent, loop, 15)
            yield f"{steps:,} steps on {name}", ours, bare, f"{ours / bare:.2f}"
    ours, bare = np.min([[import_ms("gdcore"), import_ms("numpy")] for _ in range(15)], axis=0)
    yield "import", ours, bare, f"{ours / bare:.2f}"
    f = gd.landscapes.himmelblau
    starts = np.stack(np.meshgrid(*[np.linspace(-5, 5, 200)] * 2), axis=-1).reshape(-1, 2)
    yield (
        "200 × 200 starts, 300 steps",
        best_ms(lambda: gd.descend_many(f, starts, 0.01, steps=300)),
        "",
        "",
    )


def import_ms(module):
    code = f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    # -E, since an installed package has its bytecode whatever this shell's settings.
    return 1000 * float(subprocess.check_output([sys.executable, "-E", "-c", code]))


def growth():
    f = gd.landscapes.bowl
    jobs = {
        "rows: 10⁵ to 10⁶": [partial(gd.fit, *data(rows, 10)) for rows in (10**5, 10**6)],
        "features: 10 to 100": [partial(gd.fit, *data(10**5, d)) for d in (10, 100)],
        "steps: 10⁴ to 10⁵": [
            partial(gd.descend, f, f.start, 1e-4, steps=n) for n in (10**4, 10**5)
        ],
    }
    yield "ten times the", "time grows by", "memory grows by"
    for name, (small, large) in jobs.items():
        yield name, *(f"{size(large) / size(small):.1f}×" for size in (best_ms, peak_megabytes))


def measure():
    yield from fits()
    for table in (logistic_fits, tables, overheads, growth):
        yield from ((), *table())
