"""`islr6 init`, on a tiny workbook and on the real one."""

import shutil
from pathlib import Path

import pytest
from nbformat.v4 import new_markdown_cell

from islr6.workbook import find, formats, init, links

from .kit import (
    REPO,
    copy_pair,
    islr6,
    load,
    open_in_lab,
    read,
    replace,
    save_in_lab,
    snapshot,
    write,
)


@pytest.fixture
def tiny(sample, tmp_path, monkeypatch):
    """Put a tiny workbook in place of the real one, and return a folder to copy it to."""
    source = tmp_path / "source"
    for name in (
        "start_here",
        "exercises/ex01",
        "labs/lab",
        "scikit-learn/ex",
        "projects/math185_grahtp",
    ):
        copy_pair(sample, source / name)
        if name.startswith(("exercises", "projects")):
            mark_a_part(source / name)
    shutil.copy(REPO / "notebooks" / "jupytext.toml", source)
    write(source / "__init__.py", "")
    for name in ("R/ex01.R", "R/ex01.txt"):
        write(source / name, "1")
    monkeypatch.setattr(init, "BUNDLED", source)
    return tmp_path / "my bök"


def test_a_copy_is_a_workbook_of_lone_notebooks_even_below_a_folder_of_pairs(tiny):
    shutil.copy(REPO / "notebooks" / "jupytext.toml", tiny.parent)
    assert islr6("init", tiny).status == 0
    ipynb = tiny / "exercises" / "ex01.ipynb"
    assert find.workbook_of(ipynb) == tiny and not find.is_paired(ipynb)
    assert load(ipynb).cells == load(init.BUNDLED / "exercises" / "ex01.ipynb").cells

    def work(notebook):
        notebook.cells[1].source = 'x = """'
        picture = {"image.png": {"image/png": "AAAA"}}
        notebook.cells.append(new_markdown_cell("![](attachment:image.png)", attachments=picture))

    save_in_lab(ipynb, work, root=tiny.parent)
    reopened = open_in_lab(ipynb, root=tiny.parent)[1]["content"].cells
    assert len(reopened) == 8 and reopened[1].source == 'x = """' and reopened[7].attachments
    assert not list(tiny.rglob("*.py"))


def test_a_paired_copy_has_the_notebooks_the_pairing_and_a_readme(tiny):
    assert islr6("init", tiny, "--paired").status == 0
    copied, source = snapshot(tiny), snapshot(init.BUNDLED)
    assert b"islr6 check" in copied.pop(Path("README.md"))
    assert b"Hitters" in copied.pop(Path("about_the_data.md"))
    del source[Path("__init__.py")]
    assert copied == source


def mark_a_part(stem):
    replace(stem.with_suffix(".py"), 'tags=["answer"]', 'part="1a" tags=["answer"]')
    notebook = load(stem.with_suffix(".ipynb"))
    notebook.cells[-1].metadata.part = "1a"
    write(stem.with_suffix(".ipynb"), formats.to_json(notebook))


def notebooks_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.ipynb"))


@pytest.mark.parametrize(
    ("only", "expected"),
    [
        (["ex09"], ["exercises/ex09_college_applications"]),
        (["ex1"], ["exercises/ex01_subset_methods"]),
        (
            ["exercises/ex02_flexibility.py", "college"],
            ["exercises/ex02_flexibility", "labs/college"],
        ),
        (
            ["mtcars,math185"],
            ["labs/mtcars_selection", "labs/mtcars_shrinkage", "projects/math185_grahtp"],
        ),
        (["scikit-learn/ex10"], ["scikit-learn/ex10_test_error"]),
    ],
)
def test_only_names_notebooks_as_a_teacher_would(only, expected):
    assert list(init.chosen(only, for_practice=False)) == [f"{name}.ipynb" for name in expected]


