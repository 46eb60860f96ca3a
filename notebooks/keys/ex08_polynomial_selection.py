"""The key to exercise 8."""

from functools import cache

import numpy as np
import pandas as pd

import islr6
from islr6.practice import key
from islr6.r import Stream

GUIDE = """
**Your own draws.** Put them in `x` and `noise`, as in `x = rng.normal(size=100)`, write
`X = powers(x)`, and the checks will use them. Your coefficients go in `CUBIC` and `SEVENTH`, and
your folds in `folds`, as in `folds = KFold(10, shuffle=True, random_state=0)`. From R, save the
draws with `write.csv(data.frame(x, noise), "draws.csv")`, and read them with pandas.

**In scikit-learn,** pass `cv=PredefinedSplit(folds)` to use the set-up's folds. The `alpha` of
`Lasso`, after a `StandardScaler`, is our λ.

**In R,** glmnet's `lambda` is our λ too. These lines draw the same data, and the same folds for the
`foldid` of `cv.glmnet`.

```r
RNGkind(sample.kind = "{SAMPLE_KIND}")
set.seed({DATA_SEED}); x <- rnorm(100); noise <- rnorm(100)
set.seed({CUBIC_CV_SEED}); folds <- sample(rep(1:{N_FOLDS}, length = 100))
set.seed({SEVENTH_CV_SEED}); seventh_folds <- sample(rep(1:{N_FOLDS}, length = 100))
RNGkind(sample.kind = "default")
```
"""

NAMES = ["X", "X²", "X³", "X⁴", "X⁵", "X⁶", "X⁷", "X⁸", "X⁹", "X¹⁰"]
UNSCALED = "That comes from unscaled powers. Standardise them first."
EXACT = (
    "Fit again with `LassoLars`, which is exact. In R, give glmnet a `lambda` that holds your "
    "value, with `thresh = 1e-14` and `maxit = 1e8`."
)
UNKNOWN = (
    "No fit that the check knows gives that, but on these powers a solver may stop almost "
    f"anywhere. See that the powers are standardised. {EXACT}"
)
CLAMPED = (
    "That is where glmnet's default path ends, above this λ. Asked for a smaller one, glmnet "
    "returns its last model, so give it a `lambda` that goes down to yours."
)


def inputs(
    own,
    DATA_SEED=123,
    CUBIC=(10, -5, 6, 3),
    SEVENTH=(10, 5),
    CUBIC_CV_SEED=1,
    SEVENTH_CV_SEED=2,
    SAMPLE_KIND="Rounding",
    N_FOLDS=5,
):
    stream = Stream(DATA_SEED)
    x, noise = own.array("x", stream.rnorm(100)), own.array("noise", stream.rnorm(100))
    X = pd.DataFrame(x[:, None] ** np.arange(1, 11), columns=NAMES)
    truth = {
        "cubic": pd.Series(CUBIC[1:], NAMES[:3]),
        "seventh": pd.Series(SEVENTH[1:], ["X⁷"]),
    }
    intercepts = {"cubic": CUBIC[0], "seventh": SEVENTH[0]}
    y = {
        name: intercepts[name] + X[slopes.index] @ slopes + noise for name, slopes in truth.items()
    }
    folds, seventh_folds = (
        own.folds(y["cubic"], Stream(seed, SAMPLE_KIND).folds(100, N_FOLDS), name)
        for name, seed in (("folds", CUBIC_CV_SEED), ("seventh_folds", SEVENTH_CV_SEED))
    )
    if "folds" in own.used and "seventh_folds" not in own.used:
        seventh_folds = folds
    return key.Inputs(
        x=x, noise=noise, X=X, y=y, truth=truth, folds=folds, seventh_folds=seventh_folds
    )


def x_mean(data):
    mistakes = {
        "That is the mean of the noise.": data.noise.mean(),
        "That is the mean of the distribution. Work out that of your sample.": 0,
    }
    return key.Number(data.x.mean(), mistakes=mistakes)


