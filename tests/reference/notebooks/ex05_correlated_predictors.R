# Numerical searches on the two rows, which use none of the notebook's closed forms.
x <- cbind(c(2, -2), c(2, -2))
y <- c(3, -3)
lambda <- 4
rss <- function(b, response = y) sum((response - x %*% b)^2)
lasso <- function(b, response = y) rss(b, response) + lambda * sum(abs(b))

ridge <- solve(crossprod(x) + diag(lambda, 2), crossprod(x, y))
shown("both slopes are {}", ridge[1])

total <- optimize(function(t) lasso(c(t, 0)), c(-5, 5), tol = 1e-12)$minimum
shown("the solutions run from ({}, 0) to (0, {})", total, total)
for (share in c(0.2, 1.2)) {
  slopes <- c(share, 1 - share) * total
  shown(paste("|", paste0(100 * share, "%"), "| {} | {} | {} |"), slopes, lasso(slopes))
}

middle <- c(total, total) / 2
shown("| Both slopes negative | {} | {} |", lasso(-middle), lasso(-middle, -y))
shown("| Both zero | {} |", lasso(c(0, 0)))

seed(1)
fits <- replicate(200, {
  draws <- matrix(rnorm(150), 50)
  twins <- cbind(draws[, 1], 0.99 * draws[, 1] + sqrt(1 - 0.99^2) * draws[, 2])
  response <- rowSums(twins) + 2 * draws[, 3]
  exact_glmnet(twins, response, 1, 20 / (2 * 50))[1, -1]
})
shown("drops a predictor in {} of", sum(colSums(fits == 0) > 0))
