# %% [markdown]
# # Exercise 3: the lasso as its budget grows
#
# The lasso can be written as least squares on a budget $s$:
#
# $$
# \text{minimise} \quad \sum_{i=1}^n \Big(y_i - \beta_0 - \sum_{j=1}^p \beta_j x_{ij}\Big)^2
# \quad \text{subject to} \quad \lVert\beta\rVert_1 = \sum_{j=1}^p \lvert\beta_j\rvert \le s.
# $$
#
# At $s = 0$ every slope is zero. A large enough $s$ allows least squares itself. As $s$ grows from
# 0, what happens to the training RSS, the test RSS, the variance, the squared bias and the
# irreducible error? For each, choose a shape and justify it.
#
# | | Shape |
# |---|---|
# | i | An inverted U: it rises, then falls |
# | ii | A U: it falls, then rises |
# | iii | It rises steadily |
# | iv | It falls steadily |
# | v | It stays constant |
#
# You will also find out which answers are theorems and which are only typical, by building data on
# which the typical ones fail. You need the split of test error into bias and variance, which
# [exercise 2](ex02_flexibility.ipynb) derives.

# %% tags=["parameters"]
SEED = 1
N_DRAWS = 100

# %%
from itertools import product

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
# The truth is linear: $y = \beta_0 + X\beta + \varepsilon$, with independent normal errors of
# variance $\sigma^2 \gt 0$. The columns of $X$ are linearly independent, and standardised to mean 0
# and mean square 1. So the fitted intercept is $\bar y$ at every budget. We write $\hat\beta_s$ for
# the lasso's slopes and $\hat\beta_{\mathrm{LS}}$ for those of least squares, and call slopes
# *affordable* if they are within the budget.
#
# We hold $X$ fixed, and test on fresh responses at the same inputs. Averaged over those $n$ inputs,
#
# $$
# \text{expected test MSE} =
# \underbrace{\tfrac1n \lVert X(E\hat\beta_s - \beta)\rVert^2}_{\text{squared bias}} +
# \underbrace{\tfrac{\sigma^2}{n} + \tfrac1n E\lVert X(\hat\beta_s - E\hat\beta_s)\rVert^2
# }_{\text{variance}} +
# \underbrace{\sigma^2}_{\text{irreducible}},
# $$
#
# where $\sigma^2/n$ is the variance of $\bar y$. An MSE is an RSS divided by the number of rows, so
# the two have the same shape.
#
# Our simulation has $n = 50$, $p = 20$ and $\sigma = 1$. Five slopes are 0.5, and the rest are 0.

# %%
n, p, sigma = 50, 20, 1.0
stream = Stream(SEED)
X = stream.rnorm(n * p).reshape((n, p), order="F")
X = (X - X.mean(axis=0)) / X.std(axis=0)
beta = np.repeat([0.5, 0], [5, p - 5])

samples = [(X, X @ beta + stream.rnorm(n, sd=sigma)) for _ in range(N_DRAWS)]
budgets = np.linspace(0, 8, 81)

# %% [markdown]
# ## All five curves
#
# Fit the lasso to each of the `samples` at each of the `budgets`, and plot the five quantities.
# `islr6.bias_variance` estimates them from such fits. Which budget predicts best?
#
# `islr6.lasso` takes a penalty, not a budget: by default it minimises
# $\mathrm{RSS}/(2n) + \lambda\lVert\beta\rVert_1$. Fit it at $\lambda = t^2 \lambda_{\max}$ for
# $t = 1, 0.99, \dots, 0$, where $\lambda_{\max} = \max_j \lvert x_j^\top y\rvert / n$ is the
# smallest penalty that keeps every slope at zero. Then interpolate the slopes linearly in
# $\lVert\hat\beta\rVert_1$. To hand the result to `bias_variance`, wrap it in an `islr6.ModelPath`.

# %% [markdown] tags=["solution"]
# A penalised fit also solves the budget problem, with $s$ equal to its own
# $\lVert\hat\beta\rVert_1$. If some other slopes within that budget had a lower RSS, they would
# have a lower penalised objective too. The path is straight except where a predictor enters or
# leaves, so interpolating on a fine grid only shaves its corners.


