# %% [markdown]
# # Exercise 4: ridge as its penalty grows
#
# Ridge regression adds a **penalty** on the slopes to the residual sum of squares (RSS). It chooses
# the coefficients that minimise
#
# $$
# \mathrm{RSS} + \lambda \sum_{j=1}^p \beta_j^2.
# $$
#
# This $\lambda$ is in **the book's units**, as is every $\lambda$ on this page. R's glmnet weighs
# the penalty against the RSS differently, and so gives the same fit
# [another number](../../docs/summary.md#the-units-of-λ).
#
# Each part names a quantity, and asks what it does as $\lambda$ grows from 0. You need bias and
# variance, which [exercise 2](ex02_flexibility.ipynb) explains.
#
# | | As $\lambda$ grows, the quantity |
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
# sets, `samples`. They share the same `X`, with 50 rows and 20 standardised predictors. Five true
# slopes are 0.5 and the rest are 0, and `truth` holds the responses that they give without noise.
# Each training set adds its own noise to that. `ridge(X, y)` fits one of them at all the `lambdas`.

# %% tags=["parameters"]
SEED = 1
N_DRAWS = 300

# %%
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.plots import moving
from islr6.r import Stream

plots.use_theme()

n, p, sigma = 50, 20, 1.0
stream = Stream(SEED)
X = stream.rnorm(n * p).reshape((n, p), order="F")
X = (X - X.mean(axis=0)) / X.std(axis=0)
beta = np.repeat([0.5, 0], [5, p - 5])
truth = X @ beta

samples = [(X, truth + stream.rnorm(n, sd=sigma)) for _ in range(N_DRAWS)]
lambdas = np.geomspace(0.01, 10_000, 61)
ridge = partial(islr6.ridge, lambdas=lambdas, units="book")

# %% [markdown]
# ## (a) Training RSS
#
# Which of i to v describes the training RSS, and why?

# %% [markdown] tags=["solution"]
# At $\lambda = 0$ ridge is least squares, which has the lowest training RSS of any linear fit. The
# penalty pulls the slopes away from that fit and towards zero. The harder it pulls, the worse the
# model fits the training rows.

# %% tags=["solution"]
y = samples[0][1]  # the first training set
path = ridge(X, y)
rss = path.rss.sort_index()

assert rss.is_monotonic_increasing

# %% tags=["solution", "hide-input"]
fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 3), sharex=True)
penalty_label = "Penalty λ (the book's units)"
plots.curves(rss, "Training RSS", ax=right, mark_best=False).set(xlabel=penalty_label)
left.plot(path.standardised.iloc[:, 5:], color=plots.GREY, linewidth=1)
left.plot(path.standardised.iloc[:, :5], color=plots.BLUE, linewidth=1.3)
left.set(xlabel=penalty_label, ylabel="Slope")
show.figure("As λ grows, all twenty slopes shrink to zero, and the training RSS climbs.")

# %% [markdown] tags=["solution"]
# On the left, the five slopes that matter are blue and the others are grey. As they shrink, the RSS
# on the right climbs. It levels off when the slopes are all but zero, and the model predicts the
# mean for every row.

# %% part="4a" tags=["answer"]
show.answer(f"""
    **iii, it rises steadily.** Least squares has the lowest training RSS, and a larger λ pulls the
    fit further from it. On the first training set the RSS climbs from {rss.iloc[0]:.1f} to
    {rss.iloc[-1]:.1f}.
""")

# %% [markdown]
# ## (b) Test RSS
#
# Which of i to v describes the test RSS, and why?

# %% [markdown] tags=["solution"]
# A light penalty stops the fit from chasing the noise, and costs it very little of the signal. A
# heavy penalty flattens the signal too. So the predictions get better at first, and then worse.
#
# `bias_variance` fits every training set, as we did by hand in exercise 2. It gives the mean
# squared error (MSE) on new responses, and splits it into its parts. An MSE is an RSS divided by
# the number of rows, so the two have the same shape.

# %% tags=["solution"]
errors = islr6.bias_variance(ridge, samples, X, truth, sigma=sigma).sort_index()
test_mse = errors["test MSE"]
best = test_mse.idxmin()

# %% [markdown] tags=["solution"]
# The figure shows the fits themselves. Each thin line is what one training set's fit predicts as
# the first predictor varies, with the others held at their means. The thick line is the average
# fit. The slider is in powers of ten, so 2 means $\lambda = 100$.
#
# **Move $\lambda$ to the right. Watch the lines draw together, and watch their average turn away
# from the truth.**

