# %% [markdown]
# # Boston: comparing methods fairly
#
# One method scores a little lower than another in cross-validation. Is it really better? This lab
# teaches the two tools that answer such a question, on the crime rates of Boston's census tracts.
#
# By the end you will be able to:
#
# - estimate the test error of a method that has to be tuned, by nested cross-validation;
# - tell a real gap between two methods from luck, by paired differences;
# - find the rows that make a gap;
# - recognise three ways in which a comparison can flatter.
#
# You need cross-validation from the [resampling lab](resampling.ipynb). The lab goes on from
# [exercise 11](../exercises/ex11_boston_crime.ipynb) and gives away its answer, so if that is your
# homework, do it first.

# %% [markdown]
# ## Set-up
#
# The response is `crim`, the crime rate, and the [data page](../../data/README.md) explains the 12
# predictors. We score predictions by their mean squared error (MSE).
#
# The set-up deals the tracts into `folds` for cross-validation (CV). It does so more than once, and
# keeps all the deals in `fold_sets`. They are the first of those that the exercise used.

# %% tags=["parameters"]
OUTER_SEED = 1
INNER_SEED = 2
N_FOLDS = 10
N_REPEATS = 2

# %%
from collections.abc import Callable
from functools import partial
from itertools import combinations_with_replacement

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

boston = islr6.load("Boston")
X, y = islr6.design(boston, "crim")
n, p = X.shape


def draw_folds(seed: int, repeats: int, k: int = 10) -> list[np.ndarray]:
    stream = Stream(seed)
    return [stream.folds(n, k) for _ in range(repeats)]


fold_sets = draw_folds(OUTER_SEED, N_REPEATS, N_FOLDS)
folds = fold_sets[0]

# %% [markdown]
# ## 1. Nested cross-validation
#
# Suppose that you choose the size of a best subset by cross-validation, and then fit that subset.
# What test error should you expect from the whole procedure? Use `folds`.

# %% [markdown] tags=["solution"]
# It is natural to report the lowest point of the CV curve. But every point of that curve is partly
# luck, and by taking the lowest we favour a lucky one. The held-out rows chose the size, so they
# were not quite held out, and on average the minimum is too low.
#
# The remedy is to treat the tuning as part of the fitting. Call the whole procedure a **recipe**:
# given some rows, cross-validate on them, take the best size, and fit it. Then test the recipe as
# you would any other method, on rows that it has never seen. That puts one cross-validation inside
# another, so it is called **nested cross-validation**. For each **outer fold** in turn:
#
# 1. Put that fold aside.
# 2. Deal the other rows into **inner folds**, and cross-validate on those to choose the size.
# 3. Fit that size to all of those rows, and predict the fold that was put aside.

# %% tags=["solution"]
predicted = pd.Series(np.nan, y.index)
inner_cvs = []
for k in range(N_FOLDS):
    train, test = folds != k, folds == k
    inner_folds = Stream(INNER_SEED).folds(train.sum(), N_FOLDS)
    cv = islr6.cross_validate(islr6.best_subset, X[train], y[train], inner_folds)
    predicted[test] = cv.path.at(cv.best).predict(X[test])
    inner_cvs.append(cv)

nested_mse = ((y - predicted) ** 2).mean()
lowest_point = islr6.cross_validate(islr6.best_subset, X, y, folds).mse.min()

# %% tags=["solution", "hide-input"]
fig, ax = plt.subplots()
for cv in inner_cvs:
    ax.plot(cv.mse[1:] - cv.mse[p], color=plots.BLUE, linewidth=1, alpha=0.6)
sizes = [cv.best for cv in inner_cvs]
lows = [cv.mse.min() - cv.mse[p] for cv in inner_cvs]
ax.plot(sizes, lows, "o", color=plots.RED)
ax.set(xlabel="Number of predictors", xticks=range(1, p + 1))
ax.set(title="An inner CV curve for each outer fold, with a dot at its minimum")
ax.set(ylabel="CV MSE above the full model's\n(crime rate, squared)")
show.figure("One inner cross-validation curve for each outer fold, with a dot at each minimum.")
show.models({f"Outer fold {k}": cv.path.at(cv.best) for k, cv in enumerate(inner_cvs[:3])}, ".3f")

# %% [markdown] tags=["solution"]
# Each outer fold has its own curve, drawn here relative to the model with every predictor, and
# makes its own choice. The table shows the models of the first three, with a blank where a
# predictor is left out. Which of them should you keep? None. They exist only to test the recipe.
# The model to use is the recipe applied once to all the rows, and the nested MSE is the error to
# expect from it.

