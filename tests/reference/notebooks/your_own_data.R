x <- predictors(hitters, "Salary")
y <- hitters$Salary
n <- nrow(x)
players <- ISLR2::Hitters
shown("has {} rows and {} columns. We use {} rows", nrow(players), ncol(players), n)
shown("we code as {} predictors", ncol(x))
shown("missing: Salary ({} rows)", sum(is.na(players$Salary)))
shown("| Salary | {} | {} | {} |", min(y), median(y), max(y))
shown("| League | ... A ({}), N ({}) |", table(hitters$League))

seed(1)
deals <- replicate(5, draw_folds(n), simplify = FALSE)
inner_folds <- function(rows) {
  seed(1)
  draw_folds(rows, 5)
}

# Each takes training rows and new predictors, and gives a prediction for each new row.
tuned_subsets <- function(method) {
  function(x, y, new) {
    size <- which.min(subset_cv(x, y, inner_folds(nrow(x)), method))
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
# For each deal, a column of held-out errors for each method.
errors <- lapply(deals, function(folds) {
  sapply(methods, function(method) {
    predicted <- numeric(n)
    for (k in 1:10) predicted[folds == k] <- method(x[folds != k, ], y[folds != k], x[folds == k, ])
    predicted - y
  })
})
losses <- Reduce(`+`, lapply(errors, `^`, 2)) / length(deals)
winner <- names(which.min(colMeans(losses)))
standard_error <- function(values, folds) {
  sqrt(weighted.mean((tapply(values, folds, mean) - mean(values))^2, tabulate(folds)) / 9)
}
for (name in names(methods)) {
  paired <- lapply(errors, function(each) each[, name]^2 - each[, winner]^2)
  shown(
    paste("|", name, "| {} | {} | {} | {} |"),
    sqrt(mean(losses[, name])), mean(losses[, name]),
    mean(unlist(paired)), mean(mapply(standard_error, paired, deals))
  )
}

# The choice of method is cross-validated too. It takes the easiest to explain within one SE of the
# lowest error, and shrinkage and components never win it here.
choose <- function(losses) {
  gaps <- losses - losses[, which.min(colMeans(losses))]
  close <- colMeans(gaps) <= apply(gaps, 2, sd) / sqrt(nrow(gaps))
  names(which(close[c("Forward", "Backward", "Best subset", "Least squares")]))[1]
}
honest <- mapply(function(each, folds) {
  misses <- numeric(n)
  for (k in 1:10) misses[folds == k] <- each[folds == k, choose(losses[folds != k, ])]
  misses
}, errors, deals)
shown(
  "expect an RMSE of about {}, against {} for the mean alone",
  sqrt(mean(honest^2)), sqrt(mean(losses[, "The mean alone"]))
)
shown("were within {} of the truth", quantile(abs(honest), 0.9, type = 1))
shown("ran from {} to {}", sqrt(range(colMeans(honest^2))))
worst <- which.max(rowSums(honest^2))
shown(
  paste0("predicted worst is ", rownames(x)[worst], ", ... makes {}% of"),
  100 * sum(honest[worst, ]^2) / sum(honest^2)
)

stopifnot(choose(losses) == "Forward")
size <- which.min(rowMeans(sapply(deals, function(folds) subset_cv(x, y, folds, "forward"))))
shown("Our model is Forward, with {} of the {} predictors", size, ncol(x))
chosen <- names(which(subset_coefs(x, y, "forward")[size, -1] != 0))
fit <- lm(y ~ ., data.frame(y, x[, chosen]))
shown("| Intercept | {} |", coef(fit)[1])
for (name in chosen) {
  slope <- coef(fit)[name]
  shown(paste("|", name, "| {} | {} |"), slope, slope * sd(x[, name]) * sqrt((n - 1) / n))
}
upper <- fitted(fit) > median(fitted(fit))
shown("median miss is {} in ... and {} in the upper", tapply(abs(resid(fit)), upper, median))
shown(paste("largest VIF is {}, for", names(which.max(car::vif(fit)))), max(car::vif(fit)))

unpaid <- predictors(transform(players[is.na(players$Salary), ], Salary = 0), "Salary")[, chosen]
shown("We can predict {} of the {} new rows", nrow(unpaid), nrow(unpaid))
predicted <- predict(fit, data.frame(unpaid))
for (name in names(predicted)[1:3]) shown(paste("|", name, "| ... | {} |"), predicted[name])
