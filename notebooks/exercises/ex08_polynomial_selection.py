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
# The set-up draws the predictor `x` and the `noise`, and `powers(x)` makes the table `X` of its ten
# powers. For the lasso there is a grid of penalties, `lambdas`, with `folds` for part (e) and
# `seventh_folds` for part (f). The book leaves the true coefficients to you, so they are settings.

# %% tags=["parameters"]
DATA_SEED = 123
CUBIC = (10, -5, 6, 3)  # the intercept, and the slopes of X, X² and X³
SEVENTH = (10, 5)  # the intercept, and the slope of X⁷
CUBIC_CV_SEED = 1
SEVENTH_CV_SEED = 2
SAMPLE_KIND = "Rounding"
N_FOLDS = 5
WIDE_GRID = (10, 0.0001, 166)  # largest λ, smallest λ, how many

# Only the solution uses this short grid, in its traps.
GRID = (10, 0.01, 100)

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.r import Stream, cv_glmnet, glmnet

plots.use_theme()


def powers(x):
    names = ["X", "X²", "X³", "X⁴", "X⁵", "X⁶", "X⁷", "X⁸", "X⁹", "X¹⁰"]
    return pd.DataFrame({name: x**power for power, name in enumerate(names, start=1)})


n = 100
stream = Stream(DATA_SEED)
x, noise = stream.rnorm(n), stream.rnorm(n)
X = powers(x)

lambdas = np.geomspace(*WIDE_GRID)
folds = Stream(CUBIC_CV_SEED, SAMPLE_KIND).folds(n, N_FOLDS)
seventh_folds = Stream(SEVENTH_CV_SEED, SAMPLE_KIND).folds(n, N_FOLDS)

# %% [markdown]
# ## (a) A predictor and some noise
#
# Draw 100 standard normal values of a predictor $X$, and 100 more for the noise $\varepsilon$. Use
# the set-up's `x` and `noise`, or put your own in their place. Check the mean and the standard
# deviation (SD) of each.

# %% part="8a" tags=["answer"]
show.answer(f"""
    Both look standard normal. The predictor has mean {x.mean():.4f} and SD {x.std(ddof=1):.4f}, and
    the noise has mean {noise.mean():.4f} and SD {noise.std(ddof=1):.4f}.
""")

# %% [markdown]
# ## (b) A cubic response
#
# With the four coefficients in `CUBIC`, make the response
#
# $$
# Y = \beta_0 + \beta_1 X + \beta_2 X^2 + \beta_3 X^3 + \varepsilon.
# $$

# %% tags=["solution"]
b0, b1, b2, b3 = CUBIC
curve = b0 + b1 * x + b2 * x**2 + b3 * x**3
y = curve + noise
true_terms = [name for name, slope in {"X": b1, "X²": b2, "X³": b3}.items() if slope != 0]

# %% tags=["solution", "hide-input"]
_, ax = plt.subplots(figsize=(7.5, 3.2))
ax.plot(x, y, "o", alpha=0.6, label="Data")
ax.plot(np.sort(x), curve[np.argsort(x)], color=plots.INK, label="True curve")
ax.set(xlabel="X", ylabel="Y")
ax.legend()
show.figure("The 100 points, scattered about the true cubic curve.")

