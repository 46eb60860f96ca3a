# %% [markdown]
# # Exercise 9: college applications
#
# How many applications does a college receive? We predict that from the other facts in `College`
# by five methods, test all five on the same colleges, and ask whether the choice of method matters.
#
# You need [ridge and the lasso](../labs/hitters_shrinkage.ipynb) and
# [PCR and PLS](../labs/hitters_components.ipynb).

# %% [markdown] tags=["solution"]
# For code to hand in, see this exercise
# [in scikit-learn](../scikit-learn/ex09_college_applications.ipynb) or
# [in R](../R/ex09_college_applications.R).

# %% [markdown]
# ## Set-up
#
# The response is `Apps`, the number of applications, and the other columns are
# [facts about each college](../../data/README.md). The set-up divides the colleges at random into
# `X_train` and `y_train` to fit on, and `X_test` and `y_test` to test on. It also deals the
# training colleges into `folds`, which every method will use for cross-validation (CV).
# `"Rounding"` draws them as R did before version 3.6, which is what most published solutions use.

# %% tags=["parameters"]
SAMPLE_KIND = "Rounding"
SPLIT_SEED = 3
N_TRAIN = 544
CV_SEED = 3
N_FOLDS = 5

# Only the solution uses these, in its aside on R's digits.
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

X, y = islr6.design(islr6.load("College"), "Apps")
n, p = X.shape

train, test = Stream(SPLIT_SEED, SAMPLE_KIND).split(n, N_TRAIN)
X_train, y_train = X.iloc[train], y.iloc[train]
X_test, y_test = X.iloc[test], y.iloc[test]
folds = Stream(CV_SEED, SAMPLE_KIND).folds(N_TRAIN, N_FOLDS)

# %% [markdown]
# ## (a) A training set and a test set
#
# Split the data into a training set and a test set. Use the set-up's split, or put your own in its
# place, with `folds` to match. How many colleges are in each set, and are the two sets alike?

# %% [markdown] tags=["solution"]
# A model always looks good on the rows that it was fitted to. To learn how it will do on new
# colleges, we lock some away and use them only at the very end. There we measure the mean squared
# error (MSE). It cares most about the largest misses, so we check where the largest colleges went.

# %% tags=["solution"]
sets = pd.DataFrame({"Training": y_train, "Test": y_test})
summary = sets.agg(["count", "median", "mean", "max"]).T

show.table(summary, ",.0f")

# %% part="9a" tags=["answer"]
show.answer(f"""
    The two sets are alike for a typical college, but not at the top. There are {len(train)}
    colleges to train on and {len(test)} to test on. The median college has {y.median():,.0f}
    applications, while {y.idxmax()} has {y.max():,.0f}, and it falls in the
    {summary["max"].idxmax().lower()} set. One college that large can decide an MSE.
""")

# %% [markdown]
# ## (b) Least squares
#
# Fit a linear model to the training set by least squares, and give its test error.

# %% [markdown] tags=["solution"]
# There is nothing to tune, so we fit on the training rows and measure the MSE on the test rows.
# This is the number that the other four methods will try to beat.

# %% tags=["solution"]
full = islr6.least_squares(X_train, y_train)
full_mse = full.mse(X_test, y_test)
misses = (y_test - full.predict(X_test)).abs()

# %% tags=["solution", "hide-input"]
plots.slopes(full).set(xlabel="Applications per SD of the predictor", ylabel="Predictor")
show.figure("Standardised least-squares coefficients, largest first. Accept dwarfs the others.")

# %% [markdown] tags=["solution"]
# Each bar is the change in the prediction when that predictor rises by one standard deviation (SD).
# One predictor does most of the work: a college that accepts many students had many applicants.

# %% part="9b" tags=["answer"]
show.answer(f"""
    Least squares has a test MSE of {full_mse:,.0f}. Its square root, {np.sqrt(full_mse):,.0f}
    applications, is not a typical miss, because a few huge misses swell it. The median miss is
    {misses.median():,.0f}.
""")

# %% [markdown]
# ## (c) Ridge regression
#
# Fit ridge regression to the training set, with $\lambda$ chosen by cross-validation, and give its
# test error. Use the book's units for $\lambda$, in which ridge minimises
# $\mathrm{RSS} + \lambda \lVert\beta\rVert^2$. Here RSS is the residual sum of squares, and
# $\lVert\beta\rVert^2$ is the sum of the squared slopes of the standardised predictors.
#
# A tuned model depends on the folds, and on the grid of penalties that you try. So first give the
# test error at $\lambda = 100$, which has one right answer.

