# %% [markdown]
# # mtcars: penalties, components and a fair contest
#
# In [the last lab](mtcars_selection.ipynb), filters and stepwise rules chose different predictors
# for the fuel economy of 32 cars, and we had no honest way to rank their models. Here we add the
# methods that shrink, and then put all of them to the same test.
#
# You will tune the lasso, ridge and the elastic net, use principal components in two ways, rank
# every method by nested cross-validation, and see how much the chosen predictors owe to chance.
# The methods themselves are taught in [Hitters: ridge and the lasso](hitters_shrinkage.ipynb) and
# [the lab on components](hitters_components.ipynb).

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

import islr6
from islr6 import filters, plots, show
from islr6.r import Stream

plots.use_theme()

# %% [markdown]
# ## The data
#
# As before, we predict `mpg`, miles per US gallon, from the other ten columns. The
# [data page](../../data/README.md) explains each.

# %%
X, y = islr6.design(islr6.load("mtcars"), "mpg")
n, p = X.shape

# %% [markdown]
# ## 1. The lasso and ridge
#
# Choose $\lambda$ for each by the lowest cross-validated (CV) error on the default grid, with the
# folds `Stream(PENALTY_SEED).folds(n, N_FOLDS)`. How do the two treat predictors that overlap?

# %% tags=["solution"]
folds = Stream(PENALTY_SEED).folds(n, N_FOLDS)
lasso = islr6.cross_validate(islr6.lasso, X, y, folds)
ridge = islr6.cross_validate(islr6.ridge, X, y, folds)

for cv in lasso, ridge:
    fig, (ax_cv, ax_path) = plt.subplots(2, figsize=(7.5, 5.2), sharex=True)
    plots.cv_curve(cv, ax_cv, units="mpg²").set(xlabel="")
    plots.coefficients(cv.path, cv.best, ax_path).set(title="", ylabel="Slope (mpg per SD)")
    show.figure(f"{cv.path.method}: cross-validated MSE and coefficients against the penalty.")

# %% [markdown] tags=["solution"]
# Read each figure from right to left, as the penalty relaxes. The lasso lets predictors in one at a
# time, `wt` and `cyl` first. Ridge brings them all in together, and shares the effect of a car's
# size among the predictors that measure it. The error bars are wide, since each fold holds only a
# few cars.
#
# R's `glmnet` stops its search a little before the solution, so we put its digits beside ours.

# %% tags=["solution"]
in_r = {"Lasso": islr6.r.cv_glmnet(X, y, folds), "Ridge": islr6.r.cv_glmnet(X, y, folds, alpha=0)}
models = {"Lasso": lasso.path.at(lasso.best), "Ridge": ridge.path.at(ridge.best)}

show.models(models | {f"{name} in R": cv.path.at(cv.best) for name, cv in in_r.items()})
show.say(f"""
    `cv.glmnet` chooses λ = {in_r["Lasso"].best:.4g} for the lasso and {in_r["Ridge"].best:.4g} for
    ridge.
""")

# %% tags=["answer"]
weight = {name: model.coef["wt"] for name, model in models.items()}
show.answer(f"""
    The lasso chooses λ = {lasso.best:.4g}, with a CV MSE of {lasso.mse.min():.3f}, and keeps
    {show.names(models["Lasso"].predictors)}. Ridge chooses λ = {ridge.best:.4g}, with a CV MSE of
    {ridge.mse.min():.3f}, and keeps all {p} predictors. The lasso lets one predictor speak for
    others like it, where ridge spreads the effect among them: the slope of `wt` is
    {weight["Lasso"]:.2f} in the lasso and {weight["Ridge"]:.2f} in ridge.
""")

# %% [markdown]
# ## 2. The elastic net
#
# The elastic net mixes the two penalties: $\alpha = 1$ is the lasso and $\alpha = 0$ is ridge. On
# the same folds, choose $\alpha$ from $0.1, 0.2, \dots, 0.9$ together with $\lambda$.

