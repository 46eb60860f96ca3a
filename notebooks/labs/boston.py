# %% [markdown]
# # Boston: comparing methods fairly
#
# In [exercise 11](../exercises/ex11_boston_crime.ipynb) we predicted the crime rate of Boston's
# census tracts, and scored each method by the lowest point of its cross-validation curve. But the
# held-out rows chose that point, so they were not quite held out.
#
# In this lab you will repair that with nested cross-validation, and ask whether any method really
# beats least squares. You will also meet the column that the book's second edition withdrew, and
# three common ways to make a comparison say more than it should. Do the exercise first.

# %% tags=["parameters"]
OUTER_SEED = 1
INNER_SEED = 2
N_FOLDS = 10
N_REPEATS = 2

# %%
from itertools import combinations_with_replacement

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

# %% [markdown]
# ## The data
#
# We use the 12 predictors as they come, and draw the folds as the exercise did. Nested
# cross-validation is about ten times the work, so we draw fewer sets of them.

# %%
boston = islr6.load("Boston")
X, y = islr6.design(boston, "crim")
n, p = X.shape


def draw_folds(seed: int, repeats: int, k: int = 10) -> list[np.ndarray]:
    stream = Stream(seed)
    return [stream.folds(n, k) for _ in range(repeats)]


folds = draw_folds(OUTER_SEED, N_REPEATS, N_FOLDS)

# %% [markdown]
# ## 1. Cross-validate the tuning too
#
# Estimate the test error of the whole recipe "choose a size by cross-validation, then fit the best
# subset of that size". Use the first set of `folds`. Within each training set of $m$ rows, choose
# the size on `Stream(INNER_SEED).folds(m, N_FOLDS)`.

# %% [markdown] tags=["solution"]
# Each point of a CV curve estimates one model's error, with some noise. Taking the lowest favours
# a point whose noise was kind, so on average the minimum is too low.
#
# The remedy is to treat tuning as part of fitting. In **nested cross-validation**, for each *outer*
# fold:
#
# 1. Put the fold aside.
# 2. Cross-validate on the remaining rows alone, with *inner* folds, and choose the tuning value.
# 3. Fit to those rows at that value, and predict the fold that was put aside.

# %% tags=["solution"]
inner, predicted = [], pd.Series(np.nan, y.index)
for k in range(N_FOLDS):
    train = folds[0] != k
    inner_folds = Stream(INNER_SEED).folds(train.sum(), N_FOLDS)
    cv = islr6.cross_validate(islr6.best_subset, X[train], y[train], inner_folds)
    predicted[~train] = cv.path.at(cv.best).predict(X[~train])
    inner.append(cv)

# %% tags=["solution"]
fig, ax = plt.subplots()
for cv in inner:
    ax.plot(cv.mse[1:] - cv.mse[p], color=plots.BLUE, linewidth=1, alpha=0.6)
minima = [(cv.best, cv.mse[cv.best] - cv.mse[p]) for cv in inner]
ax.plot(*np.transpose(minima), "o", ms=9, mfc="none", mec=plots.RED, mew=1.5, label="Size chosen")
ax.set(xlabel="Number of predictors", xticks=range(1, p + 1), title="The inner curves")
ax.set(ylabel="CV MSE above the full model's\n(crime rate, squared)")
ax.legend()
show.figure("One inner cross-validation curve for each outer fold, with its minimum ringed.")
show.models({f"Outer fold {k}": cv.path.at(cv.best) for k, cv in enumerate(inner[:4])}, ".3f")

# %% [markdown] tags=["solution"]
# Each outer fold has its own curve, drawn here relative to the full model, and makes its own
# choice. The table shows the models of the first four. We do not pick one of these models: they
# exist only to test the recipe. The model to use is the recipe applied once to all the rows, as in
# the exercise.

