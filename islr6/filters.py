"""Filters: score each predictor once, keep the high scorers, and fit least squares on those.

Each `by_` function returns a `Model`, so cross-validation repeats its filtering in every fold.
If no predictor passes, the model is the intercept alone.
"""

from collections.abc import Iterator, Sequence
from numbers import Real

import numpy as np
import pandas as pd
from scipy.special import stdtr

from islr6._core.gram_schmidt import fit_columns, independent_columns
from islr6._core.inputs import Floats, Integers, Table, check_count, check_data
from islr6._core.problem import Problem
from islr6._core.tolerances import TINY, largest_first
from islr6.components import pcr
from islr6.path import Model

BLOCK = 512  # rows of kernel values held at once
# The grid of `mutual_information`, in kernel widths. These give its sums to about 13 digits.
SPACING, FURTHEST = 0.4, 6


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

    It is the mean over the n rows of log [f(x, y) / (f(x) f(y))], where x is the predictor and each
    f is a density. They are estimated with Gaussian kernels whose width is n^(−1/6) standard
    deviations (divisor n), as statsmodels' `KDEMultivariate` would. Returns a Series by predictor.

    Tied values need no special care, so nothing is random. Smoothing understates strong dependence,
    and noise scores a little above 0: use it to rank predictors. The time grows about as n.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> bool(mutual_information(X, y)["wt"] > mutual_information(X, y)["qsec"])
    True
    """
    problem = Problem(data := check_data(X, y))
    means = np.append(problem.means, problem.y_mean)
    widths = problem.n ** (-1 / 6) * np.append(problem.lengths, problem.y_length) / problem.n**0.5
    table = (np.column_stack([data.X, data.y]) - means) / np.where(widths, widths, np.inf)
    scores = [_information(table[:, j], table[:, -1]) for j in problem.original]
    return pd.Series(scores, problem.names, float, name="Mutual information")


def _information(x: Floats, y: Floats) -> float:
    """The mean log ratio of the densities, for x and y in kernel widths.

    The kernel exp(−(a − b)²/2) is proportional to the sum of exp(−(a − g)²) exp(−(b − g)²) over a
    fine grid of g. So every row is spread on that grid, and reads its densities back from it. No
    pair of rows is ever formed.
    """
    x_grid, y_grid = _grid(x), _grid(y)
    order = np.lexsort([y, x // FURTHEST])  # so that a block of rows is near few points of the grid

    def spread() -> Iterator[tuple[Floats, Floats, Integers, Integers]]:
        for rows in np.array_split(order, 1 + len(x) // BLOCK):
            xs, ys = _grid(x[rows]), _grid(y[rows])
            i, j = x_grid.searchsorted(xs), y_grid.searchsorted(ys)
            yield _bumps(x[rows], xs), _bumps(y[rows], ys), i, j

    joint = np.zeros((len(x_grid), len(y_grid)))
    for A, B, i, j in spread():
        joint[np.ix_(i, j)] += A.T @ B
    joint /= joint.sum()
    of_x, of_y = joint.sum(axis=1), joint.sum(axis=0)
    ratios = [
        np.sum(A @ joint[np.ix_(i, j)] * B, axis=1) / (A @ of_x[i]) / (B @ of_y[j])
        for A, B, i, j in spread()
    ]
    return float(np.log(np.concatenate(ratios)).mean())


def _grid(values: Floats) -> Floats:
    """The points of the grid that are near some value. An outlier adds only its own few."""
    steps = np.arange(-FURTHEST // SPACING, FURTHEST // SPACING + 2)
    return SPACING * np.unique(np.unique(values // SPACING)[:, None] + steps)


def _bumps(values: Floats, grid: Floats) -> Floats:
    # The cap keeps products clear of underflow, which is very slow.
    return np.exp(-np.minimum((values[:, None] - grid) ** 2, 2 * FURTHEST**2))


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
