"""What passes `run` passes `check`, and a changed number or figure beside it does not."""

import base64
import io
import shutil

import numpy as np
import pytest
from nbformat.v4 import new_output
from PIL import Image

from islr6 import plotted
from islr6.workbook import outputs
from islr6.workbook.execute import execute

from .kit import islr6, load, read, snapshot, write

STUDENT = """\
# %%
import os
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, cross_validate

import islr6
from islr6 import show

for k in "AB":
    print("Model", k)
    display(k * 3)

# %%
print("before")
os.system("echo from the shell")
print("after")
_ = os.system("echo last")

# %%
print(*(i / 7 for i in range(20_000)))

# %%
fit = sm.OLS(np.arange(30.0) ** 2, sm.add_constant(np.arange(30.0))).fit()
display(fit.summary(), fit.summary2(), pd.DataFrame([[1.5]]).style.highlight_max(), object())
warnings.warn("careful")
print(set("abcdefgh"))
%time x = 1
rows = np.arange(30.0)[:, None], np.arange(30.0) ** 2
display(cross_validate(Ridge(), *rows), GridSearchCV(Ridge(), {"alpha": [1]}).fit(*rows))
islr6.PathCV(islr6.ridge).fit(*islr6.design(islr6.load("mtcars"), "mpg"))

# %%
heights = np.loadtxt("heights.txt")
plt.plot(heights)
show.figure("A line.")

# %% alt="Größe, \\"in\\" bars"
plt.bar(range(4), heights)
plt.show()

# %%
%config InlineBackend.figure_formats = ["svg"]
plt.scatter(range(4), heights);
"""


@pytest.fixture(scope="module")
def student(tmp_path_factory):
    folder = tmp_path_factory.mktemp("student")
    write(folder / "heights.txt", "1 2 3 4")
    outcome = islr6("run", write(folder / "n.py", STUDENT))
    assert outcome.status == 0, outcome.text
    return folder


@pytest.fixture
def copy(student, tmp_path):
    return shutil.copytree(student, tmp_path / "copy")


def test_outputs_keep_their_order_and_a_figure_gets_its_cells_alt_text(student):
    cells = load(student / "n.ipynb").cells
    assert [output.output_type for output in cells[0].outputs] == ["stream", "display_data"] * 2
    assert cells[1].outputs[0].text.splitlines() == ["before", "from the shell", "after", "last"]
    assert cells[5].outputs[0].metadata["image/png"].alt == 'Größe, "in" bars'
    assert read(student / "n.py") == STUDENT


def test_clocks_addresses_and_rounding_error_change_no_byte(copy):
    """`run` keeps a stored output only if `check` would pass it."""
    write(copy / "heights.txt", "1.0000000000003 2 2.9999999999998 4")
    before = snapshot(copy)
    assert "unchanged" in islr6("run", copy).text
    assert snapshot(copy) == before


def test_each_kind_of_figure_fails_when_its_data_are_reversed(copy):
    write(copy / "heights.txt", "4 3 2 1")
    outcome = islr6("check", copy)
    assert outcome.status == 1
    assert [line.split(") ")[-1] for line in outcome.text.splitlines() if "cell " in line] == [
        f"draws a different figure. Changed: panel 1 {kind}."
        for kind in ("lines", "bars and shapes", "points")
    ]
    assert "more" not in outcome.text


SEABORN = """\
# %%
import matplotlib.pyplot as plt
import numpy as np
import seaborn as sns

x, y = np.arange(12) % 3, np.loadtxt("heights.txt")
_, axes = plt.subplots(4)
for draw, ax in zip((sns.regplot, sns.lineplot, sns.barplot, sns.stripplot), axes):
    draw(x=x, y=y, ax=ax)

# %%
print(np.random.uniform() if y[0] else "", np.random.default_rng().random() if y[0] else "")

# %%
np.random.seed(3)
print(f"{sns.stripplot(y=[1.0, 2.0]).collections[0].get_offsets()[0, 0]:.6f}")
plt.close()
"""


