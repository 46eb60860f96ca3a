"""Work on several notebooks at once, in a way that Ctrl-C can stop at any moment."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import psutil
from jupyter_core.utils import ensure_event_loop
from tqdm import tqdm

from islr6.workbook import execute
from islr6.workbook.report import NotebookError, UsageError


def for_each(paths: Sequence[Path], work: Callable[[Path], str], jobs: int) -> list[Path]:
    """Call `work` on each notebook in a thread, and print what it says. Return those that failed.

    Ctrl-C reaches no thread, so it cuts no writing short. It kills their kernels, and the
    KeyboardInterrupt comes out with a line for each notebook that was running.
    """
    failed, not_ours = [], psutil.Process().children(recursive=True)
    futures: dict[Future, Path] = {}
    pool = ThreadPoolExecutor(jobs)
    try:
        for path in paths:
            futures[pool.submit(_attempt, work, path)] = path
        bar = tqdm(_as_completed(set(futures)), "notebooks", len(paths), leave=False, disable=None)
        for done, future in enumerate(bar, 1):
            is_ok, report = future.result()
            if not is_ok:
                failed.append(futures[future])
            count = f"[{done:>{len(str(len(paths)))}}/{len(paths)}]"
            tqdm.write(f"{count} {report}".replace("\n", "\n    "))
    except KeyboardInterrupt as interrupt:
        interrupt.args = tuple(
            f"{label(path)} was in {execute.running.get(path, 'no cell yet')}"
            for future, path in futures.items()
            if future.running()
        )
        raise
    finally:
        _stop(pool, list(futures), not_ours)
    return sorted(failed)


def label(path: Path) -> str:
    """A path as short as the current folder allows."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _as_completed(futures: set[Future]) -> Iterator[Future]:
    """Each future as it finishes. On Windows, Ctrl-C cannot end a wait that has no timeout."""
    while futures:
        done, futures = wait(futures, execute.GLANCE, FIRST_COMPLETED)
        yield from done


def _stop(pool: ThreadPoolExecutor, futures: list[Future], not_ours: list[psutil.Process]) -> None:
    """Kill kernels, even one that is only now starting, until every thread has cleaned up."""
    pool.shutdown(wait=False, cancel_futures=True)
    while unfinished := [future for future in futures if not future.done()]:
        # Parents come first, so no cell lives to take the death of its subprocess for a result.
        for process in [p for p in psutil.Process().children(recursive=True) if p not in not_ours]:
            with suppress(psutil.Error):
                process.kill()
        wait(unfinished, timeout=0.1)


def _attempt(work: Callable[[Path], str], path: Path) -> tuple[bool, str]:
    """Whether the work succeeded, and the report on it."""
    start = time.perf_counter()
    try:
        first, newline, notes = work(path).partition("\n")
    except UsageError:
        raise
    except Exception as error:  # one unreadable notebook or lost kernel must not stop the rest
        heading = ": ".join([label(path), *getattr(error, "__notes__", [])])
        kind = "" if isinstance(error, NotebookError) else f"{type(error).__name__}: "
        return False, f"FAILED  {heading}\n{kind}{error}"
    finally:
        ensure_event_loop().close()  # Jupyter's client opens one in each thread, and leaves it
    seconds = time.perf_counter() - start
    return True, f"ok      {label(path)}: {first} ({seconds:.1f} s){newline}{notes}"
