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
# - choose the strength of the penalty by cross-validation, and test the result honestly.
#
# You need least squares, and cross-validation from the [resampling lab](resampling.ipynb).

# %% [markdown] tags=["solution"]
# We end by asking when shrinkage helps, and when to prefer ridge, the lasso or stepwise selection.
# For code to hand in, see this lab [in scikit-learn](../scikit-learn/hitters_lab.ipynb) or
# [in R](../R/hitters_shrinkage.R).

# %% [markdown]
# ## Set-up
#
# We predict a baseball player's `Salary`, in thousands of dollars. The set-up splits the players
# into a training set and a test set, and deals the training players into `folds`.

# %% tags=["parameters"]
N_LAMBDAS = 100  # the book's grid; some courses use 101
SPLIT_SEED = 1
N_TRAIN = 131
CV_SEED = 1
N_FOLDS = 10

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.plots import moving
from islr6.r import Stream, cv_glmnet, glmnet

plots.use_theme()

X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
grid = np.logspace(10, -2, N_LAMBDAS)  # the penalties of the book's lab, in glmnet's units

train, test = Stream(SPLIT_SEED).split(len(y), N_TRAIN)
X_train, y_train, X_test, y_test = X.iloc[train], y.iloc[train], X.iloc[test], y.iloc[test]
folds = Stream(CV_SEED).folds(N_TRAIN, N_FOLDS)
n, p = X_train.shape

# %% [markdown]
# ## 1. Ridge regression
#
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
# standard deviation (SD) 1. Call the result $Z$. The intercept is then $\bar y$, and the slopes
# come from the formula for least squares, with $\lambda$ added along the diagonal:
#
# $$
# \hat\beta = (Z^\top Z + \lambda I)^{-1} Z^\top (y - \bar y) .
# $$
#
# **Say whose $\lambda$ you mean.** The formula above is in *the book's units*. R's package glmnet,
# which the book's own lab calls, divides the RSS by $2n$ for $n$ rows, and so the same fit has
# another number in *glmnet's units*. scikit-learn calls its penalty `alpha`. Read down a column of
# this table to convert [the units of λ](../../docs/summary.md#the-units-of-λ). In it, $s_y$ is the
# SD of the response, with divisor $n$.
#
# | | Ridge | The lasso |
# |:--|:--|:--|
# | glmnet, and `islr6` by default | $\lambda$ | $\lambda$ |
# | The book | $n\lambda / s_y$ | $2n\lambda$ |
# | scikit-learn's `alpha` | $n\lambda / s_y$ | $\lambda$ |

# %% [markdown] tags=["solution"]
# We fit the training players at $\lambda = 10$ in the book's units. To predict a new player, we
# standardise him with the *training* means and SDs, since those are what the slopes refer to.

# %% tags=["solution"]
means, sds = X_train.mean(), X_train.std(ddof=0)
Z = ((X_train - means) / sds).to_numpy()
centred = (y_train - y_train.mean()).to_numpy()

slopes = np.linalg.solve(Z.T @ Z + 10 * np.eye(p), Z.T @ centred)
prediction = y_train.mean() + ((X_test.iloc[0] - means) / sds) @ slopes

in_glmnet = 10 * y_train.std(ddof=0) / n
assert np.allclose(slopes, islr6.ridge(X_train, y_train, [in_glmnet]).at(in_glmnet).standardised)

# %% [markdown] tags=["solution"]
# The `assert` would stop the notebook if `islr6.ridge` gave other slopes, so we can let that
# function do the work. It fits a whole **path**, with one model for each $\lambda$, and `.at` picks
# one of them. It works in glmnet's units unless we pass `units="book"`. Like the book, we draw the
# path for all the players, but we will choose nothing from it.

# %% tags=["solution"]
ridge_path = islr6.ridge(X, y, grid[grid < 1e6])  # beyond that, there is nothing to see

# %% tags=["solution", "hide-input"]
NAMED = ["AtBat", "Hits", "Walks", "CAtBat", "CHits", "CRuns", "CRBI"]
PENALTY = "Penalty λ (glmnet's units)"
plots.coefficients(ridge_path, named=NAMED).set(xlabel=PENALTY)
show.figure("Ridge coefficients against λ. They all approach zero smoothly as λ grows.")

