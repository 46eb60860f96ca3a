# %% [markdown]
# # Math 185: stepwise selection, ridge and GraHTP
#
# The Math 185 final project asks you to predict baseball salaries by three methods, and to write
# each one yourself. Problem 1 is stepwise selection and problem 2 is ridge regression. Problem 3 is
# Gradient Hard Thresholding Pursuit (GraHTP), which looks for a good subset of predictors by
# gradient descent. Parts 4 to 6 go beyond the course.
#
# We write each function in NumPy, and use `islr6` to check it. You need least squares in matrix
# form, gradients, and the labs on [subset selection](../labs/hitters_subsets.ipynb) and
# [shrinkage](../labs/hitters_shrinkage.ipynb).

# %% [markdown] tags=["solution"]
# The course asks for R functions, and the same project is written out
# [in R](../R/math185_grahtp.R). Forward selection and ridge are also
# [in scikit-learn](../scikit-learn/hitters_lab.ipynb).

# %% [markdown]
# ## Set-up
#
# We use the 263 players of [`Hitters`](../../data/README.md) whose salary is known. Salary is in
# thousands of dollars, and there are 19 predictors, with each two-level factor coded 0 and 1. Our
# own functions take the plain arrays `X` and `y`, and `names` lists the columns of `X`. The library
# takes `predictors` and `salary`, which are the same numbers with their labels.
#
# The set-up also deals the players into `folds` for part 2.2, and simulates the data for part 6.

# %% tags=["parameters"]
CV_SEED = 1
N_FOLDS = 10
STEP = 1

# These are used only in part 6.
SIGNAL_SEED = 1
N_ROWS = 200
N_COLUMNS = 2000
N_PLANTED = 20

# %%
import warnings
from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.plots import moving
from islr6.r import Stream

plots.use_theme()

predictors, salary = islr6.design(islr6.load("Hitters").dropna(), "Salary")
X, y, names = predictors.to_numpy(float), salary.to_numpy(), predictors.columns
n, p = X.shape
folds = Stream(CV_SEED).folds(n, N_FOLDS)

stream = Stream(SIGNAL_SEED)
wide = stream.rnorm(N_ROWS * N_COLUMNS).reshape((N_ROWS, N_COLUMNS), order="F")
truth = np.zeros(N_COLUMNS)
truth[stream.sample(N_COLUMNS, N_PLANTED)] = (-1) ** np.arange(N_PLANTED)
response = wide @ truth + stream.rnorm(N_ROWS, sd=0.5)

# %% [markdown]
# ## 1.1 Forward stepwise selection
#
# Write forward selection: start from the intercept alone, and keep adding the predictor that lowers
# the residual sum of squares (RSS) most. Score the model with $k$ predictors by the Bayesian
# information criterion,
#
# $$
# \mathrm{BIC} = n \log \frac{\mathrm{RSS}}{\mathrm{TSS}} + (k+1) \log n,
# $$
#
# where TSS is the RSS of the intercept alone. Plot BIC against $k$, and give the model with the
# lowest BIC, and that BIC.

# %% [markdown] tags=["solution"]
# A model is a list of column numbers, and a search gives one model of each size. First we need the
# RSS of a model, and the BIC of every model in a search.


# %% tags=["solution"]
def rss(X, y, subset):
    design = np.column_stack([np.ones(len(y)), X[:, subset]])
    residual = y - design @ np.linalg.lstsq(design, y)[0]
    return residual @ residual


def bic(X, y, subsets):
    n, tss = len(y), rss(X, y, [])
    scores = {len(s): n * np.log(rss(X, y, s) / tss) + (len(s) + 1) * np.log(n) for s in subsets}
    return pd.Series(scores, name="BIC").rename_axis("size")


# %% [markdown] tags=["solution"]
# At each step we list the models with one more predictor, and keep the best. They all have the same
# size, so RSS is a fair judge between them. The `assert` would stop the notebook if our BIC
# differed from the library's at any size.


# %% tags=["solution"]
def forward(X, y):
    p, subsets = X.shape[1], [[]]
    for _ in range(p):
        current = subsets[-1]
        larger = [sorted([*current, j]) for j in range(p) if j not in current]
        subsets.append(min(larger, key=lambda subset: rss(X, y, subset)))
    return subsets


scores = {"Forward": bic(X, y, forward(X, y))}

paths = {"Forward": islr6.forward(predictors, salary)}
assert np.allclose(scores["Forward"], islr6.bic(paths["Forward"]))

# %% tags=["solution", "hide-input"]
plots.curves(scores["Forward"].loc[1:])
show.figure("BIC of forward selection by size. It falls steeply, then climbs steadily.")
chosen = {"Forward": paths["Forward"].at(scores["Forward"].idxmin())}
show.models(chosen)

