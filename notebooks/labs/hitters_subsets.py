# %% [markdown]
# # Hitters: subset selection
#
# What is a baseball player paid for? `Hitters` records the 1987 salaries of major-league players
# beside 19 facts about each: his 1986 season, his career so far, and where he played. In this lab
# we look for the few facts that predict salary as well as all 19 do.
#
# By the end you will be able to:
#
# - find the best model of each size, and write forward selection yourself;
# - choose a size by $C_p$, BIC or adjusted $R^2$, by a validation set, or by cross-validation;
# - say which of those choices to trust when they disagree.
#
# You need least squares, and cross-validation from the [resampling lab](resampling.ipynb).

# %% [markdown] tags=["solution"]
# For code to hand in, see this lab [in scikit-learn](../scikit-learn/hitters_lab.ipynb) or
# [in R](../R/hitters_subsets.R).

# %% [markdown]
# ## Set-up
#
# Some salaries are missing. A row without a response can neither fit a model nor test one, so we
# drop those rows. `design` then codes each two-level factor as one 0/1 column: `DivisionW` is 1
# for a player in the West. The names in [`Hitters`](../../data/README.md) that start with `C` are
# career totals.
#
# The set-up also tosses a coin for each player to decide whether he is in `train` or in `test`, and
# deals the players into `folds` for cross-validation.

# %% tags=["parameters"]
SAMPLE_KIND = "Rejection"  # or "Rounding", to draw as R did before version 3.6
VALIDATION_SEED = 1
CV_SEED = 1
N_FOLDS = 10

# %%
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

hitters = islr6.load("Hitters")
X, y = islr6.design(hitters.dropna(), "Salary")
n, p = X.shape

train = Stream(VALIDATION_SEED, SAMPLE_KIND).sample(2, n, replace=True) == 0
test = ~train
folds = Stream(CV_SEED, SAMPLE_KIND).folds(n, N_FOLDS)

# %% tags=["hide-input"]
glimpse = hitters.dropna()[["Hits", "Walks", "Years", "CRBI", "Division", "Salary"]].head(3)
show.table(glimpse.rename(lambda player: player.lstrip("-")))
show.say(f"Salary is in thousands of dollars. We are left with {n} players and {p} predictors.")

# %% [markdown]
# ## 1. Why not keep every predictor?
#
# Fit least squares on all the predictors. What is there to improve?

# %% [markdown] tags=["solution"]
# We ask two things of a model: that it predicts well, and that we can read it.
#
# For **accuracy**, compare the mean squared error (MSE) on the rows that were fitted with the MSE
# on rows held out by cross-validation. Every coefficient that we estimate picks up a little noise,
# and widens the gap between the two. The first MSE is the **residual sum of squares** (RSS) divided
# by $n$. The whole lab rests on RSS, so we write a function that gives it for any predictors.


# %% tags=["solution"]
def rss_of(predictors):
    design = np.column_stack([np.ones(n), X[list(predictors)]])
    residuals = y - design @ np.linalg.lstsq(design, y)[0]
    return residuals @ residuals


full_rss = rss_of(X.columns)
held_out_mse = islr6.cross_validate(islr6.least_squares, X, y, folds).mse.item()

# %% [markdown] tags=["solution"]
# For **interpretability**, look at the slopes of five career totals, which all say nearly the same
# thing: this player has been around for a long time.

# %% tags=["solution"]
full = islr6.least_squares(X, y)
career = ["CAtBat", "CHits", "CRuns", "CRBI", "CWalks"]
alone = {name: islr6.least_squares(X[[name]], y).coef[name] for name in career}
slopes = pd.DataFrame({"Slope on its own": alone, "Slope in the full model": full.coef[career]})

show.table(slopes)

# %% part="subsets 1" tags=["answer"]
show.answer(f"""
    The full model fits some noise, and it is hard to read. Its RSS of {full_rss:,.0f} makes an MSE
    of {full_rss / n:,.0f} on the rows that it was fitted to, but on held-out rows the MSE is
    {held_out_mse:,.0f}. And {show.names(slopes.index[slopes.prod(axis=1) < 0])} get negative
    slopes, although each goes with a higher salary when taken alone.
""")

# %% [markdown]
# ## 2. The best subset of each size
#
# For each size $k$, find the $k$ predictors whose least-squares fit has the lowest RSS. Does each
# winner contain the one before it?

# %% [markdown] tags=["solution"]
# **Best subset selection** tries every set of $k$ predictors and keeps the one that fits best.
# For three predictors we can do just that.

# %% tags=["solution"]
three = min(combinations(X.columns, 3), key=rss_of)

