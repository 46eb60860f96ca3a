# %% [markdown]
# # Exercise 7: the Bayesian view
#
# A penalty can look like a trick for taming least squares. In this exercise it turns out to be a
# belief. If you think, before seeing any data, that the slopes are probably small, then Bayes'
# theorem leads you to ridge or to the lasso, and even tells you which $\lambda$ to use.
#
# The model for row $i$ of $n$ is
#
# $$
# y_i = \beta_0 + \sum_{j=1}^{p} x_{ij}\beta_j + \varepsilon_i,
# $$
#
# where the errors $\varepsilon_i$ are independent and $N(0, \sigma^2)$. We treat the predictors as
# fixed and centred, and $\sigma^2$ as known. We write $\beta$ for the slopes
# $(\beta_1, \dots, \beta_p)$.
#
# Every $\lambda$ on this page is in **the book's units**: it multiplies a penalty that is added to
# the residual sum of squares (RSS) itself. Software such as R's glmnet weighs the two differently,
# and so gives the same fit [another number](../../docs/summary.md#the-units-of-λ).
#
# You need the normal density, Bayes' theorem and, for the last part, a little matrix algebra.

# %% [markdown]
# ## Set-up
#
# Your arguments should hold for any data. To try them on, the set-up simulates `X` and `y` with
# only two predictors, so that a whole posterior can be drawn. The settings give $\sigma$, and two
# numbers $b$ and $c$ that we shall meet in parts (b) and (d).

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
from scipy.special import softmax
from scipy.stats import laplace, norm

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
# Write out the likelihood of the data, in terms of the RSS.

# %% [markdown] tags=["solution"]
# The **likelihood** asks how probable our responses would be, if the coefficients had given values.
# Normal errors make a large residual improbable, so we should find that the likelihood is high when
# RSS is low.
#
# Each $y_i$ is a constant plus a normal error. So it is normal, with variance $\sigma^2$ and mean
# $\mu_i = \beta_0 + \sum_j x_{ij}\beta_j$. Its density is
#
# $$
# \frac{1}{\sqrt{2\pi\sigma^2}} \exp\Bigl(-\frac{(y_i - \mu_i)^2}{2\sigma^2}\Bigr).
# $$
#
# The errors are independent, so the densities of the $n$ rows multiply. The $n$ factors in front
# give $(2\pi\sigma^2)^{-n/2}$. The exponents add, and their sum is $-\mathrm{RSS}/(2\sigma^2)$,
# because $y_i - \mu_i$ is the residual of row $i$.
#
# We check this in logarithms, by adding up SciPy's normal densities row by row.


# %% tags=["solution"]
def log_likelihood(intercept, slopes):
    return norm.logpdf(y, intercept + slopes @ X.T, SIGMA).sum(axis=-1)


def rss(intercept, slopes):
    return ((y - intercept - slopes @ X.T) ** 2).sum(axis=-1)


intercept, *least_squares = islr6.least_squares(X, y).coef
formula = -n / 2 * np.log(2 * np.pi * SIGMA**2) - rss(intercept, least_squares) / (2 * SIGMA**2)

assert np.isclose(formula, log_likelihood(intercept, least_squares))

# %% [markdown] part="7a" tags=["answer"]
# **Answer.** The likelihood is
#
# $$
# (2\pi\sigma^2)^{-n/2} \exp\Bigl(-\frac{\mathrm{RSS}}{2\sigma^2}\Bigr),
# $$
#
# where $\mathrm{RSS} = \sum_i (y_i - \mu_i)^2$ and $\mu_i = \beta_0 + \sum_j x_{ij}\beta_j$. It is
# highest where RSS is lowest, so least squares is maximum likelihood.

# %% tags=["answer"]
at_truth = log_likelihood(TRUE_INTERCEPT, TRUE_SLOPES)
show.say(f"""
    On our data its logarithm is {formula:.2f} at the least-squares coefficients, and
    only {at_truth:.2f} at the true ones.
""")

# %% [markdown]
# ## (b) The posterior under a Laplace prior
#
# Before seeing the data, suppose that the slopes are independent, each with the Laplace (or
# double-exponential) density of mean 0 and scale $b$:
#
# $$
# p(\beta_j) = \frac{1}{2b} \exp\Bigl(-\frac{\lvert\beta_j\rvert}{b}\Bigr).
# $$
#
# This belief is the **prior**. Write out the **posterior** of $\beta$, which is its density once we
# have seen the data. You may hold the intercept at $\bar y$, the mean response.

