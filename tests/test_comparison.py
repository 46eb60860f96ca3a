import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from joblib.externals.loky import get_reusable_executor
from numpy.testing import assert_allclose
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import (
    KFold,
    TimeSeriesSplit,
    cross_val_predict,
    cross_val_score,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import islr6
from islr6.r import Stream

X, y = islr6.design(islr6.load("mtcars"), "mpg")
FOLDS = Stream(1).folds(32, 5)


def top_two(X, y):
    return islr6.least_squares(X[X.corrwith(y).abs().nlargest(2).index], y)


class TestPathCV:
    @pytest.mark.parametrize("method", [islr6.lasso, islr6.pls, islr6.forward])
    def test_passes_scikit_learns_checks(self, method):
        check_estimator(islr6.PathCV(method, cv=3), on_skip=None)

    def test_both_rules_refit_on_all_rows(self):
        cv = islr6.cross_validate(islr6.lasso, X, y, FOLDS)
        assert cv.one_se > cv.best
        for rule, value in [("min", cv.best), ("one_se", cv.one_se)]:
            fit = islr6.PathCV(islr6.lasso, FOLDS, rule).fit(X, y)
            assert fit.value_ == value
            assert_allclose([fit.intercept_, *fit.coef_], islr6.lasso(X, y, value).coef.iloc[0])
            assert_allclose(fit.predict(X), fit.intercept_ + X @ fit.coef_)

    def test_keeps_names_and_survives_pickling(self):
        fit = pickle.loads(pickle.dumps(islr6.PathCV(islr6.pls).fit(X, y)))
        assert list(fit.feature_names_in_) == list(fit.model_.coef.index[1:]) == list(X)
        with pytest.raises(ValueError, match="feature names"):
            fit.predict(X.iloc[:, ::-1])

    @pytest.mark.parametrize("names", [range(10), [0, *"abcdefghi"]])
    def test_checks_the_order_of_columns_whatever_their_names(self, names):
        renamed = X.set_axis(names, axis=1)
        fit = islr6.PathCV(islr6.pls).fit(renamed, y)
        assert_allclose(fit.predict(renamed), islr6.PathCV(islr6.pls).fit(X, y).predict(X))
        with pytest.raises(ValueError, match="feature names"):
            fit.predict(renamed.iloc[:, ::-1])

    def test_scores_only_rows_that_belong_together(self):
        fit = islr6.PathCV(islr6.forward).fit(X, y)
        assert fit.score(X, y) == pytest.approx(fit.model_.r2)
        with pytest.raises(ValueError, match="different indexes"):
            fit.score(X, y.sort_index())

    @pytest.mark.filterwarnings("ignore:X has feature names")
    def test_the_names_given_to_an_arrays_columns_are_matched(self):
        A = X[["wt", "hp"]].to_numpy()
        fit, reversed_ = (
            islr6.PathCV(islr6.ridge).fit(A, y),
            pd.DataFrame(A[:, ::-1], None, ["x2", "x1"]),
        )
        assert_allclose(fit.predict(reversed_), fit.predict(A))
        assert_allclose(fit.model_.predict(reversed_), fit.predict(A))

    def test_takes_a_series_and_names_a_column_with_gaps(self):
        fit = islr6.PathCV(islr6.forward).fit(X["wt"], y)
        assert_allclose(fit.predict(X["wt"]), np.polyval(np.polyfit(X["wt"], y, 1), X["wt"]))
        with pytest.raises(ValueError, match="missing values in 'wt'"):
            fit.predict(X["wt"].shift())

    def test_a_method_that_works_on_arrays_keeps_its_coefficients(self):
        fit = islr6.PathCV(lambda X, y: islr6.least_squares(X.to_numpy(), y)).fit(X, y)
        assert_allclose(fit.coef_, LinearRegression().fit(X, y).coef_)

    def test_works_in_a_pipeline_in_parallel(self):
        plain = islr6.PathCV(islr6.ridge)
        scaled = make_pipeline(StandardScaler(), plain)
        assert_allclose(cross_val_score(scaled, X, y, n_jobs=2), cross_val_score(plain, X, y))
        get_reusable_executor().shutdown()  # later tests fork, which idle threads make unsafe

    def test_a_filters_coefficients_line_up_with_x(self):
        fit = islr6.PathCV(top_two).fit(X, y)
        assert X.columns[fit.coef_ != 0].tolist() == ["cyl", "wt"]
        assert_allclose(fit.predict(X), fit.intercept_ + X @ fit.coef_)


class TestCompare:
    def test_is_nested_cross_validation(self):
        outer, inner = KFold(4, shuffle=True, random_state=5), Stream(9).folds(24, 3)
        methods = {"Ridge": islr6.ridge, "Filter": top_two, "sklearn": LinearRegression()}
        result = islr6.compare(methods, X, y, outer, inner_folds=3, seed=9)
        for train, test in outer.split(X):
            cv = islr6.cross_validate(islr6.ridge, X.iloc[train], y.iloc[train], inner)
            expected = islr6.ridge(X.iloc[train], y.iloc[train], cv.best).predict(X.iloc[test])
            assert_allclose(result.predictions["Ridge"].iloc[test], expected.iloc[:, 0])
        assert_allclose(
            result.predictions["sklearn"], cross_val_predict(methods["sklearn"], X, y, cv=outer)
        )

    def test_an_estimator_needs_no_inner_folds(self):
        # The first training set has one row, which no inner folds could divide.
        result = islr6.compare({"Mean": DummyRegressor()}, X, y, TimeSeriesSplit(len(y) - 1))
        assert_allclose(result.predictions["Mean"], y.expanding().mean().iloc[:-1])

    def test_differences_are_paired_and_repeats_add_no_certainty(self):
        methods, folds = {"All": islr6.least_squares, "Filter": top_two}, np.arange(32) % 4
        once = islr6.compare(methods, X, y, folds)
        gaps = once.fold_mse["All"] - once.fold_mse["Filter"]
        row = once.table("Filter").loc["All"]
        assert_allclose(row[["Difference", "SE of difference"]], [gaps.mean(), gaps.sem()])
        assert_allclose(islr6.compare(methods, X, y, [folds] * 5).table(), once.table())

    def test_no_standard_method_is_held_back_by_its_grid(self):
        strong = X["wt"] - X["disp"] / 120 + Stream(1).rnorm(32, sd=0.01)
        mse = islr6.compare(islr6.METHODS, X, strong, FOLDS, inner_folds=3).mse
        assert mse[["Ridge", "Lasso"]].max() < 1.5 * mse["Least squares"]

    def test_a_refusal_stops_it_or_is_listed(self):
        methods = {"Backward": islr6.backward, "PCR": islr6.pcr}
        with pytest.raises(ValueError, match="In fold 0, Backward: .*more rows"):
            islr6.compare(methods, X[:12], y[:12], np.arange(12) % 4)
        result = islr6.compare(methods, X[:12], y[:12], np.arange(12) % 4, skip_refusals=True)
        assert list(result.mse.index) == ["PCR"]
        assert result.skipped["Backward"].startswith("Backward selection needs more rows")

    @pytest.mark.parametrize(("n", "p"), [(20_000, 5), (150, 600)])
    def test_memory_is_a_small_multiple_of_the_datas(self, n, p):
        A = np.random.default_rng(0).normal(size=(n, p))
        b, methods = A[:, 0] + Stream(1).rnorm(n), {"Ridge": islr6.ridge, "PLS": islr6.pls}
        tracemalloc.start()
        result = islr6.compare(methods, A, b, np.arange(n) % 3, inner_folds=5)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 20 * A.nbytes
        # The fits were not kept, and are the same when made again.
        assert_allclose(
            result.fits["PLS"][1].predict(pd.DataFrame(A[1::3], columns=result.data.names)),
            result.predictions["PLS"][1::3],
        )
