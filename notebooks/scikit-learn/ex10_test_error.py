# %% [markdown]
# # Exercise 10 in scikit-learn: training error and test error
#
# Each predictor that we add makes a model fit its training rows better. We simulate data to see
# when it stops predicting new rows better. Every cell uses standard libraries only, so you can
# paste it into a notebook of your own.
#
# The [main lesson](../exercises/ex10_test_error.ipynb) explains the ideas, and there is an
# [R script](../R/ex10_test_error.R) too. Those two simulate other data, with R's random numbers,
# so their digits differ from ours.

# %% tags=["parameters"]
DATA_SEED = 1
SPLIT_SEED = 1
N_TRAIN = 100
N_ZERO = 10
NOISE_SD = 3

# %%
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import train_test_split

sns.set_palette("colorblind")
plt.rc("figure", figsize=(7.5, 3.8), autolayout=True)

# %% [markdown]
# ## (a) Simulate the data
#
# Make $n = 1000$ rows with $p = 20$ predictors from the model $Y = X\beta + \varepsilon$, where
# some of the slopes in $\beta$ are exactly zero.

# %% tags=["solution"]
n, p = 1000, 20
rng = np.random.default_rng(DATA_SEED)
X = pd.DataFrame(rng.normal(size=(n, p)), columns=[f"X{j}" for j in range(1, p + 1)])
beta = pd.Series(rng.normal(loc=1, scale=2, size=p), index=X.columns)
beta.iloc[rng.choice(p, size=N_ZERO, replace=False)] = 0
noise = rng.normal(scale=NOISE_SD, size=n)
y = X @ beta + noise
real = beta[beta != 0]

# %% tags=["answer"]
print(f"""Answer (a). Of the {p} independent normal predictors, {len(real)} have a real effect:
{", ".join(real.index)}.
Their slopes run from {real.abs().min():.2f} to {real.abs().max():.2f} in size.
The noise has a standard deviation of {NOISE_SD:g}.""")

# %% [markdown]
# ## (b) Split the rows
#
# Keep 100 rows for training, and the other 900 for testing.

# %% tags=["solution"]
X_train, X_test, y_train, y_test = train_test_split(
    X, y, train_size=N_TRAIN, random_state=SPLIT_SEED
)

# %% tags=["answer"]
print(f"""Answer (b). We have {len(X_train)} rows to train on and {len(X_test)} to test on.
The small training set leaves room to overfit, and the large test set measures that well.""")

# %% [markdown]
# ## (c) Training error
#
# Run best subset selection on the training set. Plot the training mean squared error (MSE) of the
# best model of each size.

# %% [markdown] tags=["solution"]
# scikit-learn has no best subset search, and calling `LinearRegression` on each of the $2^{20}$
# subsets would take many minutes. We can still try them all in seconds.
#
# Centre the data, which takes care of the intercept, and compute $G = X^\top X$ and
# $c = X^\top y$ once. The slopes $b$ of a subset $S$ solve $G_{SS} b = c_S$, which uses only that
# subset's rows and columns. Its residual sum of squares (RSS) is $y^\top y - b^\top c_S$, so the
# best subset is the one with the largest $b^\top c_S$. The indexing with `None` below cuts out
# $G_{SS}$ for many subsets at once, and NumPy solves that whole stack of systems in one call.


# %% tags=["solution"]
def best_subset(X, y, size):
    """The names of the `size` columns with the lowest RSS, found by trying every subset."""
    centred = (X - X.mean()).to_numpy()
    G, c = centred.T @ centred, centred.T @ (y - y.mean()).to_numpy()
    subsets = np.array(list(combinations(range(X.shape[1]), size)))
    explained = []
    for S in np.array_split(subsets, 50):  # in batches, to save memory; a row of S is a subset
        slopes = np.linalg.solve(G[S[:, :, None], S[:, None, :]], c[S][:, :, None])
        explained.append((slopes[:, :, 0] * c[S]).sum(axis=1))
    return list(X.columns[subsets[np.concatenate(explained).argmax()]])


