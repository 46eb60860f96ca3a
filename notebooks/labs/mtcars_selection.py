# %% [markdown]
# # mtcars: diagnostics, filters and stepwise selection
#
# What makes a car thirsty? `mtcars` gives the fuel economy of 32 cars of 1973–74, with ten facts
# about each. That is few rows for so many predictors, and the predictors overlap heavily, so
# reasonable ways of choosing among them give different answers.
#
# You will fit the full model and check its assumptions, then choose predictors by three filters and
# by stepwise rules. You need to know least squares with its $t$ and $F$ tests, and AIC from
# [Hitters: subset selection](hitters_subsets.ipynb). Every method here is free of chance, so there
# is no seed to set. The demonstrations with noise fix their own.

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

# %% [markdown]
# ## The data
#
# The response is `mpg`, miles per US gallon, so more is better. The engine is described by `cyl`
# (cylinders), `disp` (size), `hp` (power), `carb` (carburettors) and `vs` (0 if V-shaped, 1 if
# straight), and the drive by `drat` (axle ratio), `gear` (gears) and `am` (1 if manual). `wt` is
# weight in thousands of pounds, and `qsec` is the time for a quarter of a mile. We treat all ten as
# numbers. The [data page](../../data/README.md) has the source.

# %%
cars = islr6.load("mtcars")
X, y = islr6.design(cars, "mpg")
n, p = X.shape

show.table(cars.head(3), "g")

# %% [markdown]
# ## 1. The full model
#
# Fit `mpg` on all ten predictors by least squares. Interpret the slope of `wt`, the $t$ test of
# each slope, and the $F$ test of all the slopes together.

# %% [markdown] tags=["solution"]
# statsmodels gives the standard errors and tests. Each $t$ is an estimate over its standard error.


# %% tags=["solution"]
def ols(names):
    return OLS(y, X[list(names)].assign(Intercept=1.0)).fit()


fit = ols(X.columns)
summary = {"Estimate": fit.params, "SE": fit.bse, "t": fit.tvalues, "p-value": fit.pvalues}
show.table(pd.DataFrame(summary).loc[["Intercept", *X.columns]])

# %% [markdown] tags=["solution"]
# A slope compares cars that differ in one predictor and agree in all the others. Its $t$ test asks
# whether that predictor adds anything *to the other nine*. So look at how much the predictors say
# about one another.

# %% tags=["solution"]
below = cars.corr().iloc[1:, :-1]
above = np.triu(np.ones(below.shape, bool), k=1)

ax = plt.subplots(figsize=(7.5, 4.2))[1]
looks = {"cmap": "RdBu", "vmin": -1, "vmax": 1, "cbar_kws": {"label": "Correlation"}}
sns.heatmap(below, mask=above, annot=True, fmt=".2f", ax=ax, **looks).grid(False)
ax.tick_params("y", labelrotation=0)
show.figure("Correlations among mpg and the ten predictors. Many are strong.")

# %% [markdown] tags=["solution"]
# `cyl`, `disp`, `hp` and `wt` all measure how big a car is. Take any one away, and the others
# stand in for it.

# %% tags=["answer"]
slope_p = fit.pvalues[X.columns]
show.answer(f"""
    With the other nine predictors fixed, another 1,000 pounds goes with {-fit.params["wt"]:.3f}
    fewer miles per gallon. The intercept, {fit.params["Intercept"]:.2f}, describes a car with no
    weight and no engine, and means nothing by itself. Together the predictors clearly matter: R² is
    {fit.rsquared:.3f}, and F = {fit.fvalue:.2f} has p = {fit.f_pvalue:.2e}. Yet the smallest
    p-value of any one slope is {slope_p.min():.4f}, for {show.code(slope_p.idxmin())}. The
    predictors overlap so much that the data cannot say which of them deserves the credit.
""")