# %% tags=["solution"]
def lasso_on_budget(X: np.ndarray, y: np.ndarray) -> islr6.ModelPath:
    lambda_max = np.abs(y @ X).max() / len(y)
    path = islr6.lasso(X, y, lambda_max * np.linspace(1, 0, 101) ** 2)
    spent = np.abs(path.standardised.to_numpy()).sum(axis=1)
    slopes = np.column_stack([np.interp(budgets, spent, slope) for slope in path.slopes.T])
    return islr6.ModelPath("Lasso", "Budget s", budgets, path.problem, slopes)


errors = islr6.bias_variance(lasso_on_budget, samples, X, X @ beta, sigma=sigma)
best = errors["test MSE"].idxmin()

ax = plots.curves(errors, "Mean squared error", mark_best=False)
ax.plot(best, errors.loc[best, "test MSE"], "o", ms=12, mfc="none", mec=plots.INK)
show.figure("Training MSE, squared bias, variance, irreducible error and test MSE by budget.")

# %% [markdown] tags=["solution"]
# The model grows more flexible from left to right. The test MSE, ringed at its minimum, is the sum
# of the squared bias, the variance and the irreducible error. All the curves level off on the
# right, where the budget is more than least squares wants to spend.

# %% tags=["solution"]
show.table(errors.loc[[0, best, budgets[-1]]].rename("{:.1f}".format), ".3f")

# %% [markdown] tags=["solution"]
# These are estimates, so a squared bias that is really zero may show as a tiny number of either
# sign. One simulation can only suggest the answers. In (a) to (e) we see how much can be proved.

# %% tags=["answer"]
show.answer(f"""
    The best budget is s = {best:.1f}, with a test MSE of {errors.loc[best, "test MSE"]:.3f}. The
    true slopes have ‖β‖₁ = {np.abs(beta).sum():.1f}.
""")

# %% [markdown]
# ## (a) Training RSS
#
# Which shape does the training RSS take as $s$ grows from 0?

# %% [markdown] tags=["solution"]
# Slopes that fit within a budget also fit within any larger one. The minimum over a larger set
# cannot be higher, so the training RSS **never rises**.
#
# We can say more. The least-squares residuals are orthogonal to the columns of $X$, so by
# Pythagoras any slopes $b$ have
#
# $$
# \mathrm{RSS}(b) = \mathrm{RSS}(\hat\beta_{\mathrm{LS}}) +
# \lVert X(b - \hat\beta_{\mathrm{LS}})\rVert^2. \qquad (1)
# $$
#
# Let $s_0 = \lVert\hat\beta_{\mathrm{LS}}\rVert_1$. Once $s \ge s_0$, least squares is affordable
# and nothing changes any more. While $s \lt s_0$, the last term of (1) is positive at
# $\hat\beta_s$. Move a fraction $t$ of the way from $\hat\beta_s$ to $\hat\beta_{\mathrm{LS}}$.
# That multiplies the term by $(1 - t)^2$, and by the triangle inequality needs a budget of at most
# $s + t(s_0 - s)$. So any extra budget, however small, buys a strictly lower RSS.
#
# Nothing here used the truth or the noise. It holds for each training set, not just on average.

# %% tags=["solution"]
rss = pd.DataFrame({i: lasso_on_budget(*sample).rss for i, sample in enumerate(samples[:10])})
full = [islr6.least_squares(*sample) for sample in samples[:10]]
assert (rss.diff().iloc[1:] <= 1e-9).all(axis=None)

fig, ax = plt.subplots(figsize=(7.5, 3.2))
ax.plot(rss, color=plots.BLUE, linewidth=1, alpha=0.6)
spent = [fit.coef.drop("Intercept").abs().sum() for fit in full]
ax.plot(spent, [fit.rss for fit in full], "o", color=plots.RED, label="Least squares, at $s_0$")
ax.set(xlabel="Budget s", ylabel="Training RSS")
ax.legend()
show.figure("Training RSS of ten training sets: each falls until it reaches least squares.")

