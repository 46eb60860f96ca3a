"""Methods tuned as scikit-learn regressors, and judged by nested cross-validation."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any, Literal

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin, clone
from sklearn.model_selection import check_cv
from sklearn.utils.validation import check_is_fitted, validate_data

from islr6._core.folds import Folds, make_splits
from islr6._core.inputs import (
    Floats,
    Table,
    as_frame,
    check_count,
    check_data,
    finite_values,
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
from islr6.validation import HeldOut, Method, checked_path, naming, validate_path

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
        if self.rule not in ("min", "one_se"):
            raise ValueError(f"rule must be 'min' or 'one_se', not {self.rule!r}.")
        if is_labelled(X):  # the values are left to check_data, whose errors name the column
            validate_data(self, _with_text_names(X), y, skip_check_array=True)
        else:
            X, y = validate_data(self, X, y, y_numeric=True, ensure_min_samples=2)
        data = check_data(X, y)

        fit = self.method(*data.take(np.arange(len(data.y))))
        path = checked_path(fit, data)
        if isinstance(fit, Model):
            self.cv_, self.value_, self.model_ = None, None, replace(fit, path=path)
        else:
            splits = make_splits(self._folds(len(data.y)), data)
            self.cv_ = validate_path(path, self.method, data, splits, progress=False)
            self.value_ = self.cv_.best if self.rule == "min" else self.cv_.one_se
            self.model_ = self.cv_.path.at(self.value_)
        self.intercept_ = float(self.model_.coef.iloc[0])
        self.coef_ = self.model_.coef.reindex(data.names, fill_value=0.0).to_numpy()
        self._names = data.names
        return self

    def predict(self, X: Table) -> Floats:
        check_is_fitted(self)
        if is_labelled(X):
            validate_data(self, _with_text_names(X), reset=False, skip_check_array=True)
            values = finite_values(as_frame(X, "X"), "X")
        else:
            values = validate_data(self, X, reset=False)
        frame = pd.DataFrame(values, columns=self._names)
        frame.attrs = getattr(X, "attrs", {})
        return self.model_.predict(frame).to_numpy(copy=True)

    def _folds(self, n: int) -> Any:
        if self.cv is None:
            return Stream(1).folds(n, min(10, n))
        return check_cv(self.cv) if isinstance(self.cv, int | np.integer) else self.cv


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(HeldOut):
    """Each method's held-out error.

    Attributes:
        fits: For each method, its fitted estimator in every outer fold.
        skipped: For each method left out, the reason.
    """

    fits: dict[str, list[BaseEstimator]]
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
    fits: dict[str, list[Any]] = {name: [] for name in methods}
    skipped: dict[str, str] = {}
    predictions: list[dict[str, np.ndarray]] = []
    for split in progress_bar(splits, "Nested CV", "folds", progress):
        training, X_test = data.take(split.train), data.take(split.test)[0]
        with naming(split.name):
            inner = Stream(seed).folds(len(split.train), min(inner_folds, len(split.train)))
        predictions.append({})
        for name in list(fits):
            method = methods[name]
            estimator = clone(method) if hasattr(method, "fit") else PathCV(method, cv=inner)
            try:
                with naming(f"{split.name}, {name}"):
                    fits[name].append(estimator.fit(*training))
                    predictions[-1][name] = _held_out_predictions(estimator, X_test)
            except ValueError as error:
                if not skip_refusals:
                    raise
                skipped[name] = _first_cause(error)
                del fits[name]
    if not fits:
        raise ValueError(" ".join(["There is no method to compare.", *set(skipped.values())]))
    predicted = [np.column_stack([fold[name] for name in fits]) for fold in predictions]
    return Comparison(pd.Index(list(fits), name="method"), data, splits, predicted, fits, skipped)


def _held_out_predictions(estimator: Any, X: pd.DataFrame) -> Floats:
    """As in `cross_validate`, a level that the fold's fit never met is scored all the same."""
    if not isinstance(estimator, PathCV):
        return np.ravel(estimator.predict(X))
    path = estimator.model_.path
    return path.predict_array(X[path.problem.names].to_numpy())[:, 0]


def _first_cause(error: BaseException) -> str:
    return _first_cause(error.__cause__) if error.__cause__ else str(error)


def _with_text_names(X: Table) -> pd.DataFrame:
    """scikit-learn checks the order of the columns only if their names are all strings."""
    frame = as_frame(X, "X")
    return frame.set_axis([str(name) for name in frame.columns], axis=1)
