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
predicted <- simplify2array(lapply(asplit(design$truth + design$noise, 2), on_budget))
parts <- error_parts(predicted, design$truth)
shown("best budget is s = {}, with a test MSE of {}", budgets[which.min(parts$test)], min(parts$test))
shown("test MSE starts at {}, falls to {} and climbs back to {}", parts$test[1], min(parts$test), parts$test[81])
shown("estimates these as {} and {}", parts$variance[c(1, 81)])
shown("it starts at {} and dies away", parts$bias[1])

# The notebook tries each pattern of signs on the budget itself. This takes another route: solve
# the penalised problem by its optimality conditions, and bisect on lambda until the budget is spent.
penalised <- function(full, gram, lambda) {
  pull <- full %*% gram
  slopes <- 0 * full
  for (z in asplit(as.matrix(expand.grid(-1:1, -1:1, -1:1)), 1)) {
    on <- z != 0
    if (!any(on)) next
    b <- 0 * full
    b[, on] <- (pull[, on] - outer(lambda, c(z[on]))) %*% solve(gram[on, on])
    holds <- rowSums(sweep(b, 2, z, "*") < 0 | abs(pull - b %*% gram) > lambda + 1e-11) == 0
    slopes[holds, ] <- b[holds, ]
  }
  slopes
}

three_predictors <- function(beta, r, budget) {
  gram <- matrix(c(1, 0, r, 0, 1, r, r, r, 1), 3)
  seed(1)
  normals <- matrix(rnorm(3000), ncol = 3, byrow = TRUE)
  noise <- sweep(normals, 2, sqrt(colMeans(normals^2)), "/") %*% chol(solve(gram))
  full <- sweep(0.025 * rbind(noise, -noise), 2, beta, "+")
  lambda <- rep(2, nrow(full))
  for (step in 2^(0:-35)) {
    slopes <- penalised(full, gram, lambda)
    lambda <- lambda + step * sign(rowSums(abs(slopes)) - budget)
  }
  size <- function(b, centre) mean(mahalanobis(b, centre, gram, inverted = TRUE)) / 0.025^2
  list(bias = size(colMeans(slopes), beta), variance = 1 + size(slopes, colMeans(slopes)))
}
shown(
  "variance falls from {} σ²/n at s = 1.2 to {} σ²/n at s = 2.1",
  sapply(c(1.2, 2.1), function(s) three_predictors(c(2, 2, -1), 0.65, s)$variance)
)
shown(
  "squared bias rises from {} σ²/n at s = 1.05 to {} σ²/n at s = 1.4",
  sapply(c(1.05, 1.4), function(s) three_predictors(c(0, 0, 1), 0.7065, s)$bias)
)
