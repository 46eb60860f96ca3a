# %% [markdown]
# # Hitters: principal components and partial least squares
#
# Many of the facts in `Hitters` say the same thing twice. A player with a long career has many
# at-bats, and so many hits, runs and walks. Instead of [choosing among them](hitters_subsets.ipynb)
# or [shrinking their slopes](hitters_shrinkage.ipynb), we can blend them into a few new predictors,
# called **components**, and run least squares on those.
#
# By the end you will be able to:
#
# - make components in two ways, and say how the two differ;
# - choose how many to use, and say how far to trust that choice;
# - explain why few components do not mean few predictors.
#
# You need cross-validation from the [resampling lab](resampling.ipynb), and you can leave the
# theory to the [dimension reduction lab](dimension_reduction.ipynb). For code to hand in, see this
# lab [in scikit-learn](../scikit-learn/hitters_lab.ipynb) or [in R](../R/hitters_components.R).

# %% [markdown]
# ## Set-up
#
# We predict `Salary`, in thousands of dollars, with the training and test players of the last lab.
# The set-up deals all the players into `all_folds`, and the training players into `folds`.
# `recipe="pls"` deals them as R's pls package does.

# %% tags=["parameters"]
ALL_ROWS_CV_SEED = 2
SPLIT_SEED = 1
N_TRAIN = 131
CV_SEED = 1
N_FOLDS = 10

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
n, p = X.shape

train, test = Stream(SPLIT_SEED).split(n, N_TRAIN)
X_train, y_train, X_test, y_test = X.iloc[train], y.iloc[train], X.iloc[test], y.iloc[test]
all_folds = Stream(ALL_ROWS_CV_SEED).folds(n, N_FOLDS, recipe="pls")
folds = Stream(CV_SEED).folds(N_TRAIN, N_FOLDS, recipe="pls")

# %% [markdown]
# ## 1. The principal components
#
# Find the principal components of the standardised predictors, on all the players. What do the
# first two measure? How much of the variance do they explain, in the predictors and in salary?

# %% [markdown] tags=["solution"]
# We standardise each predictor to mean 0 and standard deviation (SD) 1, as in the last lab. A
# component is a weighted sum of the standardised predictors. Its weights are called **loadings**,
# and their squares add up to 1. The first **principal component** is the sum that varies most from
# player to player. The second varies most among those uncorrelated with the first, and so on.
#
# **Principal components regression** (PCR) is least squares on the first $M$ of them. `pcr` returns
# a path with one model for each $M$. To see that there is no more to it, we build the model with
# two components from the loadings.

# %% tags=["solution"]
pcr_path = islr6.pcr(X, y)

Z = (X - X.mean()) / X.std(ddof=0)
components = Z @ pcr_path.loadings[[1, 2]]
by_hand = islr6.least_squares(components, y)

assert np.allclose(by_hand.predict(components), pcr_path.at(2).predict(X))

# %% tags=["solution", "hide-input"]
fig, axes = plt.subplots(1, 2, figsize=(7.5, 4.4), sharex=True, sharey=True)
for m, ax in enumerate(axes, start=1):
    ax.barh(X.columns, pcr_path.loadings[m])
    ax.set(title=f"Component {m}", xlabel="Loading")
    ax.grid(False, axis="y")
axes[0].set(ylabel="Predictor", ylim=(p - 0.4, -0.6))
show.figure("Loadings of the first two principal components on each predictor.")

# %% [markdown] tags=["solution"]
# The first component adds up all the batting counts, with most weight on the career totals, whose
# names start with `C`. The second adds up last season's counts and takes away the career's, so it
# is high for a busy newcomer and low for a veteran on the bench.
#
# Salary played no part in making them. So how well they summarise the predictors and how well they
# explain salary are separate questions. The **variance explained** answers both. It is the share of
# the variance that the first $M$ components capture together, and for salary it is just $R^2$.

# %% tags=["solution", "hide-input"]
explained = 100 * pcr_path.variance_explained.rename(columns={"X": "Predictors", "y": "Salary"})
plots.curves(explained, "Variance explained (%)", mark_best=False)
show.figure("Cumulative variance explained in the predictors and in salary, by components.")
show.table(explained.loc[[1, 2, 5, 15, p]].rename_axis("Components").add_suffix(" (%)"), ".2f")

