"""What mathematics promises of each method, on seeded random data of many shapes."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from oracles import METHODS, PATH_METHODS, assert_optimal, brute_force_rss, rss_of, standardise

import islr6

EXACT = {name: method for name, method in METHODS.items() if name != "glmnet"}


@st.composite
def datasets(draw, wide=False, aliased=False, most=8):
    rng = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    p = draw(st.integers(1, most))
    n = draw(st.integers(3, 12)) if wide else p + draw(st.integers(6, 30))
    shared = draw(st.sampled_from([0, 1, 10, 1e4] if aliased else [0, 1, 10]))
    X = rng.normal(size=(n, p)) + shared * rng.normal(size=(n, 1))
    for _ in range(draw(st.integers(0, 3)) if aliased else 0):
        # Positive weights, so that no column cancels to nothing.
        weights = rng.uniform(0.5, 3, 2) * [1, draw(st.booleans())]
        X[:, rng.integers(p)] = X[:, rng.integers(p, size=2)] @ weights
    signal = standardise(X) @ (rng.normal(size=p) * rng.integers(2, size=p))
    return X, signal + draw(st.sampled_from([0.01, 1, 10])) * rng.normal(size=n)


any_dataset = datasets(aliased=True) | datasets(wide=True, aliased=True)


@given(any_dataset)
def test_best_subset_equals_brute_force(data):
    X, y = data
    path = islr6.best_subset(X, y, max_size=X.shape[1])
    expected = brute_force_rss(X, y, X.shape[1])
    tolerance = {"rtol": 1e-7, "atol": 1e-12 * expected[0]}
    assert_allclose(path.rss, expected[: len(path)], **tolerance)
    assert_allclose(path.rss.iloc[-1], expected[-1], **tolerance)
    assert path.selected.sum(axis=1).tolist() == list(path.index)


@given(datasets(aliased=True, most=18))
def test_best_subset_is_never_worse_than_a_heuristic(data):
    best = islr6.best_subset(*data).rss
    for heuristic in (islr6.forward, islr6.backward, islr6.grahtp):
        assert (best <= heuristic(*data).rss * (1 + 1e-7)).all()


@given(datasets(aliased=True))
def test_each_greedy_step_is_the_best_open_to_it(data):
    X, y = data
    for path, step in [(islr6.forward(X, y), 1), (islr6.backward(X, y), -1)]:
        supports = [set(np.flatnonzero(row)) for row in path.selected.to_numpy()][::step]
        for before, after in zip(supports, supports[1:], strict=False):
            moves = set(range(X.shape[1])) - before if step == 1 else before
            least = min(rss_of(X, y, before ^ {j}) for j in moves)
            assert len(before ^ after) == 1
            assert path.rss[len(after)] == pytest.approx(least, rel=1e-7)


@given(
    any_dataset | datasets(wide=True, aliased=True, most=40), st.sampled_from([1, 0.999, 0.5, 0.01])
)
def test_lasso_and_elastic_net_meet_their_optimality_conditions(data, alpha):
    assert_optimal(islr6.elastic_net(*data, alpha), *data, alpha)
    assert_optimal(islr6.elastic_net(*data, alpha, [1e-3, 1e-8, 0]), *data, alpha, 1e-7)


@given(any_dataset, st.floats(1e-3, 1e3))
def test_ridge_equals_its_closed_form_in_both_units(data, penalty):
    X, y = data
    Z = standardise(X)
    inverse = np.linalg.inv(Z.T @ Z + penalty * np.eye(X.shape[1]))
    in_glmnet = penalty * y.std() / len(y)
    for path in (islr6.ridge(X, y, penalty, units="book"), islr6.ridge(X, y, in_glmnet)):
        assert_allclose(path.standardised.iloc[0], inverse @ Z.T @ y, rtol=1e-6, atol=1e-8)
        assert path.df.iloc[0] == pytest.approx(np.trace(Z @ inverse @ Z.T))


@given(datasets(), st.floats(1e-3, 1))
def test_the_books_lasso_penalty_is_2n_times_glmnets(data, penalty):
    book = islr6.lasso(*data, 2 * len(data[1]) * penalty, units="book")
    assert_allclose(book.coef, islr6.lasso(*data, penalty).coef, atol=1e-9)


@pytest.mark.parametrize("method", [islr6.pcr, islr6.pls])
@given(data=any_dataset)
def test_all_components_give_least_squares(method, data):
    X, y = data
    Z = standardise(X)
    expected = np.linalg.lstsq(Z, y - y.mean(), rcond=1e-12)[0]
    assert_allclose(method(X, y).standardised.iloc[-1], expected, atol=1e-6 * abs(expected).max())


@pytest.mark.parametrize("method", EXACT.values(), ids=EXACT)
@settings(max_examples=12)
@given(data=datasets(), seed=st.integers(0, 999))
def test_fits_ignore_order_units_and_offsets(method, data, seed):
    rng = np.random.default_rng(seed)
    X, y = pd.DataFrame(data[0]), pd.Series(data[1])
    units = rng.choice([-1, 1], X.shape[1]) * 10.0 ** rng.integers(-12, 12, X.shape[1])
    other = ((X + rng.choice([0, 1e4], X.shape[1])) * units).sample(
        frac=1, axis=1, random_state=seed
    )
    rows, y_unit = rng.permutation(len(y)), 10.0 ** rng.integers(-9, 9)
    refit = method(other.iloc[rows], (y.iloc[rows] + 100) * y_unit)
    assert_allclose(refit.predict(other) / y_unit - 100, method(X, y).predict(X), atol=1e-7)


@pytest.mark.parametrize("name", METHODS)
@settings(max_examples=6)
@given(data=datasets(most=5), row=st.integers(0, 5))
def test_a_held_out_response_cannot_reach_its_own_prediction(name, data, row):
    X, y = data
    penalised = name in ("ridge", "lasso", "elastic_net", "glmnet")
    options = {"lambdas": [1, 0.1, 0.01]} if penalised else {}
    changed = y + 50 * (np.arange(len(y)) == row)
    before, after = (
        islr6.cross_validate(METHODS[name], X, response, np.arange(len(y)) % 4, **options)
        for response in (y, changed)
    )
    assert before.predictions.loc[row].equals(after.predictions.loc[row])
    assert not before.predictions.equals(after.predictions)


@pytest.mark.parametrize("method", PATH_METHODS.values(), ids=PATH_METHODS)
@settings(max_examples=8)
@given(data=datasets(aliased=True))
def test_coef_predict_and_rss_tell_one_story(method, data):
    X, y = data
    path = method(X, y)
    by_hand = np.column_stack([np.ones(len(y)), X]) @ path.coef.to_numpy().T
    assert_allclose(path.predict(X), by_hand, atol=1e-6)
    assert_allclose(path.rss, ((by_hand - y[:, None]) ** 2).sum(axis=0), rtol=1e-6)
