"""Time and memory as the data grow. Each job has a process of its own, under a memory cap."""

import signal
import sys
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from measure import duration, heading, row, simulated, timed

import islr6

CAP_BYTES = 2**30
METHODS = {
    "Least squares": islr6.least_squares,
    "Forward": islr6.forward,
    "Backward": islr6.backward,
    "Stepwise AIC": islr6.step,
    "GraHTP": islr6.grahtp,
    "Ridge": islr6.ridge,
    "Lasso": islr6.lasso,
    "Elastic net": partial(islr6.elastic_net, alpha=0.5),
    "r.glmnet": islr6.r.glmnet,
    "PCR": islr6.pcr,
    "PLS": islr6.pls,
}
WIDE = ["Forward", "GraHTP", "Ridge", "Lasso", "Elastic net", "PCR", "PLS"]


def report() -> None:
    if sys.platform != "linux":
        print("\nThe scale tables are skipped: their memory cap needs Linux.")
        return
    heading("p = 50", "10,000 rows", "100,000 rows", "Time ratio", "Peak memory", "Memory ratio")
    for name in METHODS:
        (t0, m0), (t1, m1) = (capped(fit, name, n, 50) for n in (10_000, 100_000))
        row(name, duration(t0), duration(t1), f"{t1 / t0:.1f}", f"{m1:.0f} MB", f"{m1 / m0:.1f}")

    heading("n = 200, p = 5,000", "Time", "Peak memory")
    for name in WIDE:
        seconds, megabytes = capped(fit, name, 200, 5000)
        row(name, duration(seconds), f"{megabytes:.0f} MB")

    heading("Best subset, pure noise", "Time", "Whole process")
    for n, p, size in [(1000, 50, None), (1000, 60, None), (200, 100, 4), (200, 5000, 2)]:
        job = f"n = {n:,}, p = {p:,}" + (f", max_size = {size}" if size else "")
        row(job, *capped(search, n, p, size))


def capped(job: Any, *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn"), _cap_memory) as pool:
        return pool.submit(job, *arguments).result()


def fit(name: str, n: int, p: int) -> tuple[float, float]:
    """Seconds, and the most megabytes allocated at once beyond the data."""
    job = partial(METHODS[name], *simulated(n, p))
    seconds = timed(job)[0]
    tracemalloc.start()
    job()
    return seconds, tracemalloc.get_traced_memory()[1] / 1e6


def search(n: int, p: int, max_size: int | None, patience: int = 40) -> tuple[str, str]:
    """The time, unless an interrupt ends the search first, and the peak resident memory."""
    data, time = simulated(n, p, signal=False), f"interrupted at {patience} s"
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.alarm(patience)
    with suppress(KeyboardInterrupt):
        time = duration(timed(lambda: islr6.best_subset(*data, max_size, progress=False))[0])
    signal.alarm(0)
    with Path("/proc/self/status").open() as status:
        kibibytes = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    return time, f"{kibibytes * 1024 / 1e6:.0f} MB"


def _cap_memory() -> None:
    import resource  # Windows has no such module

    resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
