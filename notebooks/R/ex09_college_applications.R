# Exercise 9 in R: college applications
#
# Lesson: ../exercises/ex09_college_applications.ipynb
# In scikit-learn: ../scikit-learn/ex09_college_applications.ipynb
#
# We predict the number of applications that a college receives in five ways, and ask whether
# the method matters. Run this in RStudio, or by Rscript, which puts the plots in Rplots.pdf.

library(ISLR2)
library(glmnet)
library(pls)

# (a) A training set and a test set ----

# We train on 70% of the colleges. The rest play no part in any fit or any choice of tuning value.
#
# Many published solutions were made before R 3.6, which changed sample(). We borrow the old sampler
# for the split and the folds, and then put yours back. We silence R's warning that the old one is
# slightly uneven, since that does no harm with so few rows.
your_sampler <- RNGkind()[3]
suppressWarnings(RNGkind(sample.kind = "Rounding"))
set.seed(3)
train <- sample(nrow(College), 544)
set.seed(3)
ridge_folds <- sample(rep(1:5, length.out = 544))
set.seed(4)
lasso_folds <- sample(rep(1:5, length.out = 544))
set.seed(5)
pcr_folds <- cvsegments(544, 10)
set.seed(6)
pls_folds <- cvsegments(544, 10)
RNGkind(sample.kind = your_sampler)

training <- College[train, ]
testing <- College[-train, ]
cat("(a)", nrow(training), "colleges to train on and", nrow(testing), "to test on\n")

# (b) Least squares ----

least_squares <- lm(Apps ~ ., data = training)
ls_errors <- testing$Apps - predict(least_squares, testing)

# The MSE is in applications squared. Its square root, the RMSE, is in applications, but a few huge
# misses swell it. The median miss speaks for a typical college.
cat("\n(b) Least squares\n")
print(round(coef(least_squares), 4))
cat(sprintf("Test MSE: %.0f (RMSE %.0f)\n", mean(ls_errors^2), sqrt(mean(ls_errors^2))))
cat(sprintf("Median miss: %.0f\n", median(abs(ls_errors))))

# (c) Ridge regression ----

# glmnet needs a matrix of numbers, and standardises it for us. The "- 1" drops the column of
# ones, and so gives Private two dummies. Ridge then shares its effect between them.
x <- model.matrix(Apps ~ . - 1, data = College)
y <- College$Apps

# Every lambda here is in glmnet's units. To get the book's, multiply by n / sd(y) for ridge, and
# by 2n for the lasso.
grid <- 10^seq(2, -2, length.out = 100)

# alpha = 0 asks for ridge. Without it, glmnet fits the lasso.
ridge <- cv.glmnet(x[train, ], y[train], alpha = 0, lambda = grid, foldid = ridge_folds)
ridge_errors <- y[-train] - drop(predict(ridge, x[-train, ], s = "lambda.min"))

# The dotted lines mark the minimum and the one-SE choice. The curve is nearly flat beside its
# error bars, so the exact choice matters little. A one-SE choice of 100 is only the grid's edge.
plot(ridge, sign.lambda = 1, xlab = "Log of the penalty lambda (glmnet's units)")
title("(c) Ridge", line = 2.5)

# Always say s = "lambda.min". By default coef() and predict() use the one-SE choice.
cat("\n(c) Ridge\n")
cat(sprintf("Lambda chosen by cross-validation: %.4f in glmnet's units\n", ridge$lambda.min))
print(round(coef(ridge, s = "lambda.min")[, 1], 4))
cat(sprintf("Test MSE: %.0f\n", mean(ridge_errors^2)))

# (d) The lasso ----

# At such small penalties glmnet stops too soon, so we tighten its threshold. Version 5 takes
# that inside `control`, and version 4 as an argument of its own.
lasso <- if (packageVersion("glmnet") >= "5.0") {
  cv.glmnet(
    x[train, ], y[train], lambda = grid, foldid = lasso_folds, control = list(thresh = 1e-12)
  )
} else {
  cv.glmnet(x[train, ], y[train], lambda = grid, foldid = lasso_folds, thresh = 1e-12)
}
lasso_errors <- y[-train] - drop(predict(lasso, x[-train, ], s = "lambda.min"))

# The numbers along the top count the slopes that are not zero.
plot(lasso, sign.lambda = 1, xlab = "Log of the penalty lambda (glmnet's units)")
title("(d) The lasso", line = 2.5)

