"""Each job beside R and scikit-learn, on the same data and folds, once their answers agree."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from measure import SECONDS, duration, heading, row, simulated, timed
from numpy.testing import assert_allclose
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge, lasso_path
from sklearn.preprocessing import StandardScaler

import islr6

RSCRIPT = os.environ.get("RSCRIPT", "Rscript")
# glmnet and scikit-learn's lasso stop before they converge, so their errors agree only so far.
ITERATIVE = 0.01

Array = np.ndarray


def report() -> None:
    heading("Job", "islr6", "R", "R ÷ islr6", "scikit-learn", "scikit-learn ÷ islr6")
    for p, signal in [(19, True), (30, True), (40, True), (35, False)]:
        best_subset(p, signal)
    for name in SLOPES:
        cross_validation(name)
    best_subset_in_folds()


def best_subset(p: int, signal: bool) -> None:
    X, y = simulated(1000, p, signal)
    ours, rss = timed(lambda: islr6.best_subset(X, y, progress=False).rss)
    r, r_rss = in_r("best_subset", np.zeros(len(y)), X, y)
    assert_allclose(rss[1:], r_rss, rtol=1e-8)
    job = f"Best subset, p = {p}" + ("" if signal else ", pure noise")
    row(job, duration(ours), duration(r), f"{r / ours:.1f}", "has none", "")


def best_subset_in_folds() -> None:
    X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
    folds = islr6.r.Stream(1).folds(len(y), 10)
    ours, mse = timed(lambda: islr6.cross_validate(islr6.best_subset, X, y, folds).mse)
    r, r_mse = in_r("best_subset_cv", folds + 1, X.to_numpy(), y.to_numpy())
    assert_allclose(mse[1:], r_mse, rtol=1e-8)
    times = duration(ours), duration(r), f"{r / ours:.2f}"
    row("Best subset, 10-fold CV, Hitters", *times, "has none", "")


def cross_validation(name: str) -> None:
    X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
    folds = islr6.r.Stream(1).folds(len(y), 10)
    ours, mse = timed(lambda: islr6.cross_validate(getattr(islr6, name), X, y, folds).mse)
    penalised = name in ("ridge", "lasso")
    mse = mse if penalised else mse[1:]
    X, y = X.to_numpy(), y.to_numpy()

    r, r_mse = in_r(name, folds + 1, X, y)
    # R fits its first λ at infinity, and ends the lasso's path early.
    assert_allclose(mse.iloc[1 : len(r_mse)], r_mse[1:], rtol=ITERATIVE if penalised else 1e-8)
    slopes = partial(SLOPES[name], grid=mse.index.to_numpy())
    peer, peer_mse = timed(lambda: in_scikit_learn(slopes, X, y, folds))
    assert_allclose(mse, peer_mse, rtol=ITERATIVE if name == "lasso" else 1e-8)

    job = f"{name.title() if penalised else name.upper()}, 10-fold CV, Hitters"
    row(job, duration(ours), duration(r), f"{r / ours:.1f}", duration(peer), f"{peer / ours:.1f}")


def in_r(job: str, folds: Array, X: Array, y: Array) -> tuple[float, list[float]]:
    """R's time for one of the jobs in peers.R, and its answer."""
    if not shutil.which(RSCRIPT):
        sys.exit("The benchmark needs R: see tests/reference/environment.yml, and set RSCRIPT.")
    with TemporaryDirectory() as folder:
        table = Path(folder, "table.csv")
        np.savetxt(table, np.column_stack([folds, y, X]), delimiter=",")
        script = Path(__file__).with_suffix(".R")
        output = subprocess.check_output([RSCRIPT, script, job, table, str(SECONDS)])
    seconds, *answer = map(float, output.split())
    return seconds, answer


def in_scikit_learn(slopes: Callable, X: Array, y: Array, folds: Array) -> Array:
    """One fit for a fold's whole path: far quicker than GridSearchCV, and so the fairer rival."""
    total = 0
    for fold in np.unique(folds):
        train, test = folds != fold, folds == fold
        scaler, mean = StandardScaler().fit(X[train]), y[train].mean()
        path = slopes(scaler.transform(X[train]), y[train] - mean)
        total += ((scaler.transform(X[test]) @ path + mean - y[test, None]) ** 2).sum(axis=0)
    return total / len(y)


def ridge_slopes(Z: Array, y: Array, grid: Array) -> Array:
    ridge = Ridge(grid * len(y) / y.std(), fit_intercept=False, solver="svd")
    return ridge.fit(Z, np.tile(y[:, None], len(grid))).coef_.T


def lasso_slopes(Z: Array, y: Array, grid: Array) -> Array:
    return lasso_path(Z, y, alphas=grid, max_iter=100_000)[1]


def pcr_slopes(Z: Array, y: Array, grid: Array) -> Array:
    pca = PCA()
    scores = pca.fit_transform(Z)
    return np.cumsum(pca.components_.T * (y @ scores / pca.singular_values_**2), axis=1)


def pls_slopes(Z: Array, y: Array, grid: Array) -> Array:
    pls = PLSRegression(len(grid), scale=False).fit(Z, y)
    return np.cumsum(pls.x_rotations_ * pls.y_loadings_, axis=1)


SLOPES = {"ridge": ridge_slopes, "lasso": lasso_slopes, "pcr": pcr_slopes, "pls": pls_slopes}
