# %% [markdown]
# # Math 185: stepwise selection, ridge and GraHTP
#
# The Math 185 final project asks you to predict baseball salaries with three methods, and to write
# each one yourself. Problem 1 is stepwise selection and problem 2 is ridge regression. Problem 3 is
# *Gradient Hard Thresholding Pursuit* (GraHTP), which looks for a good subset of predictors by
# gradient descent.
#
# We go part by part. The aim is to write each function in NumPy, and use `islr6` only to check it.
# Sections 4 to 6 go beyond the course: how GraHTP's answer depends on its step, why the coding of
# the factors does not matter, and the kind of problem that GraHTP was made for.
#
# You need least squares in matrix form, gradients and the idea of cross-validation. The labs on
# [subset selection](../labs/hitters_subsets.ipynb) and
# [shrinkage](../labs/hitters_shrinkage.ipynb) give the background.

# %% tags=["parameters"]
CV_SEED = 1
N_FOLDS = 10
STEP = 1
SIGNAL_SEED = 1
N_ROWS = 200
N_COLUMNS = 2000
N_PLANTED = 20

# %%
import math
import warnings
from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

# %% [markdown]
# ## The data
#
# We use the players of [`Hitters`](../../data/README.md) whose salary is known, with each two-level
# factor coded 0 and 1. The course's file `hitters.csv` codes them 1 and 2, which changes only the
# intercept (section 5).
#
# Our own functions take the plain arrays `X` and `y`, and `names` lists the columns of `X`. The
# library gets the same numbers with their labels, as in `islr6.forward(predictors, salary)`.

# %%
predictors, salary = islr6.design(islr6.load("Hitters").dropna(), "Salary")
X, y, names = predictors.to_numpy(float), salary.to_numpy(), predictors.columns
n, p = X.shape

show.say(f"There are {n} players and {p} predictors. Salary is in thousands of dollars.")

# %% [markdown]
# ## 1.1 Forward stepwise selection
#
# Write forward selection: start from the intercept alone, and keep adding the predictor that lowers
# the residual sum of squares (RSS) most. Score the model with $k$ predictors by
#
# $$
# \mathrm{BIC} = n \log \frac{\mathrm{RSS}}{\mathrm{TSS}} + (k+1) \log n,
# $$
#
# where TSS is the RSS of the intercept alone. Plot BIC against $k$, and give the model with the
# lowest BIC, and that BIC.

# %% [markdown] tags=["solution"]
# A model is a list of column numbers. We need its RSS and its BIC.


# %% tags=["solution"]
def rss(X, y, subset):
    design = np.column_stack([np.ones(len(y)), X[:, subset]])
    residual = y - design @ np.linalg.lstsq(design, y)[0]
    return residual @ residual


def bic(X, y, subset):
    n = len(y)
    return n * np.log(rss(X, y, subset) / rss(X, y, [])) + (len(subset) + 1) * np.log(n)


# %% [markdown] tags=["solution"]
# At each step, list the models with one more predictor and keep the best. They all have the same
# size, so RSS is a fair judge between them. Entry $k$ of the result is the model of size $k$.


# %% tags=["solution"]
def forward(X, y):
    p, subsets = X.shape[1], [[]]
    while len(subsets[-1]) < p:
        current = subsets[-1]
        larger = [sorted([*current, j]) for j in range(p) if j not in current]
        subsets.append(min(larger, key=lambda subset: rss(X, y, subset)))
    return subsets


# %% [markdown] tags=["solution"]
# Before we trust it, we compare it with the library. `checked_bic` stops with an error unless the
# two have the same predictors and the same BIC at every size.


# %% tags=["solution"]
def checked_bic(subsets, path):
    scores = pd.Series([bic(X, y, subset) for subset in subsets], path.index, name="BIC")
    assert [list(names[subset]) for subset in subsets] == [
        path.at(k).predictors for k in path.index
    ]
    assert np.allclose(scores, islr6.bic(path))
    return scores


paths = {"Forward": islr6.forward(predictors, salary)}
scores = {"Forward": checked_bic(forward(X, y), paths["Forward"])}
show.say("`forward` agrees with `islr6.forward` at every size.")

# %% tags=["solution"]
plots.curves(scores["Forward"].loc[1:])
show.figure("BIC of forward selection by size: it falls steeply, then climbs steadily.")

chosen = {"Forward": paths["Forward"].at(scores["Forward"].idxmin())}
show.models(chosen)

# %% [markdown] tags=["solution"]
# Each predictor costs $\log n$. The first few repay that many times over. The last few hardly
# lower RSS, so there the curve climbs by almost $\log n$ at each step.

# %% tags=["answer"]
show.answer(f"""
    Forward selection has its lowest BIC, {scores["Forward"].min():.2f}, with
    {scores["Forward"].idxmin()} predictors: {show.names(chosen["Forward"].predictors)}.
""")

# %% [markdown] tags=["solution"]
# ### Aside: if your BIC is a different number
#
# Ours is the BIC that R's `leaps` prints. Many courses write $n \log(\mathrm{RSS}/n) + k \log n$
# instead. That is ours plus $n \log(\mathrm{TSS}/n) - \log n$, the same amount for every model, so
# it makes the same choice.

