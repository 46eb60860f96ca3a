"""The key to the lab on ridge and the lasso."""

from functools import cache

import numpy as np

import islr6
from islr6.notebooks.keys import _hitters
from islr6.notebooks.keys._hitters import ALL_ROWS, SCALED_ON_ALL, UNSCALED, standardised
from islr6.notebooks.keys._test_errors import Errors
from islr6.notebooks.keys._vectors import Numbers
from islr6.practice import Verdict, key, typed
from islr6.r import Stream, cv_glmnet

GUIDE = (
    """
In parts 1 to 3 you write the methods in NumPy, and in parts 4 to 6 you use a library. Allow about
an hour. An SD may have either divisor, n or n − 1.
"""
    + _hitters.OWN_ROWS
    + """
**In R,** these lines draw the set-up's rows, and its folds for the `foldid` of `cv.glmnet`.

```r
hitters <- na.omit(ISLR2::Hitters)
set.seed({SPLIT_SEED}); train <- sample(263, {N_TRAIN})
set.seed({CV_SEED}); folds <- sample(rep(1:{N_FOLDS}, length = {N_TRAIN}))
```
"""
)

SET_UP = """
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold, PredefinedSplit
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
"""

RIDGE, LASSO = 10, 5000  # the tasks' penalties, in the book's units
TRIAL, TRIAL_THRESHOLD = np.array([-7, -2, 0.5, 3, 10]), 2.5
PASSES = 1000

UNPENALISED = "Those are the slopes of least squares. Apply the penalty."
THRESHOLD = "The threshold is not λ/(2n), where n counts the training players."
NOT_DIVIDED = "The sums were not divided by n, so they are not slopes yet."
RULES = {
    "That is hard thresholding. The values that survive must move towards zero too.": (
        lambda v, t: v * (abs(v) > t)
    ),
    "The negative values were all set to zero. A large one should survive, with its sign.": (
        lambda v, t: np.maximum(v - t, 0)
    ),
    "The signs were lost. Shrink the size, and then put the sign back.": (
        lambda v, t: np.maximum(abs(v) - t, 0)
    ),
    "The small values went past zero. They must stop there.": lambda v, t: v - np.sign(v) * t,
    "Nothing was taken off. Move each value towards zero by the threshold.": lambda v, t: v,
}


def inputs(own, SPLIT_SEED=1, N_TRAIN=131, CV_SEED=1, N_FOLDS=10):
    X, y, train, test = _hitters.split(own, SPLIT_SEED, N_TRAIN)
    folds = own.folds(y.iloc[train], Stream(CV_SEED).folds(len(train), N_FOLDS))
    training = {"X_train": X.iloc[train], "y_train": y.iloc[train], "n": len(train)}
    return key.Inputs(X=X, y=y, train=train, test=test, folds=folds, **training)


def ridge(z, y, penalty=RIDGE):
    return np.linalg.solve(z.T @ z + penalty * np.eye(z.shape[1]), z.T @ y)


def soft(value, threshold):
    return np.sign(value) * np.maximum(abs(value) - threshold, 0)


def centred(y):
    return (y - y.mean()).to_numpy()


def on_other_rows(data, fit):
    """What `fit(z, y)` gives when the table or its scaling comes from the wrong rows."""
    X, y, X_train, y_train = data.X, centred(data.y), data.X_train, centred(data.y_train)
    early = [standardised(X_train, X, ddof) for ddof in (0, 1)]
    return {
        ALL_ROWS: [fit(standardised(X, ddof=ddof), y) for ddof in (0, 1)],
        SCALED_ON_ALL: [fit(table, y_train) for z in early for table in (z, z - z.mean(axis=0))],
    }


