"""Every verdict here is known from the mathematics of the function, not from an earlier run."""

import math
import tracemalloc

import numpy as np
import pytest

import gdcore as gd
from gdcore import landscapes as ls

pytestmark = pytest.mark.filterwarnings("error")

X, Y = gd.datasets.thirteen_points()
LINE = gd.LeastSquares(X, Y)
TWINS = gd.LeastSquares(np.c_[X, X] / 100, Y / 100)


def curve(cost, slope):
    return gd.Landscape(lambda t: cost(t[..., 0]), slope, name="curve", variables=["θ"])


def surface(cost, slopes):
    return gd.Landscape(
        lambda t: cost(*t.T).T, lambda t: np.array(slopes(*t.T)).T, name="f", variables="xy"
    )


QUARTIC = curve(lambda x: x**4, lambda x: 4 * x**3)
CUBIC = curve(lambda x: x**3, lambda x: 3 * x**2)
FADING = curve(lambda x: np.exp(-x), lambda x: -np.exp(-x))
SLOPE = curve(lambda x: 2 * x, lambda x: 2 + 0 * x)
CAP = curve(lambda x: -(x**2), lambda x: -2 * x)
SINE = curve(np.sin, np.cos)
POLE = curve(lambda x: 1 / x, lambda x: -1 / x**2)
HINGE = curve(lambda x: np.maximum(x, 0) ** 2, lambda x: 2 * np.maximum(x, 0))
FAR = curve(lambda x: (x - 1e6) ** 2, lambda x: 2 * (x - 1e6))
X_LOG_X = curve(lambda x: x * np.log(x), lambda x: np.log(x) + 1)
PASS = surface(lambda x, y: x**2 - y**2, lambda x, y: [2 * x, -2 * y])
FLAT_PASS = surface(lambda x, y: x**2 - y**4, lambda x, y: [2 * x, -4 * y**3])
MONKEY = surface(lambda x, y: x**3 - 3 * x * y**2, lambda x, y: [3 * (x**2 - y**2), -6 * x * y])
CROSS = surface(lambda x, y: -((x * y) ** 2), lambda x, y: [-2 * x * y**2, -2 * y * x**2])
GUTTER = surface(lambda x, y: x**2 + y / 1e6, lambda x, y: [2 * x, 1e-6 + 0 * y])
RING = surface(
    lambda x, y: (x**2 + y**2 - 1) ** 2,
    lambda x, y: [4 * x * (x**2 + y**2 - 1), 4 * y * (x**2 + y**2 - 1)],
)
DIAMOND = surface(lambda x, y: abs(x) + y**2, lambda x, y: [np.sign(x), 2 * y])

