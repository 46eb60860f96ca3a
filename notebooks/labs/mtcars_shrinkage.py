# %% [markdown]
# # mtcars: penalties, components and a fair contest
#
# In [the last lab](mtcars_selection.ipynb), filters and stepwise rules chose different predictors
# for the fuel economy of 32 cars, and we had no honest way to rank their models. Here we add the
# methods that shrink, and then put all of them to the same test.
#
# By the end you will be able to:
#
# - tune the lasso, ridge and the elastic net, and say how each treats predictors that overlap;
# - use principal components to choose predictors, or in place of them;
# - rank methods by nested cross-validation, and see how much a selection owes to chance.
#
# You need [ridge and the lasso](hitters_shrinkage.ipynb), and
# [principal components regression (PCR) and partial least squares (PLS)](hitters_components.ipynb).
# For code to hand in, the [R script](../R/mtcars.R) covers the last lab and parts 1 to 5 of this.

# %% [markdown]
# ## Set-up
#
# As before, we predict `mpg`, miles per US gallon, from the other ten columns, which the
# [data page](../../data/README.md) explains. Four of them overlap heavily, because they all measure
# how big a car is: `cyl`, `disp`, `hp` and `wt`.
#
# The set-up draws `folds` for the penalties and `component_folds` for PCR and PLS. It also draws
# several sets of `outer` folds for the contest in part 6, and the `resamples` for part 7.

# %% tags=["parameters"]
PENALTY_SEED = 42
COMPONENT_SEED = 123
N_FOLDS = 10
LOADING_THRESHOLDS = (0.35, 0.45)
OUTER_SEED = 1
OUTER_FOLDS = 8
N_REPEATS = 5
INNER_SEED = 2
INNER_FOLDS = 5
BOOTSTRAP_SEED = 1
N_RESAMPLES = 100

# %%
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from scipy import stats
from sklearn.compose import TransformedTargetRegressor
from statsmodels.regression.linear_model import OLS

import islr6
from islr6 import filters, plots, show
from islr6.r import Stream

plots.use_theme()

X, y = islr6.design(islr6.load("mtcars"), "mpg")
n, p = X.shape

folds = Stream(PENALTY_SEED).folds(n, N_FOLDS)
component_folds = Stream(COMPONENT_SEED).folds(n, N_FOLDS, "pls")
stream = Stream(OUTER_SEED)
outer = [stream.folds(n, OUTER_FOLDS) for _ in range(N_REPEATS)]
resamples = Stream(BOOTSTRAP_SEED).resamples(n, N_RESAMPLES)

# %% [markdown]
# ## 1. The lasso and ridge
#
# Use `folds` to choose the penalty $\lambda$ for the lasso and for ridge. How does each treat the
# four measures of size?

# %% [markdown] tags=["solution"]
# Both penalties pull the slopes towards zero, which steadies them when predictors overlap. For
# each we take the $\lambda$ with the lowest cross-validated mean squared error (CV MSE).
#
# Every $\lambda$ here is in the units of R's glmnet, which adds its penalty to the residual sum of
# squares divided by $2n$. The book and scikit-learn have other numbers for the same fit, and the
# summary has [a table of the units](../../docs/summary.md#the-units-of-λ).

# %% tags=["solution"]
lasso = islr6.cross_validate(islr6.lasso, X, y, folds)
ridge = islr6.cross_validate(islr6.ridge, X, y, folds)

models = {"Lasso": lasso.path.at(lasso.best), "Ridge": ridge.path.at(ridge.best)}

# %% tags=["solution", "hide-input"]
size = ["cyl", "disp", "hp", "wt"]
for cv in lasso, ridge:
    fig, (ax_cv, ax_path) = plt.subplots(2, figsize=(7.5, 5.2), sharex=True)
    plots.cv_curve(cv, ax_cv, units="mpg²", whole=True).set(xlabel="", ylim=(0, 50))
    plots.coefficients(cv.path, cv.best, ax_path, named=size)
    ax_path.set(title="", xlabel="Penalty λ (glmnet's units)", ylabel="Slope (mpg per SD)")
    ax_path.set_ylim(-4, 2)
    show.figure(f"{cv.path.method}: cross-validated MSE and slopes against the penalty.")
