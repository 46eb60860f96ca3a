# Exercise 11 in R: crime in Boston
#
# Lesson: ../exercises/ex11_boston_crime.ipynb
# In scikit-learn: ../scikit-learn/ex11_boston_crime.ipynb
#
# We predict the crime rate of a census tract, and judge every model on rows that it has not seen.
# Run this in RStudio, or by Rscript, which puts the plots in Rplots.pdf. The seed gives the
# lesson's folds with R's default sampler, RNGkind(sample.kind = "Rejection").

library(leaps)
library(glmnet)
library(pls)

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

# (a) Try the methods ----

# The CV MSE of least squares.
lm_cv <- function(formula, data, fold_sets) {
  errors <- c()
  for (folds in fold_sets) {
    for (k in 1:10) {
      fit <- lm(formula, data = data[folds != k, ])
      test <- data[folds == k, ]
      errors <- c(errors, test$crim - predict(fit, test))
    }
  }
  mean(errors^2)
}

# The CV MSE of the best subset of each size. The search is repeated inside every fold, because a
# subset chosen on all the rows would already have seen the tracts that are meant to test it.
subset_cv <- function(x, y, fold_sets) {
  total <- numeric(ncol(x))
  for (folds in fold_sets) {
    for (k in 1:10) {
      test <- folds == k
      fit <- regsubsets(x[!test, ], y[!test], nvmax = ncol(x))
      for (size in 1:ncol(x)) {
        coefs <- coef(fit, size)
        predicted <- cbind(1, x[test, names(coefs)[-1]]) %*% coefs
        total[size] <- total[size] + sum((y[test] - predicted)^2)
      }
    }
  }
  total / (length(y) * length(fold_sets))
}

ls_mse <- lm_cv(crim ~ ., boston, fold_sets)
subset_mse <- subset_cv(x, y, fold_sets)

# glmnet and pls cross-validate by themselves, so we add up their curves over the ten sets. We give
# our own grid, since glmnet's default for ridge ends before the error stops falling. Lambda is in
# glmnet's units, where the penalty is added to RSS / (2n) and not to RSS.
grid <- 10^seq(2, -4, length.out = 100)
lasso_mse <- ridge_mse <- pcr_mse <- pls_mse <- 0
for (folds in fold_sets) {
  lasso_mse <- lasso_mse + cv.glmnet(x, y, alpha = 1, lambda = grid, foldid = folds)$cvm / 10
  ridge_mse <- ridge_mse + cv.glmnet(x, y, alpha = 0, lambda = grid, foldid = folds)$cvm / 10

  # pls wants the rows of each fold. PRESS is the sum of the squared held-out errors.
  rows <- split(1:n, folds)
  pcr_fit <- pcr(crim ~ ., data = boston, scale = TRUE, validation = "CV", segments = rows)
  pls_fit <- plsr(crim ~ ., data = boston, scale = TRUE, validation = "CV", segments = rows)
  pcr_mse <- pcr_mse + pcr_fit$validation$PRESS[1, ] / n / 10
  pls_mse <- pls_mse + pls_fit$validation$PRESS[1, ] / n / 10
}

best_size <- which.min(subset_mse)
lasso_lambda <- grid[which.min(lasso_mse)]
ridge_lambda <- grid[which.min(ridge_mse)]
pcr_m <- which.min(pcr_mse)
pls_m <- which.min(pls_mse)

cat("\n(a) The lowest cross-validated MSE of each method\n")
cat(sprintf("Least squares: %.3f\n", ls_mse))
cat(sprintf("Best subset: %.3f with %d predictors\n", min(subset_mse), best_size))
cat(sprintf("Lasso: %.3f at lambda = %.4g in glmnet's units\n", min(lasso_mse), lasso_lambda))
cat(sprintf("Ridge: %.3f at lambda = %.4g in glmnet's units\n", min(ridge_mse), ridge_lambda))
cat(sprintf("PCR: %.3f with %d components\n", min(pcr_mse), pcr_m))
cat(sprintf("PLS: %.3f with %d components\n", min(pls_mse), pls_m))

# The dashed line is least squares, and the dotted line marks the lowest point.
plot_cv <- function(values, mse, ls_mse, ...) {
  plot(values, mse, type = "l", ylab = "CV MSE", ...)
  abline(h = ls_mse, lty = 2)
  abline(v = values[which.min(mse)], lty = 3)
}
limits <- ls_mse + c(-1, 10)
penalty <- "Penalty lambda (glmnet's units)"
old_par <- par(mfrow = c(2, 3), mar = c(4, 4, 2, 1))
plot_cv(1:12, subset_mse, ls_mse, ylim = limits, xlab = "Predictors", main = "(a) Best subset")
plot_cv(1:12, pcr_mse, ls_mse, ylim = limits, xlab = "Components", main = "(a) PCR")
plot_cv(1:12, pls_mse, ls_mse, ylim = limits, xlab = "Components", main = "(a) PLS")
plot_cv(grid, lasso_mse, ls_mse, ylim = limits, log = "x", xlab = penalty, main = "(a) Lasso")
plot_cv(grid, ridge_mse, ls_mse, ylim = limits, log = "x", xlab = penalty, main = "(a) Ridge")
par(old_par)

