from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import (
    GroupKFold,
    GroupShuffleSplit,
    KFold,
    LeaveOneOut,
    LeavePOut,
    RepeatedKFold,
    ShuffleSplit,
    cross_val_predict,
)

import islr6
from islr6.r import Stream

X, y = islr6.design(islr6.load("mtcars"), "mpg")
FOLDS = Stream(1).folds(32, 5)


def top_two(X, y):
    return islr6.least_squares(X[X.corrwith(y).abs().nlargest(2).index], y)


def test_held_out_predictions_are_scikit_learns():
    splitter = KFold(5, shuffle=True, random_state=1)
    cv = islr6.cross_validate(islr6.least_squares, X, y, splitter)
    expected = cross_val_predict(LinearRegression(), X, y, cv=splitter)
    assert cv.predictions.index.equals(X.index)
    assert_allclose(cv.predictions[0], expected)
    assert cv.mse.item() == pytest.approx(np.mean((expected - y) ** 2))


@pytest.mark.parametrize("method", islr6.validation.TAKE_A_PROBLEM)
def test_a_built_in_method_scores_as_it_does_inside_a_users_function(method):
    def wrapped(X, y, **options):
        return method(X, y, **options)

    cars, exact = X.iloc[:, :4], y + 100 * X["hp"]  # so strong a signal that ridge's grid grows
    options = {"alpha": 0.5} if method is islr6.elastic_net else {}
    own, users = (islr6.cross_validate(m, cars, exact, FOLDS, **options) for m in (method, wrapped))
    pd.testing.assert_frame_equal(own.predictions, users.predictions, check_exact=True)


def test_the_error_without_predictors_is_that_of_each_folds_mean():
    means = np.array([y[fold != FOLDS].mean() for fold in FOLDS])
    assert islr6.cross_validate(islr6.pcr, X, y, FOLDS).mse[0] == pytest.approx(
        np.mean((y - means) ** 2)
    )


def test_labels_may_be_anything_and_a_splitter_is_the_same_as_its_labels():
    words = pd.Series(list("abcde")).take(FOLDS).set_axis(X.index)
    run = partial(islr6.cross_validate, islr6.ridge, X, y)
    assert_allclose(run(words).se, run(FOLDS).se)
    assert_allclose(run(LeaveOneOut()).se, run(range(32)).se)


def test_a_splitters_pairs_serve_as_folds():
    run = partial(islr6.cross_validate, islr6.forward, X, y)
    expected = run(X["cyl"])
    assert_allclose(run(GroupKFold(3).split(X, groups=X["cyl"])).se, expected.se)
    pairs = list(GroupKFold(3).split(X, groups=X["cyl"]))
    assert_allclose(islr6.PathCV(islr6.forward, pairs).fit(X, y).cv_.mse, expected.mse)


@pytest.mark.parametrize(
    "transform", [lambda X: (X - X.mean()) / X.std(), np.sqrt, lambda X: X.add_prefix("z")]
)
def test_a_method_that_transforms_x_is_refused(transform):
    def method(X, y):
        return islr6.least_squares(transform(X), y)

    with pytest.raises(ValueError, match="transforms X"):
        islr6.cross_validate(method, X, y, FOLDS)
    with pytest.raises(ValueError, match="transforms X"):
        islr6.PathCV(method).fit(X, y)


CENTRED = X[["wt", "hp"]] - X[["wt", "hp"]].mean()
TRANSFORMING = {
    "scales centred columns": (CENTRED, lambda X, y: (X / X.std(), y)),
    "centres only in the folds": (CENTRED, lambda X, y: (X - X.mean(), y)),
    "trims and takes logs": (X, lambda X, y: (X[y < 33], np.log(y[y < 33]))),
    "trims arrays and scales": (X, lambda X, y: (2 * X.to_numpy()[1:], y.to_numpy()[1:])),
    "reverses an array's columns": (X, lambda X, y: (X.to_numpy()[:, ::-1], y)),
    "shuffles y": (X, lambda X, y: (X, y.to_numpy()[::-1])),
    "caps y": (X, lambda X, y: (X, y.clip(upper=33))),
}


@pytest.mark.parametrize(("table", "change"), TRANSFORMING.values(), ids=TRANSFORMING)
def test_a_transformation_that_hides_from_the_means_is_refused(table, change):
    def method(X, y):
        return islr6.forward(*change(X, y))

    with pytest.raises(ValueError, match="transforms X or y"):
        islr6.cross_validate(method, table, y, FOLDS)
    with pytest.raises(ValueError, match="transforms X or y"):
        islr6.compare({"Changed": method}, table, y, FOLDS)


