# Numerical searches, which use none of the notebook's closed forms.
lowest <- function(y, lambda, penalty) {
  found <- optimize(function(b) (y - b)^2 + lambda * penalty(b), c(-10, 10), tol = 1e-12)
  round(c(found$minimum, found$objective), 6)
}

ridge <- lowest(3, 2, function(b) b^2)
shown("formula gives {}, where the objective is {}. ... curve is at {}", ridge, ridge[1])
lasso <- lowest(5, 4, abs)
shown("rule gives {}, where the objective is {}. ... curve is at {}", lasso, lasso[1])
for (y in c(-5, 1)) shown(paste("|", y, "| {} | {} |"), rep(lowest(y, 4, abs)[1], 2))

h2 <- rbind(c(1, 1), c(1, -1))
x <- (h2 %x% h2 %x% h2)[, 2:5]
y <- c(9, -2, 6, -3, 12, 1, 7, 0)
slopes <- cbind(
  coef(lm(y ~ x))[-1],
  solve(crossprod(x) + diag(16, 4), crossprod(x, y)),
  exact_glmnet(x, y, 1, 16 / (2 * 8))[1, -1]
)
for (j in 1:4) shown(paste0("| x", j, " | {} | {} | {} |"), slopes[j, ])
