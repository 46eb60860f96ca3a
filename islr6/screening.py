"""Choosing the rows and columns of a table that a regression can use."""

import re
from collections.abc import Collection, Hashable
from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from islr6.columns import find_column, holds_dates, holds_numbers, names_rows, with_text_names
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
NUMBERS_ROWS = "an identifier: it numbers the rows"
COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[012])(0[1-9]|[12]\d|3[01])")


class Screened(NamedTuple):
    """The usable `frame`, and the reason for each of the `rows` and `columns` left out."""

    frame: pd.DataFrame
    rows: pd.Series
    columns: pd.Series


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
    keep = [keep] if isinstance(keep, str) else keep
    kept = {response, *(find_column(frame, name) for name in keep)}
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


def _unusable(column: pd.Series) -> str | None:
    distinct = column.nunique()
    if distinct < 2:
        return "constant" if distinct else "empty"
    if is_numeric_dtype(column):
        return None
    declared = isinstance(column.dtype, pd.CategoricalDtype)
    if holds_dates(column) and (not declared or names_rows(column)):
        return "a date or time"
    # Numbers with a stray "?" are a predictor to mend: design names the cell.
    if names_rows(column) and (declared or not holds_numbers(column)):
        return f"an identifier or too fine a factor: {distinct} labels in {column.count()} rows"
    return None


def _numbering(column: pd.Series, frame: pd.DataFrame) -> str | None:
    """Why a column of whole numbers is a date or an identifier, if it is."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(column.name))
    name = " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))
    if not is_numeric_dtype(column) or is_bool_dtype(column):
        return NUMBERS_ROWS if ID_NAME.fullmatch(name) and names_rows(column) else None
    values = column.dropna().to_numpy(dtype=float)
    if not np.all(np.isfinite(values) & (values == values.round())):
        return None
    if all(COMPACT_DATE.fullmatch(f"{value:.0f}") for value in values):
        return "a date or time"
    running = column.nunique() == len(values) > 0.8 * np.ptp(values)  # Allows deleted rows.
    leading = column.name == frame.columns[0] and frame.shape[1] > 2 and len(values) >= 20
    counts_up = values[0] in (0, 1) and np.all(np.diff(values) == 1)
    if (ID_NAME.fullmatch(name) and names_rows(column)) or (
        running
        and (COUNTER_NAME.fullmatch(name) or (leading and counts_up))
        and not QUANTITY_NAME.fullmatch(name)
    ):
        return NUMBERS_ROWS
    return None
