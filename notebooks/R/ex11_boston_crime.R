# Exercise 11 in R: crime in Boston
#
# Lesson: ../exercises/ex11_boston_crime.ipynb
# In scikit-learn: ../scikit-learn/ex11_boston_crime.ipynb
#
# We predict the crime rate of a census tract, and judge every model on rows that it has not seen.
# Run this in RStudio, or by Rscript, which puts the plots in Rplots.pdf.

library(leaps)
library(glmnet)
library(pls)

# This is R's default sampler since version 3.6. Naming it undoes any earlier change.
RNGkind(sample.kind = "Rejection")

# We name the package, because MASS has an older Boston with one more column.
boston <- ISLR2::Boston
x <- model.matrix(crim ~ ., data = boston)[, -1]
y <- boston$crim
n <- nrow(x)
cat(n, "tracts and", ncol(x), "predictors\n")

# Every method meets the same folds, so that none is lucky in its draw. A few tracts have huge
# crime rates, so we average over ten sets of ten folds.
set.seed(1)
fold_sets <- replicate(10, sample(rep(1:10, length.out = n)), simplify = FALSE)
repeated <- function(cross_validate, ...) rowMeans(sapply(fold_sets, cross_validate, ...))

# (a) Try the methods ----

# The MSE of each size (rows) in each fold (columns). The search is repeated inside every fold.
# Subsets chosen on all the rows would already have seen the tracts that are meant to test them.
subset_fold_mse <- function(folds, x) {
  sapply(1:10, function(k) {
    out <- folds == k
    fit <- regsubsets(x[!out, ], y[!out], nvmax = ncol(x))
    sapply(coef(fit, 1:ncol(x)), function(coefs) {
      mean((y[out] - cbind(1, x[out, names(coefs)[-1]]) %*% coefs)^2)
    })
  })
}

# The folds differ a little in size, so each is weighted by its share of the tracts.
weights <- tabulate(fold_sets[[1]]) / n
subset_cv <- function(folds, x) drop(subset_fold_mse(folds, x) %*% weights)

component_cv <- function(folds, method) {
  fit <- method(y ~ x, scale = TRUE, validation = "CV", segments = split(1:n, folds))
  drop(fit$validation$PRESS) / n
}

# We give our own grid, since glmnet's default for ridge ends before the error stops falling.
grid <- 10^seq(2, -4, length.out = 100)
penalty_cv <- function(folds, alpha) {
  cv.glmnet(x, y, alpha = alpha, lambda = grid, foldid = folds)$cvm
}

curves <- list(
  "Best subset" = repeated(subset_cv, x),
  Lasso = repeated(penalty_cv, alpha = 1),
  Ridge = repeated(penalty_cv, alpha = 0),
  PCR = repeated(component_cv, pcr),
  PLS = repeated(component_cv, plsr)
)
tuning <- list(Predictors = 1:12, Lambda = grid, Lambda = grid, Components = 1:12, Components = 1:12)
chosen <- mapply(function(curve, values) values[which.min(curve)], curves, tuning)
least_squares_mse <- curves[["Best subset"]][12]

cat("\n(a) The lowest cross-validated MSE of each method\n")
print(data.frame(
  Tuned = names(tuning), Chosen = as.character(signif(chosen, 4)),
  CV_MSE = round(sapply(curves, min), 3)
))
cat(sprintf("Least squares on all the predictors: %.3f\n", least_squares_mse))

# A single call of cv.glmnet() after set.seed(1) would use only the first set of folds.
first_set <- lapply(c(Lasso = 1, Ridge = 0), penalty_cv, folds = fold_sets[[1]])
for (name in names(first_set)) {
  cv <- first_set[[name]]
  cat(sprintf("%s, first set only: lambda %.4g, CV MSE %.3f\n", name, grid[which.min(cv)], min(cv)))
}

# The panels share one scale. The dashed line is least squares, and the dotted line the choice.
old_par <- par(mfrow = c(2, 3))
for (i in seq_along(curves)) {
  plot(
    tuning[[i]], curves[[i]], type = "l", log = if (names(tuning)[i] == "Lambda") "x" else "",
    ylim = c(42, 53), xlab = names(tuning)[i], ylab = "CV MSE", main = paste("(a)", names(curves)[i])
  )
  abline(h = least_squares_mse, lty = 2)
  abline(v = chosen[i], lty = 3)
}
par(old_par)

# Each method is now refitted on all the tracts. pls gives its slopes per standard deviation, so
# we divide to bring them back to the data's units.
subset_slopes <- coef(regsubsets(x, y, nvmax = 12), chosen[["Best subset"]])[-1]
penalty_slopes <- function(alpha, s) coef(glmnet(x, y, alpha = alpha, lambda = grid), s = s)[-1, 1]
component_slopes <- function(method, m) {
  drop(coef(method(y ~ x, scale = TRUE), ncomp = m)) / apply(x, 2, sd)
}
slopes <- cbind(
  "Best subset" = 0,
  Lasso = penalty_slopes(1, chosen[["Lasso"]]), Ridge = penalty_slopes(0, chosen[["Ridge"]]),
  PCR = component_slopes(pcr, chosen[["PCR"]]), PLS = component_slopes(plsr, chosen[["PLS"]])
)
slopes[names(subset_slopes), "Best subset"] <- subset_slopes
cat("The slopes of the chosen models:\n")
print(round(slopes, 4))

