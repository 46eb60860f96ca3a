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
# - recognise three ways in which a comparison can mislead.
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
# The set-up draws `fold_sets`, the first few of the exercise's sets of folds for cross-validation
# (CV). Where one set is enough we use the first, `folds`.

# %% tags=["parameters"]
OUTER_SEED = 1
INNER_SEED = 2
N_FOLDS = 10
N_REPEATS = 2

# %%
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


def draw_folds(seed, repeats, k=10):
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
# luck, and by taking the lowest we favour a lucky one. So on average the minimum is too low.
#
# The remedy is to treat the tuning as part of the fitting. Call the whole procedure a **recipe**:
# given some rows, cross-validate on them, take the best size, and fit it. Then test the recipe on
# rows that it has never seen. That puts one cross-validation inside another, so it is called
# **nested cross-validation**. For each **outer fold** in turn:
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
    excess = cv.mse[1:] - cv.mse[p]
    ax.plot(excess, color=plots.BLUE, linewidth=1, alpha=0.6)
    ax.plot(excess.idxmin(), excess.min(), "o", color=plots.RED, zorder=3)
ax.set(xlabel="Number of predictors", ylabel="CV MSE above the full model's\n(crime rate, squared)")
show.figure("One inner cross-validation curve for each outer fold, with a dot at each minimum.")

# %% [markdown] tags=["solution"]
# Each outer fold has its own curve, drawn here relative to the model with every predictor, and
# chooses its own size, at the dot. Which of their models should you keep? None. They exist only to
# test the recipe. The model to use is the recipe applied once to all the rows.

# %% tags=["answer"]
show.answer(f"""
    Expect the nested estimate, an MSE of about {nested_mse:.2f}, because it includes the cost of
    having to choose the size. The lowest point of the plain CV curve is {lowest_point:.2f}. The two
    differ little here, but enough to matter when the methods that we compare are as close.
""")

# %% [markdown] tags=["solution"]
# ### Trap: subsets chosen on all rows before cross-validation
#
# A worse mistake is to find the best subset of each size once, on all the rows, and then
# cross-validate least squares on each of those subsets. The slopes are refitted in every fold, but
# the held-out rows have already helped to choose the predictors. Here are both ways, averaged over
# the exercise's ten sets of folds.


# %% tags=["solution"]
def both_ways(method, X, y, folds):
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

# %% [markdown] tags=["solution"]
# Done properly, selection hardly improves on the full model at the right. With the subsets chosen
# first, it seems to. The curves meet at the ends, where the choice of predictors is not in doubt.

# %% [markdown]
# ## 2. Paired differences
#
# Compare the recipe of part 1 with least squares on all the predictors, on the same `folds`. How
# large is the gap between them, and how sure can you be of it?

# %% [markdown] tags=["solution"]
# A CV error is the mean of the folds' MSEs, each weighted by its number of rows. Like any mean, it
# has a **standard error** (SE): the standard deviation of those MSEs, divided by the square root
# of their number. But that SE is the wrong yardstick for the gap between two methods.
#
# Think of two students who sit the same ten exams. Their marks swing widely, because some exams
# are harder than others. Yet if one of them is two marks ahead every time, you know who is better.
# So subtract one method's MSE from the other's, fold by fold. These are the **paired
# differences**, and their SE is the right yardstick.

# %% tags=["solution"]
full = islr6.cross_validate(islr6.least_squares, X, y, folds).predictions.squeeze()
squared = pd.DataFrame({"Least squares": (y - full) ** 2, "Best subset": (y - predicted) ** 2})
squared["Difference"] = squared["Best subset"] - squared["Least squares"]

by_fold = squared.groupby(folds).mean()
summary = pd.DataFrame({"Mean of all rows": squared.mean(), "SE": by_fold.sem()}).T

show.table(pd.concat([by_fold, summary]).rename_axis("Fold"), "z.2f")

# %% [markdown] tags=["solution"]
# Read down a column, and the MSE swings wildly from fold to fold. Read across a row, and the two
# methods nearly agree. So in the last row, the SE of the difference is tiny beside the other two.
# (Some folds have one row more than others, so the plain average of a column is not quite the mean
# of all rows.)
#
# Believe a gap only if it is more than about two SEs of the difference. That is a rule of thumb
# and not an exact test, because the folds share training rows.

# %% tags=["answer"]
gap, gap_se = summary["Difference"]
share = squared["Least squares"].nlargest(5).sum() / squared["Least squares"].sum()
show.answer(f"""
    The two predict almost equally well. Best subset's MSE minus that of least squares is
    {gap:.2f}, with an SE of {gap_se:.2f}. We know that gap far better than we know either MSE,
    whose SE is about {summary["Least squares"]["SE"]:.0f}. The reason is that five tracts make
    {share:.0%} of the squared error. Both methods miss them alike, and subtracting cancels that.
""")

