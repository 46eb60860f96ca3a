"""From a table to the numbers that a regression needs, with factors coded as R codes them."""

import unicodedata
from collections.abc import Hashable

import numpy as np
import pandas as pd
from pandas.api.types import is_any_real_numeric_dtype, is_bool_dtype

from islr6._core.inputs import INTERCEPT, check_complete, check_distinct, listed, parse_numbers
from islr6.tables.columns import find_column, kind_of, plain_label, sorted_as_r, with_text_names

CLASSIFY = "to predict them is a job for classification, so choose a numeric response"
NO_FACTOR = {
    "dates": "holds dates or times. Drop it, or turn it into a number, such as the days since the "
    "first date.",
    "names": "has {distinct} different values in {rows} rows, so it looks like an identifier. Drop "
    "it or make it the index; if it is a predictor, merge its levels or use pandas.get_dummies.",
    "too fine": "has {distinct:,} levels, which is too many. Drop it, or merge rare levels.",
}


def design(frame: pd.DataFrame, response: Hashable) -> tuple[pd.DataFrame, pd.Series]:
    """Split a table into predictors X and response y, as R's `lm(response ~ .)` does.

    Text, categorical and true/false columns become a 0/1 column for each level but the first.
    Levels that no row uses are dropped, and an ordered categorical is coded like any other.
    X has no intercept column, and `X.attrs["factors"]` maps each factor to its dummies. Missing
    values, dates and identifiers are refused.

    >>> frame = pd.DataFrame({"League": ["N", "A", "N"], "Hits": [8, 13, 14], "Pay": [4, 5, 7]})
    >>> X, y = design(frame, "pay")
    >>> X
       LeagueN  Hits
    0      1.0   8.0
    1      0.0  13.0
    2      1.0  14.0
    >>> y.name
    'Pay'
    """
    frame = with_text_names(frame)
    response = find_column(frame, response)
    check_complete(frame, "The table")
    y = pd.Series(_numbers(frame[response], "The response", CLASSIFY), frame.index, name=response)
    predictors = frame.drop(columns=response)
    if predictors.columns.empty:
        raise ValueError(f"The table holds only the response {response!r}. Add predictors.")
    return _code(predictors, like=predictors), y


def design_new_rows(rows: pd.DataFrame, frame: pd.DataFrame, response: Hashable) -> pd.DataFrame:
    """Code new rows for `predict` exactly as `design(frame, response)` coded the training rows.

    Columns are matched by name. The response, and any other extra column, is ignored.

    >>> frame = pd.DataFrame({"League": ["N", "A", "N"], "Hits": [8, 13, 14], "Pay": [4, 5, 7]})
    >>> design_new_rows(pd.DataFrame({"Hits": [20], "League": ["N"]}), frame, "Pay")
       LeagueN  Hits
    0      1.0  20.0
    """
    frame, rows = with_text_names(frame), with_text_names(rows)
    predictors = frame.drop(columns=find_column(frame, response))
    if absent := [name for name in predictors if name not in rows]:
        raise ValueError(f"The new rows lack {listed(absent)}. Give every predictor a column.")
    rows = rows[predictors.columns]
    check_complete(rows, "The table of new rows")
    return _code(rows, like=predictors)


def _numbers(column: pd.Series, role: str, for_labels: str) -> np.ndarray:
    """The column as floats, or a refusal that names the first cell that is no number."""
    if is_any_real_numeric_dtype(column):
        return column.to_numpy(dtype=float, copy=True)
    parse_numbers(column.astype(str), role, for_labels)
    raise ValueError(
        f"{role} {column.name!r} is not numeric: its numbers are stored as {column.dtype}. Convert "
        f"them with .astype(float). If these are labels, {for_labels}."
    )


def _levels(column: pd.Series) -> list[str] | None:
    """A factor's levels, the baseline first; None for a column that should hold numbers."""
    if is_any_real_numeric_dtype(column):
        return None
    if is_bool_dtype(column):
        return ["FALSE", "TRUE"]
    if (kind := kind_of(column)) in NO_FACTOR:
        problem = NO_FACTOR[kind].format(distinct=column.nunique(), rows=len(column))
        raise ValueError(f"Column {column.name!r} {problem}")
    if kind == "numbers":
        return None
    if isinstance(column.dtype, pd.CategoricalDtype):
        levels = list(_labels(column.drop_duplicates().sort_values()).unique())
    else:
        levels = sorted_as_r(list(_labels(column).unique()))
    if len(levels) < 2:
        raise ValueError(f"Column {column.name!r} has only one level, {levels[0]!r}. Drop it.")
    return levels


def _labels(column: pd.Series) -> pd.Series:
    text = column.astype(object).map(lambda value: unicodedata.normalize("NFC", str(value)))
    return text.str.upper() if is_bool_dtype(column) else text


def _places(labels: pd.Series, levels: list[str]) -> np.ndarray:
    """Each label's place among the levels, or -1. The code 1 is also the level 1.0."""
    exact = {level: place for place, level in enumerate(levels)}
    alike = {plain_label(level): place for level, place in exact.items()}
    found = {each: exact.get(each, alike.get(plain_label(each), -1)) for each in labels.unique()}
    return labels.map(found).to_numpy()


def _code(predictors: pd.DataFrame, like: pd.DataFrame) -> pd.DataFrame:
    columns: list[np.ndarray] = []
    names: list[str] = []
    factors, baselines = {}, {}
    for name, column in predictors.items():
        known = _levels(like[name])
        if known is None:
            names.append(name)
            columns.append(_numbers(column, "Column", 'use .astype("category")'))
        else:
            labels = _labels(column)
            places = _places(labels, known)
            if unseen := sorted(set(labels[places < 0])):
                raise ValueError(
                    f"Column {name!r} holds {listed(unseen)}, which no training row has. "
                    f"Use one of {listed(known)}, or drop those rows."
                )
            factors[name] = tuple(name + level for level in known[1:])
            baselines[name] = name + known[0]
            names.extend(factors[name])
            columns.extend(places == place for place in range(1, len(known)))
    check_distinct(pd.Index([INTERCEPT, *names]), "With its intercept and dummies, the table")
    X = pd.DataFrame(np.array(columns, dtype=float).T, predictors.index, names)
    binary = ((X == 0) | (X == 1)).all() & X.any()
    indicators = tuple(name for name in X.columns[binary] if name in predictors)
    record = {"factors": factors, "baselines": baselines, "indicators": indicators}
    X.attrs = {key: value for key, value in record.items() if value}
    return X
