# What the scripts for exercises 2 to 4 share.

standardise <- function(x) scale(x) * sqrt(nrow(x) / (nrow(x) - 1))

# Their design: the inputs, the true slopes, and a column of noise for each training set.
sparse_design <- function(draws) {
  seed(1)
  x <- standardise(matrix(rnorm(50 * 20), 50))
  beta <- rep(c(0.5, 0), c(5, 15))
  list(x = x, beta = beta, truth = drop(x %*% beta), noise = matrix(rnorm(50 * draws), 50))
}

# `predicted` is indexed by test row, tuning value and training set. The noise has variance 1.
# `corrected` divides the variance by one less than the number of training sets.
error_parts <- function(predicted, truth, corrected) {
  excess <- apply((predicted - truth)^2, 2, mean)
  variance <- colMeans(apply(predicted, 1:2, var))
  if (!corrected) variance <- variance * (1 - 1 / dim(predicted)[3])
  data.frame(bias = excess - variance, variance, test = excess + 1)
}

# Fitted values that minimise RSS + lambda * sum(beta^2), a column per lambda. `x` is standardised.
ridge_predictions <- function(x, y, lambdas) {
  sapply(lambdas, function(l) mean(y) + x %*% solve(crossprod(x) + diag(l, ncol(x)), crossprod(x, y)))
}
