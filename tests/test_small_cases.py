"""Eight rows on which other tools are known to go wrong. The expected values are R's."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from oracles import METHODS

import islr6

X = pd.DataFrame({"a": range(1, 9), "b": [2, 1, 4, 3, 7, 5, 8, 9], "c": [1, 0, 0, 1, 1, 0, 1, 0]})
y = pd.Series([9, 2, 4, 13, 16, 6, 17, 9])
LEAVE_ONE_OUT = np.arange(8)
every_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)


def slopes(path, value):
    return path.at(value).coef.iloc[1:]


def test_ridge_scales_its_penalty_by_the_responses_sd():
    assert_allclose(slopes(islr6.ridge(X, y, [1]), 1), [0.504665, 0.524842, 7.213241], atol=1e-6)


@pytest.mark.parametrize("method", [islr6.ridge, islr6.lasso])
@pytest.mark.parametrize("lambdas", [0, [0, 1, 100]])
def test_no_penalty_is_least_squares(method, lambdas):
    assert_allclose(slopes(method(X, y, lambdas), 0), [0.742438, 0.430357, 8.763630], atol=1e-6)


def test_a_copied_column_does_not_shift_the_names():
    model = islr6.best_subset(X.assign(double=2 * X["a"])[["a", "double", "b", "c"]], y).at(1)
    assert model.nonzero.to_dict() == pytest.approx({"Intercept": 5.25, "c": 8.5})


def test_cp_counts_the_intercept():
    assert_allclose(islr6.cp(islr6.best_subset(X, y)).loc[1:], [100.456, 4.456, 4], atol=1e-3)


def test_pcr_scales_and_rotates_inside_the_fold():
    cv = islr6.cross_validate(islr6.pcr, X, y, LEAVE_ONE_OUT)
    assert cv.mse[1] == pytest.approx(42.27, abs=0.005)


def test_pls_gives_slopes_in_original_units():
    assert_allclose(slopes(islr6.pls(X, y), 1), [0.738444, 0.796454, 6.276778], atol=1e-6)


@pytest.mark.parametrize("method", [islr6.best_subset, islr6.forward, islr6.backward, islr6.pls])
def test_four_rows_have_no_cp_and_no_bic_for_a_perfect_fit(method):
    path = method(X[:4], y[:4])
    assert path.index.tolist() == [0, 1, 2, 3]
    with pytest.raises(ValueError, match="Cp is undefined"):
        islr6.cp(path)
    for criterion in (islr6.aic, islr6.bic, islr6.adjusted_r2):
        with pytest.warns(UserWarning, match="is undefined at"):
            scores = criterion(path)
        assert np.isnan(scores[3])
        assert np.isfinite(scores[0])


@every_method
def test_a_missing_value_is_refused_by_name(method):
    with pytest.raises(ValueError, match=r"'a' \(1\)"):
        method(X.assign(a=X["a"].where(X["a"] != 3)), y)


@every_method
def test_a_column_of_tenths_gets_no_coefficient(method):
    tenths = X.assign(d=0.1, e=[0.1 + 0.2, 0.3] * 4)
    coef = method(tenths, y).coef
    assert (coef[["d", "e"]] == 0).all(axis=None)
    assert_allclose(coef.drop(columns=["d", "e"]), method(X, y).coef, atol=1e-9)


@every_method
def test_a_column_constant_in_one_fold_leaves_errors_finite(method):
    cv = islr6.cross_validate(method, X.assign(c=[1] + [0] * 7), y, LEAVE_ONE_OUT)
    assert np.isfinite(cv.mse).all()
    assert np.isfinite(cv.se).all()


def test_grahtp_reports_a_cycle_and_keeps_the_best_support(hitters):
    X, y = hitters
    with pytest.warns(UserWarning, match=r"cycles at sizes \[1\]"):
        path = islr6.grahtp(X, y, step=2, max_size=1)
    assert path.cycles == [1]
    # The first support visited is the most correlated predictor, and no other can beat it.
    assert path.at(1).predictors == [X.corrwith(y).abs().idxmax()]


@every_method
def test_a_question_mark_is_refused_by_cell(method):
    auto = islr6.load("Auto").astype({"horsepower": object}).reset_index(drop=True)
    auto.loc[32, "horsepower"] = "?"
    with pytest.raises(ValueError, match=r"'horsepower' is not numeric: row 32 holds '\?'"):
        method(auto[["weight", "horsepower"]], auto["mpg"])


@pytest.mark.parametrize("step", [1e-12, 1e-9, 1e-4])
def test_grahtp_with_a_tiny_step_keeps_the_most_correlated_predictors(hitters, step):
    X, y = hitters
    expected = X.corrwith(y).abs().nlargest(4).index
    assert set(islr6.grahtp(X, y, max_size=4, step=step).at(4).predictors) == set(expected)
