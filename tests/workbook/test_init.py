"""`islr6 init`, on a tiny workbook and on the real one."""

import re
import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from islr6.workbook import cells, init, links
from islr6.workbook.worksheet import RUN_FIRST, WORDS, practice

from .kit import REPO, copy_pair, islr6, load, open_in_lab, read, snapshot, write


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
    shutil.copy(REPO / "notebooks" / "jupytext.toml", source)
    write(source / "__init__.py", "")
    for name in ("R/ex.R", "R/ex.txt"):
        write(source / name, "1")
    monkeypatch.setattr(init, "bundled", lambda: source)
    return tmp_path / "my bök"


def test_a_copy_has_the_notebooks_the_pairing_and_a_readme(tiny):
    assert islr6("init", tiny).status == 0
    copied, source = snapshot(tiny), snapshot(init.bundled())
    assert b"islr6 check" in copied.pop(Path("README.md"))
    assert b"Hitters" in copied.pop(Path("about_the_data.md"))
    del source[Path("__init__.py")]
    assert copied == source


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
    source = init.bundled()
    found = init.chosen(source, only, for_practice=False)
    assert [path.relative_to(source).with_suffix("").as_posix() for path in found] == expected


def test_a_class_and_its_key_get_the_teachers_seed_and_the_workbook_keeps_its_own(tiny):
    before, key, bare = snapshot(init.bundled()), tiny / "key", tiny / "bare"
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
    assert islr6("check", key / "exercises", bare / "exercises").status == 0
    assert snapshot(init.bundled()) == before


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
    outcome = islr6("init", tiny)
    assert outcome.status == 0
    assert [read(file) for file in mine] == ["mine", "mine"]
    assert "Kept your README.md\nKept your exercises/ex01.ipynb\n" in outcome.text
    assert "Left out exercises/ex01.py" in outcome.text
    assert not (tiny / "exercises" / "ex01.py").exists()


def test_a_second_init_restores_only_what_is_missing(tiny):
    islr6("init", tiny)
    before = snapshot(tiny)
    (tiny / "start_here.ipynb").unlink()
    assert "Wrote 1 of 15 files" in islr6("init", tiny).text
    assert snapshot(tiny) == before
    assert (tiny / "start_here.py").stat().st_mtime >= (tiny / "start_here.ipynb").stat().st_mtime


def test_a_file_is_not_a_folder(tiny):
    assert islr6("init", write(tiny, "mine")).status == 2
    assert read(tiny) == "mine"


def test_a_practice_copy_folds_the_answer_and_a_run_changes_no_byte(tiny):
    assert islr6("init", tiny, "--practice").status == 0
    assert {path.stem for path in tiny.rglob("*.ipynb")} == {"start_here", "ex01", "math185_grahtp"}
    assert not (tiny / "R").exists()
    *_, task, empty, _, answer = load(tiny / "exercises" / "ex01.ipynb").cells
    assert (task.source, empty.cell_type, empty.source) == ("## (a) Double it", "code", "")
    assert answer.source == (
        "<details>\n<summary>Show the answer for SEED = 1</summary>\n\n"
        "**Answer.** Salary wins by 2.\n\n"
        '<img src="answers/ex01_1.png" alt="A line">\n\n'
        'This holds for\n`SEED = 1`,\n`NAME = "Salary"`.\n\n</details>'
    )
    assert (tiny / "exercises" / "answers" / "ex01_1.png").read_bytes() == b"rising"
    before = snapshot(tiny)
    assert islr6("run", tiny / "exercises").status == 0
    assert snapshot(tiny) == before


