"""The standardised regression problem that every method solves."""

from functools import cached_property

import numpy as np
import pandas as pd
from scipy.linalg.lapack import dtpqrt

from islr6._core.copies import arbitrary_direction, merge_copies
from islr6._core.inputs import Data, Floats, Integers, Table, as_frame, check_data, listed
from islr6._core.tolerances import ARITHMETIC_ERROR, FURTHEST_COPY, SAFE_DIVISOR, STORAGE_ERROR

MOST_CHECKSUMS = 1000


class Problem:
    """Predictors `Z` and response `y`, centred and scaled to length 1.

    So TSS is 1, and units and offsets are gone. Every method depends on the data only through
    inner products of these columns. A tall table is therefore replaced by its triangular QR
    factor, which has the same inner products in p + 1 rows.

    `rounding` is the rounding error that each column of `Z` may carry. Whatever is shorter than
    that counts as zero, and nothing else does. A constant column is all zeros, and one that is an
    earlier one in other units is exactly its `original`, or minus it.
    """

    def __init__(self, data: Data, rows: Integers | slice = slice(None)) -> None:
        X = data.X[rows]
        self.n, self.p = n, p = X.shape
        if n < 2:
            raise ValueError(f"A fit needs at least 2 rows, and X has {n}.")
        self.names, self.named = data.names, data.named
        self.attrs = data.attrs  # what `design` recorded about the factors
        table = np.empty((n, p + 1), order="F")
        table[:, :p], table[:, p] = X, data.y[rows]
        means, lengths, rounding = _standardise(table)
        self.means, self.y_mean = means[:p], float(means[p])
        self.lengths, self.y_length = lengths[:p], float(lengths[p])
        self.rounding, self.y_rounding = rounding[:p], float(rounding[p])
        # Of evenly spaced rows, by which they can be known again.
        self.checksums = table[:: 1 + n // MOST_CHECKSUMS] @ arbitrary_direction(p + 1)
        if n > p + 1:  # QR under a zero R, which on a tall table is quicker than a plain QR
            R, panel = np.zeros((p + 1, p + 1), order="F"), min(p + 1, 8 if p < 100 else 32)
            table = dtpqrt(0, panel, R, table, overwrite_a=True, overwrite_b=True)[0]
        self.Z, self.y = table[:, :p], table[:, p]
        self.original = merge_copies(self.Z, X, self.means, self.lengths)

    @classmethod
    def of(cls, X: Table, y: Table) -> "Problem":
        """The problem of X and y. Cross-validation passes a fold's own in place of X."""
        return X if isinstance(X, cls) else cls(check_data(X, y))

    @property
    def y_sd(self) -> float:
        """The response's standard deviation with divisor n, or 1 if it is constant."""
        return self.y_length / np.sqrt(self.n) or 1.0

    @cached_property
    def svd(self) -> tuple[Floats, Floats, Floats]:
        """U, d and V with Z = U diag(d) Vᵀ, without the directions that are rounding error."""
        U, d, V = truncated_svd(self.Z, self.rounding)
        V[self.lengths == 0] = 0
        return U, d, V

    @cached_property
    def least_rss(self) -> float:
        """RSS / TSS of least squares on every predictor."""
        U, d, V = self.svd
        return float(self.rss(V @ (self.y @ U / d)))

    def residual_rounding(self, slopes: Floats) -> Floats:
        """The rounding error in the residuals of each row of slopes. Within it a fit is perfect."""
        return self.y_rounding + np.abs(slopes) @ self.rounding

    def rss(self, slopes: Floats) -> Floats:
        """RSS / TSS for each row of standardised slopes; exactly 0 for a perfect fit."""
        squares = ((self.y - slopes @ self.Z.T) ** 2).sum(axis=-1)
        return np.where(squares > self.residual_rounding(slopes) ** 2, squares, 0.0)

    def zero_if_rounding(self, slopes: Floats) -> Floats:
        """Least-squares slopes, with those that are only rounding error set to exactly 0."""
        # Correlated predictors magnify the response's rounding error in their slopes.
        return np.where(np.abs(slopes) > self.y_rounding + 20 * ARITHMETIC_ERROR, slopes, 0.0)

    def vif(self, columns: list[int] | slice = slice(None)) -> pd.Series:
        """Each column's variance inflation factor among these. It is infinite if aliased."""
        _, d, V = truncated_svd(self.Z[:, columns], self.rounding[columns])
        # The diagonal of the inverse correlation matrix, in place of a regression per predictor.
        vif = pd.Series(((V / d) ** 2).sum(axis=1), self.names[columns])
        return vif.mask((V**2).sum(axis=1) < 1 - SAFE_DIVISOR, np.inf)

    def match(self, X: Table) -> pd.DataFrame:
        """The predictors in their fitted order: by name, or by position if there are no names."""
        frame = as_frame(X, "X")
        if frame.columns.equals(self.names):
            return frame
        if isinstance(X, pd.DataFrame | pd.Series) and (
            self.named or self.names.isin(frame.columns).all()
        ):
            if len(missing := self.names.difference(frame.columns, sort=False)):
                raise ValueError(f"X lacks {listed(missing)}, which the model was fitted with.")
            return frame[self.names]
        if frame.shape[1] != self.p:
            raise ValueError(f"X has {frame.shape[1]} columns, and the model has {self.p}.")
        return frame

    def is_drawn_from(self, X: Floats, y: Floats) -> bool:
        """Whether the rows that were fitted are among these, in any order, and as they are here."""
        direction, lengths = arbitrary_direction(self.p + 1), np.append(self.lengths, self.y_length)
        weights = direction / np.where(lengths, lengths, np.inf)
        given = np.sort((X - self.means) @ weights[:-1] + (y - self.y_mean) * weights[-1])
        slack = FURTHEST_COPY / np.sqrt(self.n) + self.y_rounding + self.rounding.sum()
        first, last = given.searchsorted([self.checksums - slack, self.checksums + slack])
        return bool((first < last).all())

    def original_units(self, slopes: Floats) -> Floats:
        per_unit = self.y_length / np.where(self.lengths > 0, self.lengths, np.inf)
        return slopes * per_unit + 0.0  # adding 0.0 turns -0.0 into 0.0


def truncated_svd(Z: Floats, rounding: Floats) -> tuple[Floats, Floats, Floats]:
    U, d, Vt = np.linalg.svd(Z, full_matrices=False)
    real = d * d > Vt**2 @ rounding**2
    return U[:, real], d[real], Vt[real].T


def squared_errors(predicted: Floats, y: Floats, rows: Integers | slice = slice(None)) -> Floats:
    """For each column of predictions of `y[rows]`. Rounding counts as 0, so exact fits tie."""
    squares = predicted - y[rows, None]
    squares *= squares
    squares[squares <= (ARITHMETIC_ERROR * np.abs(y).max()) ** 2] = 0
    return squares


def _standardise(table: Floats) -> tuple[Floats, Floats, Floats]:
    """Centre each column and scale it to length 1, in place. Gives means, lengths and rounding."""
    # Dividing by a power of two is exact, and keeps the squares of huge or tiny units in range.
    units = np.ldexp(0.5, np.frexp(np.maximum(table.max(axis=0), -table.min(axis=0)))[1])
    table /= units
    means = table.sum(axis=0) / len(table)
    table -= means
    table -= table.sum(axis=0) / len(table)  # a large offset leaves a remainder after one pass
    lengths = np.sqrt(np.einsum("ij,ij->j", table, table))
    # Values are stored to a few ulps of their size, offset included; arithmetic adds the rest.
    stored = STORAGE_ERROR * np.abs(means) * np.sqrt(len(table))
    varies = lengths > stored
    divisor = np.where(varies, lengths, np.inf)
    table /= divisor
    return means * units, lengths * varies * units, stored / divisor + ARITHMETIC_ERROR