# %% [markdown]
# ## 2. Do its assumptions hold?
#
# The $t$ and $F$ tests assume a linear mean, and errors that are normal, independent and of one
# variance. Check the full model with residual plots, and with the Shapiro-Wilk, Breusch-Pagan
# (studentised) and Durbin-Watson (exact, one-sided) tests. Measure the predictors' overlap by their
# variance inflation factors (VIFs).

# %% [markdown] tags=["solution"]
# We never see the errors, so we look at the residuals $e_i = y_i - \hat y_i$. A row's **leverage**
# $h_i$ is the weight that its own response has in its fitted value. A row with unusual predictors
# has high leverage and pulls the fit towards itself, so its residual has the smaller variance
# $\sigma^2(1 - h_i)$. The **standardised residual** $e_i / (\hat\sigma\sqrt{1 - h_i})$ corrects for
# that. **Cook's distance** measures how far the whole fit moves when the row is left out.

# %% tags=["solution"]
full = islr6.least_squares(X, y)

plots.diagnostics(full, X, y, title="The full model", units="mpg")
show.figure("Seven residual plots for the full model. Residuals against fitted values form a U.")

# %% [markdown] tags=["solution"]
# The dashed curves follow the local trend. *Scale-location* plots the residuals' size, whatever
# their sign. The *Q-Q plot* sets the sorted residuals against those expected of a normal sample.
#
# | Panel | Checks | If all is well | Here |
# |:--|:--|:--|:--|
# | Observed and fitted | The fit | Points along the diagonal | Close to it |
# | Residuals and fitted | A linear mean | A level band | A U: the fit is too low at both ends |
# | Scale-location | One variance | A level trend | It rises a little |
# | Q-Q, histogram | Normal errors | A line, a bell | Nearly a line; a slight right skew |
# | Leverage | Influence | No row far right and far from 0 | Two cars are, and they sway the fit |
# | Row order | Independence | No long runs of one sign | Short runs, as chance might give |
#
# The eye finds patterns in any 32 points, so we add tests. In each, a small p-value counts against
# the assumption.
#
# - **Shapiro-Wilk** measures how straight the Q-Q plot is.
# - **Breusch-Pagan** regresses $e_i^2$ on the predictors. If the variance is constant, $nR^2$ of
#   that regression is roughly $\chi^2_p$.
# - **Durbin-Watson** is $\sum (e_i - e_{i-1})^2 / \sum e_i^2$. It is near 2 for independent errors,
#   and lower when neighbouring rows err alike. How near depends on the predictors, so read its
#   p-value. These rows are not in time order, so it can only find a likeness between neighbours in
#   the list.
#
# The **variance inflation factor** (VIF) of predictor $j$ is $1/(1 - R_j^2)$, where $R_j^2$ comes
# from regressing it on the other predictors. It is the factor by which the overlap multiplies the
# variance of $\hat\beta_j$. A common rule of thumb worries above 5 or 10.

# %% tags=["solution"]
checks = islr6.diagnose({"Full": full}, X, y)
vif = checks.vif["Full"].sort_values(ascending=False)

show.table(checks.table)
show.table(vif.to_frame("VIF").T, ".2f")

# %% tags=["answer"]
tests = checks.table.loc["Full", ["Shapiro-Wilk p", "Breusch-Pagan p", "Durbin-Watson p"]]
verdict = "At least one test rejects" if tests.min() < LEVEL else "No test rejects"
show.answer(f"""
    Shapiro-Wilk gives p = {tests.iloc[0]:.4f} and Breusch-Pagan p = {tests.iloc[1]:.4f}.
    Durbin-Watson is {checks.table.loc["Full", "Durbin-Watson"]:.3f}, with p = {tests.iloc[2]:.4f}.
    {verdict} at {LEVEL}. But with {n} rows the tests can miss a good deal, and none is aimed at
    the curve that the plot of residuals against fitted values suggests. The overlap, or
    *collinearity*, breaks no assumption, but it costs precision: {show.names(vif.index[vif > 10])}
    have VIFs over 10, and the standard error of {show.code(vif.index[0])} is
    {vif.iloc[0] ** 0.5:.2f} times what it would be without overlap.
""")