def test_seaborns_own_random_numbers_repeat_and_nobody_elses_do(tmp_path):
    heights = np.arange(12.0) ** 2
    np.savetxt(tmp_path / "heights.txt", heights)
    assert islr6("run", write(tmp_path / "n.py", SEABORN)).status == 0
    jitter = np.random.RandomState(3).uniform(-0.1, 0.1)
    assert load(tmp_path / "n.ipynb").cells[2].outputs[0].text == f"{jitter:.6f}\n"
    assert islr6("check", tmp_path).status == 0

    np.savetxt(tmp_path / "heights.txt", heights[::-1])
    first, second = load(tmp_path / "n.ipynb"), load(tmp_path / "n.ipynb")
    stored = first.cells[0].outputs
    for notebook in (first, second):
        execute(notebook, tmp_path / "n.ipynb")
    change = outputs.change(stored, first.cells[0].outputs)
    assert all(f"panel {part}" in change for part in ("1 lines", "2 areas", "3 bars", "4 points"))
    ours, again = (notebook.cells[1].outputs[0].text.split() for notebook in (first, second))
    assert len({*ours, *again}) == 4


def shown(data, **metadata):
    return [new_output("display_data", data, metadata=metadata)]


@pytest.mark.parametrize(
    ("template", "first", "second"),
    [
        ("Time:   {}   AIC: 1.5\nNo. Observations: 30", "03:44:52", "11:02:09"),
        ("<th>Date:</th> <td>{}</td> 1.5 No. Observations", "Fri, 01 Jan 2027", "Sat, 02 Jan 2027"),
        ("Fit(alpha=1.5, f=<function ridge at {}>)", "0x7efc79702d40", "0x7f0011223344"),
        ("1.5 &lt;function rid...{}&gt;", "x7efc79702d40", "x7f0011223344"),
        ("1.5 &lt;function rid...{}&gt;", "00000196A2700", "00000196A6980"),  # on Windows
        ('<style>#{0} a</style><td id="{0}">1.5</td>', "T_12ab3_row0", "T_ffe01_row0"),
        ("/tmp/ipykernel_{}.py:1: UserWarning: 1.5", "12/345", "67/890"),
        (
            "{}: ConvergenceWarning: 1.5",
            r"C:\Users\Ann Lee\.venv\Lib\site-packages\sklearn\linear_model\_base.py:695",
            "/opt/lib/python3.11/site-packages/sklearn/linear_model/_base.py:701",
        ),
        ("1.5{}", "\r\n", "\n"),
        ("[Pipeline] ... (step 1 of 2) Processing 1.5, total={}", "   0.0s", "   0.1s"),
        (
            "{}[Parallel(n_jobs=2)]: Done 9 out of 9 | elapsed: 0.2s finished\n1.5",
            "",
            "[Parallel(n_jobs=2)]: Done 4 tasks | elapsed: 0.1s\n",
        ),
        ("'fit_time': array([{}]), 'test_score': array([1.5])", "0.01, 0.2", "0.3 ,\n 0.02"),
        ("[CV 1/2] END alpha=1;, score=1.5 total time={}", "   0.0s", " 1.2min"),
        ("1.5: 100%| 3/3 [{}it/s]", "00:01<00:00, 2.91", "00:02<00:00, 1.40"),
    ],
)
def test_only_the_part_that_changes_by_itself_is_masked(template, first, second):
    old, new = (template.format(part) for part in (first, second))
    assert not outputs.change(shown({"text/html": old}), shown({"text/html": new}))
    wrong = shown({"text/html": new.replace("1.5", "1.6")})
    assert "1.6" in outputs.change(shown({"text/html": old}), wrong)


