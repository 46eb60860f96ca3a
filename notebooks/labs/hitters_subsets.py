# %% [markdown]
# # Hitters: subset selection
#
# What is a baseball player paid for? `Hitters` records the 1987 salaries of major-league players
# beside 19 facts about each: his 1986 season, his career so far, and where he played. In this lab
# we look for the few facts that predict salary as well as all 19 do.
#
# You will find the best model of every size, compare it with two greedy shortcuts, and choose a
# size in three ways. You need to know least squares, and the idea of cross-validation from the
# [resampling lab](resampling.ipynb). With the seeds below, the numbers are those that R prints.

# %% tags=["parameters"]
VALIDATION_SEED = 1
CV_SEED = 1
N_FOLDS = 10

# %%
import matplotlib.pyplot as plt
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

# %% [markdown]
# ## The data
#
# Some salaries are missing. A row without a response can neither fit a model nor test one, so we
# drop those rows. `design` then codes each two-level factor as one 0/1 column: `DivisionW` is 1
# for a player in the West. Names that start with `C` are career totals, and the
# [data page](../../data/README.md) explains every column.

# %%
hitters = islr6.load("Hitters")
X, y = islr6.design(hitters.dropna(), "Salary")
n, p = X.shape

glimpse = hitters.dropna()[["Hits", "Walks", "Years", "CRBI", "Division", "Salary"]].head(3)
show.table(glimpse.rename(lambda player: player.lstrip("-")))
show.say(f"""
    Salary, in thousands of dollars, is missing for {hitters["Salary"].isna().sum()} of
    {len(hitters)} players. That leaves {n} players and {p} predictors.
""")

# %% [markdown]
# ## 1. Why not keep every predictor?
#
# Fit least squares on all the predictors. What is there to improve?

# %% [markdown] tags=["solution"]
# There are two things to ask of a model: that it predicts well, and that we can read it.
#
# For **accuracy**, compare the mean squared error (MSE) on the rows that were fitted with that on
# rows held out by cross-validation. Every estimated coefficient adds variance to the predictions,
# and widens the gap between the two. For **interpretability**, look at the coefficients of some
# predictors that say nearly the same thing.

# %% tags=["solution"]
folds = Stream(CV_SEED).folds(n, N_FOLDS)
full = islr6.least_squares(X, y)
full_cv_mse = islr6.cross_validate(islr6.least_squares, X, y, folds).mse.item()

career = ["CAtBat", "CHits", "CRuns", "CRBI", "CWalks"]
alone = {name: islr6.least_squares(X[[name]], y).coef[name] for name in career}
slopes = pd.DataFrame({"Slope on its own": alone, "Slope in the full model": full.coef[career]})
show.table(slopes)

# %% tags=["answer"]
flipped = slopes.index[slopes.prod(axis=1) < 0]
show.answer(f"""
    The full model has an MSE of {full.rss / n:,.0f} on the rows it was fitted to, but
    {full_cv_mse:,.0f} on held-out rows, so part of what it fits is noise. It is also hard to read.
    {show.names(flipped)} change sign once the other predictors are in, because the career totals
    overlap so much: `CAtBat` and `CHits` have correlation {X["CAtBat"].corr(X["CHits"]):.3f}.
    A smaller model may do better on both counts.
""")

# %% [markdown]
# ## 2. The best subset of each size
#
# For each size $k$, find the $k$ predictors whose least-squares fit has the lowest residual sum of
# squares (RSS). Does each winner contain the one before it?

# %% [markdown] tags=["solution"]
# There are $2^p$ subsets, but we need not fit them all. Dropping a predictor can never lower RSS.
# So if some model is already worse than the best one known of size $k$, none of its own subsets of
# size $k$ can win. `best_subset` uses this *branch and bound* argument to skip most of the work
# and still return the exact answer.
#
# The result is a **path**: one model for each size, from the intercept alone to the full model.

# %% tags=["solution"]
best = islr6.best_subset(X, y)

plots.membership(best)
show.figure("Chart of which predictors are in the best subset of each size.")

# %% [markdown] tags=["solution"]
# Read a column to see one model, and a row to follow one predictor. A gap in a row means that the
# predictor was in, and was then replaced by a combination of others.

# %% tags=["answer"]
left = best.selected.shift(fill_value=False) & ~best.selected
show.answer(f"""
    The best single predictor is {show.names(best.at(1).predictors)}, and the best pair is
    {show.names(best.at(2).predictors)}. The winners are not nested: at sizes
    {show.join(left.index[left.any(axis=1)])}, the best model leaves out a predictor that the
    previous one used.
""")

# %% [markdown]
# ## 3. Choosing a size by a criterion
#
# Choose among these models by $C_p$, AIC, BIC and adjusted $R^2$. Why will RSS not do?

# %% [markdown] tags=["solution"]
# One more predictor can always be given the coefficient 0, so the best RSS never rises with the
# size, and $R^2$ never falls. Both would choose the full model whatever the data.

