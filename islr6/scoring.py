"""Finished models judged on one test set."""

from collections.abc import Mapping

import pandas as pd

from islr6._core.inputs import Table, check_response, listed
from islr6._core.problem import squared_errors
from islr6.path import Model


def score(models: Mapping[str, Model], X: Table, y: Table, reference: str) -> pd.DataFrame:
    """Each model's MSE and R² on these test rows, and how its MSE differs from `reference`'s.

    R² is measured against the test rows' own mean. The differences are paired row by row. Their
    SE covers the luck of the test rows for these fits, and not that of the training rows.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> path = islr6.forward(X[::2], y[::2])
    >>> scores = islr6.score({"One": path.at(1), "All": path.at(10)}, X[1::2], y[1::2], "All")
    >>> scores.columns.tolist()
    ['Test MSE', 'Test R²', 'Difference', 'SE of difference', 'Over 2 SEs']
    """
    if reference not in models:
        raise ValueError(f"The reference {reference!r} is not among {listed(models, most=99)}.")
    if others := [name for name, model in models.items() if not isinstance(model, Model)]:
        raise ValueError(f"Not a single model: {listed(others)}. Take one from a path with `at`.")
    predicted = pd.DataFrame({name: model.predict(X).to_numpy() for name, model in models.items()})
    observed = check_response(y, X, len(predicted))
    if len(set(observed)) < 2:
        raise ValueError("R² needs test rows with at least two different responses. Use `mse`.")

    squared = pd.DataFrame(
        squared_errors(predicted.to_numpy(), observed), columns=predicted.columns
    )
    paired, mse = squared.sub(squared[reference], axis=0), squared.mean()
    # Models that make the same predictions differ by rounding, which is no difference.
    paired.loc[:, paired.abs().mean() < 1e-10 * mse[reference]] = 0.0
    columns = {
        "Test MSE": mse,
        "Test R²": 1 - mse / observed.var(),
        "Difference": paired.mean(),
        "SE of difference": paired.sem(),
        "Over 2 SEs": paired.mean().abs() > 2 * paired.sem(),
    }
    return pd.DataFrame(columns)
