from functools import partial

import numpy as np
import pandas as pd
import pytest

import islr6
from islr6.r import Stream

N, P, SIGMA = 12, 3, 2.0
X = Stream(1).rnorm(N * P).reshape(N, P)
X = (X - X.mean(axis=0)) / X.std(axis=0)
TRUTH = 5 + X @ [1, -2, 0.5]


def exact_samples():
    """Noise vectors whose sample mean is exactly 0 and sample covariance exactly σ²I."""
    noise = SIGMA * np.sqrt(N - 0.5) * np.vstack([np.eye(N), -np.eye(N)])
    return [(X, TRUTH + e) for e in noise]


def test_ridge_matches_its_closed_form():
    lambdas, samples = [100.0, 3.0, 0.0], exact_samples()
    method = partial(islr6.ridge, lambdas=lambdas, units="book")
    errors = islr6.bias_variance(method, samples, X, TRUTH, sigma=SIGMA)
    assert errors.index.tolist() == lambdas
    for penalty, row in errors.iterrows():
        hat = 1 / N + X @ np.linalg.solve(X.T @ X + penalty * np.eye(P), X.T)
        variance = SIGMA**2 * np.sum(hat**2) / N
        bias = np.mean((hat @ TRUTH - TRUTH) ** 2)
        assert row["variance"] == pytest.approx(variance)
        # These samples' mean has no noise, so the allowance for it shows in full.
        assert row["squared bias"] == pytest.approx(bias - variance / len(samples))


def test_least_squares_is_unbiased_with_the_textbook_errors():
    stream = Stream(2)
    samples = ((X, TRUTH + stream.rnorm(N, sd=SIGMA)) for _ in range(1000))
    row = islr6.bias_variance(islr6.least_squares, samples, X, TRUTH, sigma=SIGMA).iloc[0]
    assert row["squared bias"] == pytest.approx(0, abs=0.005)
    assert row["irreducible error"] == SIGMA**2
    assert row["training MSE"] == pytest.approx(SIGMA**2 * (1 - (P + 1) / N), rel=0.05)
    assert row["test MSE"] == pytest.approx(SIGMA**2 * (1 + (P + 1) / N), rel=0.03)


def test_the_parts_add_up_to_the_error_measured_directly():
    stream = Stream(3)
    inputs = [stream.rnorm(N * P).reshape(N, P) for _ in range(5)]
    samples = [(rows, rows[:, 0] + stream.rnorm(N)) for rows in inputs]
    errors = islr6.bias_variance(islr6.forward, samples, X, X[:, 0], sigma=1)
    direct = np.mean([islr6.forward(*sample).mse(X, X[:, 0]) for sample in samples], axis=0)
    np.testing.assert_allclose(errors["test MSE"], direct + 1)


def test_named_test_columns_are_matched_by_name():
    frame = pd.DataFrame(X, columns=["a", "b", "c"])
    samples = [(frame, y) for _, y in exact_samples()]
    measure = partial(islr6.bias_variance, islr6.least_squares, samples, truth=TRUTH, sigma=1)
    pd.testing.assert_frame_equal(measure(frame[["c", "a", "b"]]), measure(X))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"method": islr6.lasso}, "different tuning values"),
        ({"samples": [(X, TRUTH)]}, "at least 2 samples"),
        ({"method": lambda X, y: islr6.forward(X, y).coef}, "a path or a model, not DataFrame"),
        ({"X_test": X[:0], "truth": TRUTH[:0]}, "no rows"),
        ({"sigma": -1}, "sigma must be"),
        ({"truth": TRUTH[1:]}, "must match"),
        ({"X_test": X[:, :1]}, "1 columns"),
    ],
)
def test_bad_input_is_refused(change, message):
    good = {"method": islr6.forward, "samples": exact_samples(), "X_test": X, "truth": TRUTH}
    with pytest.raises(ValueError, match=message):
        islr6.bias_variance(**good | {"sigma": 1} | change)


def test_samples_may_order_their_columns_differently():
    frame = pd.DataFrame(X, columns=["a", "b", "c"])
    samples = [(frame.iloc[:, :: (-1) ** i], y) for i, (_, y) in enumerate(exact_samples())]
    measure = partial(islr6.bias_variance, islr6.least_squares, X_test=X, truth=TRUTH, sigma=1)
    pd.testing.assert_frame_equal(measure(samples), measure(exact_samples()))
