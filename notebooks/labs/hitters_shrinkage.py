# %% [markdown]
# # Hitters: ridge and the lasso
#
# [Subset selection](hitters_subsets.ipynb) tames least squares by leaving predictors out. Ridge
# regression and the lasso offer every predictor a place, but charge a penalty for the size of its
# slope. The slopes shrink towards zero, so this is called **shrinkage**. It brings a little bias,
# and in return the fit varies less from sample to sample.
#
# By the end you will be able to:
#
# - write ridge and the lasso yourself, and say why only the lasso sets slopes to zero;
# - choose the strength of the penalty by cross-validation, and test the result honestly;
# - say when to prefer ridge, the lasso or stepwise selection.
#
# You need least squares, and cross-validation from the [resampling lab](resampling.ipynb). For code
# to hand in, see this lab [in scikit-learn](../scikit-learn/hitters_lab.ipynb) or
# [in R](../R/hitters_shrinkage.R).

# %% [markdown]
# ## Set-up
#
# As in the last lab, we predict a baseball player's `Salary`, in thousands of dollars. The set-up
# makes the book's **grid**, a list of penalties to try, from $10^{10}$ down to $10^{-2}$. It also
# splits the players into a training set and a test set, and deals the training players into
# `folds`.

# %% tags=["parameters"]
N_LAMBDAS = 100  # the book's grid; some courses use 101
SPLIT_SEED = 1
N_TRAIN = 131
CV_SEED = 1
N_FOLDS = 10

# %%
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import Lasso, Ridge

import islr6
from islr6 import plots, show
from islr6.plots import moving
from islr6.r import Stream, cv_glmnet, glmnet

plots.use_theme()

X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
n, p = X.shape
grid = np.logspace(10, -2, N_LAMBDAS)

train, test = Stream(SPLIT_SEED).split(n, N_TRAIN)
X_train, y_train, X_test, y_test = X.iloc[train], y.iloc[train], X.iloc[test], y.iloc[test]
folds = Stream(CV_SEED).folds(N_TRAIN, N_FOLDS)

# %% [markdown]
# ## 1. Ridge regression
#
# Write ridge regression, and fit it to all the players. What happens to the slopes as the penalty
# grows? Does any predictor leave the model?

# %% [markdown] tags=["solution"]
# Least squares minimises the residual sum of squares (RSS). **Ridge regression** adds a
# **penalty**, the sum of the squared slopes, and minimises
#
# $$
# \mathrm{RSS} + \lambda \sum_{j=1}^p \beta_j^2 .
# $$
#
# The **tuning parameter** $\lambda$ sets the price of a large slope. The intercept goes free, since
# there is no reason to pull the average salary towards zero.
#
# A slope depends on its predictor's units: count hits in hundreds, and their slope becomes a
# hundred times larger. To charge all predictors alike, we first **standardise** each to mean 0 and
# standard deviation (SD) 1. Call the result $Z$. Setting the derivatives to zero then gives the
# formula for least squares, with $\lambda$ added along the diagonal:
#
# $$
# \hat\beta = (Z^\top Z + \lambda I)^{-1} Z^\top (y - \bar y) .
# $$

# %% tags=["solution"]
Z = ((X - X.mean()) / X.std(ddof=0)).to_numpy()
centred = (y - y.mean()).to_numpy()

lam = 100
beta = np.linalg.solve(Z.T @ Z + lam * np.eye(p), Z.T @ centred)

assert np.allclose(beta, islr6.ridge(X, y, [lam], units="book").at(lam).standardised)

# %% [markdown] tags=["solution"]
# The `assert` would stop the notebook if `islr6.ridge` gave other slopes, so from now on we let
# that function do the work. It fits a whole **path**, with one model for each $\lambda$, and `.at`
# picks one of them. Unless we ask for `units="book"`, it measures $\lambda$ on the scale that R
# uses. The models are the same on either scale, and part 8 converts between the two.

# %% tags=["solution"]
ridge_path = islr6.ridge(X, y, grid)

