"""The bootstrap: the bias, standard error and confidence intervals of any statistic."""

from collections.abc import Callable
from contextvars import copy_context
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri

from islr6._core.estimable import WATCH
from islr6._core.folds import naming
from islr6._core.inputs import Floats, Integers, Table, check_indexes, is_labelled, listed
from islr6._core.progress import progress_bar
from islr6._core.tolerances import TIE

Interval = Literal["percentile", "normal", "basic", "bca"]


@dataclass(frozen=True, repr=False, eq=False)
class Bootstrap:
    """A statistic and its bootstrap distribution. Each result has an entry for each of its values.

    Attributes:
        estimate: The statistic on the data as given.
        replicates: The statistic on each resample, a row each. A value is NaN where it rests on
            a coefficient that the resample cannot estimate. Every summary leaves those out.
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
        if kind not in get_args(Interval):
            raise ValueError(f"kind must be one of {listed(get_args(Interval))}, not {kind!r}.")
        tails = np.array([1 - level, 1 + level]) / 2
        limits = [self._limits(name, kind, tails) for name in self.estimate.index]
        return pd.DataFrame(limits, self.estimate.index, ["Lower", "Upper"])

    def _limits(self, name: Any, kind: Interval, tails: Floats) -> Floats:
        known, estimate = self.replicates[name].notna().to_numpy(), self.estimate[name]
        values, resamples = self.replicates[name].to_numpy()[known], self.resamples[known]
        if kind == "normal":
            return estimate - self.bias[name] + ndtri(tails) * self.se[name]
        if kind == "bca":
            with naming(f"the interval for {name!r}"):
                return _quantiles(values, _bca_tails(values, estimate, resamples, tails))
        limits = _quantiles(values, tails)
        return limits if kind == "percentile" else 2 * estimate - limits[::-1]

    def __repr__(self) -> str:
        return f"<Bootstrap of {listed(self.estimate.index)}: {len(self.replicates)} resamples>"


def bootstrap(
    statistic: Callable[..., Any], *data: Table, resamples: ArrayLike, progress: bool | None = None
) -> Bootstrap:
    """Compute `statistic(*data)` on the data, and again on each resample of their rows.

    `data` is one table, or several with the same rows, such as X and y. The statistic returns a
    number, a vector or a Series; unnamed values are called t1, t2, ... as in R. The tables that it
    gets are numbered afresh from 0, since a resample repeats rows.

    For data of n rows, `resamples` has a row of n positions for each resample.
    `islr6.r.Stream(seed).resamples(n, count)` gives those that R's `boot` draws.

    A resample may lack a rare level, and then says nothing about that level's slope. As in R, it
    is left out for the values that rest on that slope, and counts for the others.

    Returns a `Bootstrap`, with the `estimate`, its `bias` and `se`, and an `interval` method. This
    is the book's section 5.2.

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

    def on(rows: Integers, blank: set) -> tuple[Any, set]:
        context, inestimable = copy_context(), set[Any]()
        context.run(WATCH.set, (int(np.count_nonzero(np.bincount(rows))), blank, inestimable))
        return context.run(statistic, *(_take(table, rows) for table in tables)), inestimable

    first, never_estimable = on(np.arange(len(tables[0])), set())
    values = _values(first)
    unnamed = pd.Index([f"t{j + 1}" for j in range(len(values))])
    names = first.index if isinstance(first, pd.Series) else unnamed
    replicates = np.empty((len(positions), len(names)))
    for i, rows in enumerate(progress_bar(positions, "Bootstrap", "resamples", progress)):
        with naming(f"resample {i}"):
            result, inestimable = on(rows, set())
            replicates[i] = _values(result, names)
            if lost := inestimable - never_estimable:
                again = on(rows, lost)[0]
                again = again.reindex(names) if isinstance(again, pd.Series) else again
                replicates[i, replicates[i] != np.ravel(again)] = np.nan
    if len(rare := names[np.isfinite(replicates).sum(axis=0) < 2]):
        raise ValueError(
            f"Hardly any resample can estimate {listed(rare)}. Use fewer predictors, or merge "
            "rare levels."
        )
    estimate = pd.Series(values, names, name="Estimate")
    return Bootstrap(estimate, pd.DataFrame(replicates, columns=names), positions)


def _check_tables(data: tuple[Table, ...]) -> list[Table]:
    tables = [table if is_labelled(table) else np.asanyarray(table) for table in data]
    lengths = [len(table) if table.ndim else 0 for table in tables]
    if len(set(lengths)) > 1 or lengths[0] < 2:
        raise ValueError(
            f"The data must be tables with the same rows, at least 2, and have {listed(lengths)}."
        )
    check_indexes(tables, "The tables")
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
                "Call design once, before the bootstrap, and fill in counts that can be absent, as "
                ".reindex(names, fill_value=0) does."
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
    if (count + 1) * smallest < 1 - TIE:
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
