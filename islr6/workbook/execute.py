"""Execute a notebook. `run`, `check` and nbval all do it here, so they get the same outputs."""

import logging
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty
from subprocess import DEVNULL, Popen, TimeoutExpired

from jupyter_client import BlockingKernelClient, launch_kernel
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionComplete
from nbformat import NotebookNode
from nbval.kernel import RunningKernel

from islr6.workbook import formats
from islr6.workbook.report import NotebookError, exception_in, name_cell

THREAD_COUNTS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
KERNEL = [sys.executable, str(Path(__file__).with_name("kernel.py"))]
# Only the command speaks: a library's log would garble its progress.
SILENT = logging.Logger("islr6", logging.CRITICAL + 1)
GLANCE = 0.1  # seconds between two looks at whether the kernel still lives
PATIENCE = 60  # seconds for a message that is already on its way

# The cell that each notebook is executing now, for the message after Ctrl-C.
running: dict[Path, str] = {}


class Kernel(RunningKernel):
    """nbval's handle on our kernel. It stores the outputs of the cell at `index` as they come."""

    def __init__(self, process: Popen, client: BlockingKernelClient, notebook: NotebookNode):
        self.process, self.kc, self.notebook, self.index = process, client, notebook, 0
        # nbval alone would keep an output that the notebook goes on to clear or to update.
        self.recorder = NotebookClient(notebook, log=SILENT, record_timing=False)
        self.recorder.kc = client

    def run_cell(self) -> None:
        """Execute the present cell, and wait for the last of its outputs."""
        request = self.execute_cell_input(self.notebook.cells[self.index].source)
        self.await_reply(request)
        self.await_idle(request, PATIENCE)

    def execute_cell_input(self, cell_input: str, allow_stdin: bool = False) -> str:
        """Send a cell. Unlike nbval, keep the history, in which IPython sees a final semicolon."""
        self.recorder.clear_before_next_output = False
        self.request = self.kc.execute(cell_input, allow_stdin=False)
        return self.request

    def get_message(self, stream: str, timeout: float | None = None) -> dict:
        """The next message. Raise NotebookError if the cell fails or the kernel dies."""
        cell, start = self.notebook.cells[self.index], time.monotonic()
        while not (message := _receive(self.kc, stream)):
            if not self.is_alive():
                raise NotebookError(f"The kernel died in {name_cell(self.notebook, cell)}.")
            if timeout and time.monotonic() - start > timeout:
                raise NotebookError(f"{name_cell(self.notebook, cell)} took over {timeout:g} s.")
        if message["parent_header"].get("msg_id") == self.request:
            if stream == "iopub":
                with suppress(CellExecutionComplete):
                    self.recorder.process_message(message, cell, self.index)
            elif message["content"]["status"] == "error":
                raise NotebookError(exception_in(self.notebook, cell, message["content"]))
        return message

    def is_alive(self) -> bool:
        """Ask the system, since a dead kernel's port may already be another's."""
        return self.process.poll() is None


def execute(
    notebook: NotebookNode, path: Path, run_cell: Callable[[Kernel], None] = Kernel.run_cell
) -> None:
    """Replace the outputs of the notebook at `path` by fresh ones, or raise NotebookError."""
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.update(outputs=[], execution_count=None)
    with _started(path.parent) as (process, client):
        kernel = Kernel(process, client, notebook)
        for index, cell in enumerate(notebook.cells):
            if formats.has_code(cell):
                kernel.index, running[path] = index, name_cell(notebook, cell)
                run_cell(kernel)
    running.pop(path, None)


@contextmanager
def _started(folder: Path) -> Iterator[tuple[Popen, BlockingKernelClient]]:
    """A kernel that binds its own ports. One chosen for it could be taken before it starts."""
    with tempfile.TemporaryDirectory(prefix="islr6-", ignore_cleanup_errors=True) as scratch:
        ports, ready = Path(scratch, "kernel.json"), Path(scratch, "ready")
        command = [*KERNEL, "-f", str(ports), "--HistoryManager.hist_file=:memory:"]
        environment = _environment(scratch)
        process = launch_kernel(command, None, DEVNULL, DEVNULL, environment, cwd=str(folder))
        client = BlockingKernelClient(log=SILENT)
        # Never hang in sending, and drop no output however much there is.
        client.context.sndtimeo, client.context.rcvhwm = 1000 * PATIENCE, 0

        def wait_until(condition: Callable[[], object]) -> None:
            while not condition():
                if process.poll() is not None:
                    raise NotebookError("The kernel died as it started.")
                time.sleep(GLANCE / 5)

        try:
            wait_until(ready.exists)
            client.load_connection_file(str(ports))
            # Outputs are broadcast, so any that came before we were listening would be lost.
            wait_until(lambda: client.kernel_info() and _receive(client, "iopub"))
            yield process, client
        finally:
            if client.control_port and process.poll() is None:
                client.shutdown()  # so that it closes its files and ends its own subprocesses
            with suppress(TimeoutExpired):
                process.wait(5)
            process.kill()
            process.wait()
            client.context.destroy(linger=0)


def _receive(client: BlockingKernelClient, stream: str) -> dict | None:
    with suppress(Empty):
        return getattr(client, f"get_{stream}_msg")(timeout=GLANCE)
    return None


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