# %% tags=["solution", "hide-input"]
NAMED = ["AtBat", "Hits", "Walks", "CAtBat", "CRuns", "CRBI", "CWalks"]
plots.coefficients(ridge_path, named=NAMED)
show.figure("Ridge coefficients against λ. They all approach zero smoothly as λ grows.")

# %% [markdown] tags=["solution"]
# On the left the penalty is negligible, and we have nearly least squares. It gives large slopes of
# opposite sign to predictors that overlap, such as `CRuns` and `CAtBat`. Such slopes cost much and
# mostly cancel, so they shrink first. A single slope may grow for a while, or change sign, as it
# takes over from the others. On the right the slopes are too small to see, but none is zero.
#
# So counting predictors does not tell us how flexible a ridge fit is. The **effective degrees of
# freedom** do, by counting each shrunken slope as only part of a free one. They are in
# `ridge_path.df`, and fall from $p$ for least squares towards 0 for the mean.

# %% tags=["answer"]
show.answer(f"""
    The slopes shrink smoothly towards zero, but no predictor leaves. The fit moves from least
    squares to the mean salary of {y.mean():.1f}, and even at the largest λ it uses all
    {len(ridge_path.at(grid[0]).predictors)} predictors.
""")

# %% [markdown]
# ## 2. The lasso
#
# The **lasso** charges for the absolute values of the slopes instead, and minimises
#
# $$
# \mathrm{RSS} + \lambda \sum_{j=1}^p \lvert\beta_j\rvert .
# $$
#
# How does its path differ from ridge's, and why?

# %% tags=["solution"]
lasso_path = islr6.lasso(X, y, grid[grid < 1000])  # larger penalties leave nothing to see

# %% tags=["solution", "hide-input"]
plots.coefficients(lasso_path, named=NAMED)
show.figure("Lasso coefficients against λ. One after another they reach exactly zero.")

# %% [markdown] tags=["solution"]
# These curves reach zero, where ridge's only came close. A slope of zero drops its predictor.
#
# To see why, think of each penalty as a **budget** $s$ for the slopes. A small budget acts like a
# large $\lambda$. With two predictors, the lasso finds the lowest RSS inside the diamond
# $\lvert\beta_1\rvert + \lvert\beta_2\rvert \le s$, and ridge finds it inside the circle
# $\beta_1^2 + \beta_2^2 \le s^2$.
#
# For the picture we make up two standardised predictors whose least-squares slopes are 1 and 2.4.
# All the points on one ellipse have the same RSS, and a larger ellipse has a higher one. So the fit
# is where a growing ellipse first touches the shaded budget.
#
# **Move the budget, and watch where the ellipse touches the diamond and the circle. Then change the
# correlation of the predictors.**

# %% tags=["solution", "hide-input"]
unpenalised = np.array([1, 2.4])
budgets = np.arange(1, 15) / 4
uncorrelated = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])

touching = {}
for r in np.arange(-3, 10) / 10:
    pair = uncorrelated @ [[1, r], [0, np.sqrt(1 - r**2)]]  # two columns with correlation r
    fits = {}
    for name, method, norm in [("lasso", islr6.lasso, 1), ("ridge", islr6.ridge, 2)]:
        slopes = method(pair, pair @ unpenalised, np.geomspace(100, 1e-4, 300)).standardised
        spent = np.linalg.norm(slopes, norm, axis=1)
        fits[f"{name}1"] = np.interp(budgets, spent, slopes.iloc[:, 0])
        fits[f"{name}2"] = np.interp(budgets, spent, slopes.iloc[:, 1])
    touching[r] = pd.DataFrame(fits, budgets)
touching = pd.concat(touching, names=["r", "s"])

turn = np.linspace(0, 2 * np.pi, 73)
circle = pd.DataFrame({"u": np.cos(turn), "v": np.sin(turn)})
diamond = pd.DataFrame({"u": [1, 0, -1, 0, 1], "v": [0, 1, 0, -1, 0]})
rings = circle.merge(pd.DataFrame({"ring": [0.5, 1, 1.5]}), how="cross")
centre1, centre2 = unpenalised


