source("simulation.R", local = TRUE)
design <- sparse_design(100)
x <- design$x
responses <- asplit(design$truth + design$noise, 2)
lambdas <- c(10^seq(3, -1, by = -0.1), 0)

trade <- function(predict_path) {
  parts <- error_parts(simplify2array(lapply(responses, predict_path)), design$truth)
  best <- which.min(parts$test)
  change <- parts[best, ] - parts[length(lambdas), ]
  c(lambdas[best], change$bias, -change$variance, parts$test[c(length(lambdas), best)])
}
lasso <- trade(function(y) cbind(1, x) %*% t(exact_glmnet(x, c(y), 1, lambdas / (2 * 50))))
shown("At λ = {}, squared bias rises by {} and variance falls by {}, ... from {} to {}", lasso)
ridge <- trade(function(y) ridge_predictions(x, c(y), lambdas))
shown("Ridge at λ = {} adds {} to the squared bias and takes {} from ... from {} to {}", ridge)

hat <- 1 / 50 + x %*% solve(crossprod(x) + diag(ridge[1], 20), t(x))
shown("ridge has {} degrees of freedom, ... variance falls by {},", sum(diag(hat)), (21 - sum(hat^2)) / 50)

u <- seq(-1, 1, length.out = 50)
bias <- function(a, basis) mean(resid(lm(u + a * cos(pi * u) ~ basis))^2)
removed <- function(a) bias(a, u) - bias(a, poly(u, 5))
shown("slight bend it removes {} of ... strong bend it removes {}", removed(0.2), removed(1.5))
shown("squared bias is {} for the step, {} for the line", bias(0.2, u > 0), bias(0.2, u))