# %% tags=["answer"]
show.answer(f"""
    Expect a test MSE of about {nested_mse:.2f}, which is the nested estimate. The lowest point of
    the plain CV curve is {lowest_point:.2f}. The inner folds choose anything from {min(sizes)} to
    {max(sizes)} predictors, and only the nested estimate pays for not knowing the best size. The
    gap is small here, but so are the gaps between the methods that we want to compare.
""")

# %% [markdown] tags=["solution"]
# ### Trap: subsets chosen on all rows before cross-validation
#
# A worse mistake is to find the best subset of each size once, on all the rows, and then
# cross-validate least squares on each of those subsets. The slopes are refitted in every fold, but
# the held-out rows have already helped to choose the predictors. Here are both ways, averaged over
# the exercise's ten sets of folds.


# %% tags=["solution"]
def both_ways(method: Callable, X: pd.DataFrame, y: pd.Series, folds: list) -> pd.DataFrame:
    right = islr6.cross_validate(method, X, y, folds)
    wrong = {}
    for size in right.path.index:
        chosen = right.path.at(size).predictors  # the path was fitted to all the rows
        wrong[size] = islr6.cross_validate(islr6.least_squares, X[chosen], y, folds).mse.item()
    return pd.DataFrame({"Chosen inside each fold": right.mse, "Chosen on all rows": wrong})


ten_sets = draw_folds(seed=1, repeats=10)
curves = both_ways(islr6.best_subset, X, y, ten_sets)

# %% tags=["solution", "hide-input"]
UNITS = "crime rate, squared"
plots.curves(curves[1:], f"CV MSE ({UNITS})").set(xlabel="Number of predictors")
show.figure("CV MSE by size is lower when the subsets were chosen on all the rows.")
right, wrong = curves.min()
show.say(f"""
    The full model scores {curves.iloc[-1, 0]:.2f}. Done properly, selection gets down to
    {right:.2f}, which is hardly a gain. With the subsets chosen first it seems to reach
    {wrong:.2f}.
""")

# %% [markdown] tags=["solution"]
# The curves meet on the right, where there is nothing to choose, and on the left, where every fold
# chooses the same predictor. The mistake shows in between, where the choice is in doubt.

# %% [markdown]
# ## 2. Paired differences
#
# Compare the recipe of part 1 with least squares on all the predictors, on the same `folds`. How
# large is the gap between them, and how sure can you be of it?

# %% [markdown] tags=["solution"]
# A CV error is a mean over folds, so it has a **standard error** (SE): the standard deviation of
# the folds' MSEs, divided by the square root of their number. You might call two methods tied
# whenever they are within that SE of each other. But that is the wrong yardstick.
#
# Think of two students who sit the same ten exams. Their marks swing widely, because some exams are
# harder than others. Yet if one of them is two marks ahead every time, you know who is better. So
# subtract one method's MSE from the other's, fold by fold. These are the **paired differences**,
# and their SE is the yardstick for the gap.

# %% tags=["solution"]
full = islr6.cross_validate(islr6.least_squares, X, y, folds).predictions.squeeze()
squared = pd.DataFrame({"Least squares": (y - full) ** 2, "Best subset": (y - predicted) ** 2})
squared["Difference"] = squared["Best subset"] - squared["Least squares"]

by_fold = squared.groupby(folds).mean()
summary = pd.DataFrame({"All folds": squared.mean(), "SE": by_fold.std() / np.sqrt(N_FOLDS)}).T

show.table(pd.concat([by_fold, summary]).rename_axis("Fold"), "z.2f")

# %% [markdown] tags=["solution"]
# Read down a column, and the MSE swings wildly from fold to fold. Read across a row, and the two
# methods nearly agree. So in the last row, the SE of the difference is tiny beside the other two.
#
# What makes a fold hard? We add up the squared errors, starting with the largest.

# %% tags=["solution"]
largest_first = squared["Least squares"].sort_values(ascending=False)
share = largest_first.cumsum() / largest_first.sum()

# %% tags=["solution", "hide-input"]
fig, ax = plt.subplots(figsize=(7.5, 3.2))
ax.plot(np.arange(1, n + 1), 100 * share.to_numpy(), ".-")
ax.set(xscale="log", xlabel="Number of tracts, hardest first", ylim=(0, 102))
ax.set(ylabel="Share of the squared error (%)", title="Least squares")
ax.xaxis.set_major_formatter("{x:.0f}")
show.figure("The share of the squared error climbs past a half within the first few tracts.")

