"""The practice notebooks: made from a small lesson, and from the real ones."""

import re
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from islr6.practice import key, lessons
from islr6.workbook import links, parameters
from islr6.workbook.worksheet import IMPORT, RUN_FIRST, WORDS, is_practised, practice

from .kit import REPO, islr6, load

SOLVED = {
    path.relative_to(REPO / "notebooks").as_posix(): lesson
    for lesson in lessons.every_lesson()
    for path in (REPO / "notebooks").glob(f"[elp]*/{lesson.module.__name__.split('.')[-1]}.ipynb")
}


def prose(text, *tags, **metadata):
    return new_markdown_cell(text, metadata={"tags": list(tags), **metadata})


def code(text, *tags, outputs=(), **metadata):
    return new_code_cell(text, metadata={"tags": list(tags), **metadata}, outputs=list(outputs))


def is_hidden(cell):
    return bool({"solution", "answer"} & set(cell.metadata.get("tags", [])))


@pytest.fixture
def solved(monkeypatch):
    part = key.Part(
        "1a",
        task="Add.",
        starter="Add them.",
        code="total = ...",
        hints=["Carry."],
        look_for=["A sum."],
        words=True,
        total=key.Number(1234),
    )
    module = SimpleNamespace(PARTS=[part], GUIDE="Seed {SEED}.", inputs=lambda own, N=2: None)
    monkeypatch.setattr(lessons, "every_lesson", lambda: [lessons.Lesson(module)])
    settings = "SEED = 1\nN = 2\n\n# Only the solution uses these.\nGRID = (1,)\nR_SEED = 3"
    said = new_output("display_data", {"text/markdown": "It is 1234."})
    cells = [
        *(prose("title"), code(settings, "parameters"), code("draw(SEED)")),
        *(prose("(a)"), prose("so", "solution"), code("work()", "solution")),
        code("say()", "answer", outputs=[said], part="1a"),
        *(prose("trap", "solution"), code("aside(GRID, R_SEED)", "solution")),
    ]
    return new_notebook(cells=cells)


def test_a_practice_notebook_has_the_set_up_the_task_and_the_keys_texts(solved):
    made = practice(solved).cells
    assert [cell.source for cell in made if "transient" not in cell.metadata] == [
        *("title", "SEED = 1\nN = 2", "draw(SEED)", IMPORT, "(a)", "**Your turn.** Add."),
        *('# Add them.\n\ntotal = ...\n\ncheck("1a", total=...)', WORDS),
    ]
    run_first, guide, hint, points, answer = (c.source for c in made if "transient" in c.metadata)
    assert RUN_FIRST in run_first and "Seed 1." in guide
    assert "\nCarry.\n" in hint and "\n- A sum.\n" in points
    assert "Show the answer for SEED = 1" in answer and "It is 1234." in answer
    assert "1234" not in str(practice(solved, answers=False))


def test_every_key_has_a_lesson_and_every_lesson_with_parts_a_key():
    with_parts = {
        path.relative_to(REPO / "notebooks").as_posix()
        for path in (REPO / "notebooks").glob("*/*.ipynb")
        if is_practised(load(path))
    }
    assert with_parts == SOLVED.keys() and len(SOLVED) == len(lessons.every_lesson())


@pytest.mark.parametrize("name", SOLVED)
def test_a_key_has_its_lessons_parts_and_settings(name):
    solved, lesson = load(REPO / "notebooks" / name), SOLVED[name]
    marked = [lessons.label(cell.metadata.part) for cell in solved.cells if "part" in cell.metadata]
    assert marked == list(lesson.parts)
    assert lesson.published.items() <= parameters.values(solved).items()


@pytest.mark.parametrize("name", SOLVED)
def test_a_lesson_gives_no_code_after_its_set_up_and_marks_each_part_on_an_answer(name):
    cells = load(REPO / "notebooks" / name).cells
    marked = [cell for cell in cells if "part" in cell.metadata]
    assert all(is_hidden(c) for c in cells[cells.index(marked[0]) :] if c.cell_type == "code")
    for cell in marked:
        assert "answer" in cell.metadata.tags
        assert cell.cell_type == "markdown" or "text/markdown" in str(cell.outputs)


