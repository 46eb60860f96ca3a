"""`islr6 run`: execute a notebook, and bring the files of a pair in step."""

from collections.abc import Mapping
from pathlib import Path

from nbformat import NotebookNode

from islr6.workbook import formats, outputs, parameters
from islr6.workbook.execute import execute
from islr6.workbook.history import Side
from islr6.workbook.pair import Pair
from islr6.workbook.report import NotebookError
from islr6.workbook.workers import label


def run(path: Path, settings: Mapping[str, str], keep: Side | None = None) -> str:
    """Execute a notebook with these parameters. Write its files, and say which changed."""
    pair = Pair.read(path)
    notebook = pair.latest(keep)
    assignments = [parameters.assign(notebook, *item, path.parent) for item in settings.items()]
    script = pair.script_for(notebook)
    try:
        refresh(notebook, path)
    except NotebookError as error:
        raise NotebookError(f"{error}\nNothing was written.") from error
    stored = formats.to_json(notebook, pair.is_paired).encode()
    if not (written := pair.save(script, stored, pair.only_copies(notebook, keep))):
        return "unchanged"
    what = "both files" if len(written) > 1 else f"the {next(iter(written)).suffix}"
    notes = [f"The old {p.name} is kept as {label(old)}" for p, old in written.items() if old]
    return "\n".join([", ".join([*assignments, f"wrote {what}"]), *notes])


def refresh(notebook: NotebookNode, path: Path) -> None:
    """Execute the notebook at `path`, keeping each output that differs only by noise."""
    before = [cell.get("outputs", []) for cell in notebook.cells]
    execute(notebook, path)
    for cell, stored in zip(notebook.cells, before, strict=True):
        if cell.cell_type == "code":
            cell.outputs = outputs.settled(stored, outputs.joined(cell.outputs))
        # A cell's alt text serves the figures that have none of their own.
        for figure in outputs.figures(cell.get("outputs", [])) if "alt" in cell.metadata else []:
            for form in figure.data.keys() & outputs.PICTURES:
                figure.metadata.setdefault(form, {}).setdefault("alt", cell.metadata.alt)
