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
# will average over them all.
#
# `lambdas` is a grid of penalties $\lambda$ in the units of R's glmnet. glmnet adds its penalty to
# the residual sum of squares divided by $2n$, so its $\lambda$ is much smaller than the book's for
# the same fit. The summary has [a table of the units](../../docs/summary.md#the-units-of-λ).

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
# `cross_validate` repeats the whole method in every fold, so no held-out tract has any say in the
# model that predicts it. The score is the cross-validated mean squared error (CV MSE).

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
    plots.curves(cv.mse, "CV MSE (crime rate, squared)" if letter in "AD" else "", ax)
    ax.axhline(full_mse, color=plots.INK, linewidth=0.9, linestyle=":")
    ax.set(title=name, ylim=(full_mse - 1.5, full_mse + 11))
plt.setp([panels["D"], panels["E"]], xlabel="Penalty λ (glmnet's units)")
show.figure("Cross-validated MSE along each method's path. All five level off near the same value.")
show.models({name: cv.path.at(cv.best) for name, cv in cvs.items()}, ".4f")

# %% [markdown] tags=["solution"]
# The dotted line is least squares, and the simplest models are off the top of the scale. Every
# curve comes down to about that line, and none gets far below it. The five chosen models, in the
# table, are much alike too. PCR with all 12 components is least squares itself.
#
# Are the small gains real? A few tracts have enormous crime rates, and a fold that holds one is
# hard for every method. To cancel that, we subtract the error of least squares from each method's,
# fold by fold. The average is a **paired difference**, and a negative one is a gain. If it is
# within about two of its standard errors (SEs) of zero, it could well be luck.


# %% tags=["solution"]
def against(baseline, cvs):
    rows = {}
    for name, cv in cvs.items():
        gaps = cv.fold_mse[cv.best] - baseline.fold_mse[baseline.best]
        se = gaps.groupby("repeat").sem().mean()  # averaged over the sets of folds
        rows[name] = cv.mse.min(), cv.mse.min() - baseline.mse.min(), se
    return pd.DataFrame(rows, ["CV MSE", "Difference", "SE of difference"]).T


scores = against(full, cvs)
show.table(scores, ".2f")

# %% part="11a" tags=["answer"]
show.answer(f"""
    The five methods are practically tied, with each other and with least squares. Their
    cross-validated MSEs run from {scores["CV MSE"].min():.2f} to {scores["CV MSE"].max():.2f}, and
    least squares scores {full_mse:.2f}. No gain is clearly more than luck. These methods work by
    reducing variance, and with {n} tracts for {p} predictors, least squares has little to begin
    with. The predictors do help, since the mean alone scores {cvs["Best subset"].mse[0]:.2f}.
""")

# %% [markdown]
# ## (b) Propose a model
#
# Propose a model that does well on these data, and justify it. Judge it by held-out error, and not
# by training error. You may make new features from the columns.

# %% [markdown] tags=["solution"]
# All five methods are linear in the same columns. When they tie, the limit may lie in the columns,
# so we look at the data. Here is crime against `rad`, an index of access to the highways, against
# the property `tax`, and against `medv`, the median value of a home. We call the tracts where
# `rad` is above 20 the high group, and the rest the quiet group.

# %% tags=["solution"]
high = X["rad"] > 20


# %% tags=["solution", "hide-input"]
def plot_tracts(ax, column, label):
    x = X[column]
    ax.scatter(x[high], y[high], s=10, marker="^", color=plots.ORANGE, label="High group")
    ax.scatter(x[~high], y[~high], s=8, color=plots.BLUE, label="Quiet group")
    ax.set(xlabel=label, ylabel="Crime rate, crim")
    ax.label_outer()


fig, panels = plt.subplots(1, 3, figsize=(7.5, 3.3), sharey=True)
plot_tracts(panels[0], "rad", "Highway access, rad")
plot_tracts(panels[1], "tax", "Tax per 10,000 dollars, tax")
plot_tracts(panels[2], "medv", "Home value, medv\n(thousands of dollars)")
panels[0].legend(loc="upper left")
show.figure("Crime against rad, tax and medv. The high rates all lie in the tracts of high rad.")

