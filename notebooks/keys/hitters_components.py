"""The key to the lab on principal components and partial least squares."""

from dataclasses import replace
from functools import cache

import numpy as np

from islr6.notebooks.keys import _hitters
from islr6.notebooks.keys._hitters import ALL_ROWS, PLAIN, SCALED_ON_ALL, UNSCALED, standardised
from islr6.notebooks.keys._test_errors import Errors
from islr6.notebooks.keys._vectors import Numbers
from islr6.practice import key
from islr6.r import Stream

GUIDE = (
    """
In parts 1, 2 and 4 you write the methods in NumPy, and in parts 3 and 5 you use a library. Allow
about an hour. An SD may have either divisor, and a component may have all its signs flipped.
"""
    + _hitters.OWN_ROWS.replace(" and `n = len(y_train)`", "")
    + """Folds of all the players go in `all_folds`.

**In R,** these lines draw the set-up's rows. With `validation = "CV"`, `pcr` and `plsr` deal
`all_folds` straight after `set.seed({ALL_ROWS_CV_SEED})`, and `folds` straight after
`set.seed({CV_SEED})`. Their `segments` is the number of folds, which is {N_FOLDS} here.

```r
hitters <- na.omit(ISLR2::Hitters)
set.seed({SPLIT_SEED}); train <- sample(263, {N_TRAIN})
```
"""
)

SET_UP = """
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, KFold, PredefinedSplit
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
"""

M = 3  # the tasks' number of components

UNCENTRED = "The predictors were not centred. Subtract each one's mean."
TRAINING_ONLY = "That comes from the training players. This part uses all of `X`."
COLUMNS = "Those loadings are columns of `Vt`. Each component is a row of it."
NEXT_M = "That comes from one component too many or too few. `[:3]` takes three."
LAST = "That uses the components of least variance. `eigh` lists those first."
EARLY_AXES = "The components were found on all the players, held-out ones included."


def inputs(own, ALL_ROWS_CV_SEED=2, SPLIT_SEED=1, N_TRAIN=131, CV_SEED=1, N_FOLDS=10):
    X, y, train, test = _hitters.split(own, SPLIT_SEED, N_TRAIN)
    drawn = Stream(ALL_ROWS_CV_SEED).folds(len(y), N_FOLDS, recipe="pls")
    all_folds = own.folds(y, drawn, name="all_folds")
    folds = own.folds(y.iloc[train], Stream(CV_SEED).folds(len(train), N_FOLDS, recipe="pls"))
    training = {"X_train": X.iloc[train], "y_train": y.iloc[train].to_numpy()}
    return key.Inputs(
        X=X, y=y, train=train, test=test, folds=folds, all_folds=all_folds, **training
    )


def axes(z):
    """The loadings, with a row for each component."""
    return np.linalg.svd(z, full_matrices=False)[2]


def either_sign(*vectors):
    return [sign * vector for vector in vectors for sign in (1, -1)]


def on_scores(z, y, loadings):
    """The slopes of the columns of `z`, from least squares on these components."""
    return np.linalg.lstsq(z @ loadings.T, y)[0] @ loadings


def pcr(z, y):
    return on_scores(z, y, axes(z)[:M])


def r_squared(z, y, loadings):
    z, y = z - z.mean(axis=0), y - y.mean()
    return 1 - np.sum((y - z @ on_scores(z, y, loadings)) ** 2) / np.sum(y**2)


def other_tables(data):
    """The tables that are taken for all the players' standardised predictors, by sentence."""
    x = data.X.to_numpy(float)
    return {
        UNSCALED: standardised(x, ddof=None),
        UNCENTRED: x / x.std(axis=0),
        "That comes from the raw predictors. Standardise them first.": x,
        TRAINING_ONLY: standardised(data.X_train),
    }


def first_loadings(data):
    z = standardised(data.X)
    Vt, correlations = axes(z), np.corrcoef(z, rowvar=False)
    first_column = np.linalg.svd(z)[2][:, 0]
    mistakes = {
        **{sentence: either_sign(axes(t)[0]) for sentence, t in other_tables(data).items()},
        COLUMNS: either_sign(first_column, Vt[:, 0]),
        LAST: either_sign(Vt[-1]),
        "That is the second component. Python counts from 0.": either_sign(Vt[1]),
        "Those are the predictors' correlations with the component. Scale them to length 1.": (
            either_sign(Vt[0] * np.sqrt(Vt[0] @ correlations @ Vt[0]))
        ),
    }
    return Numbers(*either_sign(Vt[0]), mistakes=mistakes)


def share_of_two(data):
    def shares(z, power=2):
        sizes = np.linalg.svdvals(z) ** power
        return sizes / sizes.sum()

    z = standardised(data.X)
    mistakes = {
        **{sentence: shares(t)[:2].sum() for sentence, t in other_tables(data).items()},
        "The singular values were not squared. A variance goes with the square.": (
            shares(z, 1)[:2].sum()
        ),
        "That is one component's share. Add those of the first two.": shares(z)[:2],
        "That is the share of three components.": shares(z)[:3].sum(),
        "That is the share of salary's variance. Give the predictors'.": (
            r_squared(z, data.y.to_numpy(), axes(z)[:2])
        ),
    }
    return key.Number(shares(z)[:2].sum(), mistakes=mistakes)