@pytest.fixture(scope="module")
def real_practice(tmp_path_factory):
    folder = tmp_path_factory.mktemp("practice")
    outcome = islr6("init", folder, "--practice")
    assert outcome.status == 0, outcome.text
    return folder


@pytest.mark.parametrize("name", SOLVED)
def test_a_real_practice_notebook_has_every_answer_and_no_solution(real_practice, name):
    solved, made = load(REPO / "notebooks" / name), load(real_practice / name)
    text = "\n".join(cell.source for cell in made.cells)
    working = [cell for cell in solved.cells if cell.cell_type == "code" and is_hidden(cell)]
    assert not [cell.source for cell in working if f"\n{cell.source}\n" in text]
    assert text.count("<summary>Show the answer") == len(SOLVED[name].parts)


@pytest.mark.parametrize("name", SOLVED)
def test_a_real_practice_notebook_shows_no_setting_that_it_does_not_use(real_practice, name):
    made = load(real_practice / name)
    text = "\n".join(c.source for c in made.cells if "Show the answer" not in c.source)
    for setting in parameters.values(made).keys() - SOLVED[name].published.keys():
        assert len(re.findall(rf"\b{setting}\b", text)) > 1, setting


@pytest.mark.parametrize("name", [*SOLVED, "start_here.ipynb"])
def test_a_real_practice_notebook_links_only_to_what_the_copy_has(real_practice, name):
    page = real_practice / name
    for link in links.LINK.finditer(markdown(page)):
        url = urlsplit(unquote(link["target"] or ""))
        if link["target"] and not url.scheme:
            target = page.parent / (url.path or page.name)
            headings = map(links.slug, re.findall(r"(?m)^#+ (.*)", markdown(target)))
            assert not url.fragment or links.slug(url.fragment) in headings, link[0]
    for source in re.findall(r'src="(?!https?:)([^"]+)', markdown(page)):
        assert (page.parent / unquote(source)).is_file()


def markdown(path):
    if path.suffix != ".ipynb":
        return path.read_text(encoding="utf-8")
    return "\n".join(cell.source for cell in load(path).cells if cell.cell_type == "markdown")


def test_the_real_practice_notebooks_run_as_generated(real_practice):
    outcome = islr6("check", real_practice)
    assert f"{len(SOLVED) + 1} of {len(SOLVED) + 1} notebook" in outcome.text
    assert outcome.status == 0


def listed(folder):
    """The title and the path of each notebook on the start page."""
    text = load(folder / "start_here.ipynb").cells[0].source
    return re.findall(r"(?m)^- \**\[(.*)\]\((\S+)\)\**$", text)


def test_the_start_page_calls_each_notebook_by_its_title(real_practice):
    for title, name in listed(real_practice):
        assert load(real_practice / name).cells[0].source.startswith(f"# {title}\n")


def test_the_start_page_puts_each_lab_before_the_exercises_that_rest_on_it(real_practice):
    order = [name for _, name in listed(real_practice)]
    assert sorted(order) == sorted(SOLVED)
    assert order.index("exercises/ex10_test_error.ipynb") < order.index(
        "exercises/ex02_flexibility.ipynb"
    )


def test_the_start_page_lists_only_what_the_copy_has(tmp_path):
    assert islr6("init", tmp_path, "--practice", "--only", "ex09", "--no-answers").status == 0
    nine = "exercises/ex09_college_applications.ipynb"
    assert listed(tmp_path) == [("Exercise 9: college applications", nine)]
    assert "Hitters:" not in load(tmp_path / "start_here.ipynb").cells[0].source
    assert f"islr6 export {nine}" in load(tmp_path / "start_here.ipynb").cells[0].source
    assert not re.search(r"2,?019,?409", str(load(tmp_path / nine)))
