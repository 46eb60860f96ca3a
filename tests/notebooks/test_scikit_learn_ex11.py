"""Exercise 11 in scikit-learn agrees with islr6 on the same rows."""

import pytest
from numpy.testing import assert_allclose
from scikit_learn_route import assert_same_search, assert_same_slopes, code_cells, methods, run
from sklearn.model_selection import PredefinedSplit

import islr6
from islr6.r import Stream


def test_exercise_11_agrees():
    X, y = islr6.design(islr6.load("Boston"), "crim")
    folds = Stream(1).folds(len(y), 3)
    grids = {"ridge_alphas": [0.1, 10.0, 300.0], "lasso_alphas": [0.01, 0.1, 1.0]}
    ours = run(code_cells("ex11_boston_crime"), folds=PredefinedSplit(folds), **grids)
    cv_mse = ours["results"]["CV MSE"]

    for name, method in {"Best subset": islr6.best_subset, **methods(**grids)}.items():
        cv, search = islr6.cross_validate(method, X, y, folds), ours["searches"][name]
        assert_same_slopes(ours["slopes"][name], assert_same_search(search, cv).standardised)
        assert cv_mse[name] == pytest.approx(cv.mse[next(iter(search.best_params_.values()))])

    cv = islr6.cross_validate(islr6.best_subset, X, y, folds)
    assert_allclose(cv_mse[["Mean only", "Best two", "Least squares"]], cv.mse[[0, 2, 12]])
    assert ours["two"] == cv.path.at(2).predictors == ["rad", "lstat"]  # as the prose names them
    assert_allclose(ours["proposed"].params, cv.path.at(2).nonzero)
