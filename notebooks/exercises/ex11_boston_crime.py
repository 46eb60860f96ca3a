# %% [markdown]
# # Exercise 11: crime in Boston
#
# `Boston` describes census tracts in and around Boston, from a study published in 1978. We want to
# predict `crim`, the crime rate per head, from the other 12 columns. There is no true model to
# recover this time, so we try the methods of the chapter and let held-out error decide.
#
# You need cross-validation from the [resampling lab](../labs/resampling.ipynb), and the methods
# from the Hitters labs on [subsets](../labs/hitters_subsets.ipynb),
# [shrinkage](../labs/hitters_shrinkage.ipynb) and [components](../labs/hitters_components.ipynb).

# %% tags=["parameters"]
CV_SEED = 1
N_FOLDS = 10
N_REPEATS = 10

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

# %% [markdown]
# ## The data
#
# We use the table of the book's second edition. The [data page](../../data/README.md) explains
# every column. Two will matter most: `medv` is the median value of a home in thousands of dollars,
# and `rad` is an index of access to the radial highways.
#
# One set of folds can flatter a method by luck, so we draw several sets in turn from one stream,
# and average over them all. In R, each is `sample(rep(1:10, length.out = n))`.

# %%
X, y = islr6.design(islr6.load("Boston"), "crim")
n, p = X.shape

stream = Stream(CV_SEED)
folds = [stream.folds(n, N_FOLDS) for _ in range(N_REPEATS)]
lambdas = np.logspace(2, -4, 100)

show.say(f"""
    There are {n} tracts and {p} predictors. The crime rate is very skewed: its median is
    {y.median():.2f}, its mean {y.mean():.2f} and its maximum {y.max():.2f}.
""")

# %% [markdown]
# ## (a) Try the methods
#
# Cross-validate best subset selection, the lasso, ridge regression, principal components regression
# (PCR) and partial least squares (PLS), all on the `folds` above. For the lasso and ridge use
# `lambdas`, 100 penalties from 100 down to 0.0001 in glmnet's units. Present the results and
# discuss them.

# %% [markdown] tags=["solution"]
# Each method gives a path of models, from simple to flexible. `cross_validate` repeats the whole
# method on every training set: the search of all $2^{12}$ subsets, the scaling and the components.
# So no held-out tract has any say in the model that predicts it.


# %% tags=["solution"]
def try_methods(X: pd.DataFrame) -> dict:
    return {
        "Best subset": islr6.cross_validate(islr6.best_subset, X, y, folds),
        "Lasso": islr6.cross_validate(islr6.lasso, X, y, folds, lambdas=lambdas),
        "Ridge": islr6.cross_validate(islr6.ridge, X, y, folds, lambdas=lambdas),
        "PCR": islr6.cross_validate(islr6.pcr, X, y, folds),
        "PLS": islr6.cross_validate(islr6.pls, X, y, folds),
    }


cvs = try_methods(X)
null_mse, full_mse = cvs["Best subset"].mse[[0, p]]


# %% tags=["solution"]
def plot_curves(cvs: dict, ylim: tuple[float, float]) -> None:
    _, panels = plt.subplot_mosaic("AABBCC;DDDEEE", figsize=(7.5, 5.4), sharey=True)
    for key, name in zip("ABCDE", ["Best subset", "PCR", "PLS", "Lasso", "Ridge"], strict=True):
        ax = plots.curves(cvs[name].mse, ax=panels[key])
        ax.axhline(full_mse, color=plots.INK, linewidth=0.9, linestyle=":")
        ax.set(title=name, ylim=ylim, ylabel="CV MSE (crime rate, squared)" if key in "AD" else "")


plot_curves(cvs, ylim=(41, 54))
show.figure("Cross-validated MSE along each method's path. All five level off near the same value.")

# %% [markdown] tags=["solution"]
# The dotted line is least squares on all the predictors, and the simplest models are off the top of
# the scale. Every curve comes down to about that line, and none gets far below it. With some 40
# tracts for each predictor, least squares has little variance for these methods to remove.
#
# Here is each method at its minimum, and then its coefficients when refitted on all the tracts.


