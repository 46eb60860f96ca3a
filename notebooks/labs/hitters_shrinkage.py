# %% [markdown]
# # Hitters: ridge and the lasso
#
# [Subset selection](hitters_subsets.ipynb) tames least squares by leaving predictors out. Ridge
# regression and the lasso offer every predictor a place, but charge for the size of its
# coefficient. The fit accepts a little bias, and in return it varies less from sample to sample.
#
# You will watch the coefficients shrink, learn what the penalty $\lambda$ means in the book, in R
# and in scikit-learn, and then tune, test and interpret both methods. You need least squares and
# [cross-validation](resampling.ipynb).

# %% tags=["parameters"]
N_LAMBDAS = 100  # the book's grid; some courses use 101
SPLIT_SEED = 1
N_TRAIN = 131
CV_SEED = 1
N_FOLDS = 10

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import Lasso, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import islr6
from islr6 import plots, show
from islr6.r import Stream, cv_glmnet, glmnet

plots.use_theme()

# %% [markdown]
# ## The data
#
# As in the last lab, we predict `Salary`, in thousands of dollars, for the players whose salary is
# known. The book's grid of penalties runs from $10^{10}$ down to $10^{-2}$, evenly spaced in the
# logarithm.

# %%
X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
n, p = X.shape
grid = np.logspace(10, -2, N_LAMBDAS)

show.say(f"There are {n} players, {p} predictors and {len(grid)} values of λ.")

# %% [markdown]
# ## 1. The ridge path
#
# Fit ridge regression to all the players at every $\lambda$ of the grid, in the units of R's
# glmnet. What happens to the coefficients between the two ends?

# %% [markdown] tags=["solution"]
# Ridge minimises RSS plus a multiple of $\lVert\beta\rVert^2$, the sum of the squared slopes. The
# multiple grows with $\lambda$, and part 3 gives it exactly. The intercept goes free, since there
# is no reason to pull the average salary towards zero.
#
# A penalty on the slopes would depend on the predictors' units: count hits in hundreds and their
# slope becomes a hundred times larger. So each predictor is first **standardised** to standard
# deviation (SD) 1. Our plots stay on that scale, where slopes can be compared. Tables of
# coefficients go back to the data's own units.

# %% tags=["solution"]
ridge_path = islr6.ridge(X, y, grid)

plots.coefficients(ridge_path)
show.figure("Ridge coefficients against λ. They all approach zero smoothly as λ grows.")

# %% [markdown] tags=["solution"]
# On the left the penalty is negligible and we have nearly least squares, with large slopes of
# opposite sign on predictors that overlap. Such pairs are costly and explain little, so they
# shrink first. A single slope may grow, or change sign, as it takes over from its neighbours.
#
# Two numbers sum up the shrinkage. One is the length $\lVert\beta\rVert$ of the standardised
# slopes. The other is the **effective degrees of freedom**, which add up how much each fitted value
# responds to its own $y_i$. Leaving out the intercept, that comes to $p$ for least squares and 0
# for the mean. Here they are at six places on the grid.

# %% tags=["solution"]
summary = pd.DataFrame(
    {
        "Length of β": np.sqrt((ridge_path.standardised**2).sum(axis=1)),
        "Degrees of freedom": ridge_path.df,
        "Training R²": ridge_path.r2,
        "Slopes not zero": ridge_path.selected.sum(axis=1),
    }
)
show.table(summary.iloc[[39, 49, 59, 69, 79, -1]].rename_axis("λ"))

# %% tags=["answer"]
show.answer(f"""
    As λ grows, the fit moves smoothly from least squares to the mean salary of {y.mean():.1f}. The
    length of the standardised slopes falls from {summary["Length of β"].iloc[-1]:.1f} at the
    smallest λ to {summary["Length of β"].iloc[49]:.2f} at the 50th, λ = {grid[49]:,.0f}. Ridge
    selects nothing: at every λ, all {summary["Slopes not zero"].min()} predictors are in the model.
""")

