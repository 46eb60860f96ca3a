# %% [markdown]
# # Hitters: principal components and partial least squares
#
# Many of the facts in `Hitters` say the same thing twice. A player with a long career has many
# at-bats, and so many hits, runs and walks. Instead of [choosing among them](hitters_subsets.ipynb)
# or [shrinking their slopes](hitters_shrinkage.ipynb), we can blend them into a few new predictors,
# called **components**, and run least squares on those.
#
# You will make components in two ways, choose how many to use, and test the results beside the
# methods of the last two labs. You need [cross-validation](resampling.ipynb). This lab is the
# practice, and the [dimension reduction lab](dimension_reduction.ipynb) has the theory.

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
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()
MSE_UNITS = "thousands of dollars, squared"

# %% [markdown]
# ## The data
#
# We predict `Salary`, in thousands of dollars, for the players whose salary is known. The training
# and test rows are those of the last lab.

# %%
X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
n, p = X.shape

train, test = Stream(SPLIT_SEED).split(n, N_TRAIN)
X_train, y_train, X_test, y_test = X.iloc[train], y.iloc[train], X.iloc[test], y.iloc[test]

show.say(
    f"There are {p} predictors and {n} players: {len(train)} to train and {len(test)} to test."
)

# %% [markdown]
# ## 1. The principal components
#
# Find the principal components of the standardised predictors, on all the players. What do the
# first two measure? How much of the variance do they explain, in the predictors and in salary?

# %% [markdown] tags=["solution"]
# A component is a weighted sum of the standardised predictors. Its weights, or **loadings**, have
# squares that add up to 1. The first principal component is the sum that varies most from player
# to player. The second varies most among those uncorrelated with the first, and so on.
#
# **Principal components regression** (PCR) is least squares on the first $M$ of them. `pcr` returns
# a path with one model for each $M$.

# %% tags=["solution"]
pcr_path = islr6.pcr(X, y)

fig, axes = plt.subplots(1, 2, figsize=(7.5, 4.4), sharex=True, sharey=True)
for m, ax in enumerate(axes, start=1):
    ax.barh(X.columns, pcr_path.loadings[m])
    ax.set(title=f"Component {m}", xlabel="Loading")
    ax.grid(False, axis="y")
axes[0].set(ylabel="Predictor", ylim=(p - 0.4, -0.6))
show.figure("Loadings of the first two principal components on each predictor.")

# %% [markdown] tags=["solution"]
# The first component adds up all the batting counts, with most weight on the career totals: it
# measures how much a player has done. The second sets the 1986 season against the career, so it is
# high for a busy newcomer and low for a veteran on the bench. Flipping all of a component's signs
# changes nothing, so R may show you a mirror image.
#
# Salary played no part in making them. So how well they summarise the predictors and how well they
# explain salary are separate questions.

# %% tags=["solution"]
explained = 100 * pcr_path.variance_explained.rename(columns={"X": "Predictors", "y": "Salary"})

plots.curves(explained, "Variance explained (%)", mark_best=False)
show.figure("Cumulative variance explained in the predictors and in salary, by components.")
show.table(explained.loc[[1, 2, 5, 6, 10, 15, p]].rename_axis("Components"), ".2f")

# %% [markdown] tags=["solution"]
# The predictors' curve must rise in ever smaller steps, since that is how the components are
# ordered. Salary's curve need not, and it climbs again near the end: some components that hardly
# vary still carry news about pay.

# %% tags=["answer"]
show.answer(f"""
    The first component measures how much a player has batted, above all over his career, and the
    second contrasts the last season with the career. The first explains
    {explained.loc[1, "Predictors"]:.2f}% of the predictors' variance and
    {explained.loc[1, "Salary"]:.2f}% of salary's. The second takes these to
    {explained.loc[2, "Predictors"]:.2f}% and {explained.loc[2, "Salary"]:.2f}%, so it says much
    about players and little about their pay.
""")