show.models(models)

# %% [markdown] tags=["solution"]
# The upper panels choose $\lambda$, at the dashed line. The band is one standard error (SE) each
# way, and the other two lines show the one-SE rule, which we do not use here.
#
# Read the lower panels from right to left, as the penalty relaxes. The lasso lets predictors in one
# at a time, `wt` and `cyl` first. Ridge brings them all in together, with similar slopes per
# standard deviation (SD) for the four measures of size. A blank in the table is a slope of zero.

# %% tags=["answer"]
show.answer(f"""
    Ridge shares the effect of size among all four, while the lasso puts more of it on `wt` and can
    drop a measure altogether. In glmnet's units, the lasso chooses λ = {lasso.best:.4g} and keeps
    {show.names(models["Lasso"].predictors)}. Ridge chooses λ = {ridge.best:.4g} and keeps all ten.
""")

# %% [markdown]
# ## 2. The elastic net
#
# The **elastic net** mixes the two penalties, by a weight $\alpha$ that is 1 for the lasso and 0
# for ridge. On the same folds, choose $\alpha$ from $0.1, 0.2, \dots, 0.9$ together with $\lambda$.
# Does the mix beat its ingredients? Show the model at $\alpha = 0.7$ too.

# %% [markdown] tags=["solution"]
# Ridge's part draws the slopes of similar predictors together. The lasso's part sets slopes to
# zero, more readily as $\alpha$ nears 1. With two things to tune, we find the best $\lambda$ for
# each $\alpha$, and then compare those minima.

# %% tags=["solution"]
alphas = np.arange(1, 10) / 10
nets = {a: islr6.cross_validate(islr6.elastic_net, X, y, folds, alpha=a) for a in alphas}
lowest = pd.Series({a: cv.mse.min() for a, cv in nets.items()})

alpha = lowest.idxmin()
net = nets[alpha]
models["Elastic net"] = net.path.at(net.best)

show.models({f"α = {a}": nets[a].path.at(nets[a].best) for a in (alpha, 0.7)})

# %% tags=["answer"]
show.answer(f"""
    The mix gains nothing worth having here. The best pair is α = {alpha} and λ = {net.best:.4g} in
    glmnet's units, with a CV MSE of {lowest[alpha]:.3f}. Ridge scores {ridge.mse.min():.3f} and the
    lasso {lasso.mse.min():.3f}.
""")

# %% [markdown] tags=["solution"]
# ### Trap: new folds for each α
#
# Unless it is given `foldid`, R's `cv.glmnet` draws new folds at every call. So a loop over
# $\alpha$ tests each value on different folds. Here is that loop, beside one that draws the folds
# once.

# %% tags=["solution"]
cv_net = partial(islr6.cross_validate, islr6.elastic_net, X, y)
stream = Stream(42)
draws = {a: stream.folds(n, 10) for a in alphas}

minima = pd.DataFrame(index=pd.Index(alphas, name="Mix α"))
minima["New folds for each α"] = [cv_net(draws[a], alpha=a).mse.min() for a in alphas]
minima["Shared folds"] = [cv_net(draws[0.1], alpha=a).mse.min() for a in alphas]
lucky, fair = minima.idxmin()

# %% tags=["solution", "hide-input"]
plots.curves(minima, "Lowest CV MSE (mpg²)").margins(y=0.3)
show.figure("Lowest CV MSE by α: jagged with new folds for each α, and smooth on shared folds.")

winner, rival = (cv_net(draws[lucky], alpha=a) for a in (lucky, fair))
show.say(f"""
    With new folds α = {lucky} wins, at glmnet's λ = {winner.best:.4g} and with a training R² of
    {winner.path.at(winner.best).r2:.3f}. On shared folds α = {fair} wins. The first winner merely
    drew easy folds: on those, α = {fair} scores {rival.mse.min():.2f} against its
    {winner.mse.min():.2f}.
""")