def ellipse(reach):
    """Where the mean squared residual is reach² above its lowest."""
    along, across = "u / sqrt(2 + 2*r)", "v / sqrt(2 - 2*r)"
    return (
        f"{centre1} + {reach} * ({along} + {across})",
        f"{centre2} + {reach} * ({along} - {across})",
    )


panels = []
for name, title, shape, colour in [
    ("lasso", "The lasso: a diamond", diamond, plots.ORANGE),
    ("ridge", "Ridge: a circle", circle, plots.BLUE),
]:
    gap1, gap2 = f"({name}1 - {centre1})", f"({name}2 - {centre2})"
    reach = f"sqrt({gap1}**2 + 2*r*{gap1}*{gap2} + {gap2}**2)"
    panel = moving.Panel(title, moving.Axis("β₁", -3, 4), moving.Axis("β₂", -2, 5), square=True)
    panel.segments((-3, 0), (4, 0), colour=plots.GREY)
    panel.segments((0, -2), (0, 5), colour=plots.GREY)
    panel.region("s * u", "s * v", shape, colour)
    panel.line("s * u", "s * v", shape, colour)
    panel.line(*ellipse("ring"), rings, plots.INK, by="ring", width=1, opacity=0.25)
    panel.line(*ellipse(reach), circle, plots.INK)
    panel.dots(centre1, centre2, colour=plots.INK, size=8, hollow=True)
    panel.label("Least squares", centre1, centre2 + 0.1, side="above")
    panel.dots(f"{name}1", f"{name}2", colour=plots.INK)
    panel.label("The fit", f"{name}1", f"{name}2", side="left")
    panels.append(panel)

moving.figure(
    panels,
    touching.assign(where=np.where(touching["lasso1"] == 0, "at a corner", "off the corner")),
    controls={"s": "Budget s", "r": "Correlation"},
    start={"s": 1.25, "r": 0.3},
    readout="""With budget {s:g} and correlation {r:g}, the lasso is {where}: β₁ = {lasso1:.2f} and
        β₂ = {lasso2:.2f}. Ridge has β₁ = {ridge1:.2f} and β₂ = {ridge2:.2f}.""",
    alt="""Ellipses of equal RSS around the least-squares slopes. One touches the lasso's diamond
        at its top corner, where the first slope is zero. Another touches ridge's circle where
        neither slope is zero.""",
)

# %% [markdown] tags=["solution"]
# The diamond's corners stick out, so the ellipse meets one over a whole range of budgets, and at a
# corner a slope is exactly zero. The circle has no corners. Its point of contact slides with every
# change, and could land on an axis only by coincidence. Once the budget is large enough to hold
# least squares, neither method shrinks at all.
#
# The correlation tilts the ellipses. As it rises, ridge shares the budget more evenly between the
# two predictors. The lasso's fit does not move, though with three or more predictors it could.

# %% tags=["answer"]
last_few = lasso_path.selected.sum(axis=1).ge(4).idxmax()
show.answer(f"""
    The lasso selects predictors as well as shrinking them, because its budget has corners at which
    slopes are exactly zero. The last to go are {show.names(lasso_path.at(last_few).predictors)},
    and none is left once λ passes {islr6.lasso(X, y).index[0]:.1f}.
""")

# %% [markdown]
# ## 3. Computing the lasso
#
# The lasso has no formula like ridge's. Write a loop that finds its slopes, one at a time. Which
# step of the loop makes the zeros?

# %% [markdown] tags=["solution"]
# With only one standardised predictor the lasso is easy. Take the least-squares slope and move it
# towards zero by $\lambda / (2n)$, in the book's units, but stop at zero if you get there. This is
# called **soft thresholding**, and [exercise 6](../exercises/ex06_one_coefficient.ipynb) shows
# where it comes from.
#
# **Coordinate descent** turns the whole problem into a run of such easy ones. Hold every slope but
# one fixed, and fit that one to what the others leave unexplained. Then go on to the next, and
# keep going round. No step can raise the penalised RSS, and the slopes settle at its minimum.