# %% [markdown] tags=["solution"]
# On the left the penalty is negligible, and we have nearly least squares. It gives large slopes of
# opposite sign to predictors that overlap, such as the career totals, whose names start with `C`.
# Such slopes cost much and mostly cancel, so they shrink first. A single slope may grow for a
# while, or change sign, as it takes over from the others. On the right the slopes are too small to
# see, but none is zero.
#
# So counting predictors does not tell us how flexible a ridge fit is. The **effective degrees of
# freedom** do, by counting each shrunken slope as only part of a free one. They are in
# `ridge_path.df`, and fall from $p$ for least squares towards 0 for the mean.

# %% part="shrinkage 1" tags=["answer"]
show.answer(f"""
    Ridge shrinks the slopes smoothly towards zero, but no predictor leaves. At λ = 10 in the
    book's units, which is {in_glmnet:.2f} in glmnet's, the slope of `Hits` is {slopes[1]:.2f} per
    SD, and the first test player's predicted salary is {prediction:.1f}.
""")

# %% [markdown]
# ## 2. The lasso
#
# The **lasso** charges for the absolute values of the slopes instead. In the book's units, it
# minimises
#
# $$
# \mathrm{RSS} + \lambda \sum_{j=1}^p \lvert\beta_j\rvert .
# $$
#
# With only one standardised predictor $z$, this is easy. Take the least-squares slope, which is
# $z^\top (y - \bar y) / n$, and move it towards zero by $\lambda / (2n)$, but stop at zero if you
# get there. This is called **soft thresholding**, and
# [exercise 6](../exercises/ex06_one_coefficient.ipynb) shows where it comes from.

# %% [markdown] tags=["solution"]
# We try it on each predictor alone, at $\lambda = 5000$ in the book's units. Then we let
# `islr6.lasso` fit all the predictors together, along a path for all the players.


# %% tags=["solution"]
def soft(slope, threshold):
    return np.sign(slope) * np.maximum(np.abs(slope) - threshold, 0)


threshold = 5000 / (2 * n)
alone = Z.T @ centred / n
shrunk = soft(alone, threshold)

lasso_path = islr6.lasso(X, y, grid[grid < 1000])  # beyond that, all slopes are zero

# %% tags=["solution", "hide-input"]
plots.coefficients(lasso_path, named=NAMED).set(xlabel=PENALTY)
show.figure("Lasso coefficients against λ. One after another they reach exactly zero.")

# %% [markdown] tags=["solution"]
# These curves reach zero, where ridge's only came close. A slope of zero drops its predictor.
#
# For another view, think of each penalty as a **budget** $s$ for the slopes. A small budget acts
# like a large $\lambda$. With two predictors, the lasso finds the lowest RSS inside the diamond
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
    panel.label("The fit", f"{name}1", f"{name}2", side="left" if name == "lasso" else "below left")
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

# %% part="shrinkage 2" tags=["answer"]
show.answer(f"""
    The lasso selects predictors as well as shrinking them, because it takes a fixed amount off a
    slope, and so wipes out a small one. At λ = 5,000 in the book's units that amount is
    {threshold:.2f}. It takes the slope of `Hits` alone from {alone[1]:.1f} to {shrunk[1]:.1f}, and
    sets {np.sum(shrunk == 0)} of the {p} one-predictor slopes to zero.
""")

# %% [markdown]
# ## 3. Computing the lasso
#
# With many predictors, the lasso has no formula like ridge's. **Coordinate descent** turns it into
# a run of one-predictor problems. Hold every slope but one fixed, fit that one to what the others
# leave unexplained, and soft-threshold it. Then go on to the next. One round of all the predictors
# is a **pass**. No step can raise the penalised RSS, and after enough passes the slopes settle at
# its minimum.


# %% tags=["solution"]
def one_pass(beta):
    beta = beta.copy()
    for j in range(p):
        beta[j] = 0
        unexplained = centred - Z @ beta
        beta[j] = soft(Z[:, j] @ unexplained / n, threshold)
    return beta


first = settled = one_pass(np.zeros(p))
for _ in range(999):
    settled = one_pass(settled)

lasso = islr6.lasso(X_train, y_train, [5000], units="book").at(5000)
assert np.allclose(settled, lasso.standardised, atol=0.01)

# %% part="shrinkage 3" tags=["answer"]
show.answer(f"""
    One pass is not enough, because the predictors that come first take credit that belongs to later
    ones. At λ = 5,000 in the book's units, the first pass gives `AtBat` a slope of {first[0]:.1f}
    per SD, and it settles at {settled[0] + 0:.1f}. In the end the lasso keeps
    {np.count_nonzero(settled)} of the {p} predictors.
""")