CASES = {
    "slow": (ls.parabola, 3, 0.001, 100, "unfinished"),
    "steady": (ls.parabola, 3, 0.1, 100, "converged"),
    "one step": (ls.parabola, 3, 0.5, 1, "converged"),
    "overshooting": (ls.parabola, 3, 0.9, 100, "converged"),
    "one overshoot": (ls.parabola, 3, 0.9, 1, "unfinished"),
    "just under 2/L": (ls.parabola, 3, 0.999, 100, "unfinished"),
    **{f"2/L for {n}": (ls.parabola, 3, 1.0, n, "bouncing") for n in (1, 2, 3, 4, 7, 100)},
    **{f"over 2/L for {n}": (ls.parabola, 3, 1.001, n, "diverged") for n in (1, 2, 3, 4, 7, 100)},
    "2/L in one direction": (ls.tilted_bowl, [-3, -1], 1 / 3, 40, "bouncing"),
    "no steps": (ls.parabola, 3, 0.1, 0, "unfinished"),
    "no steps at the minimum": (ls.parabola, 0, 0.1, 0, "converged"),
    "start at the minimum": (ls.himmelblau, [3, 2], 0.01, 10, "converged"),
    "start at a rounded minimum": (ls.hills, ls.hills.minima[1], 0.1, 10, "converged"),
    "start at a flat minimum": (QUARTIC, 0, 0.1, 10, "converged"),
    "start at a maximum": (ls.two_valleys, 0, 0.1, 10, "saddle"),
    "start at a rounded maximum": (SINE, math.pi / 2, 0.1, 10, "saddle"),
    "start at a saddle": (ls.saddle, [0, 0], 0.1, 10, "saddle"),
    "start at an inflection": (CUBIC, 0, 0.1, 10, "saddle"),
    "start at a monkey saddle": (MONKEY, [0, 0], 0.1, 10, "saddle"),
    "down only between the axes": (CROSS, [0, 0], 0.1, 10, "saddle"),
    "slide to a saddle": (ls.saddle, [1.5, 0], 0.1, 100, "saddle"),
    "slide to a flat saddle": (FLAT_PASS, [1.5, 0], 0.1, 100, "saddle"),
    "slide past a saddle": (ls.saddle, [1.5, 0.01], 0.1, 100, "converged"),
    "creep to an inflection": (CUBIC, 1, 0.1, 200, "unfinished"),
    "flat minimum": (QUARTIC, 1, 0.1, 500, "unfinished"),
    "kink": (ls.absolute, 3, 0.4, 100, "bouncing"),
    "kink, last point on it": (ls.absolute, 3, 0.1, 100, "bouncing"),
    "kink, tiny steps": (ls.absolute, 3.0004, 0.001, 3100, "bouncing"),
    "kink, not reached": (ls.absolute, 3, 0.01, 100, "unfinished"),
    "kink, hit exactly": (ls.absolute, 3, 0.5, 100, "converged"),
    "kink in one direction": (DIAMOND, [1.05, 1], 0.1, 100, "bouncing"),
    "plateau": (ls.plateau, -5, 0.1, 100, "unfinished"),
    "plateau too flat to leave": (ls.plateau, -45, 0.1, 10, "saddle"),
    "fading": (FADING, 0, 1, 500, "unfinished"),
    "straight": (SLOPE, 0, 0.1, 100, "unfinished"),
    "gently straight in one direction": (GUTTER, [1, 0], 0.1, 200, "unfinished"),
    "falling faster": (CAP, 1, 0.1, 100, "diverged"),
    "off a saddle for ever": (PASS, [1, 0.01], 0.1, 100, "diverged"),
    "away from a pole": (POLE, 1, 0.1, 100, "unfinished"),
    "over a pole": (POLE, -1, 0.1, 100, "unfinished"),
    "flat floor": (HINGE, 1, 0.1, 100, "converged"),
    "ring of minima": (RING, [1.2, 0.5], 0.02, 70, "converged"),
    "far from zero": (FAR, 1e6 + 1, 0.001, 100, "unfinished"),
    "near the domain's edge": (X_LOG_X, 3, 0.1, 100, "converged"),
    "two-step cycle": (ls.two_valleys, -1.9, 0.3, 300, "bouncing"),
    "curved valley": (ls.rosenbrock, [-1.2, 1], 0.001, 500, "unfinished"),
    "narrow trough": (LINE, [0, 0], 1e-5, 500, "unfinished"),
    "zigzag down a trough": (LINE, [0, 0], 2.5e-4, 200, "unfinished"),
    "twin features": (TWINS, [0, 1, 0], 0.5, 600, "converged"),
    "twin features, early": (TWINS, [0, 1, 0], 0.5, 20, "unfinished"),
}
every_case = pytest.mark.parametrize("f, start, alpha, steps, status", CASES.values(), ids=CASES)


@every_case
def test_status(f, start, alpha, steps, status):
    run = gd.descend(f, start, alpha, steps=steps)
    assert run.status == status, run
    assert len(str(run)) <= 170


@every_case
def test_status_with_a_numerical_gradient(f, start, alpha, steps, status):
    run = gd.descend(lambda theta: f.cost(theta), start, alpha, steps=steps)
    assert run.status == status, run


