# %% [markdown]
# # Exercise 11: crime in Boston
#
# `Boston` describes census tracts in and around Boston, from a study published in 1978. We want to
# predict `crim`, the crime rate per head, from the other 12 columns. There is no true model to
# recover this time, so we try the methods of the chapter and let held-out error decide.
#
# You need [cross-validation](../labs/resampling.ipynb), and the methods from the Hitters labs on
# [subsets](../labs/hitters_subsets.ipynb), [shrinkage](../labs/hitters_shrinkage.ipynb) and
# [components](../labs/hitters_components.ipynb).

# %% [markdown] tags=["solution"]
# For code to hand in, see this exercise [in scikit-learn](../scikit-learn/ex11_boston_crime.ipynb)
# or [in R](../R/ex11_boston_crime.R).

# %% [markdown]
# ## Set-up
#
# We use the table of the book's second edition, and the [data page](../../data/README.md) explains
# every column. One set of folds can flatter a method by luck, so `folds` holds several sets, and we
# will average over them all. `lambdas` is a grid of penalties, in glmnet's units.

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

X, y = islr6.design(islr6.load("Boston"), "crim")
n, p = X.shape

stream = Stream(CV_SEED)
folds = [stream.folds(n, N_FOLDS) for _ in range(N_REPEATS)]
lambdas = np.logspace(2, -4, 100)

# %% [markdown]
# ## (a) Try the methods
#
# Try best subset selection, the lasso, ridge regression, principal components regression (PCR) and
# partial least squares (PLS), using `folds`. Present the results and discuss them. As a yardstick,
# first give the cross-validated error of least squares on all the predictors.

# %% [markdown] tags=["solution"]
# Each method gives a path of models, from simple to flexible. `cross_validate` repeats the whole
# method in every fold, so no held-out tract has any say in the model that predicts it. We measure
# the error by the mean squared error (MSE).

# %% tags=["solution"]
full = islr6.cross_validate(islr6.least_squares, X, y, folds)
cvs = {
    "Best subset": islr6.cross_validate(islr6.best_subset, X, y, folds),
    "PCR": islr6.cross_validate(islr6.pcr, X, y, folds),
    "PLS": islr6.cross_validate(islr6.pls, X, y, folds),
    "Lasso": islr6.cross_validate(islr6.lasso, X, y, folds, lambdas=lambdas),
    "Ridge": islr6.cross_validate(islr6.ridge, X, y, folds, lambdas=lambdas),
}

# %% tags=["solution", "hide-input"]
full_mse = full.mse.item()
_, panels = plt.subplot_mosaic("AABBCC;DDDEEE", figsize=(7.5, 5.4), sharey=True)
for (letter, ax), (name, cv) in zip(panels.items(), cvs.items(), strict=True):
    plots.curves(cv.mse, "CV MSE (crime rate, squared)" if letter in "AD" else "", ax=ax)
    ax.axhline(full_mse, color=plots.INK, linewidth=0.9, linestyle=":")
    ax.set(title=name, ylim=(full_mse - 1.5, full_mse + 11))
show.figure("Cross-validated MSE along each method's path. All five level off near the same value.")
show.models({name: cv.path.at(cv.best) for name, cv in cvs.items()}, ".4f")

# %% [markdown] tags=["solution"]
# The dotted line is least squares, and the simplest models are off the top of the scale. Every
# curve comes down to about that line, and none gets far below it. The five chosen models, in the
# table, are much alike too. PCR with all 12 components is least squares itself.
#
# Is any of the small gains real? A few tracts have enormous crime rates, and a fold that holds one
# is hard for every method. To cancel that, we subtract the error of least squares from each
# method's, fold by fold. The average is a **paired difference**, and a negative one is a gain. If
# it is within about two of its standard errors (SEs) of zero, it could well be luck.


# %% tags=["solution"]
def against_least_squares(cv):
    gaps = cv.fold_mse[cv.best] - full.fold_mse[full.best]
    return {
        "CV MSE": cv.mse[cv.best],
        "Difference": cv.mse[cv.best] - full.mse[full.best],
        "SE of difference": gaps.groupby("repeat").sem().mean(),  # averaged over the sets of folds
    }


scores = pd.DataFrame({name: against_least_squares(cv) for name, cv in cvs.items()}).T

show.table(scores, ".2f")

# %% part="11a" tags=["answer"]
show.answer(f"""
    The five methods are practically tied, with each other and with least squares. Their
    cross-validated MSEs run from {scores["CV MSE"].min():.2f} to {scores["CV MSE"].max():.2f}, and
    least squares scores {full_mse:.2f}. These methods gain by reducing variance, and with {n}
    tracts for {p} predictors, least squares has little to begin with. The predictors do help, since
    the mean alone scores {cvs["Best subset"].mse[0]:.2f}.
""")

# %% [markdown]
# ## (b) Propose a model
#
# Propose a model that does well on these data, and justify it. Judge it by held-out error, and not
# by training error. You may make new features from the columns.

