# %% [markdown]
# # Exercise 7: the Bayesian view
#
# A penalty can look like a trick for taming least squares. In this exercise it turns out to be a
# belief. If you think, before seeing any data, that the slopes are probably small, then Bayes'
# theorem leads you to ridge or to the lasso, and even tells you which $\lambda$ to use.
#
# The model is
#
# $$
# y_i = \beta_0 + \sum_{j=1}^{p} x_{ij}\beta_j + \varepsilon_i, \qquad i = 1, \dots, n,
# $$
#
# where the errors $\varepsilon_i$ are independent and $N(0, \sigma^2)$. We treat the predictors as
# fixed and $\sigma^2$ as known. We also centre each predictor, which changes the meaning of
# $\beta_0$ and leaves the slopes $\beta = (\beta_1, \dots, \beta_p)$ as they were.
#
# You need the normal density, Bayes' theorem and, for the last part, a little matrix algebra. We
# check each result on a small data set with $p = 2$, so that the whole posterior can be drawn. The
# settings give its $\sigma$, and the $b$ and $c$ of the two priors that we shall meet.

# %% tags=["parameters"]
SEED = 1
N_ROWS = 20
TRUE_INTERCEPT = 3
TRUE_SLOPES = (2, 1)
SIGMA = 2
LAPLACE_SCALE = 0.3  # b
NORMAL_VARIANCE = 0.25  # c

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.integrate import quad
from scipy.special import softmax
from scipy.stats import laplace, multivariate_normal, norm

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

stream, n = Stream(SEED), N_ROWS
X = stream.rnorm(2 * n).reshape((n, 2), order="F")
X = (X - X.mean(axis=0)) / X.std(axis=0)  # as ridge and the lasso standardise it
y = TRUE_INTERCEPT + X @ TRUE_SLOPES + stream.rnorm(n, sd=SIGMA)

# %% [markdown]
# ## (a) The likelihood
#
# Write out the likelihood of the data.

# %% [markdown] tags=["solution"]
# The likelihood is the density of the responses that we saw, read as a function of the
# coefficients. Each $y_i$ is a constant plus a normal error, so it is normal, with mean
# $\mu_i = \beta_0 + \sum_j x_{ij}\beta_j$ and variance $\sigma^2$. Its density is
#
# $$
# f(y_i \mid \beta_0, \beta)
# = \frac{1}{\sqrt{2\pi\sigma^2}} \exp\Bigl(-\frac{(y_i - \mu_i)^2}{2\sigma^2}\Bigr).
# $$
#
# The errors are independent, so the densities of the rows multiply. The $n$ constants in front make
# a power, and the exponents add:
#
# $$
# f(y \mid \beta_0, \beta) = \prod_{i=1}^{n} f(y_i \mid \beta_0, \beta)
# = (2\pi\sigma^2)^{-n/2} \exp\Bigl(-\frac{1}{2\sigma^2} \sum_{i=1}^{n} (y_i - \mu_i)^2\Bigr).
# $$
#
# The sum in the exponent is the residual sum of squares, $\mathrm{RSS}(\beta_0, \beta)$. As a
# check, we add up the logarithms of SciPy's normal densities row by row, for three choices of the
# coefficients, and compare with the logarithm of the formula.


# %% tags=["solution"]
def log_likelihood(intercept, slopes):
    """From the rows' own densities. `slopes` is one pair, or an array of pairs."""
    return norm.logpdf(y, intercept + slopes @ X.T, SIGMA).sum(axis=-1)


def rss(intercept, slopes):
    return ((y - intercept - slopes @ X.T) ** 2).sum(axis=-1)


# %% tags=["solution"]
least_squares = islr6.least_squares(X, y).coef.to_numpy()
trials = {
    "All zero": (0, [0, 0]),
    "The truth": (TRUE_INTERCEPT, TRUE_SLOPES),
    "Least squares": (least_squares[0], least_squares[1:]),
}

