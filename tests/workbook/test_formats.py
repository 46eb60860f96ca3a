"""A cell is what was typed, through a script and through JupyterLab's save and reopen."""

import shutil

import jupytext
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from islr6.workbook import formats
from islr6.workbook.pair import Pair
from islr6.workbook.report import NotebookError

from .kit import REPO, load, new_ipynb, open_in_lab, pass_time, read, replace, save_in_lab, write

TYPED = [
    "# rm old.txt",
    "# copy the list first\nx = [1]\n# why?",
    "cp = 1\ncp += 1",
    "%precision 2\n# %time x\n# !ls\n!echo it's",
    "%%bash\necho hello",
    "%%time\nx = 1",
]
UNCLOSED = [new_markdown_cell("Try:\n```python\nx = 1"), "1 / 0", new_markdown_cell("```\ny\n```")]


@pytest.fixture
def ipynb(tmp_path):
    shutil.copy(REPO / "notebooks" / "jupytext.toml", tmp_path)
    return tmp_path / "n.ipynb"


def sources(notebook):
    return [cell.source for cell in notebook.cells]


def test_a_script_is_read_as_typed(ipynb):
    py = write(ipynb.with_suffix(".py"), "\n".join(f"# %%\n{source}\n" for source in TYPED))
    assert sources(Pair.read(py).latest()) == TYPED


@pytest.mark.parametrize("opened", ["n.ipynb", "n.py"])
def test_jupyterlab_saves_and_reopens_cells_as_typed(ipynb, opened):
    save_in_lab(new_ipynb(ipynb, *TYPED))
    assert sources(Pair.read(ipynb).latest()) == TYPED
    save_in_lab(ipynb.with_name(opened))
    assert sources(open_in_lab(ipynb.with_name(opened))[1]["content"]) == TYPED
    assert sources(Pair.read(ipynb).latest()) == TYPED
    assert all(f"# %%\n{source}\n" in read(ipynb.with_suffix(".py")) for source in TYPED)


def test_the_name_that_colab_notes_on_a_cell_stays_out_of_the_script(ipynb):
    notes = {"id": "x1", "outputId": "y2", "colab": {"height": 35}, "tags": ["mine"]}
    notes["executionInfo"] = {"user": {"displayName": "Zoe Example", "userId": "123"}}
    files = Pair.read(new_ipynb(ipynb, new_code_cell("1", metadata=notes)))
    script = '# %% tags=["mine"]\n1\n'
    assert files.script_for(files.latest()).decode() == script
    for _ in range(2):  # the second time, JupyterLab opens the .py
        save_in_lab(ipynb, lambda notebook: notebook.cells[0].metadata.update(notes))
        assert read(ipynb.with_suffix(".py")) == script
    # An earlier release let it in.
    write(ipynb.with_suffix(".py"), script.replace("%%", '%% executionInfo={"user": "Zoe"}'))
    files = Pair.read(ipynb)
    assert files.script_for(files.latest()).decode() == script


def test_code_that_plain_jupytext_commented_out_is_code(tmp_path):
    ipynb = new_ipynb(tmp_path / "n.ipynb", *TYPED)
    write(tmp_path / "n.py", jupytext.writes(load(ipynb), "py:percent"))
    assert sources(Pair.read(ipynb).latest()) == TYPED


@pytest.mark.parametrize("saved_in_lab", [False, True])
@pytest.mark.parametrize(
    "awkward",
    [
        UNCLOSED,
        [new_markdown_cell("My working:\n%% a note to myself\n\nThe slope is $2$.")],
        [new_markdown_cell("It said\nIn[3]:\nno")],
        ["x = 1\n# %%\nx + 1"],
        ["x = 'a\u2028b'"],
    ],
)
def test_a_cell_that_a_script_cannot_hold_is_refused_by_name(ipynb, awkward, saved_in_lab):
    new_ipynb(ipynb, "1", *awkward, "2")
    if saved_in_lab:
        save_in_lab(ipynb)
    with pytest.raises(NotebookError, match="cannot hold cell 2 "):
        Pair.read(ipynb).latest()


@pytest.mark.parametrize(
    ("awkward", "remedy"),
    [
        (["y = (a\n# # + b\n)"], "Reword its line '# # + b'"),
        (["x = 1\n\n# %% next\nx + 1"], "Reword its line '# %% next'"),
        ([new_markdown_cell("It said\nIn[3]:\nno")], "Reword its line 'In[3]:'"),
        (["x = '''a"], "Close the"),
        (UNCLOSED, "Close the"),
    ],
)
def test_the_refusal_gives_the_remedy_that_fits(ipynb, awkward, remedy):
    with pytest.raises(NotebookError) as refusal:
        Pair.read(new_ipynb(ipynb, *awkward, "2")).latest()
    assert remedy in str(refusal.value)


def test_an_unclosed_fence_in_a_script_is_refused_until_it_is_closed(ipynb, tmp_path):
    save_in_lab(new_ipynb(ipynb, "1", *UNCLOSED))
    alone = write(tmp_path / "alone.py", read(ipynb.with_suffix(".py")))
    with pytest.raises(NotebookError, match=r"cannot hold cell 2 \(Try:\)"):
        Pair.read(alone).latest()
    pass_time(tmp_path)
    replace(ipynb.with_suffix(".py"), "# x = 1\n", "# x = 1\n# ```\n")
    kinds = [cell.cell_type for cell in Pair.read(ipynb).latest().cells]
    assert kinds == ["code", "markdown", "code", "markdown"]


@pytest.mark.parametrize(
    ("texts", "pictures"),
    [
        (["Mine", "First, {}", "two {}"], [None, "AAAA", "BBBB"]),
        (["two {}", "Mine", "one {}"], ["BBBB", None, "AAAA"]),
        (["Mine", "uno {}", "dos {}"], [None, "AAAA", "BBBB"]),
        (["part two {}", "part one {}"], ["BBBB", "AAAA"]),
        (["two {}", "two {}"], ["BBBB", "BBBB"]),
        (["no picture", "two {}"], [None, "BBBB"]),
    ],
)
def test_a_pasted_picture_stays_with_its_cell(ipynb, texts, pictures):
    def cell(text, **more):
        return new_markdown_cell(text.format("![](attachment:image.png)"), **more)

    pasted = {"one {}": "AAAA", "two {}": "BBBB"}.items()
    old = [cell(text, attachments={"image.png": {"image/png": data}}) for text, data in pasted]
    stored = load(new_ipynb(ipynb, old[0], "1", old[1]))
    merged = formats.with_extras(load(new_ipynb(ipynb, *map(cell, texts))), stored)
    found = [c.get("attachments", {}).get("image.png", {}).get("image/png") for c in merged.cells]
    assert found == pictures