# %% [markdown]
# ## 3. Principal components as a filter
#
# A principal component is a weighted sum of the standardised predictors, and the weights are its
# **loadings**. Keep each predictor whose loading on the first or second component exceeds, in size,
# that component's entry in `LOADING_THRESHOLDS`. Fit least squares on those, and check it as in the
# last lab. Is this a good way to choose predictors?

# %% [markdown] tags=["solution"]
# The first components are the directions in which the cars differ most, so the hope is that
# predictors with large loadings carry most of the information. Only a loading's size matters, since
# reversing all the signs gives an equally good component.

# %% tags=["solution"]
loadings = islr6.pcr(X, y).loadings[[1, 2]]
passed = loadings.abs() > list(LOADING_THRESHOLDS)
loaded = list(X.columns[passed.any(axis=1)])

# %% tags=["solution", "hide-input"]
fig, panels = plt.subplots(1, 2, figsize=(7.5, 3.2), sharex=True, sharey=True)
for ax, m, limit in zip(panels, loadings, LOADING_THRESHOLDS, strict=True):
    ax.barh(X.columns, loadings[m], color=np.where(passed[m], plots.BLUE, plots.GREY))
    ax.vlines([-limit, limit], -0.6, p - 0.4, color=plots.INK, linestyle="--", linewidth=1)
    ax.set(title=f"Component {m}", xlabel="Loading", ylim=(p - 0.4, -0.6))
show.figure("Loadings on the first two components. Those beyond the thresholds are blue.")

# %% [markdown] tags=["solution"]
# The first component is size: many cylinders, a large and powerful engine, a heavy body. The
# second is sportiness: many gears, a manual gearbox, a quick quarter mile. Here is the fit on the
# blue predictors.

# %% tags=["solution"]
fit = OLS(y, X.assign(Intercept=1.0)[["Intercept", *loaded]]).fit()
t_tests = {"Estimate": fit.params, "SE": fit.bse, "t": fit.tvalues, "p": fit.pvalues}
show.table(pd.DataFrame(t_tests))

by_loading = islr6.least_squares(X[loaded], y)
checks = islr6.diagnose({"Loading filter": by_loading}, X, y).table
checks.insert(2, "Adjusted R²", fit.rsquared_adj)
show.table(checks)

# %% tags=["answer"]
show.answer(f"""
    Not if you want slopes that you can read. The filter never looks at `mpg`, and it favours near
    copies, because correlated predictors load on the same component. It keeps {show.names(loaded)},
    and the largest variance inflation factor (VIF) is {checks["Largest VIF"].item():.1f}.
    Its choice is fragile too, since even the largest loading on the first component,
    {loadings[1].abs().max():.4f}, is not far from the threshold.
""")

# %% [markdown] tags=["solution"]
# ### Trap: quoting the full model's checks for a selected model
#
# It is easy to suppose that a selected model passes its checks because the full one did. Compare
# the full model with the loading filter's, at the thresholds 0.35 and 0.45.

# %% tags=["solution"]
suspect = filters.by_loading(X, y, (0.35, 0.45))
pair = {"Full model": islr6.least_squares(X, y), "Selected model": suspect}

show.table(islr6.diagnose(pair, X, y).table[["Shapiro-Wilk p", "Breusch-Pagan p"]])

# %% [markdown] tags=["solution"]
# The full model passes Shapiro-Wilk, and the selected model fails it. The last lab's information
# filter fails too. Each model has its own residuals, so test the one that you report.

# %% [markdown]
# ## 4. PCR and PLS
#
# Now regress on the components themselves. Fit PLS with two components, and then use
# `component_folds` to choose the number of components for PCR and for PLS. Does either method
# select predictors?

# %% tags=["solution"]
pcr = islr6.cross_validate(islr6.pcr, X, y, component_folds)
pls = islr6.cross_validate(islr6.pls, X, y, component_folds)

