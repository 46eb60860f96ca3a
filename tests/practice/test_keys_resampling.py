"""The resampling lab, done in NumPy, SciPy and scikit-learn, soundly and with the usual slips."""

import numpy as np
import pytest
import statsmodels.formula.api as smf
from scipy.stats import bootstrap
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import KFold, PredefinedSplit, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import islr6
from islr6.practice import check
from islr6.r import Stream

AUTO, RETURNS = islr6.load("Auto"), islr6.load("Portfolio").to_numpy()
x, y = AUTO["horsepower"].to_numpy(float), AUTO["mpg"].to_numpy()
ALL = np.arange(392)


def assert_says(verdict, status, words=""):
    assert verdict.status == status and words in str(verdict), verdict


def mse(degree, train, test):
    return np.mean((y[test] - np.polyval(np.polyfit(x[train], y[train], degree), x[test])) ** 2)


def share(returns):
    first, second = returns.T
    return np.cov(second, second - first)[0, 1] / np.var(second - first, ddof=1)


@pytest.mark.parametrize(
    ("part", "given"),
    [  # as the lesson shows them, and then as the R script prints them
        (1, {"line_mse": 26.67, "quadratic_mse": 21.83}),
        (2, {"quadratic_mse": 19.25, "line_mse": 24.23}),
        (3, {"first_fold_mse": 21.40, "cv_mse": 19.16, "lowest": 7}),
        (4, {"cv_mse": 19.16, "error_rate": "9.694%"}),
        (5, {"estimate": 0.5758, "se": 0.094}),
        (6, {"slope_se": 0.007367, "formula_se": 0.006446}),
        (1, {"line_mse": 26.667, "quadratic_mse": 21.826}),
        (2, {"quadratic_mse": 19.2482, "line_mse": 24.2315}),
        (2, {"line_mse": 24.23114}),  # cv.glm's second number
        (3, {"first_fold_mse": 21.402, "cv_mse": 19.163}),
        (4, {"cv_mse": 19.250, "error_rate": 0.09694}),
        (5, {"se": 0.0938}),
    ],
)
def test_the_published_numbers_are_right(part, given):
    assert_says(check(f"resampling {part}", **given), "right")


@pytest.mark.parametrize("seed", [2, 3])
def test_a_validation_set_follows_the_seed_or_ones_own_rows(checker, seed):
    own_train, own_test = train_test_split(ALL, random_state=seed)
    responses = train_test_split(AUTO["mpg"], random_state=seed)
    for names, (test, train) in (
        ({"VALIDATION_SEED": seed}, Stream(seed).split(392, 196)),
        ({"train": own_train, "test": own_test}, (own_test, own_train)),
        (dict(zip(["y_train", "y_test"], responses, strict=True)), (own_test, own_train)),
    ):
        mine = checker(**names)
        right = {"line_mse": mse(1, train, test), "quadratic_mse": mse(2, train, test)}
        assert_says(mine("resampling 1", **right), "right")
        backwards = np.polynomial.polynomial.polyfit(x[train], y[train], 2)
        square = np.polyfit(x[train] ** 2, y[train], 1)
        for words, value in {
            "were fitted": mse(2, train, train),
            "has seen": mse(2, ALL, test),
            "every row": mse(2, train, ALL),
            "Swap": mse(2, test, train),
            "another degree": right["line_mse"],
            "backwards": np.mean((y[test] - np.polyval(backwards, x[test])) ** 2),
            "lacks horsepower": np.mean((y[test] - np.polyval(square, x[test] ** 2)) ** 2),
        }.items():
            assert_says(mine("resampling 1", quadratic_mse=value), "wrong", words)


def test_the_books_first_edition_is_told_of_its_sampler():
    test, train = Stream(19, "Rounding").split(392, 196)
    assert_says(check("resampling 1", line_mse=mse(1, train, test)), "unsure", '"Rounding"')


def test_slips_in_leave_one_out():
    fit = smf.ols("mpg ~ horsepower", AUTO).fit()
    e, h = fit.resid, fit.get_influence().hat_matrix_diag
    assert_says(check("resampling 2", line_mse=np.mean((e / (1 - h)) ** 2)), "right")
    for words, value in {
        "has seen": np.mean(e**2),
        "but not": np.mean(e**2 / (1 - h)),
        "mean leverage": np.mean((e / (1 - 2 / 392)) ** 2),
        "last turn": np.mean((e / (1 - h))[1:] ** 2),
    }.items():
        assert_says(check("resampling 2", line_mse=value), "wrong", words)


