"""How long a student waits at the start: for the import, the command and the first check."""

import os
import subprocess
import sys
from statistics import median

from measure import duration, heading, row

RUNS = 5
FIRST_CHECK = """
import time
from islr6.practice import check
start = time.process_time()
status = check("9b", test_mse=2019409).status
print(time.process_time() - start, status)
"""


def report() -> None:
    importing = median(cpu_seconds("-c", "import islr6") for _ in range(RUNS))
    jobs = {
        "`import islr6`": importing,
        "`islr6 --help`": median(cpu_seconds("-m", "islr6", "--help") for _ in range(RUNS)),
        "The first `check(...)`, after the set-up": median(first_check() for _ in range(RUNS)),
    }
    heading("In a new process", "CPU time", "Time ratio")
    for name, seconds in jobs.items():
        row(name, duration(seconds), f"{seconds / importing:.2f}")


def cpu_seconds(*arguments: str, folder: os.PathLike | None = None) -> float:
    """The CPU time that Python takes with these arguments, in a process of its own."""
    before = os.times()
    subprocess.run([sys.executable, *arguments], cwd=folder, check=True, capture_output=True)
    return sum(os.times()[2:4]) - sum(before[2:4])


def first_check() -> float:
    printed = subprocess.check_output([sys.executable, "-c", FIRST_CHECK], text=True)
    seconds, status = printed.split()[-2:]
    assert status == "right", printed
    return float(seconds)
