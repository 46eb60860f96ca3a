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
# - make components yourself in two ways, and say how the two differ;
# - choose how many to use, and say how far to trust that choice;
# - explain why few components do not mean few predictors.
#
# You need cross-validation from the [resampling lab](resampling.ipynb), and you can leave the
# theory to the [dimension reduction lab](dimension_reduction.ipynb).

# %% [markdown] tags=["solution"]
# For code to hand in, see this lab [in scikit-learn](../scikit-learn/hitters_lab.ipynb) or
# [in R](../R/hitters_components.R).

# %% [markdown]
# ## Set-up
#
# We predict `Salary`, in thousands of dollars, with the shrinkage lab's training and test players.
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
# We standardise each predictor to mean 0 and standard deviation (SD) 1. A component is a weighted
# sum of the standardised predictors. Its weights are called **loadings**, and their squares add up
# to 1. The first **principal component** is the sum that varies most from player to player. The
# second varies most among those uncorrelated with the first, and so on.
#
# The singular value decomposition (SVD) of the standardised table finds them all at once. In
# `_, d, Vt = np.linalg.svd(Z)`, each row of `Vt` holds one component's loadings, and that
# component's variance is in proportion to the square of its entry in `d`.

# %% [markdown] tags=["solution"]
# We begin with all the players. Flipping every sign of a component changes nothing that matters, so
# we compare with the loadings of `islr6.pcr` by size alone.

# %% tags=["solution"]
Z = (X - X.mean()) / X.std(ddof=0)
_, d, Vt = np.linalg.svd(Z)
shares = d**2 / np.sum(d**2)

pcr_path = islr6.pcr(X, y)
assert np.allclose(np.abs(Vt[0]), np.abs(pcr_path.loadings[1]))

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
# ordered. Salary's curve need not. It gets most from the first component and little from the
# second, and it climbs again near the end. Some components that hardly vary still help to predict
# pay.

# %% part="components 1" tags=["answer"]
show.answer(f"""
    The first component measures how much a player has batted, and the second sets his last season
    against his career. Together they hold {shares[:2].sum():.2%} of the predictors' variance. In
    the first, `Hits` has a loading of {abs(Vt[0, 1]):.4f}, if we ignore its sign.
""")

# %% [markdown] tags=["solution"]
# ### Aside: why standardise?
#
# Variance depends on units. Without standardising, the first component leans towards whichever
# column has the widest spread in its own units. `islr6` always standardises, but R's `pcr` does so
# only if you pass `scale = TRUE`, and scikit-learn's `PCA` needs a scaler in front.

# %% tags=["solution", "hide-input"]
variances, directions = np.linalg.eigh(X.cov())
raw = pd.Series(np.abs(directions[:, -1]), X.columns)
show.say(f"""
    Unstandardised, the first component claims {variances[-1] / variances.sum():.1%} of the
    variance, but it is mostly {show.code(raw.idxmax())}, whose loading is {raw.max():.3f}.
""")

# %% [markdown]
# ## 2. Regression on the components
#
# **Principal components regression** (PCR) is least squares on the first $M$ components. A player's
# **score** on a component is the sum of his standardised predictors, each times its loading. The
# means, the SDs and the loadings are all part of the fitted model. So they come from the training
# players, and a new player is put through the very same ones.

# %% [markdown] tags=["solution"]
# We build the model with $M = 3$, and check that `islr6.pcr` does no more than this.

# %% tags=["solution"]
means, sds = X_train.mean(), X_train.std(ddof=0)
Z_train, Z_test = (X_train - means) / sds, (X_test - means) / sds
loadings = np.linalg.svd(Z_train)[2][:3].T

by_hand = islr6.least_squares(Z_train @ loadings, y_train)
predictions = by_hand.predict(Z_test @ loadings)

assert np.allclose(predictions, islr6.pcr(X_train, y_train).at(3).predict(X_test))

# %% part="components 2" tags=["answer"]
show.answer(f"""
    PCR with three components estimates three slopes in place of {p}. Its training R² is
    {by_hand.r2:.4f}, and the first test player's predicted salary is {predictions.iloc[0]:.1f}.
""")

# %% [markdown]
# ## 3. How many components?
#
# With $M = 0$ the model is the mean salary. With $M = p$, the number of predictors, nothing is left
# out, so the model is least squares. In between, fewer components mean fewer slopes to estimate and
# so less variance, at the risk of leaving out one that matters.
#
# So we take the $M$ with the lowest mean squared error (MSE) in cross-validation (CV). Finding the
# components is part of the fit, so each fold must standardise and find them afresh. Like the book,
# we look first at all the players. What does PCR gain over least squares?

# %% tags=["solution"]
all_cv = islr6.cross_validate(islr6.pcr, X, y, all_folds)

# %% tags=["solution", "hide-input"]
UNITS = "thousands of dollars, squared"
plots.cv_curve(all_cv, units=UNITS, whole=True)
show.figure("Cross-validated MSE of PCR on all the players, by number of components.")

# %% [markdown] tags=["solution"]
# Nearly all of the fall comes with the first component, and after that the curve is almost level.
# The horizontal line is one standard error (SE) above the minimum, and the one-SE rule takes the
# simplest model under it. The line is high partly because of
# [one faulty record](hitters_shrinkage.ipynb#One-faulty-record).

# %% part="components 3" tags=["answer"]
show.answer(f"""
    PCR can give a simpler model than least squares here, but hardly a more accurate one.
    The CV error is lowest at M = {all_cv.best}, where it is {all_cv.mse.min():,.0f} against
    {all_cv.mse[p]:,.0f} for least squares. At M = 3 it is {all_cv.mse[3]:,.0f}, and the one-SE rule
    settles for M = {all_cv.one_se}.
""")

