# Hitters in R: subset selection
#
# Lesson: ../labs/hitters_subsets.ipynb
# In scikit-learn: ../scikit-learn/hitters_lab.ipynb
#
# We look for a few predictors that explain a baseball player's salary, in thousands of dollars.
# Run this in RStudio, or by Rscript, which puts the plots in Rplots.pdf.

library(ISLR2)
library(leaps)

# This is R's default sampler since version 3.6. Naming it undoes any earlier change.
RNGkind(sample.kind = "Rejection")

# A player without a salary can neither train a model nor test one. model.matrix() turns each
# factor into a dummy, and [, -1] drops its column of ones.
hitters <- na.omit(Hitters)
x <- model.matrix(Salary ~ ., data = hitters)[, -1]
y <- hitters$Salary
n <- nrow(x)
p <- ncol(x)
cat(n, "players and", p, "predictors\n")

# 1. Why not keep every predictor? ----

full <- lm(Salary ~ ., data = hitters)
cat("\n1. Least squares on every predictor\n")
print(round(coef(summary(full)), 3))

# Dividing a residual by 1 - leverage gives the error of the fit that leaves that player out.
cat(sprintf("Training MSE: %.0f\n", mean(resid(full)^2)))
cat(sprintf("Leave-one-out MSE: %.0f\n", mean((resid(full) / (1 - hatvalues(full)))^2)))

# The model does clearly worse on players that it has not seen, and most of its slopes are within
# two standard errors of zero. A smaller one may predict better, and will be easier to read.

# 2. The best subset of each size ----

# Without nvmax, regsubsets() stops at 8 predictors.
best_fit <- regsubsets(x, y, nvmax = p)
best <- summary(best_fit)
members <- function(search, size) paste(names(which(search$which[size, -1])), collapse = " ")
cat("\n2. The best subset of each size\n")
for (size in 1:p) {
  cat(strwrap(paste0(size, ": ", members(best, size)), 80, exdent = 4), sep = "\n")
}

# A dark cell means that the predictor is in the model. A row with a gap shows a predictor that
# leaves again, so a winner need not contain the one before it.
old_par <- par(mar = c(5, 7, 4, 2))
image(
  1:p, 1:p, best$which[, -1], col = c("white", "grey25"), yaxt = "n",
  xlab = "Number of predictors", ylab = "", main = "2. Who is in the best subset"
)
axis(2, at = 1:p, labels = colnames(x), las = 1)
par(old_par)

# 3. Choosing a size by a criterion ----

# RSS never rises with the size, so it would always choose the full model. The other four charge
# for each predictor. leaps has no AIC, so we compute the form that step() uses.
aic <- n * log(best$rss / n) + 2 * (1:p + 1)
chosen <- c(
  Cp = which.min(best$cp), AIC = which.min(aic), BIC = which.min(best$bic),
  Adjusted_R2 = which.max(best$adjr2)
)
cat("\n3. The criteria at each size\n")
print(data.frame(
  RSS = round(best$rss), Cp = round(best$cp, 2), AIC = round(aic, 2), BIC = round(best$bic, 2),
  Adjusted_R2 = round(best$adjr2, 4)
))
cat("The size that each chooses:\n")
print(chosen)
cat("The model that BIC chooses:\n")
print(round(coef(best_fit, chosen[["BIC"]]), 4))

plot_by_size <- function(values, size, ylab, main) {
  plot(values, type = "b", xlab = "Number of predictors", ylab = ylab, main = main)
  points(size, values[size], pch = 19, cex = 1.5, col = "#D55E00")
}

# The filled point is the choice. BIC charges log(n) for a predictor where AIC charges 2, so it
# chooses a smaller model. The book scales Cp and BIC differently from leaps.
old_par <- par(mfrow = c(2, 3))
plot_by_size(best$rss / 1e6, p, "RSS (millions)", "3. RSS")
plot_by_size(best$cp, chosen[["Cp"]], "Cp", "Cp")
plot_by_size(aic, chosen[["AIC"]], "AIC", "AIC")
plot_by_size(best$bic, chosen[["BIC"]], "BIC", "BIC")
plot_by_size(best$adjr2, chosen[["Adjusted_R2"]], "Adjusted R-squared", "Adjusted R-squared")
par(old_par)

