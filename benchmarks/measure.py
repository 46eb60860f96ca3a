"""The clock, the simulated data and the table printer that the benchmarks share."""

import time
from collections.abc import Callable
from statistics import median
from typing import Any

import numpy as np

SECONDS = 0.5  # spent on each timing, unless one run takes longer
TABLES: list[list[str]] = []  # the lines printed so far


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    """The median CPU time of as many runs as fit in `SECONDS`, and the job's result."""
    times: list[float] = []
    while sum(times) < SECONDS:
        start = time.process_time()
        result = job()
        times.append(time.process_time() - start)
    return median(times), result


def simulated(n: int, p: int, signal: bool = True) -> tuple[np.ndarray, np.ndarray]:
    """Neighbouring columns correlate 0.5, every fourth coefficient is 1, and the noise has sd 3."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p))
    for j in range(1, p):
        X[:, j] = 0.5 * X[:, j - 1] + np.sqrt(0.75) * X[:, j]
    return X, signal * X[:, ::4].sum(axis=1) + 3 * rng.normal(size=n)


def duration(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def heading(*names: str) -> None:
    print()
    TABLES.append([])
    row(*names)
    row(":--", *["--:"] * (len(names) - 1))


def row(*cells: str) -> None:
    TABLES[-1].append(f"| {' | '.join(cells)} |")
    print(TABLES[-1][-1], flush=True)