def ridge_slopes(data):
    tables, y = [standardised(data.X_train, ddof=ddof) for ddof in (0, 1)], centred(data.y_train)
    sound, raw = [ridge(z, y) for z in tables], data.X_train.to_numpy(float)
    units = data.n / y.std(), data.n, 2 * data.n
    mistakes = {
        UNPENALISED: [np.linalg.lstsq(z, y)[0] for z in tables],
        UNSCALED: [ridge(standardised(raw, ddof=None), y), ridge(raw, y)],
        "λ was added to every entry of ZᵀZ. Add it along the diagonal only.": [
            np.linalg.solve(z.T @ z + RIDGE, z.T @ y) for z in tables
        ],
        "That λ is in other units. Add 10 to the diagonal of ZᵀZ, which is not divided by n.": [
            ridge(z, y, RIDGE * unit) for z in tables for unit in units
        ],
        "Those slopes are in the data's own units. Give those of the standardised predictors.": [
            sound[ddof] / raw.std(axis=0, ddof=ddof) for ddof in (0, 1)
        ],
        "The first of those is the intercept. Give the slopes alone.": [
            np.r_[data.y_train.mean(), slopes] for slopes in sound
        ],
        "The intercept was penalised. Leave the column of ones out of Z, and centre y instead.": [
            np.r_[data.y_train.sum() / (data.n + RIDGE), slopes] for slopes in sound
        ],
    }
    return Numbers(*sound, mistakes=mistakes | on_other_rows(data, ridge))


def ridge_prediction(data):
    lost = data.y_train.mean() * RIDGE / (data.n + RIDGE)
    sentence = "The intercept was penalised too. It should be the mean training salary."
    return _hitters.prediction(data, ridge, lambda ddof, right: [(sentence, right - lost)])


def trial():
    mistakes = {text: rule(TRIAL, TRIAL_THRESHOLD) for text, rule in RULES.items()}
    return Numbers(soft(TRIAL, TRIAL_THRESHOLD), mistakes=mistakes)


def one_step(data, step, slips):
    """The slopes `step(z, y, divisor, threshold, rule)`. `slips` has other steps, by sentence."""
    y, n, threshold = centred(data.y_train), data.n, LASSO / (2 * data.n)
    tables = [standardised(data.X_train, ddof=ddof) for ddof in (0, 1)]
    sound = [step(z, y, n, threshold, soft) for z in tables]
    # With pandas' or R's SD, zᵀz is n − 1.
    sound += [step(tables[1], y, n - 1, LASSO / (2 * count), soft) for count in (n, n - 1)]
    others = 1, 2, n, 2 * len(data.y), 2 / n
    mistakes = {
        THRESHOLD: [step(z, y, n, LASSO / other, soft) for z in tables for other in others],
        NOT_DIVIDED: [step(z, y, 1, threshold, soft) for z in tables],
        **{s: [step(z, y, n, threshold, rule) for z in tables] for s, rule in RULES.items()},
        **{s: [slip(z, y, n, threshold, soft) for z in tables] for s, slip in slips.items()},
        **on_other_rows(data, lambda z, y: step(z, y, len(y), LASSO / (2 * len(y)), soft)),
    }
    return Numbers(*sound, mistakes=mistakes)


def each_alone(z, y, divisor, threshold, rule):
    return rule(z.T @ y / divisor, threshold)


def descend(z, y, divisor, threshold, rule, passes=1, clears=True):
    """Coordinate descent from zero. Unless it `clears` a slope, that slope stays in the fit."""
    gram, alone, beta = z.T @ z / divisor, z.T @ y / divisor, np.zeros(z.shape[1])
    for _ in range(passes):
        for j in range(len(beta)):
            beta[j] *= not clears
            beta[j] = rule(alone[j] - gram[j] @ beta, threshold)
    return beta


def first_pass(data):
    together = "Every slope was fitted to the same residuals. Use each new slope for the next one."
    return one_step(data, descend, {together: each_alone})


def settled(data):
    y, n, threshold = centred(data.y_train), data.n, LASSO / (2 * data.n)
    tables = [standardised(data.X_train, ddof=ddof) for ddof in (0, 1)]

    def exact(penalty):
        return islr6.lasso(data.X_train, y, [penalty], units="book").at(penalty).standardised

    ways = [(0, n, n), (1, n, n), (1, n - 1, n), (1, n - 1, n - 1)]
    sound = [descend(tables[d], y, k, LASSO / (2 * m), soft, PASSES) for d, k, m in ways]
    mistakes = {
        "Predictor j's own slope was left in the fit. Take it out before you refit it.": [
            descend(z, y, n, threshold, soft, PASSES, clears=False) for z in tables
        ],
        "Those are the slopes after one pass. Start each pass from the last one's slopes.": [
            descend(z, y, n, threshold, soft) for z in tables
        ],
        THRESHOLD: [exact(2 * LASSO).to_numpy(), exact(LASSO * n / len(data.y)).to_numpy()],
        UNPENALISED: [np.linalg.lstsq(z, y)[0] for z in tables],
    }
    return Numbers(*sound, exact(LASSO).to_numpy(), mistakes=mistakes, within=0.05)