# %% [markdown] tags=["solution"]
# The predictors' curve must rise in ever smaller steps, since that is how the components are
# ordered. Salary's curve need not, and it climbs again near the end. Some components that hardly
# vary still help to predict pay.

# %% tags=["answer"]
first, second = explained.loc[1], explained.loc[2] - explained.loc[1]
show.answer(f"""
    The first component measures how much a player has batted, and the second sets his last season
    against his career. Only the first says much about pay. It explains {first["Predictors"]:.0f}%
    of the predictors' variance and {first["Salary"]:.0f}% of salary's, while the second adds
    {second["Predictors"]:.0f}% and {second["Salary"]:.0f}%.
""")

# %% [markdown] tags=["solution"]
# ### Aside: why standardise?
#
# Variance depends on units. Without standardising, the first component leans towards whichever
# column has the widest spread in its own units. `islr6` always standardises, but R's `pcr` does so
# only if you pass `scale = TRUE`, and scikit-learn's `PCA` needs a scaler in front.

# %% tags=["solution", "hide-input"]
variances, directions = np.linalg.eigh(X.cov())
weights = pd.Series(np.abs(directions[:, -1]), X.columns)
show.say(f"""
    Unstandardised, the first component claims {variances[-1] / variances.sum():.1%} of the
    variance, but it is mostly {show.code(weights.idxmax())}, whose loading is {weights.max():.3f}.
""")

# %% [markdown]
# ## 2. How many components?
#
# Use `all_folds` to choose $M$ by cross-validation (CV) on all the players. What does PCR gain over
# least squares?

# %% [markdown] tags=["solution"]
# With $M = 0$ the model is the mean salary. With $M = p$, the number of predictors, nothing is left
# out, so the model is least squares. In between, fewer components mean fewer slopes to estimate and
# so less variance, at the risk of leaving out one that matters.
#
# Finding the components is part of the fit, so `cross_validate` standardises and finds them afresh
# inside each fold.

# %% tags=["solution"]
all_cv = islr6.cross_validate(islr6.pcr, X, y, all_folds)

# %% tags=["solution", "hide-input"]
UNITS = "thousands of dollars, squared"
plots.cv_curve(all_cv, units=UNITS, whole=True)
show.figure("Cross-validated MSE of PCR on all the players, by number of components.")

# %% [markdown] tags=["solution"]
# Nearly all of the fall in mean squared error (MSE) comes with the first component, and after that
# the curve is almost level. As before, the one-standard-error (one-SE) rule takes the simplest
# model under the horizontal line.

# %% tags=["answer"]
show.answer(f"""
    PCR can give a simpler model than least squares here, but hardly a more accurate one.
    The CV error is lowest at M = {all_cv.best}, where it is {all_cv.mse.min():,.0f} against
    {all_cv.mse[p]:,.0f} for least squares. The one-SE rule settles for M = {all_cv.one_se}.
""")

# %% [markdown]
# ## 3. Partial least squares
#
# Fit PCR and partial least squares to the training players, and use `folds` to choose $M$ for each.
# How do their components differ?

# %% [markdown] tags=["solution"]
# PCR hopes that the directions in which the predictors vary most are the ones that matter.
# **Partial least squares** (PLS) asks the response instead. Its first component weights each
# standardised predictor in proportion to its correlation with salary. Each later one does the same
# job for what the earlier components have left unexplained.

# %% tags=["solution"]
pcr_cv = islr6.cross_validate(islr6.pcr, X_train, y_train, folds)
pls_cv = islr6.cross_validate(islr6.pls, X_train, y_train, folds)

correlations = X_train.corrwith(y_train)
assert np.allclose(pls_cv.path.loadings[1], correlations / np.linalg.norm(correlations))

