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


@pytest.mark.parametrize("panels", [(1, 1), (1, 2)])
def test_the_key_of_a_cv_curve_covers_no_panel(shown, panels):
    cv = islr6.cross_validate(islr6.ridge, X, y, np.arange(30) % 5)
    figure = plt.subplots(*panels, figsize=(7.5, 3), layout="constrained")[0]
    keys = [plots.cv_curve(cv, ax).get_legend() for ax in figure.axes]
    figure.draw_without_rendering()
    assert not any(key.get_window_extent().overlaps(ax.bbox) for key in keys for ax in figure.axes)


def rings(ax):
    return [line.get_xdata()[0] for line in ax.lines if len(line.get_xdata()) == 1]


@pytest.mark.parametrize("label", [None, "R-squared", "Fit", "R² or not"])
def test_the_ring_follows_the_score_and_not_its_label(shown, label):
    path = islr6.forward(X, y)  # training error falls all the way, so the full model is best
    assert rings(plots.curves(path.r2, label)) == [6]
    assert rings(plots.curves(path.rss, label)) == [6]


def test_the_ring_can_be_told_which_way_is_better(shown):
    table = pd.DataFrame({"A": [1, 3, 2], "B": [5, 4, 6]})
    assert rings(plots.curves(table, "Share found", mark_best="highest")) == [1, 2]
    assert rings(plots.curves(table, "1 − R²", mark_best="lowest")) == [0, 1]
    assert rings(plots.curves(table, "Test R²")) == [1, 2]
    assert rings(plots.curves(table, mark_best=None)) == []


def test_a_worse_method_is_drawn_to_the_right_of_the_reference(shown):
    methods = {"All": islr6.least_squares, "Mean": lambda X, y: islr6.forward(X, y).at(0)}
    folds = np.arange(30) % 3
    ax = plots.comparison(islr6.compare(methods, X, y, folds), "All")

    def squared_errors(columns, k):
        A = np.column_stack([np.ones(30), columns])
        coef = np.linalg.lstsq(A[folds != k], y[folds != k])[0]
        return ((y - A @ coef)[folds == k] ** 2).sum()

    gap = sum(squared_errors(X.iloc[:, :0], k) - squared_errors(X, k) for k in range(3)) / 30
    assert gap > 0
    assert [label.get_text() for label in ax.get_yticklabels()] == ["All", "Mean"]
    assert_allclose(ax.lines[-1].get_xdata(), [0, gap])
    for bars in ax.collections:
        assert_allclose([bar[:, 0].mean() for bar in bars.get_segments()], [0, gap], atol=1e-12)


def test_named_predictors_keep_their_colours(shown):
    for method in islr6.ridge, islr6.lasso:
        key = plots.coefficients(method(X, y), named=["<b>", "a_b*c"]).get_legend()
        assert [text.get_text() for text in key.texts] == ["<b>", "a_b*c", "4 more"]
        assert [line.get_color() for line in key.legend_handles[:2]] == plots.PALETTE[:2]


def test_a_row_on_a_contour_has_that_cooks_distance(shown):
    x = pd.DataFrame({"x": [*range(9), 30.0]})
    response = x["x"].clip(upper=9) + np.resize([0.5, -0.5], 10)
    figure = plots.diagnostics(islr6.least_squares(x, response), x, response)
    ax = next(ax for ax in figure.axes if ax.get_xlabel().startswith("Leverage"))
    contours = [line.get_data() for line in ax.lines if len(line.get_xdata()) == 100]
    distances = [r[50] ** 2 * h[50] / (1 - h[50]) / 2 for h, r in contours]
    assert_allclose(distances, [0.5, 0.5, 1, 1])
