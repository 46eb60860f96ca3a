# %% [markdown]
# # Your own data
#
# This notebook is a tool. Give it a table and the name of a numeric column, and it compares every
# method of the chapter, fits the one that predicts best, and says how far you can trust it.
#
# Set `FILE` and `RESPONSE` below and run all the cells. Or, in your copy of the workbook, type
#
# ```sh
# islr6 run projects/your_own_data --set FILE=houses.csv --set "RESPONSE=price (EUR)"
# ```
#
# Until you do, it predicts the salaries of the baseball players in `Hitters`. The
# [Boston lab](../labs/boston.ipynb) explains the comparison that we make here.

# %% tags=["parameters"]
FILE = None  # a CSV, TSV or .xlsx file, named from this notebook's folder
RESPONSE = "Salary"  # the column to predict
NEW_FILE = None  # rows to predict, with the same column names
SEED = 1  # for the folds

DROP = []  # columns to leave out, such as any that were computed from the response
METHOD = None  # such as "Lasso", to choose the final method yourself
BEST_SUBSET_LIMIT = 22  # with more predictors than this, best subset is skipped

# You need these only if a message asks for one. Where it says missing=["?"], set MISSING = ["?"].
MISSING = []  # further marks for a missing value
LABELS = []  # columns to read as factors, such as regions coded 1, 2, 3
KEEP = []  # columns to use although they look like row numbers, or have many gaps
SEPARATOR = None
DECIMAL = None
HEADER_ROW = None
SHEET = None
NEW_OPTIONS = {}  # the same for NEW_FILE, such as {"sheet": "2025"}

# %%
import re
import textwrap
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.columns import find_column
from islr6.r import Stream

plots.use_theme()

# %% [markdown]
# ## 1. Read the table
#
# `read_table` works out how the file was saved. If a cell could be misread, it stops and names
# the cell, since a guess would spoil everything that follows.
# [Your own data](../../docs/own-data.md), in the manual, lists what it reads and what it refuses.


# %%
OPTION = re.compile(r"\b(missing|labels|keep|separator|decimal|header_row|sheet)=")


@contextmanager
def remedies(for_new_file: bool = False):
    """Pass on a refusal. If it names options, say where this notebook takes them."""
    try:
        yield
    except ValueError as error:
        places = [
            f'{name}= is the key "{name}" of NEW_OPTIONS'
            if for_new_file
            else f"{name}= is the parameter {name.upper()}"
            for name in dict.fromkeys(OPTION.findall(str(error)))
        ]
        hint = f"\nIn this notebook, {show.join(places)}." if places else ""
        raise ValueError(f"{error}{hint}") from None


def read(file: str, **options) -> pd.DataFrame:
    shared = {"separator": SEPARATOR, "decimal": DECIMAL, "missing": MISSING}
    if options.get("sheet") is not None:
        options["sheet"] = str(options["sheet"])  # it may be a year, typed without quotes
    return islr6.read_table(str(file), row_numbers=True, **shared | options)


# %%
with remedies():
    if FILE is None:
        table = islr6.load("Hitters")
    else:
        table = read(FILE, header_row=HEADER_ROW, sheet=SHEET, labels=LABELS)
    response = find_column(table, RESPONSE)
    dropped = [name for name in (find_column(table, each) for each in DROP) if name != response]
    usable, rows_left_out, screened_out = islr6.screen(table.drop(columns=dropped), response, KEEP)

columns_left_out = pd.concat([pd.Series("named in DROP", dropped, dtype=object), screened_out])
X, y = islr6.design(usable, response)
n, p = X.shape

# %%
if n < 10:
    raise ValueError(
        f"Comparing methods takes at least 10 complete rows, and the table has {n}. Add rows"
        + (", or name columns with missing values in DROP." if len(rows_left_out) else ".")
    )
if y.nunique() == 1:
    raise ValueError(f"{response!r} is the same in every usable row. Choose another RESPONSE.")

source = "Hitters" if FILE is None else Path(str(FILE)).name
coding = f"""With a 0/1 column for each level of a factor but the first, that makes
    {show.count(p, "predictor")}."""
