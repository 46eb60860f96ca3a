"""Columns that are an earlier one in other units, up to the digits that a file keeps.

Miles saved to ten digits differ from kilometres by more than the arithmetic's rounding error, and
least squares would fit that difference with huge slopes. A looser test of aliasing in general
would drop raw powers, so only pairs of columns are tested so loosely.
"""

from functools import lru_cache

import numpy as np

from islr6._core.inputs import Floats, Integers
from islr6._core.tolerances import FURTHEST_COPY, SAVING_ERROR, TIE


def merge_copies(Z: Floats, X: Floats, means: Floats, lengths: Floats) -> Integers:
    """Make each copy in Z, which is X standardised, exact. Gives every column's original."""
    original, varying = np.arange(len(lengths)), np.flatnonzero(lengths)
    root_n = np.sqrt(len(X))
    errors = SAVING_ERROR * (1 + abs(means) / np.where(lengths, lengths, np.inf) * root_n)
    # Close columns have close shadows on any one direction, so sorting finds the suspects.
    shadows, widest = np.abs(arbitrary_direction(len(Z)) @ Z), np.minimum(errors, FURTHEST_COPY)
    order = varying[np.argsort(shadows[varying])]
    close = np.diff(shadows[order]) <= 2 * widest.max(initial=0)
    suspects = np.union1d(order[:-1][close], order[1:][close])
    for j in suspects:
        near = abs(shadows[suspects] - shadows[j]) <= widest[suspects] + widest[j]
        for i in suspects[near & (suspects < j) & (original[suspects] == suspects)]:
            exact = Z[:, i] * np.sign(Z[:, i] @ Z[:, j])
            gap = np.linalg.norm(Z[:, j] - exact)
            if gap <= TIE or gap <= _allowed(X[:, [i, j]], errors[[i, j]], lengths[[i, j]]):
                Z[:, j], original[j] = exact, i
                break
    return original


def _allowed(pair: Floats, errors: Floats, lengths: Floats) -> float:
    """The gap that saving explains. Whole numbers, such as timestamps, are right to a half."""
    halves = np.where((pair % 1 == 0).all(axis=0), 0.5 * np.sqrt(len(pair)) / lengths, np.inf)
    return min(np.minimum(errors, halves).sum(), FURTHEST_COPY)


@lru_cache(maxsize=8)
def arbitrary_direction(size: int) -> Floats:
    """A fixed unit vector that bears no relation to any data."""
    direction = np.cos(np.arange(1.0, size + 1) ** 2)
    return direction / np.sqrt(direction @ direction)