# %% [markdown] tags=["solution"]
# BIC charges $\log n$ for each predictor. The first few repay that many times over. The last few
# hardly lower RSS, so there the curve climbs by almost $\log n$ at each step.

# %% part="1.1" tags=["answer"]
show.answer(f"""
    Forward selection chooses {scores["Forward"].idxmin()} predictors:
    {show.names(chosen["Forward"].predictors)}. Their BIC is {scores["Forward"].min():.2f}.
""")

# %% [markdown]
# ## 1.2 Backward stepwise selection
#
# Write backward selection: start from all the predictors, and keep dropping the one whose loss
# raises RSS least. Again plot BIC by size, and give the best model and its BIC.

# %% [markdown] tags=["solution"]
# This is the same loop in the other direction. We reverse the list at the end, so that it again
# runs from the smallest model to the largest.


# %% tags=["solution"]
def backward(X, y):
    p = X.shape[1]
    subsets = [list(range(p))]
    for _ in range(p):
        current = subsets[-1]
        smaller = [[j for j in current if j != dropped] for dropped in current]
        subsets.append(min(smaller, key=lambda subset: rss(X, y, subset)))
    return subsets[::-1]


scores["Backward"] = bic(X, y, backward(X, y))

paths["Backward"] = islr6.backward(predictors, salary)
assert np.allclose(scores["Backward"], islr6.bic(paths["Backward"]))

# %% tags=["solution", "hide-input"]
plots.curves(pd.DataFrame(scores).loc[1:], "BIC")
show.figure("BIC of forward and backward selection by size, each with its minimum ringed.")
chosen["Backward"] = paths["Backward"].at(scores["Backward"].idxmin())
show.models(chosen)

# %% [markdown] tags=["solution"]
# The two searches differ among the small models and agree among the large ones. In the table, a
# blank is a predictor that the model leaves out.

# %% part="1.2" tags=["answer"]
show.answer(f"""
    Backward selection chooses {scores["Backward"].idxmin()} predictors:
    {show.names(chosen["Backward"].predictors)}. Their BIC is {scores["Backward"].min():.2f}.
""")

# %% [markdown]
# ## 1.3 Are they the same?
#
# Do forward and backward selection choose the same model? Explain.

# %% [markdown] tags=["solution"]
# Both searches are **greedy**: they look only one step ahead, and never undo a step. BIC can only
# choose among the models that a search offers it, so we look at what each offers at the two chosen
# sizes.

# %% tags=["solution", "hide-input"]
small, large = scores["Forward"].idxmin(), scores["Backward"].idxmin()
offers = {
    (k, name): [", ".join(path.at(k).predictors), scores[name][k]]
    for k in (small, large)
    for name, path in paths.items()
}
index = pd.MultiIndex.from_tuples(offers, names=["Size", "Search"])
show.table(pd.DataFrame(offers.values(), index, ["Predictors", "BIC"]), ".2f")

# %% [markdown] tags=["solution"]
# At the larger size the two agree. But on its way down from there, backward selection drops a
# predictor that the best small model needs, and cannot call it back.

# %% part="1.3" tags=["answer"]
kept = paths["Forward"].selected.loc[small]
extra = names[paths["Backward"].selected.loc[large] & ~kept]
lost = names[kept & ~paths["Backward"].selected.loc[small]]
show.answer(f"""
    No. Backward selection's model is forward selection's with {show.names(extra)} added. It never
    meets the smaller model, because by size {small} it has dropped {show.names(lost)} for good. The
    two BICs differ by only {scores["Backward"].min() - scores["Forward"].min():.1f}, so the data
    hardly prefer either.
""")

# %% [markdown]
# ## 2.1 The ridge path
#
# Standardise the predictors to mean 0 and standard deviation (SD) 1, with divisor $n-1$, and call
# the result $Z$. Write ridge regression, which minimises
#
# $$
# \lVert y - \beta_0 - Z\beta \rVert^2 + \lambda \lVert\beta\rVert^2 .
# $$
#
# This $\lambda$ is in the book's units, since the penalty is added to the RSS itself. R's glmnet
# scales the objective in another way, so the same fit has another $\lambda$ there
# ([the units of λ](../../docs/summary.md#the-units-of-λ)).
#
# Fit it at 100 values of $\lambda$, evenly spaced in log from $10^{10}$ down to $10^{-2}$. Store
# the coefficients, in the predictors' original units, as a matrix with a column for each $\lambda$
# and the intercept in its first row. What shape is it, and what is the slope of `Hits` at the
# smallest $\lambda$?