# %% [markdown] tags=["solution"]
# Bayes' theorem says that the posterior is the likelihood times the prior, rescaled so that the
# total probability is one. Slopes are believable afterwards if they fit the data *and* were
# believable before.
#
# The $p$ slopes are independent, so their priors multiply. Write $\lVert\beta\rVert_1$ for the sum
# of their absolute values. Then the prior density of all the slopes together is
#
# $$
# p(\beta) = (2b)^{-p} \exp\Bigl(-\frac{\lVert\beta\rVert_1}{b}\Bigr).
# $$
#
# Now multiply by the likelihood of (a). The factors $(2\pi\sigma^2)^{-n/2}$ and $(2b)^{-p}$ do not
# involve the slopes, so the rescaling takes care of them. We write $\propto$ for "equal up to such
# a factor", and add the two exponents:
#
# $$
# p(\beta \mid y) \propto
# \exp\Bigl(-\frac{\mathrm{RSS}}{2\sigma^2} - \frac{\lVert\beta\rVert_1}{b}\Bigr).
# $$
#
# To check it, and to draw it, we try many values of the two slopes. The next cell makes a `grid`
# with a pair of slopes at every point, and a small `STEP` from one point to the next.

# %% tags=["solution", "hide-input"]
STEP = 0.01
margin = 6 * SIGMA * np.sqrt(np.diag(np.linalg.inv(X.T @ X)))  # six standard errors
low = np.floor(np.minimum(least_squares - margin, -2) / STEP)
high = np.ceil(np.maximum(least_squares + margin, 2) / STEP)
B1, B2 = np.meshgrid(STEP * np.arange(low[0], high[0]), STEP * np.arange(low[1], high[1]))
grid = np.stack([B1, B2], axis=-1)

# %% [markdown] tags=["solution"]
# At every point we multiply SciPy's densities, by adding their logarithms. `softmax` undoes the
# logarithm and rescales the total to 1. The result is what our formula gives.

# %% tags=["solution"]
grid_log_likelihood = log_likelihood(y.mean(), grid)
log_laplace_prior = laplace.logpdf(grid, scale=LAPLACE_SCALE).sum(axis=-1)
laplace_posterior = softmax(grid_log_likelihood + log_laplace_prior)

grid_rss = rss(y.mean(), grid)
exponent = -grid_rss / (2 * SIGMA**2) - np.abs(grid).sum(axis=-1) / LAPLACE_SCALE
assert np.allclose(laplace_posterior, softmax(exponent), atol=1e-300)


# %% tags=["solution", "hide-input"]
def draw(posterior, title, in_view):
    _, ax = plt.subplots(figsize=(7.5, 5))
    heights = [0.02, 0.1, 0.3, 0.6, 1]
    ax.contourf(B1, B2, posterior / posterior.max(), heights, cmap="Blues", vmin=-0.5, vmax=1.6)
    ax.fill([], [], color=plots.PALETTE[5], label="Posterior")
    (left, bottom), (right, top) = in_view.min(axis=0) - 0.2, in_view.max(axis=0) + 0.2
    ax.set(title=title, xlabel="β₁", ylabel="β₂", aspect=1, xlim=(left, right), ylim=(bottom, top))
    return ax


def draw_bayes(log_prior, posterior, title):
    prior, likelihood = (np.exp(log - log.max()) for log in (log_prior, grid_log_likelihood))
    ax = draw(posterior, title, grid[(prior > 0.02) | (likelihood > 0.02)])
    factors = [("Prior", prior, plots.RED, "--"), ("Likelihood", likelihood, plots.GREEN, "-")]
    for name, density, colour, style in factors:
        ax.contour(B1, B2, density, [0.02, 0.1, 0.3, 0.6], colors=colour, linestyles=style)
        ax.plot([], style, color=colour, label=name)
    ax.figure.legend(loc="outside lower center", ncols=3)


draw_bayes(log_laplace_prior, laplace_posterior, "With a Laplace prior")
show.figure("An elliptical likelihood, a diamond-shaped prior, and the posterior between them.")

# %% [markdown] tags=["solution"]
# Read this as a map of three hills. The likelihood's ellipses are centred on least squares, and the
# prior's diamonds on zero. The posterior, which is darker where it is higher, lies between them.
# The diamonds' corners make a crease along each axis, and the posterior keeps that crease.

