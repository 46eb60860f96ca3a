# %% [markdown]
# # Exercise 8: choosing a polynomial
#
# With real data we never learn whether a method found the true model. Here we make the data
# ourselves, from a polynomial that we know, and hide its terms among the first ten powers of $X$.
# Then we see which methods find them.
#
# You will try best subset, forward and backward selection, and the lasso. The Hitters labs on
# [subsets](../labs/hitters_subsets.ipynb) and [shrinkage](../labs/hitters_shrinkage.ipynb)
# introduce them. With the seeds below you get the digits that R prints. For the folds, R needs
# `RNGkind(sample.kind = "Rounding")` first.

# %% tags=["parameters"]
DATA_SEED = 123
CUBIC_CV_SEED = 1
SEVENTH_CV_SEED = 2
SAMPLE_KIND = "Rounding"
N_FOLDS = 5
GRID = (10, 0.01, 100)  # largest λ, smallest λ, how many
WIDE_GRID = (10, 0.0001, 166)  # the same steps, carried further

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.ticker import LogLocator, NullFormatter

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

# %% [markdown]
# ## (a) A predictor and some noise
#
# From `Stream(DATA_SEED)`, draw 100 standard normal values of a predictor $X$, and then 100 more
# for the noise $\varepsilon$.


# %% tags=["solution"]
def draw_data(seed):
    stream = Stream(seed)
    return stream.rnorm(100), stream.rnorm(100)


x, noise = draw_data(DATA_SEED)

# %% tags=["answer"]
show.answer(f"""
    The predictor starts {x[0]:.4f}, {x[1]:.4f}, and runs from {x.min():.2f} to {x.max():.2f}. The
    noise starts {noise[0]:.4f}, {noise[1]:.4f}, and its standard deviation is
    {noise.std(ddof=1):.3f}.
""")

# %% [markdown]
# ## (b) A cubic response
#
# Make the response $Y = 10 - 5X + 6X^2 + 3X^3 + \varepsilon$.


# %% tags=["solution"]
def cubic(x):
    return 10 - 5 * x + 6 * x**2 + 3 * x**3


y = cubic(x) + noise
span = np.linspace(x.min(), x.max(), 200)

fig, ax = plt.subplots(figsize=(7.5, 3.2))
ax.plot(x, y, "o", alpha=0.6, markeredgewidth=0, label="Data")
ax.plot(span, cubic(span), color=plots.INK, linewidth=1.2, label="True curve")
ax.set(xlabel="X", ylabel="Y")
ax.legend()
show.figure("The 100 points lie close to the true cubic curve.")

# %% [markdown] tags=["solution"]
# The points hug the curve, so fitting them will be easy. The hard part is to tell *which* powers of
# $X$ made it.

# %% tags=["answer"]
show.answer(f"""
    The response starts {y[0]:.3f}, {y[1]:.3f}. Its standard deviation is {y.std(ddof=1):.2f},
    against the noise's {noise.std(ddof=1):.2f}, so the signal is strong.
""")

# %% [markdown]
# ## (c) Best subset selection
#
# Take $X, X^2, \dots, X^{10}$ as the predictors, and find the best subset of each size. Which
# models do $C_p$, BIC and adjusted $R^2$ choose, in the forms that R prints (`islr6.criteria`)?
# Show plots as evidence, and give the coefficients.

# %% [markdown] tags=["solution"]
# We use the raw powers, which is `poly(x, 10, raw = TRUE)` in R, so that the coefficients can be
# compared with the true ones. Raw powers are much alike, and one can stand in for another.


# %% tags=["solution"]
def powers(x):
    names = ["X", "X²", "X³", "X⁴", "X⁵", "X⁶", "X⁷", "X⁸", "X⁹", "X¹⁰"]
    return pd.DataFrame({name: x**j for j, name in enumerate(names, start=1)})


