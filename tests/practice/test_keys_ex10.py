"""Exercise 10, as R does it, and fitted by scikit-learn at other seeds."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

import islr6
from islr6.practice import check
from islr6.r import Stream

PRINTED = Path(__file__).parents[2] / "notebooks/R/ex10_test_error.txt"


def test_what_r_prints_is_right():
    def after(pattern):
        return re.search(pattern, PRINTED.read_text(encoding="utf-8")).groups()

    size, mse = after(r"lowest with (\d+) predictors: ([\d.]+)")
    assert check("10e", size=size, test_mse=mse).status == "right"
    assert check("10e", size=int(size) - 1).status == "wrong"
    training, test = after(r"R-squared: ([\d.]+) on the training rows, ([\d.]+)")
    assert check("10f", train_r2=training, test_r2=test).status == "right"
    assert "other rows" in str(check("10f", test_r2=training))
    size, distance = after(r"It is lowest with (\d+) predictors: ([\d.]+)")
    assert check("10g", size=size, distance=distance).status == "right"
    assert "square root" in str(check("10g", distance=float(f"{float(distance) ** 2:.4g}")))


@pytest.mark.parametrize("seed", [5, 8])
def test_other_seeds(seed, checker):
    check, stream = checker(DATA_SEED=seed, SPLIT_SEED=seed), Stream(seed)
    X = pd.DataFrame(stream.rnorm(20_000).reshape(20, 1000).T, columns=range(1, 21)).add_prefix("X")
    beta = stream.rnorm(20, 1, 2) * ~np.isin(range(1, 21), [2, 9, 14, 17])
    y = X @ beta + stream.rnorm(1000, sd=3)
    train, test = Stream(seed, "Rounding").split(1000, 100)
    assert check("10a", y_mean=y.mean()).status == "right"
    assert check("10b", train_mean=y[train].mean()).status == "right"

    # Only the search is ours, as it is for a student who calls the set-up's best_subsets.
    path, errors = islr6.best_subset(X.iloc[train], y[train]), {}
    for size in range(1, 21):
        chosen = X[path.at(size).predictors]
        errors[size] = (
            y - LinearRegression().fit(chosen.iloc[train], y[train]).predict(chosen)
        ) ** 2
    training, testing = (pd.DataFrame(errors).iloc[rows].mean() for rows in (train, test))
    assert check("10c", train_mse=training[10]).status == "right"
    assert check("10d", test_mse=testing[10]).status == "right"
    assert check("10e", size=testing.idxmin(), test_mse=testing.min()).status == "right"
    assert check("10f", predictors=path.at(testing.idxmin()).predictors).status == "right"
    assert check("10f", predictors=path.at(5).predictors).status == "wrong"
    assert "other set of rows" in str(check("10d", test_mse=training[10]))
    assert "sum of the squared" in str(check("10c", train_mse=100 * training[10]))
    assert "more or fewer" in str(check("10c", train_mse=training[9]))
