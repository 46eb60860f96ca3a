# %% [markdown]
# # College: beyond one split
#
# [Exercise 9](../exercises/ex09_college_applications.ipynb) predicted the number of applications
# that a college receives, and tested five methods on one split of the data. Do it first. Here we
# ask how much of such a result is luck, and then whether we set the problem up well.
#
# By the end you will be able to:
#
# - compare methods over many splits, and say what more splits can and cannot tell you;
# - find the row that decides a comparison;
# - judge whether logarithms help, and whom they help;
# - spot a predictor that would not be known in time.

# %% [markdown]
# ## Set-up
#
# The response is `Apps`, and the [data page](../../data/README.md) explains the other columns. The
# set-up draws many `splits` into training and test rows, of the same sizes as in the exercise. It
# also deals all the colleges into `folds` for cross-validation (CV).
#
# We use the exercise's five methods, and add best subset, forward and backward selection. `PathCV`
# turns each into a **recipe**, which does by itself what we did by hand in the exercise. Given some
# training rows, it cross-validates on them, takes the tuning value with the lowest error, and fits
# that model.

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
from islr6.r import Stream, cv_glmnet

plots.use_theme()

X, y = islr6.design(islr6.load("College"), "Apps")
n, p = X.shape

stream = Stream(SPLIT_SEED)
splits = [stream.split(n, N_TRAIN) for _ in range(N_SPLITS)]
folds = Stream(CV_SEED).folds(n, N_FOLDS)

recipes = {name: islr6.PathCV(method, cv=INNER_FOLDS) for name, method in islr6.METHODS.items()}

# %% [markdown]
# ## 1. Does any winner last?
#
# On each of the `splits`, fit every recipe to the training rows and find its mean squared error
# (MSE) on the test rows. Does any method beat least squares reliably?

# %% [markdown] tags=["solution"]
# One split always names a winner, even among methods that are equally good. A method that is really
# better should win again when we split afresh. Each recipe is tuned anew on every split, so no test
# row has a say in the model that predicts it.

# %% tags=["solution"]
mse = pd.DataFrame(index=range(N_SPLITS), columns=list(recipes), dtype=float)
for i, (train, test) in enumerate(splits):
    for name, recipe in recipes.items():
        recipe.fit(X.iloc[train], y.iloc[train])
        mse.loc[i, name] = recipe.model_.mse(X.iloc[test], y.iloc[test])

# %% [markdown] tags=["solution"]
# Some test sets are hard for every method. To take that out, we ask by what percentage each method
# is above least squares on the same split. Tuning often leads back to least squares itself, so we
# count a gap of under 0.01% as a tie.

# %% tags=["solution"]
baseline = mse["Least squares"]
excess = 100 * (mse.div(baseline, axis=0) - 1)

record = pd.DataFrame({"Mean test MSE": mse.mean()})
record["Wins"] = (excess < -0.01).sum()
record["Ties"] = (excess.abs() <= 0.01).sum()
record["Losses"] = (excess > 0.01).sum()

# %% tags=["solution", "hide-input"]
rivals = excess.drop(columns="Least squares")
fig, ax = plt.subplots()
for row, name in enumerate(rivals):
    ax.plot(rivals[name], row + np.linspace(-0.25, 0.25, N_SPLITS), "o", c=plots.BLUE, alpha=0.5)
ax.axvline(0, color=plots.INK, linewidth=0.8)
ax.set_yticks(range(rivals.shape[1]), rivals.columns)
ax.set(xlabel="Test MSE above that of least squares (%)", ylabel="Method")
ax.invert_yaxis()
show.figure("Each method's test MSE relative to least squares, with a dot for every split.")
show.table(record.rename_axis("Against least squares"))

# %% [markdown] tags=["solution"]
# Each dot is one split, and a dot to the left of the line is a win over least squares. No method
# keeps to the left. Read the wins together with the mean, because many small wins can be undone by
# a few large losses.

# %% tags=["answer"]
n_tested = sum(y.argmax() in test for _, test in splits)
show.answer(f"""
    No method beats least squares by enough to matter. The lowest mean test MSE is
    {mse.mean().min() / baseline.mean():.1%} of that of least squares, while the split alone moves
    the test MSE of least squares from {baseline.min():,.0f} to {baseline.max():,.0f}.

    The lasso wins {record["Wins"]["Lasso"]} out of {N_SPLITS} splits, but that is luck. It
    hangs on how often the largest college is in the test set. That happens here {n_tested} times,
    where we would expect {N_SPLITS * (1 - N_TRAIN / n):.0f}.
""")

