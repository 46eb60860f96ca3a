"""Cp, AIC and BIC on the book's scale, on a table small enough to do by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import islr6

# Orthogonal columns of squared length 4, so slopes of 3 and 2 explain 36 and 16, and 4 is left.
X = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
Y = X @ [3, 2] + X[:, 0] * X[:, 1]
RSS, SIZES, VARIANCE = np.array([56, 20, 4]), np.arange(3), 4 / (4 - 2 - 1)


@pytest.mark.parametrize(("name", "penalty"), [("Cp", 2), ("AIC", 2), ("BIC", np.log(4))])
def test_each_predictor_costs_a_multiple_of_the_variance(name, penalty):
    path, expected = islr6.forward(X, Y), (RSS + penalty * SIZES * VARIANCE) / 4
    assert_allclose(getattr(islr6, name.lower())(path, scale="book"), expected)