# %% tags=["solution"]
logs = pd.DataFrame(index=list(trials))
logs["RSS"] = [rss(*trial) for trial in trials.values()]
logs["Log likelihood, row by row"] = [log_likelihood(*trial) for trial in trials.values()]
logs["By the formula"] = -n / 2 * np.log(2 * np.pi * SIGMA**2) - logs["RSS"] / (2 * SIGMA**2)
assert np.allclose(logs["Log likelihood, row by row"], logs["By the formula"])
show.table(logs, ".2f")

# %% tags=["answer"]
show.answer(r"""
    The likelihood is

    $$
    f(y \mid \beta_0, \beta)
    = (2\pi\sigma^2)^{-n/2} \exp\Bigl(-\frac{\mathrm{RSS}(\beta_0, \beta)}{2\sigma^2}\Bigr),
    $$

    where $\mathrm{RSS}(\beta_0, \beta) = \sum_i (y_i - \beta_0 - \sum_j x_{ij}\beta_j)^2$. It is
    highest where RSS is lowest, so least squares is maximum likelihood.
""")

# %% [markdown]
# ## (b) The posterior under a Laplace prior
#
# Before seeing the data, suppose that $\beta_1, \dots, \beta_p$ are independent, each with the
# Laplace (double-exponential) density of mean 0 and scale $b$:
#
# $$
# p(\beta_j) = \frac{1}{2b} \exp\Bigl(-\frac{\lvert\beta_j\rvert}{b}\Bigr).
# $$
#
# Here $p(\cdot)$ is a density, and $p$ alone is still the number of predictors. Give the intercept
# a flat prior, which favours no value over another. Write out the posterior density of $\beta$: its
# density once we have seen the data.

# %% [markdown] tags=["solution"]
# **The prior.** The slopes are independent, so their densities multiply:
#
# $$
# p(\beta) = \prod_{j=1}^{p} \frac{1}{2b} \exp\Bigl(-\frac{\lvert\beta_j\rvert}{b}\Bigr)
# = (2b)^{-p} \exp\Bigl(-\frac{\lVert\beta\rVert_1}{b}\Bigr),
# \qquad \lVert\beta\rVert_1 = \sum_{j=1}^{p} \lvert\beta_j\rvert.
# $$
#
# **Bayes' theorem.** The posterior is the likelihood times the prior, divided by whatever makes it
# integrate to 1. That divisor does not involve the coefficients, and nor do
# $(2\pi\sigma^2)^{-n/2}$, $(2b)^{-p}$ and the flat prior. We write $\propto$ for "equal up to such
# a factor":
#
# $$
# p(\beta_0, \beta \mid y) \propto f(y \mid \beta_0, \beta) p(\beta)
# \propto \exp\Bigl(-\frac{\mathrm{RSS}(\beta_0, \beta)}{2\sigma^2} -
# \frac{\lVert\beta\rVert_1}{b}\Bigr).
# $$
#
# **The intercept.** We want the posterior of the slopes alone. Write each residual as
# $e_i + (\bar y - \beta_0)$, where $e_i = y_i - \bar y - \sum_j x_{ij}\beta_j$. The predictors are
# centred, so the $e_i$ sum to zero, and the cross term vanishes when we square and add:
#
# $$
# \mathrm{RSS}(\beta_0, \beta) = \mathrm{RSS}(\beta) + n(\beta_0 - \bar y)^2,
# \qquad \mathrm{RSS}(\beta) = \sum_{i=1}^{n} e_i^2.
# $$
#
# So the posterior is a function of $\beta$ times $\exp(-n(\beta_0 - \bar y)^2 / (2\sigma^2))$. That
# last factor is a normal curve centred on $\bar y$. Its integral over $\beta_0$ is
# $\sqrt{2\pi\sigma^2/n}$ whatever the slopes are, so it too disappears into the $\propto$:
#
# $$
# p(\beta \mid y) \propto
# \exp\Bigl(-\frac{\mathrm{RSS}(\beta)}{2\sigma^2} - \frac{\lVert\beta\rVert_1}{b}\Bigr).
# $$
#
# The right side is at most $\exp(-\lVert\beta\rVert_1 / b)$, so its integral is finite and the
# posterior is a true density.
#
# First we check the step that removed the intercept. Whatever the slopes, the likelihood's integral
# over $\beta_0$ should be $\sqrt{2\pi\sigma^2/n}$ times its height at $\beta_0 = \bar y$.


