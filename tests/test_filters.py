import numpy as np
import pandas as pd
import pytest
from scipy.stats import linregress
from statsmodels.nonparametric.kernel_density import KDEMultivariate

import islr6
from islr6 import filters
from islr6.r import Stream

# statsmodels warns of a change to a generator that fixed widths never use.
pytestmark = pytest.mark.filterwarnings("ignore:After 0.17:FutureWarning")

FILTERS = [filters.by_correlation, filters.by_t_test, filters.by_information, filters.by_loading]


def kernel_information(x, y):
    def density(*columns):
        widths = [len(y) ** (-1 / 6) * np.std(column) for column in columns]
        return KDEMultivariate(list(columns), "c" * len(columns), widths).pdf()

    return np.log(density(x, y) / density(x) / density(y)).mean()


def passing(method, X, y):
    """The columns that a filter should keep at its default setting, found without it."""
    if method is filters.by_correlation:
        return X.columns[X.corrwith(y).abs() > 0.7]
    if method is filters.by_t_test:
        return X.columns[[linregress(X[name], y).pvalue < 0.05 for name in X]]
    if method is filters.by_information:
        scores = X.apply(lambda x: kernel_information(x.to_numpy(), y.to_numpy()))
        return X.columns[X.columns.isin(scores.nlargest(6).index)]
    *_, second, first = abs(np.linalg.eigh(X.corr())[1].T)
    return X.columns[(first > 0.35) | (second > 0.45)]


@pytest.fixture
def cars():
    return islr6.design(islr6.load("mtcars"), "mpg")


@pytest.mark.parametrize("level", [1e-8, 0.01, 0.05, 0.5])
def test_t_filter_keeps_the_slopes_that_are_significant_alone(hitters, level):
    X, y = hitters
    expected = [name for name in X if linregress(X[name], y).pvalue < level]
    assert filters.by_t_test(X, y, level).predictors == expected


def test_correlation_filter_fits_least_squares_on_what_passes(hitters):
    X, y = hitters
    kept = X.loc[:, X.corrwith(y).abs() > 0.45]
    expected = np.linalg.lstsq(np.column_stack([np.ones(len(y)), kept]), y)[0]
    np.testing.assert_allclose(filters.by_correlation(X, y, 0.45).nonzero, expected)


def test_information_is_that_of_the_smoothed_normal_distribution():
    n, rho = 3000, 0.8
    x, other, errors = Stream(1).rnorm(3 * n).reshape(3, n)
    y = rho * x + np.sqrt(1 - rho**2) * errors
    # The mean log ratio of the densities, once the kernels have added h² to each variance.
    variance = 1 + n ** (-1 / 3)
    determinant = variance**2 - rho**2
    expected = np.log(variance**2 / determinant) / 2 + 1 / variance
    expected -= (variance - rho**2) / determinant
    scores = filters.mutual_information(np.column_stack([x, other]), y)
    np.testing.assert_allclose(scores, [expected, 0], atol=0.025)


@pytest.mark.parametrize("method", FILTERS)
def test_each_filter_keeps_what_its_rule_says(cars, method):
    assert method(*cars).predictors == list(passing(method, *cars))


def test_information_is_statsmodels_kernel_estimate_with_ties_tails_and_an_outlier():
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.lognormal(size=1100), rng.integers(3, size=1100), rng.random(1100)])
    X[0, 2], y = 1e6, X[:, 0] + X[:, 1] + rng.standard_t(2, 1100)
    expected = [kernel_information(x, y) for x in X.T]
    np.testing.assert_allclose(filters.mutual_information(X, y), expected, atol=1e-12)


def test_information_sees_a_curve_that_correlation_misses():
    x = np.linspace(-1, 1, 101)
    X = pd.DataFrame({"noise": Stream(1).rnorm(101), "x": x})
    assert filters.by_correlation(X, x**2, 0.3).predictors == []
    scores = filters.mutual_information(X, x**2)
    assert scores["x"] > 5 * scores["noise"]


def test_information_ignores_units_and_the_order_of_tied_rows(cars):
    X, y = cars
    order = Stream(1).sample(len(y))
    changed = filters.mutual_information(5 - 1e6 * X.iloc[order], y.iloc[order] / 1e9)
    np.testing.assert_allclose(changed, filters.mutual_information(X, y))


@pytest.mark.parametrize("method", FILTERS)
def test_a_constant_column_changes_nothing(cars, method):
    X, y = cars
    np.testing.assert_allclose(method(X.assign(same=0.1), y).coef, [*method(X, y).coef, 0])


def test_nothing_passing_leaves_the_mean(cars):
    X, y = cars
    assert filters.by_correlation(X, y, 0.99).nonzero.tolist() == [pytest.approx(y.mean())]


@pytest.mark.parametrize("method", FILTERS)
def test_each_fold_filters_for_itself(cars, method):
    X, y = cars
    folds = Stream(1).folds(len(y), 4)
    held_out = islr6.cross_validate(method, X, y, folds).predictions.iloc[:, 0]
    for test in (folds == fold for fold in range(4)):
        kept = passing(method, X[~test], y[~test])
        refit = islr6.least_squares(X.loc[~test, kept], y[~test])
        np.testing.assert_allclose(held_out[test], refit.predict(X[test]))


def test_a_single_loading_threshold_is_for_the_first_component(cars):
    X, y = cars
    first = np.linalg.eigh(X.corr())[1][:, -1]
    assert filters.by_loading(X, y, 0.35).predictors == list(X.columns[abs(first) > 0.35])


@pytest.mark.parametrize("method", [filters.by_correlation, filters.by_t_test, filters.by_loading])
@pytest.mark.parametrize("setting", ["0.5", None, np.nan])
def test_a_setting_that_is_no_number_is_refused(cars, method, setting):
    with pytest.raises(ValueError, match="a number between 0 and 1"):
        method(*cars, setting)


def test_bad_settings_are_refused(cars):
    X, y = cars
    with pytest.raises(ValueError, match="between 0 and 1"):
        filters.by_correlation(X, y, 70)
    with pytest.raises(ValueError, match="whole number"):
        filters.by_information(X, y, -1)
    with pytest.raises(ValueError, match="stricter"):
        filters.by_correlation(X[:6], y[:6], 0)