# 4. Forward and backward stepwise selection ----

forward <- summary(regsubsets(x, y, nvmax = p, method = "forward"))
backward <- summary(regsubsets(x, y, nvmax = p, method = "backward"))
rss <- cbind(Best = best$rss, Forward = forward$rss, Backward = backward$rss)
cat("\n4. RSS of each search, by size\n")
print(data.frame(round(rss)))
cat("With 7 predictors, all three differ.\n")
cat("Best:    ", members(best, 7), "\n")
cat("Forward: ", members(forward, 7), "\n")
cat("Backward:", members(backward, 7), "\n")

# A stepwise search cannot undo a step, so it can miss the best subset. Here the misses cost
# little: the predictors are so correlated that quite different sets fit almost equally well.

# 5. Choosing a size on a validation set ----

# regsubsets() has no predict(), so we multiply by the coefficients ourselves. The search is part
# of the fit, so it sees only the training rows. The result has a column for each size.
squared_errors <- function(train) {
  fit <- regsubsets(x[train, ], y[train], nvmax = p)
  sapply(1:p, function(size) {
    coefs <- coef(fit, size)
    (y[!train] - cbind(1, x[!train, names(coefs)[-1]]) %*% coefs)^2
  })
}

set.seed(1)
train <- sample(c(TRUE, FALSE), n, replace = TRUE)
validation_mse <- colMeans(squared_errors(train))
validation_size <- which.min(validation_mse)
cat("\n5. A validation set\n")
cat(sprintf("Size chosen: %d, with an MSE of %.0f\n", validation_size, min(validation_mse)))
cat("The best subset of that size, on all the players:\n")
print(round(coef(best_fit, validation_size), 4))

# This curve rests on one split, and another seed may well choose another size.
plot_by_size(validation_mse, validation_size, "Validation MSE", "5. A validation set")

# 6. Choosing a size by cross-validation ----

set.seed(1)
folds <- sample(rep(1:10, length.out = n))
by_fold <- lapply(1:10, function(k) squared_errors(folds != k))

# We average over all the players. The book's lab averages the ten folds' MSEs, which differs
# a little because the folds are not all of one size.
cv_mse <- colMeans(do.call(rbind, by_fold))
mean_of_folds <- rowMeans(sapply(by_fold, colMeans))
cv_size <- which.min(cv_mse)
cat("\n6. Ten-fold cross-validation\n")
cat(sprintf("Size chosen: %d, with an MSE of %.0f\n", cv_size, min(cv_mse)))
cat(sprintf(
  "Averaged by fold: %d, with an MSE of %.0f\n", which.min(mean_of_folds), min(mean_of_folds)
))
cat("The final model, on all the players:\n")
print(round(coef(best_fit, cv_size), 4))
plot_by_size(cv_mse, cv_size, "CV MSE", "6. Cross-validation")

# 7. Which size should you report? ----

# One set of folds has its own luck, so we judge every choice on ten fresh sets, and average.
set.seed(2)
curves <- replicate(10, {
  fresh <- sample(rep(1:10, length.out = n))
  colMeans(do.call(rbind, lapply(1:10, function(k) squared_errors(fresh != k))))
})
sizes <- sort(c(chosen, Validation = validation_size, CV = cv_size, No_selection = p))
cat("\n7. Each choice, with the root of its MSE over ten fresh sets of folds\n")
print(data.frame(Size = sizes, RMSE = round(sqrt(rowMeans(curves))[sizes], 1)))
cat("The size that each set of folds chooses:", apply(curves, 2, which.min), "\n")

# It matters little. The methods disagree on the size, but their models miss a salary by much the
# same amount. Use cross-validation's choice to predict, and BIC's for a short model to explain.
