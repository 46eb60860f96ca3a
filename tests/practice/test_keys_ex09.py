"""Exercise 9, done in scikit-learn and in R, soundly and with the usual mistakes."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.linear_model import ElasticNet, Lasso, LassoCV, LinearRegression, Ridge, RidgeCV
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import islr6
from islr6.practice import check
from islr6.r import Stream


class Student:
    def __init__(self, seed, checker):
        college = islr6.load("College")
        self.y = college.pop("Apps")
        self.X = pd.get_dummies(college, drop_first=True, dtype=float)
        self.both_dummies = pd.get_dummies(college, dtype=float)
        self.train, self.test = Stream(seed, "Rounding").split(777, 544)
        # Their own X, y and train must not reach the key.
        self.check = checker(SPLIT_SEED=seed, X=None, y=0, train=self.test, key="mine")

    def mse(self, *steps, X=None, fit_on=None, score_on=None):
        X = self.X if X is None else X
        fit_on = self.train if fit_on is None else fit_on
        score_on = self.test if score_on is None else score_on
        model = make_pipeline(*steps).fit(X.iloc[fit_on], self.y.iloc[fit_on])
        return np.mean((self.y.iloc[score_on] - model.predict(X.iloc[score_on])) ** 2)


@pytest.fixture(params=[3, 17, 42])
def student(request, checker):
    return Student(request.param, checker)


@pytest.mark.parametrize(
    ("part", "given", "status", "words"),
    [
        ("9a", {"n_train": 544, "n_test": 233}, "right", ""),
        ("9b", {"test_mse": 2019409}, "right", ""),
        ("9b", {"test_mse": 1421.06}, "wrong", "root"),
        ("9b", {"test_mse": 782508}, "wrong", "training rows"),
        ("9c", {"fixed_mse": 3993321}, "right", ""),
        (
            "9c",
            {"chosen": 10, "test_mse": 2391045},
            "right",
            "`chosen = 10` and `test_mse = 2391045`",
        ),
        ("9c", {"chosen": 100, "test_mse": 3993321}, "unsure", "task's own"),
        ("9c", {"chosen": 0, "test_mse": 2019409}, "unsure", "least squares"),
        ("9d", {"chosen": 0, "test_mse": 2019409, "fixed_mse": 2736548}, "right", ""),
        ("9c", {"chosen": 10, "test_mse": 3000000.5}, "wrong", "another test error"),
        ("9c", {"test_mse": 3360192}, "unsure", "`chosen`"),
        ("9c", {"test_mse": 1833.08}, "wrong", "root"),
        ("9c", {"chosen": 10}, "unsure", "`test_mse`"),
        ("9c", {"chosen": -2.3, "test_mse": 2391045}, "wrong", "negative"),
        ("9d", {"chosen": 300, "n_nonzero": 17, "test_mse": 2736548}, "wrong", "another number"),
        ("9e", {"chosen": 4.5}, "wrong", "whole"),
        ("9g", {"test_r2": 0.9169}, "right", ""),
        ("9g", {"test_r2": "91.69%"}, "right", ""),
        ("9g", {"test_r2": 91.69}, "unsure", "percentage"),
        ("9b", {"test_mse": "2.019 million"}, "right", ""),
    ],
)
def test_verdicts_at_the_published_seeds(part, given, status, words):
    verdict = check(part, **given)
    assert verdict.status == status and words in str(verdict)


def test_what_r_prints_is_right(from_r):
    shown = from_r("ex09_college_applications")["shown"]

    def printed(words):
        return next(entry["values"] for entry in shown if words in entry["where"])

    for part, name in {"9c": "Ridge", "9d": "Lasso", "9e": "PCR", "9f": "PLS"}.items():
        chosen, _, mse = printed(f"| {name} in R")
        assert check(part, chosen=chosen, test_mse=round(mse)).status == "right"
    for part, name in {"9c": "ridge", "9d": "the lasso", "9e": "PCR", "9f": "PLS"}.items():
        chosen, mse, *_, fixed = printed(f"{name} has a test MSE")
        assert check(part, fixed_mse=fixed, chosen=chosen, test_mse=mse).status == "right"


def test_sound_fits_at_the_stated_values_are_right(student):
    numbers_only = make_column_transformer(
        (StandardScaler(), list(student.X.columns.drop("Private_Yes"))), remainder="passthrough"
    )
    in_r_style = (student.X - student.X.mean()) / student.X.std()
    for part, steps in {
        "9c": [Ridge(100)],
        "9d": [Lasso(300)],
        "9e": [PCA(5), LinearRegression()],
        "9f": [PLSRegression(2, scale=False)],
    }.items():
        for mse in (
            student.mse(StandardScaler(), *steps),
            student.mse(StandardScaler(), *steps, X=student.both_dummies),
            student.mse(numbers_only, *steps),
            student.mse(*steps, X=in_r_style),
        ):
            assert student.check(part, fixed_mse=mse).status == "right", (part, mse)


def test_sound_tuning_is_right(student):
    scaler = StandardScaler()
    z, y = scaler.fit_transform(student.X.iloc[student.train]), student.y.iloc[student.train]
    ridge, lasso = RidgeCV(np.logspace(-2, 3, 20)).fit(z, y), LassoCV(cv=3).fit(z, y)
    pls = GridSearchCV(PLSRegression(), {"n_components": [3, 6, 9]}, cv=3).fit(z, y).best_estimator_
    for part, chosen, model, more in (
        ("9c", ridge.alpha_, Ridge(ridge.alpha_), {}),
        ("9c", 0.01, ElasticNet(0.01, l1_ratio=1e-9, max_iter=10_000), {}),
        ("9d", lasso.alpha_, Lasso(lasso.alpha_), {"n_nonzero": (lasso.coef_ != 0).sum()}),
        ("9f", pls.n_components, pls, {}),
    ):
        verdict = student.check(part, chosen=chosen, test_mse=student.mse(scaler, model), **more)
        assert verdict.status == "right", (part, chosen, verdict)


def test_mistakes_are_named(student):
    scaler, plain = StandardScaler(), LinearRegression()
    no_intercept = sm.OLS(student.y.iloc[student.train], student.X.iloc[student.train]).fit()
    errors = (student.y - no_intercept.predict(student.X)).iloc[student.test]
    for part, name, mse, words in (
        ("9b", "test_mse", student.mse(plain) ** 0.5, "root"),
        ("9b", "test_mse", student.mse(plain) * 233, "sum"),
        ("9b", "test_mse", student.mse(plain, score_on=student.train), "on the training rows"),
        ("9b", "test_mse", student.mse(plain, fit_on=np.arange(777)), "all the rows"),
        ("9b", "test_mse", np.mean(errors**2), "intercept"),
        ("9c", "fixed_mse", student.mse(Ridge(100)), "unscaled"),
        ("9c", "fixed_mse", student.mse(scaler, Ridge(100 * 544)), "other units"),
        ("9d", "fixed_mse", student.mse(scaler, Lasso(300 / 1088)), "other units"),
        ("9e", "fixed_mse", student.mse(PCA(5), plain), "unscaled"),
        ("9f", "fixed_mse", student.mse(PLSRegression(3)), "component"),
    ):
        verdict = student.check(part, **{name: mse})
        assert verdict.status == "wrong" and words in str(verdict), (part, words, verdict)


def test_the_published_answer_is_wrong_at_another_seed(checker):
    verdict = checker(SPLIT_SEED=17)("9b", test_mse=2019409)
    assert verdict.status == "wrong" and "SPLIT_SEED = 17" in str(verdict)


def test_the_lasso_may_standardise_the_response_too(student):
    lasso = TransformedTargetRegressor(Lasso(0.01), transformer=StandardScaler())
    mse = student.mse(StandardScaler(), lasso)
    assert student.check("9d", chosen=0.01, test_mse=mse).status == "right"