# %% [markdown] part="7b" tags=["answer"]
# **Answer.** The posterior is the likelihood times the prior:
#
# $$
# p(\beta \mid y) \propto
# \exp\Bigl(-\frac{\mathrm{RSS}}{2\sigma^2} - \frac{\lVert\beta\rVert_1}{b}\Bigr),
# $$
#
# where $\lVert\beta\rVert_1 = \sum_j \lvert\beta_j\rvert$. The factor that is left out makes it
# integrate to 1.

# %% [markdown] tags=["solution"]
# ### Aside: why we may hold the intercept fixed
#
# Give the intercept a flat prior, which favours no value over another. The predictors are centred,
# so moving the intercept away from $\bar y$ adds exactly $n(\beta_0 - \bar y)^2$ to RSS, whatever
# the slopes are. That multiplies the posterior by a function of $\beta_0$ alone, which peaks at
# $\bar y$. Integrating over $\beta_0$ turns it into one more constant factor, so the posterior of
# the slopes is the one above.

# %% [markdown]
# ## (c) The mode of that posterior
#
# Argue that the lasso estimate is the **mode** of this posterior, which is its highest point, and
# say for which $\lambda$ in $\mathrm{RSS} + \lambda \sum_j \lvert\beta_j\rvert$. Is it also the
# posterior's mean?

# %% [markdown] tags=["solution"]
# Look at the exponent in (b). It is RSS plus a multiple of $\lVert\beta\rVert_1$, with a minus sign
# in front. So making the posterior high is the same as making the lasso's objective low.
#
# In full: the exponential is increasing, so the posterior is highest where its exponent is.
# Multiplying the exponent by the negative number $-2\sigma^2$ turns that maximum into a minimum,
# and does not move it. So the mode minimises
#
# $$
# \mathrm{RSS} + \frac{2\sigma^2}{b} \lVert\beta\rVert_1.
# $$
#
# This is the lasso's objective, with $\lambda = 2\sigma^2 / b$. So noisy data (a large $\sigma^2$)
# or a firm belief in small slopes (a small $b$) call for a heavy penalty.
#
# To check, we fit the lasso at that $\lambda$, with `units="book"`. We set it beside the grid's
# highest point, and beside the posterior mean, which is the average of the grid's points weighted
# by their probabilities.


# %% tags=["solution"]
def summarise(posterior, name, method, lam):
    points = grid.reshape(-1, 2)
    estimates = {
        "Least squares": least_squares,
        name: method(X, y, [lam], units="book").at(lam).coef.to_numpy()[1:],
        "Posterior mode": points[posterior.argmax()],
        "Posterior mean": posterior.ravel() @ points,
    }
    return pd.DataFrame(estimates, index=["β₁", "β₂"])


lasso_lambda = 2 * SIGMA**2 / LAPLACE_SCALE
under_laplace = summarise(laplace_posterior, "Lasso", islr6.lasso, lasso_lambda)

assert np.allclose(under_laplace["Lasso"], under_laplace["Posterior mode"], rtol=0, atol=STEP)


# %% tags=["solution", "hide-input"]
def show_estimates(posterior, estimates, title):
    ax = draw(posterior, title, np.vstack([grid[posterior > 0.02 * posterior.max()], estimates.T]))
    looks = [("s", 7, plots.GREEN), ("o", 17, plots.RED), ("+", 12, "black"), ("x", 8, "black")]
    for name, (marker, size, colour) in zip(estimates, looks, strict=True):
        ax.plot(*estimates[name], marker, ms=size, color=colour, mfc="none", mew=2, label=name)
    ax.figure.legend(loc="outside lower center", ncols=5, columnspacing=1)
    show.figure(f"{title}, with least squares, the penalised fit, the mode and the mean marked.")
    show.table(estimates, dict.fromkeys(estimates, ".3f") | {"Posterior mode": ".2f"})


show_estimates(laplace_posterior, under_laplace, "Posterior under the Laplace prior")
gap = (under_laplace["Posterior mean"] - under_laplace["Lasso"]).abs()
show.say(f"The lasso sits on the mode, but its {gap.idxmax()} is {gap.max():.3f} from the mean.")

# %% [markdown] tags=["solution"]
# The crease makes the posterior lopsided, and that pulls the mean off the peak. So the gap is wide
# for a slope near zero, and all but vanishes for a slope that is clearly far from it.
#
# To prove that the two can differ, one example is enough. Take the single coefficient of
# [exercise 6](ex06_one_coefficient.ipynb), where RSS is $(y - \beta)^2$, and let $\sigma = b = 1$.
# Then $\lambda = 2$, and the lasso is exactly 0 for $0 \lt y \le 1$. Now compare the posterior at
# some $t \gt 0$ and at $-t$. The prior is the same at both, and RSS is lower at $t$. So every
# positive value is more probable than its mirror image, and the mean is positive although the mode
# is 0. Here is that posterior.

