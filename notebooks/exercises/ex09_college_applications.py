# %% [markdown]
# # Exercise 9: college applications
#
# How many applications does a college receive? We predict that from the other facts in `College`
# by five methods, test all five on the same colleges, and ask whether the choice of method matters.
#
# You need [ridge and the lasso](../labs/hitters_shrinkage.ipynb) and
# [PCR and PLS](../labs/hitters_components.ipynb). Each seed below starts a new random stream. To
# get the same draws in R, first run `RNGkind(sample.kind = "Rounding")`.

# %% tags=["parameters"]
SAMPLE_KIND = "Rounding"
SPLIT_SEED = 3
N_TRAIN = 544
RIDGE_SEED = 3
LASSO_SEED = 4
PENALTY_FOLDS = 5
PCR_SEED = 5
PLS_SEED = 6
COMPONENT_FOLDS = 10

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.r import Stream, cv_glmnet

plots.use_theme()

# %% [markdown]
# ## The data
#
# The response is `Apps`, the number of applications, and the [data page](../../data/README.md)
# explains the other columns. `X` codes the one factor as a 0/1 column, `PrivateYes`.
#
# R users often make glmnet's matrix with a formula that has no intercept, which gives a column to
# *both* levels. `X_both` is that matrix. We use it for ridge and the lasso, to get the same digits.

# %%
college = islr6.load("College")
X, y = islr6.design(college, "Apps")
n, p = X.shape
X_both = pd.concat([(1 - X["PrivateYes"]).rename("PrivateNo"), X], axis=1)
grid = np.logspace(2, -2, 100)

show.table(college[["Private", "Apps", "Accept", "Enroll", "Top10perc", "Outstate"]].head(3))
show.say(f"There are {n} colleges and {p} predictors.")

# %% [markdown]
# ## (a) A training set and a test set
#
# Set some colleges aside for testing. Draw the training rows with
# `Stream(SPLIT_SEED, SAMPLE_KIND).split(n, N_TRAIN)`, and keep them in the order drawn.

# %% [markdown] tags=["solution"]
# Every fit and every choice of a tuning value will use the training rows alone. It is worth seeing
# what the draw has given us, because squared error cares most about the largest values.

# %% tags=["solution"]
train, test = Stream(SPLIT_SEED, SAMPLE_KIND).split(n, N_TRAIN)
X_train, y_train, X_test, y_test = X.iloc[train], y.iloc[train], X.iloc[test], y.iloc[test]

sets = pd.DataFrame({"Training": y_train, "Test": y_test})
summary = sets.agg(["count", "median", "mean", "max"]).T
show.table(summary.set_axis(["Colleges", "Median", "Mean", "Largest"], axis=1), ",.0f")

# %% tags=["answer"]
show.answer(f"""
    There are {len(train)} colleges to train on and {len(test)} to test on. Applications are very
    skewed: the median college has {y.median():,.0f}, but {y.idxmax()} has {y.max():,.0f}. It falls
    in the {"test" if y.idxmax() in y_test.index else "training"} set.
""")

# %% [markdown]
# ## (b) Least squares
#
# Fit a linear model to the training set by least squares, and give its test error.

# %% [markdown] tags=["solution"]
# There is nothing to tune. We measure error by the mean squared error (MSE). Its square root is
# easier to picture, since that is a number of applications.

# %% tags=["solution"]
full = islr6.least_squares(X_train, y_train)
full_mse = full.mse(X_test, y_test)

plots.slopes(full).set(xlabel="Applications per SD of the predictor", ylabel="Predictor")
show.figure("Standardised least-squares coefficients, largest first. Accept dwarfs the others.")

# %% [markdown] tags=["solution"]
# The bars show the change in the prediction for one standard deviation (SD) of each predictor. One
# of them does most of the work: a college that accepts many students had many applicants.
#
# We give the training error too, but do not read its gap from the test error as overfitting. With
# so skewed a response, that gap depends mostly on which of the big colleges fell in which set.

# %% tags=["answer"]
show.answer(f"""
    Least squares has a test MSE of {full_mse:,.0f}, which is a root MSE of
    {np.sqrt(full_mse):,.0f} applications. Its training MSE is {full.rss / N_TRAIN:,.0f}.
""")

