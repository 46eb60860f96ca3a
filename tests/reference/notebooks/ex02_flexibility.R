source("simulation.R", local = TRUE)
design <- sparse_design(100)
x <- design$x

# `predict_path` gives a column of fitted values for each model.
simulate <- function(predict_path, truth = design$truth, corrected = FALSE) {
  predicted <- lapply(asplit(truth + design$noise, 2), function(y) predict_path(c(y)))
  error_parts(simplify2array(predicted), truth, corrected)
}

lasso <- simulate(function(y) cbind(fitted(lm(y ~ x)), cbind(1, x) %*% t(exact_glmnet(x, y, 1, 10 / (2 * 50)))))
shown("λ = 10 (the book's units) adds {} to the squared bias and takes {} from", diff(lasso$bias), -diff(lasso$variance))
shown("| test MSE | {} | {} |", lasso$test)

lambdas <- c(0, 10^seq(-1, 3, by = 0.1))
ridge <- simulate(function(y) ridge_predictions(x, y, lambdas), corrected = TRUE)
best <- which.min(ridge$test)
change <- ridge[best, ] - ridge[1, ]
shown("its best, λ = {} (the book's units) adds {} to the squared bias and takes {} from", lambdas[best], change$bias, -change$variance)

u <- seq(-1, 1, length.out = 50)
both <- function(y) cbind(fitted(lm(y ~ u)), fitted(lm(y ~ poly(u, 5))))
slight <- simulate(both, u + 0.2 * cos(pi * u))
strong <- simulate(both, u + 1.5 * cos(pi * u))
shown(
  "polynomial adds {} to the variance. ... strong bend, where it removes {} ... slight bend, where it removes {}",
  diff(strong$variance), -diff(strong$bias), -diff(slight$bias)
)
