"""What a model leaves unexplained, row by row."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from islr6._core.inputs import Floats, Table, check_response
from islr6._core.problem import truncated_svd
from islr6._core.tolerances import FULL_LEVERAGE, FURTHEST_COPY
from islr6.path import Model


@dataclass(frozen=True, repr=False, eq=False)
class Residuals:
    """A model's residuals on the rows that it was fitted to.

    Attributes:
        rounding: The error that the residuals may carry. Anything shorter counts as zero.
        columns: The positions of the model's predictors.
        basis: Orthonormal columns that span those predictors, centred. It is None unless the
            model is the least-squares fit on them, whichever method made it.
    """

    observed: pd.Series
    fitted: Floats
    values: Floats
    rounding: float
    columns: list[int]
    basis: Floats | None

    @classmethod
    def of(cls, model: Model, X: Table, y: Table) -> "Residuals":
        if not isinstance(model, Model):
            raise ValueError(
                f"Diagnostics need one model, not a {type(model).__name__}. "
                "Take one from a path with .at(value), or from a PathCV with .model_."
            )
        problem, slopes = model.path.problem, model.path.slopes[0]
        fitted = model.predict(X)
        observed = pd.Series(check_response(y, X, len(fitted)), fitted.index)
        values = observed.to_numpy() - fitted.to_numpy()
        rounding = 10 * float(problem.residual_rounding(slopes)) * problem.y_length
        rounding += 4 * np.spacing(abs(problem.y_mean)) * np.sqrt(problem.n)
        copies = problem.original != np.arange(problem.p)  # fitted as exact, which they are not
        rounding += FURTHEST_COPY * np.abs(slopes[copies]).sum() * problem.y_length
        gap = abs(np.linalg.norm(values) - np.sqrt(model.rss))
        if len(values) != problem.n or gap > rounding:
            raise ValueError(
                f"X and y are not the {problem.n} rows that this model was fitted to. "
                "Pass those rows, or use .mse to judge the model on others."
            )
        if model.rss == 0:
            values = np.zeros_like(values)

        columns = model.columns or np.flatnonzero(slopes).tolist()
        twins = copies & np.isin(problem.original, columns)
        centred = problem.match(X).iloc[:, columns].to_numpy(float) - problem.means[columns]
        Z = (centred - centred.mean(axis=0)) / problem.lengths[columns]
        span = truncated_svd(Z, (problem.rounding + 2 * FURTHEST_COPY * twins)[columns])[0]
        # Least squares, and nothing else, leaves residuals orthogonal to its predictors.
        basis = span if np.linalg.norm(values @ span) <= rounding else None
        return cls(observed, fitted.to_numpy(), values, rounding, columns, basis)

    @property
    def spare(self) -> int:
        """The residual degrees of freedom of a least-squares fit; 0 for any other."""
        return 0 if self.basis is None else len(self.values) - 1 - self.basis.shape[1]

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each row of the data, with NaN for what is undefined.

        The last three columns are R's `hatvalues`, `rstandard` and `cooks.distance`.
        """
        n = len(self.values)
        leverage = standardised = cook = np.full(n, np.nan)
        if self.basis is not None:
            leverage = 1 / n + (self.basis**2).sum(axis=1)
            leverage[leverage > FULL_LEVERAGE] = 1
        if self.spare and self.values.any():
            free = np.where(leverage < 1, 1 - leverage, np.nan)
            standardised = self.values / np.sqrt(self.values @ self.values / self.spare * free)
            cook = standardised**2 * leverage / free / (n - self.spare)
        columns = {
            "Observed": self.observed.to_numpy(),
            "Fitted": self.fitted,
            "Residual": self.values,
            "Leverage": leverage,
            "Standardised": standardised,
            "Cook's distance": cook,
        }
        return pd.DataFrame(columns, self.observed.index)