# %% [markdown]
# ## 4. Partial least squares
#
# PCR hopes that the directions in which the predictors vary most are the ones that matter.
# **Partial least squares** (PLS) asks the response instead. Its first component weights each
# standardised predictor by the slope of salary on that predictor alone, which is in proportion to
# their correlation. Each later component does the same job for what the earlier ones have left
# unexplained.

# %% [markdown] tags=["solution"]
# We make the first component on the training players, with its weights scaled so that their squares
# add up to 1. `islr6.pls` then goes on to the others.

# %% tags=["solution"]
weights = Z_train.T @ (y_train - y_train.mean())
weights /= np.linalg.norm(weights)
first = Z_train @ weights
r2 = first.corr(y_train) ** 2

trained = {"PCR": islr6.pcr(X_train, y_train), "PLS": islr6.pls(X_train, y_train)}
assert np.allclose(weights, trained["PLS"].loadings[1])

# %% tags=["solution", "hide-input"]
fig, axes = plt.subplots(1, 2, figsize=(7.5, 3.2), sharey=True)
for ax, part, title in zip(axes, "Xy", ["The predictors", "Salary"], strict=True):
    curves = pd.DataFrame({name: path.variance_explained[part] for name, path in trained.items()})
    plots.curves(100 * curves, "Variance explained (%)", ax, mark_best=False).set(title=title)
show.figure("Training variance explained by PCR and PLS, in the predictors and in salary.")

# %% [markdown] tags=["solution"]
# Each method leads at the job it was made for. PCR summarises the predictors better, and PLS fits
# salary better. But PLS has looked at these very salaries, so it also fits their noise sooner. Only
# held-out rows can say which predicts better.

# %% part="components 4" tags=["answer"]
show.answer(f"""
    PLS builds its components with salary in view, so it fits the training players with fewer of
    them. Its first gives `Hits` a weight of {weights["Hits"]:.4f}, and has an R² of {r2:.4f},
    against {trained["PCR"].at(1).r2:.4f} for the first principal component.
""")

# %% [markdown]
# ## 5. Tuning and testing
#
# To judge the two methods fairly, we choose $M$ for each on the same `folds` of the training
# players, refit on all of those, and meet the test players once. Is there a clear winner?

# %% tags=["solution"]
pcr_cv = islr6.cross_validate(islr6.pcr, X_train, y_train, folds)
pls_cv = islr6.cross_validate(islr6.pls, X_train, y_train, folds)

# %% tags=["solution", "hide-input"]
fig, (ax_pcr, ax_pls) = plt.subplots(2, 1, figsize=(7.5, 6.4), sharey=True)
plots.cv_curve(pcr_cv, ax_pcr, whole=True).set(ylabel="")
plots.cv_curve(pls_cv, ax_pls, whole=True).set(ylabel="")
fig.supylabel(f"CV MSE ({UNITS})", size="medium")
show.figure("Cross-validated MSE of PCR and PLS on the training rows, with the choices marked.")

# %% [markdown] tags=["solution"]
# The two curves start together, at the mean, and end together, at least squares. Both make most of
# their gain with the first component. We now test them beside the methods of the last two labs,
# each tuned on the same folds.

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

# %% part="components 5" tags=["answer"]
mse, average = scores["Test MSE"], repeats.mean()
show.answer(f"""
    There is no clear winner, since it changes with the split. On ours, cross-validation chooses
    M = {pcr_cv.best} for PCR and M = {pls_cv.best} for PLS. PCR then has a test MSE of
    {mse["PCR"]:,.0f} and PLS {mse["PLS"]:,.0f}. Over {len(repeats)} other splits, no method wins
    more than {wins.max()} times, and the worst average MSE is only
    {average.max() / average.min() - 1:.0%} above the best.
""")

# %% [markdown] tags=["solution"]
# Part 3 chose $M$ for PCR on all the players, and this part chose it on half of them. The two
# choices can lie far apart, for two reasons. On a curve that is almost level, a little noise moves
# the minimum a long way. And the last components hardly vary, so it takes many rows to estimate
# their slopes. As with ridge, the more rows there are, the
# [less there is to gain](hitters_shrinkage.ipynb#When-does-shrinkage-help) by holding least squares
# back.

# %% [markdown] tags=["solution"]
# ## The final models
#
# We refit PCR and PLS on all the players, with the numbers of components chosen in part 5. A
# weighted sum of components is a weighted sum of the predictors, so each fit is an ordinary linear
# model. The table gives its coefficients in the data's own units. The figure gives them per SD, so
# that they can be compared.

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
#
# **Few components do not mean few predictors.** The table has no blanks, because every component is
# a blend of all the predictors. To predict a new player's salary you must still collect every fact
# about him.

# %% [markdown] tags=["solution"]
# ### Aside: R's digits
#
# With the published seeds, PCR and PLS have the split and the folds of the [R
# script](../R/hitters_components.R). R's pls package prints a few things in other forms:
#
# - `summary` gives the square root of the CV error.
# - `coef` gives slopes per SD, with divisor $n - 1$ where our figure uses $n$.
# - For PLS, the weights of the first component are in `loading.weights`, and not in `loadings`.
#
# The last lab dealt its folds as `cv.glmnet` does. So ridge and the lasso may get another penalty
# here, and with it another test MSE, although the players are the same.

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
