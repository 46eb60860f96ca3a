# %% [markdown]
# # Exercise 11 in scikit-learn: crime in Boston
#
# We predict the crime rate of Boston's census tracts with the chapter's methods, and then propose
# a model. Once the data are loaded, every cell uses standard libraries only, so you can paste it
# into a notebook of your own.
#
# The [main lesson](../exercises/ex11_boston_crime.ipynb) explains the ideas, and there is an
# [R script](../R/ex11_boston_crime.R) too. They average over ten other sets of folds, so their
# digits and chosen sizes differ a little from ours.

# %% tags=["parameters"]
FOLD_SEED = 1

# %%
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import validate_data

sns.set_palette("colorblind")
plt.rc("figure", figsize=(7.5, 3.8), autolayout=True)

# %%
import islr6

boston = islr6.load("Boston")
# With the book's package, use ISLP.load_data("Boston") in place of the two lines above.
# To use the book's file, replace them with this one:
# boston = pd.read_csv("Boston.csv", index_col=0)

# %% [markdown]
# The response is `crim`, the crime rate per head, and all the other columns are predictors.

# %%
X = boston.drop(columns="crim")
y = boston["crim"]
print(f"{len(X)} tracts and {X.shape[1]} predictors")

# %% [markdown]
# ## (a) Try the methods
#
# Try some of the chapter's methods, such as best subset selection, the lasso, ridge regression and
# PCR. Present the results and discuss them.

# %% [markdown] tags=["solution"]
# scikit-learn has no best subset search, so we write one. On centred data, the slopes $b$ of a
# subset $S$ solve $G_{SS} b = c_S$, where $G = X^\top X$ and $c = X^\top y$. The subset with the
# largest $b^\top c_S$ has the lowest residual sum of squares (RSS), and NumPy solves for all the
# subsets in one call. [Exercise 10](ex10_test_error.ipynb) explains the code.
#
# A class with `fit` and `predict` can go wherever scikit-learn's own models go. Cross-validation
# then repeats the search inside each fold, so the held-out rows never help to choose the subset.


# %% tags=["solution"]
class BestSubset(RegressorMixin, BaseEstimator):
    """Least squares on the `size` columns that give the lowest RSS."""

    def __init__(self, size=1):
        self.size = size

    def fit(self, X, y):
        X, y = validate_data(self, X, y)
        centred = X - X.mean(axis=0)
        G, c = centred.T @ centred, centred.T @ (y - y.mean())
        S = np.array(list(combinations(range(X.shape[1]), self.size)))  # a row for each subset
        slopes = np.linalg.solve(G[S[:, :, None], S[:, None, :]], c[S][:, :, None])[:, :, 0]
        best = (slopes * c[S]).sum(axis=1).argmax()
        self.coef_ = np.zeros(X.shape[1])
        self.coef_[S[best]] = slopes[best]
        self.intercept_ = y.mean() - X.mean(axis=0) @ self.coef_
        return self

    def predict(self, X):
        return validate_data(self, X, reset=False) @ self.coef_ + self.intercept_


# %% [markdown] tags=["solution"]
# Each method goes in a pipeline behind a scaler, so that each fold is scaled by its own training
# rows. All of them are tuned on the same ten folds, by their mean squared error (MSE). scikit-learn
# scores by the negative of the MSE, so we change the sign back.
#
# Its name for the penalty $\lambda$ is `alpha`. `Ridge` adds its penalty to the RSS, as the book
# does, but `Lasso` adds its own to the RSS divided by $2n$, so the two need different grids. The
# summary has [a table of the units](../../docs/summary.md#the-units-of-λ).

# %% tags=["solution"]
folds = KFold(10, shuffle=True, random_state=FOLD_SEED)


def scaled(*steps):
    return Pipeline([("scale", StandardScaler()), *steps])


def tune(pipeline, grid):
    return GridSearchCV(pipeline, grid, cv=folds, scoring="neg_mean_squared_error").fit(X, y)


def fold_mse(model, columns):
    return -cross_val_score(model, columns, y, cv=folds, scoring="neg_mean_squared_error")


# %% tags=["solution"]
sizes = range(1, X.shape[1] + 1)
ridge_alphas = np.logspace(-2, 3, 21)
lasso_alphas = np.logspace(-3, 0.5, 15)
lasso = Lasso(tol=1e-12, max_iter=100_000)  # lets the solver finish
searches = {
    "Best subset": tune(scaled(("model", BestSubset())), {"model__size": sizes}),
    "Ridge": tune(scaled(("model", Ridge())), {"model__alpha": ridge_alphas}),
    "Lasso": tune(scaled(("model", lasso)), {"model__alpha": lasso_alphas}),
    "PCR": tune(
        scaled(("pca", PCA()), ("model", LinearRegression())), {"pca__n_components": sizes}
    ),
    "PLS": tune(scaled(("model", PLSRegression(scale=False))), {"model__n_components": sizes}),
}
for name, search in searches.items():
    [(parameter, best)] = search.best_params_.items()
    print(f"{name}: {parameter.split('__')[1]} = {best:.3g}")

