# %% [markdown]
# # Exercise 2: flexibility, bias and variance
#
# When does a method predict better than least squares? We ask this of the lasso, of ridge
# regression and of non-linear methods. A method is more **flexible** if its fit can follow the
# training data more closely. Each part offers the same four statements.
#
# | | Compared with least squares, it is | and it predicts better when |
# |---|---|---|
# | i | more flexible | its bias rises by less than its variance falls |
# | ii | more flexible | its variance rises by less than its bias falls |
# | iii | less flexible | its bias rises by less than its variance falls |
# | iv | less flexible | its variance rises by less than its bias falls |

# %% [markdown]
# ## Set-up
#
# You can answer every part by reasoning. To try your ideas out, the set-up simulates many training
# sets, `samples`. They share the same `X`, with 50 rows and 20 standardised predictors. Five true
# slopes are 0.5 and the rest are 0, and `truth` holds the responses that they give without noise.
# Each training set adds its own noise to that.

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

n, p, sigma = 50, 20, 1.0
stream = Stream(SEED)
X = stream.rnorm(n * p).reshape((n, p), order="F")
X = (X - X.mean(axis=0)) / X.std(axis=0)
truth = X @ np.repeat([0.5, 0], [5, p - 5])

noises = [stream.rnorm(n, sd=sigma) for _ in range(N_DRAWS)]
samples = [(X, truth + noise) for noise in noises]

# %% [markdown]
# ## (a) The lasso
#
# The lasso minimises $\mathrm{RSS} + \lambda\lVert\beta\rVert_1$, the residual sum of squares plus
# a penalty on the absolute values of the slopes. Which of i to iv is true of it, and why?
#
# This $\lambda$ is in **the book's units**, as is every $\lambda$ on this page. R's glmnet weighs
# the penalty against the RSS differently, and so gives the same fit
# [another number](../../docs/summary.md#the-units-of-λ).

# %% [markdown] tags=["solution"]
# Bias and variance are easiest to see with one predictor. Each blue curve below is a fit to a
# different training set, and the dashed curve is the truth.

# %% tags=["solution", "hide-input"]
x = np.linspace(-1, 1, n)
bends = {"Slight bend": x + 0.2 * np.cos(np.pi * x), "Strong bend": x + 1.5 * np.cos(np.pi * x)}
powers = {"line": x[:, None], "polynomial": x[:, None] ** np.arange(1, 6)}

fig, panels = plt.subplots(2, 2, figsize=(7.5, 4.6), sharex=True, sharey=True)
for row, (bend, curve) in zip(panels, bends.items(), strict=True):
    for ax, (model, columns) in zip(row, powers.items(), strict=True):
        for noise in noises[:20]:
            fit = islr6.least_squares(columns, curve + noise)
            ax.plot(x, fit.predict(columns), color=plots.BLUE, alpha=0.35, linewidth=0.9)
        ax.plot(x, curve, color=plots.INK, linestyle="--")
        ax.set(title=f"{bend}, fitted by a {model}", xlabel="x", ylabel="y", xticks=[-1, 0, 1])
        ax.label_outer()
show.figure("""Four bundles of fits. Lines form tight bundles, and miss a strongly bent truth.
    Polynomials form wider bundles, which follow the truth however much it bends.""")

# %% [markdown] tags=["solution"]
# **Variance** is the spread of a bundle: how much the fit changes from one training set to the
# next. **Bias** is the gap between the middle of the bundle and the truth. The flexible fits on the
# right have more variance. At the bottom left the lines agree with each other and are all wrong,
# which is bias. Both add to the mean squared error (MSE) on new data, as does the variance
# $\sigma^2$ of the noise:
#
# $$
# \text{test MSE} = \text{bias}^2 + \text{variance} + \sigma^2.
# $$
#
# So "bias" in the four statements means the *squared* bias.
#
# Now for the lasso. Its penalty pulls the slopes towards zero. The fit then reacts less to the
# noise, so its variance falls. It is also pulled away from the truth, so its bias rises. The lasso
# wins when the first effect is the larger.
#
# In a simulation we can measure both. We fit every training set, with $\lambda = 10$ for the lasso.
# Then we compare the fits with their own average, and that average with the truth.


# %% tags=["solution"]
def simulate(method, X, truth):
    fits = np.array([method(X, truth + noise).predict(X) for noise in noises])
    average_fit = fits.mean(axis=0)
    squared_bias = np.mean((average_fit - truth) ** 2)
    variance = np.mean((fits - average_fit) ** 2)
    test_mse = squared_bias + variance + sigma**2
    return pd.Series({"squared bias": squared_bias, "variance": variance, "test MSE": test_mse})


def lasso(X, y):
    return islr6.lasso(X, y, lambdas=[10], units="book").at(10)


full_errors = simulate(islr6.least_squares, X, truth)
lasso_errors = simulate(lasso, X, truth)

show.table(pd.DataFrame({"Least squares": full_errors, "Lasso": lasso_errors}), ".2f")

