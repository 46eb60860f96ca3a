"""The subset selection lab, done in NumPy and in R, soundly and with the usual slips."""

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, PredefinedSplit, cross_val_score, train_test_split

import islr6
from islr6.practice import check
from islr6.r import Stream

TABLE, SALARY = islr6.design(islr6.load("Hitters").dropna(), "Salary")
X, y, ALL = TABLE.to_numpy(float), SALARY.to_numpy(), np.arange(263)
# What notebooks/R/hitters_subsets.R prints, and the lesson shows.
THREE = ["Hits", "CRBI", "PutOuts"]
BEST = "Hits Walks CAtBat CHits CHmRun DivisionW PutOuts"
FORWARD = "AtBat Hits Walks CRBI CWalks DivisionW PutOuts"
BACKWARD = "AtBat Hits Walks CRuns CWalks DivisionW PutOuts"


def assert_says(verdict, status, words=""):
    assert verdict.status == status and words in str(verdict), verdict


def mse(columns, train, test, ones=1):
    design = np.column_stack([np.full(263, ones), X[:, columns]])
    return np.mean((y[test] - design[test] @ np.linalg.lstsq(design[train], y[train])[0]) ** 2)


def forward(score, size=19):
    order = []
    for _ in range(size):
        order.append(min(set(range(19)) - set(order), key=lambda j: score([*order, j])))
    return order


def forward_errors(train, test, searched):
    order = forward(lambda columns: mse(columns, searched, searched))
    return np.array([mse(order[:size], train, test) for size in range(20)])


@pytest.mark.parametrize(
    ("part", "given", "status", "words"),
    [
        (1, {"full_rss": 24200700, "cv_mse": 116380}, "right", ""),
        (1, {"full_rss": 92018}, "wrong", "the MSE"),
        (1, {"cv_mse": 92018}, "wrong", "has seen"),
        (2, {"three": THREE, "three_rss": 29249297, "seven": BEST}, "right", ""),
        (2, {"three": "CRBI CRuns CHits"}, "wrong", "one at a time"),
        (2, {"seven": FORWARD}, "wrong", "forward"),
        (3, {"variance": 99591, "cp_three": 113486, "cp_size": 10, "bic_size": 6}, "right", ""),
        (3, {"cp_three": 38.69}, "right", "R's form"),
        (3, {"cp_size": 19}, "wrong", "full model"),
        (3, {"bic_size": 10}, "wrong", "log n"),
        (4, {"first": "CRBI", "forward": FORWARD, "backward": BACKWARD}, "right", ""),
        (4, {"forward": BEST}, "wrong", "best subset"),
        (4, {"backward": FORWARD}, "wrong", "forward"),
        (5, {"size": 7, "mse": 126849}, "right", ""),
        (5, {"size": 6, "mse": 126849}, "wrong", "another size than"),
        (5, {"size": 10, "mse": 148162.1}, "unsure", '"Rounding"'),  # the book's first edition
        (6, {"size": 10, "cv_mse": 109429, "one_se": 2}, "right", ""),
        (6, {"size": 10, "cv_mse": 109366}, "right", ""),
        (6, {"one_se": 10}, "wrong", "smallest"),
    ],
)
def test_rs_results_and_slips_in_them(part, given, status, words):
    assert_says(check(f"subsets {part}", **given), status, words)


def test_slips_in_rss_and_cp():
    full, three = (sm.OLS(y, sm.add_constant(table)).fit() for table in (TABLE, TABLE[THREE]))
    assert_says(check("subsets 1", full_rss=sm.OLS(y, X).fit().ssr), "wrong", "no intercept")
    assert_says(check("subsets 1", full_rss=full.ess), "wrong", "explains")
    assert_says(check("subsets 3", cp_three=(three.ssr + 8 * full.scale) / 263), "right", "too")
    for words, variance in {
        "smaller model": three.scale,
        "n − p − 1": full.ssr / 263,
        "of the salaries": np.var(y),
        "uses σ": full.scale**0.5,
    }.items():
        assert_says(check("subsets 3", variance=variance), "wrong", words)
        assert_says(check("subsets 3", cp_three=(three.ssr + 6 * variance) / 263), "wrong", words)
    assert_says(check("subsets 3", cp_three=three.ssr / 263), "wrong", "training MSE")


def test_slips_in_forward_selection():
    for words, score in {
        "one at a time": lambda columns: mse(columns[-1:], ALL, ALL),
        "highest RSS": lambda columns: -mse(columns, ALL, ALL),
        "no intercept": lambda columns: mse(columns, ALL, ALL, ones=0),
    }.items():
        assert_says(check("subsets 4", forward=TABLE.columns[forward(score, 7)]), "wrong", words)


@pytest.mark.parametrize("seed", [2, 3])
def test_a_validation_set_follows_the_seed_or_ones_own_rows(checker, seed):
    coins = Stream(seed).sample(2, 263, replace=True) == 0
    y_train, y_test, *own = train_test_split(SALARY, ALL, random_state=seed)
    for names, (train, test) in (
        ({"VALIDATION_SEED": seed}, (ALL[coins], ALL[~coins])),
        ({"y_train": y_train, "y_test": y_test}, own),
    ):
        mine, errors = checker(**names), forward_errors(train, test, train)
        assert_says(mine("subsets 5", size=errors.argmin(), mse=errors.min()), "right")
        leaked = forward_errors(train, test, ALL)
        assert_says(mine("subsets 5", size=9, mse=leaked[9]), "wrong", "all the players")
        training = forward_errors(train, train, train)
        assert_says(mine("subsets 5", size=19, mse=training[19]), "wrong", "were fitted")


@pytest.mark.parametrize("seed", [2, 3])
def test_cross_validation_follows_the_seed_or_ones_own_folds(checker, seed):
    cv = KFold(4, shuffle=True, random_state=seed)
    mine = checker(folds=cv)
    if seed == 2:
        cv, mine = PredefinedSplit(Stream(seed).folds(263, 5)), checker(CV_SEED=seed, N_FOLDS=5)
    full = cross_val_score(LinearRegression(), X, y, cv=cv, scoring="neg_mean_squared_error")
    assert_says(mine("subsets 1", cv_mse=-full.mean()), "right")

    by_fold = np.array([forward_errors(train, test, train) for train, test in cv.split(X)])
    curve = by_fold.mean(axis=0)
    limit = curve.min() + by_fold[:, curve.argmin()].std(ddof=1) / np.sqrt(len(by_fold))
    right = {"size": curve.argmin(), "cv_mse": curve.min(), "one_se": np.argmax(curve <= limit)}
    assert_says(mine("subsets 6", **right), "right")
    leaked = np.mean([forward_errors(train, test, ALL) for train, test in cv.split(X)], axis=0)
    given = {"size": leaked.argmin(), "cv_mse": leaked.min()}
    assert_says(mine("subsets 6", **given), "wrong", "all the players")


def test_a_test_set_may_have_fewer_rows_than_there_are_predictors(checker):
    train, test = ALL[8:], ALL[:8]
    errors = forward_errors(train, test, train)
    verdict = checker(train=train, test=test)("subsets 5", size=19, mse=errors[19])
    assert verdict.record["statuses"]["mse"] == "right", verdict
