# %% [markdown]
# # Exercise 2: flexibility, bias and variance
#
# When does a method predict better than least squares? We ask this of the lasso, of ridge
# regression and of non-linear methods. For each, choose one of four statements and justify it.
#
# | | Beside least squares it is | and it predicts better when |
# |---|---|---|
# | i | more flexible | its rise in squared bias is smaller than its fall in variance |
# | ii | more flexible | its rise in variance is smaller than its fall in squared bias |
# | iii | less flexible | its rise in squared bias is smaller than its fall in variance |
# | iv | less flexible | its rise in variance is smaller than its fall in squared bias |
#
# You will prove which way each trade goes, and then measure it. You need to know expectation and
# variance, and that least squares projects $y$ onto the span of the predictors and the intercept.
# Part (b) uses the singular value decomposition.

# %% tags=["parameters"]
SEED = 1
N_DRAWS = 100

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
# The responses are $y_i = f(x_i) + \varepsilon_i$, with independent errors of mean 0 and variance
# $\sigma^2$. We hold the $n$ inputs fixed, so one training set differs from the next only in its
# noise. The $p$ columns of $X$ are linearly independent, and standardised to mean 0 and mean
# square 1.
#
# **Bias and variance.** Let $\hat f$ be a method's prediction at some input, $m = E\hat f$ its
# mean over training sets, and $f + \varepsilon$ a new response there. The error has three parts:
#
# $$
# f + \varepsilon - \hat f = (f - m) + (m - \hat f) + \varepsilon.
# $$
#
# The first is a constant. The other two have mean 0, and are independent because the new noise
# played no part in the fit. So when we square and take expectations the cross terms vanish:
#
# $$
# E(f + \varepsilon - \hat f)^2 = \underbrace{(f - m)^2}_{\text{squared bias}} +
# \underbrace{E(\hat f - m)^2}_{\text{variance}} + \sigma^2.
# $$
#
# Unless we say otherwise, squared bias, variance and test MSE are these terms *averaged over the
# $n$ training inputs*. No method can change $\sigma^2$. So one method beats another exactly when
# what it adds to one of the first two terms is less than what it takes from the other.
#
# **Flexibility** is how closely the fitted values $\hat y$ follow the responses. We measure it by
# the *degrees of freedom*, $\mathrm{df} = \sum_i \partial \hat y_i / \partial y_i$. Least squares
# has $\hat y = Hy$, where $H$ projects onto a space of dimension $p + 1$. Its df is therefore
# the trace, $\operatorname{tr} H = p + 1$. Its fitted values have covariance matrix
# $\sigma^2 HH^\top$, and a projection has $HH^\top = H$. Averaging the diagonal gives its variance,
# $(p + 1)\sigma^2/n$.
#
# **The simulation** for (a) and (b) has $n = 50$, $p = 20$ and $\sigma = 1$. Five slopes are 0.5,
# and the rest are 0. `islr6.bias_variance` fits a method to each of the `samples` and estimates the
# three terms.

# %%
n, p, sigma = 50, 20, 1.0
stream = Stream(SEED)
X = stream.rnorm(n * p).reshape((n, p), order="F")
X = (X - X.mean(axis=0)) / X.std(axis=0)
truth = X @ np.repeat([0.5, 0], [5, p - 5])

noises = [stream.rnorm(n, sd=sigma) for _ in range(N_DRAWS)]
samples = [(X, truth + noise) for noise in noises]
lambdas = [0, *np.geomspace(0.1, 1000, 41)]

# %% [markdown]
# ## (a) The lasso
#
# The lasso minimises $\mathrm{RSS} + \lambda\lVert\beta\rVert_1$. Which statement holds for
# $\lambda \gt 0$? In the simulation, measure the trade at the best of the `lambdas`. (Pass
# `units="book"` to `islr6.lasso` for this form of the penalty.)

