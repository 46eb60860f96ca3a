source("simulation.R", local = TRUE)
design <- sparse_design(300)
x <- design$x
responses <- design$truth + design$noise
lambdas <- 10^seq(-2, 4, by = 0.1)

predicted <- lapply(asplit(responses, 2), function(y) ridge_predictions(x, c(y), lambdas))
parts <- error_parts(simplify2array(predicted), design$truth)
shown("best penalty is λ = {}, with a test MSE of {}", lambdas[which.min(parts$test)], min(parts$test))
shown("test MSE starts at {}, falls to {} and climbs to {}", parts$test[1], min(parts$test), parts$test[61])
shown("simulation estimates as {} and {}", parts$variance[c(1, 61)])
shown("from nearly 0 to {}", parts$bias[61])
y <- responses[, 1]
shown("climbs from {} towards the TSS of {}", deviance(lm(y ~ x)), deviance(lm(y ~ 1)))

# The exact test MSE from the hat matrix, without the notebook's singular values.
exact <- function(lambda, x, beta) {
  hat <- 1 / nrow(x) + x %*% solve(crossprod(x) + diag(lambda, ncol(x)), t(x))
  1 + mse(hat %*% x %*% beta, x %*% beta) + sum(hat^2) / nrow(x)
}
shown("| 10 | ... | ... | ... | ... | ... | {} |", exact(10, x, design$beta))

first <- rep(c(1, 1, -1, -1), 10)
twins <- cbind(first, 0.99 * first + sqrt(1 - 0.99^2) * rep(c(1, -1), 20))
curve <- sapply(lambdas, exact, twins, c(1.5, -1.4))
shown("dips are at λ = {} and {}", lambdas[which(diff(sign(diff(curve))) > 0) + 1])
at_point <- ridge_predictions(twins, twins %*% c(1.5, -1.4), lambdas, rbind(c(1.4, 1.5)))
shown("it peaks at {}", max(at_point^2))

seed(1)
new <- matrix(rnorm(400), 200)
inputs <- replicate(300, matrix(rnorm(40), 20), simplify = FALSE)
predicted <- lapply(inputs, function(x) {
  ridge_predictions(x, rowSums(x) + rnorm(20, sd = 0.3), range(lambdas), new)
})
shown("variance rises from {} to {}", error_parts(simplify2array(predicted), rowSums(new))$variance)
