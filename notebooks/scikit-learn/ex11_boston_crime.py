# %% [markdown]
# # Exercise 11 in scikit-learn: crime in Boston
#
# We predict the crime rate of Boston's census tracts with the chapter's methods, and then propose
# a model. Once the data are loaded, every cell uses standard libraries only, so you can paste it
# into a notebook of your own.
#
# The [main lesson](../exercises/ex11_boston_crime.ipynb) explains the ideas, and there is an
# [R script](../R/ex11_boston_crime.R) too. Those two draw their folds with R's random numbers, so
# their digits differ from ours.

# %% tags=["parameters"]
FOLD_SEED = 1

# %%
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.api as sm
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

sns.set_palette("colorblind")
plt.rc("figure", figsize=(7.5, 3.8), autolayout=True)

# %%
import islr6

boston = islr6.load("Boston")
# To use the book's file, replace the two lines above with this one:
# boston = pd.read_csv("Boston.csv", index_col=0)

# %% [markdown]
# The response is `crim`, the crime rate per head. All the other columns are numbers, and
# they are the predictors.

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
        X, y = np.asarray(X), np.asarray(y)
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
        return np.asarray(X) @ self.coef_ + self.intercept_


# %% [markdown] tags=["solution"]
# Each method goes in a pipeline behind a scaler, so that each fold is scaled by its own training
# rows. All of them are tuned on the same ten folds.

# %% tags=["solution"]
folds = KFold(10, shuffle=True, random_state=FOLD_SEED)


def scaled(*steps):
    return Pipeline([("scale", StandardScaler()), *steps])


def tune(pipeline, grid):
    return GridSearchCV(pipeline, grid, cv=folds, scoring="neg_mean_squared_error").fit(X, y)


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

# %% [markdown] tags=["solution"]
# scikit-learn calls $\lambda$ `alpha`, and scores by the negative of the MSE. We change the sign
# back, and draw all five curves on one vertical scale.

# %% tags=["solution"] alt="Cross-validated MSE of five methods. All reach about the same floor."
fig, axes = plt.subplots(2, 3, figsize=(7.5, 5), sharey=True)
for ax, (name, search) in zip(axes.flat, searches.items(), strict=False):
    [values], [best] = search.param_grid.values(), search.best_params_.values()
    ax.plot(values, -search.cv_results_["mean_test_score"], marker=".")
    ax.axvline(best, color="gray", linestyle="--")
    if name in ("Ridge", "Lasso"):
        ax.set(title=name, xlabel="λ (alpha)", xscale="log")
    else:
        xlabel = "Predictors" if name == "Best subset" else "Components"
        ax.set(title=name, xlabel=xlabel, xticks=sizes[1::2])
axes[1, 2].remove()
fig.supylabel("Cross-validated MSE")
plt.show()

# %% [markdown] tags=["solution"]
# A dashed line marks each method's lowest error, and all five are at about the same height. The
# curves reach that floor as they approach least squares, with many predictors or components, or
# with a small penalty. Here are the chosen models' slopes, per standard deviation of each
# predictor.

# %% tags=["solution"]
slopes = pd.DataFrame(index=X.columns)
for name, search in searches.items():
    coef = search.best_estimator_["model"].coef_.ravel()
    if name == "PCR":  # its slopes belong to the components
        coef = coef @ search.best_estimator_["pca"].components_
    slopes[name] = coef
slopes.round(2) + 0.0  # adding zero turns -0.0 into 0.0

# %% [markdown] tags=["answer"]
# The methods do about equally well, because each ends up close to least squares. They agree on the
# story too. The largest slope belongs to `rad`, an index of access to the radial highways. Crime
# is also higher where homes are worth less (`medv`) and nearer the centres of employment (`dis`).

# %% [markdown]
# ## (b) Propose a model
#
# Propose a model, or a few, that do well on these data. Justify your choice by validation or
# cross-validation, and not by training error.

# %% [markdown] tags=["solution"]
# The best subset curve is already low at two predictors, so that small model is a candidate too.
# We add two yardsticks: least squares on everything, and the mean alone. `cross_val_predict` gives
# each tract's prediction from the fit that left it out.