# %% [markdown] tags=["solution"]
# On standardised predictors, with $s$ the response's standard deviation (divisor $n$), it minimises
#
# $$
# \frac{\mathrm{RSS}}{2n} +
# \lambda \left( \alpha \lVert\beta\rVert_1 + \frac{1 - \alpha}{2s} \lVert\beta\rVert^2 \right).
# $$
#
# The first penalty can set slopes to zero, and the second draws the slopes of similar predictors
# together. We find the best $\lambda$ for each $\alpha$, and then compare those minima.

# %% tags=["solution"]
alphas = pd.Index(np.arange(1, 10) / 10, name="α")
nets = {a: islr6.cross_validate(islr6.elastic_net, X, y, folds, alpha=a) for a in alphas}
lowest = pd.Series([cv.mse.min() for cv in nets.values()], alphas)
alpha = lowest.idxmin()
net = nets[alpha]

fig, (ax_alpha, ax_lambda) = plt.subplots(2, figsize=(7.5, 5.2))
plots.curves(lowest, "Lowest CV MSE (mpg²)", ax_alpha).set(title="Choosing α", ymargin=0.2)
ax_alpha.get_legend().set_frame_on(True)
plots.cv_curve(net, ax_lambda, units="mpg²").set(title=f"Choosing λ at α = {alpha}")
show.figure("The lowest cross-validated MSE at each α, and the curve in λ at the best α.")

# %% [markdown] tags=["solution"]
# Compare the two vertical scales: a poor $\alpha$ costs far less than a poor $\lambda$. If the best
# $\alpha$ is at an end of its range, look beyond that end too, at ridge or the lasso.

# %% tags=["solution"]
models["Elastic net"] = net.path.at(net.best)
show.models(models)

# %% tags=["answer"]
worst = nets[lowest.idxmax()]
upsets = (worst.fold_mse[worst.best] < net.fold_mse[net.best]).sum()
show.answer(f"""
    The best pair is α = {alpha} and λ = {net.best:.4g}, with a CV MSE of {lowest[alpha]:.3f} and
    {show.count(len(models["Elastic net"].predictors), "predictor")}. The worst α,
    {lowest.idxmax()}, scores {lowest.max():.3f}, and beats the best in {upsets} of the {N_FOLDS}
    folds. On the same folds, ridge scored {ridge.mse.min():.3f} and the lasso
    {lasso.mse.min():.3f}.
""")

# %% [markdown] tags=["solution"]
# ### Trap: new folds for each α
#
# Unless it is given `foldid`, `cv.glmnet` draws new folds at every call. So a loop that sets the
# seed once and then tries each $\alpha$ tests each on different folds. Here is that loop, beside
# one that keeps the first draw throughout.

# %% tags=["solution"]
stream = Stream(42)
draws = [stream.folds(n, 10) for _ in alphas]
cv_net = partial(islr6.cross_validate, islr6.elastic_net, X, y)
fresh = {a: cv_net(draw, alpha=a) for a, draw in zip(alphas, draws, strict=True)}
minima = {
    "New folds for each α": [cv.mse.min() for cv in fresh.values()],
    "Shared folds": [cv_net(draws[0], alpha=a).mse.min() for a in alphas],
}
minima = pd.DataFrame(minima, alphas)

plots.curves(minima, "Lowest CV MSE (mpg²)").margins(y=0.3)
show.figure("Lowest CV MSE by α: jagged with new folds for each α, and smooth on shared folds.")

# %% [markdown] tags=["solution"]
# On shared folds the error changes smoothly with $\alpha$, so the jumps must come from the folds.
# To confirm it, hold $\alpha$ fixed and score each of the draws.

