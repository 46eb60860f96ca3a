"""Make a practice notebook from a solved one, by its cell tags."""

import base64
import html
import re
from copy import deepcopy

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from islr6.workbook import parameters
from islr6.workbook.cells import tags


def practice(
    solved: NotebookNode, stem: str, answers: bool = True
) -> tuple[NotebookNode, dict[str, bytes]]:
    """The tasks and set-up, with an empty cell and a folded answer for each part.

    Also returns the answers' figures, by their paths from the notebook's folder. They are files
    of their own because a Markdown cell's attachments do not survive in the .py.
    """
    notebook = deepcopy(solved)
    figures: dict[str, bytes] = {}
    settings = parameters.values(solved)
    kept = []
    for part in _parts(notebook.cells):
        given = [cell for cell in part if "answer" in tags(cell)]
        for cell in part:
            if not {"solution", "answer"} & set(tags(cell)):
                kept.append(cell)
            elif given and cell is given[-1] and not answers:
                kept.append(new_code_cell())
            elif given and cell is given[-1]:
                text = "\n\n".join(_as_markdown(answer, stem, figures) for answer in given)
                kept += [new_code_cell(), new_markdown_cell(_folded(text, settings))]
    notebook.cells = kept
    _renumber(notebook)
    return notebook, figures


def _parts(cells: list[NotebookNode]) -> list[list[NotebookNode]]:
    """Each part starts at a Markdown cell that is neither working nor an answer."""
    parts: list[list[NotebookNode]] = [[]]
    for cell in cells:
        if cell.cell_type == "markdown" and not {"solution", "answer"} & set(tags(cell)):
            parts.append([])
        parts[-1].append(cell)
    return parts


def _folded(answer: str, settings: dict[str, object]) -> str:
    written = {name: f"{name} = {parameters.literal(value)}" for name, value in settings.items()}
    seeds = ", ".join(text for name, text in written.items() if "seed" in name.lower())
    summary = f"Show the answer for {html.escape(seeds)}" if seeds else "Show the answer"
    blocks = [f"<details>\n<summary>{summary}</summary>", answer]
    if written:
        blocks.append("This holds for\n" + ",\n".join(f"`{t}`" for t in written.values()) + ".")
    return "\n\n".join([*blocks, "</details>"])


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