models["PCR"], models["PLS"] = pcr.path.at(pcr.best), pls.path.at(pls.best)
two = pls.path.at(2)

# %% tags=["solution", "hide-input"]
fig, panels = plt.subplots(2, figsize=(7.5, 5.2), sharex=True, sharey=True)
plots.cv_curve(pcr, panels[0], units="mpg²").set(xlabel="")
plots.cv_curve(pls, panels[1], units="mpg²")
show.figure("Cross-validated MSE by number of components, for PCR and PLS.")
show.models({"PCR by CV": models["PCR"], "PLS by CV": models["PLS"], "PLS with 2": two})

# %% [markdown] tags=["solution"]
# The first component does nearly all the work. That is good fortune for PCR, which builds its
# components without the response: the direction in which cars differ most, size, is also the one
# that costs fuel. At ten components both methods are least squares. The table turns each fit back
# into slopes on the predictors.

# %% tags=["answer"]
show.answer(f"""
    Neither selects. Every component mixes all the predictors, so even one component uses all {p}.
    Cross-validation sets the number of components to {pcr.best} for PCR and {pls.best} for PLS.
    With two, PLS has a training R² of {two.r2:.4f}.
""")

# %% [markdown]
# ## 5. The residuals of a shrunken model
#
# Every least-squares model of the last lab left a curve in its residuals. For the five tuned
# models, give the training $R^2$, plot the observed values and the residuals against the fitted
# values, and draw a Q-Q plot. Has shrinking removed the curve?

# %% [markdown] tags=["solution"]
# The usual tests of residuals assume least squares, and a shrunken fit leaves some of the signal in
# its residuals on purpose. So here we rely on the plots.

# %% tags=["solution"]
fitted = pd.DataFrame({name: model.predict(X) for name, model in models.items()})
residuals = fitted.rsub(y, axis=0)
r2 = pd.Series({name: model.r2 for name, model in models.items()}, name="Training R²")

show.table(r2.to_frame().T, ".3f")

# %% tags=["solution", "hide-input"]
panels = plt.subplots(3, len(models), figsize=(7.5, 6), sharex="row", sharey="row")[1]
dots, trend = {"s": 12, "linewidths": 0}, {"color": plots.INK, "ls": "--", "lw": 1.2}
for (top, middle, bottom), name in zip(panels.T, models, strict=True):
    x, e = fitted[name], residuals[name]
    top.scatter(x, y, **dots)
    top.axline((20, 20), slope=1, color=plots.INK, linewidth=0.8)
    sns.regplot(x=x, y=e, lowess=True, scatter_kws=dots, line_kws=trend, ax=middle)
    middle.axhline(0, color=plots.INK, linewidth=0.8)
    bottom.scatter(*stats.probplot(e, fit=False), **dots)
    bottom.axline((0, 0), slope=e.std(), color=plots.INK, linewidth=0.8)
    top.set(title=name, xlabel="Fitted (mpg)", ylabel="Observed (mpg)")
    middle.set(xlabel="Fitted (mpg)", ylabel="Residual (mpg)")
    bottom.set(xlabel="Normal quantile", ylabel="Residual (mpg)")
plt.setp(panels[:, 1:], ylabel="")
show.figure("Observed values, residuals and Q-Q plots for five shrunken models.")

# %% [markdown] tags=["solution"]
# In the middle row, every dashed trend bends upwards on the right: the models predict too little
# for the most frugal cars. The Q-Q plots in the bottom row are a little bowed, the lasso's most,
# because those cars give the residuals a long right tail.

# %% tags=["answer"]
show.answer(f"""
    No. Shrinking steadies the slopes, but the model is still linear in the predictors, so it cannot
    follow a curve. The training R² runs from {r2.min():.3f} to {r2.max():.3f}. That is below the
    full model's {islr6.least_squares(X, y).r2:.3f}, as it must be, and it does not rank them.
""")