X, TRUE_TERMS = powers(x), ["X", "X²", "X³"]
best = islr6.best_subset(X, y)
show.say(f"""
    `X³` and `X⁵` have correlation {X["X³"].corr(X["X⁵"]):.3f}, and `X⁷` and `X⁹` have
    {X["X⁷"].corr(X["X⁹"]):.3f}.
""")

# %% [markdown] tags=["solution"]
# Each criterion sets the residual sum of squares (RSS) against the number of predictors $k$. In the
# forms that R prints,
#
# $$
# \begin{aligned}
# C_p &= \frac{\mathrm{RSS}}{\hat\sigma^2} - n + 2(k+1), \cr
# \mathrm{BIC} &= n \log \frac{\mathrm{RSS}}{\mathrm{TSS}} + (k+1) \log n, \cr
# \text{adjusted } R^2 &= 1 - \frac{\mathrm{RSS}/(n-k-1)}{\mathrm{TSS}/(n-1)},
# \end{aligned}
# $$
#
# where TSS is the RSS of the intercept alone and $\hat\sigma^2$ comes from the full model. We want
# the first two low and the last high. The plots start at size 3, since smaller models fit so badly
# that they would flatten the rest.

# %% tags=["solution"]
CRITERIA = ["Cp", "BIC", "Adjusted R²"]


def plot_criteria(*paths, first):
    _, rows = plt.subplots(len(paths), 3, figsize=(7.5, 2.7 * len(paths)), squeeze=False)
    for path, row in zip(paths, rows, strict=True):
        scores = islr6.criteria(path).loc[min(first, *islr6.choices(path)) :]
        for name, ax in zip(CRITERIA, row, strict=True):
            plots.curves(scores[name], ax=ax).margins(0.08)
            ax.set_xticks(scores.index)
        row[0].set(title=path.method)


plot_criteria(best, first=3)
show.figure("Cp, BIC and adjusted R² of the best subsets, each with its optimum ringed.")
show.say(f"At size 2, Cp is {islr6.cp(best)[2]:,.0f} and BIC is {islr6.bic(best)[2]:.1f}.")

# %% [markdown] tags=["solution"]
# The criteria ask different prices for one more term. From the formulas, it must lower RSS by
# $2\hat\sigma^2$ to satisfy $C_p$, by about $\hat\sigma^2 \log n$ to satisfy BIC, and by only about
# $\hat\sigma^2$ to satisfy adjusted $R^2$. A useless term lowers RSS by $\sigma^2$ on average, and
# the search has several to choose from. So adjusted $R^2$ is the easiest to fool. Notice, too, how
# little it changes along its axis.


# %% tags=["solution"]
def chosen_models(path):
    return {name: path.at(size) for name, size in islr6.choices(path)[CRITERIA].items()}


chosen = chosen_models(best)
show.models(chosen)


# %% tags=["solution"]
def sizes(path):
    size = islr6.choices(path)
    return f"Cp chooses size {size['Cp']}, BIC {size['BIC']} and adjusted R² {size['Adjusted R²']}"


def verdict(models, true_terms):
    right = [name for name, model in models.items() if model.predictors == true_terms]
    return f"The true model is found by {show.join(right, 'no criterion')}".replace("Adj", "adj")


# %% tags=["solution"]
def equation(model):
    terms = [f"{show.number(b)} {name}" for name, b in model.nonzero.items()]
    return "Ŷ = " + " + ".join(terms).replace(" Intercept", "").replace("+ -", "− ")


# %% tags=["answer"]
show.answer(f"""
    {sizes(best)}. {verdict(chosen, TRUE_TERMS)}. The three models are:

    - Cp: {equation(chosen["Cp"])}
    - BIC: {equation(chosen["BIC"])}
    - Adjusted R²: {equation(chosen["Adjusted R²"])}
""")

# %% [markdown] tags=["solution"]
# ### Aside: was that luck?
#
# One data set is one draw. Let us keep $X$, draw the noise afresh 100 times, and count how often
# each criterion picks exactly the true terms.

