"""Dimension reduction: principal components regression and partial least squares.

Both work in the coordinates of the SVD Z = U diag(d) Vᵀ, where Z is just diag(d) and the
response is its `effects` Uᵀy. A method then only has to choose an orthonormal basis of scores.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import sqrt

import numpy as np
import pandas as pd

from islr6._core.gram_schmidt import GramSchmidt
from islr6._core.inputs import Floats, Table
from islr6._core.problem import Problem
from islr6._core.tolerances import (
    ARITHMETIC_ERROR,
    DIFFERENCE_STEP,
    SAFE_DIVISOR,
    TIE,
    first_largest,
)
from islr6.path import ModelPath


@dataclass(frozen=True, repr=False, eq=False)
class ComponentPath(ModelPath):
    """A `ModelPath` that also describes its components."""

    scores: Floats  # a unit row per component, in the SVD's coordinates

    @property
    def loadings(self) -> pd.DataFrame:
        """A unit column per component: its weights on the standardised predictors.

        The sign is arbitrary, so the largest weight is made positive.
        """
        _, d, V = self.problem.svd
        weights = (self.scores / d) @ V.T
        for row in weights:
            row /= (np.linalg.norm(row) or 1) * (np.sign(row[first_largest(np.abs(row))]) or 1)
        return pd.DataFrame(weights.T + 0.0, self.problem.names, self.index[1:])

    @property
    def variance_explained(self) -> pd.DataFrame:
        """The cumulative share of variance explained, in the standardised X and in y."""
        squares = self.problem.svd[1] ** 2
        shares = np.cumsum([0, *(self.scores**2 @ squares / squares.sum())])
        return pd.DataFrame({"X": shares, "y": self.r2}, self.index)


def pcr(X: Table, y: Table) -> ComponentPath:
    """Least squares on the first M principal components of the standardised predictors.

    Each component is the combination of the predictors, with weights of length 1, that has most
    variance while uncorrelated with the earlier ones. Components of equal variance, as balanced
    designs have, are taken in the order of X's columns.

    Returns a `ComponentPath` with a model for each M from 0 to the rank of X, where it is least
    squares. This is the book's section 6.3.1, and R's `pcr(scale = TRUE)`.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> islr6.pcr(X, y).variance_explained.loc[1].round(3).to_dict()
    {'X': 0.576, 'y': 0.825}
    """
    problem = Problem.of(X, y)
    _, d, V = problem.svd
    return _regress("PCR", problem, _principal_scores(d, V), partial(np.arange, len(d) + 1))


def pls(X: Table, y: Table) -> ComponentPath:
    """Least squares on the first M partial least squares components.

    Each component is the combination of the standardised predictors that has most covariance with
    what the earlier ones left of y.

    Returns a `ComponentPath` with a model for each M from 0 to the rank of X, where it is least
    squares. This is the book's section 6.3.2, and R's `plsr(scale = TRUE)`.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> round(islr6.pls(X, y).at(2).r2, 4)
    0.8539
    """
    problem = Problem.of(X, y)
    U, d, _ = problem.svd
    effects = problem.y @ U
    return _regress("PLS", problem, _pls_scores(d, effects), partial(_pls_df, d, effects))


def _regress(
    method: str, problem: Problem, scores: Floats, count_df: Callable[[], Floats]
) -> ComponentPath:
    U, d, V = problem.svd
    slopes = (_fitted(scores, problem.y @ U) / d) @ V.T
    counts = np.arange(len(slopes))
    return ComponentPath(method, "components", counts, problem, slopes, scores, count_df=count_df)


def _fitted(scores: Floats, effects: Floats) -> Floats:
    """Row M is the response's projection on the first M scores."""
    parts = scores * (scores @ effects)[:, None]
    return np.cumsum(np.vstack([np.zeros_like(effects), parts]), axis=0)


def _principal_scores(d: Floats, V: Floats) -> Floats:
    """The SVD's own basis, except where singular values tie and rounding would choose it."""
    scores = np.eye(len(d))
    edges = [0, *np.flatnonzero(d[1:] < d[:-1] * (1 - TIE)) + 1, len(d)]
    for start, stop in pairwise(edges):
        if stop - start > 1:
            tied = V[:, start:stop].T
            fit = GramSchmidt.start(tied, np.zeros(len(tied)), np.full(len(V), SAFE_DIVISOR))
            leading = list(fit.enter_all(range(len(V))).chosen)
            scores[start:stop, start:stop] = np.linalg.qr(tied[:, leading])[0].T
    return scores


def _pls_scores(d: Floats, effects: Floats) -> Floats:
    scores, residual, squares = np.zeros((len(d), len(d))), effects.copy(), d * d
    for m in range(len(d)):
        if residual.dot(residual) <= ARITHMETIC_ERROR**2:  # least squares: later ones are empty
            break
        score, earlier = np.multiply(squares, residual, out=scores[m]), scores[:m]
        for _ in range(2):  # a second pass removes the first one's rounding error
            score -= earlier.dot(score).dot(earlier)  # on short rows, twice as quick as @
        score /= sqrt(score.dot(score))
        residual -= score * score.dot(residual)
    return scores


def _pls_df(d: Floats, effects: Floats) -> Floats:
    """Σ ∂ŷᵢ/∂yᵢ by central differences. PLS looks at y, so a component tends to cost more than 1.

    On very collinear data the sum is erratic, and can even be negative. No criterion should reward
    that, so each component is charged at least 1.
    """
    df, step = np.zeros(len(d) + 1), DIFFERENCE_STEP
    for i, nudge in enumerate(step * np.eye(len(d))):
        up, down = (_fitted(_pls_scores(d, e), e)[:, i] for e in (effects + nudge, effects - nudge))
        df += (up - down) / (2 * step)
    return np.maximum(df, np.arange(len(df)))
