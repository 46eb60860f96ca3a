# %% [markdown]
# # Exercise 10: training error and test error
#
# Each predictor that we add makes a model fit its training rows better. When does it stop
# predicting new rows better? In this exercise we simulate the data, so we can measure test error on
# plenty of fresh rows, and hold the estimated coefficients up against the true ones.
#
# You need [best subset selection](../labs/hitters_subsets.ipynb). With the seeds below you get the
# digits that R prints after `RNGkind(sample.kind = "Rounding")`.

# %% tags=["parameters"]
DATA_SEED = 1
SPLIT_SEED = 2
SAMPLE_KIND = "Rounding"
N_TRAIN = 100
NOISE_SD = 3

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

# %% [markdown]
# ## (a) Simulate the data
#
# Make $n = 1000$ rows with $p = 20$ predictors from the model $Y = X\beta + \varepsilon$, where
# some slopes are exactly zero. From `Stream(DATA_SEED)`, draw in this order:
#
# 1. The matrix $X$ of standard normal values, filled column by column.
# 2. The 20 slopes, normal with mean 1 and standard deviation 2. Then set the 2nd, 9th, 14th and
#    17th to zero.
# 3. The 1000 errors, normal with mean 0 and standard deviation `NOISE_SD`.

# %% tags=["solution"]
n, p = 1000, 20


def draw_model(stream):
    names = [f"X{j}" for j in range(1, p + 1)]
    X = pd.DataFrame(stream.rnorm(n * p).reshape((n, p), order="F"), columns=names)
    beta = pd.Series(stream.rnorm(p, mean=1, sd=2), index=names)
    beta[["X2", "X9", "X14", "X17"]] = 0
    return X, beta


# %% tags=["solution"]
stream = Stream(DATA_SEED)
X, beta = draw_model(stream)
y = X @ beta + stream.rnorm(n, sd=NOISE_SD)

# %% tags=["answer"]
real = beta[beta != 0]
strongest, weakest = real.abs().idxmax(), real.abs().idxmin()
show.answer(f"""
    The response starts {y[0]:.3f}, {y[1]:.3f}. Of the {p} predictors, {len(real)} have a real
    effect. The strongest is `{strongest}`, with slope {show.number(beta[strongest])}, and the
    weakest is `{weakest}`, with slope {show.number(beta[weakest])}.
""")

# %% [markdown]
# ## (b) Split the rows
#
# Sample `N_TRAIN` rows for training with `Stream(SPLIT_SEED, SAMPLE_KIND)`, and keep the rest for
# testing.

# %% [markdown] tags=["solution"]
# This is the reverse of the usual proportions, on purpose. A small training set makes overfitting
# easy to see, and a large test set measures it well.

# %% tags=["solution"]
train, test = Stream(SPLIT_SEED, SAMPLE_KIND).split(n, N_TRAIN)
X_train, y_train = X.iloc[train], y.iloc[train]
X_test, y_test = X.iloc[test], y.iloc[test]

# %% tags=["answer"]
show.answer(f"""
    There are {len(train)} training rows and {len(test)} test rows. Counting from 1, as R does, the
    first three drawn for training are rows {show.join(train[:3] + 1)}.
""")

# %% [markdown]
# ## (c) Training error
#
# On the training rows, find the best subset of each size, with an intercept. Plot its training mean
# squared error (MSE) against the size.

# %% [markdown] tags=["solution"]
# There are $2^{20}$ subsets, over a million. `best_subset` rules most of them out without fitting
# them, and still returns the exact winner of every size.


# %% tags=["solution"]
def plot_errors(errors, ylabel, mark_best=True):
    """The whole curve, and a close-up of its larger sizes."""
    _, (whole, close) = plt.subplots(1, 2, figsize=(7.5, 3.3))
    plots.curves(errors, ylabel, ax=whole, mark_best=mark_best).set(title="All sizes")
    start = min(9, errors.idxmin())
    plots.curves(errors.loc[start:], ylabel, ax=close, mark_best=mark_best).set(title="Close-up")
    for ax in (whole, close):
        ax.axhline(NOISE_SD**2, color=plots.INK, linestyle="--", linewidth=0.9)
        ax.margins(y=0.1)
    close.text(p, NOISE_SD**2, "Noise variance", ha="right", va="bottom")