show.say(f"""
    {show.code(source)} has {len(table):,} rows and {table.shape[1]:,} columns. We use {n:,} rows,
    and predict {show.code(response)} from {show.count(usable.shape[1] - 1, "column")}.
    {coding if "factors" in X.attrs else ""}
""")

# %% [markdown]
# ### What was left out, and why
#
# Dates, identifiers and constants cannot be predictors as they stand, so `screen` leaves them out.
# So it does a column whose gaps would cost most of the rows. Then it leaves out each row that still
# has a gap. Nothing is filled in. Rows go by their names if the file has an unnamed first column,
# and otherwise by the numbers that an editor or a spreadsheet shows.


# %%
def account(reasons: pd.Series, noun: str, variable: str) -> None:
    """List what was left out by reason, in full unless that would fill pages."""
    groups = sorted(reasons.groupby(reasons.to_numpy()), key=lambda group: -len(group[1]))
    most, most_reasons = (150, 150) if len(reasons) <= 150 else (8, 25)
    lines = [
        f"**{show.count(len(reasons), noun)} left out.**" if groups else f"No {noun} is left out."
    ]
    for reason, group in groups[:most_reasons]:
        rest = [f"{len(group) - most:,} more"] if len(group) > most else []
        members = show.join([*map(show.code, group.index[:most]), *rest])
        lines.append(f"- {show.code(reason)} ({show.count(len(group), noun)}): {members}")
    if others := sum(len(group) for _, group in groups[most_reasons:]):
        lines.append(f"- {show.count(others, noun)} with other reasons")
    if len(reasons) > most:
        lines.append(f"The variable `{variable}` lists every one, with its reason.")
    show.say("\n\n".join(lines))


account(columns_left_out, "column", "columns_left_out")
account(rows_left_out, "row", "rows_left_out")

# %% [markdown]
# Read that account before you go on. If the rows with gaps differ from the rest, our results hold
# only for the rest. If one column costs you many rows, try naming it in `DROP`.
#
# ## 2. Look at the data
#
# Check that each column was read as you meant it. A code such as a postcode passes for a number,
# until you name it in `LABELS`. So does a 999 that stands for "unknown", until it is in `MISSING`.


# %%
def describe(column: pd.Series) -> dict:
    if column.dtype.kind in "fiu":
        return {"Lowest": column.min(), "Median": column.median(), "Highest": column.max()}
    counts = column.value_counts(sort=False).sort_index().loc[lambda count: count > 0]
    levels = [f"{level} ({count:,})" for level, count in counts.head(8).items()]
    return {"Levels (rows)": ", ".join(levels) + f" and {len(counts) - 8} more" * (len(counts) > 8)}


order = [response, *usable.columns.drop(response)]
summary = pd.DataFrame([describe(usable[name]) for name in order], pd.Index(order, name="Column"))
show.table(summary.head(30), ".7g")
if len(summary) > 30:
    show.say(f"These are the first 30 of {len(summary):,} columns. `summary` holds them all.")


# %%
def label(name: str) -> str:
    return plots.literal(textwrap.fill(name, 26))


correlation = X.loc[:, X.nunique() > 1].corrwith(y)
strongest = correlation.abs().round(10).nlargest(5).index
shape = (2, 3) if len(strongest) > 2 else (1, len(strongest) + 1)
fig = plt.figure(figsize=(7.5, 0.3 + 2.4 * shape[0]))
ax = fig.add_subplot(*shape, 1, title="The response", xlabel=label(response), ylabel="Rows")
ax.hist(y, "sturges")
for place, name in enumerate(strongest, 2):
    ax = fig.add_subplot(*shape, place, xlabel=label(name), ylabel=label(response))
    ax.plot(X[name], y, "o", ms=3.5, mew=0, alpha=min(0.7, 8 / n**0.5))
    ax.set(title=f"r = {correlation[name]:.2f}".replace("-", "−"))
    if X[name].isin([0, 1]).all():
        ax.set(xticks=[0, 1], xlim=(-0.5, 1.5))
for ax in fig.axes:
    ax.tick_params("x", labelrotation=35 * (max(map(abs, ax.get_xlim())) >= 1000))
show.figure(f"A histogram of {response}, and its scatter plots against {show.join(strongest)}.")

