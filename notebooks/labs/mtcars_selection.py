# %% [markdown]
# # mtcars: diagnostics, filters and stepwise selection
#
# What makes a car thirsty? `mtcars` gives the fuel economy of 32 cars of 1973–74, with ten facts
# about each. That is few rows for so many predictors, and the predictors overlap heavily, so
# reasonable ways of choosing among them give different answers.
#
# By the end you will be able to:
#
# - read a regression's tests, and check its assumptions from its residuals;
# - choose predictors by a filter or by a stepwise rule, and say what each overlooks;
# - explain why a selected model looks better than it is.
#
# You need least squares with its $t$ and $F$ tests, and AIC from
# [Hitters: subset selection](hitters_subsets.ipynb). For code to hand in, there is an
# [R script](../R/mtcars.R) for this lab and the next.

# %% [markdown]
# ## Set-up
#
# The response is `mpg`, miles per US gallon, so more is better. The engine is described by `cyl`
# (cylinders), `disp` (volume), `hp` (power), `carb` (carburettors) and `vs` (0 if V-shaped, 1 if
# straight), and the drive by `drat` (axle ratio), `gear` (gears) and `am` (1 if manual). `wt` is
# weight in thousands of pounds, and `qsec` is the time for a quarter of a mile. We treat all ten
# as numbers. The [data page](../../data/README.md) has the source.

# %% tags=["parameters"]
MIN_CORRELATION = 0.7
LEVEL = 0.05
INFORMATION_SIZE = 6
P_TO_ENTER = 0.05
P_TO_LEAVE = 0.10
MODEL_TO_PLOT = "Backward AIC"

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from scipy import stats
from statsmodels.regression.linear_model import OLS

import islr6
from islr6 import filters, plots, show
from islr6.r import Stream

plots.use_theme()

cars = islr6.load("mtcars")
X, y = islr6.design(cars, "mpg")
n, p = X.shape

# %% [markdown]
# ## 1. The full model
#
# Fit `mpg` on all ten predictors by least squares, and interpret the slope of `wt`. Do the
# predictors matter together? Does any one of them matter, given the others?

# %% [markdown] tags=["solution"]
# A slope compares cars that differ in one predictor and agree in all the others. Its $t$ statistic
# is the estimate divided by its standard error (SE), and tests whether that predictor adds anything
# *to the other nine*. The $F$ test asks whether the ten together do better than none.


# %% tags=["solution"]
def ols(names, response=y):
    return OLS(response, X.assign(Intercept=1.0)[["Intercept", *names]]).fit()


def t_tests(names):
    fit = ols(names)
    return pd.DataFrame({"Estimate": fit.params, "SE": fit.bse, "t": fit.tvalues, "p": fit.pvalues})


full_fit = ols(X.columns)
show.table(t_tests(X.columns))

# %% [markdown] tags=["solution"]
# No slope has a p-value under 0.05. To see why, look at how the predictors go with one another.

# %% tags=["solution", "hide-input"]
below = cars.corr().iloc[1:, :-1]
above = np.triu(np.ones(below.shape, bool), k=1)

ax = plt.subplots(figsize=(7.5, 4.2))[1]
looks = {"cmap": "RdBu", "vmin": -1, "vmax": 1, "cbar_kws": {"label": "Correlation"}}
sns.heatmap(below, mask=above, annot=True, fmt=".2f", ax=ax, **looks).grid(False)
ax.tick_params("y", labelrotation=0)
show.figure("Correlations among mpg and the ten predictors. Many are strong.")

# %% [markdown] tags=["solution"]
# `cyl`, `disp`, `hp` and `wt` all measure how big a car is. Take any one away, and the others stand
# in for it. Such overlap is called **collinearity**, and the **variance inflation factor** (VIF)
# measures its cost. Regress a predictor on the other nine, and its VIF is $1/(1 - R^2)$. That is
# the factor by which the overlap multiplies the variance of its slope. A VIF over 5 or 10 is high.

# %% tags=["solution"]
full = islr6.least_squares(X, y)
checks = islr6.diagnose({"Full": full}, X, y)
vif = checks.vif["Full"].sort_values(ascending=False)

show.table(vif.to_frame("VIF").T, ".2f")

