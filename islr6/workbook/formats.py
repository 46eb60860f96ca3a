"""A notebook's two formats, written so that the same cells always give the same bytes."""

import hashlib
import json
import re
from copy import deepcopy
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import zip_longest
from urllib.parse import unquote

import jupytext
import nbformat
from jupytext.combine import combine_inputs_with_outputs
from jupytext.formats import guess_format
from nbformat import NotebookNode

from islr6.workbook.report import NotebookError, name_cell

# Editors' notes on a cell, which stay out of a script. Colab's hold the user's name.
CELL_FILTER = (
    "-deletable,-editable,-jp-MarkdownHeadingCollapsed,-jupyter,-slideshow,-vscode,"
    "-cellView,-colab,-executionInfo,-id,-outputId"
)
# The same as notebooks/jupytext.toml. A pair's .ipynb carries them, so it stays paired anywhere.
PAIRING = {
    "formats": "ipynb,py:hydrogen",
    "comment_magics": False,
    "notebook_metadata_filter": "-all",
    "cell_metadata_filter": CELL_FILTER,
}
SCRIPT = {"extension": ".py", "format_name": "hydrogen", "comment_magics": False}
# Jupytext drops this entry whenever it saves, which shows that the .py was written too.
UNSAVED = {"text_representation": {"extension": ".py", "format_name": "hydrogen"}}
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
LANGUAGE = {"name": "python", "pygments_lexer": "ipython3"}
# Jupytext's notes on how a cell was laid out in the script.
LAYOUT = {"cell_marker", "lines_to_next_cell", "lines_to_end_of_cell_marker"}
# What an editor notes about one execution or one viewing.
TRANSIENT = {"collapsed", "scrolled", "trusted", "execution", "ExecuteTime", "executionInfo"}
# JupyterLab shows the code of cells with these tags folded.
FOLDED = {"hide-input", "answer", "key"}


def tags(cell: NotebookNode) -> list[str]:
    """The cell's tags, if it has any."""
    return cell.metadata.get("tags", [])


def has_code(cell: NotebookNode) -> bool:
    """Is there anything in this cell to execute?"""
    return cell.cell_type == "code" and bool(cell.source.strip())


def was_never_run(cell: NotebookNode) -> bool:
    """Is this a cell of code that no kernel has executed?"""
    return has_code(cell) and cell.execution_count is None


def is_script(text: str) -> bool:
    r"""Is this Python text a notebook of `# %%` cells, rather than an ordinary program?

    >>> is_script("# %%\nx = 1\n"), is_script("x = 1\n")
    (True, False)
    """
    marked = re.search(r"^# ?%%(\s|$)", text, flags=re.MULTILINE) is not None
    return marked and guess_format(text, ".py")[0] in ("percent", "hydrogen")


def from_script(text: str) -> NotebookNode:
    """Read a script of `# %%` cells, taking each line of code as it stands."""
    return _with_our_metadata(jupytext.reads(text, SCRIPT))


def to_script(notebook: NotebookNode) -> str:
    """Write a notebook as a script of `# %%` cells with no header."""
    return jupytext.writes(_with_our_metadata(notebook), SCRIPT)


def to_json(notebook: NotebookNode, paired: bool = True) -> str:
    """Write a freshly executed notebook as an .ipynb, with the fingerprints of its cells."""
    notebook = _with_our_metadata(notebook)
    notebook.nbformat_minor = 5  # the first version with cell ids
    notebook.metadata.islr6 = fingerprints(notebook)
    notebook.metadata.jupytext.update(UNSAVED)
    if not paired:
        del notebook.metadata["jupytext"]  # or JupyterLab's next save would make a .py
    for cell, id_ in zip(notebook.cells, ids(notebook), strict=True):
        cell.id = id_
        cell.metadata = {k: v for k, v in cell.metadata.items() if k not in TRANSIENT}
        if _is_folded(cell):
            cell.metadata.setdefault("jupyter", {})["source_hidden"] = True
    return nbformat.writes(notebook) + "\n"


def ids(notebook: NotebookNode) -> list[str]:
    """An id for each cell. Made from the text, it stays put when other cells come and go."""
    texts = [cell.source for cell in notebook.cells]
    return [_digest([text, texts[:place].count(text)])[:8] for place, text in enumerate(texts, 1)]


def content(notebook: NotebookNode) -> list[tuple[str, str, str]]:
    """Each cell's type, metadata and text: all that both forms of a notebook can hold.

    Going through the script removes what it cannot express, such as a final blank line.
    """
    return list(script_content(to_script(notebook)))


