# %% [markdown]
# # College: beyond one split
#
# [Exercise 9](../exercises/ex09_college_applications.ipynb) predicted each college's applications
# by five methods, on one split of the data. Read it first. Here we ask how much of such a result
# is the luck of the split, and then question the problem itself.
#
# You will race eight methods over many splits, follow one huge college through the results, change
# the scale of the response, and remove two predictors that a forecaster could not have. Keep an eye
# on which of these decisions matters most.

# %% tags=["parameters"]
SPLIT_SEED = 1
N_SPLITS = 30
N_TRAIN = 544
INNER_FOLDS = 5
CV_SEED = 1
N_FOLDS = 10

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

# %% [markdown]
# ## The data and the methods
#
# The response is `Apps`, and the [data page](../../data/README.md) explains the other columns.
#
# `islr6.METHODS` holds the eight methods, and `PathCV` turns each into a complete **recipe**:
# cross-validate on whatever rows it is given, take the minimum, and refit. Its inner folds are
# consecutive blocks of those rows, which come in random or alphabetical order here.

# %%
X, y = islr6.design(islr6.load("College"), "Apps")
n, p = X.shape

recipes = {name: islr6.PathCV(method, cv=INNER_FOLDS) for name, method in islr6.METHODS.items()}
folds = Stream(CV_SEED).folds(n, N_FOLDS)

show.say(f"There are {n} colleges and {p} predictors. The methods are: {show.join(recipes)}.")

# %% [markdown]
# ## 1. Does any winner last?
#
# From one `Stream(SPLIT_SEED)`, draw `N_SPLITS` splits in turn, each with `N_TRAIN` training rows.
# On each, tune and fit every recipe on the training rows and find its test MSE. Which method wins,
# and how often?

# %% [markdown] tags=["solution"]
# The tuning is repeated inside every split, so no test row has a say in the model that predicts it.
# We keep each squared error, to see later where the totals come from.


# %% tags=["solution"]
def squared_errors(train: np.ndarray, test: np.ndarray) -> pd.DataFrame:
    training, X_test, y_test = (X.iloc[train], y.iloc[train]), X.iloc[test], y.iloc[test]
    predicted = {name: recipe.fit(*training).predict(X_test) for name, recipe in recipes.items()}
    return pd.DataFrame(predicted, y_test.index).sub(y_test, axis=0) ** 2


stream = Stream(SPLIT_SEED)
splits = [stream.split(n, N_TRAIN) for _ in range(N_SPLITS)]
squared = pd.concat({i: squared_errors(*split) for i, split in enumerate(splits)}, names=["split"])
mse = squared.groupby("split").mean()

# %% [markdown] tags=["solution"]
# Some test sets are hard for every method. To take that out, we measure each method against least
# squares on the same split.

# %% tags=["solution"]
excess = 100 * (mse.div(mse["Least squares"], axis=0) - 1).drop(columns="Least squares")

fig, ax = plt.subplots()
for row, (_, values) in enumerate(excess.items()):
    ax.plot(values, row + np.linspace(-0.25, 0.25, N_SPLITS), "o", color=plots.BLUE, alpha=0.5)
ax.axvline(0, color=plots.INK, linewidth=0.8)
ax.set_yticks(range(excess.shape[1]), excess.columns)
ax.set(xlabel="Test MSE above that of least squares (%)", ylabel="Method")
ax.invert_yaxis()
show.figure("Each method's test MSE relative to least squares, with a dot for every split.")

# %% [markdown] tags=["solution"]
# Each dot is one split, and a dot left of the line beat least squares. Dots on the line are splits
# where tuning led back to least squares, or very near it.
#
# Methods often arrive at the same model, so we count a win for every method that comes within 0.01%
# of the split's lowest MSE. The wins can therefore add up to more than the number of splits.

# %% tags=["solution"]
wins = mse.le(1.0001 * mse.min(axis=1), axis=0).sum()
race = pd.DataFrame({"Mean test MSE": mse.mean(), "Lowest": mse.min(), "Highest": mse.max()})
show.table(race.assign(Wins=wins))

# %% tags=["answer"]
means, baseline = race["Mean test MSE"], mse["Least squares"]
verdict = "No method wins every time" if wins.max() < N_SPLITS else "One result lasts"
show.answer(f"""
    {verdict}. The best record, {wins.max()} wins in {N_SPLITS} splits, belongs to
    {show.join(wins.index[wins == wins.max()])}, and {(wins > 0).sum()} of the {len(wins)} methods
    win at least once. The stakes are small: their mean test MSEs run from {means.min():,.0f} to
    {means.max():,.0f}, whereas the split alone moves the test MSE of least squares from
    {baseline.min():,.0f} to {baseline.max():,.0f}.
""")

