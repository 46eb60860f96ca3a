"""Math 185, done by hand, in scikit-learn and in R, soundly and with the usual mistakes."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, KFold, PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import islr6
from islr6.practice import check
from islr6.r import Stream

# What notebooks/R/math185_grahtp.R prints.
FORWARD = "AtBat Hits Walks CRBI DivisionW PutOuts"
BACKWARD = "AtBat Hits Walks CRuns CRBI CWalks DivisionW PutOuts"
GRAHTP = "Walks CAtBat CHits CRuns CRBI CWalks DivisionW PutOuts"
GRID = np.logspace(10, -2, 100)


@pytest.fixture(scope="module")
def course():
    """The course's file: the factors keep their names, and are coded 1 and 2."""
    X = islr6.load("Hitters").dropna()
    for name in "League", "Division", "NewLeague":
        X[name] = pd.factorize(X[name].astype(str), sort=True)[0] + 1
    y = X.pop("Salary")
    return X.astype(float), y


def assert_says(verdict, status, words=""):
    assert verdict.status == status and words in str(verdict), verdict


@pytest.mark.parametrize(
    ("part", "given", "status", "words"),
    [
        ("1.1", {"selected": FORWARD, "bic": -147.917}, "right", ""),
        ("1.1", {"selected": BACKWARD}, "wrong", "other direction"),
        ("1.1", {"bic": -147.382}, "wrong", "another size"),
        ("1.2", {"selected": BACKWARD, "bic": -147.382}, "right", ""),
        ("1.2", {"bic": -147.917}, "wrong", ""),
        ("1.3", {"choice": False}, "right", ""),
        ("1.3", {"choice": "the same"}, "wrong", "name by name"),
        ("2.1", {"rows": 20, "columns": 100, "hits_slope": 7.4874}, "right", ""),
        ("2.1", {"hits_slope": 7.492892}, "right", ""),  # glmnet's, run until it converges
        ("2.1", {"hits_slope": 7.377723}, "unsure", "thresh"),  # and as it stops by default
        ("2.1", {"hits_slope": 7.5008}, "wrong", "least squares"),
        ("2.1", {"rows": 19}, "wrong", "intercept"),
        ("2.2", {"chosen": 4.6416, "cv_mse": 113172}, "right", ""),
        (
            "2.2",
            {"chosen": 8.111, "cv_mse": 113191.7},
            "right",
            "",
        ),  # cv.glmnet's, in its own units
        ("2.2", {"chosen": 4.6416, "cv_mse": 336.41}, "wrong", "root"),
        ("2.2", {"chosen": 10.72}, "unsure", "folds"),
        ("2.2", {"chosen": 4.6416, "cv_mse": 116380}, "wrong", "least squares"),
        ("2.2", {"chosen": 0.6667}, "wrong", "log of"),
        ("2.2", {"chosen": 1e10}, "wrong", "far from"),
        ("2.3", {"chosen": 4.642, "intercept": 131.3693, "hits_slope": 4.6662}, "right", ""),
        ("2.3", {"chosen": 4.642, "intercept": 221.9497, "n_zero": 0}, "right", ""),
        ("2.3", {"chosen": 4.642, "hits_slope": 7.5008}, "wrong", ""),
        ("3.1", {"step": 1, "selected": GRAHTP}, "right", ""),
        ("3.1", {"step": 1, "selected": BACKWARD}, "wrong", ""),
        ("3.1", {"selected": GRAHTP}, "unsure", "`step`"),
        ("3.1", {"step": -1}, "wrong", "positive"),
        ("3.2", {"step": 1, "selected": GRAHTP, "bic": -140.196}, "right", ""),
        ("3.2", {"step": 2, "bic": -140.912}, "right", ""),
        ("3.2", {"step": 2, "bic": -139.5}, "unsure", "cycle"),
        ("3.3", {"step": 1, "forward": 17, "backward": 11, "grahtp": 3}, "right", ""),
        ("3.3", {"forward": 18}, "wrong", "from 1 to 19"),
        (
            "4",
            {"L": 7.252, "size_short": 5, "size_2": 7, "cycles_2": 5, "cycles_4": 14},
            "right",
            "",
        ),
        ("4", {"L": 0.1379}, "wrong", "the step"),
        ("5", {"choice": "intercept", "chosen": 4.6416, "intercept": 221.9497}, "right", ""),
        ("5", {"chosen": 4.6416, "intercept": 131.3693}, "wrong", "0 and 1"),
    ],
)
def test_rs_results_and_slips_in_them(part, given, status, words):
    assert_says(check(part, **given), status, words)


