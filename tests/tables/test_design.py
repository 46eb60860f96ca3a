"""design against R's model.matrix, and on bad input."""

import hashlib

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from islr6.tables.columns import sorted_as_r
from islr6.tables.datasets import load
from islr6.tables.design_matrix import design, design_new_rows


@pytest.fixture
def frame():
    return pd.DataFrame(
        {
            "g": ["b", "C", "a", "b", "a"],
            "x": [1.5, 2, 3, 4, 6],
            "ok": [True, False, True, True, False],
            "f": pd.Categorical(["lo", "hi", "hi", "lo", "lo"], ["none", "lo", "hi"]),
            "y": [1, 2, 3, 4, 5],
        },
        index=list("pqrst"),
    )


@pytest.mark.parametrize(
    ("name", "response", "md5"),
    [  # Of model.matrix(response ~ ., set)[, -1], taken as in test_datasets.py.
        ("Hitters", "Salary", "613f8359a592933a4d5873bfa359cdd9"),
        ("College", "Apps", "fbebf68576cddbfbe265cc7e46a698d0"),
    ],
)
def test_bundled_sets_give_rs_matrix(name, response, md5):
    data = load(name).dropna()
    X, y = design(data, response.upper())
    assert hashlib.md5(X.to_numpy(dtype="<f8").tobytes(order="F")).hexdigest() == md5
    pd.testing.assert_series_equal(y, data[response].astype(float))
    assert X.index.equals(data.index)
    assert list(X.attrs.get("factors", [])) == list(data.select_dtypes("category"))


@pytest.mark.parametrize("nullable", [False, True])
def test_text_booleans_and_unused_levels_are_coded_as_by_lm(frame, nullable):
    X, _ = design(frame.convert_dtypes() if nullable else frame, "y")
    from_r = [[1, 0, 1.5, 1, 0], [0, 1, 2, 0, 1], [0, 0, 3, 1, 1], [1, 0, 4, 1, 0], [0, 0, 6, 0, 0]]
    names = ["gb", "gC", "x", "okTRUE", "fhi"]
    assert_frame_equal(X, pd.DataFrame(from_r, frame.index, names, dtype=float))
    assert X.attrs["factors"] == {"g": ("gb", "gC"), "ok": ("okTRUE",), "f": ("fhi",)}


def test_levels_sort_as_in_r():
    # From sort() after icuSetCollate(locale = "en_US").
    from_r = "_x|-|+|<5|>5|10|9|a|A|a b|a_b|a-b|a.b|ab|b|B|eclair|éclair|Ezra|Öl|oz|sr|ß|st|Zebra"
    assert sorted_as_r(sorted(from_r.split("|"))) == from_r.split("|")


def test_the_input_is_neither_changed_nor_shared(frame):
    before = frame.copy()
    X, y = design(frame, "x")
    X.iloc[:] = 0
    y.iloc[:] = 0
    assert_frame_equal(frame, before)


def test_a_wide_table_with_numbers_for_names():
    values = np.random.default_rng(0).normal(size=(20, 5001))
    X, y = design(pd.DataFrame(values), 0)
    assert (y.name, X.columns[-1]) == ("0", "5000")
    np.testing.assert_array_equal(X, values[:, 1:])


def test_numbers_in_an_object_column_are_numbers(frame):
    assert design(frame.astype(object), "y")[0].equals(design(frame.astype({"f": str}), "y")[0])


def test_a_declared_factor_may_have_numbers_for_levels():
    X, _ = design(load("mtcars")[["cyl", "mpg"]].astype({"cyl": "category"}), "mpg")
    assert X.sum().to_dict() == {"cyl6": 7, "cyl8": 14}


def test_missing_values_are_counted():
    with pytest.raises(ValueError, match=r"missing values in 'Salary' \(59\).*dropna"):
        design(load("Hitters"), "Salary")


def test_a_question_mark_in_horsepower_is_named():
    auto = load("Auto").drop(columns="name").astype({"horsepower": str})
    auto.loc[32, "horsepower"] = "?"
    with pytest.raises(ValueError, match=r"'horsepower' is not numeric: row 32 holds '\?'"):
        design(auto, "mpg")


