"""screen leaves out only what it must, and accounts for all of it."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from islr6.screening import screen
from islr6.tables.datasets import NAMES, load
from islr6.tables.design_matrix import design

COUNT = np.arange(1, 31)


@pytest.fixture
def table():
    return pd.DataFrame(np.random.default_rng(1).normal(size=(30, 3)), columns=["u", "v", "y"])


@pytest.mark.parametrize("name", NAMES)
def test_bundled_sets_lose_only_autos_names_and_unknown_salaries(name):
    data = load(name)
    usable, rows, columns = screen(data, data.select_dtypes("number").columns[-1])
    assert list(columns.index) == (["name"] if name == "Auto" else [])
    assert rows.tolist() == (["missing: Salary"] * 59 if name == "Hitters" else [])
    assert_frame_equal(usable, data.drop(index=rows.index, columns=columns.index))


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("who", [f"person {n}" for n in COUNT], "identifier"),
        ("customerID", COUNT[::-1] * 37, "identifier"),
        ("id", [f"{n:04}" for n in COUNT], "identifier"),
        ("Patient no.", COUNT + 100, "identifier"),
        ("Unnamed: 0", COUNT - 1, "identifier"),
        ("house", COUNT, "identifier"),
        ("X", COUNT + COUNT // 3, "identifier"),
        ("SaleDate", 45352.5 + COUNT // 2, "date"),
        ("pressure", [f"{120 + n % 12}/80" for n in COUNT], "two numbers"),
        ("when", pd.date_range("2020", periods=30), "date"),
        ("when", [f"{1 + n % 12} March 2024" for n in COUNT], "date"),
        ("when", [f"{1 + n % 12:02}.02.2024" for n in COUNT], "date"),
        ("when", pd.to_datetime(["2024-02-01", "2024-02-02"] * 15), "date"),
        ("when", COUNT + 20240300, "date"),
        ("same", 0.1, "constant"),
        ("garage", ["x", None] * 15, "if a gap means no"),
        ("blank", np.nan, "empty"),
        ("rare", np.where(COUNT > 20, COUNT / 7, np.nan), "missing in 20 of 30 rows"),
    ],
)
def test_a_useless_column_goes_and_costs_no_row(table, name, values, reason):
    expected = table.copy()
    table.insert(0, name, values)
    usable, rows, columns = screen(table, "Y")
    assert list(columns.index) == [name] and reason in columns[name]
    assert rows.empty
    assert_frame_equal(usable, expected)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("year", COUNT + 1990),
        ("x", COUNT),
        ("Day", COUNT),
        ("dose (mg)", COUNT),
        ("week number", COUNT),
        ("acid", COUNT * 3),
        ("X", COUNT * 37 % 101),
        ("salary", 45352 + 9 * COUNT),
        ("sales to date", 45352 + 9 * COUNT),
        ("price_paid", 10**6 + COUNT**3),
        ("votes_per_candidate", 10**5 + COUNT**3),
        ("population", COUNT**3),
        ("price index", COUNT * 4 + 100),
        ("NO", COUNT / 7),
        ("pressure", COUNT + 990),
        ("region", list("abcdefghij") * 3),
        ("month", ["May", "June"] * 15),
        ("term", ["36 months", "60 months"] * 15),
        ("member", [True, False] * 15),
    ],
)
def test_a_real_predictor_stays(table, name, values):
    table.insert(0, name, values)
    assert_frame_equal(screen(table, "y").frame, table)


def test_a_likely_identifier_stays_and_is_named_among_the_doubts(table):
    screened = screen(table.assign(PID=526301100 + COUNT**3, price_paid=10**6 + COUNT**3), "y")
    assert screened.columns.empty
    assert list(screened.doubts.index) == ["PID"] and "identifiers" in screened.doubts["PID"]


def test_a_factor_over_the_limit_is_left_out_or_refused():
    table = pd.DataFrame(np.random.default_rng(1).normal(size=(3003, 2)), columns=["x", "y"])
    table["town"] = [f"T{n % 1001}" for n in table.index]
    assert "1,001 levels, and the limit is 1,000" in screen(table, "y").columns["town"]
    with pytest.raises(ValueError, match="'town' has 1,001 levels"):
        screen(table, "y", keep="town")


def test_keep_overrules(table):
    table.insert(0, "house", COUNT)
    assert_frame_equal(screen(table, "y", keep=["House"]).frame, table)


def test_each_row_is_listed_with_its_faults_even_under_a_repeated_label(table):
    table.iloc[2, :2] = np.nan
    table.iloc[5, 1:] = [np.inf, np.nan]
    table.index = ["a", "b"] * 15
    before = table.copy()
    usable, rows, _ = screen(table, "y")
    assert list(rows.items()) == [("a", "missing: u, v"), ("b", "missing: y; infinite: v")]
    assert len(usable) == 28
    assert_frame_equal(table, before)


def test_a_factor_left_with_one_level_goes_and_its_rows_return(table):
    table["g"] = ["rare", None] + ["usual"] * 28
    table.loc[0, "u"] = np.nan
    usable, rows, columns = screen(table, "y")
    assert columns.to_dict() == {"g": "constant, once incomplete rows are left out"}
    assert (list(rows.index), len(usable)) == ([0], 29)


@pytest.mark.parametrize("seed", range(5))
def test_scattered_gaps_in_a_wide_table_are_all_accounted_for(seed):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.normal(size=(30, 60))).add_prefix("x")
    table = table.mask(random.random(table.shape) < 0.03)
    usable, rows, columns = screen(table, "x0")
    assert_frame_equal(usable, table.drop(columns=columns.index).dropna())
    assert sorted([*usable.index, *rows.index]) == list(table.index)
    assert 2 * len(usable) >= table["x0"].count()
    for name in columns.index:
        assert 2 * table.loc[usable.index, name].count() < table["x0"].count()
    assert design(usable, "x0")[0].shape == (len(usable), 59 - len(columns))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"u": ["?", *map(str, COUNT[1:] / 7)]}, r"'u' is not numeric: row 0 holds '\?'"),
        ({"u": [f"{n}kg" for n in COUNT]}, "'u' is not numeric"),
        ({"y": ["a", "b"] * 15}, "response 'y' is not numeric"),
        ({"y": np.nan}, "'y' has no values"),
        ({"u": 1, "v": np.nan}, "No predictor is left .'u': constant; 'v': empty"),
    ],
)
def test_what_only_the_user_can_mend_is_refused(table, change, message):
    with pytest.raises(ValueError, match=message):
        screen(table.assign(**change), "y")