# Here are the chosen models, fitted to all the tracts. pls gives its slopes per standard
# deviation, so we divide to bring them back to the data's units.
slopes <- cbind(
  Subset = 0,
  Lasso = coef(glmnet(x, y, alpha = 1, lambda = grid), s = lasso_lambda)[-1, 1],
  Ridge = coef(glmnet(x, y, alpha = 0, lambda = grid), s = ridge_lambda)[-1, 1],
  PCR = drop(coef(pcr_fit, ncomp = pcr_m)) / apply(x, 2, sd),
  PLS = drop(coef(pls_fit, ncomp = pls_m)) / apply(x, 2, sd)
)
subset_slopes <- coef(regsubsets(x, y, nvmax = 12), best_size)[-1]
slopes[names(subset_slopes), "Subset"] <- subset_slopes
cat("The slopes of the chosen models:\n")
print(round(slopes, 4))

# The methods are practically tied. None improves on least squares by as much as 1%, and their
# slopes are much alike. With 506 rows for 12 predictors there is little variance to remove.

# (b) Propose a model ----

# Two things stand out. Nearly all the crime is in the tracts where rad is 24, which also share
# one value of tax. And in that high group, crime climbs steeply where homes are cheapest.
high <- boston$rad > 20
plot(
  crim ~ medv, data = boston, col = ifelse(high, "#D55E00", "#0072B2"), pch = ifelse(high, 2, 1),
  xlab = "Median home value, medv ($1000s)", ylab = "Crime rate", main = "(b) Two groups of tracts"
)
legend("topright", c("High: rad above 20", "Quiet"), col = c("#D55E00", "#0072B2"), pch = 2:1)

# As a first try, we replace rad and tax by an indicator, and add the square and the cube of medv.
engineered <- x[, !colnames(x) %in% c("rad", "tax")]
engineered <- cbind(engineered, medv2 = boston$medv^2, medv3 = boston$medv^3, rad_cat = high)
engineered_mse <- subset_cv(engineered, y, fold_sets)
engineered_fit <- regsubsets(engineered, y, nvmax = 13)

cat("\n(b) Best subsets of the new features\n")
for (size in c(7, 4)) {
  cat(sprintf("The best %d predictors, with a CV MSE of %.2f:\n", size, engineered_mse[size]))
  print(round(coef(engineered_fit, size), 4))
}

# Four do as well as seven, but their cubic makes no sense. It dips below zero for the quiet
# tracts, and has crime rise with the price of homes between a medv of about 25 and 40.
boston$rad_cat <- as.numeric(high)
cubic <- lm(crim ~ rad_cat + medv + I(medv^2) + I(medv^3), data = boston)
cat("Tracts for which the best 4 predict a negative crime rate:", sum(fitted(cubic) < 0), "\n")

# We want a curve that only falls, and only in the high group. rad_cat / medv is one.
proposal <- crim ~ rad_cat + I(rad_cat / medv)
proposed <- lm(proposal, data = boston)
proposed_mse <- lm_cv(proposal, boston, fold_sets)
cat(sprintf("The proposed model, with a CV MSE of %.2f:\n", proposed_mse))
print(round(coef(proposed), 4))

lines(5:50, predict(proposed, data.frame(rad_cat = 1, medv = 5:50)))
lines(5:50, predict(proposed, data.frame(rad_cat = 0, medv = 5:50)), lty = 2)

# We propose this model, which the black lines show. It has two slopes, and its error is a fifth
# lower than that of any method in (a). Take the gain with caution: the few extreme tracts in the
# plot weigh heavily in any MSE, and we invented the features after seeing all the rows.

# (c) Does it use every feature? ----

unused <- setdiff(colnames(x), c("rad", "medv"))
e <- resid(proposed)

cat("\n(c) Does it use every feature?\n")
cat("Correlations with the residuals, in all the tracts and in the quiet ones:\n")
links <- cbind(All = cor(x[, unused], e)[, 1], Quiet = cor(x[!high, unused], e[!high])[, 1])
print(round(links, 2))

cat(sprintf("The high group has %.0f%% of the squared error.\n", 100 * sum(e[high]^2) / sum(e^2)))
cat("Correlations with the residuals there, for the columns that vary in that group:\n")
varying <- unused[apply(x[high, unused], 2, sd) > 0]
print(round(cor(x[high, varying], e[high])[, 1], 2))

# dis has the strongest link in the high group, so we try it there, as well as all ten columns.
with_all_mse <- lm_cv(crim ~ . - rad - medv + I(rad_cat / medv), boston, fold_sets)
with_dis_mse <- lm_cv(update(proposal, ~ . + rad_cat:dis), boston, fold_sets)
cat(sprintf("CV MSE with the ten unused columns added: %.2f\n", with_all_mse))
cat(sprintf("CV MSE with dis added in the high group alone: %.2f\n", with_dis_mse))

# No, our model uses only rad and medv. Adding the other ten lowers its error by just 1%, but not
# because they are redundant. Among the quiet tracts, nox and indus clearly go with the residuals.
# The MSE cannot see that, since nearly all of it comes from the high group. A slope for dis in that
# group lowers the error by 6%. That took a second look at all the rows to find, so we keep the
# shorter model, though the one with dis is a fair answer too.
