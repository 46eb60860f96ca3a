"""The exact lasso and elastic net: a quick proposal, a check, and a careful solver behind it.

The objective is ½‖y − Zβ‖² + l1‖β‖₁ + ½ l2‖β‖², for the standardised predictors Z and response y.
Call Zᵀ(y − Zβ) the predictors' correlations with the residual, and a predictor active if its slope
is not zero. β is the minimum if, and only if, it meets the optimality conditions:

- an active predictor's correlation is l1 sign(β) + l2 β;
- no other predictor's correlation is beyond ±l1.

Every point returned meets them up to rounding error. scikit-learn's solvers are not used because,
on nearly collinear columns, LARS drops predictors and coordinate descent stops short.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from islr6._core.gram import Gram
from islr6._core.inputs import Floats, Integers
from islr6._core.problem import Problem, truncated_svd
from islr6._core.sweeping import lasso_by_sweeping
from islr6._core.tolerances import (
    ARITHMETIC_ERROR,
    SAFE_DIVISOR,
    TIE,
    TINY,
    WORST_VIOLATION,
    largest_first,
)

LOOK_AHEAD = 32  # pairs of penalties tried with one SVD
FEW_PREDICTORS = 40  # up to here, one SVD for several penalties beats a Cholesky solve for each

Solver = Callable[[Integers, Floats, Floats, Floats], tuple[Floats, Floats]]


def solve_path(problem: Problem, l1: Floats, l2: Floats) -> Floats:
    """A row of slopes for each pair of penalties, which are in falling order."""
    carefully, zeros = partial(solve_by_svd, problem), np.zeros(problem.p)
    if l2.any() and problem.p <= FEW_PREDICTORS:
        return search_signs(problem, carefully, np.zeros((len(l1), problem.p)), l1, l2)
    path = _net_by_cholesky(problem, l1, l2) if l2.any() else lasso_by_sweeping(problem, l1)
    for m in np.flatnonzero(~is_optimal(problem, path, l1, l2)):
        # Start from the proposal or from the point before, whichever has the lower objective.
        starts = np.array([path[m - 1] if m else zeros, path[m]])
        penalty = l1[m] * np.abs(starts) + l2[m] * starts**2 / 2
        start = starts[[np.nanargmin(problem.rss(starts) / 2 + penalty.sum(axis=1))]]
        path[[m]] = search_signs(problem, carefully, start, l1[[m]], l2[[m]])
    return path


def is_optimal(problem: Problem, path: Floats, l1: Floats, l2: Floats) -> np.ndarray:
    """Whether each row of slopes meets the optimality conditions, judged on Z and not on ZᵀZ."""
    correlations = (problem.y - path @ problem.Z.T) @ problem.Z
    gaps = np.abs(correlations - l1[:, None] * np.sign(path) - l2[:, None] * path)
    violations = gaps - l1[:, None] * (path == 0)
    return np.asarray((violations <= problem.rounding + ARITHMETIC_ERROR).all(axis=1))


def search_signs(problem: Problem, solve: Solver, path: Floats, l1: Floats, l2: Floats) -> Floats:
    """Fill `path` with the slopes at each pair of penalties in turn, by guessing their signs.

    Once the signs are known, the first condition is a linear system. So take those of `path[0]`,
    `solve`, and mend them until the slopes bear them out and the second condition holds. Each
    step lowers the objective, so the search ends.
    """
    slopes, signs = path[0].copy(), np.sign(path[0])
    path[0] = 0
    done, allowed, latest = 0, ARITHMETIC_ERROR, np.zeros(problem.p)
    tried: set[bytes] = set()
    while done < len(l1):
        active = signs.nonzero()[0]
        targets, correlations = solve(active, signs[active], l1[done:], l2[done:])
        # An active predictor fails by its sign, and any other by its correlation.
        excess = np.abs(correlations) - l1[done : done + len(targets), None] - problem.rounding
        fails = excess > allowed
        fails[:, active] = targets * signs[active] <= 0

        if passed := int(next(iter(fails.nonzero()[0]), len(fails))):
            path[done : done + passed, active] = targets[:passed]
            slopes[active] = targets[passed - 1]
            earlier = correlations[passed - 2] if passed > 1 else latest
            latest = correlations[passed - 1]
            done, allowed, tried = done + passed, ARITHMETIC_ERROR, set()

        if passed == len(fails):
            if 1 < done < len(l1):  # letting in those who are heading past l1 often saves a solve
                expected = (2 * latest - earlier) * (signs == 0) * (l2[done] > SAFE_DIVISOR)
                _enter(signs, expected, np.abs(expected) > l1[done], l2[done])
        elif (wrong_sign := fails[passed, active]).any():
            _leave(slopes, signs, active, targets[passed], wrong_sign)
        else:
            # Only rounding error can lead back to the same guess, so allow for more of it.
            if signs.tobytes() in tried and (allowed := 10 * allowed) > WORST_VIOLATION:
                raise np.linalg.LinAlgError("The predictors are too nearly collinear at this λ.")
            tried.add(signs.tobytes())
            slopes[active] = targets[passed]
            _enter(
                signs, correlations[passed], fails[passed] & (excess[passed] > allowed), l2[done]
            )
    return path


def _enter(signs: Floats, correlations: Floats, candidates: np.ndarray, l2: float) -> None:
    """Give the most correlated of the candidates their signs."""
    entering = candidates.nonzero()[0]
    # A ridge term keeps the system solvable whoever enters, so the model may double at a step.
    most = max(int(np.count_nonzero(signs)), 10) if l2 > SAFE_DIVISOR else 1
    if len(entering) > most:
        entering = entering[largest_first(np.abs(correlations[entering]))[:most]]
    signs[entering] = np.sign(correlations[entering])


def _leave(
    slopes: Floats, signs: Floats, active: Integers, target: Floats, crossing: np.ndarray
) -> None:
    """Move the active slopes towards `target` until one reaches zero, and let that one go."""
    here = slopes[active]
    fractions = np.abs(here[crossing]) / (np.abs(here - target)[crossing] + TINY)
    slopes[active] += fractions.min() * (target - here)
    leaving = active[crossing][fractions <= fractions.min() * (1 + TIE)]
    slopes[leaving] = signs[leaving] = 0


def solve_by_svd(
    problem: Problem, active: Integers, signs: Floats, l1: Floats, l2: Floats
) -> tuple[Floats, Floats]:
    """The active slopes and all the correlations, if the signs are as given, however collinear Z.

    Each has a row for each of the first few pairs of penalties.
    """
    l1, l2 = l1[:LOOK_AHEAD, None], l2[:LOOK_AHEAD, None]
    U, d, V = truncated_svd(problem.Z[:, active], problem.rounding[active])
    rotated = (d * (problem.y @ U) - l1 * (signs @ V)) / (d * d + l2)
    slopes = rotated @ V.T
    if len(d) < len(active):
        # Along this direction the fit stays put and the L1 norm falls. Only l2 limits the move.
        downhill = V @ (signs @ V) - signs
        downhill -= V @ (downhill @ V)
        if np.linalg.norm(downhill) > 2 * ARITHMETIC_ERROR:
            slopes += l1 / (l2 + TINY**0.5) * downhill
    return slopes, (problem.y - (rotated * d) @ U.T) @ problem.Z


def _net_by_cholesky(problem: Problem, l1: Floats, l2: Floats) -> Floats:
    """A proposal for the elastic net's path, with zeros from where the Gram matrix fails it."""
    path, solve = np.zeros((len(l1), problem.p)), Gram(problem).solve_with_signs
    with suppress(np.linalg.LinAlgError):
        search_signs(problem, solve, path, l1, l2)
    return path