@pytest.mark.parametrize(
    "choose",
    [
        lambda X, y: (X[::-1].reset_index(drop=True), y[::-1].to_numpy()),
        lambda X, y: (X.to_numpy().repeat(2, axis=0), y.to_numpy().repeat(2)),
        lambda X, y: (X.iloc[:, ::-1], y),
        lambda X, y: (X.astype("float32"), y),
    ],
)
def test_a_method_may_reorder_repeat_and_relabel(choose):
    cv = islr6.cross_validate(lambda X, y: islr6.least_squares(*choose(X, y)), X, y, FOLDS)
    assert_allclose(cv.mse, islr6.cross_validate(islr6.least_squares, X, y, FOLDS).mse, rtol=1e-5)


@pytest.mark.parametrize(
    ("splitter", "groups"),
    [
        (ShuffleSplit(1, test_size=8, random_state=0), None),
        (ShuffleSplit(9, test_size=3, random_state=0), None),
        (GroupShuffleSplit(4, test_size=1, random_state=0), X["cyl"][:14]),
        (LeavePOut(2), None),
    ],
)
def test_random_splits_pool_their_rows_and_count_each_once_in_the_se(splitter, groups):
    A, b = X[["wt"]][:14], y[:14]
    errors = pd.concat(
        (b.iloc[test] - LinearRegression().fit(A.iloc[fit], b.iloc[fit]).predict(A.iloc[test])) ** 2
        for fit, test in splitter.split(A, groups=groups)
    )
    folds = splitter if groups is None else splitter.split(A, groups=groups)
    cv = islr6.cross_validate(islr6.least_squares, A, b, folds)
    assert cv.mse.item() == pytest.approx(errors.mean())
    assert cv.se.item() == pytest.approx(errors.groupby(level=0).mean().sem())
    assert len(cv.predictions) == len(errors)


def test_a_method_may_leave_out_rows():
    cv = islr6.cross_validate(lambda X, y: islr6.forward(X[y < 30], y[y < 30]), X, y, FOLDS)
    assert cv.path.coef.loc[0, "Intercept"] == pytest.approx(y[y < 30].mean())


def test_exact_fits_tie_rather_than_win_by_rounding():
    exact, methods = 5 + 1.1 * X["wt"] + 2.3 * X["qsec"], [islr6.pls, islr6.least_squares]
    assert islr6.cross_validate(islr6.best_subset, X, exact, FOLDS).mse.loc[2:].eq(0).all()
    result = islr6.compare(dict(zip("ab", methods, strict=True)), X, exact, FOLDS, inner_folds=3)
    assert (result.best, result.mse.tolist()) == ("a", [0, 0])
    models = {"All": islr6.least_squares(X, exact), "Two": islr6.best_subset(X, exact).at(2)}
    assert islr6.score(models, X, exact, "All")["Difference"].tolist() == [0, 0]


