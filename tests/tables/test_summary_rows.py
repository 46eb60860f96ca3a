"""Totals and means are found by their arithmetic, and rows that add up by luck are left alone."""

import numpy as np
import pandas as pd
import pytest

from islr6.tables.datasets import NAMES, load


@pytest.fixture(params=range(3))
def shops(request):
    random = np.random.default_rng(request.param)
    numbers = random.normal([10, 250, 0], [2, 40, 5], size=(40, 3)).round(1)
    table = pd.DataFrame(numbers, columns=["area", "sales", "change"])
    return table.assign(shop=[f"shop {j}" for j in range(40)])


def summary(rows, statistic, label="Σ"):
    return rows.select_dtypes("number").agg([statistic]).round(1).assign(shop=label)


@pytest.mark.parametrize("statistic", ["sum", "mean", "std", "median", "max", "var", "count"])
@pytest.mark.parametrize("label", ["合计", ""])
def test_a_closing_summary_under_any_label(read, shops, statistic, label):
    with pytest.raises(ValueError, match="Row 42 looks like a total or summary"):
        read(pd.concat([shops, summary(shops, statistic, label)]).to_csv(index=False))


@pytest.mark.parametrize("place", [0, 17, 40])
def test_a_total_anywhere_even_above_a_footnote(read, shops, place):
    parts = [shops[:place], summary(shops, "sum"), shops[place:], pd.DataFrame({"shop": ["Note"]})]
    with pytest.raises(ValueError, match=f"Row {place + 2} .*'area'.* the sum"):
        read(pd.concat(parts).to_csv(index=False))


@pytest.mark.parametrize("statistic", ["sum", "mean"])
@pytest.mark.parametrize("above", [False, True])
def test_a_summary_for_each_group(read, shops, statistic, above):
    groups = [shops[j : j + 10].assign(shop=f"region {j}") for j in range(0, 40, 10)]
    parts = [part for g in groups for part in [g, summary(g, statistic)][:: -1 if above else 1]]
    with pytest.raises(ValueError, match=f"Row {2 if above else 12} looks like"):
        read(pd.concat(parts).to_csv(index=False))


def test_a_total_in_one_column_and_a_mean_in_another(read, shops):
    foot = summary(shops, "mean").assign(sales=round(shops["sales"].sum(), 1))
    with pytest.raises(ValueError, match="Row 42 looks like"):
        read(pd.concat([shops, foot]).to_csv(index=False))


def test_a_row_whose_gaps_were_filled_with_the_mean_is_an_observation(read, shops):
    numbers = shops.drop(columns="shop")
    numbers.loc[20] = np.nan
    filled = numbers.fillna(numbers.mean())
    own_number = filled.assign(open=np.resize([1, 0, 1], 40))
    counter = filled.assign(day=range(1, 41))
    ordinary_label = filled.assign(kind=["rare" if row % 10 == 0 else "usual" for row in range(40)])
    for table in own_number, counter, ordinary_label:
        assert len(read(table.to_csv(index=False))) == 40
    with pytest.raises(ValueError, match="Row 22 .* the mean"):
        read(filled.to_csv(index=False))


def test_a_mean_must_match_in_more_columns_than_are_searched(read):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 15)).round(3)).add_prefix("x")
    table = table.assign(rare=[1] + [0] * 29, same=4, grade=np.resize([1, 2, 9], 30)).astype(float)
    table.loc[30] = table.mean()
    with pytest.raises(ValueError, match="Row 32 .* the mean"):
        read(table.to_csv(index=False))
    table.loc[30, "grade"] = 9
    assert len(read(table.to_csv(index=False))) == 31


def test_repeated_totals_are_still_found_by_their_sums(read, shops):
    groups = [shops[j : j + 10].assign(shop=f"region {j}") for j in range(0, 40, 10)]
    parts = [part for group in groups for part in (group, summary(group, "sum", "Total"))]
    with pytest.raises(ValueError, match="Row 12 .* the sum"):
        read(pd.concat(parts).to_csv(index=False))


def test_the_remedy_in_the_message_keeps_the_row(read, shops):
    text = pd.concat([shops, summary(shops, "sum")]).to_csv(index=False)
    with pytest.raises(ValueError, match=r"keep_rows=\[42\]"):
        read(text)
    assert len(read(text, keep_rows=[42])) == 41


@pytest.mark.parametrize(
    "rows",
    [
        ["1,0", "2,1", "1,1", "0,1", "4,3"],
        ["1,2", "2,1", "3,3", "1,1", "2,2", "3,3"],
        [f"{x},{2.5 * x + 1}" for x in range(1, 10)],
        [f"{x},{x * x}" for x in (1, 1, 2, 3, 5, 8, 13)],
    ],
)
def test_small_numbers_that_happen_to_add_up(read, rows):
    assert len(read("\n".join(["a,b", *rows]))) == len(rows)


def test_random_tables_of_counts_are_left_alone(read):
    random = np.random.default_rng(0)
    for _ in range(25):
        counts = random.poisson(random.choice([0.5, 2, 9]), random.integers([5, 2], [30, 5]))
        table = pd.DataFrame(counts).add_prefix("count ")
        assert read(table.to_csv(index=False)).equals(table)


@pytest.mark.parametrize("seed", range(8))
def test_a_column_in_two_units_is_one_piece_of_evidence(read, seed):
    x = np.random.default_rng(seed).normal(size=700).round(4)
    table = pd.DataFrame(
        {"m": x, "copy": x, "g": np.random.default_rng(seed).choice([*"abc"], 700)}
    )
    assert len(read(table.assign(cm=(100 * x).round(2)).to_csv(index=False))) == 700


@pytest.mark.parametrize("name", NAMES)
def test_the_bundled_sets_are_left_alone(read, name):
    assert read(load(name).to_csv()).shape == load(name).shape


def test_a_mean_shows_by_its_extra_decimals_even_in_one_column(read):
    marks = {"Ana": 61, "Bo": 35, "Cy": 78, "Di": 52, "Ed": 44, "Flo": 90, "Gus": 67}
    text = "name,mark\n" + "".join(f"{name},{mark}\n" for name, mark in marks.items())
    assert len(read(text + "Hal,58\nIda,71\n")) == 9
    with pytest.raises(ValueError, match="Row 11 .* the mean"):
        read(text + "Hal,58\nIda,71\nMoyenne,61.8\n")


def test_a_closing_mean_rounded_like_the_data_in_two_columns(read):
    table = pd.DataFrame(np.random.default_rng(0).normal(50, 12, (25, 2)).round(), columns=[*"xy"])
    table.index = [letter * 3 for letter in "abcdefghijklmnopqrstuvwxy"]
    assert len(read(table.to_csv())) == 25
    table.loc["Media"] = table.mean().round()
    with pytest.raises(ValueError, match="Row 27 .* the mean"):
        read(table.to_csv())
