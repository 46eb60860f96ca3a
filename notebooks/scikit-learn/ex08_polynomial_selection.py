# %% [markdown]
# # Exercise 8 in scikit-learn: choosing the powers of a polynomial
#
# We make up data from a polynomial, offer a selection method more powers than it needs, and see
# whether it finds the right ones. The parts follow the book's Python edition. Every cell uses
# standard libraries only, so you can paste it into a notebook of your own.
#
# The [main lesson](../exercises/ex08_polynomial_selection.ipynb) explains the ideas, and there is
# an [R script](../R/ex08_polynomial_selection.R) too. Those two draw R's random numbers, so their
# digits differ from ours.

# %% tags=["parameters"]
DATA_SEED = 1
FOLD_SEED = 1
CUBIC = (10, -5, 6, 3)  # the intercept, and the slopes of X, X² and X³
SEVENTH = (10, 5)  # the intercept, and the slope of X⁷

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.api as sm
from sklearn.linear_model import LassoLars
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

sns.set_palette("colorblind")
plt.rc("figure", figsize=(7.5, 3.8), autolayout=True)

# %% [markdown]
# ## (a) A predictor and some noise
#
# Make a random number generator. Draw 100 normal values for a predictor $X$, and 100 more for the
# noise $\varepsilon$.

# %% tags=["solution"]
rng = np.random.default_rng(DATA_SEED)
x = rng.normal(size=100)
noise = rng.normal(size=100)

# %% tags=["answer"]
print(f"""Answer (a). Both are drawn from the standard normal distribution.
X has mean {x.mean():#.4g} and standard deviation (SD) {x.std(ddof=1):#.4g}.
The noise has mean {noise.mean():#.4g} and SD {noise.std(ddof=1):#.4g}.""")

# %% [markdown]
# ## (b) A cubic response
#
# Choose four coefficients, and make the response
#
# $$
# Y = \beta_0 + \beta_1 X + \beta_2 X^2 + \beta_3 X^3 + \varepsilon.
# $$

# %% tags=["solution"]
b0, b1, b2, b3 = CUBIC
y = pd.Series(b0 + b1 * x + b2 * x**2 + b3 * x**3 + noise)
truth = pd.Series({"const": b0, "X^1": b1, "X^2": b2, "X^3": b3})

# %% tags=["solution"] alt="Y against X. The points are scattered about a cubic curve."
grid = np.linspace(x.min(), x.max(), 200)
fig, ax = plt.subplots()
ax.scatter(x, y, s=15, label="Data")
ax.plot(grid, b0 + b1 * grid + b2 * grid**2 + b3 * grid**3, color="C1", label="True curve")
ax.set(xlabel="X", ylabel="Y")
ax.legend()
plt.show()

# %% tags=["answer"]
print(f"""Answer (b). We take Y = {b0:g} {b1:+g} X {b2:+g} X^2 {b3:+g} X^3 + noise.
Y has mean {y.mean():#.4g} and SD {y.std():#.4g}, beside the noise's SD of 1.""")

# %% [markdown]
# ## (c) Forward stepwise selection
#
# Run forward stepwise selection on the predictors $X, X^2, \dots, X^{10}$. Which model does $C_p$
# choose, and what are its coefficients?

# %% [markdown] tags=["solution"]
# We put the ten powers in a table. The function `ols` fits least squares on some of its columns,
# and statsmodels calls that fit's residual sum of squares (RSS) `ssr`.

# %% tags=["solution"]
X = pd.DataFrame({f"X^{power}": x**power for power in range(1, 11)})


def ols(X, y, columns):
    return sm.OLS(y, X.assign(const=1.0)[["const", *columns]]).fit()


# %% [markdown] tags=["solution"]
# Forward selection starts with no predictors. At each step it tries every one that is left, and
# adds the one that gives the lowest RSS.


# %% tags=["solution"]
def forward(X, y):
    """The predictors chosen at each size, from none to all."""
    subsets = [[]]
    for _ in X.columns:
        chosen = subsets[-1]
        larger = [[*chosen, new] for new in X.columns if new not in chosen]
        subsets.append(min(larger, key=lambda columns: ols(X, y, columns).ssr))
    return subsets


forward_subsets = forward(X, y)
print("Order of entry:", ", ".join(forward_subsets[-1]))

# %% [markdown] tags=["solution"]
# RSS falls at every step, so it cannot tell us where to stop. $C_p$ adds a charge for each of the
# model's $d$ predictors:
#
# $$
# C_p = (\text{RSS} + 2 d \hat\sigma^2) / n.
# $$
#
# Here $\hat\sigma^2$ is the variance of the noise, estimated from the model with all ten powers.


# %% tags=["solution"]
def cp(X, y, subsets):
    """The book's Cp for each subset."""
    variance = ols(X, y, X.columns).mse_resid
    scores = [ols(X, y, columns).ssr + 2 * len(columns) * variance for columns in subsets]
    return pd.Series(scores) / len(y)


forward_cp = cp(X, y, forward_subsets)