# %% [markdown]
# Beside the response are the predictors with the strongest correlation $r$. Look for curves, for
# stray points and for a long tail in the response: every method here fits a linear model by squared
# error, and none will mend those for you. Look, too, for a predictor that is too good. One that
# was computed from the response, or that you will not know when you predict, belongs in `DROP`.
#
# The plots choose nothing. Every predictor goes into the comparison.
#
# ## 3. Compare the methods
#
# We use nested cross-validation. Each outer fold is put aside in turn, and each method is tuned on
# inner folds of the remaining rows before it predicts that fold. All methods get the same folds.
# The baseline ignores the predictors and predicts **the mean alone**: a method that cannot beat it
# has found nothing.

# %%
MEAN = "The mean alone"
methods = {MEAN: lambda X, y: islr6.forward(X, y, max_size=0).at(0), **islr6.METHODS}
if METHOD not in (None, *methods):
    raise ValueError(f"METHOD must be None or one of {', '.join(methods)}, not {METHOD!r}.")

skipped = {}
if p > BEST_SUBSET_LIMIT:
    del methods["Best subset"]
    skipped["Best subset"] = (
        f"An exact search of {p:,} predictors in every inner fold could take very long. "
        f"The limit, `BEST_SUBSET_LIMIT`, is {BEST_SUBSET_LIMIT}"
    )

# %%
K = 10 if n * p <= 50_000 else 5  # a large table needs fewer folds, and is slower
folds = Stream(SEED).folds(n, K)
result = islr6.compare(methods, X, y, folds, inner_folds=K, seed=SEED, skip_refusals=True)
for name, refusal in result.skipped.items():
    skipped[name] = f"It cannot be fitted to a fold's training rows. {refusal.partition('. ')[0]}"

scores = result.table().rename_axis("Method")
scores.insert(0, "RMSE", np.sqrt(scores["CV MSE"]))
show.say(f"There are {K} outer folds, each with {K} inner folds. The best method comes first.")
show.table(scores)
reasons = [f"- **{name} is skipped.** {reason}." for name, reason in skipped.items()]
show.say("\n".join(reasons) or "No method is skipped.")

# %% [markdown]
# `RMSE` is the square root of the MSE, so it is in the units of the response. `Difference` is a
# method's MSE less that of the best. Its standard error comes from pairing the two methods fold by
# fold, and it is the one to use when you ask which is better.

# %%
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
show.figure("Each method's nested CV error less that of the best, with one and two SEs.")


# %%
def called(method: str) -> str:
    return method.lower() if method == MEAN else method


if MEAN in close:
    verdict = "**No method clearly beats the mean alone.**"
else:
    verdict = f"Its MSE is {gap[MEAN] / result.mse[MEAN]:.1%} below that of the mean alone."
rivals = show.join(map(called, close.drop(result.best)), "no other method")
show.say(f"""
    The lowest error belongs to **{called(result.best)}**. {verdict} Within two standard errors of
    the lowest, and so hard to tell from it: {rivals}.
""")

# %% [markdown]
# ## 4. The model
#
# We take the method with the lowest error, provided that it beats the mean alone by more than one
# standard error. Otherwise we keep the mean. If several are close and you prefer one, perhaps
# because it uses few predictors, name it in `METHOD`. We then tune it on all the rows.


# %%
def choose(comparison) -> str:
    lead, se = comparison.table().loc[MEAN, ["Difference", "SE of difference"]]
    # A lead that comes from one fold alone can equal its SE exactly, and that is not "more".
    return METHOD or (comparison.best if lead > se * (1 + 1e-9) else MEAN)


if METHOD in skipped:
    raise ValueError(f"METHOD cannot be {METHOD!r}, which was skipped. {skipped[METHOD]}.")
chosen = choose(result)
final = islr6.PathCV(methods[chosen], cv=folds).fit(X, y)
model, cv = final.model_, final.cv_

# %%
if cv is None:
    show.say(f"The method is **{called(chosen)}**. It has nothing to tune, so there is no curve.")
