"""Least squares built up one column at a time by Gram-Schmidt, and taken apart again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg.blas import dgemm
from scipy.linalg.lapack import dgeqrf, dtrtrs

from islr6._core.inputs import Floats, Integers
from islr6._core.problem import Problem

BLOCK = 64  # columns entered at a time


@dataclass(frozen=True)
class GramSchmidt:
    """What is left of the response and of every column after regression on the `chosen` ones."""

    chosen: tuple[int, ...]
    Z: Floats
    y: Floats
    weights: Floats  # column j holds the coefficients of predictor j on the chosen ones
    own_rounding: Floats

    @classmethod
    def start(cls, Z: Floats, y: Floats, own_rounding: Floats) -> "GramSchmidt":
        return cls((), Z, y, np.empty((0, len(own_rounding))), own_rounding)

    @classmethod
    def of(
        cls, problem: Problem, columns: list[int] | Integers | slice = slice(None)
    ) -> "GramSchmidt":
        """Start on a problem, or on some of its columns, which are then numbered from 0."""
        return cls.start(problem.Z[:, columns], problem.y, problem.rounding[columns])

    @cached_property
    def lengths(self) -> Floats:
        return np.sqrt(np.einsum("ij,ij->j", self.Z, self.Z))

    @cached_property
    def rounding(self) -> Floats:
        """The rounding error in what is left of each column: its own and the chosen ones'."""
        return self.own_rounding + self.own_rounding[list(self.chosen)] @ np.abs(self.weights)

    @cached_property
    def usable(self) -> np.ndarray:
        """False for a column that the chosen ones explain, up to rounding."""
        return self.lengths > self.rounding

    @property
    def rss(self) -> float:
        return float(self.y @ self.y)

    def gains(self) -> Floats:
        """The square root of the fall in RSS if each column entered next; -1 where it cannot."""
        out = np.full(len(self.own_rounding), -1.0)
        return np.divide(np.abs(self.y @ self.Z), self.lengths, out=out, where=self.usable)

    def enter(self, j: int) -> "GramSchmidt":
        length = self.lengths[j]
        return self._enter([j], self.Z[:, j, None] / length, np.array([[1 / length]]))

    def enter_all(self, columns: Iterable[int]) -> "GramSchmidt":
        """Enter these columns in turn, passing over each that the earlier ones explain."""
        fit, waiting = self, np.fromiter(columns, np.intp)
        while len(waiting := waiting[fit.usable[waiting]]):
            # One QR enters a whole block, as far as the first column that may be aliased.
            block = waiting[: min(BLOCK, len(fit.Z))]
            Q, R = np.linalg.qr(fit.Z[:, block])
            size = _leading(np.abs(R.diagonal()) > fit.rounding[block])
            inverse = back_substitute(R[:size, :size], np.eye(size))
            size = _leading(fit.rounding[block[:size]] @ np.abs(inverse) < 1)
            fit = fit._enter(block[:size].tolist(), Q[:, :size], inverse[:size, :size])
            waiting = waiting[size:]
        return fit

    def _enter(self, columns: list[int], Q: Floats, inverse: Floats) -> "GramSchmidt":
        """Enter columns whose remainders are QR, given Q and R⁻¹."""
        parts = Q.T @ self.Z
        coefficients = inverse @ parts
        coefficients[:, columns] = np.eye(len(columns))
        earlier = _minus_product(self.weights, self.weights[:, columns], coefficients)
        Z, y = _minus_product(self.Z, Q, parts), self.y - Q @ (self.y @ Q)
        weights = np.concatenate([earlier, coefficients])
        return GramSchmidt((*self.chosen, *columns), Z, y, weights, self.own_rounding)


def _leading(flags: np.ndarray) -> int:
    """How many flags come before the first that is False; the very first counts regardless."""
    return 1 + int(np.logical_and.accumulate(flags[1:]).sum())


def _minus_product(A: Floats, B: Floats, C: Floats) -> Floats:
    """A − BC, without the time and memory that BC itself would take."""
    return dgemm(-1, B, C, 1, A) if A.size else A