# %% tags=["solution"]
best = islr6.best_subset(X_train, y_train)
train_mse = best.mse(X_train, y_train)
plot_errors(train_mse, "Training MSE", mark_best=False)
show.figure("Training MSE falls at every size. A dashed line marks the noise variance.")

# %% [markdown] tags=["solution"]
# The curve can never rise, and that is a theorem. Take the best model of size $k$ and add any
# predictor with coefficient 0: we have a model of size $k + 1$ with the same error, and the best of
# that size is at least as good.
#
# The dashed line is the noise variance $\sigma^2$, which is the error that the *true* model makes
# on average. Training error can go below it, because least squares fits some of the noise as well.

# %% tags=["answer"]
assert train_mse.is_monotonic_decreasing
show.answer(f"""
    Training MSE falls at every step, from {train_mse[0]:.2f} for the intercept alone to
    {train_mse[p]:.3f} for all {p} predictors. That ends
    {"below" if train_mse[p] < NOISE_SD**2 else "above"} the noise variance of {NOISE_SD**2:g}.
    Training error would always choose the largest model.
""")

# %% [markdown]
# ## (d) Test error
#
# Plot the test MSE of the same models against their size.

# %% [markdown] tags=["solution"]
# Nothing is fitted again. Each model keeps the predictors and the coefficients that it got from the
# training rows, and predicts rows that it has never seen.

# %% tags=["solution"]
test_mse = best.mse(X_test, y_test)
plot_errors(test_mse, "Test MSE")
show.figure("Test MSE by size, with its minimum ringed and the noise variance dashed.")

# %% [markdown] tags=["solution"]
# At first each new predictor is a strong one, and test error falls with training error. Later ones
# are weak or useless. They remove little bias, and each brings the variance of one more estimated
# coefficient, so the curve levels off and typically turns up. Unlike the fall in (c), that turn is
# not guaranteed.

# %% tags=["answer"]
show.answer(f"""
    Test MSE starts at {test_mse[0]:.2f} for the intercept alone, and its lowest value is
    {test_mse.min():.2f}. With all {p} predictors it is {test_mse[p]:.2f}, which is
    {test_mse[p] / train_mse[p]:.1f} times that model's training MSE.
""")

# %% [markdown]
# ## (e) The best size
#
# At which size is test MSE lowest? The exercise is meant to have its minimum strictly between the
# intercept alone and the full model. If yours does not, try another `DATA_SEED`.

# %% tags=["solution"]
size = test_mse.idxmin()
errors = pd.DataFrame({"Training MSE": train_mse, "Test MSE": test_mse}).rename_axis("Size")
show.table(errors.loc[sorted({*range(max(size - 2, 0), min(size + 2, p) + 1), len(real), p})])

# %% tags=["answer"]
where = "between the two extremes" if 0 < size < p else "one of the extremes, so try another seed"
show.answer(f"""
    Test MSE is lowest with {show.count(size, "predictor")}, where it is {test_mse[size]:.2f}. That
    size is {where}. The true model has {len(real)} predictors.
""")

# %% [markdown] tags=["solution"]
# ### Aside: how firm is that size?
#
# It belongs to one training set. We can draw others from the same 1000 rows, and see.


# %% tags=["solution"]
def best_size(seed):
    rows, others = Stream(seed, SAMPLE_KIND).split(n, N_TRAIN)
    path = islr6.best_subset(X.iloc[rows], y.iloc[rows])
    return path.mse(X.iloc[others], y.iloc[others]).idxmin()


other_sizes = [best_size(SPLIT_SEED + i) for i in range(1, 21)]
show.say(f"""
    Over the next {len(other_sizes)} seeds for the split, the best size runs from
    {min(other_sizes)} to {max(other_sizes)}, with a median of {np.median(other_sizes):g}.
""")

# %% [markdown] tags=["solution"]
# Remember also that we used the test rows to pick the size, so the winner's test MSE is a little
# optimistic. With real data, choose the size by cross-validation within the training rows, and use
# the test rows once, at the end.

# %% [markdown]
# ## (f) The chosen model against the truth
#
# Compare the coefficients of the model from (e) with the true ones, in a plot. Give its $R^2$ on
# the training rows and on the test rows, each measured against those rows' own mean.

