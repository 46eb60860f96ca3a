"""Checks on a student's own rows, folds and draws, and answers that take no work."""

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.linear_model import Lasso, LassoCV, LinearRegression, Ridge, RidgeCV
from sklearn.model_selection import KFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale

import islr6
from islr6.practice import check, typed
from islr6.practice.own import Own
from islr6.r import Stream

X, y = islr6.design(islr6.load("College"), "Apps")
NAMES = ["X_train", "X_test", "y_train", "y_test"]


class Split:
    def __init__(self, seed):
        self.train, self.test = train_test_split(np.arange(777), random_state=seed)
        self.parts = X.iloc[self.train], X.iloc[self.test], y.iloc[self.train], y.iloc[self.test]
        self.names = dict(zip(NAMES, self.parts, strict=True))

    def mse(self, *steps):
        X_train, X_test, y_train, y_test = self.parts
        model = make_pipeline(StandardScaler(), *steps).fit(X_train, y_train)
        return np.mean((model.predict(X_test) - y_test) ** 2)


@pytest.mark.parametrize(
    "form",
    [
        lambda split: split.names,
        lambda split: {name: part.to_numpy() for name, part in split.names.items()},
        lambda split: {name: part.reset_index(drop=True) for name, part in split.names.items()},
        lambda split: {
            f"y_{k}": y.reset_index(drop=True)[v]
            for k, v in vars(split).items()
            if k in ("train", "test")
        },
        lambda split: {"train": split.train, "test": split.test},
        lambda split: {"train": np.isin(range(777), split.train), "test": y.index[split.test]},
        lambda split: {"train": split.parts[0], "test": split.parts[1]},
    ],
)
def test_an_own_split_is_read_in_any_form(checker, form):
    split = Split(1)
    verdict = checker(**form(split))("9b", test_mse=split.mse(LinearRegression()))
    assert verdict.status == "right" and "your own" in str(verdict) and verdict.record["own"]


@pytest.mark.parametrize(
    "names",
    [
        {"y_train": np.log(y[:544]), "y_test": np.log(y[544:])},
        {"y_train": y[:600], "y_test": y[500:]},
        {"y_train": y, "y_test": y[:0], "train": "rows", "test": len},
        {"folds": 10, "train": [0.5], "test": [1.5]},
        Split(1).names,
    ],
)
def test_the_set_ups_answer_stays_right_whatever_the_names_hold(checker, names):
    verdict = checker(**names)("9b", test_mse=2019409)
    assert verdict.status == "right" and not verdict.record["own"]


def test_mistakes_on_an_own_split_are_named(checker):
    split = Split(2)
    X_train, X_test, y_train, y_test = split.parts
    folds = KFold(8, shuffle=True, random_state=3)
    mine = checker(**split.names, folds=folds)
    ridge = make_pipeline(StandardScaler(), Ridge(2))
    cv = -cross_val_score(
        ridge, X_train, y_train, cv=folds, scoring="neg_mean_squared_error"
    ).mean()
    assert "cross-validated error" in str(mine("9c", chosen=2, test_mse=cv))
    r2 = ridge.fit(X_train, y_train).score(X_test, y_test)
    assert "R²" in str(mine("9c", chosen=2, test_mse=r2))
    train, test = (PCA(5).fit_transform(scale(rows)) for rows in (X_train, X_test))
    rotated = np.mean((LinearRegression().fit(train, y_train).predict(test) - y_test) ** 2)
    assert "components were found again" in str(mine("9e", fixed_mse=rotated))


def test_an_unmatched_answer_is_told_what_it_was_checked_on(checker):
    assert "`SPLIT_SEED = 3`" in str(verdict := check("9b", test_mse=1234567))
    assert "`y_train` and `y_test`" in str(verdict)
    assert "your own" in str(checker(**Split(1).names)("9b", test_mse=1234567))


def test_a_number_from_rs_other_sampler_is_told_so(checker):
    # In R 4: set.seed(1); train <- sample(777, 388), and then lm(Apps ~ .)
    verdict = checker(SPLIT_SEED=1, N_TRAIN=388)("9b", test_mse=1135758)
    assert verdict.status == "unsure" and 'SAMPLE_KIND = "Rejection"' in str(verdict)
    mended = checker(SPLIT_SEED=1, N_TRAIN=388, SAMPLE_KIND="Rejection")
    assert mended("9b", test_mse=1135758).status == "right"


@pytest.mark.parametrize("value", [1421, 0.1234, "2,019,409", [3, 1.234]])
def test_four_digits_are_enough_to_tell_the_samplers_apart(value):
    assert typed.is_measured(value)
    assert not typed.is_measured(1420) and not typed.is_measured("iii")


def test_reading_folds_neither_uses_them_up_nor_trusts_an_unseeded_shuffle():
    drawn, once = np.arange(777) % 5, KFold(3).split(X)
    for folds in once, KFold(3, shuffle=True), "ten", np.arange(9):
        assert len(Own({"folds": folds}).folds(y, drawn)) == 5
    assert len(list(once)) == 3
    for folds in KFold(3), list(KFold(3).split(X)), np.arange(777) % 3:
        assert len(Own({"folds": folds}).folds(y, drawn)) == 3


