# %% [markdown]
# # Exercise 9 in scikit-learn: college applications
#
# We predict how many applications a college receives, by five methods, and ask whether the choice
# of method matters. Once the data are loaded, every cell uses standard libraries only, so you can
# paste it into a notebook of your own.
#
# The [main lesson](../exercises/ex09_college_applications.ipynb) explains the ideas, and there is
# an [R script](../R/ex09_college_applications.R) too. Those two split the rows with R's random
# numbers, which put the largest college, Rutgers, in the test set. With the original seed it is in
# our training set, and our test set is an easy one besides. So our test errors are far lower, and
# cross-validation makes other choices. The [College lab](../labs/college.ipynb) shows why.

# %% tags=["parameters"]
SPLIT_SEED = 1
FOLD_SEED = 1
N_TRAIN = 544

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.api as sm
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import GridSearchCV, KFold, train_test_split
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

sns.set_palette("colorblind")
plt.rc("figure", figsize=(7.5, 3.8), autolayout=True)

# %%
import islr6

college = islr6.load("College")
# With the book's package, use ISLP.load_data("College") in place of the two lines above.
# To use the book's file, replace them with this one:
# college = pd.read_csv("College.csv", index_col=0)

# %% [markdown]
# The response is `Apps`, and the other columns are the predictors. `Private` is Yes or No, so we
# turn it into one column of ones and zeros.

# %%
X = pd.get_dummies(college.drop(columns="Apps"), drop_first=True, dtype=float)
y = college["Apps"]
print(f"{len(X)} colleges and {X.shape[1]} predictors")

# %% [markdown]
# ## (a) A training set and a test set
#
# Divide the colleges at random into a set to fit on and a set to test on.

# %% tags=["solution"]
X_train, X_test, y_train, y_test = train_test_split(
    X, y, train_size=N_TRAIN, random_state=SPLIT_SEED
)

# %% tags=["answer"]
side = "test" if y.idxmax() in y_test.index else "training"
print(f"""Answer (a). We have {len(X_train)} colleges to train on and {len(X_test)} to test on.
The largest, with {y.max():,} applications, is in the {side} set.
The scaling and the tuning will use the training colleges alone.""")

# %% [markdown]
# ## (b) Least squares
#
# Fit a linear model to the training set by least squares, and report its test error.

# %% tags=["solution"]
ols = sm.OLS(y_train, sm.add_constant(X_train)).fit()
pd.DataFrame({"Coefficient": ols.params, "SE": ols.bse, "t": ols.tvalues}).round(3)

# %% [markdown] tags=["solution"]
# `Accept` has by far the largest $t$ statistic. That is no surprise, since a college can only
# accept people who applied. We measure the test error by the mean squared error (MSE).

# %% tags=["solution"]
predictions = pd.DataFrame({"Least squares": ols.predict(sm.add_constant(X_test))})
mse = mean_squared_error(y_test, predictions["Least squares"])
misses = (y_test - predictions["Least squares"]).abs()

# %% tags=["answer"]
print(f"""Answer (b). Least squares has a test MSE of {mse:,.0f}.
Its square root, {np.sqrt(mse):,.0f} applications, is swollen by a few large misses.
The median miss is {misses.median():,.0f} applications.""")

# %% [markdown]
# ## (c) Ridge regression
#
# Fit ridge regression to the training set, choose $\lambda$ by cross-validation, and report the
# test error.

# %% [markdown] tags=["solution"]
# The remaining methods share one recipe. A pipeline standardises the predictors and then fits the
# model, so that each fold is scaled by its own training rows. `GridSearchCV` tries each tuning
# value and refits the best on the whole training set. All four methods get the same folds, so
# their curves can be compared.

# %% tags=["solution"]
folds = KFold(10, shuffle=True, random_state=FOLD_SEED)


def tune(steps, grid):
    pipeline = Pipeline([("scale", StandardScaler()), *steps])
    search = GridSearchCV(pipeline, grid, cv=folds, scoring="neg_mean_squared_error")
    return search.fit(X_train, y_train)


alphas = np.logspace(-2, 3, 21)
ridge = tune([("ridge", Ridge())], {"ridge__alpha": alphas})

# %% [markdown] tags=["solution"]
# scikit-learn calls the penalty `alpha`. `Ridge` minimises
# $\mathrm{RSS} + \mathtt{alpha} \lVert\beta\rVert^2$, where RSS is the residual sum of squares. So
# here `alpha` is the book's $\lambda$: see [the units of λ](../../docs/summary.md#the-units-of-λ).
# scikit-learn always maximises a score, so it works with the negative of the MSE, and we change the
# sign back for the plot.