# %% [markdown] tags=["solution"]
# Each line is one training set. It falls until its dot, and is flat from there on.

# %% tags=["answer"]
show.answer("""
    **iv, it falls steadily**, and this is a theorem. A larger budget allows every fit that a
    smaller one did, and more. The RSS falls strictly until the budget is enough for least squares,
    and is constant after that.
""")

# %% [markdown]
# ## (b) Test RSS
#
# Which shape does the test RSS take? Must it?

# %% [markdown] tags=["solution"]
# At first the budget goes to the predictors most correlated with $y$, which are usually the ones
# that matter, and bias falls fast. Later it goes to fitting noise, and only variance is gained. So
# we expect a U, as in the figure. We can prove that the curve rises somewhere.
#
# Equation (1) says that the lasso's fit is the affordable fit *closest* to that of least squares.
# Take any affordable $b$, and move a fraction $t$ of the way from $\hat\beta_s$ towards it. We stay
# within the budget, and the RSS changes by $-2t(\hat\beta_{\mathrm{LS}} - \hat\beta_s)^\top X^\top
# X(b - \hat\beta_s)$ plus a term in $t^2$. That cannot be negative for small $t$, so
#
# $$
# (\hat\beta_{\mathrm{LS}} - \hat\beta_s)^\top X^\top X (b - \hat\beta_s) \le 0. \qquad (2)
# $$
#
# Now let $s \ge \lVert\beta\rVert_1$, so that the truth is affordable. Split
# $\hat\beta_{\mathrm{LS}} - \beta$ into $(\hat\beta_{\mathrm{LS}} - \hat\beta_s) +
# (\hat\beta_s - \beta)$ and expand the square. By (2) with $b = \beta$ the cross term is not
# negative, so
#
# $$
# \lVert X(\hat\beta_{\mathrm{LS}} - \beta)\rVert^2 \ge
# \lVert X(\hat\beta_{\mathrm{LS}} - \hat\beta_s)\rVert^2 + \lVert X(\hat\beta_s - \beta)\rVert^2.
# $$
#
# So at such a budget the lasso's fit is at least as close to the truth as that of least squares,
# and strictly closer whenever least squares would overspend. With normal noise that has positive
# probability. Now squared bias and variance add up to
# $\sigma^2/n + E\lVert X(\hat\beta_s - \beta)\rVert^2/n$, so closer to the truth means a lower
# expected test MSE. The curve is thus *below* its final value, that of least squares, and **it must
# rise somewhere** to get there.
#
# The U's first fall needs something to find. If $\beta = 0$, the slopes at $s = 0$ are exactly
# right, and every other budget does worse. Here is that counter-example, with a seed of its own.

# %% tags=["solution"]
pinned = Stream(1)
inputs = pinned.rnorm(30 * 5).reshape((30, 5), order="F")
inputs = (inputs - inputs.mean(axis=0)) / inputs.std(axis=0)
pure_noise = [(inputs, pinned.rnorm(30)) for _ in range(50)]
no_signal = islr6.bias_variance(lasso_on_budget, pure_noise, inputs, np.zeros(30), sigma=1)

fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 3))
plots.curves(errors["test MSE"], "Test MSE", ax=left).set_title("Typical: five real slopes")
plots.curves(no_signal["test MSE"].loc[:2], "Test MSE", ax=right).set_title("No signal at all")
show.figure("Test MSE by budget: a U when there is signal, and a steady rise when there is none.")

# %% [markdown] tags=["solution"]
# With no signal, the curve only rises. Remember too that these are *expected* errors. The RSS of
# one small test set adds its own noise, and need not follow them.

# %% tags=["answer"]
test_mse = errors["test MSE"]
show.answer(f"""
    **ii, a U**, typically. At first the fall in squared bias outweighs the rise in variance, and
    later it is the other way round. In the simulation the test MSE starts at {test_mse[0]:.3f},
    falls to {test_mse[best]:.3f} and climbs back to {test_mse.iloc[-1]:.3f}. For the expected
    error at fixed inputs, it is a theorem that some budget beats least squares. The U is not a
    theorem: if all the true slopes are zero, s = 0 is best.
""")

