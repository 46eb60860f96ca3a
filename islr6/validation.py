"""Test error, estimated by cross-validation, on a test set or by simulation."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from islr6._core.folds import Folds, OnDemand, Split, make_splits, naming, standard_error
from islr6._core.inputs import (
    Data,
    Floats,
    Integers,
    Table,
    as_frame,
    check_choice,
    check_data,
    check_response,
    finite_values,
    is_labelled,
    listed,
)
from islr6._core.problem import Problem, squared_errors
from islr6._core.progress import progress_bar
from islr6._core.tolerances import AS_GOOD_AS_UNPENALISED, TIE
from islr6.components import pcr, pls
from islr6.path import Model, ModelPath
from islr6.selection_criteria import optimum
from islr6.shrinkage import elastic_net, lasso, ridge, wide_ridge
from islr6.subsets import backward, best_subset, forward

Method = Callable[..., ModelPath | Model]

MORE_PENALTIES = 50  # added at a time to a default grid that ends too soon
# These transform nothing and read X and y only as a `Problem`, so a fold is handed to them as one.
TAKE_A_PROBLEM = ridge, wide_ridge, lasso, elastic_net, pcr, pls, forward, backward, best_subset


@dataclass(frozen=True, repr=False, eq=False)
class HeldOut:
    """Predictions for held-out rows, a column for each candidate, and the errors they make."""

    candidates: pd.Index
    data: Data
    splits: list[Split]
    predicted: Sequence[Floats]

    @property
    def predictions(self) -> pd.DataFrame:
        """Each row's prediction from the fit that left it out; by repeat, if there are several."""
        rows = np.concatenate([split.test for split in self.splits])
        repeats = np.concatenate([np.full(len(split.test), split.repeat) for split in self.splits])
        index = pd.MultiIndex.from_arrays([repeats, self.data.rows[rows]], names=["repeat", None])
        table = pd.DataFrame(np.vstack(list(self.predicted)), index, self.candidates)
        table = table.iloc[np.lexsort([rows, repeats])]
        return (
            table if repeats.any() else table.droplevel("repeat").rename_axis(self.data.rows.name)
        )

    @property
    def fold_mse(self) -> pd.DataFrame:
        """A row for each fold of each repeat."""
        labels = [(split.repeat, split.fold) for split in self.splits]
        index = pd.MultiIndex.from_tuples(labels, names=["repeat", "fold"])
        return pd.DataFrame([e.mean(axis=0) for e in self.squared_errors], index, self.candidates)

    @property
    def squared_errors(self) -> Sequence[Floats]:
        """For each fold, a table of the held-out rows' squared errors."""
        return OnDemand([partial(self._squared_errors, k) for k in range(len(self.splits))])

    def _squared_errors(self, k: int) -> Floats:
        return squared_errors(self.predicted[k], self.data.y, self.splits[k].test)

    @cached_property
    def mse(self) -> pd.Series:
        """The mean squared error over all held-out rows."""
        total = sum(errors.sum(axis=0) for errors in self.squared_errors)
        count = sum(len(split.test) for split in self.splits)
        return pd.Series(total / count, self.candidates, name="CV MSE")

    @cached_property
    def se(self) -> pd.Series:
        """The standard error of `mse`, as cv.glmnet has it.

        Repeats reuse the same rows, so they do not shrink it: it is the mean of their SEs.
        Random splits, such as `ShuffleSplit` makes, have no folds. There it is the SE over the
        rows held out, each with its mean squared error.
        """
        return self.standard_error(self.squared_errors)

    def standard_error(self, losses: Iterable[Floats]) -> pd.Series:
        """The SE of the mean of any loss, given in the shape of `squared_errors`."""
        return pd.Series(standard_error(self.splits, losses), self.candidates, name="SE")

    def differences(self, reference: Any) -> pd.DataFrame:
        """Each candidate's `mse` less that of `reference`, with the SE of the paired difference."""
        check_choice(reference, "The reference", self.candidates)
        column = self.candidates.get_loc(reference)
        se = self.standard_error(errors - errors[:, [column]] for errors in self.squared_errors)
        table = pd.DataFrame({"Difference": self.mse - self.mse[reference], "SE of difference": se})
        # Candidates that make the same predictions differ by rounding, which is no difference.
        return table.mask(table.abs() < TIE * self.mse[reference], 0.0)


