"""The lasso and the elastic net on tables that are hard to solve quickly."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from oracles import assert_optimal, rss_of, standardise

import islr6
from islr6._core import active_set


def factor(levels, n):
    """Three numbers and every level's dummy, so the dummies are aliased and some are rare."""
    rng = np.random.default_rng(0)
    codes, numbers = rng.integers(levels, size=n), rng.normal(size=(n, 3))
    y = numbers[:, 0] + rng.normal(size=levels)[codes] + rng.normal(size=n)
    return np.column_stack([numbers, pd.get_dummies(codes)]), y


def correlated(n, p):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p)).cumsum(axis=1)
    return X, standardise(X)[:, ::7].sum(axis=1) + rng.normal(size=n)


def with_copies():
    X, y = correlated(120, 50)
    return np.column_stack([X, -2.5 * X[:, :10], X[:, 10:15] + X[:, 15:20]]), y


TABLES = {
    "factor": factor(80, 200),
    "correlated": correlated(100, 60),
    "copies": with_copies(),
    "wide": correlated(30, 60),
    "too wide for a Gram matrix": correlated(15, 300),
}
every_table = pytest.mark.parametrize(("X", "y"), TABLES.values(), ids=TABLES)


@every_table
@pytest.mark.parametrize("alpha", [1, 0.5, 0.05])
def test_the_quick_solvers_reach_the_minimum_unaided(X, y, alpha, monkeypatch):
    monkeypatch.setattr(active_set, "solve_by_svd", lambda *_: pytest.fail("needed the SVD"))
    path = islr6.elastic_net(X, y, alpha)
    assert_optimal(path, X, y, alpha, tolerance=1e-12)
    alone = islr6.elastic_net(X, y, alpha, path.values[-1])
    assert_allclose(alone.standardised.iloc[0], path.standardised.iloc[-1], atol=1e-7)


@every_table
@pytest.mark.parametrize("alpha", [1, 0.5])
def test_penalties_down_to_none(X, y, alpha):
    assert_optimal(islr6.elastic_net(X, y, alpha, [0.1, 1e-4, 1e-9, 0]), X, y, alpha)


@pytest.mark.parametrize(
    "spoil",
    [np.zeros_like, np.negative, lambda path: path * (1 + 1e-8), lambda path: path * np.nan],
    ids=["missing", "wrong signs", "off in the eighth digit", "not a number"],
)
@pytest.mark.parametrize(("alpha", "solver"), [(1, "lasso_by_sweeping"), (0.5, "_net_by_cholesky")])
def test_a_wrong_proposal_is_caught_and_mended(spoil, alpha, solver, monkeypatch):
    X, y = correlated(60, 45)
    propose = getattr(active_set, solver)
    monkeypatch.setattr(active_set, solver, lambda *arguments: spoil(propose(*arguments)))
    assert_optimal(islr6.elastic_net(X, y, alpha, [1, 0.1, 0.01]), X, y, alpha, tolerance=1e-12)


def test_the_lasso_soft_thresholds_orthogonal_predictors_that_tie():
    X = np.kron([[1, 1], [1, -1]], np.kron([[1, 1], [1, -1]], [[1, 1], [1, -1]]))[:, 1:]
    slopes = np.array([2, -2, 2, 1, 1, 0, 0])
    path = islr6.lasso(X, X @ slopes, [3, 2, 1.5, 1, 0.5, 0])
    expected = np.sign(slopes) * np.maximum(abs(slopes) - path.values[:, None], 0)
    assert_allclose(path.standardised, expected, atol=1e-12)
    assert path.df.tolist() == [0, 0, 3, 3, 5, 5]


def test_the_lasso_gives_copies_nothing_among_many_predictors():
    X, y = with_copies()
    assert not islr6.lasso(X, y).selected.iloc[:, 50:60].any(axis=None)


def test_of_balanced_dummies_that_tie_the_lasso_leaves_out_the_later():
    X = np.tile(np.eye(4), (5, 1))  # any baseline between the middle two levels has one penalty
    assert islr6.lasso(X, X @ [0, 1, 3, 7], 0.01).at(0.01).predictors == ["x1", "x2", "x4"]


@pytest.mark.parametrize("alpha", [0, 0.3, 1])
def test_the_books_penalty_on_one_predictor(alpha):
    x, y, penalty = np.array([-1, -1, 1, 1]), np.array([0, 2, 5, 9]), 6
    # RSS + λ[α|β| + (1 − α)β²] is least where 2(4β − 12) + λα + 2λ(1 − α)β = 0.
    expected = (12 - penalty * alpha / 2) / (4 + penalty * (1 - alpha))
    path = islr6.elastic_net(x, y, alpha, penalty, units="book")
    assert path.coef.loc[penalty, "x1"] == pytest.approx(expected)


@pytest.mark.parametrize("alpha", [0, 0.5, 1])
def test_a_column_saved_in_other_units_is_fitted_as_a_copy(alpha):
    rng = np.random.default_rng(0)
    km, others = rng.normal(50, 10, 200).round(1), rng.normal(size=(200, 45))
    y, miles = 0.1 * km + rng.normal(size=200), (km / 1.609344).astype("float32")
    penalties = [0.1, 1e-6, 0]
    both = islr6.elastic_net(np.column_stack([km, miles, others]), y, alpha, penalties)
    slopes = both.standardised
    assert_allclose(slopes["x2"], 0 if alpha == 1 else slopes["x1"], atol=1e-8)
    assert both.rss[0] == pytest.approx(rss_of(np.column_stack([km, others]), y, range(46)))