# %% tags=["solution"]
def area_over_intercept(slopes):
    """The likelihood's integral over the intercept, relative to its height at the mean of y."""
    peak, reach = log_likelihood(y.mean(), slopes), 10 * SIGMA / np.sqrt(n)
    return quad(lambda d: np.exp(log_likelihood(y.mean() + d, slopes) - peak), -reach, reach)[0]


area = np.sqrt(2 * np.pi * SIGMA**2 / n)
assert np.allclose([area_over_intercept(slopes) for _, slopes in trials.values()], area)
show.say(f"For all three pairs of slopes in (a), that ratio is {area:.4f}, as the formula says.")

# %% [markdown] tags=["solution"]
# We may therefore hold the intercept at $\bar y$. Now we apply Bayes' theorem by brute force: lay a
# fine grid over the two slopes, multiply the likelihood by the prior at every point, and rescale so
# that the total is 1. That last step is `softmax`, which takes logarithms as its input.

# %% tags=["solution"]
STEP = 0.01
margin = 6 * SIGMA * np.sqrt(np.diag(np.linalg.inv(X.T @ X)))  # six standard errors
low = np.floor(np.minimum(least_squares[1:] - margin, -2) / STEP)
high = np.ceil(np.maximum(least_squares[1:] + margin, 2) / STEP)
B1, B2 = np.meshgrid(STEP * np.arange(low[0], high[0]), STEP * np.arange(low[1], high[1]))
grid = np.stack([B1, B2], axis=-1)  # a pair of slopes at every point

grid_log_likelihood = np.array([log_likelihood(y.mean(), row) for row in grid])
grid_rss = np.array([rss(y.mean(), row) for row in grid])

# %% tags=["solution"]
log_laplace_prior = laplace.logpdf(grid, scale=LAPLACE_SCALE).sum(axis=-1)
laplace_posterior = softmax(grid_log_likelihood + log_laplace_prior)

exponent = -grid_rss / (2 * SIGMA**2) - np.abs(grid).sum(axis=-1) / LAPLACE_SCALE
assert np.allclose(laplace_posterior, softmax(exponent), atol=1e-300)
show.say(f"Brute force agrees with our formula at all {grid_rss.size:,} points of the grid.")


# %% tags=["solution"]
def draw(ax, density, title):
    heights = [0.01, 0.05, 0.2, 0.4, 0.6, 0.8, 1]
    ax.contourf(B1, B2, density / density.max(), heights, cmap="Blues", vmax=1.4)
    ax.axhline(0, color=plots.INK, linewidth=0.6)
    ax.axvline(0, color=plots.INK, linewidth=0.6)
    ax.set(title=title, xlabel="β₁", ylabel="β₂", aspect="equal")
    ax.grid(False)


# %% tags=["solution"]
def draw_bayes(log_prior, posterior):
    _, panels = plt.subplots(1, 3, figsize=(7.5, 2.6), sharex=True, sharey=True)
    draw(panels[0], softmax(grid_log_likelihood), "Likelihood")
    draw(panels[1], softmax(log_prior), "× prior")
    draw(panels[2], posterior, "∝ posterior")
    lower = np.minimum(least_squares[1:] - 0.6 * margin, -1.6)
    upper = np.maximum(least_squares[1:] + 0.6 * margin, 1.6)
    for ax in panels:
        ax.set(xlim=(lower[0], upper[0]), ylim=(lower[1], upper[1]))
        ax.label_outer()


# %% tags=["solution"]
draw_bayes(log_laplace_prior, laplace_posterior)
show.figure("An elliptical likelihood, a diamond-shaped prior, and the posterior between them.")

# %% [markdown] tags=["solution"]
# Darker means higher. The likelihood is centred on least squares. The prior is centred on zero, and
# its contours are the lasso's diamonds. The posterior is a compromise, and it keeps the prior's
# creases along the axes.

