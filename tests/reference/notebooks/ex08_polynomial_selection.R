r <- student_script("ex08_polynomial_selection")
x <- r$x
colnames(x) <- paste0("X", c("", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "¹⁰"))
cubic <- r$cubic(r$X)
y <- r$y
y7 <- r$y7
shown("The response starts {}, {}", y[1:2])

sizes <- function(y) {
  fit <- summary(regsubsets(x, y, nvmax = 10))
  c(which.min(fit$cp), which.min(fit$bic), which.max(fit$adjr2))
}
chooses <- "Cp chooses size {}, BIC {} and adjusted R² {}"

shown(paste("Answer.", chooses), r$best$sizes)
best <- subset_coefs(x, y)
for (term in c("Intercept", "X", "X²", "X³")) {
  shown(paste("|", term, "| {} | {} | {} |"), best[r$best$sizes, term])
}

seed(124)
right <- replicate(100, {
  fresh <- cubic + rnorm(100)
  sizes(fresh) == 3 & all(subset_coefs(x, fresh)[3, 2:4] != 0)
})
shown("| Cp | {} |", sum(right[1, ]))
shown("| BIC | {} |", sum(right[2, ]))
shown("| Adjusted R² | {} |", sum(right[3, ]))

shown(paste("With forward selection,", chooses), r$forward$sizes)
shown(paste("With backward selection,", chooses), r$backward$sizes)
shown(
  "| X | {} | {} | {} | {} |",
  subset_coefs(x, y, "forward")[4:5, "X"], subset_coefs(x, y, "backward")[c(3, 7), "X"]
)

grid <- r$grid
wide <- 10^seq(1, -4, length.out = 166)

# Records the script's lasso for one response, beside the exact one on the same folds.
lasso <- function(cv, y, fold_seed, name, term) {
  shown("R chooses λ = {}, with a CV MSE of {}", cv$lambda.min, min(cv$cvm))

  seed(fold_seed, "Rounding")
  errors <- exact_cv(x, y, draw_folds(100, 5), 1, wide)
  own <- wide[which.min(errors)]
  shown("The exact lasso chooses λ = {}, with a CV MSE of {}", own, min(errors))

  exact <- exact_glmnet(x, y, 1, cv$lambda.min)[1, ]
  shown(
    paste("|", term, "| {} | {} | {} |"),
    coef(cv, s = "lambda.min")[match(term, names(exact)), 1], exact[term], exact_glmnet(x, y, 1, own)[1, term]
  )
  keep(name, list(lambda = cv$lambda.min, exact = unname(exact), wide_cv = errors))
  list(lambda = cv$lambda.min, errors = errors, terms = sum(exact[-1] != 0))
}

e <- lasso(r$lasso, y, 1, "cubic", "X")
shown(
  "narrow grid the exact lasso chooses λ = {} (the edge of its grid), with a CV MSE of {}",
  grid[which.min(e$errors[1:100])], min(e$errors[1:100])
)
default <- r$default_path
shown(
  "default path reaches {}, ... the coefficient {}",
  min(default$lambda), coef(default, s = e$lambda)["X", 1]
)

shown(paste("For best subset,", chooses), r$best7$sizes)
shown("size 1 is Ŷ = {} + {} X⁷", subset_coefs(x, y7)[1, c("Intercept", "X⁷")])
f <- lasso(r$lasso7, y7, 2, "seventh", "X⁷")
default <- r$default_path7
shown("the path stops at λ = {}", min(default$lambda))
shown("alone, shrunk to {}", coef(default, s = f$lambda)["X^7", 1])
shown("the exact lasso keeps {} terms", f$terms)