# %% [markdown]
# ## (c) Variance
#
# Which shape does the variance take? Must it?

# %% [markdown] tags=["solution"]
# At $s = 0$ we predict $\bar y$, and the variance is $\sigma^2/n$, the least that the formula
# allows. As $s \to \infty$ we reach least squares, whose variance is $(p + 1)\sigma^2/n$.
#
# **In between, it never exceeds that.** Take two independent training sets. Let $\Delta_s$ be the
# difference between their values of $X\hat\beta_s$, and $\Delta_{\mathrm{LS}}$ the same for least
# squares. Apply (2) to each set, with the other's lasso slopes as $b$, and add. This gives
# $\lVert\Delta_s\rVert^2 \le \Delta_{\mathrm{LS}}^\top\Delta_s$, and so
# $\lVert\Delta_s\rVert \le \lVert\Delta_{\mathrm{LS}}\rVert$ by the Cauchy-Schwarz inequality. A
# variance is half the expected squared difference between two independent copies, so the lasso's is
# no larger.
#
# Does it climb *steadily* from one end to the other? Suppose the noise is so small that the same
# $k$ predictors are in, with the same signs, in nearly every training set. Their slopes must use up
# the budget, which leaves $k - 1$ directions in which the fit can follow the noise. Each adds
# $\sigma^2/n$, and so does the intercept, for a variance of $k\sigma^2/n$. Usually $k$ grows with
# $s$. But the lasso can also *drop* a predictor as $s$ grows, and then the variance should fall.

# %% tags=["answer"]
variance = errors["variance"]
show.answer(f"""
    **iii, it rises steadily**, typically: a larger budget lets the fit follow more of the noise.
    Averaged over fixed training inputs, it is a theorem that it starts at σ²/n = {sigma**2 / n:g}
    and never exceeds its limit, (p + 1)σ²/n = {(p + 1) * sigma**2 / n:g}. The simulation estimates
    these as {variance.iloc[0]:#.3g} and {variance.iloc[-1]:#.3g}, with some sampling error. The
    steady rise is not a theorem: variance can fall where a predictor leaves the model.
""")

# %% [markdown] tags=["solution"]
# ### Aside: a larger budget with less variance
#
# To see that happen we want exact solutions for many training sets, and with three predictors we
# can get them by brute force. By (1), the lasso depends on the data only through
# $\hat\beta_{\mathrm{LS}}$ and the correlation matrix $R = X^\top X/n$.
#
# If least squares is not affordable, the solution spends the whole budget. Suppose we knew which
# slopes are not zero, and their signs $z$. Spending the budget then means $z^\top b = s$. Let
# $\tilde b$ be least squares on just those predictors, and $R_z$ their correlation matrix. With a
# Lagrange multiplier, the minimum of (1) has $R_z(b - \tilde b)$ proportional to $z$, so
#
# $$
# b = \tilde b - \frac{z^\top\tilde b - s}{z^\top R_z^{-1} z} R_z^{-1} z.
# $$


# %% tags=["solution"]
def with_signs(z: np.ndarray, full: np.ndarray, R: np.ndarray, s: float) -> np.ndarray:
    """The formula's b for each row of least-squares slopes in `full`. A sign of 0 means "out"."""
    block, inverse = np.ix_(z != 0, z != 0), np.zeros((3, 3))
    inverse[block] = np.linalg.inv(R[block])
    free = full @ (R @ inverse)
    return free - np.outer(free @ z - s, inverse @ z / (z @ inverse @ z))


# %% [markdown] tags=["solution"]
# We do not know the signs, so we try every pattern, and least squares itself. The affordable
# candidate with the lowest RSS is the solution.