# %% [markdown]
# ## 3. A correlation filter
#
# A **filter** scores each predictor on its own, keeps the high scorers, and only then fits a model.
# Keep the predictors whose correlation with `mpg` exceeds `MIN_CORRELATION` in size, and fit least
# squares on them.


# %% tags=["solution"]
def plot_scores(scores, kept, label):
    scores, ax = scores.sort_values(), plt.subplots(figsize=(7.5, 2.8))[1]
    ax.barh(scores.index, scores, color=np.where(scores.index.isin(kept), plots.BLUE, plots.GREY))
    ax.set(xlabel=label)
    ax.grid(False, axis="y")
    return ax


r = X.corrwith(y)
models = {"Full": full, "Correlation": filters.by_correlation(X, y, MIN_CORRELATION)}

ax = plot_scores(r.abs(), models["Correlation"].predictors, "Size of the correlation with mpg")
ax.axvline(MIN_CORRELATION, color=plots.INK, linestyle="--")
show.figure("Each predictor's absolute correlation with mpg. Those past the threshold are blue.")

# %% [markdown] tags=["solution"]
# The blue predictors pass. The best scorers are the measures of size that we met above. A filter
# never compares one predictor with another, so it cannot notice that they repeat each other.

# %% tags=["solution"]
show.models({"Correlation filter": models["Correlation"]})

# %% tags=["answer"]
model, top = models["Correlation"], r.abs().idxmax()
flipped = [name for name in model.predictors if model.coef[name] * r[name] < 0]
show.answer(f"""
    The filter keeps {show.names(model.predictors)}. The strongest correlation is that of
    {show.code(top)}, {r[top]:.4f}. The fit has intercept {model.coef["Intercept"]:.2f} and R²
    {model.r2:.3f}. Overlap can give a slope the opposite sign to its predictor's correlation, and
    here it does so for {show.names(flipped, "none of them")}.
""")

# %% [markdown]
# ## 4. Filters by $t$ and $F$ tests
#
# Regress `mpg` on each predictor alone. Keep those whose $t$ test is significant at `LEVEL`, then
# those whose $F$ test is. Why do the two filters agree?

# %% tags=["solution"]
alone = {name: ols([name]) for name in r.abs().sort_values(ascending=False).index}
single = pd.DataFrame(
    [(r[k], f.tvalues[k], f.pvalues[k], f.fvalue, f.f_pvalue) for k, f in alone.items()],
    index=list(alone),
    columns=["r", "t", "p of t", "F", "p of F"],
)
show.table(single, {"p of t": ".2e", "p of F": ".2e"})

# %% [markdown] tags=["solution"]
# The p-values are identical. With one predictor, write $S = \sum (x_i - \bar x)^2$. The slope is
# $\hat\beta = r\sqrt{\mathrm{TSS}/S}$, its standard error is $\hat\sigma/\sqrt S$, and
# $\mathrm{RSS} = (1 - r^2) \mathrm{TSS} = (n - 2)\hat\sigma^2$. So
#
# $$
# t^2 = \frac{\hat\beta^2 S}{\hat\sigma^2} = \frac{(n-2) r^2}{1 - r^2}
# = \frac{\mathrm{TSS} - \mathrm{RSS}}{\mathrm{RSS}/(n-2)} = F.
# $$
#
# The square of a $t_{n-2}$ variable has the $F_{1,n-2}$ distribution, so these are one test. And
# $t^2$ rises with $r^2$, so it is the correlation filter again. Solving for $r$ turns the critical
# value $t_c$ into the threshold $\lvert r \rvert \gt t_c / \sqrt{t_c^2 + n - 2}$.

