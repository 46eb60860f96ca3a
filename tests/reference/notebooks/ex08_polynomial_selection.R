seed(123)
X <- rnorm(100)
noise <- rnorm(100)
x <- outer(X, 1:10, "^")
colnames(x) <- paste0("X", c("", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "¹⁰"))
cubic <- 10 - 5 * X + 6 * X^2 + 3 * X^3
y <- cubic + noise
y7 <- 10 + 5 * X^7 + noise
shown("The response starts {}, {}", y[1:2])

sizes <- function(y, method = "exhaustive") {
  fit <- summary(regsubsets(x, y, nvmax = 10, method = method))
  c(which.min(fit$cp), which.min(fit$bic), which.max(fit$adjr2))
}
chooses <- "Cp chooses size {}, BIC {} and adjusted R² {}"

shown(paste("Answer.", chooses), sizes(y))
best <- subset_coefs(x, y)
for (term in c("Intercept", "X", "X²", "X³")) {
  shown(paste("|", term, "| {} | {} | {} |"), best[sizes(y), term])
}

seed(124)
right <- replicate(100, {
  fresh <- cubic + rnorm(100)
  sizes(fresh) == 3 & all(subset_coefs(x, fresh)[3, 2:4] != 0)
})
shown("| Cp | {} |", sum(right[1, ]))
shown("| BIC | {} |", sum(right[2, ]))
shown("| Adjusted R² | {} |", sum(right[3, ]))

shown(paste("With forward selection,", chooses), sizes(y, "forward"))
shown(paste("With backward selection,", chooses), sizes(y, "backward"))
shown(
  "| X | {} | {} | {} | {} |",
  subset_coefs(x, y, "forward")[4:5, "X"], subset_coefs(x, y, "backward")[c(3, 7), "X"]
)

grid <- 10^seq(1, -2, length.out = 100)
wide <- 10^seq(1, -4, length.out = 166)

# Records the lasso's figures for one response, and returns R's cross-validation.
lasso <- function(y, fold_seed, name, term) {
  seed(fold_seed, "Rounding")
  cv <- cv.glmnet(x, y, lambda = grid, nfolds = 5)
  shown("R chooses λ = {}, with a CV MSE of {}", cv$lambda.min, min(cv$cvm))

  seed(fold_seed, "Rounding")
  errors <- exact_cv(x, y, draw_folds(100, 5), 1, wide)
  own <- wide[which.min(errors)]
  shown("The exact lasso chooses λ = {}, with a CV MSE of {}", own, min(errors))

  exact <- exact_glmnet(x, y, 1, cv$lambda.min)[1, ]
  shown(
    paste("|", term, "| {} | {} | {} |"),
    coef(cv, s = "lambda.min")[term, 1], exact[term], exact_glmnet(x, y, 1, own)[1, term]
  )
  keep(name, list(lambda = cv$lambda.min, exact = unname(exact), wide_cv = errors))
  list(lambda = cv$lambda.min, errors = errors, terms = sum(exact[-1] != 0))
}

e <- lasso(y, 1, "cubic", "X")
shown(
  "narrow grid the exact lasso chooses λ = {} (the edge of its grid), with a CV MSE of {}",
  grid[which.min(e$errors[1:100])], min(e$errors[1:100])
)
default <- glmnet(x, y)
shown(
  "default path reaches {}, ... the coefficient {}",
  min(default$lambda), coef(default, s = e$lambda)["X", 1]
)

shown(paste("For best subset,", chooses), sizes(y7))
shown("size 1 is Ŷ = {} + {} X⁷", subset_coefs(x, y7)[1, c("Intercept", "X⁷")])
f <- lasso(y7, 2, "seventh", "X⁷")
default <- glmnet(x, y7)
shown("the path stops at λ = {}", min(default$lambda))
shown("alone, shrunk to {}", coef(default, s = f$lambda)["X⁷", 1])
shown("the exact lasso keeps {} terms", f$terms)