# %% tags=["solution", "hide-input"]
beta = np.arange(-6000, 6001) / 500
observed = np.arange(-30, 31) / 10
single = softmax(norm.logpdf(observed[:, None], beta) + laplace.logpdf(beta), axis=1)  # a row per y
centres = pd.DataFrame({"Mode": beta[single.argmax(axis=1)], "Mean": single @ beta}, observed)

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
# mode stays at zero over a whole interval of $y$, while the mean only passes through it. So the
# lasso's zeros come from reporting the peak.

# %% [markdown] part="7c" tags=["answer"]
# **Answer.** The lasso is the mode, but not in general the mean. Up to a constant,
# $-2\sigma^2 \log p(\beta \mid y)$ is $\mathrm{RSS} + \lambda \lVert\beta\rVert_1$ with
# $\lambda = 2\sigma^2/b$. So the posterior is highest where the lasso's objective is lowest. But
# the posterior can be lopsided, and then its mean is not at its peak.

# %% tags=["answer"]
mode, mean = centres.loc[0.8]
show.say(f"""
    For our data, λ is {lasso_lambda:.2f} in the book's units. With one coefficient,
    RSS = (0.8 − β)² and σ = b = 1, the lasso is {mode:g} and the mean is {mean:.3f}.
""")

# %% [markdown]
# ## (d) The posterior under a normal prior
#
# Now suppose instead that the slopes are independent and $N(0, c)$, where $c$ is the variance.
# Write out the posterior of $\beta$.

# %% [markdown] tags=["solution"]
# We follow the steps of (b). The prior is again a product, and with $\lVert\beta\rVert^2$ for the
# sum of the squared slopes it is
#
# $$
# p(\beta) = (2\pi c)^{-p/2} \exp\Bigl(-\frac{\lVert\beta\rVert^2}{2c}\Bigr).
# $$
#
# Multiply by the likelihood, drop the factors that do not involve $\beta$, and add the exponents:
#
# $$
# p(\beta \mid y) \propto
# \exp\Bigl(-\frac{\mathrm{RSS}}{2\sigma^2} - \frac{\lVert\beta\rVert^2}{2c}\Bigr).
# $$
#
# We check this on the same grid.

# %% tags=["solution"]
log_normal_prior = norm.logpdf(grid, scale=np.sqrt(NORMAL_VARIANCE)).sum(axis=-1)
normal_posterior = softmax(grid_log_likelihood + log_normal_prior)

exponent = -grid_rss / (2 * SIGMA**2) - (grid**2).sum(axis=-1) / (2 * NORMAL_VARIANCE)
assert np.allclose(normal_posterior, softmax(exponent), atol=1e-300)

# %% tags=["solution", "hide-input"]
draw_bayes(log_normal_prior, normal_posterior, "With a normal prior")
show.figure("The same likelihood, a prior with circular contours, and an elliptical posterior.")

# %% [markdown] tags=["solution"]
# This prior's contours are circles. It has no creases, and the posterior's contours are smooth
# ellipses.

# %% [markdown] part="7d" tags=["answer"]
# **Answer.** The posterior has the same form as in (b), with squares in place of absolute values:
#
# $$
# p(\beta \mid y) \propto
# \exp\Bigl(-\frac{\mathrm{RSS}}{2\sigma^2} - \frac{\lVert\beta\rVert^2}{2c}\Bigr),
# $$
#
# where $\lVert\beta\rVert^2 = \sum_j \beta_j^2$.

# %% [markdown]
# ## (e) Its mode and its mean
#
# Argue that the ridge estimate is both the mode and the mean of this posterior, and say for which
# $\lambda$ in $\mathrm{RSS} + \lambda \sum_j \beta_j^2$.

