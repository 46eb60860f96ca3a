# %% [markdown]
# # Exercise 3: the lasso as its budget grows
#
# The lasso can be written as least squares on a **budget** $s$. It makes the residual sum of
# squares (RSS) as small as it can, while the absolute values of its slopes add up to at most $s$:
#
# $$
# \text{minimise RSS, with } \sum_{j=1}^p \lvert\beta_j\rvert \le s.
# $$
#
# Each part names a quantity, and asks what it does as $s$ grows from 0. You need bias and variance,
# which [exercise 2](ex02_flexibility.ipynb) explains.
#
# | | As $s$ grows, the quantity |
# |---|---|
# | i | rises at first and then falls, in an inverted U |
# | ii | falls at first and then rises, in a U |
# | iii | rises steadily |
# | iv | falls steadily |
# | v | stays constant |

# %% [markdown]
# ## Set-up
#
# You can answer every part by reasoning. To try your ideas out, the set-up simulates many training
# sets. They share the same `X`, with 50 rows and 20 standardised predictors. Five true slopes are
# 0.5 and the rest are 0, and `truth` holds the responses that they give without noise. Each row of
# `responses` is one training set, which adds its own noise to that.
#
# Software asks for a penalty and not a budget, so the set-up also defines `lasso_on_budget(X, y)`.
# It gives the lasso's slopes and its fitted values, each with a row for every one of the `budgets`.

# %% tags=["parameters"]
SEED = 1
N_DRAWS = 100

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

n, p, sigma = 50, 20, 1.0
stream = Stream(SEED)
X = stream.rnorm(n * p).reshape((n, p), order="F")
X = (X - X.mean(axis=0)) / X.std(axis=0)
beta = np.repeat([0.5, 0], [5, p - 5])
truth = X @ beta

noises = np.array([stream.rnorm(n, sd=sigma) for _ in range(N_DRAWS)])
responses = truth + noises
budgets = pd.Index(np.linspace(0, 8, 81).round(1), name="Budget s")


# %% tags=["hide-input"]
def lasso_on_budget(X, y):
    """Each penalty spends some budget, so fit many and interpolate. X must be standardised."""
    heaviest = np.abs(y @ X).max() / len(y)  # the penalty at which every slope is zero
    path = islr6.lasso(X, y, heaviest * np.linspace(1, 0, 101) ** 2).standardised.to_numpy()
    spent = np.abs(path).sum(axis=1)
    slopes = np.column_stack([np.interp(budgets, spent, slope) for slope in path.T])
    return slopes, y.mean() + slopes @ X.T


# %% [markdown]
# ## (a) Training RSS
#
# Which of i to v describes the training RSS, and why?

# %% [markdown] tags=["solution"]
# At $s = 0$ every slope is zero, and the model predicts the mean. A larger budget still allows
# every fit that a smaller one did, and some new ones too. The lasso takes the best fit that it is
# allowed, so its training RSS can never go up.
#
# We fit every training set at every budget. The mean squared error (MSE) is the RSS divided by the
# number of rows, so the two have the same shape.

# %% tags=["solution"]
results = [lasso_on_budget(X, y) for y in responses]
slopes = np.array([slope for slope, fit in results])  # by training set, budget and predictor
fits = np.array([fit for slope, fit in results])  # by training set, budget and row

training_mse = ((fits - responses[:, None]) ** 2).mean(axis=2)

assert (np.diff(training_mse) < 1e-9).all()  # it never rises, in any training set

# %% tags=["solution", "hide-input"]
fig, ax = plt.subplots(figsize=(7.5, 3))
ax.plot(budgets, training_mse[:10].T, color=plots.BLUE, linewidth=1, alpha=0.6)
ax.set(xlabel="Budget s", ylabel="Training MSE", ylim=(0, None))
show.figure("The training MSE of ten training sets, by budget. Each falls and then levels off.")

# %% [markdown] tags=["solution"]
# Each line is one training set. It goes flat once the budget is enough to pay for the least-squares
# slopes, because there is no better fit left to buy.