# %% tags=["answer"]
show.answer(r"""
    The posterior density of the slopes is

    $$
    p(\beta \mid y) = \frac{1}{Z} \exp\Bigl(-\frac{\mathrm{RSS}(\beta)}{2\sigma^2} -
    \frac{1}{b} \sum_{j=1}^{p} \lvert\beta_j\rvert\Bigr),
    $$

    where $\mathrm{RSS}(\beta)$ is RSS with the intercept at $\bar y$, and $Z$ is the integral of
    the exponential over all $\beta$.
""")

# %% [markdown]
# ## (c) The lasso is its mode
#
# Show that the lasso estimate is the mode of this posterior, which is its highest point, and say
# for which $\lambda$. Is it also the posterior's mean? Check on the data above.

# %% [markdown] tags=["solution"]
# The logarithm is increasing, so the posterior is highest where its logarithm is:
#
# $$
# \log p(\beta \mid y)
# = -\log Z - \frac{\mathrm{RSS}(\beta)}{2\sigma^2} - \frac{\lVert\beta\rVert_1}{b}.
# $$
#
# Dropping the constant $-\log Z$ does not move that point. Multiplying by the negative number
# $-2\sigma^2$ does not move it either, but turns it from a maximum into a minimum. So the mode
# minimises
#
# $$
# \mathrm{RSS}(\beta) + \frac{2\sigma^2}{b} \lVert\beta\rVert_1.
# $$
#
# This is the lasso's objective, with $\lambda = 2\sigma^2 / b$. The intercepts agree as well: the
# posterior is highest at $\beta_0 = \bar y$, and the lasso, which does not penalise the intercept,
# chooses the same value to minimise $n(\beta_0 - \bar y)^2$.
#
# The formula for $\lambda$ makes sense. Noisy data (a large $\sigma^2$) or a firm belief in small
# slopes (a small $b$) call for a heavy penalty. Let us set the lasso beside the grid's highest
# point, and beside the posterior mean, which is the average of the grid weighted by probability.


# %% tags=["solution"]
def summarise(posterior, name, method, lam):
    """The posterior's mode and mean on the grid, beside the library's estimates."""
    points = grid.reshape(-1, 2)
    estimates = {
        "Least squares": least_squares[1:],
        name: method(X, y, [lam], units="book").at(lam).coef.to_numpy()[1:],
        "Posterior mode": points[posterior.argmax()],
        "Posterior mean": posterior.ravel() @ points,
    }
    return pd.DataFrame(estimates, index=["β₁", "β₂"])


# %% tags=["solution"]
lasso_lambda = 2 * SIGMA**2 / LAPLACE_SCALE
under_laplace = summarise(laplace_posterior, "Lasso", islr6.lasso, lasso_lambda)
assert np.allclose(under_laplace["Lasso"], under_laplace["Posterior mode"], rtol=0, atol=STEP)
show.table(under_laplace, dict.fromkeys(under_laplace, ".3f") | {"Posterior mode": ".2f"})
show.say(f"The lasso and the mode agree to within {STEP}, the spacing of the grid.")


# %% tags=["solution"]
def draw_estimates(posterior, estimates, title):
    fig, ax = plt.subplots()
    draw(ax, posterior, title)
    markers, sizes = ["s", "o", "+", "x"], [7, 15, 10, 7]
    colours = [plots.GREEN, plots.RED, "black", plots.ORANGE]
    for name, marker, size, colour in zip(estimates, markers, sizes, colours, strict=True):
        ax.plot(*estimates[name], marker, ms=size, color=colour, mfc="none", mew=1.8, label=name)
    near = np.vstack([grid[posterior > 0.005 * posterior.max()], estimates.T])
    (left, bottom), (right, top) = near.min(axis=0) - 0.15, near.max(axis=0) + 0.15
    ax.set(xlim=(left, right), ylim=(bottom, top))
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), labelspacing=1)


# %% tags=["solution"]
draw_estimates(laplace_posterior, under_laplace, "Posterior under the Laplace prior")
show.figure("The posterior's contours, with least squares, the lasso, the mode and the mean.")

