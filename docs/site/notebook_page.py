"""Prepare a committed notebook to be a page."""

import base64
import re
from pathlib import Path

import downloads
import folds
import links
import moving
import nbformat
import questions
from nbformat import NotebookNode
from pages import FOLDED, staged

from islr6.workbook.formats import tags

BORROWED = re.compile(r"(?m)^<!-- The site shows the first moving figure of (\S+) here\. -->$")


def prepared(page: Path) -> NotebookNode:
    notebook = nbformat.read(page, as_version=4)
    notebook.metadata = {"language_info": {"name": "python"}}
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = links.rewritten(cell.source, page)
        elif "answer" in tags(cell):
            cell.metadata.tags = sorted({*tags(cell), "hide-input"})

    outputs = [(cell, output) for cell in notebook.cells for output in cell.get("outputs", [])]
    for _, output in outputs:
        if text := output.get("data", {}).get("text/markdown"):
            output.data["text/markdown"] = links.rewritten(text, page)
    figures = [(cell, output) for cell, output in outputs if "image/png" in output.get("data", {})]
    for number, (cell, figure) in enumerate(figures, 1):
        _describe(figure, cell, staged(page).with_name(f"{page.stem}_{number}.png"))

    title, _, opening = notebook.cells[0].source.partition("\n")
    notebook.cells[0].source = f"{title}\n\n{downloads.of_notebook(page)}\n{opening}"
    if page in FOLDED:
        notebook.cells = folds.folded(questions.in_lesson(notebook.cells))
    return notebook


def with_borrowed_figures(text: str, page: Path) -> str:
    """Fill in the figures that a page of the manual borrows from notebooks."""

    def borrowed(marker: re.Match[str]) -> str:
        source = page.parent / marker[1]
        for cell in nbformat.read(source, as_version=4).cells:
            for output in cell.get("outputs", []):
                if moving.CHART in output.get("data", {}):
                    _describe(output, cell, staged(page).with_name(f"{source.stem}_moving.png"))
                    return output.data["text/markdown"]
        raise ValueError(f"{page.name} asks for a moving figure, and {source.name} has none.")

    return BORROWED.sub(borrowed, text)


def _describe(figure: NotebookNode, cell: NotebookNode, file: Path) -> None:
    """Give a figure its alt text, which myst-nb does not read from an output."""
    shown = figure.metadata.get("image/png", {})
    if not (alt := shown.get("alt") or cell.metadata.get("alt")):
        raise ValueError(
            f"{file} has no alt text. Show the figure with show.figure(alt), "
            'or begin its cell with # %% alt="...".'
        )
    file.write_bytes(base64.b64decode(figure.data["image/png"]))
    width = f":width: {shown['width']}px\n" if "width" in shown else ""
    still = f"~~~{{image}} {file.name}\n{width}:alt: |-\n:  {alt}\n~~~"
    figure.data = {"text/markdown": moving.with_chart(still, figure.data)}
