# %% [markdown]
# # Your own data
#
# Give this notebook a table and the name of a numeric column. It compares every method of the
# chapter, fits one of them, says how large its errors will be, and predicts new rows.
#
# Set `FILE` and `RESPONSE` below and run all the cells. Or, in your copy of the workbook, type
#
# ```sh
# islr6 run projects/your_own_data --set FILE=houses.csv --set "RESPONSE=price (EUR)"
# ```
#
# Until you do, it predicts baseball salaries from `Hitters`, in thousands of dollars. You need
# cross-validation from the [resampling lab](../labs/resampling.ipynb).
#
# ## Set-up

# %% tags=["parameters"]
FILE = None  # a CSV file or a spreadsheet, in this notebook's folder or the one above
RESPONSE = "Salary"  # the column to predict
NEW_FILE = None  # rows to predict, with the same column names
SEED = 1  # for the folds

DROP = []  # columns to leave out, such as any that were computed from the response
METHOD = None  # such as "Lasso", to choose the final method yourself
REPEATS = None  # how often to repeat the comparison; None suits it to the table's size
BEST_SUBSET_LIMIT = 22  # with more predictors than this, best subset is skipped

# You need these only if a message asks for one. Where it says missing=["?"], set MISSING = ["?"].
MISSING = []  # further marks for a missing value
LABELS = []  # columns to read as factors, such as regions coded 1, 2, 3
KEEP = []  # columns to use although they look like row numbers, or have many gaps
KEEP_ROWS = []  # rows to use although they look like totals
SEPARATOR = None
DECIMAL = None
HEADER_ROW = None
SHEET = None
NEW_OPTIONS = {}  # the same for NEW_FILE, such as {"sheet": "2025"}

# %%
import textwrap

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import own_data, plots, show
from islr6.own_data import MEAN, CopiesTogether

# %% [markdown]
# ## 1. Read the table
#
# A regression needs a number in every cell. So `prepare` leaves out dates, identifiers and rows
# with gaps, and turns each factor into 0/1 columns. Nothing is filled in. If a cell could be
# misread, it stops and names the cell, since a guess would spoil everything that follows.
# [The manual](../../docs/own-data.md) lists what it reads and what it refuses.

# %%
layout = {"separator": SEPARATOR, "decimal": DECIMAL, "header_row": HEADER_ROW, "sheet": SHEET}
contents = {"missing": MISSING, "labels": LABELS, "keep": KEEP, "keep_rows": KEEP_ROWS}

study = own_data.prepare(FILE, RESPONSE, drop=DROP, **layout, **contents)
X, y = study.X, study.y
n, p = X.shape

show.say(study.account())

# %% [markdown]
# Read that account before you go on. If the rows with gaps differ from the rest, our results hold
# only for the rest. If one column costs you many rows, try naming it in `DROP`.
#
# ## 2. Look at the data
#
# Check that each column was read as you meant it. A code such as a postcode passes for a number,
# until you name it in `LABELS`. So does a 999 that stands for "unknown", until it is in `MISSING`.

# %% tags=["hide-input"]
summary = study.summary()
show.table(summary.head(30), ".7g")
if len(summary) > 30:
    show.say(f"These are the first 30 of {len(summary):,} columns. `summary` holds them all.")

# %% [markdown]
# The next figure shows the response, and then the predictors that have the strongest correlation
# $r$ with it. It chooses nothing: every predictor goes into the comparison.

# %% tags=["hide-input"]
plots.use_theme(labels=[y.name, *X.columns, *X.index])
label = {name: plots.literal(textwrap.fill(name, 26)) for name in [y.name, *X]}
correlation = X.loc[:, X.nunique() > 1].corrwith(y)
strongest = correlation.abs().round(10).nlargest(5).index

shape = (2, 3) if len(strongest) > 2 else (1, len(strongest) + 1)
fig = plt.figure(figsize=(7.5, 0.3 + 2.4 * shape[0]))
ax = fig.add_subplot(*shape, 1, title="The response", xlabel=label[y.name], ylabel="Rows")
ax.hist(y, "sturges")
for place, name in enumerate(strongest, 2):
    ax = fig.add_subplot(*shape, place, xlabel=label[name], ylabel=label[y.name])
    ax.plot(X[name], y, "o", ms=3.5, mew=0, alpha=min(0.7, 8 / n**0.5))
    ax.set(title=f"r = {correlation[name]:.2f}".replace("-", "−"))
    if X[name].isin([0, 1]).all():
        ax.set(xticks=[0, 1], xlim=(-0.5, 1.5))
for ax in fig.axes:
    ax.tick_params("x", labelrotation=35 * (max(map(abs, ax.get_xlim())) >= 1000))
show.figure(f"A histogram of {y.name}, and its scatter plots against {show.join(strongest)}.")

