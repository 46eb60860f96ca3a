# %% [markdown]
# # Resampling: cross-validation and the bootstrap
#
# How well will a model predict cases that it has not seen? How far might an estimate be from the
# truth? With an endless supply of data we would collect more and look. With one data set, we can
# get a long way by reusing its rows with care.
#
# By the end you will be able to:
#
# - estimate test error by a validation set or by cross-validation, and write the loop yourself;
# - say why five or ten folds are the usual choice;
# - put a standard error and a confidence interval on any statistic, by the bootstrap.
#
# You need only least squares. The other labs build on parts 1 to 4. The bootstrap, in parts 5 and
# 6, can wait for a second sitting.

# %% [markdown] tags=["solution"]
# For code to hand in, see this lab [in R](../R/resampling.R), or cross-validation
# [in scikit-learn](../scikit-learn/hitters_lab.ipynb).

# %% [markdown]
# ## Set-up
#
# `Auto` describes cars of the years 1970 to 1982. We predict miles per gallon, `mpg`, by a
# polynomial in `horsepower`. That is still least squares, with the powers as predictors, and the
# degree says how flexible the fit may be. `horsepower` and `mpg` are plain arrays, and `X` and `y`
# are the same numbers with their labels.
#
# The set-up marks a random half of the cars as `test` and the rest as `train`, and deals all of
# them into groups called `folds`. Its random numbers come from `Stream(seed)`, which draws what R
# draws from that seed. The bootstrap will draw `N_RESAMPLES` samples, from `BOOTSTRAP_SEED`.

# %% tags=["parameters"]
SAMPLE_KIND = "Rejection"  # or "Rounding", to draw as R did before version 3.6
VALIDATION_SEED = 19
CV_SEED = 1
BOOTSTRAP_SEED = 1
N_FOLDS = 10
N_RESAMPLES = 1000

# Only the solution uses this, for its simulated data.
SIMULATION_SEED = 42

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

auto = islr6.load("Auto")
X, y = auto[["horsepower"]], auto["mpg"]
horsepower, mpg = auto["horsepower"].to_numpy(float), y.to_numpy()
n = len(auto)
degrees = pd.RangeIndex(1, 11, name="Degree")

