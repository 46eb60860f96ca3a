"""Choosing the rows and columns of a table that a regression can use."""

import re
from collections.abc import Collection, Hashable
from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from islr6.tables.columns import (
    DAY,
    FEW_LABELS,
    MONTH,
    MOST_LEVELS,
    YEAR,
    are_dates,
    are_measurements,
    as_list,
    find_column,
    kind_of,
    names_rows,
    with_text_names,
)
from islr6.tables.design_matrix import design

# 1, 2, 3, ... may be a row number or a dose. Only the name and the place can tell.
ID_NAME = re.compile(r"(.* )?(id|identifier)|id .*|unnamed \d+|(row|user|record|case)id|rownames")
COUNTER_NAME = re.compile(
    r"(.* )?(#|no|nr|num|number|nummer|index|idx|row|obs|observation|case|record|serial|code|key"
    r"|subject|patient|participant|respondent|student|customer|sample)"
)
QUANTITY_NAME = re.compile(
    r"[a-z] ?\d*|(.* )?(time|year|quarter|month|week|day|hour|minute|second|period|trend|age|dose"
    r"|level|rank|size|count|temp|temperature|distance|depth|length|weight|experience)s?( .*)?"
)
R_ROW_NAME = re.compile(r"X(\.\d+)?|\.\.\.\d+")  # What R calls a column of row names, read back.
# 45352 may be a salary, or a spreadsheet's count of days. Only the name can tell.
DATE_NAME = re.compile(
    r"(?!.* to date)((.* )?(date|datum|timestamp|datetime|fecha|дата|dob)\d*( .*)?"
    r"|day|month|.* (on|at)|.*(日期|日付|날짜))"
)
MAY_BE_AN_ID = re.compile(r"(?<!pa|ac)id$", re.IGNORECASE)  # PID, but not "paid" or "acid"
NUMBERS_ROWS = "an identifier: it numbers the rows"
MAY_BE_A_GAP = re.compile(r"n[./]?a\.?|[-–—?.]+", re.IGNORECASE)
PAIR = re.compile(r"\d+ ?/ ?\d+")  # A blood pressure, or a score out of so many.
DAY_COUNTS = 32_874, 51_136  # The years 1990 to 2039, as a spreadsheet counts days.
COMPACT_DATE = re.compile(rf"{YEAR}{MONTH}{DAY}([0-2]\d([0-5]\d){{1,2}})?")


class Screened(NamedTuple):
    """The usable `frame`, and the reason for each of the `rows` and `columns` left out."""

    frame: pd.DataFrame
    rows: pd.Series
    columns: pd.Series

    @property
    def doubts(self) -> pd.Series:
        """For each column that was kept but may not be what it seems, what to check."""
        doubts = {name: _doubt(column) for name, column in self.frame.items()}
        return pd.Series(doubts, dtype=object, name="doubt").dropna()


def screen(frame: pd.DataFrame, response: Hashable, keep: Collection[str] = ()) -> Screened:
    """Leave out what `design` would refuse or what cannot be a predictor, and say why.

    Columns go if they are empty, constant, dates or identifiers, or if their gaps would cost
    most of the rows; those in `keep` never go. Then rows go if they are incomplete. No value is
    changed or filled in, and the response's values play no part.

    >>> table = pd.DataFrame({"id": [1, 2, 3, 4], "x": [2, None, 5, 3], "y": [1, 4, 6, 2]})
    >>> usable, rows, columns = screen(table, "y")
    >>> usable.shape, rows.to_dict(), columns.to_dict()
    ((3, 2), {1: 'missing: x'}, {'id': 'an identifier: it numbers the rows'})
    """
    frame = with_text_names(frame)
    response = find_column(frame, response)
    kept = {response, *(find_column(frame, name) for name in as_list(keep))}
    missing, infinite = frame.isna(), frame.isin([np.inf, -np.inf]).astype(bool)
    gaps = missing | infinite
    if gaps[response].all():
        raise ValueError(f"The response {response!r} has no values. Choose another column.")
    reasons = {
        name: reason
        for name, column in frame.items()
        if name not in kept and (reason := _unusable(column) or _numbering(column, frame))
    }
    while True:
        complete = ~gaps[list(kept)].any(axis=1).to_numpy()
        available = complete.sum()
        candidates = [name for name in frame if name not in kept and name not in reasons]
        costly = {}
        for name, count in gaps.loc[complete, candidates].sum().sort_values(kind="stable").items():
            left = complete & ~gaps[name].to_numpy()
            if 2 * left.sum() >= available:
                complete = left
            else:
                costly[name] = (
                    f"missing in {count} of {available} rows: keeping it would leave {left.sum()}"
                )
        # Losing rows can make a column constant, and losing that column can bring rows back.
        spoilt = {
            name: f"{reason}, once incomplete rows are left out"
            for name in candidates
            if name not in costly and (reason := _unusable(frame[name][complete]))
        }
        if not spoilt:
            break
        reasons |= spoilt
    reasons |= costly
    usable = frame.drop(columns=list(reasons))
    if usable.shape[1] == 1 and reasons:
        account = "; ".join(f"{name!r}: {reason}" for name, reason in list(reasons.items())[:25])
        raise ValueError(f"No predictor is left ({account}). Add one, or name one in keep=[...].")
    design(usable[complete], response)  # What remains to refuse, only the user can mend.
    names = usable.columns
    faults = zip(
        *(cells.loc[~complete, names].to_numpy() for cells in (missing, infinite)), strict=True
    )
    rows = [_faults(missing=names[absent], infinite=names[endless]) for absent, endless in faults]
    return Screened(
        usable[complete],
        pd.Series(rows, frame.index[~complete], dtype=object, name="reason"),
        pd.Series({n: reasons[n] for n in frame if n in reasons}, dtype=object, name="reason"),
    )