# %% [markdown] tags=["solution"]
# The lasso's ring sits on the mode. The mean need not, because the creases make the posterior
# lopsided.
#
# One counter-example proves that **the lasso is not the mean**. Take the model of
# [exercise 6](ex06_one_coefficient.ipynb), with one row, $x = 1$ and no intercept, so that
# $\mathrm{RSS}(\beta) = (y - \beta)^2$. This is no cheat: our own model has that RSS when its two
# rows have predictors $\pm 1/\sqrt{2}$ and responses $\pm y/\sqrt{2}$.
#
# Let $\sigma = b = 1$. Then $\lambda = 2$, and the lasso is exactly 0 whenever
# $\lvert y \rvert \le \lambda/2 = 1$. Now compare the posterior at $t \gt 0$ and at $-t$. The prior
# is the same at both, so
#
# $$
# \frac{p(t \mid y)}{p(-t \mid y)}
# = \exp\Bigl(\frac{(y + t)^2 - (y - t)^2}{2}\Bigr) = e^{2ty}.
# $$
#
# If $y \gt 0$, this is above 1: every positive value is more probable than its mirror image. So the
# mean, $\int_0^\infty t \bigl(p(t \mid y) - p(-t \mid y)\bigr) dt$, is positive. For
# $0 \lt y \le 1$, then, the lasso is zero and the mean is not. Here is that posterior on a grid,
# for $y$ from $-3$ to $3$.

# %% tags=["solution"]
beta = np.arange(-6000, 6001) / 500
observed = np.arange(-30, 31) / 10
single = softmax(norm.logpdf(observed[:, None], beta) + laplace.logpdf(beta), axis=1)  # a row per y
centres = pd.DataFrame({"Mode": beta[single.argmax(axis=1)], "Mean": single @ beta}, observed)
assert np.allclose(centres["Mode"], observed - np.clip(observed, -1, 1))  # the lasso

# %% tags=["solution"]
fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 3.4))
left.plot(beta, single[centres.index.get_loc(0.8)] / (beta[1] - beta[0]))
for name, colour, style in [("Mode", plots.RED, "--"), ("Mean", plots.ORANGE, "-")]:
    left.axvline(centres.loc[0.8, name], color=colour, linestyle=style)
    right.plot(centres[name], color=colour, linestyle=style)
left.set(title="The posterior when y = 0.8", xlabel="β", ylabel="Density", xlim=(-2, 3))
left.set_ylim(bottom=0)
right.set(title="For every y", xlabel="y", ylabel="Estimate of β")
right.legend(["Mode (the lasso)", "Mean"])
show.figure("A lopsided posterior peaks at zero. The mode is flat for small y; the mean is smooth.")

# %% [markdown] tags=["solution"]
# On the left the peak is at zero, but most of the probability lies to its right. On the right the
# mode stays at zero over a whole interval, while the mean only passes through it.
#
# So the lasso's zeros come from reporting the peak. The posterior itself is a density, and gives
# probability zero to any slope being *exactly* zero.

# %% tags=["answer"]
mode, mean = (under_laplace[name].map("{:.3f}".format) for name in ["Lasso", "Posterior mean"])
show.answer(rf"""
    Up to a constant, $-2\sigma^2 \log p(\beta \mid y)$ is
    $\mathrm{{RSS}}(\beta) + \lambda \lVert\beta\rVert_1$ with $\lambda = 2\sigma^2/b$. So the mode
    is the lasso at that $\lambda$, which here is {lasso_lambda:.2f}. The lasso is not in general
    the mean. On our data the lasso's slopes are {show.join(mode)}, and the posterior means are
    {show.join(mean)}. With one row, no intercept, $x = \sigma = b = 1$ and $y = 0.8$, the mode is
    {centres.loc[0.8, "Mode"]:g} and the mean is {centres.loc[0.8, "Mean"]:.3f}.
""")

# %% [markdown]
# ## (d) The posterior under a normal prior
#
# Now suppose instead that $\beta_1, \dots, \beta_p$ are independent and $N(0, c)$, where $c$ is the
# variance. The intercept keeps its flat prior. Write out the posterior density of $\beta$.

