"""Every worked number in docs/why-different.md is computed again here, in the page's order.

R's digits come from `islr6.r`, which other tests hold to R.
"""

import re
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import (
    PredefinedSplit,
    cross_val_predict,
    cross_val_score,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import islr6
from islr6.r import Stream

PAGE = (Path(__file__).parents[1] / "docs" / "why-different.md").read_text(encoding="utf-8")
SECTIONS = dict(part.split("\n", 1) for part in PAGE.split("\n## ")[1:])
# A worked number has a decimal point or a thousands separator. Settings are whole or in code.
WORKED = re.compile(r"(?<!version )−?\d+(?:[,.]\d+)+")

X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
COLLEGE, APPS = islr6.design(islr6.load("College"), "Apps")
SIX = X[["AtBat", "Hits", "Walks", "CRBI", "DivisionW", "PutOuts"]]
HITS = X.columns.get_loc("Hits")


def least_squares(predictors, response):
    return sm.OLS(response, sm.add_constant(predictors)).fit()


def slope_of_hits(estimator):
    model = make_pipeline(StandardScaler(), estimator).fit(X, y)
    return (model[-1].coef_ / model[0].scale_)[HITS]


def random_stream():
    splits = [Stream(3, kind).split(777, 544) for kind in ("Rounding", "Rejection")]
    for train, test in [*splits, train_test_split(np.arange(777), train_size=544, random_state=3)]:
        model = LinearRegression().fit(COLLEGE.iloc[train], APPS.iloc[train])
        yield np.mean((model.predict(COLLEGE.iloc[test]) - APPS.iloc[test]) ** 2)


def folds():
    for recipe in ("glmnet", "pls"):
        cv = PredefinedSplit(Stream(1).folds(len(y), 10, recipe))
        yield np.mean((cross_val_predict(LinearRegression(), X, y, cv=cv) - y) ** 2)
    yield -cross_val_score(LinearRegression(), X, y, cv=10, scoring="neg_mean_squared_error").mean()


def scaling():
    per_hit = slope_of_hits(Ridge(alpha=100))
    return Ridge(alpha=100).fit(X, y).coef_[HITS], per_hit * np.std(X["Hits"]), per_hit


def units():
    alpha, in_book = len(y) * 10 / np.std(y), 2 * len(y) * 10
    ridge = islr6.ridge(X, y, lambdas=[10]).at(10).coef["Hits"]
    assert slope_of_hits(Ridge(alpha=alpha)) == pytest.approx(ridge)
    lasso = pytest.approx(slope_of_hits(Lasso(alpha=10, tol=1e-10, max_iter=1_000_000)))
    assert islr6.lasso(X, y, lambdas=[10]).at(10).coef["Hits"] == lasso
    assert islr6.lasso(X, y, lambdas=[in_book], units="book").at(in_book).coef["Hits"] == lasso
    return np.std(y), ridge, slope_of_hits(Ridge(alpha=10)), alpha, in_book


def grid():
    drawn = Stream(1).folds(len(APPS), 10)
    default = islr6.r.cv_glmnet(COLLEGE, APPS, drawn, alpha=0)
    wide = islr6.r.cv_glmnet(COLLEGE, APPS, drawn, alpha=0, lambdas=np.logspace(4, -2, 100))
    assert default.best == default.mse.index.min()
    searched_on = islr6.cross_validate(islr6.ridge, COLLEGE, APPS, drawn)
    assert searched_on.mse.min() == pytest.approx(wide.mse.min(), rel=1e-3)
    return default.best, default.mse.min(), wide.mse.min()


def convergence():
    lambdas = np.logspace(10, -2, 100)
    paths = islr6.r.glmnet(X, y, alpha=0, lambdas=lambdas), islr6.ridge(X, y, lambdas=lambdas)
    return [path.at(lambdas[-1]).coef["CHmRun"] for path in paths]


def criteria():
    path = islr6.best_subset(X, y)
    for criterion in (islr6.cp, islr6.bic):
        yield from (criterion(path, scale=scale).loc[6] for scale in ("leaps", "book"))
    bic = least_squares(SIX, y).bic
    yield from (bic, bic + np.log(len(y)))


def coding():
    dummy = SIX["DivisionW"]
    west, east, one_two = (
        least_squares(SIX.assign(DivisionW=coded), y).params
        for coded in (dummy, 1 - dummy, 1 + dummy)
    )
    return *west[["DivisionW", "const"]], *east[["DivisionW", "const"]], one_two["const"]


def boston():
    for name in ("BostonFirstEdition", "Boston"):
        yield least_squares(*islr6.design(islr6.load(name), "crim")).params["const"]


def mse_or_rmse():
    mse = islr6.cross_validate(islr6.pcr, X, y, Stream(2).folds(len(y), 10, "pls")).mse.loc[18]
    return np.sqrt(mse), mse, cross_val_score(LinearRegression(), X, y, cv=10).mean()


EXAMPLES = {
    "The random stream": random_stream,
    "The folds": folds,
    "Scaling": scaling,
    "The units of λ": units,
    "The grid": grid,
    "Convergence": convergence,
    "The forms of Cp and BIC": criteria,
    "The coding of a factor": coding,
    "The edition of Boston": boston,
    "MSE or RMSE": mse_or_rmse,
}


@pytest.mark.parametrize("heading", EXAMPLES)
def test_the_worked_numbers_are_right(heading):
    written = WORKED.findall(SECTIONS[heading])
    computed = [
        f"{value:,.{len(text.partition('.')[2])}f}".replace("-", "−")
        for text, value in zip(written, EXAMPLES[heading](), strict=True)
    ]
    assert written == computed


def test_every_cause_has_a_symptom_and_a_checked_example():
    assert [heading for heading, text in SECTIONS.items() if WORKED.search(text)] == list(EXAMPLES)
    links = re.findall(r"\[(.*)\]\(#(.*)\) \|$", PAGE, flags=re.MULTILINE)
    assert links == [(heading, heading.lower().replace(" ", "-")) for heading in EXAMPLES]