# %% tags=["solution", "hide-input"]
shares = {"PCR": pcr_cv.path.variance_explained, "PLS": pls_cv.path.variance_explained}
fig, axes = plt.subplots(1, 2, figsize=(7.5, 3.2), sharey=True)
for ax, (part, title) in zip(axes, {"X": "The predictors", "y": "Salary"}.items(), strict=True):
    curves = pd.DataFrame({name: 100 * share[part] for name, share in shares.items()})
    plots.curves(curves, "Variance explained (%)", ax, mark_best=False).set(title=title)
show.figure("Training variance explained by PCR and PLS, in the predictors and in salary.")

# %% [markdown] tags=["solution"]
# Each method leads at the job it was made for. PCR summarises the predictors better, and PLS fits
# salary better. But PLS has looked at these very salaries, so it also fits their noise sooner. Only
# held-out rows can say which predicts better.

# %% tags=["solution", "hide-input"]
fig, (ax_pcr, ax_pls) = plt.subplots(2, 1, figsize=(7.5, 6.4), sharey=True)
plots.cv_curve(pcr_cv, ax_pcr, whole=True).set(ylabel="")
plots.cv_curve(pls_cv, ax_pls, whole=True).set(ylabel="")
fig.supylabel(f"CV MSE ({UNITS})", size="medium")
show.figure("Cross-validated MSE of PCR and PLS on the training rows, with the choices marked.")

# %% [markdown] tags=["solution"]
# The two curves start together, at the mean, and end together, at least squares. Both make most of
# their gain with the first component.

# %% tags=["answer"]
show.answer(f"""
    PLS builds its components with salary in view, so it fits the training players with fewer of
    them. Its first two explain {shares["PLS"]["y"][2]:.1%} of the variance of salary, against PCR's
    {shares["PCR"]["y"][2]:.1%}. Cross-validation chooses M = {pcr_cv.best} for PCR, with an MSE of
    {pcr_cv.mse.min():,.0f}, and M = {pls_cv.best} for PLS, with {pls_cv.mse.min():,.0f}.
""")

# %% [markdown] tags=["solution"]
# ### Aside: why can PCR's choice change so much?
#
# We have now chosen $M$ for PCR twice, on all the players and on half of them, and the two choices
# can lie far apart. There are two reasons. On a curve that is almost level, a little noise moves
# the minimum a long way. And the last components hardly vary, so their slopes are hard to estimate.
# It takes many rows before what they say about pay is worth the noise that they bring. To see both
# effects, we choose $M$ on thirty random samples of each of three sizes.

# %% tags=["solution"]
stream, chosen = Stream(SPLIT_SEED + 1), {65: [], 131: [], 250: []}
for size, choices in chosen.items():
    for _ in range(30):
        rows = stream.sample(n, size)
        cv = islr6.cross_validate(islr6.pcr, X.iloc[rows], y.iloc[rows], stream.folds(size))
        choices.append(cv.best)

# %% tags=["solution", "hide-input"]
counts = {size: np.histogram(ms, [0, 5, 10, 15, p + 1])[0] for size, ms in chosen.items()}
bands = ["M under 5", "5 to 9", "10 to 14", "15 or more"]
show.table(pd.DataFrame(counts, bands).T.rename_axis("Players in the sample"))

# %% [markdown] tags=["solution"]
# The table counts the samples that chose each $M$. Samples of the same size disagree, and larger
# samples more often keep the last components. So the chosen $M$ says what these rows can afford,
# and is not a fact about baseball.

# %% [markdown]
# ## 4. Testing beside the other methods
#
# Find the test MSE of PCR and PLS. Compare them with least squares, and with best subset, ridge and
# the lasso, each tuned by cross-validation. Is there a clear winner?

# %% [markdown] tags=["solution"]
# Every method is tuned on the same folds of the training players, and then meets the test set once.

# %% tags=["solution"]
methods = {
    "PCR": islr6.pcr,
    "PLS": islr6.pls,
    "Best subset": islr6.best_subset,
    "Ridge": islr6.ridge,
    "Lasso": islr6.lasso,
}


def tune_and_test(train, test):
    models = {}
    for name, method in methods.items():
        cv = islr6.cross_validate(method, X.iloc[train], y.iloc[train], folds)
        models[name] = cv.path.at(cv.best)
    models["Least squares"] = islr6.least_squares(X.iloc[train], y.iloc[train])
    return islr6.score(models, X.iloc[test], y.iloc[test], reference="PCR")


