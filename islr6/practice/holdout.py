"""Judge a test error by fitting again, at a stated tuning value or at the student's own."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import pandas as pd

import islr6
from islr6._core.inputs import Integers
from islr6.path import Model
from islr6.practice import penalties, typed
from islr6.practice.answers import MSE, Count, Given, Judged
from islr6.practice.verdict import Verdict
from islr6.validation import CrossValidation

# Solvers that iterate stop at different places, and the SD's divisor may be n or n − 1.
PENALISED_TOLERANCE = 0.005
# A solver may leave a slope at 1e-12, and R's count may take in the intercept or a second dummy.
SLOPES_SLACK = 2
ASK = "A tuned error depends on the folds and the grid. Give `chosen` too, so it can be refitted."


@dataclass(frozen=True, eq=False)
class Holdout:
    """A method that is fitted to the rows `train` and tested on the rows `test`.

    `method` is "least squares", "ridge", "lasso", "pcr" or "pls". λ is in scikit-learn's units.
    `folds` and the `options` of `cross_validate` give the curve that a choice is held against.
    A key adds other libraries' values and the mistakes, by extending `units`, `sound`, `mistakes`
    and the `judge_` methods. Nothing is computed until an answer is judged.
    """

    method: str
    X: pd.DataFrame
    y: pd.Series
    train: Integers
    test: Integers
    folds: Any = None
    options: Mapping[str, Any] = field(default_factory=dict)

    def fixed(self, tuning: float = 0) -> Judged:
        """The test MSE at a stated λ or M."""
        return Judged(lambda value, _: self.judge_at([tuning], value, stated=True)[0])

    @property
    def chosen(self) -> Judged:
        """The student's own λ or M, which must be called `chosen`. `tuned` judges it."""
        return Judged(self.judge_chosen)

    @property
    def tuned(self) -> Judged:
        """The test MSE at `chosen`, in any of `units`. It must be called `test_mse`."""
        return Judged(self.judge_tuned)

    @property
    def slopes(self) -> Judged:
        """The number of the lasso's slopes that are not zero at `chosen`."""
        return Judged(self.judge_slopes)

    def units(self) -> list[float]:
        """What a tuning value of 1 may mean."""
        return [1]

    def sound(self, tunings: list[float]) -> Iterator[list[tuple[float, float]]]:
        """Pairs of a tuning value and a sound test error there, in batches, the quickest first."""
        yield [(tuning, self.test_mse(self.model(tuning))) for tuning in tunings]

    def mistakes(self, tuning: float, stated: bool) -> Iterable[tuple[str, float]]:
        """Pairs of a sentence and the test error that earns it."""
        return []

    def judge_at(self, tunings: list[float], value: Any, *, stated: bool) -> tuple[Verdict, list]:
        """The verdict, and those of the tuning values at which sound work has this test error."""
        mse, tolerance = abs(typed.number(value)), PENALISED_TOLERANCE * self.is_penalised
        sound: list[tuple[float, float]] = []
        mistakes: dict[str, list] = {}
        if self.is_penalised:
            mistakes["That is the error of least squares. Fit with the penalty."] = [self.plain_mse]
        for batch in self.sound(tunings):
            sound += batch
            if meant := [tuning for tuning, error in sound if typed.agrees(mse, error)]:
                break
        else:
            meant = [tuning for tuning, error in sound if typed.agrees(mse, error, tolerance)]
            for sentence, error in (pair for t in tunings for pair in self.mistakes(t, stated)):
                mistakes.setdefault(sentence, []).append(error)
        answer = MSE(*(error for _, error in sound), mistakes=mistakes, tolerance=tolerance)
        return answer.judge(value, {}), meant

    def judge_chosen(self, value: Any, given: Given) -> Verdict:
        tuning = typed.number(value)
        if self.is_penalised and tuning < 0:
            return Verdict("wrong", penalties.NEGATIVE)
        most = self.X.shape[1] + len(self.X.attrs.get("factors", {}))  # with every level's dummy
        if not self.is_penalised and tuning not in range(most + 1):
            return Verdict("wrong", "M is a whole number, and at most the number of predictors.")
        if "test_mse" in given:
            return Verdict("unanswered")  # the verdict on the test error speaks for both
        return Verdict("unsure", "Other folds choose other values. Give `test_mse` too.")

    def judge_tuned(self, value: Any, given: Given) -> Verdict:
        if "chosen" not in given:
            return Verdict("unsure", ASK)
        verdict = self.judge_at(self.readings(given), value, stated=False)[0]
        other = "A fit at your `chosen` has another test error."
        return replace(verdict, reason=other) if verdict.is_unmatched else verdict

    def judge_slopes(self, value: Any, given: Given) -> Verdict:
        if "chosen" not in given:
            return Verdict("unsure", "The count depends on your λ. Give `chosen` too.")
        counts = islr6.lasso(*self.training, lambdas=self.meant(given)).df
        advice = "A fit at your `chosen` keeps another number. Count the slopes that are not zero."
        return Count(*counts, within=SLOPES_SLACK, otherwise=advice).judge(value, given)

    def readings(self, given: Given) -> list[float]:
        """The student's `chosen`, read in each of the units."""
        if self.judge_chosen(given["chosen"], given).status == "wrong":
            raise typed.Unreadable(penalties.TOO_SOON)
        return [typed.number(given["chosen"]) * unit for unit in self.units()]

    def meant(self, given: Given) -> list[float]:
        """The readings that the student's `test_mse` bears out, or else all of them."""
        readings, mse = self.readings(given), given.get("test_mse")
        return (mse is not None and self.judge_at(readings, mse, stated=False)[1]) or readings

    def fit(self, X: pd.DataFrame, y: pd.Series, lambdas: Any = None) -> Any:
        if self.method == "ridge":
            return islr6.ridge(X, y, lambdas, units="book")
        method = getattr(islr6, self.method.replace(" ", "_"))
        return method(X, y, lambdas) if self.is_penalised else method(X, y)

    def model(self, tuning: float) -> Model:
        if self.is_penalised:
            return self.fit(*self.training, lambdas=[tuning]).at(tuning)
        fit = self.fit(*self.training)
        return fit if isinstance(fit, Model) else fit.at(min(int(tuning), len(fit) - 1))

    def test_mse(self, fit: Any) -> Any:
        return fit.mse(self.X.iloc[self.test], self.y.iloc[self.test])

    @cached_property
    def cv(self) -> CrossValidation:
        return islr6.cross_validate(self.fit, *self.training, self.folds, **self.options)

    @cached_property
    def plain_mse(self) -> float:
        return self.test_mse(islr6.least_squares(*self.training))

    @property
    def is_penalised(self) -> bool:
        return self.method in ("ridge", "lasso")

    @property
    def training(self) -> tuple[pd.DataFrame, pd.Series]:
        return self.X.iloc[self.train], self.y.iloc[self.train]
