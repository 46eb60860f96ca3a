x <- predictors(hitters, "Salary")
y <- hitters$Salary
n <- nrow(x)
seed(1)
train <- sample(n, 131)
seed(1)
folds <- draw_folds(length(train))
test_mse <- function(coefs) mse(cbind(1, x[-train, ]) %*% drop(as.matrix(coefs)), y[-train])

r_ridge <- cv.glmnet(x[train, ], y[train], alpha = 0, foldid = folds)
r_lasso <- cv.glmnet(x[train, ], y[train], alpha = 1, foldid = folds)
for (row in list(list("Ridge", r_ridge), list("Lasso", r_lasso))) {
  cv <- row[[2]]
  shown(
    paste("|", row[[1]], "in R | {} | {} | {} | {} |"),
    cv$lambda.min, min(cv$cvm), cv$lambda.1se, cv$cvm[cv$index[2]]
  )
}

# The book's recipe: fit the whole grid, and read the path at the chosen lambda.
book_recipe <- function(count) {
  grid <- 10^seq(10, -2, length.out = count)
  ridge <- glmnet(x, y, alpha = 0, lambda = grid)
  tight <- glmnet(x[train, ], y[train], alpha = 0, lambda = grid, control = list(thresh = 1e-12))
  list(
    ridge_intercept_at_50th = coef(ridge)[1, 50],
    ridge_last_chmrun = coef(ridge)["CHmRun", count],
    ridge_intercept = coef(ridge, s = r_ridge$lambda.min)[1],
    ridge_test_mse = test_mse(coef(tight, s = r_ridge$lambda.min)),
    ridge_test_mse_at_4 = test_mse(coef(tight, s = 4)),
    lasso_test_mse = test_mse(coef(glmnet(x[train, ], y[train], lambda = grid), s = r_lasso$lambda.min)),
    lasso_intercept = coef(glmnet(x, y, lambda = grid), s = r_lasso$lambda.min)[1]
  )
}
keep("grid_of_101", book_recipe(101))
book <- book_recipe(100)
shown("R's intercept is {}", book$ridge_intercept_at_50th)
shown(
  "gives CHmRun the slope {}, and the converged slope is {}",
  book$ridge_last_chmrun, exact_glmnet(x, y, 0, 0.01)[, "CHmRun"]
)

# The converged solutions, on the default grid before glmnet cuts it short.
converged <- function(alpha, r_cv) {
  grid <- r_cv$lambda[1] * 10^seq(0, -4, length.out = 100)
  errors <- exact_cv(x[train, ], y[train], folds, alpha, grid)
  best <- grid[which.min(errors)]
  list(
    lambda = best, cv = min(errors), final = exact_glmnet(x, y, alpha, best),
    test = test_mse(exact_glmnet(x[train, ], y[train], alpha, best))
  )
}
ridge <- converged(0, r_ridge)
lasso <- converged(1, r_lasso)
shown("| Ridge | {} | {} |", ridge$lambda, ridge$cv)
shown("| Lasso | {} | {} |", lasso$lambda, lasso$cv)
at_4 <- test_mse(exact_glmnet(x[train, ], y[train], 0, 4))
shown("| Ridge, λ = 4 | {} | {} |", at_4, book$ridge_test_mse_at_4)
shown("| Ridge, minimum | {} | {} |", ridge$test, book$ridge_test_mse)
shown("| Lasso, minimum | {} | {} |", lasso$test, book$lasso_test_mse)
shown(
  "| Intercept | {} | {} | {} | {} |",
  ridge$final[1], book$ridge_intercept, lasso$final[1], book$lasso_intercept
)
shown("The lasso keeps {}:", sum(lasso$final[-1] != 0))
shown("none once λ passes {}", glmnet(x, y)$lambda[1])

training <- hitters[train, ]
full <- lm(Salary ~ ., training)
squared <- function(model) (predict(model, hitters[-train, ]) - y[-train])^2
backward <- step(full, direction = "backward", trace = 0)
gap <- squared(backward) - squared(full)
shown("| Least squares | 19 | {} |", mean(squared(full)))
shown(
  "| Backward AIC | {} | {} | {} | {} | {} |",
  length(coef(backward)) - 1, mean(squared(backward)),
  1 - mean(squared(backward)) / mse(mean(y[-train]), y[-train]), mean(gap), sd(gap) / sqrt(length(gap))
)

# MASS's ridge takes the book's units, so it checks the conversion.
in_book <- n * 10 / sqrt(mean((y - mean(y))^2))
by_glmnet <- glmnet(x, y, alpha = 0, lambda = 10, control = list(thresh = 1e-22))
by_mass <- MASS::lm.ridge(y ~ x, lambda = in_book)
stopifnot(all.equal(as.numeric(coef(by_glmnet)), as.numeric(coef(by_mass)), tolerance = 1e-6))
shown("| The book's λ | {} | {} |", in_book, 2 * n * 10)
