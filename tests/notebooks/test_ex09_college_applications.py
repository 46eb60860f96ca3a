"""Figures of exercise 9, to more digits than the notebook shows."""

import numpy as np
import pytest

import islr6
from islr6.r import Stream, cv_glmnet, glmnet


def training_and_test(both_dummies):
    X, y = islr6.design(islr6.load("College"), "Apps")
    if both_dummies:
        X.insert(0, "PrivateNo", 1 - X["PrivateYes"])
    return [(X.iloc[rows], y.iloc[rows]) for rows in Stream(3, "Rounding").split(len(y), 544)]


def test_the_lasso_refitted_on_a_longer_grid_has_the_test_error_of_r(from_r):
    training, testing = training_and_test(both_dummies=True)
    folds = Stream(4, "Rounding").folds(544, 5)
    chosen = cv_glmnet(*training, folds, lambdas=np.logspace(2, -2, 100), thresh=1e-12).best
    refit = glmnet(*training, lambdas=np.logspace(2, -5, 100)).at(chosen)

    expected = from_r("ex09_college_applications")["refitted_lasso_test_mse"]
    assert refit.mse(*testing) == pytest.approx(expected, rel=1e-6)


def test_pls_has_the_test_error_of_r(from_r):
    training, testing = training_and_test(both_dummies=False)
    cv = islr6.cross_validate(islr6.pls, *training, Stream(6, "Rounding").folds(544, recipe="pls"))

    expected = from_r("ex09_college_applications")["pls_test_mse"]
    assert cv.path.at(cv.best).mse(*testing) == pytest.approx(expected, rel=1e-6)