def test_autos_names_are_an_identifier():
    with pytest.raises(ValueError, match="'name' has 301 different values.*identifier"):
        design(load("Auto"), "mpg")


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("z", [1, np.inf, 2, -np.inf, 3], r"infinite values in 'z' \(2\)"),
        ("z", pd.array([1, None, 2, 3, 4], "Int64"), r"missing values in 'z' \(1\)"),
        ("z", ["a", None, "b", "a", None], r"missing values in 'z' \(2\)"),
        ("z", ["?", "?", "?", 1, 2], r"row 'p' holds '\?'"),
        ("z", ["1,5", "1,5", "2,5", "2,5", "1,5"], "row 'p' holds '1,5'"),
        ("z", ["$1", "$1", "$2", "$2", "$1"], r"row 'p' holds '\$1'"),
        ("z", ["1", "1", "2", "2", "1"], r"stored as .*astype\(float\)"),
        ("z", [1j, 2, 3, 4, 5], "'z' is not numeric"),
        ("z", pd.date_range("2020", periods=5), "'z' holds dates"),
        ("z", pd.to_timedelta([1, 1, 2, 2, 1], "D"), "'z' holds dates"),
        ("z", [f"1/{day}/2020" for day in range(1, 6)], "'z' holds dates"),
        ("z", list("vwxyz"), "'z'.*identifier"),
        ("z", ["a"] * 5, "'z' has only one level"),
        ("z", pd.Categorical(["a"] * 5, ["a", "b"]), "'z' has only one level"),
        ("Intercept", [1] * 5, "intercept.*duplicate.*'Intercept'"),
        ("Inter", ["a", "cept", "a", "a", "a"], "intercept.*duplicate.*'Intercept'"),
        ("gb", [1, 2, 3, 4, 5], "dummies.*duplicate.*'gb'"),
        ("y", list("aabba"), "response 'y' is not numeric: row 'p' holds 'a'"),
        ("y", [True, False, True, True, False], "response 'y' is not numeric"),
        ("y", pd.Categorical([1, 2, 1, 2, 1]), "response 'y' is not numeric"),
    ],
)
def test_bad_columns_are_refused_by_name(frame, name, values, message):
    with pytest.raises(ValueError, match=message):
        design(frame.assign(**{name: values}), "y")


@pytest.mark.parametrize(
    ("table", "response", "message"),
    [
        (pd.DataFrame([[1, 2, 3]], columns=["a", "a", "y"]), "y", "duplicate.*'a'"),
        (pd.DataFrame([[1, 2, 3]], columns=[1, "1", "y"]), "y", "duplicate.*'1'"),
        (pd.DataFrame({"Salary": [1], "x": [2]}), "salery", "Did you mean 'Salary'"),
        (pd.DataFrame({"pay": [1], "PAY": [2]}), "Pay", "any of 'pay', 'PAY'"),
        (pd.DataFrame({"y": [1, 2]}), "y", "only the response"),
        (pd.DataFrame(columns=["x", "y"]), "y", "no rows"),
        (np.ones((2, 2)), "y", "Expected a DataFrame"),
    ],
)
def test_bad_tables_are_refused(table, response, message):
    with pytest.raises(ValueError, match=message):
        design(table, response)


def test_an_exact_name_wins_over_another_letter_case():
    assert design(pd.DataFrame({"pay": [1], "PAY": [2]}), "PAY")[1].tolist() == [2]


def test_a_level_is_known_as_1_or_1_point_0_and_in_either_unicode_form():
    towns = ["Bern", "Gen\u00e8ve", "Gene\u0300ve", "Bern"]
    old = pd.DataFrame({"zone": pd.Categorical([1.0, 2.0] * 2), "town": towns, "y": 0})
    new = design_new_rows(pd.DataFrame({"zone": [2], "town": towns[2]}), old, "y")
    assert new.loc[0].to_dict() == {"zone2.0": 1, "townGen\u00e8ve": 1}


def test_one_new_row_is_coded_like_the_training_rows(frame):
    row = pd.DataFrame({"y": [None], "f": "hi", "ok": False, "x": 9, "g": "C", "note": "new"})
    X = design_new_rows(row, frame, "y")
    assert X.loc[0].to_dict() == {"gb": 0, "gC": 1, "x": 9, "okTRUE": 0, "fhi": 1}
    again = design_new_rows(frame.iloc[:, -2::-1], frame, "y")
    assert_frame_equal(again, design(frame, "y")[0])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: rows.assign(g="d"), "'g' holds 'd', which no training row has"),
        (lambda rows: rows.assign(f="none"), "'f' holds 'none'"),
        (lambda rows: rows.assign(x="?"), "'x' is not numeric"),
        (lambda rows: rows.assign(x=np.nan), "missing values in 'x'"),
        (lambda rows: rows.drop(columns="ok"), "lack 'ok'"),
    ],
)
def test_bad_new_rows_are_refused(frame, change, message):
    with pytest.raises(ValueError, match=message):
        design_new_rows(change(frame), frame, "y")