# %% [markdown]
# ## (c) Ridge regression
#
# Fit ridge to the training rows of `X_both`, and give its test error. Choose $\lambda$, in glmnet's
# units, from the 100 values of `grid`, which run from 100 down to 0.01. Cross-validate on the folds
# `Stream(RIDGE_SEED, SAMPLE_KIND).folds(N_TRAIN, PENALTY_FOLDS)`. For R's digits, repeat this with
# `islr6.r.cv_glmnet`.

# %% [markdown] tags=["solution"]
# Ridge adds a penalty on the squared slopes of the standardised predictors, which trades some bias
# for less variance. We will draw each cross-validation twice: with its error bars, and magnified
# to show the minimum.


# %% tags=["solution"]
def plot_tuning(cv, within: float) -> None:
    """Draw the whole curve, and again without the simplest models, whose errors are large."""
    fig, (ax_whole, ax_close) = plt.subplots(1, 2, figsize=(7.5, 3.5), width_ratios=[3, 2])
    plots.cv_curve(cv, ax=ax_whole, units="applications, squared")
    first_close = cv.mse.index[cv.mse <= (1 + within) * cv.mse.min()][0]
    plots.curves(cv.mse.loc[first_close:], "CV MSE", ax=ax_close).set(title="Magnified")


# %% tags=["solution"]
both_train, both_test = X_both.iloc[train], X_both.iloc[test]
ridge_folds = Stream(RIDGE_SEED, SAMPLE_KIND).folds(N_TRAIN, PENALTY_FOLDS)
ridge_cv = islr6.cross_validate(islr6.ridge, both_train, y_train, ridge_folds, lambdas=grid)
ridge = ridge_cv.path.at(ridge_cv.best)

plot_tuning(ridge_cv, within=0.05)
show.figure("Cross-validated MSE of ridge against λ, with error bars and magnified.")

# %% [markdown] tags=["solution"]
# Compare the height of the bars with the movement of the curve: the data have no strong view about
# $\lambda$ on this grid. (The folds share training rows, so the bars are only a rough yardstick.)
# The left end is practically least squares, so a minimum there would be a vote for no penalty.
#
# `islr6.ridge` solves each fit exactly. R's glmnet iterates and
# [stops a little early](../labs/hitters_shrinkage.ipynb), and on so flat a curve that can move the
# minimum. `cv_glmnet` repeats what R does.

# %% tags=["solution"]
r_ridge_cv = cv_glmnet(both_train, y_train, ridge_folds, alpha=0, lambdas=grid)
r_ridge = r_ridge_cv.path.at(r_ridge_cv.best)

# %% tags=["answer"]
ridge_edge = " (an end of the grid)" if ridge_cv.best in grid[[0, -1]] else ""
show.answer(f"""
    Cross-validation chooses λ = {show.number(ridge_cv.best)}{ridge_edge}, and ridge has a test MSE
    of {ridge.mse(both_test, y_test):,.0f}. R's glmnet, which stops short of convergence, chooses
    λ = {show.number(r_ridge_cv.best)} and gets {r_ridge.mse(both_test, y_test):,.0f}.
""")

# %% [markdown]
# ## (d) The lasso
#
# Do the same for the lasso, with folds from `LASSO_SEED`. Give its test error, and count the slopes
# that are not zero. For R's digits, pass `thresh=1e-12` to `cv_glmnet`.

# %% [markdown] tags=["solution"]
# The lasso penalises the absolute slopes, so it can set some of them to exactly zero. Whether it
# does depends on how large a penalty cross-validation asks for.

# %% tags=["solution"]
lasso_folds = Stream(LASSO_SEED, SAMPLE_KIND).folds(N_TRAIN, PENALTY_FOLDS)
lasso_cv = islr6.cross_validate(islr6.lasso, both_train, y_train, lasso_folds, lambdas=grid)
lasso = lasso_cv.path.at(lasso_cv.best)

r_lasso_cv = cv_glmnet(both_train, y_train, lasso_folds, alpha=1, lambdas=grid, thresh=1e-12)
r_lasso = r_lasso_cv.path.at(r_lasso_cv.best)

plot_tuning(lasso_cv, within=0.001)
show.figure("Cross-validated MSE of the lasso against λ, with error bars and magnified.")

# %% [markdown] tags=["solution"]
# Towards the left the penalty is too small to matter, and the curve levels off at the error of
# least squares. Here are the three models so far, blank where a column is left out.

# %% tags=["solution"]
show.models({"Ridge": ridge, "Lasso": lasso, "Least squares": full})