# %% tags=["solution"]
fresh_noise = Stream(DATA_SEED + 1).rnorm(100 * len(x)).reshape(100, len(x))
paths = [islr6.best_subset(X, cubic(x) + errors) for errors in fresh_noise]
picked = pd.DataFrame([islr6.choices(path) for path in paths])[CRITERIA]
offered = [path.at(3).predictors == TRUE_TERMS for path in paths]
record = {"Times exactly right": (picked[offered] == 3).sum(), "Mean size": picked.mean()}
show.table(pd.DataFrame(record), {"Mean size": ".2f"})

# %% [markdown] tags=["solution"]
# The higher the price, the smaller the models. A high price suits this problem, where the true
# terms are few and strong. It would cost us if some of them were weak.

# %% [markdown]
# ## (d) Forward and backward selection
#
# Repeat (c) with forward and with backward stepwise selection. How do the answers compare?

# %% tags=["solution"]
forward, backward = islr6.forward(X, y), islr6.backward(X, y)

plot_criteria(forward, backward, first=3)
show.figure("Cp, BIC and adjusted R² along the forward and backward paths, with optima ringed.")

# %% [markdown] tags=["solution"]
# The criteria can choose only among the models that a search offers them. Wherever these curves
# differ from those in (c), the search has missed the best subset. Here are the chosen models, and
# then the order in which each search meets the terms.

# %% tags=["solution"]
searches = {"Forward": forward, "Backward": backward}
show.models(
    {
        f"{name}, size {k}": path.at(k)
        for name, path in searches.items()
        for k in sorted(set(islr6.choices(path)[CRITERIA]))
    }
)

# %% tags=["solution"]
fig, panels = plt.subplots(1, 2, figsize=(7.5, 3.3))
for ax, (name, path) in zip(panels, searches.items(), strict=True):
    plots.membership(path, ax=ax).set(title=name)
show.figure("Which powers are in the forward and backward models of each size.")

# %% [markdown] tags=["solution"]
# Forward selection moves from left to right, and can never drop a term. If a wrong power gets in
# early by imitating the true ones, it stays for good. Backward selection moves from right to left,
# and can never take a term back. It goes wrong if it drops a true power while the imitators are
# still there to cover for it.


# %% tags=["solution"]
def report(path):
    models = chosen_models(path)
    same = sum(models[name].predictors == chosen[name].predictors for name in CRITERIA)
    return (
        f"{sizes(path)}. {verdict(models, TRUE_TERMS)}, and the model on offer at size 3 has "
        f"{show.names(path.at(3).predictors)}. BIC's model is {equation(models['BIC'])}. "
        f"This search agrees with best subset on {same or 'none'} of the 3 choices."
    )


# %% tags=["answer"]
show.answer(f"""
    With forward selection, {report(forward)}

    With backward selection, {report(backward)}
""")

# %% [markdown]
# ## (e) The lasso
#
# Fit the lasso to the same ten powers. Choose $\lambda$ by cross-validation, with the folds
# `Stream(CUBIC_CV_SEED, SAMPLE_KIND).folds(100, N_FOLDS)` and the penalties `np.geomspace(*GRID)`.
# These are in the units of R's glmnet, which standardises the predictors and minimises
# $\mathrm{RSS}/(2n) + \lambda \lVert\beta\rVert_1$. Plot the error against $\lambda$, give the
# coefficients, and discuss them.
#
# For R's digits, use `islr6.r.cv_glmnet`. Then repeat on `WIDE_GRID` with `islr6.lasso`, which
# solves the same problem exactly.

# %% [markdown] tags=["solution"]
# Why two fits? R's glmnet improves one coefficient at a time, and stops when the steps become
# small. With predictors as alike as ours, the steps become small well before the solution is
# reached. `islr6.r.cv_glmnet` stops where R stops, and `islr6.lasso` goes all the way.


