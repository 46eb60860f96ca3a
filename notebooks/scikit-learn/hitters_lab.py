# %% [markdown]
# # The Hitters lab in scikit-learn
#
# We predict baseball players' salaries with the chapter's methods. By the end you will be able to
# tune forward selection, ridge, the lasso, PCR and PLS with one recipe, compare them fairly, and
# avoid four common mistakes. Once the data are loaded, every cell uses standard libraries only, so
# you can paste it into a notebook of your own.
#
# Three main lessons explain the ideas, and each has an R script. Those draw their folds with R's
# random numbers, so their cross-validated digits differ from ours.
#
# - [Subset selection](../labs/hitters_subsets.ipynb), and [in R](../R/hitters_subsets.R)
# - [Ridge and the lasso](../labs/hitters_shrinkage.ipynb), and [in R](../R/hitters_shrinkage.R)
# - [PCR and PLS](../labs/hitters_components.ipynb), and [in R](../R/hitters_components.R)

# %% tags=["parameters"]
FOLD_SEED = 1
OUTER_SEED = 2

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.api as sm
from sklearn.base import BaseEstimator, RegressorMixin, clone
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.dummy import DummyRegressor
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import Lasso, LinearRegression, Ridge, lasso_path
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import validate_data

sns.set_palette("colorblind")
plt.rc("figure", figsize=(7.5, 3.8), autolayout=True)

# %%
import islr6

hitters = islr6.load("Hitters")
# With the book's package, the two lines above become hitters = ISLP.load_data("Hitters").
# With the book's file, they become this one:
# hitters = pd.read_csv("Hitters.csv")

# %% [markdown]
# The response is `Salary`, in thousands of dollars. We drop the players whose salary is missing,
# and turn each of the three factors into one column of ones and zeros. A name that starts with `C`
# is a total over the player's career.

# %%
players = hitters.dropna()
X = pd.get_dummies(players.drop(columns="Salary"), drop_first=True, dtype=float)
y = players["Salary"]
print(f"{len(X)} players and {X.shape[1]} predictors")

# %% [markdown]
# ## 1. Forward selection by Cp
#
# Add the predictors one at a time, and let $C_p$ say where to stop.

# %% [markdown] tags=["solution"]
# Forward selection starts with no predictors. At each step it tries every one that is left, and
# adds the one that gives the lowest residual sum of squares (RSS). This is the loop of
# [exercise 8](ex08_polynomial_selection.ipynb), on NumPy arrays, since part 2 runs it many times.


# %% tags=["solution"]
def rss(X, y):
    X, y = X - X.mean(axis=0), y - y.mean()  # centring takes the place of the intercept
    slopes = np.linalg.lstsq(X, y)[0]
    return np.sum((y - X @ slopes) ** 2)


def forward_order(X, y, size):
    """The positions of the first `size` columns that forward selection adds."""
    chosen = []
    for _ in range(size):
        larger = [[*chosen, new] for new in range(X.shape[1]) if new not in chosen]
        chosen = min(larger, key=lambda columns: rss(X[:, columns], y))
    return chosen


order = X.columns[forward_order(X.to_numpy(), y.to_numpy(), X.shape[1])]

# %% [markdown] tags=["solution"]
# For a model with $d$ predictors, $C_p = (\text{RSS} + 2 d \hat\sigma^2) / n$. The variance of the
# noise, $\hat\sigma^2$, is estimated from the full model. statsmodels calls the RSS `ssr`.

# %% tags=["solution"]
sizes = range(1, X.shape[1] + 1)
fits = {d: sm.OLS(y, sm.add_constant(X[order[:d]])).fit() for d in sizes}
variance = fits[X.shape[1]].mse_resid
cp = pd.Series({d: (fit.ssr + 2 * d * variance) / len(y) for d, fit in fits.items()})

# %% tags=["solution"] alt="Cp by size. It falls quickly, reaches a shallow floor and rises slowly."
fig, ax = plt.subplots()
ax.plot(cp, marker=".")
ax.axvline(cp.idxmin(), color="gray", linestyle="--", label=f"Lowest, at {cp.idxmin()}")
ax.set(xlabel="Number of predictors", ylabel="$C_p$", xticks=sizes)
ax.legend()
plt.show()

# %% [markdown] tags=["solution"]
# $C_p$ falls quickly, and then rises slowly once a new predictor no longer earns its charge. These
# are the coefficients at the lowest point, in order of entry.

