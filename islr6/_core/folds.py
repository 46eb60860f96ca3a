"""Turn whatever describes the folds into training and held-out rows."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from islr6._core.inputs import Data, Integers, is_labelled

Folds = Any  # labels, several rows of labels, a scikit-learn splitter, or its (train, test) pairs


class Split(NamedTuple):
    repeat: int
    fold: Any
    train: Integers
    test: Integers

    @property
    def name(self) -> str:
        return f"fold {self.fold}" + (f" of repeat {self.repeat}" if self.repeat else "")


def make_splits(folds: Folds, data: Data) -> list[Split]:
    """Every split, numbered by repeat. Within one repeat no row is held out twice."""
    if hasattr(folds, "get_n_splits"):
        folds = folds.split(data.X, data.y)
    if isinstance(folds, Iterator):
        folds = list(folds)
    splits = _from_pairs(folds, len(data.y)) if _are_pairs(folds) else _from_labels(folds, data)
    if not splits or np.bincount([split.repeat for split in splits]).min() < 2:
        raise ValueError(
            "Cross-validation needs at least 2 folds that share no rows, and was given a single "
            "fold. For one held-out set, fit on the rest and call .mse on it."
        )
    return splits


def _are_pairs(folds: Folds) -> bool:
    return isinstance(folds, list | tuple) and all(
        isinstance(pair, list | tuple) and len(pair) == 2 and np.ndim(pair[0]) for pair in folds
    )


def _from_pairs(pairs: Iterable, n: int) -> list[Split]:
    splits: list[Split] = []
    repeat, fold, held_out = 0, 0, np.zeros(n, bool)
    for pair in pairs:
        train, test = map(np.asarray, pair)
        rows = np.concatenate([train, test])
        if not np.isin(rows, np.arange(n)).all() or np.isin(test, train).any() or not len(test):
            raise ValueError(
                f"Split {len(splits)} must be a pair (train, test) of positions from 0 to {n - 1}, "
                "with none in both."
            )
        if held_out[test].any():
            repeat, fold, held_out = repeat + 1, 0, np.zeros_like(held_out)
        held_out[test] = True
        splits.append(Split(repeat, fold, train, test))
        fold += 1
    return splits


def _from_labels(folds: Folds, data: Data) -> list[Split]:
    n = len(data.y)
    if is_labelled(folds) and data.named and not folds.index.equals(data.rows):
        raise ValueError("folds and X have different indexes. Use folds.loc[X.index], or an array.")
    labels = np.asarray(folds)
    if labels.ndim not in (1, 2):
        raise ValueError(
            "folds must give each row's fold, as islr6.r.Stream(1).folds(len(y), 10) does, "
            f"or be a scikit-learn splitter. It is {folds!r}."
        )
    labels = np.atleast_2d(labels)
    if labels.shape[1] != n and len(labels) == n:  # a column per repeat
        labels = labels.T
    if labels.shape[1] != n:
        raise ValueError(f"folds has {labels.shape[1]} labels, but X has {n} rows.")
    splits = []
    for repeat, row in enumerate(labels):
        codes, names = pd.factorize(row, sort=True)
        if (codes < 0).any():
            raise ValueError(f"folds has no label for row {data.rows[codes.argmin()]}.")
        for code, name in enumerate(names.tolist()):
            train, test = np.flatnonzero(codes != code), np.flatnonzero(codes == code)
            splits.append(Split(repeat, name, train, test))
    return splits