# %% tags=["solution", "hide-input"]
powers = pd.Index(np.log10(lambdas).round(6), name="power")
fits = [ridge(*sample).coef.sort_index().iloc[:, :2].set_axis(powers) for sample in samples]
fits = pd.concat(dict(enumerate(fits)), names=["sample"]).set_axis(["intercept", "slope"], axis=1)
states = fits.groupby("power").mean()
states["lam"], states["shown"] = lambdas, [show.number(lam, 3) for lam in lambdas]
states[["bias", "variance"]] = errors[["squared bias", "variance"]].clip(0).round(3).to_numpy()
states["total"] = states["bias"] + states["variance"]

axes = moving.Axis("First predictor", -3, 3), moving.Axis("Prediction", -2.5, 2.5)
bundle = moving.Panel("Thirty fits, and the truth (dashed)", *axes)
ends = (-3, "intercept - 3*slope"), (3, "intercept + 3*slope")
bundle.segments(*ends, fits.query("sample < 30"), plots.BLUE, opacity=0.3)
bundle.segments(*ends, colour=plots.BLUE, width=3.5)
bundle.segments((-3, -3 * beta[0]), (3, 3 * beta[0]), width=2.2, dashed=True)

decades = {0.01: "0.01", 1: "1", 100: "100", 10_000: "10,000"}
across = moving.Axis(penalty_label, 0.006, 14_000, log=True, ticks=decades)
up = moving.Axis("Mean squared error", -0.04, 1.1 * states["total"].max())
parts = moving.Panel("The error, over all the rows", across, up)
parts.cursor("lam")
for part, colour in {"bias": plots.RED, "variance": plots.GREEN, "total": plots.INK}.items():
    parts.line("lam", part, states.reset_index(), colour, dashed=part == "total")
    parts.dots("lam", part, colour=colour)
parts.label("Squared bias", 0.006, 0, plots.RED, "above right")
parts.label("Variance", 10_000, states["variance"].iloc[-10], plots.GREEN, "above left")
parts.label("Their sum", 0.006, states["total"].iloc[0], plots.INK, "above right")

moving.figure(
    [bundle, parts],
    states,
    controls={"power": "Penalty, log₁₀ λ"},
    start={"power": np.log10(best)},
    readout="At λ = {shown} (the book's units), the squared bias is {bias:.3f} and the variance "
    "is {variance:.3f}.",
    alt="""Thirty ridge fits form a bundle of lines, flatter on average than the true line. Beside
        them, squared bias rises with λ, variance falls, and their sum is lowest in between.""",
)

# %% [markdown] tags=["solution"]
# The spread of the lines is the variance, and the gap between their average and the truth is the
# bias. The test MSE is the dashed sum on the right, plus a constant for the noise. It is lowest
# where the lines are already too flat, so the best fit is a biased one.

# %% part="4b" tags=["answer"]
show.answer(f"""
    **ii, a U.** At first the variance falls faster than the squared bias rises, and later it is the
    other way round. In the simulation the test MSE falls from {test_mse.iloc[0]:.2f} to
    {test_mse[best]:.2f} at λ = {best:.3g} (the book's units), and then climbs
    to {test_mse.iloc[-1]:.2f}.
""")

# %% [markdown]
# ## (c) Variance
#
# Which of i to v describes the variance of the predictions, and why?

# %% [markdown] tags=["solution"]
# Variance is how much the fit changes from one training set to the next. The penalty pulls every
# training set's slopes towards the same place, zero, so the fits grow more alike, as the lines in
# (b) do. They never quite merge, because the intercept is not penalised.

# %% part="4c" tags=["answer"]
variance = errors["variance"]
show.answer(f"""
    **iv, it falls steadily.** A larger λ lets the fit follow less of the noise in its own training
    set. In the simulation the variance falls from {variance.iloc[0]:#.3g} to
    {variance.iloc[-1]:#.3g}, and what is left is nearly all the intercept's.
""")

# %% [markdown]
# ## (d) Squared bias
#
# Which of i to v describes the squared bias, and why?

# %% [markdown] tags=["solution"]
# Bias is how far the average fit is from the truth. Our truth is linear, so least squares is right
# on average, even though any one fit may be far off. A heavy penalty makes every fit too flat,
# and a mistake that all the fits share does not average away.

# %% part="4d" tags=["answer"]
show.answer(f"""
    **iii, it rises steadily.** A larger λ pulls the slopes further towards zero, and so away from
    the truth. In the simulation the squared bias grows from nearly 0 to
    {errors["squared bias"].iloc[-1]:.2f}, by which point the model misses almost the whole signal.
""")

# %% [markdown]
# ## (e) Irreducible error
#
# Which of i to v describes the irreducible error, and why?

# %% [markdown] tags=["solution"]
# The irreducible error is $\sigma^2$, the variance of the noise in a new response. No model can
# predict that noise, not even the true one, so the penalty has nothing to do with it. We can now
# put all five curves together.

