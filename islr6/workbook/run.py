"""`islr6 run`: bring a pair in step and execute it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, NbvalKernelspecManager

from islr6.workbook import cells, parameters
from islr6.workbook.pair import Pair
from islr6.workbook.report import NotebookError, exception_in, name_cell


@dataclass
class Executed:
    """A notebook with fresh outputs, waiting to be saved."""

    pair: Pair
    notebook: NotebookNode
    rewrite_py: bool
    assignments: list[str]

    def save(self) -> str:
        """Write the files, and say what changed."""
        if not self.pair.save(self.notebook, rewrite_py=self.rewrite_py):
            return "unchanged"
        written = "wrote both files" if self.rewrite_py else "wrote the .ipynb"
        return ", ".join([*self.assignments, written])


def run(path: Path, settings: Mapping[str, str]) -> Executed:
    """Execute the latest version of a notebook, with these parameters. Nothing is written."""
    pair = Pair.read(path)
    notebook, py_is_behind = pair.latest()
    if py_is_behind:
        notebook = cells.as_saved(notebook)
    before = cells.content(notebook)
    assignments = [parameters.assign(notebook, *item, path.parent) for item in settings.items()]
    _execute(notebook, path.parent)
    return Executed(pair, notebook, py_is_behind or cells.content(notebook) != before, assignments)


def _execute(notebook: NotebookNode, folder: Path) -> None:
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    started: list[NotebookNode] = []
    client = NotebookClient(
        notebook,
        # This Python's own kernel, found as `islr6 check` finds it.
        km=AsyncKernelManager(
            kernel_name=CURRENT_ENV_KERNEL_NAME, kernel_spec_manager=NbvalKernelspecManager()
        ),
        on_cell_execute=lambda cell, cell_index: started.append(cell),
        record_timing=False,
        coalesce_streams=True,  # how printed text is split into messages depends on timing
        # No tag excuses a cell from running, or from succeeding. A tag cannot hold a comma.
        skip_cells_with_tag=",",
        force_raise_errors=True,
        iopub_timeout=60,
        raise_on_iopub_timeout=True,
    )
    try:
        client.execute(cwd=str(folder), cleanup_kc=True)
    except CellExecutionError as error:
        details = NotebookNode(ename=error.ename, evalue=error.evalue, traceback=[error.traceback])
        message = exception_in(notebook, started[-1], details)
        raise NotebookError(f"{message}\nNothing was written.") from error
    except DeadKernelError as error:
        where = f" in {name_cell(notebook, started[-1])}" if started else ""
        raise NotebookError(f"The kernel died{where}. Nothing was written.") from error