# %% part="8b" tags=["answer"]
show.answer(f"""
    We take the coefficients {show.join(CUBIC)}. The response has an SD of {y.std(ddof=1):.2f},
    and the noise only about 1. The hard part will be to tell *which* powers made it, because they
    can imitate one another: `X³` and `X⁵` have correlation {X["X³"].corr(X["X⁵"]):.3f}.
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
# A useless term lowers RSS by $\sigma^2$ on average, and the search takes the luckiest of several.
# So expect adjusted $R^2$ to be the easiest to fool.

# %% tags=["solution"]
criteria = ["Cp", "BIC", "Adjusted R²"]


def choose(path):
    """The model that each criterion chooses."""
    return {name: path.at(size) for name, size in islr6.choices(path)[criteria].items()}


best = islr6.best_subset(X, y)
chosen = choose(best)


# %% tags=["solution", "hide-input"]
def show_criteria(path):
    scores = islr6.criteria(path)
    fig, panels = plt.subplots(1, 3, figsize=(7.5, 2.8))
    for name, ax in zip(criteria, panels, strict=True):
        low, high = scores[name].loc[min(8, *islr6.choices(path)) :].agg(["min", "max"])
        margin = 0.4 * (high - low)
        plots.curves(scores[name], ax=ax).set(ylim=(low - margin, high + margin))
    fig.suptitle(path.method, x=0.01, ha="left", weight="bold")
    show.figure(f"{path.method}: Cp, BIC and adjusted R² by size, with each choice ringed.")


show_criteria(best)
show.models(chosen)

# %% [markdown] tags=["solution"]
# The plots are close-ups, since a model that lacks a strong term is so bad that it lies far off
# the scale. $C_p$ and BIC are on R's scales, where they can be negative, and lower is still better.
# In the table, a blank is a term that the model leaves out.


# %% part="8c" tags=["answer"]
def describe(model, truth):
    lacks = [name for name in truth if name not in model.predictors]
    adds = [name for name in model.predictors if name not in truth]
    faults = [f" {word} {show.names(v)}" for word, v in [("without", lacks), ("plus", adds)] if v]
    return "the true model" + ",".join(faults)


def verdicts(path, truth):
    found = pd.Series([describe(model, truth) for model in choose(path).values()])
    groups = pd.Series(["Cp", "BIC", "adjusted R²"]).groupby(found, sort=False)
    search = path.method.lower()
    return " ".join(f"By {show.join(names)}, {search} gives {model}." for model, names in groups)


show.answer(f"{verdicts(best, true_terms)} BIC's coefficients are:")
show.table(chosen["BIC"].nonzero.to_frame("Coefficient").T)

# %% [markdown]
# ## (d) Forward and backward selection
#
# Repeat (c) with forward and with backward stepwise selection. How do the answers compare?

# %% [markdown] tags=["solution"]
# A criterion can choose only among the models that the search offers it. Forward selection adds
# one term at a time and can never drop one, so an imitator that gets in early stays for good.
# Backward selection drops one at a time, and can never take a true term back.

# %% tags=["solution"]
forward, backward = islr6.forward(X, y), islr6.backward(X, y)

# %% tags=["solution", "hide-input"]
for path in (forward, backward):
    show_criteria(path)
    show.models(choose(path))

# %% part="8d" tags=["answer"]
show.answer(f"""
    {verdicts(forward, true_terms)}

    {verdicts(backward, true_terms)}

    With powers this alike, forward stepwise often lets an imitator in early, and is stuck with it.
    Its first three terms are {show.names(forward.at(3).predictors)}, where best subset takes
    {show.names(best.at(3).predictors)}.
""")

# %% [markdown] tags=["solution"]
# ### Aside: was that luck?
#
# One data set is one draw. So we keep $X$, draw the noise afresh 100 times, and count how often
# each search and criterion picks exactly the true terms.

# %% tags=["solution"]
fresh = Stream(DATA_SEED + 1)
searches = {"Best subset": islr6.best_subset, "Forward": islr6.forward, "Backward": islr6.backward}
times_right = pd.DataFrame(0, criteria, list(searches))
for _ in range(100):
    new_y = curve + fresh.rnorm(n)
    for column, search in searches.items():
        for row, model in choose(search(X, new_y)).items():
            times_right.loc[row, column] += model.predictors == true_terms

show.table(times_right.rename_axis("Times right, out of 100"))

# %% [markdown] tags=["solution"]
# When the true terms are few and strong, BIC's high price pays off, and adjusted $R^2$ is seldom
# right. With weak terms, that price would shut true ones out. No criterion can rescue a search that
# never offers the true model.

# %% [markdown]
# ## (e) The lasso
#
# Fit the lasso to the same ten powers, standardised, and choose $\lambda$ by cross-validation. Plot
# the error against $\lambda$, give the coefficients in the data's own units, and discuss them.
#
# Give $\lambda$ in the units of R's glmnet package, in which the lasso minimises
# $\mathrm{RSS}/(2n) + \lambda \lVert\beta\rVert_1$. The chosen model depends on the folds, so first
# give the coefficients at $\lambda = 0.1$, which has one right answer.

# %% [markdown] tags=["solution"]
# The lasso is charged for the size of its slopes, and not for their number. So it will let a higher
# power do a little of a true term's work. Cross-validation (CV) does not object, because it looks
# only at the mean squared error (MSE). Our $\lambda$ is also scikit-learn's `alpha`, and the book's
# is $2n$ times as large: see [the units of λ](../../docs/summary.md#the-units-of-λ).

# %% tags=["solution"]
fixed = islr6.lasso(X, y, lambdas=[0.1]).at(0.1)

cv = islr6.cross_validate(islr6.lasso, X, y, folds, lambdas=lambdas)
lasso = cv.path.at(cv.best)

# %% tags=["solution", "hide-input"]
LAMBDA = "Penalty λ (glmnet's units)"
plots.cv_curve(cv).set(xlabel=LAMBDA)
show.figure("Cross-validated MSE against λ, with the minimum and the one-SE choice marked.")
show.models({"At λ = 0.1": fixed, "Minimum": lasso, "One-SE rule": cv.path.at(cv.one_se)})

# %% [markdown] tags=["solution"]
# On the right, a heavy penalty shrinks away real signal. The band reaches one standard error (SE)
# each way. The one-SE rule takes the heaviest penalty whose error is under the horizontal line.

# %% part="8e" tags=["answer"]
show.answer(f"""
    The lasso finds {describe(lasso, true_terms)}. Cross-validation chooses
    λ = {show.number(cv.best)} in glmnet's units, with a CV MSE of {cv.mse[cv.best]:.3f}, where the
    noise alone gives about 1. Extra terms are typical, because a useless term with a small slope
    does a prediction little harm.
""")

# %% [markdown] tags=["solution"]
# ### Trap: a minimum at the edge of the grid
#
# A common grid for this exercise stops at $\lambda = 0.01$, in glmnet's units. We try it with the
# original settings.

# %% tags=["solution", "hide-input"]
x_123, noise_123 = Stream(123).rnorm(200).reshape(2, 100)
X_123, y_123 = powers(x_123), 10 - 5 * x_123 + 6 * x_123**2 + 3 * x_123**3 + noise_123
folds_123, short = Stream(1, "Rounding").folds(100, 5), np.geomspace(*GRID)
edge, wide = (
    islr6.cross_validate(islr6.lasso, X_123, y_123, folds_123, lambdas=grid)
    for grid in (short, np.geomspace(10, 0.0001, 166))
)
floor = wide.mse[(wide.mse.index > 0.0005) & (wide.mse.index < 0.05)]
in_r = cv_glmnet(X_123, y_123, folds_123, lambdas=short).best
show.say(f"""
    The short grid chooses its own last point, λ = {edge.best:g}, and a longer one goes on to
    λ = {wide.best:.4g}. R's solver is not quite exact, and settles in another dip, at
    λ = {in_r:.4g}, where it gives `X` the slope {glmnet(X_123, y_123).at(in_r).coef["X"]:.3f}.
    Along the floor the CV MSE zigzags between {floor.min():.2f} and {floor.max():.2f}.
""")

# %% [markdown] tags=["solution"]
# A minimum at the edge says only that the curve was falling when we stopped looking, so widen the
# grid. In the plot above, the bottoms of the dips differ by less than one SE. Which of them is
# lowest is luck, so do not read much into the exact $\lambda$.

# %% [markdown]
# ## (f) A single high power
#
# Now let $Y = \beta_0 + \beta_7 X^7 + \varepsilon$, with the two coefficients in `SEVENTH`, the
# same $X$ and the same noise. Apply best subset selection as in (c) and the lasso as in (e), and
# discuss the results.

# %% [markdown] tags=["solution"]
# Only one of the ten terms is real now. The danger is that the other nine come along with it, and
# a model with enough of them can even do without $X^7$.

# %% tags=["solution"]
y7 = SEVENTH[0] + SEVENTH[1] * x**7 + noise
best7 = islr6.best_subset(X, y7)

fixed7 = islr6.lasso(X, y7, lambdas=[0.1]).at(0.1)
cv7 = islr6.cross_validate(islr6.lasso, X, y7, seventh_folds, lambdas=lambdas)
lasso7, simple7 = cv7.path.at(cv7.best), cv7.path.at(cv7.one_se)

# %% tags=["solution", "hide-input"]
show_criteria(best7)
show.models(choose(best7))
left, lowest = cv7.mse[lambdas.min()], cv7.mse.min()
limits = (lowest / 2, cv7.mse.max() * 3)
plots.cv_curve(cv7, whole=True).set(xlabel=LAMBDA, yscale="log", ylim=limits)
show.figure("Cross-validated MSE against λ, on log axes, with the two choices marked.")
show.models({"At λ = 0.1": fixed7, "Minimum": lasso7, "One-SE rule": simple7})
show.say(f"The lasso's CV MSE is {left:,.2f} at the left, and {lowest:.2f} at best.")

# %% [markdown] tags=["solution"]
# On the left the penalty is too light to hold the high powers down beyond the range of the training
# rows. A held-out row at one end of $X$ is then missed badly, and that one miss drives the error
# up.

# %% part="8f" tags=["answer"]
truth7 = ["X⁷"] if SEVENTH[1] else []
show.answer(f"""
    {verdicts(best7, truth7)} BIC's model gives `X⁷` the slope
    {choose(best7)["BIC"].coef["X⁷"]:.4f}, where the truth is {SEVENTH[1]}.

    At λ = {cv7.best:.4g} in glmnet's units, the lasso finds {describe(lasso7, truth7)}.
    With the one-SE rule it finds {describe(simple7, truth7)}. Typically BIC finds a strong term
    alone, and the lasso keeps a few others with it.
""")

# %% [markdown] tags=["solution"]
# ### Trap: reading a path beyond its end
#
# In R it is common to choose $\lambda$ on one grid, and then read the coefficients from a new fit
# on glmnet's default grid, with `coef(glmnet(x, y), s = cv$lambda.min)`. With the original
# settings, this seems to show that cross-validation found the true model.

# %% tags=["solution", "hide-input"]
y7_123 = 10 + 5 * x_123**7 + noise_123
wanted = cv_glmnet(X_123, y7_123, Stream(2, "Rounding").folds(100, 5), lambdas=short).best
default_path, really = glmnet(X_123, y7_123), islr6.lasso(X_123, y7_123, [wanted]).at(wanted)

show.models({"What R prints": default_path.at(wanted), "The lasso at that λ": really})
show.say(f"""
    We asked for λ = {wanted:.5f}, but the default path stops at λ = {default_path.values[-1]:.3f}.
""")

# %% [markdown] tags=["solution"]
# glmnet ends its default path once $R^2$ passes 0.999. Asked for a point beyond the end, it returns
# its last model without a warning. Read the coefficients from the cross-validation's own fit
# instead, with `coef(cv, s = "lambda.min")`.

# %% [markdown] tags=["solution"]
# ### Aside: R's digits
#
# With the original settings, the [R script](../R/ex08_polynomial_selection.R) has the same data,
# subsets and folds. It draws the folds after `RNGkind(sample.kind = "Rounding")`. Its tuned lasso
# differs from ours, as the trap in (e) shows, and such a gap is no mistake.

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