# %% [markdown] part="3a" tags=["answer"]
# **Answer.** **iv, it falls steadily.** A larger budget allows every fit that a smaller one did,
# and more. So the training RSS falls until the lasso reaches least squares, and then stays there.

# %% [markdown]
# ## (b) Test RSS
#
# Which of i to v describes the test RSS, and why?

# %% [markdown] tags=["solution"]
# The lasso spends the first part of its budget on the strongest patterns in the data. Those are
# mostly real, so its predictions improve. Once they are paid for, it spends the rest on patterns in
# the noise, which new data will not repeat.
#
# In a simulation we know the truth, so we need no test set. On new responses at the same rows, the
# MSE is the fit's mean squared distance from the truth, plus the variance $\sigma^2$ of the noise.

# %% tags=["solution"]
test_mse = pd.Series(((fits - truth) ** 2).mean(axis=(0, 2)) + sigma**2, budgets)
best = test_mse.idxmin()

# %% tags=["solution", "hide-input"]
plots.curves(test_mse, "Test MSE").figure.set_figheight(3)
show.figure("The test MSE by budget. It falls steeply, turns, and climbs to a level stretch.")

# %% [markdown] tags=["solution"]
# The U is lopsided. Its right arm levels off at the error of least squares, since a budget beyond
# that is never spent.

# %% part="3b" tags=["answer"]
show.answer(f"""
    **ii, a U.** At first more budget lets the model fit the signal, and later it only lets it fit
    the noise. In the simulation the test MSE falls from {test_mse.iloc[0]:.2f} to
    {test_mse[best]:.2f} at s = {best:.1f}, and then climbs back to {test_mse.iloc[-1]:.2f}.
""")

# %% [markdown]
# ## (c) Variance
#
# Which of i to v describes the variance of the predictions, and why?

# %% [markdown] tags=["solution"]
# Variance is how much the fit changes from one training set to the next. At $s = 0$ all the
# training sets give the same slopes, and only the intercept varies. The more budget there is, the
# more each fit can chase its own noise, and the more the fits differ.

# %% tags=["solution"]
average_fit = fits.mean(axis=0)
variance = pd.Series(((fits - average_fit) ** 2).mean(axis=(0, 2)), budgets)

# %% tags=["solution", "hide-input"]
fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 3))
left.plot(budgets, slopes[:30, :, -1].T, color=plots.BLUE, linewidth=1, alpha=0.5)
left.set(xlabel="Budget s", ylabel="Slope of a useless predictor")
plots.curves(variance, "Variance", ax=right, mark_best=False)
show.figure("As the budget grows, one slope's estimates fan out from zero, and the variance rises.")

# %% [markdown] tags=["solution"]
# On the left is a predictor whose true slope is zero, with a line for each of 30 training sets.
# They start together and fan out as the budget grows. On the right is the variance of the whole
# fit, averaged over the rows.

# %% part="3c" tags=["answer"]
show.answer(f"""
    **iii, it rises steadily.** A larger budget lets the fit follow more of the noise in its own
    training set. In the simulation the variance grows from {variance.iloc[0]:#.3g} to
    {variance.iloc[-1]:#.3g}, and levels off as the lasso reaches least squares.
""")

# %% [markdown]
# ## (d) Squared bias
#
# Which of i to v describes the squared bias, and why?

# %% [markdown] tags=["solution"]
# Bias is how far the average fit is from the truth. A tight budget cannot pay for the true slopes,
# so every fit is too flat, and so is their average. More budget lets the slopes grow towards their
# true values.

# %% tags=["solution"]
squared_bias = pd.Series(((average_fit - truth) ** 2).mean(axis=1), budgets)