# %% tags=["solution"]
lam = 5000
beta = np.zeros(p)
for _ in range(1000):
    for j in range(p):
        beta[j] = 0
        unexplained = centred - Z @ beta
        slope = Z[:, j] @ unexplained / n  # least squares on predictor j alone
        beta[j] = np.sign(slope) * max(abs(slope) - lam / (2 * n), 0)

assert np.allclose(beta, islr6.lasso(X, y, [lam], units="book").at(lam).standardised)

# %% tags=["answer"]
show.answer(f"""
    Soft thresholding makes the zeros, since it wipes out any slope within λ/(2n) of zero. At
    λ = {lam:,} in the book's units, our loop keeps {np.count_nonzero(beta)} of the {p} predictors.
""")

# %% [markdown]
# ## 4. Choosing λ by cross-validation
#
# Use the training players and `folds` to choose $\lambda$ for ridge and for the lasso.

# %% [markdown] tags=["solution"]
# So far we have only looked. To build a model and say honestly how good it is, keep to this order:
#
# 1. **Split** off a test set, and put it away.
# 2. **Tune** $\lambda$ by cross-validation (CV) within the training rows.
# 3. **Refit** on all the training rows at that $\lambda$.
# 4. **Test** once.
# 5. **Interpret** a last fit, to all the rows.
#
# The set-up made the split, so now we tune. `cross_validate` picks its own grid to suit the data,
# and goes on to smaller penalties if the error is still falling at the end. It standardises afresh
# inside each fold, so a fold's fit owes nothing to its held-out rows.

# %% tags=["solution"]
ridge_cv = islr6.cross_validate(islr6.ridge, X_train, y_train, folds)
lasso_cv = islr6.cross_validate(islr6.lasso, X_train, y_train, folds)

# %% tags=["solution", "hide-input"]
fig, (ax_ridge, ax_lasso) = plt.subplots(2, 1, figsize=(7.5, 6.4), sharey=True)
plots.cv_curve(ridge_cv, ax_ridge, whole=True).set(ylabel="")
plots.cv_curve(lasso_cv, ax_lasso, whole=True).set(ylabel="")
fig.supylabel("CV MSE (thousands of dollars, squared)", size="medium")
show.figure("Cross-validated MSE against λ for ridge and the lasso, with both choices marked.")

# %% [markdown] tags=["solution"]
# At the right of each panel the model is little more than the mean, and bias makes its mean squared
# error (MSE) high. Moving left trades that bias for variance. The band reaches one standard error
# (SE) each way, and the horizontal line is one SE above the minimum. The **one-SE rule** takes the
# simplest model under that line, which here means the *largest* $\lambda$.
#
# The next figure sets the CV error beside the coefficients, both from the training rows. Its slider
# is in powers of ten, so 2 means $\lambda = 100$.
#
# **Move $\lambda$ from left to right, and watch how far the coefficients shrink before the CV
# error climbs. Then switch between the lasso and ridge.**

# %% tags=["solution", "hide-input"]
powers = pd.Index(np.arange(40, 4, -1) / 10, name="power")
errors, slopes = {}, {}
for name, method in {"Lasso": islr6.lasso, "Ridge": islr6.ridge}.items():
    cv = islr6.cross_validate(partial(method, lambdas=10**powers), X_train, y_train, folds)
    errors[name] = pd.DataFrame({"mse": cv.mse, "se": cv.se, "lam": cv.mse.index}).set_axis(powers)
    slopes[name] = cv.path.standardised.set_axis(powers)
errors, slopes = pd.concat(errors, names=["method"]), pd.concat(slopes, names=["method"])

bars = slopes.set_axis(range(p), axis=1).rename_axis(columns="row").stack().to_frame("slope")
bars = bars.reset_index("row")
lowest = errors.loc[errors["mse"].groupby("method").idxmin()].droplevel("power")
states = errors.assign(kept=(slopes != 0).sum(axis=1)).join(lowest.add_prefix("best_"))
curves, lines = errors.droplevel("power"), bars.reset_index("power")