# %% tags=["solution"]
def scores(cvs: dict) -> pd.DataFrame:
    symbols = {"size": "k", "lambda": "λ", "components": "M"}
    rows = {
        name: (f"{symbols[cv.path.tuning]} = {cv.best:.3g}", cv.mse[cv.best], cv.se[cv.best])
        for name, cv in cvs.items()
    }
    return pd.DataFrame.from_dict(rows, "index", columns=["Chosen", "CV MSE", "SE"])


plain = scores(cvs)
show.table(plain, {"CV MSE": ".2f", "SE": ".2f"})
show.models({name: cv.path.at(cv.best) for name, cv in cvs.items()}, ".4f")

# %% [markdown] tags=["solution"]
# The five models are much alike, and so are their scores. The standard errors are large, because a
# few tracts have enormous crime rates, and a fold's MSE depends mostly on whether it holds one.
# Each SE is worked out within one set of folds and then averaged: more sets bring no more tracts.

# %% tags=["answer"]
mse = plain["CV MSE"]
show.answer(f"""
    The five methods are practically tied. Their lowest cross-validated MSEs run from
    {mse.min():.2f} ({mse.idxmin()}) to {mse.max():.2f}, and each is uncertain by a standard
    error of about {plain["SE"].mean():.0f}. Best subset reaches {mse["Best subset"]:.2f} with
    {show.count(cvs["Best subset"].best, "predictor")}. Least squares on all {p} scores
    {full_mse:.2f}, and predicting the mean scores {null_mse:.2f}. So the predictors help, but
    selection and shrinkage add almost nothing.
""")

# %% [markdown] tags=["solution"]
# ### Aside: the digits that glmnet prints
#
# R's glmnet stops its iterations a little before the solution, whereas `islr6.lasso` and
# `islr6.ridge` solve exactly. `islr6.r.cv_glmnet` repeats R's rule. Here are both, on the first set
# of folds. On curves this flat, a tiny change in the error can move the chosen penalty, but it
# cannot change the conclusion.

# %% tags=["solution"]
solvers = {}
for name, method, alpha in [("Lasso", islr6.lasso, 1), ("Ridge", islr6.ridge, 0)]:
    solvers[f"{name}, exact"] = islr6.cross_validate(method, X, y, folds[0], lambdas=lambdas)
    solvers[f"{name}, glmnet"] = islr6.r.cv_glmnet(X, y, folds[0], alpha, lambdas)
show.table(scores(solvers).drop(columns="SE"), {"CV MSE": ".4f"})
show.say(f"""
    If you use glmnet's own grid for ridge, look at where it ends. Its smallest penalty here is
    {islr6.ridge(X, y).values[-1]:.3f}, so it stops short of {cvs["Ridge"].best:.3f}, where our
    curve is lowest.
""")

# %% [markdown]
# ## (b) Propose a model
#
# Propose a model, and justify it by held-out error and not by training error. Look beyond the
# columns as given: add the square and the cube of `medv`, and replace `rad` and `tax` by one
# indicator, `rad_cat`, which is 1 where `rad` is above 20. Use the same folds. Among the best
# subsets, take the smallest whose error exceeds the minimum by no more than the standard error of
# that difference. Find this SE from the fold-by-fold differences within each set of folds, and
# average it over the sets.

# %% [markdown] tags=["solution"]
# All five methods fit a function that is linear in the same columns. When they tie, the limit may
# lie in the columns. So let us look at the data.

# %% tags=["solution"]
high = X["rad"] > 20
labels = {"rad": "Highway access, rad", "tax": "Tax per 10,000 dollars, tax"}
labels["medv"] = "Home value, medv\n(thousands of dollars)"

fig, panels = plt.subplots(1, 3, figsize=(7.5, 3.3), sharey=True)
for ax, (name, label) in zip(panels, labels.items(), strict=True):
    ax.scatter(X[name][high], y[high], s=10, marker="^", color=plots.ORANGE, label="rad above 20")
    ax.scatter(X[name][~high], y[~high], s=8, color=plots.BLUE, label="The rest")
    ax.set(xlabel=label)
panels[0].set(ylabel="Crime rate, crim")
panels[0].legend(loc="upper left")
show.figure("Crime against rad, tax and medv. The high rates all lie in the tracts of high rad.")

