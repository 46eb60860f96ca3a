# %% [markdown]
# # Exercise 4: ridge as its penalty grows
#
# Ridge regression chooses the coefficients that minimise
#
# $$
# \sum_{i=1}^n \Big(y_i - \beta_0 - \sum_{j=1}^p \beta_j x_{ij}\Big)^2 +
# \lambda \sum_{j=1}^p \beta_j^2.
# $$
#
# At $\lambda = 0$ this is least squares, and as $\lambda \to \infty$ every slope tends to zero. As
# $\lambda$ grows from 0, what happens to the training RSS, the test RSS, the variance, the squared
# bias and the irreducible error? For each, choose a shape and justify it.
#
# | | Shape |
# |---|---|
# | i | An inverted U: it rises, then falls |
# | ii | A U: it falls, then rises |
# | iii | It rises steadily |
# | iv | It falls steadily |
# | v | It stays constant |
#
# Ridge has a closed form, so you will find a formula for each curve, and see just what each answer
# assumes. You need the singular value decomposition, and the split of test error into bias and
# variance, which [exercise 2](ex02_flexibility.ipynb) derives.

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
from islr6.r import Stream

plots.use_theme()

# %% [markdown]
# ## The setting
#
# The truth is linear: $y = \beta_0 + X\beta + \varepsilon$, with independent errors of mean 0 and
# variance $\sigma^2 \gt 0$. The columns of $X$ are linearly independent, and standardised to mean 0
# and mean square 1. Unless we say otherwise, we hold $X$ fixed, test on fresh responses at the same
# inputs, and average over those $n$ inputs. Then
#
# $$
# \text{expected test MSE} = \text{squared bias} + \text{variance} + \sigma^2.
# $$
#
# An MSE is an RSS divided by the number of rows, so the two have the same shape.
#
# Our simulation has $n = 50$, $p = 20$ and $\sigma = 1$. Five slopes are 0.5, and the rest are 0.
# `units="book"` selects the form of the penalty written above.

# %%
n, p, sigma = 50, 20, 1.0
stream = Stream(SEED)
X = stream.rnorm(n * p).reshape((n, p), order="F")
X = (X - X.mean(axis=0)) / X.std(axis=0)
beta = np.repeat([0.5, 0], [5, p - 5])

samples = [(X, X @ beta + stream.rnorm(n, sd=sigma)) for _ in range(N_DRAWS)]
lambdas = np.geomspace(0.01, 10_000, 61)
ridge = partial(islr6.ridge, lambdas=lambdas, units="book")

# %% [markdown]
# ## All five curves
#
# Fit `ridge` to each of the `samples`, and plot the five quantities. `islr6.bias_variance`
# estimates them from such fits. Which of the `lambdas` predicts best? Then write the fit in a form
# that shows what $\lambda$ does.

# %% tags=["solution"]
errors = islr6.bias_variance(ridge, samples, X, X @ beta, sigma=sigma).sort_index()
best = errors["test MSE"].idxmin()

ax = plots.curves(errors, "Mean squared error", mark_best=False)
ax.plot(best, errors.loc[best, "test MSE"], "o", ms=12, mfc="none", mec=plots.INK)
show.figure("Training MSE, squared bias, variance, irreducible error and test MSE by penalty.")