# %% tags=["solution"]
def tune_lasso(y, seed):
    folds = Stream(seed, SAMPLE_KIND).folds(len(y), N_FOLDS)
    as_in_r = islr6.r.cv_glmnet(X, y, folds, lambdas=np.geomspace(*GRID))
    exact = islr6.cross_validate(islr6.lasso, X, y, folds, lambdas=np.geomspace(*WIDE_GRID))
    return as_in_r, exact


r_cv, exact_cv = tune_lasso(y, CUBIC_CV_SEED)


# %% tags=["solution"]
def plot_cv(*results):
    _, panels = plt.subplots(2, 1, figsize=(7.5, 5.4), sharex=True)
    for ax, cv, title in zip(panels, results, ["As in R", "Exact"], strict=True):
        low, high = 0.8 * (cv.mse - cv.se).min(), (cv.mse + cv.se).max()
        plots.cv_curve(cv, ax=ax).set(title=title, ylim=(low, high * (high / low) ** 0.2))
        ax.set(yscale="log", ylabel="CV MSE (log scale)")
        ax.yaxis.set(major_formatter="{x:,g}", minor_formatter=NullFormatter())
        ax.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
        ax.label_outer()


plot_cv(r_cv, exact_cv)
show.figure("Cross-validated MSE against λ, as in R and exactly, with the chosen penalties marked.")

# %% [markdown] tags=["solution"]
# A large penalty shrinks away real signal, and the error is many times the noise variance of 1. As
# the penalty relaxes, the curve typically comes down to a broad floor, where many penalties do
# about equally well. The bars reach one standard error (SE) each way, and the **one-SE rule** takes
# the largest penalty whose error is within one SE of the minimum.

# %% tags=["solution"]
plots.coefficients(exact_cv.path, mark=exact_cv.best)
show.figure("The exact lasso's standardised coefficients against λ, with the chosen λ marked.")

# %% [markdown] tags=["solution"]
# Read from right to left, as the penalty relaxes. The lasso is charged for the size of its
# standardised coefficients and not for their number, so it is glad to let a higher power do part of
# a true term's work. Here are the fitted models, in the units of the data.


# %% tags=["solution"]
def lasso_models(r_cv, exact_cv, y):
    return {
        "As in R": r_cv.path.at(r_cv.best),
        "Exact, at R's λ": islr6.lasso(X, y, [r_cv.best]).at(r_cv.best),
        "Exact, at its own λ": exact_cv.path.at(exact_cv.best),
        "Exact, one-SE rule": exact_cv.path.at(exact_cv.one_se),
    }


lassos = lasso_models(r_cv, exact_cv, y)
show.models(lassos)


# %% tags=["solution"]
def choice(cv):
    at_edge = " (the edge of its grid)" if cv.best in cv.mse.index[[0, -1]] else ""
    return f"λ = {show.number(cv.best)}{at_edge}, with a CV MSE of {cv.mse[cv.best]:.3f}"


def keeps(model, true_terms):
    extra = [name for name in model.predictors if name not in true_terms]
    kept = [name for name in model.predictors if name in true_terms]
    spurious = f"with the spurious {show.names(extra)}" if extra else "and no more"
    return f"keeps {show.names(kept, 'no true term')}, {spurious}"


# %% tags=["answer"]
show.answer(f"""
    R chooses {choice(r_cv)}. Its model is {equation(lassos["As in R"])}.

    With predictors this alike, R's search stops short of the solution. The exact lasso chooses
    {choice(exact_cv)} and a standard error of {exact_cv.se[exact_cv.best]:.3f}. It
    {keeps(lassos["Exact, at its own λ"], TRUE_TERMS)}. Cross-validation tunes the lasso to predict
    well, not to find the true terms, and a small spurious term does little harm to a prediction.
""")

