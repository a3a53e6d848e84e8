"""gd.Logistic is the textbook cost, agrees with other solvers, and knows when it has no minimum."""

import math
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import gdcore as gd
from gdcore import labs
from gdcore.logistic import cross_entropy, sigmoid

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

PENGUINS = pd.read_csv(gd.datasets.PENGUINS).dropna(subset="body_mass_g")
RAW, GENTOO = PENGUINS[["flipper_length_mm", "body_mass_g"]], PENGUINS.species == "Gentoo"
RULES = [gd.gradient_descent, gd.momentum, gd.nesterov, gd.adagrad, gd.rmsprop, gd.adam]
WITHOUT_MINIMUM = {
    "a gap": ([-2, -1, 1, 2], [0, 0, 1, 1], "separable"),
    "a tie on the boundary": ([-1, 0, 0, 0, 1], [0, 0, 1, 1, 1], "separable"),
    "one pure group": ([[0, 1], [0, 1], [0, 2], [0, 2], [1, 5]], [0, 1, 1, 0, 1], "separable"),
    "one class": ([1, 2, 3], [1, 1, 1], "every label is 1"),
    "one example": ([4], [0], "every label is 0"),
}


def overlapping(features=1, seed=0):
    random = np.random.default_rng(seed)
    x = random.normal(size=(80, features))
    return x, x.sum(axis=1) + random.logistic(size=80) > 0.5


def reweighted_least_squares(x, y):
    X, y = np.column_stack([np.ones(len(y)), x]), np.asarray(y, dtype=float)
    theta = np.zeros(X.shape[1])
    for _ in range(30):
        p = 1 / (1 + np.exp(-X @ theta))
        root = np.sqrt(p * (1 - p))
        theta = np.linalg.lstsq(X * root[:, None], X @ theta * root + (y - p) / root)[0]
    return theta


def test_the_cost_and_gradient_are_those_of_the_textbook():
    x, y = overlapping(2)
    problem, theta = gd.Logistic(x, y), np.array([0.3, -1, 2])
    h = np.array([1 / (1 + math.exp(-0.3 + a - 2 * b)) for a, b in x])
    assert problem.predict(theta) == pytest.approx(h)
    assert problem.predict(theta, x[3]) == pytest.approx(h[3])
    assert problem.cost(theta) == pytest.approx(-np.mean(y * np.log(h) + ~y * np.log(1 - h)))
    assert problem.gradient(theta) == pytest.approx(gd.gradient(problem.cost, theta))
    many = np.array([[theta, 0 * theta]] * 3)
    assert problem.cost(many)[2] == pytest.approx([problem.cost(theta), math.log(2)])
    assert problem.gradient(many)[2, 0] == pytest.approx(problem.gradient(theta))


def test_scores_of_any_size_keep_their_digits():
    assert sigmoid(np.array([-1e9, 0, 1e9])).tolist() == [0, 0.5, 1]
    assert sigmoid(-100) == pytest.approx(math.exp(-100), abs=0)
    assert cross_entropy(np.array([1e9, -1e9]), np.array([0, 0])) == 5e8
    assert cross_entropy(np.array([100]), np.array([1])) == pytest.approx(math.exp(-100), abs=0)
    run = gd.descend(gd.Logistic(RAW, GENTOO), [0, 0, 0], 1.0, steps=200)
    assert run.stopped_by == "steps" and run.costs.max() > 1e5 and run.status == "bouncing"


def test_descent_gives_the_coefficients_of_scikit_learn():
    # From LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-14)
    recorded = [-132.6010327, 0.5493215357, 0.00431581617]
    z = gd.standardise(RAW)
    run = gd.descend(gd.Logistic(z.values, GENTOO), [0, 0, 0], 3, rule=gd.nesterov, steps=5000)
    assert run.status == "converged"
    assert z.original_theta(run.theta) == pytest.approx(recorded, rel=1e-7)
    assert gd.Logistic(RAW, GENTOO).minima[0] == pytest.approx(recorded, rel=1e-7)


@pytest.mark.parametrize("features", [1, 2, 5])
def test_descent_agrees_with_reweighted_least_squares(features):
    x, y = overlapping(features, seed=features)
    problem, expected = gd.Logistic(x, y), reweighted_least_squares(x, y)
    assert gd.descend(problem, problem.start, 2).theta == pytest.approx(expected, rel=1e-7)
    for unit in (1e-9, 1, 1e9):
        found = gd.Logistic(x * unit, y).minima[0] * np.append(1, [unit] * features)
        assert found == pytest.approx(expected, rel=1e-7)


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_converges_and_a_short_run_does_not(rule):
    problem = gd.Logistic(*overlapping(2))
    assert gd.descend(problem, problem.start, gd.decay(0.5, 80), rule=rule).status == "converged"
    assert gd.descend(problem, problem.start, 0.01, rule=rule, steps=5).status == "unfinished"


