"""Cp, AIC, BIC and adjusted R²: training error, corrected for the size of the model.

They are the book's section 6.1.3. Throughout, k is a model's number of predictors, without the
intercept. For a method that shrinks, the path's effective `df` takes its place.
"""

import warnings
from typing import Any, Literal

import numpy as np
import pandas as pd

from islr6._core.inputs import check_choice, listed
from islr6._core.tolerances import SAFE_DIVISOR, first_largest
from islr6.path import ModelPath

Scale = Literal["leaps", "book"]


def cp(path: ModelPath, scale: Scale = "leaps") -> pd.Series:
    """Mallows' Cp as R's leaps has it: RSS/σ̂² − n + 2(k + 1). Lower is better.

    There are n rows, and the model has k predictors (the path's `df`) and residual sum of squares
    RSS. σ̂² is the residual variance of least squares on every predictor. With `scale="book"` it is
    the book's (6.2), (RSS + 2kσ̂²)/n, which ranks the models alike. Returns a Series by tuning
    value.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
    >>> int(islr6.cp(islr6.best_subset(X, y)).idxmin())
    10
    """
    _check(path, scale)
    if scale == "book":
        return _book_form(path, 2, "Cp")
    return (path.rss / _variance(path, "Cp") - path.problem.n + 2 * (path.df + 1)).rename("Cp")


def aic(path: ModelPath, scale: Scale = "leaps") -> pd.Series:
    """AIC as R's `step` has it: n log(RSS/n) + 2(k + 1). Lower is better.

    There are n rows, and the model has k predictors (the path's `df`) and residual sum of squares
    RSS. With `scale="book"` it is (RSS + 2kσ̂²)/n, which is the book's Cp; σ̂² is the residual
    variance of least squares on every predictor. Returns a Series by tuning value.
    """
    _check(path, scale)
    if scale == "book":
        return _book_form(path, 2, "AIC")
    n = path.problem.n
    return (n * np.log(_positive_rss(path, "AIC") / n) + 2 * (path.df + 1)).rename("AIC")


def bic(path: ModelPath, scale: Scale = "leaps") -> pd.Series:
    """BIC as R's leaps has it: n log(RSS/TSS) + (k + 1) log n. Lower is better.

    There are n rows, and the model has k predictors (the path's `df`) and residual sum of squares
    RSS. TSS is the RSS of the mean alone. Returns a Series by tuning value.

    With `scale="book"` it is the book's (6.3), (RSS + kσ̂² log n)/n, where σ̂² is the residual
    variance of least squares on every predictor. That form fixes σ̂² where this one estimates the
    variance anew for each model, so the two can choose differently.
    """
    _check(path, scale)
    n = path.problem.n
    if scale == "book":
        return _book_form(path, np.log(n), "BIC")
    unexplained = _positive_rss(path, "BIC") / path.problem.y_length**2
    return (n * np.log(unexplained) + np.log(n) * (path.df + 1)).rename("BIC")


def adjusted_r2(path: ModelPath) -> pd.Series:
    """1 − [RSS/(n − k − 1)] / [TSS/(n − 1)], the book's (6.4). Higher is better.

    There are n rows, and the model has k predictors (the path's `df`) and residual sum of squares
    RSS. TSS is the RSS of the mean alone. Returns a Series by tuning value.
    """
    _check(path)
    n, name = path.problem.n, "Adjusted R²"
    unexplained, residual_df = 1 - path.r2, n - 1 - path.df
    residual_df = _defined(
        residual_df, residual_df > SAFE_DIVISOR, name, "no degree of freedom is left"
    )
    return (1 - unexplained * (n - 1) / residual_df).rename(name)


def criteria(path: ModelPath) -> pd.DataFrame:
    """A table of `cp`, `aic`, `bic` and `adjusted_r2`, with a row for each model of the path."""
    return pd.concat([cp(path), aic(path), bic(path), adjusted_r2(path)], axis=1)


def choices(path: ModelPath) -> pd.Series:
    """A Series of the tuning value that each of the `criteria` chooses; the simplest, in a tie.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
    >>> islr6.choices(islr6.best_subset(X, y)).to_dict()
    {'Cp': 10, 'AIC': 10, 'BIC': 6, 'Adjusted R²': 11}
    """
    chosen = {name: optimum(scores) for name, scores in criteria(path).items()}
    return pd.Series(chosen, name=path.tuning)


def optimum(scores: pd.Series, best: object = None) -> Any:
    """The label of the first best score: the highest R², or else the lowest, unless `best` says."""
    is_highest = best == "highest" or (best != "lowest" and "R²" in str(scores.name))
    merit = scores.to_numpy(float) * (1 if is_highest else -1)
    merit[np.isnan(merit)] = -np.inf
    return scores.index.tolist()[first_largest(merit / (abs(merit.max()) or 1))]


def _check(path: ModelPath, scale: Scale = "leaps") -> None:
    if not isinstance(path, ModelPath):
        raise ValueError(
            f"A criterion ranks the models of a path, such as forward(X, y), and was given a "
            f"{type(path).__name__}. Pass the path, and look the model up by its tuning value."
        )
    check_choice(scale, "scale", ("leaps", "book"))


def _book_form(path: ModelPath, price: float, name: str) -> pd.Series:
    return ((path.rss + price * path.df * _variance(path, name)) / path.problem.n).rename(name)


def _variance(path: ModelPath, name: str) -> float:
    problem = path.problem
    rss, residual_df = problem.least_rss, problem.n - 1 - len(problem.svd[1])
    if residual_df <= 0 or rss == 0:
        raise ValueError(
            f"{name} is undefined: the full model fits all {problem.n} rows perfectly, so the "
            "error variance cannot be estimated. Use cross_validate."
        )
    return rss * problem.y_length**2 / residual_df


def _positive_rss(path: ModelPath, name: str) -> pd.Series:
    return _defined(path.rss, path.rss > 0, name, "the fit is perfect")


def _defined(values: pd.Series, valid: pd.Series, name: str, reason: str) -> pd.Series:
    """`values` with NaN where the criterion has no meaning, so that such a model cannot win."""
    if not valid.any():
        raise ValueError(f"{name} is undefined for every model, because {reason}.")
    if not valid.all():
        where = f"{valid.index.name} {listed(valid.index[~valid], quote=False)}"
        warnings.warn(f"{name} is undefined at {where}, because {reason}.", stacklevel=4)
    return values.where(valid)
