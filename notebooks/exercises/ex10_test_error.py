# %% [markdown]
# # Exercise 10: training error and test error
#
# How does a model's error change as we give it more predictors? In this exercise we simulate the
# data, so we can measure the error on plenty of fresh rows, and hold the estimated coefficients up
# against the true ones.
#
# You need [best subset selection](../labs/hitters_subsets.ipynb).

# %% [markdown] tags=["solution"]
# For code to hand in, see this exercise [in scikit-learn](../scikit-learn/ex10_test_error.ipynb) or
# [in R](../R/ex10_test_error.R).

# %% [markdown]
# ## Set-up
#
# The set-up makes all the random draws. `X` holds 20 independent standard normal predictors, `beta`
# their true slopes, of which four are set to zero, and `noise` an error for each row. It also
# divides the row numbers at random into `train` and `test`. The book leaves these draws to you.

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

n, p = 1000, 20
names = [f"X{j}" for j in range(1, p + 1)]


def draw(seed, noise_sd):
    stream = Stream(seed)
    X = pd.DataFrame(stream.rnorm(n * p).reshape((n, p), order="F"), columns=names)
    beta = pd.Series(stream.rnorm(p, mean=1, sd=2), index=names)
    beta[["X2", "X9", "X14", "X17"]] = 0
    return X, beta, stream.rnorm(n, sd=noise_sd)


X, beta, noise = draw(DATA_SEED, NOISE_SD)
train, test = Stream(SPLIT_SEED, SAMPLE_KIND).split(n, N_TRAIN)


# %% [markdown]
# ## (a) Simulate the data
#
# Make $n = 1000$ rows with $p = 20$ predictors from the model $Y = X\beta + \varepsilon$, where
# some of the slopes are exactly zero. Build the response from the set-up's `X`, `beta` and
# `noise`, or from your own in their place.

# %% [markdown] tags=["solution"]
# Each response is its row of predictors times the slopes, plus that row's own error. The predictors
# with a slope of zero are in the table, but they have nothing to do with the response. We call
# those **useless**, and the others **real**.

# %% tags=["solution"]
y = X @ beta + noise
real = beta[beta != 0]

# %% part="10a" tags=["answer"]
show.answer(f"""
    Of the {p} predictors, {len(real)} have a real effect, and those differ widely in strength. The
    largest slope is {real.abs().max():.3f} in size and the smallest {real.abs().min():.3f}, beside
    noise with a standard deviation of {NOISE_SD:g}.
""")

# %% [markdown]
# ## (b) Split the rows
#
# Split the data into a small training set and a large test set. Use the set-up's `train` and
# `test`, or put your own in their place.

# %% tags=["solution"]
X_train, y_train = X.iloc[train], y.iloc[train]
X_test, y_test = X.iloc[test], y.iloc[test]

# %% part="10b" tags=["answer"]
show.answer(f"""
    We fit on {len(train)} rows and test on {len(test)}. A small training set makes overfitting easy
    to see, and a large test set measures it well.
""")

# %% [markdown]
# ## (c) Training error
#
# On the training rows, find the best subset of each size. Plot its training mean squared error
# (MSE) against the size.

# %% [markdown] tags=["solution"]
# A model with one more predictor can always give it the slope 0. So the best model of each size
# fits the training rows at least as well as the one before, and the curve can never rise.

# %% tags=["solution"]
best = islr6.best_subset(X_train, y_train)
train_mse = best.mse(X_train, y_train)


# %% tags=["solution", "hide-input"]
def plot_errors(errors, ylabel, mark_best=True):
    _, (whole, close) = plt.subplots(1, 2, figsize=(7.5, 3.3))
    plots.curves(errors, ylabel, whole, mark_best=False).set(title="All sizes")
    plots.curves(errors.loc[min(9, errors.idxmin()) :], ylabel, close, mark_best)
    close.set(title="Close-up")
    for ax in (whole, close):
        ax.axhline(NOISE_SD**2, color=plots.INK, linestyle="--", linewidth=0.9)


plot_errors(train_mse, "Training MSE", mark_best=False)
show.figure("Training MSE falls at every size. A dashed line marks the noise variance.")

# %% [markdown] tags=["solution"]
# The dashed line is the variance of the noise, $\sigma^2$, which is the error that even the true
# slopes make on average. No model can expect to beat it on new rows, so a training error below the
# line is too good to be true. Least squares gets there by fitting some of the noise.

# %% part="10c" tags=["answer"]
show.answer(f"""
    The training MSE falls at every step, so it would always choose the largest model. With all {p}
    predictors it is {train_mse[p]:.3f}, where the noise variance is {NOISE_SD**2:g}.
""")


# %% [markdown]
# ## (d) Test error
#
# Plot the test MSE of the same models against their size.

# %% [markdown] tags=["solution"]
# Nothing is fitted again. Each model keeps the predictors and the slopes that it got from the
# training rows, and predicts rows that it has never seen.

# %% tags=["solution"]
test_mse = best.mse(X_test, y_test)
size = test_mse.idxmin()