# %% [markdown] tags=["solution"]
# But there are $2^p$ sets in all, so each new predictor doubles the work. `best_subset` skips the
# sets that it can prove will lose, and still returns the exact winners.
#
# The result is a **path**: one model for each size, from the intercept alone to the full model.
# `best.at(k)` is the model with `k` predictors.

# %% tags=["solution"]
best = islr6.best_subset(X, y)
assert set(three) == set(best.at(3).predictors)

# %% tags=["solution", "hide-input"]
plots.membership(best)
show.figure("Chart of which predictors are in the best subset of each size. Some rows have gaps.")

# %% [markdown] tags=["solution"]
# Read a column to see one model, and a row to follow one predictor. A gap in a row means that the
# predictor was in, and was then replaced by a combination of others.

# %% part="subsets 2" tags=["answer"]
show.answer(f"""
    No. A predictor that is good in a small model can be pushed out of a larger one. The best three
    are {show.names(three)}, with an RSS of {rss_of(three):,.0f}. The best seven are
    {show.names(best.at(7).predictors)}, which leave out {show.names(best.at(1).predictors)}, the
    best single predictor of all.
""")

# %% [markdown]
# ## 3. Choosing a size by Cp, AIC, BIC or adjusted R²
#
# Choose among these models by each of the four criteria. Why can we not simply use RSS?

# %% [markdown] tags=["solution"]
# A new predictor can always be given the slope 0, so it can never make the best fit worse. RSS
# therefore falls all the way, and $R^2$ rises all the way, even if the new predictors are noise.

# %% tags=["solution", "hide-input"]
plt.figure(figsize=(7.5, 3))
plots.curves(best.rss / 1e6, "RSS (millions)", ax=plt.gca(), mark_best=False)
show.figure("RSS falls with the number of predictors, quickly at first.")

# %% [markdown] tags=["solution"]
# The gains soon become small, and we need to know when they are too small to be real. So each
# criterion charges a price for every predictor, and a predictor is worth having only if it lowers
# RSS by more than its price. For a model with $k$ predictors, **Mallows' Cp** is
#
# $$
# C_p = \frac{\mathrm{RSS} + 2k\hat\sigma^2}{n},
# $$
#
# where $\hat\sigma^2$ is the full model's estimate of the error variance. A useless predictor
# lowers the training RSS by about $\hat\sigma^2$ and raises the error on new responses by as much
# again, which is why the price is $2\hat\sigma^2$.

# %% tags=["solution"]
variance = full_rss / (n - p - 1)
cp = (best.rss + 2 * np.arange(p + 1) * variance) / n

# %% [markdown] tags=["solution"]
# The Akaike and Bayesian information criteria (AIC and BIC) and adjusted $R^2$ are variations on
# this idea, and [the summary](../../docs/summary.md#choosing-the-tuning-value) has their formulas.
#
# | Criterion | What it charges for a predictor | We want it |
# |:--|:--|:--|
# | $C_p$ and **AIC** | $2\hat\sigma^2$, or very nearly | low |
# | **BIC** | about $\hat\sigma^2 \log n$ | low |
# | **Adjusted $R^2$** | about $\hat\sigma^2$ | high |
#
# BIC's price is the highest, since $\log n$ is more than 2 for any table of eight rows or more.
#
# `choices` gives the size that each criterion prefers. The figure draws them on
# [R's scales](../../docs/why-different.md#the-forms-of-cp-and-bic), so its $C_p$ is ours shifted
# and rescaled. Read where each curve is best, and ignore its height.

# %% tags=["solution"]
chosen = islr6.choices(best)
assert chosen["Cp"] == cp.idxmin()

# %% tags=["solution", "hide-input"]
plots.criteria(best)
show.figure("Cp, AIC, BIC and adjusted R² by size, each with its optimum ringed.")
show.models({f"Size {k}": best.at(k) for k in sorted(set(chosen))})

# %% [markdown] tags=["solution"]
# BIC's curve turns upward soonest and most sharply. The other three are nearly flat around their
# best point. The table has the chosen models, with a blank where a predictor is left out.

# %% part="subsets 3" tags=["answer"]
show.answer(f"""
    RSS would always choose the full model, so each criterion adds a charge for every predictor. The
    higher the charge, the smaller the model: BIC chooses {chosen["BIC"]} predictors,
    Cp {chosen["Cp"]}, AIC {chosen["AIC"]} and adjusted R² {chosen["Adjusted R²"]}. With an error
    variance of {variance:,.0f}, our formula for Cp gives {cp[3]:,.0f} at size 3 and
    {cp.min():,.0f} at its lowest.
""")

# %% [markdown]
# ## 4. Forward and backward stepwise selection
#
# **Forward selection** starts with no predictors and keeps adding the one that lowers RSS most.
# **Backward selection** starts with all of them and keeps dropping the one that is missed least.
# Do these two shortcuts find the best subsets?

