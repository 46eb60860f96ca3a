# %% [markdown]
# # Exercise 8: choosing a polynomial
#
# With real data we never learn whether a method found the true model. Here we make the data
# ourselves, from a polynomial that we know, and hide its terms among the first ten powers of $X$.
# Then we see which methods find them.
#
# You need [subset selection](../labs/hitters_subsets.ipynb) and
# [the lasso](../labs/hitters_shrinkage.ipynb).

# %% [markdown] tags=["solution"]
# For code to hand in, see this exercise
# [in scikit-learn](../scikit-learn/ex08_polynomial_selection.ipynb) or
# [in R](../R/ex08_polynomial_selection.R).

# %% [markdown]
# ## Set-up
#
# The set-up draws the predictor `x` and the `noise`, and puts the ten powers of `x` in the table
# `X`. For the lasso it gives a grid of penalties, `lambdas`, and two sets of folds: `folds` for
# part (e) and `seventh_folds` for part (f).

# %% tags=["parameters"]
DATA_SEED = 123
CUBIC = (10, -5, 6, 3)  # the intercept, and the slopes of X, X² and X³
SEVENTH = (10, 5)  # the intercept, and the slope of X⁷
CUBIC_CV_SEED = 1
SEVENTH_CV_SEED = 2
SAMPLE_KIND = "Rounding"
N_FOLDS = 5
WIDE_GRID = (10, 0.0001, 166)  # largest λ, smallest λ, how many
GRID = (10, 0.01, 100)  # used only in the solution's aside on R's digits

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.r import Stream, cv_glmnet, glmnet

plots.use_theme()

n = 100
stream = Stream(DATA_SEED)
x, noise = stream.rnorm(n), stream.rnorm(n)

names = ["X", "X²", "X³", "X⁴", "X⁵", "X⁶", "X⁷", "X⁸", "X⁹", "X¹⁰"]
X = pd.DataFrame(x[:, None] ** np.arange(1, 11), columns=names)

lambdas = np.geomspace(*WIDE_GRID)
folds = Stream(CUBIC_CV_SEED, SAMPLE_KIND).folds(n, N_FOLDS)
seventh_folds = Stream(SEVENTH_CV_SEED, SAMPLE_KIND).folds(n, N_FOLDS)

# %% [markdown]
# ## (a) A predictor and some noise
#
# Draw 100 standard normal values of a predictor $X$, and 100 more for the noise $\varepsilon$. The
# set-up has drawn them for you, so check that they look as they should.

# %% [markdown] tags=["solution"]
# Standard normal values have mean 0 and standard deviation (SD) 1. A sample of 100 should come
# within about 0.2 of each.

# %% tags=["solution"]
draws = pd.DataFrame({"x": x, "noise": noise})

show.table(draws.agg(["mean", "std", "min", "max"]).T, ".3f")

# %% part="8a" tags=["answer"]
show.answer(f"""
    Both look standard normal. The predictor has mean {x.mean():.3f} and SD {x.std(ddof=1):.3f}, and
    the noise has mean {noise.mean():.3f} and SD {noise.std(ddof=1):.3f}.
""")

# %% [markdown]
# ## (b) A cubic response
#
# Make a response that is a cubic in $X$ plus the noise. The book leaves the coefficients to you.
# So that we can compare results, use
#
# $$
# Y = 10 - 5X + 6X^2 + 3X^3 + \varepsilon.
# $$


# %% tags=["solution"]
def cubic(x):
    return 10 - 5 * x + 6 * x**2 + 3 * x**3


y = cubic(x) + noise

# %% tags=["solution", "hide-input"]
span = np.linspace(x.min(), x.max(), 200)
fig, ax = plt.subplots(figsize=(7.5, 3.2))
ax.plot(x, y, "o", alpha=0.6, markeredgewidth=0, label="Data")
ax.plot(span, cubic(span), color=plots.INK, linewidth=1.2, label="True curve")
ax.set(xlabel="X", ylabel="Y")
ax.legend()
show.figure("The 100 points lie close to the true cubic curve.")

# %% [markdown] tags=["solution"]
# The points hug the curve, so fitting them will be easy. The hard part is to tell *which* powers of
# $X$ made it, because over this range the odd powers look much alike, and so do the even ones.

