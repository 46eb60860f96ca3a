"""`islr6 export`: a notebook as one HTML page to hand in."""

from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode

from islr6.workbook import formats, migration, page, tally
from islr6.workbook.check import changes
from islr6.workbook.pair import Pair, first_difference
from islr6.workbook.report import NotebookError, name_cell
from islr6.workbook.workers import label
from islr6.workbook.worksheet import WORDS
from islr6.workbook.writing import is_read_only, write

NO_WORDS = "*No answer in words was written here.*"
REMEDY = "Restart, run all the cells and save, or use `islr6 run`. Then export again."


def export(path: Path) -> str:
    """Write the page from the stored outputs, and say what it lacks or what may be amiss."""
    pair, target = Pair.read(path), path.with_suffix(".html")
    is_theirs = target.exists() and page.MARK.encode() not in target.read_bytes()
    if is_theirs or is_read_only(target):
        reason = "was not made by `islr6 export`" if is_theirs else "is read-only"
        raise NotebookError(f"{target.name} {reason}, so it was kept. Move it elsewhere.")
    script, stored = pair.both()
    notebook = stored or pair.latest()
    top = {"tally": tally.summary(notebook), "warning": ""}
    if idle := list(filter(formats.was_never_run, notebook.cells)):
        first = name_cell(notebook, idle[0])
        top["warning"] = f"Cells that were never run: {len(idle)}, starting with {first}."
    handed_in = deepcopy(notebook)
    for cell in handed_in.cells:
        cell.source = _own_work(cell)
        cell.metadata.pop("transient", None)  # or nbconvert would drop the whole cell
    html, lost = page.render(handed_in, path, top)
    write(target, html.encode())
    # Only the page's warning is certain. Sound work can give other outputs when executed again.
    doubt = top["warning"] or _executed_again(notebook, path)
    notes = [f"wrote {label(target)}", top["tally"], doubt and f"{doubt}\n{REMEDY}"]
    if script and stored and first_difference(script, stored):
        notes.append(f"{pair.py.name} differs from the .ipynb, from which the page is made.")
    if blank := sum(cell.source.strip() == WORDS for cell in notebook.cells):
        notes.append(f"Cells that still wait for an answer in words: {blank}.")
    return "\n".join([*filter(None, notes), *lost])


def _executed_again(notebook: NotebookNode, path: Path) -> str:
    try:
        change = next(filter(None, changes(notebook, path)), None)
    except NotebookError as error:
        return f"The notebook does not run from top to bottom.\n{error}"
    return f"An output may be stale. Executed again, {change}" if change else ""


def _own_work(cell: NotebookNode) -> str:
    """The text of a cell, without the hint or the model answer that it came with."""
    if given := cell.metadata.get("transient", {}).get("given"):
        lines = cell.source.split("\n")
        return "\n".join(line for line in lines if formats.line_digests(line) not in given.split())
    text = migration.without_aid(cell)
    return (text.replace(WORDS, "").strip("\n") or NO_WORDS) if WORDS in text else text
