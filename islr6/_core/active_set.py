"""The exact solver behind the lasso and the elastic net.

It minimises ½‖y − Zb‖² + l1‖b‖₁ + ½ l2‖b‖². Once the signs of b are known, that is a linear
system. So guess the signs, solve, and check the optimality conditions: each coefficient has its
guessed sign, and no predictor left out has a correlation with the residual above l1. Mend the
guess if they fail. One SVD solves for all the penalties that share a guess.

Every point returned has passed that check. scikit-learn's solvers are not used because, on
nearly collinear columns, LARS drops predictors and coordinate descent stops short.
"""

import numpy as np

from islr6._core.inputs import Floats
from islr6._core.problem import Problem, truncated_svd
from islr6._core.tolerances import first_largest

LOOK_AHEAD = 8  # penalties tried at once with one guess


def solve_path(problem: Problem, l1: Floats, l2: Floats) -> Floats:
    """A row of slopes for each pair of penalties, which are in falling order."""
    path = np.zeros((len(l1), problem.p))
    slopes, signs = np.zeros(problem.p), np.zeros(problem.p)
    done, slack = 0, 1e-14
    tried: set[bytes] = set()
    while done < len(l1):
        active = np.flatnonzero(signs)
        ahead = slice(done, done + LOOK_AHEAD)
        targets, residuals = _solve(problem, active, signs[active], l1[ahead], l2[ahead])
        pull = residuals @ problem.Z
        pull[:, active] = 0
        excess = np.abs(pull) - l1[ahead, None] - problem.rounding - slack
        wrong_sign = targets * signs[active] <= 0
        failed = np.asarray(wrong_sign.any(axis=1) | (excess > 0).any(axis=1))

        passed = int(failed.argmax()) if failed.any() else len(failed)
        if passed:
            path[done : done + passed, active] = targets[:passed]
            slopes[active] = targets[passed - 1]
            done, slack, tried = done + passed, 1e-14, set()
        if passed == len(failed):
            continue

        if wrong_sign[passed].any():
            # Walk towards the target until a coefficient reaches zero, and let that one go.
            start, target, crossing = slopes[active], targets[passed], wrong_sign[passed]
            fractions = np.abs(start[crossing]) / (np.abs(start - target)[crossing] + 1e-300)
            slopes[active] += fractions.min() * (target - start)
            leaving = active[crossing][fractions <= fractions.min() * (1 + 1e-12)]
            slopes[leaving] = signs[leaving] = 0
            continue

        slopes[active] = targets[passed]
        if signs.tobytes() in tried:  # the objective falls at each step, so only rounding loops
            slack *= 10
            if slack > 1e-7:
                raise ValueError("The predictors are too nearly collinear to solve at this λ.")
        tried.add(signs.tobytes())
        if l2[done] > 1e-6:  # the ridge term keeps the system solvable, whoever enters
            entering = np.flatnonzero(excess[passed] > 0)
        else:
            entering = np.array(
                [first_largest(np.where(excess[passed] > 0, abs(pull[passed]), -1))]
            )
        signs[entering] = np.sign(pull[passed, entering])
    return path


def _solve(
    problem: Problem, active: np.ndarray, signs: Floats, l1: Floats, l2: Floats
) -> tuple[Floats, Floats]:
    """The active slopes and the residuals at each pair of penalties, taking the signs as given."""
    U, d, V = truncated_svd(problem.Z[:, active], problem.rounding[active])
    rotated = (d * (problem.y @ U) - l1[:, None] * (signs @ V)) / (d * d + l2[:, None])
    targets = rotated @ V.T
    if len(d) < len(active):
        # Along this direction the fit stays put and the L1 norm falls. Only l2 limits the move.
        downhill = V @ (signs @ V) - signs
        downhill -= V @ (downhill @ V)
        if downhill @ downhill > 1e-26:
            targets += (l1 / np.maximum(l2, 1e-50))[:, None] * downhill
    return targets, problem.y - (rotated * d) @ U.T
