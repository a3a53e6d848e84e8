import numpy as np
import pandas as pd
import pytest

import gdcore as gd

pytestmark = pytest.mark.filterwarnings("error")
X, Y = gd.datasets.thirteen_points()


def test_the_thirteen_points():
    problem = gd.LeastSquares(X, Y)
    assert problem.optimum.round(7).tolist() == [-0.0251642, 1.1660402]
    assert round(problem.cost(problem.optimum), 6) == 11.659249
    np.testing.assert_allclose(problem.curvatures, [7773.80, 0.121899], rtol=5e-6)
    assert round(problem.condition_number) == 63_772
    assert problem.alpha_limit == pytest.approx(2.57274e-4, abs=5e-10)


@pytest.mark.parametrize("m, d", [(1, 1), (2, 5), (50, 3), (5000, 4)])
def test_cost_and_gradient_equal_the_textbook_sums(m, d):
    random = np.random.default_rng(0)
    x, y, thetas = (
        random.normal(3, 2, (m, d)),
        random.normal(size=m),
        random.normal(size=(7, d + 1)),
    )
    design, problem = np.c_[np.ones(m), x], gd.LeastSquares(x, y)
    errors = thetas @ design.T - y
    np.testing.assert_allclose(problem.cost(thetas), (errors**2).sum(axis=1) / (2 * m))
    np.testing.assert_allclose(problem.gradient(thetas), errors @ design / m)
    np.testing.assert_allclose(problem.predict(thetas[0]), design @ thetas[0])


@pytest.mark.parametrize("shape", [list, tuple, pd.Series, pd.DataFrame, lambda v: v[:, None]])
def test_any_kind_of_column(shape):
    problem = gd.LeastSquares(shape(X), shape(Y))
    assert problem.cost([0, 0]) == pytest.approx(5293.461538)
    assert problem.predict([0, 1]).tolist() == X.tolist()


def test_integers_near_the_limit_do_not_overflow():
    x = np.array([2**31 - 1, 2**31 - 5, -(2**31) + 9], dtype=np.int32)
    assert gd.LeastSquares(x, x).cost([0, 2]) == pytest.approx(np.mean(x.astype(float) ** 2) / 2)


def test_the_problem_keeps_its_own_data():
    x = X.copy()
    problem = gd.LeastSquares(x, Y)
    x[0] = 0
    assert problem.x[0] == 100
    with pytest.raises(ValueError, match="read-only"):
        problem.x[0] = 0


@pytest.mark.parametrize("make", [gd.LeastSquares, gd.fit])
@pytest.mark.parametrize(
    "x, y, message",
    [
        ([1, 2, 3], [1, 2], "3 rows but y has 2"),
        ([], [], "no rows"),
        ([1, np.nan], [1, 2], r"x\[1\] is nan"),
        (np.ma.array([1, 2], mask=[0, 1]), [1, 2], r"x\[1\] is nan"),
        ([1, 2], [np.inf, 2], r"y\[0\] is inf"),
        (["a", "b"], [1, 2], "real numbers"),
        ([1j, 2], [1, 2], "complex"),
        ([1, 2], [[1, 2], [3, 4]], "one column"),
        ([1e200, 2], [1, 2], "too large"),
        (np.ones((2, 1001)), [1, 2], "limit is 1,000"),
    ],
)
def test_bad_data(make, x, y, message):
    with pytest.raises(ValueError, match=message):
        make(x, y)


@pytest.mark.parametrize(
    "x, message", [([0.1] * 13, "x is constant"), (np.c_[X, X], "x2 duplicates x1")]
)
def test_no_single_optimum_names_the_feature(x, message):
    problem = gd.LeastSquares(x, Y)
    assert problem.condition_number == np.inf
    with pytest.raises(ValueError, match=message):
        _ = problem.optimum


def test_standardised_features_arrive_in_one_step():
    scaled = gd.standardise(X)
    run = gd.descend(gd.LeastSquares(scaled.values, Y), [0, 0], 1, steps=1)
    assert run.status == "converged"
    np.testing.assert_allclose(scaled.original_theta(run.theta), np.polyfit(X, Y, 1)[::-1])
    assert scaled.original_theta(run.path).shape == (2, 2)


def test_standardising_a_constant_names_it():
    with pytest.raises(ValueError, match="b is constant"):
        gd.standardise(pd.DataFrame({"a": [1, 2, 3], "b": [0.1, 0.1, 0.1]}))


def test_each_pass_of_batches_uses_every_example_once_in_a_new_order():
    problem = gd.LeastSquares(X[:12], Y[:12])
    batch = problem.minibatch_gradient(3)
    passes = np.array([batch([1, 1]) for _ in range(8)]).reshape(2, 4, 2)
    np.testing.assert_allclose(passes.mean(axis=1), [problem.gradient([1, 1])] * 2)
    assert not np.allclose(*passes)


def test_the_same_seed_gives_the_same_run_even_when_reused():
    problem = gd.LeastSquares(X, Y)
    batches = [problem.minibatch_gradient(4, seed) for seed in (1, 1, 2)]
    a, again, b, other = (gd.descend(problem, [0, 0], 1e-5, batches[i]).path for i in (0, 0, 1, 2))
    assert (a == again).all() and (a == b).all() and (a != other).any()


def test_penguins_match_the_file():
    table = pd.read_csv(gd.datasets.PENGUINS)[["flipper_length_mm", "body_mass_g"]].dropna()
    np.testing.assert_equal(gd.datasets.penguins(), tuple(table.to_numpy().T))
    assert len(table) == 342
