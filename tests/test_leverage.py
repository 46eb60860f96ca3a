import numpy as np
import pytest
from numpy.testing import assert_allclose

import islr6

CARS = islr6.load("mtcars")


def regression(name):
    if name == "degree_10":
        auto = islr6.load("Auto")
        return auto[["horsepower"]].to_numpy(float) ** np.arange(1, 11), auto["mpg"]
    if name == "lone_level":
        return CARS[["wt"]].assign(eight=CARS["carb"] == 8), CARS["mpg"]
    return islr6.design(CARS, "mpg")


@pytest.mark.parametrize("name", ["mtcars", "degree_10", "lone_level"])
def test_leave_one_out_agrees_with_cv_glm_and_hatvalues(name, from_r):
    expected = from_r("resampling_methods")[name]
    result = islr6.leave_one_out(*regression(name))
    assert_allclose(result.mse, expected["mse"], rtol=1e-6)
    assert_allclose(result.leverage, expected["leverage"], rtol=1e-6)


@pytest.mark.parametrize(
    "extra",
    [
        {},
        {"constant": 0.1},
        {"twice": 2 * CARS["wt"]},
        {"lone": CARS["carb"] == 8, "other": CARS["carb"] == 6},
        {"nearly_lone": (CARS["carb"] == 8) + 1e-7 * CARS["qsec"]},
        {"offset": 1e9 + CARS["hp"], "tiny": 1e-200 * CARS["qsec"]},
    ],
    ids=lambda extra: "+".join(extra),
)
def test_the_shortcut_equals_refitting(extra):
    X, y = CARS[["wt"]].assign(**extra), CARS["mpg"]
    refitted = islr6.cross_validate(islr6.least_squares, X, y, np.arange(len(y)))
    result = islr6.leave_one_out(X, y)
    assert_allclose(result.residuals, y - refitted.predictions[0], rtol=1e-6)
    assert result.residuals.index.equals(CARS.index)


def test_with_no_predictors_each_row_is_predicted_by_the_others_mean():
    y, n = CARS["mpg"], len(CARS)
    assert_allclose(islr6.leave_one_out(CARS[[]], y).mse, y.var() * n / (n - 1))


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (CARS[["wt", "qsec"]][:3], CARS["mpg"][:3], "without row Mazda RX4, whose leverage is 1"),
        (CARS.drop(columns="mpg")[:5], CARS["mpg"][:5], "more rows than predictors"),
        (CARS[["wt"]].shift(), CARS["mpg"], "missing values in 'wt'"),
        (CARS[["wt"]], CARS["mpg"][::-1], "different indexes"),
    ],
)
def test_leave_one_out_refuses_bad_input(X, y, message):
    with pytest.raises(ValueError, match=message):
        islr6.leave_one_out(X, y)
