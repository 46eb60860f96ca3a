"""Make a practice notebook from a solved one, by its cell tags."""

import ast
import base64
import html
import inspect
import re
import textwrap
from collections.abc import Mapping
from copy import deepcopy
from importlib.resources import files

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from islr6.practice import Verdict
from islr6.practice.solutions import Outline
from islr6.workbook import parameters
from islr6.workbook.cells import tags

RUN_FIRST = (
    "**Run the set-up first,** each time you open this notebook. Until you do, its names do not "
    "exist, even though you see outputs below. In JupyterLab, choose *Run*, then *Run All Cells*."
)
IMPORT = "from islr6.practice import check"
WORDS = "*Double-click here, and write your answer in words.*"
TOUR = "## A five-minute tour"


def practice(
    solved: NotebookNode, stem: str, answers: bool = True
) -> tuple[NotebookNode, dict[str, bytes]]:
    """The tasks and set-up, and for each part a starter, hints and, with `answers`, its answer.

    Also returns the answers' figures, by their paths from the notebook's folder. They are files
    of their own because a Markdown cell's attachments do not survive in the .py.
    """
    notebook = deepcopy(solved)
    figures: dict[str, bytes] = {}
    _drop_idle_settings(notebook)
    settings = parameters.values(notebook)
    kept: list[NotebookNode] = []
    first_task = None
    for part in _parts(notebook.cells):
        given = [cell for cell in part if "answer" in tags(cell)]
        keys = (Outline.of(cell.source) for cell in part if "key" in tags(cell))
        outlines = list(filter(None, keys))
        if first_task is None and (given or outlines):
            first_task = len(kept)
        kept += map(_as_set_up, filter(_is_given, part))
        for outline in outlines:
            kept += _work(outline)
        if given and not outlines:
            kept += [new_code_cell(), new_markdown_cell(WORDS)]
        if given and answers:
            text = "\n\n".join(_as_markdown(answer, stem, figures) for answer in given)
            kept.append(_model_answer(text, settings))
    if any(cell.cell_type == "code" and "\ncheck(" in cell.source for cell in kept[first_task:]):
        kept.insert(first_task or 0, new_code_cell(IMPORT))
    if code := [i for i, cell in enumerate(kept) if cell.cell_type == "code" and cell.source]:
        kept.insert(code[0], _aid(RUN_FIRST))
    notebook.cells = kept
    _renumber(notebook)
    return notebook, figures


def start_page(solved: NotebookNode, copy: Mapping[str, NotebookNode]) -> NotebookNode:
    """`start_here` for a practice copy: its notebooks, how to check and hand in, and the tour."""
    titles = {name: made.cells[0].source.partition("\n")[0] for name, made in copy.items()}
    text = (files("islr6.workbook") / "practice_start.md").read_text(encoding="utf-8")
    text = text.replace("FIRST", next(iter(copy), "NOTEBOOK")).replace(
        "LIST", "\n".join(f"- [{title.lstrip('# ')}]({name})" for name, title in titles.items())
    )
    page = deepcopy(solved)
    tour = next((i for i, cell in enumerate(page.cells) if cell.source.startswith(TOUR)), None)
    page.cells = [new_markdown_cell(text.strip()), *(page.cells[tour:] if tour else [])]
    _renumber(page)
    return page


def _parts(cells: list[NotebookNode]) -> list[list[NotebookNode]]:
    """Each part starts at a Markdown cell that is neither working nor an answer."""
    parts: list[list[NotebookNode]] = [[]]
    for cell in cells:
        if cell.cell_type == "markdown" and _is_given(cell):
            parts.append([])
        parts[-1].append(cell)
    return parts


def _is_given(cell: NotebookNode) -> bool:
    return "practice" in tags(cell) or not {"solution", "answer", "key"} & set(tags(cell))


def _drop_idle_settings(notebook: NotebookNode) -> None:
    """Leave out the settings that only the solution's working uses, and the comments on them."""
    cells = [c for c in notebook.cells if _is_given(c) or "key" in tags(c)]
    text = "\n".join(cell.source for cell in cells)
    idle = [n for n in parameters.values(notebook) if len(re.findall(rf"\b{n}\b", text)) == 1]
    for cell in cells:
        if "parameters" in tags(cell):
            lines = cell.source.splitlines()
            for statement in reversed(ast.parse(cell.source).body):
                if ast.unparse(statement).partition(" ")[0] in idle:
                    del lines[statement.lineno - 1 : statement.end_lineno]
            blocks = "\n".join(lines).split("\n\n")
            kept = "\n\n".join(block for block in blocks if re.search(r"(?m)^[^#\n]", block))
            cell.source = kept.strip() or cell.source