# %% tags=["solution"]
fits[cp.idxmin()].params.to_frame("Coefficient").round(3)

# %% tags=["answer"]
print(f"Answer: Cp chooses {cp.idxmin()} predictors, with the coefficients above.")
print("They are", ", ".join(order[: cp.idxmin()]))

# %% [markdown] tags=["answer"]
# Read the signs with care. `AtBat` is negative, but only with `Hits` held fixed, where more times
# at bat mean more failures.

# %% [markdown]
# ## 2. Forward selection by cross-validation
#
# Choose the size by ten-fold cross-validation instead.

# %% [markdown] tags=["solution"]
# The order above was found from all the players, so we cannot use it to predict held-out ones. The
# search has to be repeated inside each fold. scikit-learn will do that for any class with `fit` and
# `predict`.


# %% tags=["solution"]
class Forward(RegressorMixin, BaseEstimator):
    """Least squares on the first `size` columns that forward selection adds."""

    def __init__(self, size=1):
        self.size = size

    def fit(self, X, y):
        X, y = validate_data(self, X, y)  # notes the columns, so that predict can check them
        chosen = forward_order(X, y, self.size)
        ols = LinearRegression().fit(X[:, chosen], y)
        self.coef_, self.intercept_ = np.zeros(X.shape[1]), ols.intercept_
        self.coef_[chosen] = ols.coef_
        return self

    def predict(self, X):
        return validate_data(self, X, reset=False) @ self.coef_ + self.intercept_


# %% [markdown] tags=["solution"]
# Here is the recipe for the rest of the lab. A pipeline standardises the predictors and then fits
# a model, so that each fold is scaled by its own training rows. `GridSearchCV` tries each tuning
# value on the same folds, and refits the best one on all the rows.

# %% tags=["solution"]
folds = KFold(10, shuffle=True, random_state=FOLD_SEED)


def scaled(*steps):
    return Pipeline([("scale", StandardScaler()), *steps])


def tune(pipeline, grid):
    search = GridSearchCV(pipeline, grid, cv=folds, scoring="neg_mean_squared_error")
    return search.fit(X, y)


forward = tune(scaled(("model", Forward())), {"model__size": sizes})

# %% [markdown] tags=["solution"]
# scikit-learn always maximises a score, so it works with the negative of the mean squared error
# (MSE). We change the sign back for the plot.


# %% tags=["solution"]
def plot_cv(search, ax, **axis_settings):
    [values], [best] = search.param_grid.values(), search.best_params_.values()
    ax.plot(values, -search.cv_results_["mean_test_score"], marker=".", color="black")
    ax.axvline(best, color="gray", linestyle="--", label=f"Lowest, at {best:.3g}")
    ax.set(ylabel="Cross-validated MSE", **axis_settings)
    ax.legend(framealpha=1)


# %% tags=["solution"] alt="Cross-validated MSE by size. It falls, then has a bumpy, shallow floor."
fig, ax = plt.subplots()
plot_cv(forward, ax, xlabel="Number of predictors", xticks=sizes)
plt.show()

# %% tags=["answer"]
size = forward.best_params_["model__size"]
print(f"Answer: cross-validation chooses {size} predictors, with MSE {-forward.best_score_:,.0f}.")

# %% [markdown] tags=["answer"]
# This curve is bumpier than that of $C_p$, because the folds choose different predictors. Other
# folds usually choose a middling size too, though not always the same one.

# %% [markdown]
# ## 3. Ridge regression
#
# Follow the ridge slopes as $\lambda$ grows, and choose $\lambda$ by cross-validation.

# %% [markdown] tags=["solution"]
# scikit-learn calls the penalty `alpha`. For `Ridge` it is the book's $\lambda$, and R's glmnet,
# which the main lesson follows, uses [other units](../../docs/summary.md#the-units-of-λ). To draw
# the path, we fit all the players at each value.

# %% tags=["solution"]
ridge_alphas = np.logspace(-2, 4, 13)
ridge = tune(scaled(("model", Ridge())), {"model__alpha": ridge_alphas})

Z = StandardScaler().fit_transform(X)
ridge_slopes = [Ridge(alpha=alpha).fit(Z, y).coef_ for alpha in ridge_alphas]
ridge_slopes = pd.DataFrame(ridge_slopes, index=ridge_alphas, columns=X.columns)