# %% tags=["solution"]
shift = n * np.log(rss(X, y, []) / n) - np.log(n)
show.say(f"To get that form, add {shift:,.2f} to every BIC in this notebook.")

# %% [markdown]
# ## 1.2 Backward stepwise selection
#
# Write backward selection: start from all the predictors, and keep dropping the one whose loss
# raises RSS least. Again plot BIC by size, and give the best model and its BIC.

# %% [markdown] tags=["solution"]
# This is the same loop in the other direction. We reverse the list at the end, so that entry $k$
# is again the model of size $k$.


# %% tags=["solution"]
def backward(X, y):
    subsets = [list(range(X.shape[1]))]
    while current := subsets[-1]:
        smaller = [[j for j in current if j != dropped] for dropped in current]
        subsets.append(min(smaller, key=lambda subset: rss(X, y, subset)))
    return subsets[::-1]


paths["Backward"] = islr6.backward(predictors, salary)
scores["Backward"] = checked_bic(backward(X, y), paths["Backward"])
show.say("`backward` agrees with `islr6.backward` at every size.")

# %% tags=["solution"]
plots.curves(pd.DataFrame(scores).loc[1:], "BIC").get_legend().set_loc("upper center")
show.figure("BIC of forward and backward selection by size, each with its minimum ringed.")

chosen["Backward"] = paths["Backward"].at(scores["Backward"].idxmin())
show.models(chosen)

# %% [markdown] tags=["solution"]
# The two searches part among the small models and meet among the large ones.

# %% tags=["answer"]
show.answer(f"""
    Backward selection has its lowest BIC, {scores["Backward"].min():.2f}, with
    {scores["Backward"].idxmin()} predictors: {show.names(chosen["Backward"].predictors)}.
""")

# %% [markdown]
# ## 1.3 Are they the same?
#
# Do forward and backward selection choose the same model? Explain.

# %% [markdown] tags=["solution"]
# They need not. Each looks only one step ahead and never undoes a step, so they can offer BIC
# different candidates. Here is what each offers at the two chosen sizes.

# %% tags=["solution"]
small, large = scores["Forward"].idxmin(), scores["Backward"].idxmin()
offers = [
    [k, name, ", ".join(paths[name].at(k).predictors), scores[name][k]]
    for k in (small, large)
    for name in ("Forward", "Backward")
]
offers = pd.DataFrame(offers, columns=["Size", "Search", "Predictors", "BIC"])
show.table(offers.set_index(["Size", "Search"]), ".2f")

# %% [markdown] tags=["solution"]
# At the larger size the two agree. But on its way down from there, backward selection drops a
# predictor that the best small model needs, and cannot call it back.

# %% tags=["answer"]
extra = [name for name in chosen["Backward"].predictors if name not in chosen["Forward"].predictors]
lost = [
    name for name in chosen["Forward"].predictors if not paths["Backward"].selected[name][small]
]
show.answer(f"""
    No. Backward selection's model is forward selection's with {show.names(extra)} added. Both
    searches are greedy: by size {small}, backward selection has dropped {show.names(lost)}, so it
    never meets the smaller model. The two BICs differ by only
    {scores["Backward"].min() - scores["Forward"].min():.1f}, so the data hardly prefer either.
""")

# %% [markdown]
# ## 2.1 The ridge path
#
# Standardise the predictors to mean 0 and standard deviation 1, with divisor $n-1$, and call the
# result $Z$. Write ridge regression, which minimises
#
# $$
# \lVert y - \beta_0 - Z\beta \rVert^2 + \lambda \lVert\beta\rVert^2 .
# $$
#
# Fit it at 100 values of $\lambda$, evenly spaced in log from $10^{10}$ down to $10^{-2}$. Store
# the coefficients, in the predictors' original units, as a matrix with a column for each $\lambda$
# and the intercept in its first row.

# %% [markdown] tags=["solution"]
# The columns of $Z$ have mean 0 and the intercept is not penalised, so $\hat\beta_0 = \bar y$.
# Setting the gradient in $\beta$ to zero gives
#
# $$
# (Z^\top Z + \lambda I)\hat\beta = Z^\top (y - \bar y).
# $$
#
# To return to the original units, divide each slope by its predictor's standard deviation. Then
# choose the intercept so that the fit passes through the means.


# %% tags=["solution"]
def ridge(X, y, lambdas):
    means, sds = X.mean(axis=0), X.std(axis=0, ddof=1)
    Z, identity = (X - means) / sds, np.eye(X.shape[1])
    betas = [np.linalg.solve(Z.T @ Z + lam * identity, Z.T @ (y - y.mean())) for lam in lambdas]
    slopes = np.array(betas) / sds
    return np.vstack([y.mean() - slopes @ means, slopes.T])


grid = np.logspace(10, -2, 100)
matrix = pd.DataFrame(ridge(X, y, grid), ["Intercept", *names], grid)

# %% [markdown] tags=["solution"]
# The library standardises with divisor $n$. Its standard deviations are smaller than ours by the
# factor $\sqrt{(n-1)/n}$, and so are its standardised slopes for the same fit. To charge the same
# penalty, it needs $\lambda n/(n-1)$.


