searches <- c("Best subset" = "exhaustive", Forward = "forward", Backward = "backward")

tiny <- cbind(x1 = c(0, 3, 0, 4, 2, 0), x2 = c(1, 3, 1, 1, 4, 0), x3 = c(1, 6, 0, 7, 5, 0))
response <- c(1, 6, 1, 6, 6, 0)
rss <- sapply(searches, function(m) summary(regsubsets(tiny, response, method = m))$rss)
shown("best pair has an RSS of {}, and forward's pair has {}", rss[2, 1:2])

# R's subsets go into the text that the notebook must show.
cars <- predictors(mtcars, "mpg")
for (case in list(list(x = tiny, y = response, k = 1), list(x = cars, y = mtcars$mpg, k = 2))) {
  for (name in names(searches)) {
    inside <- subset_coefs(case$x, case$y, searches[[name]])[case$k + 0:1, -1] != 0
    chosen <- apply(inside, 1, function(row) toString(colnames(case$x)[row]))
    shown(sprintf("| %s | %s | %s |", name, chosen[1], chosen[2]))
  }
}

# Each stepwise search's test MSE over best subset's, a row per size, on a new split.
hitters <- na.omit(ISLR2::Hitters)
x <- predictors(hitters, "Salary")
ratios <- function(...) {
  train <- sample(nrow(x), nrow(x) %/% 2)
  errors <- sapply(searches, function(m) colMeans(subset_errors(x, hitters$Salary, train, -train, m)))
  errors[, -1] / errors[, 1]
}
seed(1)
contests <- lapply(1:100, ratios)
shown("a stepwise method beats it at {} of", sum(apply(contests[[1]], 1, min) < 1 - 1e-9))

contests <- do.call(rbind, contests)
wins <- colSums(contests > 1 + 1e-9)
losses <- colSums(contests < 1 - 1e-9)
for (name in names(wins)) shown(paste("|", name, "| {} | {} |"), wins[name], losses[name])
shown("loses {}% of its contests with forward stepwise, and {}%", 100 * losses / (wins + losses))

shown("At p = 20 that is {} against {}", sum(choose(20, 0:20)), 1 + sum(1:20))
