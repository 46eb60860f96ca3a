"""The key to the lab on subset selection."""

from functools import cache

import numpy as np

import islr6
from islr6.notebooks.keys import _held_out as held_out
from islr6.practice import key
from islr6.r import Stream

GUIDE = """
**Your own split and folds.** In a cell after the set-up, import what you need from
`sklearn.model_selection` and write
`X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=1)`, and the checks will use
those rows. Your folds go in `folds`, either as each player's fold number or as a splitter such as
`KFold(10, shuffle=True, random_state=0)`.

From R, paste the row numbers that `dput(train)` prints into `rows = np.array([...]) - 1`, and write
`y_train, y_test = y.iloc[rows], y.drop(y.index[rows])`. If your `train` is TRUE or FALSE for each
player, print `dput(which(train))`. Paste `dput(folds)` into `folds = np.array([...])`.

**In R,** these lines draw the set-up's rows and folds, after `na.omit(Hitters)`.

```r
RNGkind(sample.kind = "{SAMPLE_KIND}")
set.seed({VALIDATION_SEED}); train <- sample(c(TRUE, FALSE), 263, replace = TRUE)
set.seed({CV_SEED}); folds <- sample(rep(1:{N_FOLDS}, length = 263))
RNGkind(sample.kind = "default")
```
"""

LEAK = (
    "That is what you get if the subsets are chosen on all the players. Search the training rows."
)
FULL = "That is the full model, which always has the lowest error on the rows that were fitted."
BY_FORWARD = "That is for forward selection, which is a sound stand-in for the best subsets."
OTHER_SIZE = "The curve is lowest at another size. Count predictors only, without the intercept."

X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
n, p = X.shape
everyone, sizes = np.arange(n), np.arange(p + 1)


def inputs(own, SAMPLE_KIND="Rejection", VALIDATION_SEED=1, CV_SEED=1, N_FOLDS=10):
    is_training = Stream(VALIDATION_SEED, SAMPLE_KIND).sample(2, n, replace=True) == 0
    train, test = own.split(X, y, (everyone[is_training], everyone[~is_training]))
    folds = own.folds(y, Stream(CV_SEED, SAMPLE_KIND).folds(n, N_FOLDS))
    return key.Inputs(train=train, test=test, folds=folds)


@cache
def search(method=islr6.best_subset, rows=tuple(everyone)):
    return method(X.iloc[list(rows)], y.iloc[list(rows)])


def least_squares(predictors, intercept=True):
    """The misses of least squares on these predictors, as `_held_out` wants them."""
    design = np.column_stack([np.full(n, float(intercept)), X[list(predictors)]])
    salary = y.to_numpy()
    return lambda train, test: (
        salary[test] - design[test] @ np.linalg.lstsq(design[train], salary[train])[0]
    )


def residuals(predictors, intercept=True):
    return least_squares(predictors, intercept)(everyone, everyone)


def rss(predictors, intercept=True):
    return np.sum(residuals(predictors, intercept) ** 2)


def rss_answer(predictors):
    right = rss(predictors)
    mistakes = {
        "That is the MSE. RSS is the sum of the squares, and not their mean.": right / n,
        "That is a root. Give the sum of the squares itself.": [right**0.5, (right / n) ** 0.5],
        "That model has no intercept.": rss(predictors, intercept=False),
        "That is the sum of squares that the model explains. Give what is left.": rss([]) - right,
        "That is the total sum of squares, which is the RSS of the intercept alone.": rss([]),
    }
    return key.Number(right, mistakes=mistakes)


def full_cv_mse(data):
    misses, plain = least_squares(X), least_squares(X, intercept=False)
    mistakes = {
        "That model has no intercept.": held_out.averages(held_out.in_folds(plain, data.folds)),
        held_out.SWAPPED: held_out.averages([misses(test, train) for train, test in data.folds]),
        **held_out.unshuffled(misses, n),
    }
    return held_out.cv_mse(misses, data.folds, mistakes)


def greedy(size, score):
    """Keep adding the predictor with the lowest `score(current, name)`."""
    current = []
    for _ in range(size):
        current.append(min(X.columns.drop(current), key=lambda name: score(current, name)))
    return current


