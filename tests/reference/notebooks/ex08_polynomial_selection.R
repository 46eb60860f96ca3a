r <- student_script("ex08_polynomial_selection")
x <- r$x
colnames(x) <- paste0("X", c("", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "¹⁰"))
cubic <- r$cubic(r$X)
y <- r$y
y7 <- r$y7
shown("The response has an SD of {}", sd(y))

sizes <- function(y, method) {
  fit <- summary(regsubsets(x, y, nvmax = 10, method = method))
  c(which.min(fit$cp), which.min(fit$bic), which.max(fit$adjr2))
}
methods <- c("exhaustive", "forward", "backward")

# A row of a table of the three criteria's models has a blank for each that lacks the term.
show_choices <- function(y, method) {
  coefs <- subset_coefs(x, y, method)[sizes(y, method), ]
  for (term in colnames(coefs)[colSums(coefs != 0) > 0]) {
    slopes <- coefs[, term]
    cells <- paste(ifelse(slopes != 0, "{}", ""), collapse = " | ")
    shown(paste("|", term, "|", cells, "|"), slopes[slopes != 0])
  }
}
for (method in methods) show_choices(y, method)
show_choices(y7, "exhaustive")

seed(124)
right <- replicate(100, {
  fresh <- cubic + rnorm(100)
  sapply(methods, function(m) sizes(fresh, m) == 3 & all(subset_coefs(x, fresh, m)[3, 2:4] != 0))
})
criteria <- c("Cp", "BIC", "Adjusted R²")
for (i in 1:3) shown(paste("|", criteria[i], "| {} | {} | {} |"), rowSums(right[i, , ]))

wide <- 10^seq(1, -4, length.out = 166)

# Records the script's lasso for one response, and the exact one on the same folds.
lasso <- function(cv, y, fold_seed, name, term) {
  seed(fold_seed, "Rounding")
  errors <- exact_cv(x, y, draw_folds(100, 5), 1, wide)
  at <- function(lambda) exact_glmnet(x, y, 1, lambda)[1, ]
  shown(paste("|", term, "| {} | {} |"), at(0.1)[term], at(wide[which.min(errors)])[term])
  keep(name, list(lambda = cv$lambda.min, exact = unname(at(cv$lambda.min)), wide_cv = errors))
  list(errors = errors, exact = at(cv$lambda.min))
}

e <- lasso(r$lasso, y, 1, "cubic", "X")
lowest <- function(errors) c(wide[which.min(errors)], min(errors))
shown("chooses λ = {} in glmnet's units, with a CV MSE of {}", lowest(e$errors))
shown("last point, λ = {}", lowest(e$errors[1:100])[1])
shown("zigzags between {} and {}", range(e$errors[wide > 0.0005 & wide < 0.05]))
shown(
  "another dip, at λ = {}, where it gives X the slope {}",
  r$lasso$lambda.min, coef(glmnet(x, y), s = r$lasso$lambda.min)["X", 1]
)

shown("model gives X⁷ the slope {}", subset_coefs(x, y7)[1, "X⁷"])
f <- lasso(r$lasso7, y7, 2, "seventh", "X⁷")
shown("MSE is {} at the left, and {} at best", f$errors[166], min(f$errors))
shown("At λ = {} in glmnet's units, the lasso finds", wide[which.min(f$errors)])
shown("the default path stops at λ = {}", min(r$default_path7$lambda))
shown("| X⁷ | {} | {} |", coef(r$default_path7, s = r$lasso7$lambda.min)[8], f$exact["X⁷"])