def test_the_batches_of_one_pass_average_to_the_gradient():
    problem = gd.Logistic(*overlapping())
    batch = problem.minibatch_gradient(10)
    assert np.mean([batch([1, 2]) for _ in range(8)], 0) == pytest.approx(problem.gradient([1, 2]))
    assert "noise" in gd.descend(problem, [0, 0], 1, gradient=batch).reason
    run = gd.descend(problem, [0, 0], gd.decay(1, 100), gradient=batch)
    assert run.theta == pytest.approx(problem.minima[0], abs=0.01)


@pytest.mark.parametrize("features", [1, 2])
def test_it_can_be_plotted_and_given_to_the_alpha_lab(features):
    problem = gd.Logistic(*overlapping(features))
    run = gd.descend(problem, problem.start, 2)
    drawn = [line.get_ydata() for axes in gd.plot(run).axes for line in axes.lines]
    assert any(np.array_equal(heights, run.costs) for heights in drawn)
    lab = labs.learning_rate(problem, steps=200)
    assert "Converged" in lab.frame(alpha=2, step=200)["verdict"]


@pytest.mark.parametrize("case", WITHOUT_MINIMUM)
def test_data_without_a_minimum_is_told_so_however_the_run_ends(case):
    x, y, cause = WITHOUT_MINIMUM[case]
    problem = gd.Logistic(x, y)
    runs = [gd.descend(problem, problem.start, 0.1, rule=rule, steps=200) for rule in RULES]
    runs += [
        gd.descend(problem, problem.start, 0.5, tol=1e-4),
        gd.descend(problem, problem.start, 1e4, steps=50),  # far enough for the slope to round to 0
        gd.descend(problem, problem.start, 0.5, problem.minibatch_gradient(1), steps=200),
    ]
    for run in runs:
        assert run.status != "converged" and "no minimum" in run.reason and cause in run.reason
    assert "no minimum" in labs.learning_rate(problem).frame(step=50)["verdict"]


def test_separable_means_that_some_line_through_two_points_has_each_class_on_one_side():
    random, answers = np.random.default_rng(0), []
    for _ in range(200):
        x = np.vstack([[[0, 0], [1, 0], [0, 1]], random.integers(-2, 3, (5, 2))])
        X, y = np.column_stack([np.ones(8), x]), random.integers(0, 2, 8)
        sides = [X @ np.cross(a, b) * (2 * y - 1) for a, b in combinations(X, 2)]
        answers.append(any(s.any() and s.min() * s.max() >= 0 for s in sides))
        assert bool(gd.Logistic((x + 1000) * [1e-5, 1e5], y).why_no_minimum) == answers[-1]
    assert 40 < sum(answers) < 160


def test_a_small_overlap_or_a_distant_example_leaves_a_minimum():
    assert len(gd.Logistic([-1, 1e-4, 0, 1], [0, 0, 1, 1]).minima) == 1
    near = gd.Logistic([1, 2, 3, 4], [0, 1, 0, 1]).minima
    assert gd.Logistic([1, 2, 3, 4, 1e5], [0, 1, 0, 1, 1]).minima == pytest.approx(near)


def test_a_repeated_or_constant_feature_gives_many_minima():
    x, y = overlapping()
    for extra in (x, 0 * x):
        run = gd.descend(gd.Logistic(np.hstack([x, extra]), y), [0, 0, 0], 1)
        assert run.status == "converged" and "many" in run.reason


@pytest.mark.parametrize(
    ("y", "words"),
    [
        ([1, -1, 1], r"y\[1\] is -1, but every label must be 0 or 1"),
        ([0, 1, 0.9999999], r"y\[2\] is 0.9999999, but every label"),
        (["Adelie", "Gentoo", "Adelie"], r"y\[0\] is the text 'Adelie', but every label"),
        ([0, 1, np.nan], r"y\[2\] is nan"),
        ([0, 1], "3 rows but y has 2"),
    ],
)
def test_wrong_labels_are_named(y, words):
    with pytest.raises(ValueError, match=words):
        gd.Logistic([1, 2, 3], y)


@pytest.mark.parametrize("noise", [1, 0], ids=["overlapping", "only the sample is separable"])
def test_a_start_from_a_sample_leads_to_the_minimum_of_all(monkeypatch, noise):
    monkeypatch.setattr("gdcore._numerics.newton.SAMPLE_ROWS", 40)
    x, y = overlapping(2)
    y[::2] = y[::2] if noise else x[::2, 0] > 0
    assert gd.Logistic(x, y).minima[0] == pytest.approx(reweighted_least_squares(x, y))