# %% tags=["solution"]
assert np.allclose(single["t"] ** 2, single["F"])
critical = stats.t.isf(LEVEL / 2, n - 2)
threshold = critical / np.sqrt(critical**2 + n - 2)

models["t or F test"] = filters.by_t_test(X, y, LEVEL)
assert models["t or F test"].predictors == filters.by_correlation(X, y, threshold).predictors

# %% tags=["answer"]
passed = len(models["t or F test"].predictors)
kept = "every predictor: we are back at the full model" if passed == p else f"{passed} of the {p}"
show.answer(f"""
    With one predictor F = t², so the two tests are the same. At level {LEVEL} both keep whatever
    has a correlation over {threshold:.3f} in size, which is {kept}. To matter alone is one thing,
    and to add to the others is another.
""")

# %% [markdown]
# ## 5. A mutual-information filter
#
# Correlation sees only straight lines. **Mutual information** sees any dependence. It compares the
# joint density of $x$ and $y$ with the product of their own densities, and is zero only when the
# two are independent:
#
# $$
# I(x; y) = \mathrm{E} \log \frac{f(x, y)}{f(x) f(y)}.
# $$
#
# Estimate it for each predictor by averaging the logarithm over the rows. For each $f$, average $n$
# normal densities, one centred on each row, whose standard deviation is $n^{-1/6}$ times the
# variable's (divisor $n$). For $f(x, y)$, multiply a row's two densities before averaging.
#
# Fit least squares on the top `INFORMATION_SIZE` predictors, and also on the choice of a published
# information filter: `cyl`, `disp`, `hp`, `drat`, `wt` and `qsec`.

# %% [markdown] tags=["solution"]
# This is a **kernel** estimate. It puts a small bell on every point, so cars with *nearly* the same
# `mpg` count as alike. That is what a continuous response needs. Another common estimator,
# scikit-learn's `mutual_info_regression`, counts nearest neighbours and adds random noise to break
# ties. These data are full of ties, so we prefer kernels, which need no such luck.
#
# The kernels' width is still a choice, and $n^{-1/6}$ is only the usual rule for two dimensions.
# For a yardstick, we also score 200 columns of pure noise.

# %% tags=["solution"]
information = filters.mutual_information(X, y).sort_values(ascending=False)
noise = Stream(1).rnorm(n * 200).reshape((n, 200), order="F")
noise_level = filters.mutual_information(noise, y).quantile(0.95)
models["Information"] = filters.by_information(X, y, INFORMATION_SIZE)

ax = plot_scores(information, models["Information"].predictors, "Mutual information (nats)")
ax.axvline(noise_level, color=plots.INK, linestyle="--", label="95th percentile of noise")
ax.legend(loc="lower right")
show.figure("Mutual information of each predictor with mpg. The four measures of size lead.")

# %% [markdown] tags=["solution"]
# The four measures of size lead again. The rest are close together, and not far from the dashed
# line, which one column of noise in twenty passes. We should not trust their order.

# %% tags=["solution"]
models["Published"] = islr6.least_squares(X[["cyl", "disp", "hp", "drat", "wt", "qsec"]], y)
show.models({name: models[name] for name in ["Information", "Published"]})

# %% tags=["answer"]
ranked = [f"{show.code(name)} ({score:.3f})" for name, score in information.items()]
show.answer(f"""
    The filter keeps {show.join(ranked[:INFORMATION_SIZE])}, and its fit has R²
    {models["Information"].r2:.3f}. The published six have R² {models["Published"].r2:.3f}. They
    include `qsec`, which our estimate ranks {information.index.get_loc("qsec") + 1} of {p}.
""")

# %% [markdown] tags=["solution"]
# ### Trap: counting each value of mpg as a class
#
# For two *categorical* variables, mutual information can be had from counts, as
# $H(x) + H(y) - H(x, y)$, where $H = -\sum q \log q$ over the shares $q$ of the classes. It is
# tempting to feed numbers to that formula. Try it, with one column of noise among the predictors.


