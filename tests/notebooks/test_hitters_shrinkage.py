"""The lab's recipe also gives R's figures on the grid of 101 penalties that some courses use."""

import numpy as np
import pytest

from islr6.r import Stream, cv_glmnet, glmnet


def test_a_grid_of_101_penalties_gives_the_figures_of_r(hitters, from_r):
    X, y = hitters
    train, test = Stream(1).split(len(y), 131)
    training, testing = (X.iloc[train], y.iloc[train]), (X.iloc[test], y.iloc[test])
    folds, grid = Stream(1).folds(len(train)), np.logspace(10, -2, 101)
    ridge_lambda, lasso_lambda = (cv_glmnet(*training, folds, alpha).best for alpha in (0, 1))
    ridge, tight = glmnet(X, y, 0, grid), glmnet(*training, 0, grid, thresh=1e-12)

    figures = {
        "ridge_intercept_at_50th": ridge.coef["Intercept"].iloc[49],
        "ridge_last_chmrun": ridge.coef["CHmRun"].iloc[-1],
        "ridge_intercept": ridge.at(ridge_lambda).coef["Intercept"],
        "ridge_test_mse": tight.at(ridge_lambda).mse(*testing),
        "ridge_test_mse_at_4": tight.at(4).mse(*testing),
        "lasso_test_mse": glmnet(*training, 1, grid).at(lasso_lambda).mse(*testing),
        "lasso_intercept": glmnet(X, y, 1, grid).at(lasso_lambda).coef["Intercept"],
    }
    assert figures == pytest.approx(from_r("hitters_shrinkage")["grid_of_101"], rel=1e-6)