# %% part="8b" tags=["answer"]
show.answer(f"""
    The signal is strong: the response has an SD of {y.std(ddof=1):.2f}, and the noise only about 1.
    But the powers can imitate one another. `X³` and `X⁵` have correlation
    {X["X³"].corr(X["X⁵"]):.3f}.
""")

# %% [markdown]
# ## (c) Best subset selection
#
# Take $X, X^2, \dots, X^{10}$ as the predictors, and find the best subset of each size. Which
# model does each of $C_p$, BIC and adjusted $R^2$ choose? Show plots as evidence, and give the
# coefficients.

# %% [markdown] tags=["solution"]
# One more term always lowers the residual sum of squares (RSS), so each criterion charges a price
# for it. With $\sigma^2$ for the variance of the noise, adjusted $R^2$ asks RSS to fall by about
# $\sigma^2$, $C_p$ by $2\sigma^2$, and BIC by about $\sigma^2 \log n$, which is $4.6\sigma^2$ here.
# A useless term lowers RSS by $\sigma^2$ on average, and the search takes the luckiest of seven
# such terms. So expect adjusted $R^2$ to be the easiest to fool.

# %% tags=["solution"]
criteria = ["Cp", "BIC", "Adjusted R²"]
best = islr6.best_subset(X, y)
sizes = islr6.choices(best)[criteria]
chosen = {name: best.at(size) for name, size in sizes.items()}


# %% tags=["solution", "hide-input"]
def plot_criteria(path, close_from):
    """Each criterion at every size, above a close-up that has its optimum ringed."""
    scores = islr6.criteria(path).loc[1:]
    close = scores.loc[min(close_from, *islr6.choices(path)) :]
    _, panels = plt.subplots(2, 3, figsize=(7.5, 4.4), sharex=True)
    for name, top, bottom in zip(criteria, *panels, strict=True):
        plots.curves(scores[name], ax=top, mark_best=False).set(title=name, xlabel="", ylabel="")
        plots.curves(close[name], ax=bottom).set(ylabel="", ymargin=0.25, xticks=[2, 4, 6, 8, 10])
    panels[0, 0].set(ylabel="All sizes")
    panels[1, 0].set(ylabel="Close-up")


plot_criteria(best, close_from=3)
show.figure("Cp, BIC and adjusted R² by size. Each improves steeply up to size 3, then little.")
show.models(chosen)

# %% [markdown] tags=["solution"]
# In the top row, all three criteria improve steeply until the model has three terms. The close-ups
# show the small differences after that, on which the choice is made. $C_p$ and BIC are on R's
# scales, where they can be negative, and lower is still better.
#
# The table has the chosen models, with a blank where a term is left out. The true coefficients are
# 10, −5, 6 and 3.


# %% part="8c" tags=["answer"]
def finders(models, terms):
    right = [name for name, model in models.items() if model.predictors == terms]
    return show.join(right, "none of the three").replace("Adj", "adj")


show.answer(f"""
    The true model is found by {finders(chosen, names[:3])}. Cp chooses size {sizes["Cp"]}, BIC
    {sizes["BIC"]} and adjusted R² {sizes["Adjusted R²"]}. BIC's model is:
""")
show.table(chosen["BIC"].nonzero.to_frame("Coefficient").T)


# %% [markdown] tags=["solution"]
# ### Aside: was that luck?
#
# One data set is one draw. So we keep $X$, draw the noise afresh 100 times, and count how often
# each criterion picks exactly the true terms.

# %% tags=["solution"]
fresh = Stream(DATA_SEED + 1)
times_right = pd.Series(0, criteria, name="Times exactly right, out of 100")
for _ in range(100):
    path = islr6.best_subset(X, cubic(x) + fresh.rnorm(n))
    for name, size in islr6.choices(path)[criteria].items():
        times_right[name] += path.at(size).predictors == ["X", "X²", "X³"]

show.table(times_right)

# %% [markdown] tags=["solution"]
# BIC is right most often and adjusted $R^2$ least, and none is right every time. A high price suits
# this problem, where the true terms are few and strong. It would cost us if some of them were weak.

# %% [markdown]
# ## (d) Forward and backward selection
#
# Repeat (c) with forward and with backward stepwise selection. How do the answers compare?

# %% [markdown] tags=["solution"]
# A criterion can choose only among the models that the search offers it. Forward selection adds
# one term at a time and can never drop one. Backward selection drops one at a time and can never
# take one back. So the question is whether each search passes through the true model on its way.

