"""glmnet's digits: coordinate descent, stopped where R stops it."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg.blas import daxpy

from islr6._core.folds import Folds, make_splits, naming
from islr6._core.inputs import Floats, Table, check_data
from islr6._core.problem import Problem
from islr6.path import Model, ModelPath
from islr6.shrinkage import check_lambdas, effective_df, penalties, penalty_name
from islr6.validation import CrossValidation

MOST_SWEEPS = 100_000
HIGHEST_R2, LEAST_GROWTH = 0.999, 1e-5  # glmnet.control's devmax and fdev, which end a path
SCREEN_FROM = 500  # with this many predictors, R sweeps only those likely to enter


@dataclass(frozen=True, repr=False, eq=False)
class GlmnetPath(ModelPath):
    """A `ModelPath` that can be read between its grid points, as R reads it."""

    keeps_its_grid = True

    def at(self, value: float) -> Model:
        """R's `coef(fit, s = value)`: linear in λ between grid points, and clamped at both ends."""
        if np.size(value) != 1:
            raise ValueError(f"at gives one model, so it takes one λ, not {value!r}.")
        shares = self.weights(check_lambdas(value))[0]
        return Model.of(self.method, self.problem, shares @ self.slopes)

    def weights(self, lambdas: Floats) -> Floats:
        """A row for each λ: the share that each model on the path has in the one read there."""
        shares = [np.interp(-lambdas, -self.values, unit) for unit in np.eye(len(self))]
        return np.column_stack(shares)


def glmnet(
    X: Table, y: Table, alpha: float = 1, lambdas: ArrayLike | None = None, thresh: float = 1e-7
) -> GlmnetPath:
    """R's `glmnet(x, y, alpha, lambda, thresh)`: the objective of `elastic_net`, solved roughly.

    Returns a `GlmnetPath` with a model for each penalty λ, from the largest down. `alpha` is 1 for
    the lasso and 0 for ridge. The method is the coordinate descent of Friedman, Hastie and
    Tibshirani (2010), in which a *sweep* updates each coefficient once.

    Each λ starts from the last one's answer and ends when no coefficient's squared change in a
    sweep reaches `thresh`. On its default grid the path ends early, once R² passes 0.999 or
    stops growing. Use it to match R, and `ridge`, `lasso` or `elastic_net` for the solution.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
    >>> islr6.r.glmnet(X, y)
    <Lasso (glmnet) by lambda: 80 models, from 255.3 to 0.1641>
    """
    if not 0 < thresh < np.inf:
        raise ValueError(f"thresh must be a positive number, not {thresh!r}.")
    problem = Problem.of(X, y)
    grid, l1, l2 = penalties(problem, alpha, lambdas)
    solver, rows, r2 = _Descent(problem, thresh), [], 0.0
    for m in range(len(grid)):
        if m or lambdas is not None:  # its own grid starts with an infinite penalty
            solver.solve(l1[m], l2[m], l1[m - 1] if m else 0)
        rows.append(np.array(solver.slopes))
        if lambdas is None:
            before, r2 = r2, 1 - float(problem.rss(rows[-1]))
            if m >= 4 and (r2 > HIGHEST_R2 or r2 - before < LEAST_GROWTH * r2):
                break
    slopes, name = np.array(rows), f"{penalty_name(alpha)} (glmnet)"
    count_df = partial(effective_df, problem, slopes, l2[: len(rows)])
    return GlmnetPath(name, "lambda", grid[: len(rows)], problem, slopes, count_df=count_df)


def cv_glmnet(
    X: Table,
    y: Table,
    folds: Folds,
    alpha: float = 1,
    lambdas: ArrayLike | None = None,
    thresh: float = 1e-7,
) -> CrossValidation:
    """R's `cv.glmnet(x, y, foldid = folds, ...)`: `.best` is lambda.min, `.one_se` lambda.1se.

    Without `lambdas`, each fold builds a path on its own grid, which is then read at the λs of
    the full data.

    Returns a `CrossValidation`, as `cross_validate` does. The other arguments are those of
    `glmnet`. Like R, it stops at the end of its grid even if the error is still falling.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> round(islr6.r.cv_glmnet(X, y, islr6.r.Stream(42).folds(len(y))).best, 4)
    0.8007
    """
    data = check_data(X, y)
    splits, path, predicted = make_splits(folds, data), glmnet(X, y, alpha, lambdas, thresh), []
    for split in splits:
        with naming(split.name):
            own = glmnet(*data.take(split.train), alpha, lambdas, thresh)
        predicted.append(own.predict_array(data.X[split.test]) @ own.weights(path.values).T)
    return CrossValidation(path.index, data, splits, predicted, path)


class _Descent:
    """Cyclic coordinate descent on ½‖y − Zb‖² + l1‖b‖₁ + ½ l2‖b‖², with warm starts."""

    def __init__(self, problem: Problem, thresh: float) -> None:
        self.Z, self.thresh, self.sweeps = problem.Z, thresh, 0
        self.slopes = [0.0] * problem.p
        self.gradient = -(problem.y @ problem.Z)  # of ½‖y − Zb‖²
        self.varying = problem.lengths > 0
        self.likely = self.varying & (problem.p < SCREEN_FROM)
        self.gram: dict[int, Floats] = {}  # for every predictor ever active, in order of entry

    def solve(self, l1: float, l2: float, previous_l1: float) -> None:
        self._admit(2 * l1 - previous_l1)  # the strong rule of Tibshirani and others (2012)
        while True:
            while self.gram and not self._sweep(list(self.gram), l1, l2):
                pass
            while self._sweep(np.flatnonzero(self.likely).tolist(), l1, l2):
                if not self._admit(l1):
                    return

    def _admit(self, bar: float) -> bool:
        """Count as likely each predictor whose gradient is above `bar`, and say if any is new."""
        new = self.varying & ~self.likely & (np.abs(self.gradient) > bar)
        self.likely |= new
        return bool(new.any())

    def _sweep(self, columns: list[int], l1: float, l2: float) -> bool:
        """Update each column once, and say whether that changed next to nothing."""
        self.sweeps += 1
        if self.sweeps > MOST_SWEEPS:
            raise ValueError(
                f"glmnet has not converged in {MOST_SWEEPS} sweeps, where R gives up too. "
                "Raise thresh, or use the exact ridge, lasso or elastic_net."
            )
        slopes, gradient, p = self.slopes, self.gradient, len(self.slopes)
        largest, l1, divisor = 0.0, float(l1), 1 + float(l2)
        for j in columns:
            free = slopes[j] - gradient.item(j)
            new = (free - l1 if free > l1 else free + l1 if free < -l1 else 0.0) / divisor
            if change := new - slopes[j]:
                if j not in self.gram:
                    self.gram[j] = self.Z[:, j] @ self.Z
                slopes[j] = new
                daxpy(self.gram[j], gradient, p, change)  # gradient += change * gram[j], in place
                if change * change > largest:
                    largest = change * change
        return largest < self.thresh