# %% tags=["solution"]
def plot_cv(search, **axis_settings):
    [(name, values)] = search.param_grid.items()
    best, cv_mse = search.best_params_[name], -search.cv_results_["mean_test_score"] / 1e6
    fig, (whole, close) = plt.subplots(1, 2)
    for ax in (whole, close):
        ax.plot(values, cv_mse, marker=".")
        ax.axvline(best, color="gray", linestyle="--", label=f"Lowest error, at {best:.4g}")
        ax.set(ylabel="Cross-validated MSE (millions)", **axis_settings)
    whole.set(title="The whole curve")
    close.set(title="Close up", ylim=(0.98 * cv_mse.min(), 1.15 * np.median(cv_mse)))
    whole.legend(framealpha=1)


# %% tags=["solution"] alt="Ridge's cross-validated MSE by alpha: level at first, then rising."
plot_cv(ridge, xlabel="Penalty alpha (scikit-learn's units)", xscale="log")
plt.show()

# %% [markdown] tags=["solution"]
# The curve is level on the left, where ridge is all but least squares, and it rises once the
# penalty starts to bite. With Rutgers in training, the lowest point is usually at the left edge. A
# wider grid would gain nothing there, and the result simply means "no penalty".
#
# Do not expect the curve's height to match the test MSE. A few large colleges make much of the
# squared error, and whichever set holds them has the higher MSE.


# %% tags=["solution"]
def report(name, search):
    """Predict the test set, and return a sentence on the error."""
    predictions[name] = search.predict(X_test).ravel()
    error = mean_squared_error(y_test, predictions[name])
    return f"The test MSE is {error:,.0f}, or {error / mse:.1%} of that of least squares."


ridge_alpha, ridge_report = ridge.best_params_["ridge__alpha"], report("Ridge", ridge)

# %% tags=["answer"]
print(f"""Answer (c). Cross-validation chooses alpha = {ridge_alpha:.4g} in scikit-learn's units.
{ridge_report}
With so many more colleges than predictors, there is little variance for a penalty to remove.""")

# %% [markdown]
# ## (d) The lasso
#
# Do the same with the lasso. Report its test error, and how many of its coefficients are not zero.

# %% [markdown] tags=["solution"]
# `Lasso` minimises $\mathrm{RSS}/(2n) + \mathtt{alpha} \lVert\beta\rVert_1$, so its `alpha` is on
# another scale than ridge's. It is fitted by iteration. A tight `tol` and a generous `max_iter` let
# the solver finish.

# %% tags=["solution"]
lasso = tune([("lasso", Lasso(tol=1e-12, max_iter=100_000))], {"lasso__alpha": alphas})

# %% tags=["solution"] alt="The lasso's cross-validated MSE by alpha: a level floor, then a rise."
plot_cv(lasso, xlabel="Penalty alpha (scikit-learn's units)", xscale="log")
plt.show()

# %% [markdown] tags=["solution"]
# This curve has a long, nearly level floor too, whose small dips the close-up magnifies. Models
# along it keep quite different numbers of predictors, and cross-validation can hardly tell them
# apart.

# %% tags=["solution"]
lasso_alpha, lasso_report = lasso.best_params_["lasso__alpha"], report("Lasso", lasso)
lasso_slopes = lasso.best_estimator_["lasso"].coef_

# %% tags=["answer"]
print(f"""Answer (d). Cross-validation chooses alpha = {lasso_alpha:.4g} in scikit-learn's units.
{lasso_report}
Of the {len(lasso_slopes)} slopes, {np.count_nonzero(lasso_slopes)} are not zero.
Another split can give a very different count, because the curve's floor is so level.""")

# %% [markdown]
# ## (e) Principal components regression
#
# Fit PCR to the training set, and choose the number of components $M$ by cross-validation. Report
# $M$ and the test error.

# %% [markdown] tags=["solution"]
# PCR is `PCA` followed by least squares. Inside the pipeline, the components too are found afresh
# in each fold.

# %% tags=["solution"]
components = range(1, X.shape[1] + 1)
steps = [("pca", PCA()), ("ols", LinearRegression())]
pcr = tune(steps, {"pca__n_components": components})
pcr_m, pcr_report = pcr.best_params_["pca__n_components"], report("PCR", pcr)

# %% tags=["solution"] alt="PCR's cross-validated MSE by M. It is lowest near the right-hand end."
plot_cv(pcr, xlabel="Number of components, M", xticks=components[::2])
plt.show()

# %% [markdown] tags=["solution"]
# The first few components remove most of the error, but the curve takes another step down near
# the end. PCA never looks at the response, so a direction of small variance can still matter.

