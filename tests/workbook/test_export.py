"""`islr6 export` gives one page with the student's work, and nothing else."""

import base64

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from islr6.workbook.worksheet import WORDS

from .kit import edit, islr6, new_ipynb, read, replace, snapshot, write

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


def test_hints_and_model_answers_are_left_out_but_the_students_own_folds_stay(tmp_path):
    released = "<details>\n<summary>Show the answer for SEED = 1</summary>\n\nSecret\n\n</details>"
    path = new_ipynb(
        tmp_path / "n.ipynb",
        new_markdown_cell("A secret hint", metadata=NOT_HANDED_IN),
        new_markdown_cell(released),
        new_code_cell("secret = 1", execution_count=1, metadata={"tags": ["key"]}),
        new_markdown_cell("<details><summary>My proof</summary>\n\nIt follows.\n\n</details>"),
        new_raw_cell("a <b> c"),
    )
    page, _ = exported(path)
    assert "secret" not in page.text.lower()
    assert page.details.has_attr("open") and "It follows." in page.details.text
    assert "a <b> c" in page.text


def test_each_picture_is_inside_the_page_or_is_named_as_missing(tmp_path):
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


def test_only_links_that_work_for_the_reader_are_kept(tmp_path):
    text = "## (a) My part\n\n[1](#(a)-my-part) [2](#gone) [3](../x.ipynb) [4](https://example.org)"
    page, _ = exported(new_ipynb(tmp_path / "n.ipynb", new_markdown_cell(text)))
    links = {link.text: link["href"] for link in page.select("a")}
    assert links == {"1": f"#{page.h2['id']}", "4": "https://example.org"}
    assert "1 2 3 4" in page.text


def test_prices_are_not_mathematics(tmp_path):
    cell = new_markdown_cell(r"From \$5 to \$6, if $a_1 < b_1$.")
    page, _ = exported(new_ipynb(tmp_path / "n.ipynb", cell))
    assert page.p.text == r"From $5 to $6, if \(a_1 < b_1\)."


def set_source(source):
    return lambda notebook: notebook.cells[1].update(source=source)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda notebook: notebook.cells.append(new_code_cell("1")), "never run"),
        (set_source("SEED, NAME = 2, 'Salary'"), "outputs are stale"),
        (set_source("pass"), "does not run from top to bottom"),
    ],
)
def test_it_says_when_the_outputs_are_not_the_codes(pair, change, words):
    py, ipynb = pair
    py.unlink()
    edit(ipynb, change)
    page, said = exported(ipynb)
    assert words in said and words in page.select_one(".warning").text
    assert "number 42" in page.text  # what the student last saw


def test_it_says_when_the_script_has_edits_that_the_page_lacks(pair):
    replace(pair[0], "SEED = 1", "SEED = 2")
    assert "nb.py differs" in exported(pair[0])[1]


def test_it_replaces_its_own_page_but_not_another(tmp_path):
    path = new_ipynb(tmp_path / "n.ipynb", new_markdown_cell("First"))
    exported(path)
    new_ipynb(path, new_markdown_cell("Second"))
    assert "Second" in exported(path)[0].text

    mine = write(path.with_suffix(".html"), "<p>An evening of work</p>")
    outcome = islr6("export", path)
    assert outcome.status == 1 and "n.html" in outcome.text
    assert read(mine) == "<p>An evening of work</p>"


def test_the_prompt_for_words_is_not_handed_in(tmp_path):
    cells = new_markdown_cell(WORDS), new_markdown_cell(f"{WORDS}\n\nBias falls.")
    page, said = exported(new_ipynb(tmp_path / "n.ipynb", *cells))
    assert "Double-click" not in page.text and "Bias falls." in page.text
    assert page.text.count("No answer in words") == 1 and "answer in words: 1" in said