# %% [markdown] tags=["solution"]
# A handful of tracts with enormous crime rates make most of the error. A fold is hard if it holds
# one of them, and then it is just as hard for both methods. Subtracting cancels that.
#
# As a rule of thumb, believe a gap only if it is more than about two SEs of the difference. It is
# no more than a rule of thumb, because the folds share training rows and are not independent.

# %% tags=["answer"]
gap, gap_se = summary["Difference"]
show.answer(f"""
    The two predict almost equally well. Best subset's MSE minus that of least squares is
    {gap:.2f}, with an SE of {gap_se:.2f}. We know that gap far better than we know either MSE,
    whose SE is about {summary["Least squares"]["SE"]:.0f}. The reason is that five tracts make
    {share.iloc[4]:.0%} of the squared error, and both methods miss them alike.
""")

# %% [markdown] tags=["solution"]
# ### Trap: other folds for each candidate
#
# Many functions, such as R's `cv.glmnet`, draw their own folds. Call one for each candidate, and
# the candidates sit different exams. To see the cost, we score least squares and the lasso at
# $\lambda = 0.05$ on 50 sets of folds. Then we compare them on the same set, and on different sets.

# %% tags=["solution"]
plain, shrunk = [], []
for one_set in draw_folds(seed=1, repeats=50):
    plain.append(islr6.cross_validate(islr6.least_squares, X, y, one_set).mse.item())
    shrunk.append(islr6.cross_validate(islr6.lasso, X, y, one_set, lambdas=[0.05]).mse.item())

gaps = pd.DataFrame({"Same folds": np.subtract(shrunk, plain)})
gaps["Other folds"] = shrunk - np.roll(plain, 1)  # least squares on the set before

# %% tags=["solution", "hide-input"]
fig, panels = plt.subplots(2, figsize=(7.5, 3.6), sharex=True, sharey=True)
for ax, name in zip(panels, gaps, strict=True):
    ax.hist(gaps[name], np.arange(-1.5, 1.55, 0.05), color=plots.BLUE)
    ax.axvline(0, color=plots.INK, linewidth=0.8)
    ax.set(title=name, ylabel="Comparisons")
panels[1].set(xlabel=f"The lasso's CV MSE minus that of least squares ({UNITS})")
show.figure("The difference is tightly bunched on shared folds, and widely spread on other folds.")
show.say(f"""
    On the same folds the gap has a standard deviation of {gaps["Same folds"].std():.4f}, and on
    other folds of {gaps["Other folds"].std():.3f}. Separate folds add nothing but noise.
""")

# %% [markdown] tags=["solution"]
# So draw the folds once, and pass them to every candidate. But do not read the narrow histogram as
# proof that the lasso is better. All 50 comparisons use the same tracts, so it shows only that the
# choice of folds matters little now. Other tracts might give another winner.

# %% [markdown]
# ## 3. Does any method beat least squares?
#
# Use both tools on best subset, forward and backward selection, ridge, the lasso, principal
# components regression (PCR) and partial least squares (PLS). Average over the `fold_sets`.

# %% [markdown] tags=["solution"]
# `compare` runs the loop of part 1 for every method in `islr6.METHODS`, on the same outer and inner
# folds. Its `table` then takes the paired differences of part 2.

# %% tags=["solution"]
result = islr6.compare(islr6.METHODS, X, y, fold_sets, inner_folds=N_FOLDS, seed=INNER_SEED)
table = result.table("Least squares")

assert np.allclose(result.predictions["Best subset"].iloc[:n], predicted)  # as in our own loop

# %% tags=["solution", "hide-input"]
show.table(table.rename_axis("Method"), "z.2f")
plots.comparison(result, "Least squares", units=UNITS)
show.figure("Each method's nested CV error less that of least squares, with one and two SEs.")

# %% [markdown] tags=["solution"]
# A dot to the left of the line did better than least squares. To be believed, its thin bar must lie
# wholly on that side too. A dot on the line with no bar made the very same predictions, as PCR does
# when it keeps every component.
#
# A further set of folds brings no new tracts. So each SE is worked out within one set and then
# averaged, and it does not shrink as you add sets.

# %% tags=["answer"]
ahead = table.index[table["Difference"] < -2 * table["SE of difference"]]
show.answer(f"""
    Not by enough to matter: the best and the worst of the {len(table)} methods are only
    {table["CV MSE"].max() / table["CV MSE"].min() - 1:.1%} apart. Least squares has an MSE of
    {table["CV MSE"]["Least squares"]:.2f}, and {show.join(ahead, "no method")} came out more than
    two SEs ahead of it. With so many tracts for each predictor, it has little variance for the
    others to remove. Choose a method for how easy its model is to read.
""")