# %% tags=["solution"]
def library_ridge(X, y, lambdas):
    path = islr6.ridge(X, y, np.asarray(lambdas) * len(y) / (len(y) - 1), units="book")
    return replace(path, values=np.asarray(lambdas))  # label the models with our own λ


ridge_path = library_ridge(predictors, salary, grid)
assert np.allclose(matrix, ridge_path.coef.T, atol=0)
show.say(f"`ridge` agrees with `islr6.ridge` in all {matrix.size:,} entries. Here are a few.")
show.table(matrix.iloc[:5, [0, 66, 74, 99]].rename(columns=lambda lam: f"λ = {lam:,.3g}"))

# %% tags=["solution"]
plots.coefficients(ridge_path)
show.figure("Ridge coefficients against the penalty: all shrink towards zero as it grows.")

# %% [markdown] tags=["solution"]
# The figure has the standardised slopes, so that their sizes can be compared. On the left the
# penalty is too small to matter, and the fit is close to least squares. Related predictors there
# have large coefficients of opposite signs, which the penalty soon removes. On the right every
# slope is almost zero.

# %% tags=["answer"]
show.answer(f"""
    The matrix is {matrix.shape[0]} × {matrix.shape[1]}. In its first column the slopes are almost
    zero, and the intercept is the mean salary, {matrix.iloc[0, 0]:.1f}. In its last, the intercept
    is {matrix.iloc[0, -1]:.1f} and the slope of `Hits` is {matrix.loc["Hits"].iloc[-1]:.3f}, close
    to least squares' {islr6.least_squares(predictors, salary).coef["Hits"]:.3f}.
""")

# %% [markdown]
# ## 2.2 Choosing the penalty by cross-validation
#
# Write $K$-fold cross-validation, and use it to choose $\lambda$ from the same grid.
# `Stream(CV_SEED).folds(n, N_FOLDS)` gives each player's fold, numbered from 0. Standardise afresh
# for each fit, from its training rows alone. Average the held-out squared errors over all the
# players, and plot this mean squared error (MSE) against $\lambda$.

# %% [markdown] tags=["solution"]
# Hold out each fold in turn, fit the whole path to the other rows, and predict the fold. Since
# `ridge` does its own standardising, the held-out rows have no part even in the means and standard
# deviations.


# %% tags=["solution"]
def ridge_cv(X, y, lambdas, folds):
    errors = np.empty((len(y), len(lambdas)))
    for fold in np.unique(folds):
        held = folds == fold
        coef = ridge(X[~held], y[~held], lambdas)
        errors[held] = coef[0] + X[held] @ coef[1:] - y[held, None]
    return (errors**2).mean(axis=0)


# %% tags=["solution"]
folds = Stream(CV_SEED).folds(n, N_FOLDS)
cv_mse = ridge_cv(X, y, grid, folds)
best_lambda = grid[cv_mse.argmin()]

cv = islr6.cross_validate(library_ridge, predictors, salary, folds, lambdas=grid)
assert np.allclose(cv_mse, cv.mse)
show.say("`ridge_cv` agrees with `islr6.cross_validate` at every λ.")

plots.cv_curve(cv, units="thousands of dollars, squared")
show.figure("Cross-validated MSE of ridge against the penalty: flat at first, then rising.")

# %% [markdown] tags=["solution"]
# Too large a penalty is costly, since it ends by predicting the mean for everyone. Among the small
# penalties the curve is flat beside its error bars, so other folds can move the minimum a long way.
# The dotted line marks the largest penalty that is within one standard error of the minimum.

# %% tags=["answer"]
show.answer(f"""
    Cross-validation chooses λ = {show.number(best_lambda)}, with an MSE of {cv_mse.min():,.0f}.
    The smallest penalty, which is almost least squares, has {cv_mse[-1]:,.0f}. Both are rough
    estimates: from the spread between folds, the first has standard error {cv.se[cv.best]:,.0f}.
""")

# %% [markdown] tags=["solution"]
# ### Aside: if you used glmnet
#
# R's `glmnet` measures the penalty in other units. One of them is worth about $n/s$ of ours, where
# $s$ is the standard deviation of the response, so the same grid stands for other models.
# `islr6.ridge` uses glmnet's units unless told otherwise.

# %% tags=["solution"]
in_glmnet_units = islr6.cross_validate(islr6.ridge, predictors, salary, folds, lambdas=grid).best
show.say(f"""
    In glmnet's units the same search chooses λ = {show.number(in_glmnet_units)}, which is about
    {show.number(in_glmnet_units * (n - 1) / y.std(), 3)} in ours.
""")

# %% [markdown]
# ## 2.3 The final ridge model
#
# Refit ridge on all the players at the chosen $\lambda$, and give its coefficients. Are any of them
# zero?

# %% [markdown] tags=["solution"]
# The folds have done their job, so every row goes into the final fit. We set it beside least
# squares, which is ridge at $\lambda = 0$.
#
# We should expect no zeros. The penalty $\lambda\beta_j^2$ has slope $2\lambda\beta_j$, so its pull
# fades away as a coefficient nears zero. A coefficient can pass through zero as $\lambda$ changes,
# but nothing holds it there.

