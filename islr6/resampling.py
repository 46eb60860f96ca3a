"""The bootstrap, and leave-one-out cross-validation of least squares from a single fit."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri

from islr6.inputs import Floats, Integers, Table, check_data, is_labelled, listed
from islr6.problem import Problem
from islr6.progress import progress_bar
from islr6.sweep import full_model, least_squares
from islr6.validation import naming

Interval = Literal["percentile", "normal", "basic", "bca"]


@dataclass(frozen=True, repr=False, eq=False)
class Bootstrap:
    """A statistic and its bootstrap distribution. Each result has an entry for each of its values.

    Attributes:
        estimate: The statistic on the data as given.
        replicates: The statistic on each resample, a row each.
        resamples: The positions of the rows in each resample.
    """

    estimate: pd.Series
    replicates: pd.DataFrame
    resamples: Integers

    @property
    def bias(self) -> pd.Series:
        """The mean of the replicates, less the estimate."""
        return (self.replicates - self.estimate).mean().rename("Bias")

    @property
    def se(self) -> pd.Series:
        """The standard deviation of the R replicates, with divisor R − 1."""
        return (self.replicates - self.estimate).std().rename("SE")

    def table(self) -> pd.DataFrame:
        """The estimate, bias and standard error, as R prints a `boot` object."""
        return pd.concat([self.estimate, self.bias, self.se], axis=1)

    def interval(self, kind: Interval = "percentile", level: float = 0.95) -> pd.DataFrame:
        """The `Lower` and `Upper` confidence limits, as R's `boot.ci` gives them.

        "percentile" takes the middle `level` of the replicates, and "basic" reflects that about
        the estimate. "normal" is estimate − bias ± z·SE. "bca" moves the percentiles to allow for
        bias and skewness. Where there are too few resamples to place a limit, R falls back on the
        most extreme replicate; this refuses.
        """
        if not isinstance(level, Real) or not 0 < level < 1:
            raise ValueError(f"level must be between 0 and 1, such as 0.95, not {level!r}.")
        tails = np.array([1 - level, 1 + level]) / 2
        limits = []
        for name, column in self.replicates.items():
            values, estimate = column.to_numpy(), self.estimate[name]
            if kind == "normal":
                limits.append(estimate - self.bias[name] + ndtri(tails) * self.se[name])
            elif kind == "percentile":
                limits.append(_quantiles(values, tails))
            elif kind == "basic":
                limits.append(2 * estimate - _quantiles(values, tails)[::-1])
            elif kind == "bca":
                with naming(f"the interval for {name!r}"):
                    moved = _bca_tails(values, estimate, self.resamples, tails)
                    limits.append(_quantiles(values, moved))
            else:
                raise ValueError(
                    f"kind must be 'percentile', 'normal', 'basic' or 'bca', not {kind!r}."
                )
        return pd.DataFrame(limits, self.estimate.index, ["Lower", "Upper"])

    def __repr__(self) -> str:
        return f"<Bootstrap of {listed(self.estimate.index)}: {len(self.replicates)} resamples>"


def bootstrap(
    statistic: Callable[..., Any], *data: Table, resamples: ArrayLike, progress: bool | None = None
) -> Bootstrap:
    """Compute `statistic(*data)` on the data, and again on each resample of their rows.

    `data` is one table, or several with the same rows, such as X and y. The statistic returns a
    number, a vector or a Series; unnamed values are called t1, t2, ... as in R. The tables that it
    gets are numbered afresh from 0, since a resample repeats rows.

    `resamples` has a row of n positions for each resample. `islr6.r.Stream(seed).resamples(n, R)`
    gives those that R's `boot` draws.

    >>> import islr6
    >>> cars = islr6.load("mtcars")
    >>> draws = islr6.r.Stream(1).resamples(len(cars), 200)
    >>> islr6.bootstrap(lambda d: d["mpg"].mean(), cars, resamples=draws).estimate.round(2).item()
    20.09
    >>> def coefficients(X, y):
    ...     return islr6.least_squares(X, y).coef
    >>> islr6.bootstrap(coefficients, cars[["wt"]], cars["mpg"], resamples=draws)
    <Bootstrap of 'Intercept', 'wt': 200 resamples>
    """
    if not callable(statistic) or not data:
        raise ValueError("Give a function and then its data: bootstrap(f, X, y, resamples=...).")
    tables = _check_tables(data)
    positions = _check_resamples(resamples, len(tables[0]))

    def on(rows: Integers) -> Any:
        return statistic(*(_take(table, rows) for table in tables))

    first = on(np.arange(len(tables[0])))
    values = _values(first)
    unnamed = pd.Index([f"t{j + 1}" for j in range(len(values))])
    names = first.index if isinstance(first, pd.Series) else unnamed
    replicates = np.empty((len(positions), len(names)))
    for i, rows in enumerate(progress_bar(positions, "Bootstrap", "resamples", progress)):
        with naming(f"resample {i}"):
            replicates[i] = _values(on(rows), names)
    estimate = pd.Series(values, names, name="Estimate")
    return Bootstrap(estimate, pd.DataFrame(replicates, columns=names), positions)


@dataclass(frozen=True, repr=False, eq=False)
class LeaveOneOut:
    """For each row, its `leverage`, and in `residuals` the error of the fit that left it out."""

    leverage: pd.Series
    residuals: pd.Series

    @property
    def mse(self) -> float:
        """The leave-one-out estimate of the test MSE."""
        return float((self.residuals**2).mean())

    def __repr__(self) -> str:
        return f"<Leave-one-out on {len(self.residuals)} rows: MSE {self.mse:.4g}>"


def leave_one_out(X: Table, y: Table) -> LeaveOneOut:
    """Leave-one-out cross-validation of `least_squares`, by the shortcut eᵢ / (1 − hᵢ).

    A row of leverage hᵢ = 1 settles some coefficient alone, as a level's only member does, and
    the shortcut gives 0/0. Such a row is predicted by really refitting without it, which leaves
    out the column that the other rows cannot estimate. So the result is always that of
    `cross_validate` with a fold for each row.

    The shortcut holds for fixed predictors only. To judge a method that selects or tunes, use
    `cross_validate`.

    >>> import islr6
    >>> auto = islr6.load("Auto")
    >>> round(islr6.leave_one_out(auto[["horsepower"]], auto["mpg"]).mse, 2)
    24.23
    """
    data, problem = check_data(X, y), Problem.of(X, y)
    columns = full_model(problem, "Leave-one-out")
    centred = (data.X - problem.means)[:, columns] / problem.lengths[columns]
    Q = np.linalg.qr(np.column_stack([np.ones(problem.n), centred]))[0]
    leverage = np.minimum(np.einsum("ij,ij->i", Q, Q), 1)
    response = data.y - problem.y_mean

    alone = leverage > 1 - 1e-6  # this close to 1, the division would lose most of its digits
    residuals = (response - Q @ (response @ Q)) / np.where(alone, 1, 1 - leverage)
    for i in np.flatnonzero(alone):
        with naming(f"the fit without row {data.rows[i]}, whose leverage is 1"):
            fit = least_squares(*data.take(np.delete(np.arange(problem.n), i)))
        residuals[i] = data.y[i] - fit.path.predict_array(data.X[[i]]).item()
    return LeaveOneOut(
        pd.Series(leverage, data.rows, name="leverage"),
        pd.Series(residuals, data.rows, name="residual"),
    )


def _check_tables(data: tuple[Table, ...]) -> list[Table]:
    tables = [table if is_labelled(table) else np.asanyarray(table) for table in data]
    lengths = [len(table) if table.ndim else 0 for table in tables]
    if len(set(lengths)) > 1 or lengths[0] < 2:
        raise ValueError(
            f"The data must be tables with the same rows, at least 2, and have {listed(lengths)}."
        )
    indexes = [table.index for table in tables if is_labelled(table)]
    if not all(index.equals(indexes[0]) for index in indexes):
        raise ValueError(
            "The tables have different indexes, so their rows may not belong together. "
            "Use y.loc[X.index] to match by label, or y.to_numpy() to match by position."
        )
    return tables


def _check_resamples(resamples: ArrayLike, n: int) -> Integers:
    positions = np.array(resamples)
    if positions.shape[1:] != (n,) or len(positions) < 2 or positions.dtype.kind not in "iu":
        raise ValueError(
            f"resamples must have 2 or more rows of {n} whole numbers, as islr6.r.Stream(1)"
            f".resamples({n}, 1000) does. It has shape {positions.shape}, of {positions.dtype}."
        )
    if positions.min() < 0 or positions.max() >= n:
        raise ValueError(
            f"resamples must hold positions from 0 to {n - 1}, and runs from {positions.min()} "
            f"to {positions.max()}. If they come from R, subtract 1."
        )
    return positions.astype(np.intp, copy=False)


def _take(table: Table, rows: Integers) -> Table:
    return table.take(rows).reset_index(drop=True) if is_labelled(table) else table[rows]


def _values(result: Any, names: pd.Index | None = None) -> Floats:
    """What a statistic returned, as finite numbers in the order of `names`."""
    values = np.atleast_1d(result)
    if values.ndim != 1 or not len(values) or values.dtype.kind not in "fiub":
        raise ValueError(
            "The statistic must return a number, or a vector or Series of numbers such as a "
            f"model's .coef. It returned {type(result).__name__} of shape {np.shape(result)}."
        )
    labels = result.index if isinstance(result, pd.Series) else None
    if labels is not None and not labels.is_unique:
        raise ValueError("The statistic returned duplicate names. Rename them.")
    if names is not None:
        order = np.arange(len(names)) if labels is None else labels.get_indexer(names)
        if len(values) != len(names) or (order < 0).any():
            raise ValueError(
                f"The statistic must always return the same values, here {listed(names)}. "
                "Fill in those that can be absent, as .reindex(names, fill_value=0) does."
            )
        values = values[order]
    if not np.isfinite(values).all():
        raise ValueError(
            "The statistic is missing or infinite. Drop incomplete rows first, or give it a "
            "value for this case."
        )
    return values.astype(float)


def _quantiles(values: Floats, tails: Floats) -> Floats:
    """The k-th smallest of R values is quantile k/(R + 1). Interpolate on the normal scale."""
    count, smallest = len(values), min(tails[0], 1 - tails[1])
    if (count + 1) * smallest < 1 - 1e-9:
        raise ValueError(
            f"{count} resamples are too few to place the limits of this interval. "
            "Draw more, or lower the level."
        )
    return np.interp(ndtri(tails), ndtri(np.arange(1, count + 1) / (count + 1)), np.sort(values))


def _bca_tails(values: Floats, estimate: float, resamples: Integers, tails: Floats) -> Floats:
    """Efron's (1987) percentiles. Each row's influence is estimated by regression, as in R."""
    count, n = resamples.shape
    counts = np.array([np.bincount(rows, minlength=n) for rows in resamples])
    influence, _, rank, _ = np.linalg.lstsq(counts, values - estimate)
    below = np.mean(values < estimate)
    if rank < n:
        raise ValueError(f"BCa needs more resamples than rows, and has {count} for {n}. Draw more.")
    if below in (0, 1):
        raise ValueError("BCa needs replicates on both sides of the estimate. Use another kind.")
    influence -= influence.mean()
    acceleration = np.sum((influence / np.linalg.norm(influence)) ** 3) / 6
    shifted = ndtri(below) + ndtri(tails)
    return ndtr(ndtri(below) + shifted / (1 - acceleration * shifted))
