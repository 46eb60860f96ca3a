"""Ridge, the lasso and the elastic net, each point solved exactly."""

from functools import partial
from numbers import Real
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from islr6._core.active_set import solve_path
from islr6._core.inputs import Floats, Table, check_choice
from islr6._core.problem import Problem, truncated_svd
from islr6.path import ModelPath

Units = Literal["glmnet", "book"]


def ridge(
    X: Table, y: Table, lambdas: ArrayLike | None = None, *, units: Units = "glmnet"
) -> ModelPath:
    """Minimise RSS/(2n) + λ‖β‖²/(2s), or with `units="book"`, RSS + λ‖β‖².

    RSS is the residual sum of squares on the n rows, β holds the slopes of the standardised
    predictors, and s is the response's standard deviation. The penalty λ shrinks every slope
    towards zero, and sets none to zero (ISLR, section 6.2.1).

    Returns a path with one model for each of `lambdas`. This is `elastic_net` at α = 0; see
    there for the scaling and the default grid.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> float(islr6.ridge(X, y, [0]).coef.loc[0, "wt"].round(3))  # least squares
    -3.715
    """
    return elastic_net(X, y, 0, lambdas, units=units)


def wide_ridge(X: Table, y: Table, lambdas: ArrayLike | None = None) -> ModelPath:
    """`ridge` with a default grid that falls to 1e-8 of its top, which is all but least squares.

    glmnet's grid ends while ridge still shrinks hard. Cross-validation goes on past that end when
    it must, but this grid shows the whole way to least squares in one path, which it returns.

    >>> import islr6
    >>> islr6.wide_ridge(*islr6.design(islr6.load("mtcars"), "mpg"))
    <Ridge by lambda: 100 models, from 5147 to 5.147e-05>
    """
    problem = Problem.of(X, y)
    if lambdas is None:
        lambdas = penalties(problem, 0, None)[0][0] * np.logspace(0, -8, 100)
    return ridge(problem, y, lambdas)


def lasso(
    X: Table, y: Table, lambdas: ArrayLike | None = None, *, units: Units = "glmnet"
) -> ModelPath:
    """Minimise RSS/(2n) + λ‖β‖₁, or with `units="book"`, RSS + λ‖β‖₁.

    RSS is the residual sum of squares on the n rows, and ‖β‖₁ is the sum of the absolute slopes
    of the standardised predictors. The penalty λ shrinks the slopes, and sets some to exactly
    zero (ISLR, section 6.2.2). Of two copies of a predictor, the earlier gets the whole slope.

    Returns a path with one model for each of `lambdas`. This is `elastic_net` at α = 1; see
    there for the scaling and the default grid.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> islr6.lasso(X, y, [1, 4]).at(1).predictors
    ['cyl', 'hp', 'wt']
    """
    return elastic_net(X, y, 1, lambdas, units=units)


def elastic_net(
    X: Table, y: Table, alpha: float, lambdas: ArrayLike | None = None, *, units: Units = "glmnet"
) -> ModelPath:
    """Minimise RSS/(2n) + λ[α‖β‖₁ + (1 − α)‖β‖²/(2s)], as glmnet defines it.

    RSS is the residual sum of squares on the n rows, and the intercept is not penalised. β holds
    the slopes of the p standardised predictors and s is the response's standard deviation, both
    with divisor n. α mixes the lasso's penalty with ridge's (Zou and Hastie, 2005), and λ sets
    their strength. With `units="book"` the objective is RSS + λ[α‖β‖₁ + (1 − α)‖β‖²].

    Returns a path with one model for each of `lambdas`, in falling order. The default is glmnet's
    grid: 100 values, evenly spaced in log from the λ that keeps every predictor out down to 1e-4
    of it (1e-2 if n < p).

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> islr6.elastic_net(X, y, alpha=0.5)
    <Elastic net by lambda: 100 models, from 10.29 to 0.001029>
    """
    problem = Problem.of(X, y)
    grid, l1, l2 = penalties(problem, alpha, lambdas, units)
    if alpha == 0:
        slopes = _ridge_slopes(problem, l2)
    else:
        slopes = solve_path(problem, l1, l2)
        # A nearly collinear column can matter to least squares with a gradient too faint to see.
        if grid[-1] == 0 and len(problem.svd[1]) == np.count_nonzero(problem.lengths):
            slopes[-1:] = problem.zero_if_rounding(_ridge_slopes(problem, l2[-1:]))
    count_df = partial(effective_df, problem, slopes, l2)
    if alpha == 1:  # the lasso's predictors are never aliased, so each counts as one
        count_df = partial(np.sum, slopes != 0, axis=1, dtype=float)
    return ModelPath(penalty_name(alpha), "lambda", grid, problem, slopes, count_df=count_df)


def _ridge_slopes(problem: Problem, l2: Floats) -> Floats:
    """With Z = U diag(d) Vᵀ, the slopes are V diag(d / (d² + l2)) Uᵀy. A row for each l2."""
    U, d, V = problem.svd
    return (d * (problem.y @ U) / (d * d + l2[:, None])) @ V.T


def penalty_name(alpha: float) -> str:
    return "Ridge" if alpha == 0 else "Lasso" if alpha == 1 else "Elastic net"


def penalties(
    problem: Problem, alpha: float, lambdas: ArrayLike | None, units: Units = "glmnet"
) -> tuple[Floats, Floats, Floats]:
    """The grid of λ, and the l1 and l2 that it makes in ½‖y − Zβ‖² + l1‖β‖₁ + ½ l2‖β‖².

    Z and y are the problem's predictors and response, which have length 1.
    """
    if not isinstance(alpha, Real) or not 0 <= alpha <= 1:
        raise ValueError(f"alpha must be between 0 (ridge) and 1 (the lasso), not {alpha!r}.")
    check_choice(units, "units", ("glmnet", "book"))
    n, s = problem.n, problem.y_sd
    l1_unit, l2_unit = (s, s) if units == "glmnet" else (2 * n * s, n)
    if lambdas is None:
        # With nothing to explain every λ gives the same model, and any grid will do.
        top = np.abs(problem.y @ problem.Z).max(initial=0)
        top = (top if top > problem.y_rounding else 1) / max(alpha, 0.001)
        decades = 2 if n < problem.p else 4
        grid = top * (l1_unit if alpha else l2_unit) * np.logspace(0, -decades, 100)
    else:
        grid = np.unique(check_lambdas(lambdas))[::-1]
    return grid, grid * alpha / l1_unit, grid * (1 - alpha) / l2_unit


def check_lambdas(lambdas: ArrayLike) -> Floats:
    values = np.ravel(lambdas)
    if not values.size or values.dtype.kind not in "fiu":
        raise ValueError(f"lambdas must be one or more numbers, not {lambdas!r}.")
    if len(bad := values[~np.isfinite(values) | (values < 0)]):
        raise ValueError(f"A penalty lambda must be finite and not negative, but one is {bad[0]}.")
    return values.astype(float)


def effective_df(problem: Problem, slopes: Floats, l2: Floats) -> Floats:
    """The trace of each model's hat matrix, Σ d² / (d² + l2) over its predictors' SVD."""
    df = np.empty(len(slopes))
    for m, support in enumerate(slopes != 0):
        if not m or (support != (slopes[m - 1] != 0)).any():
            d = truncated_svd(problem.Z[:, support], problem.rounding[support])[1]
        df[m] = np.sum(d * d / (d * d + l2[m]))
    return df