# %% tags=["solution"]
final = pd.DataFrame(ridge(X, y, [best_lambda, 0]), matrix.index, ["Ridge", "Least squares"])
assert (final["Ridge"] != 0).all()

# %% tags=["answer"]
show.answer(f"""
    None is zero: ridge shrinks the coefficients, but does not select among them. At
    λ = {show.number(best_lambda)} the intercept is {final.loc["Intercept", "Ridge"]:.2f} and the
    slope of `Hits` is {final.loc["Hits", "Ridge"]:.3f}. Here they all are, in the original units.
""")
show.table(final)

# %% [markdown]
# ## 3.1 Gradient Hard Thresholding Pursuit
#
# Centre $y$, and standardise the predictors to $Z$ as in 2.1. We want to minimise
#
# $$
# f(\beta) = \frac{1}{2n} \lVert y - Z\beta \rVert^2
# $$
#
# with at most $k$ coefficients that are not zero. Write GraHTP, which starts from $\beta = 0$ and
# repeats three moves:
#
# 1. **Descend.** Move against the gradient, to $\beta - \eta \nabla f(\beta)$. The number $\eta$ is
#    the *step*.
# 2. **Threshold.** Find the $k$ entries that are largest in size. Their predictors are the
#    *support*.
# 3. **Refit.** Let the new $\beta$ be least squares on the support, and zero elsewhere.
#
# Stop when a round moves $\beta$ by less than $10^{-4}$. With some steps that never happens, so add
# a rule to the course's: if $\beta$ is still moving and an earlier support comes back, the search
# is in a *cycle*. Stop, and return the fit with the lowest RSS seen.
#
# The course leaves $\eta$ open: use `STEP`. Try your function at $k = 8$.

# %% [markdown] tags=["solution"]
# The gradient is $\nabla f(\beta) = -Z^\top (y - Z\beta)/n$. Entry $j$ is large in size when
# predictor $j$ is strongly correlated with what the model has not yet explained. One round is a
# line or two for each move.


# %% tags=["solution"]
def one_round(Z, y, beta, k, step):
    gradient = -Z.T @ (y - Z @ beta) / len(y)
    support = np.sort(np.argsort(-np.abs(beta - step * gradient))[:k])
    refitted = np.zeros_like(beta)
    refitted[support] = np.linalg.lstsq(Z[:, support], y)[0]
    return refitted


# %% [markdown] tags=["solution"]
# Why the rule for cycles? Each $\beta$ is fixed by its support, and fixes the next. So if an
# earlier support comes back, the same rounds would repeat for ever. There are only so many
# supports, so a loop that remembers them must end, by settling or by cycling.


# %% tags=["solution"]
def grahtp(Z, y, k, step):
    beta, seen = np.zeros(Z.shape[1]), {}
    while True:
        previous, beta = beta, one_round(Z, y, beta, k, step)
        if np.linalg.norm(beta - previous) < 1e-4:
            return beta
        support = tuple(np.flatnonzero(beta))
        if support in seen:
            return min(seen.values(), key=lambda b: np.linalg.norm(y - Z @ b))
        seen[support] = beta


# %% [markdown] tags=["solution"]
# We check it against the library at every size, for our step and for shorter and longer ones.


# %% tags=["solution"]
def standardise(X):
    return (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)


warnings.filterwarnings("ignore", "GraHTP with step")  # section 4 reports the cycles
Z, centred, sds = standardise(X), y - y.mean(), X.std(axis=0, ddof=1)
tried = sorted({STEP, 0.1, 0.5, 2, 4})
for step in tried:
    ours = [grahtp(Z, centred, k, step) / sds for k in range(1, p + 1)]
    assert np.allclose(ours, islr6.grahtp(predictors, salary, step).coef.loc[1:, names])
show.say(f"`grahtp` agrees with `islr6.grahtp` at every size, for steps {show.join(tried)}.")

# %% [markdown] tags=["solution"]
# Now watch the first few rounds at $k = 8$. The gradient at $\beta = 0$ is $-Z^\top y/n$, so the
# first support is always the $k$ predictors most correlated with the response, whatever the step.


# %% tags=["solution"]
def first_rounds(k, step, count):
    beta, rows = np.zeros(p), []
    for _ in range(count):
        beta = one_round(Z, centred, beta, k, step)
        rows.append([", ".join(names[beta != 0]), np.sum((centred - Z @ beta) ** 2)])
    return pd.DataFrame(rows, pd.RangeIndex(1, count + 1, name="Round"), ["Support", "RSS"])


show.table(first_rounds(8, STEP, 4))

# %% [markdown] tags=["solution"]
# A predictor gets in when its entry of the gradient, times the step, outweighs the smallest
# coefficient in the model. Once two rounds in a row have the same support, $\beta$ has stopped.

# %% tags=["answer"]
start, end = one_round(Z, centred, np.zeros(p), 8, STEP), grahtp(Z, centred, 8, STEP)
show.answer(f"""
    At k = 8 with step {STEP:g}, GraHTP starts from {show.names(names[start != 0])}. It returns
    {show.names(names[end != 0])}, with an RSS of {rss(X, y, np.flatnonzero(end)):,.0f}.
""")