# %% tags=["solution"]
def exact_lasso(full: np.ndarray, R: np.ndarray, s: float) -> np.ndarray:
    patterns = [np.array(z) for z in product([-1, 0, 1], repeat=3) if any(z)]
    candidates = np.stack([full] + [with_signs(z, full, R, s) for z in patterns])
    gap = candidates - full
    extra_rss = (gap @ R * gap) @ np.ones(3)
    extra_rss[np.abs(candidates) @ np.ones(3) > s + 1e-9] = np.inf
    return candidates[extra_rss.argmin(axis=0), np.arange(len(full))]


# %% [markdown] tags=["solution"]
# In our examples $x_1$ and $x_2$ are uncorrelated, and $x_3$ has correlation $r$ with each. We draw
# $\hat\beta_{\mathrm{LS}}$ directly from its distribution, $N(\beta, R^{-1}\sigma^2/n)$, with
# $\sigma/\sqrt n = 0.025$. To steady the averages, we scale the normal draws to a mean square of
# exactly 1, and use each twice, once with each sign.

# %% tags=["solution"]
normals = Stream(1).rnorm(3000).reshape((-1, 3))
normals = np.vstack([normals, -normals]) / np.sqrt((normals**2).mean(axis=0))


def three_predictors(beta: list, r: float, budgets: np.ndarray) -> pd.DataFrame:
    """The mean slopes, and the squared bias and variance in units of σ²/n."""
    R, unit, rows = np.array([[1, 0, r], [0, 1, r], [r, r, 1]]), 0.025, []
    full = beta + unit * normals @ np.linalg.cholesky(np.linalg.inv(R)).T
    for s in budgets:
        slopes = exact_lasso(full, R, s)
        mean = slopes.mean(axis=0)
        bias, spread = (mean - beta) / unit, (slopes - mean) / unit
        rows.append([*mean, bias @ R @ bias, 1 + (spread @ R * spread).sum() / len(full)])
    index = pd.Index(budgets.round(3), name="Budget s")
    return pd.DataFrame(rows, index, ["x1", "x2", "x3", "squared bias", "variance"])


# %% [markdown] tags=["solution"]
# Take $\beta = (2, 2, -1)$ and $r = 0.65$. Then $x_3$ is a cheap stand-in for $x_1 + x_2$, so it
# enters first, with a positive slope. Its true slope is negative, so it must leave on the way.

# %% tags=["solution"]
dropping = three_predictors([2, 2, -1], 0.65, np.linspace(0, 6, 61))

fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 3.2))
plots.curves(dropping[["x1", "x2", "x3"]], "Mean slope", ax=left, mark_best=False)
plots.curves(dropping["variance"], "Variance (units of σ²/n)", ax=right, mark_best=False)
show.figure("The slope of x3 rises, returns to zero and turns negative. Variance dips meanwhile.")
show.say(f"""
    The variance falls from {dropping["variance"][1.2]:.2f} σ²/n at s = 1.2 to
    {dropping["variance"][2.1]:.2f} σ²/n at s = 2.1.
""")

# %% [markdown] tags=["solution"]
# The slopes of $x_1$ and $x_2$ move together. The variance counts the predictors that are in, just
# as we argued: one, then three, then *two* while $x_3$ is out, and three again. The last step, to
# $p + 1$, comes when the budget stops binding and frees one more direction.

# %% [markdown]
# ## (d) Squared bias
#
# Which shape does the squared bias take? Must it?

# %% [markdown] tags=["solution"]
# The two ends are certain. At $s = 0$ the slopes are zero, so the squared bias is
# $\lVert X\beta\rVert^2/n$, the whole signal. As $s \to \infty$ we reach least squares, which is
# unbiased. While $s \lt \lVert\beta\rVert_1$ some bias is unavoidable: every $\hat\beta_s$ is
# within the budget, so their mean is too, and it cannot equal $\beta$.
#
# Without noise the fall would be a theorem. The responses would *be* the truth, the squared bias
# would be the training MSE, and (a) would apply. So we expect a steady fall whenever the budget,
# and not the noise, is the main cause of error. The argument also needs the average over inputs. At
# a single input, or with noise, the fall can fail.

