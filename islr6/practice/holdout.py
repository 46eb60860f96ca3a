"""Judge a test error by fitting again, in each sound way and in each mistaken one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

import islr6
from islr6._core.inputs import Integers
from islr6.path import Model
from islr6.practice import penalties, typed
from islr6.practice.answers import MSE, ROOT, Count, Given, Judged
from islr6.practice.refit import Refit
from islr6.practice.typed import Unreadable
from islr6.practice.verdict import Verdict
from islr6.validation import CrossValidation

# Solvers that iterate stop at different places, and the SD's divisor may be n or n − 1.
PENALISED_TOLERANCE = 0.005
# A solver may leave a slope at 1e-12, and R's count may take in the intercept or a second dummy.
SLOPES_SLACK = 2

TRAINING = "That is the error on the training rows. Predict the test rows, and measure it there."
ALL_ROWS = "That comes from a fit to all the rows. Fit to the training rows alone."
TEST_ROWS = "That comes from a fit to the test rows. Fit to the training rows alone."
SUM = "That is the sum of the squared errors. Take their mean."
R2 = "That is R², which scikit-learn's `score` gives. Take the mean of the squared errors."
CV = "That is the cross-validated error on the training rows. Refit, and predict the test rows."
UNSCALED = "That comes from unscaled predictors. Standardise them first."
RESCALED = "The test rows were standardised afresh. Use the training rows' means and SDs for both."
ROTATED = "The components were found again on the test rows. Use the training rows' for both."
NO_INTERCEPT = "That comes from a fit with no intercept. Add one."
UNITS = "That comes from λ in other units. The set-up gives it in your library's."
NOT_RIDGE = "That is the lasso's error. For ridge, glmnet needs `alpha = 0`."
UNPENALISED = "That is the error of least squares. Fit with the penalty."
NEXT_M = "That comes from one component too many or too few. See where your count starts."
COPIED = "That is the task's own λ. If your cross-validation chose just that, use a finer grid."
ASK = "A tuned error depends on the folds and the grid. Give `chosen` too, so it can be refitted."


@dataclass(frozen=True, eq=False)
class Holdout:
    """A method that is fitted to the rows `train` and tested on the rows `test`.

    `method` is "least squares", "ridge", "lasso", "pcr" or "pls". λ is in scikit-learn's units.
    `folds` and the `options` of `cross_validate` give the curve that a choice is held against.
    `stated` is the λ or M that the task names. Nothing is computed until an answer is judged.
    """

    method: str
    X: pd.DataFrame
    y: pd.Series
    train: Integers
    test: Integers
    folds: Any = None
    options: Mapping[str, Any] = field(default_factory=dict)
    stated: float | None = None

    def fixed(self, tuning: float = 0) -> Judged:
        """The test MSE at a stated λ or M."""
        return Judged(lambda value, _: self._judge(value, [tuning], stated=True)[0])

    def fixed_slopes(self, tuning: float) -> Count:
        """The number of the lasso's slopes that are not zero at a stated λ."""
        sound = {np.count_nonzero(abs(fit.slopes) > 1e-9) for fit in self._sound_fits(tuning)}
        exact = islr6.lasso(*self._training, lambdas=[tuning]).df.item()
        mistakes = {
            "That is one too many. Did you count the intercept?": exact + 1,
            "That is the number of slopes that are zero.": self.X.shape[1] - exact,
        }
        return Count(exact, *sound, mistakes=mistakes)

    @property
    def chosen(self) -> Judged:
        """The student's own λ or M, which must be called `chosen`. `tuned` judges it."""
        return Judged(self._judge_chosen)

    @property
    def tuned(self) -> Judged:
        """The test MSE at `chosen`, in any library's units. It must be called `test_mse`."""
        return Judged(self._judge_tuned)

    @property
    def slopes(self) -> Judged:
        """The number of the lasso's slopes that are not zero at `chosen`."""
        return Judged(self._judge_slopes)

    def _judge_chosen(self, value: Any, given: Given) -> Verdict:
        tuning = typed.number(value)
        if self._is_penalised and tuning < 0:
            return Verdict("wrong", penalties.NEGATIVE)
        if not self._is_penalised and tuning not in range(self._codings[-1].shape[1] + 1):
            return Verdict("wrong", "M is a whole number, and at most the number of predictors.")
        if self._is_penalised and tuning == self.stated:
            return Verdict("unsure", COPIED)
        if self._is_penalised and tuning == 0 and self.stated and "fixed_mse" not in given:
            return Verdict("unsure", "At λ = 0 the fit is least squares. Give `fixed_mse` too.")
        if "test_mse" in given:
            return Verdict("unanswered")  # the verdict on the test error speaks for both
        return Verdict("unsure", "Other folds choose other values. Give `test_mse` too.")

    def _judge_tuned(self, value: Any, given: Given) -> Verdict:
        if "chosen" not in given:
            return self._judge_alone(value)
        verdict, meant = self._judge(value, self._readings(given), stated=False)
        if verdict.status == "right":
            choice = self._judge_choice(meant, typed.number(given["chosen"]))
            lead = "That is the test error at your `chosen`." * (choice.status != "right")
            reasons = filter(None, [verdict.reason, lead, choice.reason])
            return Verdict(choice.status, " ".join(reasons))
        if verdict.is_unmatched and self._may_be_rounded(value, given):
            return Verdict("unsure", "If you rounded `chosen`, give four significant digits of it.")
        if verdict.is_unmatched:
            return replace(verdict, reason="A fit at your `chosen` has another test error.")
        return verdict

    def _judge_alone(self, value: Any) -> Verdict:
        errors = self._cv.path.mse(self.X.iloc[self.test], self.y.iloc[self.test])
        mistakes = {CV: self._cv.mse.min(), R2: self._r2(errors[self._cv.best])}
        if self._is_penalised:
            mistakes[UNPENALISED] = self._unpenalised
        verdict = MSE(errors[self._cv.best], mistakes=mistakes, unsure=ASK).judge(value, {})
        size = abs(typed.number(value))
        if size < errors.min() / 10 and errors.min() <= size**2 * 1.01 <= errors.max():
            return Verdict("wrong", ROOT)
        is_known = verdict.status == "right" or verdict.reason in (CV, R2)
        return verdict if is_known else Verdict("unsure", ASK, verdict.is_unmatched)

    def _judge_slopes(self, value: Any, given: Given) -> Verdict:
        if "chosen" not in given:
            return Verdict("unsure", "The count depends on your λ. Give `chosen` too.")
        readings = self._readings(given)
        if "test_mse" in given:
            readings = self._judge(given["test_mse"], readings, stated=False)[1] or readings
        counts = islr6.lasso(*self._training, lambdas=readings).df
        advice = "A fit at your `chosen` keeps another number. Count the slopes that are not zero."
        return Count(*counts, within=SLOPES_SLACK, otherwise=advice).judge(value, given)

    def _judge(self, value: Any, tunings: list[float], *, stated: bool) -> tuple[Verdict, list]:
        """The verdict, and those of the tuning values at which sound work has this test error."""
        mse = abs(typed.number(value))
        mistakes = {UNPENALISED: [self._unpenalised]} if self._is_penalised else {}
        sound: list[tuple[float, float]] = []
        # The slower fits are made only if the quicker ones do not give the value.
        for errors in self._ours, self._others, self._glmnets:
            sound += [(tuning, error) for tuning in tunings for error in errors(tuning)]
            if meant := [tuning for tuning, error in sound if typed.agrees(mse, error)]:
                break
        else:
            meant = [t for t, error in sound if typed.agrees(mse, error, self._tolerance)]
            for tuning in tunings:
                for sentence, error in self._mistakes(tuning, stated):
                    mistakes.setdefault(sentence, []).append(error)
        answer = MSE(*(e for _, e in sound), mistakes=mistakes, tolerance=self._tolerance)
        return answer.judge(value, {}), meant

    def _may_be_rounded(self, value: Any, given: Given) -> bool:
        chosen = typed.number(given["chosen"])
        if not self._is_penalised or typed.digits(chosen) >= typed.LEAST_DIGITS:
            return False
        half = min(typed.last_place(chosen, typed.digits(chosen)) / 2, chosen / 20)
        ends = [
            [self._ours((chosen + step) * unit)[0] for step in (-half, half)]
            for unit in self._units
        ]
        return any(min(pair) <= abs(typed.number(value)) <= max(pair) for pair in ends)

    def _judge_choice(self, tunings: list[float], chosen: float) -> Verdict:
        alpha, unit = self._glmnet
        is_heavy = self._is_penalised and self._cv.best < chosen * unit
        warning = penalties.grid_warning(*self._training, alpha, chosen) if is_heavy else ""
        mse = min(self._cv_errors(tuning)[0] for tuning in tunings)
        # The task's own value may have been copied, so it gets less room.
        return penalties.of_choice(self._cv, mse, warning, 1 if chosen == self.stated else 2)

    def _readings(self, given: Given) -> list[float]:
        if self._judge_chosen(given["chosen"], given).status == "wrong":
            raise Unreadable(penalties.TOO_SOON)
        return [typed.number(given["chosen"]) * unit for unit in self._units]

    def _ours(self, tuning: float) -> list[float]:
        return [self._test_mse(self._model(tuning))]

    def _others(self, tuning: float) -> list[float]:
        return [fit.mse(self.test) for fit in self._sound_fits(tuning)]

    def _glmnets(self, tuning: float) -> Iterator[float]:
        alpha, unit = self._glmnet
        for X in self._codings if self._is_penalised else []:
            training = X.iloc[self.train], self.y.iloc[self.train]
            for model in penalties.glmnets(*training, alpha, tuning / unit):
                yield model.mse(X.iloc[self.test], self.y.iloc[self.test])

    def _sound_fits(self, tuning: float) -> Iterator[Refit]:
        for fit in self._fits(tuning):
            yield from (fit, replace(fit, ddof=1))
            yield replace(fit, scaled=np.asarray(~np.isin(fit.x, (0, 1)).all(axis=0)))
            # The book's Python lab standardises before it splits.
            yield replace(fit, scale_on=np.arange(len(self.y)))

    def _mistakes(self, tuning: float, stated: bool) -> Iterator[tuple[str, float]]:
        everything, test = np.arange(len(self.y)), self.test
        if self.folds is not None:
            yield from ((CV, error) for error in self._cv_errors(tuning))
        if self.method == "ridge":
            for penalty in (tuning, tuning / self._units[1]) if stated else [tuning]:
                yield from ((NOT_RIDGE, error) for error in self._lassos(penalty))
            yield from ((NOT_RIDGE, error) for error in ([] if stated else self._tuned_lassos))
        for fit in self._fits(tuning):
            yield SUM, fit.mse(test) * len(test)
            yield R2, self._r2(fit.mse(test))
            yield TRAINING, fit.mse(self.train)
            yield ALL_ROWS, replace(fit, fit_on=everything).mse(test)
            yield ALL_ROWS, replace(fit, fit_on=everything).mse(everything)
            yield TEST_ROWS, replace(fit, fit_on=test).mse(test)
            yield RESCALED, fit.mse(test, rescaled=True)
            if self.method == "least squares":
                slopes = np.linalg.lstsq(fit.x[self.train], fit.y[self.train])[0]
                yield NO_INTERCEPT, float(np.mean((fit.y - fit.x @ slopes)[test] ** 2))
                continue
            yield UNSCALED, replace(fit, scaled=False).mse(test)
            if self.method == "pcr":
                yield from (
                    (ROTATED, fit.mse(test, rescaled=r, rotated=True)) for r in (False, True)
                )
            if not self._is_penalised:
                for other in max(tuning - 1, 0), tuning + 1:
                    yield NEXT_M, replace(fit, tuning=other).mse(test)
            for factor in (f for unit in self._units[1:] for f in (unit, 1 / unit) if stated):
                yield UNITS, replace(fit, tuning=tuning * factor).mse(test)

    def _lassos(self, penalty: float) -> list[float]:
        """The test errors of the lasso on the same rows."""
        lasso = replace(self, method="lasso")
        fits = [fit.mse(self.test) for fit in lasso._fits(penalty)]
        return [*lasso._ours(penalty), *fits, *lasso._glmnets(penalty)]

    @cached_property
    def _tuned_lassos(self) -> list[float]:
        exact = replace(self, method="lasso", options={})._cv.best
        choices = {exact, *penalties.usual_choices(*self._training, self.folds)}
        return [error for penalty in choices for error in self._lassos(penalty)]

    def _fits(self, tuning: float) -> list[Refit]:
        y = self.y.to_numpy(float)
        return [Refit(self.method, tuning, X.to_numpy(float), y, self.train) for X in self._codings]

    def _model(self, tuning: float) -> Model:
        if self._is_penalised:
            return self._method(*self._training, lambdas=[tuning]).at(tuning)
        fit = self._method(*self._training)
        return fit if isinstance(fit, Model) else fit.at(min(int(tuning), len(fit) - 1))

    def _cv_errors(self, tuning: float) -> list[float]:
        """The cross-validated error at one λ or M, averaged over the rows and over the folds."""
        cv = self._cross_validate(lambdas=[tuning]) if self._is_penalised else self._cv
        place = min(int(tuning), len(cv.mse) - 1)
        return [cv.mse.iloc[place], cv.fold_mse.iloc[:, place].mean()]

    def _test_mse(self, model: Model) -> float:
        return model.mse(self.X.iloc[self.test], self.y.iloc[self.test])

    def _r2(self, mse: float) -> float:
        return abs(1 - mse / self.y.iloc[self.test].var(ddof=0))  # an MSE is read without its sign

    def _method(self, X: pd.DataFrame, y: pd.Series, lambdas: Any = None) -> Any:
        if self.method == "ridge":
            return islr6.ridge(X, y, lambdas, units="book")
        method = getattr(islr6, self.method.replace(" ", "_"))
        return method(X, y, lambdas) if self._is_penalised else method(X, y)

    def _cross_validate(self, **options: Any) -> CrossValidation:
        return islr6.cross_validate(self._method, *self._training, self.folds, **options)

    @cached_property
    def _cv(self) -> CrossValidation:
        return self._cross_validate(**self.options)

    @cached_property
    def _unpenalised(self) -> float:
        return self._test_mse(islr6.least_squares(*self._training))

    @property
    def _is_penalised(self) -> bool:
        return self.method in ("ridge", "lasso")

    @property
    def _tolerance(self) -> float:
        return PENALISED_TOLERANCE if self._is_penalised else 0

    @property
    def _training(self) -> tuple[pd.DataFrame, pd.Series]:
        return self.X.iloc[self.train], self.y.iloc[self.train]

    @property
    def _units(self) -> list[float]:
        """What a λ of 1 from each source is, in scikit-learn's units."""
        n, sd = len(self.train), self._training[1].std(ddof=0)
        # Ridge: Ridge and the book, glmnet, ElasticNet.
        # The lasso: Lasso and glmnet, the book, Lasso on a standardised response.
        return {"ridge": [1, n / sd, n], "lasso": [1, 1 / (2 * n), sd]}.get(self.method, [1])

    @property
    def _glmnet(self) -> tuple[int, float]:
        """glmnet's alpha for this method, and its unit of λ."""
        return (0, self._units[1]) if self.method == "ridge" else (1, 1)

    @cached_property
    def _codings(self) -> list[pd.DataFrame]:
        """X, and X with a dummy for the first level of each factor too."""
        factors = self.X.attrs.get("factors", {})
        firsts = {f"{name} first": 1 - self.X[list(d)].sum(axis=1) for name, d in factors.items()}
        return [self.X, pd.concat([pd.DataFrame(firsts), self.X], axis=1)] if firsts else [self.X]
