# %% [markdown]
# # Start here
#
# Least squares uses every predictor it is given, at full strength. With many predictors or few
# rows, that makes a model hard to read and its predictions unsteady. Chapter 6 of
# [*An Introduction to Statistical Learning*](https://www.statlearning.com) offers three remedies:
# keep a **subset** of the predictors, **shrink** their coefficients, or combine them into a few
# **components**.
#
# This workbook teaches all three in Python, with the digits that the book's R code gives. This page
# has a map, a five-minute tour of the helper package, and a phrase book for readers who know R.

# %% tags=["parameters"]
SEED = 1

# %% [markdown]
# ## The map
#
# New to the chapter? Read the first four labs in order, then try the exercises. In a hurry? Each
# part of a lab or exercise ends in a marked **Answer**.
#
# | Lab | What you learn |
# |:--|:--|
# | [Resampling](labs/resampling.ipynb) | Validation, cross-validation and the bootstrap |
# | [Hitters: subset selection](labs/hitters_subsets.ipynb) | Best subset and stepwise |
# | [Hitters: ridge and the lasso](labs/hitters_shrinkage.ipynb) | Shrinkage, and how to tune it |
# | [Hitters: PCR and PLS](labs/hitters_components.ipynb) | Regression on components |
# | [Dimension reduction](labs/dimension_reduction.ipynb) | PCR and PLS in theory, and large $p$ |
# | [College](labs/college.ipynb) | Whether a winning method keeps winning |
# | [Boston](labs/boston.ipynb) | Comparing methods fairly, by nested cross-validation |
# | [mtcars: selection](labs/mtcars_selection.ipynb) | Filters, stepwise rules and diagnostics |
# | [mtcars: shrinkage](labs/mtcars_shrinkage.ipynb) | Every method, ranked on very few rows |
#
# | Exercise | The question |
# |:--|:--|
# | [1. Subset methods](exercises/ex01_subset_methods.ipynb) | How do the three searches differ? |
# | [2. Flexibility](exercises/ex02_flexibility.ipynb) | When does a method beat least squares? |
# | [3. The lasso's budget](exercises/ex03_lasso_budget.ipynb) | What does more budget change? |
# | [4. Ridge's penalty](exercises/ex04_ridge_penalty.ipynb) | What does more penalty change? |
# | [5. Correlated predictors](exercises/ex05_correlated_predictors.ipynb) | Who gets the credit? |
# | [6. One coefficient](exercises/ex06_one_coefficient.ipynb) | Why does only the lasso give 0? |
# | [7. The Bayesian view](exercises/ex07_bayesian_view.ipynb) | Which priors give the penalties? |
# | [8. A polynomial](exercises/ex08_polynomial_selection.ipynb) | Can we find the true terms? |
# | [9. College](exercises/ex09_college_applications.ipynb) | Which method predicts applications? |
# | [10. Test error](exercises/ex10_test_error.ipynb) | Which size predicts new rows best? |
# | [11. Boston](exercises/ex11_boston_crime.ipynb) | Which model would you propose for crime? |
#
# | Project | What you do |
# |:--|:--|
# | [Math 185](projects/math185_grahtp.ipynb) | Write stepwise, ridge and a gradient search |
# | [Your own data](projects/your_own_data.ipynb) | Compare every method on a file of yours |
#
# ## A five-minute tour
#
# ### Data
#
# `load` gives one of the [bundled data sets](../data/README.md), and `design` splits it into
# predictors and a response. We will predict baseball players' salaries, in thousands of dollars.

# %%
import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
show.say(f"There are {len(X)} players and {X.shape[1]} predictors.")

# %% [markdown]
# ### Every method returns a path
#
# A method does not give one model. It gives a sequence of them, from the simplest to the most
# flexible, and a *tuning value* says which one you mean. We call that sequence a **path**. For
# subset selection the tuning value is the number of predictors, and `at` picks out one model.

# %%
path = islr6.best_subset(X, y)
show.models({f"Size {k}": path.at(k) for k in (1, 2, 3)})

# %% [markdown]
# A path also has all its coefficients in `coef`, its training error in `rss`, and `predict` for new
# rows. Each is a pandas table, labelled by the tuning value.
#
# ### Cross-validation chooses a model from the path
#
# `Stream(SEED)` draws the random numbers that R draws after `set.seed(SEED)`, so these folds are
# R's. `cross_validate` reruns the whole method without each fold in turn, and measures the error on
# the fold left out. Here it tunes the lasso, whose tuning value is the penalty $\lambda$.

# %%
folds = Stream(SEED).folds(len(y), 10)
cv = islr6.cross_validate(islr6.lasso, X, y, folds)

plots.cv_curve(cv, units="thousands of dollars, squared")
show.figure("The lasso's cross-validated error against its penalty, with two choices marked.")

# %% [markdown]
# `cv.best` is the penalty with the lowest error. `cv.one_se` is the largest whose error is within
# one standard error of that: a simpler model which the data can hardly tell from the best. The fit
# to all the rows is in `cv.path`, so we can see what each choice keeps.

