"""Tests of a model's residuals, and the collinearity of its predictors."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import shapiro
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.stattools import durbin_watson

from islr6._core.durbin_watson import durbin_watson_p
from islr6._core.inputs import Table
from islr6.path import Model
from islr6.residuals import Residuals

MOST_ROWS_FOR_SHAPIRO = 5000
COLUMNS = ["R²", "Shapiro-Wilk p", "Breusch-Pagan p", "Durbin-Watson", "Durbin-Watson p"]


@dataclass(frozen=True, repr=False, eq=False)
class Diagnostics:
    """The checks on one model or several. What is undefined is NaN, and `notes` says why.

    Attributes:
        table: A row per model: its size, training R², the three tests and its largest VIF.
        vif: A column per model: the variance inflation factor of each predictor in it.
        rows: For each model, a table of fitted values, residuals, leverages, standardised
            residuals and Cook's distances.
        notes: For each model, a sentence on each thing left out. Often there are none.
    """

    table: pd.DataFrame
    vif: pd.DataFrame
    rows: dict[Any, pd.DataFrame]
    notes: dict[Any, list[str]]

    def __repr__(self) -> str:
        notes = [f"{name}: {note}" for name, notes in self.notes.items() for note in notes]
        return "\n".join([self.table.to_string(), *notes])


def diagnose(models: Model | Mapping[Any, Model], X: Table, y: Table) -> Diagnostics:
    """Check a model, or a dictionary of named models, on the rows X and y that it was fitted to.

    Returns `Diagnostics`, whose `table` has a row for each model. The book's section 3.3.3
    describes what can go wrong. A predictor's variance inflation factor (VIF) is 1/(1 − R²), where
    that R² is from regressing it on the model's other predictors.

    A small p-value is evidence that the errors are not normal (Shapiro-Wilk), that their variance
    changes with the predictors (Breusch-Pagan, studentised), or that neighbouring rows' errors
    are positively correlated (Durbin-Watson, one-sided and exact at any n). These are R's
    `shapiro.test`, `bptest` and `dwtest`. None allows for the predictors having been selected.
    The VIFs are those of `car::vif`, with a factor's dummies taken one at a time.

    The tests, VIFs and leverages assume least squares on the model's predictors, so for a
    shrunken model they are left out. A model given alone is named after its method.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> models = {"Full": islr6.least_squares(X, y), "Ridge": islr6.ridge(X, y, [3]).at(3)}
    >>> checks = islr6.diagnose(models, X, y)
    >>> checks.table["Durbin-Watson p"].round(4).to_dict()
    {'Full': 0.1574, 'Ridge': nan}
    >>> checks.notes["Ridge"]
    ['The p-values, VIFs and leverages are left out: they assume least squares.']
    """
    if not isinstance(models, Mapping):
        models = {models.path.method if isinstance(models, Model) else "": models}
    if not models:
        raise ValueError("There is no model to diagnose. Pass one, or a dictionary of them.")
    summaries, vifs, rows, notes = [], {}, {}, {}
    for name, model in models.items():
        residuals = Residuals.of(model, X, y)
        tests, notes[name] = _tests(residuals)
        whole = residuals.basis is not None and residuals.basis.shape[1] == len(residuals.columns)
        vifs[name] = vif = model.path.problem.vif(residuals.columns if whole else [])
        rows[name] = residuals.table
        if residuals.basis is not None and vif.empty:
            reason = "the predictors are aliased" if residuals.columns else "there is no predictor"
            notes[name].append(f"The VIFs are left out: {reason}.")
        if model.path.problem.y_length:
            tests["R²"] = model.r2 if residuals.columns else 0.0
        else:
            notes[name].append("R² is left out: the response is constant.")
        summaries.append(tests | {"Predictors": len(residuals.columns), "Largest VIF": vif.max()})
    names = pd.Index(list(models), name="Model", tupleize_cols=False)
    table = pd.DataFrame(summaries, names, ["Predictors", *COLUMNS, "Largest VIF"])
    return Diagnostics(table, pd.concat(vifs, axis=1, sort=False), rows, notes)


def _tests(residuals: Residuals) -> tuple[dict[str, float], list[str]]:
    """The tests that are defined, and a note on each that is not."""
    n, basis = len(residuals.values), residuals.basis
    if not residuals.values.any():
        return {}, ["The tests are left out: the fit is perfect, so there are no residuals."]
    length = np.linalg.norm(residuals.values)
    unit = residuals.values / length
    tests, notes = {"Durbin-Watson": float(durbin_watson(unit))}, []
    if basis is None:
        return tests, ["The p-values, VIFs and leverages are left out: they assume least squares."]
    if exact := (residuals.table["Leverage"] == 1).sum():
        notes.append(
            f"Standardised residuals are left out for {exact:,} of the rows: at a leverage of 1 "
            "the fit passes through a row whatever its response."
        )
    if residuals.spare < 2:
        reason = "with one residual degree of freedom, X alone fixes the residuals' pattern"
        return {}, [*notes, f"The tests are left out: {reason}."]

    tests["Durbin-Watson p"] = durbin_watson_p(tests["Durbin-Watson"], basis)
    if n <= MOST_ROWS_FOR_SHAPIRO:
        tests["Shapiro-Wilk p"] = float(shapiro(unit).pvalue)
    else:
        notes.append(
            f"Shapiro-Wilk is left out: its p-value is known only up to {MOST_ROWS_FOR_SHAPIRO:,} "
            "rows. Read the Q-Q plot."
        )
    if not residuals.columns:
        notes.append("Breusch-Pagan is left out: there is no predictor for the variance to follow.")
    elif np.ptp(np.abs(residuals.values)) <= residuals.rounding:
        notes.append("Breusch-Pagan is left out: the residuals are all of one size.")
    else:
        design = np.column_stack([np.ones(n), np.sqrt(n) * basis])
        tests["Breusch-Pagan p"] = float(het_breuschpagan(np.sqrt(n) * unit, design)[1])
    return tests, notes
