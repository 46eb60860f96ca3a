"""The key to exercise 10."""

from functools import cache

import numpy as np
import pandas as pd

import islr6
from islr6.practice import key
from islr6.r import Stream

GUIDE = """
**Your own data.** Put them in `X`, `beta` and `noise`, as arrays or pandas objects, and the checks
will use them. They also use your own split, from `train_test_split` in `y_train` and `y_test`, or
as positions in `train` and `test`. From R, paste the row numbers that `dput(train)` prints into
`train = np.array([...]) - 1`, and write `test = np.setdiff1d(range(1000), train)`.

**In Python,** a loop over a million subsets is very slow. `best_subsets(X, y)` finds the same
winners within seconds, and you can then fit each of them with any library.

**In R,** use `regsubsets` with `nvmax = 20`. These lines draw the set-up's data and rows.

```r
RNGkind(sample.kind = "{SAMPLE_KIND}")
set.seed({DATA_SEED}); X <- matrix(rnorm(1000 * 20), 1000); colnames(X) <- paste0("X", 1:20)
beta <- rnorm(20, mean = 1, sd = 2); beta[c(2, 9, 14, 17)] <- 0
noise <- rnorm(1000, sd = {NOISE_SD})
set.seed({SPLIT_SEED}); train <- sample(1000, {N_TRAIN})
RNGkind(sample.kind = "default")
```
"""

SET_UP = '''
def best_subsets(X, y):
    """For each size from 1 up, the columns with the lowest RSS: their names, or their positions."""
    columns = np.array(getattr(X, "columns", range(X.shape[1])))
    selected = islr6.best_subset(np.asarray(X), np.asarray(y)).selected
    return {size: columns[row].tolist() for size, row in enumerate(selected.to_numpy()) if size}
'''

NAMES = [f"X{j}" for j in range(1, 21)]
R2 = "That is R², which scikit-learn's `score` gives. Take the mean of the squared errors."


def inputs(own, DATA_SEED=1, SPLIT_SEED=2, SAMPLE_KIND="Rounding", N_TRAIN=100, NOISE_SD=3):
    stream = Stream(DATA_SEED)
    X = own.table("X", pd.DataFrame(stream.rnorm(20_000).reshape(20, 1000).T, columns=NAMES))
    beta = stream.rnorm(20, mean=1, sd=2) * ~np.isin(NAMES, ["X2", "X9", "X14", "X17"])
    beta, noise = own.array("beta", beta), own.array("noise", stream.rnorm(1000, sd=NOISE_SD))
    y = X @ beta + noise
    train, test = own.split(X, y, Stream(SPLIT_SEED, SAMPLE_KIND).split(1000, N_TRAIN))
    sets = {"train": (X.iloc[train], y.iloc[train]), "test": (X.iloc[test], y.iloc[test])}
    return key.Inputs(X=X, y=y, beta=beta, noise=noise, sets=sets)


def y_mean(data):
    mean = data.y.mean()
    return key.Number(mean, mistakes={"The noise is missing.": mean - data.noise.mean()})


def train_mean(data):
    mistakes = {
        "Those are the test rows.": data.sets["test"][1].mean(),
        "That is the mean over all the rows.": data.y.mean(),
    }
    return key.Number(data.sets["train"][1].mean(), mistakes=mistakes)


@cache
def path(data):
    return islr6.best_subset(*data.sets["train"])


@cache
def curve(data, rows):
    return path(data).mse(*data.sets[rows])


def mse_at(data, size, rows, other_rows):
    (X, y), (X_train, y_train) = data.sets[rows], data.sets["train"]
    mse, names, n = curve(data, rows), path(data).at(size).predictors, len(y)
    through_zero = np.linalg.lstsq(X_train[names], y_train)[0]
    on_these, on_all = (
        islr6.best_subset(*both, size).at(size) for both in ((X, y), (data.X, data.y))
    )
    mistakes = {
        "That is the error on the other set of rows.": curve(data, other_rows)[size],
        "That is the sum of the squared errors. Take their mean.": mse[size] * n,
        "Divide by the number of rows, as it is.": mse[size] * n / (n - size - 1),
        R2: 1 - mse[size] / y.var(ddof=0),
        "That is for one predictor more or fewer. Do not count the intercept.": mse.reindex(
            [size - 1, size + 1]
        ).dropna(),
        "That comes from a fit with no intercept. Add one.": (
            (y - X[names] @ through_zero) ** 2
        ).mean(),
        "That is forward selection's model.": islr6.forward(X_train, y_train).mse(X, y)[size],
        "That comes from a fit to all the rows.": on_all.mse(X, y),
        "That comes from a fit to the test rows. Keep the training rows' predictors and slopes.": [
            islr6.least_squares(X[names], y).mse(X, y),
            on_these.mse(X, y),
        ],
    }
    return key.MSE(mse[size], mistakes=mistakes)