def ridge_cv_mse(data):
    training, penalty = (data.X_train, data.y_train), RIDGE * data.y_train.std(ddof=0) / data.n
    # glmnet stops at a place that depends on its grid.
    grids = [penalty], [2 * penalty, penalty], [penalty, penalty / 2]
    curves = [cv_glmnet(*training, data.folds, 0, grid).mse for grid in grids]
    curves.append(islr6.cross_validate(islr6.ridge, *training, data.folds, lambdas=[penalty]).mse)
    remark = "That holds glmnet's λ fixed over the folds, so scikit-learn's error differs a little."
    remarks = {remark: [curve[penalty] for curve in curves]}
    return _hitters.cv_mse(*training, data.folds, "folds", ridge, remarks=remarks)


@cache
def holdout(data, method):
    grid = {"lambdas": np.logspace(-3, 4, 141)} if method == "ridge" else {}
    return Errors(method, data.X, data.y, data.train, data.test, data.folds, grid)


def penalised(answer):
    """`answer`, for a λ that is not zero."""
    zero = Verdict("wrong", "At λ = 0 the fit is least squares. Search a grid of positive values.")
    return key.Judged(lambda v, given: answer.judge(v, given) if typed.number(v) else zero)


def final_lasso(data, chosen):
    from sklearn.linear_model import Lasso

    X, y, training = data.X, data.y, (data.X_train, data.y_train)

    def kept(X, y, penalty):
        return islr6.lasso(X, y, [penalty]).at(penalty).predictors

    def unscaled(**solver):
        return X.columns[Lasso(chosen, **solver).fit(X, y).coef_ != 0]

    if chosen <= 0:
        raise typed.Unreadable("This cannot be judged until `chosen` is put right.")
    exact = kept(X, y, chosen)
    if len(exact) in (0, X.shape[1]):  # that takes no work to say, unless the folds choose it
        best = islr6.cross_validate(islr6.lasso, *training, data.folds).best
        if exact != kept(X, y, best):
            raise typed.Unreadable("That λ keeps all or none. Is it your CV curve's lowest point?")
    mistakes = {
        "Those come from the training players. Refit on all of them.": kept(*training, chosen),
        "Those are the predictors that it drops.": X.columns.difference(exact),
        UNSCALED: unscaled(max_iter=100_000),
        f"{UNSCALED} The fit also stopped early, so raise `max_iter`.": unscaled(),
    }
    sound = [X.columns[slopes != 0] for slopes in key.lassos(X, y, chosen).to_numpy()]
    otherwise = "A lasso at your `chosen` keeps others. Check its rows, its scaling and λ's units."
    return key.Predictors(X, *sound, mistakes=mistakes, otherwise=otherwise)