# %% [markdown]
# ## 3.2 Choosing the size by BIC
#
# Run GraHTP for every $k$ from 1 to $p$. Plot BIC by size, and give the best model and its BIC.

# %% [markdown] tags=["solution"]
# GraHTP ends with least squares on its support, so `bic` from 1.1 applies as it is.


# %% tags=["solution"]
def grahtp_subsets(X, y, step):
    Z, sizes = standardise(X), range(X.shape[1] + 1)
    return [np.flatnonzero(grahtp(Z, y - y.mean(), k, step)).tolist() for k in sizes]


paths["GraHTP"] = islr6.grahtp(predictors, salary, STEP)
scores["GraHTP"] = checked_bic(grahtp_subsets(X, y, STEP), paths["GraHTP"])
chosen["GraHTP"] = paths["GraHTP"].at(scores["GraHTP"].idxmin())

plots.curves(scores["GraHTP"].loc[1:])
show.figure("BIC of GraHTP's model of each size, a jagged curve with its minimum ringed.")
show.models({"GraHTP": chosen["GraHTP"]})

# %% [markdown] tags=["solution"]
# This curve is rougher than the stepwise ones. Each size is a separate search from zero, which can
# be luckier or unluckier than its neighbour.

# %% tags=["answer"]
show.answer(f"""
    With step {STEP:g}, GraHTP has its lowest BIC, {scores["GraHTP"].min():.2f}, with
    {scores["GraHTP"].idxmin()} predictors: {show.names(chosen["GraHTP"].predictors)}.
""")

# %% [markdown]
# ## 3.3 Beside stepwise selection and the best subsets
#
# Compare GraHTP's model with those of problem 1. All three methods try to find the lowest RSS of
# each size, which `islr6.best_subset` finds exactly. How close does each come?

# %% [markdown] tags=["solution"]
# First the model that BIC chooses from each search.

# %% tags=["solution"]
best = islr6.best_subset(predictors, salary)
scores["Best subset"] = islr6.bic(best)
chosen["Best subset"] = best.at(scores["Best subset"].idxmin())

show.models(chosen)
lowest = pd.DataFrame({"Size": pd.DataFrame(scores).idxmin(), "BIC": pd.DataFrame(scores).min()})
show.table(lowest, {"BIC": ".2f"})

# %% [markdown] tags=["solution"]
# Then every size. We measure a search by how far its RSS is above the lowest possible.


# %% tags=["solution"]
def excess_rss(path):
    return (100 * (path.rss / best.rss - 1)).loc[1:].round(8)  # rounded, so that a match is 0


excess = pd.DataFrame({name: excess_rss(path) for name, path in paths.items()})
plots.curves(excess, "RSS above the best subset's (%)", mark_best=False)
show.figure("Excess RSS over the best subset by size, for forward, backward and GraHTP.")

# %% [markdown] tags=["solution"]
# A point at zero is a best subset. At the right there is only one model, so no search can miss it.
# The table says what GraHTP got wrong at each size. It starts from the career totals, which are
# all well correlated with salary but say much the same thing, and it tends to keep too many.

# %% tags=["solution"]
in_best, in_grahtp = best.selected, paths["GraHTP"].selected
side_by_side = {
    "Best RSS": best.rss,
    "GraHTP's excess (%)": excess["GraHTP"],
    "GraHTP has": (in_grahtp & ~in_best).apply(lambda row: ", ".join(names[row]), axis=1),
    "In place of": (in_best & ~in_grahtp).apply(lambda row: ", ".join(names[row]), axis=1),
}
show.table(pd.DataFrame(side_by_side).loc[1:].rename_axis("Size"), {"GraHTP's excess (%)": ".3f"})

# %% tags=["answer"]
hits, worst = (excess == 0).sum(), excess.max()
show.answer(f"""
    GraHTP's model has a BIC of {scores["GraHTP"].min():.2f}, against
    {scores["Forward"].min():.2f} for forward selection and {scores["Backward"].min():.2f} for
    backward selection. The lowest BIC of any subset is {scores["Best subset"].min():.2f}.

    GraHTP finds the best subset at {hits["GraHTP"]} of the {p} sizes, forward selection at
    {hits["Forward"]} and backward selection at {hits["Backward"]}. At worst, their RSS is too high
    by {worst["GraHTP"]:.1f}%, {worst["Forward"]:.1f}% and {worst["Backward"]:.1f}%. So on these
    data GraHTP {"is" if worst.idxmax() == "GraHTP" else "is not"} the least reliable of the three.
""")

# %% [markdown]
# ## 4. How much does the step matter?
#
# Repeat 3.2 with the steps $1/L$, 0.5, 1, 2 and 4, where $L$ is the largest eigenvalue of
# $Z^\top Z/n$. For each step, which size does BIC choose, and at which sizes does GraHTP cycle?

