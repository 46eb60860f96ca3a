"""Print the benchmark's tables, as they stand in docs/limits-and-speed.md."""

import os

# R's packages use one thread, so everyone gets one. It must be set before NumPy loads.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import argparse
import platform
import re
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

import files
import many_predictors
import peers
import scale
import starting
from measure import TABLES, heading, row

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs" / "limits-and-speed.md"


def workbook() -> None:
    command = [sys.executable, "-m", "islr6", "check", "--jobs", "2"]
    start = time.perf_counter()
    log = subprocess.check_output(command, cwd=ROOT, text=True)
    total = time.perf_counter() - start
    times = re.findall(r"(\w+)\.ipynb.*\(([\d.]+) s\)", log)
    heading("Executed and checked, two at a time", "Seconds")
    row(f"All {len(times)} notebooks", f"{total:.0f}")
    for name, seconds in sorted(times, key=lambda pair: -float(pair[1]))[:3]:
        row(f"`{name}`", seconds)


def write_page() -> None:
    """Put each table in place of the one with the same heading."""
    blocks = PAGE.read_text(encoding="utf-8").rstrip().split("\n\n")
    headings = [block.splitlines()[0] for block in blocks]
    for lines in TABLES:
        if lines[0] not in headings:
            sys.exit(f"{PAGE.name} is unchanged, because it has no table that starts {lines[0]}")
        blocks[headings.index(lines[0])] = "\n".join(lines)
    PAGE.write_text("\n\n".join(blocks) + "\n", encoding="utf-8")


SECTIONS = {
    "peers": peers.report,
    "lasso": many_predictors.report,
    "scale": scale.report,
    "compare": scale.comparison,
    "files": files.report,
    "start": starting.report,
    "workbook": workbook,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; all by default")
    parser.add_argument("--write", action="store_true", help="also put the tables in the page")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        sys.exit(f"There is no section {unknown.pop()!r}. Choose from: {', '.join(SECTIONS)}.")
    packages = [f"{name} {version(name)}" for name in ("numpy", "pandas", "scikit-learn")]
    print(platform.machine(), f"Python {platform.python_version()}", *packages, sep=", ")
    for section in arguments.sections or SECTIONS:
        SECTIONS[section]()
    if arguments.write:
        write_page()
