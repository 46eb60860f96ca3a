"""The lasso's whole path, by sweeping the Gram matrix. `active_set` has the notation."""

from bisect import bisect_right

import numpy as np
from scipy.linalg.blas import daxpy

from islr6._core.gram import Gram
from islr6._core.inputs import Floats
from islr6._core.problem import Problem
from islr6._core.tolerances import ARITHMETIC_ERROR, SMALLEST_PIVOT, TINY, first_largest

KNOTS_PER_PREDICTOR = 4  # a path has one or two for each that it can hold, unless rounding loops


def lasso_by_sweeping(problem: Problem, l1: Floats) -> Floats:
    """The lasso's slopes at each of the falling penalties `l1`, found by following its path.

    The path is linear between its knots, the penalties at which a predictor enters or leaves
    (Osborne, Presnell and Turlach, 2000). At penalty λ, a − λb holds the slope of each active
    predictor and the correlation of each other one with the residual. So the next knot is the
    largest λ at which a slope reaches 0 or a correlation reaches ±λ. Fill in the path down to
    it, sweep that predictor in or out, and repeat.

    This is a proposal, for `active_set.solve_path` to check. Rows that it does not reach are 0.
    """
    lines, signs = np.zeros((len(l1), 3, problem.p)), np.zeros(problem.p)
    table = _SweptTable(problem, KNOTS_PER_PREDICTOR * min(problem.Z.shape))
    a, b, rising, done = table.a, table.b, (-l1).tolist(), 0
    # A copy never enters: it ties with its original, and rounding must not break that tie.
    negligible = np.where(problem.original == np.arange(problem.p), problem.rounding, np.inf)
    while table.sweeps < len(table.pivots):
        # At λ = 0 the value is a, so its sign shows who must enter or leave on the way there.
        heading = np.sign(a)
        changes = (heading != signs) & (np.abs(a) > negligible)
        knots = changes * a / (b + heading * table.inactive + TINY)
        j = first_largest(knots)

        reached = bisect_right(rising, ARITHMETIC_ERROR - knots.item(j))
        lines[done:reached] = table.line
        if (done := max(done, reached)) == len(l1):
            break

        if signs[j]:
            table.sweep(j, table.column(j))
            b[j] -= signs[j]
            signs[j] = 0
        elif (column := table.column(j))[j] > SMALLEST_PIVOT:
            signs[j] = heading[j]
            b[j] += signs[j]
            table.sweep(j, column)
        else:  # aliased with the active predictors, so its correlation is rounding error
            a[j] = 0
    return (lines[:, 0] - l1[:, None] * lines[:, 1]) * (1 - lines[:, 2])


class _SweptTable:
    """The Gram matrix, swept on the active predictors (Goodnight, 1979), and two more columns.

    Before sweeping, `a` is Zᵀy and `b` holds the active predictors' signs. A sweep on j replaces
    row and column j, and subtracts a matrix of rank one from the rest. Only one column is read
    at each knot, so those matrices are kept as vectors and applied to that column alone.
    """

    def __init__(self, problem: Problem, most_sweeps: int) -> None:
        self.gram = Gram(problem)
        self.line = np.array([self.gram.with_y, np.zeros(problem.p), np.ones(problem.p)])
        self.a, self.b, self.inactive = self.line
        self.never_swept = np.ones(problem.p)
        self.vectors, self.pivots = np.empty((most_sweeps, problem.p)), np.empty(most_sweeps)
        self.sweeps = 0

    def column(self, j: int) -> Floats:
        vectors = self.vectors[: self.sweeps]
        subtracted = (vectors[:, j] / self.pivots[: self.sweeps]) @ vectors
        if self.never_swept[j]:
            return self.gram.column(j) * self.never_swept - subtracted
        return -subtracted

    def sweep(self, j: int, column: Floats) -> None:
        """Sweep predictor j in, or out if it is in, given its column."""
        pivot, column[j] = column.item(j), -1 if self.inactive[j] else 1
        for side in self.a, self.b:
            multiple, side[j] = side.item(j) / pivot, 0
            daxpy(column, side, len(side), -multiple)  # side -= multiple * column, in place
        self.vectors[: self.sweeps, j] = self.never_swept[j] = 0
        self.vectors[self.sweeps], self.pivots[self.sweeps] = column, pivot
        self.inactive[j] = 1 - self.inactive[j]
        self.sweeps += 1
