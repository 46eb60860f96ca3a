"""The exact lasso on exercise 8's raw powers, where glmnet stops short of the solution."""

import numpy as np
import pytest

import islr6
from islr6.r import Stream

CASES = {
    "cubic": (lambda x: 10 - 5 * x + 6 * x**2 + 3 * x**3, 1),
    "seventh": (lambda x: 10 + 5 * x**7, 2),
}


@pytest.fixture(params=CASES)
def case(request, from_r):
    curve, fold_seed = CASES[request.param]
    stream = Stream(123)
    x, noise = stream.rnorm(100), stream.rnorm(100)
    folds = Stream(fold_seed, "Rounding").folds(100, 5)
    expected = from_r("ex08_polynomial_selection")[request.param]
    return x[:, None] ** np.arange(1, 11), curve(x) + noise, folds, expected


def test_exact_lasso_at_the_lambda_that_r_chooses(case):
    X, y, folds, expected = case
    chosen = islr6.r.cv_glmnet(X, y, folds, lambdas=np.geomspace(10, 0.01, 100)).best
    assert chosen == pytest.approx(expected["lambda"], rel=1e-9)
    coef = islr6.lasso(X, y, [chosen]).at(chosen).coef
    np.testing.assert_allclose(coef, expected["exact"], rtol=1e-6)


def test_exact_cross_validation_on_the_wide_grid(case):
    X, y, folds, expected = case
    cv = islr6.cross_validate(islr6.lasso, X, y, folds, lambdas=np.geomspace(10, 1e-4, 166))
    np.testing.assert_allclose(cv.mse, expected["wide_cv"], rtol=1e-6)