# %% [markdown] tags=["solution"]
# The model grows *less* flexible from left to right. The test MSE, ringed at its minimum, is the
# sum of the squared bias, the variance and the irreducible error.
#
# To explain these shapes we solve the problem. The columns of $X$ are centred, so the intercept is
# $\bar y$. Setting the gradient for the slopes to zero gives
# $(X^\top X + \lambda I)\hat\beta = X^\top y$.
#
# Write $X = UDV^\top$, with singular values $d_j \gt 0$ and orthonormal columns $u_j$ in $U$ and
# $v_j$ in $V$. The $u_j$ are combinations of centred columns, so they are orthogonal to the
# intercept's column $\mathbf 1$. Now $X^\top X + \lambda I = V(D^2 + \lambda I)V^\top$, and so
#
# $$
# \hat\beta = \sum_{j=1}^p c_j \frac{u_j^\top y}{d_j} v_j, \qquad
# \hat y = \bar y \mathbf 1 + \sum_{j=1}^p c_j (u_j^\top y) u_j, \qquad
# c_j = \frac{d_j^2}{d_j^2 + \lambda}.
# $$
#
# The penalty appears only in the **shrinkage factors** $c_j$. Each falls steadily from 1 towards 0,
# and passes one half at $\lambda = d_j^2$.
#
# We need one more fact. Let $\theta_j = v_j^\top\beta$ be the true slope in direction $j$. Then
# $u_j^\top y = d_j\theta_j + u_j^\top\varepsilon$ has mean $d_j\theta_j$ and variance $\sigma^2$.
# Because the directions are orthogonal, these $p$ numbers and $\bar y$ are uncorrelated. So, in
# direction $j$, the fit $c_j u_j^\top y$ has bias $-(1 - c_j)d_j\theta_j$ and variance
# $c_j^2\sigma^2$. Add up the directions and the intercept, and divide by the $n$ inputs:
#
# $$
# \text{squared bias} = \frac1n \sum_{j=1}^p (1 - c_j)^2 d_j^2\theta_j^2, \qquad
# \text{variance} = \frac{\sigma^2}{n}\Big(1 + \sum_{j=1}^p c_j^2\Big). \qquad (1)
# $$


# %% tags=["solution"]
def exact_errors(X: np.ndarray, beta: np.ndarray) -> pd.DataFrame:
    _, d, Vt = np.linalg.svd(X, full_matrices=False)
    c = d**2 / (d**2 + lambdas[:, None])
    bias = (1 - c) ** 2 @ (d * (Vt @ beta)) ** 2 / len(X)
    variance = sigma**2 * (1 + (c**2).sum(axis=1)) / len(X)
    columns = {"squared bias": bias, "variance": variance, "test MSE": bias + variance + sigma**2}
    return pd.DataFrame(columns, errors.index)


exact = exact_errors(X, beta)
table = pd.concat({"Simulated": errors[exact.columns], "Exact": exact}, axis=1)
table.columns = table.columns.map(" ".join)
show.table(table.iloc[20::10].rename("{:,.0f}".format).rename_axis("λ"), ".3f")

# %% [markdown] tags=["solution"]
# The simulation and the formulas differ only by sampling error. From here on we can rely on (1).

# %% tags=["answer"]
show.answer(f"""
    The best penalty is λ = {best:.3g}, with a test MSE of {errors.loc[best, "test MSE"]:.3f}. Ridge
    multiplies the least-squares fit along each singular direction of X by d²/(d² + λ), where d is
    that direction's singular value.
""")

# %% [markdown]
# ## (a) Training RSS
#
# Which shape does the training RSS take as $\lambda$ grows from 0?

# %% [markdown] tags=["solution"]
# The ridge residuals are the least-squares residuals plus the part of the fit that was shrunk away,
# $\sum_j (1 - c_j)(u_j^\top y)u_j$. All these pieces are orthogonal, so
#
# $$
# \mathrm{RSS}(\lambda) = \mathrm{RSS}(0) + \sum_{j=1}^p (1 - c_j)^2 (u_j^\top y)^2.
# $$
#
# Each $1 - c_j$ is positive and grows with $\lambda$. So the RSS **rises strictly**, unless every
# $u_j^\top y$ is zero, in which case all the slopes are zero from the start. It tends to the RSS of
# the intercept alone, the total sum of squares (TSS). Nothing here used the truth or the noise, so
# it holds for each training set. We check it on the first.

# %% tags=["solution"]
y = samples[0][1]
U, d, _ = np.linalg.svd(X, full_matrices=False)
shrunk_away = lambdas[:, None] / (d**2 + lambdas[:, None])
lowest, highest = islr6.least_squares(X, y).rss, np.sum((y - y.mean()) ** 2)

rss = ridge(X, y).rss.sort_index()
assert np.allclose(rss, lowest + shrunk_away**2 @ (y @ U) ** 2)
assert rss.is_monotonic_increasing
show.say("The formula matches the fitted RSS at every penalty, and the RSS never falls.")