# %% tags=["solution"]
def entropy(*columns):
    return stats.entropy(np.unique(np.column_stack(columns), axis=0, return_counts=True)[1])


candidates = X.assign(noise=noise[:, 0])
by_counts = candidates.apply(lambda x: entropy(x) + entropy(y) - entropy(x, y))
scores = {
    "Distinct values": candidates.nunique(),
    "By counts": by_counts,
    "By kernels": filters.mutual_information(candidates, y),
}
show.table(pd.DataFrame(scores).sort_values("By counts", ascending=False))

# %% [markdown] tags=["solution"]
# The noise wins, and `qsec`, the weakest predictor by correlation, comes next. When all of a
# column's values differ, each one picks out a single car and so "predicts" its `mpg`. Then
# $H(x, y) = H(x)$, and the score is $H(y)$, the most that any column can get. Counting rewards a
# predictor for having many distinct values. The kernel estimate puts the noise last.

# %% [markdown]
# ## 6. Stepwise selection by AIC
#
# Unlike a filter, stepwise selection judges each predictor beside those already in. At each step,
# make the one move that lowers $\mathrm{AIC} = n\log(\mathrm{RSS}/n) + 2(k+1)$ most, and stop when
# none does. Go forward from the empty model, both ways from the empty model, and backward from the
# full model. Do the searches agree?

# %% tags=["solution"]
forward, both, backward = (islr6.step(X, y, way) for way in ["forward", "both", "backward"])
models |= {"Forward AIC": forward, "Backward AIC": backward}
assert both.trace["move"].equals(forward.trace["move"])

for name, search in {"Forward, or both ways": forward, "Backward": backward}.items():
    show.table(search.trace.rename_axis(f"{name}: step"), {"RSS": ".1f", "AIC": ".2f"})

# %% [markdown] tags=["solution"]
# Going both ways allows a predictor to leave again. Here none does, so that search makes the same
# moves as the forward one. With only ten predictors we can also find the best subset of each size,
# and see what each search missed.

# %% tags=["solution"]
best_aic = islr6.aic(islr6.best_subset(X, y))

ax = plots.curves(best_aic.iloc[1:].to_frame("Best subset"), "AIC", mark_best=False)
ax.lines[0].set(label="Best subset", color=plots.GREY, linewidth=6, marker="")
for name, search, style in [("Forward", forward, "s-"), ("Backward", backward, "o--")]:
    walk = search.trace.query("size > 0")
    (line,) = ax.plot(walk["size"], walk["AIC"], style, label=name)
    ax.plot(*walk[["size", "AIC"]].iloc[-1], "o", ms=13, mfc="none", color=line.get_color())
ax.legend(loc="upper center")
show.figure("AIC by size along the forward and backward searches, beside the best subsets.")

# %% [markdown] tags=["solution"]
# The rings mark where the searches stop: both at three predictors, but at different models. To get
# from one to the other takes two swaps, which a search of one step at a time does not look for.

# %% tags=["solution"]
show.models({"Forward, or both ways": forward, "Backward": backward})
assert np.isclose(backward.trace["AIC"].iloc[-1], best_aic.min())

# %% tags=["answer"]
forward_aic, backward_aic = forward.trace["AIC"].iloc[-1], backward.trace["AIC"].iloc[-1]
show.answer(f"""
    They do not. Forward and both ways end at {show.names(forward.predictors)}, with AIC
    {forward_aic:.2f}. Backward ends at {show.names(backward.predictors)}, with AIC
    {backward_aic:.2f}, the lowest of all {2**p:,} subsets. A gap of
    {forward_aic - backward_aic:.1f} is less than the price of one coefficient, so the data support
    two different stories about equally well.
""")

