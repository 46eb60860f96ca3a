x <- predictors(ISLR2::College, "Apps")
y <- ISLR2::College$Apps
n <- nrow(x)

# Each method predicts the new rows, with a column per tuning value, simplest first. The grids of
# penalties start from `top`, the lasso's largest on all the rows that the method is tuned on.
linear <- function(coefs, new) cbind(1, new) %*% t(coefs)
subsets <- function(method) function(x, y, new, ...) linear(subset_coefs(x, y, method), new)
components <- function(method) function(x, y, new, ...) predict(method(y ~ x, scale = TRUE), new)[, 1, ]
top_penalty <- function(x, y) glmnet(x, y)$lambda[1]
falling <- function(decades) 10^seq(0, -decades, length.out = 100)
methods <- list(
  "Least squares" = function(x, y, new, ...) linear(t(lm.fit(cbind(1, x), y)$coefficients), new),
  "Best subset" = subsets("exhaustive"),
  Forward = subsets("forward"),
  Backward = subsets("backward"),
  Ridge = function(x, y, new, top) linear(exact_glmnet(x, y, 0, 1000 * top * falling(8)), new),
  Lasso = function(x, y, new, top) linear(exact_glmnet(x, y, 1, top * falling(4)), new),
  PCR = components(pcr),
  PLS = components(plsr)
)

held_out <- function(predictor, x, y, folds, ...) {
  parts <- lapply(split(seq_along(y), folds), function(i) predictor(x[-i, ], y[-i], x[i, ], ...))
  do.call(rbind, parts)[order(order(folds)), , drop = FALSE]
}

# Every method, tuned on five consecutive blocks of the training rows.
tuned <- function(x, y, new) {
  blocks <- sort(rep_len(1:5, length(y)))
  top <- top_penalty(x, y)
  sapply(methods, function(method) {
    best <- which.min(colMeans((held_out(method, x, y, blocks, top) - y)^2))
    method(x, y, new, top)[, best]
  })
}

seed(1)
splits <- replicate(30, sample(n, 544), simplify = FALSE)
errors <- t(sapply(splits, function(i) colMeans((tuned(x[i, ], y[i], x[-i, ]) - y[-i])^2)))
excess <- 100 * (errors / errors[, 1] - 1)
giant <- which.max(y)
tested <- !sapply(splits, is.element, el = giant)
for (name in names(methods)) {
  gap <- excess[, name]
  shown(
    paste("|", name, "| {} | {} | {} | {} |"),
    mean(errors[, name]), sum(gap < -0.01), sum(abs(gap) <= 0.01), sum(gap > 0.01)
  )
  shown(paste("|", name, "| {} | {} |"), round(c(mean(gap[!tested]), mean(gap[tested])), 1))
}
shown("test MSE of least squares from {} to {}", range(errors[, 1]))

wins <- excess[, "Lasso"] < -0.01
shown("lasso wins {} out of 30 ... here {} times", sum(wins), sum(tested))
shown("lasso wins {} of the {} splits that test it, and {} of", sum(wins[tested]), sum(tested), sum(wins[!tested]))
shown("has a mean MSE of {}, against {}", mean(errors[tested, 1]), mean(errors[!tested, 1]))
coefs <- function(rows) lm.fit(cbind(1, x[rows, ]), y[rows])$coefficients
shown("slope of Accept from {} to {}", coefs(-giant)["Accept"], coefs(seq_len(n))["Accept"])

ridge_cv <- function(grid) {
  seed(1)
  cv.glmnet(x, y, alpha = 0, lambda = grid)
}
default <- ridge_cv(NULL)
shown(
  "stops at λ = {} in glmnet's units, with a CV MSE of {}. The longer one gets down to {}",
  min(default$lambda), min(default$cvm), min(ridge_cv(10^seq(4, -2, length.out = 100))$cvm)
)

seed(1)
folds <- draw_folds(n)
counts <- c("Accept", "Enroll", "F.Undergrad", "P.Undergrad")
x_log <- x
x_log[, counts] <- log(x[, counts])
x_early <- x_log[, setdiff(colnames(x), c("Accept", "Enroll"))]
report <- function(name, x, response, back = identity) {
  predicted <- back(drop(held_out(methods[[1]], x, response, folds)))
  shown(
    paste("|", name, "| {} | {} | {} | {} |"),
    sqrt(mse(predicted, y)), sqrt(mse(predicted[-giant], y[-giant])),
    100 * median(abs(predicted / y - 1)), sum(predicted < 0)
  )
}
report("No logs", x, y)
report("Log response", x, log(y), exp)
report("Log response and counts", x_log, log(y), exp)
report("Logs, without Accept and Enroll", x_early, log(y), exp)

lasso <- cv.glmnet(x_early, log(y), foldid = folds, control = list(thresh = 1e-14))
shown("undergraduates go with {}% more", round(coef(lasso, s = "lambda.1se")["F.Undergrad", ], 2))