test = np.isin(range(n), Stream(VALIDATION_SEED, SAMPLE_KIND).sample(n, n // 2))
train = ~test
folds = Stream(CV_SEED, SAMPLE_KIND).folds(n, N_FOLDS)

portfolio = islr6.load("Portfolio").to_numpy()

# %% [markdown] tags=["solution"]
# ## Why we hold rows out
#
# ### A line or a curve?
#
# We begin by fitting `mpg` with a straight line in `horsepower`, and with a quadratic. Which
# describes these cars better?

# %% tags=["solution"]
fits = {
    "Linear": smf.ols("mpg ~ horsepower", auto).fit(),
    "Quadratic": smf.ols("mpg ~ horsepower + I(horsepower**2)", auto).fit(),
}

# %% tags=["solution", "hide-input"]
grid = np.linspace(horsepower.min(), horsepower.max(), 200)
fig, panels = plt.subplots(2, 2, figsize=(7.5, 5.2), sharey="row")
for (name, fit), (top, bottom) in zip(fits.items(), panels.T, strict=True):
    top.scatter(horsepower, mpg, s=8, color=plots.GREY)
    top.plot(grid, fit.predict({"horsepower": grid}))
    top.set(title=name, xlabel="Horsepower", ylabel="Miles per gallon")
    bottom.scatter(fit.fittedvalues, fit.resid, s=8, color=plots.GREY)
    bottom.axhline(0)
    bottom.set(xlabel="Fitted value (mpg)", ylabel="Residual (mpg)", xlim=(2, 40))
show.figure("A line and a quadratic through mpg against horsepower, each above its residuals.")

TERMS = {"I(horsepower ** 2)": "horsepower²"}
tests = {name: fit.summary2().tables[1].iloc[:, :4] for name, fit in fits.items()}
tests = pd.concat(tests, names=["Fit", "Term"]).set_axis(["Estimate", "SE", "t", "p"], axis=1)
show.table(tests.rename(TERMS), {"t": ".1f", "p": ".0e"})

# %% [markdown] tags=["solution"]
# A **residual** is an observed value minus its fitted value. If a model has the right shape, its
# residuals scatter about zero all the way along. The line's residuals make a U instead.
#
# In the table, the **standard error** (SE) says how much an estimate would vary from sample to
# sample, and $t$ is the estimate divided by its SE. A $t$ beyond about $\pm 2$ gives a $p$-value
# under 0.05, which is evidence that the term belongs.

# %% tags=["answer"]
line, curve = fits.values()
show.answer(f"""
    The quadratic is clearly better. It straightens out the U, and its squared term has
    t = {curve.tvalues.iloc[2]:.1f}. R², the share of the variance explained, rises from
    {line.rsquared:.4f} to {curve.rsquared:.4f}. Adjusted R², which charges for the extra term,
    rises from {line.rsquared_adj:.4f} to {curve.rsquared_adj:.4f}.
""")

# %% [markdown] tags=["solution"]
# ### Training error and test error
#
# If degree 2 fits better than degree 1, why not go on to degree 10? We find out in a simulation
# where the truth is a quadratic and new cars cost nothing. We fit each degree to 40 cars, and test
# it on 10,000 more.
#
# We measure error by the **mean squared error** (MSE), the average of the squared misses. The
# **training error** is the MSE on the rows that were fitted, and the **test error** is the MSE on
# new rows. The second is the one we care about, since we already know `mpg` for the training rows.
#
# In the code, `runif` draws uniform numbers and `rnorm` normal ones. `np.polyfit` fits a polynomial
# by least squares, and `np.polyval` predicts from it.


# %% tags=["solution"]
def true_mpg(x):
    return 57 - 0.47 * x + 0.0012 * x**2


def simulate(stream, cars):
    x = 50 + 150 * stream.runif(cars)
    return x, true_mpg(x) + stream.rnorm(cars, sd=4)


stream = Stream(SIMULATION_SEED)
x_old, y_old = simulate(stream, 40)
x_new, y_new = simulate(stream, 10_000)

errors = pd.DataFrame(index=degrees)
for d in degrees:
    coef = np.polyfit(x_old, y_old, d)
    errors.loc[d, "Training"] = np.mean((y_old - np.polyval(coef, x_old)) ** 2)
    errors.loc[d, "Test"] = np.mean((y_new - np.polyval(coef, x_new)) ** 2)

# %% tags=["solution", "hide-input"]
fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 3.4))
span = np.linspace(50, 200, 300)
left.scatter(x_old, y_old, s=12, color=plots.GREY)
left.plot(span, true_mpg(span), "--", color=plots.INK, label="Truth")
for d, colour in [(2, plots.GREEN), (10, plots.RED)]:
    left.plot(span, np.polyval(np.polyfit(x_old, y_old, d), span), c=colour, label=f"Degree {d}")
left.set(xlabel="Horsepower", ylabel="Miles per gallon", ylim=(0, 50))
left.legend()
plots.curves(errors, "MSE (mpg, squared)", ax=right)
right.set_ylim(0.8 * errors.min(axis=None), min(1.3 * errors.max(axis=None), 50))
show.figure("Fits of degree 2 and 10 to simulated cars, and training and test MSE by degree.")

# %% [markdown] tags=["solution"]
# A polynomial of higher degree can always copy one of lower degree, so training error never rises.
# But once the fit has the true shape, all that is left to chase is noise. New cars have different
# noise, so on them the wiggles do harm. This is **overfitting**.

# %% tags=["answer"]
show.answer(f"""
    Degree 10 fits the noise. It has the lowest training error, {errors["Training"][10]:.1f}, but
    its test error is {errors["Test"][10]:,.1f}, against {errors["Test"][2]:.1f} for the quadratic.
    To choose a model we need an estimate of test error.
""")

# %% [markdown]
# ## 1. A validation set
#
# A model looks too good on the rows that it was fitted to. So fit each degree to the `train` half,
# and measure its mean squared error (MSE) on the `test` half. How much does the choice of half
# matter?

# %% [markdown] tags=["solution"]
# The held-out rows are called a **validation set**. They play no part in the fit, so to the model
# they are as good as new. Every kind of cross-validation is built from that one step.


# %% tags=["solution"]
def squared_errors(x, y, degree, train, test):
    """Fit to the training rows, and square the misses on the test rows."""
    coef = np.polyfit(x[train], y[train], degree)
    return (y[test] - np.polyval(coef, x[test])) ** 2