# %% [markdown] tags=["solution"]
# We run the search at each size, and fit the twenty winners in the usual way.

# %% tags=["solution"]
sizes = range(1, p + 1)
subsets = {size: best_subset(X_train, y_train, size) for size in sizes}
models = {size: LinearRegression().fit(X_train[subsets[size]], y_train) for size in sizes}


def mse_by_size(X, y):
    return pd.Series({k: mean_squared_error(y, models[k].predict(X[subsets[k]])) for k in sizes})


train_mse = mse_by_size(X_train, y_train)

# %% tags=["solution"] alt="Training MSE by size. It falls at every step, and then levels off."
fig, ax = plt.subplots()
ax.plot(train_mse, marker=".", label="Training MSE")
ax.axhline(NOISE_SD**2, color="gray", linestyle=":", label="Variance of the noise")
ax.set(xlabel="Number of predictors", ylabel="MSE", xticks=sizes)
ax.legend()
plt.show()

# %% tags=["answer"]
print(f"""Answer (c). The training MSE falls at every step, so it cannot choose a size.
It is {train_mse[1]:#.4g} with 1 predictor, {train_mse[10]:#.4g} with 10,
and {train_mse[p]:#.4g} with all {p}.
It can never rise, because a larger model can copy a smaller one.
No model can expect to beat the noise variance, {NOISE_SD**2:g}, on new rows.""")

# %% [markdown]
# ## (d) Test error
#
# Plot the test MSE of the same models.

# %% tags=["solution"]
test_mse = mse_by_size(X_test, y_test)
best_size = test_mse.idxmin()

# %% tags=["solution"] alt="Both errors by size. A dashed line marks the lowest test MSE."
fig, (whole, close) = plt.subplots(1, 2)
for ax in (whole, close):
    ax.plot(train_mse, marker=".", label="Training MSE")
    ax.plot(test_mse, marker=".", label="Test MSE")
    ax.axhline(NOISE_SD**2, color="gray", linestyle=":", label="Variance of the noise")
    ax.axvline(best_size, color="gray", linestyle="--", label="Lowest test MSE")
    ax.set(xlabel="Number of predictors", ylabel="MSE", xticks=[1, 5, 10, 15, 20])
whole.set(title="The whole curves")
close.set(title="Close up", ylim=(0.9 * train_mse.min(), 1.4 * test_mse.min()))
whole.legend(framealpha=1)
plt.show()

# %% tags=["answer"]
print(f"""Answer (d). The test MSE is {test_mse[1]:#.4g} with 1 predictor,
{test_mse[10]:#.4g} with 10, and {test_mse[p]:#.4g} with all {p}.
That last is {test_mse[p] / test_mse.min() - 1:.1%} above its lowest point.
A steep fall and a slight rise are typical. The first predictors are the strong ones,
and the last ones fit noise in the training rows, which does not repeat in the test rows.""")

# %% [markdown]
# ## (e) The best size
#
# At which size is the test MSE lowest? Comment on it. If the lowest is at either end, change the
# simulation until it lies in between.

# %% [markdown] tags=["solution"]
# We set the winner beside the full model, and beside least squares on exactly the real predictors,
# which only a simulation can know.

# %% tags=["solution"]
candidates = {"Best size": subsets[best_size], "Full": X.columns, "True": real.index}
rows = {}
for name, columns in candidates.items():
    model = LinearRegression().fit(X_train[columns], y_train)
    rows[name] = {
        "Predictors": len(columns),
        "Test MSE": mean_squared_error(y_test, model.predict(X_test[columns])),
        "Training R²": model.score(X_train[columns], y_train),
        "Test R²": model.score(X_test[columns], y_test),
    }
results = pd.DataFrame.from_dict(rows, orient="index")
results.round(4)