# %% tags=["answer"]
print(f"""Answer (e). Cross-validation chooses M = {pcr_m} of the {len(components)} components.
{pcr_report}
So PCR hardly reduces the dimension. With every component it is exactly least squares.""")

# %% [markdown]
# ## (f) Partial least squares
#
# Do the same with PLS. Report $M$ and the test error.

# %% tags=["solution"]
pls = tune([("pls", PLSRegression(scale=False))], {"pls__n_components": components})
pls_m, pls_report = pls.best_params_["pls__n_components"], report("PLS", pls)

# %% tags=["solution"] alt="PLS's cross-validated MSE by M. It falls quickly and then stays level."
plot_cv(pls, xlabel="Number of components, M", xticks=components[::2])
plt.show()

# %% [markdown] tags=["solution"]
# PLS builds its components with the response in view, so its curve levels off much sooner than
# PCR's. We passed `scale=False` because the pipeline has done the scaling already.

# %% tags=["answer"]
print(f"""Answer (f). Cross-validation chooses M = {pls_m} of the {len(components)} components.
{pls_report}
That M is just the lowest point of a level stretch, and fewer would do about as well.""")

# %% [markdown]
# ## (g) How well do we predict, and does the method matter?
#
# How accurately can the number of applications be predicted? Do the five test errors differ much?

# %% [markdown] tags=["solution"]
# First we look at the models themselves. These are their slopes, in applications per standard
# deviation of each predictor. PCR's slopes belong to its components, so we carry them back to the
# predictors.

# %% tags=["solution"]
pca, on_components = pcr.best_estimator_["pca"], pcr.best_estimator_["ols"]
slopes = pd.DataFrame({"Least squares": ols.params[X.columns] * X_train.std(ddof=0)})
slopes["Ridge"] = ridge.best_estimator_["ridge"].coef_
slopes["Lasso"] = lasso_slopes
slopes["PCR"] = on_components.coef_ @ pca.components_
slopes["PLS"] = pls.best_estimator_["pls"].coef_.ravel()
slopes.round().astype(int)

# %% [markdown] tags=["solution"]
# All five lean mostly on `Accept`. Next we compare their errors. The methods were tested on the
# same colleges, so we take the gap from least squares college by college, and give the mean gap
# with its standard error. `RMSE` is the square root of the test MSE, and `R2` is the test R².

# %% tags=["solution"]
errors = predictions.sub(y_test, axis=0) ** 2
gaps = errors.sub(errors["Least squares"], axis=0)
results = pd.DataFrame({"Test MSE": errors.mean(), "Gap": gaps.mean(), "SE of gap": gaps.sem()})
results["RMSE"] = np.sqrt(results["Test MSE"])
r2 = 1 - errors.mean() / y_test.var(ddof=0)
results.round().astype(int).assign(R2=r2.round(4))

# %% [markdown] tags=["solution"]
# A negative gap favours the method over least squares. A gap within about two standard errors of
# zero could be the luck of the test set, and one that is tiny beside the MSE is of no use anyway.

# %% tags=["solution"] alt="Actual against predicted applications. The points follow the diagonal."
fig, ax = plt.subplots()
ax.scatter(predictions["Least squares"], y_test, s=15, alpha=0.7, label="Test college")
ax.axline((0, 0), slope=1, color="gray", linestyle="--", label="Perfect prediction")
ax.set(xlabel="Applications predicted by least squares", ylabel="Actual applications")
ax.legend()
plt.show()

# %% [markdown] tags=["solution"]
# The points follow the diagonal, and the big misses are among the larger colleges. Squaring gives
# those few a great deal of weight.

# %% tags=["answer"]
share = (misses.nlargest(5) ** 2).sum() / (misses**2).sum()
verdict = "little" if r2.max() - r2.min() < 0.05 else "on this split"
lowest, highest = results["Test MSE"].agg(["min", "max"])
print(f"""Answer (g). The choice of method matters {verdict}.
The test MSE runs from {lowest:,.0f} to {highest:,.0f}.
The test R² runs from {r2.min():.4f} to {r2.max():.4f}.
Least squares comes within {np.ceil(misses.median()):,.0f} applications for half of the colleges,
but its five worst misses make up {share:.0%} of its squared error.
The fit also flatters us, since Accept and Enroll are known only after the applications are in.""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# - One recipe tunes all four methods: a pipeline that scales, in `GridSearchCV`, on shared folds.
# - Look at the curve, and not only at `best_params_`. On a level floor the choice means little.
# - One split cannot rank methods that are this close. Change `SPLIT_SEED` and see.
#
# The [College lab](../labs/college.ipynb) repeats the contest over many splits. Next is
# [exercise 10](ex10_test_error.ipynb).