scores = tune_and_test(train, test)
show.table(scores[["Test MSE", "Difference", "SE of difference"]], ",.0f")

# %% [markdown] tags=["solution"]
# The differences are from PCR, paired player by player as in the last lab, and one of under two SEs
# could easily be luck. The ranking also depends on who was in the training set, so we try twenty
# other splits.

# %% tags=["solution"]
stream = Stream(SPLIT_SEED + 1)
repeats = pd.DataFrame([tune_and_test(*stream.split(n, N_TRAIN))["Test MSE"] for _ in range(20)])
wins = repeats.rank(axis=1, method="min").eq(1).sum()

show.table(pd.DataFrame({"Average test MSE": repeats.mean(), "Splits won": wins}), ",.0f")

# %% tags=["answer"]
mse, average = scores["Test MSE"], repeats.mean()
show.answer(f"""
    No, the winner changes with the split. On ours, PCR has a test MSE of {mse["PCR"]:,.0f} and PLS
    {mse["PLS"]:,.0f}. Over {len(repeats)} others, no method wins more than {wins.max()} times, and
    the worst average MSE is only {average.max() / average.min() - 1:.0%} above the best.
""")

# %% [markdown]
# ## 5. The final models
#
# Refit PCR and PLS on all the players, with the numbers of components chosen in part 3. Does a
# model with few components need few predictors?

# %% [markdown] tags=["solution"]
# A weighted sum of components is a weighted sum of the predictors, so each fit is an ordinary
# linear model. The table gives its coefficients in the data's own units. The figure gives them per
# SD, so that they can be compared.

# %% tags=["solution"]
final = {
    "PCR": islr6.pcr(X, y).at(pcr_cv.best),
    "PLS": islr6.pls(X, y).at(pls_cv.best),
    "Least squares": islr6.least_squares(X, y),
}
show.models(final)

# %% tags=["solution", "hide-input"]
plots.slopes(final).set(xlabel="Change in salary per SD of the predictor (thousands of dollars)")
show.figure("Standardised coefficients of PCR, PLS and least squares, side by side.")

# %% [markdown] tags=["solution"]
# Least squares plays overlapping predictors off against each other, with large slopes of opposite
# sign. The difference between two such predictors hardly varies, so it belongs to the last
# components. A model with few components leaves it out, and so tends to give similar predictors
# small and similar slopes, much as ridge does.

# %% tags=["answer"]
show.answer(f"""
    No. Every component is a blend of all the predictors, so PCR and PLS both use all {p}. To
    predict a new player's salary you must still collect every fact about him.
""")

# %% [markdown] tags=["solution"]
# ### Aside: R's digits
#
# With the published seeds, PCR and PLS have the split and the folds of the [R
# script](../R/hitters_components.R). R's pls package prints a few things in other forms:
#
# - `summary` gives the square root of the CV error. At $M = 0$ it uses leave-one-out, whatever the
#   folds.
# - `coef` gives slopes per SD, with divisor $n - 1$ where our figure uses $n$.
# - A component may have all its signs flipped, which changes no prediction.
# - For PLS, the weights of the first component are in `loading.weights`, and not in `loadings`.
#
# The last lab dealt its folds as `cv.glmnet` does. So ridge and the lasso may get another $\lambda$
# here, and with it another test MSE.

# %% [markdown] tags=["solution"]
# ## Recap
#
# In an exam, or on data of your own:
#
# - PCR and PLS run least squares on $M$ blends of the standardised predictors. With $M = p$, both
#   are plain least squares.
# - PCR makes its components from the predictors alone. PLS uses the response too, and so fits the
#   training rows with fewer. That need not make it predict better.
# - Choose $M$ by cross-validation, and not by the variance explained. Look at the whole curve,
#   because the minimum of a level one is mostly luck.
# - Few components are not few predictors. For a short list of facts, use subsets or the lasso.
#
# The [dimension reduction lab](dimension_reduction.ipynb) explains when each method should win.
# [Exercise 9](../exercises/ex09_college_applications.ipynb) tries them on other data.
