"""Any method as a scikit-learn regressor."""

from dataclasses import replace
from typing import Any, Literal

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.model_selection import check_cv
from sklearn.utils.validation import check_is_fitted, validate_data

from islr6._core.folds import make_splits
from islr6._core.inputs import Floats, Table, as_frame, check_data, finite_values, is_labelled
from islr6.path import Model
from islr6.r import Stream
from islr6.shrinkage import lasso
from islr6.validation import Method, checked_path, validate_path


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
            self.model_ = path.at(self.value_)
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
        return self.model_.predict(pd.DataFrame(values, columns=self._names)).to_numpy(copy=True)

    def _folds(self, n: int) -> Any:
        if self.cv is None:
            return Stream(1).folds(n, min(10, n))
        return check_cv(self.cv) if isinstance(self.cv, int | np.integer) else self.cv


def _with_text_names(X: Table) -> pd.DataFrame:
    """scikit-learn checks the order of the columns only if their names are all strings."""
    frame = as_frame(X, "X")
    return frame.set_axis([str(name) for name in frame.columns], axis=1)