PARTS = [
    key.Part(
        "shrinkage 1",
        task="""Fit ridge to the training players by the formula, at λ = 10 in the book's units.
            Then predict the salary of the first player in `X_test`. Try larger values of λ too.
            Does any slope reach zero?""",
        starter="""slopes has the 19 slopes of the standardised predictors.
            prediction is the salary that they predict for X_test.iloc[0].""",
        code="""
            Z = ...  # X_train, standardised, as a NumPy array
            centred = ...  # y_train less its mean
            slopes = ...
            prediction = ...
            """,
        hints=[
            "`np.linalg.solve(A, b)` gives $A^{-1}b$, and `np.eye(p)` is $I$.",
            "Keep the training means and SDs. The test player must be standardised with those.",
        ],
        slopes=ridge_slopes,
        prediction=ridge_prediction,
    ),
    key.Part(
        "shrinkage 2",
        task="""Write soft thresholding, and try it on five numbers. Then find the least-squares
            slope of each column of `Z` alone, and soft-threshold those at λ = 5000 in the book's
            units. Why does the lasso make zeros, when ridge does not?""",
        starter="""trial is soft(np.array([-7, -2, 0.5, 3, 10]), 2.5).
            shrunk has the 19 one-predictor slopes, after soft thresholding.""",
        code="""
            def soft(slope, threshold):
                return ...


            threshold = ...
            """,
        hints=[
            "Shrink the size and then put the sign back: use `np.abs`, `np.maximum` and `np.sign`.",
            "`Z.T @ centred` has the sum $z^\\top (y - \\bar y)$ for every column at once.",
        ],
        words=True,
        trial=trial(),
        shrunk=lambda data: one_step(data, each_alone, {}),
    ),
    key.Part(
        "shrinkage 3",
        task="""Write one pass of coordinate descent, with your `Z`, `soft` and `threshold`. Take
            the predictors in the order of the columns. Start from slopes that are all zero, and
            compare the slopes after one pass with those after 1,000.""",
        starter="first has the 19 slopes after one pass, and settled has them after 1,000.",
        code="""
            def one_pass(beta):
                beta = np.array(beta, dtype=float)  # a copy
                for j in range(p):
                    unexplained = ...  # by all the predictors except j
                    beta[j] = ...
                return beta
            """,
        hints=[
            "Set `beta[j] = 0` first. Then `Z @ beta` is the fit of the other predictors.",
            "The new slope is that of part 2, with `unexplained` in place of `centred`.",
        ],
        first=first_pass,
        settled=settled,
    ),
    key.Part(
        "shrinkage 4",
        task="""From here on, use a library. Cross-validate ridge on the training players with
            `folds`, first at λ = 10 in the book's units. Then search a grid, for ridge and for the
            lasso, and plot each CV error against log λ.""",
        starter="""cv_mse is ridge's CV MSE at λ = 10, which is Ridge(alpha=10).
            To use the set-up's folds, pass cv=PredefinedSplit(folds).""",
        code="""
            ridge = make_pipeline(StandardScaler(), Ridge(alpha=10))
            ridge_grid = {"ridge__alpha": np.logspace(-2, 4, 25)}
            """,
        hints=[
            'Give `cross_val_score` and `GridSearchCV` `scoring="neg_mean_squared_error"`. A '
            'search keeps its curve in `cv_results_["mean_test_score"]`. The lasso needs a grid of '
            "its own, and `max_iter=100_000`.",
            "In R, convert λ by the table in part 1. `cv.glmnet` needs two values or more, so pass "
            "it `lambda = c(2, 1) * yours` and read the second error.",
        ],
        look_for=[
            "Each axis says whose λ it shows, and is logarithmic.",
            "Each curve climbs at the right, where the fit is little more than the mean.",
            "If a lowest point is at the end of its grid, you widen the grid or say so.",
        ],
        cv_mse=ridge_cv_mse,
    ),
    key.Part(
        "shrinkage 5",
        task="""Find the test MSE of least squares, and of ridge at the λ that you chose. How far
            would you trust the difference, and would ridge gain more or less with fewer rows?""",
        starter="""plain_mse is the test MSE of least squares.
            chosen is your λ for ridge, in your library's units, and test_mse is its test MSE.""",
        hints=[
            "`GridSearchCV` has already refitted at `best_params_`, so call its `predict`.",
            "Subtract the two squared errors player by player, and sort the differences.",
        ],
        look_for=[
            "You say which fit won on this split, and by how much.",
            "You notice that a few players make most of the difference.",
            "You expect ridge to gain more with fewer rows, since least squares then varies more.",
        ],
        words=True,
        plain_mse=lambda data: holdout(data, "least squares").fixed(),
        chosen=lambda data: penalised(holdout(data, "ridge").chosen),
        test_mse=lambda data: holdout(data, "ridge").tuned,
    ),
    key.Part(
        "shrinkage 6",
        task="Refit the lasso on all of `X` and `y`, at the λ that you chose for it in part 4.",
        starter="""chosen is your λ for the lasso, in scikit-learn's or glmnet's units.
            predictors names those whose slopes are not zero.""",
        hints=["The last step of a pipeline is `pipeline[-1]`. Use its `coef_` to pick columns."],
        chosen=lambda data: penalised(
            key.ChosenLasso(data.X_train, data.y_train, data.folds, needs="predictors")
        ),
        predictors=final_lasso,
    ),
]
