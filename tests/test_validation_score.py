"""Models on one test set, against SciPy's paired t test and scikit-learn's metrics."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import ttest_rel
from sklearn.metrics import mean_squared_error, r2_score

import islr6

X, y = islr6.design(islr6.load("College"), "Apps")
TRAIN, TEST = (X[::2], y[::2]), (X[1::2], y[1::2])
PATH = islr6.forward(*TRAIN)
MODELS = {"Mean": PATH.at(0), "Ten": PATH.at(10), "All": islr6.least_squares(*TRAIN)}


@pytest.mark.parametrize(("name", "reference"), [("Mean", "All"), ("All", "Mean"), ("Ten", "All")])
def test_differences_are_those_of_a_paired_t_test(name, reference):
    row = islr6.score(MODELS, *TEST, reference).loc[name]
    X_test, y_test = TEST
    ours, theirs = MODELS[name].predict(X_test), MODELS[reference].predict(X_test)
    t = ttest_rel((ours - y_test) ** 2, (theirs - y_test) ** 2).statistic
    assert_allclose(row["Test MSE"], mean_squared_error(y_test, ours))
    assert_allclose(row["Test R²"], r2_score(y_test, ours))
    assert_allclose(row["Difference"], row["Test MSE"] - mean_squared_error(y_test, theirs))
    assert_allclose(row["Difference"] / row["SE of difference"], t)
    assert row["Over 2 SEs"] == (abs(t) > 2)


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_only_two_routes_to_one_model_do_not_differ_in_any_units(unit):
    X_train, y_train = TRAIN[0], unit * TRAIN[1]
    path = islr6.pcr(X_train, y_train)
    models = {"All": islr6.least_squares(X_train, y_train), "17": path.at(17), "16": path.at(16)}
    scores = islr6.score(models, TEST[0], unit * TEST[1], "All")
    assert scores.loc["17", ["Difference", "SE of difference", "Over 2 SEs"]].tolist() == [0, 0, 0]
    assert scores.loc["16", "Difference"] != 0


def test_repeated_row_labels_and_plain_arrays_change_nothing():
    expected = islr6.score(MODELS, *TEST, "All")
    relabelled = [part.set_axis(np.zeros(len(part))) for part in TEST]
    assert islr6.score(MODELS, *relabelled, "All").equals(expected)
    plain = islr6.score(MODELS, *(part.to_numpy() for part in TEST), "All")
    assert_allclose(plain.astype(float), expected.astype(float))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((MODELS, *TEST, "Best"), "one of 'Mean'.*not 'Best'"),
        ((MODELS | {"Path": PATH}, *TEST, "All"), "single model: 'Path'"),
        ((MODELS, TEST[0], TEST[1][::-1], "All"), "different indexes"),
        ((MODELS, X[:1], y[:1], "All"), "two different responses"),
    ],
)
def test_refusals_name_the_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        islr6.score(*arguments)
