"""A factor stays whole, and a level is refused only where the records prove another coding."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import islr6

rng = np.random.default_rng(1)
TABLE = pd.DataFrame({"x": rng.normal(size=80), "soil": np.tile(list("abcd"), 20)})
TABLE["y"] = TABLE.x + 3 * (TABLE.soil == "c") + rng.normal(size=80)
X, y = islr6.design(TABLE, "y")
SQUARE = (X.x**2).rename("square")
WIDENED = {
    "join": X.join(SQUARE),
    "concat": pd.concat([X, SQUARE], axis=1),
    "merge": X.merge(SQUARE, left_index=True, right_index=True),
    "scaled": ((X - X.mean()) / X.std()).join(SQUARE),
    "renamed": X.add_prefix("plot_"),
}


@pytest.mark.parametrize("search", [islr6.step, islr6.step_by_p])
@pytest.mark.parametrize("wider", WIDENED.values(), ids=WIDENED)
def test_a_factor_whose_record_is_lost_is_not_split(search, wider):
    dummies = [name for name in wider if "soil" in name]
    try:
        assert set(dummies) <= set(search(wider, y).predictors)  # some pandas keep the record
    except ValueError as error:
        assert "factors=" in str(error)
    assert set(dummies) <= set(search(wider, y, factors={"soil": dummies}).predictors)
    assert not set(dummies) <= set(search(wider, y, factors={}).predictors)


def test_indicators_that_design_saw_as_numbers_move_by_themselves():
    numbers, _ = islr6.design(X.assign(y=y), "y")
    assert islr6.step(numbers, y, criterion="BIC").predictors == ["x", "soilc"]


@pytest.mark.parametrize("level", "abcd")
def test_rows_coded_with_a_level_that_the_fits_x_lacked_are_refused(level):
    met = TABLE.soil != level
    training = islr6.design(TABLE[met], "y")
    model = islr6.least_squares(*training)
    for rows in X, X[training[0].columns]:
        with pytest.raises(ValueError, match="'soil' with the levels 'a', 'b', 'c', 'd'"):
            model.mse(rows, y)
    assert_allclose(model.predict(X[met]), model.predict(training[0].to_numpy()))


@pytest.mark.parametrize("level", "abcd")
def test_rows_coded_without_one_of_the_fits_levels_are_refused(level):
    with pytest.raises(ValueError, match="design_new_rows"):
        islr6.least_squares(X, y).predict(islr6.design(TABLE[TABLE.soil != level], "y")[0])


@pytest.mark.parametrize("level", "abcd")
@pytest.mark.parametrize("table", [X, *WIDENED.values()], ids=["recorded", *WIDENED])
def test_a_level_that_the_training_rows_lack_is_scored_as_cross_validation_scores_it(level, table):
    met = (TABLE.soil != level).to_numpy()
    cv = islr6.cross_validate(
        islr6.least_squares, table, y, [(np.flatnonzero(met), np.flatnonzero(~met))]
    )
    model = islr6.least_squares(table[met], y[met])
    assert model.mse(table[~met], y[~met]) == pytest.approx(cv.mse.item())


def test_another_baseline_behind_the_same_dummies_is_refused():
    training, (rows, _) = (islr6.design(TABLE[TABLE.soil != level], "y") for level in "ab")
    assert rows.columns.equals(training[0].columns)
    for fit in islr6.ridge(*training), islr6.PathCV(islr6.pls).fit(*training):
        with pytest.raises(ValueError, match="levels 'a', 'c', 'd', but .* 'b', 'c', 'd'"):
            fit.predict(rows)


@pytest.mark.parametrize("columns", [["x"], ["x", "soilc"]])
def test_a_model_on_some_of_the_dummies_has_still_met_every_level(columns):
    model = islr6.least_squares(X[columns], y)
    assert_allclose(model.predict(X), model.predict(X[columns].to_numpy()))


def test_cross_validation_scores_a_level_that_a_fold_lacks():
    folds = np.where(TABLE.soil == "d", 0, np.arange(80) % 3)
    expected = islr6.cross_validate(islr6.least_squares, X.to_numpy(), y, folds).mse
    assert_allclose(islr6.cross_validate(islr6.least_squares, X, y, folds).mse, expected)
    assert_allclose(islr6.compare({"All": islr6.least_squares}, X, y, folds).mse, expected)


def test_nothing_is_inferred_from_names_or_means():
    dummies = pd.get_dummies(TABLE.drop(columns="y"), drop_first=True, dtype=float)
    for table in dummies, (X - X.mean()) / X.std(ddof=0):
        model = islr6.least_squares(table.iloc[:, :2], y)
        assert model.mse(table, y) == pytest.approx(model.rss / 80)