# %% [markdown] tags=["solution"]
# ### Trap: a minimum at the edge of the grid
#
# Why did we give the exact lasso a wider grid? Run it on the narrow one, with data seed 123 and
# fold seed 1, and look closely at the small penalties.

# %% tags=["solution"]
x_123, noise_123 = draw_data(123)
X_123, y_123 = powers(x_123), cubic(x_123) + noise_123
grid, folds = np.geomspace(10, 0.01, 100), Stream(1, "Rounding").folds(100, 5)

rough = islr6.r.cv_glmnet(X_123, y_123, folds, lambdas=grid)
narrow = islr6.cross_validate(islr6.lasso, X_123, y_123, folds, lambdas=grid)
wide = islr6.cross_validate(islr6.lasso, X_123, y_123, folds, lambdas=np.geomspace(10, 1e-4, 166))

# %% tags=["solution"]
close_up = {"Exact, wide grid": wide.mse.loc[0.08:0.001], "As in R": rough.mse.loc[0.08:]}
ax = plots.curves(pd.DataFrame(close_up).sort_index(), "CV MSE")
ax.axvspan(0.001, grid[-1], color=plots.GREY, alpha=0.2, linewidth=0)
ax.text(0.0032, 0.04, "Beyond the narrow grid", ha="center", transform=ax.get_xaxis_transform())
show.figure("The exact curve is still falling where the narrow grid ends, and then turns up.")
show.say(f"""
    On the narrow grid the exact lasso chooses {choice(narrow)}. On the wide one it chooses
    {choice(wide)}.
""")

# %% [markdown] tags=["solution"]
# A "minimum" at the last point of a grid says only that the curve was still falling when we stopped
# looking. Here the real one lies just beyond, and little is lost, but we could not know that
# without going on. Nor is one turn a guarantee: this curve has already dipped and risen once inside
# the narrow grid. Always plot the curve, and widen the grid until the lowest point lies well inside
# it.
#
# The figure also shows R's curve parting from the exact one, which is why R's minimum is not at the
# edge. To see that early stopping is the cause, tighten glmnet's threshold `thresh` at R's chosen
# $\lambda$, and watch its coefficients move to the exact ones.

# %% tags=["solution"]
tightened = {
    f"thresh = 1e-{digits}": islr6.r.glmnet(X_123, y_123, lambdas=grid, thresh=10.0**-digits)
    for digits in (7, 10, 13)
}
tightened["Exact"] = narrow.path
show.models({name: path.at(rough.best) for name, path in tightened.items()}, ".4f")

# %% [markdown]
# ## (f) A single high power
#
# Now let $Y = 10 + 5X^7 + \varepsilon$, with the same $X$ and the same noise. Apply best subset
# selection as in (c), and the lasso as in (e) but with `SEVENTH_CV_SEED` for the folds. Discuss the
# results.

# %% tags=["solution"]
y7 = 10 + 5 * x**7 + noise
best7 = islr6.best_subset(X, y7)
chosen7 = chosen_models(best7)

plot_criteria(best7, first=1)
show.figure("Cp, BIC and adjusted R² of the best subsets for the new response, optima ringed.")
show.models(chosen7)

# %% [markdown] tags=["solution"]
# The seventh power is so large at the ends of the range that the noise hardly counts. Every model
# plotted has an adjusted $R^2$ of almost 1, and that criterion makes its choice in the far decimal
# places. Now for the lasso.

# %% tags=["solution"]
r_cv7, exact_cv7 = tune_lasso(y7, SEVENTH_CV_SEED)
lassos7 = lasso_models(r_cv7, exact_cv7, y7)

plot_cv(r_cv7, exact_cv7)
show.figure("Cross-validated MSE against λ for the new response, as in R and exactly.")

