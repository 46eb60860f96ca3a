"""Make a practice notebook from a solved one, by its cell tags and its key."""

import html
import inspect
import re
import textwrap
from collections.abc import Mapping
from copy import deepcopy
from importlib.resources import files
from itertools import groupby

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from islr6.practice import check, lessons
from islr6.practice.key import Part
from islr6.workbook import parameters
from islr6.workbook.formats import has_code, tags

RUN_FIRST = (
    "**Run the set-up first,** each time you open this notebook. Until you do, its names do not "
    "exist, even though you see outputs below. In JupyterLab, choose *Run*, then *Run All Cells*."
)
IMPORT = "from islr6.practice import check"
WORDS = "*Double-click here, and write your answer in words.*"
TOUR = "## A five-minute tour"
ENTRY = re.compile(r"(?m)^- .*\((.+\.ipynb)\).*\n")  # a notebook in the start page's list
SOLUTIONS_OWN = "# Only the solution uses"  # the settings below this comment are left out


def is_practised(solved: NotebookNode) -> bool:
    """Does this notebook have parts that a practice copy can set?"""
    return bool(_labels(solved.cells))


def practice(solved: NotebookNode, answers: bool = True) -> NotebookNode:
    """The tasks and set-up, and for each part a starter, hints and, with `answers`, its answer."""
    notebook = deepcopy(solved)
    lesson = lessons.with_part(_labels(solved.cells)[0])
    assert lesson, "a test holds that every part of a bundled lesson has a key"
    for cell in (cell for cell in notebook.cells if "parameters" in tags(cell)):
        cell.source = cell.source.partition(SOLUTIONS_OWN)[0].strip()
    settings = parameters.values(notebook)
    code = f"{IMPORT}\n\n{getattr(lesson.module, 'SET_UP', '')}".strip()
    guide = getattr(lesson.module, "GUIDE", "").strip().format_map(settings)
    cells = notebook.cells
    set_up = [i for i, cell in enumerate(cells) if cell.cell_type == "code" and _is_given(cell)]
    cells[set_up[-1] + 1 : set_up[-1] + 1] = [new_code_cell(code), *[_aid(guide)] * bool(guide)]
    cells.insert(set_up[0], _aid(RUN_FIRST))
    notebook.cells = []
    for _, group in groupby(cells, _is_given):
        section = list(group)
        notebook.cells += filter(_is_given, section)
        for label in _labels(section):
            notebook.cells += _work(lesson.parts[label])
            if answers:
                notebook.cells.append(_model_answer(section, settings))
    _renumber(notebook)
    return notebook


def start_page(solved: NotebookNode, copy: Mapping[str, NotebookNode]) -> NotebookNode:
    """`start_here` for a practice copy: its notebooks in order, how to work, and the tour."""
    text = (files("islr6.workbook") / "practice_start.md").read_text(encoding="utf-8")
    text = ENTRY.sub(lambda line: line[0] if line[1] in copy else "", text)
    text = text.replace("FIRST", next(iter(copy), "NOTEBOOK"))
    page = deepcopy(solved)
    tour = next((i for i, cell in enumerate(page.cells) if cell.source.startswith(TOUR)), None)
    page.cells = [new_markdown_cell(text.strip()), *(page.cells[tour:] if tour else [])]
    _renumber(page)
    return page


def _labels(cells: list[NotebookNode]) -> list[str]:
    return [lessons.label(cell.metadata.part) for cell in cells if "part" in cell.metadata]


def _is_given(cell: NotebookNode) -> bool:
    return not {"solution", "answer"} & set(tags(cell))


def _work(part: Part) -> list[NotebookNode]:
    """A part's hints, and the cells in which the student answers it."""
    made = [new_markdown_cell(f"**Your turn.** {inspect.cleandoc(part.task)}")] * bool(part.task)
    for number, hint in enumerate(part.hints, 1):
        made.append(_folded(f"Hint {number}" if len(part.hints) > 1 else "Hint", hint))
    if part.starter or part.answers:
        made.append(_starter(part))
    if part.words:
        made.append(new_markdown_cell(WORDS))
    if part.look_for:
        points = "\n".join(f"- {point}" for point in part.look_for)
        made.append(_folded("When you have finished: the points to look for", points))
    return made


def _starter(part: Part) -> NotebookNode:
    lines = inspect.cleandoc(part.starter or "Work here.").splitlines()
    comment = "\n".join(f"# {piece}" for line in lines for piece in textwrap.wrap(line, 88))
    source = "\n\n".join(filter(None, [comment, textwrap.dedent(part.code).strip()]))
    if not part.answers:
        return new_code_cell(source)
    blanks = ", ".join(f"{name}=..." for name in part.answers)
    # What running it shows, so that an untouched copy passes `islr6 check`.
    shown = new_output("display_data", **check(part.label).output())
    return new_code_cell(f'{source}\n\ncheck("{part.label}", {blanks})', outputs=[shown])


def _model_answer(section: list[NotebookNode], settings: dict[str, object]) -> NotebookNode:
    blocks = [block for cell in section if "answer" in tags(cell) for block in _as_markdown(cell)]
    written = {name: f"{name} = {parameters.literal(value)}" for name, value in settings.items()}
    seeds = ", ".join(text for name, text in written.items() if "seed" in name.lower())
    if written:
        blocks.append("This holds for\n" + ",\n".join(f"`{t}`" for t in written.values()) + ".")
    summary = f"Show the answer for {seeds}" if seeds else "Show the answer"
    return _folded(summary, "\n\n".join(block.strip() for block in blocks))


def _folded(summary: str, text: str) -> NotebookNode:
    return _aid(f"<details>\n<summary>{html.escape(summary)}</summary>\n\n{text}\n\n</details>")


def _aid(text: str) -> NotebookNode:
    """A cell that helps the student, and that nbconvert leaves out of what they hand in."""
    return new_markdown_cell(text, metadata={"transient": {"remove_source": True}})


def _as_markdown(cell: NotebookNode) -> list[str]:
    """An answer's sentences and tables. Its figures stay in the lesson."""
    shown = (output.get("data", {}).get("text/markdown") for output in cell.get("outputs", []))
    return list(filter(None, shown)) if cell.cell_type == "code" else [cell.source]


def _renumber(notebook: NotebookNode) -> None:
    """The set-up keeps its outputs, numbered as a run would number them."""
    for count, cell in enumerate(filter(has_code, notebook.cells), 1):
        for holder in (cell, *cell.outputs):
            if "execution_count" in holder:
                holder.execution_count = count