def _as_set_up(cell: NotebookNode) -> NotebookNode:
    if "practice" in tags(cell):
        cell.metadata = NotebookNode()  # no longer a key, and so no longer folded
    return cell


def _work(outline: Outline) -> list[NotebookNode]:
    """A part's hints, and the cells in which the student answers it."""
    numbered = len(outline.hints) > 1
    made = [
        _folded(f"Hint {number}" if numbered else "Hint", hint)
        for number, hint in enumerate(outline.hints, 1)
    ]
    if outline.starter or outline.asked:
        made.append(_starter(outline))
    if outline.words:
        made.append(new_markdown_cell(WORDS))
    if outline.look_for:
        points = "\n".join(f"- {point}" for point in outline.look_for)
        made.append(_folded("When you have finished: the points to look for", points))
    return made


def _starter(outline: Outline) -> NotebookNode:
    lines = inspect.cleandoc(outline.starter or "Work here.").splitlines()
    comment = "\n".join(f"# {piece}" for line in lines for piece in textwrap.wrap(line, 88))
    if not outline.asked:
        return new_code_cell(comment)
    blanks = ", ".join(f"{name}=..." for name in outline.asked)
    # What running it shows, so that an untouched copy passes `islr6 check`.
    verdict = Verdict.unanswered()
    shown = {"text/markdown": verdict._repr_markdown_(), "text/plain": repr(verdict)}
    return new_code_cell(
        f'{comment}\n\ncheck("{outline.label}", {blanks})',
        outputs=[new_output("execute_result", shown, execution_count=None)],
    )


def _model_answer(answer: str, settings: dict[str, object]) -> NotebookNode:
    written = {name: f"{name} = {parameters.literal(value)}" for name, value in settings.items()}
    seeds = ", ".join(text for name, text in written.items() if "seed" in name.lower())
    if written:
        answer += "\n\nThis holds for\n" + ",\n".join(f"`{t}`" for t in written.values()) + "."
    return _folded(f"Show the answer for {seeds}" if seeds else "Show the answer", answer)


def _folded(summary: str, text: str) -> NotebookNode:
    return _aid(f"<details>\n<summary>{html.escape(summary)}</summary>\n\n{text}\n\n</details>")


def _aid(text: str) -> NotebookNode:
    """A cell that helps the student, and that nbconvert leaves out of what they hand in."""
    return new_markdown_cell(text, metadata={"transient": {"remove_source": True}})


def _as_markdown(cell: NotebookNode, stem: str, figures: dict[str, bytes]) -> str:
    if cell.cell_type != "code":
        return cell.source
    blocks = []
    for output in cell.outputs:
        data = output.get("data", {})
        if "text/markdown" in data:
            blocks.append(data["text/markdown"])
        elif "image/png" in data:
            path = f"answers/{stem}_{len(figures) + 1}.png"
            figures[path] = base64.b64decode(data["image/png"])
            shown = {"alt": "The answer's figure", **output.metadata.get("image/png", {})}
            attributes = (f'{key}="{html.escape(str(value))}"' for key, value in shown.items())
            blocks.append(f'<img src="{path}" {" ".join(attributes)}>')
        elif "text/html" in data:
            # A blank line would end the HTML, and Markdown would show the rest as code.
            table = re.sub(r"<style.*?</style>", "", data["text/html"], flags=re.DOTALL)
            blocks.append("\n".join(line.strip() for line in table.splitlines() if line.strip()))
        elif "text/latex" in data:
            blocks.append(data["text/latex"])
        else:
            blocks.append(
                f"```text\n{output.get('text', data.get('text/plain', '')).rstrip()}\n```"
            )
    return "\n\n".join(block.strip() for block in blocks)


def _renumber(notebook: NotebookNode) -> None:
    """The set-up keeps its outputs, numbered as a run would number them."""
    executed = (c for c in notebook.cells if c.cell_type == "code" and c.source.strip())
    for count, cell in enumerate(executed, 1):
        for holder in (cell, *cell.outputs):
            if "execution_count" in holder:
                holder.execution_count = count