# %% tags=["answer"]
show.answer(f"""
    **iii, it rises steadily**, and this is a theorem. Least squares has the lowest RSS, and a
    larger λ pulls the fit further from it in every direction. On the first training set, the RSS
    climbs from {lowest:.1f} towards the TSS of {highest:.1f}.
""")

# %% [markdown]
# ## (b) Test RSS
#
# Which shape does the test RSS take? Must it?

# %% [markdown] tags=["solution"]
# Put $c_j = d_j^2/(d_j^2 + \lambda)$ into (1) and add the parts. The expected test MSE is
#
# $$
# T(\lambda) = \sigma^2 + \frac{\sigma^2}{n} +
# \frac1n \sum_{j=1}^p d_j^2 \frac{\lambda^2\theta_j^2 + \sigma^2 d_j^2}{(d_j^2 + \lambda)^2}.
# $$
#
# By the quotient rule, each fraction has a derivative with denominator $(d_j^2 + \lambda)^3$ and
# numerator $2\lambda\theta_j^2(d_j^2 + \lambda) - 2(\lambda^2\theta_j^2 + \sigma^2 d_j^2) =
# 2d_j^2(\lambda\theta_j^2 - \sigma^2)$. So
#
# $$
# T'(\lambda) = \frac2n \sum_{j=1}^p
# \frac{d_j^4 (\lambda\theta_j^2 - \sigma^2)}{(d_j^2 + \lambda)^3}.
# $$
#
# **It falls at first.** While $\lambda\theta_j^2 \lt \sigma^2$ for every $j$, all the terms are
# negative. So a small enough penalty *always* beats least squares, whatever the true slopes.
#
# **It rises in the end**, if $\beta \ne 0$. As $\lambda \to \infty$, $\lambda^2 T'(\lambda)$ tends
# to $\frac2n \sum_j d_j^4\theta_j^2$, which is positive. If $\beta = 0$ every term stays negative,
# and the error falls for ever.
#
# **In between, there is no promise.** Each direction has its own U, lowest at
# $\lambda = \sigma^2/\theta_j^2$, and a sum of U shapes need not be a U. For a counter-example we
# want two directions that shrink at very different penalties. Two predictors with correlation 0.99
# will do, since their sum varies far more than their difference. The slopes $(1.5, -1.4)$ put a
# large $\theta_j$ on the difference and a small one on the sum.

# %% tags=["solution"]
first, second = np.tile([1, 1, -1, -1], 10), np.tile([1, -1, 1, -1], 10)  # uncorrelated
twins = np.column_stack([first, 0.99 * first + np.sqrt(1 - 0.99**2) * second])
twin_beta = np.array([1.5, -1.4])
two_dips = exact_errors(twins, twin_beta)["test MSE"]
no_signal = exact_errors(twins, np.zeros(2))["test MSE"]

fig, panels = plt.subplots(1, 3, figsize=(7.5, 2.8))
shapes = {"Typical": exact["test MSE"], "Two dips": two_dips, "No signal": no_signal}
for ax, (title, curve) in zip(panels, shapes.items(), strict=True):
    plots.curves(curve, "Expected test MSE", ax=ax, mark_best=False).set_title(title)
show.figure("Exact test MSE by penalty: a U, a curve with two dips, and one that only falls.")

# %% tags=["solution"]
dips = two_dips[(two_dips < two_dips.shift(1)) & (two_dips < two_dips.shift(-1))]
show.say(f"""
    On the left is the setting of our simulation. The other two panels use the correlated pair, with
    the slopes above and with slopes of zero. All three curves are exact, so the second dip is not
    noise. On our grid the dips are at λ = {show.join(f"{value:.3g}" for value in dips.index)}. A
    search that walks down from a large penalty and stops at the first minimum would settle for the
    worse one.
""")

