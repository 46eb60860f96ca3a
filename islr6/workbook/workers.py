"""Work on several notebooks at once, in processes that Ctrl-C can stop at any moment."""

import multiprocessing
import os
import signal
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from textwrap import indent
from typing import TypeVar

from tqdm import tqdm

from islr6.workbook.report import NotebookError, UsageError

Result = TypeVar("Result")

THREAD_COUNTS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def for_each(
    paths: Sequence[Path],
    work: Callable[[Path], Result],
    finish: Callable[[Result], str],
    jobs: int,
) -> list[Path]:
    """Call `work` on each notebook in a worker, then `finish` here. Return those that failed.

    Workers write none of the user's files, so killing them is safe. A kernel exits by itself
    when its worker has gone.
    """
    tqdm.monitor_interval = 0  # its thread would make it unsafe to fork workers later
    failed, not_ours = [], multiprocessing.active_children()
    with (
        tempfile.TemporaryDirectory(prefix="islr6-", ignore_cleanup_errors=True) as scratch,
        ProcessPoolExecutor(min(jobs, len(paths)), None, _start_worker, (scratch,)) as pool,
    ):
        try:
            futures = {pool.submit(_timed, work, path): path for path in paths}
            bar = tqdm(as_completed(futures), "notebooks", len(paths), leave=False, disable=None)
            for done, future in enumerate(bar, 1):
                path = futures.pop(future)
                count = f"[{done:>{len(str(len(paths)))}}/{len(paths)}]"
                try:
                    result, seconds = future.result()
                    line = f"{count} ok      {label(path)}: {finish(result)} ({seconds:.1f} s)"
                except (NotebookError, OSError, BrokenProcessPool) as error:
                    failed.append(path)
                    line = f"{count} FAILED  {label(path)}\n{indent(str(error), '    ')}"
                tqdm.write(line)
        except BaseException:
            for worker in set(multiprocessing.active_children()).difference(not_ours):
                worker.kill()
            raise
    return sorted(failed)


def label(path: Path) -> str:
    """A path as short as the current folder allows."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _timed(work: Callable[[Path], Result], path: Path) -> tuple[Result, float]:
    start = time.perf_counter()
    try:
        return work(path), time.perf_counter() - start
    except (NotebookError, UsageError):
        raise
    except Exception as error:  # one unreadable notebook or lost kernel must not stop the rest
        raise NotebookError(f"{type(error).__name__}: {error}") from error


def _start_worker(scratch: str) -> None:
    """Set the environment that this worker's kernels will inherit."""
    # The notebooks already share out the cores, and small matrices gain nothing from threads.
    if not any(os.environ.get(name) for name in THREAD_COUNTS):
        os.environ.update(dict.fromkeys(THREAD_COUNTS, "1"))
    # Outputs must not depend on the user's terminal, plotting backend or IPython profile.
    for name in ("MPLBACKEND", "COLUMNS", "LINES"):
        os.environ.pop(name, None)
    os.environ["IPYTHONDIR"] = tempfile.tempdir = tempfile.mkdtemp(dir=scratch)
    # Only the main process speaks: kernels and pytest would garble its progress.
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        os.dup2(nowhere.fileno(), 2)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
