"""Exercise 5, done from the two rows themselves, soundly and with the usual mistakes."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.linear_model import Lasso, Ridge


@pytest.fixture(params=[(2, 3, 4), (1.5, -7, 2.5), (-3, -2, 1)])
def example(request, checker):
    x, y, lam = request.param
    X = np.array([[x, x], [-x, -x]], dtype=float)
    return checker(X11=x, Y1=y, LAMBDA=lam), X, np.array([y, -y], dtype=float), lam


@pytest.mark.parametrize(("part", "penalty"), [("5a", np.square), ("5c", np.abs)])
def test_the_objectives(example, part, penalty):
    check, X, y, lam = example
    beta = np.array([1, -2])
    squares, cost = (y - X @ beta) ** 2, lam * penalty(beta).sum()
    assert check(part, objective=squares.sum() + cost).status == "right"
    assert "one row" in check(part, objective=squares[0] + cost).reason
    assert "each one" in check(part, objective=squares.sum() + lam * penalty(beta.sum())).reason


def test_ridges_slope(example):
    check, X, y, lam = example
    slopes = Ridge(lam).fit(X, y).coef_
    assert check("5b", slope=slopes[0]).status == "right"
    assert "sum" in check("5b", slope=slopes.sum()).reason
    one_row = Ridge(lam, fit_intercept=False).fit(X[:1], y[:1]).coef_
    assert "one row" in check("5b", slope=one_row[0]).reason


def test_the_lassos_sum(example):
    check, X, y, lam = example

    def total(alpha):
        return Lasso(alpha).fit(X, y).coef_.sum()

    assert check("5d", total=total(lam / 4)).status == "right"
    assert "opposite edge" in check("5d", total=-total(lam / 4)).reason
    assert "units" in check("5d", total=total(lam)).reason

    first_zero = next(lam for lam in range(1, 100) if abs(total(lam / 4)) < 1e-9)
    assert check("5d", zero_from=first_zero).status == "right"
    assert "one row" in check("5d", zero_from=first_zero / 2).reason


def test_a_heavy_penalty_leaves_nothing(checker):
    check = checker(LAMBDA=30)
    assert check("5d", total=0).status == "right"
    assert check("5d", total=(24 - 30) / 16).status == "wrong"


@pytest.mark.parametrize("seed", range(10))
def test_a_numerical_search_is_right_and_no_work_is_not(checker, seed):
    x, y, lam = np.random.default_rng(seed).uniform([0.5, -8, 0.1], [3, 8, 30]).round(2)
    check = checker(X11=x, Y1=y, LAMBDA=lam)

    def objective(beta, penalty):
        return 2 * (y - x * sum(beta)) ** 2 + lam * sum(penalty(beta))

    ridge, lasso = (
        minimize(objective, [0, 0], f, "Powell", tol=1e-7).x for f in (np.square, np.abs)
    )
    ridge_cost, lasso_cost = (objective([1, -2], f) for f in (np.square, np.abs))
    for part, name, sound, others in [
        ("5a", "objective", ridge_cost, [lasso_cost]),
        ("5c", "objective", lasso_cost, [ridge_cost]),
        ("5b", "slope", ridge[0], [lasso.sum(), lasso.sum() / 2]),
        ("5d", "total", lasso.sum(), [ridge.sum(), ridge[0]]),
        ("5d", "zero_from", 4 * abs(x * y), []),
    ]:
        assert check(part, **{name: sound}).status == "right"
        for lazy in 0, 1, -2, x, y, lam, y / x, y / x / 2, *others:
            is_the_answer = np.isclose(lazy, sound, atol=1e-5)  # as 0 is, under a heavy penalty
            assert (check(part, **{name: lazy}).status == "right") == is_the_answer, (name, lazy)
