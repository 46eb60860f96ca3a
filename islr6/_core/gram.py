"""The Gram matrix ZᵀZ. It is quick to work with, but it squares Z's condition number."""

from collections.abc import Callable

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from islr6._core.inputs import Floats, Integers
from islr6._core.problem import Problem
from islr6._core.tolerances import SAFE_DIVISOR, SMALLEST_PIVOT


class Gram:
    """ZᵀZ. For a wide Z it would dwarf the data, so its parts are worked out when needed."""

    def __init__(self, problem: Problem) -> None:
        self.Z = Z = problem.Z
        self.whole = Z.T @ Z if problem.p <= 4 * len(Z) else None
        self.with_y = problem.y @ Z

    def column(self, j: int) -> Floats:
        return self.Z[:, j] @ self.Z if self.whole is None else self.whole[j]

    def solve_with_signs(
        self, active: Integers, signs: Floats, l1: Floats, l2: Floats
    ) -> tuple[Floats, Floats]:
        """As `active_set.solve_by_svd`, but by Cholesky, and for the first penalties alone."""
        right = self.with_y[active] - l1[0] * signs
        if self.whole is not None and len(active) <= len(self.Z):
            rows = self.whole[active]
            slopes = _inverse(rows.take(active, axis=1), l2[0])(right)
            return slopes[None], (self.with_y - slopes @ rows)[None]
        Z = self.Z[:, active]
        if len(active) > len(Z) and l2[0] > SAFE_DIVISOR:
            slopes = _solve_wide(Z, l2[0], right)
        else:
            slopes = _inverse(Z.T @ Z, l2[0])(right)
        return slopes[None], (self.with_y - Z @ slopes @ self.Z)[None]


def _solve_wide(Z: Floats, l2: float, right: Floats) -> Floats:
    """Solve (ZᵀZ + l2 I) x = `right` by Woodbury's identity, with one equation for each row."""
    inverse, x = _inverse(Z @ Z.T, l2), np.zeros(len(right))
    for _ in range(2):  # dividing by l2 loses digits, and a second pass wins them back
        remainder = right - Z @ x @ Z - l2 * x
        x += (remainder - inverse(Z @ remainder) @ Z) / l2
    return x


def _inverse(matrix: Floats, l2: float) -> Callable[[Floats], Floats]:
    """A function that multiplies by (`matrix` + l2 I)⁻¹. The matrix is overwritten."""
    if not len(matrix):
        return np.copy
    matrix.flat[:: len(matrix) + 1] += l2
    factor, failed = dpotrf(matrix.T, lower=True, clean=False, overwrite_a=True)
    if failed or factor.diagonal().min() ** 2 < SMALLEST_PIVOT:
        raise np.linalg.LinAlgError("The Gram matrix of the active predictors is singular.")
    return lambda right: dpotrs(factor, right, lower=True)[0]
