"""The key to exercise 9."""

from functools import cache

import numpy as np

import islr6
from islr6.notebooks.keys._test_errors import Errors
from islr6.practice import key
from islr6.r import Stream

GUIDE = """
**Your own split.** In a cell after the set-up, write
`X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=1)`,
and the checks will use those rows. Your folds go in `folds`, as in
`folds = KFold(10, shuffle=True, random_state=0)`. From R, paste the row numbers that `dput(train)`
prints into `rows = np.array([...]) - 1`, and write
`y_train, y_test = y.iloc[rows], y.drop(y.index[rows])`.

**In scikit-learn,** pass `cv=PredefinedSplit(folds)` to use the set-up's folds. The penalties in
(c) and (d) are `Ridge(alpha=100)` and `Lasso(alpha=300)`, each after a `StandardScaler`.

**In R,** these lines draw the set-up's rows, and its folds for the `foldid` of `cv.glmnet`. They
also give the two penalties in glmnet's units.

```r
RNGkind(sample.kind = "{SAMPLE_KIND}")
set.seed({SPLIT_SEED}); train <- sample(777, {N_TRAIN})
set.seed({CV_SEED}); folds <- sample(rep(1:{N_FOLDS}, length = {N_TRAIN}))
RNGkind(sample.kind = "default")

apps <- College$Apps[train]
ridge_lambda <- 100 * sqrt(mean((apps - mean(apps))^2)) / length(apps)
lasso_lambda <- 300
```
"""

STATED = {"ridge": 100, "lasso": 300, "pcr": 5, "pls": 2}


def inputs(own, SAMPLE_KIND="Rounding", SPLIT_SEED=3, N_TRAIN=544, CV_SEED=3, N_FOLDS=5):
    X, y = islr6.design(islr6.load("College"), "Apps")
    train, test = own.split(X, y, Stream(SPLIT_SEED, SAMPLE_KIND).split(len(y), N_TRAIN))
    folds = own.folds(y.iloc[train], Stream(CV_SEED, SAMPLE_KIND).folds(len(train), N_FOLDS))
    return key.Inputs(X=X, y=y, train=train, test=test, folds=folds)


@cache
def holdout(data, method):
    grid = {"lambdas": np.logspace(-3, 3, 121)} if method == "ridge" else {}
    rows = data.train, data.test, data.folds
    return Errors(method, data.X, data.y, *rows, grid, STATED.get(method))


def count(rows, other_rows):
    return key.Count(len(rows), mistakes={"That counts the other set.": len(other_rows)})


def r_squared(data):
    y_train, y_test, X_test = (
        data.y.iloc[data.train],
        data.y.iloc[data.test],
        data.X.iloc[data.test],
    )
    fit = islr6.least_squares(data.X.iloc[data.train], y_train)
    sound = [
        1 - fit.mse(X_test, y_test) / ((y_test - v.mean()) ** 2).mean() for v in (y_test, y_train)
    ]
    mistakes = {"That is the R² on the training rows. Use the test rows.": fit.r2}
    return key.Number(*sound, y_test.corr(fit.predict(X_test)) ** 2, mistakes=mistakes)


PARTS = [
    key.Part(
        "9a",
        starter="n_train and n_test count the colleges in each set. Then compare y_train with "
        "y_test.",
        hints=["Compare the medians, and then the largest values. Which matter more to an MSE?"],
        words=True,
        n_train=lambda data: count(data.train, data.test),
        n_test=lambda data: count(data.test, data.train),
    ),
    key.Part(
        "9b",
        starter="Fit to X_train and y_train. test_mse is the mean squared error on X_test and "
        "y_test.",
        hints=["`LinearRegression` and R's `lm` add an intercept for you. `sm.OLS` does not."],
        test_mse=lambda data: holdout(data, "least squares").fixed(),
    ),
    key.Part(
        "9c",
        starter="""fixed_mse is the test MSE at λ = 100.
            chosen is the λ that your cross-validation chose, in your library's units.
            test_mse is the test MSE at that λ.""",
        hints=[
            "Put the scaler and the model in one pipeline, so that each fold is scaled by itself.",
            "Search a grid that is even in log λ. Widen it if the curve still falls at one end.",
        ],
        fixed_mse=lambda data: holdout(data, "ridge").fixed(100),
        chosen=lambda data: holdout(data, "ridge").chosen,
        test_mse=lambda data: holdout(data, "ridge").tuned,
    ),
    key.Part(
        "9d",
        starter="""fixed_mse is the test MSE at λ = 300.
            fixed_nonzero counts the slopes that are not zero there.
            chosen is the λ that your cross-validation chose, and test_mse is the test MSE there.
            n_nonzero counts the slopes that are not zero at that λ.""",
        hints=["Your code for ridge needs only another model and another grid."],
        fixed_mse=lambda data: holdout(data, "lasso").fixed(300),
        chosen=lambda data: holdout(data, "lasso").chosen,
        test_mse=lambda data: holdout(data, "lasso").tuned,
        n_nonzero=lambda data: holdout(data, "lasso").slopes,
        fixed_nonzero=lambda data: holdout(data, "lasso").fixed_slopes(300),
    ),
    key.Part(
        "9e",
        starter="""fixed_mse is the test MSE at M = 5.
            chosen is the M that your cross-validation chose.
            test_mse is the test MSE at that M.""",
        hints=[
            "PCR has three steps: standardise, take components, and fit least squares to them.",
            "Try every M up to the number of predictors. R's `pcr` needs `scale = TRUE`.",
        ],
        fixed_mse=lambda data: holdout(data, "pcr").fixed(5),
        chosen=lambda data: holdout(data, "pcr").chosen,
        test_mse=lambda data: holdout(data, "pcr").tuned,
    ),
    key.Part(
        "9f",
        starter="""fixed_mse is the test MSE at M = 2.
            chosen is the M that your cross-validation chose.
            test_mse is the test MSE at that M.""",
        hints=["`PLSRegression` standardises for you. R's `plsr` needs `scale = TRUE`."],
        fixed_mse=lambda data: holdout(data, "pls").fixed(2),
        chosen=lambda data: holdout(data, "pls").chosen,
        test_mse=lambda data: holdout(data, "pls").tuned,
    ),
    key.Part(
        "9g",
        starter="Put your five test errors side by side. test_r2 is the test R² of least squares.",
        hints=["Look at the errors one college at a time. Who has the largest?"],
        look_for=[
            "You give the error in a form that a reader can picture, such as its root or $R^2$.",
            "You weigh the gaps between the methods against the luck of one split.",
            "You say how much of the error comes from a few large colleges.",
        ],
        words=True,
        test_r2=r_squared,
    ),
]
