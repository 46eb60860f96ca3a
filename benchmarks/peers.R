# Times one job in R: Rscript peers.R JOB TABLE.csv. The table's columns are fold, y, then X.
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

job <- switch(arguments[1],
  best_subset = function() summary(regsubsets(x, y, nvmax = ncol(x), really.big = TRUE))$rss,
  ridge = function() cv.glmnet(x, y, alpha = 0, foldid = folds)$cvm,
  lasso = function() cv.glmnet(x, y, foldid = folds)$cvm,
  pcr = function() press(pcr(y ~ x, scale = TRUE, validation = "CV", segments = segments)),
  pls = function() press(plsr(y ~ x, scale = TRUE, validation = "CV", segments = segments))
)

times <- c()
while (sum(times) < 2) {
  start <- Sys.time()
  answer <- job()
  times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
}
cat(format(c(median(times), answer), digits = 15))