# %% tags=["solution"]
forward, backward = islr6.forward(X, y), islr6.backward(X, y)
searches = {"Best subset": best, "Forward": forward, "Backward": backward}
all_sizes = pd.DataFrame({name: islr6.choices(path)[criteria] for name, path in searches.items()})

show.table(all_sizes.add_suffix(": size", axis=1))

# %% tags=["solution", "hide-input"]
fig, (top, bottom) = plt.subplots(2, 2, figsize=(7.5, 5.2), sharex=True, sharey="row")
for name, ax, ax_bic in zip(["Forward", "Backward"], top, bottom, strict=True):
    path, bic_size = searches[name], all_sizes.loc["BIC", name]
    size, power = np.nonzero(path.selected.to_numpy())
    ax.scatter(size, power, marker="s", s=45, c=np.where(power < 3, plots.BLUE, plots.ORANGE))
    ax.set(title=name, yticks=range(10), yticklabels=names, ylim=(9.6, -0.6), xticks=range(1, 11))
    plots.curves(islr6.bic(path).loc[min(3, bic_size) :], ax=ax_bic).label_outer()
top[0].set(ylabel="Term (true ones in blue)")
show.figure("The terms in each forward and backward model, above the BIC of those models.")
show.models({f"{name}, by BIC": p.at(all_sizes.loc["BIC", name]) for name, p in searches.items()})

# %% [markdown] tags=["solution"]
# Each column of squares is one model, and the true terms are the top three rows. Read the forward
# chart from left to right. If an orange square appears before all three blue ones are in, an
# imitator has taken a true term's place, and it stays for good. Read the backward chart from right
# to left. It goes wrong only if it drops a blue square while an orange one remains.

# %% part="8d" tags=["answer"]
order = forward.selected.idxmax().sort_values().index.tolist()
last_true = max(names[:3], key=order.index)
early = [name for name in order[: order.index(last_true)] if name not in names[:3]]
verdict = (
    f"never offers the true model, because it lets in {show.names(early)} before `{last_true}`"
    if early
    else "offers the true model, because it takes the three true terms first"
)
show.answer(f"""
    Forward selection {verdict}. Backward selection
    {"does offer" if backward.at(3).predictors == names[:3] else "never offers"} the true model. By
    Cp, BIC and adjusted R², forward chooses sizes {show.join(all_sizes["Forward"])}, and backward
    {show.join(all_sizes["Backward"])}, where best subset chose {show.join(sizes)}.
""")


# %% [markdown]
# ## (e) The lasso
#
# Fit the lasso to the same ten powers, standardised, and choose $\lambda$ by cross-validation. Plot
# the error against $\lambda$, give the coefficients in the data's own units, and discuss them.
#
# Write the objective as glmnet and scikit-learn do, $\mathrm{RSS}/(2n) + \lambda
# \lVert\beta\rVert_1$. The chosen model depends on the folds, so first give the coefficients at
# $\lambda = 0.1$, which has one right answer.

# %% [markdown] tags=["solution"]
# The lasso is charged for the size of its slopes, and not for their number. So it will let a higher
# power do a little of a true term's work. Cross-validation (CV) does not object, because it looks
# only at how well the model predicts.

# %% tags=["solution"]
fixed = islr6.lasso(X, y, lambdas=[0.1]).at(0.1)

cv = islr6.cross_validate(islr6.lasso, X, y, folds, lambdas=lambdas)
lasso = cv.path.at(cv.best)

# %% tags=["solution", "hide-input"]
plots.cv_curve(cv)
show.figure("Cross-validated MSE against λ, with the minimum and the one-SE choice marked.")
plots.coefficients(cv.path, mark=cv.best, named=names[:6])
show.figure("The lasso's standardised coefficients against λ, with the chosen λ marked.")
show.models({"At λ = 0.1": fixed, "Minimum": lasso, "One-SE rule": cv.path.at(cv.one_se)})

# %% [markdown] tags=["solution"]
# On the right of the first figure, a heavy penalty shrinks away real signal, and the mean squared
# error (MSE) leaves the top of the plot. The band reaches one standard error (SE) each way.
# Wherever the curve is under the horizontal line, it is within one SE of the minimum. The one-SE
# rule takes the heaviest of those penalties.
#
# Read the second figure from right to left, as the penalty relaxes. Higher powers come in early,
# while the true terms are still held back, and give way as those grow. With almost no penalty the
# imitators grow again, with opposite signs, to fit the noise.

