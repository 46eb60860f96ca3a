"""Leave-one-out cross-validation of least squares from a single fit, by the rows' leverages."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from islr6._core.folds import naming
from islr6._core.inputs import Table, check_data
from islr6.residuals import Residuals
from islr6.subsets import least_squares


@dataclass(frozen=True, repr=False, eq=False)
class LeaveOneOut:
    """For each row, its `leverage`, and in `residuals` the error of the fit that left it out."""

    leverage: pd.Series
    residuals: pd.Series

    @property
    def mse(self) -> float:
        """The leave-one-out estimate of the test MSE."""
        return float((self.residuals**2).mean())

    def __repr__(self) -> str:
        return f"<Leave-one-out on {len(self.residuals)} rows: MSE {self.mse:.4g}>"


def leave_one_out(X: Table, y: Table) -> LeaveOneOut:
    """Leave-one-out cross-validation of `least_squares`, by the shortcut eᵢ / (1 − hᵢ).

    Here eᵢ is row i's residual in the fit to all the rows, and hᵢ its leverage. This is the book's
    (5.2). Returns a `LeaveOneOut`, with the `mse` and each row's `leverage` and `residuals`.

    A row of leverage hᵢ = 1 settles some coefficient alone, as a level's only member does, and
    the shortcut gives 0/0. Such a row is predicted by really refitting without it, which leaves
    out the column that the other rows cannot estimate. So the result is always that of
    `cross_validate` with a fold for each row.

    The shortcut holds for fixed predictors only. To judge a method that selects or tunes, use
    `cross_validate`.

    >>> import islr6
    >>> auto = islr6.load("Auto")
    >>> round(islr6.leave_one_out(auto[["horsepower"]], auto["mpg"]).mse, 2)
    24.23
    """
    data = check_data(X, y)
    full = Residuals.of(least_squares(X, y), X, y)
    leverage = full.table["Leverage"].to_numpy()
    alone = leverage == 1
    residuals = full.values / np.where(alone, 1, 1 - leverage)
    for i in np.flatnonzero(alone):
        with naming(f"the fit without row {data.rows[i]}, whose leverage is 1"):
            fit = least_squares(*data.take(np.delete(np.arange(len(data.y)), i)))
        residuals[i] = data.y[i] - fit.path.predict_array(data.X[[i]]).item()
    return LeaveOneOut(
        pd.Series(leverage, data.rows, name="leverage"),
        pd.Series(residuals, data.rows, name="residual"),
    )