# %% tags=["solution"]
model = best.at(size)
slopes = pd.DataFrame({"True": beta, "Estimated": model.coef[beta.index]})
slopes = slopes.sort_values("True", key=abs, ascending=False, kind="stable")
kept = slopes["Estimated"] != 0

# %% tags=["solution"]
fig, ax = plt.subplots()
ax.bar(slopes.index, slopes["True"], color=plots.GREY, label="True slope")
ax.plot(slopes["Estimated"][kept], "o", markersize=6, label="Estimate")
ax.plot(slopes["Estimated"][~kept], "x", color=plots.RED, ms=6, mew=1.8, label="Left out")
ax.set(xlabel="Predictor, from the strongest true effect to none", ylabel="Slope")
ax.tick_params(axis="x", labelsize=8.5)
ax.grid(False, axis="x")
ax.legend(ncols=3, loc="lower right", bbox_to_anchor=(1, 1))
show.figure("True slopes as bars, in order of size, with the chosen model's estimates as points.")
show.table(slopes.assign(Estimated=slopes["Estimated"].where(kept)), ".3f")

# %% [markdown] tags=["solution"]
# The strong effects, on the left, are found and estimated well. Any trouble is on the right. With
# predictors of variance 1, a slope's standard error is roughly $\sigma / \sqrt{n_{\text{train}}}$.
# A true slope that is not much larger than this looks just like a zero, and the search cannot let
# in the one kind without risking the other. So the model that predicts best need not be the true
# one.

# %% tags=["solution"]
missed = real[~kept[real.index]]
missing = "It misses no real effect."
if len(missed):
    missing = f"It misses {show.names(missed.index)}. The largest slope missed is "
    missing += f"{missed.abs().max():.3f} in size."
spurious = (beta[model.predictors] == 0).sum()
off_by = (slopes["Estimated"] - slopes["True"])[kept].abs().mean()
test_r2 = 1 - test_mse[size] / y_test.var(ddof=0)

# %% tags=["answer"]
show.answer(f"""
    The model has {len(real) - len(missed)} of the {len(real)} real predictors and
    {spurious or "none"} of the {p - len(real)} useless ones. {missing} The slopes that it
    keeps are off by {off_by:.3f} on average, where a
    standard error is roughly {NOISE_SD / N_TRAIN**0.5:.2f}. Its R² is {model.r2:.4f} on the
    training rows and {test_r2:.4f} on the test rows.
""")

# %% [markdown]
# ## (g) Distance from the true slopes
#
# Let $\hat\beta^{(k)}$ be the 20 slopes of the best model of size $k$, with zeros for the
# predictors that it leaves out. Plot the distance
#
# $$
# \lVert \hat\beta^{(k)} - \beta \rVert
# = \sqrt{\sum_{j=1}^{p} \bigl(\hat\beta_j^{(k)} - \beta_j\bigr)^2}
# $$
#
# against $k$. How does it compare with the test MSE in (d)?

# %% tags=["solution"]
distance = np.sqrt(((best.coef[beta.index] - beta) ** 2).sum(axis=1))

plots.curves(distance, "Distance from the true slopes").set_ylim(bottom=0)
show.figure("Distance from the true slopes by size, with its minimum ringed.")

# %% [markdown] tags=["solution"]
# This looks much like the test error, and we can see why. For a new row $x$ with response
# $x^\top\beta + \varepsilon$, a fitted model makes the error
#
# $$
# \varepsilon - \hat\beta_0 - x^\top(\hat\beta - \beta).
# $$
#
# Square it and average over new rows. The noise and the predictors have mean zero and are
# independent, so all the cross terms vanish. Each predictor has variance 1, which leaves
#
# $$
# \text{expected test MSE} = \sigma^2 + \hat\beta_0^2 + \lVert \hat\beta - \beta \rVert^2.
# $$
#
# The true intercept is zero, so $\hat\beta_0^2$ is typically small. Test error is then little more
# than the noise variance plus the squared distance. Let us set this formula beside what we
# measured.

# %% tags=["solution"]
expected = NOISE_SD**2 + best.coef["Intercept"] ** 2 + distance**2
both = pd.DataFrame({"Measured on the test rows": test_mse, "From the formula": expected})

