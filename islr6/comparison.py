"""Methods tuned as scikit-learn regressors, and judged by nested cross-validation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from types import MappingProxyType
from typing import Any, Literal

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin, clone
from sklearn.model_selection import check_cv
from sklearn.utils.validation import check_is_fitted, validate_data

from islr6._core.folds import Folds, OnDemand, Split, make_splits, naming
from islr6._core.inputs import (
    Data,
    Floats,
    Table,
    as_frame,
    check_choice,
    check_count,
    check_data,
    check_indexes,
    is_labelled,
)
from islr6._core.progress import progress_bar
from islr6._core.tolerances import largest_first
from islr6.components import pcr, pls
from islr6.path import Model
from islr6.r import Stream
from islr6.selection_criteria import optimum
from islr6.shrinkage import lasso, wide_ridge
from islr6.subsets import backward, best_subset, forward, least_squares
from islr6.tables.columns import with_text_names
from islr6.validation import HeldOut, Method, fit_rows, validate_path

MOST_CELLS_TO_KEEP_FITS = 20_000  # a fit is as large as its data, and there may be hundreds

METHODS: Mapping[str, Method] = MappingProxyType(
    {
        "Least squares": least_squares,
        "Best subset": best_subset,
        "Forward": forward,
        "Backward": backward,
        "Ridge": wide_ridge,
        "Lasso": lasso,
        "PCR": pcr,
        "PLS": pls,
    }
)


class PathCV(RegressorMixin, BaseEstimator):
    """Choose a method's tuning value by cross-validation, then refit on all the rows.

    Parameters:
        method: A function of X and y that returns a path. Give it options with
            `functools.partial`. One that returns a single model has nothing to tune.
        cv: Whatever `cross_validate` takes as folds, or a number of unshuffled folds, as
            elsewhere in scikit-learn. The default is the 10 folds of `r.Stream(1)`.
        rule: "min" for the lowest error, "one_se" for the simplest model within one SE of it.

    After `fit` it has `model_` (a `Model`), `coef_`, `intercept_`, the chosen `value_`, and in
    `cv_` the cross-validation. The last two are None where nothing was tuned.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
    >>> islr6.PathCV(islr6.best_subset, cv=islr6.r.Stream(1).folds(len(y))).fit(X, y).value_
    10
    """

    def __init__(
        self, method: Method = lasso, cv: Any = None, rule: Literal["min", "one_se"] = "min"
    ) -> None:
        self.method = method
        self.cv = cv
        self.rule = rule

    def fit(self, X: Table, y: Table) -> "PathCV":
        check_choice(self.rule, "rule", ("min", "one_se"))
        # scikit-learn checks the order of the columns only if their names are all strings.
        if is_labelled(X):  # the values are left to check_data, whose errors name the column
            validate_data(self, with_text_names(as_frame(X, "X")), y, skip_check_array=True)
        else:
            X, y = validate_data(self, X, y, y_numeric=True, ensure_min_samples=2)
        data = check_data(X, y)

        fit = fit_rows(self.method, data)
        if isinstance(fit, Model):
            self.cv_, self.value_, self.model_ = None, None, fit
        else:
            splits = make_splits(self._folds(len(data.y)), data)
            self.cv_ = validate_path(fit, self.method, data, splits, progress=False)
            self.value_ = self.cv_.best if self.rule == "min" else self.cv_.one_se
            self.model_ = self.cv_.path.at(self.value_)
        self.intercept_ = float(self.model_.coef.iloc[0])
        self.coef_ = self.model_.coef.reindex(data.names, fill_value=0.0).to_numpy()
        self._names = data.names
        return self

    def predict(self, X: Table) -> Floats:
        check_is_fitted(self)
        if is_labelled(X):
            frame = as_frame(X, "X")
            validate_data(self, with_text_names(frame), reset=False, skip_check_array=True)
        else:
            frame = as_frame(validate_data(self, X, reset=False), "X")
        if not (is_labelled(X) and self._names.isin(frame.columns).all()):
            frame = frame.set_axis(self._names, axis=1)
        return self.model_.predict(frame).to_numpy(copy=True)

    def score(self, X: Table, y: Table, sample_weight: Table = None) -> float:
        """R² on these rows, against their own mean."""
        check_indexes([X, y, sample_weight], "X and y")
        return float(super().score(X, y, sample_weight))

    def _folds(self, n: int) -> Any:
        if self.cv is None:
            return Stream(1).folds(n, min(10, n))
        return check_cv(self.cv) if isinstance(self.cv, int | np.integer) else self.cv


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(HeldOut):
    """Each method's held-out error.

    Attributes:
        fits: For each method, its fitted estimator in every outer fold. For a table of more than
            20,000 cells, a `PathCV` is not kept but fitted again whenever you ask for it.
        skipped: For each method left out, the reason.
    """

    fits: Mapping[str, Sequence[BaseEstimator]]
    skipped: dict[str, str]

    @property
    def best(self) -> str:
        """The method with the lowest `mse`; the first, if several tie."""
        return optimum(self.mse)

    def table(self, reference: str | None = None) -> pd.DataFrame:
        """The methods from best to worst, each with its paired difference from `reference`.

        The reference is by default the best. Pairing cancels what a hard fold does to all methods
        alike. Repeats reuse the same rows, so an SE is the mean of the repeats' SEs and does not
        shrink with their number. Folds share training rows too, so read it as a rough guide.
        """
        differences = self.differences(self.best if reference is None else reference)
        order = largest_first(-np.sqrt(self.mse.to_numpy() / (self.mse.max() or 1)))
        return pd.concat([self.mse, self.se, differences], axis=1).iloc[order]

    def __repr__(self) -> str:
        return f"<{len(self.candidates)} methods on {len(self.splits)} folds: best {self.best}>"


def compare(
    methods: Mapping[str, Method | BaseEstimator],
    X: Table,
    y: Table,
    folds: Folds,
    *,
    inner_folds: int = 10,
    seed: int = 1,
    skip_refusals: bool = False,
    progress: bool | None = None,
) -> Comparison:
    """Estimate each method's test error with its tuning and selection redone in every fold.

    This is nested cross-validation. Returns a `Comparison`: its `table()` ranks the methods by
    their held-out mean squared error, with paired differences, and `best` names the first.

    `methods` maps a name to a method, as `METHODS` does. One that returns a path is tuned on each
    training set of m rows on `r.Stream(seed).folds(m, inner_folds)`, which R can draw too.
    One that returns a model, such as `step` or a filter of your own, is simply refitted. A
    scikit-learn regressor, such as `PathCV(lasso, rule="one_se")`, is cloned and refitted.

    A method that refuses some fold stops the comparison, unless `skip_refusals` is set.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> methods = {"All": islr6.least_squares, "Ridge": islr6.ridge}
    >>> islr6.compare(methods, X, y, islr6.r.Stream(1).folds(len(y), 8)).best
    'Ridge'
    """
    data = check_data(X, y)
    splits = make_splits(folds, data)
    check_count(inner_folds, "inner_folds", least=2)
    Stream(seed)  # refuses a bad seed, which is no method's fault
    fit_in = partial(_fit_in, dict(methods), replace(data, X=data.X.copy()), inner_folds, seed)
    fits: dict[str, list[Any]] = {name: [] for name in methods}
    skipped: dict[str, str] = {}
    predictions: list[dict[str, Floats]] = []
    for split in progress_bar(splits, "Nested CV", "folds", progress):
        predictions.append({})
        for name in list(fits):
            try:
                with naming(f"{split.name}, {name}"):
                    fit = fit_in(name, split)
                    predictions[-1][name] = np.ravel(fit.predict(data.take(split.test)[0]))
                if data.X.size <= MOST_CELLS_TO_KEEP_FITS or not isinstance(fit, PathCV):
                    fits[name].append(fit)
                del fit  # before the next one is made
            except ValueError as error:
                if not skip_refusals:
                    raise
                skipped[name] = _first_cause(error)
                del fits[name]
    if not fits:
        raise ValueError(" ".join(["There is no method to compare.", *set(skipped.values())]))
    predicted = [np.column_stack([fold[name] for name in fits]) for fold in predictions]
    names = pd.Index(list(fits), name="method")
    again = {name: OnDemand([partial(fit_in, name, split) for split in splits]) for name in fits}
    kept = {name: fits[name] or again[name] for name in fits}
    return Comparison(names, data, splits, predicted, kept, skipped)


def _fit_in(methods: dict, data: Data, k: int, seed: int, name: str, split: Split) -> BaseEstimator:
    method, m = methods[name], len(split.train)
    if hasattr(method, "fit"):
        return clone(method).fit(*data.take(split.train))
    return PathCV(method, _inner_folds(seed, m, k).copy()).fit(*data.take(split.train))


@lru_cache(maxsize=2)  # training sets come in two sizes, and R's shuffle is slow
def _inner_folds(seed: int, m: int, count: int) -> np.ndarray:
    return Stream(seed).folds(m, min(count, m))


def _first_cause(error: BaseException) -> str:
    return _first_cause(error.__cause__) if error.__cause__ else str(error)