# %% tags=["solution"]
lucky, fair = minima.idxmin()
by_draw = pd.Series([cv_net(draw, alpha=fair).mse.min() for draw in draws], alphas)
assert by_draw.idxmin() == lucky
show.say(f"""
    With new folds α = {lucky} wins, at λ = {fresh[lucky].best:.4g}. On shared folds α = {fair}
    wins, and {lucky} is ranked {minima["Shared folds"].rank()[lucky]:.0f} of {len(alphas)}. It had
    drawn the easiest folds: on those, α = {fair} scores {by_draw[lucky]:.2f} against its
    {fresh[lucky].mse.min():.2f}. Draw the folds once, and give them to every candidate.
""")

# %% [markdown]
# ## 3. Principal components as a filter
#
# Find the principal components of the standardised predictors. Keep each predictor whose loading
# on the first or second component exceeds, in size, that component's entry in
# `LOADING_THRESHOLDS`. Fit least squares on those, and check the residuals.

# %% [markdown] tags=["solution"]
# A component is a weighted sum of the predictors, and the weights are its **loadings**, scaled so
# that their squares sum to 1. Reversing all their signs gives an equally good component, so we make
# the largest one positive.

# %% tags=["solution"]
pcr_path = islr6.pcr(X, y)
loadings = pcr_path.loadings[[1, 2]]

fig, panels = plt.subplots(1, 2, figsize=(7.5, 3.2), sharey=True)
for ax, m, limit in zip(panels, loadings, LOADING_THRESHOLDS, strict=True):
    colours = np.where(loadings[m].abs() > limit, plots.BLUE, plots.GREY)
    ax.barh(X.columns, loadings[m], color=colours)
    ax.vlines([-limit, limit], -0.6, p - 0.4, color=plots.INK, linestyle="--", linewidth=1)
    ax.set(title=f"Component {m}", xlabel="Loading", ylim=(p - 0.4, -0.6))
show.figure("Loadings on the first two components. Those beyond the thresholds are blue.")

# %% [markdown] tags=["solution"]
# The first component is size: many cylinders, a large and powerful engine, a heavy body. The second
# is sportiness: many gears, a manual gearbox, a quick quarter mile. No loading stands far above the
# rest, so a small change in a threshold would change the selection.

# %% tags=["solution"]
by_loading = filters.by_loading(X, y, LOADING_THRESHOLDS)
checks = islr6.diagnose({"Loading filter": by_loading}, X, y).table

show.models({"Loading filter": by_loading})
show.table(checks)

# %% tags=["answer"]
normality = checks["Shapiro-Wilk p"].item()
show.answer(f"""
    Two components hold {pcr_path.variance_explained.loc[2, "X"]:.1%} of the predictors' variance.
    The largest loading on the first is {loadings[1].max():.4f}, for
    {show.code(loadings[1].idxmax())}. The filter keeps {show.names(by_loading.predictors)}, and its
    fit has intercept {by_loading.coef["Intercept"]:.2f} and R² {by_loading.r2:.3f}. Its residuals
    {"fail" if normality < 0.05 else "pass"} Shapiro-Wilk at 0.05, with p = {normality:.4g}.
""")

# %% [markdown] tags=["solution"]
# ### Trap: accepting the loading filter on its R²
#
# With the thresholds 0.35 and 0.45, the fit looks as good as any, and it is easy to stop there.

# %% tags=["solution"]
suspect = filters.by_loading(X, y, (0.35, 0.45))
found = islr6.diagnose(suspect, X, y).table.iloc[0]

plots.diagnostics(suspect, X, y, units="mpg")
show.figure("Seven residual plots for the loading filter. The residuals are skewed to the right.")
show.say(f"""
    R² is {found["R²"]:.3f}, but Shapiro-Wilk gives p = {found["Shapiro-Wilk p"]:.4g}, and the
    largest VIF is {found["Largest VIF"]:.1f}.
""")

# %% [markdown] tags=["solution"]
# The Q-Q plot and the histogram show a long right tail: a few cars go much further on a gallon than
# the model allows, so intervals that assume normal errors are suspect. Nor should we have expected
# much. The filter never looked at `mpg`, and predictors load heavily on the same component because
# they are correlated, so it tends to keep near copies.