# %% tags=["solution", "hide-input"]
plot_errors(test_mse, "Test MSE")
show.figure("Test MSE by size. It falls steeply at first, and its lowest point is ringed.")

# %% [markdown] tags=["solution"]
# The first predictors to enter are the strong ones, and each removes a lot of bias. Later ones are
# weak or useless. They remove little bias, and each brings the variance of one more estimated
# slope.

# %% part="10d" tags=["answer"]
show.answer(f"""
    The test MSE falls from {test_mse[0]:.2f} with no predictors to {test_mse[size]:.2f} with
    {size}. With all {p} it is {test_mse[p]:.2f}. A steep fall and a slight rise are typical,
    because a strong predictor left out costs far more than a useless one let in.
""")

# %% [markdown]
# ## (e) The best size
#
# At which size is the test MSE lowest? Comment on the result. If it is lowest with no predictors or
# with all of them, the book asks you to draw other data until it is not.

# %% [markdown] tags=["solution"]
# We might hope that the best size is the true one. To see why it need not be, we also fit the true
# model, which is least squares on just the real predictors. Only in a simulation can we do that.

# %% tags=["solution"]
true_model = islr6.least_squares(X_train[real.index], y_train)
models = {
    f"Best subset of size {size}": best.at(size),
    f"Best subset of the true size, {len(real)}": best.at(len(real)),
    "The true model": true_model,
    "All predictors": best.at(p),
}

# %% tags=["solution", "hide-input"]
table = pd.DataFrame(columns=["Real predictors", "Training MSE", "Test MSE"])
for name, m in models.items():
    table.loc[name] = real.index.isin(m.predictors).sum(), m.rss / N_TRAIN, m.mse(X_test, y_test)
show.table(table, {"Real predictors": ".0f"})

# %% [markdown] tags=["solution"]
# The first column counts the real predictors in each model. The search picks what fits the training
# rows best, and a useless predictor that happens to match the noise can fit them better than a weak
# real one. So the best subset of the true size is seldom the true model, and it can be better to
# stop before the weak predictors altogether.
#
# The winning size belongs to one training set, so we draw twenty others from the same rows.

# %% tags=["solution"]
other_sizes = []
for seed in range(SPLIT_SEED + 1, SPLIT_SEED + 21):
    fit_rows, test_rows = Stream(seed, SAMPLE_KIND).split(n, N_TRAIN)
    path = islr6.best_subset(X.iloc[fit_rows], y.iloc[fit_rows])
    other_sizes.append(path.mse(X.iloc[test_rows], y.iloc[test_rows]).idxmin())

# %% part="10e" tags=["answer"]
where = "between the two extremes" if 0 < size < p else "an extreme, so try another `DATA_SEED`"
show.answer(f"""
    The test MSE is lowest at size {size}, where it is {test_mse[size]:.2f}. That size is {where}.
    The true model has {len(real)} predictors and scores {true_model.mse(X_test, y_test):.2f}. The
    best size is partly luck: twenty other training sets choose from {min(other_sizes)} to
    {max(other_sizes)}.
""")


# %% [markdown]
# ## (f) The chosen model against the truth
#
# How does the model from (e) compare with the true one? Comment on its coefficients, and give its
# $R^2$ on the training rows and on the test rows.

# %% [markdown] tags=["solution"]
# With predictors of variance 1, a slope's standard error is roughly $\sigma$ over the square root
# of the number of training rows. A true slope that is not much larger than this looks just like a
# zero.

# %% tags=["solution"]
model = best.at(size)
slopes = pd.DataFrame({"True": beta, "Estimated": model.coef[names]})
standard_error = NOISE_SD / np.sqrt(N_TRAIN)
test_r2 = 1 - test_mse[size] / y_test.var(ddof=0)

# %% tags=["solution", "hide-input"]
slopes = slopes.sort_values("True", key=abs, ascending=False, kind="stable")
kept = slopes["Estimated"] != 0
fig, ax = plt.subplots()
ax.axhspan(-2 * standard_error, 2 * standard_error, color=plots.ORANGE, alpha=0.15, lw=0)
ax.bar(slopes.index, slopes["True"], color=plots.GREY, label="True slope")
ax.plot(slopes["Estimated"][kept], "o", markersize=6, label="Estimate")
ax.plot(slopes["Estimated"][~kept], "x", color=plots.RED, ms=6, mew=1.8, label="Left out")
ax.set(xlabel="Predictor, from the strongest true effect to none", ylabel="Slope")
ax.tick_params(axis="x", labelsize=8.5)
ax.legend(ncols=3, loc="lower right", bbox_to_anchor=(1, 1))
show.figure("True slopes as bars, in order of size, with the chosen model's estimates as points.")
show.table(slopes.assign(Estimated=slopes["Estimated"].where(kept)), ".3f")

# %% [markdown] tags=["solution"]
# The shaded band reaches two standard errors each way. The bars that end far outside it are found
# and estimated well, and those that end in or near it are a matter of luck.

