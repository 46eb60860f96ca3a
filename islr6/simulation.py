"""Bias, variance and test error along a method's path, measured over simulated training sets."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from islr6._core.inputs import Table, as_frame, check_response, finite_values, is_labelled
from islr6.path import Model, ModelPath
from islr6.validation import as_path


def bias_variance(
    method: Callable[[Table, Table], ModelPath | Model],
    samples: Iterable[tuple[Table, Table]],
    X_test: Table,
    truth: Table,
    *,
    sigma: float,
) -> pd.DataFrame:
    """Fit `method(X, y)` to each (X, y) in `samples`, and split its error at the rows of `X_test`.

    `truth` is the response without its noise at those rows, and `sigma` is the noise's standard
    deviation. Every fit must have the same tuning values, so give ridge and the lasso a grid.

    The result has a row per tuning value, and the columns `training MSE`, `squared bias`,
    `variance`, `irreducible error` and `test MSE`, which is the sum of the three before it.
    Bias and variance are found at each test row, then averaged. If the samples are independent,
    each column is an unbiased estimate, so a squared bias that is truly zero can come out slightly
    negative.

    >>> import islr6
    >>> stream = islr6.r.Stream(1)
    >>> X = stream.rnorm(40).reshape(20, 2)
    >>> samples = [(X, X[:, 0] + stream.rnorm(20)) for _ in range(200)]
    >>> errors = islr6.bias_variance(islr6.least_squares, samples, X, X[:, 0], sigma=1)
    >>> round(errors["variance"].item(), 2)  # estimates (p + 1)σ²/n = 0.15
    0.16
    """
    if not 0 <= sigma < np.inf:
        raise ValueError(f"sigma must be finite and not negative, but it is {sigma}.")
    rows = finite_values(as_frame(X_test, "X_test"), "X_test")
    signal = check_response(truth, X_test, len(rows))
    paths = [as_path(method(X, y)) for X, y in samples]
    if len(paths) < 2:
        raise ValueError(f"A variance needs at least 2 samples, and there are {len(paths)}.")
    if not all(np.array_equal(path.values, paths[0].values) for path in paths):
        raise ValueError(
            "The fits have different tuning values, so they cannot be averaged. Fix them, as in "
            "functools.partial(islr6.lasso, lambdas=grid)."
        )

    # Welford's running mean and sum of squares: all the predictions at once can fill the memory.
    mean, squares = np.zeros((2, len(rows), len(paths[0])))
    for count, path in enumerate(paths, start=1):
        by_position = not is_labelled(X_test) and rows.shape[1] == path.problem.p
        predicted = path.predict_array(rows) if by_position else path.predict(X_test).to_numpy()
        gap = predicted - mean
        mean += gap / count
        squares += gap * (predicted - mean)

    variance = squares.mean(axis=0) / (len(paths) - 1)
    # The mean prediction is itself noisy, which adds variance / samples to its squared error.
    squared_bias = ((mean - signal[:, None]) ** 2).mean(axis=0) - variance / len(paths)
    columns = {
        "training MSE": np.mean([path.rss.to_numpy() / path.problem.n for path in paths], axis=0),
        "squared bias": squared_bias,
        "variance": variance,
        "irreducible error": float(sigma**2),
        "test MSE": squared_bias + variance + sigma**2,
    }
    return pd.DataFrame(columns, paths[0].index)
