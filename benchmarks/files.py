"""Reading a user's file beside pandas, and the own-data notebook on a small and a wide table."""

import tracemalloc
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from measure import duration, heading, row, simulated, timed
from starting import cpu_seconds

import islr6


def report() -> None:
    with TemporaryDirectory() as folder:
        reading(Path(folder, "long.csv"))
        notebook(Path(folder))


def reading(file: Path) -> None:
    numbers = pd.DataFrame(simulated(40_000, 50)[0]).add_prefix("x")
    labels = np.random.default_rng(0).choice(["north", "south", "east, far"], (len(numbers), 10))
    mixed = (
        numbers.round(2).mask(numbers > 2.5).assign(**dict(zip(numbers, labels.T, strict=False)))
    )
    tables = {"Two decimals": numbers.round(2), "All digits": numbers, "Gaps and labels": mixed}
    heading("40,000 × 50", "File", "read_table", "pandas.read_csv", "Time ratio", "Peak memory")
    for name, table in tables.items():
        table.to_csv(file, index=False)
        ours, theirs = (timed(partial(read, file))[0] for read in (islr6.read_table, pd.read_csv))
        tracemalloc.start()
        islr6.read_table(file)
        size, peak = file.stat().st_size / 1e6, tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        times = duration(ours), duration(theirs), f"{ours / theirs:.1f}"
        row(name, f"{size:.0f} MB", *times, f"{peak:.0f} MB")


def notebook(folder: Path) -> None:
    """The wide table has the shape of the Ames house prices, with some rare levels."""
    X, y = simulated(1460, 36)
    table, rng = pd.DataFrame(X).add_prefix("x").assign(y=y), np.random.default_rng(1)
    for j in range(43):
        shares = 0.55 ** np.arange(2 + j % 7)
        table[f"f{j}"] = rng.choice(list("abcdefgh")[: len(shares)], 1460, p=shares / shares.sum())
    table.to_csv(folder / "wide.csv", index=False)

    command = partial(cpu_seconds, "-m", "islr6", folder=folder)
    command("init", "book")
    run = "run", "book/projects/your_own_data"
    small = command(*run)
    wide = command(*run, "--set", "FILE=wide.csv", "--set", "RESPONSE=y")
    heading("your_own_data", "CPU time", "Time ratio")
    row("Hitters", duration(small), "1")
    predictors = islr6.design(table, "y")[0].shape[1]
    row(f"1,460 rows, 80 columns, {predictors} predictors", duration(wide), f"{wide / small:.1f}")