def _faults(**columns: pd.Index) -> str:
    return "; ".join(f"{what}: {', '.join(names)}" for what, names in columns.items() if len(names))


def _doubt(column: pd.Series) -> str | None:
    if is_numeric_dtype(column):
        whole = not is_bool_dtype(column) and (column % 1 == 0).all()
        if whole and column.is_unique and MAY_BE_AN_ID.search(str(column.name)):
            return "Its numbers could be identifiers. If they are, leave the column out."
        if whole and column.between(*DAY_COUNTS).all():
            return (
                "Its numbers could be a spreadsheet's way of storing dates. If they are, "
                "leave the column out."
            )
        return None
    counts = column.astype(str).value_counts()
    if marks := [label for label in counts.index if MAY_BE_A_GAP.fullmatch(label)]:
        return (
            f"{marks[0]!r} is kept as a level, in {counts[marks[0]]:,} of the rows. If it "
            "means that the value is unknown, add it to the marks for a missing value."
        )
    if column.dtype != "category" and (are_measurements(counts.index) or are_dates(counts.index)):
        return (
            f"Its {len(counts)} values are kept as levels, although they hold numbers. "
            "If they are amounts, write them as plain numbers."
        )
    return None


def _unusable(column: pd.Series) -> str | None:
    distinct = column.nunique()
    if distinct == 1 and column.hasnans:  # as a tick box has
        return "only one value, and gaps: if a gap means no, fill that in"
    if distinct < 2:
        return "constant" if distinct else "empty"
    if is_numeric_dtype(column):
        return None
    kind, many = kind_of(column), distinct > FEW_LABELS and column.dtype != "category"
    if kind == "levels" and many and all(PAIR.fullmatch(str(cell)) for cell in column.dropna()):
        return "two numbers in each cell: give each a column"
    # Numbers with a stray "?" are a predictor to mend: design names the cell.
    return {
        "dates": "a date or time",
        "names": f"an identifier or too fine a factor: {distinct} labels in {column.count()} rows",
        "too fine": f"too fine a factor: {distinct:,} levels, and the limit is {MOST_LEVELS:,}",
    }.get(kind)


def _numbering(column: pd.Series, frame: pd.DataFrame) -> str | None:
    """Why a column of whole numbers is a date or an identifier, if it is."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(column.name))
    name = " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))
    if not is_numeric_dtype(column) or is_bool_dtype(column):
        return NUMBERS_ROWS if ID_NAME.fullmatch(name) and names_rows(column) else None
    values = column.dropna().to_numpy(dtype=float)
    if DATE_NAME.fullmatch(name) and values.min() >= 10_000:  # Days or seconds since some origin.
        return "a date or time"
    if not np.all(np.isfinite(values) & (values == values.round())):
        return None
    if all(COMPACT_DATE.fullmatch(f"{value:.0f}") for value in values):
        return "a date or time"
    distinct, steps = column.nunique() == len(values), np.diff(values)
    running = distinct and len(values) > 0.8 * np.ptp(values)  # Allows deleted rows.
    rising = len(values) >= 20 and np.all(steps > 0)
    counts_up = rising and values[0] in (0, 1) and np.all(steps == 1)
    has_company = frame.shape[1] > 2  # A table's only predictor is meant as one.
    if R_ROW_NAME.fullmatch(str(column.name)) and has_company and distinct:
        return NUMBERS_ROWS if running or rising or np.array_equal(column, frame.index) else None
    if ID_NAME.fullmatch(name) and names_rows(column):
        return NUMBERS_ROWS
    if (running and COUNTER_NAME.fullmatch(name)) or (counts_up and has_company):
        return None if QUANTITY_NAME.fullmatch(name) else NUMBERS_ROWS
    return None
