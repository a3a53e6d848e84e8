import numpy as np
import pytest

import gdcore as gd

# θ after steps 1, 2, 10 and 100 in PyTorch 2.13.0, on Himmelblau's function from (-1, 0.5), with
# float64, autograd and lr=0.005. The optimisers were torch.optim's SGD, SGD(momentum=0.9),
# SGD(momentum=0.9, nesterov=True), Adagrad, RMSprop and Adam, otherwise at their defaults.
PYTORCH = {
    gd.gradient_descent: [
        (-1.1125, 0.6725),
        (-1.2381465859375, 0.8664287159375),
        (-2.40586834246822, 2.7217150409011746),
        (-2.8051180869527443, 3.1313125182505726),
    ],
    gd.momentum: [
        (-1.1125, 0.6725),
        (-1.3393965859375, 1.0216787159375),
        (-2.6582856276657028, 2.4143740046514632),
        (-2.800457307801646, 3.128254755082547),
    ],
    gd.nesterov: [
        (-1.21375, 0.82775),
        (-1.563054419277344, 1.3695648754565937),
        (-2.7125469171223235, 2.997899178759462),
        (-2.805118086989093, 3.131312518253604),
    ],
    gd.adagrad: [
        (-1.0049999999999777, 0.5049999999999855),
        (-1.0085456762380056, 0.5085419163637004),
        (-1.0252423787231826, 0.5251920962624711),
        (-1.0946430032636587, 0.594060078801308),
    ],
    gd.rmsprop: [
        (-1.0499999997777778, 0.5499999998550724),
        (-1.0863942281725985, 0.5860607215655076),
        (-1.2646236578859922, 0.7612602169518735),
        (-2.0628656183722227, 1.5841922745411112),
    ],
    gd.adam: [
        (-1.0049999999977777, 0.5049999999985507),
        (-1.0100007281792365, 0.5100004628059145),
        (-1.0500871432694363, 0.5500563317769894),
        (-1.5309906898757093, 1.024824470468647),
    ],
}
every_rule = pytest.mark.parametrize("rule", PYTORCH)
HIMMELBLAU = gd.landscapes.himmelblau


@every_rule
def test_iterates_equal_pytorch(rule):
    run = gd.descend(HIMMELBLAU, [-1, 0.5], 0.005, rule=rule, steps=100)
    np.testing.assert_allclose(run.path[[1, 2, 10, 100]], PYTORCH[rule], rtol=0, atol=1e-10)


def test_options_reach_the_rule():
    run = gd.descend(HIMMELBLAU, [-1, 0.5], 0.005, rule=gd.momentum, steps=100, beta=0)
    np.testing.assert_allclose(run.theta, PYTORCH[gd.gradient_descent][-1], atol=1e-10)


def test_a_schedule_sets_alpha_for_each_step():
    run = gd.descend(gd.landscapes.parabola, 3, gd.decay(0.2, half_life=5), steps=300)
    factors = 1 - 2 * 0.2 * 2 ** (-np.arange(300) / 5)
    np.testing.assert_allclose(run.path[1:, 0], 3 * np.cumprod(factors))
    assert run.status == "unfinished"


@every_rule
def test_every_rule_follows_a_schedule(rule):
    run = gd.descend(HIMMELBLAU, [-1, 0.5], lambda step: 0.005 * (step < 10), rule=rule, steps=20)
    np.testing.assert_allclose(run.path[10:], [PYTORCH[rule][2]] * 11, atol=1e-10)


@every_rule
def test_many_runs_equal_the_same_runs_one_at_a_time(rule):
    starts = np.random.default_rng(0).uniform(-4, 4, (12, 2))
    alphas = np.geomspace(1e-4, 1e-3, 12)
    runs = gd.descend_many(HIMMELBLAU, starts, alphas, rule=rule, steps=40)
    for i in range(12):
        run = gd.descend(HIMMELBLAU, starts[i], alphas[i], rule=rule, steps=40)
        np.testing.assert_allclose([*runs.theta[i], runs.cost[i]], [*run.theta, run.cost])