# %% tags=["solution"]
def plot_cp(curves):
    fig, (whole, close) = plt.subplots(1, 2)
    for name, curve in curves.items():
        for ax in (whole, close):
            (line,) = ax.plot(curve, marker=".", label=name)
            ax.plot(curve.idxmin(), curve.min(), "*", markersize=14, color=line.get_color())
            ax.set(xlabel="Number of predictors", ylabel="$C_p$", xticks=range(0, 11, 2))
    lowest = min(curve.min() for curve in curves.values())
    whole.set(title="The whole curve (log scale)", yscale="log")
    close.set(title="Close up; a star marks the lowest", ylim=(0.95 * lowest, 1.3 * lowest))
    whole.legend()


# %% tags=["solution"] alt="Cp by size for forward selection. It falls steeply, then levels off."
plot_cp({"Forward": forward_cp})
plt.show()

# %% [markdown] tags=["solution"]
# On the left, $C_p$ falls steeply and then levels off near the variance of the noise. The close-up
# shows how little separates the star from the sizes after it. We set the chosen model's
# coefficients beside the true ones, with a zero for each power that it leaves out. The function
# `describe` puts that comparison into words.


# %% tags=["solution"]
def side_by_side(coefficients):
    table = pd.DataFrame(coefficients, index=["const", *X.columns]).fillna(0)
    return table.round(4) + 0.0  # adding zero turns -0.0 into 0.0


def describe(coef, truth):
    coef = coef.reindex(["const", *X.columns], fill_value=0)  # in order of power
    kept, real = (values[values != 0].drop("const", errors="ignore") for values in (coef, truth))
    terms = "".join(f" {slope:+.4g} {name}" for name, slope in kept.items())
    return f"""Y = {coef["const"]:.4g}{terms}
True powers missed: {", ".join(real.index.difference(kept.index, sort=False)) or "none"}.
False powers kept: {", ".join(kept.index.difference(real.index, sort=False)) or "none"}."""


forward_fit = ols(X, y, forward_subsets[forward_cp.idxmin()])
side_by_side({"Truth": truth, "Forward": forward_fit.params})

# %% tags=["answer"]
print(f"""Answer (c). After forward selection, Cp chooses this model of size {forward_cp.idxmin()}:
{describe(forward_fit.params, truth)}
False powers are typical. The powers are strongly correlated, so a false one can be the best
single step early on, and forward selection can never take it out again.""")

# %% [markdown]
# ## (d) Backward stepwise selection
#
# Do the same with backward stepwise selection, and compare the result with (c).

# %% [markdown] tags=["solution"]
# Backward selection starts with all ten powers. At each step it drops the one whose loss raises
# the RSS least.


# %% tags=["solution"]
def backward(X, y):
    """The predictors kept at each size, from none to all."""
    subsets = [list(X.columns)]
    for _ in X.columns:
        kept = subsets[-1]
        smaller = [[name for name in kept if name != dropped] for dropped in kept]
        subsets.append(min(smaller, key=lambda columns: ols(X, y, columns).ssr))
    return subsets[::-1]


backward_subsets = backward(X, y)
backward_cp = cp(X, y, backward_subsets)

# %% tags=["solution"] alt="Cp by size for both searches. They level off at about one height."
plot_cp({"Forward": forward_cp, "Backward": backward_cp})
plt.show()

# %% [markdown] tags=["solution"]
# Where the two curves part, the searches hold different powers at the same size. They must meet
# at both ends, since there is only one empty model and one full model.

# %% tags=["solution"]
backward_fit = ols(X, y, backward_subsets[backward_cp.idxmin()])
side_by_side({"Truth": truth, "Forward": forward_fit.params, "Backward": backward_fit.params})

# %% tags=["answer"]
same = set(backward_fit.params.index) == set(forward_fit.params.index)
verdict = "agrees with" if same else "differs from"
print(f"""Answer (d). Backward selection {verdict} (c). Cp chooses size {backward_cp.idxmin()}:
{describe(backward_fit.params, truth)}
Its Cp is {backward_cp.min():.3f}, against {forward_cp.min():.3f} for forward selection.
Backward selection can drop a stand-in that forward selection is stuck with.
But it can never take a true power back, and neither search is sure to find the true model.""")

# %% [markdown]
# ## (e) The lasso
#
# Fit the lasso on the same ten powers, and choose $\lambda$ by cross-validation. Plot the
# cross-validated error against $\lambda$. Report the coefficients, and discuss them.

# %% [markdown] tags=["solution"]
# The penalty treats all slopes alike, so the columns need a common scale. In a pipeline the scaler
# is fitted afresh on the training rows of each fold. scikit-learn calls the penalty `alpha`, and
# minimises $\mathrm{RSS}/(2n) + \mathtt{alpha} \lVert\beta\rVert_1$. So the book's $\lambda$ is
# $2n$ times `alpha`: see [the units of λ](../../docs/summary.md#the-units-of-λ).
#
# The usual `Lasso` creeps towards its answer, and with columns as alike as these it often fails
# to converge. `LassoLars` solves the same problem, with the same `alpha`, in a few exact steps.