@pytest.mark.parametrize("text", ["Time: 01:02:03", "Date: 2020-01-01 10:00", "mask 0xffff01"])
def test_a_result_that_looks_like_a_clock_or_an_address_is_compared(text):
    assert outputs.masked(text) == text


@pytest.mark.parametrize("name", ["stdout", "stderr"])
def test_both_streams_are_compared(name):
    old, new = ([new_output("stream", name=name, text=f"RSS {rss}\n")] for rss in (1.5, 1.6))
    assert "now | RSS 1.6" in outputs.change(old, new)
    assert "(nothing)" in outputs.change(old, []) and "(nothing)" in outputs.change([], new)


def test_an_editors_own_form_is_passed_over_but_not_what_the_code_gives():
    viewer = {"application/vnd.microsoft.datawrangler.viewer.v0+json": {"rows": [[1.5]]}}
    table = {"text/plain": "1.5", "text/html": "<td>1.5</td>"}
    assert not outputs.change(shown(table | viewer), shown(table))
    assert outputs.change(shown(table | viewer), shown(table | {"text/html": "<td>1.6</td>"}))
    assert outputs.change(shown(table), shown({"text/plain": "1.5"}))
    assert outputs.change(
        shown(table | {"application/vnd.vegalite.v5+json": {"a": 1}}), shown(table)
    )
    old, new = ({"application/vnd.plotly.v1+json": {"y": y}} for y in (1.5, 1.6))
    assert outputs.change(shown(table | old), shown(table | new))
    assert outputs.change(shown(old), [])


def test_a_progress_line_is_stored_as_it_ends():
    pieces = [new_output("stream", text=text) for text in ("a\n1%\r", "50%\r100%", "\r\n")]
    assert [output.text for output in outputs.joined(pieces)] == ["a\n100%\r\n"]
    assert pieces[0].text == "a\n1%\r"  # nbval joins in place, so it must get copies


def picture(change=lambda pixels: None, record="2:3±1e-06"):
    pixels, file = np.full((100, 100), 200, np.uint8), io.BytesIO()
    change(pixels)
    Image.fromarray(pixels).save(file, "png")
    data = {"image/png": base64.b64encode(file.getvalue()).decode()}
    return shown(data, **({plotted.KEY: {"panel 1 lines": record}} if record else {}))


@pytest.mark.parametrize(
    ("change", "is_kept"),
    [
        (lambda pixels: pixels[0, :20].fill(195), True),
        (lambda pixels: pixels[0, :2].fill(0), False),
        (lambda pixels: pixels.fill(195), False),
    ],
    ids=["rounding", "a new dot", "a new background"],
)
def test_other_pixels_pass_and_only_faint_ones_leave_the_picture_as_it_is(change, is_kept):
    fresh = picture(change, "2:3.0000000001±1e-06")
    assert not outputs.change(picture(), fresh)
    assert not outputs.change(picture(record=None), fresh)
    assert (outputs.settled(picture(), fresh) == picture()) is is_kept


def chart(y=2.5, zero=0.0, csv="0.1063", mark="line", name="data-1f"):
    spec = {
        "layer": [{"data": {"name": name}, "mark": mark}, {"data": {"name": "table"}}],
        "datasets": {name: [{"x": 1000, "y": y}, {"y": zero}], "table": f"a,b\n{csv},u\n1,v"},
    }
    return shown({"application/vnd.vegalite.v5+json": spec, "text/plain": "A chart."})


def test_a_chart_is_compared_up_to_rounding_error():
    noisy = chart(y=2.5 + 1e-12, zero=-1e-17, csv="0.1062", name="data-e3")
    assert not outputs.change(chart(), noisy)
    assert outputs.settled(chart(), noisy) == chart()
    for wrong in (chart(y=2.5001), chart(csv="0.1073"), chart(mark="bar"), chart(csv="1,u\n2")):
        assert "different output" in outputs.change(chart(), wrong)
    assert outputs.change(chart(), shown({"text/plain": "A chart."}))