# %% [markdown] tags=["solution"]
# The columns of $Z$ have mean 0 and the intercept is not penalised, so $\hat\beta_0 = \bar y$.
# Setting the gradient in $\beta$ to zero leaves one linear system for each $\lambda$:
#
# $$
# (Z^\top Z + \lambda I)\hat\beta = Z^\top (y - \bar y).
# $$
#
# To return to the original units, divide each slope by its predictor's SD. Then choose the
# intercept so that the fit passes through the means.


# %% tags=["solution"]
def standardise(X):
    return (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)


def ridge(X, y, lambdas):
    Z, identity = standardise(X), np.eye(X.shape[1])
    betas = [np.linalg.solve(Z.T @ Z + lam * identity, Z.T @ (y - y.mean())) for lam in lambdas]
    slopes = np.array(betas) / X.std(axis=0, ddof=1)
    intercepts = y.mean() - slopes @ X.mean(axis=0)
    return np.vstack([intercepts, slopes.T])


grid = np.logspace(10, -2, 100)
matrix = pd.DataFrame(ridge(X, y, grid), ["Intercept", *names], grid)

# %% [markdown] tags=["solution"]
# The library standardises with divisor $n$, so it needs $\lambda n/(n-1)$ to charge the same
# penalty. With that change, it agrees in every entry.


# %% tags=["solution"]
def library_ridge(X, y, lambdas):
    path = islr6.ridge(X, y, lambdas * len(y) / (len(y) - 1), units="book")
    return replace(path, values=lambdas)  # label the models with our own λ


ridge_path = library_ridge(predictors, salary, grid)
assert np.allclose(matrix, ridge_path.coef.T, atol=0)

# %% tags=["solution", "hide-input"]
PENALTY = "Penalty λ (the book's units)"
plots.coefficients(ridge_path).set(xlabel=PENALTY)
show.figure("Ridge coefficients against the penalty. All shrink towards zero as it grows.")
show.table(matrix.iloc[:5, [0, 66, 74, 99]].rename(columns=lambda lam: f"λ = {lam:,.3g}"))

# %% [markdown] tags=["solution"]
# The figure has the standardised slopes, so that their sizes can be compared, and the table has a
# few entries of the matrix. With a tiny penalty the fit is close to least squares. Related
# predictors then have large slopes of opposite signs, which a larger penalty soon removes.

# %% part="2.1" tags=["answer"]
show.answer(f"""
    The matrix is {matrix.shape[0]} × {matrix.shape[1]}, and it runs from the mean alone to least
    squares. In its first column the slopes are almost zero, and the intercept is the mean salary,
    {matrix.iloc[0, 0]:.1f}. In its last, the slope of `Hits` is {matrix.loc["Hits"].iloc[-1]:.3f},
    beside least squares' {islr6.least_squares(predictors, salary).coef["Hits"]:.3f}.
""")


# %% [markdown]
# ## 2.2 Choosing the penalty by cross-validation
#
# Write cross-validation, and use it with `folds` to choose $\lambda$ from the same grid.
# Standardise afresh for each fit, from its training rows alone. Average the held-out squared errors
# over all the players, and plot this mean squared error (MSE) against $\lambda$. Give the chosen
# $\lambda$ and its MSE.

# %% [markdown] tags=["solution"]
# Hold out each fold in turn, fit the whole path to the other rows, and predict the fold. Since
# `ridge` does its own standardising, the held-out rows have no say even in the means and SDs.


# %% tags=["solution"]
def ridge_cv(X, y, lambdas, folds):
    errors = np.empty((len(y), len(lambdas)))
    for fold in np.unique(folds):
        held = folds == fold
        coef = ridge(X[~held], y[~held], lambdas)
        errors[held] = coef[0] + X[held] @ coef[1:] - y[held, None]
    return (errors**2).mean(axis=0)


cv_mse = ridge_cv(X, y, grid, folds)
best_lambda = grid[cv_mse.argmin()]

cv = islr6.cross_validate(library_ridge, predictors, salary, folds, lambdas=grid)
assert np.allclose(cv_mse, cv.mse)

# %% tags=["solution", "hide-input"]
plots.cv_curve(cv, units="thousands of dollars, squared", whole=True).set(xlabel=PENALTY)
show.figure("Cross-validated MSE of ridge against the penalty. It is level at first, then climbs.")

# %% [markdown] tags=["solution"]
# Too large a penalty is costly, since it ends by predicting the mean for everyone. Among the small
# penalties the curve hardly moves beside its band, which reaches one standard error (SE) each way.
# Wherever the curve is under the horizontal line it is within one SE of the best, so the exact
# place of the minimum matters little. The dotted line marks the heaviest such penalty.

# %% part="2.2" tags=["answer"]
show.answer(f"""
    Cross-validation chooses λ = {show.number(best_lambda)} in the book's units, with an MSE of
    {cv_mse.min():,.0f}. That is little better than least squares: the smallest penalty has
    {cv_mse[-1]:,.0f}.
""")


