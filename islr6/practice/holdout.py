"""Judge a test error by fitting again, in each sound way and in each mistaken one."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

import islr6
from islr6._core.inputs import Floats, Integers
from islr6.practice import penalties, values
from islr6.practice.answers import MSE, NO_MATCH, ROOT, Count, Given, Judged
from islr6.practice.values import Unreadable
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
UNSCALED = "That comes from unscaled predictors. Standardise them first."
RESCALED = "The test rows were standardised afresh. Use the training rows' means and SDs for both."
NO_INTERCEPT = "That comes from a fit with no intercept. Add one."
UNITS = "That comes from λ in other units. The set-up gives it in your library's."
NOT_RIDGE = "That is the lasso's error. For ridge, glmnet needs `alpha = 0`."
NEXT_M = "That comes from one component too many or too few. See where your count starts."
ASK = "A tuned error depends on the folds and the grid. Give `chosen` too, so it can be refitted."


@dataclass(frozen=True, eq=False)
class Holdout:
    """A method that is fitted to the rows `train` and tested on the rows `test`.

    `method` is "least squares", "ridge", "lasso", "pcr" or "pls". λ is in scikit-learn's units.
    `folds` and the `options` of `cross_validate` give the curve from which advice is taken.
    Nothing is computed until an answer is judged.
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
        return Judged(lambda value, _: self._judge(value, [tuning], stated=True))

    @property
    def chosen(self) -> Judged:
        """The student's own λ or M, which must be called `chosen`. It is advised on, not marked."""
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
        tuning = values.number(value)
        if self._is_penalised and tuning < 0:
            return Verdict("wrong", penalties.NEGATIVE)
        if not self._is_penalised and tuning not in range(self._codings[-1].shape[1] + 1):
            return Verdict("wrong", "M is a whole number, and at most the number of predictors.")
        if "test_mse" in given:
            return Verdict("unanswered")  # the verdict on the test error speaks for both
        return Verdict("unsure", "Other folds choose other values. Give `test_mse` too.")

    def _judge_tuned(self, value: Any, given: Given) -> Verdict:
        if "chosen" not in given:
            return self._judge_alone(value)
        readings = self._readings(given)
        verdict = self._judge(value, readings, stated=False)
        if verdict.status == "right":
            advice = self._advice(self._meant(value, readings))
            return Verdict("right", f"{verdict.reason} {advice}".strip())
        if verdict.reason == NO_MATCH and self._may_be_rounded(value, given):
            return Verdict("unsure", "Give `chosen` to at least four significant digits.")
        if verdict.reason == NO_MATCH:
            advice = "Scale by the SD, refit to all the training rows, and predict the test rows."
            if self._is_penalised:
                advice += " In R, `predict` uses `lambda.1se` unless you give it `s`."
            return Verdict("wrong", f"A fit at your `chosen` has another test error. {advice}")
        return verdict

    def _judge_alone(self, value: Any) -> Verdict:
        errors = self._cv.path.mse(self.X.iloc[self.test], self.y.iloc[self.test])
        verdict = MSE(errors[self._cv.best], unsure=ASK).judge(value, {})
        size = abs(values.number(value))
        if size < errors.min() / 10 and errors.min() <= size**2 * 1.01 <= errors.max():
            return Verdict("wrong", ROOT)
        return verdict if verdict.status == "right" else Verdict("unsure", ASK)

    def _judge_slopes(self, value: Any, given: Given) -> Verdict:
        if "chosen" not in given:
            return Verdict("unsure", "The count depends on your λ. Give `chosen` too.")
        readings = self._readings(given)
        if "test_mse" in given:
            readings = self._meant(given["test_mse"], readings) or readings
        counts = islr6.lasso(*self._training, lambdas=readings).df
        advice = "A fit at your `chosen` keeps another number. Count the slopes that are not zero."
        return Count(*counts, within=SLOPES_SLACK, otherwise=advice).judge(value, given)

    def _judge(self, value: Any, tunings: list[float], *, stated: bool) -> Verdict:
        if self._meant(value, tunings):
            return MSE(abs(values.number(value))).judge(value, {})
        sound = [mse for tuning in tunings for mse in self._sound(tuning)]
        mistakes: dict[str, list[float]] = {SUM: [mse * len(self.test) for mse in sound]}
        for tuning in tunings:
            for sentence, mse in self._mistakes(tuning, stated):
                mistakes.setdefault(sentence, []).append(mse)
        return MSE(*sound, mistakes=mistakes, tolerance=self._tolerance).judge(value, {})

    def _meant(self, value: Any, tunings: list[float]) -> list[float]:
        """Those of the tuning values at which a sound fit has this test error."""
        mse = abs(values.number(value))
        for errors in self._sound, self._glmnets:
            if found := [
                tuning
                for tuning in tunings
                if any(values.agrees(mse, e, self._tolerance) for e in errors(tuning))
            ]:
                return found
        return []

    def _may_be_rounded(self, value: Any, given: Given) -> bool:
        chosen = values.number(given["chosen"])
        if not self._is_penalised or values.digits(chosen) >= values.LEAST_DIGITS:
            return False
        half = values.last_place(chosen, values.digits(chosen)) / 2
        half = min(half, chosen / 20) if chosen >= 10 else half
        ends = [
            [self._mse(X, (chosen + step) * unit) for step in (-half, half)]
            for unit in self._units
            for X in self._codings
        ]
        return any(min(pair) <= abs(values.number(value)) <= max(pair) for pair in ends)

    def _advice(self, tunings: list[float]) -> str:
        cv = self._cv
        if self._is_penalised:
            options = {**self.options, "lambdas": tunings}
            at = islr6.cross_validate(self._method, *self._training, self.folds, **options).mse
        else:
            at = cv.mse.iloc[[min(int(tuning), len(cv.mse) - 1) for tuning in tunings]]
        return penalties.advice(cv, at.min())

    def _readings(self, given: Given) -> list[float]:
        if self._judge_chosen(given["chosen"], given).status == "wrong":
            raise Unreadable(penalties.TOO_SOON)
        return [values.number(given["chosen"]) * unit for unit in self._units]

    def _sound(self, tuning: float) -> Iterator[float]:
        for X in self._codings:
            yield self._mse(X, tuning)
            if self.method != "least squares":
                yield self._mse(X, tuning, scale_dummies=False)
                # The book's Python lab standardises before it splits.
                yield self._mse(X, tuning, scale_on=np.arange(len(X)))

    def _glmnets(self, tuning: float) -> Iterator[float]:
        if not self._is_penalised:
            return
        alpha, penalty = (0, tuning / self._units[1]) if self.method == "ridge" else (1, tuning)
        for X in self._codings:
            training = X.iloc[self.train], self.y.iloc[self.train]
            for model in penalties.glmnets(*training, alpha, penalty):
                yield model.mse(X.iloc[self.test], self.y.iloc[self.test])

    def _mistakes(self, tuning: float, stated: bool) -> Iterator[tuple[str, float]]:
        everything = np.arange(len(self.y))
        for X in self._codings:
            yield TRAINING, self._mse(X, tuning, score_on=self.train)
            yield ALL_ROWS, self._mse(X, tuning, fit_on=everything)
            yield ALL_ROWS, self._mse(X, tuning, fit_on=everything, score_on=everything)
            yield TEST_ROWS, self._mse(X, tuning, fit_on=self.test)
            yield RESCALED, self._mse(X, tuning, rescale=True)
            if self.method == "least squares":
                slopes = np.linalg.lstsq(X.iloc[self.train], self.y.iloc[self.train])[0]
                yield NO_INTERCEPT, ((self.y - X @ slopes).iloc[self.test] ** 2).mean()
                continue
            yield UNSCALED, self._mse(X, tuning, scale=False)
            if not self._is_penalised:
                yield from ((NEXT_M, self._mse(X, max(tuning + step, 0))) for step in (-1, 1))
            elif stated:
                factors = [f for unit in self._units[1:] for f in (unit, 1 / unit)]
                yield from ((UNITS, self._mse(X, tuning * factor)) for factor in factors)
            if self.method == "ridge":
                for penalty in (tuning, tuning / self._units[1]) if stated else [tuning]:
                    yield NOT_RIDGE, self._mse(X, penalty, method="lasso")

    def _mse(
        self,
        X: pd.DataFrame,
        tuning: float,
        *,
        method: str = "",
        fit_on: Integers | None = None,
        score_on: Integers | None = None,
        scale_on: Integers | None = None,
        scale: bool = True,
        scale_dummies: bool = True,
        rescale: bool = False,
    ) -> float:
        x, y = X.to_numpy(float), self.y.to_numpy(float)
        fit_on = self.train if fit_on is None else fit_on
        score_on = self.test if score_on is None else score_on
        is_scaled = scale & (scale_dummies | ~np.isin(x, (0, 1)).all(axis=0))

        def standardised(rows: Integers) -> Floats:
            sd = x[rows].std(axis=0)
            return (x - x[rows].mean(axis=0)) / np.where(is_scaled & (sd > 0), sd, 1)

        z = standardised(fit_on if scale_on is None else scale_on)
        model = _estimator(method or self.method, tuning, np.linalg.matrix_rank(z[fit_on]))
        model.fit(z[fit_on], y[fit_on])
        predicted = model.predict((standardised(score_on) if rescale else z)[score_on])
        return float(np.mean((y[score_on] - predicted.ravel()) ** 2))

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

    @cached_property
    def _codings(self) -> list[pd.DataFrame]:
        """X, and X with a dummy for the first level of each factor too."""
        factors = self.X.attrs.get("factors", {})
        firsts = {f"{name} first": 1 - self.X[list(d)].sum(axis=1) for name, d in factors.items()}
        return [self.X, pd.concat([pd.DataFrame(firsts), self.X], axis=1)] if firsts else [self.X]

    @property
    def _method(self) -> Callable:
        method = getattr(islr6, self.method)
        if self.method == "ridge":
            return lambda X, y, lambdas=None: method(X, y, lambdas, units="book")
        return method

    @cached_property
    def _cv(self) -> CrossValidation:
        return islr6.cross_validate(self._method, *self._training, self.folds, **self.options)


def _estimator(method: str, tuning: float, rank: int) -> Any:
    """scikit-learn's, because ours always standardise, and a student's fit may not."""
    from sklearn.cross_decomposition import PLSRegression
    from sklearn.decomposition import PCA
    from sklearn.dummy import DummyRegressor
    from sklearn.linear_model import Lasso, LinearRegression, Ridge
    from sklearn.pipeline import make_pipeline

    if method in ("pcr", "pls"):
        if not (components := min(int(tuning), rank)):
            return DummyRegressor()
        if method == "pls":
            return PLSRegression(components, scale=False)
        return make_pipeline(PCA(components, svd_solver="full"), LinearRegression())
    if not tuning:
        return LinearRegression()
    if method == "ridge":
        return Ridge(tuning)
    return Lasso(tuning, precompute=True, tol=1e-9, max_iter=10_000)
