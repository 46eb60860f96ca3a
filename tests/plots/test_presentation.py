"""Sentences, tables and plots show what they are given, and users' names as typed."""

import io
from html import escape

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt
from numpy.testing import assert_allclose
from oracles import PATH_METHODS

import islr6
from islr6 import plots, show

NAMES = ["price ($)", "a_b*c", "$x^$", "<b>", "Größe | Año", "_`q`_"]
X = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 6)), columns=NAMES)
y = X.sum(axis=1) + np.random.default_rng(1).normal(size=30)


@pytest.fixture
def shown(monkeypatch):
    outputs = []
    monkeypatch.setattr(show, "display", lambda data, **options: outputs.append(data | options))
    yield outputs
    plt.close("all")


def html(output):
    return MarkdownIt().enable("table").render(output["text/markdown"])


def drawn_text(figure):
    svg = io.StringIO()
    with plt.rc_context({"svg.fonttype": "none"}):
        figure.savefig(svg, format="svg")
    return svg.getvalue()


def test_names_survive_markdown(shown):
    show.answer(f"Use {show.names(NAMES)}.")
    show.table(X.head(1))
    show.models({"Model": islr6.least_squares(X, y)})
    for output in shown:
        assert all(f">{escape(name)}<" in html(output) for name in NAMES)


@pytest.mark.parametrize("name", ["a_b_c", "__x__", "_x_ y", "x_ _y_", "[a](b)", "a &amp; b"])
def test_a_cell_is_never_read_as_markup(shown, name):
    show.table(pd.Series([name], name="Name"))
    assert f">{escape(name)}<" in html(shown[0])


def test_a_table_rounds_and_hides_signed_zeros(shown):
    frame = pd.DataFrame({"n": [1200, 3], "x": [-0.001, np.nan], "z": [1234.567, 0.012345678]})
    show.table(frame.rename_axis("row"), {"x": ".2f"})
    assert shown[0]["text/markdown"].splitlines() == [
        "| row | n | x | z |",
        "| --: | --: | --: | --: |",
        "| 0 | 1,200 | 0.00 | 1,235 |",
        "| 1 | 3 |  | 0.01235 |",
    ]


def test_a_figure_has_alt_text_and_the_same_bytes_each_time(shown):
    for _ in range(2):
        plt.plot([1, 2])
        show.figure("A rising line.")
    assert shown[0] == shown[1]
    assert shown[0]["metadata"]["image/png"]["alt"] == "A rising line."
    assert b"atplotlib" not in shown[0]["image/png"]
    assert not plt.get_fignums()


def test_names_survive_figures(shown):
    path = islr6.ridge(X, y, [0, 1, 10])
    result = islr6.compare(dict.fromkeys(NAMES, islr6.least_squares), X, y, np.arange(30) % 3)
    for ax in (
        plots.coefficients(path),
        plots.membership(path),
        plots.slopes(path.at(1)),
        plots.slopes(dict.fromkeys(NAMES, islr6.forward(X, y).at(0))),
        plots.slopes({"Ridge": path.at(1)}),
        plots.curves(path.standardised, mark_best=False),
        plots.comparison(result),
    ):
        svg = drawn_text(ax.figure)
        assert all(f">{escape(name)}<" in svg for name in NAMES)


def bars_by_name(ax, bars):
    names = [label.get_text() for label in ax.get_yticklabels()]
    return {names[round(bar.get_center()[1])]: bar.get_width() for bar in bars}


def test_slopes_of_several_models_share_their_rows(shown):
    cars, mpg = islr6.design(islr6.load("mtcars"), "mpg")
    models = {
        "Pair": islr6.forward(cars, mpg).at(2),
        "Other columns": islr6.least_squares(cars[["wt", "am"]], mpg),
    }
    ax = plots.slopes(models)
    for model, bars in zip(models.values(), ax.containers, strict=True):
        expected = (model.coef * cars.std(ddof=0))[["cyl", "wt", "am"]].fillna(0)
        drawn = bars_by_name(ax, bars)
        assert list(drawn) == ["cyl", "wt", "am"]
        assert_allclose(list(drawn.values()), expected)
    keys = [key.get_facecolor() for key in ax.get_legend().legend_handles]
    assert keys == [bars[0].get_facecolor() for bars in ax.containers]


def test_slopes_keeps_the_largest_forty(shown):
    wide = pd.DataFrame(np.random.default_rng(2).normal(size=(60, 45))).add_prefix("x")
    model = islr6.least_squares(wide, wide / wide.std() @ np.arange(1, 46))
    largest = wide.columns[5:].tolist()
    alone, named = plots.slopes(model), plots.slopes({"Model": model})
    assert list(bars_by_name(alone, alone.patches)) == largest[::-1]
    assert list(bars_by_name(named, named.patches)) == largest
    assert named.get_title("left") + named.get_title() == "Slopes (largest 40 of 45)"


@pytest.mark.parametrize("method", PATH_METHODS.values(), ids=PATH_METHODS)
def test_every_plot_draws_any_paths_numbers(shown, method):
    cv = islr6.cross_validate(method, X, y, np.arange(30) % 5)
    lines = plots.cv_curve(cv).lines
    assert_allclose(lines[0].get_ydata().astype(float), cv.mse)
    assert [line.get_xdata()[0] for line in lines[-2:]] == [cv.best, cv.one_se]

    ends = [line.get_ydata()[-1] for line in plots.coefficients(cv.path).lines]
    assert_allclose(sorted(ends), sorted(cv.path.coef.iloc[-1, 1:] * X.std(ddof=0)))

    squares = plots.membership(cv.path).collections[0].get_offsets()
    assert len(squares) == np.count_nonzero(cv.path.coef[NAMES])

    rings = [ax.lines[-1].get_xdata()[0] for ax in plots.criteria(cv.path).axes]
    scores = islr6.criteria(cv.path)
    assert rings == [*scores.iloc[:, :3].idxmin(), scores.iloc[:, 3].idxmax()]