def lowest(values):
    size = values.idxmin()
    mistakes = {"If that is a position from `argmin`, mind that it counts from 0.": size - 1}
    return key.Count(size, mistakes=mistakes, otherwise="The curve is lowest at another size.")


def best(data):
    return path(data).at(curve(data, "test").idxmin())


def predictors(data):
    mistakes = {
        "Those are the real predictors. List the chosen model's.": data.X.columns[data.beta != 0]
    }
    return key.Predictors(data.X, best(data).predictors, mistakes=mistakes)


def r_squared(data, rows, other_rows):
    def ways(X, y):
        centres = y.mean(), data.sets["train"][1].mean()
        shares = [best(data).mse(X, y) / ((y - centre) ** 2).mean() for centre in centres]
        return [*(1 - share for share in shares), y.corr(best(data).predict(X)) ** 2]

    mistakes = {"That is for the other rows.": ways(*data.sets[other_rows])}
    return key.Number(*ways(*data.sets[rows]), mistakes=mistakes)


def distances(data):
    return np.sqrt(((path(data).coef[data.X.columns] - data.beta) ** 2).sum(axis=1))


def distance(data):
    least = distances(data).min()
    return key.Number(least, mistakes={"Take the square root.": least**2})


PARTS = [
    key.Part(
        "10a",
        starter="Make y from X, beta and noise. y_mean is its mean.",
        hints=["The product of a matrix and a vector is `@` in Python, and `%*%` in R."],
        y_mean=y_mean,
    ),
    key.Part(
        "10b",
        starter="Split X and y. train_mean is the mean of y over the training rows.",
        hints=["`train` and `test` hold positions, so use them with `.iloc`."],
        train_mean=train_mean,
    ),
    key.Part(
        "10c",
        starter="Fit each model with an intercept. train_mse is the training MSE with 10 "
        "predictors.",
        hints=["Give `best_subsets` the training rows alone. Then loop over the sizes and fit."],
        look_for=[
            "The plot has every size, and both axes have labels.",
            "The curve never rises, and you say why it cannot.",
            "You say whether this curve could choose a size.",
        ],
        train_mse=lambda data: mse_at(data, 10, "train", "test"),
    ),
    key.Part(
        "10d",
        starter="Plot the test MSE by size. test_mse is its value with 10 predictors.",
        hints=[
            "Fit nothing again. Each model keeps the slopes that it got from the training rows."
        ],
        look_for=[
            "The plot has every size, and both axes have labels.",
            "A close-up or a log scale shows the small differences among the larger models.",
            "You compare the curve with the training error, and with the variance of the noise.",
        ],
        test_mse=lambda data: mse_at(data, 10, "test", "train"),
    ),
    key.Part(
        "10e",
        starter="size is the number of predictors with the lowest test MSE, and test_mse is that "
        "MSE.",
        hints=[
            "Is that the number of real predictors? Look at how weak some of the true slopes are."
        ],
        words=True,
        size=lambda data: lowest(curve(data, "test")),
        test_mse=lambda data: mse_at(data, curve(data, "test").idxmin(), "test", "train"),
    ),
    key.Part(
        "10f",
        starter="predictors lists the names in the model from (e). train_r2 and test_r2 are its "
        "R².",
        hints=[
            "Put the true and the estimated slopes side by side, sorted by the true slope's size."
        ],
        look_for=[
            "You say which real predictors are missing, and which useless ones came in.",
            "You relate those mistakes to the size of the true slopes.",
            "You say why the two values of $R^2$ differ.",
        ],
        words=True,
        predictors=predictors,
        train_r2=lambda data: r_squared(data, "train", "test"),
        test_r2=lambda data: r_squared(data, "test", "train"),
    ),
    key.Part(
        "10g",
        starter="size is where the distance is lowest, and distance is its value there.",
        hints=[
            "A predictor that is left out still counts, with the estimate 0. The intercept does "
            "not."
        ],
        look_for=[
            "The plot has every size, with its minimum marked.",
            "You compare its shape and its minimum with those of the test MSE.",
            "You explain how errors in the slopes turn into errors of prediction.",
        ],
        words=True,
        size=lambda data: lowest(distances(data)),
        distance=distance,
    ),
]