# %% [markdown] tags=["solution"]
# The penalty pulls every slope towards zero. That steadies the fit, which is worth most when rows
# are few. Here we have many more rows than slopes, so expect cross-validation to ask for little of
# it. `cross_validate` fits every $\lambda$ of the grid in every fold, and `best` is the one with
# the lowest held-out error. R's glmnet gives the same penalty another number: see
# [the units of λ](../../docs/summary.md#the-units-of-λ).

# %% tags=["solution"]
ridge_100 = islr6.ridge(X_train, y_train, lambdas=[100], units="book").at(100)

grid = np.logspace(-3, 3, 121)
ridge_cv = islr6.cross_validate(islr6.ridge, X_train, y_train, folds, lambdas=grid, units="book")
ridge = ridge_cv.path.at(ridge_cv.best)

# %% tags=["solution", "hide-input"]
UNITS = "applications, squared"
plots.cv_curve(ridge_cv, units=UNITS).set(xlabel="Penalty λ (the book's units)")
show.figure("Cross-validated MSE of ridge against λ. It is level at small λ, then climbs.")

# %% [markdown] tags=["solution"]
# On the left the penalty is so small that ridge is least squares, and the curve is level. On the
# right, a heavy penalty does harm. Some splits put the minimum at the very left, as those that
# train on the largest college usually do. A wider grid would then gain nothing, and the result
# simply means "no penalty".
#
# The band reaches one standard error (SE) each way. The **one-SE rule** takes the heaviest penalty
# that is within one SE of the minimum, to get the simplest model that does nearly as well.

# %% part="9c" tags=["answer"]
show.answer(f"""
    Ridge stays close to least squares, because it asks for little or no penalty. Cross-validation
    chooses λ = {show.number(ridge_cv.best)} in the book's units, and ridge has a test MSE of
    {ridge.mse(X_test, y_test):,.0f}. At the heavier λ = 100, its test MSE is
    {ridge_100.mse(X_test, y_test):,.0f}.
""")

# %% [markdown]
# ## (d) The lasso
#
# Do the same for the lasso. Give its test error, and count the slopes that are not zero. This time
# use glmnet's units, in which the lasso minimises $\mathrm{RSS}/(2n) + \lambda
# \lVert\beta\rVert_1$, where $\lVert\beta\rVert_1$ is the sum of the slopes' absolute values. First
# give the test error and the exact count at $\lambda = 300$.

# %% [markdown] tags=["solution"]
# Unlike ridge's, this penalty can set some slopes to exactly zero. Its $\lambda$ is also
# scikit-learn's `alpha`. It is on another scale than ridge's, so do not compare the two numbers.

# %% tags=["solution"]
lasso_300 = islr6.lasso(X_train, y_train, lambdas=[300]).at(300)

lasso_cv = islr6.cross_validate(islr6.lasso, X_train, y_train, folds)
lasso = lasso_cv.path.at(lasso_cv.best)

# %% tags=["solution", "hide-input"]
plots.cv_curve(lasso_cv, units=UNITS).set(xlabel="Penalty λ (glmnet's units)")
show.figure("Cross-validated MSE of the lasso against λ. It is level at small λ, then climbs.")
show.models({"Least squares": full, "Ridge": ridge, "Lasso": lasso, "Lasso at 300": lasso_300})

# %% [markdown] tags=["solution"]
# In the table, a blank is a slope of exactly zero. Along the curve's long, level floor the lasso
# drops one weak predictor after another, and the error hardly notices.

# %% part="9d" tags=["answer"]
show.answer(f"""
    With the lasso, {len(lasso.predictors)} of the {p} slopes are not zero. Cross-validation chooses
    λ = {show.number(lasso_cv.best)} in glmnet's units, and the lasso has a test MSE of
    {lasso.mse(X_test, y_test):,.0f}. The count means little, since other splits keep anything from
    about half of the slopes to all of them. At λ = 300, exactly {len(lasso_300.predictors)} slopes
    are not zero, and the test MSE is {lasso_300.mse(X_test, y_test):,.0f}.
""")

# %% [markdown]
# ## (e) Principal components regression
#
# Fit principal components regression (PCR) to the standardised training set, with the number of
# components $M$ chosen by cross-validation. Give $M$ and the test error. First give the test error
# at $M = 5$.

# %% [markdown] tags=["solution"]
# PCR replaces the predictors by the $M$ combinations of them that vary most, and runs least squares
# on those. It is a bet that the directions with little variance do not matter. With as many
# components as there are predictors, $p$, nothing is left out, and PCR is least squares.

