"""Columns that are not what they seem, and their harmless lookalikes."""

import numpy as np
import pandas as pd
import pytest

from islr6.screening import screen
from islr6.tables.design_matrix import design, design_new_rows

N = 36
DAYS = pd.date_range("2023-02-20 14:30", periods=12, freq="32D")


@pytest.fixture
def column(read):
    """Read a table in which column `c` repeats these cells."""
    others = pd.DataFrame(np.random.default_rng(0).normal(size=(N, 2)).round(2), columns=["u", "y"])
    return lambda cells, **options: read(
        others.assign(c=np.resize(np.array(cells, object), N)).to_csv(index=False), **options
    )


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["$1,200.50", "-$3.00", "($7.25)"], [1200.5, -3, -7.25]),
        (["$1,200", "$950"], [1200, 950]),
        (["12.5 €", "7 €", ""], [12.5, 7, np.nan]),
        (["R$ 5.50", "R$ 6"], [5.5, 6]),
        (["₹1,23,456", "₹900"], [123456, 900]),
        (["7.5%", "−20 %", "#N/A"], [0.075, -0.2, np.nan]),
        (["–1.5", "—2", "3"], [-1.5, -2, 3]),
        (["01", "02", "12"], [1, 2, 12]),
        (["1.5", "#VALUE!", "#¡DIV/0!", "NULL", "n/a"], [1.5, *[np.nan] * 4]),
    ],
)
def test_numbers_in_their_usual_dress(column, cells, numbers):
    np.testing.assert_allclose(column(cells)["c"][: len(cells)], numbers)


@pytest.mark.parametrize("mark", [-999, "-999", [-999.0]])
def test_a_number_can_mark_a_gap_however_it_is_written(column, mark):
    cells = ["-999", "-999.0", "-999.00", "999"]
    assert column(cells, missing=mark)["c"].isna().tolist()[:4] == [True, True, True, False]


@pytest.mark.parametrize(
    "form",
    [
        "{} sq ft",
        "{}m2",
        "{}.5K",
        "5'{}\"",
        "6 ft {} in",
        "1h {}m",
        "~{} °C",
        "USD {}00",
        "{} 万",
        "Rs.{}70",
        "{} 1/2",
        "about {}0 kg",
        "{} miles per gallon (US)",
    ],
)
def test_measurements_are_refused(column, form):
    with pytest.raises(ValueError, match="column 'c' holds.*plain numbers"):
        column([form.format(amount) for amount in range(1, 12)])
    assert column([form.format(amount) for amount in range(1, 11)])["c"].nunique() == 10


@pytest.mark.parametrize(
    "cells",
    [
        ["Q1", "Q2", "Q3", "Q4"],
        ["4WD", "2WD", "AWD"],
        list(pd.date_range("2024", periods=12, freq="MS").strftime("%B")),
        ["Mon", "Tue", "Wed"],
        ["3G", "4G", "5G"],
        ["1:1", "2:1", "3:1"],
        ["01-04", "05-09", "10-12"],
        ["Room 21", "Hall 12", "Lab 10", "Gym 20", "Market 22"],
        ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th"],
        ["1-4", "5-9", "10-14", "15-19", "20-24", "25+"],
        ["<5", "5 to 9", ">9"],
        ["1990-1999", "2000-2009"],
        ["1Story", "2Story", "1.5Fin", "1.5Unf", "2.5Fin", "2.5Unf", "SLvl"],
        [f"Lot {number}" for number in range(1, 9)],
        [f"T{number}" for number in range(1, 9)],
        ["A+", "A", "A-", "C", "C#"],
        ["None", "NA", "#1 seed"],
        ["CS 101", "CS 201", "CS 330", "CS 450", "CS 499"],
        ["2018-19", "2019-20", "2020-21"],
        ["01.02.2024", "02.02.2024"],
        ["1 star", "2 stars", "3 stars", "4 stars", "5 stars"],
        ["120/80", "130/85", "140/90", "150/95", "160/99"],
        ["Total", "Partial"],
        [f"Lot {number}" for number in range(1, 15)],
        [f"{age}-{age + 4}" for age in range(10, 80, 5)],
    ],
)
def test_labels_stay_labels(column, cells):
    usable, rows, _ = screen(column(cells), "y")
    assert rows.empty and set(usable["c"]) == set(cells)
    assert design(usable, "y")[0].shape == (N, len(cells))


