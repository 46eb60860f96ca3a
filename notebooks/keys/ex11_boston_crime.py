"""The key to exercise 11."""

import numpy as np

import islr6
from islr6.practice import key
from islr6.r import Stream

GUIDE = """
**Your own folds.** Put them in `folds`, as in `folds = KFold(10, shuffle=True, random_state=0)`, in
a cell after the set-up, and the checks will use them. From R, paste the labels that `dput(foldid)`
prints into `folds = np.array([...])`.

**In scikit-learn,** pass `cv=splits` to use all the set-up's folds. After a `StandardScaler`,
`Lasso` takes `lambdas` as they are. For `Ridge`, nearly the same penalties are `ridge_alphas`.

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


def inputs(own, CV_SEED=1, N_FOLDS=10, N_REPEATS=10):
    X, y = islr6.design(islr6.load("Boston"), "crim")
    stream = Stream(CV_SEED)
    folds = own.folds(y, [stream.folds(len(y), N_FOLDS) for _ in range(N_REPEATS)])
    return key.Inputs(X=X, y=y, folds=folds)


def lowest(data, method, tolerance=0, **options):
    """The lowest CV error, by row or by fold, over all the sets of folds or over the first."""
    cv = islr6.cross_validate(method, data.X, data.y, data.folds, **options)
    by_fold, sizes = cv.fold_mse, [len(held_out) for _, held_out in data.folds]
    sound = [
        np.average(by_fold[:count], axis=0, weights=weights).min()
        for count in (len(sizes), len(by_fold.loc[0]))
        for weights in (None, sizes[:count])
    ]
    training_mse = islr6.least_squares(data.X, data.y).rss / len(data.y)
    mistakes = {"That is the training error of least squares.": training_mse}
    doubt = "Other folds could give that. Scale and select inside each fold."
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
        ls_mse=lambda data: lowest(data, islr6.least_squares),
        subset_mse=lambda data: lowest(data, islr6.best_subset),
        lasso_mse=lambda data: lowest(data, islr6.lasso, 0.005, lambdas=LAMBDAS),
        ridge_mse=lambda data: lowest(data, islr6.ridge, 0.005, lambdas=LAMBDAS),
        pcr_mse=lambda data: lowest(data, islr6.pcr),
        pls_mse=lambda data: lowest(data, islr6.pls),
    ),
    key.Part(
        "11b",
        starter="Build your model, and cross-validate it on the folds of (a). Many models are "
        "sound.",
        hints=[
            "Plot `crim` against each predictor. Do you see straight lines, or groups and curves?",
            "A new feature can be a power, an indicator of a group, or the product of two "
            "features.",
        ],
        look_for=[
            "You state the model in full, with its coefficients.",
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
            "Compare an unused column's correlation with `crim` and with your model's residuals."
        ],
        look_for=[
            "You name the features that your model uses.",
            "You show what adding the others does to the held-out error.",
            "You tell a feature that is unrelated to crime from one that repeats what others say.",
        ],
        words=True,
    ),
]