# %% tags=["solution"]
pcr_cv = islr6.cross_validate(islr6.pcr, X_train, y_train, folds)
pcr = pcr_cv.path.at(pcr_cv.best)

assert np.allclose(pcr_cv.path.at(p).coef, full.coef)

# %% tags=["solution", "hide-input"]
plots.cv_curve(pcr_cv, units=UNITS)
show.figure("Cross-validated MSE of PCR by number of components. It drops again at the very end.")

# %% [markdown] tags=["solution"]
# With only a few components the error is off the top of the plot. It then settles, and drops again
# among the last components, although they hardly vary. To see why, look at their **loadings**,
# which are the weights that they put on the standardised predictors.

# %% tags=["solution", "hide-input"]
late = pcr_cv.path.loadings.T[["Accept", "Enroll", "F.Undergrad"]].add_prefix("Loading of ")
late[["Share of X's variance", "Gain in R²"]] = pcr_cv.path.variance_explained.diff()
show.table(late.tail(3).rename_axis("Component"), ".3f")

# %% [markdown] tags=["solution"]
# `Accept`, `Enroll` and `F.Undergrad` all grow with a college's size, so the differences between
# them vary little and come last. But applications follow `Accept` in particular, and PCR needs
# those differences to tell it from the other two.

# %% part="9e" tags=["answer"]
show.answer(f"""
    PCR's bet fails here, because it needs its last components. Cross-validation chooses
    M = {pcr_cv.best} out of {p}, and PCR has a test MSE of {pcr.mse(X_test, y_test):,.0f}. With
    M = 5 its test MSE is {pcr_cv.path.at(5).mse(X_test, y_test):,.0f}.
""")

# %% [markdown]
# ## (f) Partial least squares
#
# Do the same for partial least squares (PLS). First give the test error at $M = 2$.

# %% [markdown] tags=["solution"]
# PLS also builds components, but it looks at the response while it does so. It need not wait until
# the end for a direction that varies little and predicts well.

# %% tags=["solution"]
pls_cv = islr6.cross_validate(islr6.pls, X_train, y_train, folds)
pls = pls_cv.path.at(pls_cv.best)

# %% tags=["solution", "hide-input"]
plots.cv_curve(pls_cv, units=UNITS)
show.figure("Cross-validated MSE of PLS by number of components. It levels off after a few.")
show.models({"Least squares": full, f"PCR, M = {pcr_cv.best}": pcr, f"PLS, M = {pls_cv.best}": pls})

# %% [markdown] tags=["solution"]
# The curve levels off after a few components, because by then the fit is close to least squares.
# On so level a stretch the exact place of the minimum is luck, and it hardly matters.

# %% part="9f" tags=["answer"]
show.answer(f"""
    PLS gets as far as PCR with far fewer components: the one-SE rule takes {pls_cv.one_se}, against
    PCR's {pcr_cv.one_se}. The lowest error is at M = {pls_cv.best}, where PLS has a test MSE of
    {pls.mse(X_test, y_test):,.0f}. With M = 2 its test MSE is
    {pls_cv.path.at(2).mse(X_test, y_test):,.0f}.
""")

# %% [markdown]
# ## (g) Comparing the five
#
# How accurately can we predict the number of applications? Is there much difference between the
# test errors of the five methods?

# %% [markdown] tags=["solution"]
# With so many more rows than predictors, least squares has little variance for the others to
# remove, so expect a close contest. An MSE in the millions is hard to judge, so we also give the
# test $R^2$. It is 1 for perfect predictions, and 0 for predicting the test set's mean for every
# college.
#
# All five models meet the same colleges, so `score` compares each with least squares college by
# college. A difference of less than about two SEs could easily vanish with other test colleges.
# About a third of all splits show a difference beyond two SEs, but it is often far too small to
# matter. So look at its size as well.

# %% tags=["solution"]
models = {"Least squares": full, "Ridge": ridge, "Lasso": lasso, "PCR": pcr, "PLS": pls}
scores = islr6.score(models, X_test, y_test, reference="Least squares")

show.table(scores, {"Test R²": ".4f", "Difference": ",.0f", "SE of difference": ",.0f"})

# %% [markdown] tags=["solution"]
# A mean can hide a great deal, so we also look at the errors one college at a time.

# %% tags=["solution"]
errors = pd.DataFrame({name: y_test - model.predict(X_test) for name, model in models.items()})
worst = misses.idxmax()
mse_without_worst = (errors.drop(worst) ** 2).mean()

