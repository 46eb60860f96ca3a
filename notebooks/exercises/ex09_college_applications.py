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
# The response is `Apps`, the number of applications, and the [data page](../../data/README.md)
# explains the other columns. The set-up divides the colleges at random into a training set and a
# test set. It also deals the training colleges into `folds` for cross-validation. Every method will
# use these same folds, so that their curves can be compared. `"Rounding"` draws them as R did
# before version 3.6, which is what most published solutions use.

# %% tags=["parameters"]
SAMPLE_KIND = "Rounding"
SPLIT_SEED = 3
N_TRAIN = 544
CV_SEED = 3
N_FOLDS = 5

# These are used only in the solution's aside on R's digits.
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
# Split the data into a training set and a test set. The set-up has drawn the rows for you, so look
# at what it drew. How many colleges are in each set, and are the two sets alike?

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

# %% tags=["solution", "hide-input"]
plots.slopes(full).set(xlabel="Applications per SD of the predictor", ylabel="Predictor")
show.figure("Standardised least-squares coefficients, largest first. Accept dwarfs the others.")

# %% [markdown] tags=["solution"]
# Each bar is the change in the prediction when that predictor rises by one standard deviation (SD).
# One predictor does most of the work: a college that accepts many students had many applicants.

# %% part="9b" tags=["answer"]
show.answer(f"""
    Least squares has a test MSE of {full_mse:,.0f}. The square root is easier to picture: the
    predictions are off by about {np.sqrt(full_mse):,.0f} applications.
""")

# %% [markdown]
# ## (c) Ridge regression
#
# Fit ridge regression to the training set, with $\lambda$ chosen by cross-validation, and give its
# test error. Ridge minimises $\mathrm{RSS} + \lambda \lVert\beta\rVert^2$, where RSS is the
# residual sum of squares and $\lVert\beta\rVert^2$ is the sum of the squared slopes. The predictors
# are standardised.
#
# A tuned model depends on the folds, and on the grid of penalties that you try. So first give the
# test error at $\lambda = 100$, which has one right answer.

# %% [markdown] tags=["solution"]
# The penalty pulls every slope towards zero. That steadies the fit, which is worth most when rows
# are few. Here we have many more rows than slopes, so expect cross-validation to ask for little of
# it. `cross_validate` fits every $\lambda$ of the grid in every fold, and `best` is the one with
# the lowest held-out error.

# %% tags=["solution"]
ridge_100 = islr6.ridge(X_train, y_train, lambdas=[100], units="book").at(100)

grid = np.logspace(-3, 3, 121)
ridge_cv = islr6.cross_validate(islr6.ridge, X_train, y_train, folds, lambdas=grid, units="book")
ridge = ridge_cv.path.at(ridge_cv.best)

# %% tags=["solution", "hide-input"]
UNITS = "applications, squared"
plots.cv_curve(ridge_cv, units=UNITS)
show.figure("Cross-validated MSE of ridge against λ. It is level at small λ, then climbs.")

# %% [markdown] tags=["solution"]
# The band reaches one standard error (SE) each way, and shows how unsure the curve is. On the left
# the penalty is so small that ridge is least squares. The curve stays nearly level for a long way
# and then climbs, so a light penalty changes little and a heavy one does harm.
#
# The horizontal line is one SE above the minimum. The **one-SE rule** takes the heaviest penalty
# under that line, for those who want the simplest model that does nearly as well.

# %% part="9c" tags=["answer"]
show.answer(f"""
    Ridge asks for only a light penalty, which leaves it close to least squares. Cross-validation
    chooses λ = {show.number(ridge_cv.best)}, and ridge has a test MSE of
    {ridge.mse(X_test, y_test):,.0f}. At the heavier λ = 100, its test MSE is
    {ridge_100.mse(X_test, y_test):,.0f}.
""")

# %% [markdown]
# ## (d) The lasso
#
# Do the same for the lasso. Give its test error, and count the slopes that are not zero. Write its
# objective as glmnet and scikit-learn do, $\mathrm{RSS}/(2n) + \lambda \lVert\beta\rVert_1$, where
# $\lVert\beta\rVert_1$ is the sum of the slopes' absolute values. First give the test error at
# $\lambda = 300$.

# %% [markdown] tags=["solution"]
# Unlike ridge's, this penalty can set some slopes to exactly zero. How many the lasso drops depends
# on how heavy a penalty cross-validation asks for. Its $\lambda$ is on another scale than ridge's,
# so do not compare the two numbers.

# %% tags=["solution"]
lasso_300 = islr6.lasso(X_train, y_train, lambdas=[300]).at(300)

lasso_cv = islr6.cross_validate(islr6.lasso, X_train, y_train, folds)
lasso = lasso_cv.path.at(lasso_cv.best)

# %% tags=["solution", "hide-input"]
plots.cv_curve(lasso_cv, units=UNITS)
show.figure("Cross-validated MSE of the lasso against λ. It is level at small λ, then climbs.")
show.models({"Least squares": full, "Ridge": ridge, "Lasso": lasso, "Lasso at 300": lasso_300})

# %% [markdown] tags=["solution"]
# The curve has the same shape as ridge's. In the table, a blank is a slope of exactly zero. The
# tuned models are much like least squares, and it takes a heavy penalty to get a short model.

