"""Least squares on every predictor, on the best subset of each size, and on greedy subsets."""

from math import comb

import numpy as np

from islr6._core.branch_and_bound import MOST_PREDICTORS, Search
from islr6._core.gram_schmidt import (
    Elimination,
    GramSchmidt,
    fit_columns,
    fit_prefixes,
    full_model,
    independent_columns,
)
from islr6._core.inputs import Floats, Table, check_count
from islr6._core.problem import Problem
from islr6._core.progress import progress_bar
from islr6._core.tolerances import first_largest
from islr6.path import Model, ModelPath

MOST_SUBSETS = 10**8
QUICK_SUBSETS = 10**7  # a minute or two, so a refusal can recommend it


def least_squares(X: Table, y: Table) -> Model:
    """Minimise the residual sum of squares, RSS = Σᵢ (yᵢ − β₀ − Σⱼ βⱼxᵢⱼ)², over all predictors.

    Here β₀ is the intercept and βⱼ the slope of predictor j. Returns one `Model`. This is the
    book's section 3.2, and R's `lm`.

    As in R, a column that earlier ones determine is *aliased*, and is left out with coefficient 0.
    With as many predictors as rows, infinitely many models fit perfectly, so the fit is refused.

    >>> import islr6
    >>> cars = islr6.load("mtcars")
    >>> islr6.least_squares(cars[["wt"]], cars["mpg"]).coef.round(3).to_dict()
    {'Intercept': 37.285, 'wt': -5.344}
    """
    problem = Problem.of(X, y)
    columns = full_model(problem, "Least squares")
    return Model.of("Least squares", problem, fit_columns(problem, columns), columns=columns)


def forward(X: Table, y: Table, max_size: int | None = None) -> ModelPath:
    """Start with no predictors, and keep adding the one that lowers RSS most.

    RSS is the residual sum of squares. Returns a `ModelPath` with a least-squares model of each
    size from 0 to `max_size`, which by default is all the predictors. It ends sooner if those left
    add nothing new, as happens at n − 1 for n rows. Ties go to the earlier column.

    This is the book's Algorithm 6.2, and R's `regsubsets(method = "forward")`.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> islr6.forward(X, y).at(3).predictors
    ['cyl', 'hp', 'wt']
    """
    problem = Problem.of(X, y)
    order = _forward_order(problem, size_limit(problem, max_size))
    return size_path("Forward stepwise", problem, fit_prefixes(problem, order))


def backward(X: Table, y: Table, max_size: int | None = None) -> ModelPath:
    """Start with all the predictors, and keep dropping the one whose loss raises RSS least.

    RSS is the residual sum of squares. Returns a `ModelPath` with a least-squares model of each
    size from 0 to `max_size`. Columns that earlier ones determine go first. With as many predictors
    as rows there is no full model to start from, and the fit is refused.

    This is the book's Algorithm 6.3, and R's `regsubsets(method = "backward")`.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> islr6.backward(X, y).at(3).predictors
    ['wt', 'qsec', 'am']
    """
    problem = Problem.of(X, y)
    limit = size_limit(problem, max_size)
    order = _backward_order(problem, full_model(problem, "Backward selection"))
    return size_path("Backward stepwise", problem, fit_prefixes(problem, order[:limit]))


def best_subset(
    X: Table, y: Table, max_size: int | None = None, *, progress: bool | None = None
) -> ModelPath:
    """For each size k, minimise RSS over all sets of k predictors. The search is exact.

    RSS is the residual sum of squares, and there are n rows and p predictors. Returns a `ModelPath`
    with the best model of each size from 0 to `max_size`. This is the book's Algorithm 6.1, and R's
    `regsubsets`.

    Up to 60 predictors are searched at all sizes, by branch and bound. At p ≥ n `max_size` is
    needed. With more than 60, or with many aliased, it must leave at most 10⁸ subsets of any one
    size. Of subsets that span the same space, the one with the earliest columns is returned.

    The time depends on the data. It is typically under a second at 40 predictors, but hours near
    60, near the 10⁸ limit, or when more than 30 include many that are aliased or nearly
    collinear, as they are at p ≥ n. Ctrl-C stops the search.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
    >>> islr6.best_subset(X, y).at(4).predictors
    ['Hits', 'CRBI', 'DivisionW', 'PutOuts']
    """
    problem = Problem.of(X, y)
    limit = size_limit(problem, max_size)
    varying = np.flatnonzero(problem.lengths)
    if len(varying) >= problem.n and max_size is None:
        raise ValueError(
            f"With {len(varying)} predictors and {problem.n} rows, large subsets all fit "
            "perfectly. Set max_size, or use forward or lasso."
        )
    if len(varying) > MOST_PREDICTORS:
        _refuse_long_search(len(varying), limit)
        columns, maybe_aliased = varying, True
        incumbents = [_forward_order(problem, limit)]
    else:
        basis = independent_columns(problem, varying)
        maybe_aliased = len(basis) < len(varying)
        columns = varying[problem.original[varying] == varying]  # a copy is never needed
        # Each aliased column is one more choice that no bound can prune.
        _refuse_long_search(len(columns), min(limit, len(columns) - len(basis)))
        incumbents = [_forward_order(problem, limit), _backward_order(problem, basis)[:limit]]

    with progress_bar(None, "Best subset", "branches", progress) as bar:
        search = Search(problem, columns, len(incumbents[0]), bar.update)
        winners = search.run(incumbents)
    if maybe_aliased:
        winners = [_earliest_equivalent(problem, subset) for subset in winners]
    slopes = np.array([fit_columns(problem, subset) for subset in winners])
    return size_path("Best subset", problem, slopes)


def size_limit(problem: Problem, max_size: int | None) -> int:
    most = min(problem.p, problem.n - 1)
    return most if max_size is None else min(most, check_count(max_size, "max_size"))


def size_path(method: str, problem: Problem, slopes: Floats) -> ModelPath:
    sizes = np.arange(len(slopes))
    return ModelPath(method, "size", sizes, problem, slopes, count_df=sizes.copy)


def _forward_order(problem: Problem, limit: int) -> list[int]:
    fit = GramSchmidt.of(problem)
    while len(fit.chosen) < limit and fit.usable.any():
        fit = fit.enter(first_largest(fit.gains()))
    return list(fit.chosen)


def _backward_order(problem: Problem, columns: list[int]) -> list[int]:
    """The columns from the last one dropped to the first."""
    fit, order = Elimination(problem, columns), []
    for last in reversed(range(len(columns))):  # in a tie, the later column goes
        order.append(fit.drop(last - first_largest(-fit.losses()[::-1])))
    return order[::-1]


def _refuse_long_search(p: int, size: int) -> None:
    if comb(p, min(size, p // 2)) > MOST_SUBSETS:
        feasible = next(k for k in range(p) if comb(p, k + 1) > QUICK_SUBSETS)
        raise ValueError(
            f"An exact search of these {p} predictors would take too long: all sizes can be "
            f"searched for at most {MOST_PREDICTORS}, few of them aliased. Set "
            f"max_size={feasible} or less, or use forward or lasso."
        )


def _earliest_equivalent(problem: Problem, subset: list[int]) -> list[int]:
    fit = GramSchmidt.of(problem).enter_all(subset)
    return independent_columns(problem, np.flatnonzero(~fit.usable))
