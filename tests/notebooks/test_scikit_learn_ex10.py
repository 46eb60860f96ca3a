"""Exercise 10 in scikit-learn agrees with islr6 on the same rows."""

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from scikit_learn_route import code_cells, run

import islr6
from islr6.r import Stream


def test_exercise_10_agrees():
    stream, names = Stream(1), [f"X{j}" for j in range(1, 21)]
    X = pd.DataFrame(stream.rnorm(20_000).reshape((1000, 20), order="F"), columns=names)
    beta = pd.Series(stream.rnorm(20, mean=1, sd=2), index=names)
    beta.iloc[[1, 8, 13, 16]] = 0
    y = X @ beta + stream.rnorm(1000, sd=3)
    train, test = Stream(2, "Rounding").split(1000, 100)
    rows = {"X_train": X.iloc[train], "y_train": y[train]}
    rows |= {"X_test": X.iloc[test], "y_test": y[test]}

    ours = run(code_cells("ex10_test_error"), **rows)

    path = islr6.best_subset(X.iloc[train], y[train])
    test_mse = path.mse(X.iloc[test], y[test])
    assert ours["subsets"] == {k: path.at(k).predictors for k in range(1, 21)}
    assert_allclose(ours["slopes"].T, path.coef.loc[1:, names], rtol=1e-6)
    assert_allclose(ours["train_mse"], path.rss.loc[1:] / 100)
    assert_allclose(ours["test_mse"], test_mse.loc[1:])
    assert ours["best_size"] == test_mse.idxmin()
    misses = path.coef.loc[1:, names] - ours["beta"]  # the notebook measures from its own slopes
    assert_allclose(ours["distance"], np.linalg.norm(misses, axis=1))
