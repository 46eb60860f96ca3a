"""The cross-validated lasso and elastic net beside cv.glmnet, up to thousands of predictors."""

from functools import partial

import numpy as np
import pandas as pd
from measure import duration, heading, row, simulated, timed
from numpy.testing import assert_allclose
from peers import ITERATIVE, Array, in_r

import islr6


def report() -> None:
    hitters = islr6.design(islr6.load("Hitters").dropna(), "Salary")
    heading("10-fold CV, default grid", "Rows × predictors", "islr6", "R", "R ÷ islr6")
    for name, (X, y), alphas in [
        ("Hitters", hitters, [1, 0.5]),
        ("a factor of 250 levels", one_factor(1000, 250), [1, 0.5]),
        ("a factor of 600 levels", one_factor(2000, 600), [1]),
        ("a survey", survey(1400, 30), [1, 0.5]),
        ("a longer survey", survey(1400, 55), [1, 0.5]),
        ("more predictors than rows", simulated(200, 5000), [1]),
    ]:
        for alpha in alphas:
            beside_r(name, np.asarray(X), np.asarray(y), alpha)


def beside_r(name: str, X: Array, y: Array, alpha: float) -> None:
    folds = islr6.r.Stream(1).folds(len(y), 10)
    job = partial(islr6.cross_validate, islr6.elastic_net, X, y, folds, alpha=alpha)
    ours, mse = timed(lambda: job(progress=False).mse)
    r, r_mse = in_r("lasso" if alpha == 1 else "elastic_net", folds + 1, X, y)
    # Past the minimum, where rare and aliased columns enter, glmnet stops far from the solution.
    assert_allclose(mse.iloc[: len(r_mse)].min(), min(r_mse), rtol=ITERATIVE)
    method, shape = "Lasso" if alpha == 1 else "Elastic net", "{:,} × {:,}".format(*X.shape)
    row(f"{method}, {name}", shape, duration(ours), duration(r), f"{r / ours:.1f}")


def one_factor(n: int, levels: int) -> tuple[Array, Array]:
    """Ten numbers, and a factor with a random effect at each level."""
    rng = np.random.default_rng(1)
    numbers, y = simulated(n, 10)
    codes = rng.integers(levels, size=n)
    dummies = pd.get_dummies(codes, drop_first=True)
    return np.column_stack([numbers, dummies]), y + 3 * rng.normal(size=levels)[codes]


def survey(n: int, factors: int) -> tuple[Array, Array]:
    """Numbers and factors that follow three hidden traits, with totals and rare levels."""
    rng = np.random.default_rng(1)
    traits = rng.normal(size=(n, 3))
    scores = traits @ rng.normal(size=(3, 30 + factors)) + rng.normal(size=(n, 30 + factors))
    numbers = np.exp(scores[:, :30] / 4)
    columns = [numbers, numbers[:, :3] + numbers[:, 3:6]]
    skipped = rng.random(n) < 0.05  # these rows have one level in common across five factors
    for k, score in enumerate(scores[:, 30:].T):
        codes = np.round(score / score.std() * rng.uniform(0.4, 1.4))
        codes[skipped & (k < 5)] = 99
        columns.append(pd.get_dummies(codes, drop_first=True).to_numpy())
    X = np.column_stack(columns)
    signal = X @ (rng.normal(size=X.shape[1]) * (rng.random(X.shape[1]) < 0.3))
    return X, signal + 0.4 * signal.std() * rng.normal(size=n)