# %% [markdown] tags=["solution"]
# ### Aside: why these means have no standard error
#
# Every split reuses the same colleges, so it is not a fresh sample. A standard error over splits
# would shrink to nothing as we added more, and make any gap look certain. More splits average away
# the luck of the split, but not the luck of which colleges are in the data.

# %% [markdown]
# ## 2. One huge applicant pool
#
# Find the college with the most applications. What does it do to the fit when it is in the training
# set, and to the contest when it is in the test set?

# %% [markdown] tags=["solution"]
# Squared error counts one miss of 10,000 as much as a hundred misses of 1,000. So when results
# swing from split to split, look for a row that changes sides. We mark the splits that put the
# largest college in the test set.

# %% tags=["solution"]
giant = y.idxmax()
tested = np.array([giant in y.index[test] for train, test in splits])

# %% tags=["solution", "hide-input"]
fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 3.5))
left.plot(X["Accept"] / 1000, y / 1000, "o", markersize=3, alpha=0.5)
left.plot(X.loc[giant, "Accept"] / 1000, y[giant] / 1000, "D", color=plots.RED, label=giant)
left.set(xlabel="Acceptances (thousands)", ylabel="Applications (thousands)")
right.plot(baseline[tested] / 1e6, "D", color=plots.RED, label="In the test set")
right.plot(baseline[~tested] / 1e6, "o", label="In training")
right.set(xlabel="Split", ylabel="Test MSE of least squares (millions)", ylim=(0, None))
for ax in (left, right):
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
show.figure("The largest college lies far from the rest. Splits that test it tend to score worse.")

# %% [markdown] tags=["solution"]
# On the left, Rutgers is extreme twice over. It has the most acceptances, which gives it
# **leverage**: a point far out along a predictor can tilt the fitted line towards itself. And it
# has far more applications than even those acceptances would suggest. On the right, the splits that
# test it tend to be among the worst.
#
# To measure the tilt, we fit with and without it. To see what it does to the contest, we average
# part 1's percentages separately over the two kinds of split.

# %% tags=["solution"]
with_giant = islr6.least_squares(X, y)
without_giant = islr6.least_squares(X.drop(giant), y.drop(giant))

sides = {"Rutgers in training": ~tested, "Rutgers tested": tested}
by_side = pd.DataFrame({side: excess[rows].mean() for side, rows in sides.items()})

show.table(by_side.rename_axis("Test MSE above least squares (%)"), "z.1f")

# %% [markdown] tags=["solution"]
# Look at ridge and the lasso. With Rutgers in training they are about level with least squares on
# average, and with Rutgers in the test set they lose. A model that has not seen Rutgers predicts
# far too few applications for it, and shrinking the slope of `Accept` only adds to that miss.
#
# Being hard to predict is no reason to delete a row. It is a reason to check its record, and to
# report your results with and without it.

# %% tags=["answer"]
show.answer(f"""
    {giant} tilts the fit when it is in training: it raises the slope of `Accept` from
    {without_giant.coef["Accept"]:.2f} to {with_giant.coef["Accept"]:.2f}. When it is tested, it
    swells every method's error and counts against shrinkage. Least squares then has a mean MSE of
    {baseline[tested].mean():,.0f}, against {baseline[~tested].mean():,.0f} in the other splits. The
    lasso wins {(excess["Lasso"][tested] < -0.01).sum()} of the {tested.sum()} splits that test it,
    and {(excess["Lasso"][~tested] < -0.01).sum()} of the other {(~tested).sum()}.
""")

# %% [markdown] tags=["solution"]
# This is why the two versions of exercise 9 disagree. The split in
# [the lesson](../exercises/ex09_college_applications.ipynb) and its R script tests Rutgers. So its
# test errors are high, and ridge and the lasso lose. The split in
# [scikit-learn](../scikit-learn/ex09_college_applications.ipynb) trains on Rutgers, and happens to
# have an easy test set as well. So its errors are low, and the lasso's loss there is within the
# luck of one test set. With Rutgers in training, ridge usually asks for no penalty at all, which
# explains its many ties in part 1.