# %% [markdown] tags=["solution"]
# With many predictors there are too many subsets to try. A stepwise search compares only
# $1 + p(p+1)/2$ models, because it never reconsiders a step. Forward selection takes just a few
# lines: try each predictor that is still out, and keep the best.


# %% tags=["solution"]
def best_addition(current):
    candidates = [name for name in X.columns if name not in current]
    return min(candidates, key=lambda name: rss_of([*current, name]))


order = []
while len(order) < p:
    order.append(best_addition(order))

# %% [markdown] tags=["solution"]
# The model of size $k$ is the first $k$ names in `order`. We check that `islr6.forward` finds the
# same models, and then measure how far each shortcut's RSS lies above the best possible.

# %% tags=["solution"]
forward, backward = islr6.forward(X, y), islr6.backward(X, y)
for k in range(p + 1):
    assert set(order[:k]) == set(forward.at(k).predictors)

rss = pd.DataFrame({"Best subset": best.rss, "Forward": forward.rss, "Backward": backward.rss})
excess = 100 * (rss[["Forward", "Backward"]].div(best.rss, axis=0) - 1)

# %% tags=["solution", "hide-input"]
plots.curves(excess, "RSS above the best subset's (%)", mark_best=False)
show.figure("Excess RSS of forward and backward selection over the best subset, by size.")

# %% [markdown] tags=["solution"]
# A point at zero means that the shortcut found the best subset. Each is sure to get its first step
# right: forward selection on the left, and backward selection on the right. But each of their
# models contains the next smaller one. Part 2 showed that the best subsets do not, so both
# shortcuts must miss somewhere. Here are the three models of size 7, with their RSS.

# %% tags=["solution", "hide-input"]
show.models({"Best subset": best.at(7), "Forward": forward.at(7), "Backward": backward.at(7)})
show.table(rss.loc[[7]].rename({7: "RSS"}).rename_axis(None))

# %% part="subsets 4" tags=["answer"]
show.answer(f"""
    Not always, but they come close. Forward selection's RSS is at most
    {excess["Forward"].max():.2f}% above the best subset's, and backward selection's at most
    {excess["Backward"].max():.2f}%. Forward selection's first seven are {show.names(order[:7])},
    in that order, while backward selection keeps {show.names(backward.at(7).predictors)}. The data
    say little about which career totals to use.
""")

# %% [markdown]
# ## 5. Choosing a size on a validation set
#
# The criteria estimate the test error by a formula. Measure it instead: fit on the players in
# `train`, and choose the size that best predicts those in `test`. How far can you trust it?

# %% [markdown] tags=["solution"]
# The search for subsets is part of the fit, so it must see the training rows only. Subsets chosen
# on all the rows would already have been tuned to the players who are meant to test them.

# %% tags=["solution"]
trained = islr6.best_subset(X[train], y[train])
training = trained.mse(X[train], y[train])
validation = trained.mse(X[test], y[test])

# %% tags=["solution", "hide-input"]
UNITS = "thousands of dollars, squared"
plots.curves(pd.DataFrame({"Training": training, "Validation": validation}), f"MSE ({UNITS})")
show.figure("Training and validation MSE of the best subset of each size.")

# %% [markdown] tags=["solution"]
# The training error can only fall. The validation error need not, because a larger model also fits
# more of the training rows' noise. Its curve rests on one toss of the coins, so we toss them again
# twenty times before we trust its minimum.

# %% tags=["solution"]
sizes_chosen = []
for seed in range(VALIDATION_SEED + 1, VALIDATION_SEED + 21):
    rows = Stream(seed).sample(2, n, replace=True) == 0
    errors = islr6.best_subset(X[rows], y[rows]).mse(X[~rows], y[~rows])
    sizes_chosen.append(errors.idxmin())

# %% part="subsets 5" tags=["answer"]
show.answer(f"""
    Not far, because the choice is mostly the luck of the split. This validation set chooses size
    {validation.idxmin()}, with an MSE of {validation.min():,.0f}. Twenty other splits choose
    anything from {min(sizes_chosen)} to {max(sizes_chosen)}.
""")

# %% [markdown]
# ## 6. Choosing a size by cross-validation
#
# Use `folds` to choose the size by cross-validation, and give the final model.

# %% [markdown] tags=["solution"]
# Cross-validation holds every player out once, so it depends less on luck than one split does.
# `cross_validate` repeats the whole search inside each fold. The folds may well choose different
# predictors, and that is as it should be: we are testing the *recipe* "take the best subset of
# size $k$", and not any one model.

# %% tags=["solution"]
cv = islr6.cross_validate(islr6.best_subset, X, y, folds)