def validation_curve(train, test):
    return pd.Series({d: squared_errors(horsepower, mpg, d, train, test).mean() for d in degrees})


validation = validation_curve(train, test)

halves = [Stream(VALIDATION_SEED + i).split(n, n // 2) for i in range(1, 11)]
other_splits = pd.concat([validation_curve(rest, drawn) for drawn, rest in halves], axis=1)


# %% tags=["solution", "hide-input"]
def plot_with_others(ours, others, title):
    ax = plots.curves(ours.set_axis(degrees), "Estimated test MSE (mpg, squared)", mark_best=False)
    ax.plot(others, color=plots.GREY, linewidth=0.9, zorder=1)
    ax.set(title=title, ylim=(14, 32))


plot_with_others(validation, other_splits, "Our split in blue, and ten others in grey")
show.figure("Validation MSE by degree for eleven splits. The curves lie far apart.")

# %% [markdown] tags=["solution"]
# The grey curves repeat the work on ten other random halves. They drop from degree 1 to degree 2,
# but lie at very different heights. Where one shoots off the top, the most extreme cars were held
# out, and a polynomial of high degree had to guess beyond its data.

# %% part="resampling 1" tags=["answer"]
show.answer(f"""
    The choice of half matters a good deal. Our validation MSE is {validation[1]:.2f} at degree 1
    and {validation[2]:.2f} at degree 2, but ten other splits put the quadratic's anywhere from
    {other_splits.loc[2].min():.1f} to {other_splits.loc[2].max():.1f}.
""")

# %% [markdown]
# ## 2. Leave-one-out cross-validation
#
# A validation set depends on luck, and lets the model learn from only half the cars. Instead, hold
# out one car, fit to all the others, and predict it. Do that for every car, and average the squared
# errors. Can you get the same answer from a single fit?

# %% [markdown] tags=["solution"]
# This is **leave-one-out cross-validation**, and done plainly it takes $n$ fits. Least squares has
# a shortcut. A row's residual, $y_i - \hat y_i$, is smaller than its miss would be if it were held
# out, because the row has pulled the fit towards itself. The strength of that pull is the row's
# **leverage** $h_i$, a number between 0 and 1, and dividing by $1 - h_i$ undoes it exactly. So the
# leave-one-out MSE is
#
# $$
# \frac{1}{n} \sum_{i=1}^n \left( \frac{y_i - \hat y_i}{1 - h_i} \right)^2 .
# $$
#
# We try both ways on the quadratic, and then let `islr6` apply the shortcut to every degree. It
# takes a table of predictors, so we hand it the first `d` columns of `powers`.

# %% tags=["solution"]
cars = np.arange(n)
refitted = np.mean([squared_errors(horsepower, mpg, 2, cars != i, cars == i) for i in cars])

leverage = fits["Quadratic"].get_influence().hat_matrix_diag
shortcut = np.mean((fits["Quadratic"].resid / (1 - leverage)) ** 2)
assert np.isclose(shortcut, refitted)

powers = np.column_stack([horsepower**d for d in degrees])
loo = {d: islr6.leave_one_out(powers[:, :d], mpg).mse for d in degrees}

# %% part="resampling 2" tags=["answer"]
show.answer(f"""
    Yes. One fit and its leverages give the same answer as {n} refits. The leave-one-out MSE is
    {loo[1]:.2f} at degree 1, {loo[2]:.2f} at degree 2 and {loo[10]:.2f} at degree 10, and no luck
    of the split enters into it. Most other methods have no such shortcut.
""")

# %% [markdown]
# ## 3. K-fold cross-validation
#
# Between a validation set and leave-one-out lies the method that we shall use most. Deal the rows
# into $K$ groups, called **folds**. Hold out each fold in turn, fit to the others, and average all
# $n$ squared errors. This is $K$-fold **cross-validation** (CV). Using `folds`, which degree would
# you choose?

# %% [markdown] tags=["solution"]
# `folds` gives each car the number of its fold. Every degree gets the same folds, so that luck
# treats them all alike. Leave-one-out is the special case $K = n$.


# %% tags=["solution"]
def k_fold(x, y, degree, folds):
    """The squared errors in each fold, from the fit to all the other folds."""
    return [squared_errors(x, y, degree, folds != k, folds == k) for k in np.unique(folds)]


def cv_curve(folds):
    return pd.Series({d: np.concatenate(k_fold(horsepower, mpg, d, folds)).mean() for d in degrees})


cv = cv_curve(folds)

# %% [markdown] tags=["solution"]
# The folds also tell us how far to trust a comparison. The SE of a CV error is about the standard
# deviation of the folds' MSEs, divided by $\sqrt K$. But a fold that is hard for one model tends to
# be hard for the other. So to compare two models, subtract their MSEs fold by fold, and take the SE
# of those differences. This is called a **paired** SE.

# %% tags=["solution"]
by_fold = pd.DataFrame({d: map(np.mean, k_fold(horsepower, mpg, d, folds)) for d in degrees})
drop_se = (by_fold[1] - by_fold[2]).std() / np.sqrt(N_FOLDS)

# %% tags=["solution", "hide-input"]
dealt = [Stream(CV_SEED + i).folds(n, N_FOLDS) for i in range(1, 11)]
other_folds = pd.concat(map(cv_curve, dealt), axis=1)
plot_with_others(cv, other_folds, "Our folds in blue, and ten other sets in grey")
show.figure("Cross-validated MSE by degree for eleven sets of folds. The curves lie close.")

# %% [markdown] tags=["solution"]
# The axes are those of part 1. The curves now lie close together, because every car is tested once
# however the folds fall. That does not make the estimate exact: other cars would give another
# curve, which is what the standard error is about.

# %% part="resampling 3" tags=["answer"]
show.answer(f"""
    Use the quadratic. Its squared term takes the CV error from {cv[1]:.2f} to {cv[2]:.2f}, and that
    drop has a paired SE of only {drop_se:.2f}. The curve is lowest at degree {cv.idxmin()}, but
    that gains only {1 - cv.min() / cv[2]:.1%} on the quadratic, so we prefer the simpler model.
    One fold alone would be a poor guide: the quadratic's MSE is {by_fold[2][0]:.2f} in the first,
    and runs from {by_fold[2].min():.1f} to {by_fold[2].max():.1f} over them all.
""")

# %% [markdown] tags=["solution"]
# ### Which estimate is best?
#
# We now have three estimates of test error. To compare them we return to the simulation, where the
# truth is known.
#
# We estimate the quadratic's test error in each of 1,000 data sets. The true value is the variance
# of the noise, $4^2$, plus the mean squared gap between the fit and the true curve. The cars come
# in random order, so the first 20 will do as a validation set, and each run of four as a fold.

# %% tags=["solution"]
stream, rows, everywhere = Stream(SIMULATION_SEED), np.arange(40), np.arange(50.5, 200)
truths, estimates = [], []
for _ in range(1000):
    power, miles = simulate(stream, 40)
    gaps = np.polyval(np.polyfit(power, miles, 2), everywhere) - true_mpg(everywhere)
    truths.append(4**2 + np.mean(gaps**2))
    estimates.append(
        {
            "Validation": squared_errors(power, miles, 2, rows >= 20, rows < 20).mean(),
            "10-fold": np.mean(k_fold(power, miles, 2, rows // 4)),
            "Leave-one-out": islr6.leave_one_out(np.column_stack([power, power**2]), miles).mse,
        }
    )
estimates = pd.DataFrame(estimates)
bias, spread = estimates.mean() - np.mean(truths), estimates.std()

# %% tags=["solution", "hide-input"]
table = pd.DataFrame({"Rows in each fit": [20, 36, 39], "Bias": bias, "SD": spread})
show.table(table.assign(Fits=[1, 10, 40]), {"Bias": ".2f", "SD": ".2f"})
show.say(f"The true test error averages {np.mean(truths):.1f}.")

# %% [markdown] tags=["solution"]
# - **Bias** is how far an estimate is from the truth on average. A fit to fewer rows tends to
#   predict worse, so the estimates run high, and most of all when half the rows are missing.
# - **Variance** is how much an estimate changes from one data set to the next, and the table gives
#   its square root, the standard deviation (SD). A validation set varies most, since it fits to
#   only half the rows and tests only the other half.
# - **Randomness** is how much it changes on the same data, from one split to the next. That was
#   large in part 1 and small in part 3, and leave-one-out has none of it.
# - **Cost** is the number of fits. Without a shortcut, there is one for each fold.
#
# The book warns that leave-one-out can have a higher variance than 10-fold, because its fits are
# nearly the same. For a fit as stable as this one, there is little to choose between them.

# %% tags=["solution", "hide-input"]
show.answer(f"""
    Ten folds are the best bargain. They are nearly as accurate as leave-one-out, and take ten fits
    however many rows there are. The validation set is cheapest and worst: it overstates the error
    by {bias["Validation"]:.1f}, and its standard deviation is {spread["Validation"]:.1f}, against
    {spread["10-fold"]:.1f} for ten folds.
""")

# %% [markdown]
# ## 4. Cross-validation with a library
#
# Let a library cross-validate the quadratic, and then a classifier. Call a car economical if it
# does at least 25 miles per gallon, and predict that by logistic regression on `horsepower`. Does
# it help to add the car's `weight` and `year`?

# %% [markdown] tags=["solution"]
# The later labs leave the loop to `islr6.cross_validate`, which runs it for any of their methods.
# The `assert` would stop the notebook if its MSE differed from ours.

# %% tags=["solution"]
quadratic_cv = islr6.cross_validate(islr6.least_squares, powers[:, :2], mpg, folds)
assert np.isclose(quadratic_cv.mse.item(), cv[2])

# %% [markdown] tags=["solution"]
# For a classifier only the measure changes, from the MSE to the **error rate**, which is the share
# of cars put in the wrong class. Logistic regression gives each car a probability of being
# economical, and predicts "yes" above one half. In scikit-learn, `cross_val_predict` predicts each
# car from the fit that left its fold out. A large `C` turns off a penalty that it would add.

# %% tags=["solution"]
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

economical = mpg >= 25


def error_rate(columns):
    model = LogisticRegression(C=1e9, solver="newton-cholesky")
    predicted = cross_val_predict(model, auto[columns], economical, cv=PredefinedSplit(folds))
    return np.mean(predicted != economical)


one, three = error_rate(["horsepower"]), error_rate(["horsepower", "weight", "year"])

# %% part="resampling 4" tags=["answer"]
show.answer(f"""
    Yes, they help. The cross-validated error rate falls from {one:.2%} to {three:.3%}, while always
    guessing "no" would be wrong for {economical.mean():.1%} of the cars. For the quadratic, the
    library gives the same MSE as our own loop, {quadratic_cv.mse.item():.2f}.
""")

# %% [markdown]
# ## 5. A standard error without a formula
#
# Cross-validation asks how well a model predicts. The **bootstrap** reuses the rows for another
# question: how much would an estimate change if we had drawn another sample?
#
# `portfolio` holds 100 pairs of returns on two assets, $X$ and $Y$. We put a share $\alpha$ of our
# money in $X$ and the rest in $Y$. The variance of our return is least at
#
# $$
# \alpha = \frac{\sigma_Y^2 - \sigma_{XY}}{\sigma_X^2 + \sigma_Y^2 - 2\sigma_{XY}} .
# $$
#
# Here $\sigma_X^2$ and $\sigma_Y^2$ are the variances of the returns, and $\sigma_{XY}$ is their
# covariance. Estimate $\alpha$ from the sample. How accurate is the estimate? Do the data rule out
# an even split?

# %% [markdown] tags=["solution"]
# An estimate's standard error is its standard deviation over new samples, and we have only one
# sample. The bootstrap lets that sample stand in for the whole market. A **resample** draws 100
# rows from ours *with replacement*, so some rows come twice or more and others not at all. We
# compute the estimate again on each of many resamples. These values are called **replicates**, and
# their standard deviation is our standard error.


# %% tags=["solution"]
def share(returns):
    (var_x, cov), (_, var_y) = np.cov(returns.T)
    return (var_y - cov) / (var_x + var_y - 2 * cov)


resamples = Stream(BOOTSTRAP_SEED, SAMPLE_KIND).resamples(len(portfolio), N_RESAMPLES)

replicates = [share(portfolio[rows]) for rows in resamples]
standard_error = np.std(replicates, ddof=1)

# %% [markdown] tags=["solution"]
# `islr6.bootstrap` runs this loop for any statistic. It also estimates the bias, as the mean of the
# replicates minus our estimate. The middle 95% of the replicates make a confidence interval, called
# the **percentile interval**. If they are lopsided, ask for `"bca"`, which allows for the skew.

# %% tags=["solution"]
alpha = islr6.bootstrap(share, portfolio, resamples=resamples)
assert np.isclose(alpha.se.item(), standard_error)
lower, upper = alpha.interval("percentile").iloc[0]

show.table(alpha.table().set_axis(["α"]))

# %% tags=["solution", "hide-input"]
fig, ax = plt.subplots(figsize=(7.5, 3))
ax.hist(replicates, 30, color=plots.GREY)
ax.axvline(share(portfolio), color=plots.RED, label="Our estimate")
ax.axvline(lower, color=plots.INK, linestyle="--", label="95% interval")
ax.axvline(upper, color=plots.INK, linestyle="--")
ax.set(xlabel="Estimated share in X", ylabel="Resamples")
fig.legend(loc="outside upper center", ncols=2)
show.figure("Histogram of the estimated share over resamples, with the estimate and its interval.")

# %% [markdown] tags=["solution"]
# The replicates centre on our own estimate, and not on the unknown truth. So the bootstrap does not
# make an estimate better. What it tells us is the spread. An interval is also a test: a value
# outside a 95% interval is rejected at the 5% level, and a value inside it is not.

# %% part="resampling 5" tags=["answer"]
show.answer(f"""
    The share is only loosely known. We estimate {share(portfolio):.4f}, with a standard error of
    {standard_error:.3f}. The 95% interval runs from {lower:.3f} to {upper:.3f}. It holds 0.5, so
    the data do not rule out an even split.
""")

# %% [markdown]
# ## 6. Bootstrapping a regression
#
# Least squares does have a formula for its standard errors. Bootstrap the coefficients of the line
# and the quadratic. Do the two methods agree? Give a 95% interval for the slope of the line.

# %% [markdown] tags=["solution"]
# We resample whole cars, so that each `mpg` stays with its `horsepower`.

# %% tags=["solution"]
resamples = Stream(BOOTSTRAP_SEED, SAMPLE_KIND).resamples(n, N_RESAMPLES)


def bootstrap_polynomial(degree):
    def coefficients(x, y):
        return np.polyfit(x, y, degree)[::-1]  # the intercept first

    return islr6.bootstrap(coefficients, horsepower, mpg, resamples=resamples)


boots = {"Linear": bootstrap_polynomial(1), "Quadratic": bootstrap_polynomial(2)}
lower, upper = boots["Linear"].interval("percentile").iloc[1]

# %% tags=["solution", "hide-input"]
summary = pd.concat([boot.table() for boot in boots.values()]).set_axis(tests.index)
summary = summary.rename(columns={"SE": "Bootstrap SE"}).assign(**{"Formula SE": tests["SE"]})
show.table(summary.rename(TERMS))

# %% [markdown] tags=["solution"]
# The biases are tiny beside the standard errors. But the formula assumes that the model has the
# right shape, and that every error has the same variance. Look back at the first figure: the line
# has the wrong shape, and both residual plots widen to the right. The bootstrap needs neither
# assumption, and nor does statsmodels' **robust SE**, which gives us a second opinion. Both assume
# that the rows are independent, so they would not suit a time series.

# %% part="resampling 6" tags=["answer"]
slope = summary.loc["Linear", "horsepower"]
show.answer(f"""
    The two agree only roughly, and here the bootstrap is the one to trust. For the slope of the
    line, its standard error is {slope["Bootstrap SE"]:.5f}. The robust SE is
    {line.HC0_se["horsepower"]:.5f}, but the formula gives {slope["Formula SE"]:.5f}. The slope's
    interval runs from {lower:.4f} to {upper:.4f}, so more powerful cars clearly use more fuel.
""")

# %% [markdown] tags=["solution"]
# ### Aside: R's digits
#
# With the published seeds, our figures are those of the [R script](../R/resampling.R). The book's
# lab calls `cv.glm`, which deals its own folds, and so gives other digits from the same seed.

# %% [markdown] tags=["solution"]
# ## Recap
#
# In an exam, or on data of your own:
#
# - Never choose a model by its training error, which always favours the most flexible.
# - Estimate test error by five or ten folds. One validation set is noisy, and tends to overstate
#   the error. Leave-one-out takes $n$ fits, except for least squares.
# - Compare candidates on the same folds, and where they are close, prefer the simpler.
# - Use cross-validation for the error of a prediction, and the bootstrap for the error of an
#   estimate.
#
# Here we chose among ten models. [The next lab](hitters_subsets.ipynb) chooses among half a
# million.