# %% tags=["answer"]
nested_mse, sizes = ((y - predicted) ** 2).mean(), [cv.best for cv in inner]
plain_mse = islr6.cross_validate(islr6.best_subset, X, y, folds[0]).mse.min()
show.answer(f"""
    The nested estimate of the test MSE is {nested_mse:.2f}. The lowest point of the plain curve, on
    the same outer folds, is {plain_mse:.2f}. The inner folds choose from {min(sizes)} to
    {max(sizes)} predictors, and only the nested estimate pays for that uncertainty.
""")

# %% [markdown]
# ## 2. Does any method beat least squares?
#
# Do the same, on all the `folds`, for best subset, forward and backward selection, ridge, the
# lasso, PCR and PLS. Compare each method with least squares. Give ridge and the lasso 100 penalties
# each, evenly spaced on a log scale. Start from the largest that glmnet would try on the outer
# training set, and go down to $10^{-8}$ of it for ridge and $10^{-4}$ of it for the lasso.

# %% [markdown] tags=["solution"]
# `compare` runs the loop of part 1 for every method, on the same outer and inner folds.
# `islr6.METHODS` holds all these methods, with those grids. Ridge's is longer than glmnet's own,
# which stopped short of the best penalty in the exercise.

# %% tags=["solution"]
result = islr6.compare(islr6.METHODS, X, y, folds, inner_folds=N_FOLDS, seed=INNER_SEED)
assert np.allclose(result.predictions["Best subset"].iloc[:n], predicted)
show.say("On the first set of folds, its best subset predictions are those of our own loop.")

table = result.table("Least squares").rename_axis("Method")
show.table(table, {"CV MSE": ".2f", "SE": ".2f"})

# %% [markdown] tags=["solution"]
# The table has two kinds of standard error. `SE` says how well we know a method's own test error,
# which is not well at all. But we asked which method is *better*. For that, take the difference
# between two methods on each fold, and find the SE of those **paired differences**.
#
# Repeats reuse the same tracts, so they are not new evidence. Each SE is worked out within one set
# of folds and then averaged, and it does not shrink as repeats are added. Folds share training rows
# too, so even this is only a rough guide.

# %% tags=["solution"]
plots.comparison(result, "Least squares", units="crime rate, squared")
show.figure("Each method's nested CV error less that of least squares, with one and two SEs.")

# %% [markdown] tags=["solution"]
# A point to the left of the line did better than least squares. A method that sits on the line with
# no bar made the very same predictions: PCR with every component *is* least squares.

# %% tags=["answer"]
gap, gap_se = table["Difference"], table["SE of difference"]
better = table.index[gap < -2 * gap_se]
verdict = f"Only {show.join(better)}" if len(better) else "No method"
show.answer(f"""
    {verdict} came out more than two standard errors ahead of least squares, whose MSE is
    {table["CV MSE"]["Least squares"]:.2f}. The lowest nested MSE is {table["CV MSE"].min():.2f}
    ({result.best}), and all {len(table)} methods lie within
    {table["CV MSE"].max() / table["CV MSE"].min() - 1:.1%} of it. On these predictors, choose a
    method for how easy its model is to read.
""")

# %% [markdown] tags=["solution"]
# ### Trap: other folds for each candidate
#
# Many functions draw their own folds, so calling one for each candidate gives each a different
# test. The gap between two scores then includes the luck of two draws. Take two fixed candidates,
# least squares and the lasso at $\lambda = 0.05$, and score each on 50 sets of folds. Then compare
# them on the same set, and on different sets.

# %% tags=["solution"]
draws = draw_folds(seed=1, repeats=50)
full, shrunk = np.transpose(
    [islr6.cross_validate(islr6.lasso, X, y, f, lambdas=[0, 0.05]).mse[[0, 0.05]] for f in draws]
)  # the lasso at λ = 0 is least squares
gaps = pd.DataFrame({"Same folds": shrunk - full, "Other folds": shrunk - np.roll(full, 1)})

