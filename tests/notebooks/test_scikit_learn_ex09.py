"""Exercise 9 in scikit-learn agrees with islr6 on the same rows."""

import numpy as np
import pytest
from scikit_learn_route import assert_same_search, assert_same_slopes, code_cells, methods, run
from sklearn.model_selection import PredefinedSplit

import islr6
from islr6.r import Stream


def test_exercise_9_agrees():
    X, y = islr6.design(islr6.load("College"), "Apps")
    train, test = Stream(3, "Rounding").split(len(y), 544)
    folds, alphas = Stream(3, "Rounding").folds(544, 3), [1.0, 20.0, 300.0]

    def split(X, y, **_):
        return X.iloc[train], X.iloc[test], y.iloc[train], y.iloc[test]

    cells = code_cells("ex09_college_applications")
    ours = run(cells, train_test_split=split, folds=PredefinedSplit(folds), alphas=alphas)
    X_train, X_test, y_train, y_test = split(X, y)

    models = {"Least squares": islr6.least_squares(X_train, y_train)}
    for name, method in methods(alphas, alphas).items():
        cv = islr6.cross_validate(method, X_train, y_train, folds)
        models[name] = assert_same_search(ours[name.lower()], cv)
    for name, model in models.items():
        assert_same_slopes(ours["slopes"][name], model.standardised)
        assert ours["results"]["Test MSE"][name] == pytest.approx(model.mse(X_test, y_test))
    assert np.count_nonzero(ours["lasso_slopes"]) == len(models["Lasso"].predictors)

    alpha = ours["ridge"].best_params_["ridge__alpha"]
    for_glmnet = alpha * y_train.std(ddof=0) / len(y_train)
    ridge = islr6.ridge(X_train, y_train, [for_glmnet]).at(for_glmnet)
    assert_same_slopes(ours["slopes"]["Ridge"], ridge.standardised)