# %% tags=["solution"]
show.say(f"""
    The tracts fall into two groups. In {high.sum()} of them `rad` is {X["rad"][high].max():.0f} and
    `tax` is {X["tax"][high].max():.0f}, and the mean crime rate is {y[high].mean():.2f}. In the
    rest `rad` is at most {X["rad"][~high].max():.0f}, and the mean is {y[~high].mean():.2f}. So
    `rad` and `tax`, whose correlation is {X["rad"].corr(X["tax"]):.2f}, mostly tell us which group
    a tract is in. One indicator can do that. In the high group, crime falls steeply as `medv` rises
    and then levels off, which a straight line cannot follow and a cubic can.
""")

# %% tags=["solution"]
engineered = X.drop(columns=["rad", "tax"]).assign(
    medv2=X["medv"] ** 2, medv3=X["medv"] ** 3, rad_cat=high.astype(float)
)
new_cvs = try_methods(engineered)
new = scores(new_cvs)

plot_curves(new_cvs, ylim=(34, 54))
show.figure("With the new features, every method's curve ends well below the old least squares.")
show.table(
    new.assign(**{"CV MSE in (a)": mse}), dict.fromkeys(["CV MSE", "SE", "CV MSE in (a)"], ".2f")
)

# %% [markdown] tags=["solution"]
# The dotted line is where it was, and now every method gets well below it. But shrinkage has little
# to offer: the penalised curves come down to least squares on the new columns, and level off there.
# The powers of `medv` are highly correlated, and the cubic needs large coefficients of opposite
# signs, which is just what a penalty resists. Best subset gets close to that level with only a few
# predictors, so we take it further.
#
# Which size? The usual one-SE rule takes the smallest whose error is within one SE of the minimum.
# That is too generous here. The SE mostly measures which folds hold the extreme tracts, and those
# folds are hard for every model. To cancel that, subtract the errors of the best size from those of
# each other size, fold by fold. We take the smallest size whose **paired difference** is within one
# of its own standard errors of zero.

# %% tags=["solution"]
cv = new_cvs["Best subset"]
excess = cv.mse - cv.mse[cv.best]
excess_se = cv.standard_error([errors - errors[:, [cv.best]] for errors in cv.squared_errors])
size = excess.index[excess <= excess_se][0]
proposed = cv.path.at(size)
show.say(f"""
    The usual rule would keep {show.count(cv.one_se, "predictor")}, for an MSE of
    {cv.mse[cv.one_se]:.2f}. The paired rule keeps {size}, for {cv.mse[size]:.2f}.
""")

# %% tags=["solution"]
ax = plots.curves(excess[1:], "CV MSE above the minimum\n(crime rate, squared)", mark_best=False)
ax.errorbar(excess.index[1:], excess[1:], excess_se[1:], fmt="none", ecolor=plots.GREY)
ax.axhline(0, color=plots.INK, linewidth=0.8)
ax.axvline(cv.best, color=plots.INK, linestyle="--", label=f"Minimum: {cv.best}")
ax.axvline(size, color=plots.RED, linestyle=":", label=f"Proposed: {size}")
ax.legend()
show.figure("Each size's CV MSE above the minimum, with the standard error of that difference.")
show.models({"Proposed": proposed, "Minimum": cv.path.at(cv.best)})

# %% [markdown] tags=["solution"]
# The bars reach one SE each way, and we take the first that reaches zero. The error falls steeply
# over the first few sizes, and further predictors buy little or nothing.
#
# These errors are somewhat hopeful, because we chose the features after looking at every tract,
# held-out ones included. The [Boston lab](../labs/boston.ipynb) measures how much such a look can
# flatter.

# %% tags=["answer"]
beside_minimum = f"""The minimum is {cv.mse[cv.best]:.2f}, at {cv.best} predictors, but the
    difference is within its standard error of {excess_se[size]:.3f}."""