# %% [markdown] tags=["solution"]
# `PrivateNo` and `PrivateYes` hold the same information, with opposite signs. Ridge shares their
# effect equally. The lasso pays the same however it is shared, so its solution is not unique, as in
# [exercise 5](ex05_correlated_predictors.ipynb). `islr6` gives it all to the first column. Another
# solver may leave a crumb in the second and so count one more, for the same predictions.

# %% tags=["answer"]
columns_kept = pd.Index(lasso.predictors).str.replace("PrivateNo", "PrivateYes")
dropped = X.columns.difference(columns_kept, sort=False)
lasso_edge = " (an end of the grid)" if lasso_cv.best in grid[[0, -1]] else ""
show.answer(f"""
    Cross-validation chooses λ = {show.number(lasso_cv.best)}{lasso_edge}, and the lasso has a test
    MSE of {lasso.mse(both_test, y_test):,.0f}. Counting `Private` once, {p - len(dropped)} of the
    {p} slopes are not zero: it drops {show.names(dropped, "no predictor")}. R's glmnet chooses
    λ = {show.number(r_lasso_cv.best)} and gets {r_lasso.mse(both_test, y_test):,.0f}.
""")

# %% [markdown]
# ## (e) Principal components regression
#
# Fit PCR to the training rows of `X`, standardised. Give the number of components $M$ that
# cross-validation chooses, and the test error. Use the folds of R's pls package,
# `Stream(PCR_SEED, SAMPLE_KIND).folds(N_TRAIN, COMPONENT_FOLDS, recipe="pls")`.

# %% [markdown] tags=["solution"]
# PCR is least squares on the $M$ uncorrelated combinations of the predictors that vary most. With
# $M = p$ nothing is left out: the components span the same space as the predictors, so the fit is
# that of part (b).

# %% tags=["solution"]
pcr_folds = Stream(PCR_SEED, SAMPLE_KIND).folds(N_TRAIN, COMPONENT_FOLDS, recipe="pls")
pcr_cv = islr6.cross_validate(islr6.pcr, X_train, y_train, pcr_folds)
pcr = pcr_cv.path.at(pcr_cv.best)
assert np.allclose(pcr_cv.path.at(p).coef, full.coef)

plot_tuning(pcr_cv, within=1)
show.figure("Cross-validated MSE of PCR by number of components, with error bars and magnified.")

# %% [markdown] tags=["solution"]
# The error is still falling among the last components, which hardly vary. To see why, look at their
# **loadings**, the weights that they put on the standardised predictors.

# %% tags=["solution"]
late = pcr_cv.path.loadings.T[["Accept", "Enroll", "F.Undergrad"]].add_prefix("Loading of ")
late[["Share of X's variance", "Gain in R²"]] = pcr_cv.path.variance_explained.diff()
show.table(late.tail(3).rename_axis("Component"), ".3f")

# %% [markdown] tags=["solution"]
# `Accept`, `Enroll` and `F.Undergrad` all grow with a college's size, so the differences between
# them have little variance and come last. Yet the response follows `Accept` in particular, and PCR
# needs those differences to tell it from the other two.

# %% tags=["answer"]
reduction = (
    "That is every component, so this model is least squares."
    if pcr_cv.best == p
    else f"That leaves out {p - pcr_cv.best} of the {p}. With all of them, PCR is least squares."
)
show.answer(f"""
    Cross-validation chooses M = {pcr_cv.best}, with a CV MSE of {pcr_cv.mse[pcr_cv.best]:,.0f}.
    {reduction} The test MSE of PCR is {pcr.mse(X_test, y_test):,.0f}.
""")

# %% [markdown]
# ## (f) Partial least squares
#
# Do the same for PLS, with folds from `PLS_SEED`.

# %% [markdown] tags=["solution"]
# PLS builds each component to covary with the response, so it need not wait until the end for a
# useful direction that has little variance.

# %% tags=["solution"]
pls_folds = Stream(PLS_SEED, SAMPLE_KIND).folds(N_TRAIN, COMPONENT_FOLDS, recipe="pls")
pls_cv = islr6.cross_validate(islr6.pls, X_train, y_train, pls_folds)
pls = pls_cv.path.at(pls_cv.best)

plot_tuning(pls_cv, within=0.1)
show.figure("Cross-validated MSE of PLS by number of components, with error bars and magnified.")

# %% [markdown] tags=["solution"]
# The curve levels off long before the last component, because by then the fit is close to least
# squares. Compare the coefficients.