# %% [markdown]
# ## 4. PCR and PLS
#
# Regress on the components themselves. Fit PLS with two components, then choose the number of
# components for PCR and for PLS by cross-validation, with the folds
# `Stream(COMPONENT_SEED).folds(n, N_FOLDS, "pls")`. Does either method select predictors?

# %% tags=["solution"]
component_folds = Stream(COMPONENT_SEED).folds(n, N_FOLDS, "pls")
pcr = islr6.cross_validate(islr6.pcr, X, y, component_folds)
pls = islr6.cross_validate(islr6.pls, X, y, component_folds)

fig, panels = plt.subplots(2, figsize=(7.5, 5.2), sharex=True)
plots.cv_curve(pcr, panels[0], units="mpg²").set(xlabel="")
plots.cv_curve(pls, panels[1], units="mpg²")
show.figure("Cross-validated MSE by number of components, for PCR and PLS.")

# %% [markdown] tags=["solution"]
# The first component does nearly all the work. That is good fortune for PCR, which builds its
# components without the response: the direction in which cars differ most, size, is also the one
# that costs fuel. At ten components both methods are least squares.

# %% tags=["solution"]
two = pls.path.at(2)
models |= {"PCR": pcr.path.at(pcr.best), "PLS": pls.path.at(pls.best)}
show.models({"PCR by CV": models["PCR"], "PLS by CV": models["PLS"], "PLS with 2": two})
assert len(models["PCR"].predictors) == len(models["PLS"].predictors) == p

# %% tags=["answer"]
show.answer(f"""
    PLS with 2 components has a training R² of {two.r2:.4f}. Cross-validation gives PCR
    {show.count(pcr.best, "component")} (MSE {pcr.mse.min():.3f}) and PLS
    {show.count(pls.best, "component")} (MSE {pls.mse.min():.3f}). Neither selects: every component
    mixes all the predictors, so both models use all {p}.
""")

# %% [markdown] tags=["solution"]
# ### Aside: diagnostics for a shrunken model
#
# The residual tests of the last lab are built for least squares on the predictors. A shrunken fit
# leaves some of the signal in its residuals on purpose, so `diagnose` gives it no p-values.
# `plots.diagnostics` still draws the panels that need only residuals. The $R^2$ here is on the
# training rows, so it does not rank these models.

# %% tags=["solution"]
show.table(islr6.diagnose(models, X, y).table[["Predictors", "R²", "Durbin-Watson"]])

# %% [markdown]
# ## 5. Every method, by nested cross-validation
#
# Rank the methods of both labs, with best subset selection and the full model, by held-out error.
# Draw `N_REPEATS` sets of `OUTER_FOLDS` folds in turn from `Stream(OUTER_SEED)`. Inside a training
# set of $m$ cars, tune on `Stream(INNER_SEED).folds(m, INNER_FOLDS)`.
#
# Give the filters and stepwise rules the settings that we first used, which are their defaults. For
# ridge use the grid of `islr6.wide_ridge`, and for the elastic net try every $\alpha$ of part 2.

# %% [markdown] tags=["solution"]
# The CV errors above cannot settle this. They come from different folds, and each is the lowest of
# many tries, which flatters the methods that tried most. **Nested** cross-validation treats tuning
# as part of the method: hold some cars out, do *everything* on the rest, and only then predict.
#
# `compare` does that. It reruns a filter or a stepwise rule on each training set, and it uses the
# inner folds to tune any method that gives a path. Ridge's default grid stops while it is still
# shrinking, so we give it one that runs on to least squares. Only the elastic net needs our help,
# because it has two things to tune.


# %% tags=["solution"]
def tuned_net(X, y):
    inner = Stream(INNER_SEED).folds(len(y), INNER_FOLDS)
    tries = [islr6.cross_validate(islr6.elastic_net, X, y, inner, alpha=a) for a in alphas]
    winner = min(tries, key=lambda cv: cv.mse.min())
    return winner.path.at(winner.best)


