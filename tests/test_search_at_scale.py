"""Searches on problems too large for brute force."""

import re
import tracemalloc
from math import comb

import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import brute_force_rss

import islr6
from islr6._core import branch_and_bound
from islr6.r import Stream


def correlated(p, signal=1, n=200):
    stream = Stream(p)
    X = stream.rnorm(n * p).reshape((n, p), order="F")
    for j in range(1, p):
        X[:, j] += 0.7 * X[:, j - 1]
    return X, signal * X[:, ::4].sum(axis=1) + stream.rnorm(n, sd=3)


@pytest.mark.parametrize(("p", "signal"), [(30, 1), (32, 0)])
def test_best_subset_is_that_of_leaps(from_r, p, signal):
    assert_allclose(islr6.best_subset(*correlated(p, signal)).rss[1:], from_r("large")[f"p {p}"])


def test_a_small_memory_budget_changes_nothing(monkeypatch, from_r):
    monkeypatch.setattr(branch_and_bound, "BATCH", [20] * 33)
    assert_allclose(islr6.best_subset(*correlated(32, 0)).rss[1:], from_r("large")["p 32"])


@pytest.mark.parametrize("p", [25, 64])
def test_max_size_is_still_exact(p):
    X, y = correlated(p, n=80)
    assert_allclose(islr6.best_subset(X, y, max_size=2).rss, brute_force_rss(X, y, 2))


@pytest.mark.parametrize("max_size", [None, 10])
def test_a_hopeless_search_is_refused_with_the_ways_on(max_size):
    with pytest.raises(ValueError, match=r"max_size=\d or less, or use forward or lasso"):
        islr6.best_subset(*correlated(80), max_size)


@pytest.mark.parametrize(("n", "p"), [(200, 61), (200, 100), (20, 50)])
def test_a_refusal_recommends_a_size_well_inside_the_limit(n, p):
    with pytest.raises(ValueError) as refusal:
        islr6.best_subset(*correlated(p, n=n), max_size=15)
    size = int(re.search(r"max_size=(\d+)", str(refusal.value))[1])
    assert comb(p, size) <= 10**7 < comb(p, size + 1)


@pytest.mark.parametrize(
    ("name", "alpha", "lambdas"),
    [
        ("one lambda", 1, 0.3),
        ("long steps", 1, [2, 0.5, 0.05]),
        ("small alpha", 0.0005, None),
        ("lasso", 1, None),
    ],
)
def test_glmnet_screens_many_predictors_as_r_does(from_r, name, alpha, lambdas):
    stream = Stream(600)
    X = stream.rnorm(40 * 600).reshape((40, 600), order="F") + stream.rnorm(40)[:, None]
    path = islr6.r.glmnet(X, X[:, :4].sum(axis=1) + stream.rnorm(40, sd=2), alpha, lambdas)
    assert_allclose(path.coef.iloc[:, 1:].abs().sum(axis=1), from_r("large")[name], atol=1e-12)


def test_ctrl_c_stops_the_search_and_returns_nothing(capsys, monkeypatch):
    def press_ctrl_c(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(branch_and_bound.Search, "_expand", press_ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        islr6.best_subset(*correlated(20), progress=True)
    assert "branches" in capsys.readouterr().err


def planted(n=200, p=3000):
    rng = np.random.default_rng(0)
    X, support = rng.normal(size=(n, p)), np.sort(rng.choice(p, 8, replace=False))
    return X, X[:, support] @ rng.choice([-2, 2], 8) + rng.normal(size=n), support


def test_grahtp_recovers_a_planted_signal():
    X, y, support = planted()
    path = islr6.grahtp(X, y, max_size=8)
    assert path.index[-1] == 8
    assert np.array_equal(np.flatnonzero(path.selected.loc[8]), support)


@pytest.mark.filterwarnings("ignore:GraHTP with step")
def test_the_ladder_is_no_worse_than_its_steps(hitters):
    ladder = islr6.grahtp(*hitters).rss
    for step in (0.25, 0.5, 1, 2, 4):
        assert (ladder <= islr6.grahtp(*hitters, step).rss * (1 + 1e-9)).all()


@pytest.mark.parametrize("name", ["ridge", "lasso", "forward", "grahtp", "pcr", "pls"])
def test_wide_data_need_no_p_by_p_matrix(name):
    X, y, _ = planted(n=30)
    tracemalloc.start()
    getattr(islr6, name)(X, y).predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * X.shape[1] ** 2 / 2


def test_tall_data_are_compressed_without_loss():
    X, y = correlated(6, n=7001)
    expected = np.linalg.lstsq(np.column_stack([np.ones(len(y)), X]), y)[0]
    assert_allclose(islr6.least_squares(X, y).coef, expected)


def test_pls_is_charged_for_every_component_where_its_sensitivity_is_negative():
    rng = np.random.default_rng(12)
    X, y = rng.uniform(1, 3, 30)[:, None] ** np.arange(1, 11), rng.normal(size=30)
    assert islr6.pls(X, y).df[1] == 1


def test_pls_degrees_of_freedom_are_the_sum_of_its_sensitivities():
    X, y = correlated(5, n=15)
    path, nudges = islr6.pls(X, y), 1e-6 * np.eye(15)
    slopes = [(islr6.pls(X, y + nudges[i]).predict(X) - path.predict(X)).loc[i] for i in range(15)]
    assert_allclose(path.df + 1, np.sum(slopes, axis=0) / 1e-6, rtol=1e-4)
