"""`islr6 export` gives one page with the student's work, and nothing else."""

import base64
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell

from islr6.workbook.page import render
from islr6.workbook.worksheet import WORDS

from .kit import REPO, edit, islr6, load, new_ipynb, read, replace, snapshot, write

NOT_HANDED_IN = {"transient": {"remove_source": True}}


def exported(path):
    outcome = islr6("export", path)
    assert outcome.status == 0, outcome.text
    return BeautifulSoup(read(path.with_suffix(".html")), "html.parser").main, outcome.text


def test_the_page_has_the_work_and_its_figures_and_no_other_file_changes(pair):
    py, ipynb = pair
    before = snapshot(py.parent)
    page, said = exported(py)

    assert page.h1.text == "Größe"
    for text in "double = 2 * SEED", "number 42", "52", "Answer. Salary wins by 2.":
        assert text in page.text
    assert page.img["alt"] == "A line"
    assert base64.b64decode(page.img["src"].partition(",")[2]) == b"rising"
    assert "stale" not in said and not page.select(".warning")
    after = snapshot(py.parent)
    assert set(after) - set(before) == {ipynb.with_suffix(".html").relative_to(py.parent)}
    assert before.items() <= after.items()


def test_hints_and_model_answers_are_left_out_but_the_students_own_folds_stay(tmp_path, no_kernel):
    released = "<details>\n<summary>Show the answer for SEED = 1</summary>\n\nSecret\n\n</details>"
    path = new_ipynb(
        tmp_path / "n.ipynb",
        new_markdown_cell("A secret hint", metadata=NOT_HANDED_IN),
        new_markdown_cell(f"{released}\n\nTyped below."),
        new_code_cell("secret = 1", execution_count=1, metadata={"tags": ["key"]}),
        new_markdown_cell("<details><summary>My proof</summary>\n\nIt follows.\n\n</details>"),
        new_raw_cell("a <b> c"),
    )
    page, _ = exported(path)
    assert "secret" not in page.text.lower()
    assert page.details.has_attr("open") and "It follows." in page.details.text
    assert "Typed below." in page.text and "a <b> c" in page.text


def test_each_picture_is_inside_the_page_or_is_named_as_missing(tmp_path, no_kernel):
    def pasted(source, name, data):
        return new_markdown_cell(source, attachments={name: {"image/png": data}})

    write(tmp_path / "my photo.png", "abc")
    (tmp_path / "sub").mkdir()
    path = new_ipynb(
        tmp_path / "sub" / "n.ipynb",
        pasted("![one](attachment:image.png)", "image.png", "AAAA"),
        pasted('<img src="attachment:image.png" alt="two">', "image.png", "BBBB"),
        pasted("![three](attachment:Screen%20Shot.png)", "Screen Shot.png", "CCCC"),
        new_markdown_cell("![four](../my%20photo.png) ![five](https://example.org/a.png)"),
        new_markdown_cell("![six](attachment:gone.png)"),
    )
    page, said = exported(path)
    found = {img["alt"]: img["src"].partition(",")[2] for img in page.select("img")}
    assert found == {"one": "AAAA", "two": "BBBB", "three": "CCCC", "four": "YWJj"}
    assert "example.org/a.png" in said and "attachment:gone.png" in said
    assert "missing here: five" in page.text


def test_only_links_that_work_for_the_reader_are_kept(tmp_path, no_kernel):
    text = "## (a) My part\n\n[1](#(a)-my-part) [2](#gone) [3](../x.ipynb) [4](https://example.org)"
    page, _ = exported(new_ipynb(tmp_path / "n.ipynb", new_markdown_cell(text)))
    links = {link.text: link["href"] for link in page.select("a")}
    assert links == {"1": f"#{page.h2['id']}", "4": "https://example.org"}
    assert "1 2 3 4" in page.text


def rendered(*cells):
    """The page and its notes, with each formula as [its TeX]. No kernel is needed."""
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    html, notes = render(new_notebook(cells=cells), Path("n.ipynb"), {})
    page = BeautifulSoup(html, "html.parser").main
    for drawing in page.select("svg.formula"):
        assert drawing.select("use, path")
        drawing.replace_with(f"[{drawing['aria-label']}]")
    return page, notes


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"From \$5 to \$6, if $a_1 < b_1$.", "From $5 to $6, if [a_1 < b_1]."),
        ("It costs $5, *or* $6.", "It costs $5, or $6."),
        ("It works when p<n but fails when p>n.", None),
        ("If n<p and p>5, or a<b and c>d, or <your name> has x<3.", None),
        ('H<sub>0</sub> is <b>not</b> <font color="red">true</font>', "H0 is not true"),
        ("<https://example.org> and <me@example.org>", "https://example.org and me@example.org"),
        (r"$a*b$ and $ c*d $ and \\(e_1 + f_1\\)", "[a*b] and [ c*d ] and [e_1 + f_1]"),
        (r"\[1\] and \$x\$", "[1] and $x$"),
        ("<div>So $p<n$ and $p>n$.</div>", "So [p<n] and [p>n]."),
        ("`df$x + df$y` and $z$", "df$x + df$y and [z]"),
        ("    df$x <- df$y<n", "df$x <- df$y<n"),
        ("$$\na\n- b\n$$", "[\na\n- b\n]"),
        (r"\begin{aligned} a &= b \cr &= c \end{aligned}", "[TYPED]"),
        (r"$\newcommand{\R}{\mathbb{R}}$ $x \in \R$", r"[x \in \R]"),
    ],
)
def test_text_and_formulas_come_out_as_typed(typed, shown):
    page, notes = rendered(typed)
    assert page.text.strip() == (shown or typed).replace("TYPED", typed) and not notes


