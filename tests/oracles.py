"""Slow, plain versions of what the library computes."""

from functools import partial
from itertools import combinations

import numpy as np

import islr6

PATH_METHODS = {
    "best_subset": islr6.best_subset,
    "forward": islr6.forward,
    "backward": islr6.backward,
    "grahtp": islr6.grahtp,
    "ridge": islr6.ridge,
    "lasso": islr6.lasso,
    "elastic_net": partial(islr6.elastic_net, alpha=0.3),
    "pcr": islr6.pcr,
    "pls": islr6.pls,
    "glmnet": islr6.r.glmnet,
}
METHODS = PATH_METHODS | {
    "least_squares": lambda X, y: islr6.least_squares(X, y).path,
    "step": lambda X, y: islr6.step(X, y).path,
    "step_by_p": lambda X, y: islr6.step_by_p(X, y).path,
}


def standardise(X):
    X = np.asarray(X, dtype=float)
    return (X - X.mean(axis=0)) / X.std(axis=0)


def rss_of(X, y, columns):
    """RSS by SVD, which also copes with aliased columns."""
    y = np.asarray(y) - np.mean(y)
    if not len(columns):
        return y @ y
    U, d, _ = np.linalg.svd(standardise(np.asarray(X)[:, list(columns)]), full_matrices=False)
    U = U[:, d > 1e-13 * d[0]]
    return np.sum((y - U @ (y @ U)) ** 2)


def brute_force_rss(X, y, max_size):
    columns = range(np.shape(X)[1])
    return [min(rss_of(X, y, s) for s in combinations(columns, k)) for k in range(max_size + 1)]


def assert_optimal(path, X, y, alpha, tolerance=1e-9):
    """The conditions that hold at the elastic net's minimum and nowhere else."""
    Z, sd = standardise(X), np.std(y)
    for penalty, beta in path.standardised.iterrows():
        beta = beta.to_numpy()
        pull = Z.T @ (y - np.mean(y) - Z @ beta) / len(y) - penalty * (1 - alpha) / sd * beta
        active = beta != 0
        assert np.all(abs(pull - penalty * alpha * np.sign(beta))[active] <= tolerance * sd)
        assert np.all(abs(pull[~active]) <= penalty * alpha + tolerance * sd)