# %% [markdown] tags=["solution"]
# We follow the steps of (b). The prior is again a product:
#
# $$
# p(\beta) = \prod_{j=1}^{p} \frac{1}{\sqrt{2\pi c}} \exp\Bigl(-\frac{\beta_j^2}{2c}\Bigr)
# = (2\pi c)^{-p/2} \exp\Bigl(-\frac{\lVert\beta\rVert^2}{2c}\Bigr),
# \qquad \lVert\beta\rVert^2 = \sum_{j=1}^{p} \beta_j^2.
# $$
#
# Multiply by the likelihood, split RSS as before, and drop the constant factors:
#
# $$
# p(\beta_0, \beta \mid y) \propto
# \exp\Bigl(-\frac{n(\beta_0 - \bar y)^2}{2\sigma^2}\Bigr)
# \exp\Bigl(-\frac{\mathrm{RSS}(\beta)}{2\sigma^2} - \frac{\lVert\beta\rVert^2}{2c}\Bigr).
# $$
#
# Integrating over $\beta_0$ turns the first factor into a constant, and leaves the second.

# %% tags=["solution"]
log_normal_prior = norm.logpdf(grid, scale=np.sqrt(NORMAL_VARIANCE)).sum(axis=-1)
normal_posterior = softmax(grid_log_likelihood + log_normal_prior)

exponent = -grid_rss / (2 * SIGMA**2) - (grid**2).sum(axis=-1) / (2 * NORMAL_VARIANCE)
assert np.allclose(normal_posterior, softmax(exponent), atol=1e-300)
show.say("Brute force again agrees with our formula at every point of the grid.")

draw_bayes(log_normal_prior, normal_posterior)
show.figure("The same likelihood, a prior with circular contours, and an elliptical posterior.")

# %% [markdown] tags=["solution"]
# This prior's contours are ridge's circles. It has no creases, and the posterior's contours are
# smooth ellipses.

# %% tags=["answer"]
show.answer(r"""
    The posterior density of the slopes is

    $$
    p(\beta \mid y) = \frac{1}{Z} \exp\Bigl(-\frac{\mathrm{RSS}(\beta)}{2\sigma^2} -
    \frac{1}{2c} \sum_{j=1}^{p} \beta_j^2\Bigr),
    $$

    where $\mathrm{RSS}(\beta)$ again has the intercept at $\bar y$, and $Z$ is the integral of this
    new exponential over all $\beta$.
""")

# %% [markdown]
# ## (e) Ridge is its mode and its mean
#
# Show that the ridge estimate is both the mode and the mean of this posterior, and say for which
# $\lambda$. Check on the data above.

# %% [markdown] tags=["solution"]
# **The mode.** As in (c), take the logarithm, drop the constant and multiply by $-2\sigma^2$. The
# mode minimises
#
# $$
# Q(\beta) = \mathrm{RSS}(\beta) + \frac{\sigma^2}{c} \lVert\beta\rVert^2,
# $$
#
# which is ridge's objective with $\lambda = \sigma^2 / c$.
#
# **The mean.** For this we need the shape of the whole posterior, which is proportional to
# $\exp(-Q(\beta) / (2\sigma^2))$. Let $X$ be the $n \times p$ matrix of predictors and $\tilde y$
# the centred response. Then
#
# $$
# \begin{aligned}
# Q(\beta) &= (\tilde y - X\beta)^\top (\tilde y - X\beta) + \lambda \beta^\top \beta \cr
# &= \beta^\top A \beta - 2 \beta^\top X^\top \tilde y + \tilde y^\top \tilde y,
# \qquad A = X^\top X + \lambda I.
# \end{aligned}
# $$
#
# For any $v \neq 0$ we have $v^\top A v = \lVert Xv \rVert^2 + \lambda \lVert v \rVert^2 \gt 0$. So
# $A$ is positive definite and has an inverse, even when $p \gt n$. Define
# $m = A^{-1} X^\top \tilde y$. Since $A$ is symmetric and $Am = X^\top \tilde y$,
#
# $$
# (\beta - m)^\top A (\beta - m) = \beta^\top A \beta - 2 \beta^\top X^\top \tilde y + m^\top A m.
# $$
#
# This differs from $Q(\beta)$ only by $\tilde y^\top \tilde y - m^\top A m$, which does not involve
# $\beta$. We have completed the square, and
#
# $$
# p(\beta \mid y) \propto \exp\Bigl(-\frac{(\beta - m)^\top A (\beta - m)}{2\sigma^2}\Bigr).
# $$
#
# This is the multivariate normal density with covariance $\sigma^2 A^{-1}$, centred on $m$. Two
# things follow.
#
# - The quadratic form is zero at $\beta = m$ and positive elsewhere. So $m$ is the one mode, and by
#   the first step it is the ridge estimate.
# - The density is the same at $m + v$ as at $m - v$, so deviations from $m$ cancel in pairs. Its
#   tails fall fast enough for the mean to exist, and so the mean is $m$ too.
#
# We check the whole distribution against the grid, and then its mode and mean against the library.

