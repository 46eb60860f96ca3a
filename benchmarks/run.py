"""Print the benchmark's tables: python benchmarks/run.py [peers] [scale] [workbook]."""

import os

# R's packages use one thread, so everyone gets one. It must be set before NumPy loads.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import platform
import re
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

import peers
import scale
from measure import heading, row


def workbook() -> None:
    command = [sys.executable, "-m", "islr6", "check", "--jobs", "2"]
    start = time.perf_counter()
    log = subprocess.check_output(command, cwd=Path(__file__).parent.parent, text=True)
    total = time.perf_counter() - start
    times = re.findall(r"(\w+)\.ipynb.*\(([\d.]+) s\)", log)
    heading("Executed and checked, two at a time", "Seconds")
    row(f"All {len(times)} notebooks", f"{total:.0f}")
    for name, seconds in sorted(times, key=lambda pair: -float(pair[1]))[:3]:
        row(name, seconds)


if __name__ == "__main__":
    sections = {"peers": peers.report, "scale": scale.report, "workbook": workbook}
    if unknown := set(sys.argv[1:]) - set(sections):
        sys.exit(f"There is no section {unknown.pop()!r}. Choose from: {', '.join(sections)}.")
    packages = [f"{name} {version(name)}" for name in ("numpy", "pandas", "scikit-learn")]
    print(platform.machine(), f"Python {platform.python_version()}", *packages, sep=", ")
    for section in sys.argv[1:] or sections:
        sections[section]()