else:
    ax = plots.cv_curve(cv, units="squared units of the response")
    if cv.mse.max() > 10 * cv.mse.min() > 0:  # or the high points would flatten the low
        ax.set(ylim=(0.6 * cv.mse.min(), 3 * min(cv.mse.max(), 30 * cv.mse.iloc[0])), yscale="log")
    show.figure(
        f"{chosen}: cross-validated error against the tuning value, with its minimum marked."
    )
    tuning = {
        "lambda": "λ",
        "size": "the number of predictors",
        "components": "the number of components",
    }
    show.say(f"""
        The method is **{chosen}**. Its curve is lowest where {tuning[cv.path.tuning]} is
        {show.number(cv.best)}, and that is the model we fit. The one-SE rule marks the simplest
        model whose error is within one standard error of that lowest point.
    """)

# %%
per_sd = model.standardised[model.predictors]
coefficients = pd.DataFrame({"Coefficient": model.nonzero, "Per SD": per_sd}, model.nonzero.index)
largest = per_sd.abs().rank(method="first", ascending=False) <= 40
show.table(coefficients.loc[["Intercept", *per_sd.index[largest]]].rename_axis("Term"))
if not largest.all():
    show.say(f"These are the 40 largest of {len(per_sd):,} slopes. `coefficients` holds them all.")
if len(per_sd) > 1:
    plots.slopes(model)
    show.figure("The model's coefficients per standard deviation of each predictor, largest first.")

# %% [markdown]
# A coefficient is the change in the prediction when its predictor rises by one unit and the others
# stay fixed. For a level of a factor, it is the change from the levels that have no term. `Per SD`
# is the change for one standard deviation, which lets you compare predictors in different units.
#
# These describe a prediction rule, not causes. Correlated predictors can stand in for each other,
# so one that is small or absent here may still matter.
#
# ## 5. Check the residuals

# %%
plots.diagnostics(model, X, y, title=f"{chosen}: residuals of {textwrap.shorten(response, 45)}")
show.figure(f"Diagnostic plots of the residuals of {response}, with the most notable rows marked.")

checks = islr6.diagnose({chosen: model}, X, y)
show.table(checks.table.dropna(axis=1), dict.fromkeys(checks.table.columns[1:], ".3f"))
signs = {
    "Shapiro-Wilk p": "errors that are not normal",
    "Breusch-Pagan p": "a spread that changes with the predictors",
    "Durbin-Watson p": "errors that are alike in neighbouring rows",
}
tests = checks.table.iloc[0][list(signs)].dropna()
found = show.join([signs[test] for test in tests.index[tests < 0.05]], "nothing amiss")
findings = [f"At the 5% level, the tests find {found}."] if len(tests) else []
show.say(" ".join(findings + checks.notes[chosen]))

# %% [markdown]
# The $R^2$ in that table is measured on the rows that were fitted, so it flatters the model. A
# p-value of 0.000 is one below 0.0005, and with many rows even a harmless departure gives that.
# The plots tell you what to try next.
#
# - **A bend** in the residuals against the fitted values: add the square or the logarithm of a
#   predictor to your file.
# - **A funnel, or a long upper tail:** try the logarithm of the response, if it is positive.
# - **A marked row far from the rest:** check it for a slip, but do not delete it for fitting badly.
# - **Waves in row order,** or a Durbin-Watson statistic well below 2: the rows may be sorted, or
#   depend on each other. For a time series or repeated measurements, random folds can understate
#   the error.
#
# ## 6. How large will the errors be?
#
# The winner's score is a little too kind, since it won partly by luck. So we cross-validate the
# choice of method too: for each outer fold, we choose by the scores of the other folds, and take
# that method's predictions. This needs no new fits. It is not quite a third level of nesting,
# because this fold's rows helped to train the fits behind those scores. If you set `METHOD`,
# there is no choice to test, and we report that method's own error.

# %%
predicted = []
for k in range(K):
    splits, others = (each[:k] + each[k + 1 :] for each in (result.splits, result.predicted))
    choice = choose(replace(result, splits=splits, predicted=others))
    predicted.append(result.predicted[k][:, result.candidates == choice])

recipe = replace(result, candidates=pd.Index(["Recipe"]), predicted=predicted)
mse, mse_se, held_out = recipe.mse.item(), recipe.se.item(), recipe.predictions["Recipe"].to_numpy()
margin = np.quantile((y - held_out).abs(), 0.9, method="inverted_cdf")

