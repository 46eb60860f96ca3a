# %% [markdown]
# # Start here
#
# Least squares uses every predictor it is given, at full strength. With many predictors or few
# rows, that makes a model hard to read and its predictions unsteady. Chapter 6 of
# [*An Introduction to Statistical Learning*](https://www.statlearning.com) offers three remedies:
# keep a **subset** of the predictors, **shrink** their coefficients, or combine them into a few
# **components**. This workbook teaches all three, and solves every exercise of the chapter.
#
# ## "I have exercise 9 due tomorrow"
#
# 1. Spend ten minutes on [the chapter on one page](../docs/summary.md).
# 2. Open [exercise 9](exercises/ex09_college_applications.ipynb), or whichever one is due. Try each
#    part before you read on. Every part gives the idea first and ends in a marked **Answer**.
# 3. Write your own solution in the language of your course. The lessons use our small package,
#    `islr6`, to keep the ideas in view, but your teacher will want standard tools. So each applied
#    lesson links, near its top, to the same work in scikit-learn or in R.
# 4. If your result is not ours, look it up in
#    [Why is my number different?](../docs/why-different.md) It may well be right.
#
# ## An order to read in
#
# With more time, take these steps in turn. Each lab teaches a method, and the exercises after it
# test whether you have understood.
#
# 1. [Resampling](labs/resampling.ipynb) shows how to measure test error, which all the rest needs.
# 2. [Hitters: subset selection](labs/hitters_subsets.ipynb), and then exercises 1 and 10.
# 3. [Hitters: ridge and the lasso](labs/hitters_shrinkage.ipynb), and then exercises 2 to 8.
# 4. [Hitters: PCR and PLS](labs/hitters_components.ipynb), and then exercises 9 and 11.
# 5. [Dimension reduction](labs/dimension_reduction.ipynb) has eight questions to revise with.
#
# | Exercise | The question |
# |:--|:--|
# | [1. Subset methods](exercises/ex01_subset_methods.ipynb) | How do the three searches differ? |
# | [2. Flexibility](exercises/ex02_flexibility.ipynb) | When does a method beat least squares? |
# | [3. The lasso's budget](exercises/ex03_lasso_budget.ipynb) | What does more budget change? |
# | [4. Ridge's penalty](exercises/ex04_ridge_penalty.ipynb) | What does more penalty change? |
# | [5. Correlated predictors](exercises/ex05_correlated_predictors.ipynb) | Who gets the credit? |
# | [6. One coefficient](exercises/ex06_one_coefficient.ipynb) | What does each penalty do to it? |
# | [7. The Bayesian view](exercises/ex07_bayesian_view.ipynb) | Which priors give the penalties? |
# | [8. A polynomial](exercises/ex08_polynomial_selection.ipynb) | Can we find the true terms? |
# | [9. College](exercises/ex09_college_applications.ipynb) | Which method predicts applications? |
# | [10. Test error](exercises/ex10_test_error.ipynb) | Which size predicts new rows best? |
# | [11. Boston](exercises/ex11_boston_crime.ipynb) | Which model would you propose for crime? |
#
# The rest go beyond the book, and you can read them in any order.
#
# | Notebook | What you learn |
# |:--|:--|
# | [College](labs/college.ipynb) | Whether a winning method keeps winning |
# | [Boston](labs/boston.ipynb) | How to compare methods fairly |
# | [mtcars: selection](labs/mtcars_selection.ipynb) | Diagnostics, filters and stepwise rules |
# | [mtcars: shrinkage](labs/mtcars_shrinkage.ipynb) | What every method does with very few rows |
# | [Math 185](projects/math185_grahtp.ipynb) | To write stepwise, ridge and a gradient search |
# | [Your own data](projects/your_own_data.ipynb) | To compare every method on a file of yours |
#
# When you meet a word that you do not know, the [glossary](../docs/glossary.md) says where it is
# taught.
#
# ## Code to hand in
#
# For a course on the book's Python edition, these use only standard libraries such as scikit-learn
# and statsmodels: exercises [8](scikit-learn/ex08_polynomial_selection.ipynb),
# [9](scikit-learn/ex09_college_applications.ipynb), [10](scikit-learn/ex10_test_error.ipynb) and
# [11](scikit-learn/ex11_boston_crime.ipynb), and the [Hitters lab](scikit-learn/hitters_lab.ipynb).
#
# For a course in R, there are plain scripts for exercises [8](R/ex08_polynomial_selection.R),
# [9](R/ex09_college_applications.R), [10](R/ex10_test_error.R) and [11](R/ex11_boston_crime.R), for
# the labs on [resampling](R/resampling.R), [subsets](R/hitters_subsets.R),
# [shrinkage](R/hitters_shrinkage.R) and [components](R/hitters_components.R), for both labs on
# [mtcars](R/mtcars.R), and for [Math 185](R/math185_grahtp.R).
#
# ## Practising
#
# A [practice copy](../docs/practice.md) sets the tasks without their solutions, gives hints, and
# checks your answers. It has all the exercises, the Math 185 project, and the four labs on
# resampling and Hitters, in which you write the methods yourself. To make one, type
# `islr6 init my-practice --practice` in a terminal.

