source("simulation.R", local = TRUE)
design <- sparse_design(300)
x <- design$x
responses <- design$truth + design$noise
lambdas <- 10^seq(-2, 4, by = 0.1)

predicted <- lapply(asplit(responses, 2), function(y) ridge_predictions(x, c(y), lambdas))
shown("RSS climbs from {} to {}", colSums((predicted[[1]] - responses[, 1])^2)[c(1, 61)])

parts <- error_parts(simplify2array(predicted), design$truth, corrected = TRUE)
best <- which.min(parts$test)
shown(
  "test MSE falls from {} to {} at λ = {} (the book's units), and then climbs to {}",
  parts$test[c(1, best)], lambdas[best], parts$test[61]
)
shown("variance falls from {} to {}", parts$variance[c(1, 61)])
shown("from nearly 0 to {}", parts$bias[61])

# The exact values from the hat matrix, without the notebook's singular values.
hat <- 1 / 50 + x %*% solve(crossprod(x) + diag(lambdas[best], 20), t(x))
shown("| squared bias | {} | {} |", mse(hat %*% design$truth, design$truth), parts$bias[best])
shown("| variance | {} | {} |", sum(hat^2) / 50, parts$variance[best])
