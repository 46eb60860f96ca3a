for (case in list(c(p = 30, signal = 1), c(p = 32, signal = 0))) {
  p <- case[["p"]]
  seed(p)
  x <- matrix(rnorm(200 * p), 200)
  for (j in 2:p) x[, j] <- x[, j] + 0.7 * x[, j - 1]
  y <- case[["signal"]] * rowSums(x[, seq(1, p, by = 4)]) + rnorm(200, sd = 3)
  keep(paste("p", p), summary(regsubsets(x, y, nvmax = p))$rss)
}

# From 500 predictors on, glmnet screens them by the strong rule, which moves where it stops.
seed(600)
x <- matrix(rnorm(40 * 600), 40) + rnorm(40)
y <- rowSums(x[, 1:4]) + rnorm(40, sd = 2)
ends <- list(
  "one lambda" = glmnet(x, y, lambda = 0.3),
  "long steps" = glmnet(x, y, lambda = c(2, 0.5, 0.05)),
  "small alpha" = glmnet(x, y, alpha = 0.0005),
  "lasso" = glmnet(x, y)
)
for (name in names(ends)) keep(name, unname(colSums(abs(as.matrix(ends[[name]]$beta)))))