# %% [markdown]
# ## 2. The lasso path
#
# Do the same for the lasso. Which predictors does it keep longest as $\lambda$ grows?

# %% [markdown] tags=["solution"]
# The lasso charges for $\lVert\beta\rVert_1$, the sum of the absolute slopes. Near zero a square
# costs next to nothing, so under ridge any predictor that helps at all gets some slope. An
# absolute value costs the full rate from the start, so a predictor stays at exactly zero until it
# is useful enough to pay. [Exercise 6](../exercises/ex06_one_coefficient.ipynb) works this out for
# one coefficient.
#
# Over much of the book's grid the lasso keeps nothing at all, so we plot only the lower part.

# %% tags=["solution"]
lasso_path = islr6.lasso(X, y, grid[grid < 1000])

plots.coefficients(lasso_path)
show.figure("Lasso coefficients against λ. One after another they reach exactly zero.")

plots.membership(lasso_path)
show.figure("Chart of which predictors the lasso keeps at each λ.")

# %% [markdown] tags=["solution"]
# The curves now hit zero rather than approach it, so the lasso selects as well as shrinks. A gap
# in a row of the chart shows that a predictor can leave and come back.

# %% tags=["answer"]
sizes = lasso_path.selected.sum(axis=1)
last_few = sizes.index[sizes >= 4][0]
show.answer(f"""
    The lasso sets slopes to exactly zero. It keeps {sizes.iloc[-1]} predictors at the smallest λ,
    and none once λ passes {islr6.lasso(X, y).index[0]:.1f}. Those that last longest, still in at
    λ = {last_few:.1f}, are
    {show.names(lasso_path.at(last_few).predictors)}.
""")

# %% [markdown]
# ## 3. One penalty, three sets of units
#
# The book, glmnet and scikit-learn all have a penalty parameter, and they do not mean the same by
# it. Take glmnet's $\lambda = 10$ on all the players. What gives the same ridge fit, and the same
# lasso fit, in the other two?

# %% [markdown] tags=["solution"]
# Here is what each minimises, with $\beta$ the standardised slopes. The SD of the response is $s$,
# and all SDs here have divisor $n$. scikit-learn calls its penalty `alpha`, which we write as $a$.
#
# $$
# \begin{array}{lll}
# & \text{Ridge} & \text{Lasso} \cr
# \text{The book} & \mathrm{RSS} + \lambda \lVert\beta\rVert^2
#   & \mathrm{RSS} + \lambda \lVert\beta\rVert_1 \cr
# \text{glmnet} & \mathrm{RSS}/(2n) + \lambda \lVert\beta\rVert^2/(2s)
#   & \mathrm{RSS}/(2n) + \lambda \lVert\beta\rVert_1 \cr
# \text{scikit-learn} & \mathrm{RSS} + a \lVert\beta\rVert^2
#   & \mathrm{RSS}/(2n) + a \lVert\beta\rVert_1
# \end{array}
# $$
#
# Multiplying an objective by a positive constant does not move its minimum. Multiply glmnet's by
# $2n$, and they become the book's with
#
# $$
# \lambda_\text{book} = \frac{n}{s} \lambda_\text{glmnet} \quad \text{for ridge}, \qquad
# \lambda_\text{book} = 2n \lambda_\text{glmnet} \quad \text{for the lasso}.
# $$
#
# The surprising $s$ is there because glmnet standardises the response as well. Inside, it works
# with $\mathrm{RSS}/s^2$, $\beta/s$ and $\lambda/s$. The lasso's penalty is then divided by $s^2$,
# just as RSS is, but ridge's is divided by $s^3$, which leaves one $s$ over.
#
# scikit-learn follows the book for ridge and glmnet for the lasso. It does not standardise, so we
# put a scaler in front of it. `islr6` takes glmnet's units unless you pass `units="book"`. Let us
# check that all three routes arrive at the same fit.