# %% [markdown] tags=["solution"]
# All five methods fit a function that is linear in the same columns. When they tie, the limit may
# lie in the columns, so we look at the data. Here is crime against `rad`, an index of access to the
# highways, against the property `tax`, and against `medv`, the median value of a home. We mark the
# tracts where `rad` is high.

# %% tags=["solution"]
high = X["rad"] > 20


# %% tags=["solution", "hide-input"]
def plot_tracts(ax, column, label):
    x = X[column]
    ax.scatter(x[high], y[high], s=10, marker="^", color=plots.ORANGE, label="rad above 20")
    ax.scatter(x[~high], y[~high], s=8, color=plots.BLUE, label="The rest")
    ax.set(xlabel=label, ylabel="Crime rate, crim")
    ax.label_outer()


fig, panels = plt.subplots(1, 3, figsize=(7.5, 3.3), sharey=True)
plot_tracts(panels[0], "rad", "Highway access, rad")
plot_tracts(panels[1], "tax", "Tax per 10,000 dollars, tax")
plot_tracts(panels[2], "medv", "Home value, medv\n(thousands of dollars)")
panels[0].legend(loc="upper left")
show.figure("Crime against rad, tax and medv. The high rates all lie in the tracts of high rad.")

# %% [markdown] tags=["solution"]
# The tracts fall into two groups. Nearly all the crime is in the high group, and we call the other
# one the quiet group. `rad` and `tax` mostly tell us which group a tract is in, so one
# **indicator** can replace both: a column `rad_cat` that is 1 in the high group and 0 in the quiet
# one.
#
# Crime also falls steeply with `medv` and then levels off. A straight line cannot follow that, so
# we add the square and the cube of `medv`, and search the new columns for the best subsets.

# %% tags=["solution"]
engineered = X.drop(columns=["rad", "tax"])
engineered["medv2"] = X["medv"] ** 2
engineered["medv3"] = X["medv"] ** 3
engineered["rad_cat"] = high.astype(float)

subsets = islr6.cross_validate(islr6.best_subset, engineered, y, folds)
four = subsets.path.at(4)

# %% tags=["solution", "hide-input"]
ax = plots.curves(subsets.mse[1:], "CV MSE (crime rate, squared)")
ax.axhline(full_mse, color=plots.INK, linewidth=0.9, linestyle=":")
ax.text(13, full_mse, "Least squares on the original columns", ha="right", va="bottom")
ax.figure.set_figheight(3.2)
show.figure(
    "CV MSE of the best subsets of the new features. It falls to size 4, and then is level."
)

# %% [markdown] tags=["solution"]
# Four predictors bring nearly all the gain, and the ringed minimum is barely lower. The four are
# the indicator and the three powers of `medv`.
#
# But this model gives both groups the same curve, only shifted up or down, and in the data only the
# high group bends. When the effect of one predictor depends on another, that is an **interaction**.
# To model it, we multiply the three powers by the indicator, which makes them zero in the quiet
# group.

# %% tags=["solution"]
interaction = engineered[["medv", "medv2", "medv3"]].mul(high, axis=0).add_suffix(" × rad_cat")
interaction["rad_cat"] = engineered["rad_cat"]
proposed = islr6.least_squares(interaction, y)

columns = {
    "One curve for all": engineered[four.predictors],
    "A curve in the high group": interaction,
}
new_cvs = {
    name: islr6.cross_validate(islr6.least_squares, c, y, folds) for name, c in columns.items()
}
new_scores = pd.DataFrame({name: against_least_squares(cv) for name, cv in new_cvs.items()}).T

# %% tags=["solution", "hide-input"]
fig, panels = plt.subplots(1, 2, figsize=(7.5, 3.5), sharey=True)
medv = pd.Series(np.linspace(5, 50, 91))
for ax, name, model in zip(panels, columns, [four, proposed], strict=True):
    plot_tracts(ax, "medv", "Home value, medv (thousands of dollars)")
    for group, style in (1, "-"), (0, "--"):
        line = pd.DataFrame({"medv": medv, "medv2": medv**2, "medv3": medv**3})
        line = line.join(group * line.add_suffix(" × rad_cat")).assign(rad_cat=group)
        fitted = model.predict(line.reindex(columns=model.coef.index[1:], fill_value=0))
        ax.plot(medv, fitted, style, color=plots.INK, linewidth=1.4)
    ax.set(title=name)
panels[1].legend()
show.figure("Each model's fit for the two groups. Only the second leaves the quiet group flat.")
show.table(new_scores, ".2f")

# %% [markdown] tags=["solution"]
# The solid lines are the fits for the high group, and the dashed lines those for the rest. On the
# left the quiet tracts are forced to bend too, and their curve dips below zero. On the right they
# get one low rate. Pay no heed to the hump near a `medv` of 40, where the high group has no tracts
# to hold the cubic down. The table compares each model with least squares on the original columns.
#
# Before we trust a gain, we ask which tracts it comes from. A tract's gain is its squared error
# under least squares, less its squared error under the interaction model.