@every_case
@pytest.mark.parametrize(
    "scale, shift, unit",
    [
        (2.0**-100, 0, 1),
        (2.0**100, 0, 1),
        (1, 1e9, 1),
        (1, -1e6, 1),
        (1, 0, 2.0**-30),
        (1, 0, 2.0**30),
    ],
)
@pytest.mark.slow
def test_status_does_not_depend_on_units(f, start, alpha, steps, status, scale, shift, unit):
    changed = gd.Landscape(
        lambda theta: scale * f.cost(theta / unit) + shift,
        lambda theta: scale * f.gradient(theta / unit) / unit,
        name="changed",
        variables=f.variables,
    )
    run = gd.descend(changed, np.multiply(start, unit), alpha * unit**2 / scale, steps=steps)
    assert run.status == status, run


@every_case
def test_a_right_gradient_is_never_blamed(f, start, alpha, steps, status):
    run = gd.descend(lambda theta: f.cost(theta), start, alpha, f.gradient, steps=steps)
    assert (run.status, "disagrees" in str(run)) == (status, False), run


@pytest.mark.parametrize(
    "f, start, alpha, tol, status",
    [
        (ls.three_variables, [1, 1, 1], 1, 1e-10, "bouncing"),
        (LINE, [0, 0], 1e-13, 1e-2, "stalled"),
        (ls.plateau, -6, 0.1, 1e-8, "stalled"),
        (FADING, 0, 1, 1e-4, "stalled"),
        (ls.saddle, [1.5, 1e-30], 0.1, 1e-10, "saddle"),
    ],
)
def test_a_small_change_in_cost_is_not_a_minimum(f, start, alpha, tol, status):
    run = gd.descend(f, start, alpha, tol=tol)
    assert (run.stopped_by, run.status) == ("tol", status)


@pytest.mark.parametrize("rule", [gd.momentum, gd.nesterov, gd.adam])
def test_swinging_towards_a_minimum_is_progress(rule):
    statuses = [
        gd.descend(ls.bowl, [-3, 2], 0.05, rule=rule, steps=n).status for n in range(0, 400, 7)
    ]
    assert set(statuses) == {"unfinished", "converged"}
    assert statuses[-1] == "converged"


def test_coasting_through_the_minimum_is_not_arriving():
    run = gd.descend(ls.parabola, 3, 0.1, rule=gd.momentum, beta=0.9, steps=60)
    nearest = int(abs(run.path[:20, 0]).argmin())
    assert gd.descend(ls.parabola, 3, 0.1, rule=gd.momentum, steps=nearest).status == "unfinished"


def test_rmsprop_at_a_fixed_rate_ends_up_bouncing():
    assert gd.descend(ls.parabola, 3, 0.1, rule=gd.rmsprop, steps=3000).status == "bouncing"


@pytest.mark.parametrize("seed", range(8))
def test_noisy_runs(seed):
    flipper, mass = gd.datasets.penguins()
    problem = gd.LeastSquares(gd.standardise(flipper).values, mass)

    def status(alpha, size, steps, start=(0, 0)):
        noisy = problem.minibatch_gradient(size, seed)
        return gd.descend(problem, start, alpha, noisy, steps=steps).status

    assert status(0.001, 8, 200) == "unfinished"
    assert status(0.2, 1, 500) == "bouncing"
    assert status(0.2, 4, 300, start=problem.optimum) == "bouncing"
    assert status(3, 4, 60) == "diverged"
    assert status(gd.decay(0.2, 150), 57, 1500) == "converged"
    assert status(0.5, problem.m, 100) == "converged"


@pytest.mark.parametrize("steps", [100, 5000])
def test_divergence_names_the_limit_and_keeps_a_drawable_path(steps):
    run = gd.descend(LINE, [0, 0], 3e-4, steps=steps)
    assert run.status == "diverged"
    assert "0.000257274" in str(run)
    assert np.isfinite(run.path**2).all() and np.isfinite(run.costs**2).all()
    assert len(run.path) == len(run.costs) > 100