def test_repeats_average_the_errors_and_do_not_shrink_the_se():
    run = partial(islr6.cross_validate, islr6.forward, X, y)
    splitter = RepeatedKFold(n_splits=4, n_repeats=3, random_state=0)
    labels = np.empty((3, 32))
    for i, (_, test) in enumerate(splitter.split(X)):
        labels[i // 4, test] = i % 4
    singles = [run(row) for row in labels]
    for folds in (labels, labels.T, list(labels), splitter):
        assert_allclose(run(folds).mse, np.mean([cv.mse for cv in singles], axis=0))
        assert_allclose(run(folds).se, np.mean([cv.se for cv in singles], axis=0))


def test_a_filter_is_repeated_inside_each_fold():
    noise = pd.DataFrame(Stream(2).rnorm(32 * 50).reshape(32, 50), X.index)
    cv = islr6.cross_validate(top_two, noise, y, FOLDS)
    for fold in range(5):
        expected = top_two(noise[fold != FOLDS], y[fold != FOLDS]).predict(noise[fold == FOLDS])
        assert_allclose(cv.predictions[0][fold == FOLDS], expected)


def test_factors_stay_together_inside_the_folds():
    cars, _ = islr6.design(islr6.load("mtcars").astype({"cyl": "category"}), "mpg")
    result = islr6.compare({"AIC": islr6.step}, cars, y, FOLDS)
    dummies = [
        sum(name.startswith("cyl") for name in fit.model_.predictors) for fit in result.fits["AIC"]
    ]
    assert set(dummies) == {0, 2}


@pytest.mark.parametrize(
    ("folds", "message"),
    [
        (np.zeros(32), "single fold"),
        (ShuffleSplit(1, test_size=1, random_state=0), "at least 2 rows to hold out"),
        (10, "each row's fold"),
        (FOLDS[:30], "30 labels, but X has 32"),
        (np.where(FOLDS[0] == FOLDS, np.nan, FOLDS), "no label for row Mazda RX4"),
        (pd.Series(FOLDS, X.index[::-1]), "different indexes"),
        (pd.DataFrame({"fold": FOLDS}, X.index[::-1]), "different indexes"),
        ([(range(20), range(15, 32)), (range(15, 32), range(15))], "Split 0 .* none in both"),
        (list(KFold(2).split(range(40))), "positions from 0 to 31"),
        (np.arange(32) > 0, "In fold True: A fit needs at least 2 rows"),
    ],
)
def test_bad_folds_are_named(folds, message):
    with pytest.raises(ValueError, match=message):
        islr6.cross_validate(islr6.ridge, X, y, folds)


def test_a_method_that_transforms_the_response_is_refused():
    with pytest.raises(ValueError, match="transforms X or y"):
        islr6.cross_validate(lambda X, y: islr6.forward(X, np.log(y)), X, y, FOLDS)


def test_a_wrapper_that_hides_the_grid_is_refused():
    with pytest.raises(ValueError, match="`lambdas` argument"):
        islr6.cross_validate(lambda X, y: islr6.ridge(X, y), X, y, FOLDS)


def test_progress_is_silent_unless_asked_for(capsys):
    islr6.cross_validate(islr6.ridge, X, y, FOLDS)
    assert capsys.readouterr().err == ""
    islr6.cross_validate(islr6.ridge, X, y, FOLDS, progress=True)
    assert "5/5" in capsys.readouterr().err


class TestTheDefaultGridOfPenalties:
    @pytest.fixture
    def college(self):
        return *islr6.design(islr6.load("College"), "Apps"), np.arange(777) % 10

    @pytest.mark.parametrize("units", ["glmnet", "book"])
    def test_ridge_goes_on_past_the_minimum(self, college, units):
        cv = islr6.cross_validate(islr6.ridge, *college, units=units)
        fine = islr6.cross_validate(
            islr6.ridge, *college, lambdas=np.logspace(4, -4, 200), units=units
        )
        assert cv.mse.min() == pytest.approx(fine.mse.min(), rel=1e-4)
        assert_allclose(cv.path.values[:100], islr6.ridge(*college[:2], units=units).values)
        fit = islr6.PathCV(partial(islr6.ridge, units=units), college[2]).fit(*college[:2])
        assert fit.value_ == cv.best

    @pytest.mark.parametrize("alpha", [0, 0.5, 1])
    @pytest.mark.parametrize("shape", [(60, 3), (30, 40)])
    def test_a_strong_signal_is_not_shrunk_by_the_grids_end(self, alpha, shape):
        rng = np.random.default_rng(0)
        A = rng.normal(size=(shape[0], 3)) @ rng.normal(size=(3, shape[1]))
        b, folds = A[:, 0] + rng.normal(0, 1e-5, len(A)), np.arange(len(A)) % 5
        cv = islr6.cross_validate(islr6.elastic_net, A, b, folds, alpha=alpha)
        unpenalised = islr6.cross_validate(islr6.least_squares, A[:, :3], b, folds)
        assert cv.mse.min() < 1.01 * unpenalised.mse.item()

    def test_an_exact_fit_ends_the_search(self):
        cv = islr6.cross_validate(islr6.ridge, X, 2 * X["wt"] - X["qsec"], FOLDS)
        assert cv.mse.min() < 1e-20

    def test_a_minimum_inside_the_grid_leaves_it_alone(self):
        cv = islr6.cross_validate(islr6.ridge, X, y, FOLDS)
        assert np.array_equal(cv.path.values, islr6.ridge(X, y).values)

    def test_a_given_grid_and_glmnets_are_kept(self, college):
        def passing_on(X, y, **options):
            return islr6.ridge(X, y, **options)

        for method in islr6.ridge, passing_on:
            assert len(islr6.cross_validate(method, *college, lambdas=[900, 800]).mse) == 2
        assert len(islr6.cross_validate(passing_on, *college).mse) > 100
        assert len(islr6.cross_validate(islr6.r.glmnet, *college, alpha=0).mse) == 100