def subset(method, size):
    path = search(method)
    searches = {
        "Those are the best subset.": islr6.best_subset,
        "Those come from forward selection.": islr6.forward,
        "Those come from backward selection.": islr6.backward,
    }
    mistakes = {sentence: search(other).at(size).predictors for sentence, other in searches.items()}
    mistakes |= {
        "Those do best one at a time. Score each together with the others in the model.": (
            greedy(size, lambda current, name: rss([name]))
        ),
        "That is one predictor short. The intercept does not count.": path.at(size - 1).predictors,
        "That is one predictor too many.": path.at(size + 1).predictors,
    }
    if method is islr6.forward:
        mistakes |= {
            "That adds the predictor with the highest RSS. Take the lowest.": greedy(
                size, lambda current, name: -rss([*current, name])
            ),
            "That comes from fits with no intercept.": greedy(
                size, lambda current, name: rss([*current, name], intercept=False)
            ),
            "That adds the predictor most correlated with the residuals. Refit the whole model "
            "with each candidate.": greedy(
                size, lambda current, name: -abs(np.corrcoef(X[name], residuals(current))[0, 1])
            ),
        }
    return key.Predictors(X, path.at(size).predictors, mistakes=mistakes)


def wrong_variances():
    full, small = search().rss[p], search().rss[3]
    return {
        "That estimate of σ² does not divide the RSS by n − p − 1.": full
        / np.array([n, n - 1, n - p, n - 2]),
        "That takes σ² from the smaller model. Use the full model's for every size.": small
        / np.array([n, n - 3, n - 4]),
        "That takes the variance of the salaries for σ². Use the full model's residuals.": np.array(
            [y.var(), y.var(ddof=0)]
        ),
        "That uses σ where σ² is wanted.": np.sqrt([full / (n - p - 1)]),
    }


def error_variance():
    return search().rss[p] / (n - p - 1)


def cp_of_three(_):
    right, variance = search().rss[3], error_variance()
    mistakes = {
        sentence: (right + 2 * 3 * wrong) / n for sentence, wrong in wrong_variances().items()
    }
    mistakes |= {
        "That is the training MSE. Add the charge for the predictors.": right / n,
        "That leaves out the 2 in the charge.": (right + 3 * variance) / n,
        "That charges for all 19 predictors. Charge for those in the model.": (
            (right + 2 * p * variance) / n
        ),
        "Divide the whole sum by n.": [
            right + 6 * variance,
            right + 6 * variance / n,
            right / n + 6 * variance,
        ],
    }
    remarks = {
        "That counts the intercept too, which adds the same to every size.": (
            (right + 2 * 4 * variance) / n
        ),
        "That is R's form of Cp, which ranks the models alike.": islr6.cp(search())[3],
    }
    return key.Number((right + 2 * 3 * variance) / n, mistakes=mistakes, remarks=remarks)


def size_by(criterion):
    chosen = islr6.choices(search())
    mistakes = {FULL: p}
    if criterion == "BIC":
        mistakes["That is Cp's choice. BIC charges log n where Cp charges 2."] = chosen["Cp"]
    return key.Count(chosen[criterion], mistakes=mistakes, otherwise=OTHER_SIZE)


def selection(size, method=islr6.best_subset, leaks=False):
    """The misses of a search that sees the training rows, or if it `leaks`, all the rows."""

    def misses(train, test):
        path = search(method, tuple(everyone if leaks else train))
        return least_squares(path.at(size).predictors)(train, test)

    return misses


def errors(folds, size, **how):
    return held_out.averages(held_out.in_folds(selection(size, **how), folds))


def best_size(folds):
    def lowest(**how):
        return np.argmin([errors(folds, size, **how) for size in sizes], axis=0)

    # A size alone could match a mistake by chance, so the MSE is left to name it.
    return key.Count(
        *lowest(), remarks={BY_FORWARD: lowest(method=islr6.forward)}, otherwise=OTHER_SIZE
    )