# %% [markdown]
# Look for curves, for stray points and for a long tail in the response. Every method here fits a
# linear model by squared error, and none will mend those for you. Look, too, for a predictor that
# is too good. One that was computed from the response, or that you will not know when you predict,
# belongs in `DROP`.
#
# ## 3. Compare the methods
#
# A fair test keeps its rows out of every decision, and that includes tuning. So we use **nested
# cross-validation**. Each outer fold is put aside in turn, and each method is tuned on inner folds
# of the remaining rows before it predicts that fold.
#
# One deal of the rows into folds can favour a method by luck, so we deal them several times and
# average. We also enter **the mean alone**, which ignores the predictors. A method that cannot
# beat it has found nothing. `CopiesTogether` deals the folds. If a row appears twice, it puts both
# copies in one fold, so that no row is tested by a model that has already seen it.

# %%
small = n * p <= 50_000  # a large table is slower, and needs fewer folds
repeats = REPEATS or (5 if small else 2)
folds = CopiesTogether(10 if small else 5, repeats, SEED).labels(X, y)

inner = CopiesTogether(5, seed=SEED)
methods = own_data.contestants(inner, best_subset=p <= BEST_SUBSET_LIMIT, wanted=METHOD)
result = islr6.compare(methods, X, y, folds, skip_refusals=True)

scores = result.table()
scores.insert(0, "RMSE", np.sqrt(scores["CV MSE"]))

# %% tags=["hide-input"]
show.table(scores.drop(columns="SE").rename_axis("Method"))
skipped = {name: refusal.partition(". ")[0] for name, refusal in result.skipped.items()}
if "Best subset" not in methods:
    skipped["Best subset"] = f"There are over {BEST_SUBSET_LIMIT} predictors (`BEST_SUBSET_LIMIT`)"
for name, reason in skipped.items():
    show.say(f"**{name} is skipped.** {reason}.")

# %% [markdown]
# The method with the lowest error comes first. `RMSE` is the square root of the MSE, so it is in
# the units of the response. `Difference` is a method's MSE less the lowest, and its standard error
# (SE) says how much that gap depends on which rows you happen to have. Repeating the folds cannot
# remove that part of the luck. The figure draws those gaps. If a method's grey bar reaches zero,
# these rows cannot tell it from the winner.

# %% tags=["hide-input"]
gap, gap_se = scores["Difference"], scores["SE of difference"]
close = gap.index[gap <= 2 * gap_se]
ax = plots.comparison(result, units="squared units of the response")
near = scores["CV MSE"] <= 1.5 * scores["CV MSE"].min()
near[MEAN] = MEAN in close
if not near.all() and (edge := 1.15 * (gap + 2 * gap_se)[near].max()):
    ax.set_xlim(min(1.15 * (gap - 2 * gap_se)[near].min(), -0.05 * edge), edge)
    for row in np.flatnonzero(gap > edge):  # or the far ones would squash the rest
        note = f"{show.number(gap.iloc[row])} →"
        ax.text(edge, row, note, ha="right", va="center", backgroundcolor="white")
show.figure("Each method's nested CV error less the lowest, with one and two standard errors.")

if MEAN in close:
    verdict = "No method clearly beats the mean alone."
elif len(close) > 1:
    verdict = "The predictors help, but no one method is clearly the best."
else:
    verdict = f"{result.best} is clearly ahead of the other methods."
show.say(f"""
    **{verdict}** Within two standard errors of the lowest error, we have {show.join(close)}.
""")

# %% [markdown]
# Do not be surprised if plain least squares is among the leaders, as it is for `Hitters`. The other
# methods gain most [with few rows](../labs/hitters_shrinkage.ipynb#When-does-shrinkage-help).
# Ridge gains a little when it trains on half of the players, but here each fit has nine tenths.
#
# ## 4. Choose a method, and fit it
#
# The order among close methods is mostly luck, so we apply the **one-SE rule** to them. Of the
# methods within one standard error of the lowest error, we take the easiest to explain. Those that
# leave predictors out come first. A method must also beat the mean alone by more than one standard
# error, and if none does, we take the mean. To make your own choice, name it in `METHOD`.
#
# `errors` holds each method's squared error on each row, and `choose` applies our rule to it.
# `PathCV` then tunes the chosen method by cross-validation, and fits it to all the rows. For ridge
# or the lasso, it measures λ in [glmnet's units](../../docs/summary.md#the-units-of-λ).

# %%
held_out = result.predictions.to_numpy().reshape(repeats, n, -1)  # by repeat, row and method
squared = (held_out - y.to_numpy()[:, None]) ** 2
errors = pd.DataFrame(squared.mean(axis=0), columns=result.candidates)

EASIEST = ["Forward", "Backward", "Best subset", "Lasso", "Least squares", "Ridge", "PCR", "PLS"]