# %% tags=["solution"]
lam, s = 10.0, y.std(ddof=0)
units = pd.DataFrame(
    {"Ridge": [lam, n * lam / s, n * lam / s], "Lasso": [lam, 2 * n * lam, lam]},
    index=["glmnet's λ", "The book's λ", "scikit-learn's alpha"],
)
show.table(units)

# %% tags=["solution"]
routes = {"Ridge": (islr6.ridge, Ridge()), "Lasso": (islr6.lasso, Lasso(tol=1e-12, max_iter=10**5))}
for name, (method, estimator) in routes.items():
    in_glmnet, in_book, in_sklearn = units[name]
    fitted = method(X, y, [in_glmnet]).at(in_glmnet).predict(X)
    assert np.allclose(fitted, method(X, y, [in_book], units="book").at(in_book).predict(X))
    pipeline = make_pipeline(StandardScaler(), estimator.set_params(alpha=in_sklearn))
    assert np.allclose(fitted, pipeline.fit(X, y).predict(X))
show.say("For both methods, the three routes give the same fitted salaries.")

# %% [markdown] tags=["solution"]
# One more clash of names: glmnet has an `alpha` too, but it mixes the two penalties, with 0 for
# ridge and 1 for the lasso. scikit-learn's nearest equivalent is `l1_ratio`.

# %% tags=["answer"]
show.answer(f"""
    With n = {n} players and a salary SD of s = {s:.1f}, glmnet's λ = {lam:g} for ridge is
    nλ/s = {units.loc["The book's λ", "Ridge"]:.3f} in both the book and scikit-learn. For the lasso
    it is 2nλ = {units.loc["The book's λ", "Lasso"]:,.0f} in the book, and stays {lam:g} in
    scikit-learn. A value of λ means nothing until you say whose it is. From here on we use
    glmnet's.
""")

# %% [markdown]
# ## 4. The digits that R prints
#
# Repeat the ridge path of part 1 as R's `glmnet(x, y, alpha = 0, lambda = grid)` computes it, with
# `islr6.r.glmnet`. Compare its coefficients with those of part 1, at the 50th $\lambda$ and at the
# last. Where do they differ, and why?

# %% [markdown] tags=["solution"]
# `islr6.ridge` and `islr6.lasso` return the minimum itself, which we call the **converged**
# solution. glmnet walks towards it by *coordinate descent*: it improves one slope at a time, and
# sweeps through them all again and again. Each $\lambda$ starts from the answer to the one before.
#
# It stops when no standardised slope has a squared change as large as `thresh` in a sweep. The
# default is $10^{-7}$, measured with the response scaled to variance 1. `islr6.r.glmnet` takes the
# same steps and stops at the same place.

# %% tags=["solution"]
r_ridge_path = glmnet(X, y, alpha=0, lambdas=grid)
paths = {"converged": ridge_path, "R": r_ridge_path}
compared = {
    f"{place} λ, {name}": path.coef.iloc[row]
    for place, row in {"50th": 49, "Last": -1}.items()
    for name, path in paths.items()
}
show.table(pd.DataFrame(compared).loc[["Intercept", "Hits", "Walks", "Years", "CHits", "CRuns"]])

# %% tags=["answer"]
gaps = (r_ridge_path.predict(X) - ridge_path.predict(X)).abs().max()
assert gaps.iloc[49] < 0.001
show.answer(f"""
    At the 50th λ the two agree, to within a dollar in every fitted salary, and R's intercept is
    {r_ridge_path.coef["Intercept"].iloc[49]:.1f}. At the last λ the slopes differ visibly, and
    fitted salaries differ by up to {gaps.iloc[-1]:.1f} thousand dollars. The objective is the same,
    but glmnet stops once its steps are small. Under a weak penalty, that is before it has arrived.
""")

# %% [markdown] tags=["solution"]
# ### Trap: reading a sign from a fit that stopped early
#
# Small steps do not prove that the minimum is near. When predictors overlap and the penalty is
# weak, the objective is a long, nearly level valley: one slope can rise and another fall at almost
# no cost. A walk that moves one slope at a time creeps along it. Follow `CHmRun`, career home
# runs, at the end of the book's grid as we tighten the threshold.