@dataclass(frozen=True, repr=False, eq=False)
class CrossValidation(HeldOut):
    """The held-out error at each tuning value, and in `path` the method's fit to all the rows."""

    path: ModelPath

    @cached_property
    def best(self) -> float:
        """The tuning value with the lowest `mse`; the simplest, if several tie."""
        return optimum(self.mse)

    @property
    def one_se(self) -> float:
        """The simplest model whose `mse` is within one standard error of the lowest."""
        near = self.mse <= self.mse[self.best] + self.se[self.best]
        return self.candidates.tolist()[near.argmax()]

    def __repr__(self) -> str:
        return (
            f"<{self.path.method}, cross-validated by {self.path.tuning}: "
            f"best {self.best:.4g}, one-SE {self.one_se:.4g}>"
        )


def cross_validate(
    method: Method,
    X: Table,
    y: Table,
    folds: Folds,
    *,
    progress: bool | None = None,
    **options: Any,
) -> CrossValidation:
    """Estimate the test error of `method(X, y, **options)` at each of its tuning values.

    Returns a `CrossValidation`. Its `mse` and `se` are the held-out mean squared error and its
    standard error at each tuning value, `best` and `one_se` are the two usual choices, and `path`
    is the fit to all the rows. So `cv.path.at(cv.best)` is the chosen model. This is the k-fold
    cross-validation of the book's section 5.1.3.

    Scaling, selection and components are all redone inside each fold; only the grid of
    penalties is shared. Where a fold's path ends early, its last model stands for the larger
    sizes too. `method` may be a function of your own that returns a path or one model. It may
    choose among the rows and columns, but must not transform X or y: held-out rows go to its
    model as they are.

    If the error is still falling at the end of a default grid of penalties, the grid goes on at
    the same spacing until it has passed the minimum or reached least squares. A grid given as
    `lambdas` is kept as it is, and so is that of `r.glmnet`.

    `folds` gives each row's fold label. For repeated cross-validation pass a list of such
    labellings. A scikit-learn splitter works too, and so do its (train, test) pairs: for groups
    of rows, pass `GroupKFold().split(X, groups=...)`. Held-out sets may overlap, as those of
    `ShuffleSplit` do. A factor's level that a fold's fit never met is scored as its baseline.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
    >>> cv = islr6.cross_validate(islr6.best_subset, X, y, islr6.r.Stream(1).folds(len(y), 10))
    >>> cv.best, round(cv.mse[cv.best])
    (10, 109429)
    """
    data = check_data(X, y)
    splits = make_splits(folds, data)
    method = partial(method, **options)
    return validate_path(as_path(fit_rows(method, data)), method, data, splits, progress)


def score(models: Mapping[str, Model], X: Table, y: Table, reference: str) -> pd.DataFrame:
    """Each model's MSE and R² on these test rows, and how its MSE differs from `reference`'s.

    Returns a table with a row for each model. R² is measured against the test rows' own mean. The
    differences are paired row by row. Their SE covers the luck of the test rows for these fits, and
    not that of the training rows.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> path = islr6.forward(X[::2], y[::2])
    >>> scores = islr6.score({"One": path.at(1), "All": path.at(10)}, X[1::2], y[1::2], "All")
    >>> scores.columns.tolist()
    ['Test MSE', 'Test R²', 'Difference', 'SE of difference', 'Over 2 SEs']
    """
    if others := [name for name, model in models.items() if not isinstance(model, Model)]:
        raise ValueError(f"Not a single model: {listed(others)}. Take one from a path with `at`.")
    n = len(as_frame(X, "X"))
    observed = check_response(y, X, n)
    if len(set(observed)) < 2:
        raise ValueError("R² needs test rows with at least two different responses. Use `mse`.")
    predicted = pd.DataFrame({name: model.predict(X).to_numpy() for name, model in models.items()})
    data = Data(np.empty((n, 0)), observed, pd.Index([]), predicted.index, named=False)
    test_set = Split(0, 0, np.arange(0), np.arange(n))
    result = HeldOut(predicted.columns, data, [test_set], [predicted.to_numpy()])
    table = result.differences(reference)
    table.insert(0, "Test MSE", result.mse)
    table.insert(1, "Test R²", 1 - result.mse / observed.var())
    table["Over 2 SEs"] = table["Difference"].abs() > 2 * table["SE of difference"]
    return table