# %% [markdown]
# ## 7. Stepwise selection by p-value
#
# An older rule uses tests. From the empty model, add the predictor with the smallest p-value if
# that is under `P_TO_ENTER`, and drop any whose p-value has risen over `P_TO_LEAVE`. Where does it
# stop, and how does it relate to AIC?

# %% tags=["solution"]
by_p = models["Stepwise p"] = islr6.step_by_p(X, y, enter=P_TO_ENTER, leave=P_TO_LEAVE)
show.table(by_p.trace, {"RSS": ".1f", "p-value": ".2e"})
show.models({"Stepwise p": by_p})

# %% [markdown] tags=["solution"]
# Among additions, the smallest p-value belongs to the lowest RSS, so this rule and AIC favour the
# same candidate. They differ in when to stop. AIC accepts a $k$th predictor if
# $\mathrm{RSS}_{k-1}/\mathrm{RSS}_k \gt e^{2/n}$. That predictor's $F$ statistic is
# $(n-k-1)(\mathrm{RSS}_{k-1}/\mathrm{RSS}_k - 1)$, so AIC is an $F$ test too, with the critical
# value $(n-k-1)(e^{2/n} - 1)$.

# %% tags=["solution"]
spare = n - 3 - 1  # residual degrees of freedom with a third predictor
aic_level = stats.f.sf(spare * np.expm1(2 / n), 1, spare)
hp_p = ols(forward.predictors).pvalues["hp"]

# %% tags=["answer"]
show.answer(f"""
    It chooses {show.names(by_p.predictors)}, with intercept {by_p.coef["Intercept"]:.2f}. AIC is a
    test in disguise: it admits a third predictor at any p-value under {aic_level:.3f}. Beside `wt`
    and `cyl`, `hp` has p = {hp_p:.3f}, which is enough for AIC
    {"and also" if hp_p < P_TO_ENTER else "but not"} for a threshold of {P_TO_ENTER}.
""")

# %% [markdown]
# ## 8. The models side by side
#
# Repeat the checks of part 2 on every selected model, in one table. Test each for a curve too: add
# the square of its fitted values as a predictor, and take that slope's p-value. What has selection
# mended?

# %% tags=["solution"]
checks = islr6.diagnose(models, X, y)

show.table(checks.table)
show.table(checks.vif.rename_axis("VIF"))

# %% [markdown] tags=["solution"]
# The filters keep predictors that overlap, and their VIFs stay high. The stepwise rules pass over a
# predictor that repeats one already in, and theirs are lower. The tests know nothing of the
# selection, so read their p-values as a guide to where to look.
#
# Here are the plots for one selected model. To see another's, set `MODEL_TO_PLOT` to its name in
# the table.

# %% tags=["solution"]
plots.diagnostics(models[MODEL_TO_PLOT], X, y, title=MODEL_TO_PLOT, units="mpg")
show.figure("Seven residual plots for the selected model named in the parameters.")

# %% [markdown] tags=["solution"]
# Look for the U in the residuals against the fitted values. The square of the fitted values can
# follow a U, so if the curve is real, its slope should be significant. This is Ramsey's RESET test.


# %% tags=["solution"]
def curvature_p(model, response=y):
    extended = X[model.predictors].assign(Intercept=1.0, square=model.predict(X) ** 2)
    return OLS(response, extended).fit().pvalues["square"]


curved = pd.Series({name: curvature_p(m) for name, m in models.items() if m.predictors})
show.table(curved.rename("p-value of the square"))

# %% tags=["answer"]
table = checks.table
normality = table["Shapiro-Wilk p"]
show.answer(f"""
    Selection eases the collinearity: the largest VIF falls from
    {table.loc["Full", "Largest VIF"]:.2f} to {table.loc["Forward AIC", "Largest VIF"]:.3f} after
    forward selection and {table.loc["Backward AIC", "Largest VIF"]:.3f} after backward. It does not
    mend the residuals. Shapiro-Wilk's p-value is {normality["Full"]:.3f} for the full model and as
    low as {normality.min():.4f} for "{normality.idxmin()}", and the curvature is significant at
    {LEVEL} in {(curved < LEVEL).sum()} of the {len(curved)} models tested.
""")