# %% tags=["solution"]
book_grid = np.logspace(10, -2, 100)
ends = {f"glmnet, thresh = {t:g}": glmnet(X, y, 0, book_grid, t) for t in (1e-7, 1e-9, 1e-12)}
ends["Converged"] = islr6.ridge(X, y, book_grid)
ends = {name: path.at(0.01) for name, path in ends.items()}

stops = pd.DataFrame(
    {name: model.coef[["CHmRun", "CHits", "CRBI"]] for name, model in ends.items()}
)
stops.loc["Training R²"] = [model.r2 for model in ends.values()]
show.table(stops.T)

# %% tags=["solution"]
default, *_, converged = stops.loc["CHmRun"]
show.say(f"""
    At λ = 0.01, glmnet's default gives `CHmRun` the slope {default:.5f}, and the converged slope is
    {converged:.4f}. The sign is wrong, although R² is almost the same. Before you read the
    coefficients of a lightly penalised fit, lower `thresh` until they stop moving. And do not make
    much of a sign that the data hold so loosely.
""")

# %% [markdown]
# ## 5. Choosing λ by cross-validation
#
# Draw the training rows with `Stream(SPLIT_SEED).split(n, N_TRAIN)`, and their folds with
# `Stream(CV_SEED).folds(N_TRAIN, N_FOLDS)`. On glmnet's default grid, choose $\lambda$ for ridge
# and for the lasso, by the minimum and by the one-SE rule.

# %% [markdown] tags=["solution"]
# So far we have only looked. To build a model and say honestly how good it is, keep to this order:
#
# 1. **Split** off a test set, and put it away.
# 2. **Tune** $\lambda$ by cross-validation within the training rows.
# 3. **Refit** on all the training rows at that $\lambda$.
# 4. **Test** once.
# 5. **Interpret** a last fit, to all the rows.
#
# Here are the first two steps. The default grid has 100 values over four powers of ten, placed to
# suit the training rows. `cross_validate` standardises afresh inside each fold, so a fold's fit
# owes nothing to its held-out rows, not even the scaling.

# %% tags=["solution"]
train, test = Stream(SPLIT_SEED).split(n, N_TRAIN)
X_train, y_train, X_test, y_test = X.iloc[train], y.iloc[train], X.iloc[test], y.iloc[test]
folds = Stream(CV_SEED).folds(N_TRAIN, N_FOLDS)

ridge_cv = islr6.cross_validate(islr6.ridge, X_train, y_train, folds)
lasso_cv = islr6.cross_validate(islr6.lasso, X_train, y_train, folds)

fig, (ax_ridge, ax_lasso) = plt.subplots(2, 1, figsize=(7.5, 6.6))
plots.cv_curve(ridge_cv, ax=ax_ridge, units="thousands of dollars, squared")
plots.cv_curve(lasso_cv, ax=ax_lasso, units="thousands of dollars, squared")
show.figure("Cross-validated MSE against λ for ridge and the lasso, with both choices marked.")

# %% [markdown] tags=["solution"]
# At the right of each panel the model is little more than the mean, and its error comes from bias.
# Moving left trades that bias for variance. The one-SE rule takes the largest $\lambda$ whose
# error is under the horizontal line. The folds share training rows, so the bars are a conventional
# yardstick and not a confidence interval. Check the left end too: a minimum there means that the
# grid may have stopped too soon, as it does for ridge in the [college lab](college.ipynb).
#
# R's `cv.glmnet` draws slightly different curves from the same folds. Besides stopping early, it
# lets each fold build its own grid, and interpolates to the common one. Where a curve is flat, that
# can be enough to move the minimum.

# %% tags=["solution"]
r_ridge_cv = cv_glmnet(X_train, y_train, folds, alpha=0)
r_lasso_cv = cv_glmnet(X_train, y_train, folds, alpha=1)