# %% tags=["solution"]
before = full.predictions[0].groupby(level=-1).mean()  # each tract's average over the repeats
after = new_cvs["A curve in the high group"].predictions[0].groupby(level=-1).mean()
gains = (y - before) ** 2 - (y - after) ** 2
share_of_five = gains.nlargest(5).sum() / gains.sum()

# %% part="11b" tags=["answer"]
mse, gap, se = new_scores.iloc[1]
show.answer(f"""
    We propose one constant rate for the tracts where `rad` is low, and a cubic in `medv` for those
    where it is high. Its cross-validated MSE is {mse:.2f}, against {full_mse:.2f} for least squares
    on the original columns. It is also short, and it makes sense. One cubic for all tracts predicts
    a negative crime rate for {(four.predict(engineered) < 0).sum()} of them, and ours for
    {(proposed.predict(interaction) < 0).sum()}.

    The evidence for the gain in MSE is thin, though. The gain is only {-gap / se:.1f} standard
    errors, and five tracts give {share_of_five:.0%} of it. We also chose the features after looking
    at every tract, which flatters them.
""")
show.table(proposed.coef.to_frame("Coefficient"))

# %% [markdown]
# ## (c) Which features does it use?
#
# Does your model use all the features in the data? Why, or why not?

# %% [markdown] tags=["solution"]
# Our model draws only on `rad` and `medv`. The search in (b) was free to add the others, so we look
# at what it does with more room. Here are its best models with seven predictors and with four.

# %% tags=["solution"]
show.models({"Best 7": subsets.path.at(7), "Best 4": four})

# %% [markdown] tags=["solution"]
# The larger model keeps the same core, and the curve in (b) showed that its three extra predictors
# buy next to nothing. We can put the same question to our own model, by giving it all ten unused
# columns.
#
# A column can be of no use because it says little about crime, or because the model already knows
# what it says. To tell which, we compare its correlation with crime and its correlation with the
# residuals, which are what our model leaves unexplained.

# %% tags=["solution"]
unused = X.drop(columns=["rad", "medv"])
with_unused = islr6.cross_validate(islr6.least_squares, interaction.join(unused), y, folds)

residuals = y - proposed.predict(interaction)
links = pd.DataFrame(
    {"With crim": unused.corrwith(y), "With residuals": unused.corrwith(residuals)}
)

show.table(links.sort_values("With crim", key=abs, ascending=False), ".2f")

# %% part="11c" tags=["answer"]
show.answer(f"""
    No. Our model uses only `rad` and `medv`, because the other ten columns add almost nothing. Its
    cross-validated MSE is {mse:.2f} without them and {with_unused.mse.item():.2f} with them. Most
    of them are redundant, not unrelated: their correlations with crime reach
    {links["With crim"].abs().max():.2f} in size, but with our residuals only
    {links["With residuals"].abs().max():.2f}. They repeat what the model already knows.
""")

# %% [markdown] tags=["solution"]
# ### Aside: what the model is not good for
#
# Squared error is ruled by the largest rates, so that is where a fit spends its effort. Our model
# gives every quiet tract the same prediction. If you need to tell those apart, model the logarithm
# of the rate, and remember that its MSE is on another scale.
#
# Nor do the coefficients name causes. `rad_cat` marks a group of tracts that differ from the rest
# in many ways. It does not show that highways bring crime.

# %% [markdown] tags=["solution"]
# ### Aside: R's digits
#
# With the published seed, the [R script](../R/ex11_boston_crime.R) has the same folds, and gets the
# same errors for best subset, PCR and PLS. For the lasso and ridge, glmnet stops just short of the
# exact solution. Because the curves are so flat, that can move the chosen $\lambda$, but it cannot
# change the conclusion. Here is what `cv.glmnet` prints on the first set of folds.

# %% tags=["solution", "hide-input"]
rows = {}
for name, alpha in ("Lasso in R", 1), ("Ridge in R", 0):
    r_cv = islr6.r.cv_glmnet(X, y, folds[0], alpha, lambdas)
    rows[name] = r_cv.best, r_cv.mse[r_cv.best]
show.table(pd.DataFrame(rows, ["Chosen λ", "CV MSE"]).T)

# %% [markdown] tags=["solution"]
# ## Recap
#
# - With many rows for each predictor, selection and shrinkage barely improve on least squares.
# - When all the linear methods tie, look at the data, and draw your model on it.
# - Compare models on the same folds, by their paired differences, and see which rows make the gap.
# - A predictor that is left out need not be unrelated to the response. It may only be redundant.
#
# The [Boston lab](../labs/boston.ipynb) goes on to judge the methods with their tuning included,
# and measures how much a look at all the rows can flatter new features.