def other_loadings(z):
    """The loadings that are taken for those of the first M components, each with its sentence."""
    Vt = axes(z)
    return [(COLUMNS, Vt.T[:M]), (LAST, Vt[-M:]), (NEXT_M, Vt[: M - 1]), (NEXT_M, Vt[: M + 1])]


def pcr_r2(data):
    z, y, everyone = standardised(data.X_train), data.y_train, standardised(data.X)
    raw, early = standardised(data.X_train, ddof=None), everyone[data.train]
    mistakes = {
        UNSCALED: r_squared(raw, y, axes(raw)[:M]),
        ALL_ROWS: r_squared(everyone, data.y.to_numpy(), axes(everyone)[:M]),
        SCALED_ON_ALL: [r_squared(early, y, axes(t)[:M]) for t in (early, early - early.mean(0))],
        EARLY_AXES: r_squared(early, y, axes(everyone)[:M]),
        PLAIN: r_squared(z, y, axes(z)),
        "That is the share of the predictors' variance. Give the R² of salary.": (
            np.sum((z @ axes(z)[:M].T) ** 2) / z.size
        ),
    }
    for sentence, loadings in other_loadings(z):
        mistakes.setdefault(sentence, []).append(r_squared(z, y, loadings))
    return key.Number(r_squared(z, y, axes(z)[:M]), mistakes=mistakes)


def pcr_prediction(data):
    mean, y = data.y_train.mean(), data.y_train - data.y_train.mean()
    X_test = data.X.iloc[data.test]

    def mistakes(ddof, right):
        z, new = (standardised(x, data.X_train, ddof) for x in (data.X_train, X_test))
        for sentence, loadings in other_loadings(z):
            yield sentence, mean + new[0] @ on_scores(z, y, loadings)
        everyone = standardised(data.X, ddof=ddof)
        early = everyone - everyone[data.train].mean(axis=0)
        slopes = on_scores(early[data.train], y, axes(everyone)[:M])
        yield EARLY_AXES, mean + early[data.test[0]] @ slopes
        # Components that are found again may come with any signs.
        again = "The components were found again on the test players. Use the training loadings."
        slopes = axes(z)[:M] @ pcr(z, y)
        for table in new, new - new.mean(axis=0), standardised(X_test, ddof=ddof):
            scores = axes(table)[:M] @ table[0]
            for flips in np.ndindex((2,) * M):
                yield again, mean + (scores * (-1) ** np.array(flips)) @ slopes

    return _hitters.prediction(data, pcr, mistakes)


def pcr_cv_mse(data):
    early = axes(standardised(data.X))[:M]
    leak = (f"{EARLY_AXES} Put `PCA` in the pipeline.", lambda z, y: on_scores(z, y, early))
    return _hitters.cv_mse(data.X, data.y, data.all_folds, "all_folds", pcr, early_fits=[leak])


def direction(z, y):
    weights = z.T @ (y - y.mean())
    return weights / np.linalg.norm(weights)


def other_directions(data):
    """The tables and weights that are taken for PLS's first, by sentence."""
    z, y = standardised(data.X_train), data.y_train
    raw, early = standardised(data.X_train, ddof=None), standardised(data.X)[data.train]
    together = np.linalg.lstsq(z, y)[0]
    return {
        UNSCALED: (raw, direction(raw, y)),
        SCALED_ON_ALL: (early, direction(early, y)),
        "That is the first principal component, which ignores salary.": (z, axes(z)[0]),
        "Those slopes come from one regression on all the predictors. Take each alone.": (
            z,
            together / np.linalg.norm(together),
        ),
    }


def pls_weights(data):
    z, y = standardised(data.X_train), data.y_train
    weights = direction(z, y)
    loadings = z.T @ z @ weights / np.sum((z @ weights) ** 2)
    sums = [standardised(data.X_train, ddof=ddof).T @ y for ddof in (0, 1)]
    mistakes = {
        **{sentence: either_sign(w) for sentence, (_, w) in other_directions(data).items()},
        ALL_ROWS: either_sign(direction(standardised(data.X), data.y.to_numpy())),
        "The direction is right. Scale the weights so that their squares add up to 1.": [
            *(total / count for total in sums for count in (1, len(y), len(y) - 1)),
            sums[0] / len(y) / y.std(),
            weights / weights.sum(),
        ],
        "Those are the library's loadings. Ask for `x_weights_`, or R's `loading.weights`.": (
            either_sign(loadings)
        ),
    }
    return Numbers(*either_sign(weights), mistakes=mistakes)