# %% [markdown] tags=["solution"]
# ### Aside: straightening the curve
#
# A curve calls for a transformation. If each extra pound burns a fixed amount of fuel per mile,
# then it is gallons per mile that is linear in weight, and `mpg` is its reciprocal. Try the
# predictors of the forward search on gallons per 100 miles.

# %% tags=["solution"]
gallons = 100 / y
straightened = islr6.least_squares(X[forward.predictors], gallons)
show.say(f"""
    The p-value of the square goes from {curved["Forward AIC"]:.4f} to
    {curvature_p(straightened, gallons):.3f}. We keep `mpg` for the rest of these labs, but the
    scale of the response deserves as much thought as the list of predictors.
""")

# %% [markdown] tags=["solution"]
# ### Trap: trusting p-values after selection
#
# The slopes that backward selection kept look far more significant than they did in the full model.

# %% tags=["solution"]
p_values = {"p in the full model": slope_p, "p after selection": ols(backward.predictors).pvalues}
show.table(pd.DataFrame(p_values).loc[backward.predictors], ".6f")

# %% [markdown] tags=["solution"]
# Part of that is real, since less overlap means smaller standard errors. But a p-value assumes that
# the model was fixed before the data were seen, and these predictors were chosen *because* they
# fit. To see the effect, replace `mpg` by pure noise, so that every "discovery" is false.

# %% tags=["solution"]
fakes = Stream(1).rnorm(n * 400).reshape(400, n)


def looks_significant(model):
    k = len(model.predictors)
    if k == 0:
        return False
    f = (model.r2 / k) / ((1 - model.r2) / (n - k - 1))
    return stats.f.sf(f, k, n - k - 1) < 0.05


fixed = sum(looks_significant(islr6.least_squares(X, fake)) for fake in fakes)
chosen = sum(looks_significant(islr6.step(X, fake, "backward")) for fake in fakes)
show.say(f"""
    Of {len(fakes)} responses of pure noise, a test at 0.05 should pass about {len(fakes) // 20}.
    The full model's F test passes {fixed}. After backward selection it passes {chosen}. Such
    p-values neither prove a selected model nor rank it against another.
""")

# %% [markdown] tags=["solution"]
# ### Trap: ranking models by training R²
#
# The full model has the highest $R^2$ in the table, as it must: every other model is the full one
# with some slopes held at 0. By that measure we could do better still by adding noise.

# %% tags=["solution"]
padded = X.join(pd.DataFrame(noise[:, :15], X.index).add_prefix("noise"))

scores = pd.DataFrame(columns=["Training R²", "Leave-one-out MSE"], dtype=float)
for name, data in {"Full": X, "Full and 15 columns of noise": padded}.items():
    cv = islr6.cross_validate(islr6.least_squares, data, y, folds=np.arange(n))
    scores.loc[name] = islr6.least_squares(data, y).r2, cv.mse.item()
show.table(scores)

# %% [markdown] tags=["solution"]
# The fit improves and the predictions get much worse. To rank the selected models we need held-out
# rows, and the selection must be repeated without them.

# %% [markdown] tags=["solution"]
# ## Recap
#
# - A model can be highly significant with no significant slope. VIFs show why.
# - Look at the residual plots as well as the tests. Here they show a curve that the three usual
#   tests miss.
# - Filters judge predictors one at a time, so they keep near copies. The correlation, $t$ and $F$
#   filters are one filter with different thresholds.
# - Stepwise selection depends on where it starts and on its rule for stopping.
# - Neither p-values after selection nor training $R^2$ can say which model is best.
#
# [The next lab](mtcars_shrinkage.ipynb) adds penalties and components, and then ranks all the
# methods on held-out rows.
