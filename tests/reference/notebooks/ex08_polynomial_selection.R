r <- student_script("ex08_polynomial_selection")
x <- r$x
colnames(x) <- paste0("X", c("", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "¹⁰"))
cubic <- r$cubic(r$X)
y <- r$y
y7 <- r$y7
shown("the response has an SD of {}", sd(y))

sizes <- function(y) {
  fit <- summary(regsubsets(x, y, nvmax = 10))
  c(which.min(fit$cp), which.min(fit$bic), which.max(fit$adjr2))
}
chooses <- "Cp chooses size {}, BIC {} and adjusted R² {}"

shown(paste("BIC.", chooses), r$best$sizes)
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

shown("forward chooses sizes {}, {} and {}, and backward {}, {} and {}", r$forward$sizes, r$backward$sizes)
shown("| X | {} | {} | {} |", best[3, "X"], subset_coefs(x, y, "forward")[4, "X"], subset_coefs(x, y, "backward")[3, "X"])

rss <- summary(regsubsets(x, y, nvmax = 10))$rss
book <- function(price) (rss + price * 1:10 * rss[10] / 89) / 100
shown("| Cp | {} | {} |", which.min(book(2)), min(book(2)))
shown("| BIC | {} | {} |", which.min(book(log(100))), min(book(log(100))))

wide <- 10^seq(1, -4, length.out = 166)

# Records the script's lasso for one response, and the exact one on the same folds.
lasso <- function(cv, default, y, fold_seed, name, term, row) {
  place <- match(term, colnames(x)) + 1
  shown(
    paste("|", row, "| {} | {} | {} | {} |"),
    cv$lambda.min, min(cv$cvm), coef(cv, s = "lambda.min")[place, 1], coef(default, s = cv$lambda.min)[place, 1]
  )
  seed(fold_seed, "Rounding")
  errors <- exact_cv(x, y, draw_folds(100, 5), 1, wide)
  at <- function(lambda) exact_glmnet(x, y, 1, lambda)[1, ]
  shown(paste("|", term, "| {} | {} |"), at(0.1)[term], at(wide[which.min(errors)])[term])
  keep(name, list(lambda = cv$lambda.min, exact = unname(at(cv$lambda.min)), wide_cv = errors))
  list(errors = errors, terms = sum(at(cv$lambda.min)[-1] != 0))
}

e <- lasso(r$lasso, r$default_path, y, 1, "cubic", "X", "(e), X")
shown("It chooses λ = {}, with a CV MSE of {}", wide[which.min(e$errors)], min(e$errors))
shown("| Down to 0.01 | {} | {} |", wide[which.min(e$errors[1:100])], min(e$errors[1:100]))

shown(paste("BIC:", chooses), r$best7$sizes)
shown("X⁷ gets the slope {}", subset_coefs(x, y7)[1, "X⁷"])
f <- lasso(r$lasso7, r$default_path7, y7, 2, "seventh", "X⁷", "(f), X⁷")
shown("the default path stops at λ = {}", min(r$default_path7$lambda))
shown("that we chose, the lasso keeps {} terms", f$terms)
