r <- student_script("ex09_college_applications")
x <- r$x
y <- r$y
grid <- r$grid
train <- r$train

errors <- list(full = r$ls_errors)
shown("Least squares has a test MSE of {}", mean(errors$full^2))

# The exact lasso needs independent columns, and one dummy gives the same predictions as two.
penalised <- function(name, alpha, fold_seed, cv, r_mse, columns) {
  seed(fold_seed, "Rounding")
  folds <- draw_folds(length(train), 5)
  best <- grid[which.min(exact_cv(x[train, columns], y[train], folds, alpha, grid))]
  coefs <- drop(exact_glmnet(x[train, columns], y[train], alpha, best))
  errors <- y[-train] - drop(cbind(1, x[-train, columns]) %*% coefs)
  shown(
    paste("chooses λ = {}, and", name, "has a test MSE of {}. ... chooses λ = {} and gets {}"),
    best, mean(errors^2), cv$lambda.min, r_mse
  )
  list(errors = errors, slopes = coefs[-1], r_lambda = cv$lambda.min)
}
ridge <- penalised("ridge", 0, 3, r$ridge, r$test_mse["Ridge"], colnames(x))
lasso <- penalised("the lasso", 1, 4, r$lasso, r$test_mse["Lasso"], colnames(x)[-2])
shown("once, {} of the {} slopes are not zero", sum(lasso$slopes != 0), length(lasso$slopes))
refit <- glmnet(x[train, ], y[train], lambda = 10^seq(2, -5, length.out = 100))
keep("refitted_lasso_test_mse", mse(predict(refit, x[-train, ], s = lasso$r_lambda), y[-train]))

components <- function(name, cv, errors) {
  shown(
    paste("chooses M = {}, with a CV MSE of {}. ... of", name, "is {}"),
    which.min(cv), min(cv), mean(errors^2)
  )
  errors
}
errors <- c(errors, list(
  Ridge = ridge$errors, Lasso = lasso$errors,
  PCR = components("PCR", r$pcr_cv, r$pcr_errors), PLS = components("PLS", r$pls_cv, r$pls_errors)
))
keep("pls_test_mse", mean(errors$PLS^2))

for (name in c("Ridge", "Lasso", "PCR", "PLS")) {
  squared <- errors[[name]]^2
  shown(paste("|", name, "| {} | {} |"), mean(squared), 1 - mean(squared) / mse(mean(y[-train]), y[-train]))
}
gap <- errors$Ridge^2 - errors$full^2
shown("| Ridge | {} | {} | {} |", mean(errors$Ridge^2), mean(gap), sd(gap) / sqrt(length(gap)))
worst <- which.max(abs(errors$full))
shown(paste("misses", names(worst), "by {}"), abs(errors$full[worst]))
shown("| Ridge | {} | {} |", mean(errors$Ridge^2), mean(errors$Ridge[-worst]^2))