show.answer(f"""
    We propose least squares on {show.names(proposed.predictors)}, where `medv2` and `medv3` are the
    square and cube of `medv`. This is the best subset of size {size} among the new features, a
    recipe whose cross-validated MSE is {cv.mse[size]:.2f}. That is
    {1 - cv.mse[size] / mse.min():.0%} below the best on the original columns.
    {beside_minimum if size < cv.best else "No other size does better."} The features mattered far
    more than the method.
""")

# %% [markdown]
# ## (c) Does it use every feature?
#
# Does your model use all the features in the data? Why, or why not? Show the best models with 7 and
# with 4 of the predictors of (b).

# %% tags=["solution"]
plots.membership(cv.path, mark={f"Proposed: {size}": size})
show.figure("Chart of which of the new features are in the best subset of each size.")
show.models({f"Best {k}": cv.path.at(k) for k in (7, 4)})

# %% [markdown] tags=["solution"]
# The two models share their core: a step up for the high-`rad` group, and a curve in home value.
#
# A column can be left out because it says little about crime, or because the model already knows
# what it says. To tell which, compare its correlation with crime and its correlation with what the
# model leaves unexplained.

# %% tags=["solution"]
made_from = {"medv2": "medv", "medv3": "medv", "rad_cat": "rad"}
used = {made_from.get(name, name) for name in proposed.predictors}
unused = X.drop(columns=list(used))
residuals = y - proposed.predict(engineered)
links = pd.DataFrame(
    {"With crim": unused.corrwith(y), "With the residuals": unused.corrwith(residuals)}
)
show.table(links.sort_values("With crim", key=abs, ascending=False), ".2f")

# %% tags=["answer"]
seven, four, strongest = cv.path.at(7), cv.path.at(4), links["With crim"].abs().idxmax()
added = [name for name in seven.predictors if name not in four.predictors]
show.answer(f"""
    No. The model draws on {len(used)} of the {p} original columns. Most of the others are related
    to crime, but they repeat what it already knows: `{strongest}` has correlation
    {links["With crim"][strongest]:.2f} with `crim`, yet no unused column has more than
    {links["With the residuals"].abs().max():.2f} in size with the residuals.

    The best 4 are {show.names(four.predictors)}, with a coefficient of {four.coef["rad_cat"]:.3f}
    on `rad_cat`. The best 7 add {show.names(added)}, and that coefficient becomes
    {seven.coef["rad_cat"]:.3f}. The cross-validated MSE is {cv.mse[4]:.2f} with 4 predictors and
    {cv.mse[7]:.2f} with 7.
""")

# %% [markdown] tags=["solution"]
# ### Aside: what the model is not good for
#
# Squared error is ruled by the largest rates, so that is where the fit spends its effort. It gives
# the quiet tracts the same steep curve in `medv` as the others, and among them it does poorly.

# %% tags=["solution"]
log_fit = islr6.least_squares(engineered[proposed.predictors], np.log(y))
quiet = [model.predict(engineered[~high]) for model in (proposed, log_fit)]
ranks = [y[~high].corr(fitted.round(8), "spearman") for fitted in quiet]  # rounding keeps ties tied
show.say(f"""
    The proposed model predicts a negative crime rate for {(proposed.predict(engineered) < 0).sum()}
    of the {n} tracts. Outside the high-`rad` group, its fitted values have a rank correlation of
    only {ranks[0]:.2f} with the true rates. The same predictors fitted to the logarithm of `crim`
    reach {ranks[1]:.2f}, and a prediction turned back from a logarithm is never negative.
""")

# %% [markdown] tags=["solution"]
# If the quiet tracts matter to you, model the logarithm, and remember that its MSE is on another
# scale and cannot be compared with those above. Nor do the coefficients name causes. `rad_cat`
# marks a group of tracts that differ from the rest in many ways; it does not show that highways
# bring crime.

# %% [markdown] tags=["solution"]
# ## Recap
#
# - With many rows for each predictor, selection and shrinkage barely improve on least squares.
# - When all the linear methods tie, look at the data. Better features can do what no penalty can.
# - Compare models on the same folds, and by their paired differences.
# - A predictor that is left out need not be unrelated to the response. It may only be redundant.
#
# The [Boston lab](../labs/boston.ipynb) goes on to judge the methods with their tuning included,
# and shows three ways to get such a comparison wrong.
