import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gdcore as gd

pytestmark = pytest.mark.filterwarnings("error")
X, Y = gd.datasets.thirteen_points()


def exact_least_squares(x, y):
    """The normal equations, solved in fractions with no rounding at all."""
    table = np.vectorize(Fraction, otypes=[object])(np.c_[np.ones(len(y)), x, y])
    rows = table[:, :-1].T @ table
    for i in range(len(rows)):
        rows[i] /= rows[i, i]
        for j in set(range(len(rows))) - {i}:
            rows[j] -= rows[j, i] * rows[i]
    return rows[:, -1].astype(float)


def assert_six_digits(x, y):
    model = gd.fit(x, y)
    assert model.status == "converged"
    np.testing.assert_allclose(model.theta, exact_least_squares(x, y), rtol=1e-6)
    return model


def test_a_line():
    model = assert_six_digits(X, Y)
    assert model.r_squared == pytest.approx(np.corrcoef(X, Y)[0, 1] ** 2)
    assert model.rmse == pytest.approx(np.sqrt(np.mean((model.predict(X) - Y) ** 2)))
    assert model.predict(100) == pytest.approx(np.polyval(np.polyfit(X, Y, 1), 100))
    assert repr(model).startswith("h = -0.0251642 + 1.16604 × x\nR² = 0.9822")


def test_a_badly_conditioned_design_is_really_descended():
    random = np.random.default_rng(0)
    year = np.arange(1990.0, 2006)
    x = np.c_[year, (year[:, None] + random.normal(0, 0.05, (16, 4))) * [1e3, 1e-2, 50, 7]]
    y = x @ [1800, -0.03, 15, -2, 1] + random.normal(0, 300, 16)
    run = assert_six_digits(x, y).run
    assert run.steps > 100 and not run.path[0].any()
    errors = run.path[:50] @ np.c_[np.ones(16), x].T - y
    np.testing.assert_allclose(run.costs[:50], (errors**2).mean(axis=1) / 2, rtol=1e-6)


@pytest.mark.parametrize("first, gap", [(1.7e9, 1), (1.7e9, 86_400), (1.7e18, 1e9)])
def test_timestamps(first, gap):
    ticks = np.arange(50)
    assert_six_digits(first + gap * ticks, 20 + 0.3 * ticks + np.sin(ticks))


def test_dates_count_in_seconds_whatever_their_unit():
    days = np.arange("2024-01-01", "2024-01-11", dtype="datetime64[D]")
    table = pd.DataFrame({"when": days, "other": np.arange(10) % 3})
    model = gd.fit(table, np.arange(10))
    assert model.theta[1] == pytest.approx(1 / 86_400)
    assert gd.fit(days, np.arange(10)).predict(days[3].astype("datetime64[ns]")) == pytest.approx(3)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 10**6), st.integers(1, 4))
def test_six_digits_in_any_units(seed, d):
    random = np.random.default_rng(seed)
    plain = random.normal(size=(20, d)) + random.normal(size=(20, 1)) * random.uniform(0, 10)
    x = (plain + 10 ** random.uniform(0, 6, d)) * 10 ** random.uniform(-9, 9, d)
    y = plain @ random.normal(size=d) + random.normal(size=20) + 10 ** random.uniform(0, 6)
    assert_six_digits(x, y * 10 ** random.uniform(-9, 9))


@pytest.mark.parametrize(
    "y, theta", [(2 * X, [0, 2, 0]), (0 * X + 7, [7, 0, 0]), (0 * X, [0, 0, 0])]
)
def test_coefficients_that_are_exactly_zero(y, theta):
    model = gd.fit(np.c_[X, Y], y)
    assert (model.status, model.r_squared) == ("converged", pytest.approx(1))
    np.testing.assert_allclose(model.theta, theta, atol=1e-10)


def test_without_scaling_it_says_that_it_fell_short():
    model = gd.fit(X, Y, scale=False)
    assert model.status == "unfinished" and "scaling" in repr(model)
    assert abs(model.theta[0] - model.exact[0]) > 0.01
    assert gd.fit((X - 80) / 20, Y, scale=False).status == "converged"


def test_nearly_dependent_features_get_a_true_status():
    model = gd.fit(np.c_[X, X + 1e-6 * np.sin(X)], Y)
    assert model.status == "unfinished" and "nearly dependent" in repr(model)


def test_redundant_features_are_named_and_the_rest_are_fitted():
    other = np.sin(X)
    table = pd.DataFrame(
        {"flat": 0.1, "c": X, "f": 1.8 * X + 32, "other": other, "total": X + other, "zero": 0}
    )
    model = gd.fit(table, Y)
    assert [note.split(",")[0] for note in model.notes] == [
        "flat is constant",
        "f duplicates c",
        "total is a combination of c and other",
        "zero is constant",
    ]
    assert model.status == "converged" and model.notes[1] in repr(model)
    np.testing.assert_allclose(model.theta[[0, 2, 4]], exact_least_squares(np.c_[X, other], Y))
    assert not model.theta[[1, 3, 5, 6]].any()


def test_only_constant_features_is_an_error():
    with pytest.raises(ValueError, match="x is constant"):
        gd.fit([0.3, 0.1 + 0.2, 0.3], [1, 2, 3])


def test_predictions_match_columns_by_name():
    table = pd.DataFrame({"a": X, "b": np.sin(X)})
    model = gd.fit(table, X + 5 * np.sin(X))
    np.testing.assert_allclose(model.predict(table[["b", "a"]]), X + 5 * np.sin(X))
    assert model.predict([1, 2]) == model.predict(pd.Series({"b": 2, "a": 1})) == pytest.approx(11)
    with pytest.raises(ValueError, match="no column called b"):
        model.predict(table.rename(columns={"b": "c"}))
    with pytest.raises(ValueError, match="3 features, but the fit has 2"):
        model.predict([1, 2, 3])


def test_many_rows_need_little_memory_and_report_progress():
    random, shares = np.random.default_rng(0), []
    x = random.normal(size=(100_000, 10))
    y = x @ np.arange(10) + random.normal(size=len(x))
    tracemalloc.start()
    model = gd.fit(x, y, progress=shares.append)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    np.testing.assert_allclose(model.theta, np.linalg.lstsq(np.c_[np.ones(len(x)), x], y)[0])
    assert peak < x.nbytes / 2
    assert shares == sorted(shares) and len(shares) > 5 and shares[-1] == 1


@pytest.mark.parametrize("late_size", [1, 1e7], ids=["easy", "nearly dependent in the last rows"])
def test_many_rows_keep_their_digits(late_size):
    random = np.random.default_rng(0)
    x = random.normal(size=(30_000, 3))
    x[-100:] += late_size * random.normal(size=(100, 1))
    y = 1 + x @ [2, 3, 4] + random.normal(size=len(x))
    exact = np.linalg.lstsq(np.c_[np.ones(len(x)), x], y)[0]
    np.testing.assert_allclose(gd.fit(x, y).exact, exact, rtol=1e-8)
