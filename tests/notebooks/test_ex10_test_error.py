"""Exercise 10 as it comes out when R recycles 20 errors over the 1000 rows."""

import numpy as np

import islr6
from islr6.r import Stream


def test_best_subset_with_recycled_errors(from_r):
    expected = from_r("ex10_test_error")["recycled"]
    stream = Stream(1)
    X = stream.rnorm(1000 * 20).reshape((1000, 20), order="F")
    beta = stream.rnorm(20, mean=1, sd=2)
    beta[[1, 8, 13, 16]] = 0
    y = X @ beta + np.tile(stream.rnorm(20, sd=3), 50)
    train, test = Stream(2, "Rounding").split(1000, 100)

    path = islr6.best_subset(X[train], y[train])
    mse = path.mse(X[test], y[test])

    assert mse.idxmin() == expected["size"]
    np.testing.assert_allclose(mse.loc[1:], expected["test_mse"], rtol=1e-6)
    np.testing.assert_allclose(path.at(mse.idxmin()).coef, expected["coef"], rtol=1e-6)
