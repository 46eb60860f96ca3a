"""Execute a notebook. `run` and `check` both do it here, so they get the same outputs."""

import asyncio
import logging
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from islr6.workbook import outputs
from islr6.workbook.report import NotebookError, exception_in, name_cell

THREAD_COUNTS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
# With -P, the modules beside the kernel's file cannot be imported in place of the user's.
KERNEL = [sys.executable, "-P", str(Path(__file__).with_name("kernel.py"))]
# Only the command speaks: the kernel's manager would garble its progress.
SILENT = logging.Logger("islr6", logging.CRITICAL + 1)

# The cell that each notebook is executing now, for the message after Ctrl-C.
running: dict[Path, str] = {}


class _ThisPython(KernelSpecManager):
    """Our kernel in this Python, whatever kernels the user has installed."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        return KernelSpec(argv=[*KERNEL, "-f", "{connection_file}"], language="python")


def execute(notebook: NotebookNode, path: Path) -> None:
    """Replace the outputs of the notebook at `path` by fresh ones, or raise NotebookError."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in code:
        cell.update(outputs=[], execution_count=None)
    started: list[NotebookNode] = []

    def note(cell: NotebookNode, cell_index: int) -> None:
        started.append(cell)
        running[path] = name_cell(notebook, cell)

    with tempfile.TemporaryDirectory(prefix="islr6-", ignore_cleanup_errors=True) as scratch:
        manager = AsyncKernelManager(
            kernel_spec_manager=_ThisPython(),
            connection_file=str(Path(scratch, "kernel.json")),
            log=SILENT,
        )
        client = NotebookClient(
            notebook,
            km=manager,
            log=SILENT,
            on_cell_execute=note,
            record_timing=False,
            # No tag excuses a cell from running, or from succeeding. A tag cannot hold a comma.
            skip_cells_with_tag=",",
            force_raise_errors=True,
            iopub_timeout=60,
            raise_on_iopub_timeout=True,
        )
        quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        launch = {"cwd": str(path.parent), "env": _environment(scratch), **quiet}
        try:
            asyncio.run(client.async_execute(cleanup_kc=True, **launch))  # type: ignore[arg-type]
        except CellExecutionError as error:
            raised = NotebookNode(ename=error.ename, evalue=error.evalue, traceback=error.traceback)
            raise NotebookError(exception_in(notebook, started[-1], raised)) from error
        except DeadKernelError as error:
            where = f" in {name_cell(notebook, started[-1])}" if started else ""
            raise NotebookError(f"The kernel died{where}.") from error
        finally:
            running.pop(path, None)
    for cell in code:
        cell.outputs = outputs.joined(cell.outputs)


def _environment(scratch: str) -> dict[str, str]:
    # Outputs must not depend on the user's terminal, plotting backend or IPython profile.
    variables = {k: v for k, v in os.environ.items() if k not in ("MPLBACKEND", "COLUMNS", "LINES")}
    # The notebooks already share out the cores, and small matrices gain nothing from threads.
    if not any(variables.get(name) for name in THREAD_COUNTS):
        variables |= dict.fromkeys(THREAD_COUNTS, "1")
    return variables | {
        "IPYTHONDIR": scratch,
        "TMPDIR": scratch,  # so that a kernel that is killed leaves nothing behind
        "PYTHONHASHSEED": "0",  # a set of strings prints in the same order each time
        "PYTHONDONTWRITEBYTECODE": "1",
    }