# %% tags=["solution"]
show.models({"Least squares": full, f"PCR, M = {pcr_cv.best}": pcr, f"PLS, M = {pls_cv.best}": pls})

# %% tags=["answer"]
show.answer(f"""
    Cross-validation chooses M = {pls_cv.best}, with a CV MSE of {pls_cv.mse[pls_cv.best]:,.0f}. The
    test MSE of PLS is {pls.mse(X_test, y_test):,.0f}. The one-SE rule would take
    M = {pls_cv.one_se}.
""")

# %% [markdown]
# ## (g) How well do we predict, and does the method matter?
#
# Give the test MSE and test $R^2$ of all five models. How accurately can applications be predicted?
# Do the five really differ?

# %% [markdown] tags=["solution"]
# Test $R^2$ is one minus the test MSE over the variance of the test responses, with divisor the
# number of test rows. It is 1 for perfect predictions and 0 for the test set's own mean.
#
# All five models meet the same colleges, so we compare them college by college. For each, `score`
# subtracts the squared error of least squares from the other method's. The mean of these
# differences is the gap in MSE. Its standard error (SE) says how much another test set might change
# it, and we call a gap clear if it exceeds two SEs. A clear gap can still be too small to
# matter, so look at its size as well.

# %% tags=["solution"]
models = {"Least squares": full, "Ridge": ridge, "Lasso": lasso, "PCR": pcr, "PLS": pls}
scores = islr6.score(models, both_test, y_test, reference="Least squares")
show.table(scores.drop(columns="Test R²"), ",.0f")

# %% [markdown] tags=["solution"]
# A mean can hide a great deal, so we also look at the errors one at a time.

# %% tags=["solution"]
errors = pd.DataFrame({name: y_test - model.predict(both_test) for name, model in models.items()})
misses = errors["Least squares"].abs()
worst = misses.idxmax()

fig, ax = plt.subplots()
for name, marker in {"Least squares": "o", "Ridge": "x"}.items():
    ax.plot(y_test, errors[name], marker, alpha=0.7, label=name)
spot = (y_test[worst], errors.loc[worst, "Least squares"])
ax.annotate(worst, spot, xytext=(-8, 0), textcoords="offset points", ha="right", va="center")
ax.set(xlabel="Applications", ylabel="Actual minus predicted (applications)", xscale="log")
ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
show.figure("Test errors of least squares and ridge by applications, with the worst miss named.")

# %% [markdown] tags=["solution"]
# The errors fan out as colleges grow, so a few large ones decide the MSE, and the SEs are rough.
# In the extreme, one college with a difference $d$ makes the whole gap. Among $m$ test colleges the
# mean is then $d/m$, and the SE works out at $\lvert d\rvert/m$ too. So one college can make a gap
# large, but it cannot make it convincing.
#
# Setting aside the single worst miss shows how much rests on it. This is a diagnosis and not a
# better score: we may not choose our test set after seeing the errors.

# %% tags=["solution"]
mse, rest = scores["Test MSE"], (errors.drop(worst) ** 2).mean()
show.table(pd.DataFrame({"MSE on all test colleges": mse, "Without the worst miss": rest}))

# %% tags=["answer"]
r2, apart = scores["Test R²"], scores.index[scores["Over 2 SEs"]]
verdict = "No method is more than two standard errors from least squares, so none clearly differs."
if len(apart):
    verdict = f"The gap from least squares exceeds two standard errors for: {show.join(apart)}."
show.answer(f"""
    Test R² runs from {r2.min():.4f} to {r2.max():.4f}. Least squares predicts half of the colleges
    to within {np.ceil(misses.median()):,.0f} applications, but misses {worst} by
    {misses.max():,.0f}, which alone is {misses.max() ** 2 / (misses**2).sum():.0%} of its squared
    error.

    The highest test MSE is {mse.max() / mse.min() - 1:.1%} above the lowest, or
    {rest.max() / rest.min() - 1:.1%} without that one college. {verdict}
""")
show.table(scores[["Test MSE", "Test R²"]], {"Test R²": ".4f"})

# %% [markdown] tags=["solution"]
# ## Recap
#
# - With many more rows than predictors, expect little gain over least squares. Cross-validation
#   says so by asking for a light penalty or for many components.
# - PCR with every component is least squares. A direction of little variance can still matter.
# - Compare methods row by row on one test set, and see which rows make the difference.
#
# This was one split. The [college lab](../labs/college.ipynb) tries many, and asks whether `Accept`
# should have been a predictor at all.