cvs = {"Ridge": ridge_cv, "Ridge in R": r_ridge_cv, "Lasso": lasso_cv, "Lasso in R": r_lasso_cv}
tuned = [(cv.best, cv.mse[cv.best], cv.one_se, cv.mse[cv.one_se]) for cv in cvs.values()]
columns = ["λ at the minimum", "Its CV MSE", "λ by the one-SE rule", "Its CV MSE"]
show.table(pd.DataFrame(tuned, list(cvs), columns))

# %% tags=["answer"]
at_edge = [name for name in ("Ridge", "Lasso") if cvs[name].best == cvs[name].mse.index[-1]]
edge_note = "Both minima lie inside the grid, so it was wide enough."
if at_edge:
    edge_note = f"{show.join(at_edge)} reached the grid's lower end, so a smaller λ may do better."
show.answer(f"""
    For ridge, the minimum is at λ = {show.number(ridge_cv.best)} and the one-SE rule takes
    {show.number(ridge_cv.one_se)}. For the lasso they are {show.number(lasso_cv.best)} and
    {show.number(lasso_cv.one_se)}. R's `cv.glmnet` puts the minima at
    {show.number(r_ridge_cv.best)} and {show.number(r_lasso_cv.best)}. {edge_note}
""")

# %% [markdown]
# ## 6. Testing once
#
# Refit each choice on the training rows and find its test MSE. Compare with the mean alone, least
# squares, backward selection by AIC, and ridge at the arbitrary $\lambda = 4$. Did shrinkage help?

# %% [markdown] tags=["solution"]
# A cross-validation's `path` is already the fit to all the rows that it was given, so step 3 only
# has to pick a model from it. We fix the whole list of models before we look at the test set.

# %% tags=["solution"]
models = {
    "Mean alone": islr6.forward(X_train, y_train).at(0),  # the model with no predictors
    "Least squares": islr6.least_squares(X_train, y_train),
    "Backward AIC": islr6.step(X_train, y_train, "backward"),
    "Ridge, λ = 4": islr6.ridge(X_train, y_train, [4]).at(4),
    "Ridge, minimum": ridge_cv.path.at(ridge_cv.best),
    "Ridge, one-SE": ridge_cv.path.at(ridge_cv.one_se),
    "Lasso, minimum": lasso_cv.path.at(lasso_cv.best),
    "Lasso, one-SE": lasso_cv.path.at(lasso_cv.one_se),
}

# %% [markdown] tags=["solution"]
# A test MSE is an average over players, so it has a sampling error of its own. Every model meets
# the same players, so `score` **pairs** them: for each player, it takes a model's squared error
# minus that of least squares. The mean of these differences is the gap in MSE. Their SD over the
# square root of their number is its standard error (SE), and a gap of under two SEs could easily be
# the luck of the test set.
#
# Test $R^2$ is one minus the test MSE over the variance of the test salaries.

# %% tags=["solution"]
scores = islr6.score(models, X_test, y_test, reference="Least squares")
scores.insert(0, "Predictors", [len(model.predictors) for model in models.values()])
show.table(scores, {"Test R²": ".3f", "Difference": ",.0f", "SE of difference": ",.0f"})

# %% tags=["answer"]
mse, minima = scores["Test MSE"], scores.loc[["Ridge, minimum", "Lasso, minimum"]]
in_words = ["neither", "one", "each"]
helped, clear = in_words[sum(minima["Difference"] < 0)], in_words[sum(minima["Over 2 SEs"])]
show.answer(f"""
    At their CV minima, ridge has a test MSE of {mse["Ridge, minimum"]:,.0f} and the lasso
    {mse["Lasso, minimum"]:,.0f}, against {mse["Least squares"]:,.0f} for least squares. So on this
    split {helped} of the two beats least squares, and with {len(test)} test players, {clear} of the
    gaps exceeds two standard errors.

    The one-SE choices have {mse["Ridge, one-SE"]:,.0f} and {mse["Lasso, one-SE"]:,.0f}, ridge at
    λ = 4 has {mse["Ridge, λ = 4"]:,.0f}, backward selection {mse["Backward AIC"]:,.0f} and the mean
    alone {mse["Mean alone"]:,.0f}.
""")

