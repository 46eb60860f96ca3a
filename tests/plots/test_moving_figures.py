"""The still and the stored chart. docs/site/tests/test_moving.py runs the chart itself."""

import io
import json
import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from islr6 import plotted, show
from islr6.plots import moving

CHART = "application/vnd.vegalite.v5+json"
SETTINGS = pd.MultiIndex.from_product([[2.0, 1.5, 1.0], ["up", "down"]], names=["a", "way"])
STATES = pd.DataFrame({"sign": [1, -1] * 3}, SETTINGS)
POINTS = pd.DataFrame({"t": [3.0, -1, 2]})


@pytest.fixture(autouse=True)
def no_figure_left_open():
    yield
    plt.close("all")


def panel(title="Title"):
    return moving.Panel(title, moving.Axis("x", -5, 5), moving.Axis("y", -20, 20))


def draw(one, states=STATES, **changes):
    settings = {
        "controls": {"a": "Size", "way": "Way"},
        "start": {"a": 1.6, "way": "down"},
        "readout": "a is {a} and the sign is {sign}.",
        "alt": "A small test.",
    }
    moving.figure([one], states, **settings | changes)


@pytest.fixture
def drawn(monkeypatch):
    """Draw, and get the still and the chart."""

    def both(*args, **changes):
        charts = []
        monkeypatch.setattr(show, "figure", lambda alt, chart: charts.append(chart))
        draw(*args, **changes)
        return plt.gcf(), charts[0]

    return both


def table(chart, name):
    return pd.read_csv(io.StringIO(chart["datasets"][name]), dtype=str)


def test_one_output_holds_the_chart_the_still_and_the_alt_text(monkeypatch):
    shown = []
    monkeypatch.setattr(show, "display", lambda data, metadata, raw: shown.append((data, metadata)))
    one = panel()
    one.dots("a", "sign")
    draw(one)
    [(data, metadata)] = shown
    assert data["image/png"].startswith(b"\x89PNG")
    assert data[CHART]["description"] == metadata["image/png"]["alt"] == "A small test."
    json.dumps(data[CHART], allow_nan=False)


def test_the_still_shows_the_nearest_setting_to_the_start(drawn):
    one = panel()
    one.line("t", "sign * a * t**2", POINTS)
    one.dots("t", "abs(t)", POINTS, where="t > a")
    still, chart = drawn(one)
    line, dots = still.axes[0].lines
    assert line.get_xydata().tolist() == [[3, -13.5], [-1, -1.5], [2, -6]]
    assert dots.get_xydata().tolist() == [[3, 3], [2, 2]]
    assert still.get_suptitle() == "a is 1.5 and the sign is −1."
    assert [param["value"] for param in chart["params"] if "bind" in param] == [1.5, "down"]


def test_only_the_still_says_how_to_move_it_and_no_check_compares_that(drawn):
    one = panel()
    one.dots("a", "sign")
    still, chart = drawn(one)
    still.canvas.draw()
    [notice] = still.findobj(lambda artist: "JupyterLab" in getattr(artist, "_text", ""))
    assert notice.get_window_extent().y1 < still.axes[0].get_tightbbox().y0
    assert "JupyterLab" not in json.dumps([chart, plotted.record(still)])


def test_an_index_level_picks_rows_and_a_column_hides_the_state(drawn):
    rows = pd.DataFrame({"a": [1, 1.5, 1.5, 2], "sign": [10, 11, 12, 13]}).set_index("a")
    one = panel()
    one.dots("a", "sign", rows)
    assert drawn(one)[0].axes[0].lines[0].get_xydata().tolist() == [[1.5, 11], [1.5, 12]]


@pytest.mark.parametrize("sign", ["+", "-", "*", "/", "==", "!=", "<", "<=", ">", ">="])
def test_an_operator_reaches_the_chart_with_its_operands_in_order(drawn, sign):
    one = panel()
    one.dots(f"(1 - 2) {sign} 3", 0)
    assert f'"((1 - 2) {sign} 3)"' in json.dumps(drawn(one)[1])


def test_states_are_stored_in_the_order_of_the_controls(drawn):
    one = panel()
    one.dots("a", "sign")
    stored = table(drawn(one)[1], "states")
    assert stored["a"].tolist() == ["1", "1", "1.5", "1.5", "2", "2"]
    assert stored["sign"].tolist() == ["1", "-1"] * 3


def test_rounding_error_changes_no_byte(drawn):
    def chart(error):
        # Ties at the last digit kept, and a zero, are what rounding error would tip.
        values = np.array([0.125, 1.0625, 0, 12345, 1, 1]) * (1 + error) + error
        one = moving.Panel("", moving.Axis("", 0, 1 + error), moving.Axis("", 0, 1))
        one.dots("v", 0.5 + error)
        return json.dumps(drawn(one, STATES.assign(v=values), readout="{v:z.2f}")[1])

    assert chart(1e-14) == chart(-1e-14)


def test_a_table_is_stored_once_and_without_unused_columns(drawn):
    one, rows = panel(), POINTS.assign(unused=7)
    one.line("t", "t", rows)
    one.dots("t", "-t", rows)
    assert drawn(one)[1]["datasets"].keys() == {"table_0", "states"}
    assert drawn(one)[1]["datasets"]["table_0"] == "t\n3\n-1\n2\n"


def test_dollars_are_not_mathematics(drawn):
    one = panel(r"$\nonsense$")
    one.label(r"$\nonsense$", 0, 0)
    still, chart = drawn(one, readout=r"$\nonsense$")
    still.canvas.draw()
    assert table(chart, "states")["readout"][0] == r"$\nonsense$"


@pytest.mark.parametrize(
    ("formula", "states", "changes", "message"),
    [
        ("a + b", STATES, {}, "Cannot draw 'b'"),
        ("a // 2", STATES, {}, "Cannot draw 'a // 2'"),
        ("a is sign", STATES, {}, "Cannot draw 'a is sign'"),
        ("exp(a)", STATES, {}, r"Cannot draw 'exp\(a\)'"),
        ("sign", STATES.assign(sign=np.nan), {}, "missing values in 'sign'"),
        ("a", STATES.iloc[1:], {}, "each of the 6 settings"),
        ("a", STATES.rename({2.0: 3.0}), {}, "evenly spaced"),
        ("a", STATES, {"start": {"a": 1}}, "must each name the levels"),
        ("a", STATES, {"start": {"a": 1, "way": "left"}}, "cannot start at 'left'"),
    ],
)
def test_a_figure_that_cannot_be_drawn_says_why(formula, states, changes, message):
    one = panel()
    one.dots(formula, 0)
    with pytest.raises(ValueError, match=message):
        draw(one, states, **changes)
    assert not plt.get_fignums()


def test_rows_that_no_setting_would_show_are_refused():
    one = panel()
    one.dots("t", 0, POINTS.set_axis(pd.Index([1, 1.5, 1.7], name="a")))
    with pytest.raises(ValueError, match="a = 1.7"):
        draw(one)


def test_only_notebooks_that_ask_for_it_load_the_module():
    code = "import sys, islr6, islr6.plots; assert 'islr6.plots.moving' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