# %% part="8e" tags=["answer"]
extra = [name for name in lasso.predictors if name not in names[:3]]
show.answer(f"""
    The lasso keeps {len(lasso.predictors) - len(extra)} of the 3 true terms, and adds
    {show.names(extra, "no other")}. Extra terms are usual, because cross-validation tunes it to
    predict, and a useless term with a small slope does a prediction little harm. It chooses
    λ = {show.number(cv.best)}, with a CV MSE of {cv.mse[cv.best]:.3f}. The noise alone accounts for
    about 1.
""")

# %% [markdown] tags=["solution"]
# ### Trap: a minimum at the edge of the grid
#
# A common grid for this exercise stops at $\lambda = 0.01$. Here is what it does with the set-up's
# original seeds, beside a grid that goes on.

# %% tags=["solution", "hide-input"]
x_123, noise_123 = Stream(123).rnorm(200).reshape(2, 100)
X_123 = pd.DataFrame(x_123[:, None] ** np.arange(1, 11), columns=names)
y_123, folds_123 = cubic(x_123) + noise_123, Stream(1, "Rounding").folds(100, 5)

rows = {}
for name, grid in {"Down to 0.01": (10, 0.01, 100), "Down to 0.0001": (10, 1e-4, 166)}.items():
    tried = islr6.cross_validate(islr6.lasso, X_123, y_123, folds_123, lambdas=np.geomspace(*grid))
    rows[name] = tried.best, tried.mse[tried.best], tried.se[tried.best]
show.table(pd.DataFrame(rows, ["Chosen λ", "CV MSE", "SE"]).T)

# %% [markdown] tags=["solution"]
# The short grid chooses its own last point. That says only that the curve was still falling when
# we stopped looking. Here the longer grid gains far less than one SE, so the curve had already
# reached a level floor and nothing was lost. But we could not know that without going on. Plot the
# curve, and widen the grid until the minimum is inside it or the curve is level.

# %% [markdown]
# ## (f) A single high power
#
# Now let $Y = 10 + 5X^7 + \varepsilon$, with the same $X$ and the same noise. Apply best subset
# selection as in (c) and the lasso as in (e), and discuss the results.

# %% [markdown] tags=["solution"]
# Only one of the ten terms is real now, and it is enormous: at $X = 2$ it adds 640 to the response.
# No method can miss it. What differs is how many of the other nine come along.

# %% tags=["solution"]
y7 = 10 + 5 * x**7 + noise

best7 = islr6.best_subset(X, y7)
sizes7 = islr6.choices(best7)[criteria]
chosen7 = {name: best7.at(size) for name, size in sizes7.items()}

# %% tags=["solution", "hide-input"]
fig, panels = plt.subplots(1, 3, figsize=(7.5, 2.8))
for name, ax in zip(criteria, panels, strict=True):
    plots.curves(islr6.criteria(best7)[name].loc[1:], ax=ax).set(
        title=name, ylabel="", ymargin=0.25, xmargin=0.1
    )
show.figure("Cp, BIC and adjusted R² of the best subsets for the new response, optima ringed.")
show.models(chosen7)

# %% [markdown] tags=["solution"]
# Every one of these models has an adjusted $R^2$ of almost 1, so that criterion makes its choice in
# the far decimal places. Now for the lasso.

# %% tags=["solution"]
fixed7 = islr6.lasso(X, y7, lambdas=[0.1]).at(0.1)

cv7 = islr6.cross_validate(islr6.lasso, X, y7, seventh_folds, lambdas=lambdas)
lasso7, simple7 = cv7.path.at(cv7.best), cv7.path.at(cv7.one_se)

# %% tags=["solution", "hide-input"]
plots.cv_curve(cv7)
show.figure("Cross-validated MSE against λ for the new response, with the two choices marked.")
show.models({"At λ = 0.1": fixed7, "Minimum": lasso7, "One-SE rule": simple7})

# %% [markdown] tags=["solution"]
# The curve is erratic on the left. With almost no penalty the high powers go wild beyond the range
# of the training rows, so one held-out row with an extreme $X$ can make most of the error.
#
# In the table, the lasso shrinks the true slope by very little, and any other slopes are small.
# They hardly change a prediction, so cross-validation has little reason to remove them. The one-SE
# rule may drop some, but on other draws it seldom drops them all.

