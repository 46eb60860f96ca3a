for (case in list(c(p = 30, signal = 1), c(p = 32, signal = 0))) {
  p <- case[["p"]]
  seed(p)
  x <- matrix(rnorm(200 * p), 200)
  for (j in 2:p) x[, j] <- x[, j] + 0.7 * x[, j - 1]
  y <- case[["signal"]] * rowSums(x[, seq(1, p, by = 4)]) + rnorm(200, sd = 3)
  keep(paste("p", p), summary(regsubsets(x, y, nvmax = p))$rss)
}
