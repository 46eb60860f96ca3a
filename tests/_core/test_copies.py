"""One column in other units is a copy, however a file has rounded it. A close one is not."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from oracles import METHODS

import islr6
from islr6 import filters

rng = np.random.default_rng(0)
X = pd.DataFrame({"a": rng.normal(15, 5, 60).round(1), "b": rng.normal(size=60)})
y = 0.3 * X["a"] + X["b"] + rng.normal(size=60)
EXACT = {"ten digits": X["a"] / 1.609344, "single": -X["a"] / 1.609344, "kelvin": X["a"] + 273.15}
SAVED = {name: column.astype("float32") for name, column in EXACT.items()}
SAVED["ten digits"] = EXACT["ten digits"].map(lambda value: float(f"{value:.10g}"))
FITS = METHODS | {
    "ridge at 0": lambda X, y: islr6.ridge(X, y, [0]),
    "information": lambda X, y: filters.by_information(X, y, 1).path,
    "t test": lambda X, y: filters.by_t_test(X, y).path,
}


@pytest.mark.parametrize("method", FITS.values(), ids=FITS)
@pytest.mark.parametrize("saved", SAVED)
def test_a_saved_copy_is_fitted_as_an_exact_one(method, saved):
    rounded, exact = (method(X.assign(copy=copy[saved]), y) for copy in (SAVED, EXACT))
    assert_allclose(rounded.coef, exact.coef, rtol=1e-4, atol=1e-9)


@pytest.mark.parametrize("saved", SAVED)
def test_least_squares_leaves_it_out_and_any_fit_can_be_diagnosed(saved):
    table = X.assign(copy=SAVED[saved])
    model = islr6.least_squares(table, y)
    assert model.predictors == ["a", "b"]
    checks = islr6.diagnose(
        {"left out": model, "shared": islr6.ridge(table, y, [0]).at(0)}, table, y
    )
    assert_allclose(*checks.table["Durbin-Watson p"], rtol=1e-4)


def test_columns_that_differ_by_more_than_saving_explains_are_kept():
    gap = np.arange(60) % 20
    start = 1.7e9 + np.round(1e7 * X["b"])
    for first, second in (start, start + gap), (X["b"], X["b"] + 1e-6 * gap):
        assert islr6.least_squares(np.column_stack([first, second]), gap).r2 == pytest.approx(1)
