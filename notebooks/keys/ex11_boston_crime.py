"""The key to exercise 11."""

from functools import cache

import numpy as np

import islr6
from islr6.practice import key
from islr6.r import Stream

GUIDE = """
**Your own folds.** Put them in `folds`, in a cell after the set-up, and the checks will use them.
That can be a splitter, such as `KFold(10, shuffle=True, random_state=0)` or a `RepeatedKFold` with
a `random_state`, or an array with each tract's fold. From R, paste the labels that `dput(foldid)`
prints into `folds = np.array([...])`, and for several sets make a list of such arrays.

**In scikit-learn,** pass `cv=splits` for the set-up's folds, or `cv=folds` for a splitter of your
own. After a `StandardScaler`, `Lasso` takes `lambdas` as they are for its `alpha`. `Ridge` has
other units, and in those nearly the same penalties are `ridge_alphas`.

**In R,** these lines give the same grid and folds. Each column of `folds` is one `foldid`.

```r
set.seed({CV_SEED}); folds <- replicate({N_REPEATS}, sample(rep(1:{N_FOLDS}, length = 506)))
lambdas <- 10^seq(2, -4, length = 100)
```
"""

SET_UP = """
splits = [(np.flatnonzero(f != k), np.flatnonzero(f == k)) for f in folds for k in range(N_FOLDS)]
ridge_alphas = lambdas * n * (1 - 1 / N_FOLDS) / y.std(ddof=0)
"""

LAMBDAS = np.logspace(2, -4, 100)
PENALISED = {islr6.lasso: "the lasso", islr6.ridge: "ridge"}


def inputs(own, CV_SEED=1, N_FOLDS=10, N_REPEATS=10):
    X, y = islr6.design(islr6.load("Boston"), "crim")
    stream = Stream(CV_SEED)
    folds = own.folds(y, [stream.folds(len(y), N_FOLDS) for _ in range(N_REPEATS)])
    return key.Inputs(X=X, y=y, folds=folds)


@cache
def lowest(data, method):
    """The lowest CV error, by row or by fold, over all the sets of folds or over the first."""
    options = {"lambdas": LAMBDAS} if method in PENALISED else {}
    by_fold = islr6.cross_validate(method, data.X, data.y, data.folds, **options).fold_mse
    sizes = [len(held_out) for _, held_out in data.folds]
    return [
        np.average(by_fold[:count], axis=0, weights=weights).min()
        for count in (len(sizes), len(by_fold.loc[0]))
        for weights in (None, sizes[:count])
    ]


def cv_error(data, method):
    training_mse = islr6.least_squares(data.X, data.y).rss / len(data.y)
    mistakes = {"That is the training error of least squares.": training_mse}
    tolerance = 0
    if method in PENALISED:
        # Other grids and solvers need a tolerance, and the rival methods' errors lie within it.
        tolerance, plain = 0.005, lowest(data, islr6.least_squares)
        mistakes["That is the cross-validated error of least squares, with no penalty."] = plain
        rounded = [round(mse, places) for mse in plain for places in (0, 1, 2)]
        mistakes["That is least squares' error, rounded. If yours is not, add digits."] = rounded
        for rival in PENALISED.keys() - {method}:
            mistakes[f"That is the lowest error of {PENALISED[rival]}."] = lowest(data, rival)
    doubt = "It is near enough that other folds could give it."
    sound = lowest(data, method)
    return key.MSE(*sound, tolerance=tolerance, mistakes=mistakes, unsure=doubt, near=0.25)


PARTS = [
    key.Part(
        "11a",
        starter="""ls_mse is the cross-validated MSE of least squares.
            subset_mse, lasso_mse, ridge_mse, pcr_mse and pls_mse are the lowest on each curve.""",
        hints=[
            "Do the scaling and the search for subsets afresh inside each fold.",
            "To save time, start with one set of folds. For subsets, `islr6.best_subset` is quick.",
        ],
        look_for=[
            "Each method's error is plotted against its tuning value, on the same folds.",
            "You compare the methods with least squares, and with predicting the mean.",
            "You weigh the gaps against their uncertainty before you name a winner.",
        ],
        words=True,
        ls_mse=lambda data: cv_error(data, islr6.least_squares),
        subset_mse=lambda data: cv_error(data, islr6.best_subset),
        lasso_mse=lambda data: cv_error(data, islr6.lasso),
        ridge_mse=lambda data: cv_error(data, islr6.ridge),
        pcr_mse=lambda data: cv_error(data, islr6.pcr),
        pls_mse=lambda data: cv_error(data, islr6.pls),
    ),
    key.Part(
        "11b",
        starter="Build your model, and cross-validate it on the folds of (a). Many models are "
        "sound.",
        hints=[
            "Plot `crim` against each predictor. Do you see straight lines, or groups and curves?",
            "A new feature can be a power, a reciprocal, an indicator of a group, or a product.",
        ],
        look_for=[
            "You state the model in full, and check that its predictions make sense as rates.",
            "You justify it by held-out error, on the same folds as its rivals.",
            "You say how sure the gain is, and whether a few tracts account for it.",
            "If you chose features by looking at all the rows, you say that this flatters the "
            "error.",
        ],
        words=True,
    ),
    key.Part(
        "11c",
        starter="List the columns that your model uses, and look at those that it leaves out.",
        hints=[
            "Add the unused columns to your model, and cross-validate it again.",
            "Correlate each with your model's residuals. If the tracts form groups, look in each.",
        ],
        look_for=[
            "You name the features that your model uses.",
            "You show what adding the others does to the held-out error.",
            "You say which tracts make most of that error, and so what a feature must do to help.",
            "You do not call a feature redundant just because it leaves the MSE as it was.",
        ],
        words=True,
    ),
]