# %% tags=["solution"]
candidates = {name: search.best_estimator_ for name, search in searches.items()}
candidates["Best two"] = scaled(("model", BestSubset(size=2)))
candidates["Least squares"] = LinearRegression()
candidates["Mean only"] = DummyRegressor()
predictions = pd.DataFrame(index=X.index)
for name, model in candidates.items():
    predictions[name] = cross_val_predict(model, X, y, cv=folds).ravel()

# %% [markdown] tags=["solution"]
# Some tracts are hard for every model, so each MSE is very uncertain. The gap between two models
# on the same tracts is known much better. We take it tract by tract, against least squares.

# %% tags=["solution"]
errors = predictions.sub(y, axis=0) ** 2
gaps = errors.sub(errors["Least squares"], axis=0)
results = pd.DataFrame({"CV MSE": errors.mean(), "Gap": gaps.mean(), "SE of gap": gaps.sem()})
results.round(2) + 0.0

# %% [markdown] tags=["solution"]
# None of the five tuned methods gains anything worth having. Their gaps are even a little
# flattering, since these same folds chose their tuning values. Two predictors lose a little to
# least squares, and keep nearly all of its gain over the mean. We fit that model to all the tracts.

# %% tags=["solution"]
two = list(X.columns[BestSubset(size=2).fit(X, y).coef_ != 0])
proposed = sm.OLS(y, sm.add_constant(X[two])).fit()
proposed.params.to_frame("Coefficient").round(3)

# %% tags=["solution"] alt="Crime against lstat for high and low rad, with the model's predictions."
fig, ax = plt.subplots()
for name, group, marker in [("Low", X["rad"] < 20, "."), ("High", X["rad"] > 20, "x")]:
    ax.scatter(X["lstat"][group], y[group], marker=marker, alpha=0.6, label=f"{name} rad")
    typical = pd.DataFrame({"const": 1, "rad": X["rad"][group].median(), "lstat": [0, 40]})
    ax.plot(typical["lstat"], proposed.predict(typical), label="The model at its median rad")
ax.set(xlabel="Residents of lower status, lstat (%)", ylabel="Crime rate, crim")
ax.legend()
plt.show()

# %% [markdown] tags=["solution"]
# The second predictor, `lstat`, is the percentage of residents of lower status. The tracts fall
# into two groups. Crime is near zero wherever `rad` is low, and every high rate is in the group
# where `rad` is high. The model captures that step, but it misses the highest rates by a long way,
# and its lower line dips below zero.

# %% tags=["solution"]
share = errors["Best two"].nlargest(5).sum() / errors["Best two"].sum()
print(f"Five tracts make up {share:.0%} of the held-out squared error.")
print(f"The model fits a negative crime rate to {(proposed.fittedvalues < 0).sum()} tracts.")

# %% [markdown] tags=["answer"]
# We propose least squares on `rad` and `lstat`. Its cross-validated error is only a few percent
# above the best, and it is far easier to explain. If those few percent matter, use every predictor.
#
# Neither is a close description of crime. A handful of tracts make up most of the error, and a
# straight line gives some tracts a negative rate. The main lesson goes on to try curves and groups.

# %% [markdown]
# ## (c) Does it use every feature?
#
# Does your model use all the predictors? Say why, or why not.

# %% [markdown] tags=["solution"]
# For each predictor left out, we look at its correlation with crime, with our two predictors, and
# with the residuals, which are the part of crime that our model has not explained.

# %% tags=["solution"]
targets = {"crim": y, **X[two], "Residuals": proposed.resid}
left_out = X.drop(columns=two)
correlations = pd.DataFrame({name: left_out.corrwith(column) for name, column in targets.items()})
correlations.round(2) + 0.0

# %% [markdown] tags=["answer"]
# No, it uses two. Most of the others are related to crime, as the first column shows, but they
# largely repeat what `rad` and `lstat` already say; `tax` is nearly a copy of `rad`. The last
# column shows how little they have left to add. They are redundant, which is not the same as
# unrelated.

# %% [markdown] tags=["solution"]
# ## Recap
#
# - A class with `fit` and `predict` lets `GridSearchCV` repeat a subset search in every fold.
# - Compare models on the same folds, and judge each gap by its own standard error.
# - When many models predict about equally well, a small one is easiest to defend.
#
# The [Hitters lab](hitters_lab.ipynb) shows nested cross-validation, which scores a method with
# its tuning included.