# %% [markdown] tags=["solution"]
# Two short arguments say what to expect.
#
# **A short step gets stuck.** After a refit, the residual is orthogonal to the predictors in the
# support $S$, so the gradient is zero there. The descent therefore leaves each insider at
# $\beta_j$, and moves each outsider from 0 to $-\eta \nabla_j f$. Nobody new gets in if
#
# $$
# \eta \max_{j \notin S} \lvert \nabla_j f(\beta) \rvert \lt \min_{j \in S} \lvert \beta_j \rvert .
# $$
#
# For a short enough step this holds at the very first support. For a long enough step it fails even
# at the best subset, and GraHTP walks away from the right answer.
#
# **A step under $1/L$ cannot cycle.** Since $f$ is quadratic, $f(b)$ lies above the tangent at
# $\beta$ by exactly $\lVert Z(b - \beta) \rVert^2/(2n)$, which is at most
# $L \lVert b - \beta \rVert^2/2$. So any $\eta \le 1/L$ gives, for every $b$,
#
# $$
# f(b) \le f(\beta) + \nabla f(\beta)^\top (b - \beta) + \frac{\lVert b - \beta \rVert^2}{2\eta}.
# $$
#
# Complete the square: the right side is
# $\lVert b - (\beta - \eta \nabla f(\beta)) \rVert^2/(2\eta)$ plus a constant. Among vectors with
# at most $k$ entries that are not zero, the thresholded one makes it smallest. Our $\beta$ is such
# a vector too, and there the right side is $f(\beta)$. So thresholding gives $f(b) \le f(\beta)$,
# and the refit can only improve on that. For $\eta \lt 1/L$ the inequality is strict whenever
# $b \ne \beta$, so RSS falls at every move, and no support can come back.
#
# A longer step has no such promise. Here is step 2 at $k = 1$.

# %% tags=["solution"]
show.table(first_rounds(1, 2, 6))

# %% [markdown] tags=["solution"]
# Each predictor leaves enough unexplained for another to push it out. Without our check for cycles,
# this loop would never end. Now for the steps of the task, and the model that BIC chooses with
# each. The library lists the sizes that cycle in `.cycles`.


# %% tags=["solution"]
def summarise(path):
    score = islr6.bic(path)
    return {
        "BIC's size": score.idxmin(),
        "BIC": score.min(),
        "Best subsets found": (excess_rss(path) == 0).sum(),
        "Cycles at sizes": show.join(path.cycles),
    }


# %% tags=["solution"]
L = np.linalg.eigvalsh(Z.T @ Z / n).max()
steps = {"1/L": 1 / L, "0.5": 0.5, "1": 1, "2": 2, "4": 4}
by_step = {label: islr6.grahtp(predictors, salary, step) for label, step in steps.items()}
summary = pd.DataFrame([summarise(path) for path in by_step.values()], list(steps))

show.models({f"Step {label}": by_step[label].at(k) for label, k in summary["BIC's size"].items()})

# %% [markdown] tags=["solution"]
# A different step can give a different model. For the whole picture, we map a finer range of steps
# against every size.

# %% tags=["solution"]
fine = 2 ** np.arange(-4, 3.1, 0.25)
runs = [islr6.grahtp(predictors, salary, step) for step in fine]
heights = np.array([excess_rss(path) for path in runs]).T
exact = [(fine[column], row + 1) for row, column in np.argwhere(heights == 0)]
cycling = [(step, k) for step, path in zip(fine, runs, strict=True) for k in path.cycles]
choices = [islr6.bic(path).idxmin() for path in runs]

# %% tags=["solution"]
fig, ax = plt.subplots(figsize=(7.5, 5))
mesh = ax.pcolormesh(np.log2(fine), np.arange(1, p + 1), heights, cmap="Oranges", vmax=30)
fig.colorbar(mesh, label="RSS above the best subset's (%)")
for points, look, label in [
    (exact, {"marker": "s", "s": 90, "color": plots.PALETTE[5]}, "Best subset found"),
    (cycling, {"marker": "x", "s": 14, "color": plots.INK, "lw": 0.9}, "Cycles"),
    (zip(fine, choices, strict=True), {"s": 110, "fc": "none", "ec": plots.INK}, "BIC's choice"),
]:
    at_step, at_size = zip(*points, strict=True)
    ax.scatter(np.log2(at_step), at_size, label=label, **look)
ax.set_xticks(range(-4, 4), ["1/16", "1/8", "1/4", "1/2", "1", "2", "4", "8"])
ax.set(xlabel="Step η", ylabel="Number of predictors", yticks=range(1, p + 1, 2))
ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)
show.figure("Map of GraHTP's excess RSS by step and size. Cycles fill the side of the long steps.")

# %% [markdown] tags=["solution"]
# On the left the search barely leaves its first support, and the small models are poor. On the
# right it wanders and cycles, and sometimes passes a better subset on the way. No column is best at
# every size.
#
# So when you give it no step, `islr6.grahtp` tries a ladder of them and keeps the lowest RSS of
# each size. That helps, but it is still a search with no guarantee.

# %% tags=["solution"]
ladder = excess_rss(islr6.grahtp(predictors, salary))
show.say(f"""
    The ladder finds the best subset at {(ladder == 0).sum()} of the {p} sizes, and its RSS is at
    most {ladder.max():.1f}% too high.
""")