@pytest.mark.parametrize(
    "form",
    [
        *["%Y%m%dT%H%M%S", "%d-%b", "%b-%y", "%A, %B %d, %Y", "%d%b%Y", "%m/%d/%y %I:%M %p"],
        *["%d.%m.%Y", "%m.%Y", "%Y.%m", "%m/%Y", "%d/%m", "%Y-W%W", "%Y-%m-%dT%H:%M:%S+01:00"],
        *["%d. März %Y", "%d de mayo de %Y", "%Y年%m月%d日", "%a %b %d %H:%M:%S UTC %Y", "%d:%M"],
        *["%d-Okt-%y", "%m-%d", "%d%m%Y", "%Y%m%d%H%M%S", "%Y. %m. %d.", "%d %m %Y", "Q1-%d"],
    ],
)
def test_dates_are_left_out(column, form):
    assert screen(column(list(DAYS.strftime(form))), "y").columns.to_dict() == {
        "c": "a date or time"
    }


@pytest.mark.parametrize("dates", [["10.2024", "11.2024", "12.2024"], ["15.03", "16.03", "17.04"]])
def test_dates_do_not_decide_the_decimal_mark(read, dates):
    rows = map(";".join, zip(dates, ["950", "1.250", "870"], strict=True))
    with pytest.raises(ValueError, match="'1.250'.*two ways"):
        read("\n".join(["when;price", *rows]))


def test_months_in_another_language_are_left_out(column):
    names = "janv.", "févr.", "mars", "avr.", "mai", "juin"
    months = [f"{month} {year}" for year in (2023, 2024) for month in names]
    assert screen(column(months), "y").columns.to_dict() == {"c": "a date or time"}


def test_codes_with_leading_zeros_are_never_numbers(column):
    parcels = [f"0{526301100 + 977 * j}" for j in range(N)]
    assert "identifier" in screen(column(parcels), "y").columns["c"]
    assert list(design(column(["02134", "10001"]), "y")[0]) == ["u", "c10001"]


@pytest.mark.parametrize("mark", ["#N/A", "#DIV/0!", "#WERT!", "NULL", "NaN", "#Н/Д", "<NA>"])
def test_marks_for_no_value_are_gaps_among_labels(column, mark):
    assert column([mark, "North", "South"])["c"].count() == 2 * N / 3


@pytest.mark.parametrize("twins", [["Gen\u00e8ve", "Gene\u0300ve"], ["New York", "New\u00a0York"]])
def test_labels_that_look_the_same_are_one_level(column, twins):
    assert set(column([*twins, "Bern"])["c"]) == {twins[0], "Bern"}


@pytest.mark.parametrize("slip", ["north east", "North-East", "North East."])
def test_one_label_typed_in_two_ways_is_refused_unless_declared(column, slip):
    cells = ["North East", "South", "North East", slip]
    with pytest.raises(ValueError, match=f"Row 5, column 'c' holds '{slip}'.*'North East'"):
        column(cells)
    assert column(cells, labels="c")["c"].nunique() == 3


def test_the_codes_1_and_1_point_0_are_one_level(column):
    old, new = column(["1.0", "2.0", "3.0"], labels="c"), column(["3", "1"], labels="c")
    assert design_new_rows(new, old, "y")[["c2", "c3"]].head(2).values.tolist() == [[0, 1], [0, 0]]


@pytest.mark.parametrize(
    ("cells", "doubt"),
    [
        (["NA", "EU", "EU"], "'NA' is kept as a level, in 12 of the rows"),
        (["36 months", "60 months"], "kept as levels"),
        (["2018-19", "2019-20", "2020-21"], "kept as levels"),
        ([45352, 45360], "dates"),
    ],
)
def test_what_no_rule_can_settle_is_mentioned(column, cells, doubt):
    doubts = screen(column(cells), "y").doubts
    assert list(doubts.index) == ["c"] and doubt in doubts["c"]


def test_a_few_new_rows_may_each_have_another_label(read, column):
    new = read("u,c\n0.5,1 star\n1.5,2 stars\n2.5,3 stars\n")
    X = design_new_rows(new, column(["1 star", "2 stars", "3 stars"]), "y")
    assert X.values.tolist() == [[0.5, 0, 0], [1.5, 1, 0], [2.5, 0, 1]]


def test_measurements_that_never_repeat_are_no_factor(read):
    with pytest.raises(ValueError, match="'x' is not numeric: row 0 holds '0 kg'"):
        screen(read("x,y\n" + "".join(f"{n} kg,{n % 4}\n" for n in range(9))), "y")


@pytest.mark.parametrize("mark", ["NA", "n/a"])
@pytest.mark.parametrize("rows_before", [3, 700])
def test_a_mark_for_a_missing_number_is_missing_among_labels(read, mark, rows_before):
    text = f"mass,sex\n4.5,{mark}\n" + "3.25,male\n" * rows_before
    assert read(text)["sex"][0] == mark
    text += f"{mark},female\n"
    assert pd.isna(read(text)["sex"][0])
    assert read(text, labels=["sex"])["sex"][0] == mark