def x_sd(data):
    mistakes = {
        "That is the variance.": [data.x.var(), data.x.var(ddof=1)],
        "That is the SD of the distribution. Work out that of your sample.": 1,
    }
    return key.Number(data.x.std(), data.x.std(ddof=1), mistakes=mistakes)


def y_mean(data):
    mean = data.y["cubic"].mean()
    return key.Number(mean, mistakes={"The noise is missing.": mean - data.noise.mean()})


@cache
def picks(data, response, criterion, search):
    """The models that a criterion may choose. BIC has R's form and the book's."""
    path = search(data.X, data.y[response])
    book = [islr6.bic(path, "book").idxmin()] if criterion == "BIC" else []
    return [path.at(size).predictors for size in [islr6.choices(path)[criterion], *book]]


def size(data, response, criterion):
    sizes = np.array([len(m) for m in picks(data, response, criterion, islr6.best_subset)])
    mistakes = {
        "If that is a position from `argmin` or `argmax`, mind that they count from 0.": sizes - 1,
        "If you counted the intercept, leave it out.": sizes + 1,
    }
    return key.Count(*sizes, mistakes=mistakes, otherwise="Another size is chosen.")


def terms(data, search, criterion="BIC", response="cubic"):
    exact = picks(data, response, criterion, islr6.best_subset)[0]
    mistakes = {"That is best subset's model. This search moves one term at a time.": exact}
    return key.Predictors(data.X, *picks(data, response, criterion, search), mistakes=mistakes)


def mistaken(data, response, penalty):
    """The slopes, in the data's units, that two common mistakes give."""
    from sklearn.linear_model import Lasso

    X, y = data.X, data.y[response]
    found = {UNSCALED: pd.Series(Lasso(penalty).fit(X, y).coef_, NAMES)}
    if (default := islr6.r.glmnet(X, y)).values[-1] > 1.1 * penalty:
        found[CLAMPED] = default.at(penalty).coef[NAMES]
    return found


def slope(data, response, term):
    X, y = data.X, data.y[response]
    slopes = key.lassos(X, y, 0.1)[term]
    true_terms = data.truth[response].index
    mistakes = {sentence: wrong[term] for sentence, wrong in mistaken(data, response, 0.1).items()}
    mistakes |= {
        "That slope is per SD. Divide it by the term's SD.": slopes * X[term].std(ddof=0),
        "That is the true slope. Give the lasso's estimate of it.": data.truth[response][term],
        "That is the slope from least squares. Fit with the penalty.": [
            islr6.least_squares(X[names], y).coef[term] for names in (true_terms, NAMES)
        ],
    }
    is_close = np.isclose(slopes, slopes[0], rtol=0.1)  # the first is exact
    short = f"Your code is sound, but its solver stopped well short of the minimum. {EXACT}"
    return key.Number(
        *slopes[is_close],
        remarks={short: slopes[~is_close]},
        tolerance=0.005,
        mistakes=mistakes,
        unsure=UNKNOWN,
        near=0.1 if is_close.all() else 1,  # where some stop far off, others stop anywhere
    )


def kept(data, response, penalty):
    X = data.X
    slopes = key.lassos(X, data.y[response], penalty)
    sound = [X.columns[row] for row in slopes.to_numpy() != 0]
    spread = max(len(set(names) ^ set(sound[0])) for names in sound)
    wrong = mistaken(data, response, penalty)
    mistakes = {sentence: fit.index[fit != 0] for sentence, fit in wrong.items()}
    mistakes["Those are the true terms. List those that your lasso keeps."] = data.truth[
        response
    ].index
    # Solvers differ over a term whose slope is nearly zero, but not over one that does real work.
    per_sd = (slopes * X.std()).abs()
    needed = X.columns[(0.05 * per_sd.max(axis=1) < per_sd.T).all(axis=1)]
    return key.Predictors(
        X, *sound, mistakes=mistakes, slack=1, needed=needed, unsure=UNKNOWN, near=3 + spread
    )