decades = {10.0**power: f"{10**power:,g}" for power in range(1, 5)}
penalty = moving.Axis("Penalty λ", 2.7, 12_000, log=True, ticks=decades)
reach = 1.08 * slopes.abs().max(axis=None)
per_sd = moving.Axis("Coefficient per SD", -reach, reach)
low, high = (errors["mse"] - errors["se"]).min(), (errors["mse"] + errors["se"]).max()

path_panel = moving.Panel("The path", penalty, per_sd)
path_panel.line("10**power", "slope", lines, plots.GREY, by="row", width=1.2)
path_panel.cursor("lam")
path_panel.dots("lam", "slope", bars, where="slope != 0", size=6)

cv_panel = moving.Panel(
    "The CV error, ± one SE", penalty, moving.Axis("MSE (thousands)", low / 1200, high / 950)
)
band = ("lam", "(mse - se) / 1000"), ("lam", "(mse + se) / 1000")
cv_panel.segments(*band, curves, plots.GREY, opacity=0.6)
cv_panel.line("lam", "mse / 1000", curves, plots.RED)
cv_panel.cursor("lam")
cv_panel.dots("best_lam", "best_mse / 1000", colour=plots.INK, size=14, hollow=True)
cv_panel.label("Lowest", "best_lam", "(best_mse + best_se) / 1000", side="above right")
cv_panel.dots("lam", "mse / 1000", colour=plots.RED)

bar_panel = moving.Panel("The coefficients at this λ", per_sd, moving.Axis.of_names(X.columns))
bar_panel.segments((0, "row"), ("slope", "row"), bars, plots.BLUE, width=3)
bar_panel.dots("slope", "row", bars, where="slope != 0", size=8)
bar_panel.dots(0, "row", bars, plots.GREY, where="slope == 0", size=6, hollow=True)

moving.figure(
    [[path_panel, cv_panel], bar_panel],
    states.assign(shown=states["lam"].map(lambda lam: show.number(lam, 3))),
    controls={"power": "Penalty, log₁₀ λ", "method": "Method"},
    start={"power": np.log10(lowest.loc["Lasso", "lam"]), "method": "Lasso"},
    readout=f"{{method}} at λ = {{shown}} keeps {{kept}} of the {p} predictors. "
    "Its CV MSE is {mse:,.0f}.",
    alt="""The lasso's coefficient paths and its cross-validated error against λ, with a line at
        the λ of lowest error. Beside them are the coefficients at that λ, some exactly zero.""",
)

# %% [markdown] tags=["solution"]
# The lasso's coefficients reach zero one after another, and turn into hollow dots, until only the
# intercept is left. Ridge's become small, but every one stays in. For both methods there is a wide
# range of $\lambda$ over which the coefficients change a great deal, while the error moves by less
# than one SE. So the data say much more about how well we can predict than about which coefficients
# to do it with, and other training players could well choose another $\lambda$.

# %% tags=["answer"]
show.answer(f"""
    Cross-validation chooses λ = {show.number(ridge_cv.best)} for ridge and
    λ = {show.number(lasso_cv.best)} for the lasso. The one-SE rule shrinks harder, and takes
    {show.number(ridge_cv.one_se)} and {show.number(lasso_cv.one_se)}.
""")

# %% [markdown]
# ## 5. Testing once
#
# Find the test MSE of each choice. Compare with the mean alone, least squares, backward selection
# by AIC, and ridge at the arbitrary $\lambda = 4$. Did shrinkage help?

# %% [markdown] tags=["solution"]
# A cross-validation's `path` is already refitted to all the training rows, so we only have to pick
# models from it. We settle the whole list before we look at the test set.

# %% tags=["solution"]
models = {
    "Mean alone": islr6.forward(X_train, y_train).at(0),  # the model with no predictors
    "Least squares": islr6.least_squares(X_train, y_train),
    "Backward AIC": islr6.step(X_train, y_train, "backward"),
    "Ridge, λ = 4": islr6.ridge(X_train, y_train, [4]).at(4),
    "Ridge, minimum": ridge_cv.path.at(ridge_cv.best),
    "Ridge, one-SE": ridge_cv.path.at(ridge_cv.one_se),
    "Lasso, minimum": lasso_cv.path.at(lasso_cv.best),
    "Lasso, one-SE": lasso_cv.path.at(lasso_cv.one_se),
}
scores = islr6.score(models, X_test, y_test, reference="Least squares")