def bias_variance(
    method: Callable[[Table, Table], ModelPath | Model],
    samples: Iterable[tuple[Table, Table]],
    X_test: Table,
    truth: Table,
    *,
    sigma: float,
) -> pd.DataFrame:
    """Fit `method(X, y)` to each (X, y) in `samples`, and split its error at the rows of `X_test`.

    `truth` is the response without its noise at those rows, and `sigma` is the noise's standard
    deviation. Every fit must have the same tuning values, so give ridge and the lasso a grid.

    Returns a table with a row per tuning value. Its `test MSE` is the sum of `squared bias`,
    `variance` and `irreducible error`, as in the book's (2.7), and it has `training MSE` too. Bias
    and variance are found at each test row, then averaged. If the samples are independent, each
    column is an unbiased estimate, so a squared bias that is truly zero can come out slightly
    negative.

    >>> import islr6
    >>> stream = islr6.r.Stream(1)
    >>> X = stream.rnorm(40).reshape(20, 2)
    >>> samples = [(X, X[:, 0] + stream.rnorm(20)) for _ in range(200)]
    >>> errors = islr6.bias_variance(islr6.least_squares, samples, X, X[:, 0], sigma=1)
    >>> round(errors["variance"].item(), 2)  # estimates (p + 1)σ²/n = 0.15
    0.16
    """
    if not 0 <= sigma < np.inf:
        raise ValueError(f"sigma must be finite and not negative, but it is {sigma}.")
    signal = check_response(truth, X_test, len(as_frame(X_test, "X_test")))
    paths = [as_path(method(X, y)) for X, y in samples]
    if len(paths) < 2:
        raise ValueError(f"A variance needs at least 2 samples, and there are {len(paths)}.")
    if not all(np.array_equal(path.values, paths[0].values) for path in paths):
        raise ValueError(
            "The fits have different tuning values, so they cannot be averaged. Fix them, as in "
            "functools.partial(islr6.lasso, lambdas=grid)."
        )

    if not is_labelled(X_test):  # its columns are the first fit's, whatever the order of the others
        X_test = paths[0].problem.match(X_test).set_axis(paths[0].problem.names, axis=1)

    # Welford's running mean and sum of squares: all the predictions at once can fill the memory.
    mean, squares = np.zeros((2, len(signal), len(paths[0])))
    for count, path in enumerate(paths, start=1):
        predicted = path.predict_array(finite_values(path.problem.match(X_test), "X_test"))
        gap = predicted - mean
        mean += gap / count
        squares += gap * (predicted - mean)

    variance = squares.mean(axis=0) / (len(paths) - 1)
    # The mean prediction is itself noisy, which adds variance / samples to its squared error.
    squared_bias = ((mean - signal[:, None]) ** 2).mean(axis=0) - variance / len(paths)
    columns = {
        "training MSE": np.mean([path.rss.to_numpy() / path.problem.n for path in paths], axis=0),
        "squared bias": squared_bias,
        "variance": variance,
        "irreducible error": float(sigma**2),
        "test MSE": squared_bias + variance + sigma**2,
    }
    return pd.DataFrame(columns, paths[0].index)