# %% part="9d" tags=["answer"]
show.answer(f"""
    The lasso finds little to drop: {len(lasso.predictors)} of the {p} slopes are not zero.
    Cross-validation chooses λ = {show.number(lasso_cv.best)}, and the lasso has a test MSE of
    {lasso.mse(X_test, y_test):,.0f}. At λ = 300 it keeps only {len(lasso_300.predictors)}, and its
    test MSE is {lasso_300.mse(X_test, y_test):,.0f}.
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
# An MSE in the millions is hard to judge, so we also give the test $R^2$. It is 1 for perfect
# predictions, and 0 for predicting the test set's mean for every college.
#
# All five models meet the same colleges, so `score` compares each with least squares college by
# college. It gives the difference in MSE and the SE of that difference. A gap of less than about
# two SEs could easily vanish with other test colleges.

# %% tags=["solution"]
models = {"Least squares": full, "Ridge": ridge, "Lasso": lasso, "PCR": pcr, "PLS": pls}
scores = islr6.score(models, X_test, y_test, reference="Least squares")

show.table(scores, {"Test R²": ".3f", "Difference": ",.0f", "SE of difference": ",.0f"})

# %% [markdown] tags=["solution"]
# A mean can hide a great deal, so we also look at the errors one college at a time.

# %% tags=["solution"]
errors = pd.DataFrame({name: y_test - model.predict(X_test) for name, model in models.items()})
misses = errors["Least squares"].abs()
worst = misses.idxmax()
mse_without_worst = (errors.drop(worst) ** 2).mean()

# %% tags=["solution", "hide-input"]
fig, ax = plt.subplots()
for name, marker in {"Least squares": "o", "Ridge": "x"}.items():
    ax.plot(y_test, errors[name], marker, alpha=0.7, label=name)
spot = (y_test[worst], errors.loc[worst, "Least squares"])
ax.annotate(worst, spot, xytext=(-8, 0), textcoords="offset points", ha="right", va="center")
ax.set(xlabel="Applications", ylabel="Actual minus predicted (applications)", xscale="log")
ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
show.figure("Test errors of least squares and ridge by applications, with the worst miss named.")
show.table(scores[["Test MSE"]].assign(**{"Without the worst miss": mse_without_worst}))

# %% [markdown] tags=["solution"]
# The errors fan out as colleges grow, so a few large colleges decide the MSE. That is also why a
# test MSE can lie far from the cross-validated one. The last column shows how much rests on just
# one college. Do not report it as your test error, because you must not choose the test set after
# seeing the errors.

# %% part="9g" tags=["answer"]
r2 = scores["Test R²"]
verdict = "about equally well" if r2.max() - r2.min() < 0.05 else "unequally well on this split"
show.answer(f"""
    The five methods predict {verdict}: their test R² runs from {r2.min():.3f} to {r2.max():.3f}.
    With so many more rows than predictors, least squares has little variance for the others to
    remove.

    The predictions are good for most colleges and poor for a few. Least squares comes within
    {np.ceil(misses.median()):,.0f} applications for half of them, but misses {worst} by
    {misses.max():,.0f}. That one college is {misses.max() ** 2 / (misses**2).sum():.0%} of its
    squared error.
""")


# %% [markdown] tags=["solution"]
# ### Aside: R's digits
#
# The [R script](../R/ex09_college_applications.R) has the same split, so least squares agrees to
# the last digit. Its tuned models differ a little from ours, because it follows the usual R
# solution. That draws new folds for each method, tries 100 penalties from 100 down to 0.01 in
# glmnet's units, and gives glmnet a column for both levels of `Private`. glmnet also stops just
# short of the exact solution. Here we repeat all of that, and get what R prints after
# `RNGkind(sample.kind = "Rounding")`.

# %% tags=["solution", "hide-input"]
X_both = pd.concat([(1 - X["PrivateYes"]).rename("PrivateNo"), X], axis=1)
r_cvs = {}
for name, alpha, seed, thresh in ("Ridge", 0, RIDGE_SEED, 1e-7), ("Lasso", 1, LASSO_SEED, 1e-12):
    r_folds = Stream(seed, SAMPLE_KIND).folds(N_TRAIN, PENALTY_FOLDS)
    r_grid = np.logspace(2, -2, 100)
    r_cvs[name] = cv_glmnet(X_both.iloc[train], y_train, r_folds, alpha, r_grid, thresh)
for name, method, seed in ("PCR", islr6.pcr, PCR_SEED), ("PLS", islr6.pls, PLS_SEED):
    r_folds = Stream(seed, SAMPLE_KIND).folds(N_TRAIN, COMPONENT_FOLDS, recipe="pls")
    r_cvs[name] = islr6.cross_validate(method, X_train, y_train, r_folds)

rows = {
    f"{name} in R": (
        show.number(cv.best),
        cv.mse[cv.best],
        cv.path.at(cv.best).mse(X_both.iloc[test], y_test),
    )
    for name, cv in r_cvs.items()
}
show.table(pd.DataFrame(rows.values(), list(rows), ["Chosen λ or M", "CV MSE", "Test MSE"]))

# %% [markdown] tags=["solution"]
# Do not rank the methods by that CV column: each row has its own folds, and the folds move it more
# than the method does. If your own number matches neither table, see
# [Why is my number different?](../../docs/why-different.md)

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
