"""Training and held-out rows, from whatever describes the folds, and the spread over them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from islr6._core.inputs import Data, Floats, Integers, is_labelled

Folds = Any  # labels, several rows of labels, a scikit-learn splitter, or its (train, test) pairs


class Split(NamedTuple):
    repeat: int
    fold: Any
    train: Integers
    test: Integers

    @property
    def name(self) -> str:
        return f"fold {self.fold}" + (f" of repeat {self.repeat}" if self.repeat else "")


class OnDemand(Sequence):
    """A result for each split, made whenever it is read, so that they never fill the memory."""

    def __init__(self, makers: Sequence[Callable[[], Any]]) -> None:
        self.makers = makers

    def __getitem__(self, k: Any) -> Any:
        return [make() for make in self.makers[k]] if isinstance(k, slice) else self.makers[k]()

    def __len__(self) -> int:
        return len(self.makers)


def make_splits(folds: Folds, data: Data) -> list[Split]:
    """Every split, numbered by repeat. Within one repeat no row is held out twice.

    Splits drawn at random do not fall into repeats, so each is a repeat of its own.
    """
    if hasattr(folds, "get_n_splits"):
        folds = folds.split(data.X, data.y)
    if isinstance(folds, Iterator):
        folds = list(folds)
    splits = _from_pairs(folds, len(data.y)) if _are_pairs(folds) else _from_labels(folds, data)
    held_out = {row for split in splits for row in split.test[:2].tolist()}
    if not all(len(split.train) for split in splits) or len(held_out) < 2:
        raise ValueError(
            "Cross-validation needs rows to fit and at least 2 rows to hold out, and was given a "
            "single fold. For one held-out set, fit on the rest and call .mse on it."
        )
    return splits


def standard_error(splits: list[Split], losses: Iterable[Floats]) -> Floats:
    """The SE of each column's mean loss, from a table of losses for each split in turn."""
    if len({split.repeat for split in splits}) == len(splits):  # no folds: average for each row
        counts = np.bincount(np.concatenate([split.test for split in splits]))
        totals = None
        for split, loss in zip(splits, losses, strict=True):
            totals = np.zeros((len(counts), loss.shape[1])) if totals is None else totals
            np.add.at(totals, split.test, loss / counts[split.test, None])
        return _spread(np.compress(counts > 0, np.asarray(totals), axis=0), None)
    each, losses = [], iter(losses)
    for _, repeat in groupby(splits, key=lambda split: split.repeat):
        sizes = [len(split.test) for split in repeat]
        folds = islice(losses, len(sizes))
        if np.mean(sizes) < 3:  # too few rows for a fold's mean to say much, so use the rows
            each.append(_spread(np.vstack(list(folds)), None))
        else:
            each.append(_spread(np.array([fold.mean(axis=0) for fold in folds]), sizes))
    return np.mean(each, axis=0)


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Say where a refusal happened, since the data as a whole may be fine."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"In {place}: {error}") from error


def _spread(means: Floats, sizes: list[int] | None) -> Floats:
    deviations = means - np.average(means, axis=0, weights=sizes)
    return np.sqrt(np.average(deviations**2, axis=0, weights=sizes) / (len(means) - 1))


def _are_pairs(folds: Folds) -> bool:
    return isinstance(folds, list | tuple) and all(
        isinstance(pair, list | tuple) and len(pair) == 2 and np.ndim(pair[0]) for pair in folds
    )


def _from_pairs(pairs: Iterable, n: int) -> list[Split]:
    splits: list[Split] = []
    repeats = [np.zeros(n, bool)]  # the rows that each holds out
    for pair in pairs:
        train, test = map(np.asarray, pair)
        rows = np.concatenate([train, test])
        if not np.isin(rows, np.arange(n)).all() or np.isin(test, train).any() or not len(test):
            raise ValueError(
                f"Split {len(splits)} must be a pair (train, test) of positions from 0 to {n - 1}, "
                "with none in both."
            )
        if repeats[-1][test].any():
            repeats.append(np.zeros(n, bool))
        fold = splits[-1].fold + 1 if repeats[-1].any() else 0
        repeats[-1][test] = True
        splits.append(Split(len(repeats) - 1, fold, train, test))
    if len(splits) >= 2 * len(repeats) and all((rows == repeats[0]).all() for rows in repeats):
        return splits
    return [split._replace(repeat=k, fold=0) for k, split in enumerate(splits)]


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