# %% [markdown] tags=["solution"]
# ### Aside: why standardise?
#
# Variance depends on units. Without standardising, the first component leans towards whichever
# column has the widest spread in its own units. `islr6` always standardises, but R's `pcr` does so
# only if you pass `scale = TRUE`, and scikit-learn's `PCA` needs a scaler in front.

# %% tags=["solution"]
unscaled = PCA(n_components=1, svd_solver="full").fit(X)
weights = pd.Series(np.abs(unscaled.components_[0]), X.columns)
show.say(f"""
    Unstandardised, the first component claims {unscaled.explained_variance_ratio_[0]:.1%} of the
    variance, but it is mostly {show.code(weights.idxmax())}, whose loading is
    {weights.max():.3f}.
""")

# %% [markdown]
# ## 2. How many components?
#
# Choose $M$ by cross-validation on all the players, with the folds that R's pls package draws:
# `Stream(ALL_ROWS_CV_SEED).folds(n, N_FOLDS, recipe="pls")`. What does PCR gain over least squares?

# %% [markdown] tags=["solution"]
# With $M = 0$ the model is the mean. With $M = p$ the components are just the predictors in other
# coordinates, so the model is least squares. In between, fewer components mean fewer slopes to
# estimate, at the risk of leaving out one that matters.
#
# Finding the components is part of the fit, so `cross_validate` standardises and finds them afresh
# inside each fold.

# %% tags=["solution"]
assert np.allclose(pcr_path.at(p).coef, islr6.least_squares(X, y).coef)

all_folds = Stream(ALL_ROWS_CV_SEED).folds(n, N_FOLDS, recipe="pls")
all_cv = islr6.cross_validate(islr6.pcr, X, y, all_folds)

plots.cv_curve(all_cv, units=MSE_UNITS)
show.figure("Cross-validated MSE of PCR on all the players, by number of components.")

# %% [markdown] tags=["solution"]
# Nearly all of the fall comes with the first component. After that the curve moves little beside
# the height of its bars, so do not read much into the position of its minimum. (The folds share
# training rows, so the bars are a yardstick, not a confidence interval.)
#
# The minimum also flatters PCR. Least squares is one of the points on the curve, so the lowest
# point cannot be worse than it, even if fewer components are of no real use.
#
# To compare with R, note that `summary` prints the square roots of these errors. Its figure at
# $M = 0$ also differs a little, because there it uses leave-one-out whatever the folds.

# %% tags=["answer"]
show.answer(f"""
    The CV error is lowest at {show.count(all_cv.best, "component")}, with an MSE of
    {all_cv.mse[all_cv.best]:,.0f} (root {np.sqrt(all_cv.mse[all_cv.best]):.1f}). Least squares,
    which is PCR with all {p}, has {all_cv.mse[p]:,.0f}, so the apparent gain is
    {1 - all_cv.mse[all_cv.best] / all_cv.mse[p]:.1%}. What PCR offers here is economy: one
    component already takes the error from {all_cv.mse[0]:,.0f} to {all_cv.mse[1]:,.0f}, and the
    one-SE rule settles for {all_cv.one_se}.
""")

# %% [markdown]
# ## 3. Partial least squares
#
# Fit PCR and partial least squares (PLS) to the training rows. Choose $M$ for each on the folds
# `Stream(CV_SEED).folds(N_TRAIN, N_FOLDS, recipe="pls")`. How do their components differ?

# %% [markdown] tags=["solution"]
# PCR hopes that the directions in which the predictors vary most are the ones that matter. **PLS**
# asks the response instead. Its first component weights each standardised predictor in proportion
# to its correlation with salary. Each later one does the same job for what the earlier components
# have left unexplained. (R's `loadings` means something else for PLS. The weights of the first
# component are in `loading.weights`.)

# %% tags=["solution"]
folds = Stream(CV_SEED).folds(N_TRAIN, N_FOLDS, recipe="pls")
cvs = {
    "PCR": islr6.cross_validate(islr6.pcr, X_train, y_train, folds),
    "PLS": islr6.cross_validate(islr6.pls, X_train, y_train, folds),
}

