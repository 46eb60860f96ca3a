x <- predictors(hitters, "Salary")
y <- hitters$Salary
n <- nrow(x)
players <- ISLR2::Hitters
shown("has {} rows and {} columns. We use {} rows", nrow(players), ncol(players), n)
shown("that makes {} predictors", ncol(x))
shown("missing: Salary ({} rows)", sum(is.na(players$Salary)))
shown("| Salary | {} | {} | {} |", min(y), median(y), max(y))
shown("| League | ... A ({}), N ({}) |", table(hitters$League))

folds_of <- function(rows) {
  seed(1)
  draw_folds(rows)
}
folds <- folds_of(n)

# Each takes training rows and new predictors, and gives a prediction for each new row.
tuned_subsets <- function(method) {
  function(x, y, new) {
    size <- which.min(subset_cv(x, y, folds_of(nrow(x)), method))
    cbind(1, new) %*% subset_coefs(x, y, method)[size, ]
  }
}
methods <- list(
  "The mean alone" = function(x, y, new) rep(mean(y), nrow(new)),
  "Least squares" = function(x, y, new) cbind(1, new) %*% lm.fit(cbind(1, x), y)$coefficients,
  "Best subset" = tuned_subsets("exhaustive"),
  Forward = tuned_subsets("forward"),
  Backward = tuned_subsets("backward")
)
errors <- sapply(methods, function(method) {
  predicted <- numeric(n)
  for (k in 1:10) predicted[folds == k] <- method(x[folds != k, ], y[folds != k], x[folds == k, ])
  y - predicted
})
standard_error <- function(losses) {
  sqrt(weighted.mean((tapply(losses, folds, mean) - mean(losses))^2, tabulate(folds)) / 9)
}
for (name in names(methods)) {
  losses <- errors[, name]^2
  paired <- losses - errors[, "Backward"]^2
  shown(
    paste("|", name, "| {} | {} | {} | {} | {} |"),
    sqrt(mean(losses)), mean(losses), standard_error(losses), mean(paired), standard_error(paired)
  )
}

# The choice of method is cross-validated too. Shrinkage and components never win it here.
recipe <- numeric(n)
for (k in 1:10) {
  recipe[folds == k] <- errors[folds == k, which.min(colMeans(errors[folds != k, ]^2))]
}
shown(
  "expect an RMSE of about {} (an MSE of {}, with a standard error of {})",
  sqrt(mean(recipe^2)), mean(recipe^2), standard_error(recipe^2)
)
shown("were within {} of the truth", quantile(abs(recipe), 0.9, type = 1))

size <- which.min(subset_cv(x, y, folds, "backward"))
shown("use Backward, with {} predictors out of {}", size, ncol(x))
chosen <- names(which(subset_coefs(x, y, "backward")[size, -1] != 0))
fit <- lm(y ~ ., data.frame(y, x[, chosen]))
shown("| Intercept | {} |", coef(fit)[1])
for (name in chosen) {
  slope <- coef(fit)[name]
  shown(paste("|", name, "| {} | {} |"), slope, slope * sd(x[, name]) * sqrt((n - 1) / n))
}
shown(
  "| Backward | {} | {} | ... | ... | {} | ... | {} |",
  size, summary(fit)$r.squared, lmtest::dwtest(fit)$statistic, max(car::vif(fit))
)

unpaid <- predictors(transform(players[is.na(players$Salary), ], Salary = 0), "Salary")[, chosen]
beyond <- t(unpaid) < apply(x[, chosen], 2, min) | t(unpaid) > apply(x[, chosen], 2, max)
shown("for {} rows. ... applies to {} of them", nrow(unpaid), sum(colSums(beyond) > 0))
predicted <- predict(fit, data.frame(unpaid))
for (name in names(predicted)[1:3]) shown(paste("|", name, "| {} |"), predicted[name])
