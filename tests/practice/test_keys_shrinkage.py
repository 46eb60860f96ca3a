"""The lab on ridge and the lasso, done soundly and with the slips that such code has."""

import numpy as np
import pytest
from hitters_student import Student
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.preprocessing import StandardScaler

from islr6.practice import check


@pytest.fixture(params=[1, 8, "own"])
def student(request, checker):
    return Student(request.param, checker)


def soft(value, threshold):
    return value - np.clip(value, -threshold, threshold)


def passes(Z, y, threshold, count=1, rule=soft):
    beta = np.zeros(19)
    for j in list(range(19)) * count:
        rest = y - Z @ beta + Z[:, j] * beta[j]
        beta[j] = rule(np.mean(Z[:, j] * rest), threshold)
    return beta


def test_ridge_by_its_formula(student):
    s, part = student, "shrinkage 1"
    for ddof in 1, 0:
        Z, Z_test = s.scaled(s.X_train, ddof=ddof), s.scaled(s.X_test, ddof=ddof)
        fit = Ridge(10).fit(Z, s.y_train)
        s.is_right(part, slopes=fit.coef_, prediction=fit.predict(Z_test)[0])

    ones = np.column_stack([np.ones(s.n), Z])
    charged = np.linalg.solve(ones.T @ ones + 10 * np.eye(20), ones.T @ s.y_train)
    early = Ridge(10).fit(s.scaled(s.X_train, s.X), s.y_train)
    for words, slopes in {
        "intercept was penalised": charged,
        "came from all the players": early.coef_,
        "fit to all the players": Ridge(10).fit(s.scaled(s.X, s.X), s.y).coef_,
        "unscaled": Ridge(10).fit(s.X_train, s.y_train).coef_,
        "every entry": np.linalg.inv(Z.T @ Z + 10) @ Z.T @ s.centred,
        "other units": np.linalg.solve(Z.T @ Z / s.n + 10 * np.eye(19), Z.T @ s.centred / s.n),
        "least squares": LinearRegression().fit(Z, s.y_train).coef_,
        "data's own units": fit.coef_ / s.X_train.std(ddof=0),
    }.items():
        s.is_told(words, part, slopes=slopes)
    for words, prediction in {
        "intercept was penalised": charged[0] + Z_test[0] @ charged[1:],
        "came from all the players": early.predict(s.scaled(s.X_test, s.X))[0],
        "afresh": fit.predict(s.scaled(s.X_test, s.X_test))[0],
        "not standardised": fit.predict(s.X_test.to_numpy())[0],
        "no intercept": Z_test[0] @ fit.coef_,
        "mean salary alone": s.mean,
    }.items():
        s.is_told(words, part, prediction=prediction)


def test_soft_thresholding(student):
    s, part, five = student, "shrinkage 2", np.array([-7, -2, 0.5, 3, 10])
    threshold = 2500 / s.n
    for ddof in 1, 0:
        alone = np.array([np.polyfit(z, s.y_train, 1)[0] for z in s.scaled(s.X_train, ddof=ddof).T])
        s.is_right(part, trial=[-4.5, 0, 0, 0.5, 7.5], shrunk=soft(alone, threshold))

    s.is_told("hard thresholding", part, trial=[-7, 0, 0, 3, 10])
    s.is_told("negative values", part, trial=[0, 0, 0, 0.5, 7.5])
    s.is_told("signs were lost", part, trial=[4.5, 0, 0, 0.5, 7.5])
    s.is_told("past zero", part, trial=[-4.5, 0.5, -2, 0.5, 7.5])
    s.is_told("Nothing was taken off", part, trial=five)
    s.is_told("Nothing was taken off", part, shrunk=alone)
    s.is_told("not divided by n", part, shrunk=soft(alone * s.n, threshold))
    for wrong in 5000, 5000 / s.n, 2500 / 263, 5000 / 2 * s.n:
        s.is_told("threshold is not", part, shrunk=soft(alone, wrong))


def test_coordinate_descent(student):
    s, part, threshold = student, "shrinkage 3", 2500 / student.n
    for ddof in 1, 0:
        Z = s.scaled(s.X_train, ddof=ddof)
        first, settled = (passes(Z, s.centred, threshold, count) for count in (1, 1000))
        s.is_right(part, first=first, settled=settled)
    s.is_right(part, settled=Lasso(threshold, tol=1e-10, max_iter=10**5).fit(Z, s.y_train).coef_)

    s.is_told("same residuals", part, first=soft(Z.T @ s.centred / s.n, threshold))
    s.is_told("threshold is not", part, first=passes(Z, s.centred, 2 * threshold))
    s.is_told("after one pass", part, settled=first)
    beta = np.zeros(19)
    for j in list(range(19)) * 1000:
        beta[j] = soft(np.mean(Z[:, j] * (s.centred - Z @ beta)), threshold)
    assert s.check(part, settled=beta).status == "wrong"