# %% [markdown] tags=["solution"]
# ### Aside: the test errors that R prints
#
# The book's R code does not refit at the chosen $\lambda$. It fits the path on the book's grid,
# with `thresh = 1e-12` for ridge, and `predict(fit, s = ...)` then interpolates between the two
# nearest grid points. A path from `islr6.r.glmnet` is read in the same way. With that, the early
# stop and `cv.glmnet`'s own choice of $\lambda$, we get R's digits.

# %% tags=["solution"]
r_ridge = glmnet(X_train, y_train, alpha=0, lambdas=grid, thresh=1e-12)
r_lasso = glmnet(X_train, y_train, alpha=1, lambdas=grid)
r_models = {
    "Ridge, λ = 4": r_ridge.at(4),
    "Ridge, minimum": r_ridge.at(r_ridge_cv.best),
    "Lasso, minimum": r_lasso.at(r_lasso_cv.best),
}
in_r = pd.Series({name: model.mse(X_test, y_test) for name, model in r_models.items()})
show.table(pd.DataFrame({"Test MSE, converged": mse[in_r.index], "Test MSE in R": in_r}))

# %% [markdown]
# ## 7. The final models
#
# Refit ridge and the lasso on all the players, each at the $\lambda$ of its CV minimum. What do
# the two models say?

# %% [markdown] tags=["solution"]
# The test set has done its job, so its rows can now help to estimate the coefficients. In the
# table, the columns "in R" read the path on the book's grid at `cv.glmnet`'s choice. That blends
# the fits at two grid points, and so keeps every predictor that either of them uses. R can thus
# list more predictors than the lasso really has at that $\lambda$.

# %% tags=["solution"]
final = {
    "Ridge": islr6.ridge(X, y, [ridge_cv.best]).at(ridge_cv.best),
    "Ridge in R": r_ridge_path.at(r_ridge_cv.best),
    "Lasso": islr6.lasso(X, y, [lasso_cv.best]).at(lasso_cv.best),
    "Lasso in R": glmnet(X, y, alpha=1, lambdas=grid).at(r_lasso_cv.best),
}
show.models(final)

# %% tags=["solution"]
ax = plots.slopes({"Ridge": final["Ridge"], "Lasso": final["Lasso"]})
ax.set(xlabel="Change in salary per SD of the predictor (thousands of dollars)", ylabel="Predictor")
show.figure("Standardised coefficients of the final ridge and lasso models, side by side.")

# %% [markdown] tags=["solution"]
# Look at the career totals, whose names start with `C`. They overlap heavily. A sum of squares is
# smallest when a total is shared out evenly, so ridge tends to give each of them a part. A sum of
# absolute values gains nothing by sharing, so the lasso tends to pick a few. A predictor that the
# lasso drops may well be related to salary: another one is speaking for it.

# %% tags=["answer"]
kept, per_sd = final["Lasso"].predictors, final["Lasso"].standardised
show.answer(f"""
    Ridge keeps all {len(final["Ridge"].predictors)} predictors. The lasso keeps {len(kept)}:
    {show.names(kept)}. Per standard deviation, its largest slope is that of
    {show.code(per_sd.abs().idxmax())}. (The book's R code, which interpolates at `cv.glmnet`'s λ,
    lists {len(final["Lasso in R"].predictors)}.)

    These are shrunken estimates from observational data. They predict a salary, and do not say
    what a player would gain by changing his game.
""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# - Ridge shrinks the slopes and keeps them all. The lasso sets some to exactly zero.
# - Standardise first, leave the intercept free, and say whose units $\lambda$ is in.
# - glmnet stops when its steps are small. With overlapping predictors and a weak penalty, its
#   coefficients can then be far from the solution, even when its predictions are close.
# - Split, tune, refit, test once, and only then interpret.
#
# [The next lab](hitters_components.ipynb) cuts variance in a third way, by replacing the
# predictors with a few combinations of them.
