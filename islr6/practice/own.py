"""The rows, folds and data that a student has put in place of the set-up's."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from islr6._core.folds import Folds, make_splits
from islr6._core.inputs import Floats, Integers, check_data

Rows = tuple[Integers, Integers]

# What reading a variable may raise when it holds something else altogether.
UNUSABLE = (ValueError, TypeError, LookupError, AttributeError)
DECIMALS = 8  # to which two computations of one response agree


class Own:
    """A notebook's variables. Each method gives the student's value, or else the one drawn.

    Students reuse names, so a value that cannot be such an input is passed over. `used` has those
    that were taken, and `ways` says in words what could have been.
    """

    def __init__(self, namespace: Mapping[str, Any]) -> None:
        self.namespace = namespace
        self.used: dict[str, Any] = {}
        self.ways: list[str] = []

    def array(self, name: str, drawn: Floats) -> Floats:
        """Finite numbers in the shape of `drawn`."""
        self.ways.append(f"`{name}`")
        with suppress(*UNUSABLE):
            values = np.array(self.namespace[name], float).squeeze()
            is_usable = values.shape == drawn.shape and np.isfinite(values).all()
            if is_usable and not np.array_equal(values, drawn):
                self.used[name] = drawn = values
        return drawn

    def table(self, name: str, drawn: pd.DataFrame) -> pd.DataFrame:
        """An `array` with the student's names for its columns, or else with those of `drawn`."""
        values = self.array(name, drawn.to_numpy())
        columns = getattr(self.namespace.get(name), "columns", [0])
        if name in self.used and all(isinstance(column, str) for column in columns):
            self.used[name] = values, list(columns)
            return pd.DataFrame(values, columns=columns)
        return pd.DataFrame(values, columns=drawn.columns)

    def split(self, X: pd.DataFrame, y: pd.Series, drawn: Rows) -> Rows:
        """The positions of the rows in `y_train` and `y_test`, or else in `train` and `test`."""
        self.ways.append("`y_train` and `y_test` (parts of the Series `y`, with its index)")
        for prefix, read in ("y_", self._responses), ("", self._rows):
            with suppress(*UNUSABLE):
                train, test = read("train", X, y), read("test", X, y)
                rows = np.concatenate([train, test])
                is_split = len(train) and len(test) and len(set(rows)) == len(rows)
                if is_split and not all(map(np.array_equal, (train, test), drawn)):
                    self.used |= {f"{prefix}train": train, f"{prefix}test": test}
                    return train, test
        return drawn

    def folds(self, y: pd.Series, drawn: Folds, name: str = "folds") -> list[Rows]:
        """The (train, test) positions of each fold of `y`, from labels, pairs or a splitter."""
        self.ways.append(f"`{name}` (labels, or a splitter with a `random_state`)")
        data = check_data(np.zeros((len(y), 1)), np.asarray(y))
        pairs = [(split.train, split.test) for split in make_splits(drawn, data)]
        with suppress(*UNUSABLE):
            folds = self.namespace[name]
            is_seeded = isinstance(getattr(folds, "random_state", 0), Integral)
            # Reading an iterator would use it up, and an unseeded shuffle does not come back.
            if not isinstance(folds, Iterator) and (is_seeded or not folds.shuffle):
                mine = [(split.train, split.test) for split in make_splits(folds, data)]
                if [test.tolist() for _, test in mine] != [test.tolist() for _, test in pairs]:
                    self.used[name] = pairs = mine
        return pairs

    def _responses(self, part: str, X: pd.DataFrame, y: pd.Series) -> Integers:
        """The rows that have these responses: by their index, or else by their values."""
        responses = self.namespace[f"y_{part}"]
        values = np.array(responses, float).squeeze().round(DECIMALS)
        known = y.round(DECIMALS).to_numpy(float)
        for index in y.index, pd.RangeIndex(len(y)):
            if isinstance(responses, pd.Series | pd.DataFrame):
                rows = index.get_indexer(responses.index)
                if (rows >= 0).all() and np.array_equal(known[rows], values):
                    return rows
        if len(set(known)) == len(known):
            return _positions(pd.Index(known), values)
        # A row's largest predictor tells equal responses apart, whatever the columns' order.
        largest = np.array(self.namespace[f"X_{part}"], float).max(axis=1)
        index = pd.MultiIndex.from_arrays([known, X.max(axis=1).astype(float)])
        return _positions(index, list(zip(values, largest, strict=True)))

    def _rows(self, part: str, X: pd.DataFrame, y: pd.Series) -> Integers:
        """The rows that a mask, positions, labels or a table's index name."""
        value = self.namespace[part]
        rows = np.asarray(value.index if isinstance(value, pd.DataFrame) else value)
        if rows.dtype.kind == "b":
            return np.arange(len(y))[rows]
        return _positions(pd.RangeIndex(len(y)) if rows.dtype.kind in "iu" else y.index, rows)


def _positions(index: pd.Index, wanted: Any) -> Integers:
    if not index.is_unique or np.ndim(wanted) == 0:
        raise LookupError("The rows cannot be told apart.")
    rows = index.get_indexer(wanted)
    if (rows < 0).any():
        raise LookupError("Some are not among the rows.")
    return rows