# %% [markdown] tags=["solution"]
# ### Trap: a default grid that ends too soon
#
# Many solutions call R's `cv.glmnet(x, y, alpha = 0)`, and report that ridge is much worse than
# least squares on these data. The fault lies in the grid. Unless you give it one, glmnet tries 100
# values of $\lambda$ and stops, even if the error is still falling. `cv_glmnet` does just what R
# does, so we can try it both ways. Here $\lambda$ is in glmnet's units. For ridge, multiply it by
# $n$ and divide by the response's standard deviation to get the book's, which exercise 9 uses: see
# [the units of λ](../../docs/summary.md#the-units-of-λ).

# %% tags=["solution"]
same_folds = Stream(1).folds(n, 10)
default = cv_glmnet(X, y, same_folds, alpha=0)
longer = cv_glmnet(X, y, same_folds, alpha=0, lambdas=np.logspace(4, -2, 100))

# %% tags=["solution", "hide-input"]
curves = pd.DataFrame({"Default grid": default.mse, "Longer grid": longer.mse}).sort_index()
curves = curves[curves.index < 1500]
ax = plots.curves(curves / 1e6, "CV MSE of ridge (millions)")
ax.set(xscale="log", xlabel="Penalty λ (glmnet's units)")
show.figure("Ridge's CV error. The default grid ends on a slope, and the longer one levels off.")
show.say(f"""
    The default grid stops at λ = {default.best:.1f} in glmnet's units, with a CV MSE of
    {default.mse.min():,.0f}. The longer one gets down to {longer.mse.min():,.0f}.
""")

# %% [markdown] tags=["solution"]
# The warning sign is that the chosen $\lambda$ is the smallest one tried, with the curve still
# falling. Then pass a longer grid: in R, `lambda = 10^seq(4, -2, length.out = 100)`. Its best value
# is its smallest too, but there the curve is level, because ridge has become least squares.
# `islr6.cross_validate` and our recipes go on past the end of a default grid by themselves.

# %% [markdown]
# ## 3. Do logarithms help?
#
# Fit least squares to the logarithm of `Apps`, first with the predictors as they are, and then with
# the counts `Accept`, `Enroll`, `F.Undergrad` and `P.Undergrad` logged too. Cross-validate both on
# `folds`. Do they predict the number of applications better than the model without logarithms?

# %% [markdown] tags=["solution"]
# Missing by 500 applications is a disaster for a small college and a trifle for a large one. An
# error in the logarithm measures the *ratio* of the prediction to the truth, so a miss of 10%
# counts the same for both.
#
# An MSE in logarithms cannot be compared with an MSE in applications. So we take each college's
# prediction from the fit that held it out, and turn it back with the exponential.


# %% tags=["solution"]
def held_out(X, y):
    return islr6.cross_validate(islr6.least_squares, X, y, folds).predictions.squeeze()


counts = ["Accept", "Enroll", "F.Undergrad", "P.Undergrad"]
X_log, y_log = X.assign(**np.log(X[counts])), np.log(y)

predicted = pd.DataFrame({"No logs": held_out(X, y)})
predicted["Log response"] = np.exp(held_out(X, y_log))
predicted["Log response and counts"] = np.exp(held_out(X_log, y_log))

# %% tags=["solution", "hide-input"]
fig, axes = plt.subplots(1, 3, figsize=(7.5, 3.2), sharex=True, sharey=True)
for ax, (name, values) in zip(axes, predicted.items(), strict=True):
    ax.loglog(y[values > 0], values[values > 0], "o", markersize=2.5, alpha=0.4)
    ax.plot([y.min(), y.max()], [y.min(), y.max()], color=plots.INK, linewidth=0.8)
    ax.set(title=name, xlabel="Actual applications")
axes[0].set(ylabel="Predicted applications")
show.figure("Held-out predictions against actual applications for three models, on log axes.")