class Elimination:
    """A least-squares fit on independent `columns`, from which they can be dropped in turn.

    With Z = QR, slope j is row j of R⁻¹ times the `effects` Qᵀy. That row points along what only
    column j explains, so dropping j loses the effects' part in that direction.
    """

    def __init__(self, problem: Problem, columns: Sequence[int]) -> None:
        self.columns = list(columns)
        R, self.effects, _ = triangular_form(problem, columns)
        self.inverse = back_substitute(R, np.eye(len(R)))

    def losses(self) -> Floats:
        """The square root of the rise in RSS if each of `columns` were dropped next."""
        return np.abs(self.inverse @ self.effects) / np.sqrt((self.inverse**2).sum(axis=1))

    def joint_loss(self, columns: list[int]) -> float:
        """As one of the `losses`, but if these columns were dropped together."""
        directions = np.linalg.qr(self.inverse[np.isin(self.columns, columns)].T)[0]
        return float(np.linalg.norm(self.effects @ directions))

    def drop(self, j: int) -> int:
        """Drop the jth of `columns`, and return it."""
        lost = self.inverse[j] / np.linalg.norm(self.inverse[j])
        rest = np.concatenate([self.inverse[:j], self.inverse[j + 1 :]])
        self.inverse = _minus_product(rest, rest @ lost[:, None], lost[None])
        self.effects -= lost * (lost @ self.effects)
        return self.columns.pop(j)


def independent_columns(problem: Problem, columns: Iterable[int]) -> list[int]:
    """Those of `columns` that are not constant or aliased with earlier ones."""
    columns = list(columns)
    fit = GramSchmidt.of(problem, columns)
    return [columns[j] for j in fit.enter_all(range(len(columns))).chosen]


def triangular_form(problem: Problem, columns: Sequence[int]) -> tuple[Floats, Floats, float]:
    """With Z = QR on these columns: R in an upper triangle, the effects Qᵀy, and the RSS."""
    k = len(columns)
    table = np.zeros((max(len(problem.y), k + 1), k + 1), order="F")
    table[: len(problem.y), :k], table[: len(problem.y), k] = problem.Z[:, list(columns)], problem.y
    # LAPACK's own QR, since NumPy's takes several times as long on a small table.
    factor = dgeqrf(table, lwork=BLOCK * (k + 1), overwrite_a=True)[0]
    return factor[:k, :k], factor[:k, k], float(factor[k, k] ** 2)


def back_substitute(R: Floats, right: Floats) -> Floats:
    """Solve R x = `right` for a triangular R. What lies under its diagonal is ignored."""
    return dtrtrs(R, right)[0] if len(R) else right


def fit_columns(problem: Problem, columns: Sequence[int]) -> Floats:
    """Least-squares slopes on independent columns, with zeros for all the others."""
    R, effects, _ = triangular_form(problem, columns)
    slopes = np.zeros(problem.p)
    slopes[list(columns)] = back_substitute(R, effects)
    return problem.zero_if_rounding(slopes)


def fit_prefixes(problem: Problem, order: Sequence[int]) -> Floats:
    """Row k holds the least-squares slopes on the first k of `order`. One QR serves them all."""
    R, effects, _ = triangular_form(problem, order)
    slopes = np.zeros((len(order) + 1, problem.p))
    slopes[1:, list(order)] = back_substitute(R, np.triu(np.outer(effects, np.ones(len(R))))).T
    return problem.zero_if_rounding(slopes)


def full_model(problem: Problem, who: str) -> list[int]:
    """The columns of the model with every predictor, for a method `who` that needs it."""
    if (p := np.count_nonzero(problem.lengths)) >= problem.n:
        raise ValueError(
            f"{who} needs more rows than predictors, and has {problem.n} rows for {p}. "
            "Use forward, ridge, lasso, pcr or pls."
        )
    return independent_columns(problem, range(problem.p))