# %% tags=["answer"]
show.answer(f"""
    Together the predictors clearly matter: R² is {full_fit.rsquared:.3f}, and F =
    {full_fit.fvalue:.2f} has p = {full_fit.f_pvalue:.1e}. But they overlap too much for any one to
    stand out. With the other nine fixed, another 1,000 pounds goes with {-full.coef["wt"]:.1f}
    fewer miles per gallon, and even that slope is uncertain.
""")

# %% [markdown]
# ## 2. Do its assumptions hold?
#
# The $t$ and $F$ tests assume that the mean is linear in the predictors, and that the errors are
# normal, of one variance and independent. Check each assumption for the full model. Does any one
# car sway the fit?

# %% [markdown] tags=["solution"]
# We never see the errors, so we look at the **residuals**, the observed values less the fitted
# ones. Each assumption has a plot and a test, and in every test a small p-value counts *against*
# the assumption.

# %% tags=["solution"]
plots.diagnostics(full, X, y, title="The full model", units="mpg")
show.figure("Seven residual plots for the full model. Against the fitted values they form a U.")

# %% [markdown] tags=["solution"]
# **Is the mean linear?** If so, the residuals form a level band around zero, whatever the fitted
# value. In the second panel their dashed trend is a U: the model predicts too little at both ends.
# The eye finds patterns in any 32 points, so we use the **RESET test**. It adds the square of the
# fitted values as a predictor, since a square can follow a U, and takes the p-value of its slope.
#
# **Is the variance constant?** The **scale-location plot** shows the size of each residual, and
# should be level. Ours rises a little. The **Breusch-Pagan test** asks whether the predictors can
# predict the squared residuals.
#
# **Are the errors normal?** The **Q-Q plot** sets the sorted residuals against the values expected
# of a normal sample, so normal errors give a straight line. Ours is nearly straight, and the
# **Shapiro-Wilk test** measures how nearly.
#
# **Are they independent?** Errors that depend on their neighbours show as long runs of one sign in
# the bottom panel, and our runs are short. The **Durbin-Watson statistic** is near 2 without such
# runs, and lower with them. It matters most for rows in time order, which these are not.
#
# **Does one car sway the fit?** A car with unusual predictors has high **leverage**: it pulls the
# fit towards itself. That makes its residual look small, so the **standardised residual** divides
# each by its own SE. **Cook's distance** combines the two, and measures how far the fit moves when
# the car is left out. A distance over 0.5 deserves a look. In the leverage panel that is a dotted
# curve, and one car lies beyond it.


# %% tags=["solution"]
def reset_p(names, response=y):
    square = ols(names, response).fittedvalues ** 2
    return OLS(response, X[names].assign(Intercept=1.0, square=square)).fit().pvalues["square"]


tests = checks.table[["Breusch-Pagan p", "Shapiro-Wilk p", "Durbin-Watson", "Durbin-Watson p"]]
cook = checks.rows["Full"]["Cook's distance"]

show.table(tests)

# %% tags=["answer"]
show.answer(f"""
    Not all of them: the mean is curved, and RESET gives p = {reset_p(X.columns):.4f}. The other
    tests find nothing against normal, independent errors of one variance, although with {n} cars
    they can miss a good deal. The car that sways the fit most is the {cook.idxmax()}, with a Cook's
    distance of {cook.max():.3f}.
""")

# %% [markdown]
# ## 3. Filters by correlation, t and F
#
# A **filter** scores each predictor on its own, keeps the high scorers, and only then fits a model.
# Regress `mpg` on each predictor alone. Keep those whose correlation exceeds `MIN_CORRELATION` in
# size, then those whose $t$ test is significant at `LEVEL`, then those whose $F$ test is. How do
# the three filters compare, and do they remove the overlap?

# %% tags=["solution"]
r = X.corrwith(y)
single = pd.DataFrame(columns=["r", "t", "p of t", "F", "p of F"], dtype=float)
for name in r.abs().sort_values(ascending=False).index:
    fit = ols([name])
    single.loc[name] = r[name], fit.tvalues[name], fit.pvalues[name], fit.fvalue, fit.f_pvalue

show.table(single, {"p of t": ".2e", "p of F": ".2e"})