def test_own_draws_and_coefficients_in_exercise_8(checker):
    x, noise = np.random.default_rng(1).normal(size=(2, 100))
    mine = checker(x=pd.Series(x), noise=list(noise), CUBIC=(1, 2, -3, 4), SEVENTH=(0, 2))
    assert mine("8b", y_mean=np.mean(1 + 2 * x - 3 * x**2 + 4 * x**3 + noise)).status == "right"
    powers = x[:, None] ** np.arange(1, 11)
    fit = Lasso(0.1, max_iter=10**6, tol=1e-12).fit(scale(powers), 2 * x**7 + noise)
    assert mine("8f", fixed_slope=fit.coef_[6] / powers[:, 6].std()).status == "right"
    assert mine("8f", fixed_slope=2).status != "right"


def test_own_data_and_rows_in_exercise_10(checker):
    rng = np.random.default_rng(4)
    data = {
        "X": rng.normal(size=(1000, 20)),
        "beta": rng.normal(size=20) * (np.arange(20) < 10) * 9,
    }
    data["noise"] = rng.normal(size=1000) / 1000
    response = data["X"] @ data["beta"] + data["noise"]
    parts = train_test_split(data["X"], response, train_size=100, random_state=0)
    # With so little noise, the best ten predictors are the real ones.
    fit = LinearRegression().fit(parts[0][:, :10], parts[2])
    mse = np.mean((fit.predict(parts[1][:, :10]) - parts[3]) ** 2)
    mine = checker(**data, **dict(zip(NAMES, parts, strict=True)))
    assert mine("10d", test_mse=mse).status == "right"
    assert mine("10d", test_mse=2 * mse).status == "wrong"


@pytest.mark.parametrize("seed", [1, 5, 6])
def test_answers_that_take_no_work_are_not_right(checker, seed):
    split = Split(seed)
    mine, z = checker(**split.names), scale(split.parts[0])
    ridge = RidgeCV(np.logspace(-3, 3, 50)).fit(z, split.parts[2]).alpha_
    lasso = LassoCV(cv=10).fit(z, split.parts[2]).alpha_
    plain, lassos = split.mse(LinearRegression()), split.mse(Lasso(lasso))
    count = np.count_nonzero(Lasso(300).fit(z, split.parts[2]).coef_)
    assert mine("9d", chosen=lasso, test_mse=lassos, fixed_nonzero=count).status == "right"
    for part, lazy in (
        ("9c", {"test_mse": plain}),
        ("9c", {"chosen": ridge, "test_mse": plain}),
        ("9c", {"chosen": ridge, "test_mse": lassos}),
        ("9c", {"chosen": lasso, "test_mse": lassos}),
        ("9d", {"chosen": 300, "test_mse": split.mse(Lasso(300))}),
        ("9d", {"fixed_nonzero": count + 1}),
        ("9e", {"chosen": 1, "test_mse": split.mse(PCA(1), LinearRegression())}),
    ):
        assert mine(part, **lazy).status != "right", (part, lazy)


def test_a_penalty_at_the_end_of_glmnets_grid_is_not_reassured():
    train, test = Stream(3, "Rounding").split(777, 544)
    path = islr6.r.glmnet(X.iloc[train], y.iloc[train], 0)
    end = path.values[-1]
    verdict = check("9c", chosen=end, test_mse=path.at(end).mse(X.iloc[test], y.iloc[test]))
    assert "last of the default grid of glmnet" in str(verdict)


def test_a_part_that_uses_no_rows_does_not_ask_for_them():
    assert "checked on" not in str(check("1.1", bic=1)) + str(check("1d", stepwise=5))


def test_the_intercept_does_not_pass_for_a_slope_that_another_scaling_keeps(checker):
    parts = train_test_split(X, y, test_size=0.5, random_state=4)
    mine = checker(**dict(zip(NAMES, parts, strict=True)))
    fit = make_pipeline(StandardScaler(), Lasso(300)).fit(parts[0], parts[2])
    mse, count = np.mean((fit.predict(parts[1]) - parts[3]) ** 2), np.count_nonzero(fit[-1].coef_)
    assert mine("9d", fixed_mse=mse, fixed_nonzero=count).status == "right"
    assert "intercept" in str(mine("9d", fixed_mse=mse, fixed_nonzero=count + 1))
    assert mine("9d", fixed_nonzero=count + 1).status == "unsure"


def test_a_verdict_does_not_depend_on_what_later_cells_left_behind(checker):
    noise = np.random.default_rng(0).normal(size=1000)
    names = {"beta": np.zeros(20), "noise": noise}
    later = {"y_train": noise[:100], "y_test": noise[100:]}
    first, again = (checker(**v)("10a", y_mean=noise.mean()) for v in (names, names | later))
    assert first.status == "right" and first.output() == again.output()