correlations = X_train.corrwith(y_train)
assert np.allclose(cvs["PLS"].path.loadings[1], correlations / np.linalg.norm(correlations))
show.say("The loadings of the first PLS component are indeed the correlations, rescaled.")

# %% tags=["solution"]
shares = pd.concat({name: 100 * cv.path.variance_explained for name, cv in cvs.items()}, axis=1)
lead = shares["PLS"] - shares["PCR"]
assert lead["X"].max() < 1e-6 and lead["y"].min() > -1e-6

fig, axes = plt.subplots(1, 2, figsize=(7.5, 3.2))
for ax, (part, title) in zip(axes, {"X": "The predictors", "y": "Salary"}.items(), strict=True):
    plots.curves(shares.xs(part, axis=1, level=1), "Variance explained (%)", ax, mark_best=False)
    ax.set(title=title)
show.figure("Training variance explained by PCR and PLS, in the predictors and in salary.")

# %% [markdown] tags=["solution"]
# Each method leads at the job it was made for. At every $M$, as the `assert` checks, PCR summarises
# the predictors at least as well, and PLS fits salary at least as well. But PLS has looked at these
# very salaries, so it also fits their noise sooner. Only held-out rows can say which predicts
# better.

# %% tags=["solution"]
fig, (ax_pcr, ax_pls) = plt.subplots(1, 2, figsize=(7.5, 3.8), sharey=True)
plots.cv_curve(cvs["PCR"], ax=ax_pcr, units=MSE_UNITS)
plots.cv_curve(cvs["PLS"], ax=ax_pls).set(ylabel="")
show.figure("Cross-validated MSE of PCR and PLS on the training rows, with the choices marked.")

# %% [markdown] tags=["solution"]
# The two curves start together, at the mean, and end together, at least squares. They differ only
# in the route between.

# %% tags=["answer"]
m_pcr, m_pls = cvs["PCR"].best, cvs["PLS"].best
show.answer(f"""
    Cross-validation chooses {show.count(m_pcr, "component")} for PCR, with an MSE of
    {cvs["PCR"].mse[m_pcr]:,.0f}, and {m_pls} for PLS, with {cvs["PLS"].mse[m_pls]:,.0f}. PLS builds
    its components with the response in view. Its first two explain
    {shares.loc[2, ("PLS", "y")]:.1f}% of the training salaries' variance, against PCR's
    {shares.loc[2, ("PCR", "y")]:.1f}%, but only {shares.loc[2, ("PLS", "X")]:.1f}% of the
    predictors', against {shares.loc[2, ("PCR", "X")]:.1f}%.
""")

# %% [markdown]
# ## 4. Testing beside the other methods
#
# Find the test MSE of both choices. Compare with least squares, and with best subset, ridge and the
# lasso at their CV minima on the last lab's folds, `Stream(CV_SEED).folds(N_TRAIN, N_FOLDS)`. Does
# any of them clearly differ from PCR?

# %% [markdown] tags=["solution"]
# Every choice is made within the training rows, and then each model meets the test set once.

# %% tags=["solution"]
glmnet_folds = Stream(CV_SEED).folds(N_TRAIN, N_FOLDS)
others = {"Best subset": islr6.best_subset, "Ridge": islr6.ridge, "Lasso": islr6.lasso}
tuned = cvs | {
    name: islr6.cross_validate(method, X_train, y_train, glmnet_folds)
    for name, method in others.items()
}
models = {name: cv.path.at(cv.best) for name, cv in tuned.items()}
models["Least squares"] = islr6.least_squares(X_train, y_train)

# %% [markdown] tags=["solution"]
# As in the last lab, `score` pairs the squared errors player by player, and gives each mean
# difference its standard error (SE). This time the differences are from PCR. They say nothing of
# whether two of the other methods differ: for that, make one of them the reference.

# %% tags=["solution"]
scores = islr6.score(models, X_test, y_test, reference="PCR")
show.table(scores, {"Test R²": ".3f", "Difference": ",.0f", "SE of difference": ",.0f"})