# %% tags=["solution"]
fig, (ax_rss, ax_r2) = plt.subplots(1, 2, figsize=(7.5, 3))
plots.curves(best.rss / 1e6, "RSS (millions)", ax=ax_rss, mark_best=False)
plots.curves(best.r2, ax=ax_r2, mark_best=False)
show.figure("RSS falls and R² rises with the number of predictors, quickly at first.")

# %% [markdown] tags=["solution"]
# The gains soon become small, and we need to know when they are too small to be real. Each
# criterion charges a price for every coefficient. For a model with $k$ predictors and an intercept,
#
# $$
# \begin{aligned}
# C_p &= \frac{\mathrm{RSS}}{\hat\sigma^2} - n + 2(k+1), \cr
# \mathrm{AIC} &= n \log \frac{\mathrm{RSS}}{n} + 2(k+1), \cr
# \mathrm{BIC} &= n \log \frac{\mathrm{RSS}}{\mathrm{TSS}} + (k+1) \log n, \cr
# \text{adjusted } R^2 &= 1 - \frac{\mathrm{RSS}/(n-k-1)}{\mathrm{TSS}/(n-1)},
# \end{aligned}
# $$
#
# where TSS is the RSS of the intercept alone, and $\hat\sigma^2$ estimates the error variance by
# the full model's $\mathrm{RSS}/(n-p-1)$. We want adjusted $R^2$ high and the other three low.
# These are the forms that R's `leaps` and `step` print. Its `AIC()` and `BIC()` differ from them by
# constants, and so make the same choices.

# %% tags=["solution"]
plots.criteria(best)
show.figure("Cp, AIC, BIC and adjusted R² by size, each with its optimum ringed.")

# %% [markdown] tags=["solution"]
# BIC charges $\log n$ for a coefficient where AIC charges 2, so its curve turns upward soonest and
# most sharply. The other three are nearly flat around their optimum. Here are the scores of the
# chosen sizes, and then their coefficients, blank where a predictor is left out.

# %% tags=["solution"]
chosen = islr6.choices(best)
sizes = sorted(set(chosen))
show.table(islr6.criteria(best).loc[sizes], {"AIC": ",.1f"})
show.models({f"Size {k}": best.at(k) for k in sizes})

# %% tags=["answer"]
show.answer(f"""
    RSS always prefers the largest model. BIC chooses {chosen["BIC"]} predictors,
    Cp {chosen["Cp"]}, AIC {chosen["AIC"]} and adjusted R² {chosen["Adjusted R²"]}. BIC's model uses
    {show.names(best.at(chosen["BIC"]).predictors)}.
""")

# %% [markdown] tags=["solution"]
# ### Aside: the book's formulas
#
# The book writes $C_p = (\mathrm{RSS} + 2k\hat\sigma^2)/n$. That is R's $C_p$ shifted and rescaled,
# so the two always agree on a size. The book's BIC puts $\log n$ in place of the 2. It uses one
# $\hat\sigma^2$ for all models, whereas the logarithmic form estimates the variance afresh for
# each, so these two need not agree.

# %% tags=["solution"]
show.say(f"""
    On the book's scale, Cp chooses {islr6.cp(best, scale="book").idxmin()} predictors and BIC
    chooses {islr6.bic(best, scale="book").idxmin()}.
""")

# %% [markdown]
# ## 4. Forward and backward stepwise selection
#
# *Forward* selection starts with no predictors and keeps adding the one that lowers RSS most.
# *Backward* selection starts with all of them and keeps dropping the one that is missed least.
# Where do they part from the best subsets, and by how much?

# %% [markdown] tags=["solution"]
# Both are cheap: they compare only $1 + p(p+1)/2$ of the $2^p$ models, as
# [exercise 1](../exercises/ex01_subset_methods.ipynb) shows. But neither can undo a step, so each
# gives nested models. We saw that the best subsets are not nested, so both must miss somewhere. To
# see by how much, plot their RSS as a percentage above the lowest possible.

# %% tags=["solution"]
paths = {"Best subset": best, "Forward": islr6.forward(X, y), "Backward": islr6.backward(X, y)}
rss = pd.DataFrame({name: path.rss for name, path in paths.items()})
excess = 100 * (rss[["Forward", "Backward"]].div(best.rss, axis=0) - 1)

plots.curves(excess, "RSS above the best subset's (%)", mark_best=False)
show.figure("Excess RSS of forward and backward selection over the best subset, by size.")

# %% [markdown] tags=["solution"]
# A point at zero means that the greedy search found the best subset. Forward selection is sure to
# be right at the start of its walk, on the left, and backward selection at the start of its own,
# on the right. Now look closely at the sizes where all three methods disagree.

# %% tags=["solution"]
misses = excess > 1e-6
differs = (paths["Forward"].selected != paths["Backward"].selected).any(axis=1)
disputed = rss.index[misses.all(axis=1) & differs]

show.table(rss.loc[disputed].add_suffix(": RSS", axis=1))
show.models({name: path.at(disputed[0]) for name, path in paths.items()})