show.table(scores[["Test MSE", "Difference", "SE of difference"]], ",.0f")

# %% [markdown] tags=["solution"]
# Every model meets the same players, so `score` makes a **paired comparison**. For each player it
# takes a model's squared error minus that of least squares, and it reports the mean of these
# differences with its standard error. A negative difference is a gain, but one of less than two SEs
# could easily be luck. That does not make two models equal. The test set may just be too small to
# tell them apart, as you can judge from the SE of the mean alone, which ignores every predictor.
#
# The SEs are large because a few badly missed players make up much of an MSE. So we look for the
# player who matters most to ridge's result.

# %% tags=["solution"]
ridge_miss = y_test - models["Ridge, minimum"].predict(X_test)
plain_miss = y_test - models["Least squares"].predict(X_test)
differences = ridge_miss**2 - plain_miss**2
player = differences.abs().idxmax()

# %% tags=["solution", "hide-input"]
show.say(f"""
    That player is {player.lstrip("-")}. Without him, ridge's difference from least squares would be
    {differences.drop(player).mean():,.0f} instead of {differences.mean():,.0f}.
""")

# %% [markdown] tags=["solution"]
# When one player can matter so much, one split cannot settle the question. To judge the *methods*,
# we repeat the whole recipe on fifty other splits.

# %% tags=["solution"]
stream, repeats = Stream(SPLIT_SEED + 1), []
for _ in range(50):
    rows, others = stream.split(n, N_TRAIN)
    fits = {"Least squares": islr6.least_squares(X.iloc[rows], y.iloc[rows])}
    for name, method in {"Ridge": islr6.ridge, "Lasso": islr6.lasso}.items():
        cv = islr6.cross_validate(method, X.iloc[rows], y.iloc[rows], folds)
        fits[name] = cv.path.at(cv.best)
    repeats.append({name: fit.mse(X.iloc[others], y.iloc[others]) for name, fit in fits.items()})
repeats = pd.DataFrame(repeats)

# %% tags=["answer"]
average, wins = repeats.mean(), repeats.lt(repeats["Least squares"], axis=0).sum()
show.answer(f"""
    Shrinkage helps a little on average, but not on every split. Over {len(repeats)} splits, the
    average test MSE is {average["Least squares"]:,.0f} for least squares, {average["Ridge"]:,.0f}
    for ridge and {average["Lasso"]:,.0f} for the lasso. Ridge beats least squares on
    {wins["Ridge"]} of the splits, and the lasso does so on {wins["Lasso"]}.
""")

# %% [markdown]
# ## 6. The final models
#
# Refit ridge and the lasso on all the players, each at the $\lambda$ of its CV minimum. How do the
# two models differ?

# %% [markdown] tags=["solution"]
# The test set has done its job, so its rows can now help to estimate the coefficients. The table
# gives them in the data's own units. The figure gives them per SD, so that they can be compared.

# %% tags=["solution"]
final = {
    "Ridge": islr6.ridge(X, y, [ridge_cv.best]).at(ridge_cv.best),
    "Lasso": islr6.lasso(X, y, [lasso_cv.best]).at(lasso_cv.best),
}
show.models(final)

# %% tags=["solution", "hide-input"]
plots.slopes(final).set(xlabel="Change in salary per SD of the predictor (thousands of dollars)")
show.figure("Standardised coefficients of the final ridge and lasso models, side by side.")

# %% [markdown] tags=["solution"]
# Look at the career totals, whose names start with `C`. They overlap heavily. A sum of squares is
# smallest when a total is shared out evenly, so ridge tends to give each of them a part. A sum of
# absolute values gains nothing by sharing, so the lasso tends to pick a few, and on other rows it
# may pick others. A predictor that it drops may well be related to salary, since another can speak
# for it. And neither model says what a player would earn by changing his game.

