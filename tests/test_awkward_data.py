"""On awkward data every method gives the right fit, or a ValueError that names the cause."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from oracles import METHODS, PATH_METHODS, assert_optimal, brute_force_rss, rss_of
from scipy.linalg import hadamard

import islr6

every_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
every_path = pytest.mark.parametrize("method", PATH_METHODS.values(), ids=PATH_METHODS)
FOLDS = np.arange(40) % 5


@pytest.fixture
def X():
    values = np.random.default_rng(0).normal(size=(40, 4))
    return pd.DataFrame(values, [f"row {i}" for i in range(40)], list("abcd"))


@pytest.fixture
def y(X):
    return 3 * X["a"] - 2 * X["c"] + np.random.default_rng(1).normal(size=40)


def raw_powers(seed, low, high):
    rng = np.random.default_rng(seed)
    x = rng.uniform(low, high, 100)
    return x[:, None] ** np.arange(1, 11), np.sin(6 * x / high) + 0.1 * rng.normal(size=100)


@pytest.mark.parametrize(("seed", "low", "high"), [(0, 46, 230), (1, 1, 3), (2, 0, 1), (3, 5, 10)])
class TestRawPowers:
    def test_best_subset_matches_brute_force(self, seed, low, high):
        X, y = raw_powers(seed, low, high)
        assert_allclose(islr6.best_subset(X, y).rss, brute_force_rss(X, y, 10), rtol=1e-5)

    @pytest.mark.parametrize(
        "name", ["forward", "backward", "grahtp", "pcr", "pls", "least_squares"]
    )
    def test_no_power_is_taken_for_aliased(self, seed, low, high, name):
        X, y = raw_powers(seed, low, high)
        path = METHODS[name](X, y)
        assert path.selected.iloc[-1].all()
        assert path.rss.iloc[-1] == pytest.approx(rss_of(X, y, range(10)), rel=1e-5)

    @pytest.mark.parametrize("alpha", [0, 0.5, 1])
    def test_penalties_converge(self, seed, low, high, alpha):
        X, y = raw_powers(seed, low, high)
        assert_optimal(islr6.elastic_net(X, y, alpha, np.logspace(0, -10, 21)), X, y, alpha)
        unpenalised = islr6.elastic_net(X, y, alpha, 0).rss[0]
        assert unpenalised == pytest.approx(rss_of(X, y, range(10)), rel=1e-5)


@pytest.mark.parametrize(
    "name", ["best_subset", "forward", "backward", "grahtp", "lasso", "step", "least_squares"]
)
@pytest.mark.parametrize("copy", [lambda a: a, lambda a: -a / 3, lambda a: 1.8 * a + 1e6])
def test_a_copy_of_a_column_is_never_used(X, y, name, copy):
    method, doubled = METHODS[name], X.assign(copy=copy(X["a"]))
    coef = method(doubled, y).coef
    assert (coef.pop("copy") == 0).all()
    assert_allclose(coef, method(X, y).coef, atol=1e-7)
    with_copy, without = (islr6.cross_validate(method, table, y, FOLDS) for table in (doubled, X))
    assert_allclose(with_copy.mse, without.mse, rtol=1e-7)


def test_the_elastic_net_reaches_no_penalty_with_both_copies_of_a_column_in():
    for seed in range(150):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(7, 15)) + 1e4 * rng.normal(size=(7, 1))
        X, y = np.column_stack([X, X * rng.uniform(0.5, 3, 15)]), rng.normal(size=7)
        assert islr6.elastic_net(X, y, 0.5, [1e-3, 1e-8, 0]).rss[0] == pytest.approx(0, abs=1e-9)


@every_path
def test_a_full_set_of_dummies_does_not_inflate_the_fit(X, y, method):
    dummies = pd.get_dummies(pd.Series(np.arange(40) % 3, X.index), prefix="level")
    table = X.join(dummies)
    assert method(table, y).rss.min() >= rss_of(table.astype(float), y, range(7)) * (1 - 1e-9)
    assert method(table, y).df.max() <= 6.001 or method is islr6.pls


@every_method
@pytest.mark.parametrize(("unit", "offset"), [(1e-200, 0), (1e200, 0), (1, 1e9), (1e-3, -1e6)])
def test_extreme_units_and_offsets(X, y, method, unit, offset):
    moved = X.assign(a=X["a"] * unit + offset)
    assert_allclose(method(moved, y).predict(moved), method(X, y).predict(X), atol=1e-5)


def one_slope(X, y, name, penalty):
    """The slope on a alone: soft-thresholded, then scaled down, in standard units."""
    alpha = {"ridge": 0, "elastic_net": 0.3, "lasso": 1, "glmnet": 1}.get(name)
    l1, l2 = (0, 0) if alpha is None else (penalty * alpha, penalty * (1 - alpha) / np.std(y))
    return (np.polyfit(X["a"], y, 1)[0] - l1 / np.std(X["a"])) / (1 + l2)


@pytest.mark.parametrize("name", METHODS)
def test_one_predictor_as_a_frame_a_series_or_a_vector(X, y, name):
    method = METHODS[name]
    for single in (X[["a"]], X["a"], X["a"].tolist()):
        path = method(single, y)
        assert path.coef.iloc[-1, 1] == pytest.approx(
            one_slope(X, y, name, path.values[-1]), rel=1e-9
        )
        assert np.isfinite(islr6.cross_validate(method, single, y, FOLDS).mse).all()


@every_method
@pytest.mark.parametrize("columns", [{}, {"k": 7.0}])
def test_without_a_usable_predictor_the_fit_is_the_mean(X, y, method, columns):
    table = X[[]].assign(**columns)
    assert_allclose(method(table, y).predict(table), y.mean())


@pytest.mark.parametrize("name", [*PATH_METHODS, "least_squares", "step_by_p"])
def test_a_constant_response_is_predicted_by_itself(X, name):
    y = np.full(40, 0.1)
    cv = islr6.cross_validate(METHODS[name], X, y, FOLDS)
    assert not cv.path.selected.any(axis=None)
    assert_allclose(cv.predictions, 0.1)
    assert cv.best == cv.one_se == cv.mse.index[0]
    for criterion in (islr6.cp, islr6.aic, islr6.bic, islr6.adjusted_r2):
        with pytest.raises(ValueError, match="undefined"):
            criterion(cv.path)


@pytest.mark.parametrize("p", [12, 13, 70])
class TestAsManyPredictorsAsRows:
    @pytest.fixture
    def wide(self, p):
        rng = np.random.default_rng(p)
        return rng.normal(size=(12, p)), rng.normal(size=12)

    @pytest.mark.parametrize("method", [islr6.forward, islr6.grahtp, islr6.pcr, islr6.pls])
    def test_paths_end_at_a_perfect_fit(self, wide, method):
        cv = islr6.cross_validate(method, *wide, np.arange(12) % 4)
        assert cv.path.index[-1] == 11
        assert cv.path.rss[11] == 0
        assert np.isfinite(cv.mse).all()

    @pytest.mark.parametrize("method", [islr6.backward, islr6.least_squares])
    def test_methods_that_need_the_full_model_refuse(self, wide, method):
        with pytest.raises(ValueError, match="more rows than predictors"):
            method(*wide)

    def test_best_subset_needs_max_size(self, wide):
        with pytest.raises(ValueError, match="max_size"):
            islr6.best_subset(*wide)
        assert_allclose(islr6.best_subset(*wide, max_size=2).rss, brute_force_rss(*wide, 2))

    def test_step_does_not_crown_a_perfect_fit(self, wide):
        with pytest.raises(ValueError, match="more rows than predictors"):
            islr6.step(*wide, "backward")
        with pytest.raises(ValueError, match="AIC is undefined"):
            islr6.step(wide[0], wide[0][:, 0])


@pytest.mark.parametrize("name", ["best_subset", "forward", "backward", "grahtp", "pcr"])
def test_exact_ties_go_to_the_earlier_column_whatever_the_rounding(name):
    signs = hadamard(16)[np.random.default_rng(0).permutation(16)]
    X, y = 0.1 * signs[:, 1:5] + 0.7, signs[:, 1:4].sum(axis=1) + signs[:, 9]
    path = METHODS[name](X, y)
    expected = [[0, 0, 0, 0], [1, 0, 0, 0], [1, 1, 0, 0], [1, 1, 1, 0], [1, 1, 1, 0]]
    assert_allclose(path.standardised, expected, atol=1e-9)
    assert name == "pcr" or np.array_equal(path.selected, expected)


def test_a_fold_too_small_for_the_method_is_named(X, y):
    with pytest.raises(ValueError, match="In fold 0: Backward selection needs more rows"):
        islr6.cross_validate(islr6.backward, X[:6], y[:6], np.arange(6) % 2)


def test_a_size_that_a_fold_cannot_reach_uses_its_largest_model(X, y):
    rare = X.assign(rare=FOLDS == 0)
    cv = islr6.cross_validate(islr6.forward, rare, y, FOLDS)
    held_out = cv.predictions[FOLDS == 0]
    expected = islr6.least_squares(X[FOLDS != 0], y[FOLDS != 0]).predict(X[FOLDS == 0])
    assert_allclose(held_out[[4, 5]].T, [expected, expected])


BAD_INPUT = {
    "missing": (lambda X, y: (X.assign(b=X["b"].shift(2)), y), r"'b' \(2\)"),
    "nullable": (lambda X, y: (X.assign(b=X["b"].shift().astype("Float64")), y), r"'b' \(1\)"),
    "masked": (lambda X, y: (np.ma.masked_greater(X.to_numpy(), 1), y), "missing"),
    "infinite": (lambda X, y: (X.assign(d=np.inf), y), r"infinite values in 'd' \(40\)"),
    "missing y": (lambda X, y: (X, y.shift()), "response has missing"),
    "text": (lambda X, y: (X.assign(c="n/a"), y), "'c' is not numeric: row 'row 0' holds 'n/a'"),
    "text y": (lambda X, y: (X, ["high"] * 40), "response's column 'y' .*row 0 holds 'high'"),
    "factor": (lambda X, y: (X.assign(c=pd.Categorical(FOLDS)), y), "factor in 'c'"),
    "only a factor": (lambda X, y: (X[[]].assign(c=pd.Categorical(FOLDS)), y), "factor in 'c'"),
    "date": (lambda X, y: (X.assign(c=pd.Timestamp("2020-01-01")), y), "datetime.* in 'c'"),
    "complex": (lambda X, y: (X * 1j, y), "complex"),
    "lengths": (lambda X, y: (X, y[1:]), "40 rows but y has 39"),
    "indexes": (lambda X, y: (X, y[::-1]), "different indexes"),
    "two responses": (lambda X, y: (X, X[["a", "b"]]), "one column"),
    "duplicates": (lambda X, y: (X.rename(columns={"b": "a"}), y), "duplicate.*'a'"),
    "Intercept": (lambda X, y: (X.assign(Intercept=1), y), "named 'Intercept'"),
    "one row": (lambda X, y: (X[:1], y[:1]), "at least 2 rows"),
    "cube": (lambda X, y: (np.ones((40, 2, 2)), y), "shape"),
}


@pytest.mark.parametrize(("spoil", "message"), BAD_INPUT.values(), ids=BAD_INPUT)
def test_bad_input_is_named_by_every_method(X, y, spoil, message):
    for method in METHODS.values():
        with pytest.raises(ValueError, match=message):
            method(*spoil(X, y))
    with pytest.raises(ValueError, match=message):
        islr6.cross_validate(islr6.ridge, *spoil(X, y), FOLDS)


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        (islr6.ridge, {"lambdas": [1, -1]}, "not negative"),
        (islr6.lasso, {"lambdas": np.nan}, "finite"),
        (islr6.lasso, {"lambdas": []}, "one or more numbers"),
        (islr6.lasso, {"units": "sklearn"}, "units"),
        (islr6.r.glmnet, {"lambdas": -1}, "not negative"),
        (islr6.r.glmnet, {"thresh": 0}, "thresh"),
        (islr6.elastic_net, {"alpha": 1.5}, "alpha"),
        (islr6.forward, {"max_size": -1}, "max_size"),
        (islr6.best_subset, {"max_size": 2.5}, "max_size"),
        (islr6.grahtp, {"step": 0}, "step"),
        (islr6.step, {"direction": "up"}, "direction"),
        (islr6.step, {"criterion": "aic"}, "criterion must be one of 'AIC', 'BIC', not 'aic'"),
        (islr6.step, {"factors": {"f": ["a", "z"]}}, "'z'"),
        (islr6.step_by_p, {"enter": 0.2, "leave": 0.1}, "enter must not exceed"),
    ],
)
def test_bad_options_are_named(X, y, method, options, message):
    with pytest.raises(ValueError, match=message):
        method(X, y, **options)


@every_method
def test_predict_matches_columns_by_name_and_arrays_by_position(X, y, method):
    path = method(X, y)
    expected = path.predict(X)
    assert expected.index.equals(X.index)
    assert path.predict(X[list("dcba")].assign(note="text")).equals(expected)
    assert_allclose(path.predict(X.to_numpy()), expected)
    assert_allclose(method(X.to_numpy(), y.to_numpy()).predict(X), expected)
    assert_allclose(path.predict(X.iloc[3]), expected.iloc[[3]])
    with pytest.raises(ValueError, match="lacks 'b'"):
        path.predict(X.drop(columns="b"))
    with pytest.raises(ValueError, match="3 columns, and the model has 4"):
        path.predict(X.to_numpy()[:, :3])
    with pytest.raises(ValueError, match=r"'a' \(1\)"):
        path.predict(X.assign(a=X["a"].shift()))


@every_method
def test_no_call_changes_its_input_or_depends_on_it_later(X, y, method):
    values, response = np.asfortranarray(X).copy(order="F"), y.to_numpy().copy()
    cv = islr6.cross_validate(method, values, response, FOLDS)
    path = method(values, response)
    assert np.array_equal(values, X)
    assert np.array_equal(response, y)
    values[:], response[:] = 0, 0
    assert_allclose(path.coef, method(X, y).coef, atol=1e-12)
    assert_allclose(cv.mse, islr6.cross_validate(method, X, y, FOLDS).mse)


def test_an_exact_path_is_not_read_between_its_points(X, y):
    with pytest.raises(ValueError, match=r"lambdas=\[0.5\]"):
        islr6.lasso(X, y, [1, 0.1]).at(0.5)
    with pytest.raises(ValueError, match="no model at size = 5"):
        islr6.forward(X, y).at(5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda X, y: islr6.forward(X, y).mse(X[:0], y[:0]), "no rows"),
        (lambda X, y: islr6.r.glmnet(X, y).at([1, 2]), "takes one λ"),
        (lambda X, y: islr6.bic(islr6.step(X, y)), "Pass the path"),
        (lambda X, y: islr6.adjusted_r2(islr6.step(X, y)), "Pass the path"),
        (lambda X, y: islr6.step(X, y, factors={X.columns[0]: X.columns[1:3]}), "names both"),
    ],
)
def test_a_call_with_no_right_answer_is_refused(X, y, call, message):
    with pytest.raises(ValueError, match=message):
        call(X, y)


@pytest.mark.parametrize("alpha", [0.5, 1])
@pytest.mark.parametrize("seed", range(10))
def test_no_penalty_is_least_squares_on_raw_powers_that_nearly_fit(alpha, seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(1, 2, 100)
    X, y = x[:, None] ** np.arange(1, 11), np.sin(2 * x) + rng.normal(0, 1e-4, 100)
    rss = islr6.elastic_net(X, y, alpha, [0.1, 0]).rss[0]
    assert_allclose(rss, rss_of(X, y, range(10)), rtol=1e-5)


def test_least_squares_on_many_columns_leaves_out_just_the_aliased_ones():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(200, 150)), rng.normal(size=200)
    aliased = [2, 63, 64, 65, 100, 149]
    for j in aliased:
        X[:, j] = X[:, :j] @ rng.normal(size=j)
    model = islr6.least_squares(X, y)
    assert np.flatnonzero(model.coef.iloc[1:] == 0).tolist() == aliased
    assert model.rss == pytest.approx(rss_of(X, y, np.delete(np.arange(150), aliased)))