# %% [markdown]
# ## 4. Choosing λ by cross-validation
#
# So far $\lambda$ was given. To build a model and say honestly how good it is, keep to this order:
#
# 1. **Split** off a test set, and put it away.
# 2. **Tune** $\lambda$ by cross-validation (CV) within the training rows.
# 3. **Refit** on all the training rows at that $\lambda$.
# 4. **Test** once.
# 5. **Interpret** a last fit, to all the rows.
#
# The set-up made the split, so now we tune. We want the $\lambda$ with the lowest mean squared
# error (MSE) on the held-out folds. Standardising is part of the fit, so it is done afresh inside
# each fold.

# %% [markdown] tags=["solution"]
# We first score the penalty of part 1. Then we leave out `lambdas`, so that `cross_validate` picks
# a grid to suit the data.

# %% tags=["solution"]
at_10 = islr6.cross_validate(islr6.ridge, X_train, y_train, folds, lambdas=[10], units="book")

ridge_cv = islr6.cross_validate(islr6.ridge, X_train, y_train, folds)
lasso_cv = islr6.cross_validate(islr6.lasso, X_train, y_train, folds)

# %% tags=["solution", "hide-input"]
fig, axes = plt.subplots(2, 1, figsize=(7.5, 6.4), sharey=True)
for cv, ax in zip([ridge_cv, lasso_cv], axes, strict=True):
    plots.cv_curve(cv, ax, whole=True).set(xlabel=PENALTY, ylabel="")
fig.supylabel("CV MSE (thousands of dollars, squared)", size="medium")
show.figure("Cross-validated MSE against λ for ridge and the lasso, with both choices marked.")

# %% [markdown] tags=["solution"]
# At the right of each panel the model is little more than the mean, and bias makes its error high.
# Moving left trades that bias for variance. The band reaches one standard error (SE) each way, and
# the horizontal line is one SE above the minimum. The **one-SE rule** takes the simplest model
# under that line, which here means the *largest* $\lambda$.
#
# The next figure sets the CV error beside the training players' coefficients. Its slider is in
# powers of ten, so 2 means $\lambda = 100$ in glmnet's units.
#
# **Move $\lambda$ from left to right, and watch how far the coefficients shrink before the CV
# error climbs. Then switch between the lasso and ridge.**

# %% tags=["solution", "hide-input"]
powers = pd.Index(np.arange(33, 5, -1) / 10, name="power")
states, paths = {}, {}
for name, method in {"Lasso": islr6.lasso, "Ridge": islr6.ridge}.items():
    cv = islr6.cross_validate(method, X_train, y_train, folds, lambdas=10**powers)
    curve = {"lam": cv.mse.index, "mse": cv.mse, "kept": cv.path.selected.sum(axis=1)}
    states[name] = pd.DataFrame(curve).assign(best=cv.best, lowest=cv.mse.min()).set_axis(powers)
    per_sd = pd.DataFrame(cv.path.standardised.to_numpy(), powers).rename_axis(columns="row")
    paths[name] = per_sd.stack().reset_index("row", name="slope")
states, paths = pd.concat(states, names=["method"]), pd.concat(paths, names=["method"])

penalty = moving.Axis(PENALTY, 3.6, 2200, log=True, ticks={10: "10", 100: "100", 1000: "1,000"})
reach = 1.15 * paths.loc["Lasso", "slope"].abs().max()
size = moving.Axis("Coefficient per SD", -reach, reach)
path_panel = moving.Panel("The path", penalty, size)
bar_panel = moving.Panel("The coefficients at this λ", size, moving.Axis.of_names(X.columns))
colours = paths["row"].map(dict(zip(X.columns.get_indexer(NAMED), plots.PALETTE, strict=True)))
for colour, rows in reversed(list(paths.groupby(colours.fillna(plots.GREY), sort=False))):
    path_panel.line("10**power", "slope", rows.reset_index("power"), colour, by="row", width=1.6)
    bar_panel.segments((0, "row"), ("slope", "row"), rows, colour, width=3)
    bar_panel.dots("slope", "row", rows, colour, where="slope != 0", size=8)
bar_panel.dots(0, "row", paths, plots.INK, where="slope == 0", size=6, hollow=True)
path_panel.cursor("lam")

error = moving.Axis("MSE (thousands)", states["mse"].min() / 1250, states["mse"].max() / 950)
cv_panel = moving.Panel("The CV error", penalty, error)
cv_panel.line("lam", "mse / 1000", states.droplevel("power"), plots.INK)
cv_panel.cursor("lam")
cv_panel.dots("best", "lowest / 1000", colour=plots.RED, size=14, hollow=True)
cv_panel.label("Lowest", "best", "lowest / 1040", plots.RED, side="below right")