# %% [markdown] tags=["solution"]
# **It is less flexible.** Let $X_A$ hold the $k$ predictors with non-zero slopes, and $z$ their
# signs. Setting the derivative of the objective to zero for those slopes gives
# $X_A^\top(y - X_A\hat\beta_A) = \lambda z/2$, so
#
# $$
# \hat y = H_A y - \tfrac{\lambda}{2} X_A (X_A^\top X_A)^{-1} z,
# $$
#
# where $H_A$ projects onto those predictors and the intercept. A small change in $y$ leaves $A$ and
# $z$ as they are, unless a predictor is just entering or leaving. The second term is then constant,
# and $\mathrm{df} = \operatorname{tr} H_A = k + 1 \le p + 1$. This ties with least squares on a
# training set where no slope is zero. With normal noise, any $\lambda \gt 0$ has some chance of
# setting a slope to zero, so on average the df is strictly lower.
#
# **Its squared bias is no lower.** Every lasso fit lies in the span of the predictors and the
# intercept, and so does the mean of those fits. The mean of the least-squares fits is $Hf$, the
# point of that span closest to the vector of true values $f$. Nothing in the span can be closer.
# This holds even if the truth is not linear. If it is linear, $Hf = f$ and least squares has no
# bias at all.
#
# **Its variance is no higher.** This takes three steps. The idea is that two lasso fits are never
# further apart than the two least-squares fits to the same responses.
#
# *Step 1.* Let $u$ be the lasso's fitted values for $y$, with slopes $b$. Let $u'$ and $b'$ be
# those for other responses $y'$. Move the first fit a fraction $t$ of the way towards the second.
# Its RSS changes by $-2t(y - u)^\top(u' - u) + t^2\lVert u' - u\rVert^2$. By the triangle
# inequality, its penalty changes by at most $t\lambda(\lVert b'\rVert_1 - \lVert b\rVert_1)$. We
# began at the minimum, so the total cannot be negative. Divide by $2t$ and let $t \to 0$:
#
# $$
# (y - u)^\top(u' - u) \le \tfrac{\lambda}{2}\big(\lVert b'\rVert_1 - \lVert b\rVert_1\big).
# $$
#
# *Step 2.* The same holds with the two fits exchanged. Add the two inequalities. The right sides
# cancel, and what is left is $\lVert u - u'\rVert^2 \le (y - y')^\top(u - u')$. As $u - u'$ lies in
# the span, we may replace $y - y'$ by its projection. The Cauchy-Schwarz inequality then gives
#
# $$
# \lVert u - u'\rVert^2 \le (Hy - Hy')^\top(u - u') \le \lVert Hy - Hy'\rVert \lVert u - u'\rVert,
# $$
#
# so $\lVert u - u'\rVert \le \lVert Hy - Hy'\rVert$.
#
# *Step 3.* The variance of any quantity is half the expected squared difference between two
# independent copies of it. So let $y$ and $y'$ be independent training sets. The lasso's variance
# is $E\lVert u - u'\rVert^2/2n$, that of least squares is $E\lVert Hy - Hy'\rVert^2/2n$, and by
# step 2 the first is no larger.
#
# That settles the direction of the trade. Whether it *pays* depends on $\lambda$ and on the truth,
# so we measure both sides of it. The row for $\lambda = 0$ is least squares.


# %% tags=["solution"]
def trade(method) -> pd.DataFrame:
    """What each penalty changes, compared with least squares."""
    fit = partial(method, lambdas=lambdas, units="book")
    errors = islr6.bias_variance(fit, samples, X, truth, sigma=sigma)
    change = errors - errors.loc[0]
    rise, fall, total = change["squared bias"], -change["variance"], errors["test MSE"]
    return pd.DataFrame({"Rise in squared bias": rise, "Fall in variance": fall, "Test MSE": total})


lasso = trade(islr6.lasso)


# %% tags=["solution"]
def plot_trade(result: pd.DataFrame, title: str) -> None:
    _, (left, right) = plt.subplots(1, 2, figsize=(7.5, 3.4))
    sides = result.drop(index=0, columns="Test MSE")
    rise, fall = sides.to_numpy().T
    plots.curves(sides, "Change from least squares", ax=left, mark_best=False).set_title(title)
    left.fill_between(sides.index, rise, fall, where=fall > rise, color=plots.GREEN, alpha=0.2)
    plots.curves(result["Test MSE"].drop(0), ax=right)
    right.axhline(result.loc[0, "Test MSE"], color=plots.INK, linestyle=":")
    right.text(lambdas[1], result.loc[0, "Test MSE"] + 0.01, "Least squares", va="bottom")


plot_trade(lasso, "Lasso")
show.figure("The lasso's rise in squared bias, fall in variance and test MSE against the penalty.")

# %% [markdown] tags=["solution"]
# In the shaded region the fall in variance exceeds the rise in squared bias. Over just those
# penalties, the test MSE on the right is below that of least squares. There is only so much
# variance to remove, so under a heavy penalty the bias overtakes it and the lasso loses.

# %% tags=["answer"]
best = lasso.loc[lasso["Test MSE"].idxmin()]
show.answer(f"""
    **iii.** The lasso is less flexible than least squares. It accepts more bias for less variance,
    and predicts better when the rise in squared bias is smaller than the fall in variance. At
    λ = {best.name:.4g}, squared bias rises by {best["Rise in squared bias"]:#.3g} and variance
    falls by {best["Fall in variance"]:#.3g}, so the test MSE goes from
    {lasso.loc[0, "Test MSE"]:.3f} to {best["Test MSE"]:.3f}.
""")