# %% tags=["solution"]
worst = (exact_cv7.predictions.iloc[:, -1] - y7) ** 2
show.say(f"""
    With next to no penalty, a fit to ten powers can swing wildly beyond the rows that it has seen,
    and a few held-out rows can decide the CV error. At the far left of the exact curve, the row
    with X = {x[worst.argmax()]:.2f} makes {worst.max() / worst.sum():.0%} of it. Here are
    the chosen models.
""")
show.models(lassos7)

# %% [markdown] tags=["solution"]
# One penalty has to do two jobs here. It must be large to keep the nine useless powers out, and
# small so as not to shrink the one real coefficient. Cross-validation strikes whichever balance
# predicts best.

# %% tags=["answer"]
show.answer(f"""
    For best subset, {sizes(best7)}. {verdict(chosen7, ["X⁷"])}. The best model of size 1 is
    {equation(best7.at(1))}.

    For the lasso, R chooses {choice(r_cv7)}, and its fit there
    {keeps(lassos7["As in R"], ["X⁷"])}. The exact lasso chooses {choice(exact_cv7)}, and
    {keeps(lassos7["Exact, at its own λ"], ["X⁷"])}. The largest penalty within one standard error
    of that minimum gives {equation(lassos7["Exact, one-SE rule"])}.

    The lasso can keep useless powers out only by shrinking the real one too. Best subset does not
    shrink what it keeps, which suits a truth with one strong term.
""")

# %% [markdown] tags=["solution"]
# ### Trap: reading a path beyond its end
#
# A common way to get the coefficients in R is to fit again without the grid, and read the new path
# at the chosen penalty:
#
# ```r
# predict(glmnet(x, y), s = cv$lambda.min, type = "coefficients")
# ```
#
# With data seed 123 and fold seed 2, this seems to show the lasso finding the true model.

# %% tags=["solution"]
y7_123 = 10 + 5 * x_123**7 + noise_123
wanted = islr6.r.cv_glmnet(X_123, y7_123, Stream(2, "Rounding").folds(100, 5), lambdas=grid).best
default_path = islr6.r.glmnet(X_123, y7_123)
end = default_path.values[-1]
exact_path = islr6.lasso(X_123, y7_123, [end, wanted])

readings = {f"Default path, read at {show.number(wanted)}": default_path.at(wanted)}
readings |= {f"Exact at {show.number(lam)}": exact_path.at(lam) for lam in (end, wanted)}
show.models(readings)

# %% tags=["solution"]
cubic_path = islr6.r.glmnet(X_123, y_123)
show.say(f"""
    glmnet ends its default path once R² passes 0.999. Here the path stops at λ = {end:.3f}, which
    is {end / wanted:.0f} times the penalty that we asked for. Asked for a point beyond the end, R
    returns the last model without a warning. That is the model with `X⁷` alone, shrunk to
    {default_path.at(wanted).coef["X⁷"]:.3f}. Its training MSE is
    {default_path.at(wanted).rss / 100:.2f}, where the noise variance is 1. At the λ that was
    chosen, the exact lasso keeps {len(exact_path.at(wanted).predictors)} terms and has a training
    MSE of {exact_path.at(wanted).rss / 100:.2f}.

    The same recipe does no harm with the cubic of the previous trap. There the default path reaches
    {show.number(cubic_path.values[-1])}, past the chosen λ, and gives `X` the coefficient
    {cubic_path.at(rough.best).coef["X"]:.4f}. To be safe, read the coefficients from the
    cross-validation's own fit, with `coef(cv, s = "lambda.min")`, as our "As in R" columns do.
""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# - When the true terms are few and strong, best subset with BIC usually finds them. Adjusted $R^2$
#   charges too little to keep useless terms out.
# - A stepwise search cannot undo a step, and correlated predictors can lead it astray.
# - The lasso tuned by cross-validation typically keeps a few small extra terms. Predicting well and
#   finding the true model are different aims.
# - Check that the chosen $\lambda$ lies inside the grid, and inside the path that you read it from.
#
# [Exercise 9](ex09_college_applications.ipynb) turns to real data, where held-out error is the only
# judge.
