from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose

import islr6
from islr6.r import Stream

RESPONSES = {"Hitters": "Salary", "mtcars": "mpg", "Boston": "crim"}
SUBSETS = {"exhaustive": islr6.best_subset, "forward": islr6.forward, "backward": islr6.backward}


@cache
def data(name):
    if name == "wide":
        stream = Stream(7)
        X = stream.rnorm(25 * 60).reshape((25, 60), order="F")
        y = X[:, :3] @ [3, -2, 1] + stream.rnorm(25)
    else:
        X, y = islr6.design(islr6.load(name).dropna(), RESPONSES[name])
    return X, y, Stream(3).folds(len(y), 7)


def close(actual, expected):
    assert_allclose(actual, expected, rtol=1e-6, atol=1e-12)


@pytest.mark.parametrize("search", SUBSETS)
@pytest.mark.parametrize("name", RESPONSES)
def test_subsets_and_criteria_are_those_of_leaps(from_r, name, search):
    r = from_r("methods")[name][search]
    cv = islr6.cross_validate(SUBSETS[search], *data(name))
    close(cv.path.coef.loc[1:], r["coef"])
    close(cv.path.rss.loc[1:], r["rss"])
    close(islr6.criteria(cv.path).loc[1:].T, [r["cp"], r["aic"], r["bic"], r["adjr2"]])
    close(cv.mse.loc[1:], r["cv"])


@pytest.mark.parametrize("alpha", [0, 0.4, 1])
@pytest.mark.parametrize("name", [*RESPONSES, "wide"])
class TestPenalties:
    def test_glmnet_has_rs_digits(self, from_r, name, alpha):
        r = from_r("methods")[name][f"alpha {alpha}"]
        cv = islr6.r.cv_glmnet(*data(name), alpha=alpha)
        assert len(cv.path) == r["count"]
        close(cv.path.index[::10], r["lambda"])
        close(cv.path.coef.iloc[::10], r["coef"])
        close([cv.mse.iloc[::10], cv.se.iloc[::10]], [r["mse"], r["se"]])
        close([cv.best, cv.one_se], [r["best"], r["one_se"]])
        close([cv.path.at(value).coef for value in r["between"]], r["coef_between"])

    def test_cv_glmnet_on_a_given_grid(self, from_r, name, alpha):
        r = from_r("methods")[name][f"alpha {alpha}"]
        close(islr6.r.cv_glmnet(*data(name), alpha, r["lambda"]).mse, r["given_grid_mse"])

    def test_exact_methods_converge_on_glmnets_grid(self, from_r, name, alpha):
        r = from_r("methods")[name][f"alpha {alpha}"]
        cv = islr6.cross_validate(islr6.elastic_net, *data(name), alpha=alpha)
        rows = slice(0, r["count"], 10)
        close(cv.path.index[rows], r["lambda"])
        close(cv.path.coef.iloc[rows], r["exact"])
        close(cv.mse.iloc[rows], r["exact_mse"])


def test_se_uses_the_rows_when_folds_are_tiny(from_r):
    X, y, _ = data("mtcars")
    cv = islr6.r.cv_glmnet(X, y, np.arange(32) % 16)
    close(cv.se, from_r("methods")["se with two rows a fold"])


@pytest.mark.parametrize(("method", "r_name"), [(islr6.pcr, "pcr"), (islr6.pls, "plsr")])
@pytest.mark.parametrize("name", [*RESPONSES, "wide"])
def test_components_are_those_of_pls(from_r, name, method, r_name):
    r = from_r("methods")[name][r_name]
    cv = islr6.cross_validate(method, *data(name))
    close(cv.path.coef.loc[1:12], r["coef"])
    close(cv.mse.loc[1:12], r["mse"])
    close(cv.path.variance_explained["X"].loc[1:12], r["explained"])


def stepwise_data(name):
    if name != "factors":
        return data(name)[:2]
    cars = islr6.load("mtcars").astype(dict.fromkeys(["cyl", "gear", "carb"], int))
    return islr6.design(cars.astype(dict.fromkeys(["cyl", "gear", "carb"], "category")), "mpg")


@pytest.mark.parametrize("criterion", ["AIC", "BIC"])
@pytest.mark.parametrize("search", ["forward empty", "both empty", "both full", "backward full"])
@pytest.mark.parametrize("name", [*RESPONSES, "factors"])
def test_step_makes_rs_moves(from_r, name, search, criterion):
    r = from_r("stepwise")[f"{name} {search} {criterion}"]
    direction, start = search.split()
    model = islr6.step(*stepwise_data(name), direction, criterion, start=start)
    assert model.trace["move"].tolist()[1:] == r["moves"]
    close(model.trace[criterion], r["score"])
    assert model.nonzero.rename({"Intercept": "(Intercept)"}).to_dict() == pytest.approx(r["coef"])


@pytest.mark.parametrize("name", [*RESPONSES, "factors"])
def test_step_by_p_follows_rs_f_tests(from_r, name):
    r = from_r("stepwise")[f"{name} p"]
    trace = islr6.step_by_p(*stepwise_data(name)).trace.iloc[1:]
    assert trace["move"].tolist() == r["moves"]
    assert_allclose(trace["p-value"], r["p"], rtol=1e-6)
