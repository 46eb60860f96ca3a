"""Filters: score each predictor once, keep the high scorers, and fit least squares on those.

Each `by_` function returns a `Model`, so cross-validation repeats its filtering in every fold.
If no predictor passes, the model is the intercept alone.
"""

from collections.abc import Sequence
from numbers import Real

import numpy as np
import pandas as pd
from scipy.special import stdtr

from islr6._core.gram_schmidt import fit_columns, independent_columns
from islr6._core.inputs import Floats, Table, check_count, check_data
from islr6._core.problem import Problem
from islr6._core.tolerances import TINY, largest_first
from islr6.components import pcr
from islr6.path import Model

BLOCK = 256  # rows of kernel values held at once


def by_correlation(X: Table, y: Table, threshold: float = 0.7) -> Model:
    """Keep the predictors whose correlation with y exceeds `threshold` in size.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> by_correlation(X, y).predictors
    ['cyl', 'disp', 'hp', 'wt']
    """
    problem = Problem.of(X, y)
    passed = np.abs(problem.y @ problem.Z) > _fraction(threshold, "threshold")
    return _fit("Correlation filter", problem, passed)


def by_t_test(X: Table, y: Table, level: float = 0.05) -> Model:
    """Keep the predictors whose slope, fitted alone, has a two-sided p-value under `level`."""
    problem = Problem.of(X, y)
    if problem.n < 3:
        raise ValueError(f"A t test of a slope needs at least 3 rows, and X has {problem.n}.")
    r, residual_df = np.abs(problem.y @ problem.Z), problem.n - 2
    t = r * np.sqrt(residual_df / np.maximum(1 - r * r, TINY))
    return _fit("t-test filter", problem, 2 * stdtr(residual_df, -t) < _fraction(level, "level"))


def by_information(X: Table, y: Table, size: int = 6) -> Model:
    """Keep the `size` predictors with most `mutual_information`. Ties go to the earlier column."""
    # The scores are logs of ratios near 1, so their rounding error is relative to 1.
    ranks = np.argsort(largest_first(1 + mutual_information(X, y).to_numpy()))
    return _fit("Information filter", Problem.of(X, y), ranks < check_count(size, "size"))


def by_loading(X: Table, y: Table, thresholds: float | Sequence[float] = (0.35, 0.45)) -> Model:
    """Keep a predictor if, for some m, its loading on principal component m exceeds threshold m.

    Loadings are compared in size, and a single threshold is for the first component. The response
    plays no part in the choice.
    """
    path = pcr(X, y)
    limits = [_fraction(threshold, "A threshold") for threshold in np.ravel(thresholds).tolist()]
    loadings = path.loadings.abs().to_numpy()[:, : len(limits)]
    passed = (loadings > limits[: loadings.shape[1]]).any(axis=1)
    return _fit("Loading filter", path.problem, passed)


def mutual_information(X: Table, y: Table) -> pd.Series:
    """Each predictor's mutual information with a continuous y, in nats, by kernel densities.

    It is the mean over the rows of log f(x, y) / (f(x) f(y)). Each density is estimated with
    Gaussian kernels whose width is n^(−1/6) standard deviations (divisor n). Tied values need no
    special care, so nothing is random. Smoothing understates strong dependence, and noise scores a
    little above 0: use it to rank predictors. The time grows as n².

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> bool(mutual_information(X, y)["wt"] > mutual_information(X, y)["qsec"])
    True
    """
    data, problem = check_data(X, y), Problem.of(X, y)
    n, total = problem.n, np.zeros(problem.p)
    widths = n ** (-1 / 6) * np.append(problem.lengths, problem.y_length) / np.sqrt(n)
    *columns, response = (np.column_stack([data.X, data.y]) / np.where(widths, widths, np.inf)).T
    for start in range(0, n, BLOCK):
        near_y = _kernel(response, start)
        for j, column in enumerate(columns):
            near_x = _kernel(column, start)
            joint = (near_x * near_y).mean(axis=1)
            total[j] += np.log(joint / (near_x.mean(axis=1) * near_y.mean(axis=1))).sum()
    return pd.Series(total / n, problem.names, name="Mutual information")


def _kernel(values: Floats, start: int) -> Floats:
    return np.exp(-((values[start : start + BLOCK, None] - values) ** 2) / 2)


def _fraction(value: float, name: str) -> float:
    if not isinstance(value, Real) or not 0 <= value <= 1:
        raise ValueError(f"{name} must be a number between 0 and 1, not {value!r}.")
    return value


def _fit(method: str, problem: Problem, passed: np.ndarray) -> Model:
    columns = np.flatnonzero(passed & (problem.lengths > 0))
    if len(columns) >= problem.n:
        raise ValueError(
            f"{len(columns)} predictors pass the filter, too many for least squares on "
            f"{problem.n} rows. Make the filter stricter."
        )
    return Model.of(method, problem, fit_columns(problem, independent_columns(problem, columns)))