# %% [markdown] tags=["solution"]
# The two groups are far apart, and nearly all the crime is in the high one. `rad` and `tax` mostly
# tell us which group a tract is in, so one **indicator** can replace both: a column `rad_cat` that
# is 1 in the high group and 0 in the quiet one.
#
# Crime also falls steeply with `medv` and then levels off, which a straight line cannot follow. As
# a first try, we add the square and the cube of `medv`, and search for the best subsets.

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
show.figure("CV MSE of the best subsets of the new features. It falls to size 4, then is level.")
show.models({"Best 7": subsets.path.at(7), "Best 4": four})

# %% [markdown] tags=["solution"]
# The new features take us well below least squares on the original columns, the dotted line. Four
# of them bring nearly all the gain: the indicator and the three powers of `medv`. The best seven
# do about as well, and even the circled minimum is barely lower.
#
# But a low error does not make a model sensible. This one gives both groups the same curve, though
# only the high group bends, and a cubic is free to turn upwards again. We want a curve that only
# falls, and `1 / medv` is one. Multiplying it by the indicator makes it zero in the quiet group.
# When the effect of one predictor depends on another in this way, that is an **interaction**.


# %% tags=["solution"]
def cv_of(columns):
    return islr6.cross_validate(islr6.least_squares, columns, y, folds)


features = pd.DataFrame({"rad_cat": high.astype(float), "rad_cat / medv": high / X["medv"]})
proposed, proposed_cv = islr6.least_squares(features, y), cv_of(features)

tries = {"One cubic for all": cv_of(engineered[four.predictors]), "Our model": proposed_cv}
new_scores = against(full, tries)

# %% tags=["solution", "hide-input"]
fig, panels = plt.subplots(1, 2, figsize=(7.5, 3.5), sharey=True)
for ax, name, model in zip(panels, tries, [four, proposed], strict=True):
    plot_tracts(ax, "medv", "Home value, medv (thousands of dollars)")
    for group, style in (1, "-"), (0, "--"):
        line = engineered.assign(rad_cat=group).sort_values("medv")
        line["rad_cat / medv"] = group / line["medv"]
        ax.plot(line["medv"], model.predict(line), style, color=plots.INK)
    ax.set(title=name, ylim=(-4, 50))
panels[1].legend()
show.figure("The cubic dips below zero and rises again. Our curve only falls, in the high group.")
show.table(new_scores, ".2f")

# %% [markdown] tags=["solution"]
# The solid lines are the fits for the high group, and the dashed lines those for the quiet one. The
# four highest rates are off the top. On the left, crime rises again as homes get dearer, and the
# dashed line dips below zero, which no crime rate can do. On the right, the quiet tracts get one
# low rate, and in the high group crime falls all the way.
#
# Both models beat least squares in the table. But which tracts does our gain come from?


# %% tags=["solution"]
def tract_errors(cv):
    misses = cv.predictions.squeeze().sub(y, level=-1)
    return (misses**2).groupby(level=-1).mean()  # each tract's average over the sets of folds


errors = tract_errors(proposed_cv)
gains = tract_errors(full) - errors
share_of_five = gains.nlargest(5).sum() / gains.sum()

# %% part="11b" tags=["answer"]
mse, gap, se = new_scores.loc["Our model"]
quiet, step, curve = proposed.coef
show.answer(f"""
    We propose least squares on `rad_cat` and `rad_cat / medv`, where `rad_cat` marks the tracts
    with `rad` above 20. It gives those a rate of {curve:.1f} / `medv` − {-quiet - step:.2f}, which
    falls as homes get dearer, and all the others {quiet:.2f}. With only two slopes, its
    cross-validated MSE is {mse:.2f}, against {full_mse:.2f} for least squares on all the columns.

    The size of that gain is uncertain. It is {-gap / se:.1f} standard errors, and five tracts give
    {share_of_five:.0%} of it. We also chose the features after looking at every tract, which
    flatters them.
""")