# %% [markdown]
# ## (b) Ridge regression
#
# Ridge minimises $\mathrm{RSS} + \lambda\lVert\beta\rVert^2$. Which statement holds for
# $\lambda \gt 0$? Measure the trade in the same way.

# %% [markdown] tags=["solution"]
# Setting the gradient to zero gives $\hat\beta = (X^\top X + \lambda I)^{-1}X^\top y$, and the
# intercept is $\bar y$. Write the singular value decomposition as $X = UDV^\top$, with orthonormal
# columns $u_j$ in $U$ and singular values $d_j \gt 0$. Then $X^\top X + \lambda I =
# V(D^2 + \lambda I)V^\top$, and the fitted values are
#
# $$
# \hat y = \bar y \mathbf 1 + \sum_{j=1}^p c_j (u_j^\top y) u_j,
# \qquad c_j = \frac{d_j^2}{d_j^2 + \lambda}.
# $$
#
# Least squares has every $c_j = 1$. Ridge uses the same $p$ directions, but follows the data only
# part of the way along each, since $0 \lt c_j \lt 1$.
#
# **It is less flexible.** Direction $j$ adds $c_j \lVert u_j\rVert^2 = c_j$ to the degrees of
# freedom, so $\mathrm{df} = 1 + \sum_j c_j \lt p + 1$. No slope needs to be zero for this.
#
# **Its squared bias is no lower**, by the argument of (a): its fits lie in the same span.
#
# **Its variance is lower.** The $u_j$ are orthogonal to each other and, as $X$ is centred, to
# $\mathbf 1$. Each $u_j^\top y$ has variance $\sigma^2$, and $\bar y$ has $\sigma^2/n$. So the
# variance is $(1 + \sum_j c_j^2)\sigma^2/n \lt (p + 1)\sigma^2/n$.

# %% tags=["solution"]
ridge = trade(islr6.ridge)

plot_trade(ridge, "Ridge")
show.figure("Ridge's rise in squared bias, fall in variance and test MSE against the penalty.")

# %% [markdown] tags=["solution"]
# The picture is the same in kind. Notice that variance starts to fall while the squared bias is
# still flat. That is no accident: [exercise 4](ex04_ridge_penalty.ipynb) proves that a small enough
# ridge penalty always pays. We can also check the simulation against our formula.

# %% tags=["solution"]
best = ridge.loc[ridge["Test MSE"].idxmin()]
d = np.linalg.svd(X, compute_uv=False)
c = d**2 / (d**2 + best.name)
show.say(f"""
    At λ = {best.name:.4g}, ridge has {1 + c.sum():.1f} degrees of freedom, where least squares has
    {p + 1}. The formula says that variance falls by {(p - np.sum(c**2)) * sigma**2 / n:.3f}, and
    the simulation gives {best["Fall in variance"]:.3f}.
""")

# %% tags=["answer"]
show.answer(f"""
    **iii** again. Ridge keeps every predictor but shrinks the fit, so it is less flexible than
    least squares, and predicts better when the rise in squared bias is smaller than the fall in
    variance. Ridge at λ = {best.name:.4g} adds {best["Rise in squared bias"]:#.3g} to the squared
    bias and takes {best["Fall in variance"]:#.3g} from the variance, so the test MSE goes from
    {ridge.loc[0, "Test MSE"]:.3f} to {best["Test MSE"]:.3f}.
""")

# %% [markdown]
# ## (c) Non-linear methods
#
# Which statement holds for a non-linear method?
#
# Work out the exact trade between a straight line and a polynomial of degree 5. Use 50 evenly
# spaced inputs from $-1$ to 1, $\sigma = 1$, and the truth $f(x) = x + a\cos \pi x$, first with a
# slight bend, $a = 0.2$, and then with a strong one, $a = 1.5$.

# %% [markdown] tags=["solution"]
# Polynomials and splines are least squares on a longer list of independent columns: the $p$
# predictors, and $q$ more that are non-linear functions of them. The fit is a projection onto a
# larger space, one that contains the old space. So the arguments of (a) and (b) run the other way.
#
# **It is more flexible.** The larger space has dimension $p + q + 1$, and that is the new df.
#
# **Its squared bias is no higher.** The mean fit is the point of the space closest to $f$. The
# larger space contains the old closest point, and perhaps a closer one.
#
# **Its variance is higher.** It is $(p + q + 1)\sigma^2/n$, a rise of $q\sigma^2/n$.
#
# That price is paid whatever the truth, while the reward depends on how much bias there was to
# remove. Here are 20 fits of each kind.