# %% tags=["solution", "hide-input"]
fitted, error = full.predict(X_test), errors["Least squares"]
_, ax = plt.subplots()
ax.plot(fitted.drop(worst), error.drop(worst), "o", alpha=0.6)
ax.plot(fitted[worst], error[worst], "D", color=plots.RED, label=worst)
ax.set(xlabel="Predicted applications", ylabel="Actual minus predicted (applications)")
ax.legend(loc="lower left", bbox_to_anchor=(0, 1))
show.figure("Test errors of least squares against its predictions, with the worst miss named.")
show.table(scores[["Test MSE"]].assign(**{"Without the worst miss": mse_without_worst}))

# %% [markdown] tags=["solution"]
# These are the errors of least squares. They fan out as colleges grow, so a few large colleges
# decide the MSE. That is also why a test MSE can lie far from the cross-validated one. The table's
# last column leaves out one college, and shows how much of each error, and of the gaps between the
# methods, rests on it. Do not report that column as your test error, because you must not choose
# the test set after seeing the errors.

# %% part="9g" tags=["answer"]
r2, rest = scores["Test R²"], mse_without_worst
show.answer(f"""
    The choice of method matters {"little" if r2.max() - r2.min() < 0.05 else "on this split"}: the
    test R² runs from {r2.min():.3f} to {r2.max():.3f}. The highest test MSE is
    {scores["Test MSE"].max() / scores["Test MSE"].min() - 1:.1%} above the lowest. Without the
    worst miss, that gap is {rest.max() / rest.min() - 1:.1%}. Of the four differences from least
    squares, {scores["Over 2 SEs"].sum() or "none"} passed two SEs.

    The predictions are good for most colleges and poor for a few. The median miss of least squares
    is {misses.median():,.0f} applications, but it misses {worst} by {misses.max():,.0f}.
""")


# %% [markdown] tags=["solution"]
# ### Aside: R's digits
#
# The [R script](../R/ex09_college_applications.R) draws the same split, after
# `RNGkind(sample.kind = "Rounding")`. Its tuned models differ from ours, because it follows the
# usual R solution: new folds for each method, another grid, and a column for both levels of
# `Private`. This is what it prints.

# %% tags=["solution", "hide-input"]
both = pd.concat([(1 - X["PrivateYes"]).rename("PrivateNo"), X], axis=1)
in_r, r_grid = {}, np.logspace(2, -2, 100)
for name, alpha, seed, thresh in ("Ridge", 0, RIDGE_SEED, 1e-7), ("Lasso", 1, LASSO_SEED, 1e-12):
    r_folds = Stream(seed, SAMPLE_KIND).folds(N_TRAIN, PENALTY_FOLDS)
    in_r[name] = cv_glmnet(both.iloc[train], y_train, r_folds, alpha, r_grid, thresh)
for name, method, seed in ("PCR", islr6.pcr, PCR_SEED), ("PLS", islr6.pls, PLS_SEED):
    r_folds = Stream(seed, SAMPLE_KIND).folds(N_TRAIN, COMPONENT_FOLDS, recipe="pls")
    in_r[name] = islr6.cross_validate(method, X_train, y_train, r_folds)

table = pd.DataFrame(columns=["M, or λ in glmnet's units", "CV MSE", "Test MSE"])
for name, cv in in_r.items():
    test_mse = cv.path.at(cv.best).mse(both.iloc[test], y_test)
    table.loc[f"{name} in R"] = show.number(cv.best), cv.mse[cv.best], test_mse
show.table(table)
in_book_units = in_r["Ridge"].best * N_TRAIN / y_train.std(ddof=0)
show.say(f"In the book's units, which (c) uses, R's λ for ridge is {show.number(in_book_units)}.")

# %% [markdown] tags=["solution"]
# Do not rank the methods by that CV column, because each row has its own folds. The
# [scikit-learn version](../scikit-learn/ex09_college_applications.ipynb) has another split, which
# trains on Rutgers, and all its test errors are far lower. If your own number matches none of
# these, see [Why is my number different?](../../docs/why-different.md)

# %% [markdown] tags=["solution"]
# ## Recap
#
# - With many more rows than predictors, expect little gain over least squares. Cross-validation
#   says so by asking for a light penalty or for many components.
# - PCR with every component is least squares. A direction of little variance can still matter.
# - Before you call one method better, see which rows make the difference.
#
# This was one split. The [College lab](../labs/college.ipynb) tries many, and asks whether `Accept`
# should have been a predictor at all.
