"""Time and memory as the data grow. A fit has a process of its own, under a memory cap."""

import sys
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
from measure import duration, heading, row, simulated, timed

import islr6

CAP_BYTES = 2**30
WIDE = {
    "Forward": islr6.forward,
    "GraHTP": islr6.grahtp,
    "Ridge": islr6.ridge,
    "Lasso": islr6.lasso,
    "Elastic net": partial(islr6.elastic_net, alpha=0.5),
    "PCR": islr6.pcr,
    "PLS": islr6.pls,
}


def report() -> None:
    if sys.platform != "linux":
        print("\nThe scale tables are skipped: their memory cap needs Linux.")
        return
    heading("Least squares, p = 50", "Time", "The data", "Peak memory")
    for n in 10_000, 100_000, 500_000:
        seconds, megabytes = capped(fit, islr6.least_squares, n, 50)
        row(f"{n:,} rows", duration(seconds), f"{n * 51 * 8 / 1e6:.0f} MB", f"{megabytes:.0f} MB")

    heading("n = 200, p = 5,000", "Time", "Peak memory")
    for name, method in WIDE.items():
        seconds, megabytes = capped(fit, method, 200, 5000)
        row(name, duration(seconds), f"{megabytes:.0f} MB")

    heading("Best subset, pure noise", "Time", "Whole process")
    for n, p, size in [(1000, 50, None), (200, 2000, 2)]:
        job = f"n = {n:,}, p = {p:,}" + (f", max_size = {size}" if size else "")
        row(job, *capped(search, n, p, size))


def comparison() -> None:
    heading("`compare`, p = 5", "Time", "The data", "Peak memory", "Memory ÷ data")
    for n in 10_000, 100_000:
        X, y = simulated(n, 5)
        job = partial(islr6.compare, islr6.METHODS, X, y, np.arange(n) % 5, inner_folds=5)
        seconds, peak = time_and_memory(job)
        data = (X.nbytes + y.nbytes) / 1e6
        sizes = f"{data:.1f} MB", f"{peak:.0f} MB", f"{peak / data:.0f}"
        row(f"{n:,} rows", duration(seconds), *sizes)


def capped(job: Any, *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn"), _cap_memory) as pool:
        return pool.submit(job, *arguments).result()


def fit(method: Callable, n: int, p: int) -> tuple[float, float]:
    return time_and_memory(partial(method, *simulated(n, p)))


def time_and_memory(job: Callable[[], Any]) -> tuple[float, float]:
    """Seconds, and the most megabytes allocated at once beyond the data."""
    seconds = timed(job)[0]
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


def search(n: int, p: int, max_size: int | None) -> tuple[str, str]:
    """The time, and the peak resident memory."""
    data = simulated(n, p, signal=False)
    time = duration(timed(lambda: islr6.best_subset(*data, max_size, progress=False))[0])
    with Path("/proc/self/status").open() as status:
        kibibytes = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    return time, f"{kibibytes * 1024 / 1e6:.0f} MB"


def _cap_memory() -> None:
    import resource  # Windows has no such module

    resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