# %% [markdown]
# ## 4. Do new features do better?
#
# Exercise 11 added the square and the cube of `medv`, the median value of a home. It also replaced
# `rad` and `tax` by one indicator, which is 1 where `rad` is above 20. Does least squares predict
# better with these features? If so, for which tracts?

# %% [markdown] tags=["solution"]
# Paired differences serve for two sets of features just as for two methods. We take each tract's
# **gain**, which is its old squared error minus its new one, and average the gains within each of
# the `folds`. Then we look for the tracts that gain most.

# %% tags=["solution"]
engineered = X.drop(columns=["rad", "tax"]).assign(
    medv2=X["medv"] ** 2, medv3=X["medv"] ** 3, rad_cat=(X["rad"] > 20).astype(float)
)
new = islr6.cross_validate(islr6.least_squares, engineered, y, folds).predictions.squeeze()

gain = (y - full) ** 2 - (y - new) ** 2
gain_se = gain.groupby(folds).mean().std() / np.sqrt(N_FOLDS)
top = gain.nlargest(5).index

# %% tags=["solution", "hide-input"]
fig, ax = plt.subplots(figsize=(7.5, 3.4))
ax.plot(X["medv"].drop(top), gain.drop(top), "o", markersize=3.5, alpha=0.5, label="The rest")
ax.plot(X["medv"][top], gain[top], "D", color=plots.RED, label="The five largest gains")
ax.set(xlabel="Home value, medv (thousands of dollars)", ylabel=f"Gain ({UNITS})")
ax.legend()
show.figure("Each tract's gain against home value. A few tracts of cheap homes gain a great deal.")
tracts = {"medv": X["medv"], "Crime rate": y, "Old prediction": full, "New prediction": new}
show.table(pd.DataFrame(tracts).loc[top].rename_axis("Tract"), ".1f")

# %% [markdown] tags=["solution"]
# Most tracts gain or lose little. The few that gain a great deal have very cheap homes and very
# high crime rates. The cubic bends upwards towards them, and so it overshoots some other tracts of
# cheap homes, which lose.

# %% tags=["answer"]
show.answer(f"""
    The gain is large but uncertain, because it rests on five tracts. The MSE falls from
    {((y - full) ** 2).mean():.2f} to {((y - new) ** 2).mean():.2f}, which is far more than any
    method gained in part 3. Yet that fall has an SE of {gain_se:.2f}, so it is only
    {gain.mean() / gain_se:.1f} SEs. Five tracts give {gain[top].sum() / gain.sum():.0%} of it.

    The quiet tracts are still served badly. The old model predicts a negative crime rate for
    {(full < 0).sum()} of the {n} tracts, and the new one for {(new < 0).sum()}.
""")

# %% [markdown] tags=["solution"]
# ### Trap: features invented after a look at all rows
#
# Even that gain is hopeful. In the exercise we plotted every tract, saw a curve in `medv`, and
# added its powers. Cross-validation then tested the slopes, but not the looking. This is the first
# trap again, with our eyes doing the selection.
#
# We cannot repeat a person's look inside each fold, so let a program stand in. It considers every
# product of up to three predictors, and picks from them by forward selection. We let it look either
# at all the rows or at each training set. Then we do the same with the crime rates shuffled, so
# that there is nothing to find.

# %% tags=["solution"]
terms = [term for d in (1, 2, 3) for term in combinations_with_replacement(X.columns, d)]
terms = [term for term in terms if term.count("chas") < 2]  # a 0/1 column is its own square
ideas = pd.DataFrame({"*".join(term): X[list(term)].prod(axis=1) for term in terms})
shuffled = y.take(Stream(1).sample(n)).set_axis(y.index)

search = partial(islr6.forward, max_size=8)
real = both_ways(search, ideas, y, ten_sets[:3])
noise = both_ways(search, ideas, shuffled, ten_sets[:3])

# %% tags=["solution", "hide-input"]
fig, (ax_real, ax_noise) = plt.subplots(1, 2, figsize=(7.5, 3.6))
plots.curves(real[1:], f"CV MSE ({UNITS})", ax_real, False).set(title="Real crime rates")
plots.curves(noise, f"CV MSE ({UNITS})", ax_noise, False).set(title="Shuffled crime rates")
for ax in (ax_real, ax_noise):
    ax.set(xlabel="Number of invented features")