# %%
plots.coefficients(cv.path, mark={"Minimum": cv.best, "One-SE rule": cv.one_se})
show.figure("The lasso's coefficients reach zero one after another as the penalty grows.")
show.say(f"""
    At the minimum the lasso keeps {len(cv.path.at(cv.best).predictors)} predictors. By the one-SE
    rule it keeps {len(cv.path.at(cv.one_se).predictors)}.
""")

# %% [markdown]
# ### The same lines serve every method
#
# Put `islr6.ridge`, `islr6.forward` or `islr6.pls` in place of `islr6.lasso`, and everything above
# still works. To rank methods, use `compare`. The lowest point of a curve flatters its method,
# because we picked it for being low. So `compare` tunes each method on the training folds alone and
# tests the result on rows that had no say, which is called *nested* cross-validation. The table
# gives each method's mean squared error (MSE) and its gap to the winner, with standard errors (SE).

# %%
methods = {name: islr6.METHODS[name] for name in ["Least squares", "Forward", "Ridge", "PLS"]}
result = islr6.compare(methods, X, y, folds, seed=SEED)
ranking = result.table()
show.table(ranking, ",.0f")

clear = ranking.index[ranking["Difference"] > 2 * ranking["SE of difference"]]
show.say(f"""
    The winner on these folds is **{result.best}**. It leads
    {show.join(clear, empty="none of the others")} by more than two standard errors of the
    difference. Smaller gaps could well be luck: try another `SEED`, and the winner may change.
""")

# %% [markdown]
# ## From R to Python
#
# The functions on the right come from `islr6`, so write `islr6.load` or `islr6.r.Stream`. Python
# counts from 0, so every drawn row and fold number is one less than R's.
#
# | R | Python |
# |:--|:--|
# | `d <- na.omit(Hitters)` | `d = load("Hitters").dropna()` |
# | `model.matrix(Salary ~ ., d)[, -1]` | `X, y = design(d, "Salary")` |
# | `set.seed(1)` | `s = r.Stream(1)` |
# | `RNGkind(sample.kind = "Rounding"); set.seed(1)` | `s = r.Stream(1, "Rounding")` |
# | `runif(n)`, `rnorm(n)`, `sample(n, m)` | `s.runif(n)`, `s.rnorm(n)`, `s.sample(n, m)` |
# | `train <- sample(n, m); test <- -train` | `train, test = s.split(n, m)` |
# | `x[train, ]`, `y[train]` | `X.iloc[train]`, `y.iloc[train]` |
# | `sample(rep(1:10, length = n))` | `s.folds(n, 10)` |
# | `lm(y ~ x)` | `model = least_squares(X, y)` |
# | `fit <- regsubsets(x, y, nvmax = 19)` | `path = best_subset(X, y)` |
# | `regsubsets(..., method = "forward")` | `forward(X, y)`, and likewise `backward` |
# | `summary(fit)`, for Cp, BIC and adjusted R² | `criteria(path)` |
# | `coef(fit, 6)` | `path.at(6).nonzero` |
# | `step(lm(Salary ~ ., d))` | `step(X, y, "backward")` |
# | `glmnet(x, y, alpha = 0)` | `r.glmnet(X, y, alpha=0)`, or `ridge(X, y)` |
# | `glmnet(x, y)` | `r.glmnet(X, y)`, or `lasso(X, y)` |
# | `predict(glmnet(x, y), newx, s = 4)` | `r.glmnet(X, y).at(4).predict(X_new)` |
# | `cv.glmnet(x, y)` | `cv = r.cv_glmnet(X, y, s.folds(n, 10))` |
# | `lambda.min`, `lambda.1se` | `cv.best`, `cv.one_se` |
# | `pcr(y ~ x, scale = TRUE)`, `plsr(...)` | `pcr(X, y)`, `pls(X, y)` |
# | `pcr(..., validation = "CV")` | `cross_validate(pcr, X, y, s.folds(n, 10, "pls"))` |
# | `cv.glm(d, glm(Salary ~ ., data = d))` | `leave_one_out(X, y).mse` |
# | `boot(d, statistic, 1000)` | `bootstrap(statistic, d, resamples=s.resamples(n, 1000))` |
# | `shapiro.test`, `bptest`, `dwtest`, `vif` | `diagnose(model, X, y)` |
#
# Three things may catch you out:
#
# - `r.glmnet` repeats R's digits, approximations included. `ridge` and `lasso` solve the same
#   problems exactly, so their digits can differ. They do not interpolate between penalties, either:
#   for $\lambda = 4$, write `lasso(X, y, lambdas=[4]).at(4)`.
# - `pcr` and `pls` give slopes in the data's units, where R gives them per standard deviation. The
#   predictions are the same.
# - R's `boot` calls `statistic(d, index)`. `bootstrap` passes just the resampled rows, as
#   `statistic(d)`.
#
# The project's manual has the full list, on its page ["Matching R"](../docs/matching-r.md).