# %% [markdown] tags=["solution"]
# The two columns of p-values are identical. With one predictor, "this slope is zero" and "all the
# slopes are zero" are the same claim, and both statistics depend only on the correlation $r$:
#
# $$
# F = t^2 = \frac{(n-2) r^2}{1 - r^2}.
# $$
#
# This grows with $r^2$, so a threshold for $t$ is a threshold for $r$.
#
# From here on we collect each model's predictors in `chosen`, to compare them in part 7. We also
# show the models' $t$ tests, starting with the correlation filter's. Read them with care: a trap at
# the end shows how selection flatters them.

# %% tags=["solution"]
chosen = {"Full": list(X.columns)}
chosen["Correlation"] = [name for name in X.columns if abs(r[name]) > MIN_CORRELATION]
chosen["t or F test"] = [name for name in X.columns if single["p of t"][name] < LEVEL]

show.table(t_tests(chosen["Correlation"]))

# %% tags=["answer"]
show.answer(f"""
    The three are one filter with different thresholds. It cannot remove the overlap, as it never
    compares one predictor with another. Correlation keeps {show.names(chosen["Correlation"])}, and
    the two tests keep {len(chosen["t or F test"])} of the {p} predictors.
""")

# %% [markdown]
# ## 4. A mutual-information filter
#
# Correlation sees only straight lines. **Mutual information** measures how much knowing a predictor
# tells us about the response, whatever the shape of the link. It is zero only when the two are
# independent.
#
# Estimate it for each predictor, and fit least squares on the top `INFORMATION_SIZE`. A published
# solution, which uses `information_gain` from the R package FSelectorRcpp, keeps `cyl`, `disp`,
# `hp`, `drat`, `wt` and `qsec`. Fit those too. Does it matter which we use?

# %% [markdown] tags=["solution"]
# Mutual information compares the joint density of a predictor and the response with what it would
# be if they were independent. We use a **kernel estimate** of each density: put a small normal
# curve on every car, and average the curves. Cars with *nearly* the same values then count as
# alike.

# %% tags=["solution"]
information = filters.mutual_information(X, y).sort_values(ascending=False)
chosen["Information"] = list(information.index[:INFORMATION_SIZE])
chosen["Published"] = ["cyl", "disp", "hp", "drat", "wt", "qsec"]

show.table(information.to_frame().T, ".2f")

# %% [markdown] tags=["solution"]
# The four measures of size lead again. The rest are close together, so we should not trust their
# order. Another estimator can give other scores, and the published filter keeps `qsec`, which we
# put last. *Information gain* is the usual name for mutual information counted between classes, so
# for numbers it depends on how the classes are made, as the trap below shows. We take only the six
# names from that solution, and have not rerun its filter. Here are our fits on both choices.

# %% tags=["solution", "hide-input"]
fits = {name: t_tests(chosen[name]) for name in ["Information", "Published"]}
show.table(pd.concat(fits, names=["Model", "Term"]))

# %% tags=["answer"]
show.answer(f"""
    It matters little, since both keep the measures of size, which do the work. R² is
    {ols(chosen["Information"]).rsquared:.3f} for our choice and
    {ols(chosen["Published"]).rsquared:.3f} for the published one.
""")

# %% [markdown] tags=["solution"]
# ### Trap: counting each value of a predictor as a class
#
# For two *categorical* variables, mutual information can be had from counts, as
# $H(x) + H(y) - H(x, y)$. The **entropy** $H$ is $-\sum q \log q$, over the shares $q$ of the
# classes. It is tempting to feed numbers to that formula. Try it, with one column of noise among
# the predictors.


# %% tags=["solution"]
def entropy(*columns):
    counts = np.unique(np.column_stack(columns), axis=0, return_counts=True)[1]
    return stats.entropy(counts)


candidates = X.assign(noise=Stream(1).rnorm(n))
scores = pd.DataFrame({"Distinct values": candidates.nunique()})
scores["By counts"] = candidates.apply(lambda x: entropy(x) + entropy(y) - entropy(x, y))
scores["By kernels"] = filters.mutual_information(candidates, y)

show.table(scores.sort_values("By counts", ascending=False))