# %% [markdown] tags=["solution"]
# ### Aside: why these means have no standard error
#
# It is tempting to divide the SD of the splits' results by the square root of their number. But
# every split reuses the same colleges, so it is not a fresh sample. With enough splits that figure
# would shrink to nothing and make any gap look certain, though we had not seen one new college.
#
# More splits average away the luck of the split. They cannot average away the luck of which
# colleges are in the data. So this lab describes these colleges, and attaches no error bars.

# %% [markdown] tags=["solution"]
# ### Aside: why ridge has its own grid
#
# `islr6.ridge` uses glmnet's default grid, which spans four powers of ten and ends at a fairly
# large penalty. When the best penalty is smaller still, ridge loses the race because of its grid.
# So the ridge in `METHODS` is `islr6.wide_ridge`. Its grid starts at the same place and spans eight
# powers of ten, by which point ridge is practically least squares.

# %% tags=["solution"]
narrow = islr6.cross_validate(islr6.ridge, X, y, folds)
wide = islr6.cross_validate(islr6.wide_ridge, X, y, folds)
end = narrow.mse.index[-1]

ax = plots.curves(wide.mse[wide.mse.index < 10 * end], "CV MSE (applications, squared)")
ax.axvspan(end, 10 * end, color=plots.GREY, alpha=0.3, linewidth=0)
show.figure("Ridge's CV error on the wide grid. It goes on falling below the default grid's end.")
show.say(f"""
    The shaded part is the last stretch of the default grid. On all the colleges, that grid ends at
    λ = {show.number(end)}, and its lowest CV MSE is {narrow.mse.min():,.0f}. The wide grid gets
    down to {wide.mse.min():,.0f}.
""")

# %% [markdown] tags=["solution"]
# The curve is level at the far left, so a still wider grid would find nothing more. A minimum at
# that end just says that these data need no penalty.

# %% [markdown]
# ## 2. One huge applicant pool
#
# Find the college with the most applications. What does it do to the results when it is in the test
# set, and to the fit when it is in the training set?

# %% [markdown] tags=["solution"]
# We already have every split's errors, so we need only sort the splits by where that college fell.

# %% tags=["solution"]
giant = y.idxmax()
tested = pd.Series([y.index.get_loc(giant) in test for _, test in splits])
millions = mse["Least squares"] / 1e6

# %% tags=["solution"]
fig, (ax_data, ax_splits) = plt.subplots(1, 2, figsize=(7.5, 3.5))
ax_data.plot(X["Accept"] / 1000, y / 1000, "o", markersize=3, alpha=0.5)
ax_data.plot(X.loc[giant, "Accept"] / 1000, y[giant] / 1000, "D", color=plots.RED, label=giant)
ax_data.set(xlabel="Acceptances (thousands)", ylabel="Applications (thousands)")
ax_splits.plot(millions[tested], "D", color=plots.RED, label="It is tested")
ax_splits.plot(millions[~tested], "o", label="It is fitted")
ax_splits.set(xlabel="Split", ylabel="Test MSE of least squares (millions)", ylim=(0, None))
for ax in (ax_data, ax_splits):
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
show.figure("The largest college far from the rest, and test MSE by the set in which it fell.")

# %% [markdown] tags=["solution"]
# On the left, the college is extreme twice over. It has the most acceptances, which gives it
# **leverage**: a point far out along a predictor can tilt the fitted line towards itself. And it
# has far more applications than even those acceptances would suggest. On the right, the splits that
# test it tend to be among the worst.
#
# Now separate the two kinds of split. The last column scores the splits that test it on their other
# colleges only.

# %% tags=["solution"]
without = squared.drop(giant, level=1).groupby("split").mean()
by_role = pd.DataFrame(
    {
        "It is fitted": mse[~tested].mean(),
        "It is tested": mse[tested].mean(),
        "It is tested, but not counted": without[tested].mean(),
    }
)
show.table(by_role)

# %% [markdown] tags=["solution"]
# When it is tested, a model fitted to the other colleges predicts far too few applications, and
# shrinking the slope of `Accept` only adds to that miss. When it is fitted, it pulls the slope up
# for everyone. We can measure that pull by fitting with and without it.

# %% tags=["solution"]
with_giant = islr6.least_squares(X, y)
without_giant = islr6.least_squares(X.drop(giant), y.drop(giant))
pulled = pd.DataFrame({"With it": with_giant.coef, "Without it": without_giant.coef})
show.table(pulled.loc[["Accept", "Enroll", "F.Undergrad", "Top10perc"]])
show.say(f"""
    The fit without it predicts {without_giant.predict(X)[giant]:,.0f} applications for it, and the
    fit with it {with_giant.predict(X)[giant]:,.0f}. The true number is {y[giant]:,.0f}.
""")