# %% [markdown]
# ## (c) Which features does it use?
#
# Does your model use all the features in the data? Why, or why not?

# %% [markdown] tags=["solution"]
# Our model draws only on `rad` and `medv`. Do the other ten columns know anything that it does
# not? If so, they will be correlated with its residuals, which are what it leaves unexplained. We
# look at all the tracts together, and then in each group.

# %% tags=["solution"]
unused = X.drop(columns=["rad", "medv"])
tracts = unused.assign(residual=y - proposed.predict(features))
groups = {"All tracts": tracts, "Quiet group": tracts[~high], "High group": tracts[high]}
links = pd.DataFrame({name: rows.corr()["residual"] for name, rows in groups.items()})

show.table(links.drop("residual").sort_values("Quiet group", key=abs, ascending=False), ".2f")

# %% [markdown] tags=["solution"]
# The first column is near zero throughout, and it is tempting to call the ten redundant. The second
# shows that they are not. Among the quiet tracts, crime clearly goes with air pollution (`nox`) and
# with industry (`indus`). The first column hides this, because the high group's residuals are so
# much larger that they swamp the rest.
#
# They swamp the MSE in the same way, so only a column that helps in the high group can lower it
# much. There the strongest link is with `dis`, the distance to the centres of employment. (A blank
# marks a column that does not vary in that group.) We try adding all ten, and then only each
# group's strongest.

# %% tags=["solution"]
additions = {
    "All ten columns": unused,
    "nox, in the quiet group": X["nox"].where(~high, 0),
    "dis, in the high group": X["dis"].where(high, 0),
}
larger = {"Nothing": proposed_cv}
for name, more in additions.items():
    larger[name] = cv_of(features.join(more))

added = against(proposed_cv, larger)
added["MSE of the quiet tracts"] = [tract_errors(cv)[~high].mean() for cv in larger.values()]

show.table(added.rename_axis("Added to our model"), ".2f")

# %% part="11c" tags=["answer"]
with_ten = added["CV MSE"]["All ten columns"]
with_dis, gap, se, _ = added.loc["dis, in the high group"]
show.answer(f"""
    No, it uses only `rad` and `medv`. Adding the other ten barely lowers the cross-validated MSE,
    from {mse:.2f} to {with_ten:.2f}. That is not because they are redundant: among the quiet
    tracts, `nox` correlates {links["Quiet group"]["nox"]:.2f} with our residuals, and a slope for
    it about halves their error. It is because the high group makes
    {errors[high].sum() / errors.sum():.0%} of the squared error, and the ten do little there.

    A slope for `dis` in the high group alone does more, and brings the MSE to {with_dis:.2f}. That
    gain is borderline, at {-gap / se:.1f} standard errors, and each new look at all the rows
    flatters us more. So we keep the shorter model, though the one with `dis` is a fair answer too.
""")

# %% [markdown] tags=["solution"]
# ### Aside: what the model is not good for
#
# Our model gives every quiet tract the same prediction. If you need to tell those apart, model the
# logarithm of the rate, so that a few huge rates no longer rule the error.
#
# Nor does it show that highways bring crime, since the high group differs in many other ways too.

# %% [markdown] tags=["solution"]
# ### Aside: R's digits
#
# The lasso's curve is so flat that the [R script](../R/ex11_boston_crime.R), on the same folds,
# chooses a neighbouring $\lambda$. Do not worry if your $\lambda$ and slopes differ from ours, as
# long as the error agrees.

# %% [markdown] tags=["solution"]
# ## Recap
#
# - With many rows for each predictor, selection and shrinkage barely improve on least squares.
# - When all the linear methods tie, look at the data, and draw your model on it. A model with a low
#   error can still make no sense.
# - Compare models on the same folds, by their paired differences, and see which rows make the gap.
# - A predictor that does not lower the MSE need not be redundant. It may matter only in rows that
#   the MSE hardly counts.
#
# The [Boston lab](../labs/boston.ipynb) goes on to judge the methods with their tuning included,
# and measures how much a look at all the rows can flatter new features.
