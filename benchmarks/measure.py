"""The clock, the simulated data and the table printer that the benchmarks share."""

import time
from collections.abc import Callable
from statistics import median
from typing import Any

import numpy as np


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    """The median time of as many runs as fit in two seconds, and the job's result."""
    times: list[float] = []
    while sum(times) < 2:
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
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
    row(*names)
    row(":--", *["--:"] * (len(names) - 1))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
