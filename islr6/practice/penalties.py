"""What sound software gives at one penalty, and advice on a student's choice of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

import islr6
from islr6.path import Model
from islr6.practice import values
from islr6.practice.answers import Given
from islr6.practice.values import Unreadable
from islr6.practice.verdict import Verdict
from islr6.validation import CrossValidation

# That of the book's lab, and one for a small response.
USUAL_GRIDS = (np.logspace(10, -2, 100), np.logspace(1, -4, 166))

NEGATIVE = "λ cannot be negative. If this is its logarithm, undo that."
TOO_SOON = "This cannot be judged until `chosen` is put right."


def glmnets(
    X: pd.DataFrame, y: pd.Series, alpha: float, penalty: float, *grids: ArrayLike
) -> Iterator[Model]:
    """glmnet stops short of the solution, at a place that depends on its grid."""
    for grid in [penalty], penalty * np.logspace(3, 0, 30), None, *grids:
        path = islr6.r.glmnet(X, y, alpha, grid)
        if path.values[-1] * 0.999 <= penalty <= path.values[0]:
            yield path.at(penalty)


def lassos(X: pd.DataFrame, y: pd.Series, penalty: float) -> pd.DataFrame:
    """The lasso's slopes in the data's units. A row is exact, or glmnet's or scikit-learn's."""
    from sklearn.linear_model import Lasso

    if penalty < 0:
        raise Unreadable(TOO_SOON)
    models = [islr6.lasso(X, y, [penalty]).at(penalty), *glmnets(X, y, 1, penalty, *USUAL_GRIDS)]
    rows = [model.coef[X.columns] for model in models]
    rows += [Lasso(penalty).fit(X / sd, y).coef_ / sd for sd in (X.std(ddof=0), X.std(ddof=1))]
    return pd.DataFrame(rows).reset_index(drop=True)


def advice(cv: CrossValidation, mse: float) -> str:
    """How a choice with this cross-validated error compares with the best on the curve."""
    if mse <= cv.mse[cv.best] + cv.se[cv.best]:
        return "On the set-up's folds, your choice is within one SE of the lowest CV error."
    return (
        "On the set-up's folds, your choice is more than one SE above the lowest CV error. "
        "Plot your curve, and see that your grid reaches past its minimum."
    )


@dataclass(frozen=True, eq=False)
class ChosenLasso:
    """A student's own λ where no rows are held out. It gets advice, and `needs` gets the mark."""

    X: pd.DataFrame
    y: pd.Series
    folds: Any
    needs: str

    def judge(self, value: Any, given: Given) -> Verdict:
        if (penalty := values.number(value)) < 0:
            return Verdict("wrong", NEGATIVE)
        if self.needs not in given:
            return Verdict("unsure", f"Other folds choose other values. Give `{self.needs}` too.")
        curve, at = (
            islr6.cross_validate(islr6.lasso, self.X, self.y, self.folds, lambdas=grid)
            for grid in (None, [penalty])
        )
        return Verdict("unanswered", advice(curve, at.mse.item()))