# %% [markdown]
# ## 6. Every method, by nested cross-validation
#
# Rank the methods of both labs, with best subset selection and the full model, by their error on
# the `outer` folds. Keep the two labs' original thresholds for the filters and stepwise rules, and
# tune the other methods on `INNER_FOLDS` folds of each training set. The last lab mended the curve
# by taking the log of `mpg`, so enter ridge and the lasso on that scale too. Is there a winner?

# %% [markdown] tags=["solution"]
# The CV errors above cannot settle this. They come from different folds, and each is the lowest of
# many tries, which flatters the methods that tried most. **Nested cross-validation** treats tuning
# as part of the method: hold some cars out, do *everything* on the rest, and only then predict.
#
# `compare` does that, and tunes each method on inner folds of the training set. The elastic net
# has two things to tune, so we write its search ourselves, over three values of $\alpha$. A model
# of log `mpg` turns its predictions back into `mpg`, so that all the methods have the same test.


# %% tags=["solution"]
def tuned_net(X, y, alphas=(0.1, 0.5, 0.9)):
    inner = Stream(INNER_SEED).folds(len(y), INNER_FOLDS)
    tries = [islr6.cross_validate(islr6.elastic_net, X, y, inner, alpha=a) for a in alphas]
    best = min(tries, key=lambda cv: cv.mse.min())
    return best.path.at(best.best)


def on_log_scale(alpha):
    net = islr6.PathCV(partial(tuned_net, alphas=[alpha]))
    return TransformedTargetRegressor(net, func=np.log, inverse_func=np.exp)


# %% tags=["solution"]
selectors = {
    "Correlation filter": filters.by_correlation,
    "t or F filter": filters.by_t_test,
    "Information filter": filters.by_information,
    "Loading filter": filters.by_loading,
    "Forward AIC": partial(islr6.step, direction="forward"),
    "Both ways AIC": partial(islr6.step, direction="both"),
    "Backward AIC": partial(islr6.step, direction="backward"),
    "Stepwise p": islr6.step_by_p,
}
others = {
    "Best subset": islr6.best_subset,
    "Lasso": islr6.lasso,
    "Ridge": islr6.ridge,
    "Elastic net": tuned_net,
    "PCR": islr6.pcr,
    "PLS": islr6.pls,
    "Full model": islr6.least_squares,
    "Ridge, log mpg": on_log_scale(alpha=0),
    "Lasso, log mpg": on_log_scale(alpha=1),
}
contest = islr6.compare(selectors | others, X, y, outer, inner_folds=INNER_FOLDS, seed=INNER_SEED)

# %% tags=["solution", "hide-input"]
show.table(contest.table().rename_axis("Method"), ".2f")
plots.comparison(contest, units="mpg²")
show.figure("Each method's held-out MSE less the best method's, with one and two standard errors.")

# %% [markdown] tags=["solution"]
# We compare each method with the leader fold by fold, so a car that is hard for both cancels out.
# Where a grey bar crosses the vertical line, these cars do not clearly separate that method from
# the leader.
#
# The order changes with the folds, but the pattern lasts, and ridge on the log scale usually
# leads. Ridge, PCR, PLS and the correlation filter use the overlapping predictors together, and
# they beat the searches, which choose among them. Backward selection had the best AIC and adjusted
# $R^2$ in the last lab, and here it is in the bottom half, because those scores did not charge it
# for its search. (That lab's published filter is only a list of names, so no fold could repeat
# it.)

# %% tags=["answer"]
close = contest.table().eval("Difference <= 2 * `SE of difference`")
mse = contest.mse
show.answer(f"""
    There is a leader, but no proven winner. "{contest.best}" scores {mse.min():.2f}, with
    {close.sum() - 1} of its {len(close) - 1} rivals within two standard errors of it.

    Shrinking pays, and the log scale probably does too. The full model scores
    {mse["Full model"]:.2f} and ridge {mse["Ridge"]:.2f}, and the log takes another
    {mse["Ridge"] - mse["Ridge, log mpg"]:.2f} off ridge's error. But we chose the log after looking
    at every car, which flatters it a little.
""")