# %% tags=["answer"]
show.answer(f"""
    Ridge spreads the credit over all {len(final["Ridge"].predictors)} predictors, while the lasso
    keeps {len(final["Lasso"].predictors)} and leaves the rest at zero.
""")

# %% [markdown]
# ## 7. Ridge, the lasso or stepwise selection?
#
# When would you prefer each method, and what does each cost to compute?

# %% [markdown] tags=["solution"]
# Each method is a bet on what the true slopes look like. Ridge bets on many small ones, and the
# other two bet on a few large ones. Stepwise selection does not shrink the slopes that it keeps. So
# a small change in the data can swap a whole predictor, where the lasso's fit would move only a
# little.
#
# | Method | It suits | The work for a whole path |
# |:--|:--|:--|
# | Ridge | many small or overlapping effects | about that of one least-squares fit |
# | The lasso | a few effects among many predictors | a short loop for each $\lambda$ |
# | Stepwise | a few effects that stand out clearly | about $p^2/2$ models to compare |
#
# Ridge is cheap because the hard part of its matrix algebra is done once, for every $\lambda$. The
# lasso's loops are short because each can start from the answer for the last $\lambda$.
# The [dimension reduction lab](dimension_reduction.ipynb) tries such bets on simulated data, where
# the truth is known.

# %% tags=["answer"]
show.answer(f"""
    Prefer ridge for many small effects, the lasso for a short model, and stepwise selection for a
    few strong effects. All three are cheap to compute. On `Hitters` it hardly matters whether you
    take ridge or the lasso: over the splits of part 5, their average test MSEs
    differ by {abs(average["Lasso"] / average["Ridge"] - 1):.1%}.
""")

# %% [markdown]
# ## 8. The units of λ
#
# The book, scikit-learn and R's package glmnet each measure the penalty in their own units. Take
# glmnet's $\lambda = 10$ on all the players. What gives the same fit in the other two?

# %% [markdown] tags=["solution"]
# Dividing what we minimise by a constant does not move its minimum, but it does rescale $\lambda$.
# glmnet divides RSS by $2n$. For ridge it also divides the penalty by $2s_y$, where $s_y$ is the SD
# of the response, with divisor $n$. scikit-learn follows the book for ridge and glmnet for the
# lasso, and calls its penalty `alpha`. Beware that glmnet has an `alpha` too, which chooses the
# method: 0 for ridge and 1 for the lasso.
#
# | | Ridge | The lasso |
# |:--|:--|:--|
# | glmnet, and `islr6` by default | $\lambda$ | $\lambda$ |
# | The book | $n\lambda / s_y$ | $2n\lambda$ |
# | scikit-learn's `alpha` | $n\lambda / s_y$ | $\lambda$ |
#
# scikit-learn does not standardise for you, so we check its row on `Z`.

# %% tags=["solution"]
lam = 10
ridge_alpha = n * lam / y.std(ddof=0)

in_sklearn = Ridge(alpha=ridge_alpha).fit(Z, y)
assert np.allclose(in_sklearn.coef_, islr6.ridge(X, y, [lam]).at(lam).standardised)

in_sklearn = Lasso(alpha=lam, tol=1e-12, max_iter=100_000).fit(Z, y)
assert np.allclose(in_sklearn.coef_, islr6.lasso(X, y, [lam]).at(lam).standardised)

# %% tags=["answer"]
show.answer(f"""
    A value of λ means nothing until you say whose it is. For ridge, glmnet's {lam} is
    {ridge_alpha:.3f} in both the book and scikit-learn. For the lasso it is {2 * n * lam:,} in the
    book, and stays {lam} in scikit-learn.
""")

# %% [markdown] tags=["solution"]
# ### Trap: reading a sign from a fit that stopped early
#
# glmnet fits both methods by coordinate descent, and stops once its steps fall below a threshold,
# `thresh`. But small steps do not prove that the minimum is near. When predictors overlap and the
# penalty is weak, one slope can rise and another fall at almost no cost, and a loop that moves one
# slope at a time only creeps. `islr6.r.glmnet` stops just where R does, so we can watch this happen
# to ridge at the end of the book's grid.

