"""What the own-data notebook leaves to the package."""

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.outliers_influence import variance_inflation_factor

from islr6.own_data import MEAN, CopiesTogether, prepare
from islr6.r import Stream


@pytest.fixture
def study(tmp_path):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 3)), columns=["u", "v", "y"])

    def study(options=None, **columns):
        table.assign(**columns).to_csv(tmp_path / "t.csv", index=False)
        return prepare(tmp_path / "t.csv", "y", **options or {})

    return study


@pytest.mark.parametrize("values", [[True, False], [0, 1], ["yes", "no"]])
def test_a_yes_or_no_response_is_a_job_for_classification(study, values):
    with pytest.raises(ValueError, match="a job for classification"):
        study(y=values * 10)


def test_a_dropped_column_cannot_stop_the_reading(study):
    sizes = [f"{n} sq ft" for n in range(20)]
    assert list(study({"drop": "Size"}, size=sizes).X) == ["u", "v"]
    with pytest.raises(ValueError, match="no column 'sise'"):
        study({"drop": "sise"})


def test_the_account_mentions_a_bare_na(study):
    assert "**Check** `zone`. 'NA' is kept as a level" in study(zone=["NA", "EU"] * 10).account()


def test_folds_without_copies_are_the_streams():
    X, stream = np.random.default_rng(0).normal(size=(23, 2)), Stream(4)
    expected = [stream.folds(23, 5), stream.folds(23, 5)]
    np.testing.assert_array_equal(CopiesTogether(5, 2, seed=4).labels(X, X[:, 0]), expected)


def test_rows_that_repeat_by_chance_are_separate_observations():
    X, y = np.random.default_rng(0).integers(3, size=(2, 200))
    np.testing.assert_array_equal(CopiesTogether().labels(X, y)[0], Stream(1).folds(200, 10))


def test_a_lead_within_one_standard_error_keeps_the_mean(study):
    errors = pd.DataFrame({MEAN: 5.0, "Lucky": [0.0, 9.0] * 10, "Worse": 6.0})
    assert study().choose(errors) == MEAN
    assert study().choose(errors.assign(Lucky=[4.0, 5.0] * 10)) == "Lucky"


def test_vifs_are_statsmodels_and_infinite_for_an_exact_overlap(study):
    close = study(w=lambda t: t["u"] + t["v"] ** 2 / 9, z=lambda t: t["u"] - t["w"])
    X = close.X[["u", "v", "w"]].assign(one=1).to_numpy()
    expected = [variance_inflation_factor(X, j) for j in range(3)]
    np.testing.assert_allclose(close.vif(["u", "v", "w"])[["u", "v", "w"]], expected)
    assert np.isinf(close.vif(list("uvwz"))).to_dict() == {name: name != "v" for name in "uvwz"}
