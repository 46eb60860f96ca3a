"""Exercise 6, done by searching a grid, soundly and with the usual mistakes."""

import numpy as np
import pytest

GRID = np.linspace(-10, 10, 20001)


def lowest(objective, grid=GRID):
    return grid[objective(grid).argmin()]


@pytest.mark.parametrize(("y", "lam"), [(3, 2), (-4, 6), (2.5, 0.7)])
def test_ridge(checker, y, lam):
    check = checker(RIDGE_Y=y, RIDGE_LAMBDA=lam)

    def objective(beta):
        return (y - beta) ** 2 + lam * beta**2

    beta = lowest(objective)
    assert check("6a", beta=beta, height=objective(beta)).status == "right"
    assert "height" in check("6a", beta=objective(beta)).reason
    assert "RSS alone" in check("6a", beta=y).reason
    assert "twice" in check("6a", beta=lowest(lambda b: (y - b) ** 2 / 2 + lam * b**2)).reason
    assert check("6a", beta=lowest(objective, np.linspace(-5, 5, 100))).status != "wrong"


@pytest.mark.parametrize(("y", "lam"), [(5, 4), (-7, 3), (2.5, 1.1)])
def test_the_lasso(checker, y, lam):
    check = checker(LASSO_Y=y, LASSO_LAMBDA=lam)

    def place(y, lam=lam, size=np.abs, grid=GRID):
        return lowest(lambda beta: (y - beta) ** 2 + lam * size(beta), grid)

    verdict = check("6b", beta=place(y), beta_flipped=place(-y), beta_small=place(lam / 4))
    assert verdict.status == "right"
    assert "whole of λ" in check("6b", beta=place(y, 2 * lam)).reason
    assert "absolute value" in check("6b", beta_small=place(lam / 4, size=np.positive)).reason
    without_zero = np.linspace(-10, 10, 100)
    assert check("6b", beta_small=place(lam / 4, grid=without_zero)).status != "wrong"


@pytest.mark.parametrize("seed", range(10))
def test_no_work_is_not_right_and_a_coarse_grid_is_not_wrong(checker, seed):
    y, lam = np.random.default_rng(seed).uniform([-7, 0.1], [7, 9]).round(2)
    check = checker(RIDGE_Y=y, RIDGE_LAMBDA=lam, LASSO_Y=y, LASSO_LAMBDA=lam)

    def solve(y, penalty, grid=GRID):
        heights = (y - grid) ** 2 + lam * penalty(grid)
        return grid[heights.argmin()], heights.min()

    for part, name, start, penalty, which in [
        ("6a", "beta", y, np.square, 0),
        ("6a", "height", y, np.square, 1),
        ("6b", "beta", y, np.abs, 0),
        ("6b", "beta_flipped", -y, np.abs, 0),
        ("6b", "beta_small", lam / 4, np.abs, 0),
    ]:
        sound, coarse = (solve(start, penalty, grid)[which] for grid in (GRID, GRID[::500]))
        assert check(part, **{name: coarse}).status != "wrong"
        for lazy in 0, 1, start, lam, *solve(start, np.square), *solve(start, np.abs):
            is_the_answer = abs(lazy - sound) < 1e-9
            assert (check(part, **{name: lazy}).status == "right") == is_the_answer, (name, lazy)


def test_a_value_that_two_mistakes_give_is_not_blamed_on_one(checker):
    reason = checker()("6b", beta_small=1).reason
    assert "RSS alone" in reason and "height" in reason