def test_a_part_with_an_answer_and_no_key_gets_a_cell_for_code_and_one_for_words():
    def prose(text, *tags):
        return new_markdown_cell(text, metadata={"tags": list(tags)})

    def code(text, *tags, outputs=()):
        return new_code_cell(text, metadata={"tags": list(tags)}, outputs=list(outputs))

    table = new_output("display_data", {"text/html": "<style>a{}</style>\n<table>\n\n  </table>"})
    solved = [
        *(prose("title"), code("why()", "solution")),
        *(prose("(a)"), code("data()"), prose("so", "solution"), prose("first", "answer")),
        *(code("work()", "solution"), code("show()", "answer", outputs=[table])),
        *(prose("trap", "solution"), code("trap()", "solution")),
        *(prose("(b)"), code("say()", "answer", outputs=[new_output("stream", text="1  2\n")])),
        prose("recap", "solution"),
    ]
    made, _ = practice(new_notebook(cells=solved), "ex")
    fold = "<details>\n<summary>Show the answer</summary>\n\n{}\n\n</details>".format
    assert [cell.source for cell in made.cells] == [
        *("title", "(a)", RUN_FIRST, "data()", "", WORDS, fold("first\n\n<table>\n</table>")),
        *("(b)", "", WORDS, fold("```text\n1  2\n```")),
    ]


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("[two](ex02.ipynb#(a)-Task)", None),
        ("[two](../exercises/ex02.ipynb#a-task)", None),
        ("[book](https://www.statlearning.com)", None),
        ("`f[i](x)` and $E[y](x)$", None),
        ("[the\n`lasso` lab](../labs/lab.ipynb).", "the\n`lasso` lab."),
        ("[two](ex02.ipynb#A-trap)", "[two](ex02.ipynb)"),
        ("[data](../../data/README.md#hitters)", "[data](../about_the_data.md#hitters)"),
        ("[below](#Recap)", "below"),
        ("[in R](../R/ex01.R)", None),
        ("[in R](../R/ex02.R)", "in R"),
    ],
)
def test_links_out_of_the_copy_become_text(text, mended):
    copy = {
        "exercises/ex01.ipynb": new_notebook(cells=[new_markdown_cell(text)]),
        "exercises/ex02.ipynb": new_notebook(cells=[new_markdown_cell("## (a) Task")]),
    }
    links.mend("exercises/ex01.ipynb", copy, {"R/ex01.R"})
    assert copy["exercises/ex01.ipynb"].cells[0].source == (mended or text)


@pytest.fixture(scope="module")
def real_practice(tmp_path_factory):
    folder = tmp_path_factory.mktemp("practice")
    outcome = islr6("init", folder, "--practice")
    assert outcome.status == 0, outcome.text
    return folder


SOLVED = [
    path.relative_to(REPO / "notebooks").as_posix()
    for pattern in ("exercises/*.ipynb", "projects/math185_grahtp.ipynb")
    for path in sorted((REPO / "notebooks").glob(pattern))
]


@pytest.mark.parametrize("name", SOLVED)
def test_a_real_practice_notebook_has_every_answer_and_no_solution(real_practice, name):
    solved, made = load(REPO / "notebooks" / name), open_in_lab(real_practice / name)[1]["content"]
    code = [cell.source for cell in made.cells if cell.cell_type == "code"]
    prose = "\n".join(cell.source for cell in made.cells if cell.cell_type == "markdown")
    hidden = [
        cell for cell in solved.cells if {"solution", "answer", "key"} & set(cells.tags(cell))
    ]
    hidden = [cell for cell in hidden if "practice" not in cells.tags(cell)]
    set_up = [cell for cell in solved.cells if cell.cell_type == "code" and cell not in hidden]
    starter = re.compile(
        r"(#.*\n*)*(check\(\S+(, \w+=\.\.\.)+\))?|from islr6.practice import check"
    )
    settings, *rest = [text for text in code if not starter.fullmatch(text)]
    assert set(settings.splitlines()) <= set(set_up[0].source.splitlines())
    assert "solution" not in settings and rest == [cell.source for cell in set_up[1:]]
    assert "<summary>Show the answer" in prose
    assert not re.search(r"\blabs?\b", re.sub(r"(?s)<details>.*?</details>|book's lab", "", prose))
    assert not [c.source for c in hidden if c.cell_type == "code" and f"\n{c.source}\n" in prose]
    answers = [
        text
        for cell in hidden
        if "answer" in cells.tags(cell)
        for text in (cell.source, *(str(output.get("data")) for output in cell.get("outputs", [])))
        if cell.cell_type == "markdown" or text is not cell.source
    ]
    assert prose.count("**Answer.**") == "".join(answers).count("**Answer.**")
    for target in re.findall(r"(?:\]\(|src=\")(?!https?:)([^)\"#\s]+\.(?:ipynb|md|png))", prose):
        assert ((real_practice / name).parent / unquote(target)).is_file()


