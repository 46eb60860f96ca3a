source("simulation.R", local = TRUE)
design <- sparse_design(100)
x <- design$x
budgets <- seq(0, 8, by = 0.1)

on_budget <- function(y) {
  y <- c(y)
  lambdas <- max(abs(crossprod(x, y))) / 50 * seq(0.99, 0, by = -0.01)^2
  slopes <- rbind(0, exact_glmnet(x, y, 1, lambdas)[, -1])
  spent <- rowSums(abs(slopes))
  mean(y) + x %*% t(apply(slopes, 2, function(b) approx(spent, b, budgets, rule = 2)$y))
}
simulate <- function(truth) {
  error_parts(simplify2array(lapply(asplit(truth + design$noise, 2), on_budget)), truth, corrected = FALSE)
}
best <- function(parts) budgets[which.min(parts$test)]

parts <- simulate(design$truth)
shown(
  "test MSE falls from {} to {} at s = {}, and then climbs back to {}",
  parts$test[1], min(parts$test), best(parts), parts$test[81]
)
shown("variance grows from {} to {}", parts$variance[c(1, 81)])
shown("squared bias falls from {} to nearly 0", parts$bias[1])
