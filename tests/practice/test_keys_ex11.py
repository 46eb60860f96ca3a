"""Exercise 11, as R does it, and in scikit-learn at other seeds."""

import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, KFold, PredefinedSplit, cross_val_score

import islr6
from islr6.practice import check
from islr6.r import Stream

PRINTED = Path(__file__).parents[2] / "notebooks/R/ex11_boston_crime.txt"
SCORING = "neg_mean_squared_error"


def test_what_r_prints_is_right():
    printed = PRINTED.read_text(encoding="utf-8")
    rows = {"ls": "Least squares on all", "subset": "Best subset", "lasso": "Lasso"}
    rows |= {"ridge": "Ridge", "pcr": "PCR", "pls": "PLS"}
    given = {
        f"{name}_mse": re.search(rf"^{row} .* ([\d.]+)$", printed, flags=re.MULTILINE)[1]
        for name, row in rows.items()
    }
    assert check("11a", **given).status == "right"


@pytest.mark.parametrize("seed", [2, 7])
def test_other_seeds(seed, checker):
    check, X = checker(CV_SEED=seed, N_REPEATS=2), islr6.load("Boston")
    y, folds = X.pop("crim"), PredefinedSplit(Stream(seed).folds(506, 10))

    def error(cv):
        return cross_val_score(LinearRegression(), X, y, cv=cv, scoring=SCORING).mean()

    pls = GridSearchCV(PLSRegression(), {"n_components": range(1, 13)}, cv=folds, scoring=SCORING)
    assert check("11a", ls_mse=error(folds), pls_mse=pls.fit(X, y).best_score_).status == "right"
    assert check("11a", ls_mse=error(KFold(10, shuffle=True, random_state=0))).status == "unsure"
    assert "root" in str(check("11a", ls_mse=np.sqrt(-error(folds))))
    training = np.mean((y - LinearRegression().fit(X, y).predict(X)) ** 2)
    assert "training error" in str(check("11a", ls_mse=training))
    assert check("11a", ls_mse=y.var()).status == "wrong"
