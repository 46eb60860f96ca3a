"""The test errors that the usual libraries give, and those that the usual mistakes give."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from islr6.notebooks.keys._refit import Refit
from islr6.practice import Verdict, key, penalties, typed
from islr6.practice.answers import ROOT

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
NEXT_M = "That comes from one component too many or too few. See where your count starts."
COPIED = "That is the task's own λ. If your cross-validation chose just that, use a finer grid."


@dataclass(frozen=True, eq=False)
class Errors(key.Holdout):
    """A `Holdout` as students work it. `stated` is the λ or M that the task names, if any."""

    stated: float | None = None

    def units(self):
        n, sd = len(self.train), self.training[1].std(ddof=0)
        # Ridge: Ridge and the book, glmnet, ElasticNet.
        # The lasso: Lasso and glmnet, the book, Lasso on a standardised response.
        return {"ridge": [1, n / sd, n], "lasso": [1, 1 / (2 * n), sd]}.get(self.method, [1])

    def sound(self, tunings):
        yield from super().sound(tunings)
        yield [(t, fit.mse(self.test)) for t in tunings for fit in self._sound_fits(t)]
        yield [(t, error) for t in tunings for error in self._glmnets(t)]

    def mistakes(self, tuning, stated):
        everything, test, units = np.arange(len(self.y)), self.test, self.units()
        if self.folds is not None:
            yield from ((CV, error) for error in self._cv_errors(tuning))
        if self.method == "ridge":
            for penalty in (tuning, tuning / units[1]) if stated else [tuning]:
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
                yield NO_INTERCEPT, np.mean((fit.y - fit.x @ slopes)[test] ** 2)
                continue
            yield UNSCALED, replace(fit, scaled=False).mse(test)
            if self.method == "pcr":
                for rescaled in False, True:
                    yield ROTATED, fit.mse(test, rescaled=rescaled, rotated=True)
            if not self.is_penalised:
                for other in max(tuning - 1, 0), tuning + 1:
                    yield NEXT_M, replace(fit, tuning=other).mse(test)
            for factor in (f for unit in units[1:] for f in (unit, 1 / unit) if stated):
                yield UNITS, replace(fit, tuning=tuning * factor).mse(test)

    def fixed_slopes(self, tuning):
        """The number of the lasso's slopes that are not zero at a stated λ."""
        exact = len(self.model(tuning).predictors)
        mistakes = {
            "That is one too many. Did you count the intercept?": exact + 1,
            "That is the number of slopes that are zero.": self.X.shape[1] - exact,
        }

        def rule(value, given):
            # Another sound scaling can change the count, and `fixed_mse` shows which was used.
            fits = list(self._sound_fits(tuning))
            counts = [np.count_nonzero(abs(fit.slopes) > 1e-9) for fit in fits]
            if "fixed_mse" not in given and exact != typed.number(value) in counts:
                return Verdict("unsure", "That depends on how you scaled. Give `fixed_mse` too.")
            mse = abs(typed.number(given.get("fixed_mse", fits[0].mse(self.test))))
            shown = counts[np.argmin([abs(fit.mse(self.test) - mse) for fit in fits])]
            return key.Count(exact, shown, mistakes=mistakes).judge(value, given)

        return key.Judged(rule)

    def judge_chosen(self, value, given):
        if self.is_penalised and self.stated:
            if typed.number(value) == self.stated:
                return Verdict("unsure", COPIED)
            if typed.number(value) == 0 and "fixed_mse" not in given:
                return Verdict("unsure", "At λ = 0 the fit is least squares. Give `fixed_mse` too.")
        return super().judge_chosen(value, given)

    def judge_tuned(self, value, given):
        verdict = super().judge_tuned(value, given)
        if "chosen" not in given:
            return self._judge_alone(value, verdict)
        if verdict.status == "right":
            choice = self._judge_choice(self.meant(given), typed.number(given["chosen"]))
            lead = "That is the test error at your `chosen`." * (choice.status != "right")
            reasons = filter(None, [verdict.reason, lead, choice.reason])
            return Verdict(choice.status, " ".join(reasons))
        if verdict.is_unmatched and self._may_be_rounded(value, typed.number(given["chosen"])):
            return Verdict("unsure", "If you rounded `chosen`, give four significant digits of it.")
        return verdict

    def _judge_alone(self, value, unsure):
        """Without `chosen`, only the set-up's own choice and a few mistakes can be recognised."""
        errors, best = self.test_mse(self.cv.path), self.cv.best
        mistakes = {CV: self.cv.mse.min(), R2: self._r2(errors[best])}
        if self.is_penalised:
            mistakes["That is the error of least squares."] = self.plain_mse
        verdict = key.MSE(errors[best], mistakes=mistakes).judge(value, {})
        size = abs(typed.number(value))
        if size < errors.min() / 10 and errors.min() <= size**2 * 1.01 <= errors.max():
            return Verdict("wrong", ROOT)
        is_known = verdict.status == "right" or verdict.reason in (CV, R2)
        return verdict if is_known else replace(unsure, is_unmatched=verdict.is_unmatched)

    def _judge_choice(self, tunings, chosen):
        alpha, unit = self._glmnet
        is_heavy = self.is_penalised and self.cv.best < chosen * unit
        warning = penalties.grid_warning(*self.training, alpha, chosen) if is_heavy else ""
        mse = min(self._cv_errors(tuning)[0] for tuning in tunings)
        # The task's own M may have been copied, so it gets less room.
        return penalties.of_choice(self.cv, mse, warning, 1 if chosen == self.stated else 2)

    def _may_be_rounded(self, value, chosen):
        if not self.is_penalised or typed.digits(chosen) >= typed.LEAST_DIGITS:
            return False
        half = min(typed.last_place(chosen, typed.digits(chosen)) / 2, chosen / 20)
        ends = [
            [self.test_mse(self.model((chosen + step) * unit)) for step in (-half, half)]
            for unit in self.units()
        ]
        return any(min(pair) <= abs(typed.number(value)) <= max(pair) for pair in ends)

    def _fits(self, tuning):
        y = self.y.to_numpy(float)
        return [Refit(self.method, tuning, X.to_numpy(float), y, self.train) for X in self._codings]

    def _sound_fits(self, tuning):
        for fit in self._fits(tuning):
            yield from (fit, replace(fit, ddof=1))
            yield replace(fit, scaled=~np.isin(fit.x, (0, 1)).all(axis=0))
            # The book's Python lab standardises before it splits.
            yield replace(fit, scale_on=np.arange(len(self.y)))

    def _glmnets(self, tuning):
        alpha, unit = self._glmnet
        for X in self._codings if self.is_penalised else []:
            training = X.iloc[self.train], self.y.iloc[self.train]
            for model in penalties.glmnets(*training, alpha, tuning / unit):
                yield model.mse(X.iloc[self.test], self.y.iloc[self.test])

    def _lassos(self, penalty):
        """The test errors of the lasso on the same rows."""
        lasso = replace(self, method="lasso")
        fits = [fit.mse(self.test) for fit in lasso._fits(penalty)]
        return [self.test_mse(lasso.model(penalty)), *fits, *lasso._glmnets(penalty)]

    @cached_property
    def _tuned_lassos(self):
        exact = replace(self, method="lasso", options={}).cv.best
        choices = {exact, *penalties.usual_choices(*self.training, self.folds)}
        return [error for penalty in choices for error in self._lassos(penalty)]

    def _cv_errors(self, tuning):
        """The cross-validated error at one λ or M, averaged over the rows and over the folds."""
        cv = replace(self, options={"lambdas": [tuning]}).cv if self.is_penalised else self.cv
        place = min(int(tuning), len(cv.mse) - 1)
        return [cv.mse.iloc[place], cv.fold_mse.iloc[:, place].mean()]

    def _r2(self, mse):
        return abs(1 - mse / self.y.iloc[self.test].var(ddof=0))  # an MSE is read without its sign

    @property
    def _glmnet(self):
        """glmnet's alpha for this method, and its unit of λ."""
        return (0, self.units()[1]) if self.method == "ridge" else (1, 1)

    @cached_property
    def _codings(self):
        """X, and X with a dummy for the first level of each factor too."""
        factors = self.X.attrs.get("factors", {})
        firsts = {f"{name} first": 1 - self.X[list(d)].sum(axis=1) for name, d in factors.items()}
        return [self.X, pd.concat([pd.DataFrame(firsts), self.X], axis=1)] if firsts else [self.X]
