r <- student_script("hitters_shrinkage")
x <- r$x
y <- r$y
train <- r$train
folds <- r$folds
test_mse <- function(coefs) mse(cbind(1, x[-train, ]) %*% drop(as.matrix(coefs)), y[-train])

r_ridge <- r$ridge_cv
r_lasso <- r$lasso_cv

# The book's recipe: read whole paths at the chosen lambda.
book_recipe <- function(ridge, lasso, trained) {
  list(
    ridge_intercept_at_50th = coef(ridge)[1, 50],
    ridge_last_chmrun = coef(ridge)["CHmRun", length(ridge$lambda)],
    ridge_intercept = coef(ridge, s = r_ridge$lambda.min)[1],
    ridge_test_mse = test_mse(coef(trained$ridge, s = r_ridge$lambda.min)),
    ridge_test_mse_at_4 = test_mse(coef(trained$ridge, s = 4)),
    lasso_test_mse = test_mse(coef(trained$lasso, s = r_lasso$lambda.min)),
    lasso_intercept = coef(lasso, s = r_lasso$lambda.min)[1]
  )
}
longer <- 10^seq(10, -2, length.out = 101)
keep("grid_of_101", book_recipe(
  glmnet(x, y, alpha = 0, lambda = longer), glmnet(x, y, lambda = longer), r$fit_paths(longer)
))
book <- book_recipe(r$ridge_path, r$lasso_path, r$trained)
shown("| Ridge: intercept at mid-grid | ... | {} |", book$ridge_intercept_at_50th)
shown(
  "gives CHmRun the slope {}, and the exact slope is {}",
  book$ridge_last_chmrun, exact_glmnet(x, y, 0, 0.01)[, "CHmRun"]
)

# The converged solutions, on the default grid before glmnet cuts it short.
converged <- function(alpha, r_cv) {
  grid <- r_cv$lambda[1] * 10^seq(0, -4, length.out = 100)
  errors <- exact_cv(x[train, ], y[train], folds, alpha, grid)
  best <- grid[which.min(errors)]
  list(
    lambda = best, final = exact_glmnet(x, y, alpha, best),
    test = test_mse(exact_glmnet(x[train, ], y[train], alpha, best))
  )
}
ridge <- converged(0, r_ridge)
lasso <- converged(1, r_lasso)
shown("chooses λ = {} for ridge and λ = {} for the lasso", ridge$lambda, lasso$lambda)
shown("shrinks harder, and takes {} and {}.", r$choices[, "lambda.1se"])
shown("| Ridge: chosen λ | {} | {} |", ridge$lambda, r_ridge$lambda.min)
shown("| Lasso: chosen λ | {} | {} |", lasso$lambda, r_lasso$lambda.min)
at_4 <- test_mse(exact_glmnet(x[train, ], y[train], 0, 4))
shown("| Ridge: test MSE at λ = 4 | {} | {} |", at_4, book$ridge_test_mse_at_4)
shown("| Ridge: test MSE | {} | {} |", ridge$test, book$ridge_test_mse)
shown("| Lasso: test MSE | {} | {} |", lasso$test, book$lasso_test_mse)
shown("| Ridge: final intercept | {} | {} |", ridge$final[1], book$ridge_intercept)
shown("| Lasso: final intercept | {} | {} |", lasso$final[1], book$lasso_intercept)
shown("while the lasso keeps {} and", sum(lasso$final[-1] != 0))
shown("final lasso lists {} predictors", sum(r$final[-1, "Lasso"] != 0))
shown("our loop keeps {} of", sum(r$beta != 0))
shown("none is left once λ passes {}", glmnet(x, y)$lambda[1])

shown("| Least squares | {} |", r$test_table["Least squares", "MSE"])
shown("| Mean alone | {} | {} | {} |", r$test_table["The mean alone", ])
shown("| Backward AIC | {} | {} | {} |", r$test_table["Backward AIC", ])

exact_ridge <- drop(cbind(1, x[-train, ]) %*% drop(exact_glmnet(x[train, ], y[train], 0, ridge$lambda)))
gaps <- (exact_ridge - y[-train])^2 - r$squared[, "Least squares"]
shown("would be {} instead of {}.", mean(gaps[-which.max(abs(gaps))]), mean(gaps))

# Ridge on fifty other splits. A grid whose last penalty is the best goes on at the same spacing.
# The lasso is left out: in some folds two columns are equal, and exact_glmnet needs a unique fit.
seed(2)
splits <- replicate(50, sample(nrow(x), length(train)))
repeats <- apply(splits, 2, function(rows) {
  grid <- glmnet(x[rows, ], y[rows], alpha = 0)$lambda[1] * 10^(-4 * (0:199) / 99)
  lowest <- function(grid) which.min(exact_cv(x[rows, ], y[rows], folds, 0, grid))
  best <- lowest(grid[1:100])
  if (best == 100) best <- lowest(grid)
  fits <- rbind(coef(lm(y[rows] ~ x[rows, ])), exact_glmnet(x[rows, ], y[rows], 0, grid[best]))
  colMeans((cbind(1, x[-rows, ]) %*% t(fits) - y[-rows])^2)
})
shown("test MSE is {} for least squares, {} for ridge", rowMeans(repeats))
shown("Ridge beats least squares on {} of", sum(repeats[2, ] < repeats[1, ]))

# MASS's ridge takes the book's units, so it checks the conversion.
in_book <- r$penalties["The book's lambda", ]
by_glmnet <- glmnet(x, y, alpha = 0, lambda = 10, control = list(thresh = 1e-22))
by_mass <- MASS::lm.ridge(y ~ x, lambda = in_book["Ridge"])
stopifnot(all.equal(as.numeric(coef(by_glmnet)), as.numeric(coef(by_mass)), tolerance = 1e-6))
shown("is {} in both the book and scikit-learn. For the lasso it is {} in the book", in_book)
