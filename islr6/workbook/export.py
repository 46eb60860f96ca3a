"""`islr6 export`: a notebook as one HTML page to hand in."""

from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from islr6.workbook import page
from islr6.workbook.check import changes
from islr6.workbook.pair import Pair, first_difference
from islr6.workbook.report import NotebookError, name_cell
from islr6.workbook.workers import label
from islr6.workbook.worksheet import WORDS
from islr6.workbook.writing import is_read_only, write


@dataclass
class Exported:
    """A page waiting to be saved, and what its author should know about it."""

    path: Path
    html: str
    notes: list[str]

    def save(self) -> str:
        """Write the page, and say what is amiss with it."""
        is_theirs = self.path.exists() and page.MARK.encode() not in self.path.read_bytes()
        if is_theirs or is_read_only(self.path):
            reason = "was not made by `islr6 export`" if is_theirs else "is read-only"
            raise NotebookError(f"{self.path.name} {reason}, so it was kept. Move it elsewhere.")
        write(self.path, self.html.encode())
        return "\n".join([f"wrote {label(self.path)}", *self.notes])


def export(path: Path) -> Exported:
    """Make the page from the stored outputs, as the author last saw them. Nothing is written."""
    pair = Pair.read(path)
    script, stored = pair.both()
    notebook = stored or pair.latest()
    doubts = _doubts(notebook, path)
    if script and stored and first_difference(script, stored):
        doubts.insert(0, f"{pair.py.name} differs from this notebook, so the page may be stale.")
    html, lost = page.render(notebook, path, [doubt.partition("\n")[0] for doubt in doubts])
    remedy = ["Run all the cells and save, or use `islr6 run`. Then export again."] * bool(doubts)
    blank = [cell for cell in notebook.cells if cell.source.strip() == WORDS]
    unwritten = [f"Cells that still wait for an answer in words: {len(blank)}."] * bool(blank)
    return Exported(path.with_suffix(".html"), html, [*doubts, *remedy, *lost, *unwritten])


def _doubts(notebook: NotebookNode, path: Path) -> list[str]:
    """Why the outputs may not be the code's. Only executing it again can tell for certain."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
    if idle := [cell for cell in code if cell.execution_count is None]:
        first = name_cell(notebook, idle[0])
        return [f"Some cells were never run: {len(idle)} of {len(code)}, starting with {first}."]
    try:
        change = next(changes(notebook, path), None)
    except NotebookError as error:
        return [f"The notebook does not run from top to bottom, so outputs may be stale.\n{error}"]
    return [f"Some outputs are stale: the code now gives others.\n{change}"] if change else []