# %% tags=["solution"]
def plot_path(slopes, search):
    fig, (left, right) = plt.subplots(1, 2)
    penalty = "Penalty alpha (scikit-learn's units)"
    named = ["AtBat", "Hits", "CAtBat", "CRuns"]
    left.plot(slopes.drop(columns=named), color="lightgray")
    left.plot(slopes[named], label=named)
    left.axvline(search.best_params_["model__alpha"], color="gray", linestyle="--")
    left.set(xlabel=penalty, xscale="log", ylabel="Slope per standard deviation")
    left.legend(fontsize="small", loc="lower right")
    plot_cv(search, right, xlabel=penalty, xscale="log")


# %% tags=["solution"] alt="Ridge's slopes shrink smoothly with λ, beside its cross-validated MSE."
plot_path(ridge_slopes, ridge)
plt.show()

# %% [markdown] tags=["solution"]
# On the left, each line is one predictor's slope. At a small $\lambda$, overlapping predictors
# such as `AtBat` and `Hits` have large slopes of opposite sign, and the penalty tames those. On the
# right, the error changes little over a wide range, and then climbs as all the slopes vanish.

# %% tags=["answer"]
alpha, left_end = ridge.best_params_["model__alpha"], -ridge.cv_results_["mean_test_score"][0]
print(f"Answer: ridge chooses alpha = {alpha:.3g}, in scikit-learn's units, and keeps every slope.")
print(f"Its CV MSE is {-ridge.best_score_:,.0f}, against {left_end:,.0f} with almost no penalty.")

# %% [markdown] tags=["answer"]
# So ridge gains little here. The main lesson finds a larger penalty and a larger gain, because it
# trains on only half of these players, and shrinkage
# [helps most with few rows](../labs/hitters_shrinkage.ipynb#When-does-shrinkage-help).

# %% [markdown]
# ## 4. The lasso
#
# Do the same with the lasso. Which predictors does it drop?

# %% [markdown] tags=["solution"]
# For `Lasso`, `alpha` is glmnet's $\lambda$, which is the book's divided by $2n$. It is fitted by
# iteration, so we give the solver a tight tolerance and room to reach it; `precompute=True` makes
# each pass cheap. `lasso_path` fits the whole path in one call. It has no intercept, so it needs a
# centred response.

# %% tags=["solution"]
solver = {"tol": 1e-12, "max_iter": 1_000_000, "precompute": True}
lasso_alphas = np.logspace(-1, 2.5, 15)
lasso = tune(scaled(("model", Lasso(**solver))), {"model__alpha": lasso_alphas})

path_alphas, path, _ = lasso_path(Z, y - y.mean(), alphas=np.logspace(-1, 2.5, 100), **solver)
lasso_slopes = pd.DataFrame(path.T, index=path_alphas, columns=X.columns)

# %% tags=["solution"] alt="The lasso's slopes reach zero in turn, beside its cross-validated MSE."
plot_path(lasso_slopes, lasso)
plt.show()

# %% [markdown] tags=["solution"]
# Unlike ridge's, these lines reach zero at a definite $\lambda$. At the far right none is left,
# and the model predicts the mean salary for everyone.

# %% tags=["answer"]
alpha = lasso.best_params_["model__alpha"]
dropped = X.columns[lasso.best_estimator_["model"].coef_ == 0]
print(f"Answer: the lasso chooses alpha = {alpha:.3g}, in scikit-learn's units.")
print(f"Its CV MSE is {-lasso.best_score_:,.0f}, and it drops {', '.join(dropped) or 'nothing'}.")

# %% [markdown] tags=["answer"]
# That error is about the same as ridge's. A dropped predictor need not be unrelated to salary. It
# may only repeat one that was kept.

# %% [markdown]
# ## 5. PCR and PLS
#
# Choose the number of components for principal components regression and for partial least
# squares.

# %% [markdown] tags=["solution"]
# PCR is `PCA` followed by least squares. PLS has an estimator of its own, which need not scale
# again. In both pipelines the components are found afresh in each fold.

# %% tags=["solution"]
pcr = tune(scaled(("pca", PCA()), ("model", LinearRegression())), {"pca__n_components": sizes})
pls = tune(scaled(("model", PLSRegression(scale=False))), {"model__n_components": sizes})