# %% tags=["solution"]
filter_rules = {
    "Correlation filter": filters.by_correlation,
    "t or F filter": filters.by_t_test,
    "Information filter": filters.by_information,
    "Loading filter": filters.by_loading,
}
stepwise = {
    "Forward AIC": partial(islr6.step, direction="forward"),
    "Both ways AIC": partial(islr6.step, direction="both"),
    "Backward AIC": partial(islr6.step, direction="backward"),
    "Stepwise p": islr6.step_by_p,
}

# %% tags=["solution"]
shrinkers = {"Lasso": islr6.lasso, "Ridge": islr6.wide_ridge, "Elastic net": tuned_net}
shrinkers |= {"PCR": islr6.pcr, "PLS": islr6.pls}
searches = stepwise | {"Best subset": islr6.best_subset}
methods = filter_rules | searches | shrinkers | {"Full model": islr6.least_squares}

stream = Stream(OUTER_SEED)
outer = [stream.folds(n, OUTER_FOLDS) for _ in range(N_REPEATS)]
contest = islr6.compare(methods, X, y, outer, inner_folds=INNER_FOLDS, seed=INNER_SEED)

plots.comparison(contest, units="mpg²")
show.figure("Each method's held-out MSE less the best method's, with one and two standard errors.")

# %% [markdown] tags=["solution"]
# All the methods meet the same folds, so we compare them fold by fold: a car that is hard for every
# method cancels out of the difference. Where a grey bar crosses the vertical line, these data do
# not clearly separate that method from the leader.
#
# Repeats smooth out the luck of the split, but they bring no new cars, so the standard errors are
# those of a single repeat. With a handful of repeats, some of that luck remains. To see how much,
# rank the methods within each repeat. The last two columns give each method's best and worst place.

# %% tags=["solution"]
by_repeat = contest.fold_mse.groupby("repeat").mean()
places = by_repeat.round(8).rank(axis=1, method="min")  # rounded, so that equal fits tie

ranking = contest.table()
ranking["Best place"], ranking["Worst place"] = places.min(), places.max()
show.table(ranking, dict.fromkeys(ranking, ".2f") | {"Best place": "g", "Worst place": "g"})

# %% [markdown] tags=["solution"]
# Neighbours in the table trade places from one split to the next, so do not be surprised if a
# larger `N_REPEATS` brings a new leader. Which methods are near the top, and which near the bottom,
# changes much less. But that holds for these cars: the standard errors warn that others might give
# another order.
#
# The published information filter is missing because it is a list of names, chosen with every car
# in view. There is no rule in a list that a fold could repeat. The filters' thresholds deserve a
# little of the same doubt: if they were set after a look at these cars, no fold can undo that.


# %% tags=["answer"]
def span(group):
    scores = contest.mse[list(group)]
    return f"from {scores.min():.2f} to {scores.max():.2f}"


behind = (ranking["Difference"] > 2 * ranking["SE of difference"]).sum()
show.answer(f"""
    The methods that shrink have MSEs {span(shrinkers)}, the stepwise and best subset searches
    {span(searches)}, and the filters {span(filter_rules)}. The full model, which has the highest
    training R², scores {contest.mse["Full model"]:.2f}. "{contest.best}" comes first on these
    folds. It beats {behind or "none"} of its {len(methods) - 1} rivals by over two standard errors.
    With {n} cars and {show.count(N_REPEATS, "repeat")}, the order of close rivals means little.
""")

# %% [markdown]
# ## 6. How stable is the selection?
#
# Would another 32 cars have given the same predictors? Draw
# `Stream(BOOTSTRAP_SEED).resamples(n, N_RESAMPLES)`, repeat each filter, each stepwise rule and the
# lasso on every resample, and count how often each predictor is chosen. Tune the lasso with each
# car in the fold that `Stream(INNER_SEED).folds(n, INNER_FOLDS)` gives it.