PARTS = [
    key.Part(
        "8a",
        starter="x_mean and x_sd are the mean and the standard deviation of x. Look at noise too.",
        hints=["What mean and standard deviation should standard normal values have?"],
        x_mean=x_mean,
        x_sd=x_sd,
    ),
    key.Part(
        "8b",
        starter="Make y from x and noise, and plot it against x. y_mean is its mean.",
        hints=["In Python a power is `x**2`. The sign `^` means something else."],
        y_mean=y_mean,
    ),
    key.Part(
        "8c",
        starter="""cp_size, bic_size and adjr2_size count the terms that each criterion chooses.
            bic_terms lists the terms of BIC's model, as in ["X^4", "X^9"].""",
        hints=[
            "`itertools.combinations` lists the subsets of one size. Keep the one with the lowest "
            "RSS.",
            "Adjusted $R^2$ should be high, and the other two low. R's `poly` needs `raw = TRUE`.",
        ],
        look_for=[
            "Each criterion is plotted against the size, with its choice marked.",
            "You give the coefficients, and compare them with the true ones.",
            "You explain any disagreement by the price that each criterion charges for a term.",
        ],
        words=True,
        cp_size=lambda data: size(data, "cubic", "Cp"),
        bic_size=lambda data: size(data, "cubic", "BIC"),
        adjr2_size=lambda data: size(data, "cubic", "Adjusted R²"),
        bic_terms=lambda data: terms(data, islr6.best_subset),
    ),
    key.Part(
        "8d",
        starter="""forward_terms and backward_terms list the terms that BIC chooses in each search.
            forward_cp_terms and backward_cp_terms list those that Cp chooses.""",
        hints=["Each step is judged by the training RSS. The criteria come in only at the end."],
        look_for=[
            "You give the choices of all three criteria for both searches, with plots.",
            "You say whether each search passes through the true model on its way.",
            "You explain a difference from (c) by a step that the search could not take back.",
        ],
        words=True,
        forward_terms=lambda data: terms(data, islr6.forward),
        backward_terms=lambda data: terms(data, islr6.backward),
        forward_cp_terms=lambda data: terms(data, islr6.forward, "Cp"),
        backward_cp_terms=lambda data: terms(data, islr6.backward, "Cp"),
    ),
    key.Part(
        "8e",
        starter="""fixed_slope is the slope of X itself at λ = 0.1, in the data's own units.
            chosen is the λ that your cross-validation chose, and terms lists those kept there.""",
        hints=[
            "After a `StandardScaler`, divide each slope by its column's SD. glmnet does that for "
            "you.",
            "If the curve is still falling at one end of your grid, widen the grid.",
        ],
        look_for=[
            "The error is plotted against log λ, with the choice marked.",
            "You compare the terms and their coefficients with the true ones.",
            "You say why a λ that predicts well may keep terms that are not real.",
        ],
        words=True,
        fixed_slope=lambda data: slope(data, "cubic", "X"),
        chosen=lambda data: key.ChosenLasso(data.X, data.y["cubic"], data.folds, "terms"),
        terms=lambda data, chosen: kept(data, "cubic", chosen),
    ),
    key.Part(
        "8f",
        starter="""cp_size, bic_size and adjr2_size are as in (c), and chosen and terms as in (e).
            fixed_slope is the lasso's slope of X^7 at λ = 0.1, in the data's own units.
            forward_cp_terms is as in (d). The Python edition asks for it, and for no sizes.""",
        hints=[
            "Make your code from (c) and (e) into functions of the response, and call them again."
        ],
        look_for=[
            "You say which methods find the true term, and what each keeps beside it.",
            "You compare each estimate of its slope with the true one.",
            "You explain why the lasso's estimate differs from that of least squares.",
        ],
        words=True,
        cp_size=lambda data: size(data, "seventh", "Cp"),
        bic_size=lambda data: size(data, "seventh", "BIC"),
        adjr2_size=lambda data: size(data, "seventh", "Adjusted R²"),
        fixed_slope=lambda data: slope(data, "seventh", "X⁷"),
        chosen=lambda data: key.ChosenLasso(data.X, data.y["seventh"], data.seventh_folds, "terms"),
        terms=lambda data, chosen: kept(data, "seventh", chosen),
        forward_cp_terms=lambda data: terms(data, islr6.forward, "Cp", "seventh"),
    ),
]