# %% tags=["solution"]
x = np.linspace(-1, 1, n)
curves = {"Slight bend": x + 0.2 * np.cos(np.pi * x), "Strong bend": x + 1.5 * np.cos(np.pi * x)}
bases = {"Line": x[:, None], "Degree 5": x[:, None] ** np.arange(1, 6)}

fig, panels = plt.subplots(2, 2, figsize=(7.5, 5), sharex=True, sharey="row")
for row, (bend, f) in zip(panels, curves.items(), strict=True):
    for ax, (model, basis) in zip(row, bases.items(), strict=True):
        fits = [islr6.least_squares(basis, f + noise).predict(basis) for noise in noises[:20]]
        ax.plot(x, np.column_stack(fits), color=plots.BLUE, alpha=0.35, linewidth=0.9)
        ax.plot(x, f, color=plots.INK, linestyle="--")
        ax.set(title=f"{bend}: {model.lower()}", xlabel="x", ylabel="Fits, and truth (dashed)")
        ax.label_outer()
show.figure("Twenty fitted lines and polynomials around a slightly and a strongly bent truth.")

# %% [markdown] tags=["solution"]
# Variance is the spread of a bundle, and bias is the gap between its middle and the dashed truth.
# The polynomials spread more in both rows. In the top row that buys almost nothing. In the bottom
# row the lines agree with each other and are all wrong.
#
# We can put exact numbers on this. The mean fit is $Hf$, the fit to the noiseless truth, so the
# squared bias is that fit's MSE. The last column checks the total by simulation.

# %% tags=["solution"]
rows = {}
for bend, f in curves.items():
    for model, basis in bases.items():
        bias, variance = islr6.least_squares(basis, f).rss / n, (basis.shape[1] + 1) * sigma**2 / n
        draws = [(basis, f + noise) for noise in noises]
        errors = islr6.bias_variance(islr6.least_squares, draws, basis, f, sigma=sigma)
        rows[bend, model] = [bias, variance, bias + variance + sigma**2, errors["test MSE"].item()]
parts = pd.DataFrame(rows, ["squared bias", "variance", "test MSE", "simulated"]).T
show.table(parts.rename_axis(["Truth", "Model"]), ".3f")

# %% tags=["answer"]
change = parts.xs("Degree 5", level=1) - parts.xs("Line", level=1)
slight, strong = change.loc["Slight bend"], change.loc["Strong bend"]
verdict = change["test MSE"].map(lambda rise: "loses" if rise > 0 else "wins")
show.answer(f"""
    **ii.** A non-linear method that extends the linear model is more flexible. It accepts more
    variance for less bias, and predicts better when the rise in variance is smaller than the fall
    in squared bias. The polynomial adds 4σ²/n = {strong["variance"]:.2f} to the variance under
    either truth. With the slight bend it removes
    {-slight["squared bias"]:#.3g} of squared bias and {verdict["Slight bend"]}. With the strong
    bend it removes {-strong["squared bias"]:#.3g} and {verdict["Strong bend"]}.
""")

# %% [markdown] tags=["solution"]
# ### Aside: non-linear need not mean flexible
#
# Our proof needed the larger model to contain the linear one. For other non-linear methods, ii is
# only typical. Suppose we predict by the mean response in each half of the range of $x$. That is a
# step, not a line, yet it projects onto two columns, so it has the same df and the same variance as
# a line. With many predictors, a single step in one of them has far *fewer* degrees of freedom than
# the linear model. And a step can have more bias than a line, as it does for our slight bend.

# %% tags=["solution"]
step, f = (x > 0)[:, None], curves["Slight bend"]
step_bias, line_bias = (islr6.least_squares(basis, f).rss / n for basis in (step, bases["Line"]))
show.say(f"The exact squared bias is {step_bias:#.3g} for the step, {line_bias:#.3g} for the line.")

# %% [markdown] tags=["solution"]
# ## Recap
#
# | Beside least squares | Flexibility | Squared bias | Variance | Statement |
# |---|---|---|---|---|
# | Lasso | less | no lower | no higher | iii |
# | Ridge | less | no lower | lower | iii |
# | Added non-linear terms | more | no higher | higher | ii |
#
# - These directions are theorems for fixed inputs, with bias and variance averaged over those
#   inputs. Statements i and iv pair a change of flexibility with the wrong trade.
# - Whether a trade pays depends on the truth and the noise. With real data we know neither, so we
#   cross-validate.
#
# We have compared each method with least squares, one end of its path. Exercises
# [3](ex03_lasso_budget.ipynb) and [4](ex04_ridge_penalty.ipynb) ask whether bias and variance move
# *steadily* along the path, and what changes at a single input or when the inputs are random.