# %% [markdown]
# ## 2.3 The final ridge model
#
# Refit ridge on all the players at the chosen $\lambda$, and give its coefficients. How many of
# them are zero?

# %% [markdown] tags=["solution"]
# The folds have done their job, so every row goes into the final fit. We set it beside least
# squares, which is ridge at $\lambda = 0$.

# %% tags=["solution"]
final = pd.DataFrame(ridge(X, y, [best_lambda, 0]), matrix.index, ["Ridge", "Least squares"])
assert (final["Ridge"] != 0).all()

show.table(final)

# %% [markdown] tags=["solution"]
# The penalty $\lambda\beta_j^2$ has derivative $2\lambda\beta_j$, so its pull fades away as a slope
# nears zero. A slope can pass through zero as $\lambda$ changes, but nothing holds it there.

# %% part="2.3" tags=["answer"]
show.answer(f"""
    None is zero: ridge shrinks the coefficients, but does not select among them. At
    λ = {show.number(best_lambda)} in the book's units, the intercept is
    {final.loc["Intercept", "Ridge"]:.2f} and the slope of `Hits` is
    {final.loc["Hits", "Ridge"]:.3f}.
""")

# %% [markdown] tags=["solution"]
# ### Aside: why the shrinkage lab chooses a far larger λ
#
# That lab gives $\lambda$ in glmnet's units, but they explain little of the gap. The main reason is
# that it trains on half of the players, and
# [fewer rows call for more shrinkage](../labs/hitters_shrinkage.ipynb#When-does-shrinkage-help).

# %% tags=["solution"]
on_all = islr6.cross_validate(islr6.ridge, X, y, folds, lambdas=grid).best
show.say(f"On all the players, the same search chooses λ = {on_all:.4g} in glmnet's units.")


# %% [markdown]
# ## 3.1 Gradient Hard Thresholding Pursuit
#
# Centre $y$, and standardise the predictors to $Z$ as in 2.1. We want to minimise
#
# $$
# f(\beta) = \frac{1}{2n} \lVert y - Z\beta \rVert^2
# $$
#
# with at most $k$ slopes that are not zero. Write **GraHTP**, which starts from $\beta = 0$ and
# repeats a round of three moves:
#
# 1. Descend. Move against the gradient, to $\beta - \eta \nabla f(\beta)$. The number $\eta$ is
#    the **step**.
# 2. Threshold. Find the $k$ entries that are largest in size. Their predictors are the **support**.
# 3. Refit. Let the new $\beta$ be least squares on the support, and zero elsewhere.
#
# Stop when a round moves $\beta$ by less than $10^{-4}$. With some steps that never happens, so add
# a rule to the course's. If $\beta$ is still moving and an earlier support comes back, the search
# is in a **cycle**: stop, and return the fit with the lowest RSS seen.
#
# The course leaves $\eta$ open. Use `STEP`, or choose your own and say what it is. Which predictors
# does GraHTP return at $k = 8$?

# %% [markdown] tags=["solution"]
# The gradient is $\nabla f(\beta) = -Z^\top (y - Z\beta)/n$. Its entry $j$ is large in size when
# predictor $j$ is strongly correlated with what the model has not yet explained. So each round
# invites in the predictors that match the residual, and they push out those with the smallest
# slopes.


# %% tags=["solution"]
def one_round(Z, y, beta, k, step):
    gradient = -Z.T @ (y - Z @ beta) / len(y)
    moved = beta - step * gradient
    support = np.sort(np.argsort(-np.abs(moved))[:k])
    refitted = np.zeros_like(beta)
    refitted[support] = np.linalg.lstsq(Z[:, support], y)[0]
    return refitted


# %% [markdown] tags=["solution"]
# Each support decides its $\beta$, and so the next support. If an earlier one comes back, the same
# rounds would repeat for ever, which is why the loop remembers what it has seen.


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


Z, centred = standardise(X), y - y.mean()
first = one_round(Z, centred, np.zeros(p), 8, STEP)
last = grahtp(Z, centred, 8, STEP)

# %% tags=["solution", "hide-input"]
ends = pd.DataFrame({"Slope per SD, first round": first, "At the end": last}, names)
show.table(ends.where(ends != 0).dropna(how="all"))

# %% [markdown] tags=["solution"]
# At $\beta = 0$ the residual is $y$ itself, so the first support is the $k$ predictors most
# correlated with salary, whatever the step. Most are career totals, which say much the same thing.
# Only later rounds can bring in a predictor that adds something new.