# %% tags=["answer"]
show.answer(f"""
    The step decides the answer. Here L = {L:.3f}, and at steps {show.join(steps)}, BIC chooses
    {show.join(summary["BIC's size"])} predictors. Step 2 cycles at sizes
    {show.join(by_step["2"].cycles)}, and step 4 at {len(by_step["4"].cycles)} of the {p} sizes.
    None of these steps finds more than {summary["Best subsets found"].max()} of the best subsets.
    Whichever you use, report it with your result.
""")
show.table(summary.rename_axis("Step"), {"BIC": ".2f"})

# %% [markdown]
# ## 5. The course's coding of the factors
#
# The course's `hitters.csv` codes the three factors as 1 and 2. Add 1 to their columns of `X`,
# named `LeagueN`, `DivisionW` and `NewLeagueN`, and repeat the three problems. What changes?

# %% [markdown] tags=["solution"]
# Adding 1 to column $j$ adds $\beta_j$ to every prediction, and the intercept can take that back.
# So every subset has the RSS that it had before. Ridge and GraHTP centre the columns first, and
# never see the shift at all.

# %% tags=["solution"]
is_factor = names.isin(["LeagueN", "DivisionW", "NewLeagueN"])
recoded = X + is_factor

assert forward(recoded, y) == forward(X, y)
assert backward(recoded, y) == backward(X, y)
assert grahtp_subsets(recoded, y, STEP) == grahtp_subsets(X, y, STEP)
assert np.allclose(ridge_cv(recoded, y, grid, folds), cv_mse)

# %% tags=["solution"]
codings = pd.DataFrame({"Coded 0 and 1": final["Ridge"]})
codings["Coded 1 and 2"] = ridge(recoded, y, [best_lambda])[:, 0]
before, after = codings.to_numpy().T
assert np.allclose(after, [before[0] - before[1:][is_factor].sum(), *before[1:]])
show.table(codings.loc[["Intercept", "Hits", *names[is_factor]]], ".2f")

# %% tags=["answer"]
show.answer(f"""
    Only the intercepts change. Forward selection, backward selection and GraHTP pick the same
    predictors at every size, and ridge has the same λ and slopes. Its intercept goes from
    {before[0]:.2f} to {after[0]:.2f}: the old one, less the sum of the three factors' slopes.
""")

# %% [markdown] tags=["solution"]
# ### Aside: working from the course's file
#
# `islr6.read_table("hitters.csv")` reads it, in place of `islr6.load("Hitters")`. Its factors are
# numbers already, so their columns keep the names `League`, `Division` and `NewLeague`.
#
# It does not matter which level is called 1, either: swapping them flips the sign of one slope and
# moves the intercept. All this holds because each factor has two levels. Coding three levels as 1,
# 2 and 3 would force the middle one to lie halfway between the others, which is a different model.

# %% [markdown]
# ## 6. Where GraHTP shines
#
# Plant a sparse signal among thousands of predictors. With `stream = Stream(SIGNAL_SEED)`, draw in
# turn:
#
# 1. the predictors, `stream.rnorm(N_ROWS * N_COLUMNS)`, filled by column into `N_ROWS` rows;
# 2. the planted columns, `stream.sample(N_COLUMNS, N_PLANTED)`, whose coefficients are
#    $1, -1, 1, \dots$ in the order drawn, while all the others are 0;
# 3. the errors, `stream.rnorm(N_ROWS, sd=0.5)`.
#
# The response is the predictors times the coefficients, plus the errors. Centre and standardise as
# before, and run GraHTP with step 1 and $k$ = `N_PLANTED`. How many of the planted predictors does
# it find, and how close are its slopes, in the original units?

# %% [markdown] tags=["solution"]
# Backward selection cannot start here, since there are more predictors than rows, and an exact
# search is out of reach. But a round of GraHTP costs only two products with $Z$ and one small fit.


# %% tags=["solution"]
def plant(stream, wide, count):
    truth = np.zeros(wide.shape[1])
    truth[stream.sample(len(truth), count)] = (-1) ** np.arange(count)
    return truth, wide @ truth + stream.rnorm(len(wide), sd=0.5)


stream = Stream(SIGNAL_SEED)
wide = stream.rnorm(N_ROWS * N_COLUMNS).reshape((N_ROWS, N_COLUMNS), order="F")
truth, response = plant(stream, wide, N_PLANTED)

# %% tags=["solution"]
W, target = standardise(wide), response - response.mean()
found = grahtp(W, target, N_PLANTED, step=1) / wide.std(axis=0, ddof=1)
assert np.allclose(found, islr6.grahtp(wide, response, 1, N_PLANTED).coef.iloc[-1, 1:])

alone = W.T @ target / (N_ROWS - 1) / wide.std(axis=0, ddof=1)  # each predictor's own slope
first = one_round(W, target, np.zeros(N_COLUMNS), N_PLANTED, step=1)

# %% tags=["solution"]
fig, panels = plt.subplots(2, figsize=(7.5, 4.8), sharex=True, sharey=True)
planted = np.flatnonzero(truth)
for ax, (title, slopes) in zip(panels, [("One at a time", alone), ("GraHTP", found)], strict=True):
    ax.plot(slopes, ".", color=plots.GREY, ms=3, label="Not planted")
    ax.plot(planted, slopes[planted], "o", color=plots.BLUE, label="Planted")
    ax.plot(planted, truth[planted], "_", color=plots.RED, ms=12, mew=1.5, label="True slope")
    ax.set(title=title, ylabel="Estimated slope")