@lru_cache(maxsize=32)  # one run asks about the same cells many times
def script_content(script: str) -> list[tuple[str, str, str]]:
    """Each cell's type, metadata and text, as this script has them."""
    return [
        (
            cell.cell_type,
            json.dumps({k: v for k, v in cell.metadata.items() if k not in LAYOUT}, sort_keys=True),
            cell.source,
        )
        for cell in from_script(script).cells
    ]


def digests(notebook: NotebookNode) -> list[str]:
    """A digest of each cell."""
    return [_digest(cell)[:8] for cell in content(notebook)]


def line_digests(text: str) -> str:
    """A digest of each line that is not blank."""
    return " ".join(_digest(line.strip())[:6] for line in text.split("\n") if line.strip())


def fingerprints(notebook: NotebookNode) -> dict[str, str]:
    """Digests of all the cells, of the code alone, and of each cell."""
    cells = content(notebook)
    code = [source for kind, _, source in cells if kind == "code" and source.strip()]
    return {"cells": _digest(cells), "code": _digest(code), "each": " ".join(digests(notebook))}


def last_run(notebook: NotebookNode) -> dict[str, str]:
    """The fingerprints that `islr6 run` left in an .ipynb; empty if it has never run it."""
    return notebook.metadata.get("islr6", {})


def require_scriptable(notebook: NotebookNode) -> None:
    """Refuse the first cell that a script would split, join to another or change."""

    def typed(cell: NotebookNode | None) -> tuple[str, str] | None:
        return (cell.cell_type, cell.source.replace("\r\n", "\n").rstrip()) if cell else None

    read_back = from_script(to_script(notebook)).cells
    for cell, back in zip(notebook.cells, [*read_back, None], strict=False):
        # In a script, an unclosed fence swallows the markers of the cells that follow it.
        marker = re.search(r"(?m)^%%( \[(markdown|md|raw)\].*| \w+=.*)?$", cell.source)
        if typed(cell) != typed(back) or (marker and cell.cell_type != "code"):
            lines = zip_longest(cell.source.split("\n"), (back.source if back else "").split("\n"))
            altered = next((a for a, b in lines if a and a.rstrip() != (b or "").rstrip()), None)
            remedy = (
                f"Reword its line {altered!r}, which Jupytext would take for one of its own marks."
                if altered
                else "Close the ``` fence or triple quote that is left open in it."
            )
            raise NotebookError(f"A .py cannot hold {name_cell(notebook, cell)} as it is. {remedy}")


def with_extras(script: NotebookNode, stored: NotebookNode) -> NotebookNode:
    """The script's cells, with what only the .ipynb holds: outputs, pasted images, settings."""
    extras = _with_our_metadata(stored)
    for cell in extras.cells:
        cell.pop("attachments", None)  # Jupytext would hand them on by position
        # A fold that came from a tag goes when the tag does.
        if _is_folded(cell):
            cell.metadata.pop("jupyter", None)
    merged = combine_inputs_with_outputs(deepcopy(script), extras, SCRIPT)
    merged.metadata = {**stored.metadata, **script.metadata}
    for cell, original in zip(merged.cells, script.cells, strict=True):
        cell.metadata.update(original.metadata)
    _hand_on_pictures(stored, merged)
    return merged


def pictures(notebook: NotebookNode) -> set[str]:
    """A digest of each pasted picture."""
    return {_digest(v) for cell in notebook.cells for v in cell.get("attachments", {}).values()}


def as_saved(notebook: NotebookNode) -> NotebookNode:
    """The notebook with its cells as its script will hold them, so that a next run agrees."""
    return with_extras(from_script(to_script(notebook)), notebook)


def _hand_on_pictures(stored: NotebookNode, notebook: NotebookNode) -> None:
    """Give each cell its own pasted pictures, although JupyterLab may call them all image.png."""
    prose = [cell for cell in notebook.cells if cell.cell_type != "code"]
    for name in {name for cell in stored.cells for name in cell.get("attachments", {})}:
        owners = [cell for cell in stored.cells if name in cell.get("attachments", {})]
        heirs = [
            cell
            for cell in prose
            if f"attachment:{name}" in unquote(cell.source)
            or any(cell.source == owner.source for owner in owners)
        ]
        # The most alike are matched first, and equally alike ones in their order.
        matches = sorted(
            (1 - SequenceMatcher(None, owner.source.split(), heir.source.split()).ratio(), i, j)
            for i, owner in enumerate(owners)
            for j, heir in enumerate(heirs)
        )
        chosen: dict[int, int] = {}
        for may_share in (False, True):
            for unlikeness, i, j in matches:
                if may_share or unlikeness == 0 or i not in chosen.values():
                    chosen.setdefault(j, i)
        for j, i in chosen.items():
            heirs[j].setdefault("attachments", NotebookNode())[name] = owners[i].attachments[name]


def _is_folded(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and bool(FOLDED.intersection(tags(cell)))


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