def test_every_number_that_the_r_script_prints_is_accepted():
    text = (Path(__file__).parents[2] / "notebooks/R/math185_grahtp.txt").read_text("utf-8")

    def printed(section, **patterns):
        """The first match of each pattern, from that section on."""
        rest = text[re.search(rf"(?m)^{re.escape(section)}\.? ", text).start() :]
        return {name: re.search(pattern, rest, re.S)[1] for name, pattern in patterns.items()}

    def model(section):
        found = printed(section, bic=r"BIC is (\S+),", selected=r"predictors:\n(.*?)\n\n")
        return found | {"selected": re.findall("[A-Za-z]+", found["selected"])}

    chosen, step = printed("2.2", chosen=r"lambda (\S+),"), {"step": 1}
    answers = {
        "1.1": model("1.1"),
        "1.2": model("1.2"),
        "2.1": printed("2.1", rows=r"(\d+) by", columns=r"by (\d+)", hits_slope=r"(\S+)\nHmRun"),
        "2.2": chosen | printed("2.2", cv_mse=r"MSE is (\d+)"),
        "2.3": chosen
        | printed("2.3", n_zero=r"zero: (\d+)", intercept=r"cept +(\S+)")
        | printed("2.3", hits_slope=r"\nHits +(\S+)"),
        "3.1": step | printed("3.1", selected=r"keeps (.*?)\n"),
        "3.2": step | model("3.2"),
        "3.3": step
        | printed("3.3", forward=r"(\d+)\nBackward", backward=r"(\d+)\nGraHTP")
        | printed("3.3", grahtp=r"(\d+)\nBest subset"),
        "4": printed("4", L=r"L = (\S+)", size_short=r"1/L +(\d+)", size_2=r"\n2 +(\d+)")
        | printed("4", cycles_2=r"\n2(?: +\S+){3} +(\d+)", cycles_4=r"\n4(?: +\S+){3} +(\d+)"),
        "5": chosen | printed("5", intercept=r"to (\S+)\."),
        "6": printed("6", grahtp=r"finds (\d+)", forward=r"selection finds (\d+)")
        | printed("6", largest_error=r"slope is (\S+)\."),
    }
    for part, given in answers.items():
        assert_says(check(part, **given), "right")


def test_a_count_is_not_blamed_on_a_cause_that_it_cannot_show():
    # The first round finds ten of the twenty, but so could any other slip.
    assert check("6", grahtp=10).reason == check("6", grahtp=11).reason


def test_every_form_of_bic_with_the_courses_columns(course):
    X, y = course
    selected = FORWARD.replace("DivisionW", "Division").split()
    fit, full = (sm.OLS(y, sm.add_constant(columns)).fit() for columns in (X[selected], X))
    plain, charge = 263 * np.log(fit.ssr / 263), np.log(263)
    book = (fit.ssr + 6 * charge * full.scale) / 263
    for bic in plain + 6 * charge, plain + 7 * charge, fit.bic, fit.bic + charge, book:
        assert_says(check("1.1", selected=selected, bic=bic), "right")
    assert_says(check("1.1", bic=fit.aic), "wrong")