def at_size(folds, size):
    """The size, the mistakes and the remarks for a held-out MSE."""
    size = int(np.clip(size, 0, p))
    others = [errors(folds, other) for other in sizes if other != size]
    mistakes = {
        LEAK: [
            *errors(folds, size, leaks=True),
            *errors(folds, size, leaks=True, method=islr6.forward),
        ],
        "That is the MSE of another size than the one that you gave.": np.ravel(others),
    }
    return size, mistakes, {BY_FORWARD: errors(folds, size, method=islr6.forward)}


def validation_mse(data, size):
    size, mistakes, remarks = at_size([(data.train, data.test)], size)
    return held_out.validation_mse(
        selection(size), data.train, data.test, mistakes, remarks=remarks
    )


def cv_mse(data, size):
    size, mistakes, remarks = at_size(data.folds, size)
    return held_out.cv_mse(selection(size), data.folds, mistakes, remarks=remarks)


def one_se_sizes(data, method):
    """The one-SE rule's size, with either average of the folds and either divisor in their SD."""
    by_size = [held_out.in_folds(selection(size, method), data.folds) for size in sizes]
    found = []
    for curve in np.transpose([held_out.averages(by_fold) for by_fold in by_size]):
        means = [np.mean(misses**2) for misses in by_size[curve.argmin()]]
        for ddof in 0, 1:
            limit = curve.min() + np.std(means, ddof=ddof) / len(means) ** 0.5
            found.append(np.argmax(curve <= limit))
    return [*found, islr6.cross_validate(method, X, y, data.folds).one_se]


def one_se(data):
    return key.Count(
        *one_se_sizes(data, islr6.best_subset),
        remarks={BY_FORWARD: one_se_sizes(data, islr6.forward)},
        otherwise="The rule takes another size. It wants the smallest whose error is at most the "
        "lowest error plus the SE at that lowest point.",
    )


