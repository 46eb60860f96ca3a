r <- student_script("hitters_shrinkage")
x <- r$x
y <- r$y
train <- r$train
folds <- r$folds
test_mse <- function(coefs) mse(cbind(1, x[-train, ]) %*% drop(as.matrix(coefs)), y[-train])

r_ridge <- r$ridge_cv
r_lasso <- r$lasso_cv

# The book's recipe: read whole paths at the chosen lambda.
book_recipe <- function(grid) {
  ridge <- glmnet(x, y, alpha = 0, lambda = grid)
  lasso <- glmnet(x, y, lambda = grid)
  trained <- list(
    ridge = r$tight_glmnet(x[train, ], y[train], alpha = 0, lambda = grid),
    lasso = glmnet(x[train, ], y[train], lambda = grid)
  )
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
keep("grid_of_101", book_recipe(10^seq(10, -2, length.out = 101)))
book <- book_recipe(r$grid)
shown("| Chosen λ (glmnet's units) | {} | {} |", r$choices[, "lambda.min"])
shown("| Test MSE | {} | {} |", r$test_table[c("ridge_min", "lasso_min"), "MSE"])
shown("| Test MSE at λ = 4 | {} |", r$test_table["ridge_at_4", "MSE"])
shown("| Final intercept | {} | {} |", r$final[1, ])
shown("| Intercept halfway along the grid | {} |", book$ridge_intercept_at_50th)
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
at_4 <- test_mse(exact_glmnet(x[train, ], y[train], 0, 4))
shown("| Ridge, glmnet's λ = 4 | {} |", at_4)
shown("| Ridge, minimum | {} |", ridge$test)
shown("| Lasso, minimum | {} |", lasso$test)
shown("| Intercept | {} | {} |", ridge$final[1], lasso$final[1])
shown("while the lasso keeps {}.", sum(lasso$final[-1] != 0))
shown("and the one-SE λ from {} to {} in", r_ridge$lambda.1se, r$without$lambda.1se)

shown("| Least squares | {} |", r$test_table["least_squares", "MSE"])
shown("| Mean alone | {} | {} | {} |", r$test_table["mean_alone", ])
shown("| Backward AIC | {} | {} | {} |", r$test_table["backward_aic", ])

exact_ridge <- drop(cbind(1, x[-train, ]) %*% drop(exact_glmnet(x[train, ], y[train], 0, ridge$lambda)))
gaps <- (exact_ridge - y[-train])^2 - r$squared$least_squares
shown("would be {} instead of {}.", mean(gaps[-which.max(abs(gaps))]), mean(gaps))

# Ridge on fifty splits of each size. A grid whose last penalty is the best goes on at the same
# spacing. The lasso is left out: in some folds two columns are equal, and exact_glmnet needs a
# unique fit.
seed(2)
sizes <- rep(c(50, 70, 100, 131, 180, 237), each = 50)
deals <- lapply(sizes, function(size) list(rows = sample(nrow(x), size), folds = draw_folds(size)))
gain_at <- function(size) {
  mean(sapply(deals[sizes == size], function(deal) {
    rows <- deal$rows
    grid <- glmnet(x[rows, ], y[rows], alpha = 0)$lambda[1] * 10^(-4 * (0:199) / 99)
    lowest <- function(grid) which.min(exact_cv(x[rows, ], y[rows], deal$folds, 0, grid))
    best <- lowest(grid[1:100])
    if (best == 100) best <- lowest(grid)
    fits <- rbind(exact_glmnet(x[rows, ], y[rows], 0, grid[best]), coef(lm(y[rows] ~ x[rows, ])))
    diff(colMeans((cbind(1, x[-rows, ]) %*% t(fits) - y[-rows])^2))
  }))
}
shown("gain is ... with 50 rows, {} with 131, and {} with 237", gain_at(131), gain_at(237))

# The parts that are worked by hand. MASS's ridge takes the book's units, so it checks the conversion.
in_glmnet <- 10 * sqrt(mean(r$centred^2)) / r$n
by_mass <- MASS::lm.ridge(y[train] ~ x[train, ], lambda = 10)
by_glmnet <- r$tight_glmnet(x[train, ], y[train], alpha = 0, lambda = in_glmnet, thresh = 1e-22)
stopifnot(all.equal(as.numeric(coef(by_glmnet)), as.numeric(coef(by_mass)), tolerance = 1e-6))
shown("which is {} in glmnet's, the slope of Hits is {} per", in_glmnet, r$slopes["Hits"])
shown("predicted salary is {}.", r$prediction)
shown("to {}, and sets {} of", r$shrunk["Hits"], sum(r$shrunk == 0))
shown("a slope of {} per SD, ... keeps {} of", r$first["AtBat"], sum(r$settled != 0))

# What a student who works in R would type into the checks.
at_10 <- cv.glmnet(x[train, ], y[train], alpha = 0, foldid = folds, lambda = c(2, 1) * in_glmnet)
keep("practice", list(
  "shrinkage 1" = list(slopes = signif(r$slopes, 7), prediction = signif(r$prediction, 7)),
  "shrinkage 2" = list(shrunk = signif(r$shrunk, 7)),
  "shrinkage 3" = list(first = signif(r$first, 7), settled = round(r$settled, 2)),
  "shrinkage 4" = list(cv_mse = signif(at_10$cvm[2], 7)),
  "shrinkage 5" = list(chosen = r_ridge$lambda.min, test_mse = r$test_table["ridge_min", "MSE"]),
  "shrinkage 6" = list(
    chosen = r_lasso$lambda.min, predictors = names(which(r$final[, "Lasso"] != 0))
  )
))