# %% tags=["solution", "hide-input"]
fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 3))
left.plot(budgets, slopes.mean(axis=0)[:, :5], color=plots.BLUE, linewidth=1)
left.axhline(beta[0], color=plots.INK, linestyle="--")
left.text(0, beta[0] + 0.01, "The true slope", va="bottom")
left.set(xlabel="Budget s", ylabel="Average slope", ylim=(None, 0.62))
plots.curves(squared_bias, "Squared bias", ax=right, mark_best=False)
show.figure("As the budget grows, five average slopes climb to the truth, and the bias dies away.")

# %% [markdown] tags=["solution"]
# On the left are the five slopes that matter, each averaged over the training sets. They climb
# towards the truth, and the squared bias on the right dies away. The truth is linear, so least
# squares has no bias, and the small gaps at the end are only the luck of the simulation.

# %% part="3d" tags=["answer"]
show.answer(f"""
    **iv, it falls steadily.** A larger budget holds the slopes back less, so on average they come
    closer to the truth. In the simulation the squared bias falls from {squared_bias.iloc[0]:.2f} to
    nearly 0.
""")

# %% [markdown]
# ## (e) Irreducible error
#
# Which of i to v describes the irreducible error, and why?

# %% [markdown] tags=["solution"]
# The **irreducible error** is $\sigma^2$, the variance of the noise in a new response. No model can
# predict that noise, not even the true one, so the budget has nothing to do with it. We can now put
# all five curves together.

# %% tags=["solution"]
errors = pd.DataFrame(index=budgets)
errors["training MSE"] = training_mse.mean(axis=0)
errors["irreducible error"] = sigma**2
errors["variance"] = variance
errors["squared bias"] = squared_bias
errors["test MSE"] = test_mse

assert np.allclose(test_mse, squared_bias + variance + sigma**2)

# %% tags=["solution", "hide-input"]
ax = plots.curves(errors, "Mean squared error", mark_best=False)
ax.plot(best, test_mse[best], "o", ms=12, mfc="none", mec=plots.INK)
show.figure("""All five curves by budget. Training MSE and squared bias fall, variance rises, the
    irreducible error is level, and the test MSE is a U above it.""")

# %% [markdown] tags=["solution"]
# The test MSE is the sum of the squared bias, the variance and the irreducible error. It is lowest,
# at the ring, where the variance starts to rise faster than the squared bias falls. It never goes
# below the irreducible error. The training MSE does, because a fit can absorb noise it has seen.

# %% [markdown] part="3e" tags=["answer"]
# **Answer.** **v, it stays constant.** The irreducible error is the variance of the noise. It
# belongs to the data, and no choice of model or budget can change it.

# %% [markdown] tags=["solution"]
# ### Aside: theorem or typical?
#
# Answers (a) and (e) are theorems, since their arguments hold for any data. The other three are
# what typically happens, and they are the answers to give, but unusual data can break them. The U,
# for one, needs a signal. Here we keep the same noise, and set every true slope to zero.

# %% tags=["solution", "hide-input"]
noise_fits = np.array([lasso_on_budget(X, noise)[1] for noise in noises])
no_signal = (noise_fits**2).mean(axis=(0, 2)) + sigma**2
plots.curves(pd.DataFrame({"Five real slopes": test_mse, "No signal": no_signal}), "Test MSE")
show.figure("The test MSE by budget. With five real slopes it is a U. With no signal it rises.")

# %% [markdown] tags=["solution"]
# With no signal, the whole budget is spent on noise. The curve only rises, and the best model is
# the one with no slopes.

# %% [markdown] tags=["solution"]
# ## Recap
#
# A larger budget makes the lasso more flexible, and each answer follows from that.
#
# | As $s$ grows | Shape | Theorem or typical? |
# |---|---|---|
# | Training RSS | iv, falls | A theorem |
# | Test RSS | ii, a U | Typical. It needs a signal |
# | Variance | iii, rises | Typical |
# | Squared bias | iv, falls | Typical |
# | Irreducible error | v, constant | A theorem |
#
# A larger budget is [a smaller penalty](../../docs/summary.md#the-budget-and-the-diamond). So
# [exercise 4](ex04_ridge_penalty.ipynb), which raises ridge's penalty, makes the same journey in
# the other direction.