# %% tags=["solution"]
fig, panels = plt.subplots(2, figsize=(7.5, 3.6), sharex=True, sharey=True)
for ax, name in zip(panels, gaps, strict=True):
    ax.hist(gaps[name], np.arange(-1.5, 1.55, 0.05), color=plots.BLUE)
    ax.axvline(0, color=plots.INK, linewidth=0.8)
    ax.set(title=name, ylabel="Comparisons")
panels[1].set(xlabel="The lasso's CV MSE minus that of least squares (crime rate, squared)")
show.figure("The difference is tightly bunched on shared folds, and widely spread on other folds.")

wins, spread = (gaps < 0).sum(), gaps.std()
show.say(f"""
    On the same folds the lasso wins {wins["Same folds"]} of {len(gaps)} comparisons, and the
    difference has a standard deviation of {spread["Same folds"]:.3f}. On other folds it wins
    {wins["Other folds"]}, and the standard deviation is {spread["Other folds"]:.3f}. The mean
    difference is {gaps["Same folds"].mean():.3f} either way: separate folds add nothing but noise.
""")

# %% [markdown] tags=["solution"]
# Draw the folds once, and pass them to every candidate. But do not take the count of wins as proof
# that the lasso is better. Every comparison uses the same tracts, so the narrow histogram shows
# only that the folds now matter little. Other tracts might give another winner, which is what the
# standard errors above try to allow for.

# %% [markdown]
# ## 3. Where does the error come from?
#
# Why is each method's own standard error so much larger than that of a difference? Look at the
# held-out errors tract by tract.

# %% tags=["solution"]
held_out = result.predictions["Least squares"].to_numpy().reshape(N_REPEATS, n)
squared = pd.Series(((held_out - y.to_numpy()) ** 2).mean(axis=0), y.index)
hardest = squared.sort_values(ascending=False)
share = hardest.cumsum().to_numpy() / hardest.sum()

# %% tags=["solution"]
fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 3.4))
left.plot(np.arange(1, n + 1), 100 * share)
left.set(xscale="log", xlabel="Tracts, hardest first", ylim=(0, 102))
left.set(ylabel="Share of the squared error (%)", title="Least squares")
left.xaxis.set_major_formatter("{x:.0f}")
right.axline((0, 0), slope=1, color=plots.GREY, linewidth=1, zorder=1)
right.scatter(result.fold_mse["Least squares"], result.fold_mse["Lasso"], s=16)
right.set(xlabel="MSE of least squares", ylabel="MSE of the lasso", title="A point for each fold")
show.figure("A few tracts make most of the error, and two methods' fold errors lie along one line.")

# %% [markdown] tags=["solution"]
# On the left, a handful of tracts make most of the error. On the right, the folds' errors range
# widely according to which of those tracts they hold, but the points hardly leave the diagonal. A
# fold that is hard for one method is just as hard for the other, and subtracting cancels that.

# %% tags=["answer"]
worst = hardest.index[:5]
show.answer(f"""
    Just {len(worst)} of the {n} tracts make {share[len(worst) - 1]:.0%} of the squared error of
    least squares. Their crime rates run from {y[worst].min():.1f} to {y[worst].max():.1f}, and no
    method predicts more than {result.predictions.max(axis=None):.1f} for any tract. All the methods
    miss them alike, which makes each MSE uncertain but leaves the differences fairly precise.
""")

# %% [markdown]
# ## 4. The first edition's table
#
# Solutions written for the book's first edition have 13 predictors, so their numbers differ from
# ours. `islr6.load("BostonFirstEdition")` gives that table. What is the extra column, and why is it
# no longer used?

# %% tags=["solution"]
first_edition = islr6.load("BostonFirstEdition")
assert first_edition.drop(columns="black").equals(boston)
show.say("The two tables are the same, but for one column named `black`.")

# %% [markdown] tags=["solution"]
# Harrison and Rubinfeld put these data together for a 1978 study of house prices and air pollution.
# With $B$ the share of a town's residents who are Black, they defined the column as
#
# $$
# 1000\,(B - 0.63)^2 .
# $$
#
# So it is not a measurement. It is a term of their model of house prices, and its shape builds in
# an assumption about how racial segregation affects those prices. The share itself is not in the
# table.

