"""What a column holds: numbers, dates, names of rows, or the levels of a factor."""

import datetime
import re
import unicodedata
from collections import Counter
from collections.abc import Hashable
from difflib import get_close_matches

import pandas as pd

from islr6._core.inputs import listed

PUNCTUATION = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"  # In the order in which R sorts it.
# Wider than what float() reads, so that 1,5 and $12 and 7% never pass for levels of a factor.
NUMBER_LIKE = re.compile(r"[-+−($€£¥\s]*[.,]?\d[\d.,'’\s]*([eE][-+]?\d+)?[)%$€£¥\s]*")
WITH_UNIT = re.compile(r"[-+−]?\d[\d.,]*\s?([^\d\s]{1,8})")
_MONTH = (
    r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
)
_TIME = r"\d\d?:\d\d(:\d\d(\.\d+)?)?\s?([ap]m|z|utc|[-+]\d\d:?\d\d)?"
DATE_LIKE = re.compile(
    rf"(\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d|\d{{4}})"
    rf"|(\d\d?\.?[- ])?{_MONTH}[- ](\d\d?,? )?(\d\d|\d{{4}}))([T ]{_TIME})?"
    rf"|(19|20)\d\d-(0[1-9]|1[012])|{_TIME}",
    re.IGNORECASE,
)


def with_text_names(frame: pd.DataFrame) -> pd.DataFrame:
    """The table with its column names as distinct strings, and numbers stored as numbers."""
    if not isinstance(frame, pd.DataFrame):
        raise ValueError(
            f"Expected a DataFrame, not {type(frame).__name__}. Use load, read_table or "
            "pandas.DataFrame to make one."
        )
    if len(frame) == 0:
        raise ValueError("The table has no rows. Check that a filter or dropna() left some.")
    names = [str(name) for name in frame.columns]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"More than one column is called {listed(repeated)}. Rename or drop one.")
    return frame.set_axis(names, axis=1).infer_objects()


def find_column(frame: pd.DataFrame, name: Hashable) -> Hashable:
    """Return the column called `name`, ignoring letter case where that is unambiguous."""
    exact = [column for column in frame.columns if str(column) == str(name)]
    found = exact or [column for column in frame.columns if _fold(column) == _fold(name)]
    if len(found) == 1:
        return found[0]
    if found:
        raise ValueError(f"{name!r} could mean any of {listed(found)}. Give one exact name.")
    folded = {_fold(column): column for column in frame.columns}
    nearest = get_close_matches(_fold(name), folded, n=1)
    hint = f"Did you mean {folded[nearest[0]]!r}? " if nearest else ""
    raise ValueError(
        f"There is no column {name!r}. {hint}The columns are {listed(list(frame.columns))}."
    )


def holds_dates(column: pd.Series) -> bool:
    """Whether most of the values are dates, times or durations, as such or as text."""
    if pd.api.types.is_numeric_dtype(column):
        return False
    kinds = (datetime.date, datetime.time, datetime.timedelta, pd.Period)
    values = column.dropna().unique()
    dates = sum(isinstance(v, kinds) or bool(DATE_LIKE.fullmatch(str(v))) for v in values)
    return 2 * dates > len(values)


def holds_numbers(text: pd.Series) -> bool:
    """Whether most cells of a text column, or most of its distinct values, look like numbers."""
    counts = Counter(map(str, text.dropna().tolist()))
    numbers = [count for value, count in counts.items() if NUMBER_LIKE.fullmatch(value)]
    if 2 * len(numbers) > len(counts) or 2 * sum(numbers) >= counts.total():
        return True
    # "36 months" and "60 months" are levels, but many values with one unit are measurements.
    units = Counter(match[1] for value in counts if (match := WITH_UNIT.fullmatch(value)))
    return max(units.values(), default=0) > max(5, len(counts) / 2)


def names_rows(text: pd.Series) -> bool:
    """Whether a text column has so many distinct values that it labels rows, not groups."""
    distinct, rows = text.nunique(), text.count()
    return bool(distinct == rows > 2 or distinct > max(10, rows / 2))


def sorted_as_r(levels: list[str]) -> list[str]:
    """Sort as R does in an English locale: by letter, then accent, then small before capital."""

    def key(level: str) -> tuple[list[tuple[bool, int, str]], str, str]:
        accented = unicodedata.normalize("NFD", level.casefold())
        plain = [c for c in accented if not unicodedata.combining(c)]
        return [(c.isalnum(), PUNCTUATION.find(c), c) for c in plain], accented, level.swapcase()

    return sorted(levels, key=key)


def _fold(name: Hashable) -> str:
    return unicodedata.normalize("NFC", str(name)).strip().casefold()