# %% tags=["answer"]
show.answer(f"""
    Forward selection misses the best subset at sizes {show.join(rss.index[misses["Forward"]])},
    and its RSS is at most {excess["Forward"].max():.2f}% too high. Backward selection misses at
    sizes {show.join(rss.index[misses["Backward"]])}, by at most {excess["Backward"].max():.2f}%.
    At size {disputed[0]} the three methods choose three different models, whose RSS is within
    {excess.loc[disputed[0]].max():.2f}%: the data say little about which career totals to use.
""")

# %% [markdown]
# ## 5. Choosing a size on a validation set
#
# The criteria estimate test error by a formula. Measure it instead: send each player at random to
# a training set or a validation set, and choose the size that predicts the validation set best.

# %% [markdown] tags=["solution"]
# The search for subsets is part of the fit, so it must see the training rows only. Subsets chosen
# on all the rows would already have been tuned to the players who are meant to test them.

# %% tags=["solution"]
train = Stream(VALIDATION_SEED).sample(2, n, replace=True) == 0  # R: sample(c(TRUE, FALSE), ...)
trained = islr6.best_subset(X[train], y[train])
errors = pd.DataFrame(
    {"Training": trained.mse(X[train], y[train]), "Validation": trained.mse(X[~train], y[~train])}
)

plots.curves(errors, "MSE (thousands of dollars, squared)")
show.figure("Training and validation MSE of the best subset of each size.")

# %% [markdown] tags=["solution"]
# Training error can only fall. Validation error need not, since a larger model also fits more of
# the training rows' noise. Its curve is rough because it rests on one split, so we try other
# splits before we trust its minimum.


# %% tags=["solution"]
def size_chosen_by(seed: int) -> int:
    rows = Stream(seed).sample(2, n, replace=True) == 0
    return islr6.best_subset(X[rows], y[rows]).mse(X[~rows], y[~rows]).idxmin()


other_choices = [size_chosen_by(VALIDATION_SEED + i) for i in range(1, 21)]

# %% tags=["answer"]
validated = errors["Validation"].idxmin()
show.answer(f"""
    The validation set chooses {show.count(validated, "predictor")}, with an MSE of
    {errors["Validation"].min():,.0f}. That is one split's opinion: the next {len(other_choices)}
    seeds choose anything from {min(other_choices)} to {max(other_choices)}.
""")

# %% [markdown]
# ## 6. Choosing a size by cross-validation
#
# Use $K$-fold cross-validation to choose the size, and give the final model.

# %% [markdown] tags=["solution"]
# Cross-validation holds every player out once, so it depends less on luck than one split does.
# `cross_validate` repeats the whole search inside each fold. The folds may well choose different
# predictors: what we are testing is the *recipe* "take the best subset of size $k$".

# %% tags=["solution"]
cv = islr6.cross_validate(islr6.best_subset, X, y, folds)

plots.cv_curve(cv, units="thousands of dollars, squared")
show.figure("Cross-validated MSE by size, with error bars and the two chosen sizes.")

# %% [markdown] tags=["solution"]
# The bars reach one standard error each way, and the horizontal line is one standard error above
# the minimum. The data can hardly tell apart the sizes under that line, and the **one-SE rule**
# takes the smallest of them.
#
# With the size settled there is no reason to hold rows back, so the final model is the best subset
# of that size on all the players.

# %% tags=["solution"]
final = {"Minimum": best.at(cv.best), "One-SE rule": best.at(cv.one_se)}
show.models(final)

# %% tags=["answer"]
show.answer(f"""
    Cross-validation chooses {show.count(cv.best, "predictor")}, with an MSE of
    {cv.mse[cv.best]:,.0f} against the full model's {cv.mse[p]:,.0f}. Its standard error is
    {cv.se[cv.best]:,.0f}, and the one-SE rule settles for {show.count(cv.one_se, "predictor")}:
    {show.names(final["One-SE rule"].predictors)}.
""")

# %% [markdown] tags=["solution"]
# ### Aside: two cautions about that MSE
#
# The lowest point of the curve is a little optimistic, since we picked it for being low. The
# [Boston lab](boston.ipynb) shows how to test the choice of size as well.
#
# And your R code may print a slightly different number. We average the squared errors over all the
# players. The book's lab averages the folds' MSEs, which differs when the folds differ in size.

# %% tags=["solution"]
by_fold = cv.fold_mse.mean()
show.say(f"Averaged by fold, the lowest MSE is {by_fold.min():,.0f}, at size {by_fold.idxmin()}.")

# %% [markdown] tags=["solution"]
# ## Recap
#
# - RSS picks the best model *of each size*. Choosing *between* sizes needs a criterion or held-out
#   rows.
# - Stepwise selection is cheap and often close, but it can miss the best subset.
# - Selection is part of fitting, so it is repeated inside every fold.
# - When predictors overlap, many subsets fit about equally well. Do not read much into which of
#   them won.
#
# Subset selection either keeps a predictor or drops it. [The next lab](hitters_shrinkage.ipynb)
# shrinks the coefficients gradually instead.
