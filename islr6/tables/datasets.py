"""The bundled data sets."""

from importlib.resources import files

import pandas as pd

NAMES = ("Auto", "Boston", "BostonFirstEdition", "College", "Hitters", "mtcars", "Portfolio")


def load(name: str) -> pd.DataFrame:
    """Return a bundled data set as R has it, with its factors and missing values.

    `name` is Auto, Boston, BostonFirstEdition, College, Hitters, mtcars or Portfolio, in any
    letter case. Named rows (College, Hitters, mtcars) become the index; others count from 0.

    >>> hitters = load("hitters")
    >>> hitters.shape, int(hitters["Salary"].isna().sum())
    ((322, 20), 59)
    >>> list(hitters["League"].cat.categories)
    ['A', 'N']
    """
    known = {each.casefold(): each for each in NAMES}.get(str(name).casefold())
    if known is None:
        raise ValueError(
            f"There is no data set called {name!r}. Choose from {', '.join(NAMES)}, "
            "or use read_table for a file of your own."
        )
    frame = _read(known)
    if frame.columns[0] == "Unnamed: 0":
        frame = frame.set_index("Unnamed: 0").rename_axis(None)
    factors = _read("levels")
    for column, levels in factors[factors["set"] == known].groupby("column")["level"]:
        frame[column] = pd.Categorical(frame[column], categories=list(levels))
    # Python's float() rounds correctly; pandas' own parser can miss the last bit before 3.1.
    for column in frame.select_dtypes(exclude="category"):
        whole = frame[column].str.fullmatch(r"-?\d+", na=False).all()
        frame[column] = frame[column].astype("int64" if whole else float)
    return frame.copy()  # Joins the columns into one block for each type.


def _read(stem: str) -> pd.DataFrame:
    with files("islr6.data").joinpath(f"{stem}.csv").open("rb") as file:
        return pd.read_csv(file, dtype=str)