# %% tags=["answer"]
show.answer(f"""
    **iv, it falls steadily**, typically: a larger budget lets the slopes get closer to the truth.
    In the simulation it starts at {errors["squared bias"][0]:.3f} and dies away. That it starts at
    the whole signal and tends to 0 is a theorem, when the truth is linear. The steady fall is not.
    With correlated predictors it can fail badly at a single input, and slightly even on average.
""")

# %% [markdown] tags=["solution"]
# ### Aside: a larger budget with more bias
#
# **At one input**, an example is easy to find. In the aside to (c), take $x = (0, 0, 1)$, where
# the bias is $E\hat\beta_3 - \beta_3$. The true slope is $-1$, and the first part of the budget is
# spent on making $\hat\beta_3$ *positive*. The bias grows before it shrinks.
#
# **Averaged over the training inputs**, it takes a delicate example. Let $\beta = (0, 0, 1)$ and
# $r = 0.7065$, which makes $x_3$ almost exactly a multiple of $x_1 + x_2$. For $s \gt 1$ the truth
# is affordable. The bias that remains arises because the budget clips the noise more on one side
# of the truth than on the other. The limits on the two sides recede at different speeds as $s$
# grows, so the clipping can be nearly balanced at one budget and lopsided at a larger one.

# %% tags=["solution"]
at_one_input = (dropping["x3"] + 1) ** 2
past_one = np.append(np.linspace(1.01, 1.1, 10), np.linspace(1.15, 3, 38))
lopsided = three_predictors([0, 0, 1], 0.7065, past_one)

fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 3.2))
plots.curves(at_one_input, "Squared bias", ax=left, mark_best=False)
plots.curves(lopsided["squared bias"], "Squared bias (units of σ²/n)", ax=right, mark_best=False)
left.set_title("At one input")
right.set_title("Averaged over the inputs")
show.figure("Two counter-examples, in which squared bias rises over part of the range of budgets.")
show.say(f"""
    Averaged over the inputs, the squared bias rises from {lopsided["squared bias"][1.05]:#.3g} σ²/n
    at s = 1.05 to {lopsided["squared bias"][1.4]:#.3g} σ²/n at s = 1.4.
""")

# %% [markdown] tags=["solution"]
# Both curves rise over part of their range. Note the scale on the right, which starts just past
# $s = 1$, after the main fall. The bump is a small fraction of $\sigma^2/n$. It is enough to rule
# out a theorem, and too small to matter in practice.

# %% [markdown]
# ## (e) Irreducible error
#
# Which shape does the irreducible error take?

# %% [markdown] tags=["solution"]
# The irreducible error is $\sigma^2$, the variance of the noise in a *new* response. That noise is
# independent of the training set, so no fit can predict any of it. Even the true $\beta$ would
# leave it. The budget is a setting of our method, and does not appear in $\sigma^2$.
#
# In the first figure the training MSE ends below this line. That is no contradiction: a fit can
# absorb noise that it has seen. The expected test MSE never goes below it.

# %% tags=["answer"]
show.answer(f"""
    **v, it stays constant**, by definition. It is the variance of the noise, here
    σ² = {sigma**2:g}, which belongs to the data and not to the model.
""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# | As $s$ grows | Shape | What is a theorem | How the shape can fail |
# |---|---|---|---|
# | Training RSS | iv, falls | All of it, for any data | It cannot |
# | Test RSS | ii, a U | Some budget beats least squares | There is no signal |
# | Variance | iii, rises | It stays between its two ends | A predictor leaves the model |
# | Squared bias | iv, falls | It goes from the whole signal to 0 | At one input; collinearity |
# | Irreducible error | v, constant | All of it | It cannot |
#
# The three middle rows assume a linear truth and fixed inputs, and average over those inputs.
# Inputs that change with each training set add variance of their own, as the next exercise shows.
#
# A larger budget is a *smaller* penalty. So [exercise 4](ex04_ridge_penalty.ipynb), which raises
# ridge's penalty, travels the other way. Ridge has a closed form, and more of its shapes are
# theorems.