# %% tags=["solution"]
ridge_lambda = SIGMA**2 / NORMAL_VARIANCE
A = X.T @ X + ridge_lambda * np.eye(2)
m, covariance = np.linalg.solve(A, X.T @ (y - y.mean())), SIGMA**2 * np.linalg.inv(A)
assert np.allclose(normal_posterior / STEP**2, multivariate_normal(m, covariance).pdf(grid))

under_normal = summarise(normal_posterior, "Ridge", islr6.ridge, ridge_lambda)
assert np.allclose(under_normal["Ridge"], m)
assert np.allclose(under_normal["Posterior mode"], m, rtol=0, atol=STEP)
assert np.allclose(under_normal["Posterior mean"], m, rtol=0, atol=1e-4)
show.table(under_normal, dict.fromkeys(under_normal, ".3f") | {"Posterior mode": ".2f"})

# %% tags=["solution"]
draw_estimates(normal_posterior, under_normal, "Posterior under the normal prior")
show.figure("Elliptical contours, with ridge, the mode and the mean all at their centre.")

# %% [markdown] tags=["solution"]
# This time the three marks coincide. The posterior also gives us something that the penalty alone
# did not: its spread says how unsure we should still be about each slope.

# %% tags=["answer"]
show.answer(rf"""
    Let $\lambda = \sigma^2/c$. With $X$ the matrix of centred predictors and $\tilde y$ the centred
    response, completing the square shows that the posterior is normal:

    $$
    \beta \mid y \sim N\bigl((X^\top X + \lambda I)^{{-1}} X^\top \tilde y,
    \quad \sigma^2 (X^\top X + \lambda I)^{{-1}}\bigr).
    $$

    Its centre is the ridge estimate, and the centre of a normal distribution is both its mode and
    its mean. Here $\lambda$ is {ridge_lambda:.2f}, and all three give the slopes {m[0]:.3f} and
    {m[1]:.3f}. The predictors are equally spread, so both slopes have the posterior standard
    deviation {covariance[0, 0] ** 0.5:.3f}.
""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# Up to constants, minus the log likelihood gives RSS, and minus the log prior gives the penalty.
#
# | Prior on each slope | The posterior mode is | $\lambda$ | Is it also the mean? |
# |:--|:--|:--|:--|
# | Flat | Least squares | $0$ | Yes, if the fit is unique: put $\lambda = 0$ in (e) |
# | Normal, variance $c$ | Ridge | $\sigma^2 / c$ | Yes |
# | Laplace, scale $b$ | The lasso | $2\sigma^2 / b$ | Not in general |
#
# Here $\lambda$ multiplies a penalty that is added to RSS itself, as in the book. R's glmnet scales
# its objective differently, and the [shrinkage lab](../labs/hitters_shrinkage.ipynb) converts
# between the two.
#
# In practice we seldom know $\sigma^2$, $b$ or $c$, and cross-validation chooses $\lambda$ for us.
# [Exercise 8](ex08_polynomial_selection.ipynb) does that on data whose true model we know.