# %% tags=["solution", "hide-input"]
plots.cv_curve(cv, units=UNITS)
show.figure("Cross-validated MSE by size, with error bars and the two chosen sizes.")

# %% [markdown] tags=["solution"]
# The first few predictors bring most of the gain, and after them the curve is shallow. With the
# size settled there is no reason to hold rows back, so the final model is the best subset of that
# size on all the players.
#
# ### The one-standard-error rule
#
# The bars reach one standard error (SE) each way, and the horizontal line is one standard error
# above the minimum. The **one-SE rule** takes the smallest model under that line. It is a
# convention for preferring a simple model, and not a test that the two models are equally good.
# The bars are long mainly because some folds are hard for every model.

# %% tags=["solution"]
show.models({"Minimum": best.at(cv.best), "One-SE rule": best.at(cv.one_se)})

# %% part="subsets 6" tags=["answer"]
show.answer(f"""
    For prediction, take the model at the minimum. Cross-validation chooses size {cv.best}, with an
    MSE of {cv.mse[cv.best]:,.0f} against the full model's {cv.mse[p]:,.0f}. Its predictors are
    {show.names(best.at(cv.best).predictors)}. For a model that is easier to explain, the one-SE
    rule takes size {cv.one_se}.
""")

# %% [markdown] tags=["solution"]
# ## Which size should you report?
#
# We have chosen the size in many ways. Does it matter which we follow? The folds of part 6 would be
# an unfair judge, since they picked one of the entrants. So we cross-validate on ten fresh sets of
# folds. They hold the same players, so they still flatter that entrant a little. The table gives
# the root of the average MSE, which is in the units of a salary, and the median size of a miss.

# %% tags=["solution"]
stream = Stream(CV_SEED + 1)
fresh = [islr6.cross_validate(islr6.best_subset, X, y, stream.folds(n, N_FOLDS)) for _ in range(10)]

misses = pd.concat([each.predictions.sub(y, axis=0) for each in fresh])
root_mse, median_miss = np.sqrt((misses**2).mean()), misses.abs().median()
wins = np.mean([each.fold_mse[cv.best] < each.fold_mse[cv.one_se] for each in fresh])

# %% tags=["solution", "hide-input"]
held_out = {"Validation set": validation.idxmin(), "CV": cv.best, "One-SE rule": cv.one_se}
sizes = pd.Series({**chosen, **held_out, "No selection": p}).sort_values(kind="stable")
table = {"Size": sizes, "Root MSE": sizes.map(root_mse), "Median miss": sizes.map(median_miss)}
show.table(pd.DataFrame(table))

minima = [each.best for each in fresh]
show.answer(f"""
    It matters little. The worst choice's root MSE is only
    {root_mse[sizes].max() / root_mse[sizes].min() - 1:.0%} above the best one's, and size {cv.best}
    beats the one-SE rule's size {cv.one_se} in {wins:.0%} of the fresh folds. By the median miss,
    size {median_miss[sizes].idxmin()} does best. Report the size that cross-validation chooses, and
    say that sizes near it do about as well: our ten fresh sets of folds choose from
    {min(minima)} to {max(minima)}.
""")

# %% [markdown] tags=["solution"]
# The root MSE is about twice the median miss, so do not call it a typical error. Squaring gives
# most of the weight to a few players. The worst miss is Mike Schmidt, whose record is faulty: it
# pairs a single hit with one of the highest salaries.
#
# Keeping all 19 predictors costs little here, because each fit has nine tenths of the players. The
# next lab trains on half of them, and there least squares usually falls behind. It shows what
# [the number of rows](hitters_shrinkage.ipynb#When-does-shrinkage-help) does, and what
# [that one record](hitters_shrinkage.ipynb#One-faulty-record) does.

# %% [markdown] tags=["solution"]
# ### Aside: R's digits
#
# With the published seeds, the subsets, the split and the folds are those of the
# [R script](../R/hitters_subsets.R). The book's lab averages the folds' MSEs, where we average over
# the players. The folds differ slightly in size, so its CV errors differ slightly from ours.

# %% [markdown] tags=["solution"]
# ## Recap
#
# In an exam, or on data of your own:
#
# - Use RSS to pick the best model *of each size*, and never to choose *between* sizes.
# - Choose the size by cross-validation if you can, and by $C_p$ or BIC if you need a quick answer.
#   BIC gives the smaller model.
# - Repeat the selection inside every fold. It is part of the fit.
# - Use a stepwise search when there are too many subsets to try. It can miss the best subset, but
#   usually not by much.
# - When predictors overlap, many subsets fit about equally well. Do not read much into which won.
#
# Subset selection either keeps a predictor or drops it. [The next lab](hitters_shrinkage.ipynb)
# shrinks the coefficients gradually instead.