# %% tags=["answer"]
fitted_mse, tested_mse, uncounted_mse = by_role.loc["Least squares"]
show.answer(f"""
    {giant} has {y[giant]:,.0f} applications, and the next college {y.drop(giant).max():,.0f}. In
    the {show.count(tested.sum(), "split")} where it is tested, least squares has a mean MSE of
    {tested_mse:,.0f}, against {fitted_mse:,.0f} in the others. That one row makes up about
    {1 - uncounted_mse / tested_mse:.0%} of the error there. In a fit, it moves the slope of
    `Accept` from {pulled.loc["Accept", "Without it"]:.3f} to {pulled.loc["Accept", "With it"]:.3f}.
    Being hard to predict is no reason to delete it, but it is a reason to check its record and to
    report its effect.
""")

# %% [markdown]
# ## 3. A log response
#
# Fit least squares to the logarithm of `Apps`, first with the predictors as they are, and then with
# the counts `Accept`, `Enroll`, `F.Undergrad` and `P.Undergrad` logged too. Cross-validate both on
# `folds`, and compare them with the unlogged model in numbers of applications. With response and
# counts logged, does the choice of recipe matter?

# %% [markdown] tags=["solution"]
# Missing by 500 applications is a disaster for a small college and a trifle for a large one. An
# error in the logarithm is a *ratio*, which treats the two alike.
#
# An MSE in logarithms cannot be compared with an MSE in applications, so we turn every prediction
# back with the exponential. If the errors in the logarithm are symmetric, that estimates a median
# number of applications, which lies a little below the mean.


# %% tags=["solution"]
def held_out(predictors: pd.DataFrame, response: pd.Series) -> pd.Series:
    cv = islr6.cross_validate(islr6.least_squares, predictors, response, folds)
    return cv.predictions.iloc[:, 0]


counts = ["Accept", "Enroll", "F.Undergrad", "P.Undergrad"]
X_log, y_log = X.assign(**np.log(X[counts])), np.log(y)
predicted = pd.DataFrame(
    {
        "No logs": held_out(X, y),
        "Log response": np.exp(held_out(X, y_log)),
        "Log response and counts": np.exp(held_out(X_log, y_log)),
    }
)

# %% tags=["solution"]
fig, axes = plt.subplots(1, 3, figsize=(7.5, 3.2), sharex=True, sharey=True)
for ax, (name, values) in zip(axes, predicted.items(), strict=True):
    ax.loglog(y[values > 0], values[values > 0], "o", markersize=2.5, alpha=0.4)
    ax.plot([y.min(), y.max()], [y.min(), y.max()], color=plots.INK, linewidth=0.8)
    ax.set(title=name, xlabel="Actual applications")
axes[0].set(ylabel="Predicted applications")
show.figure("Held-out predictions against actual applications for three models, on log axes.")

# %% [markdown] tags=["solution"]
# Without logs, the small colleges are predicted wildly. Some predictions are even negative, and
# cannot be drawn here. Logging only the response bends the cloud: it claims that applications grow
# *exponentially* with acceptances, which explodes for the largest colleges. With the counts logged
# as well, the model can say that twice the acceptances go with twice the applications.
#
# The largest colleges decide the MSE, so we also report the **median miss**: the typical error as a
# percentage of the college's own applications. An $R^2$ below zero means that the mean would have
# predicted better.


# %% tags=["solution"]
def report(predictions: pd.DataFrame) -> pd.DataFrame:
    errors = predictions.sub(y, axis=0)
    columns = {
        "Root MSE": np.sqrt((errors**2).mean()),
        "R²": 1 - (errors**2).mean() / y.var(ddof=0),
        "Median miss (%)": 100 * errors.abs().div(y, axis=0).median(),
        "Negative predictions": (predictions < 0).sum(),
    }
    return pd.DataFrame(columns)


scales = report(predicted)
show.table(scales, {"R²": ".3f", "Median miss (%)": ".1f"})

# %% [markdown] tags=["solution"]
# Now all the methods, on the logged data. `compare` runs **nested** cross-validation: each recipe
# is tuned afresh inside each outer fold, and judged on the rows left out.

# %% tags=["solution"]
logged = islr6.compare(recipes, X_log, y_log, folds)
show.table(logged.mse.rename("CV MSE of log applications").rename_axis("Method"), ".5f")