@pytest.mark.parametrize(
    "wrong, status",
    [
        (lambda x: -2 * x, "diverged"),
        (lambda x: 2 * x + 1, "unfinished"),
        (lambda x: x, "converged"),
    ],
)
@pytest.mark.parametrize("f", [lambda x: x**2, ls.parabola])
def test_a_wrong_gradient_is_named_and_alpha_is_not_blamed(f, wrong, status):
    run = gd.descend(f, 3, 0.1, wrong, steps=200)
    assert run.status == status
    assert "gradient disagrees" in str(run) and "α" not in str(run)


def test_a_gradient_that_is_only_right_along_the_path_is_named():
    run = gd.descend(lambda t: t @ t, [1, 1], 0.1, lambda t: 2 * t[::-1], steps=200)
    assert run.status == "converged" and "gradient disagrees" in str(run)


@pytest.mark.parametrize("f", [SINE, math.sin])
def test_leaping_between_valleys_never_converges(f):
    statuses = {gd.descend(f, 1, 1e4, steps=steps).status for steps in range(1, 1000, 37)}
    assert "converged" not in statuses


def test_a_rule_with_the_wrong_sign_is_named():
    def uphill(gradient, theta, alpha):
        while True:
            theta = theta + alpha * gradient(theta)
            yield theta

    run = gd.descend(ls.bowl, [1, 1], 0.1, rule=uphill, steps=30)
    assert run.status == "diverged" and "uphill" in str(run)


@pytest.mark.parametrize(
    "f, slope",
    [
        (math.log, lambda x: 1 / x),
        (np.log, lambda x: 1 / x),
        (math.sqrt, lambda x: 0.5 / math.sqrt(x)),
        (lambda x: float(x) ** 0.5, lambda x: 0.5 * float(x) ** -0.5),
    ],
)
@pytest.mark.parametrize("exact", [True, False])
def test_leaving_the_domain_names_the_step(f, slope, exact):
    x, step = 1.0, 0
    while x > 0:
        x, step = x - 0.1 * slope(x), step + 1
    run = gd.descend(f, 1, 0.1, slope if exact else None)
    assert (run.status, run.steps) == ("diverged", step - 1)
    assert f"step {step} left the domain" in str(run)


@pytest.mark.parametrize("f", [math.cosh, lambda x: math.exp(x * x), lambda x: x**4 - x**2])
def test_overflow_is_not_mistaken_for_leaving_the_domain(f):
    run = gd.descend(f, 3, 1)
    assert run.status == "diverged" and "smaller α" in str(run)


@pytest.mark.parametrize(
    "lowest, steps, status",
    [(0.5, 100, "converged"), (1e-4, 100, "unfinished"), (-1, 100, "saddle")],
)
def test_many_variables_need_no_square_matrix(lowest, steps, status):
    curvatures = np.append(lowest, np.linspace(0.5, 1, 4999))
    start = np.ones(5000)
    start[0] = lowest > 0
    tracemalloc.start()
    run = gd.descend(
        lambda t: curvatures @ t**2 / 2, start, 1, lambda t: curvatures * t, steps=steps
    )
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert run.status == status
    assert peak < 5000**2 * 8 / 5


def test_a_bounce_at_a_corner_is_not_blamed_on_the_size_of_alpha():
    at_corner = gd.descend(gd.landscapes.absolute, 3, 0.07, steps=200)
    assert at_corner.status == "bouncing" and "at a corner" in at_corner.reason
    for f, alpha in ((gd.landscapes.parabola, 1), (gd.landscapes.plateau, 3)):
        smooth = gd.descend(f, 1, alpha, steps=200)
        assert smooth.status == "bouncing" and "corner" not in smooth.reason
