"""The own-data notebook on small, awkward files. Its cells run here, without a kernel."""

import re
from pathlib import Path
from types import SimpleNamespace

import jupytext
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from islr6 import show
from islr6.r import Stream

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "projects" / "your_own_data.py"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the notebook on a table, and return its variables with all that it said in `text`."""
    said = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        show,
        "display",
        lambda data, **_: said.append(data.get("text/markdown") or data["text/plain"]),
    )

    def run(render=False, **parameters):
        variables = {}
        if not render:  # The figures are still built, but turning them into pixels is slow.
            monkeypatch.setattr(show, "figure", lambda alt: (said.append(alt), plt.close()))
        with plt.rc_context():
            for cell in jupytext.read(NOTEBOOK).cells:
                if cell.cell_type == "code":
                    exec(cell.source, variables)
                    if "parameters" in cell.metadata.get("tags", []):
                        assert parameters.keys() <= variables.keys()
                        variables |= {"REPEATS": 1} | parameters
        return SimpleNamespace(**variables, text=re.sub(r"\s+", " ", " ".join(said)))

    return run


def noise(n, names):
    return pd.DataFrame(np.random.default_rng(1).normal(size=(n, len(names))), columns=names)


def test_names_show_as_typed_and_every_row_is_accounted_for(run):
    table = noise(30, ["a_b*c", "$x^$", "Größe", "price ($)"])
    table["<b>"] = ["$a^$", "a|b", "None"] * 10
    table["price ($)"] += 9 * table["$x^$"] + 9 * (table["<b>"] == "a|b")
    table["sold on"] = pd.date_range("2024-01-01", periods=30)
    new = table.head(4).drop(columns=["price ($)", "sold on"])
    new.loc[0, "<b>"], new.loc[1, "Größe"], new.loc[2, "$x^$"] = "<i>", np.nan, 50
    new.to_excel("new.xlsx", index=False)
    table.loc[3, "$x^$"] = np.nan
    table.to_csv("old.csv", sep=";", decimal=",", encoding="cp1252", index=False, na_rep="?")

    book = run(
        render=True,
        FILE="old.csv",
        RESPONSE="PRICE ($)",
        NEW_FILE="new.xlsx",
        MISSING=["?"],
        DROP="a_b*c",
        METHOD="Least squares",
    )

    assert "`missing: $x^$` (1 row): `5`" in book.text  # as an editor numbers it
    assert "`a date or time` (1 column): `sold on`" in book.text
    assert "`named in DROP` (1 column): `a_b*c`" in book.text
    assert "When you predict `price ($)`" in book.text
    assert "A histogram of price ($)" in book.text
    notes = ["a new level of <b>", "no value for Größe", "beyond the data in $x^$", ""]
    assert book.predictions["Note"].to_dict() == dict(enumerate(notes, 2))
    assert list(book.predictions) == [*new, "Prediction", "Note"]

    def coded(rows):
        levels = [rows["<b>"] == level for level in ("$a^$", "a|b", "None")]
        return np.column_stack([rows["$x^$"], rows["Größe"], *levels])

    slopes = np.linalg.lstsq(coded(table.dropna()), table.dropna()["price ($)"])[0]
    expected = [np.nan, np.nan, *coded(new[2:]) @ slopes]
    np.testing.assert_allclose(book.predictions["Prediction"], expected)


def test_more_predictors_than_rows_names_each_skipped_method(run):
    table = noise(12, [*(f"gene {j}" for j in range(25)), "y"])
    table["y"] += 20 * table["gene 7"]
    table.to_csv("wide.csv", index=False)

    book = run(FILE="wide.csv", RESPONSE="y")

    assert set(book.skipped) == {"Least squares", "Best subset", "Backward"}
    assert all(f"**{name} is skipped.**" in book.text for name in book.skipped)
    assert "needs more rows than predictors" in book.text
    assert "gene 7" in book.model.predictors
    assert book.predictions.empty


def test_the_error_reported_is_that_of_choosing_and_not_the_winners(run):
    table = noise(24, [*"abc", "y"])
    table["y"] += 2 * table["a"] + 0.6 * table["b"] + 0.5 * table["c"]
    table.to_csv("t.csv", index=False)

    book = run(FILE="t.csv", RESPONSE="y", REPEATS=2)

    squared = book.result.predictions.sub(book.y, axis=0, level=1) ** 2
    losses = []
    for repeat, folds in enumerate(book.folds):
        for fold in set(folds):
            rows = book.y.index[folds == fold]
            others = squared.drop(index=rows, level=1).groupby(level=1).mean()
            gaps = others.sub(others[others.mean().idxmin()], axis=0)
            choice = next(m for m in book.EASIEST if gaps[m].mean() <= gaps[m].sem() + 1e-9)
            losses.extend(squared.loc[repeat].loc[rows, choice])
    honest, naive = (show.number(mse**0.5, 3) for mse in (np.mean(losses), squared.mean().min()))
    assert float(honest) > float(naive)
    assert f"expect an RMSE of about {honest}," in book.text


def test_of_methods_that_are_tied_the_easiest_to_explain_is_taken(run):
    noise(20, [*"ab", "y"]).to_csv("t.csv", index=False)
    choose = run(FILE="t.csv", RESPONSE="y").choose
    luck = np.tile([1.0, -1], 10)  # its mean is 0, and the SE of that is 0.23
    errors = pd.DataFrame({"The mean alone": 9 + luck, "PLS": 4.0, "Lasso": 4.2 + luck})

    assert choose(errors) == "Lasso"
    assert choose(errors.assign(Lasso=4.3 + luck)) == "PLS"
    assert choose(errors.assign(**{"The mean alone": 4.1})) == "PLS"


def test_copies_of_noise_are_counted_and_do_not_pass_for_signal(run):
    pd.concat([noise(20, [*"abcdefghijkl", "y"])] * 3).to_csv("t.csv", index=False)

    book = run(FILE="t.csv", RESPONSE="y")

    assert "**40 repeated rows.**" in book.text
    assert "No method clearly beats the mean alone" in book.text
    assert np.array_equal(book.folds[0], np.tile(book.folds[0][:20], 3))


def test_an_upload_to_the_top_folder_with_names_in_chinese(run, monkeypatch, recwarn):
    table = noise(15, ["面积", "价格"]).assign(zone=["north", "south", "west"] * 5)
    table.to_csv("t.csv", index=False)
    Path("new.csv").write_text("house,面积,zone\nOak,1,N\nElm,,west\n", encoding="utf-8")
    Path("projects").mkdir()
    monkeypatch.chdir("projects")

    book = run(render=True, FILE="t.csv", RESPONSE="价格", NEW_FILE="new.csv")

    assert book.predictions["house"].tolist() == ["Oak", "Elm"]
    assert book.predictions["Prediction"].isna().all()
    assert [str(warning.message) for warning in recwarn] == []


def test_one_useless_predictor_leaves_the_mean(run):
    y = np.repeat([1.0, 2, 4, 7, 9, 12], 2)  # each value at both sizes, so nothing to find
    pd.DataFrame({"floor area": [50, 70] * 6, "y": y}).to_csv("flat.csv", index=False)
    Path("new.csv").write_text("floor area\n60\n")

    book = run(FILE="flat.csv", RESPONSE="y", NEW_FILE="new.csv")

    folds = Stream(1).folds(len(y), 10)
    errors = [y[row] - y[folds != fold].mean() for row, fold in enumerate(folds)]
    assert "No method clearly beats the mean alone" in book.text
    assert book.predictions["Prediction"].tolist() == pytest.approx([y.mean()])
    assert book.mse == pytest.approx(np.mean(np.square(errors)))


@pytest.mark.parametrize(
    ("rows", "parameters", "message"),
    [
        (["1,2"], {"RESPONSE": "prize ($)"}, r"Did you mean 'price \(\$\)'"),
        (["?,2"], {}, r"(?s)Row 10, column '<b>' holds '\?'.*parameter MISSING.*parameter LABELS"),
        ([",2"], {}, "at least 10 complete rows, and the table has 8.*DROP"),
        (["1,2", "3,1"], {"METHOD": "lass"}, "METHOD must be one of None, .*Lasso"),
    ],
)
def test_refusals_name_the_cause(run, rows, parameters, message):
    lines = ["<b>,price ($)", *(f"{j % 5},{j % 3}" for j in range(8)), *rows]
    Path("bad.csv").write_text("\n".join(lines))
    with pytest.raises(ValueError, match=message):
        run(**{"FILE": "bad.csv", "RESPONSE": "price ($)"} | parameters)