# %% part="2a" tags=["answer"]
change = lasso_errors - full_errors
show.answer(f"""
    **iii.** The lasso is less flexible than least squares, because its penalty holds the slopes
    back. It predicts better when its bias rises by less than its variance falls. In the simulation,
    λ = 10 (the book's units) adds {change["squared bias"]:#.3g} to the squared bias and takes
    {-change["variance"]:#.3g} from the variance, so the lasso wins.
""")

# %% [markdown]
# ## (b) Ridge regression
#
# Ridge minimises $\mathrm{RSS} + \lambda\lVert\beta\rVert^2$, with a penalty on the squares of the
# slopes. Which of i to iv is true of it, and why?

# %% [markdown] tags=["solution"]
# Ridge keeps every predictor, so it may look as flexible as least squares. But its slopes are not
# free to go wherever the data point, because its penalty also pulls them towards zero. So it makes
# the same trade as the lasso. This time `islr6.bias_variance` runs our simulation for us, over a
# whole range of penalties.

# %% tags=["solution"]
lambdas = [0, *np.logspace(-1, 3, 41)]
ridge = partial(islr6.ridge, lambdas=lambdas, units="book")

ridge_errors = islr6.bias_variance(ridge, samples, X, truth, sigma=sigma)
change = (ridge_errors - ridge_errors.loc[0]).drop(0)  # λ = 0 is least squares
rise, fall = change["squared bias"], -change["variance"]
best = (fall - rise).idxmax()

# %% tags=["solution", "hide-input"]
trade = pd.DataFrame({"Rise in squared bias": rise, "Fall in variance": fall})
ax = plots.curves(trade, "Change from least squares", mark_best=False)
ax.set(xlabel="Penalty λ (the book's units)")
ax.fill_between(trade.index, rise, fall, where=fall > rise, color=plots.GREEN, alpha=0.2)
ax.plot([best, best], [rise[best], fall[best]], color=plots.INK)
ax.annotate("Largest gain", (best, fall[best]), (-4, 6), textcoords="offset points", ha="right")
show.figure("""Ridge's rise in squared bias and fall in variance, against λ. The fall is the larger
    at light penalties, and the rise overtakes it at heavy ones.""")

# %% [markdown] tags=["solution"]
# In the shaded stretch the variance has fallen by more than the squared bias has risen, so ridge
# beats least squares. There is only so much variance to remove. Under a heavy penalty the bias
# overtakes it, and ridge loses.

# %% part="2b" tags=["answer"]
show.answer(f"""
    **iii**, for the same reason as the lasso. Ridge shrinks the slopes, so it is less flexible than
    least squares, and it predicts better when its bias rises by less than its variance falls. At
    its best, λ = {best:.3g} (the book's units) adds {rise[best]:#.3g} to the squared bias and
    takes {fall[best]:#.3g} from the variance.
""")

# %% [markdown]
# ## (c) Non-linear methods
#
# Which of i to iv is true of a non-linear method, such as fitting a polynomial, and why?

# %% [markdown] tags=["solution"]
# A polynomial can be a straight line, and it can also bend. So it can follow a curved truth, which
# lowers its bias. It can follow the noise too, which raises its variance. This is the lasso's trade
# in reverse.
#
# We put numbers on the four bundles of fits in (a). `bends` holds their two true curves, and
# `powers` holds the columns of the line and of the polynomial, which has degree 5.

# %% tags=["solution"]
bundles = pd.DataFrame()
for bend, curve in bends.items():
    for model, columns in powers.items():
        bundles[f"{bend}, {model}"] = simulate(islr6.least_squares, columns, curve)

show.table(bundles.T, ".3f")

# %% [markdown] tags=["solution"]
# The polynomial pays the same price in variance whatever the truth is. What it gets back depends on
# how much bias the line had. A slight bend leaves little to remove, and a strong bend a great deal.

# %% part="2c" tags=["answer"]
slight = bundles["Slight bend, polynomial"] - bundles["Slight bend, line"]
strong = bundles["Strong bend, polynomial"] - bundles["Strong bend, line"]
show.answer(f"""
    **ii.** A non-linear method is usually more flexible than least squares. It predicts better when
    its variance rises by less than its bias falls. Our polynomial adds {strong["variance"]:#.3g} to
    the variance. That is worth paying for the strong bend, where it removes
    {-strong["squared bias"]:#.3g} of squared bias, but not for the slight bend, where it removes
    {-slight["squared bias"]:#.3g}.
""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# | Method | Flexibility | Bias | Variance | Statement |
# |---|---|---|---|---|
# | The lasso | less | higher | lower | iii |
# | Ridge | less | higher | lower | iii |
# | Non-linear methods | more | lower | higher | ii |
#
# - Less flexibility buys lower variance at the cost of bias, and more flexibility does the reverse.
#   Statements i and iv pair a change of flexibility with the wrong trade.
# - Whether a trade pays depends on the truth and the noise. With real data we know neither, so we
#   cross-validate.
#
# Exercises [3](ex03_lasso_budget.ipynb) and [4](ex04_ridge_penalty.ipynb) follow bias and variance
# all the way from least squares to a model with no slopes at all.