@pytest.mark.parametrize("seed", [2, 3, 4])
def test_k_fold_follows_the_seed_or_ones_own_folds(checker, seed):
    labels, splitter = Stream(seed).folds(392, 10), KFold(5, shuffle=True, random_state=seed)
    names, cv = [
        ({"CV_SEED": seed}, PredefinedSplit(labels)),
        ({"folds": labels + 1}, PredefinedSplit(labels)),  # as R numbers them
        ({"folds": splitter}, splitter),
    ][seed - 2]
    mine, pairs = checker(**names), list(cv.split(x))
    by_fold = np.array([[mse(degree, *pair) for pair in pairs] for degree in range(1, 11)])
    pooled = np.average(by_fold, 1, [len(test) for _, test in pairs])
    for curve in pooled, by_fold.mean(axis=1):
        right = {"first_fold_mse": by_fold[1, 0], "cv_mse": curve[1], "lowest": curve.argmin() + 1}
        assert_says(mine("resampling 3", **right), "right")
    assert_says(mine("resampling 3", first_fold_mse=by_fold[1, 1]), "wrong", "another fold")
    assert_says(mine("resampling 3", lowest=pooled.argmax() + 1), "wrong")

    model, X = make_pipeline(PolynomialFeatures(2), LinearRegression()), x[:, None]
    negative = {"scoring": "neg_mean_squared_error"}
    library = cross_val_score(model, X, y, cv=cv, **negative).mean()
    assert_says(mine("resampling 4", cv_mse=library), "right", "minus sign")
    for words, value in {
        "has seen": np.mean([mse(2, ALL, test) for _, test in pairs]),
        "Swap": np.mean([mse(2, test, train) for train, test in pairs]),
        "one turn": by_fold[1, -1],
        "last turn": by_fold[1, 1:].mean(),
        "does not divide": by_fold[1].sum(),
        "leave-one-out": 19.24821,
        "neighbouring": cross_val_score(model, X, y, cv=10, **negative).mean(),
        "R²": cross_val_score(model, X, y, cv=cv).mean(),
    }.items():
        assert_says(mine("resampling 3", cv_mse=value), "wrong", words)

    cars = AUTO.assign(economical=(y >= 25).astype(int))
    formula, wrong = "economical ~ horsepower + weight + year", 0
    for train, test in pairs:
        probability = smf.logit(formula, cars.iloc[train]).fit(disp=False).predict(cars.iloc[test])
        wrong += sum((probability > 0.5) != (y[test] >= 25))
    scaled = make_pipeline(StandardScaler(), LogisticRegression())
    accuracy = cross_val_score(scaled, cars[["horsepower", "weight", "year"]], y >= 25, cv=cv)
    for rate in wrong / 392, 1 - accuracy.mean():
        assert_says(mine("resampling 4", error_rate=rate), "right")
    assert_says(mine("resampling 4", error_rate=1 - wrong / 392), "wrong", "accuracy")
    assert_says(mine("resampling 4", error_rate=np.mean(y >= 25)), "wrong", "guessing")


@pytest.mark.parametrize("seed", range(3))
def test_the_bootstrap_is_right_on_any_resamples_and_its_slips_are_named(seed):
    rng = np.random.default_rng(seed)
    draws = rng.choice(100, (1000, 100))
    rows, se = draws[0], np.std([share(RETURNS[rows]) for rows in draws])
    right = {"estimate": share(RETURNS), "replicate": share(RETURNS[rows]), "se": se}
    for first in 0, 1:
        assert_says(check("resampling 5", rows=rows + first, **right), "right")
    shuffled = [share(RETURNS[rng.permutation(100)]) for _ in range(20)]
    apart = [share(np.column_stack([rng.choice(c, 100) for c in RETURNS.T])) for _ in range(1000)]
    (var_x, var_y), cov = RETURNS.var(axis=0), np.cov(RETURNS.T)[0, 1]
    for words, given in {
        "two divisors": {"estimate": (var_y - cov) / (var_x + var_y - 2 * cov)},
        "share in Y": {"estimate": share(RETURNS[:, ::-1])},
        "just once": {"rows": rng.permutation(100)},
        "as many rows": {"rows": rows[:50]},
        "too often": {"rows": [1] * 100},
        "whole sample": {"rows": rows, "replicate": share(RETURNS)},
        "Keep the repeats": {"rows": rows, "replicate": share(RETURNS[np.isin(range(100), rows)])},
        "all the same": {"se": np.std(shuffled)},
        "separately": {"se": np.std(apart)},
        "number of resamples": {"se": se / np.sqrt(1000)},
    }.items():
        assert_says(check("resampling 5", **given), "wrong", words)
    assert_says(check("resampling 5", replicate=0.5), "unsure", "`rows`")


@pytest.mark.parametrize("seed", range(2))
def test_scipys_bootstrap_must_keep_the_pairs(seed):
    def slope(a, b, axis):
        return ((a * b).mean(axis) - a.mean(axis) * b.mean(axis)) / a.var(axis)

    options = {"n_resamples": 1000, "method": "percentile", "random_state": seed}
    paired, apart = (bootstrap((x, y), slope, paired=p, **options) for p in (True, False))
    usual = smf.ols("mpg ~ horsepower", AUTO).fit().bse
    right = {"slope_se": paired.standard_error, "formula_se": usual["horsepower"]}
    assert_says(check("resampling 6", **right), "right")
    assert_says(check("resampling 6", slope_se=apart.standard_error), "wrong", "separately")
    assert_says(check("resampling 6", slope_se=usual["horsepower"]), "wrong", "formula's")
    assert_says(check("resampling 6", formula_se=usual["Intercept"]), "wrong", "intercept")