# %% tags=["solution"]
book_grid = np.logspace(10, -2, 100)
stopped = glmnet(X, y, alpha=0, lambdas=book_grid).at(0.01)
tighter = glmnet(X, y, alpha=0, lambdas=book_grid, thresh=1e-12).at(0.01)
exact = islr6.ridge(X, y, [0.01]).at(0.01)

# %% tags=["solution", "hide-input"]
show.say(f"""
    The sign for career home runs comes out wrong. glmnet's default gives `CHmRun` the slope
    {stopped.coef["CHmRun"]:.5f}, and the exact slope is {exact.coef["CHmRun"]:.4f}. With
    `thresh = 1e-12` it is {tighter.coef["CHmRun"]:.4f}. Nothing warns you, since R² is
    {stopped.r2:.4f} for the early stop and {exact.r2:.4f} for the exact fit.
""")

# %% [markdown] tags=["solution"]
# So lower the threshold until the slopes stop moving, and do not make much of a sign that the data
# hold so loosely.

# %% [markdown] tags=["solution"]
# ### Aside: R's digits
#
# With the published seeds, the split and the folds are those of the [R
# script](../R/hitters_shrinkage.R). Its figures still differ a little from ours, for three reasons.
# glmnet stops early, as we have just seen. `cv.glmnet` lets each fold build its own grid, which can
# move a shallow minimum. And the script, like the book, does not refit at the chosen $\lambda$. It
# blends the fits at the two nearest points of `grid`, and so keeps every predictor that either
# uses. The column "R" comes from `islr6.r`, which repeats all three habits. It takes the book's
# `thresh = 1e-12` for ridge's test errors.

# %% tags=["solution", "hide-input"]
mse, mid = scores["Test MSE"], N_LAMBDAS // 2 - 1
r_ridge, r_lasso = (cv_glmnet(X_train, y_train, folds, alpha).best for alpha in (0, 1))
ridge_trained = glmnet(X_train, y_train, 0, grid, thresh=1e-12)
lasso_trained = glmnet(X_train, y_train, 1, grid)
ridge_all, lasso_final = glmnet(X, y, 0, grid), glmnet(X, y, 1, grid).at(r_lasso)
pairs = {
    "Ridge: chosen λ": (ridge_cv.best, r_ridge),
    "Ridge: test MSE": (mse["Ridge, minimum"], ridge_trained.at(r_ridge).mse(X_test, y_test)),
    "Ridge: test MSE at λ = 4": (mse["Ridge, λ = 4"], ridge_trained.at(4).mse(X_test, y_test)),
    "Ridge: intercept at mid-grid": (ridge_path.coef.iloc[mid, 0], ridge_all.coef.iloc[mid, 0]),
    "Ridge: final intercept": (final["Ridge"].coef.iloc[0], ridge_all.at(r_ridge).coef.iloc[0]),
    "Lasso: chosen λ": (lasso_cv.best, r_lasso),
    "Lasso: test MSE": (mse["Lasso, minimum"], lasso_trained.at(r_lasso).mse(X_test, y_test)),
    "Lasso: final intercept": (final["Lasso"].coef.iloc[0], lasso_final.coef.iloc[0]),
}
show.table(pd.DataFrame(pairs, ["This lab", "R"]).T)
show.say(f"R's final lasso lists {len(lasso_final.predictors)} predictors.")

# %% [markdown] tags=["solution"]
# ## Recap
#
# In an exam, or on data of your own:
#
# - A larger $\lambda$ means smaller slopes, more bias and less variance. At $\lambda = 0$ both
#   methods are least squares.
# - Ridge keeps every predictor. The lasso sets some slopes to exactly zero, and to explain why you
#   can draw the diamond and the circle.
# - Standardise first, leave the intercept free, and say whose units $\lambda$ is in.
# - Split, tune, refit, test once, and only then interpret.
# - Before you say that one method beats another, try other splits.
#
# [The next lab](hitters_components.ipynb) cuts variance in a third way, by replacing the
# predictors with a few combinations of them.
