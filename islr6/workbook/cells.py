"""A notebook's two forms, written so that the same cells always give the same bytes."""

import hashlib
import json
from collections import Counter
from copy import deepcopy

import jupytext
import nbformat
from jupytext.combine import combine_inputs_with_outputs
from nbformat import NotebookNode

# The same as notebooks/jupytext.toml. Each notebook carries them, so it stays paired anywhere.
PAIRING = {
    "formats": "ipynb,py:percent",
    "notebook_metadata_filter": "-all",
    "cell_metadata_filter": (
        "-deletable,-editable,-jp-MarkdownHeadingCollapsed,-jupyter,-slideshow,-vscode"
    ),
}
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
LANGUAGE = {"name": "python", "pygments_lexer": "ipython3"}
# Jupytext's notes on how a cell was laid out in the script.
LAYOUT = {"cell_marker", "lines_to_next_cell", "lines_to_end_of_cell_marker"}
# What an editor notes about one execution or one viewing.
TRANSIENT = {"collapsed", "scrolled", "trusted", "execution", "ExecuteTime"}


def tags(cell: NotebookNode) -> list[str]:
    """The cell's tags, if it has any."""
    return cell.metadata.get("tags", [])


def from_script(text: str) -> NotebookNode:
    """Read a percent-format script."""
    return _with_our_metadata(jupytext.reads(text, "py:percent"))


def to_script(notebook: NotebookNode) -> str:
    """Write a notebook as a percent-format script with no header."""
    return jupytext.writes(_with_our_metadata(notebook), "py:percent")


def to_json(notebook: NotebookNode) -> str:
    """Write a freshly executed notebook as an .ipynb, with the fingerprints of its cells."""
    notebook = _with_our_metadata(notebook)
    notebook.nbformat_minor = 5  # the first version with cell ids
    notebook.metadata.islr6 = fingerprints(notebook)
    repeats: Counter[str] = Counter()
    for cell in notebook.cells:
        # An id made from the text stays put when other cells come and go.
        repeats[cell.source] += 1
        cell.id = _digest([cell.source, repeats[cell.source]])[:8]
        cell.metadata = {k: v for k, v in cell.metadata.items() if k not in TRANSIENT}
    return nbformat.writes(notebook) + "\n"


def content(notebook: NotebookNode) -> list[tuple[str, str, str]]:
    """Each cell's type, metadata and text: all that both forms of a notebook can hold.

    Going through the script removes what it cannot express, such as a final blank line.
    """
    return [
        (
            cell.cell_type,
            json.dumps({k: v for k, v in cell.metadata.items() if k not in LAYOUT}, sort_keys=True),
            cell.source,
        )
        for cell in from_script(to_script(notebook)).cells
    ]


def fingerprints(notebook: NotebookNode) -> dict[str, str]:
    """Digests of all the cells, and of the code alone."""
    cells = content(notebook)
    code = [source for kind, _, source in cells if kind == "code" and source.strip()]
    return {"cells": _digest(cells), "code": _digest(code)}


def last_run(notebook: NotebookNode) -> dict[str, str]:
    """The fingerprints that `islr6 run` left in an .ipynb; empty if it has never run it."""
    return notebook.metadata.get("islr6", {})


def with_extras(script: NotebookNode, stored: NotebookNode) -> NotebookNode:
    """The script's cells, with what only the .ipynb holds: outputs, pasted images, settings."""
    merged = combine_inputs_with_outputs(deepcopy(script), _with_our_metadata(stored), "py:percent")
    merged.metadata = {**stored.metadata, **script.metadata}
    pasted = {k: v for cell in stored.cells for k, v in cell.get("attachments", {}).items()}
    for cell, original in zip(merged.cells, script.cells, strict=True):
        cell.metadata.update(original.metadata)
        for name, image in pasted.items():
            # Jupytext loses the image of a cell that was both moved and edited.
            if cell.cell_type == "markdown" and f"attachment:{name}" in cell.source:
                cell.setdefault("attachments", NotebookNode()).setdefault(name, image)
    return merged


def as_saved(notebook: NotebookNode) -> NotebookNode:
    """The notebook with its cells as its script will hold them, so that a next run agrees."""
    return with_extras(from_script(to_script(notebook)), notebook)


def _with_our_metadata(notebook: NotebookNode) -> NotebookNode:
    notebook = deepcopy(notebook)
    metadata = notebook.metadata
    metadata.pop("widgets", None)
    first_lines = {
        key: value
        for key, value in metadata.get("jupytext", {}).items()
        if key in ("executable", "encoding")
    }
    metadata.update(jupytext=PAIRING | first_lines, kernelspec=KERNEL, language_info=LANGUAGE)
    return notebook


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