moving.figure(
    [[path_panel, cv_panel], bar_panel],
    states.assign(shown=states["lam"].map(lambda lam: show.number(lam, 3))),
    controls={"power": "Penalty, log₁₀ λ", "method": "Method"},
    start={"power": np.log10(states.loc["Lasso", "best"].iloc[0]), "method": "Lasso"},
    readout="{method} at glmnet's λ = {shown} keeps {kept} predictors. Its CV MSE is {mse:,.0f}.",
    alt="""The lasso's coefficient paths and its cross-validated error against λ, with a line at
        the λ of lowest error. Beside them are the coefficients at that λ, some exactly zero.""",
)

# %% [markdown] tags=["solution"]
# The lasso's coefficients reach zero one after another, and turn into hollow dots, until only the
# intercept is left. Ridge's become small, but every one stays in. For both methods there is a wide
# range of $\lambda$ over which the coefficients change a great deal, while the error hardly moves.
# So the data say much more about how well we can predict than about which coefficients to use.

# %% part="shrinkage 4" tags=["answer"]
show.answer(f"""
    In glmnet's units, cross-validation chooses λ = {show.number(ridge_cv.best)} for ridge and
    λ = {show.number(lasso_cv.best)} for the lasso. The one-SE rule shrinks harder, and takes
    {show.number(ridge_cv.one_se)} and {show.number(lasso_cv.one_se)}.

    In the book's units, ridge's choice is about
    {show.number(ridge_cv.best * n / y_train.std(ddof=0), 3)}
    and has a CV MSE of {ridge_cv.mse.min():,.0f}, while the λ = 10 of part 1 has
    {at_10.mse.item():,.0f}.
""")

# %% [markdown] tags=["solution"]
# ### One faulty record
#
# The one-SE rule is only as good as its SE, and an SE is large when one fold is far worse than the
# rest. So we find the training player whom ridge misses most, and tune again without him.

# %% tags=["solution"]
squared = (y_train - ridge_cv.predictions[ridge_cv.best]) ** 2
others = y_train.index != squared.idxmax()
without = islr6.cross_validate(islr6.ridge, X_train[others], y_train[others], folds[others])

# %% tags=["solution", "hide-input"]
show.say(f"""
    That player is {squared.idxmax().lstrip("-")}, who makes {squared.max() / squared.sum():.0%} of
    the CV error. Without him, the error's SE goes from {ridge_cv.se[ridge_cv.best]:,.0f} to
    {without.se[without.best]:,.0f}, and the one-SE λ from {show.number(ridge_cv.one_se)} to
    {show.number(without.one_se)} in glmnet's units.
""")
records = X[["Years", "AtBat", "Hits", "HmRun"]].join(y)
show.table(records.loc[y.nlargest(4).index].rename(lambda name: name.lstrip("-")), ",.0f")

# %% [markdown] tags=["solution"]
# These are the four best-paid players, and Mike Schmidt's record cannot be right. Nobody is paid
# two million dollars in his second year for one hit. In fact he was a veteran, and his league's
# most valuable player that season. No method can predict that salary from those numbers, so the row
# swells the error and the SE of whichever fold or test set it lands in. A large SE then lets the
# one-SE rule take a very simple model, here and in the other `Hitters` labs.
#
# We keep the row, so that our figures can be compared with the book's. With data of your own,
# correct such a record from its source. Never drop a row just because it fits badly.

# %% [markdown]
# ## 5. Testing once
#
# Now we refit on all the training players, and predict the test players. The test MSE is honest
# only because those players had no say in any choice. Does the tuned fit beat least squares?

# %% [markdown] tags=["solution"]
# A cross-validation's `path` is already refitted, so we only have to pick models from it. We settle
# the whole list before we look at the test set. It includes backward selection by AIC, and ridge at
# an arbitrary $\lambda$ that the book tries.

