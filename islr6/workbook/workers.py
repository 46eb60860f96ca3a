"""Work on several notebooks at once, in a way that Ctrl-C can stop at any moment."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from textwrap import indent
from typing import TypeVar

import psutil
from tqdm import tqdm

from islr6.workbook import execute
from islr6.workbook.report import NotebookError, UsageError

Result = TypeVar("Result")


def for_each(
    paths: Sequence[Path],
    work: Callable[[Path], Result],
    finish: Callable[[Result], str],
    jobs: int,
) -> list[Path]:
    """Call `work` on each notebook in a thread, then `finish` here. Return those that failed.

    The threads only wait for kernels, and write none of the user's files, so killing the kernels
    is safe. A KeyboardInterrupt comes out with a line for each notebook that was running.
    """
    failed, not_ours = [], psutil.Process().children(recursive=True)
    futures: dict[Future, Path] = {}
    pool = ThreadPoolExecutor(jobs)
    try:
        for path in paths:
            futures[pool.submit(_timed, work, path)] = path
        bar = tqdm(_as_completed(list(futures)), "notebooks", len(paths), leave=False, disable=None)
        for done, future in enumerate(bar, 1):
            path = futures[future]
            count = f"[{done:>{len(str(len(paths)))}}/{len(paths)}]"
            try:
                result, seconds = future.result()
                first, *notes = finish(result).split("\n")
                line = "\n    ".join(
                    [f"{count} ok      {label(path)}: {first} ({seconds:.1f} s)", *notes]
                )
            except (NotebookError, OSError) as error:
                failed.append(path)
                heading = ": ".join([label(path), *getattr(error, "__notes__", [])])
                line = f"{count} FAILED  {heading}\n{indent(str(error), '    ')}"
            tqdm.write(line)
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


def _as_completed(futures: list[Future]) -> Iterator[Future]:
    """Each future as it finishes. On Windows, Ctrl-C cannot end a wait that has no timeout."""
    while futures:
        done, _ = wait(futures, execute.GLANCE, FIRST_COMPLETED)
        yield from (future for future in futures if future in done)
        futures = [future for future in futures if future not in done]


def _stop(pool: ThreadPoolExecutor, futures: list[Future], not_ours: list[psutil.Process]) -> None:
    """Kill kernels, even one that is only now starting, until every thread has cleaned up."""
    pool.shutdown(wait=False, cancel_futures=True)
    while unfinished := [future for future in futures if not future.done()]:
        for process in set(psutil.Process().children(recursive=True)).difference(not_ours):
            with suppress(psutil.Error):
                process.kill()
        wait(unfinished, timeout=0.1)


def _timed(work: Callable[[Path], Result], path: Path) -> tuple[Result, float]:
    start = time.perf_counter()
    try:
        return work(path), time.perf_counter() - start
    except (NotebookError, UsageError):
        raise
    except Exception as error:  # one unreadable notebook or lost kernel must not stop the rest
        raise NotebookError(f"{type(error).__name__}: {error}") from error