# %% tags=["answer"]
rmse, miss = scales["Root MSE"], scales["Median miss (%)"]
blown = predicted["Log response"]
show.answer(f"""
    Logging only the response takes the root MSE from {rmse["No logs"]:,.0f} applications to
    {rmse["Log response"]:,.0f}, mostly by predicting {blown.max() / 1e6:.1f} million for
    {blown.idxmax()}. With the counts logged too it is
    {rmse["Log response and counts"]:,.0f}, and the median miss goes from {miss["No logs"]:.1f}% of
    a college's applications to {miss["Log response and counts"]:.1f}%. The
    {scales.loc["No logs", "Negative predictions"]} negative predictions are gone. The method
    still matters little: in logarithms, the worst one's MSE is
    {logged.mse.max() / logged.mse.min() - 1:.1%} above the best one's.
""")

# %% [markdown]
# ## 4. Only what is known in time
#
# A college accepts and enrols students *after* they have applied. Drop `Accept` and `Enroll`, and
# repeat part 3, without logs and with both the response and the counts logged. How well can
# applications be forecast, and from what?

# %% [markdown] tags=["solution"]
# A predictor that is known only after the response is a **leak**. Cross-validation cannot detect
# one, because the held-out rows contain it too. We have to know how the data came about.

# %% tags=["solution"]
late = ["Accept", "Enroll"]
X_early, X_log_early = X.drop(columns=late), X_log.drop(columns=late)
forecasts = {
    "No logs, in time": held_out(X_early, y),
    "Logs, in time": np.exp(held_out(X_log_early, y_log)),
}
in_time = report(pd.DataFrame(forecasts))
show.table(in_time, {"R²": ".3f", "Median miss (%)": ".1f"})

# %% tags=["solution"]
early = islr6.compare(recipes, X_log_early, y_log, folds)
both = pd.DataFrame({"With Accept and Enroll": logged.mse, "Without them": early.mse})

ax = both.plot.barh(width=0.75)
ax.set(xlabel="CV MSE of log applications", ylabel="Method")
ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
ax.invert_yaxis()
ax.grid(False, axis="y")
show.figure("Nested CV error of every method, with and without Accept and Enroll.")

# %% [markdown] tags=["solution"]
# Bars of one colour are nearly the same length, and the two colours are far apart. What the model
# is allowed to know matters much more than how it is fitted.
#
# Since the methods predict about equally well, we may as well take one that is easy to read. Here
# is the lasso on all the colleges, with the curve that tunes it.

# %% tags=["solution"]
cv = islr6.cross_validate(islr6.lasso, X_log_early, y_log, folds)
forecast = cv.path.at(cv.best)

fig, (ax_curve, ax_slopes) = plt.subplots(1, 2, figsize=(7.5, 3.8))
near = cv.mse[cv.mse < 1.2 * cv.mse.min()]
plots.curves(near, "CV MSE of log applications", ax=ax_curve).set(title="Lasso, near its minimum")
plots.slopes(forecast, ax=ax_slopes).set(title="Its slopes", xlabel="Log applications per SD")
show.figure("The lasso's CV curve without Accept and Enroll, and its standardised coefficients.")

# %% [markdown] tags=["solution"]
# The curve is nearly flat to the left of its minimum, so the penalty buys a shorter model more than
# a better one. The number of full-time undergraduates takes over as the measure of size.
#
# Even this model flatters us a little: that count includes the new students, and `Top10perc` and
# `Top25perc` describe them. A true forecast would use last year's values, which these data lack.

# %% tags=["answer"]
show.answer(f"""
    Without `Accept` and `Enroll`, least squares without logs goes from a held-out R² of
    {scales.loc["No logs", "R²"]:.3f} to {in_time.loc["No logs, in time", "R²"]:.3f}. With logs, the
    median miss goes from {miss["Log response and counts"]:.1f}% to
    {in_time.loc["Logs, in time", "Median miss (%)"]:.1f}%, and the MSE of the logarithm from
    {logged.mse["Least squares"]:.4f} to {early.mse["Least squares"]:.4f}. No method wins that back:
    the lowest is {early.mse.min():.4f}. The forecast rests mainly on size: in the lasso, 1% more
    full-time undergraduates go with {forecast.coef["F.Undergrad"]:.2f}% more applications, other
    things being equal.
""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# - One split names a winner, and the next may name another. Compare methods on the same splits,
#   and remember that more splits are not more data.
# - One extreme row can dominate squared error. Find it, and report what it does.
# - If you log a count as the response, consider logging the counts that predict it. Compare models
#   on one scale.
# - Use only predictors that will be known when the prediction is needed.
#
# Here the scale and the choice of predictors mattered far more than the method. The
# [Boston lab](boston.ipynb) shows how a comparison of methods can itself go wrong.
