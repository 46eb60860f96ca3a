"""Prepare a committed notebook to be a page."""

import base64
from pathlib import Path

import folds
import links
import nbformat
from nbformat import NotebookNode
from pages import FOLDED, staged


def prepared(page: Path) -> NotebookNode:
    notebook = nbformat.read(page, as_version=4)
    notebook.metadata = {"language_info": {"name": "python"}}
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = links.rewritten(cell.source, page)

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    for output in outputs:
        if text := output.get("data", {}).get("text/markdown"):
            output.data["text/markdown"] = links.rewritten(text, page)
    figures = [output for output in outputs if "image/png" in output.get("data", {})]
    for number, figure in enumerate(figures, 1):
        _describe(figure, staged(page).with_name(f"{page.stem}_{number}.png"))

    title, _, opening = notebook.cells[0].source.partition("\n")
    download = links.download("Download this notebook", page, page)
    notebook.cells[0].source = f"{title}\n\n~~~{{container}} get\n{download}\n~~~\n{opening}"
    if page in FOLDED:
        notebook.cells = folds.folded(notebook.cells)
    return notebook


def _describe(figure: NotebookNode, file: Path) -> None:
    """Give a figure its alt text, which myst-nb does not read from an output."""
    shown = figure.metadata.get("image/png", {})
    if not shown.get("alt"):
        raise ValueError(f"{file.stem} has no alt text. Show the figure with show.figure(alt).")
    file.write_bytes(base64.b64decode(figure.data["image/png"]))
    options = f":width: {shown['width']}px\n:alt: |-\n:  {shown['alt']}"
    figure.data = {"text/markdown": f"~~~{{image}} {file.name}\n{options}\n~~~"}
