# Times one job in R: Rscript peers.R JOB TABLE.csv SECONDS. The columns are fold, y, then X.
suppressPackageStartupMessages({
  library(glmnet)
  library(leaps)
  library(pls)
})
arguments <- commandArgs(trailingOnly = TRUE)
table <- as.matrix(read.csv(arguments[2], header = FALSE))
folds <- table[, 1]
y <- table[, 2]
x <- table[, -(1:2)]
segments <- unname(split(seq_along(y), folds))
press <- function(fit) drop(fit$validation$PRESS) / length(y)

# As islr6 does, this searches all the rows too, and then each fold.
best_subset_cv <- function() {
  regsubsets(x, y, nvmax = ncol(x))
  squares <- sapply(segments, function(test) {
    fit <- regsubsets(x[-test, ], y[-test], nvmax = ncol(x))
    rows <- cbind("(Intercept)" = 1, x[test, ])
    sapply(coef(fit, seq_len(ncol(x))), function(b) sum((y[test] - rows[, names(b)] %*% b)^2))
  })
  rowSums(squares) / length(y)
}

job <- switch(arguments[1],
  best_subset = function() summary(regsubsets(x, y, nvmax = ncol(x), really.big = TRUE))$rss,
  best_subset_cv = best_subset_cv,
  ridge = function() cv.glmnet(x, y, alpha = 0, foldid = folds)$cvm,
  lasso = function() cv.glmnet(x, y, foldid = folds)$cvm,
  elastic_net = function() cv.glmnet(x, y, alpha = 0.5, foldid = folds)$cvm,
  pcr = function() press(pcr(y ~ x, scale = TRUE, validation = "CV", segments = segments)),
  pls = function() press(plsr(y ~ x, scale = TRUE, validation = "CV", segments = segments))
)

times <- c()
runs <- 1 # the CPU clock counts milliseconds, so a quick job is timed in batches
while (sum(times) * runs < as.numeric(arguments[3])) {
  used <- system.time(for (run in seq_len(runs)) answer <- job(), gcFirst = FALSE)
  seconds <- used[["user.self"]] + used[["sys.self"]]
  if (seconds < 0.03 && !length(times)) runs <- 2 * runs else times <- c(times, seconds / runs)
}
cat(format(c(median(times), answer), digits = 15))
