"""Checks on X and y, made once at the door so that every method can trust its arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Table = Any  # a DataFrame or a Series, or whatever NumPy can read as one

INTERCEPT = "Intercept"


@dataclass(frozen=True)
class Data:
    """Finite predictors and a response, row for row, with their labels."""

    X: Floats
    y: Floats
    names: pd.Index
    rows: pd.Index
    named: bool
    attrs: dict = field(default_factory=dict)

    def take(self, rows: Integers) -> tuple[pd.DataFrame, pd.Series]:
        """X and y at these positions."""
        index = self.rows.take(rows)
        X = pd.DataFrame(self.X[rows], index, self.names, copy=False)
        X.attrs = self.attrs
        return X, pd.Series(self.y[rows], index, copy=False)

    def columns(self, names: pd.Index, rows: Integers | slice = slice(None)) -> Floats:
        """These columns of X, by name, at these positions."""
        values = self.X[rows]
        return values if names.equals(self.names) else values[:, self.names.get_indexer(names)]


def check_data(X: Table, y: Table) -> Data:
    """Refuse what no method could fit. Columns without names become x1, x2, ..."""
    frame = as_frame(X, "X")
    if INTERCEPT in frame.columns:
        raise ValueError(f"A predictor is named {INTERCEPT!r}, as the intercept is. Rename it.")
    response = check_response(y, X, len(frame))
    values = finite_values(frame, "X")
    return Data(values, response, frame.columns, frame.index, is_labelled(X), frame.attrs)


def check_response(y: Table, X: Table, n: int) -> Floats:
    """y as floats, once it is known to belong to the n rows of X."""
    response = _response(y)
    if n != len(response):
        raise ValueError(f"X has {n} rows but y has {len(response)}. They must match.")
    if n == 0:
        raise ValueError("X has no rows. Check that a filter or dropna() left some.")
    check_indexes([X, y], "X and y")
    return response


def check_indexes(tables: Iterable[Table], who: str) -> None:
    indexes = [table.index for table in tables if is_labelled(table)]
    if not all(index.equals(indexes[0]) for index in indexes[1:]):
        raise ValueError(
            f"{who} have different indexes, so their rows may not belong together. "
            "Use y.loc[X.index] to match by label, or y.to_numpy() to match by position."
        )


def check_distinct(names: pd.Index, who: str) -> None:
    if not names.is_unique:
        twice = listed(names[names.duplicated()].unique())
        raise ValueError(f"{who} has duplicate column names: {twice}. Rename or remove the extras.")


def is_labelled(table: Table) -> bool:
    return isinstance(table, pd.DataFrame | pd.Series)


def as_frame(table: Table, role: str) -> pd.DataFrame:
    """A table with unique column names. A vector is one column."""
    if isinstance(table, pd.Series):
        return table.to_frame("x1" if table.name is None else table.name)
    if isinstance(table, pd.DataFrame):
        check_distinct(table.columns, role)
        return table
    # np.asarray would drop a mask and expose the values under it.
    array = table if np.ma.isMaskedArray(table) else np.asarray(table)
    if array.ndim not in (1, 2):
        raise ValueError(f"{role} must be a dense table or vector, not of shape {array.shape}.")
    frame = pd.DataFrame(array, copy=False)
    frame.columns = pd.Index([f"x{j + 1}" for j in range(frame.shape[1])])
    return frame


def finite_values(frame: pd.DataFrame, role: str) -> Floats:
    """The frame as floats, or an error that names the columns at fault."""
    values = frame.to_numpy()
    if values.dtype.kind not in "fiub" or pd.CategoricalDtype in map(type, frame.dtypes.to_numpy()):
        values = np.column_stack([_numbers(column, role) for _, column in frame.items()])
    values = values.astype(float, copy=False)
    if not np.isfinite(values).all():
        check_complete(pd.DataFrame(values, columns=frame.columns), role)
    return values


def check_complete(frame: pd.DataFrame, role: str) -> None:
    for what, cells, remedy in (
        ("missing", frame.isna(), "Drop those rows with .dropna(), or fill them in."),
        ("infinite", frame.isin([np.inf, -np.inf]), "Correct them, or drop those rows."),
    ):
        if counts := [f"{name!r} ({count})" for name, count in cells.sum().items() if count]:
            raise ValueError(f"{role} has {what} values in {listed(counts, quote=False)}. {remedy}")


def check_count(value: Any, name: str, least: int = 0) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def check_choice(value: Any, name: str, choices: Sequence) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {listed(choices)}, not {value!r}.")


def listed(items: Iterable, quote: bool = True, most: int = 25) -> str:
    words = [repr(item) if quote else str(item) for item in items]
    rest = f" and {len(words) - most} more" if len(words) > most else ""
    return ", ".join(words[:most]) + rest


def _response(y: Table) -> Floats:
    if isinstance(y, pd.Series) and y.dtype == float and np.isfinite(y.to_numpy()).all():
        return y.to_numpy(copy=True)  # the usual case, met once in every fold
    frame = as_frame(y, "y")
    if frame.shape[1] != 1:
        raise ValueError(f"y must be one column, and it has {frame.shape[1]}.")
    if frame.columns[0] == "x1":
        frame = frame.set_axis(["y"], axis=1)
    return finite_values(frame, "The response")[:, 0].copy()


def _numbers(column: pd.Series, role: str) -> Floats:
    if column.dtype.kind in "cmM":
        raise ValueError(f"{role} has {column.dtype} values in {column.name!r}, not real numbers.")
    numbers = parse_numbers(column.astype(object), f"{role}'s column", "use islr6.design")
    if isinstance(column.dtype, pd.CategoricalDtype):
        raise ValueError(f"{role} has a factor in {column.name!r}. Code it with islr6.design.")
    return numbers


def parse_numbers(cells: pd.Series, role: str, for_labels: str) -> Floats:
    """The cells as floats, or a refusal that names the first one that is no number."""
    numbers = pd.to_numeric(cells, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
    if len(text := cells[np.isnan(numbers) & cells.notna().to_numpy()]):
        raise ValueError(
            f"{role} {cells.name!r} is not numeric: row {text.index.tolist()[0]!r} holds "
            f"{text.iloc[0]!r} (not numbers: {len(text)} of {len(cells)} cells). Correct such "
            f"cells, or drop their rows. If these are labels, {for_labels}."
        )
    return numbers
