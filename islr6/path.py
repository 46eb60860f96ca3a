"""The one result type: a sequence of linear models, indexed by a tuning value."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from islr6._core.estimable import watched
from islr6._core.factors import refuse_other_coding
from islr6._core.inputs import INTERCEPT, Floats, Table, check_response, finite_values
from islr6._core.problem import Problem, squared_errors
from islr6._core.tolerances import TIE


@dataclass(frozen=True, repr=False, eq=False)
class ModelPath:
    """Linear models from the simplest to the most flexible, one for each tuning value.

    Attributes:
        method: The method's name, for titles.
        tuning: What the tuning value is: "size", "lambda" or "components".

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> path = islr6.forward(X, y)
    >>> path.coef.loc[1, ["Intercept", "wt"]].round(3).tolist()
    [37.285, -5.344]
    >>> path.at(2).predictors
    ['cyl', 'wt']
    """

    keeps_its_grid: ClassVar[bool] = False  # so cross-validation must not search past its end

    method: str
    tuning: str
    values: np.ndarray
    problem: Problem
    slopes: Floats  # on the problem's standardised scale, a row per model
    count_df: Callable[[], np.ndarray] | None = field(default=None, kw_only=True)

    @cached_property
    def index(self) -> pd.Index:
        """The tuning values."""
        return pd.Index(self.values, name=self.tuning)

    @cached_property
    def coef(self) -> pd.DataFrame:
        """A row per tuning value: `Intercept` and the slopes, in the data's own units."""
        slopes = self.problem.original_units(self.slopes)
        intercepts = self.problem.y_mean - slopes @ self.problem.means
        columns = [INTERCEPT, *self.problem.names]
        table = pd.DataFrame(np.column_stack([intercepts, slopes]), self.index, columns)
        return watched(table, self.problem, self.slopes)

    @property
    def standardised(self) -> pd.DataFrame:
        """The slopes per standard deviation (divisor n) of each predictor."""
        table = pd.DataFrame(self.slopes * self.problem.y_sd, self.index, self.problem.names)
        return watched(table, self.problem, self.slopes)

    @property
    def selected(self) -> pd.DataFrame:
        """True where a predictor's coefficient is not zero."""
        return pd.DataFrame(self.slopes != 0, self.index, self.problem.names)

    @cached_property
    def rss(self) -> pd.Series:
        """The residual sum of squares on the rows that were fitted."""
        rss = self.problem.rss(self.slopes) * self.problem.y_length**2
        return pd.Series(rss, self.index, name="RSS")

    @property
    def r2(self) -> pd.Series:
        """R² on the rows that were fitted."""
        if self.problem.y_length == 0:
            raise ValueError("R² is undefined, because the response is constant.")
        return pd.Series(1 - self.problem.rss(self.slopes), self.index, name="R²")

    @cached_property
    def df(self) -> pd.Series:
        """Degrees of freedom besides the intercept: a count, or for shrinkage the effective one."""
        df = self.count_df() if self.count_df else np.count_nonzero(self.slopes, axis=1)
        return pd.Series(df, self.index, name="df")

    def predict(self, X: Table) -> pd.DataFrame:
        """A column of predictions per tuning value. Predictors are matched by name.

        X is refused if `design` coded a factor there with other levels than in the fit's X. A
        level that the fitted rows merely lack gets no slope, as in `cross_validate` and glmnet.
        """
        names = self.problem.names
        if isinstance(X, pd.Series) and X.name not in names and names.isin(X.index).all():
            X = X.to_frame().T  # one row, as X.loc[label] gives it
        if isinstance(X, pd.DataFrame):
            refuse_other_coding(self.problem, X)
        frame = self.problem.match(X)
        return pd.DataFrame(self.predict_array(finite_values(frame, "X")), frame.index, self.index)

    def predict_array(self, X: Floats) -> Floats:
        """`predict` for an array already checked, with its columns in the fitted order."""
        slopes = self.problem.original_units(self.slopes)
        predicted = (X - self.problem.means) @ slopes.T
        predicted += self.problem.y_mean
        return predicted

    def mse(self, X: Table, y: Table) -> pd.Series:
        """The mean squared error of each model on these rows."""
        predicted = self.predict(X)
        observed = check_response(y, X, len(predicted))
        errors = squared_errors(predicted.to_numpy(), observed)
        return pd.Series(errors.mean(axis=0), self.index, name="MSE")

    def at(self, value: float) -> "Model":
        """The one model at a tuning value on the path."""
        distance = np.abs(self.values - value)
        if not distance.min() <= 10 * TIE * abs(value) < np.inf:
            remedy = f" Fit it by passing lambdas=[{value}]." if self.tuning == "lambda" else ""
            raise ValueError(
                f"There is no model at {self.tuning} = {value}: the path has {self._span}.{remedy}"
            )
        row = int(distance.argmin())
        return Model.of(self.method, self.problem, self.slopes[row])

    @property
    def _span(self) -> str:
        return f"{len(self)} models, from {self.values[0]:.4g} to {self.values[-1]:.4g}"

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        return f"<{self.method} by {self.tuning}: {self._span}>"


@dataclass(frozen=True, repr=False, eq=False)
class Model:
    """One linear model. Underneath it is a path of length one, so it cross-validates like any.

    Attributes:
        columns: The positions of the predictors fitted, if one may have a slope of exactly 0.
    """

    path: ModelPath
    columns: list[int] | None = field(default=None, kw_only=True)

    @classmethod
    def of(cls, method: str, problem: Problem, slopes: Floats, **fields: Any) -> Self:
        return cls(ModelPath(method, "model", np.array([0]), problem, slopes[None, :]), **fields)

    @property
    def coef(self) -> pd.Series:
        """`Intercept` and every slope, zeros included, in the data's own units."""
        return self.path.coef.iloc[0].rename("coefficient")

    @property
    def standardised(self) -> pd.Series:
        """The slopes per standard deviation (divisor n) of each predictor."""
        return self.path.standardised.iloc[0].rename("per SD")

    @property
    def predictors(self) -> list:
        """The predictors whose coefficient is not zero, in the order of X's columns."""
        return self.path.problem.names[self.path.slopes[0] != 0].tolist()

    @property
    def nonzero(self) -> pd.Series:
        """`coef` without the predictors that are left out."""
        coef = self.coef
        return coef[coef.index.isin([INTERCEPT, *self.predictors]) | coef.isna()]

    @property
    def rss(self) -> float:
        """The residual sum of squares on the rows that were fitted."""
        return float(self.path.rss.iloc[0])

    @property
    def r2(self) -> float:
        """R² on the rows that were fitted."""
        return float(self.path.r2.iloc[0])

    def predict(self, X: Table) -> pd.Series:
        """A prediction for each row. Predictors are matched by name."""
        return self.path.predict(X).iloc[:, 0].rename("prediction")

    def mse(self, X: Table, y: Table) -> float:
        """The mean squared error on these rows."""
        return float(self.path.mse(X, y).iloc[0])

    def __repr__(self) -> str:
        return f"<{self.path.method}: one model with {len(self.predictors)} predictors>"