# %% part="8f" tags=["answer"]
show.answer(f"""
    Both methods find `X⁷` with a slope close to 5, and the question is what they add to it. With
    best subset, the true model is found by {finders(chosen7, ["X⁷"])}: Cp chooses size
    {sizes7["Cp"]}, BIC {sizes7["BIC"]} and adjusted R² {sizes7["Adjusted R²"]}. On its own, `X⁷`
    gets the slope {best7.at(1).coef["X⁷"]:.4f}.

    The lasso keeps {show.names(lasso7.predictors)} at the minimum of its curve, and
    {show.names(simple7.predictors)} by the one-SE rule, where the penalty shrinks the slope of `X⁷`
    to {simple7.coef["X⁷"]:.3f}.
""")

# %% [markdown] tags=["solution"]
# ### Trap: reading a path beyond its end
#
# In R it is common to choose $\lambda$ on one grid, and then read the coefficients from a new fit
# on glmnet's default grid:
#
# ```r
# coef(glmnet(x, y), s = cv$lambda.min)
# ```
#
# With the set-up's original seeds, this seems to show that cross-validation found the true model.

# %% tags=["solution", "hide-input"]
y7_123, folds7_123 = 10 + 5 * x_123**7 + noise_123, Stream(2, "Rounding").folds(100, 5)
wanted = cv_glmnet(X_123, y7_123, folds7_123, lambdas=np.geomspace(10, 0.01, 100)).best
default_path = glmnet(X_123, y7_123)
really = islr6.lasso(X_123, y7_123, [wanted]).at(wanted)

show.models({"What R prints": default_path.at(wanted), "The lasso at that λ": really})
show.say(f"""
    We asked for λ = {show.number(wanted)}, but the default path stops at
    λ = {default_path.values[-1]:.3f}. At the λ that we chose, the lasso keeps
    {len(really.predictors)} terms.
""")

# %% [markdown] tags=["solution"]
# glmnet ends its default path once $R^2$ passes 0.999. Asked for a point beyond the end, it returns
# its last model without a warning. Read the coefficients from the cross-validation's own fit
# instead, with `coef(cv, s = "lambda.min")`.

# %% [markdown] tags=["solution"]
# ### Aside: R's digits
#
# With the published seeds, the [R script](../R/ex08_polynomial_selection.R) has the same data,
# subsets and folds. It draws the folds after `RNGkind(sample.kind = "Rounding")`. Our plots show
# $C_p$ and BIC on R's scales, which the [subsets lab](../labs/hitters_subsets.ipynb) sets out. The
# book's formulas give other values, as the first table shows for part (c).
#
# R's lasso differs from ours for two reasons. The script's grid stops at 0.01, and glmnet stops
# improving its coefficients a little early, which matters with predictors as alike as these. The
# second table repeats what R prints, with the slope of $X$ in (e) and of $X^7$ in (f).

# %% tags=["solution", "hide-input"]
book = pd.concat([islr6.cp(best, scale="book"), islr6.bic(best, scale="book")], axis=1)
show.table(pd.DataFrame({"Size chosen in the book's form": book.idxmin(), "Value": book.min()}))

rows = {}
for part, response, r_folds, term in ("(e)", y, folds, "X"), ("(f)", y7, seventh_folds, "X⁷"):
    r_cv = cv_glmnet(X, response, r_folds, lambdas=np.geomspace(*GRID))
    slopes = [path.at(r_cv.best).coef[term] for path in (r_cv.path, glmnet(X, response))]
    rows[f"{part}, {term}"] = r_cv.best, r_cv.mse[r_cv.best], *slopes
columns = ["Chosen λ", "CV MSE", "Slope", "Slope read from the default path"]
show.table(pd.DataFrame(rows, columns).T)

# %% [markdown] tags=["solution"]
# ## Recap
#
# - When the true terms are few and strong, best subset with BIC usually finds them. Adjusted $R^2$
#   charges too little to keep useless terms out.
# - A stepwise search cannot undo a step, and correlated predictors can lead it astray.
# - The lasso tuned by cross-validation typically keeps a few extra terms. Predicting well and
#   finding the true model are different aims.
# - Check that the chosen $\lambda$ lies inside the grid, and inside the path that you read it from.
#
# [Exercise 9](ex09_college_applications.ipynb) turns to real data, where held-out error is the only
# judge.