# The two dummies of Private say the same thing, so we count that predictor once.
lasso_coefs <- coef(lasso, s = "lambda.min")[, 1]
kept <- names(which(lasso_coefs[-1] != 0))
n_kept <- length(unique(sub("^Private.*", "Private", kept)))
cat("\n(d) The lasso\n")
cat(sprintf("Lambda chosen by cross-validation: %.4f in glmnet's units\n", lasso$lambda.min))
print(round(lasso_coefs, 4))
cat("Predictors with a slope that is not zero:", n_kept, "of", ncol(College) - 1, "\n")
cat(sprintf("Test MSE: %.0f\n", mean(lasso_errors^2)))

# (e) Principal components regression ----

# scale = TRUE matters, or the columns with the largest units would make up the first components.
# PRESS is the sum of the squared cross-validation errors, for 1 component, 2, and so on.
pcr_fit <- pcr(Apps ~ ., data = training, scale = TRUE, validation = "CV", segments = pcr_folds)
pcr_cv <- drop(pcr_fit$validation$PRESS) / nrow(training)
pcr_m <- which.min(pcr_cv)
pcr_errors <- testing$Apps - drop(predict(pcr_fit, testing, ncomp = pcr_m))

plot_components <- function(cv, main) {
  plot(cv / 1e6, type = "b", xlab = "Components", ylab = "CV MSE (millions)", main = main)
  abline(v = which.min(cv), lty = 3)
}

# The error is still falling at the last components. They hold little of the predictors'
# variance, but PCR orders them without a look at Apps, and here they matter. With all 17
# components PCR is least squares, so it then has the test MSE of (b).
plot_components(pcr_cv, "(e) PCR")
cat("\n(e) PCR\n")
cat(sprintf("Components chosen: %d, with a CV MSE of %.0f\n", pcr_m, min(pcr_cv)))
cat("Slopes, per standard deviation of each predictor:\n")
print(round(drop(coef(pcr_fit, ncomp = pcr_m)), 1))
cat(sprintf("Test MSE: %.0f\n", mean(pcr_errors^2)))

# (f) Partial least squares ----

pls_fit <- plsr(Apps ~ ., data = training, scale = TRUE, validation = "CV", segments = pls_folds)
pls_cv <- drop(pls_fit$validation$PRESS) / nrow(training)
pls_m <- which.min(pls_cv)
pls_errors <- testing$Apps - drop(predict(pls_fit, testing, ncomp = pls_m))

# PLS builds its components with the help of Apps, so its curve levels off much sooner. The four
# curves of (c) to (f) come from different folds, so do not rank the methods by their heights.
plot_components(pls_cv, "(f) PLS")
cat("\n(f) PLS\n")
cat(sprintf("Components chosen: %d, with a CV MSE of %.0f\n", pls_m, min(pls_cv)))
cat("Slopes, per standard deviation of each predictor:\n")
print(round(drop(coef(pls_fit, ncomp = pls_m)), 1))
cat(sprintf("Test MSE: %.0f\n", mean(pls_errors^2)))

# (g) How well do we predict, and does the method matter? ----

errors <- cbind(
  "Least squares" = ls_errors, Ridge = ridge_errors, Lasso = lasso_errors,
  PCR = pcr_errors, PLS = pls_errors
)
test_mse <- colMeans(errors^2)
test_r2 <- 1 - test_mse / mean((testing$Apps - mean(testing$Apps))^2)

# All five meet the same colleges, so we compare each with least squares college by college.
# A gap of less than about two standard errors could well be the luck of the split.
gaps <- errors^2 - ls_errors^2
cat("\n(g) Test error, and its gap from that of least squares\n")
print(data.frame(
  MSE = round(test_mse), RMSE = round(sqrt(test_mse)), R2 = round(test_r2, 4),
  Gap = round(colMeans(gaps)), SE_of_gap = round(apply(gaps, 2, sd) / sqrt(nrow(gaps)))
))

# Squaring lets one large miss count for a great deal, so we look at the largest.
worst <- which.max(abs(ls_errors))
cat(sprintf("\nLeast squares misses %s by %.0f.\n", names(worst), abs(ls_errors[worst])))
cat("Test MSE without that college:\n")
print(round(colMeans(errors[-worst, ]^2)))

plot(
  testing$Apps - ls_errors, testing$Apps,
  xlab = "Predicted applications", ylab = "Actual applications", main = "(g) Least squares"
)
abline(0, 1, lty = 2)

# Answer: each method explains about nine tenths of the variance in applications, and none is two
# standard errors from least squares. With 544 rows for 17 predictors, least squares has little
# variance for the others to remove. Ridge's gap comes from Rutgers alone. A split that trains on
# Rutgers, like that of the scikit-learn version, tends to have far lower test errors.
