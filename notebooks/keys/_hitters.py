"""What the keys to the labs on shrinkage and on components share."""

from functools import partial

import numpy as np

import islr6
from islr6.notebooks.keys import _held_out
from islr6.practice import key
from islr6.r import Stream

OWN_ROWS = """
**Your own split.** In a cell after the set-up, write
`X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=1)` and `n = len(y_train)`,
and the checks will use those rows. New rows need new `folds`, as in
`folds = KFold(10, shuffle=True, random_state=0)`. From R, paste the row numbers that `dput(train)`
prints into `rows = np.array([...]) - 1`, and write
`y_train, y_test = y.iloc[rows], y.drop(y.index[rows])`. R's fold numbers go in as they are, with
`folds = np.array([...])`.
"""

ALL_ROWS = "That comes from a fit to all the players. Fit to the training players alone."
SCALED_ON_ALL = "The means and SDs came from all the players. Take them from the training players."
RESCALED = "The test players were standardised afresh. Use the training players' means and SDs."
RAW_TEST = "The test player was not standardised. Use the training players' means and SDs."
UNSCALED = "That comes from unscaled predictors. Divide each by its SD."
NO_INTERCEPT = "That prediction has no intercept. Add the mean salary of the training players."
MEAN = "That is the mean salary alone. Add what the predictors say about this player."
PLAIN = "That is least squares on all the predictors."
EARLY = "Standardising saw the held-out rows. Put it in the pipeline, so that each fold repeats it."
R2 = "That is R², scikit-learn's default score. Ask for `scoring='neg_mean_squared_error'`."
IN_ORDER = "Those folds are blocks of rows in order, as `cv=5` or `cv=10` makes. Use `{}`."


def split(own, seed, n_train):
    X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
    return X, y, *own.split(X, y, Stream(seed).split(len(y), n_train))


def standardised(x, on=None, ddof=0):
    """`x` less the means of `on`, over its SDs. With `ddof=None` it is only centred."""
    x, on = np.asarray(x, float), np.asarray(x if on is None else on, float)
    return (x - on.mean(axis=0)) / (1 if ddof is None else on.std(axis=0, ddof=ddof))


def prediction(data, slopes_of, mistakes):
    """The first test player's salary. `slopes_of(z, y)` fits centred rows by the part's method."""
    x, y, train, test = data.X.to_numpy(float), data.y.to_numpy(), data.train, data.test
    mean = y[train].mean()

    def predicted(ddof=0, fit_on=train, scale_on=train, test_on=None, fit=slopes_of):
        z = standardised(x, x[scale_on], ddof)
        new = z[test[0]] if test_on is None else standardised(x[test[0]], x[test_on], ddof)
        centre, level = z[fit_on].mean(axis=0), y[fit_on].mean()
        return level + (new - centre) @ fit(z[fit_on] - centre, y[fit_on] - level)

    everyone, found = np.arange(len(y)), {}
    for ddof in 0, 1:
        slopes = slopes_of(standardised(x[train], ddof=ddof), y[train] - mean)
        for sentence, value in [
            (ALL_ROWS, predicted(ddof, everyone, everyone)),
            (SCALED_ON_ALL, predicted(ddof, scale_on=everyone)),
            (RESCALED, predicted(ddof, test_on=test)),
            (RAW_TEST, mean + x[test[0]] @ slopes),
            (NO_INTERCEPT, predicted(ddof) - mean),
            *mistakes(ddof, predicted(ddof)),
        ]:
            found.setdefault(sentence, []).append(value)
    found |= {UNSCALED: predicted(None), MEAN: mean}
    found[PLAIN] = predicted(fit=lambda z, y: np.linalg.lstsq(z, y)[0])
    return key.Number(predicted(0), predicted(1), mistakes=found)


def cv_mse(X, y, folds, name, slopes_of, early_fits=(), remarks=None):
    """The CV error of `slopes_of(z, y)`. `early_fits` has (sentence, fit) for leaks of its own."""
    x, y = X.to_numpy(float), y.to_numpy()

    def misses(train, test, ddof=0, early=False, fit=slopes_of):
        z = standardised(x, x if early else x[train], ddof)
        z, level = z - z[train].mean(axis=0), y[train].mean()
        return y[test] - level - z[test] @ fit(z[train], y[train] - level)

    def errors(*ddofs, folds=folds, **how):
        runs = (_held_out.in_folds(partial(misses, ddof=ddof, **how), folds) for ddof in ddofs)
        return [mse for run in runs for mse in _held_out.averages(run)]

    unexplained = [np.mean(misses(train, test) ** 2) / y[test].var() for train, test in folds]
    blocks = [_held_out.in_file_order(len(y), count) for count in (5, 10)]
    mistakes = {
        EARLY: errors(0, 1, early=True),
        UNSCALED: errors(None),
        IN_ORDER.format(name): [mse for each in blocks for mse in errors(0, folds=each)],
        R2: abs(1 - np.mean(unexplained)),
        PLAIN: errors(0, fit=lambda z, y: np.linalg.lstsq(z, y)[0]),
        **{sentence: errors(0, 1, early=True, fit=fit) for sentence, fit in early_fits},
    }
    remarks = {"": errors(0, 1)} | (remarks or {})
    return _held_out.cv_mse(misses, folds, mistakes, remarks=remarks)
