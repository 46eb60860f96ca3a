"""What sound software gives at one penalty, and whether a cross-validation would choose it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

import islr6
from islr6.path import Model
from islr6.practice import typed
from islr6.practice.answers import Given
from islr6.practice.typed import Unreadable
from islr6.practice.verdict import Verdict
from islr6.validation import CrossValidation

# That of the book's lab, and one for a small response.
USUAL_GRIDS = (np.logspace(10, -2, 100), np.logspace(1, -4, 166))

NEGATIVE = "λ cannot be negative. If this is its logarithm, undo that."
TOO_SOON = "This cannot be judged until `chosen` is put right."
AT_THE_END = (
    "Your λ is the last of the default grid of {}, and the CV error is lower beyond it. So the "
    "grid made this choice. Extend the grid downwards, by passing {}."
)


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


def usual_choices(X: pd.DataFrame, y: pd.Series, folds: Any) -> list[float]:
    """What `LassoCV` chooses. It stops early at a small λ, so that can be far from the best."""
    from sklearn.linear_model import LassoCV

    return [LassoCV(cv=cv).fit(X / X.std(ddof=0), y).alpha_ for cv in (3, 5, 10, folds)]


def grid_warning(X: pd.DataFrame, y: pd.Series, alpha: float, penalty: float) -> str:
    """What to say if this is the last λ of a library's default grid."""
    grid = islr6.r.glmnet(X, y, alpha).values
    ends = {("glmnet", "`lambda`"): grid[-1], ("`LassoCV`", "`alphas`"): alpha * grid[0] / 1000}
    found = (names for names, end in ends.items() if np.isclose(penalty, end, rtol=0.005, atol=0))
    return next((AT_THE_END.format(*names) for names in found), "")


def of_choice(cv: CrossValidation, mse: float, warning: str, most_ses: int = 2) -> Verdict:
    """Would a cross-validation make a choice that has this error on the curve?"""
    if mse <= cv.mse[cv.best] + most_ses * cv.se[cv.best]:
        return Verdict("right", warning)
    gap = "two SEs" if most_ses > 1 else "one SE"
    advice = "Choose it from a CV curve that has a minimum. If you did, put your folds in `folds`."
    far = f"Your choice has a CV error more than {gap} above the lowest."
    return Verdict("unsure", f"{far} {warning or advice}")


@dataclass(frozen=True, eq=False)
class ChosenLasso:
    """A student's own λ where no rows are held out. It is right only together with `needs`."""

    X: pd.DataFrame
    y: pd.Series
    folds: Any
    needs: str

    def judge(self, value: Any, given: Given) -> Verdict:
        if (penalty := typed.number(value)) < 0:
            return Verdict("wrong", NEGATIVE)
        if self.needs not in given:
            return Verdict("unsure", f"Other folds choose other values. Give `{self.needs}` too.")
        curve = islr6.cross_validate(islr6.lasso, self.X, self.y, self.folds)
        at = islr6.cross_validate(islr6.lasso, self.X, self.y, self.folds, lambdas=[penalty])
        warning = grid_warning(self.X, self.y, 1, penalty) if curve.best < penalty else ""
        verdict = of_choice(curve, at.mse.item(), warning)
        is_sound = verdict.status == "right" or (
            curve.best < penalty <= 1.01 * max(usual_choices(self.X, self.y, self.folds))
        )
        return Verdict("unanswered", warning) if is_sound else verdict
