# Hitters in R: subset selection
#
# Lesson: ../labs/hitters_subsets.ipynb
# In scikit-learn: ../scikit-learn/hitters_lab.ipynb
#
# We look for a few predictors that explain a baseball player's salary, in thousands of dollars.
# Run this in RStudio, or by Rscript, which puts the plots in Rplots.pdf.

library(ISLR2)
library(leaps)

# A player without a salary can neither train a model nor test one. Each factor has two levels, so
# it counts as one predictor.
hitters <- na.omit(Hitters)
n <- nrow(hitters)
p <- ncol(hitters) - 1
cat(n, "players and", p, "predictors\n")

# 1. Why not keep every predictor? ----

full <- lm(Salary ~ ., data = hitters)
cat("\n1. Least squares on every predictor\n")
print(round(coef(summary(full)), 3))

# Dividing a residual by 1 - leverage gives the error of the fit that leaves that player out.
cat(sprintf("RSS: %.0f. Training MSE: %.0f\n", deviance(full), deviance(full) / n))
cat(sprintf("Leave-one-out MSE: %.0f\n", mean((resid(full) / (1 - hatvalues(full)))^2)))

# The model does clearly worse on players that it has not seen, and most of its slopes are within
# two standard errors of zero. A smaller one may predict better, and will be easier to read.

# 2. The best subset of each size ----

# Without nvmax, regsubsets() stops at 8 predictors.
best_fit <- regsubsets(Salary ~ ., data = hitters, nvmax = p)
best <- summary(best_fit)
members <- function(search, size) paste(names(which(search$which[size, -1])), collapse = " ")
cat("\n2. The best subset of each size\n")
for (size in 1:p) {
  cat(strwrap(paste0(size, ": ", members(best, size)), 80, exdent = 4), sep = "\n")
}

# Each row is a model, with the largest at the top, and a shaded cell is a predictor in it. A column
# with a gap shows a predictor that leaves again, so a winner need not contain the one before it.
plot(best_fit, scale = "r2", main = "2. Who is in the best subset")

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
cat(sprintf("Cp uses the full model's error variance, %.0f.\n", sigma(full)^2))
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

forward <- summary(regsubsets(Salary ~ ., data = hitters, nvmax = p, method = "forward"))
backward <- summary(regsubsets(Salary ~ ., data = hitters, nvmax = p, method = "backward"))
rss <- cbind(Best = best$rss, Forward = forward$rss, Backward = backward$rss)
cat("\n4. RSS of each search, by size\n")
print(data.frame(round(rss)))
cat("Forward selection starts with", members(forward, 1), "\n")
cat("With 7 predictors, all three differ.\n")
cat("Best:    ", members(best, 7), "\n")
cat("Forward: ", members(forward, 7), "\n")
cat("Backward:", members(backward, 7), "\n")

# A stepwise search cannot undo a step, so it can miss the best subset. Here the misses cost
# little: the predictors are so correlated that quite different sets fit almost equally well.

# 5. Choosing a size on a validation set ----

# leaps has no predict() for regsubsets(), so we give it one. model.matrix() codes the new rows as
# the search did, and the coefficients' names pick out the columns of the model of that size.
predict.regsubsets <- function(object, newdata, id, ...) {
  coefs <- coef(object, id = id)
  drop(model.matrix(Salary ~ ., data = newdata)[, names(coefs), drop = FALSE] %*% coefs)
}

# The search is part of the fit, so it sees only the training rows. The result has a row for each
# held-out player, and a column for each size.
held_out_misses <- function(players, train) {
  sizes <- 1:(ncol(players) - 1)
  fit <- regsubsets(Salary ~ ., data = players[train, ], nvmax = max(sizes))
  held <- players[!train, ]
  sapply(sizes, function(size) held$Salary - predict(fit, held, id = size))
}

set.seed(1)
train <- sample(c(TRUE, FALSE), n, replace = TRUE)
validation_mse <- colMeans(held_out_misses(hitters, train)^2)
validation_size <- which.min(validation_mse)
cat("\n5. A validation set\n")
cat(sprintf("Size chosen: %d, with an MSE of %.0f\n", validation_size, min(validation_mse)))
cat("The best subset of that size, on all the players:\n")
print(round(coef(best_fit, validation_size), 4))

# This curve rests on one split, and another seed may well choose another size.
plot_by_size(validation_mse, validation_size, "Validation MSE", "5. A validation set")

# 6. Choosing a size by cross-validation ----

# The whole search is repeated inside each fold.
cv_misses <- function(players, folds) {
  misses <- matrix(NA, nrow(players), ncol(players) - 1)
  for (k in unique(folds)) {
    misses[folds == k, ] <- held_out_misses(players, folds != k)
  }
  misses
}

set.seed(1)
folds <- sample(rep(1:10, length.out = n))
squared <- cv_misses(hitters, folds)^2
fold_mse <- rowsum(squared, folds) / tabulate(folds)

# We average over all the players. The book's lab averages the ten folds' MSEs, which differs
# a little because the folds are not all of one size.
cv_mse <- colMeans(squared)
mean_of_folds <- colMeans(fold_mse)
cv_size <- which.min(cv_mse)
one_se <- which(cv_mse <= min(cv_mse) + sd(fold_mse[, cv_size]) / sqrt(10))[1]
cat("\n6. Ten-fold cross-validation\n")
cat(sprintf("Size chosen: %d, with an MSE of %.0f\n", cv_size, min(cv_mse)))
cat(sprintf(
  "Averaged by fold: %d, with an MSE of %.0f\n", which.min(mean_of_folds), min(mean_of_folds)
))
cat(sprintf("The full model's MSE is %.0f. The one-SE rule chooses %d.\n", cv_mse[p], one_se))
cat("The final model, on all the players:\n")
print(round(coef(best_fit, cv_size), 4))
plot_by_size(cv_mse, cv_size, "CV MSE", "6. Cross-validation")

# Which size should you report? ----

# The folds above picked one of the entrants, so we judge every choice on ten fresh sets.
set.seed(2)
misses <- NULL
minima <- integer(10)
for (i in 1:10) {
  fresh <- cv_misses(hitters, sample(rep(1:10, length.out = n)))
  minima[i] <- which.min(colMeans(fresh^2))
  misses <- rbind(misses, fresh)
}
sizes <- sort(c(
  chosen, Validation = validation_size, CV = cv_size, One_SE = one_se, No_selection = p
))
contest <- data.frame(
  Size = sizes, Root_MSE = sqrt(colMeans(misses^2))[sizes],
  Median_miss = apply(abs(misses), 2, median)[sizes]
)
cat("\nEach choice, over ten fresh sets of folds\n")
print(round(contest, 1))
cat("The size that each set of folds chooses:", minima, "\n")

# It matters little. The methods disagree on the size, but their models miss a salary by much the
# same amount. Use cross-validation's choice to predict, and the one-SE rule's to explain.
# The root MSE is about twice the median miss, because a few players have very large errors.