# %% tags=["solution"] alt="Cross-validated MSE of PCR and PLS by number of components."
fig, (left, right) = plt.subplots(1, 2, sharey=True)
plot_cv(pcr, left, title="PCR", xlabel="Number of components", xticks=sizes[::3])
plot_cv(pls, right, title="PLS", xlabel="Number of components", xticks=sizes[::3])
plt.show()

# %% [markdown] tags=["solution"]
# Look at the vertical scale: it covers a narrow range, so even one component comes close to the
# best. The two curves end at the same height, because with every component both are least squares.
#
# We now have five tuned models. These are their slopes, in thousands of dollars per standard
# deviation of each predictor.

# %% tags=["solution"]
searches = {"Forward": forward, "Ridge": ridge, "Lasso": lasso, "PCR": pcr, "PLS": pls}
slopes = pd.DataFrame(index=X.columns)
for name, search in searches.items():
    coef = search.best_estimator_["model"].coef_.ravel()
    if name == "PCR":  # its slopes belong to the components
        coef = coef @ search.best_estimator_["pca"].components_
    slopes[name] = coef
slopes.round(1) + 0.0  # adding zero turns -0.0 into 0.0

# %% tags=["answer"]
for name in "PCR", "PLS":
    [m], mse = searches[name].best_params_.values(), -searches[name].best_score_
    print(f"Answer: {name} chooses {m} components, with a CV MSE of {mse:,.0f}.")

# %% [markdown] tags=["answer"]
# A few components predict nearly as well as many, so the chosen number can jump when the folds
# change. The [main lesson](../labs/hitters_components.ipynb) chooses fewer when it trains on half
# of the players. However few they use, PCR and PLS give every predictor a slope.

# %% [markdown]
# ## 6. Nested cross-validation
#
# Estimate each method's test error, with its tuning included. Does any beat least squares?

# %% [markdown] tags=["solution"]
# The lowest point of a curve is optimistic, because we picked it for being low. For a fair score
# we cross-validate the whole search: each outer fold tunes on its own training rows, and then
# predicts players whom the search has never seen. Five outer folds and three inner ones keep
# this quick.

# %% tags=["solution"]
outer = KFold(5, shuffle=True, random_state=OUTER_SEED)
inner = KFold(3, shuffle=True, random_state=FOLD_SEED)
methods = {name: clone(search).set_params(cv=inner) for name, search in searches.items()}
methods |= {"Least squares": LinearRegression(), "Mean only": DummyRegressor()}
predictions = pd.DataFrame(index=X.index)
for name, method in methods.items():
    predictions[name] = cross_val_predict(method, X.to_numpy(), y.to_numpy(), cv=outer).ravel()

# %% [markdown] tags=["solution"]
# Every method predicted the same players, so we take its gap from least squares player by player.
# A negative gap favours the method, but one of under two standard errors (SEs) could be luck.

# %% tags=["solution"]
errors = predictions.sub(y, axis=0) ** 2
gaps = errors.sub(errors["Least squares"], axis=0)
results = pd.DataFrame({"Test MSE": errors.mean(), "Gap": gaps.mean(), "SE of gap": gaps.sem()})
results.round(-1).astype(int)

# %% tags=["answer"]
mse = results["Test MSE"]
better = results.index[results["Gap"] < -2 * results["SE of gap"]]
print(f"Answer: {', '.join(better) or 'no method'} beats least squares by more than two SEs.")
print(f"Least squares has a test MSE of {mse['Least squares']:,.0f}.")
print(f"The best tuned method is {mse[list(searches)].idxmin()}: {mse[list(searches)].min():,.0f}.")

# %% [markdown] tags=["answer"]
# Every method is far better than the mean alone, but their order changes with `OUTER_SEED`. Each
# fit has 210 players, which leaves the tuned methods little variance to save. Their curves dipped
# below least squares, but a tuning value is chosen from noisy errors, and a poor choice can cost
# more than the dip was worth.

# %% [markdown] tags=["solution"]
# ### Trap: a step before the folds sees the held-out rows
#
# It is tempting to prepare the table once, and then cross-validate the model alone. To see what can
# go wrong, we replace the predictors by 2,000 columns of pure noise, and keep the 20 that have the
# strongest correlation with salary. We select first before the folds are cut, and then inside them.

# %% tags=["solution"]
noise = np.random.default_rng(0).normal(size=(len(y), 2000))
select = SelectKBest(f_regression, k=20)
together = Pipeline([("select", select), ("model", LinearRegression())])