show.figure("Features chosen on all rows seem to lower the error, even for a shuffled response.")
show.say(f"""
    There are {len(terms)} candidates. On the real rates, a look at all the rows reports an MSE of
    {real.min().iloc[1]:.2f}, where the honest search gives {real.min().iloc[0]:.2f}. On the
    shuffled rates no model can be expected to beat the mean, which scores {noise.iloc[0, 0]:.2f}.
    Yet a look at all the rows reports {noise.min().iloc[1]:.2f}.
""")

# %% [markdown] tags=["solution"]
# On the right, the honest curve rises, as it should when every feature is useless. The other curve
# hides that harm, and here it even finds a gain in pure noise. The more ideas you try, the more
# room there is for this, and a person rarely counts them. So put a test set aside before you draw
# the first plot, or make the search a rule that each fold can repeat.

# %% [markdown]
# ## 5. The first edition's table
#
# Solutions written for the book's first edition have 13 predictors, so their numbers differ from
# ours. `islr6.load("BostonFirstEdition")` gives that table. What is the extra column, and why is it
# no longer used?

# %% [markdown] tags=["solution"]
# Held-out error cannot tell you whether a column belongs in a model. For that you must know how it
# was made. The extra column is named `black`, and comes from Harrison and Rubinfeld's 1978 study of
# house prices and air pollution. With $B$ the share of a town's residents who are Black, they
# defined it as
#
# $$
# 1000\,(B - 0.63)^2 .
# $$
#
# So it is not a measurement. It is a term of their model of house prices, and its shape builds in
# an assumption about how racial segregation affects those prices.

# %% tags=["solution"]
first_edition = islr6.load("BostonFirstEdition")
assert first_edition.drop(columns="black").equals(boston)

value_at_one = 1000 * (1 - 0.63) ** 2
ambiguous = (first_edition["black"] <= value_at_one).sum()

# %% tags=["solution", "hide-input"]
B = np.linspace(0, 1, 201)
fig, ax = plt.subplots(figsize=(7.5, 3.2))
ax.plot(B, 1000 * (B - 0.63) ** 2)
ax.axhspan(0, value_at_one, color=plots.GREY, alpha=0.3, lw=0, label="Two shares give each value")
ax.set(xlabel="Share of residents who are Black, B", ylabel="Value of the column")
ax.legend()
show.figure("The column is a parabola in the share, so each low value has two possible shares.")

# %% [markdown] tags=["solution"]
# In the shaded band the formula cannot be undone. Shares of 0.36 and 0.90 give the same value, and
# a higher value may mean either more Black residents or fewer. So the column's slope is not the
# effect of that share, though it is easily read as one.
#
# Predicting crime adds a further concern. Recorded crime reflects policing as well as offending,
# and where people lived reflected discrimination in housing. This table cannot separate those
# things, and a model that scores neighbourhoods by race would carry them into its predictions.
#
# The second edition leaves the column out, and scikit-learn removed its copy of the data in version
# 1.2, citing this variable. Dropping it does not make the rest neutral. Other columns may stand in
# for it, and `lstat`, the share of people of "lower status", carries a judgement of its own.

# %% tags=["answer"]
show.answer(f"""
    The extra column, `black`, builds an assumption about race and house prices into the data, and
    it supports no conclusion about race and crime. It is a formula in the share of residents who
    are Black, and that share cannot always be recovered from it. For {ambiguous} of the {n} tracts,
    two different shares fit the recorded value.
""")

# %% [markdown] tags=["solution"]
# ### Aside: R's digits
#
# In R, `ISLR2::Boston` is our table and `MASS::Boston` is the first edition's. After `set.seed(1)`,
# each call of `sample(rep(1:10, length.out = 506))` gives the next of the exercise's sets of folds.
# If you are checking a solution that uses the older table, here is the first trap on both. Each
# figure is the lowest CV MSE of best subset, over all its sizes.

# %% tags=["solution", "hide-input"]
older = both_ways(islr6.best_subset, first_edition.drop(columns="crim"), y, ten_sets)
show.table(pd.DataFrame({"Current table": curves.min(), "First edition": older.min()}), ".2f")

# %% [markdown] tags=["solution"]
# ## Recap
#
# In an exam, or on data of your own:
#
# - Whatever looked at the response is part of the fit, be it tuning, selection or the invention of
#   features. Repeat it inside each fold.
# - Nested cross-validation tests a recipe. The model to use is that recipe applied to all the rows.
# - Give every candidate the same folds. Judge a gap by the SE of the paired differences, and not by
#   the SE of either score.
# - When you find a gap, look for the rows that make it.
# - Find out how a column was made before you use it.
#
# To make the same comparison on a table of your own, go to
# [your own data](../projects/your_own_data.ipynb).
