"""The maths alone, with no browser."""

import subprocess
import sys
import timeit
import tracemalloc
from functools import partial

import numpy as np
from sklearn.linear_model import SGDRegressor

import gdcore as gd


def best_ms(work, repeat=5):
    return 1000 * min(timeit.repeat(work, number=1, repeat=repeat))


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


def fits():
    x, y = data(10**6, 10)
    exact = np.linalg.lstsq(np.column_stack([np.ones(len(y)), x]), y)[0]
    # The features are standard already, so SGDRegressor is spared a StandardScaler.
    peer = SGDRegressor(random_state=0)
    ours, theirs = best_ms(lambda: gd.fit(x, y)), best_ms(lambda: peer.fit(x, y), 3)
    yield "10⁶ × 10", "ms", "largest error in a coefficient"
    yield "`gd.fit`", ours, f"{abs(gd.fit(x, y).theta - exact).max():.0e}"
    yield "SGDRegressor", theirs, f"{abs(np.append(peer.intercept_, peer.coef_) - exact).max():.0e}"
    yield "ratio", f"{theirs / ours:.0f}×", ""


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
        bare = best_ms(partial(bare_loop, cost, gradient, start, 1e-5, steps), 15)
        for name, (f, given) in problems.items():
            ours = best_ms(partial(gd.descend, f, start, 1e-5, given, steps=steps), 15)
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
    yield from (*fits(), (), *overheads(), (), *growth())
