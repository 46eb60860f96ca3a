"""Gradient Hard Thresholding Pursuit: a fast search for a good subset, with no guarantee."""

import warnings
from dataclasses import dataclass
from numbers import Real

import numpy as np

from islr6._core.gram_schmidt import back_substitute, independent_columns, triangular_form
from islr6._core.inputs import Floats, Table
from islr6._core.problem import Problem
from islr6._core.tolerances import SAFE_DIVISOR, rss_to_beat, tie_margin
from islr6.path import ModelPath
from islr6.subsets import size_limit

LADDER = (0.25, 0.5, 1.0, 2.0, 4.0)
SETTLED = 1e-4  # the move at which the iteration stops; part of the method's definition
# Iterations allowed without a new lowest RSS. A long step can wander for ages before it repeats.
PATIENCE, LADDER_PATIENCE = 1000, 10


@dataclass(frozen=True, repr=False, eq=False)
class PursuitPath(ModelPath):
    """A `ModelPath` that also lists, in `cycles`, the sizes at which a given step never settled."""

    cycles: list[int]


def grahtp(
    X: Table, y: Table, step: float | None = None, max_size: int | None = None
) -> PursuitPath:
    """For each size k, seek a low RSS with at most k predictors. The result is not exact.

    Returns a `PursuitPath` with a least-squares model for each k from 0 to `max_size`. RSS is the
    residual sum of squares, n the number of rows and β the vector of slopes. The method is the
    Gradient Hard Thresholding Pursuit of Yuan, Li and Zhang (2014).

    Centre y and X, scale X's columns to variance 1 (divisor n − 1), and let f = RSS/(2n). From
    β = 0, repeat: move by `step` against the gradient of f, keep the k largest entries, and refit
    least squares on those. Stop when β moves by under 1e-4 (times the response's standard
    deviation, if that is under 1, so that small units cannot end the search early).

    If the supports cycle, the search stops, keeps the best one seen, lists the size in `.cycles`
    and warns. Without `step`, each size takes the lowest RSS over the steps 1/L, ¼, ½, 1, 2 and 4,
    where L is the largest eigenvalue of XᵀX/n.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
    >>> islr6.grahtp(X, y, max_size=2).at(2).predictors
    ['Hits', 'CRBI']
    """
    if step is not None and (not isinstance(step, Real) or not 0 < step < np.inf):
        raise ValueError(f"step must be a positive number, not {step!r}.")
    problem = Problem.of(X, y)
    d = problem.svd[1]
    sizes = np.arange(min(size_limit(problem, max_size), len(d)) + 1)
    slopes = np.zeros((len(sizes), problem.p))
    cycles: list[int] = []
    for size in sizes[1:].tolist():
        pursuit = _Pursuit(problem, size)
        if step is None:
            safe_step = problem.n / (problem.n - 1) / d[0] ** 2
            fits = [pursuit.run(rung, LADDER_PATIENCE)[0] for rung in (safe_step, *LADDER)]
            best = _lowest(fits)
        else:
            best, settled = pursuit.run(step, PATIENCE)
            cycles += [] if settled else [size]
        slopes[size] = problem.zero_if_rounding(best.slopes)
    if cycles:
        warnings.warn(
            f"GraHTP with step {step:g} cycles at sizes {cycles}; it kept the best support seen.",
            stacklevel=2,
        )
    return PursuitPath("GraHTP", "size", sizes, problem, slopes, cycles, count_df=sizes.copy)


@dataclass(frozen=True)
class _Fit:
    support: tuple[int, ...]
    slopes: Floats
    descent: Floats  # minus the gradient of f
    rss: float


class _Pursuit:
    """The iteration at one size. Steps that meet the same support share its refit."""

    def __init__(self, problem: Problem, size: int) -> None:
        self.problem, self.size = problem, size
        self.fits: dict[tuple[int, ...], _Fit] = {}
        self.eligible = (problem.lengths > 0) & (problem.original == np.arange(problem.p))
        self.start = self._fit((), np.empty(0))
        self.tolerance = SETTLED / max(1, problem.y_length / np.sqrt(problem.n - 1))

    def run(self, step: float, patience: int) -> tuple[_Fit, bool]:
        """Where the iteration settles and True, or else the best fit that it met and False."""
        current = best = self.start
        seen, waited = set(), 0
        margin = tie_margin(1.0) * min(step, 1)  # a small step shrinks the first move's gaps too
        while waited < patience:
            previous = current
            current = self._refit(previous.slopes + step * previous.descent, margin)
            if np.linalg.norm(current.slopes - previous.slopes) < self.tolerance:
                return current, True
            if current.support in seen:
                break
            seen.add(current.support)
            best = _lowest([best, current])
            waited = 0 if best.support == current.support else waited + 1
        return best, False

    def _refit(self, moved: Floats, margin: float) -> _Fit:
        """Least squares on the largest entries, passing over any aliased with earlier ones."""
        problem = self.problem
        magnitude = np.where(self.eligible, np.abs(moved), -1)
        while (support := _largest(magnitude, self.size, margin)) not in self.fits:
            columns = list(support)
            R, effects, _ = triangular_form(problem, columns)
            suspect = SAFE_DIVISOR * np.abs(R.diagonal()).min() < problem.rounding[columns].max()
            aliased = suspect and set(columns) - set(independent_columns(problem, columns))
            if not aliased:
                self.fits[support] = self._fit(support, back_substitute(R, effects))
                break
            magnitude[list(aliased)] = -1
        return self.fits[support]

    def _fit(self, support: tuple[int, ...], values: Floats) -> _Fit:
        problem, slopes = self.problem, np.zeros(self.problem.p)
        slopes[list(support)] = values
        residual = problem.y - problem.Z[:, list(support)] @ values
        descent = residual @ problem.Z * (problem.n - 1) / problem.n
        return _Fit(support, slopes, descent, float(residual @ residual))


def _largest(magnitude: Floats, size: int, margin: float) -> tuple[int, ...]:
    """The positions of the `size` largest entries, negative ones aside. Ties go to the first."""
    cut = max(np.partition(magnitude, -size)[-size], 0)
    contenders = np.flatnonzero(magnitude >= cut - margin)
    tied = magnitude[contenders] <= cut + margin
    return tuple(np.sort(contenders[np.argsort(tied, kind="stable")[:size]]).tolist())


def _lowest(fits: list[_Fit]) -> _Fit:
    least = min(fit.rss for fit in fits)
    return next(fit for fit in fits if rss_to_beat(fit.rss) <= least)