def test_cross_validation(student):
    s, part = student, "shrinkage 4"
    rows, Z = {"X": s.X_train, "y": s.y_train}, s.scaled(s.X_train)
    sound = s.cv_mse(StandardScaler(), Ridge(10), **rows, cv=s.folds)
    s.is_right(part, cv_mse=sound)
    s.is_right(part, cv_mse=-sound)
    squared = []
    for train, test in s.folds.split(Z):  # by hand, with pandas' SD
        fitted, held = s.X_train.iloc[train], s.X_train.iloc[test]
        fit = Ridge(10).fit(s.scaled(fitted, fitted, 1), s.y_train.iloc[train])
        squared.extend((s.y_train.iloc[test] - fit.predict(s.scaled(held, fitted, 1))) ** 2)
    s.is_right(part, cv_mse=np.mean(squared))

    left_in = [(np.arange(s.n), test) for _, test in s.folds.split(Z)]
    for words, mse in {
        "saw the held-out rows": s.cv_mse(Ridge(10), X=Z, y=s.y_train, cv=s.folds),
        "unscaled": s.cv_mse(Ridge(10), **rows, cv=s.folds),
        "has seen the rows": s.cv_mse(StandardScaler(), Ridge(10), **rows, cv=left_in),
        "rows in order": s.cv_mse(StandardScaler(), Ridge(10), **rows, cv=10),
        "R²": s.cv_mse(StandardScaler(), Ridge(10), **rows, cv=s.folds, scoring=None),
        "square root": sound**0.5,
    }.items():
        s.is_told(words, part, cv_mse=mse)


def test_tuning_testing_and_refitting(student):
    s = student
    plain = LinearRegression().fit(s.X_train, s.y_train)
    plain_mse = np.mean((s.y_test - plain.predict(s.X_test)) ** 2)
    chosen, mse = s.tuned(StandardScaler(), Ridge(), ridge__alpha=np.logspace(-2, 4, 7))
    s.is_right("shrinkage 5", plain_mse=plain_mse, chosen=chosen, test_mse=mse)
    s.is_told("least squares", "shrinkage 5", chosen=0)

    chosen, _ = s.tuned(StandardScaler(), Lasso(max_iter=10**5), lasso__alpha=[2, 8, 30, 100])

    def kept(X, y, alpha):
        return X.columns[Lasso(alpha, max_iter=10**5).fit(s.scaled(X, X), y).coef_ != 0]

    s.is_right("shrinkage 6", chosen=chosen, predictors=kept(s.X, s.y, chosen))
    s.is_told("Refit on all", "shrinkage 6", chosen=8, predictors=kept(s.X_train, s.y_train, 8))
    s.is_told("drops", "shrinkage 6", chosen=8, predictors=s.X.columns.drop(kept(s.X, s.y, 8)))


@pytest.mark.filterwarnings("ignore:Objective did not converge")
@pytest.mark.parametrize("max_iter", [1000, 100_000])
def test_an_unscaled_lasso_is_named_wherever_its_solver_stopped(max_iter, hitters):
    X, y = hitters
    kept = X.columns[Lasso(10, max_iter=max_iter).fit(X, y).coef_ != 0]
    assert "unscaled predictors" in check("shrinkage 6", chosen=10, predictors=kept).reason


def test_the_answers_of_r_are_right(from_r):
    for part, answers in from_r("hitters_shrinkage")["practice"].items():
        assert check(part, **answers).status == "right", part


def test_the_numbers_that_the_lesson_shows_are_right():
    kept = "Hits Walks CHmRun CRuns CRBI LeagueN DivisionW PutOuts Errors"
    assert check("shrinkage 1", prediction=683.8).status == "right"
    assert check("shrinkage 4", cv_mse=110612).status == "right"
    assert check("shrinkage 5", plain_mse=168593, chosen=326.1, test_mse=139856).status == "right"
    assert check("shrinkage 6", chosen=10.19, predictors=kept).status == "right"


@pytest.mark.parametrize("chosen", [0.001, 10, 5000])
def test_all_of_the_predictors_or_none_is_no_answer(chosen, hitters):
    for predictors in hitters[0].columns, ["Intercept"]:
        assert check("shrinkage 6", chosen=chosen, predictors=predictors).status != "right"


@pytest.mark.parametrize("seed", range(1, 11))
def test_an_answer_that_takes_no_work_is_not_right(seed, checker):
    s = Student(seed, checker)
    for part, answers in [
        (1, {"slopes": np.zeros(19)}),
        (1, {"prediction": s.y_test.iloc[0]}),
        (2, {"shrunk": np.zeros(19)}),
        (3, {"first": np.zeros(19)}),
        (4, {"cv_mse": s.y_train.var()}),
        (5, {"chosen": 10}),
        (6, {"chosen": 10}),
        (6, {"chosen": 0, "predictors": s.X.columns}),
    ]:
        assert s.check(f"shrinkage {part}", **answers).status != "right", answers