# %% tags=["solution"]
B = np.linspace(0, 1, 201)
ceiling = 1000 * (1 - 0.63) ** 2
ambiguous = (first_edition["black"] <= ceiling).sum()

fig, ax = plt.subplots(figsize=(7.5, 3.2))
ax.plot(B, 1000 * (B - 0.63) ** 2)
ax.axhspan(0, ceiling, color=plots.GREY, alpha=0.3, lw=0, label="Two shares give each value")
ax.set(xlabel="Share of residents who are Black, B", ylabel="Value of the column")
ax.legend()
show.figure("The column is a parabola in the share, so each low value has two possible shares.")

# %% [markdown] tags=["solution"]
# In the shaded band the formula cannot be undone. Shares of 0.36 and 0.90 give the same value, and
# a higher value may mean either more Black residents or fewer. So the column's coefficient is not
# the effect of that share, though it is easily read as one. Nor can we recover the shares, to test
# the assumption.
#
# Predicting crime adds a further concern. Recorded crime reflects policing as well as offending,
# and where people lived reflected discrimination in housing. This table cannot separate those
# things, and a model that scores neighbourhoods by race would carry them into its predictions.
#
# The second edition's table leaves the column out, and scikit-learn removed its copy of the data in
# version 1.2, citing this variable. `load("Boston")` never includes it. We use the older table only
# to check figures from the first edition, and we draw no conclusion from the column's coefficient.
#
# Dropping it does not make the rest neutral. Other columns may stand in for it, and `lstat`, the
# share of people of "lower status", carries a judgement of its own.

# %% tags=["answer"]
show.answer(f"""
    The extra column, `black`, is 1000(B − 0.63)², where B is the share of residents who are Black.
    It builds an assumption about segregation and house prices into the data, and B cannot always
    be recovered from it: for {ambiguous} of the {n} tracts, two different shares fit the recorded
    value. It supports no conclusion about race and crime. The second edition's table leaves it out.
""")

# %% [markdown] tags=["solution"]
# ### Trap: subsets chosen on all rows before cross-validation
#
# It is tempting to find the best subset of each size once, and then cross-validate least squares on
# each of those. The coefficients are refitted in every fold, but the held-out rows have already
# helped to choose the predictors. Here are both ways, on the exercise's ten sets of folds, with the
# first edition's table so that you can check solutions written for it.


# %% tags=["solution"]
def selected_first(path: islr6.ModelPath, X: pd.DataFrame, y: pd.Series, folds: list) -> pd.Series:
    """The mistake: cross-validate least squares on subsets that all the rows chose."""
    subsets = [X[path.at(k).predictors] for k in path.index]
    cvs = [islr6.cross_validate(islr6.least_squares, subset, y, folds) for subset in subsets]
    return pd.Series([cv.mse.item() for cv in cvs], path.index)


X_first, exercise_folds = first_edition.drop(columns="crim"), draw_folds(seed=1, repeats=10)
cv = islr6.cross_validate(islr6.best_subset, X_first, y, exercise_folds)
honest, leaky = cv.mse, selected_first(cv.path, X_first, y, exercise_folds)

# %% tags=["solution"]
both = pd.DataFrame({"Chosen inside each fold": honest, "Chosen on all rows": leaky})
plots.curves(both[1:], "CV MSE (crime rate, squared)")
show.figure("CV MSE by size is lower when the subsets were chosen on all the rows.")

current = islr6.cross_validate(islr6.best_subset, X, y, exercise_folds).mse
show.say(f"""
    Done properly, the lowest MSE is {honest.min():.2f}, at {honest.idxmin()} predictors. With the
    subsets chosen first it seems to be {leaky.min():.2f}, at {leaky.idxmin()}. The leak is worth
    {honest.min() - leaky.min():.2f}, while proper selection gains only
    {honest.iloc[-1] - honest.min():.2f} on the full model. Without `black`, the proper figure on
    these folds is {current.min():.2f}, so leaving it out costs no accuracy here.
""")

