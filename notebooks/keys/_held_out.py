"""Held-out errors, and the slips in a hand-written loop that gives them.

`misses(train, test)` fits to the rows at the first positions, and gives its misses on the second.
"""

from contextlib import suppress

import numpy as np

from islr6.practice import key

TRAINING = "That is the error on the rows that were fitted. Score the rows that were held out."
SWAPPED = "That fits to the rows that should be held out, and scores the others. Swap them."
ABSOLUTE = "That is the mean size of a miss. Square the misses."


def in_folds(misses, folds):
    return [misses(train, test) for train, test in folds]


def averages(by_fold, loss=np.square):
    """The mean loss over the rows, and over the folds. Both are sound."""
    losses = [loss(misses) for misses in by_fold]
    return [np.concatenate(losses).mean(), np.mean([fold.mean() for fold in losses])]


def validation_mse(misses, train, test, mistakes, **options):
    everyone, right = np.union1d(train, test), misses(train, test)
    named = {
        TRAINING: [np.mean(misses(rows, rows) ** 2) for rows in (train, everyone)],
        "That fit has seen the held-out rows. Leave them out of it.": np.mean(
            misses(everyone, test) ** 2
        ),
        "That scores every row. Score only those that were held out.": np.mean(
            misses(train, everyone) ** 2
        ),
        "That is a sum. Take the mean.": np.sum(right**2),
        "That divides by all the rows. Divide by those that were held out.": np.sum(right**2)
        / len(everyone),
        ABSOLUTE: np.abs(right).mean(),
    }
    with suppress(ValueError):  # the held-out rows may be too few to fit
        named[TRAINING].append(np.mean(misses(test, test) ** 2))
        named[SWAPPED] = np.mean(misses(test, train) ** 2)
    return key.MSE(np.mean(right**2), mistakes=named | mistakes, **options)


def cv_mse(misses, folds, mistakes, **options):
    everyone = np.unique(np.concatenate([rows for fold in folds for rows in fold]))
    by_fold = in_folds(misses, folds)
    sums = np.array([np.sum(fold**2) for fold in by_fold])
    means, count = sums / list(map(len, by_fold)), sum(map(len, by_fold))
    seen = misses(everyone, everyone)
    named = {
        "Every fit there has seen the rows that it predicts. Leave them out of it.": averages(
            [seen[np.searchsorted(everyone, test)] for _, test in folds]
        ),
        "That is the error of just one turn of the loop. Average over them all.": [
            *means[[0, -1]],
            *sums[[0, -1]] / count,
        ],
        "The loop has missed its first or its last turn.": [
            value
            for kept in (slice(1, None), slice(-1))
            for value in (
                *averages(by_fold[kept]),
                sums[kept].sum() / count,
                means[kept].sum() / len(folds),
            )
        ],
        "That adds up the errors, but does not divide by how many were added.": [
            *(sums.sum(), sums.mean()),
            *(means.sum(), means.sum() / count),
        ],
        ABSOLUTE: averages(by_fold, np.abs),
    }
    return key.MSE(*averages(by_fold), mistakes=named | mistakes, **options)


def in_file_order(n, count):
    """The folds that scikit-learn makes from a plain number, as in `cv=10`."""
    rows = np.arange(n)
    return [(np.setdiff1d(rows, test), test) for test in np.array_split(rows, count)]


def unshuffled(misses, n):
    sentence = "Those folds are runs of neighbouring rows, as `cv=5` or `cv=10` makes. Use `folds`."
    return {sentence: [v for k in (5, 10) for v in averages(in_folds(misses, in_file_order(n, k)))]}