# %% tags=["solution", "hide-input"]
order = ["training MSE", "irreducible error", "variance", "squared bias", "test MSE"]
ax = plots.curves(errors[order], "Mean squared error", mark_best=False)
ax.set(xlabel=penalty_label)
ax.plot(best, test_mse[best], "o", ms=12, mfc="none", mec=plots.INK)
show.figure("""All five curves by penalty. Training MSE and squared bias rise, variance falls, the
    irreducible error is level, and the test MSE is a U above it.""")

# %% [markdown] tags=["solution"]
# The test MSE, ringed at its lowest, is the sum of the squared bias, the variance and the
# irreducible error. So the level line is a floor that it can never go below. The training MSE can,
# because a fit can absorb noise that it has seen.

# %% [markdown] part="4e" tags=["answer"]
# **Answer.** **v, it stays constant.** The irreducible error is the variance of the noise. It
# belongs to the data, and no choice of model or penalty can change it.

# %% [markdown] tags=["solution"]
# ### Aside: the formulas, and which shapes are theorems
#
# You do not need this for the answers, but ridge is simple enough to have a formula for each curve.
# The [principal components](../labs/hitters_components.ipynb) of $X$ are $p$ uncorrelated
# combinations of the predictors, so a fit splits into one piece for each. Let $d_j^2$ be the sum of
# squares of component $j$. Ridge takes that piece of the least-squares fit, and multiplies it by
#
# $$
# c_j = \frac{d_j^2}{d_j^2 + \lambda}.
# $$
#
# This **shrinkage factor** falls steadily from 1 towards 0 as $\lambda$ grows. Let $r_j$ be the
# length of the response along component $j$, and $f_j$ that of the truth. Ridge leaves out the
# share $1 - c_j$ of each, and lets in the share $c_j$ of the noise. Adding up the pieces gives
#
# $$
# \begin{aligned}
# \mathrm{RSS} &= \mathrm{RSS}_0 + \sum_j (1 - c_j)^2 r_j^2, \cr
# \text{bias}^2 &= \frac1n \sum_j (1 - c_j)^2 f_j^2, \cr
# \text{variance} &= \frac{\sigma^2}{n} \Big(1 + \sum_j c_j^2\Big),
# \end{aligned}
# $$
#
# where $\mathrm{RSS}_0$ is that of least squares, and the 1 in the variance is the intercept's.

# %% tags=["solution"]
U, d, _ = np.linalg.svd(X, full_matrices=False)  # U holds the components, scaled to length 1
c = d**2 / (d**2 + lambdas[:, None])

exact = pd.DataFrame(index=errors.index)
exact["squared bias"] = (1 - c) ** 2 @ (truth @ U) ** 2 / n
exact["variance"] = sigma**2 / n * (1 + (c**2).sum(axis=1))

assert np.allclose(rss, islr6.least_squares(X, y).rss + (1 - c) ** 2 @ (y @ U) ** 2)

# %% tags=["solution", "hide-input"]
both = {"By formula": exact.loc[best], "By simulation": errors.loc[best, exact.columns]}
show.table(pd.DataFrame(both).rename_axis(f"At λ = {best:.3g} (the book's units)"), "#.3g")

# %% [markdown] tags=["solution"]
# The simulation bears the formulas out. Every $c_j$ falls, so the RSS and the squared bias must
# rise, and the variance must fall. Near $\lambda = 0$ the variance falls in proportion to
# $\lambda$, while the squared bias rises only in proportion to $\lambda^2$. So a small enough
# penalty always beats least squares. The rest of the U is only typical: if every true slope is zero
# there is no bias, and the test error falls for ever. All this assumes a linear truth, and averages
# over the rows of one fixed $X$.

# %% [markdown] tags=["solution"]
# ## Recap
#
# A larger penalty makes ridge less flexible, and each answer follows from that.
#
# | As $\lambda$ grows | Shape | Theorem or typical? |
# |---|---|---|
# | Training RSS | iii, rises | A theorem |
# | Test RSS | ii, a U | Typical. With $X$ fixed, the first fall is a theorem |
# | Variance | iv, falls | A theorem, with $X$ fixed |
# | Squared bias | iii, rises | A theorem, averaged over the rows of a fixed $X$ |
# | Irreducible error | v, constant | A theorem |
#
# These shapes mirror those of [exercise 3](ex03_lasso_budget.ipynb), where a larger budget made the
# model more flexible. The best $\lambda$ depends on the truth and the noise, which we never know.
# [The shrinkage lab](../labs/hitters_shrinkage.ipynb) chooses it by cross-validation.