# %% [markdown]
# ## 7. How stable is the selection?
#
# Would another 32 cars have given the same predictors? Repeat each filter, each stepwise rule and
# the lasso on every one of the `resamples`, and count how often each predictor is chosen.

# %% [markdown] tags=["solution"]
# A **bootstrap resample** draws 32 of our cars with replacement, and stands in for a new sample. It
# holds some cars several times. If the copies of one car fell in different folds, the lasso would
# be tested on a car that it had been fitted to, so we give each car a fold and let its copies
# follow it.

# %% tags=["solution"]
fold_of_car = Stream(INNER_SEED).folds(n, INNER_FOLDS)


def selections(rows):
    X_drawn, y_drawn = X.iloc[rows], y.iloc[rows]
    fits = {name: method(X_drawn, y_drawn) for name, method in selectors.items()}
    fits["Lasso"] = islr6.PathCV(islr6.lasso, cv=fold_of_car[rows]).fit(X_drawn, y_drawn).model_
    return {name: tuple(model.predictors) for name, model in fits.items()}


picks = pd.DataFrame([selections(rows) for rows in resamples])
counts = pd.DataFrame({name: picks[name].explode().value_counts() for name in picks})

# %% tags=["solution", "hide-input"]
counts = counts.reindex(X.columns).fillna(0).astype(int)

ax = plt.subplots(figsize=(7.5, 3.6))[1]
looks = {"cmap": "Blues", "cbar_kws": {"label": f"Times chosen, of {N_RESAMPLES}"}}
sns.heatmap(counts.T, vmin=0, vmax=N_RESAMPLES, annot=True, fmt="d", ax=ax, **looks)
ax.set(xlabel="Predictor")
show.figure("How often each method chooses each predictor over the bootstrap resamples.")

# %% [markdown] tags=["solution"]
# A very dark or very pale cell is a steady verdict, and a middling one is the toss of a coin. The
# first three filters are steady about the measures of size, because they score each alone. In the
# stepwise rules and the lasso, those near copies compete for a place.
#
# The counts are only a rough guide, because AIC and the p-values take each copy of a car as fresh
# evidence, and so tend to admit too many predictors.

# %% tags=["answer"]
searchers = ["Forward AIC", "Both ways AIC", "Backward AIC", "Stepwise p", "Lasso"]
show.answer(f"""
    Probably not. Among the stepwise rules and the lasso, only `wt` is a steady choice: each takes
    it in at least {counts.loc["wt", searchers].min()} of the {N_RESAMPLES} resamples. Backward
    selection arrives at {picks["Backward AIC"].nunique()} different models.
""")

# %% [markdown] tags=["solution"]
# ### Aside: R's digits
#
# With the published seeds, the [R script](../R/mtcars.R) has our folds and makes our choices. But
# with `scale = TRUE`, its `pcr` and `plsr` print slopes per SD, which are ours times `X.std()`.

# %% tags=["solution", "hide-input"]
per_sd = two.coef["cyl"] * X["cyl"].std()
show.say(f"With two components, PLS then has {per_sd:.3f} for `cyl`.")

# %% [markdown] tags=["solution"]
# ## Recap
#
# In an exam, or on data of your own:
#
# - When predictors overlap, ridge shares the effect among them, and the lasso drops some of them.
#   The elastic net lies between.
# - Give every candidate the same folds, or the one with the easiest folds will win.
# - Loadings describe the predictors, and not the response. PCR and PLS shrink, but do not select.
# - Check the residuals of the model that you report. No penalty mends a curve, but a new scale can.
# - To rank methods, repeat all their selection and tuning inside each fold. A few dozen rows can
#   seldom name one winner.
# - A selected model is one of many that the data could have given. Resample before you tell a story
#   about its predictors.
#
# To run such a contest on a table of your own, go to
# [your own data](../projects/your_own_data.ipynb).