# No method improves on least squares by as much as 1%, and their slopes are much alike.
# With 506 rows for 12 predictors there is little variance to remove.

# (b) Propose a model ----

# Two things stand out. Nearly all the crime is in the tracts where rad is 24, which also share
# one value of tax. And crime bends sharply upward where homes are cheapest.
high_rad <- boston$rad > 20
colours <- ifelse(high_rad, "#D55E00", "#0072B2")
plot_crime <- function(main) {
  plot(
    boston$medv, y, col = colours, pch = ifelse(high_rad, 2, 1), main = main,
    xlab = "Median home value, medv ($1000s)", ylab = "Crime rate"
  )
  legend("topright", c("rad above 20", "Other tracts"), col = c("#D55E00", "#0072B2"), pch = 2:1)
}
plot_crime("(b) Two groups of tracts")

# So we replace rad and tax by one indicator, and add the square and the cube of medv.
engineered <- cbind(
  x[, !colnames(x) %in% c("rad", "tax")],
  medv2 = boston$medv^2, medv3 = boston$medv^3, rad_cat = high_rad
)
by_fold <- lapply(fold_sets, subset_fold_mse, engineered)
engineered_cv <- rowMeans(sapply(by_fold, function(mse) mse %*% weights))
lowest <- which.min(engineered_cv)

# We take the smallest model that is within one standard error of the lowest. All sizes meet
# the same folds, so the standard error is that of the fold-by-fold differences.
paired_se <- rowMeans(sapply(by_fold, function(mse) {
  gaps <- sweep(mse, 2, mse[lowest, ])
  sqrt((gaps - drop(gaps %*% weights))^2 %*% weights / 9)
}))
short_size <- which(engineered_cv - engineered_cv[lowest] <= paired_se)[1]

cat("\n(b) Best subsets of the new features, by size\n")
print(round(data.frame(
  CV_MSE = engineered_cv, Gap = engineered_cv - engineered_cv[lowest], SE_of_gap = paired_se
), 3))
cat("The minimum is at", lowest, "predictors. The smallest model near it has", short_size, "\n")
engineered_fit <- regsubsets(engineered, y, nvmax = ncol(engineered))
print(round(coef(engineered_fit, short_size), 4))

plot(
  engineered_cv, type = "b", xlab = "Number of predictors", ylab = "CV MSE",
  main = "(b) The new features, against least squares (dashed)"
)
points(short_size, engineered_cv[short_size], pch = 19, cex = 1.5, col = "#D55E00")
abline(h = least_squares_mse, lty = 2)

# That model gives both groups the same curve, but in the data only the high group bends. So we
# propose an interaction: one constant rate for the quiet tracts, and a cubic for the others.
proposal <- cbind(engineered[, c("medv", "medv2", "medv3")] * high_rad, rad_cat = high_rad)
proposed_mse <- mean(sapply(fold_sets, function(folds) {
  subset_fold_mse(folds, proposal)[4, ] %*% weights
}))
cat("\nWe propose a cubic in the high group alone, with a CV MSE of", round(proposed_mse, 2), "\n")
proposed <- lm(y ~ ., data = data.frame(y, proposal))
print(round(coef(proposed), 4))

plot_crime("(b) The proposed model: predictions in black")
points(boston$medv, fitted(proposed), pch = 20, cex = 0.6)

# The new features lower the error, but take the gain with caution. Most of it comes from a
# handful of tracts with extreme crime, and we invented the features after seeing all the rows.

# (c) Does it use every feature? ----

cat("\n(c) Does it use every feature?\n")
for (size in c(7, 4)) {
  cat(sprintf("The best %d predictors, with a CV MSE of %.3f:\n", size, engineered_cv[size]))
  print(round(coef(engineered_fit, size), 4))
}

unused <- x[, !colnames(x) %in% c("rad", "medv")]
with_unused <- cbind(proposal, unused)
with_unused_mse <- repeated(subset_cv, with_unused)[ncol(with_unused)]
cat(sprintf("With the ten unused columns added, our model's CV MSE is %.2f\n", with_unused_mse))
cat("Their correlations with crime, and with our model's residuals:\n")
print(round(cor(unused, cbind(crim = y, residuals = residuals(proposed))), 2))

# No. Our model uses only rad and medv, and the other columns add almost nothing. Most of them are
# related to crime, but not to the residuals: they repeat what the model already knows.

small <- coef(engineered_fit, 4)
predicted <- drop(cbind(1, engineered[, names(small)[-1]]) %*% small)
cat("Tracts for which the best 4 predict a negative crime rate:", sum(predicted < 0), "\n")

# The proposed model avoids that, but gives every quiet tract the same rate. To tell those apart,
# model the logarithm of the rate.