# %% [markdown]
# ## A five-minute tour
#
# These few calls are most of what the notebooks use of `islr6`. `load` gives one of the
# [bundled data sets](../data/README.md), and `design` splits it into predictors and a response. We
# will predict baseball players' salaries, in thousands of dollars.

# %% tags=["parameters"]
SEED = 1

# %%
import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")

# %% [markdown]
# ### Every method returns a path
#
# A method does not give one model. It gives a sequence of them, from the simplest to the most
# flexible, and a **tuning value** says which one you mean. We call that sequence a **path**. For
# subset selection the tuning value is the number of predictors, and `at` picks out one model.

# %%
path = islr6.best_subset(X, y)
one, two, three = path.at(1), path.at(2), path.at(3)

show.models({"Size 1": one, "Size 2": two, "Size 3": three})

# %% [markdown]
# Each column is the best-fitting model of its size, with a blank where a predictor is left out. A
# model has its coefficients in `coef`, and can `predict` new rows or give its `mse` on them.
#
# ### Cross-validation chooses a model from the path
#
# We deal the players into ten **folds**. `cross_validate` fits the whole path without each fold in
# turn, and measures the mean squared error (MSE) on the fold that was left out. `Stream(SEED)`
# draws the same random numbers as R does after `set.seed(SEED)`.
#
# Here we tune the lasso, which shrinks the coefficients by charging for their size. Its tuning
# value is the strength of that penalty, $\lambda$.
#
# **Always say whose λ you mean.** The book's lasso adds its penalty to the sum of the $n$ squared
# residuals. R's glmnet first divides that sum by $2n$, so its $\lambda$ for the same fit is the
# book's divided by $2n$. `islr6` uses glmnet's units, unless you pass `units="book"`. Ridge and
# scikit-learn have [conversions of their own](../docs/summary.md#the-units-of-λ).

# %%
folds = Stream(SEED).folds(len(y), 10)
cv = islr6.cross_validate(islr6.lasso, X, y, folds)

label = "Penalty λ (glmnet's units)"
plots.cv_curve(cv, units="thousands of dollars, squared").set(xlabel=label)
show.figure("The lasso's cross-validated error against its penalty, with two choices marked.")

# %% [markdown]
# On the right the penalty is too heavy, and the error climbs. On the left, where the lasso is close
# to least squares, the curve is nearly level: with all the players to learn from, shrinking gains
# little. It [gains more with fewer rows](labs/hitters_shrinkage.ipynb).
#
# `cv.best` is the penalty with the lowest error. The band shows one standard error (SE) each way,
# and `cv.one_se` is the heaviest penalty whose error is within one SE of the lowest. Taking that
# one is called the **one-SE rule**. The next figure shows what each choice keeps. Each line is one
# predictor's coefficient, per standard deviation (SD) of that predictor.

# %% tags=["hide-input"]
plots.coefficients(cv.path, mark={"Minimum": cv.best, "One-SE rule": cv.one_se}).set(xlabel=label)
show.figure("The lasso's coefficients reach zero one after another as the penalty grows.")
show.say(f"""
    A heavy penalty gives a short model. At the minimum, λ is {cv.best:.3g} in glmnet's units and
    the lasso keeps {len(cv.path.at(cv.best).predictors)} predictors. By the one-SE rule, λ
    is {cv.one_se:.3g} and it keeps {len(cv.path.at(cv.one_se).predictors)}.
""")

# %% [markdown]
# ### The same lines serve every method
#
# Put `islr6.ridge`, `islr6.forward`, `islr6.pcr` or `islr6.pls` in place of `islr6.lasso`, and the
# same code tunes that method. The last three have no $\lambda$, so change `label` for them. Then
# try another `SEED`. Telling a real difference between two methods from the luck of the folds takes
# more care, and the [Boston lab](labs/boston.ipynb) shows how.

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
# [Matching R](../docs/matching-r.md) has the full list.