# %% tags=["answer"]
test_mse = errors["test MSE"]
show.answer(f"""
    **ii, a U**, typically. At first the fall in variance outweighs the rise in squared bias, and
    later it is the other way round. In the simulation the test MSE starts at
    {test_mse.iloc[0]:.3f}, falls to {test_mse[best]:.3f} and climbs to {test_mse.iloc[-1]:.3f}.
    For the expected error at fixed inputs, the first fall is a theorem, and so is the final rise
    unless all the true slopes are zero. A single dip is only typical: there can be more.
""")

# %% [markdown]
# ## (c) Variance
#
# Which shape does the variance take? Must it?

# %% [markdown] tags=["solution"]
# By (1) the variance is $(1 + \sum_j c_j^2)\sigma^2/n$. Every $c_j$ falls as $\lambda$ grows, so
# the variance **falls strictly**, from $(p + 1)\sigma^2/n$ towards $\sigma^2/n$, that of $\bar y$.
#
# This does not depend on averaging. At any one input $x$, in the training set or not, the
# prediction is $\bar y + \sum_j c_j (u_j^\top y)(v_j^\top x)/d_j$. Its terms are uncorrelated, so
#
# $$
# \operatorname{Var} \hat f(x) = \frac{\sigma^2}{n} +
# \sigma^2 \sum_{j=1}^p c_j^2 \frac{(v_j^\top x)^2}{d_j^2},
# $$
#
# and again no term can rise. The true slopes do not appear, so the truth need not even be linear.
#
# It does depend on **holding $X$ fixed**. If each training set also has new inputs, they are a
# second source of variance. Think of data with no noise. Least squares then recovers the truth from
# every training set, and has no variance at all. A huge penalty predicts $\bar y$, which changes
# with the inputs that were drawn. So there the variance must *rise*. A little noise does not change
# this, as we see with 20 random rows, two slopes of 1 and $\sigma = 0.3$.

# %% tags=["solution"]
pinned, slopes = Stream(1), np.ones(2)
new_rows = pinned.rnorm(200 * 2).reshape((200, 2), order="F")
designs = [pinned.rnorm(20 * 2).reshape((20, 2), order="F") for _ in range(300)]
noises = [pinned.rnorm(20, sd=0.3) for _ in designs]

variances = {}
for label, inputs in {"Fixed inputs": designs[:1] * 300, "Random inputs": designs}.items():
    draws = [(rows, rows @ slopes + noise) for rows, noise in zip(inputs, noises, strict=True)]
    variances[label] = islr6.bias_variance(ridge, draws, new_rows, new_rows @ slopes, sigma=0.3)
variances = pd.DataFrame({label: parts["variance"] for label, parts in variances.items()})

plots.curves(variances, "Variance at 200 new inputs", mark_best=False).figure.set_figheight(3.2)
show.figure("Variance falls with the penalty for fixed inputs, and rises for random inputs.")

# %% [markdown] tags=["solution"]
# The noise is the same for both curves. With one set of training inputs the variance falls, as it
# must. With fresh inputs each time it dips slightly, and then rises. On the far right it is the
# variance of $\bar y$, which is now $(\operatorname{Var} f(x) + \sigma^2)/n$. On the far left it is
# still roughly $(p + 1)\sigma^2/n$. So the right end is the higher one roughly when
# $\operatorname{Var} f(x) \gt p\sigma^2$. That takes a strong signal and few predictors, which is
# when we have least need of ridge.

# %% tags=["answer"]
variance, random_inputs = errors["variance"], variances["Random inputs"].sort_index()
show.answer(f"""
    **iv, it falls steadily**, because the fit follows less of the noise in every direction. It goes
    from (p + 1)σ²/n = {(p + 1) * sigma**2 / n:g} towards σ²/n = {sigma**2 / n:g}, which the
    simulation estimates as {variance.iloc[0]:#.3g} and {variance.iloc[-1]:#.3g}. With the training
    inputs fixed the fall is a theorem, and no test input can show a rise. If they are drawn afresh
    too, it is only typical: in an example with a strong signal and little noise, the variance rises
    from {random_inputs.iloc[0]:#.3g} to {random_inputs.iloc[-1]:#.3g}.
""")

# %% [markdown]
# ## (d) Squared bias
#
# Which shape does the squared bias take? Must it?