@pytest.mark.parametrize(("seed", "is_own"), [(2, False), (7, True)])
def test_ridge_follows_the_folds(course, checker, seed, is_own):
    X, y = course[0].to_numpy(), course[1].to_numpy()
    check, folds = checker(CV_SEED=seed), PredefinedSplit(Stream(seed).folds(263, 10))
    if is_own:
        folds = KFold(5, shuffle=True, random_state=seed)
        check = checker(folds=folds)
    sd = X.std(axis=0, ddof=1)

    # The course's way: standardise once, with divisor n - 1. A copy of y for each λ is quickest.
    predicted = cross_val_predict(Ridge(GRID), X / sd, np.tile(y, (100, 1)).T, cv=folds)
    errors = ((predicted.T - y) ** 2).mean(axis=1)
    chosen = GRID[errors.argmin()]
    assert_says(check("2.2", chosen=chosen, cv_mse=errors.min()), "right")

    model, nearby = (
        make_pipeline(StandardScaler(), Ridge()),
        GRID[np.abs(np.log(GRID / chosen)) < 1],
    )
    tuned = GridSearchCV(
        model, {"ridge__alpha": nearby}, cv=folds, scoring="neg_mean_squared_error"
    )
    alpha = tuned.fit(X, y).best_params_["ridge__alpha"]
    assert_says(check("2.2", chosen=alpha, cv_mse=tuned.best_score_), "right", "minus sign")

    fit = Ridge(chosen).fit(X / sd, y)
    training = np.mean((fit.predict(X / sd) - y) ** 2)
    unscaled = np.mean((cross_val_predict(Ridge(chosen), X, y, cv=folds) - y) ** 2)
    assert_says(check("2.2", chosen=chosen, cv_mse=training), "wrong", "training error")
    assert_says(check("2.2", chosen=chosen, cv_mse=unscaled), "wrong", "unscaled")
    final = {"chosen": chosen, "intercept": fit.intercept_}
    assert_says(check("2.3", **final, hits_slope=fit.coef_[1] / sd[1]), "right")
    assert_says(check("2.3", **final, hits_slope=fit.coef_[1]), "wrong", "original units")
    assert_says(check("5", **final), "right")


def grahtp(X, y, k, step, ddof=1, rounds=50):
    Z, y = (X - X.mean(axis=0)) / X.std(axis=0, ddof=ddof), y - y.mean()
    beta = np.zeros(Z.shape[1])
    for _ in range(rounds):
        support = np.argsort(np.abs(beta + step * Z.T @ (y - Z @ beta) / len(y)))[-k:]
        beta = np.zeros_like(beta)
        beta[support] = np.linalg.lstsq(Z[:, support], y)[0]
    return support


@pytest.mark.parametrize(("step", "ddof"), [(1e-9, 1), (0.3, 1), (0.7, 0)])
def test_grahtp_at_the_students_own_step(course, step, ddof):
    X, y = course
    supports = [X.columns[grahtp(X.to_numpy(), y.to_numpy(), k, step, ddof)] for k in range(1, 20)]
    bics = [sm.OLS(y, sm.add_constant(X[support])).fit().bic for support in supports]
    assert_says(check("3.1", step=step, selected=supports[7]), "right")
    assert_says(check("3.2", step=step, selected=supports[np.argmin(bics)], bic=min(bics)), "right")
    assert_says(check("3.2", step=step, selected=supports[-1]), "wrong", "lowest RSS")


def test_one_round_is_not_enough(course):
    X, y = course
    selected = X.columns[grahtp(X.to_numpy(), y.to_numpy(), 8, 1, rounds=1)]
    assert_says(check("3.1", step=1, selected=selected), "wrong", "search starts")


@pytest.mark.parametrize("seed", [2, 3])
def test_the_planted_predictors_follow_the_seed(checker, seed):
    check, stream = checker(SIGNAL_SEED=seed, N_ROWS=60, N_COLUMNS=300, N_PLANTED=12), Stream(seed)
    wide = stream.rnorm(60 * 300).reshape((300, 60)).T
    planted = stream.sample(300, 12)
    response = wide[:, planted] @ np.tile([1, -1], 6) + stream.rnorm(60, sd=0.5)
    support = grahtp(wide, response, 12, 1)
    errors = np.zeros(300)
    errors[planted] = np.tile([1, -1], 6)
    errors[support] -= sm.OLS(response, sm.add_constant(wide[:, support])).fit().params[1:]
    found = np.isin(support, planted).sum()
    assert_says(check("6", grahtp=found, largest_error=np.abs(errors).max()), "right")
    assert_says(check("6", grahtp=12), "wrong")
    assert_says(check("6", largest_error=0), "wrong")