def choose(errors):
    lowest = study.choose(errors, METHOD)  # this is the mean, unless some method beats it
    if METHOD or lowest == MEAN:
        return lowest
    gaps = errors.sub(errors[lowest], axis=0) / errors[MEAN].mean()
    is_close = gaps.mean().round(9) <= gaps.sem().round(9)  # rounding error is no gap
    for name in EASIEST:
        if is_close.get(name) and study.choose(errors[[MEAN, name]]) == name:
            return name
    return lowest


chosen = choose(errors)
final = islr6.PathCV(methods[chosen].method, cv=folds).fit(X, y)
model = final.model_

# %% tags=["hide-input"]
if final.cv_ is None:
    show.say(f"We use **{chosen}**. It has nothing to tune, so there is no curve to show.")
else:
    ax = plots.cv_curve(final.cv_, units="squared units of the response")
    if chosen in ("Ridge", "Lasso"):
        ax.set(xlabel="Penalty λ (glmnet's units)")
    show.figure(f"{chosen}: cross-validated error by tuning value, with its minimum marked.")
    show.say(f"""
        We use **{chosen}**, tuned to the lowest point of this curve, as it was in the comparison.
        The dotted line marks the simplest model within one standard error of that point.
    """)

per_sd = model.standardised[model.predictors]
coefficients = pd.DataFrame({"Coefficient": model.nonzero, "Per SD": per_sd}, model.nonzero.index)
largest = per_sd.abs().round(10).nlargest(25).index
show.table(coefficients.loc[["Intercept", *largest]].rename_axis("Term"))
if len(per_sd) > 25:
    show.say(f"These are the 25 largest of {len(per_sd):,} slopes. `coefficients` holds them all.")

# %% [markdown]
# A coefficient is the change in the prediction when its predictor rises by one unit and the others
# stay fixed. For a level of a factor, it compares that level with those that are not listed.
# `Per SD` is the change for one standard deviation, so it compares predictors in different units.
#
# Before you read much into a slope, ask whether its predictor overlaps with the others. The
# **variance inflation factor** (VIF) says how many times larger the overlap makes the variance of
# a least-squares slope. It is 1 with no overlap, and over 10 is usually called high.

# %% tags=["hide-input"]
vif = study.vif(model.predictors)
if vif.empty:
    show.say("There is no overlap to measure, since the model has fewer than two predictors.")
elif vif.max() > 10:
    size = "infinite" if np.isinf(vif.max()) else show.number(vif.max(), 3)
    show.say(f"""
        **Do not read these slopes one at a time.** The largest VIF is {size}, for
        {show.code(vif.index[0])}, so the other predictors already say nearly all that it says.
        They can trade slopes, and even signs, with little change in the predictions.
    """)
else:
    show.say(f"**The predictors overlap little.** The largest VIF is {vif.max():.1f}.")

# %% [markdown]
# ## 5. How large will the errors be?
#
# The winner's score can be too kind, if it won by luck. So we cross-validate the choice of method
# too. For each fold, we choose a method by its errors on the *other* rows, and keep that method's
# predictions for this fold. If the same method is always chosen, its score stands.

# %%
honest = np.empty((repeats, n))
for repeat, labels in enumerate(folds):
    for fold in np.unique(labels):
        test = labels == fold
        choice = choose(errors[~test])
        honest[repeat, test] = held_out[repeat, test, errors.columns.get_loc(choice)]

misses = honest - y.to_numpy()
mse = np.mean(misses**2)
rmse_by_repeat = np.sqrt(np.mean(misses**2, axis=1))
margin = np.quantile(np.abs(misses), 0.9, method="inverted_cdf")

# %% tags=["answer"]
gain = 1 - mse / result.mse[MEAN]
if not model.predictors:
    worth = "The model ignores the predictors, and predicts the same value for every row."
elif MEAN in close or gain <= 0:
    worth = "The evidence that any method beats the mean is weak, so do not lean on this model."
elif gain > 0.9995:
    worth = "That is all but perfect. If a predictor was computed from the response, `DROP` it."
else:
    worth = f"So the model removes about {gain:.0%} of the mean's squared error."
show.answer(f"""
    When you predict {show.code(y.name)} for new rows like these, expect an RMSE of about
    {show.number(mse**0.5, 3)}, against {show.number(scores["RMSE"][MEAN], 3)} for the mean alone.
    {worth} Nine in ten held-out predictions were within {show.number(margin, 3)} of the truth.

    Our model is **{chosen}**, with {len(model.predictors):,} of the {p:,} predictors. Other folds
    may choose another method. Over our {show.count(repeats, "deal")} of folds, the RMSE ran from
    {show.number(rmse_by_repeat.min(), 3)} to {show.number(rmse_by_repeat.max(), 3)}.
""")

