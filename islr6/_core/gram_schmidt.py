"""Least squares built up one column at a time by Gram-Schmidt, and taken apart again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from islr6._core.inputs import Floats, Integers
from islr6._core.problem import Problem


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
        column = self.Z[:, j]
        scaled = column / (column @ column)
        coefficients = scaled @ self.Z
        coefficients[j] = 1
        weights = np.vstack(
            [self.weights - np.outer(self.weights[:, j], coefficients), coefficients]
        )
        Z, y = self.Z - np.outer(column, coefficients), self.y - column * (scaled @ self.y)
        return GramSchmidt((*self.chosen, j), Z, y, weights, self.own_rounding)

    def enter_all(self, columns: Iterable[int]) -> "GramSchmidt":
        """Enter these columns in turn, passing over each that the earlier ones explain."""
        fit = self
        for j in columns:
            if fit.usable[j]:
                fit = fit.enter(int(j))
        return fit


class Elimination:
    """A least-squares fit on independent `columns`, from which they can be dropped in turn.

    With Z = QR, slope j is row j of R⁻¹ times the `effects` Qᵀy. That row points along what only
    column j explains, so dropping j loses the effects' part in that direction.
    """

    def __init__(self, problem: Problem, columns: Sequence[int]) -> None:
        self.columns = list(columns)
        Q, R = np.linalg.qr(problem.Z[:, self.columns])
        self.inverse, self.effects = np.linalg.inv(R), problem.y @ Q

    def losses(self) -> Floats:
        """The square root of the rise in RSS if each of `columns` were dropped next."""
        return np.abs(self.inverse @ self.effects) / np.linalg.norm(self.inverse, axis=1)

    def drop(self, column: int) -> float:
        """Drop a column, and give the rise in RSS."""
        j = self.columns.index(column)
        lost = self.inverse[j] / np.linalg.norm(self.inverse[j])
        self.columns = self.columns[:j] + self.columns[j + 1 :]
        rest, effect = np.delete(self.inverse, j, axis=0), lost @ self.effects
        self.inverse, self.effects = (
            rest - np.outer(rest @ lost, lost),
            self.effects - effect * lost,
        )
        return float(effect**2)


def independent_columns(problem: Problem, columns: Iterable[int]) -> list[int]:
    """Those of `columns` that are not constant or aliased with earlier ones."""
    columns = list(columns)
    fit = GramSchmidt.of(problem, columns)
    return [columns[j] for j in fit.enter_all(range(len(columns))).chosen]


def fit_columns(problem: Problem, columns: Sequence[int]) -> Floats:
    """Least-squares slopes on independent columns, with zeros for all the others."""
    return fit_prefixes(problem, columns)[-1]


def fit_prefixes(problem: Problem, order: Sequence[int]) -> Floats:
    """Row k holds the least-squares slopes on the first k of `order`. One QR serves them all."""
    Q, R = np.linalg.qr(problem.Z[:, list(order)])
    effects = np.triu(np.outer(problem.y @ Q, np.ones(len(order))))
    slopes = np.zeros((len(order) + 1, problem.p))
    slopes[1:, list(order)] = np.linalg.solve(R, effects).T
    return problem.zero_if_rounding(slopes)


def full_model(problem: Problem, who: str) -> list[int]:
    """The columns of the model with every predictor, for a method `who` that needs it."""
    if (p := np.count_nonzero(problem.lengths)) >= problem.n:
        raise ValueError(
            f"{who} needs more rows than predictors, and has {problem.n} rows for {p}. "
            "Use forward, ridge, lasso, pcr or pls."
        )
    return independent_columns(problem, range(problem.p))