# %% tags=["solution"] alt="Cross-validated MSE of five methods. All reach about the same floor."
fig, axes = plt.subplots(2, 3, figsize=(7.5, 5), sharey=True)
for ax, (name, search) in zip(axes.flat, searches.items(), strict=False):
    [values], [best] = search.param_grid.values(), search.best_params_.values()
    ax.plot(values, -search.cv_results_["mean_test_score"], marker=".")
    ax.axvline(best, color="gray", linestyle="--")
    if name in ("Ridge", "Lasso"):
        ax.set(title=name, xlabel="Penalty alpha\n(scikit-learn's units)", xscale="log")
    else:
        xlabel = "Predictors" if name == "Best subset" else "Components"
        ax.set(title=name, xlabel=xlabel, xticks=sizes[1::2])
axes[1, 2].remove()
fig.supylabel("Cross-validated MSE")
plt.show()

# %% [markdown] tags=["solution"]
# A dashed line marks each method's lowest error, and all five are at about the same height. Each
# curve gets there as it approaches least squares. Here are the chosen models' slopes, per standard
# deviation of each predictor.

# %% tags=["solution"]
slopes = pd.DataFrame(index=X.columns)
for name, search in searches.items():
    coef = search.best_estimator_["model"].coef_.ravel()
    if name == "PCR":  # its slopes belong to the components
        coef = coef @ search.best_estimator_["pca"].components_
    slopes[name] = coef
slopes.round(2) + 0.0  # adding zero turns -0.0 into 0.0

# %% [markdown] tags=["solution"]
# The methods agree that the largest slope belongs to `rad`, an index of access to the highways. To
# compare their errors we add two yardsticks: least squares on everything, and the mean alone. Some
# folds are hard for every model, so we take each gap from least squares fold by fold. A gap within
# about two of its standard errors (SEs) of zero could well be luck.


# %% tags=["solution"]
def compare(errors, baseline):
    gaps = errors.sub(errors[baseline], axis=0)
    return pd.DataFrame({"CV MSE": errors.mean(), "Gap": gaps.mean(), "SE of gap": gaps.sem()})


models = {name: search.best_estimator_ for name, search in searches.items()}
models |= {"Least squares": LinearRegression(), "Mean only": DummyRegressor()}
errors = pd.DataFrame({name: fold_mse(model, X) for name, model in models.items()})
results = compare(errors, "Least squares")
results.round(2) + 0.0

# %% tags=["answer"]
mse = results["CV MSE"]
tuned = mse[list(searches)]
print(f"""Answer (a). The five methods are practically tied, with each other and with least squares.
Their cross-validated MSEs run from {tuned.min():.2f} to {tuned.max():.2f}.
Least squares scores {mse["Least squares"]:.2f}, and the mean alone {mse["Mean only"]:.2f}.
With so many tracts for each predictor, there is little variance for the methods to remove.""")

# %% [markdown]
# ## (b) Propose a model
#
# Propose a model, or a few, that do well on these data. Justify your choice by validation or
# cross-validation, and not by training error.

# %% [markdown] tags=["solution"]
# All five methods are linear in the same columns. When they tie, the limit may lie in the columns,
# so we look at the data. Here is crime against `medv`, the median value of a home, with the tracts
# of high `rad` marked.

# %% tags=["solution"]
high = X["rad"] > 20


# %% tags=["solution"] alt="Crime against medv. The high rates all lie in the tracts of high rad."
def plot_tracts(ax):
    ax.scatter(X["medv"][~high], y[~high], marker=".", label="Quiet group")
    ax.scatter(X["medv"][high], y[high], marker="x", label="High group: rad above 20")
    ax.set(xlabel="Home value, medv (thousands of dollars)", ylabel="Crime rate, crim")
    ax.legend()


plot_tracts(plt.gca())
plt.show()

# %% [markdown] tags=["solution"]
# Nearly all the crime is in the high group, and there it falls steeply with `medv` and then levels
# off. As a first try, we replace `rad` by a column `rad_cat`, which is 1 in that group and 0
# elsewhere. We drop `tax`, which mostly marks the same tracts. We add the square and the cube of
# `medv`, and take the best subsets of seven and four.

# %% tags=["solution"]
engineered = X.drop(columns=["rad", "tax"])
engineered = engineered.assign(medv2=X["medv"] ** 2, medv3=X["medv"] ** 3, rad_cat=high * 1.0)

subsets = {f"Best {size}": BestSubset(size).fit(engineered, y) for size in (7, 4)}
subset_slopes = pd.DataFrame({name: fit.coef_ for name, fit in subsets.items()}, engineered.columns)
subset_slopes[subset_slopes.any(axis=1)].round(4)

