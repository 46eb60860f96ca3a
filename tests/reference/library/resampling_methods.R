keep_bootstrap <- function(name, data, statistic, count, from) {
  seed(from)
  b <- boot::boot(data, function(d, rows) statistic(d[rows, ]), count)
  limits <- function(level) {
    each <- lapply(seq_along(b$t0), function(j) {
      boot::boot.ci(b, level, c("norm", "basic", "perc", "bca"), index = j)
    })
    kinds <- c(normal = "normal", basic = "basic", percentile = "percent", bca = "bca")
    lapply(kinds, function(kind) t(sapply(each, function(ci) tail(drop(ci[[kind]]), 2))))
  }
  keep(name, list(
    table = unname(cbind(b$t0, colMeans(b$t) - b$t0, apply(b$t, 2, sd))),
    first = b$t[1:3, , drop = FALSE],
    limits = list("0.95" = limits(0.95), "0.8" = limits(0.8))
  ))
}

share <- function(d) (var(d$Y) - cov(d$X, d$Y)) / var(d$X - d$Y)
keep_bootstrap("share", ISLR2::Portfolio, share, 1000, from = 1)
keep_bootstrap("coefficients", mtcars, function(d) coef(lm(mpg ~ wt + hp, d)), 599, from = 7)
keep_bootstrap("spread", mtcars, function(d) c(sd(d$disp), cor(d$mpg, d$qsec)), 750, from = 3)

keep_leave_one_out <- function(name, formula, data) {
  fit <- glm(formula, data = data)
  # cv.glm refits n times, and warns when one of those fits has to leave out a column.
  mse <- suppressWarnings(boot::cv.glm(data, fit)$delta[1])
  keep(name, list(mse = mse, leverage = unname(hatvalues(fit))))
}

keep_leave_one_out("mtcars", mpg ~ ., mtcars)
keep_leave_one_out("degree_10", mpg ~ poly(horsepower, 10), ISLR2::Auto)
keep_leave_one_out("lone_level", mpg ~ wt + I(carb == 8), mtcars)