# %% [markdown]
# That holds for rows from the same source as yours, and it is still slightly hopeful, because each
# fold helped to train the fits by which its method was chosen. Nor does it allow for runs that you
# discard. If you try many columns or seeds and keep the best, test it on fresh rows.
#
# ## 6. Where does the model go wrong?
#
# Squared error gives great weight to a few bad misses, so it pays to look at the worst row.

# %%
share = np.mean(misses**2, axis=0) / (n * mse or 1)
worst = share.round(10).argmax()

# %% tags=["hide-input"]
numbers = X.loc[:, X.nunique() > 2]
unusual = (numbers.rank().iloc[worst] - (n + 1) / 2).abs().nlargest(3).index
values = pd.concat([y, numbers[unusual]], axis=1)
show.say(f"""
    The row predicted worst is {show.code(y.index[worst])}, with a held-out prediction of
    {show.number(honest[:, worst].mean())}. It is one row in {n:,}, and makes {share[worst]:.1%} of
    the squared error. Here is its response, with its most unusual predictors.
""")
show.table(pd.DataFrame({"This row": values.iloc[worst], "Median row": values.median()}), ",.7g")

# %% [markdown]
# Ask whether those numbers can belong together. If they cannot, the row may hold a slip, so check
# it against its source. `Hitters` has such a
# [faulty record](../labs/hitters_shrinkage.ipynb#One-faulty-record), which gives a star a single
# hit in the season. Correct a row that is wrong, but never delete one just for fitting badly.
#
# The **residuals**, which are the errors on the fitted rows, show what the model misses as a whole.

# %% tags=["hide-input"]
plots.diagnostics(model, X, y, title=f"{chosen}: residuals of {textwrap.shorten(y.name, 45)}")
show.figure(f"Diagnostic plots of the residuals of {y.name}, with the most notable rows marked.")

checks = islr6.diagnose({chosen: model}, X, y)
signs = {
    "Shapiro-Wilk p": "errors that are not normal",
    "Breusch-Pagan p": "a spread that changes with the predictors",
    "Durbin-Watson p": "errors that are alike in neighbouring rows",
}
tests = checks.table.iloc[0][list(signs)].dropna()
if len(tests):  # they assume least squares, so a shrunken model has none
    found = show.join([signs[test] for test in tests.index[tests < 0.05]], "nothing amiss")
    show.say(f"At the 5% level, the usual tests of the residuals find {found}.")

fitted = model.predict(X)
sizes = (y - fitted).abs().groupby((fitted > fitted.median()).to_numpy()).median()
if len(sizes) == 2 and gain <= 0.9995:
    show.say(f"""
        The median miss is {show.number(sizes.iloc[0], 3)} in the lower half of the fitted values,
        and {show.number(sizes.iloc[1], 3)} in the upper half.
    """)

# %% [markdown]
# A model that suits the data leaves a level, shapeless band of residuals. Otherwise:
#
# - **A bend** against the fitted values: add the square or the logarithm of a predictor to your
#   file.
# - **A funnel**, where the misses grow with the fitted values, or **a long upper tail:** try the
#   logarithm of the response, if it is positive. `Hitters` has a funnel, which the tests can miss.
# - **Waves in row order:** the rows may be sorted, or depend on each other. For a time series or
#   repeated measurements, random folds can understate the error.
#
# Go by the plots more than the tests. With many rows even a harmless departure fails a test, and
# with few a real one can pass. The [mtcars lab](../labs/mtcars_selection.ipynb) explains both.
#
# ## 7. Predict
#
# We predict the rows of `NEW_FILE`. Without one, we predict the rows of your table that have no
# response. `predictions` is those rows, with the new columns `Prediction` and `Note`.

# %%
new = study.new_rows(NEW_FILE, **NEW_OPTIONS)
predictions = study.predict(model, new)

# %% tags=["hide-input"]
if len(new):
    show.say(f"We can predict {predictions['Prediction'].count():,} of the {len(new):,} new rows.")
    shown = predictions[[predictions.columns[0], "Prediction", "Note"]].head(50 if NEW_FILE else 8)
    show.table(shown.rename(index=str).rename_axis("Row"))
else:
    show.say("There is no new row to predict. Name a file of them in `NEW_FILE`.")

# %% [markdown]
# A row with a gap in a predictor, or with a level that the model never met, has no prediction, and
# its note says why. A row is **beyond the data** if one of the model's predictors lies outside the
# range that we fitted. Its error may then be larger than we estimated.
#
# To save every row, add a cell with `predictions.to_csv("predictions.csv")`.
#
# ## Recap
#
# - Read the account of what was left out, and look at the data, before you trust any model.
# - Compare methods on the same folds, with the tuning redone inside each, and include the mean.
# - Of the methods within one standard error of the best, take the one that is easiest to explain.
# - Report the error of the whole procedure, and not the score of its luckiest method.
