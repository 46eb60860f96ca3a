searches <- c(best = "exhaustive", forward = "forward", backward = "backward")

tiny <- cbind(x1 = c(0, 3, 0, 4, 2, 0), x2 = c(1, 3, 1, 1, 4, 0), x3 = c(1, 6, 0, 7, 5, 0))
response <- c(1, 6, 1, 6, 6, 0)
rss <- sapply(searches, function(m) summary(regsubsets(tiny, response, method = m))$rss)
shown(
  "k = 1, with RSS {} against {}, and loses at k = 2, with {} against {}",
  rss[1, "forward"], rss[1, "backward"], rss[2, "forward"], rss[2, "backward"]
)

# R's subsets go into the text that the notebook must show.
chosen <- function(x, y, method, k) {
  toString(colnames(x)[subset_coefs(x, y, searches[[method]])[k, -1] != 0])
}
cars <- predictors(mtcars, "mpg")
for (case in list(list(tiny, response, 1), list(cars, mtcars$mpg, 2))) {
  for (pair in list(c("backward", "forward"), c("forward", "backward"), c("best", "best"))) {
    small <- chosen(case[[1]], case[[2]], pair[1], case[[3]])
    large <- chosen(case[[1]], case[[2]], pair[2], case[[3]] + 1)
    shown(sprintf("| %s | ... | %s | no |", small, large))
  }
}

# Wins and losses of best subset, from a row of errors per contest and a column per search.
record <- function(errors, rival) {
  ratio <- errors[, rival] / errors[, "best"]
  c(sum(ratio > 1 + 1e-9), sum(ratio < 1 - 1e-9))
}

beta <- c(1, -1, 1, -1, rep(0, 6))
covariance <- toeplitz(0.7^(0:9))
simulate <- function(sigma) {
  seed(1)
  t(replicate(100, {
    x <- matrix(rnorm(300), 30) %*% chol(covariance)
    colnames(x) <- paste0("x", 1:10)
    y <- drop(x %*% beta) + rnorm(30, sd = sigma)
    sapply(searches, function(method) {
      b <- subset_coefs(x, y, method)[4, ]
      sigma^2 + b[[1]]^2 + mahalanobis(b[-1], beta, covariance, inverted = TRUE)
    })
  }))
}
shown(
  "it wins {} and loses {} of ... Under loud noise it wins {} and loses {}",
  record(simulate(0.5), "forward"), record(simulate(3), "forward")
)

hitters <- na.omit(ISLR2::Hitters)
x <- predictors(hitters, "Salary")
seed(1)
errors <- do.call(rbind, lapply(1:40, function(split) {
  train <- sample(nrow(x), nrow(x) %/% 2)
  sapply(searches, function(m) colMeans(subset_errors(x, hitters$Salary, train, -train, m)))
}))
share <- function(rival) 100 * prop.table(record(errors, rival))[1]
shown("wins {}% of those contests against forward selection, and {}%", share("forward"), share("backward"))

shown("At p = 20 that is {} against {}", sum(choose(20, 0:20)), 1 + sum(1:20))