PARTS = [
    key.Part(
        "subsets 1",
        task="""Write `rss_of`, which fits least squares with an intercept to a list of predictors,
            and gives its **residual sum of squares** (RSS). The next parts are built on it. Then
            compare the full model's training MSE, which is RSS divided by $n$, with its
            cross-validated MSE on `folds`. Look at the signs of its slopes, too.""",
        starter="""full_rss is the RSS with all the predictors, on all the players.
            cv_mse is that model's cross-validated MSE.""",
        code='''
            def rss_of(predictors):
                """The RSS of least squares on a list of names, such as ["Hits", "Walks"]."""
                design = ...  # a column of ones, and then those columns of X
                residuals = ...
                return ...
        ''',
        hints=[
            "`np.column_stack` puts columns side by side, and `np.linalg.lstsq(design, y)[0]` has "
            "the coefficients. Give `X` a list of names, as in `X[list(predictors)]`.",
            "Use your loop from the resampling lab, or "
            "`islr6.cross_validate(islr6.least_squares, X, y, folds).mse`. The slopes are in "
            "`islr6.least_squares(X, y).coef`.",
        ],
        words=True,
        full_rss=lambda _: rss_answer(X.columns),
        cv_mse=full_cv_mse,
    ),
    key.Part(
        "subsets 2",
        task="""Find the best three predictors yourself, by trying every set of three. For larger
            sizes there are far more sets, so let a library find the best subset of every size, and
            see that it agrees with you at three.""",
        starter="""three lists the names of the best three predictors, and three_rss is their RSS.
            seven lists the best seven.""",
        code="""
            for names in combinations(X.columns, 3):
                ...
        """,
        hints=[
            "Keep the lowest RSS so far, and the names that gave it. Or let "
            "`min(..., key=rss_of)` do the whole loop.",
            "After `best = islr6.best_subset(X, y)`, `best.at(7).predictors` has the names, and "
            "`plots.membership(best)` charts them all. R's `regsubsets` needs `nvmax = 19`.",
        ],
        words=True,
        three=lambda _: subset(islr6.best_subset, 3),
        three_rss=lambda _: rss_answer(search().at(3).predictors),
        seven=lambda _: subset(islr6.best_subset, 7),
    ),
    key.Part(
        "subsets 3",
        task=r"""Compute **Mallows' Cp** for the best subset of each size $k$, and plot it:

            $$
            C_p = \frac{\mathrm{RSS} + 2k\hat\sigma^2}{n}.
            $$

            Here $\hat\sigma^2$ estimates the variance of the errors. It is the full model's RSS
            divided by its residual degrees of freedom, $n - p - 1$. For **BIC**, put $\log n$ in
            place of the 2. Then let a library give all four criteria, and compare its choices.""",
        starter="""variance is your estimate of σ², and cp_three is Cp for the best three.
            cp_size and bic_size are the numbers of predictors that Cp and BIC choose.""",
        code="""
            variance = ...


            def cp(rss, k):
                return ...
        """,
        hints=[
            "`islr6.best_subset(X, y).rss` is a Series with the RSS of each size, from 0 up. Its "
            "`.index` has the sizes, and `.idxmin()` gives the size at which a Series is lowest.",
            "`islr6.choices(best)` gives the four choices, and `plots.criteria(best)` draws them. "
            "They use R's scales, so compare where the curves are lowest, and not their heights.",
        ],
        words=True,
        variance=lambda _: key.Number(error_variance(), mistakes=wrong_variances()),
        cp_three=cp_of_three,
        cp_size=lambda _: size_by("Cp"),
        bic_size=lambda _: size_by("BIC"),
    ),
    key.Part(
        "subsets 4",
        task="""Write forward selection, starting with a single step. Let a library do backward
            selection. Then compare both with the best subsets, at size 7 and by their RSS.""",
        starter="""first is the name of the predictor that forward selection adds first.
            forward lists its first seven, and backward the seven that backward selection keeps.""",
        code='''
            def best_addition(current):
                """The predictor that lowers RSS most when it joins the list current."""
                candidates = ...
                return ...


            order = []  # the predictors, in the order in which they are added
        ''',
        hints=[
            "Score a candidate by `rss_of([*current, name])`, and pass over those that are in "
            "`current` already. Append each winner to `order`.",
            "`islr6.backward(X, y)` gives a model of each size, as `best_subset` does. "
            "scikit-learn's `SequentialFeatureSelector` ranks by cross-validation, not by RSS.",
        ],
        words=True,
        first=lambda _: key.Predictors(X, search(islr6.forward).at(1).predictors),
        forward=lambda _: subset(islr6.forward, 7),
        backward=lambda _: subset(islr6.backward, 7),
    ),
    key.Part(
        "subsets 5",
        task="""Find the best subset of each size, and plot its training MSE and its validation MSE.
            Decide first which players the search may see. Then try another `VALIDATION_SEED`, and
            see whether the choice holds.""",
        starter="size is the number of predictors with the lowest validation MSE, and mse is that "
        "MSE.",
        hints=[
            "The search is part of the fit, so run it again on `X[train]` and `y[train]`.",
            "A search's `.mse(X[test], y[test])` gives the error of every size on those rows. In "
            "R, multiply the columns of `model.matrix` by `coef(fit, size)`.",
        ],
        words=True,
        size=lambda data: best_size([(data.train, data.test)]),
        mse=validation_mse,
    ),
    key.Part(
        "subsets 6",
        task=r"""Repeat part 5 with each fold held out in turn, and average the errors of each size.
            Then see that a library agrees. Also apply the **one-standard-error rule**, which takes
            the smallest model whose error is within one SE of the lowest. That SE is the standard
            deviation of the $K$ folds' MSEs at the lowest point, divided by $\sqrt K$.""",
        starter="""size counts the predictors at the lowest CV error, and cv_mse is that error.
            one_se is the size that the one-standard-error rule takes.""",
        code="""
            fold_errors = []  # for each fold, the held-out MSE of every size
        """,
        hints=[
            "In fold `k`, search the players with `folds != k`, and score those with `folds == k`. "
            "The folds may well choose different predictors.",
            "`cv = islr6.cross_validate(islr6.best_subset, X, y, folds)` has `.mse`, `.best` and "
            "`.one_se`, and `plots.cv_curve(cv)` draws it.",
        ],
        look_for=[
            "The search for subsets is repeated inside every fold.",
            "The final model is the best subset of the chosen size on all the players.",
            "You say how flat the curve is near its lowest point.",
        ],
        words=True,
        size=lambda data: best_size(data.folds),
        cv_mse=cv_mse,
        one_se=one_se,
    ),
]