def test_a_class_and_its_key_get_the_teachers_seed_and_the_workbook_keeps_its_own(tiny):
    before, key, bare = snapshot(init.BUNDLED), tiny / "key", tiny / "bare"
    options = "--only", "ex01", "--set", "SEED=17"
    assert islr6("init", tiny / "class", "--practice", *options).status == 0
    assert islr6("init", bare, "--practice", "--no-answers", *options).status == 0
    assert islr6("init", key, *options).status == 0

    assert notebooks_in(key) == ["exercises/ex01.ipynb"]
    for folder, has_answer in (tiny / "class", True), (key, True), (bare, False):
        text = read(folder / "exercises" / "ex01.ipynb")
        assert "SEED = 17" in text
        assert ("wins by 34" in text) == has_answer
    assert not list(bare.rglob("*.png"))
    assert islr6("check", bare / "exercises").status == 0
    assert snapshot(init.BUNDLED) == before


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (["--only", "ex12"], 2, "exercises/ex01"),
        (["--only", "lab", "--practice"], 2, "'lab'"),
        (["--set", "SEAD=1"], 2, "NAME, SEED"),
        (["--only", "ex01", "--set", "SEED=soon"], 2, "needs a number"),
        (["--only", "ex01", "--set", "SEED=None"], 1, "Nothing was written"),
        (["--no-answers"], 2, "--practice"),
    ],
)
def test_a_wrong_request_writes_nothing(tiny, options, status, words):
    outcome = islr6("init", tiny, *options)
    assert outcome.status == status and words in outcome.text
    assert not tiny.exists()


def test_nothing_is_overwritten_and_no_pair_is_mixed(tiny):
    mine = [write(tiny / name, "mine") for name in ("README.md", "exercises/ex01.ipynb")]
    outcome = islr6("init", tiny, "--paired")
    assert outcome.status == 0
    assert [read(file) for file in mine] == ["mine", "mine"]
    assert "Kept your README.md\nKept your exercises/ex01.ipynb\n" in outcome.text
    assert "Left out exercises/ex01.py" in outcome.text
    assert not (tiny / "exercises" / "ex01.py").exists()


def test_a_second_init_restores_only_what_is_missing_and_keeps_a_copy_paired(tiny):
    islr6("init", tiny, "--paired")
    before = snapshot(tiny)
    for name in "start_here.ipynb", "labs/lab.py", "labs/lab.ipynb":
        (tiny / name).unlink()
    assert "Wrote 3 of 15 files" in islr6("init", tiny).text
    assert snapshot(tiny) == before
    assert (tiny / "start_here.py").stat().st_mtime >= (tiny / "start_here.ipynb").stat().st_mtime


def test_a_file_is_not_a_folder(tiny):
    assert islr6("init", write(tiny, "mine")).status == 2
    assert read(tiny) == "mine"


def test_a_practice_copy_has_the_lessons_with_parts_and_a_run_changes_no_byte(tiny):
    assert islr6("init", tiny, "--practice").status == 0
    assert {path.stem for path in tiny.rglob("*.ipynb")} == {"start_here", "ex01", "math185_grahtp"}
    assert not (tiny / "R").exists()
    before = snapshot(tiny)
    assert islr6("run", tiny / "exercises").status == 0
    assert snapshot(tiny) == before


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("[two](ex02.ipynb#(a)-Task)", None),
        ("[two](../exercises/ex02.ipynb#a-task)", None),
        ("[book](https://www.statlearning.com)", None),
        ("`f[i](x)` and $E[y](x)$", None),
        ("[the\n`lasso` lab](../labs/lab.ipynb).", "the\n`lasso` lab."),
        ("[data](../../data/README.md#hitters)", "[data](../about_the_data.md#hitters)"),
        ("[below](#Recap)", None),
        ("![a picture](attachment:image.png)", None),
        ("[in R](../R/ex01.R)", None),
        ("[in R](../R/ex02.R)", "in R"),
    ],
)
def test_links_out_of_the_copy_become_text(text, mended):
    files = ["exercises/ex02.ipynb", "R/ex01.R"]
    assert links.mend(text, "exercises/ex01.ipynb", files) == (mended or text)