fig, (whole, close) = plt.subplots(1, 2, figsize=(7.5, 3.5))
plots.curves(both, "Test MSE", ax=whole, mark_best=False).set(title="All sizes")
plots.curves(both.loc[9:], "Test MSE", ax=close, mark_best=False).set(title="Close-up")
close.get_legend().remove()
show.figure("Measured test MSE and the formula's expected test MSE follow each other by size.")

# %% [markdown] tags=["solution"]
# The gap between the curves is the luck of this particular test set, so their minima need not fall
# at the same size.
#
# The close link depends on our predictors being uncorrelated and equally spread. If they have
# covariance matrix $\Sigma$, the last term becomes
# $(\hat\beta - \beta)^\top \Sigma (\hat\beta - \beta)$. Errors in the slopes of correlated
# predictors can then cancel, and a model can predict well with slopes that are far from the truth.
# [Exercise 5](ex05_correlated_predictors.ipynb) has the extreme case.

# %% tags=["answer"]
nearest = distance.idxmin()
compared = "the same size as" if nearest == size else f"against {size} for"
show.answer(f"""
    The distance is lowest with {show.count(nearest, "predictor")}, {compared} test MSE. It is
    {distance[nearest]:.3f} there, and {distance[p]:.3f} for the full model. The two curves move
    together because the predictors are independent with variance 1, so expected test MSE is the
    noise variance plus the squared distance plus the squared intercept. At size {nearest} this
    comes to {expected[nearest]:.2f}, and we measured {test_mse[nearest]:.2f}.
""")

# %% [markdown] tags=["solution"]
# ### Trap: twenty errors for a thousand rows
#
# In R it is easy to write `rnorm(p)` for the errors where `rnorm(n)` was meant. NumPy would refuse
# to add 20 numbers to 1000. R *recycles* them instead, using the same 20 over and over, and since
# 20 divides 1000 it gives no warning. We imitate that with `np.tile`, on data seed 1 and split
# seed 2.

# %% tags=["solution"]
stream = Stream(1)
X_1, beta_1 = draw_model(stream)
independent = stream.rnorm(n, sd=3)
noises = {"1000 errors": independent, "20 errors, recycled": np.tile(independent[:p], n // p)}
rows, others = Stream(2, "Rounding").split(n, 100)

fig, panels = plt.subplots(2, 1, figsize=(7.5, 3.8), sharex=True, sharey=True)
for ax, (name, noise) in zip(panels, noises.items(), strict=True):
    ax.plot(range(1, 101), noise[:100], "o-", linewidth=0.8, markersize=3)
    ax.set(title=name, xlabel="Row", ylabel="Error")
    ax.label_outer()
show.figure("The first 100 errors. The recycled ones repeat the same pattern every 20 rows.")

# %% [markdown] tags=["solution"]
# The two series agree for 20 rows, and then the lower one starts again. We put each through the
# whole exercise.


# %% tags=["solution"]
def outcome(noise):
    response = X_1 @ beta_1 + noise
    path = islr6.best_subset(X_1.iloc[rows], response.iloc[rows])
    mse = path.mse(X_1.iloc[others], response.iloc[others])
    return {
        "Distinct errors": len(set(noise)),
        "Their mean": noise.mean(),
        "Their SD": noise.std(),
        "Best size": mse.idxmin(),
        "Test MSE": mse.min(),
        "Slope of X1": path.coef.loc[mse.idxmin(), "X1"],
    }


# %% tags=["solution"]
outcomes = pd.DataFrame([outcome(noise) for noise in noises.values()], index=list(noises))
show.table(outcomes)
show.say(f"""
    With recycled errors the best size comes out as {outcomes["Best size"].iloc[1]} instead of
    {outcomes["Best size"].iloc[0]}, the slopes change too, and nothing in the results looks
    odd. But the errors are no longer independent: all the rows, for training and for testing, share
    the luck of the same {p} draws. These are not data from the model that we set out to study.
    After any simulation, check the length of what you drew.
""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# - The training error of the best subset never rises with its size, so it cannot choose a size.
# - Test error typically falls and then rises, and where it turns varies from one training set to
#   the next.
# - The model that predicts best need not be the true one. A weak effect can cost more to find and
#   estimate than it is worth.
# - With uncorrelated predictors of equal variance, predicting well and estimating the slopes well
#   are nearly the same thing.
#
# [Exercise 11](ex11_boston_crime.ipynb) chooses a model for real data, with no truth to consult.