# %% [markdown] tags=["solution"]
# The curves meet at the right, where there is nothing to choose, and at the left, where every fold
# chooses the same predictor. The leak shows in between, where the choice is in doubt. It comes on
# top of the optimism of part 1, which the lowest point of either curve still has.

# %% [markdown] tags=["solution"]
# ### Trap: features invented after a look at all rows
#
# The same leak can pass through your eyes. In the exercise we plotted every tract, saw a curve in
# `medv`, and added its powers. Cross-validation then tested the coefficients, but not the looking.
#
# We cannot repeat a person's look inside each fold, so let a program stand in. It considers every
# product of up to three of the 12 predictors, and keeps the most promising by forward selection.
# (`chas` is 0 or 1, so its powers are nothing new.) On the exercise's first three sets of folds, we
# let it look either at all the rows or at each training set. As a control, we do the same with the
# crime rates shuffled, so that there is nothing to find.

# %% tags=["solution"]
terms = [t for d in (1, 2, 3) for t in combinations_with_replacement(X, d) if t.count("chas") < 2]
ideas = pd.DataFrame({"·".join(t): np.prod([X[name] for name in t], axis=0) for t in terms})
shuffled = y.take(Stream(1).sample(n)).set_axis(y.index)

looks, three_sets = {}, exercise_folds[:3]
for name, response in {"Real crime rates": y, "Shuffled crime rates": shuffled}.items():
    cv = islr6.cross_validate(islr6.forward, ideas, response, three_sets, max_size=12)
    seen = selected_first(cv.path, ideas, response, three_sets)
    looks[name] = pd.DataFrame({"Look inside each fold": cv.mse, "Look at all rows": seen})

# %% tags=["solution"]
fig, panels = plt.subplots(1, 2, figsize=(7.5, 3.6))
for ax, (name, curves) in zip(panels, looks.items(), strict=True):
    plots.curves(curves, "CV MSE (crime rate, squared)", ax=ax)
    ax.set(title=name, xlabel="Number of invented features")
panels[0].set(ylim=(31, 46))
panels[1].set(ylim=(72, 90))
show.figure("Features chosen on all rows seem to lower the error, even for a shuffled response.")

# %% tags=["solution"]
real, control = looks.values()
baseline = islr6.cross_validate(islr6.least_squares, X, y, three_sets).mse.item()
show.say(f"""
    There are {len(terms)} candidates. On the real rates, looking at all the rows reports an MSE as
    low as {real["Look at all rows"].min():.2f}, where looking inside each fold gives
    {real["Look inside each fold"].min():.2f}. Least squares on the original columns scores
    {baseline:.2f}. On the shuffled rates nothing can be expected to beat the mean, which scores
    {control.iloc[0, 0]:.2f}. Yet looking at all the rows reports
    {control["Look at all rows"].min():.2f}.
""")

# %% [markdown] tags=["solution"]
# Even the search inside each fold ends well below least squares on the same folds, so new features
# do help here. But a look at all the rows adds a gain of its own, and finds one in pure noise. The
# more ideas you try, the more room there is for that, and a person rarely counts them.
#
# Put a test set aside before you draw the first plot, or make the search a rule that each fold can
# repeat.

# %% [markdown] tags=["solution"]
# ## Recap
#
# - Whatever used the response is part of the fit: tuning, selection and the invention of features.
#   Repeat it inside each fold.
# - Nested cross-validation tests a recipe. The final model is that recipe applied to all the rows.
# - Give every candidate the same folds, and judge a gap by the SE of the paired differences.
# - Find out how a column was made before you use it. Held-out error cannot tell you whether it
#   belongs in a model.
#
# To make the same comparison on a table of your own, go to
# [your own data](../projects/your_own_data.ipynb).
