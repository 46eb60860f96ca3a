"""One fit of a method as a student may have made it, soundly or not."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np


@dataclass(frozen=True, eq=False)
class Refit:
    """`method` at λ or M = `tuning`, in scikit-learn's units, fitted to the rows `fit_on`.

    Our own methods always standardise on the rows that they fit, and a student's may not. So
    `scale_on` gives the rows for the means and SDs, and `scaled` the columns that are divided.
    """

    method: str
    tuning: float
    x: np.ndarray
    y: np.ndarray
    fit_on: np.ndarray
    scale_on: np.ndarray | None = None
    scaled: bool | np.ndarray = True
    ddof: int = 0

    def mse(self, rows: np.ndarray, *, rescaled: bool = False, rotated: bool = False) -> float:
        """The error on these rows. A mistake scales them, or finds their components, afresh."""
        z = self._standardised(rows) if rescaled else self._z
        scores, slopes = z[rows] - self._z[self.fit_on].mean(axis=0), self.slopes
        if rotated:
            scores = z[rows] - z[rows].mean(axis=0)
            count = min(int(self.tuning), len(rows) - 1)
            slopes = _axes(scores)[:count].T @ _axes(self._centred)[:count] @ slopes
        return float(np.mean((self.y[rows] - self.y[self.fit_on].mean() - scores @ slopes) ** 2))

    @cached_property
    def slopes(self) -> np.ndarray:
        """The slopes of the standardised columns."""
        z, y = self._centred, self.y[self.fit_on] - self.y[self.fit_on].mean()
        U, d, Vt = np.linalg.svd(z, full_matrices=False)
        count = np.linalg.matrix_rank(z)
        if self.method in ("pcr", "pls"):
            count = min(int(self.tuning), count)
        if self.method == "lasso" and self.tuning:
            from sklearn.linear_model import Lasso

            return Lasso(self.tuning).fit(z, y).coef_
        if self.method == "pls" and count:
            from sklearn.cross_decomposition import PLSRegression

            return PLSRegression(count, scale=False).fit(z, y).coef_.ravel()
        # Least squares, ridge and PCR differ only in how they weigh the principal components.
        penalty = self.tuning if self.method == "ridge" else 0
        return (y @ U * d)[:count] / (d[:count] ** 2 + penalty) @ Vt[:count]

    @cached_property
    def _z(self) -> np.ndarray:
        return self._standardised(self.fit_on if self.scale_on is None else self.scale_on)

    @property
    def _centred(self) -> np.ndarray:
        return self._z[self.fit_on] - self._z[self.fit_on].mean(axis=0)

    def _standardised(self, rows: np.ndarray) -> np.ndarray:
        sd = self.x[rows].std(axis=0, ddof=self.ddof)
        return (self.x - self.x[rows].mean(axis=0)) / np.where(self.scaled & (sd > 0), sd, 1)


def _axes(z: np.ndarray) -> np.ndarray:
    """The principal axes, in rows, with scikit-learn's signs."""
    Vt = np.linalg.svd(z, full_matrices=False)[2]
    return Vt * np.sign(np.take_along_axis(Vt, abs(Vt).argmax(axis=1)[:, None], axis=1))
