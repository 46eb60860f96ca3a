"""Exercise 11 in scikit-learn agrees with islr6 on the same rows."""

import pandas as pd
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

    def assert_same_errors(name, method, columns, at=None):
        cv = islr6.cross_validate(method, columns, y, folds)
        assert_allclose(ours["errors"][name], cv.fold_mse[cv.best if at is None else at], rtol=1e-5)

    for name, method in {"Best subset": islr6.best_subset, **methods(**grids)}.items():
        cv, search = islr6.cross_validate(method, X, y, folds), ours["searches"][name]
        assert_same_slopes(ours["slopes"][name], assert_same_search(search, cv).standardised)
        assert_same_errors(name, method, X, *search.best_params_.values())
    assert_same_errors("Mean only", islr6.best_subset, X, 0)
    assert_same_errors("Least squares", islr6.least_squares, X)

    high = (X["rad"] > 20).astype(float)
    powers = {"medv2": X["medv"] ** 2, "medv3": X["medv"] ** 3}
    engineered = X.drop(columns=["rad", "tax"]).assign(**powers, rad_cat=high)
    for size in 7, 4:
        slopes = islr6.best_subset(engineered, y).at(size).coef[engineered.columns]
        assert_allclose(ours["subset_slopes"][f"Best {size}"], slopes, rtol=1e-5)
        assert_same_errors(f"Best {size}", islr6.best_subset, engineered, size)

    features = pd.DataFrame({"step": high, "curve": high / X["medv"]})
    proposed = ours["proposed"]
    assert_allclose([proposed.intercept_, *proposed.coef_], islr6.least_squares(features, y).coef)
    for name, columns in {
        "Our model": features,
        "With all ten": features.join(X.drop(columns=["rad", "medv"])),
        "With dis × rad_cat": features.assign(dis=high * X["dis"]),
    }.items():
        assert_same_errors(name, islr6.least_squares, columns)

    with pytest.raises(ValueError, match="same order"):
        ours["subsets"]["Best 4"].predict(engineered.iloc[:, ::-1])