# %% [markdown] tags=["solution"]
# A perfect prediction lies on the line. Without logs, the small colleges are predicted wildly, and
# some predictions are negative and cannot be drawn. Logging only the response bends the cloud. That
# model says that applications grow *exponentially* with acceptances, so it explodes for the largest
# colleges. With the counts logged as well, the model can say that twice the acceptances go with
# about twice the applications.
#
# Now for the scores. They cover all the colleges, so they differ from those of exercise 9's test
# set. The root MSE is ruled by the largest colleges, so we work it out with and without Rutgers's
# error. The **median miss** speaks for the typical college. Here we take each miss as a percentage
# of that college's own applications.


# %% tags=["solution"]
def report(predicted):
    errors = predicted.sub(y, axis=0)
    scores = {
        "Root MSE": np.sqrt((errors**2).mean()),
        "Root MSE without Rutgers": np.sqrt((errors.drop(giant) ** 2).mean()),
        "Median miss (%)": 100 * errors.abs().div(y, axis=0).median(),
        "Negative predictions": (predicted < 0).sum(),
    }
    return pd.DataFrame(scores)


scores = report(predicted)
show.table(scores, {"Median miss (%)": ".1f"})

# %% [markdown] tags=["solution"]
# Compare the first row with the last. Whatever the logarithms gain in root MSE comes from Rutgers,
# for on the other colleges they do a little worse. Their real gain is in the last two columns.

# %% tags=["answer"]
plain, _, logged = scores["Median miss (%)"]
show.answer(f"""
    Logarithms help the typical college, provided that the counts are logged as well as the
    response. The median miss falls from {plain:.0f}% to {logged:.0f}%, and no prediction is
    negative. Apart from Rutgers, they do not improve the MSE.
""")

# %% [markdown]
# ## 4. Only what is known in time
#
# A college accepts and enrols students *after* they have applied. Drop `Accept` and `Enroll` from
# the model with the response and the counts logged. How well can applications be forecast now, and
# from what?

# %% [markdown] tags=["solution"]
# A predictor that is known only after the response is a **leak**. It makes a model look better than
# any real forecast could be. Cross-validation cannot detect it, because the held-out rows contain
# it too. We have to know how the data came about.

# %% tags=["solution"]
X_early = X_log.drop(columns=["Accept", "Enroll"])
predicted["Logs, without Accept and Enroll"] = np.exp(held_out(X_early, y_log))

scores = report(predicted)
show.table(scores.tail(2), {"Median miss (%)": ".1f"})

# %% [markdown] tags=["solution"]
# To see what the forecast now rests on, we want a short model. Here is the lasso under the one-SE
# rule, which takes the heaviest penalty whose error is within one standard error of the lowest.

# %% tags=["solution"]
cv = islr6.cross_validate(islr6.lasso, X_early, y_log, folds)
forecast = cv.path.at(cv.one_se)

# %% tags=["solution", "hide-input"]
plots.slopes(forecast).set(xlabel="Log applications per SD of the predictor", ylabel="Predictor")
show.figure("The lasso's standardised slopes. That of F.Undergrad is by far the largest.")

# %% [markdown] tags=["solution"]
# Each bar is the effect of raising a predictor by one standard deviation (SD). The number of
# full-time undergraduates, `F.Undergrad`, takes over as the measure of a college's size.
#
# Even this model flatters us a little. That count includes the new students, and `Top10perc` and
# `Top25perc` describe them. A true forecast would use last year's values, which these data lack.

# %% tags=["answer"]
before, after = scores["Median miss (%)"].tail(2)
show.answer(f"""
    Without `Accept` and `Enroll`, the median miss about doubles, from {before:.0f}% to
    {after:.0f}%. The forecast rests mainly on the college's size. In the lasso, 1% more full-time
    undergraduates go with {forecast.coef["F.Undergrad"]:.2f}% more applications.
""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# In an exam, or on data of your own:
#
# - Do not name a winner from one split. Compare the methods on the same splits, and remember that
#   more splits are not more data.
# - Before you believe a gap in MSE, look for the rows that make it. Here one college decides
#   whether shrinkage loses, and whether logarithms seem to win.
# - If the chosen $\lambda$ is at the end of the grid and the curve is still falling, lengthen the
#   grid.
# - Take logarithms when errors matter as percentages. Log the counts among the predictors too, and
#   compare models on one scale.
# - Ask when each predictor becomes known. Here that mattered more than any choice of method.
#
# The [Boston lab](boston.ipynb) shows how to put a standard error on the gap between two methods.
