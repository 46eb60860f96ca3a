x <- predictors(ISLR2::College, "Apps")
y <- ISLR2::College$Apps
n <- nrow(x)
sd_n <- function(v) sqrt(mean((v - mean(v))^2))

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
wins <- colSums(errors <= 1.0001 * apply(errors, 1, min))
for (name in names(methods)) {
  shown(paste("|", name, "| {} | {} | {} | {} |"), mean(errors[, name]), range(errors[, name]), wins[name])
}

giant <- which.max(y)
tested <- !sapply(splits, is.element, el = giant)
shown(
  "In the {} splits where it is tested, least squares has a mean MSE of {}, against {}",
  sum(tested), mean(errors[tested, 1]), mean(errors[!tested, 1])
)
accept <- function(rows) lm.fit(cbind(1, x[rows, ]), y[rows])$coefficients["Accept"]
shown("slope of Accept from {} to {}", accept(-giant), accept(seq_len(n)))
for_giant <- function(rows) sum(c(1, x[giant, ]) * lm.fit(cbind(1, x[rows, ]), y[rows])$coefficients)
shown("predicts {} applications for it, and the fit with it {}", for_giant(-giant), for_giant(seq_len(n)))

seed(1)
folds <- draw_folds(n)
default <- glmnet(x, y, alpha = 0)$lambda
shown(
  "ends at λ = {}, and its lowest CV MSE is {}. The wide grid gets down to {}",
  min(default), min(exact_cv(x, y, folds, 0, default)), min(exact_cv(x, y, folds, 0, default[1] * falling(8)))
)

counts <- c("Accept", "Enroll", "F.Undergrad", "P.Undergrad")
x_log <- x
x_log[, counts] <- log(x[, counts])
early <- setdiff(colnames(x), c("Accept", "Enroll"))
report <- function(name, x, response, back = identity) {
  predicted <- back(drop(held_out(methods[[1]], x, response, folds)))
  shown(
    paste("|", name, "| {} | {} | {} | {} |"),
    sqrt(mse(predicted, y)), 1 - mse(predicted, y) / sd_n(y)^2,
    100 * median(abs(predicted / y - 1)), sum(predicted < 0)
  )
}
report("No logs", x, y)
report("Log response", x, log(y), exp)
report("Log response and counts", x_log, log(y), exp)
report("No logs, in time", x[, early], y)
report("Logs, in time", x_log[, early], log(y), exp)

nested <- function(x) colMeans((held_out(tuned, x, log(y), folds) - log(y))^2)
logged <- nested(x_log)
for (name in names(methods)) shown(paste("|", name, "| {} |"), logged[name])
in_time <- nested(x_log[, early])
shown("logarithm from {} to {}. ... the lowest is {}", logged[1], in_time[1], min(in_time))