# %% tags=["answer"]
where = "between the two extremes" if 1 < best_size < p else "an extreme, so change DATA_SEED"
print(f"""Answer (e). The test MSE is lowest at size {best_size}, where it is {test_mse.min():#.4g}.
That size is {where}.
The full model scores {test_mse[p]:#.4g}, although it has the best training R².
The {len(real)} true predictors score {results["Test MSE"]["True"]:#.4g}.
We used the test rows to choose the size, so the winner's error is a little optimistic.""")

# %% [markdown]
# ## (f) The chosen model against the truth
#
# Compare the model of that size with the one that made the data, and comment on its coefficients.

# %% tags=["solution"]
slopes = pd.DataFrame(
    {size: pd.Series(models[size].coef_, index=subsets[size]) for size in sizes}, index=X.columns
).fillna(0)
kept = slopes[best_size] != 0
missed, false = X.columns[~kept & (beta != 0)], X.columns[kept & (beta == 0)]

# %% tags=["solution"] alt="True and estimated slopes as pairs of bars. The long bars match well."
ax = pd.DataFrame({"True": beta, "Estimated": slopes[best_size]}).plot.bar(width=0.8)
ax.axhline(0, color="gray", linewidth=0.8)
ax.set(xlabel="Predictor", ylabel="Slope")
plt.show()

# %% [markdown] tags=["solution"]
# A true bar that stands alone is a real predictor that the model missed. An estimated bar that
# stands alone is one that got in by chance.

# %% tags=["answer"]
print(f"""Answer (f). The model finds {len(real) - len(missed)} of the {len(real)} real predictors.
It keeps {", ".join(subsets[best_size])}.
Real, but left out: {", ".join(missed) or "none"}.
Kept, but not real: {", ".join(false) or "none"}.
The worst slope is out by {(slopes[best_size] - beta).abs().max():.2f},
and the largest true one is {real.abs().max():.2f} in size.
With this much noise and so few rows, a faint slope and a zero slope look alike.""")

# %% [markdown]
# ## (g) Distance from the true slopes
#
# Let $\hat\beta^r_j$ be the slope of predictor $j$ in the best model of size $r$. Plot
#
# $$
# \sqrt{\sum_{j=1}^p (\beta_j - \hat\beta^r_j)^2}
# $$
#
# against $r$, and compare the plot with the test MSE in (d).

# %% tags=["solution"]
distance = np.sqrt((slopes.sub(beta, axis=0) ** 2).sum())

# %% tags=["solution"] alt="The distance by size, and test MSE against its square: nearly a line."
fig, (left, right) = plt.subplots(1, 2)
left.plot(distance, marker=".", color="C2")
left.axvline(distance.idxmin(), color="gray", linestyle="--", label="Lowest distance")
left.set(xlabel="Number of predictors", ylabel="Distance", xticks=[1, 5, 10, 15, 20])
left.legend(framealpha=1)
right.scatter(distance**2, test_mse, s=15, color="C1", label="One model")
right.axline((0, NOISE_SD**2), slope=1, color="gray", label="Noise variance + distance²")
right.set(xlabel="Distance²", ylabel="Test MSE")
right.legend()
plt.show()

# %% [markdown] tags=["solution"]
# On the right, the models lie close to a straight line. Our predictors are independent with
# variance 1, so an error in one slope adds its square to the expected test MSE. Apart from a small
# error in the intercept, that MSE is the variance of the noise plus the squared distance.

# %% tags=["answer"]
print(f"""Answer (g). The two curves have the same shape, so better slopes give better predictions.
The distance is lowest at size {distance.idxmin()}, where it is {distance.min():#.4g}.
The test MSE is lowest at size {best_size}.
With correlated predictors the link would be weaker, since wrong slopes can cancel.""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# - Training error always favours the largest model, so it cannot choose the size.
# - Test error falls while real signal comes in, and rises when only noise is left to fit.
# - Even a search of every subset finds the best fit to the training rows, and not the true model.
#
# Next is [exercise 11](ex11_boston_crime.ipynb).