# %% [markdown] tags=["solution"]
# The noise wins. When all of a column's values differ, each one picks out a single car and so
# "predicts" its `mpg`. Counting rewards a predictor for having many distinct values, while the
# kernel estimate puts the noise last.

# %% [markdown]
# ## 5. Stepwise selection by AIC
#
# Unlike a filter, **stepwise selection** judges each predictor beside those already in. At each
# step it makes the one move that lowers AIC most, and it stops when none does. Search forward from
# the empty model, both ways from the empty model, and backward from the full model. Do the three
# searches agree?

# %% [markdown] tags=["solution"]
# For a model with $k$ predictors and a residual sum of squares RSS, we use AIC in the form
#
# $$
# \mathrm{AIC} = n\log\frac{\mathrm{RSS}}{n} + 2(k+1).
# $$
#
# Lower is better. This is the AIC that R's `step` prints. R's `AIC` and statsmodels add a constant
# to it, which changes no choice.
#
# Here is one step by hand. Suppose that `wt` and `cyl` are in, and that we may go both ways. We can
# add any other predictor, drop one of these two, or stay where we are.


# %% tags=["solution"]
def aic(names):
    return n * np.log(ols(names).ssr / n) + 2 * (len(names) + 1)


current = ["wt", "cyl"]
moves = {"stay": aic(current)}
for name in X.columns:
    if name in current:
        moves[f"drop {name}"] = aic([other for other in current if other != name])
    else:
        moves[f"add {name}"] = aic([*current, name])

show.table(pd.Series(moves, name="AIC").sort_values().rename_axis("Move"))

# %% [markdown] tags=["solution"]
# The best move is to add `hp`, which only just beats staying. `islr6.step` repeats such steps until
# staying wins, and keeps a trace of its moves.

# %% tags=["solution"]
forward = islr6.step(X, y, "forward")
both = islr6.step(X, y, "both")
backward = islr6.step(X, y, "backward")
chosen["Forward AIC"], chosen["Backward AIC"] = forward.predictors, backward.predictors

assert both.trace["move"].equals(forward.trace["move"])  # no predictor leaves again

# %% tags=["solution", "hide-input"]
for name, search in {"Forward, or both ways": forward, "Backward": backward}.items():
    show.table(search.trace.rename_axis(f"{name}: step"), {"RSS": ".1f", "AIC": ".2f"})

# %% [markdown] tags=["solution"]
# The searches stop at different models of three predictors. To get from one to the other takes two
# swaps, which a search of one move at a time does not look for. Here are the two fits.

# %% tags=["solution", "hide-input"]
fits = {name: t_tests(chosen[name]) for name in ["Forward AIC", "Backward AIC"]}
show.table(pd.concat(fits, names=["Model", "Term"]))

# %% tags=["answer"]
show.answer(f"""
    No, where a search ends depends on where it starts. Forward and both ways end at
    {show.names(forward.predictors)}, with AIC {aic(forward.predictors):.2f}. Backward ends at
    {show.names(backward.predictors)}, with AIC {aic(backward.predictors):.2f}. The gap is less than
    the 2 that AIC charges for one predictor, so the data support both about equally well.
""")

# %% [markdown]
# ## 6. Stepwise selection by p-value
#
# An older rule uses tests. From the empty model, add the predictor with the smallest p-value if
# that is under `P_TO_ENTER`, and drop any whose p-value has risen over `P_TO_LEAVE`. Where does it
# stop, and how does it compare with AIC?

# %% [markdown] tags=["solution"]
# The addition with the smallest p-value is the one that lowers RSS most, so this rule and AIC
# favour the same candidate. They differ only in how good it must be to get in.

# %% tags=["solution"]
by_p = islr6.step_by_p(X, y, enter=P_TO_ENTER, leave=P_TO_LEAVE)
chosen["Stepwise p"] = by_p.predictors

show.table(t_tests(by_p.predictors))

# %% tags=["answer"]
show.answer(f"""
    It stops at {show.names(by_p.predictors)}. At the usual level of 0.05 this rule is stricter than
    AIC, which let `hp` in with a p-value of {ols(forward.predictors).pvalues["hp"]:.3f}.
""")

# %% [markdown]
# ## 7. The models side by side
#
# Repeat the checks of parts 1 and 2 on every selected model, in one table, with adjusted $R^2$.
# What has selection mended?

