# What the scripts for exercises 2 to 4 share.

standardise <- function(x) scale(x) * sqrt(nrow(x) / (nrow(x) - 1))

# Their design: the inputs, the true slopes, and a column of noise for each training set.
sparse_design <- function(draws) {
  seed(1)
  x <- standardise(matrix(rnorm(50 * 20), 50))
  beta <- rep(c(0.5, 0), c(5, 15))
  list(x = x, beta = beta, truth = drop(x %*% beta), noise = matrix(rnorm(50 * draws), 50))
}

# `predicted` is indexed by test row, tuning value and training set.
error_parts <- function(predicted, truth, sigma = 1) {
  excess <- apply((predicted - truth)^2, 2, mean)
  variance <- colMeans(apply(predicted, 1:2, var))
  data.frame(bias = excess - variance, variance, test = excess + sigma^2)
}

# Predictions at `new` that minimise RSS + lambda * sum(beta^2), a column per lambda.
ridge_predictions <- function(x, y, lambdas, new = x) {
  z <- standardise(x)
  at <- scale(new, colMeans(x), sqrt(colMeans(scale(x, scale = FALSE)^2)))
  sapply(lambdas, function(l) mean(y) + at %*% solve(crossprod(z) + diag(l, ncol(x)), crossprod(z, y)))
}