# %% tags=["answer"]
mse, apart = scores["Test MSE"], scores.index[scores["Over 2 SEs"]]
verdict = "None is more than two standard errors from PCR, so none is clearly better or worse."
if len(apart):
    verdict = f"The gap from PCR exceeds two standard errors only for: {show.join(apart)}."
show.answer(f"""
    PCR with {show.count(m_pcr, "component")} has a test MSE of {mse["PCR"]:,.0f}, and PLS with
    {m_pls} has {mse["PLS"]:,.0f}. Ridge has {mse["Ridge"]:,.0f}, the lasso {mse["Lasso"]:,.0f},
    best subset {mse["Best subset"]:,.0f} and least squares {mse["Least squares"]:,.0f}. {verdict}
""")

# %% [markdown]
# ## 5. The final models
#
# Refit PCR and PLS on all the players, with the numbers of components chosen in part 3. Does a
# model with few components need few predictors?

# %% [markdown] tags=["solution"]
# A weighted sum of components is a weighted sum of the predictors, so each fit is an ordinary
# linear model with an intercept and $p$ slopes. The table gives them in the data's own units. The
# figure gives them per standard deviation (SD). So does R's `coef` after `scale = TRUE`, though
# with divisor $n - 1$ where we use $n$.

# %% tags=["solution"]
final = {"PCR": pcr_path.at(m_pcr), "PLS": islr6.pls(X, y).at(m_pls)}
final["Least squares"] = pcr_path.at(p)
show.models(final)

# %% tags=["solution"]
ax = plots.slopes(final)
ax.set(xlabel="Change in salary per SD of the predictor (thousands of dollars)", ylabel="Predictor")
show.figure("Standardised coefficients of PCR, PLS and least squares, side by side.")

# %% [markdown] tags=["solution"]
# Least squares plays overlapping predictors off against each other, with large slopes of opposite
# sign. Those contrasts lie along the components that vary least. A model with few components leaves
# them out, and so tends to treat similar predictors alike, much as ridge does.

# %% tags=["answer"]
largest = {name: model.standardised.abs().max() for name, model in final.items()}
show.answer(f"""
    No. PCR with {show.count(m_pcr, "component")} uses {len(final["PCR"].predictors)} of the {p}
    predictors, and PLS with {m_pls} uses {len(final["PLS"].predictors)}. Neither method selects, so
    to predict a new player's salary you must still collect every fact. Leaving out components tends
    to shrink the slopes instead. The largest per SD is {largest["PCR"]:.1f} for PCR,
    {largest["PLS"]:.1f} for PLS and {largest["Least squares"]:.1f} for least squares.
""")

# %% [markdown] tags=["solution"]
# ### Aside: the same models in scikit-learn
#
# PCR is a pipeline of three steps, and PLS standardises by itself. If you cross-validate the
# pipeline, pass it whole, so that the scaler and the components are refitted in each fold.

# %% tags=["solution"]
in_sklearn = {
    "PCR": make_pipeline(StandardScaler(), PCA(m_pcr, svd_solver="full"), LinearRegression()),
    "PLS": PLSRegression(m_pls),
}
for name, estimator in in_sklearn.items():
    assert np.allclose(estimator.fit(X, y).predict(X), final[name].predict(X))
show.say("Both give the same fitted salaries as the final models above.")

# %% [markdown] tags=["solution"]
# ## Recap
#
# - PCR and PLS run least squares on $M$ blends of the standardised predictors. With $M = p$ both
#   are plain least squares.
# - PCR makes its components from the predictors alone. PLS uses the response too, and so fits the
#   training rows with fewer. That need not make it predict better.
# - Choose $M$ by cross-validation, not by the variance explained.
# - Few components are not few predictors. For a short list of facts, use subsets or the lasso.
#
# The [dimension reduction lab](dimension_reduction.ipynb) explains when each method should win.
# [Exercise 9](../exercises/ex09_college_applications.ipynb) tries them on other data.