# %% [markdown] tags=["solution"]
# By (1) the squared bias is $\frac1n \sum_j (1 - c_j)^2 d_j^2\theta_j^2$. Every $1 - c_j$ grows
# with $\lambda$, so unless $\beta = 0$ it **rises strictly**, from 0 towards
# $\frac1n \sum_j d_j^2\theta_j^2 = \lVert X\beta\rVert^2/n$, the whole signal.
#
# This time the averaging matters. Over the training inputs the directions are orthogonal, so their
# biases are squared first and then added. At one input $x$ they are added first:
#
# $$
# E\hat f(x) - f(x) = -\sum_{j=1}^p (1 - c_j) \theta_j (v_j^\top x).
# $$
#
# The terms can have opposite signs, and cancel. Take the two predictors of (b), with slopes
# $(1.5, -1.4)$, and the input $x = (1.4, 1.5)$, where $x^\top\beta = 0$. Least squares is unbiased
# there. So is a huge penalty, since zero slopes happen to give the right answer. In between, one
# direction has shrunk and the other has not.

# %% tags=["solution"]
point = np.array([[1.4, 1.5]])
# Ridge is linear in y, so its mean fit is its fit to the noiseless truth.
mean_fit = ridge(twins, twins @ twin_beta)
at_point = (mean_fit.predict(point).iloc[0] - (point @ twin_beta).item()) ** 2
averaged = mean_fit.mse(twins, twins @ twin_beta)

biases = pd.DataFrame({"Averaged over the training inputs": averaged, "At (1.4, 1.5)": at_point})
plots.curves(biases, "Squared bias", mark_best=False).figure.set_figheight(3.2)
show.figure("Averaged squared bias rises with the penalty. At one input it rises and then falls.")

# %% [markdown] tags=["solution"]
# Both curves come from the same fits. The average rises in two stages, one for each direction. At
# our one input the second stage undoes the first, and the shape is an inverted U.

# %% tags=["answer"]
show.answer(f"""
    **iii, it rises steadily**, because the slopes are pulled ever further towards zero. In the
    simulation it grows from nearly 0 to {errors["squared bias"].iloc[-1]:.3f}. Averaged over fixed
    training inputs, this is a theorem, unless all the true slopes are zero. At a single input it is
    not, as the biases in different directions can cancel: with two highly correlated predictors,
    it peaks at {at_point.max():#.3g} and then returns to 0.
""")

# %% [markdown]
# ## (e) Irreducible error
#
# Which shape does the irreducible error take?

# %% [markdown] tags=["solution"]
# The irreducible error is $\sigma^2$, the variance of the noise in a *new* response. That noise is
# independent of the training set, so no fit can predict any of it. In $T(\lambda)$ it is the first
# term, which has no $\lambda$ in it. The other terms are never negative, so it is a floor under the
# expected test MSE. It is no floor for the training MSE, as the first figure shows: a fit can
# absorb noise that it has seen.

# %% tags=["answer"]
show.answer(f"""
    **v, it stays constant**, by definition. It is the variance of the noise, here
    σ² = {sigma**2:g}, which belongs to the data and not to the model.
""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# | As $\lambda$ grows | Shape | What is a theorem | How the shape can fail |
# |---|---|---|---|
# | Training RSS | iii, rises | All of it, for any data | It cannot |
# | Test RSS | ii, a U | It falls first and, with signal, rises last | Two dips; no signal |
# | Variance | iv, falls | All of it, and no test input shows a rise | Random training inputs |
# | Squared bias | iii, rises | All of it, averaged over the training inputs | At one input |
# | Irreducible error | v, constant | All of it | It cannot |
#
# The theorems in the three middle rows hold the training inputs fixed.
#
# Raising $\lambda$ makes the model less flexible, so these shapes mirror those of
# [exercise 3](ex03_lasso_budget.ipynb), where raising the budget made it more flexible. The best
# $\lambda$ depends on $\beta$ and $\sigma$, which we never know. [The shrinkage
# lab](../labs/hitters_shrinkage.ipynb) chooses it by cross-validation.