# %% [markdown] tags=["solution"]
# ### Trap: other folds for each candidate
#
# Many functions, such as R's `cv.glmnet`, draw their own folds. Call one for each candidate, and
# the candidates sit different exams. To see the cost, we score least squares and the lasso on 50
# sets of folds. Then we compare them on the same set, and on different sets.
#
# The lasso's penalty is $\lambda = 0.05$, about what exercise 11 chose. That is in
# [glmnet's units](../../docs/summary.md#the-units-of-λ), where the penalty is added to the
# residual sum of squares divided by $2n$.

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
show.table(gaps.std().to_frame("Standard deviation of the gap"))

# %% [markdown] tags=["solution"]
# Separate folds make the gap swing far more widely, and either method may seem to win. So draw the
# folds once and pass them to every candidate. But the narrow histogram does not prove that the
# lasso is better. All 50 comparisons use the same tracts, and other tracts might give another
# winner.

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
# A dot to the left of the line did better than least squares, but its thin bar crosses the line,
# so the gain could be luck. PCR has no bar when it keeps every component, since it is then least
# squares.
#
# A further set of folds brings no new tracts. So each SE is worked out within one set and then
# averaged, and it does not shrink as you add sets.
#
# The errors differ a little from those of exercise 11 and parts 1 and 2, which use other numbers
# of sets. The exercise also reports the lowest point of each curve, while here each method pays
# for its tuning. So best subset, which can never lose to least squares there, can lose here.

# %% tags=["answer"]
show.answer(f"""
    No, not by enough to matter. The best and the worst of the {len(table)} methods are only
    {table["CV MSE"].max() / table["CV MSE"].min() - 1:.1%} apart. With so many tracts for each
    predictor, least squares has little variance for the others to remove. Choose a method for how
    easy its model is to read.
""")

# %% [markdown] tags=["solution"]
# ### Trap: features invented after a look at all rows
#
# Exercise 11 did better than any of these methods by adding features. We plotted every tract, saw
# two groups and a curve in the home value `medv`, and made features to match. This is the first
# trap again, with our eyes doing the selection.
#
# We cannot repeat a person's look inside each fold, so let a program stand in. It picks, by
# forward selection, from every product of up to three predictors. We let it look either at all the
# rows or at each training set. Then we do the same with the crime rates shuffled, so that there is
# nothing to find.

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
    On the left, the new features do help, but less than they seem to. A look at all the rows
    reports an MSE of {real.min().iloc[1]:.2f}, where the honest search gives
    {real.min().iloc[0]:.2f}. Expect exercise 11's model to be flattered too.
""")

# %% [markdown] tags=["solution"]
# On the right, the honest curve rises, as it should when every feature is useless. The other curve
# hides that harm, and here it even finds a gain in pure noise. So put a test set aside before you
# draw the first plot, or make the search a rule that each fold can repeat.

# %% [markdown]
# ## 4. The first edition's table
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
# an assumption about how racial segregation affects those prices. Nor can the formula always be
# undone: shares of 0.36 and 0.90 give the same value. So the column's slope is not the effect of
# that share, though it is easily read as one.
#
# Predicting crime adds a further concern. Recorded crime reflects policing as well as offending,
# and where people lived reflected discrimination in housing. This table cannot separate those
# things, and a model that scores neighbourhoods by race would carry them into its predictions.
#
# The second edition leaves the column out, and scikit-learn removed its copy of the data in version
# 1.2, citing this variable. Dropping it does not make the rest neutral. Other columns may stand in
# for it, and `lstat`, the share of people of "lower status", carries a judgement of its own.

# %% tags=["solution"]
first_edition = islr6.load("BostonFirstEdition")
assert first_edition.drop(columns="black").equals(boston)  # nothing else differs

# %% tags=["answer"]
show.answer("""
    The extra column, `black`, is a formula in the share of residents who are Black. It was
    withdrawn because it builds an assumption about race and house prices into the data, and it
    supports no conclusion about race and crime.
""")

# %% [markdown] tags=["solution"]
# ### Aside: R's digits
#
# In R, `ISLR2::Boston` is our table and `MASS::Boston` is the first edition's, so name the package.
# If you are checking a solution against ours, find out which table it used and whether it fell into
# the first trap. Here is the lowest CV MSE of best subset in each case.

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
# - Find out how a column was made before you use it.
#
# To make the same comparison on a table of your own, go to
# [your own data](../projects/your_own_data.ipynb).