# %% [markdown] tags=["solution"]
# A bootstrap resample draws $n$ cars with replacement, so it holds some cars several times. If the
# copies of one car fell in different folds, the lasso would be tested on a car it had been fitted
# to, which rewards overfitting. That is why the folds belong to the cars.

# %% tags=["solution"]
fold_of_car = Stream(INNER_SEED).folds(n, INNER_FOLDS)


def selections(rows):
    cars = X.iloc[rows], y.iloc[rows]
    fits = {name: method(*cars) for name, method in (filter_rules | stepwise).items()}
    fits["Lasso"] = islr6.PathCV(islr6.lasso, cv=fold_of_car[rows]).fit(*cars).model_
    return {name: tuple(model.predictors) for name, model in fits.items()}


picks = pd.DataFrame(map(selections, Stream(BOOTSTRAP_SEED).resamples(n, N_RESAMPLES)))

# %% tags=["solution"]
counts = {name: [sum(x in pick for pick in picks[name]) for x in X] for name in picks}
counts = pd.DataFrame(counts, X.columns).T

ax = plt.subplots(figsize=(7.5, 3.6))[1]
looks = {"cmap": "Blues", "cbar_kws": {"label": f"Times chosen, of {N_RESAMPLES}"}}
sns.heatmap(counts, vmin=0, vmax=N_RESAMPLES, annot=True, fmt="d", ax=ax, **looks)
ax.set(xlabel="Predictor")
show.figure("How often each method chooses each predictor over the bootstrap resamples.")
show.say(f"""
    We draw only {N_RESAMPLES} resamples, to keep the lab quick. Each count is binomial, with a
    standard error of up to {N_RESAMPLES**0.5 / 2:.0f}, so read nothing into small differences.
""")

# %% [markdown] tags=["solution"]
# A very dark or very pale cell is a steady verdict, and a middling one is a toss of a coin. The
# first three filters are steady about the four measures of size, because they score each alone.
# Steady is not the same as right: they keep the same near copies each time. In the stepwise rules
# and the lasso, those copies compete for a place. Now count whole models.

# %% tags=["solution"]
on_all_cars = selections(np.arange(n))
repeated = {name: list(picks[name]).count(on_all_cars[name]) for name in picks}
stability = pd.DataFrame({"Different models": picks.nunique(), "Same as on all the cars": repeated})
show.table(stability)

# %% [markdown] tags=["solution"]
# More resamples would turn up still more models, so use the first column only to compare methods.
# And the bootstrap is itself a rough guide here. A resample has only about two thirds of the cars,
# while AIC and the p-values count each copy as fresh evidence, so they tend to admit more
# predictors than they would on a new sample.

# %% tags=["answer"]
least = counts.loc[[*stepwise, "Lasso"]].min().sort_values(ascending=False, kind="stable")
different, same = stability.loc["Backward AIC"]
show.answer(f"""
    The stepwise rules and the lasso agree best on {show.code(least.index[0])}: each chooses it in
    at least {least.iloc[0]} of the {N_RESAMPLES} resamples. For the runner-up, that floor
    is {least.iloc[1]}. Whole models are far less stable: backward selection
    arrives at {different} different ones, and at its own original choice,
    {show.names(on_all_cars["Backward AIC"])}, in {show.count(same, "resample")}.
""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# - When predictors overlap, the lasso picks among them, ridge shares among them, and the elastic
#   net lies between.
# - Compare candidates on the same folds, or you compare the folds.
# - Loadings describe the predictors, not the response. PCR and PLS shrink, but do not select.
# - To rank methods, repeat all their selection and tuning inside each fold, and look at the
#   uncertainty of the differences. A few dozen rows can seldom name a winner.
# - A selected model is one of many that the data could have given. Resample before you tell a story
#   about its predictors.
#
# To run such a contest on a table of your own, go to
# [your own data](../projects/your_own_data.ipynb).