early = cross_val_predict(LinearRegression(), select.fit_transform(noise, y), y, cv=folds)
inside = cross_val_predict(together, noise, y, cv=folds)
print(f"CV MSE, selecting before the folds: {np.mean((y - early) ** 2):,.0f}")
print(f"CV MSE, selecting inside the folds: {np.mean((y - inside) ** 2):,.0f}")
print(f"MSE of the mean salary alone:       {y.var(ddof=0):,.0f}")

# %% [markdown] tags=["solution"]
# Noise cannot predict salary, and the honest error is worse than the mean's. Yet the first figure
# beats the mean easily, because the columns were picked for fitting the very players who test them.
#
# A pipeline of a scaler and `LassoCV` has the same flaw, since its first step sees all the rows
# before `LassoCV` cuts the folds. A scaler gives little away, but a step that looks at the response
# gives away a great deal. So put every step in the pipeline, and the pipeline inside the search.

# %% [markdown] tags=["solution"]
# ### Trap: alpha means one thing in Ridge and another in Lasso
#
# `Ridge` adds its penalty to the RSS, as the book does. `Lasso` adds its penalty to
# $\text{RSS}/(2n)$. To see the difference, we use one `alpha` for both, and then list every player
# twice, which doubles the RSS and $n$ together.

# %% tags=["solution"]
lengths = pd.DataFrame(index=["Each player once", "Each player twice"])
for name, model in {"Ridge": Ridge(alpha=100), "Lasso": Lasso(alpha=100, **solver)}.items():
    once = np.abs(model.fit(Z, y).coef_).sum()
    twice = np.abs(model.fit(np.vstack([Z, Z]), np.tile(y, 2)).coef_).sum()
    lengths[name] = [once, twice]
lengths.round(1)

# %% [markdown] tags=["solution"]
# The table adds up the sizes of the slopes. With the rows doubled, ridge's penalty counts for half
# as much and its slopes grow, while the lasso's do not move. So give each method its own grid. The
# book's $\lambda$ is `alpha` for `Ridge`, and $2n$ times `alpha` for `Lasso`.

# %% [markdown] tags=["solution"]
# ### Trap: GridSearchCV scores by R² unless told otherwise
#
# We repeat the ridge search without the `scoring` argument.

# %% tags=["solution"]
by_default = GridSearchCV(ridge.estimator, ridge.param_grid, cv=folds).fit(X, y)
for name, search in {"Default": by_default, "Negative MSE": ridge}.items():
    alpha = search.best_params_["model__alpha"]
    print(f"{name}: best_score_ is {search.best_score_:,.2f}, at alpha = {alpha:.3g}")

# %% [markdown] tags=["solution"]
# The default score is the mean of the folds' R², so it must not be reported as an error. It need
# not choose the same `alpha` either. Each fold's R² divides by the variance of that fold's own
# salaries, which gives more weight to the folds where salaries are alike.

# %% [markdown] tags=["solution"]
# ### Trap: the default tol can stop early
#
# With a small penalty, `Lasso` may warn that it has not converged. The usual response is to raise
# `max_iter` until the warning goes away. We do that, and compare the slopes with a finished fit.

# %% tags=["solution"]
stopped = pd.DataFrame(index=X.columns)
stopped["Default tol"] = Lasso(alpha=0.3, max_iter=1_000_000).fit(Z, y).coef_
stopped["Tight tol"] = Lasso(alpha=0.3, **solver).fit(Z, y).coef_
stopped.loc[["CAtBat", "CHits", "CRuns", "CRBI"]].round().astype(int)

# %% [markdown] tags=["solution"]
# There is no warning, and yet the slopes differ. The career totals overlap so much that the solver
# can trade one for another with almost no change in the fit, and it stops while they are still
# moving. Predictions hardly suffer. Before you report slopes, lower `tol` until they stay put.

# %% [markdown] tags=["solution"]
# ## Recap
#
# - Put every step that learns from data in a pipeline, and the pipeline in `GridSearchCV`.
# - Name the score, share the folds, and look at the curve as well as its lowest point.
# - To score a tuned method, cross-validate the search itself.
# - When the errors cannot be told apart, choose by what you need. Forward selection and the lasso
#   give a shorter list of predictors, and ridge steadies the slopes of overlapping ones.
#
# To practise the recipe, try [exercise 9](ex09_college_applications.ipynb).