# %% tags=["solution"]
models = {
    "Mean alone": islr6.forward(X_train, y_train).at(0),  # the model with no predictors
    "Least squares": islr6.least_squares(X_train, y_train),
    "Backward AIC": islr6.step(X_train, y_train, "backward"),
    "Ridge, glmnet's λ = 4": islr6.ridge(X_train, y_train, [4]).at(4),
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
# could easily be luck. The SEs are large because a few badly missed players make up much of an MSE,
# so we look for the player who matters most to ridge's result.

# %% tags=["solution"]
ridge_miss = y_test - models["Ridge, minimum"].predict(X_test)
plain_miss = y_test - models["Least squares"].predict(X_test)
differences = ridge_miss**2 - plain_miss**2
player = differences.abs().idxmax()

# %% part="shrinkage 5" tags=["answer"]
mse = scores["Test MSE"]
show.answer(f"""
    {"Ridge" if differences.mean() < 0 else "Least squares"} wins on this split, but one split
    cannot settle the question. Ridge's test MSE is {mse["Ridge, minimum"]:,.0f}, against
    {mse["Least squares"]:,.0f} for least squares. Without one player, {player.lstrip("-")}, the
    difference would be {differences.drop(player).mean():,.0f} instead of {differences.mean():,.0f}.
    Over many splits with 131 training rows, ridge's average gain is small.
""")

# %% [markdown]
# ## 6. The final models
#
# The test set has done its job, so its rows can now help to estimate the coefficients. We refit on
# all the players, at the $\lambda$ that cross-validation chose. Which predictors are left?

# %% [markdown] tags=["solution"]
# The table gives the coefficients in the data's own units. The figure gives them per SD, so that
# they can be compared.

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
# Look at the career totals, which overlap heavily and so could stand in for each other. A sum of
# squares is smallest when a total is shared evenly, so ridge tends to give each a part. A sum of
# absolute values gains nothing by sharing, so the lasso tends to pick a few, and on other rows it
# may pick others. A predictor that it drops may well be related to salary, since another can speak
# for it. And neither model says what a player would earn by changing his game.

# %% part="shrinkage 6" tags=["answer"]
kept = final["Lasso"].predictors
show.answer(f"""
    Ridge spreads the credit over all {p} predictors, while the lasso keeps {len(kept)}. At its
    λ = {show.number(lasso_cv.best)} in glmnet's units, they are {show.names(kept)}.
""")

# %% [markdown] tags=["solution"]
# ## When does shrinkage help
#
# Shrinkage accepts some bias to be rid of some variance, so it can only help where there is
# variance to be rid of. Least squares varies a lot when it has few rows for each slope, and settles
# down as rows are added. So the gain should depend on the number of training rows.
#
# To see it, we repeat the whole recipe with training sets of six sizes, on fifty splits each. The
# **gain** is the test MSE of least squares minus that of the tuned fit.

# %% tags=["solution"]
stream, runs = Stream(SPLIT_SEED + 1), []
for size in np.repeat([50, 70, 100, 131, 180, 237], 50):
    rows, rest = stream.split(len(y), size)
    training, testing = (X.iloc[rows], y.iloc[rows]), (X.iloc[rest], y.iloc[rest])
    plain, deal = islr6.least_squares(*training).mse(*testing), stream.folds(size)
    for name, method in {"Ridge": islr6.ridge, "Lasso": islr6.lasso}.items():
        cv = islr6.cross_validate(method, *training, deal)
        runs.append((name, size, plain - cv.path.at(cv.best).mse(*testing), cv.best))

runs = pd.DataFrame(runs, columns=["method", "rows", "gain", "lam"]).groupby(["method", "rows"])
gain, gain_se, usual = runs["gain"].mean(), runs["gain"].sem(), runs["lam"].median()

# %% tags=["solution", "hide-input"]
fig, ax = plt.subplots()
ax.axhline(0, color=plots.INK, linewidth=0.8)
for name, shift, style in [("Ridge", -1, "o-"), ("Lasso", 1, "s--")]:
    ax.errorbar(gain[name].index + shift, gain[name], 2 * gain_se[name], fmt=style, label=name)
ax.set(title="The gain over least squares, with two SEs each way", xticks=gain["Ridge"].index)
ax.set(xlabel="Training rows", ylabel="Fall in test MSE\n(thousands of dollars, squared)")
ax.yaxis.set_major_formatter("{x:,.0f}")
ax.legend()
show.figure("The gain of ridge and the lasso is large with few rows, and fades as rows are added.")
show.say(f"""
    **Shrinkage helps most when rows are scarce.** Ridge's average gain is {gain["Ridge", 50]:,.0f}
    with 50 rows, {gain["Ridge", 131]:,.0f} with 131, and {gain["Ridge", 237]:,.0f} with 237, where
    its SE is {gain_se["Ridge", 237]:,.0f}. With more rows, cross-validation also asks for less
    shrinkage. In glmnet's units, its median λ for ridge at those three sizes is
    {show.join(show.number(usual["Ridge", size], 3) for size in (50, 131, 237))}.
""")

# %% [markdown] tags=["solution"]
# With 19 predictors, the gain has gone by about 200 rows. There is then little variance left to
# save, and a $\lambda$ that is chosen from noisy errors can cost as much as it saves. This one
# curve explains why pages about the same players seem to disagree.
#
# - This lab and the book train on half of the players, where shrinkage usually gains a little.
# - [Your own data](../projects/your_own_data.ipynb) and the
#   [scikit-learn lab](../scikit-learn/hitters_lab.ipynb) train on 237 and 210 players at a time.
#   There, least squares does as well as ridge or the lasso.
# - The [Math 185 project](../projects/math185_grahtp.ipynb) tunes ridge on all 263, and so chooses
#   a far smaller $\lambda$, even in the same units. Our final models follow the book in keeping the
#   $\lambda$ of the training set, so they shrink harder than 263 rows call for.
#
# ## Ridge, the lasso or stepwise selection?
#
# On `Hitters`, the figure shows that it matters far less whether you take ridge or the lasso than
# how many rows you have. On other data it can matter a lot.
#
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
# The [dimension reduction lab](dimension_reduction.ipynb) tries these bets on simulated data, where
# the truth is known.

# %% [markdown] tags=["solution"]
# ### Trap: reading a sign from a fit that stopped early
#
# glmnet fits both methods by coordinate descent, and stops once its steps fall below a threshold,
# `thresh`. But small steps do not prove that the minimum is near. When predictors overlap and the
# penalty is weak, one slope can rise and another fall at almost no cost, and a loop that moves one
# slope at a time only creeps. `islr6.r.glmnet` stops just where R does, so we can watch this happen
# to ridge on all the players, at the end of the book's grid, where glmnet's $\lambda$ is 0.01.

# %% tags=["solution"]
book_grid = np.logspace(10, -2, 100)
stopped = glmnet(X, y, alpha=0, lambdas=book_grid).at(0.01)
tighter = glmnet(X, y, alpha=0, lambdas=book_grid, thresh=1e-12).at(0.01)
exact = islr6.ridge(X, y, [0.01]).at(0.01)

# %% tags=["solution", "hide-input"]
show.say(f"""
    The sign for career home runs comes out wrong. glmnet's default gives `CHmRun` the slope
    {stopped.coef["CHmRun"]:.5f}, and the exact slope is {exact.coef["CHmRun"]:.4f}. With
    `thresh = 1e-12` it is {tighter.coef["CHmRun"]:.4f}. Nothing warns you, since
    the two values of R² differ by only {exact.r2 - stopped.r2:.5f}.
""")

# %% [markdown] tags=["solution"]
# So lower the threshold until the slopes stop moving, and do not make much of a sign that the data
# hold so loosely.

# %% [markdown] tags=["solution"]
# ### Aside: R's digits
#
# With the published seeds, the split and the folds are those of the book and the [R
# script](../R/hitters_shrinkage.R). If you work in R, expect the figures below, which `islr6.r`
# repeats. They differ a little from ours, because glmnet stops early, and `cv.glmnet` lets each
# fold build its own grid. The book also blends the fits at the two points of `grid` nearest to the
# chosen $\lambda$, where we refit. So its final lasso can keep a few more predictors than ours.

# %% tags=["solution", "hide-input"]
in_r = {}
for name, alpha, thresh in [("Ridge", 0, 1e-12), ("Lasso", 1, 1e-7)]:  # the book's thresholds
    best = cv_glmnet(X_train, y_train, folds, alpha).best
    trained, refit = glmnet(X_train, y_train, alpha, grid, thresh=thresh), glmnet(X, y, alpha, grid)
    in_r[name] = {
        "Chosen λ (glmnet's units)": best,
        "Test MSE": trained.at(best).mse(X_test, y_test),
        "Test MSE at λ = 4": trained.at(4).mse(X_test, y_test),
        "Final intercept": refit.at(best).coef["Intercept"],
        "Intercept halfway along the grid": refit.coef["Intercept"].iloc[N_LAMBDAS // 2 - 1],
    }
show.table(pd.DataFrame(in_r))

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
# - Shrinkage helps most when there are few rows for each predictor.
# - Before you say that one method beats another, try other splits, and look at the worst row.
#
# [The next lab](hitters_components.ipynb) cuts variance in a third way, by replacing the
# predictors with a few combinations of them.