# %% [markdown] tags=["solution"]
# The best four are the indicator and a cubic in `medv`. But that gives both groups the same curve,
# though only one of them bends, and a cubic is free to turn upwards again. We want a curve that
# only falls, and only in the high group. `rad_cat / medv` is one.

# %% tags=["solution"]
features = pd.DataFrame({"rad_cat": high * 1.0, "rad_cat / medv": high / X["medv"]})
proposed = LinearRegression().fit(features, y)

for name, model in subsets.items():
    errors[name] = fold_mse(model, engineered)
errors["Our model"] = fold_mse(proposed, features)
new_results = compare(errors, "Least squares").loc[[*subsets, "Our model"]]
new_results.round(2)

# %% tags=["solution"] alt="The cubic dips below zero and rises again. Our curve only falls."
fig, axes = plt.subplots(1, 2, sharey=True)
for ax in axes:
    plot_tracts(ax)
for group, style in (1, "k-"), (0, "k--"):
    line = engineered.assign(rad_cat=group).sort_values("medv")
    axes[0].plot(line["medv"], subsets["Best 4"].predict(line), style)
    line["rad_cat / medv"] = group / line["medv"]
    axes[1].plot(line["medv"], proposed.predict(line[features.columns]), style)
axes[0].set(title="Best 4", ylim=(-4, 50))
axes[1].set(title="Our model")
plt.show()

# %% [markdown] tags=["solution"]
# The solid lines are the fits for the high group, and the dashed lines those for the quiet one. The
# four highest rates are off the top. The cubic has crime rise again as homes get dearer, and gives
# some quiet tracts a negative rate. Our model does neither, and it has the lowest error too.

# %% tags=["answer"]
ours, _, se = new_results.loc["Our model"]
step, curve = proposed.coef_
print(f"""Answer (b). We propose this model, in which rad_cat is 1 where rad is above 20:
crim = {proposed.intercept_:.3f} {step:+.3f} rad_cat {curve:+.1f} rad_cat / medv
Its cross-validated MSE is {ours:.2f}, against {mse["Least squares"]:.2f} for least squares.
The size of that gain is uncertain: its standard error is {se:.2f},
and we chose the features after looking at every tract, which flatters them.""")

# %% [markdown]
# ## (c) Does it use every feature?
#
# Does your model use all the predictors? Say why, or why not.

# %% [markdown] tags=["solution"]
# A column that knows something that our model does not will be correlated with its residuals. We
# look at all the tracts together, and then in each group. NaN marks a column that does not vary in
# a group.

# %% tags=["solution"]
unused = X.drop(columns=["rad", "medv"])
residuals = y - proposed.predict(features)
tracts = unused.assign(residual=residuals)
groups = {"All tracts": tracts, "Quiet group": tracts[~high], "High group": tracts[high]}
links = pd.DataFrame({name: rows.corr()["residual"] for name, rows in groups.items()})
links.drop("residual").round(2) + 0.0

# %% [markdown] tags=["solution"]
# The first column makes all ten look redundant, but only because the high group's huge residuals
# swamp the rest. Among the quiet tracts, crime clearly goes with air pollution (`nox`) and
# industry (`indus`). The high group swamps the MSE too, so a column must help there to lower it
# much. Its strongest link is with `dis`, the distance to the centres of employment. We try adding
# all ten, and then `dis` in that group alone.

# %% tags=["solution"]
errors["With all ten"] = fold_mse(proposed, features.join(unused))
errors["With dis × rad_cat"] = fold_mse(proposed, features.assign(dis=X["dis"] * high))
added = compare(errors, "Our model").loc[["With all ten", "With dis × rad_cat"]]
added.round(2)

# %% tags=["answer"]
with_ten, with_dis = added["CV MSE"]
nox = links["Quiet group"]["nox"]
share = (residuals[high] ** 2).sum() / (residuals**2).sum()
print(f"""Answer (c). No, it uses only rad and medv.
The other ten barely change the cross-validated MSE, from {ours:.2f} to {with_ten:.2f}.
They are not redundant: among the quiet tracts, nox correlates {nox:.2f} with our residuals.
But the high group makes {share:.0%} of the squared error, and as linear terms they do little there.
A slope for dis in that group alone does more, with an MSE of {with_dis:.2f}.
That is a fair answer too, but it took another look at all the rows.
So we keep the shorter model.""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# - A class with `fit` and `predict` lets `GridSearchCV` repeat a subset search in every fold.
# - Compare models on the same folds, and judge each gap by its own standard error.
# - When all the linear methods tie, look at the data, and draw your model on it.
# - A predictor that does not lower the MSE need not be redundant.
#
# The [Hitters lab](hitters_lab.ipynb) goes on to score a method with its tuning included.