# %% [markdown] tags=["solution"]
# This posterior's exponent is a quadratic in $\beta$, and that makes it a normal distribution. A
# normal distribution is symmetric about its peak, so its mean and its mode are the same point.
#
# **The mode.** As in (c), multiply the exponent by $-2\sigma^2$. The mode minimises
#
# $$
# Q(\beta) = \mathrm{RSS} + \frac{\sigma^2}{c} \lVert\beta\rVert^2,
# $$
#
# which is ridge's objective with $\lambda = \sigma^2 / c$.
#
# **The mean.** The posterior is proportional to $\exp(-Q(\beta) / (2\sigma^2))$, so we complete the
# square in $Q$. Let $X$ be the matrix of predictors, and $\tilde y$ the response less its mean.
# With the intercept at $\bar y$, the residuals are $\tilde y - X\beta$. Multiply out, and write
# $A = X^\top X + \lambda I$, where $I$ is the identity matrix:
#
# $$
# \begin{aligned}
# Q(\beta) &= \lVert \tilde y - X\beta \rVert^2 + \lambda \lVert\beta\rVert^2 \cr
# &= \beta^\top A \beta - 2 \beta^\top X^\top \tilde y + \tilde y^\top \tilde y.
# \end{aligned}
# $$
#
# For any $v \neq 0$, the number $v^\top A v$ is $\lVert Xv \rVert^2 + \lambda \lVert v \rVert^2$,
# which is positive. So $Av$ is never zero, which means that $A$ has an inverse, and we can define
# $m = A^{-1} X^\top \tilde y$. Since $A$ is symmetric and $Am = X^\top \tilde y$,
#
# $$
# \begin{aligned}
# &(\beta - m)^\top A (\beta - m) \cr
# &\quad = \beta^\top A \beta - 2 \beta^\top X^\top \tilde y + m^\top A m.
# \end{aligned}
# $$
#
# This differs from $Q(\beta)$ only by a term that does not involve $\beta$. So the posterior is
# proportional to
#
# $$
# \exp\Bigl(-\frac{(\beta - m)^\top A (\beta - m)}{2\sigma^2}\Bigr),
# $$
#
# which is the normal density with centre $m$ and covariance $\sigma^2 A^{-1}$. Its exponent is zero
# at $m$ and negative everywhere else. So $m$ is the mode, which we have shown to be the ridge
# estimate. The density is the same at $m + v$ as at $m - v$, so deviations from $m$ cancel in
# pairs, and $m$ is the mean too.
#
# We check the whole distribution against the grid, and then its centre against the library.

# %% tags=["solution"]
from scipy.stats import multivariate_normal

ridge_lambda = SIGMA**2 / NORMAL_VARIANCE
A = X.T @ X + ridge_lambda * np.eye(2)
m = np.linalg.solve(A, X.T @ (y - y.mean()))
normal = multivariate_normal(m, SIGMA**2 * np.linalg.inv(A))
assert np.allclose(normal_posterior / STEP**2, normal.pdf(grid))

under_normal = summarise(normal_posterior, "Ridge", islr6.ridge, ridge_lambda)
assert np.allclose(under_normal["Ridge"], m)

# %% tags=["solution", "hide-input"]
show_estimates(normal_posterior, under_normal, "Posterior under the normal prior")

# %% [markdown] tags=["solution"]
# This time the three marks coincide. The posterior also gives us something that the penalty alone
# did not: its spread says how unsure we should still be about each slope.

# %% [markdown] part="7e" tags=["answer"]
# **Answer.** Ridge is both the mode and the mean, because the posterior is a normal distribution
# centred on it. With $\lambda = \sigma^2/c$, completing the square puts that centre at
#
# $$
# (X^\top X + \lambda I)^{-1} X^\top \tilde y,
# $$
#
# where $\tilde y$ is the centred response. This is the ridge estimate, and a normal distribution
# peaks at its centre and is symmetric about it.

# %% tags=["answer"]
show.say(f"""
    For our data, λ in the book's units is {ridge_lambda:.2f}, and the slopes are {m[0]:.3f}
    and {m[1]:.3f}.
""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# Up to constants, minus the log likelihood gives RSS, and minus the log prior gives the penalty.
#
# | Prior on each slope | The posterior mode is | The book's $\lambda$ | Is it also the mean? |
# |:--|:--|:--|:--|
# | Flat | Least squares | $0$ | Yes, if the fit is unique: put $\lambda = 0$ in (e) |
# | Normal, variance $c$ | Ridge | $\sigma^2 / c$ | Yes |
# | Laplace, scale $b$ | The lasso | $2\sigma^2 / b$ | Not in general |
#
# In practice we seldom know $\sigma^2$, $b$ or $c$, and cross-validation chooses $\lambda$ for us.
# [Exercise 8](ex08_polynomial_selection.ipynb) does that on data whose true model we know.