panels[1].set_xlabel("Column")
fig.legend(*ax.get_legend_handles_labels(), loc="outside upper right", ncols=3)
show.figure("Slopes of all the columns, fitted one at a time and by GraHTP, with the true ones.")

# %% [markdown] tags=["solution"]
# Taken one at a time, each predictor sees all the rest of the signal as noise, and the planted ones
# reach down into the crowd. That is all that GraHTP's first round knows. But each refit removes the
# signal found so far, and the predictors still missing stand out against a quieter residual.
#
# Why does this work here, and not on `Hitters`? These columns are independent, so $Z^\top Z/n$ has
# almost 1 on its diagonal, and chance correlations of about $1/\sqrt{n}$ elsewhere. With step 1,
# and leaving the noise aside,
#
# $$
# \beta - \nabla f(\beta) = \beta + \frac{Z^\top Z}{n} (\beta_{\text{true}} - \beta)
# \approx \beta_{\text{true}} .
# $$
#
# Each entry is off by about $\lVert \beta_{\text{true}} - \beta \rVert/\sqrt{n}$, so the closer we
# get, the better the next descent aims. The career totals in `Hitters` are almost copies of each
# other, and there the approximation fails.

# %% tags=["answer"]
exponent = round(math.log10(math.comb(N_COLUMNS, N_PLANTED)))
show.answer(f"""
    GraHTP finds {np.count_nonzero(found * truth)} of the {N_PLANTED} planted predictors among
    {N_COLUMNS:,}, from {N_ROWS} rows. Its first round had {np.count_nonzero(first * truth)} of
    them, and the largest error in any final slope is {show.number(np.abs(found - truth).max(), 3)}.
    There are about $10^{{{exponent}}}$ subsets of that size.
""")

# %% [markdown] tags=["solution"]
# ### Aside: when nobody tells you the size
#
# Cross-validation can choose $k$, with the whole search repeated inside each fold.

# %% tags=["solution"]
wide_folds, limit = Stream(CV_SEED).folds(N_ROWS, N_FOLDS), N_PLANTED + 10
wide_cv = islr6.cross_validate(islr6.grahtp, wide, response, wide_folds, step=1, max_size=limit)

plots.cv_curve(wide_cv)
show.figure("Cross-validated MSE of GraHTP by size, falling until the signal is all in.")
kept = wide_cv.path.selected.loc[wide_cv.best].to_numpy()
show.say(f"""
    The error falls while there is signal left to find, and then levels off.
    Cross-validation chooses {wide_cv.best} predictors, {np.count_nonzero(kept * truth)} of them
    planted, with an MSE of {wide_cv.mse.min():.3f}. The noise alone would give {0.5**2}.
""")

# %% [markdown] tags=["solution"]
# ### Aside: how much signal can it recover?
#
# The first descent aims worse as $\lVert \beta_{\text{true}} \rVert$ grows. We plant more and more
# predictors in the same matrix, five times at each count, and give forward selection the same task.


# %% tags=["solution"]
def shares_found(count):
    truth, response = plant(stream, wide, count)
    target = response - response.mean()
    fits = {
        "GraHTP": grahtp(W, target, count, step=1),
        "Forward": islr6.forward(wide, response, count).selected.iloc[-1],
        "GraHTP's first round": one_round(W, target, np.zeros(N_COLUMNS), count, step=1),
    }
    return {name: 100 * np.count_nonzero(fit * truth) / count for name, fit in fits.items()}


# %% tags=["solution"]
counts = pd.Index(np.repeat([10, 20, 30, 40, 50], 5), name="Number of planted predictors")
shares = pd.DataFrame([shares_found(count) for count in counts], counts).groupby(level=0).mean()

plots.curves(shares, "Planted predictors found (%)", mark_best=False).set_ylim(0, 105)
show.figure("Share of the planted predictors found, which collapses as their number grows.")
show.say(f"""
    With 30 planted, GraHTP finds {show.number(shares.loc[30, "GraHTP"], 3)}% of them on average and
    forward selection {show.number(shares.loc[30, "Forward"], 3)}%. With 50, GraHTP finds
    {shares.loc[50, "GraHTP"]:.1f}%. Unlike forward selection, it can drop an early mistake. But
    every method needs several rows for each coefficient that it is to find.
""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# - Forward selection, backward selection and GraHTP are three shortcuts to the best subset of each
#   size. None is exact, and on related predictors they disagree.
# - Ridge keeps every predictor. Its $\lambda$ means nothing until you say how the predictors and
#   the objective are scaled.
# - GraHTP's step is part of its answer. A short one gets stuck and a long one cycles, so check for
#   cycles and report the step.
# - With a few dozen predictors, search exactly. GraHTP is for a sparse signal among thousands of
#   weakly correlated ones.
#
# The [dimension reduction review](../labs/dimension_reduction.ipynb) shows what else changes when
# the predictors outnumber the rows.