def test_the_real_practice_notebooks_run_as_generated(real_practice):
    outcome = islr6("check", real_practice)
    assert f"{len(SOLVED) + 1} of {len(SOLVED) + 1} notebook" in outcome.text
    assert outcome.status == 0


def test_a_key_gives_hints_a_starter_and_points_and_stays_out_of_the_copy():
    part = """key.Part("1a", starter="Add them.", hints=["Carry."], look_for=["A sum."],
        words=True, total=key.Number(1234))"""
    solved = [
        *(new_markdown_cell("title"), new_code_cell("data()")),
        new_code_cell("for_r()", metadata={"tags": ["key", "practice"]}),
        *(
            new_markdown_cell("(a)"),
            new_markdown_cell("It is 1234.", metadata={"tags": ["answer"]}),
        ),
        new_code_cell(part, metadata={"tags": ["key"]}),
    ]
    made = practice(new_notebook(cells=solved), "ex", answers=False)[0].cells
    handed_in = [cell.source for cell in made if not cell.metadata]
    assert handed_in == [
        *("title", "data()", "for_r()", "from islr6.practice import check", "(a)"),
        *('# Add them.\n\ncheck("1a", total=...)', WORDS),
    ]
    run_first, hint, points = (cell.source for cell in made if cell.metadata)
    assert run_first == RUN_FIRST and "\nCarry.\n" in hint and "\n- A sum.\n" in points


def test_the_start_page_lists_only_what_the_copy_has():
    made = init.contents(init.bundled(), for_practice=True, only=["ex09"], answers=False)
    page = made["start_here.py"].decode()
    assert re.findall(r"\((\S+\.ipynb)\)", page) == ["exercises/ex09_college_applications.ipynb"]
    assert "islr6 export exercises/ex09" in page and "islr6.best_subset(X, y)" in page
    assert not re.search(r"\blabs?\b", page)
    assert not re.search(
        r"2,?019,?409|key\.", made["exercises/ex09_college_applications.py"].decode()
    )


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Try it. The [Boston\nlab](labs/b.ipynb) shows how.\n\nNext.", "Try it.\n\nNext."),
        ("One.\n\nThe labs on [this](../labs/a.ipynb) help. Two.", "One.\n\nTwo."),
        ("One.\n\n[Matching R](../docs/matching-r.md) has the list.", "One."),
        ("You need [ridge](../labs/a.ipynb). So does the book's lab.", None),
    ],
)
def test_a_sentence_that_points_to_a_lab_is_dropped(text, left):
    notebook = new_notebook(cells=[new_markdown_cell(text)])
    links.drop_pointers(notebook)
    assert notebook.cells[0].source == (left or text)


def test_settings_that_only_the_solution_uses_are_left_out():
    settings = "SEED = 1\nGRID = (\n    1,\n)  # an aside\nN = 2\n\n# For an aside.\nR_SEED = 3"
    solved = [
        new_code_cell(settings, metadata={"tags": ["parameters"]}),
        new_code_cell("draw(SEED)"),
        new_code_cell("aside(GRID, R_SEED)", metadata={"tags": ["solution"]}),
        new_code_cell("n_key = N", metadata={"tags": ["key"]}),
    ]
    made, _ = practice(new_notebook(cells=solved), "n")
    assert [cell.source for cell in made.cells] == [RUN_FIRST, "SEED = 1\nN = 2", "draw(SEED)"]
