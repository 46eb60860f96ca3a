"""Exercise 11, as R and scikit-learn do it, on the set-up's folds and on a student's own."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    PredefinedSplit,
    RepeatedKFold,
    cross_val_score,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import islr6
from islr6.practice import check
from islr6.r import Stream

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
FROM_R = (NOTEBOOKS / "R/ex11_boston_crime.txt").read_text(encoding="utf-8")
ROWS = {"ls": "Least squares", "subset": "Best subset", "lasso": "Lasso", "ridge": "Ridge"}
ROWS |= {"pcr": "PCR", "pls": "PLS"}
SCORING = "neg_mean_squared_error"
X = islr6.load("Boston")
y = X.pop("crim")


def errors_in(printed):
    """The number that follows each method's name, at the start of a line."""
    return {
        f"{name}_mse": re.search(rf"^{row}:? +([\d.]+)", printed, flags=re.MULTILINE)[1]
        for name, row in ROWS.items()
    }


def error(model, cv):
    return -cross_val_score(model, X, y, cv=cv, scoring=SCORING).mean()


def test_what_r_prints_is_right():
    assert check("11a", **errors_in(FROM_R)).status == "right"


def test_what_the_scikit_learn_notebook_prints_is_right_on_its_folds(checker):
    text = (NOTEBOOKS / "scikit-learn/ex11_boston_crime.ipynb").read_text(encoding="utf-8")
    outputs = [output for cell in json.loads(text)["cells"] for output in cell.get("outputs", [])]
    tables = ("".join(output.get("data", {}).get("text/plain", "")) for output in outputs)
    given = errors_in(next(table for table in tables if "Mean only" in table))
    verdict = checker(folds=KFold(10, shuffle=True, random_state=1))("11a", **given)
    assert verdict.status == "right"
    assert "your own" in str(verdict)


@pytest.mark.parametrize(
    "folds",
    [KFold(5), RepeatedKFold(n_splits=3, n_repeats=2, random_state=4)],
    ids=["in order", "repeated"],
)
def test_a_splitter_of_ones_own(folds, checker):
    grids = {"ridge": (Ridge(), np.logspace(-1, 3, 9)), "lasso": (Lasso(), np.logspace(-3, 0, 10))}
    given = {"ls_mse": error(LinearRegression(), folds)}
    for name, (model, alphas) in grids.items():
        pipeline, grid = make_pipeline(StandardScaler(), model), {f"{name}__alpha": alphas}
        search = GridSearchCV(pipeline, grid, cv=folds, scoring=SCORING).fit(X, y)
        given[f"{name}_mse"] = search.best_score_
    assert checker(folds=folds, N_REPEATS=1)("11a", **given).status == "right"


@pytest.mark.parametrize("repeats", [1, 2])
def test_labels_of_ones_own_from_r(repeats, checker):
    sets = [Stream(seed).folds(506, 5) + 1 for seed in range(5, 5 + repeats)]
    mse = np.mean([error(LinearRegression(), PredefinedSplit(labels)) for labels in sets])
    assert checker(folds=sets if repeats > 1 else sets[0])("11a", ls_mse=mse).status == "right"
    assert check("11a", ls_mse=mse).status == "unsure"


@pytest.mark.parametrize("seed", [2, 7])
def test_other_seeds(seed, checker):
    check, folds = checker(CV_SEED=seed, N_REPEATS=2), PredefinedSplit(Stream(seed).folds(506, 10))
    plain = error(LinearRegression(), folds)
    pls = GridSearchCV(PLSRegression(), {"n_components": range(1, 13)}, cv=folds, scoring=SCORING)
    assert check("11a", ls_mse=plain, pls_mse=pls.fit(X, y).best_score_).status == "right"
    assert "root" in str(check("11a", ls_mse=np.sqrt(plain)))
    training = np.mean((y - LinearRegression().fit(X, y).predict(X)) ** 2)
    assert "training error" in str(check("11a", ls_mse=training))
    assert check("11a", ls_mse=y.var()).status == "wrong"


@pytest.mark.parametrize("seed", [1, 2, 7])
@pytest.mark.parametrize("name", ["lasso_mse", "ridge_mse"])
def test_least_squares_error_does_not_pass_for_a_penalised_fits(name, seed, checker):
    plain = error(LinearRegression(), PredefinedSplit(Stream(seed).folds(506, 10)))
    for typed in plain, round(plain, 2), round(plain, 1):
        verdict = checker(CV_SEED=seed, N_REPEATS=1)("11a", **{name: typed})
        assert verdict.status != "right"
        assert "least squares" in str(verdict)


@pytest.mark.parametrize("name", ["lasso_mse", "ridge_mse"])
def test_nor_does_the_figure_that_the_lesson_gives_for_least_squares(name):
    assert check("11a", **{name: round(float(errors_in(FROM_R)["ls_mse"]), 2)}).status != "right"


def test_the_lassos_error_does_not_pass_for_ridges():
    verdict = check("11a", ridge_mse=round(float(errors_in(FROM_R)["lasso_mse"]), 2))
    assert verdict.status != "right"
    assert "the lasso" in str(verdict)


def test_a_near_miss_is_not_blamed_on_anything():
    other_folds = KFold(10, shuffle=True, random_state=0)
    verdict = check("11a", ls_mse=error(LinearRegression(), other_folds))
    assert verdict.status == "unsure"
    assert "`folds`" in str(verdict)
    assert not re.search("scale|select", str(verdict), flags=re.IGNORECASE)