def fit_rows(
    method: Method, data: Data, rows: Integers | None = None, problem: Problem | None = None
) -> ModelPath | Model:
    """A method's fit to these rows of `data`, or to all, which takes X the way it was given.

    `problem` is that of the same rows, if an earlier fit has made it.
    """
    rows = np.arange(len(data.y)) if rows is None else rows
    if (method.func if isinstance(method, partial) else method) in TAKE_A_PROBLEM:
        return method(problem or Problem(data, rows), None)
    path = as_path(fit := method(*data.take(rows)))
    problem = path.problem
    by_position = not problem.named and problem.p == len(data.names)
    if by_position or (not data.named and problem.names.equals(data.names)):
        path = replace(path, problem=(problem := copy(problem)))
        problem.names, problem.named = data.names, data.named
    known = problem.names.equals(data.names) or problem.names.isin(data.names).all()
    if not known or not problem.is_drawn_from(data.columns(problem.names), data.y):
        raise ValueError(
            "The method transforms X or y, so its model cannot predict the held-out rows. Every "
            "method standardises by itself; for other steps, put PathCV in a Pipeline."
        )
    return replace(fit, path=path) if isinstance(fit, Model) else path


def validate_path(
    path: ModelPath, method: Method, data: Data, splits: list[Split], progress: bool | None
) -> CrossValidation:
    """The work of `cross_validate`, given the `path` that `method` has fitted to all the data."""
    data = replace(data, X=data.X.copy())  # predictions are made later, and X may change by then
    parameters = inspect.signature(method).parameters
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    default = parameters["lambdas"].default if "lambdas" in parameters else None
    has_grid = path.tuning == "lambda" and (takes_any or "lambdas" in parameters)
    may_grow = has_grid and getattr(method, "keywords", {}).get("lambdas", default) is None
    problems: dict[int, Problem] = {}  # of the folds whose fits are kept, in case the grid grows
    while True:
        grid, makers = path.values, list[Callable[[], Floats]]()
        in_folds = partial(method, lambdas=grid) if has_grid else method
        for k, split in enumerate(progress_bar(splits, path.method, "folds", progress)):
            with naming(split.name):
                fit = as_path(fit_rows(in_folds, data, split.train, problems.get(k)))
                if path.tuning == "lambda" and not np.array_equal(grid, fit.values):
                    raise ValueError(
                        "The penalties changed. Give the method a `lambdas` argument to pass on."
                    )
            makers.append(partial(_predictions, fit, data, split.test, len(path)))
            if len(split.test) > fit.problem.p:
                problems[k] = fit.problem
            else:  # the fold's predictions are smaller than its models, so keep those
                makers[k] = makers[k]().copy
        cv = CrossValidation(path.index, data, splits, OnDemand(makers), path)
        if not may_grow or path.keeps_its_grid or not _ends_too_soon(cv):
            return cv
        more = grid[-1] * (grid[-1] / grid[-2]) ** np.arange(1, MORE_PENALTIES + 1)
        longer = partial(method, lambdas=np.append(grid, more))
        path = as_path(fit_rows(longer, data, problem=path.problem))
        may_grow = len(path) > len(grid)


def _ends_too_soon(cv: CrossValidation) -> bool:
    """Whether the smallest penalty is the best, and its fit is not yet least squares."""
    path, problem = cv.path, cv.path.problem
    if len(path) < 2 or not 0 < cv.best == path.values[-1]:
        return False
    gap = (path.rss.iloc[-1] - problem.least_rss * problem.y_length**2) / problem.n
    return bool(gap > AS_GOOD_AS_UNPENALISED * cv.mse.iloc[-1])


def _predictions(fit: ModelPath, data: Data, rows: Integers, count: int) -> Floats:
    """A column for each of `count` models. If the path is shorter, its last stands for the rest."""
    table = fit.predict_array(data.columns(fit.problem.names, rows))
    return table if len(fit) == count else table[:, np.minimum(np.arange(count), len(fit) - 1)]


def as_path(result: ModelPath | Model) -> ModelPath:
    if not isinstance(result, ModelPath | Model):
        raise ValueError(f"A method must return a path or a model, not {type(result).__name__}.")
    return result.path if isinstance(result, Model) else result