def pls_r2(data):
    z, y, everyone = standardised(data.X_train), data.y_train, standardised(data.X)
    r2, salaries = r_squared(z, y, direction(z, y)[None]), data.y.to_numpy()
    mistakes = {
        **{text: r_squared(t, y, w[None]) for text, (t, w) in other_directions(data).items()},
        ALL_ROWS: r_squared(everyone, salaries, direction(everyone, salaries)[None]),
        "That is the correlation. Square it.": r2**0.5,
    }
    return key.Number(r2, mistakes=mistakes)


@cache
def holdout(data, method):
    return Errors(method, data.X, data.y, data.train, data.test, data.folds)


def tuned(method):
    """A `Holdout`'s `chosen` and `test_mse`, under names that let two methods share a part."""
    names = {"chosen": f"{method}_m", "test_mse": f"{method}_mse"}

    def judged(answer):
        def rule(value, given):
            verdict = answer.judge(value, {k: given[v] for k, v in names.items() if v in given})
            for old, new in names.items():
                verdict = replace(verdict, reason=verdict.reason.replace(f"`{old}`", f"`{new}`"))
            return verdict

        return key.Judged(rule)

    return {
        names["chosen"]: lambda data: judged(holdout(data, method).chosen),
        names["test_mse"]: lambda data: judged(holdout(data, method).tuned),
    }


PARTS = [
    key.Part(
        "components 1",
        task="""Find the principal components of all the players in `X`. Print the loadings of the
            first two beside the predictors' names. What does each of the two measure?""",
        starter="""loadings has the first component's 19 loadings.
            share is the fraction of the predictors' variance that the first two hold together.""",
        code="""
            Z = ...  # X, standardised
            """,
        hints=[
            "`pd.DataFrame(Vt[:2].T, X.columns)` puts names on the loadings.",
            "Square `d`, and divide by the sum of the squares.",
        ],
        words=True,
        loadings=first_loadings,
        share=share_of_two,
    ),
    key.Part(
        "components 2",
        task="""Fit PCR with three components to the training players, from the SVD and least
            squares. Then predict the salary of the first player in `X_test`.""",
        starter="""r2 is the fit's R² on the training players.
            prediction is the salary that it predicts for X_test.iloc[0].""",
        code="""
            Z_train, Z_test = ..., ...
            directions = ...  # 19 rows, and a column of loadings for each of the three components
            scores = ...  # a row for each training player, and three columns
            """,
        hints=[
            "`LinearRegression().fit(scores, y_train)` fits least squares, and `.score` gives R².",
            "The test players' scores are `Z_test @ directions`. They need no SVD of their own.",
        ],
        r2=pcr_r2,
        prediction=pcr_prediction,
    ),
    key.Part(
        "components 3",
        task="""Now use a library. Cross-validate PCR on all of `X` and `y` with `all_folds`, first
            at M = 3. Then do so for every M from 1 to 19, and plot the errors.""",
        starter="""cv_mse is the CV MSE at M = 3.
            To use the set-up's folds, pass cv=PredefinedSplit(all_folds).""",
        code="""
            pcr = ...  # make_pipeline, with three steps
            pcr_grid = {"pca__n_components": range(1, p + 1)}
            """,
        hints=[
            "The steps are `StandardScaler`, `PCA` and `LinearRegression`. R's `pcr` needs "
            "`scale = TRUE`, and its `MSEP` gives the errors.",
            'Give `cross_val_score` and `GridSearchCV` `scoring="neg_mean_squared_error"`. A '
            'search keeps its curve in `cv_results_["mean_test_score"]`.',
        ],
        look_for=[
            "You say that the last point of the curve is least squares.",
            "You compare the curve with the variance of salary, which is about the error at M = 0.",
            "You read the whole curve, and do not make much of where its lowest point falls.",
        ],
        words=True,
        cv_mse=pcr_cv_mse,
    ),
    key.Part(
        "components 4",
        task="""Make PLS's first component from your `Z_train`. Scale its weights so that their
            squares add up to 1, and regress the training salaries on it.""",
        starter="weights has the 19 weights, and r2 is the training R² of that one component.",
        code="""
            weights = ...
            first = ...  # each training player's score on the component
            """,
        hints=[
            "`Z_train.T @ (y_train - y_train.mean())` is in proportion to those slopes.",
            "With one predictor, R² is the square of its correlation with the response.",
        ],
        weights=pls_weights,
        r2=pls_r2,
    ),
    key.Part(
        "components 5",
        task="""With a library, choose M for PCR and for PLS by cross-validation on the training
            players, and find the test MSE of each choice. How many predictors does each need?""",
        starter="""pcr_m and pls_m are the numbers of components that you chose with folds.
            pcr_mse and pls_mse are their test MSEs.""",
        hints=[
            "`PLSRegression` standardises for you, and its M is `n_components`. R's `plsr` needs "
            "`scale = TRUE`.",
            "`GridSearchCV` has already refitted at `best_params_`, so call its `predict`.",
        ],
        look_for=[
            "You weigh the gap between the two against the luck of one split.",
            "You do not call PLS better just because it fits the training players more closely.",
            "You say that both models need all 19 predictors, however few components they use.",
        ],
        words=True,
        **tuned("pcr"),
        **tuned("pls"),
    ),
]