# %% tags=["answer"]
gain = 1 - mse / result.mse[MEAN]
if not model.predictors:
    worth = "The model ignores the predictors, and predicts the same value for every row."
elif MEAN in close or gain <= 0:
    worth = "The evidence that any method beats the mean is weak, so do not lean on this model."
elif gain > 0.9995:
    worth = "That is all but perfect. If a predictor was computed from the response, `DROP` it."
else:
    worth = f"The model removes about {gain:.1%} of the mean's squared error."
show.answer(f"""
    To predict {show.code(response)}, use **{called(chosen)}**, with
    {show.count(len(model.predictors), "predictor")} out of {p:,}. On new rows like these,
    expect an RMSE of about {show.number(mse**0.5)} (an MSE of {show.number(mse)}, with a standard
    error of {show.number(mse_se)}). The mean alone has an RMSE of
    {show.number(scores["RMSE"][MEAN])}. {worth}
    Nine in ten held-out predictions were within {show.number(margin)} of the truth.
""")

# %% [markdown]
# That holds for rows that come from the same source as yours. It does not allow for the runs you
# discard: if you try many columns, seeds or methods and keep the best, test it on fresh rows.
#
# ## 7. Predict
#
# We predict the rows of `NEW_FILE`. Without one, we predict the rows of your table that have no
# response. A row with a gap in a predictor, or with a level that the model never met, gets a reason
# in place of a prediction.

# %%
inputs = usable.drop(columns=response)
factors = [name for name in inputs if inputs[name].dtype.kind not in "fiub"]
if NEW_FILE is None:
    new = table[table[response].isna()]
else:
    options = {"labels": factors, "header_row": 1 if inputs.shape[1] == 1 else None}
    with remedies(for_new_file=True):
        new = read(NEW_FILE, **options | NEW_OPTIONS)
    if lacking := [name for name in inputs if name not in new]:
        raise ValueError(f"NEW_FILE lacks {show.join(map(repr, lacking))}. Add, or use DROP.")

# %%
faults = {}
for name in inputs:
    absent = (new[name].isna() | new[name].isin([np.inf, -np.inf])).to_numpy(bool)
    faults[f"no value for {name}"] = absent
    if name in factors:
        faults[f"a new level of {name}"] = ~absent & ~new[name].isin(set(inputs[name])).to_numpy()
faults = pd.DataFrame(faults)
ready = ~faults.to_numpy().any(axis=1)
why = ["; ".join(faults.columns[row]) for row in faults.to_numpy()[~ready]]
not_predicted = pd.Series(why, new.index[~ready], dtype=object)

# %%
if ready.any():
    X_new = islr6.design_new_rows(new[ready], usable, response)
    predictions = model.predict(X_new).to_frame("Prediction")
    beyond = (X_new.lt(X.min()) | X_new.gt(X.max()))[model.predictors].to_numpy(bool).any(axis=1)
    predictions["Beyond the data"] = beyond
    show.say(f"""
        We predict {show.code(response)} for {show.count(len(X_new), "row")}. A row is beyond the
        data if one of the model's predictors is outside the range that we fitted, and its error
        may then be larger than we estimated. That applies to {beyond.sum() or "none"} of them.
    """)
else:
    predictions = pd.DataFrame(
        {"Observed": y, "Held-out prediction": held_out, "Error": y - held_out}
    )
    show.say("There is no new row that we can predict, so here are the held-out predictions.")

# %%
most = 100 if NEW_FILE and ready.any() else 10
show.table(predictions.head(most).rename(index=str).rename_axis("Row"))
if len(predictions) > most:
    show.say(
        f"These are the first {most} of {len(predictions):,} rows. `predictions` holds them all."
    )
if len(not_predicted):
    account(not_predicted, "new row", "not_predicted")

# %% [markdown]
# To save them, add a cell with `predictions.to_csv("predictions.csv")`.
#
# Before you rely on the model, run the notebook with another `SEED`. If the winner changes but the
# error hardly does, the methods are as good as each other on your data, and you may as well take
# the one that is easiest to explain.