# %% tags=["solution"]
models = {name: islr6.least_squares(X[names], y) for name, names in chosen.items() if names}
table = islr6.diagnose(models, X, y).table
table.insert(2, "Adjusted R²", [ols(chosen[name]).rsquared_adj for name in models])
table.insert(3, "RESET p", [reset_p(chosen[name]) for name in models])

show.table(table)

# %% [markdown] tags=["solution"]
# Start with the last column. The filters keep predictors that overlap, so their VIFs stay high. The
# stepwise rules pass over a predictor that repeats one already in, so theirs are lower. Then read
# down the column for RESET, where every p-value is small.
#
# The plots agree, for the second panel still has its U. To see another model, set `MODEL_TO_PLOT`
# to its name in the table.

# %% tags=["solution"]
plots.diagnostics(models[MODEL_TO_PLOT], X, y, title=MODEL_TO_PLOT, units="mpg")
show.figure("Seven residual plots for the selected model named in the parameters.")

# %% tags=["answer"]
logged_p = reset_p(backward.predictors, np.log(y))
show.answer(f"""
    Selection can mend the overlap, but not the curve. Backward selection brings the largest VIF
    down to {table["Largest VIF"]["Backward AIC"]:.1f}, at little cost in R². The curve needs a
    new scale: with log `mpg` as that model's response, RESET gives p = {logged_p:.3f}.
""")

# %% [markdown] tags=["solution"]
# ### Trap: taking a p-value over 0.05 as proof of normal errors
#
# The forward model only just passes Shapiro-Wilk, and it is tempting to write "so the errors are
# normal". But a test that does not reject may simply have too few rows to see. Give that model
# errors that are plainly not normal, with a long right tail, and count how often they pass.

# %% tags=["solution"]
skewed = np.exp(Stream(1).rnorm(400 * n).reshape(400, n) / 2)
passes = sum(stats.shapiro(ols(forward.predictors, e).resid).pvalue > 0.05 for e in skewed)
print(f"The skewed errors pass in {passes} of 400 samples.")

# %% [markdown] tags=["solution"]
# So a pass proves little. A p-value just over 0.05 is about as much evidence *against* normal
# errors as one just under it.
#
# ### Trap: trusting p-values after selection
#
# No slope was significant in the full model, yet all three are after backward selection. Part of
# that is real, since less overlap means smaller standard errors. But a p-value assumes that the
# model was fixed before the data were seen, and these predictors were chosen *because* they fit. To
# see the effect, replace `mpg` by pure noise, so that every discovery is false.

# %% tags=["solution"]
fakes = Stream(1).rnorm(400 * n).reshape(400, n)

before = after = 0
for fake in fakes:
    before += ols(X.columns, fake).f_pvalue < 0.05
    kept = islr6.step(X, fake, "backward").predictors
    if kept:
        after += ols(kept, fake).f_pvalue < 0.05

print(f"Significant F tests, of 400: {before} before selection, {after} after")

# %% [markdown] tags=["solution"]
# An honest test at 0.05 finds about 20 of the 400, as the full model's does. After selection it
# finds many times more, so such p-values neither prove a model nor rank it against another.
#
# Training $R^2$ cannot rank models either. In part 7's table none beats the full model, and none
# ever could, since each is the full model with some slopes held at 0. Adjusted $R^2$ charges for a
# model's size, but not for the search that found it. To rank the models we need held-out rows, and
# the selection must be repeated without those rows.

# %% [markdown] tags=["solution"]
# ## Recap
#
# In an exam, or on data of your own:
#
# - If the $F$ test is significant and no slope is, suspect collinearity, and look at the VIFs.
# - Plot the residuals against the fitted values first. Here that shows a curve which the three
#   usual tests miss. A test that does not reject has not proved its assumption.
# - A filter judges predictors one at a time, so it keeps near copies. The correlation, $t$ and $F$
#   filters are one filter with different thresholds.
# - Say where a stepwise search started and how it stopped, because its result depends on both.
# - Never rank selected models by their p-values or their training $R^2$.
#
# [The next lab](mtcars_shrinkage.ipynb) adds penalties and components, and then ranks all the
# methods on held-out rows.