# %% tags=["solution"]
folds = KFold(10, shuffle=True, random_state=FOLD_SEED)
alphas = np.logspace(-3, 1, 21)
lasso = make_pipeline(StandardScaler(), LassoLars())


def tune_lasso(X, y):
    grid = {"lassolars__alpha": alphas}
    return GridSearchCV(lasso, grid, cv=folds, scoring="neg_mean_squared_error").fit(X, y)


search = tune_lasso(X, y)

# %% [markdown] tags=["solution"]
# scikit-learn always maximises a score, so it works with the negative of the mean squared error
# (MSE). We change the sign back for the plot.


# %% tags=["solution"]
def plot_cv(search):
    best = search.best_params_["lassolars__alpha"]
    fig, ax = plt.subplots()
    ax.loglog(alphas, -search.cv_results_["mean_test_score"], marker=".")
    ax.axvline(best, color="gray", linestyle="--", label=f"Lowest error, at {best:.4g}")
    ax.set(xlabel="Penalty alpha (scikit-learn's units)", ylabel="Cross-validated MSE")
    ax.legend()


# %% tags=["solution"] alt="The lasso's cross-validated MSE by alpha. It climbs on the right."
plot_cv(search)
plt.show()

# %% [markdown] tags=["solution"]
# On the right the penalty shrinks even the true slopes away, and the error climbs. Other folds
# could well choose another penalty from the low stretch. If yours put the dashed line at the edge
# of the grid with the curve still falling, widen the grid.
#
# The lasso's slopes belong to the standardised columns. To compare them with the truth, we undo
# the scaling.


# %% tags=["solution"]
def original_units(pipeline):
    scaler, model = pipeline[0], pipeline[-1]
    slopes = model.coef_ / scaler.scale_
    intercept = model.intercept_ - slopes @ scaler.mean_
    return pd.Series([intercept, *slopes], index=["const", *scaler.feature_names_in_])


lasso_coef = original_units(search.best_estimator_)
side_by_side({"Truth": truth, "Lasso": lasso_coef})

# %% tags=["answer"]
alpha = search.best_params_["lassolars__alpha"]
print(f"""Answer (e). Cross-validation chooses alpha = {alpha:.4g} in scikit-learn's units.
The cross-validated MSE is {-search.best_score_:.3f}, where the noise alone gives about 1.
{describe(lasso_coef, truth)}
A few false powers are typical. Cross-validation aims only to predict well,
and a false term with a small slope costs little there.""")

# %% [markdown]
# ## (f) A single high power
#
# Make a new response, $Y = \beta_0 + \beta_7 X^7 + \varepsilon$. Run forward stepwise selection
# and the lasso on it, and discuss what they find.

# %% [markdown] tags=["solution"]
# We take the two coefficients from `SEVENTH`, and keep the same $X$ and the same noise.

# %% tags=["solution"]
truth7 = pd.Series(SEVENTH, index=["const", "X^7"])
y7 = pd.Series(truth7["const"] + truth7["X^7"] * x**7 + noise)
subsets7 = forward(X, y7)
cp7 = cp(X, y7, subsets7)
search7 = tune_lasso(X, y7)
print("Order of entry:", ", ".join(subsets7[-1]))

# %% tags=["solution"] alt="Cp by size for the seventh power. One step gives nearly all the fall."
plot_cp({"Forward": cp7})
plt.show()

# %% [markdown] tags=["solution"]
# One strong term gives nearly the whole fall in $C_p$. Any further fall in the close-up is the
# search fitting noise.

# %% tags=["solution"] alt="The lasso's cross-validated MSE by alpha, for the seventh power."
plot_cv(search7)
plt.show()

# %% [markdown] tags=["solution"]
# Again a large penalty does harm. Bumps on the left come from the most extreme rows. $X^7$ is huge
# there, and the folds that hold them out have to extrapolate.

# %% tags=["solution"]
forward_coef7 = ols(X, y7, subsets7[cp7.idxmin()]).params
lasso_coef7 = original_units(search7.best_estimator_)
side_by_side({"Truth": truth7, "Forward": forward_coef7, "Lasso": lasso_coef7})

# %% tags=["answer"]
alpha7 = search7.best_params_["lassolars__alpha"]
print(f"""Answer (f). After forward selection, Cp chooses this model of size {cp7.idxmin()}:
{describe(forward_coef7, truth7)}

For the lasso, cross-validation chooses alpha = {alpha7:.4g} in scikit-learn's units:
{describe(lasso_coef7, truth7)}

Typically both find a strong term, and keep a few others with small slopes.
Cp and cross-validation aim at good predictions, and do not promise exactly the true terms.""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# - Stepwise selection is a short loop. The RSS picks the model of each size, and $C_p$ the size.
# - Put the scaler and the lasso in one pipeline, and undo the scaling before you report slopes.
# - A model can predict well and still hold the wrong terms. Change `DATA_SEED` and watch which
#   powers come and go.
#
# Next is [exercise 9](ex09_college_applications.ipynb), on real data.