# %% part="10f" tags=["answer"]
found, missed = kept[real.index].sum(), beta[~kept].abs()
show.answer(f"""
    The model has {found} of the {len(real)} real predictors and {size - found} of the
    {p - len(real)} useless ones. It gets the strong effects right: the largest slope that it leaves
    out is {max(missed, default=0):.2f} in size. Its R² is {model.r2:.4f} on the training rows and
    {test_r2:.4f} on the test rows. The first tends to be higher, because the model was fitted to
    those rows.
""")


# %% [markdown]
# ## (g) Distance from the true slopes
#
# Let $\hat\beta$ be the 20 slopes of the best model of some size, with zeros for the predictors
# that it leaves out. Plot its distance from the true slopes,
#
# $$
# \lVert \hat\beta - \beta \rVert
# = \sqrt{\sum_{j=1}^{p} \bigl(\hat\beta_j - \beta_j\bigr)^2},
# $$
#
# against the size. How does this plot compare with the one in (d)?

# %% [markdown] tags=["solution"]
# A prediction is wrong for two reasons: the new row's noise, and the errors in the slopes. Our
# predictors are independent, with mean 0 and variance 1. So each slope's error adds its own square
# to the MSE, and so does the intercept's, whose true value is 0:
#
# $$
# \text{test MSE} \approx \sigma^2 + \hat\beta_0^2 + \lVert \hat\beta - \beta \rVert^2.
# $$
#
# The intercept's share is small, so the two plots should have the same shape.

# %% tags=["solution"]
distance = np.sqrt(((best.coef[names] - beta) ** 2).sum(axis=1))
by_formula = NOISE_SD**2 + best.coef["Intercept"] ** 2 + distance**2

# %% tags=["solution", "hide-input"]
fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 3.4))
plots.curves(distance, "Distance from the true slopes", ax=left).set_ylim(bottom=0)
both = pd.DataFrame({"Measured": test_mse, "From the formula": by_formula})
plots.curves(both.loc[min(9, size) :], "Test MSE (close-up)", ax=right, mark_best=False)
show.figure("The distance by size, beside the measured test MSE and the formula's.")

# %% [markdown] tags=["solution"]
# On the right, the formula follows the measured error. The gap between them is the luck of this
# test set, which on other draws can put the two minima a few sizes apart.
#
# The close link needs uncorrelated predictors. With correlated ones, errors in the slopes can
# cancel, and a model can predict well with slopes that are far from the truth. [Exercise
# 5](ex05_correlated_predictors.ipynb) has the extreme case.

# %% part="10g" tags=["answer"]
show.answer(f"""
    The two plots have the same shape, because here the test MSE is about the noise variance plus
    the squared distance. The distance is lowest at size {distance.idxmin()}, where it is
    {distance.min():.3f}, and the test MSE at size {size}.
""")


# %% [markdown] tags=["solution"]
# ### Trap: twenty errors for a thousand rows
#
# In R it is easy to write `rnorm(p)` for the errors where `rnorm(n)` was meant. NumPy would refuse
# to add 20 numbers to 1000. R *recycles* them instead, using the same 20 over and over, and since
# 20 divides 1000 it gives no warning. We imitate that, with the set-up's original seeds.

# %% tags=["solution", "hide-input"]
X_1, beta_1, noise_1 = draw(1, 3)
fit_rows, test_rows = Stream(2, "Rounding").split(n, 100)
noises = {"1000 errors": noise_1, "20 errors, recycled": np.tile(noise_1[:p], n // p)}

table = pd.DataFrame(columns=["Best size", "Test MSE"])
for name, errors in noises.items():
    response = X_1 @ beta_1 + errors
    path = islr6.best_subset(X_1.iloc[fit_rows], response.iloc[fit_rows])
    mse = path.mse(X_1.iloc[test_rows], response.iloc[test_rows])
    table.loc[name] = mse.idxmin(), mse.min()
show.table(table, {"Best size": ".0f"})

# %% [markdown] tags=["solution"]
# The best size changes, and nothing in the results looks odd. But the errors are no longer
# independent, so these are not data from the model that we set out to study. After any simulation,
# check the length of what you drew.

# %% [markdown] tags=["solution"]
# ### Aside: R's digits
#
# With the published seeds, the [R script](../R/ex10_test_error.R) has the same data and training
# rows, and gets the same figures. It draws the rows after `RNGkind(sample.kind = "Rounding")`.
# Without that line, R picks other rows, and may find another best size.

# %% [markdown] tags=["solution"]
# ## Recap
#
# - The training error of the best subset never rises with its size, so it cannot choose a size.
# - Test error typically falls steeply and then rises a little. Where it turns varies from one
#   training set to the next.
# - A search finds the strong effects. It cannot tell a weak effect from none, so do not expect it
#   to find the true model.
# - We used the test rows to pick the size, which flatters the winner. With real data, pick it by
#   cross-validation, and use the test rows once, at the end.
#
# [Exercise 11](ex11_boston_crime.ipynb) chooses a model for real data, with no truth to consult.