def test_a_formula_may_stand_in_a_table_or_name_a_column():
    frame = new_output(
        "display_data", {"text/html": r"<table><th>$\lambda$</th><td>$5</td></table>"}
    )
    page, _ = rendered("| a | b |\n|--|--|\n| lasso | $|b|$ |", new_code_cell("t", outputs=[frame]))
    cells = ["a", "b", "lasso", "[|b|]", r"[\lambda]", "$5"]
    assert [cell.text.strip() for cell in page.select("th, td")] == cells


@pytest.mark.parametrize("tex", [r"\frac{1}{", r"\unheardof x"])
def test_a_formula_that_cannot_be_drawn_is_shown_and_named(tex):
    page, (note,) = rendered(f"${tex}$")
    assert tex in page.text and tex in note


def test_every_displayed_formula_of_the_workbook_can_be_drawn():
    scripts = "".join(map(read, (REPO / "notebooks").glob("*/*.py")))
    displayed = set(re.findall(r"(?ms)^# \$\$$.*?^# \$\$$", scripts))
    page, notes = rendered("\n\n".join(re.sub("(?m)^# ", "", tex) for tex in displayed))
    assert len(page.select("p")) == len(displayed) > 20 and not notes


@pytest.mark.parametrize(
    ("forms", "is_lost"),
    [
        ({"application/vnd.plotly.v1+json": {}}, True),
        ({"application/vnd.jupyter.widget-view+json": {}, "text/plain": "Slider()"}, True),
        ({"text/html": "<div></div><script>draw()</script>", "text/plain": "Chart"}, True),
        ({"text/html": '<p>A map</p><iframe srcdoc="x"></iframe>'}, True),
        ({"text/html": "<script>draw()</script>", "image/png": "AAAA"}, False),
        ({"application/vnd.vegalite.v5+json": {}, "image/png": "AAAA"}, False),
        ({"text/html": "<table><td>1</td></table><script>sort()</script>"}, False),
        ({"application/vnd.google.colaboratory.intrinsic+json": {}, "text/plain": "'a'"}, False),
    ],
)
def test_an_output_that_paper_cannot_hold_is_named_by_its_cell(forms, is_lost):
    page, notes = rendered("", new_code_cell("x", outputs=[new_output("display_data", forms)]))
    assert ("Cell 2 " in page.text) == ("Cell 2 " in "".join(notes)) == is_lost
    assert bool(page.img) == ("image/png" in forms) and not page.script


def test_a_practice_page_opens_with_its_tally_and_has_the_words_typed_in_a_hint(tmp_path):
    islr6("init", tmp_path, "--practice", "--only", "ex09")
    (path,) = tmp_path.glob("exercises/*.ipynb")

    def work(notebook):
        aids = [cell for cell in notebook.cells if "transient" in cell.metadata]
        for number, cell in enumerate(aids):
            inside = cell.source.replace("\n</details>", "\nMine inside.\n\n</details>")
            cell.source = f"Mine above.\n\n{inside}\n\nMine below {number}."
        notebook.cells = [*aids, new_code_cell('check("9b", test_mse=...)')]

    edit(path, work)
    page, said = exported(path)
    assert "0 right, 0 not yet" in page.p.text and page.p.text in said
    prose = " ".join(cell.text for cell in page.select(".text_cell"))
    assert set(re.findall("[A-Za-z]+", prose)) == {"Mine", "above", "inside", "below"}
    assert prose.count("below") == len(load(path).cells) - 1


def set_source(source):
    return lambda notebook: notebook.cells[1].update(source=source)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda notebook: notebook.cells.append(new_code_cell("1")), "never run"),
        (set_source("SEED, NAME = 2, 'Salary'"), "may be stale"),
        (set_source("pass"), "does not run from top to bottom"),
    ],
)
def test_it_says_when_the_outputs_are_not_the_codes(pair, change, words):
    py, ipynb = pair
    edit(ipynb, change)
    page, said = exported(ipynb)
    assert words in said
    assert bool(page.select(".warning")) == (words in page.text) == (words == "never run")
    assert "number 42" in page.text  # what the student last saw


def test_it_says_when_the_script_has_edits_that_the_page_lacks(pair, no_kernel):
    replace(pair[0], "SEED = 1", "SEED = 2")
    assert "nb.py differs" in exported(pair[0])[1]


def test_it_replaces_its_own_page_but_not_another(tmp_path, no_kernel):
    path = new_ipynb(tmp_path / "n.ipynb", new_markdown_cell("First"))
    exported(path)
    new_ipynb(path, new_markdown_cell("Second"))
    assert "Second" in exported(path)[0].text

    mine = write(path.with_suffix(".html"), "<p>An evening of work</p>")
    outcome = islr6("export", path)
    assert outcome.status == 1 and "n.html" in outcome.text
    assert read(mine) == "<p>An evening of work</p>"


def test_the_prompt_for_words_is_not_handed_in(tmp_path, no_kernel):
    cells = new_markdown_cell(WORDS), new_markdown_cell(f"{WORDS}\n\nBias falls.")
    page, said = exported(new_ipynb(tmp_path / "n.ipynb", *cells))
    assert "Double-click" not in page.text and "Bias falls." in page.text
    assert page.text.count("No answer in words") == 1 and "answer in words: 1" in said