# %% part="3.1" tags=["answer"]
show.answer(f"""
    At k = 8 with step {STEP:g}, GraHTP returns {show.names(names[last != 0])}. Their RSS is
    {rss(X, y, last != 0):,.0f}, against {rss(X, y, first != 0):,.0f} after the first round.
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


scores["GraHTP"] = bic(X, y, grahtp_subsets(X, y, STEP))

warnings.filterwarnings("ignore", "GraHTP with step")  # part 4 reports the cycles
paths["GraHTP"] = islr6.grahtp(predictors, salary, STEP)
assert np.allclose(scores["GraHTP"], islr6.bic(paths["GraHTP"]))

# %% tags=["solution", "hide-input"]
plots.curves(scores["GraHTP"].loc[1:])
show.figure("BIC of GraHTP's model of each size, a jagged curve with its minimum ringed.")
chosen["GraHTP"] = paths["GraHTP"].at(scores["GraHTP"].idxmin())
show.models(chosen)

# %% [markdown] tags=["solution"]
# This curve is rougher than the stepwise ones. Each size is a separate search from zero, which can
# be luckier or unluckier than its neighbour.

# %% part="3.2" tags=["answer"]
show.answer(f"""
    With step {STEP:g}, GraHTP chooses {scores["GraHTP"].idxmin()} predictors:
    {show.names(chosen["GraHTP"].predictors)}. Their BIC is {scores["GraHTP"].min():.2f}.
""")

# %% [markdown]
# ## 3.3 Beside stepwise selection and the best subsets
#
# Compare GraHTP's model with those of problem 1. Which predictors differ? All three methods try to
# find the lowest RSS of each size, which best subset selection finds exactly; you may use a library
# for that. At how many of the 19 sizes does each method find the best subset?

# %% [markdown] tags=["solution"]
# The table in 3.2 has the three models side by side. To see which search is better, we measure its
# **excess RSS**, which is how far its RSS lies above the lowest possible at that size. An excess of
# zero means that it found the best subset.

# %% tags=["solution"]
best = islr6.best_subset(predictors, salary)


def excess_rss(path):
    percent = 100 * (path.rss / best.rss - 1)
    return percent.loc[1:].round(8)  # so that a match is exactly 0


excess = pd.DataFrame({name: excess_rss(path) for name, path in paths.items()})


# %% tags=["solution", "hide-input"]
def summarise(path):
    return {
        "BIC's size": islr6.bic(path).idxmin(),
        "BIC": islr6.bic(path).min(),
        "Best subsets found": (excess_rss(path) == 0).sum(),
        "Worst excess (%)": excess_rss(path).max(),
    }


plots.curves(excess, "Excess RSS (%)", mark_best=False)
show.figure("Excess RSS by size. The stepwise searches stay near zero, and GraHTP often does not.")
searches, formats = paths | {"Best subset": best}, {"BIC": ".2f", "Worst excess (%)": ".1f"}
show.table(pd.DataFrame(map(summarise, searches.values()), list(searches)), formats)

# %% [markdown] tags=["solution"]
# GraHTP goes furthest wrong among the small models. It starts from the career totals, and least
# squares gives such near copies large slopes of opposite signs. Thresholding takes a large slope
# for a useful predictor, so it keeps too many of them. The stepwise searches ask directly what each
# predictor does to RSS, and are not fooled.

# %% part="3.3" tags=["answer"]
solved = (excess == 0).sum()
by_forward, by_backward, by_grahtp = (names.isin(model.predictors) for model in chosen.values())
show.answer(f"""
    GraHTP chooses another model, and a poorer one. It alone takes
    {show.names(names[by_grahtp & ~by_forward & ~by_backward])}, and it leaves out
    {show.names(names[~by_grahtp & by_forward & by_backward])}, which both stepwise searches keep.
    Its BIC is {scores["GraHTP"].min():.2f}, while the lowest BIC of any subset is
    {islr6.bic(best).min():.2f}. It finds the best subset at {solved["GraHTP"]} of the {p} sizes,
    forward selection at {solved["Forward"]} and backward selection at {solved["Backward"]}.
""")


# %% [markdown]
# ## 4. How much does the step matter?
#
# Repeat 3.2 with the steps $1/L$, 0.5, 1, 2 and 4, where $L$ is the largest eigenvalue of
# $Z^\top Z/n$. Give $L$. For each step, which size does BIC choose, and at which sizes does GraHTP
# cycle?

# %% [markdown] tags=["solution"]
# After a refit, the gradient is zero for every predictor in the support. So the descent leaves
# those slopes alone, and lifts each outsider from zero by the step times its gradient. An outsider
# gets in only if that beats the smallest slope inside. The step therefore decides how readily the
# search changes its mind. To see this, we record twelve rounds at $k = 6$, for a range of steps.

# %% tags=["solution"]
size, n_rounds = 6, 12

record = []
for power in np.arange(-8, 5) / 2:
    beta = np.zeros(p)
    for turn in range(1, n_rounds + 1):
        beta = one_round(Z, centred, beta, size, 2**power)
        above_best = 100 * (rss(X, y, beta != 0) / best.rss[size] - 1)
        record.append([power, turn, tuple(np.flatnonzero(beta)), above_best])

# %% [markdown] tags=["solution"]
# The slider for the step is in powers of two, so $-1$ means $\eta = 1/2$ and 1 means $\eta = 2$.
#
# **Choose a step, then move through the rounds, and watch predictors enter and leave. Try the
# shortest step, one near 1, and the longest.**

# %% tags=["solution", "hide-input"]
rounds = pd.DataFrame(record, columns=["power", "turn", "support", "excess"])
rounds = rounds.set_index(["power", "turn"])


def event(power, turn):
    """What happened in a round, in words."""
    *earlier, support = rounds.loc[power, "support"].loc[:turn]
    if not earlier:
        return "It starts with the predictors most correlated with salary."
    if support == earlier[-1]:
        stalled = support == earlier[0]
        return f"Nothing moves: it has {'stalled where it began' if stalled else 'settled'}."
    if support in earlier:
        return f"It is back at round {earlier.index(support) + 1}'s support, so it cycles."
    new, old = (np.setdiff1d(*pair) for pair in [(support, earlier[-1]), (earlier[-1], support)])
    return f"In: {', '.join(names[new])}. Out: {', '.join(names[old])}."


history = rounds.reset_index("turn").rename(columns={"turn": "at"})
members = history.explode("support").astype({"support": int})
round_axis = moving.Axis("Round", 0.4, n_rounds + 0.6, ticks={t: str(t) for t in range(1, 13)})

grid_panel = moving.Panel("Who is in", round_axis, moving.Axis.of_names(names))
grid_panel.dots("at", "support", members, plots.GREY, where="at < turn", size=9)
grid_panel.dots("at", "support", members, where="at == turn", size=12)

top = 1.08 * rounds["excess"].max()
above = moving.Axis("RSS above the best (%)", -0.1 * top, top)
rss_panel = moving.Panel("How good the fit is", round_axis, above)
rss_panel.segments((0, 0), (n_rounds + 1, 0), colour=plots.GREEN, width=2, dashed=True)
rss_panel.label(f"The best subset of {size}", 0.4, 0, plots.GREEN, "below right")
rss_panel.line("at", "excess", history, plots.GREY, where="at <= turn")
rss_panel.dots("at", "excess", history, plots.GREY, where="at < turn", size=7)
rss_panel.dots("turn", "excess", size=12)

moving.figure(
    [grid_panel, rss_panel],
    rounds.assign(
        step=2 ** rounds.index.get_level_values("power"), event=[event(*at) for at in rounds.index]
    ),
    controls={"power": "Step, log₂ η", "turn": "Round"},
    start={"power": 1, "turn": n_rounds},
    readout="With η = {step:.3g}, round {turn} leaves RSS {excess:z.1f}% above the best. {event}",
    alt="""The six predictors in GraHTP's support at each round, beside the RSS of each round. With
        a step of 2, the same supports keep coming back and the RSS goes up and down.""",
)

# %% [markdown] tags=["solution"]
# A short step **stalls**: no outsider is pushed far enough to get in, so the search ends where it
# began. A middling step swaps a few predictors and then **settles**, though not always on the best
# subset. A long step throws out good predictors along with poor ones. RSS can then rise, and once a
# support comes back the search **cycles** for ever.
#
# Now for the steps of the task. Our function agrees with the library at each of them, and the
# library also lists the sizes that cycle.

# %% tags=["solution"]
L = np.linalg.eigvalsh(Z.T @ Z / n).max()

by_step = {}
for label, step in {"1/L": 1 / L, "0.5": 0.5, "1": 1, "2": 2, "4": 4}.items():
    by_step[label] = islr6.grahtp(predictors, salary, step)
    assert np.allclose(bic(X, y, grahtp_subsets(X, y, step)), islr6.bic(by_step[label]))

# %% tags=["solution", "hide-input"]
summary = pd.DataFrame(map(summarise, by_step.values()), pd.Index(by_step, name="Step"))
summary["Cycles at sizes"] = [show.join(path.cycles) for path in by_step.values()]
show.table(summary, formats)

powers = np.arange(-8, 7) / 2
runs = [islr6.grahtp(predictors, salary, 2**power) for power in powers]
cycling = [(power, k) for power, path in zip(powers, runs, strict=True) for k in path.cycles]
fig, ax = plt.subplots(figsize=(7.5, 4.4))
heights = np.transpose([excess_rss(path) for path in runs])
mesh = ax.pcolormesh(powers, np.arange(1, p + 1), heights, cmap="Oranges", vmax=40)
fig.colorbar(mesh, label="Excess RSS (%)")
ax.plot(*np.transpose(cycling), "x", color=plots.INK, ms=4)
ax.set_xticks(range(-4, 4), ["1/16", "1/8", "1/4", "1/2", "1", "2", "4", "8"])
ax.set(xlabel="Step η", ylabel="Number of predictors", yticks=range(1, p + 1, 2))
ax.set_title("A cross marks a search that cycles")
show.figure("Map of GraHTP's excess RSS by step and size. Cycles fill the side of the long steps.")

# %% [markdown] tags=["solution"]
# The map has a finer range of steps, and darker is worse. On the left the search stalls, and the
# small models are poor. On the right it cycles, and sometimes passes a better subset on the way. No
# step is best at every size. So `islr6.grahtp`, when you give it no step, tries several and keeps
# the lowest RSS of each size.

# %% part="4" tags=["answer"]
sizes = summary["BIC's size"]
show.answer(f"""
    The step changes the answer, so report it with your result. Here L = {L:.3f}, and at steps
    {show.join(by_step)}, BIC chooses {show.join(sizes)} predictors. The steps up to 1 never cycle.
    Step 2 cycles at sizes {show.join(by_step["2"].cycles)}, and step 4 at
    {len(by_step["4"].cycles)} of the {p} sizes.
""")


# %% [markdown] tags=["solution"]
# ### Aside: why a step under 1/L cannot cycle
#
# $L$ is the greatest curvature of $f$ in any direction. So for $\eta \le 1/L$ and every $b$,
#
# $$
# \begin{aligned}
# f(b) \le f(\beta) &+ \nabla f(\beta)^\top (b - \beta) \cr
# &+ \frac{1}{2\eta} \lVert b - \beta \rVert^2 .
# \end{aligned}
# $$
#
# Complete the square, and the right side grows with the distance from $b$ to
# $\beta - \eta \nabla f(\beta)$. Thresholding picks the nearest $b$ with at most $k$ slopes. One
# candidate is $\beta$ itself, where the right side is $f(\beta)$. So the thresholded $b$ has
# $f(b) \le f(\beta)$, and the refit can only improve on that. For $\eta \lt 1/L$ the inequality is
# strict unless $b = \beta$, so RSS falls at every move and no support can come back.
#
# This is why textbooks call such a step safe. It promises that the search will stop, and the table
# shows that it does not promise a good place to stop.

# %% [markdown]
# ## 5. The course's coding of the factors
#
# The course's file `hitters.csv` codes the three factors as 1 and 2. Add 1 to the columns
# `LeagueN`, `DivisionW` and `NewLeagueN` of `X`, and repeat the three problems. What changes? Give
# the intercept of the final ridge model.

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

before = ridge(X, y, [best_lambda])[:, 0]
after = ridge(recoded, y, [best_lambda])[:, 0]
assert np.allclose(after[1:], before[1:])

# %% [markdown] tags=["solution"]
# To work from the course's file, read it with `islr6.read_table("hitters.csv")`. Its factors are
# numbers already, so their columns keep the names `League`, `Division` and `NewLeague`. This is
# harmless only because each has two levels. Coding three levels as 1, 2 and 3 would force the
# middle one to lie halfway between the others.

# %% part="5" tags=["answer"]
show.answer(f"""
    Only the intercepts change. The three searches pick the same predictors at every size, and ridge
    has the same λ and slopes. Its intercept goes from {before[0]:.2f} to {after[0]:.2f}, which is
    the old one less the sum of the three factors' slopes.
""")

# %% [markdown]
# ## 6. A few predictors among thousands
#
# The set-up has drawn `wide`, which has far more columns than rows, all independent and standard
# normal. It planted slopes of 1 and $-1$ on `N_PLANTED` of them, recorded in `truth`, and added
# noise to make `response`. Centre and standardise as before, and run GraHTP with step 1 and $k$
# equal to `N_PLANTED`. How many of the planted predictors does it find, and what is the largest
# error in any of its slopes? How many does forward selection find in as many steps?

# %% [markdown] tags=["solution"]
# This is the kind of problem that GraHTP was made for. Backward selection cannot start, since there
# are more predictors than rows, and there are far too many subsets to try. But a round of GraHTP
# costs only two products with $Z$ and one small fit. For forward selection we use the library,
# which can stop early.

# %% tags=["solution"]
W, target = standardise(wide), response - response.mean()
slopes = grahtp(W, target, N_PLANTED, step=1) / wide.std(axis=0, ddof=1)
first_round = one_round(W, target, np.zeros(N_COLUMNS), N_PLANTED, step=1)
by_forward = islr6.forward(wide, response, max_size=N_PLANTED).selected.iloc[-1]

assert np.allclose(slopes, islr6.grahtp(wide, response, 1, N_PLANTED).coef.iloc[-1, 1:])

# %% tags=["solution", "hide-input"]
alone = W.T @ target / (N_ROWS - 1) / wide.std(axis=0, ddof=1)
planted = np.flatnonzero(truth)
fig, panels = plt.subplots(2, figsize=(7.5, 4.8), sharex=True, sharey=True)
for ax, title, fit in zip(panels, ["Each predictor alone", "GraHTP"], [alone, slopes], strict=True):
    ax.plot(fit, ".", color=plots.GREY, ms=3, label="Not planted")
    ax.plot(planted, fit[planted], "o", color=plots.BLUE, label="Planted")
    ax.plot(planted, truth[planted], "_", color=plots.RED, ms=12, mew=1.5, label="True slope")
    ax.set(title=title, ylabel="Estimated slope")
panels[1].set_xlabel("Column")
fig.legend(*ax.get_legend_handles_labels(), loc="outside upper right", ncols=3)
show.figure("Slopes of all the columns, fitted one at a time and by GraHTP, with the true ones.")

# %% [markdown] tags=["solution"]
# Taken alone, each predictor sees all the rest of the signal as noise, and many planted ones are
# lost in the crowd. That is all that GraHTP's first round knows. But each refit removes the signal
# found so far, and the predictors still missing stand out against a quieter residual. Unlike the
# career totals of `Hitters`, these columns are independent, so none can pass for another.

# %% part="6" tags=["answer"]
show.answer(f"""
    GraHTP finds {np.count_nonzero(slopes * truth)} of the {N_PLANTED} planted predictors, although
    its first round had only {np.count_nonzero(first_round * truth)} of them. The largest error in
    any final slope is {show.number(np.abs(slopes - truth).max())}. Forward selection finds
    {np.count_nonzero(by_forward * truth)}, so one such trial is no reason to prefer GraHTP.
""")


# %% [markdown] tags=["solution"]
# ### Aside: when does GraHTP beat forward selection?
#
# We make the task harder by planting 30 predictors, and repeat it 20 times on the same columns. The
# planted slopes are either all of one size, as above, or drawn from a normal distribution.


# %% tags=["solution"]
def percent_found(planted_slopes):
    k = len(planted_slopes)
    planted = stream.sample(N_COLUMNS, k)
    y = wide[:, planted] @ planted_slopes + stream.rnorm(N_ROWS, sd=0.5)
    by_grahtp = grahtp(W, y - y.mean(), k, step=1) != 0
    by_forward = islr6.forward(wide, y, max_size=k).selected.to_numpy()[-1]
    return 100 * by_grahtp[planted].mean(), 100 * by_forward[planted].mean()


equal = [percent_found((-1) ** np.arange(30)) for _ in range(20)]
normal = [percent_found(stream.rnorm(30)) for _ in range(20)]

# %% tags=["solution", "hide-input"]
found = {"Slopes of one size": np.mean(equal, axis=0), "Normal slopes": np.mean(normal, axis=0)}
show.table(pd.DataFrame(found, ["Found by GraHTP (%)", "By forward selection (%)"]).T, ".1f")

# %% [markdown] tags=["solution"]
# GraHTP leads when the slopes are of one size. No predictor then stands out at the start, so both
# methods make early mistakes, and only GraHTP can undo them. When the sizes vary, forward selection
# can take the large ones first and work its way down, and the two do about equally well.

# %% [markdown] tags=["solution"]
# ### Aside: R's digits
#
# The [R script](../R/math185_grahtp.R) has the same folds and draws, and prints the same numbers.
# Our BIC is the one that R's `leaps` prints. Many courses write
# $n \log(\mathrm{RSS}/n) + k \log n$, which adds the same amount to every model and so changes no
# choice. For other causes, see [Why is my number different?](../../docs/why-different.md)

# %% [markdown] tags=["solution"]
# ## Recap
#
# - Forward selection, backward selection and GraHTP are three shortcuts to the best subset of each
#   size. None is exact, and on related predictors they disagree.
# - Ridge keeps every predictor. Its $\lambda$ means nothing until you say how the predictors and
#   the objective are scaled.
# - GraHTP's step is part of its answer. A short one stalls and a long one cycles, so check for
#   cycles and report the step.
# - With a few dozen predictors, search exactly. GraHTP is for a few predictors among thousands of
#   weakly correlated ones, and even there forward selection is a strong rival.
#
# The [dimension reduction lab](../labs/dimension_reduction.ipynb) shows what else changes when the
# predictors outnumber the rows.
