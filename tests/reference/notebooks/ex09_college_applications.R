r <- student_script("ex09_college_applications")
train <- r$train
x <- predictors(ISLR2::College, "Apps")
y <- r$y
n <- length(train)
test_errors <- function(coefs) y[-train] - drop(cbind(1, x[-train, ]) %*% drop(coefs))

errors <- list(full = r$ls_errors)
shown("Least squares has a test MSE of {}... The median miss is {}", mean(errors$full^2), median(abs(errors$full)))

seed(3, "Rounding")
folds <- draw_folds(n, 5)

# The book's ridge penalty has no n or SD in it, so each fold gets the same one, by the formula.
ridge_coefs <- function(rows, lambda) {
  sds <- apply(x[rows, ], 2, function(v) sqrt(mean((v - mean(v))^2)))
  z <- scale(x[rows, ], scale = sds)
  slopes <- drop(solve(crossprod(z) + diag(lambda, ncol(z)), crossprod(z, y[rows]))) / sds
  c(mean(y[rows]) - sum(slopes * colMeans(x[rows, ])), slopes)
}
grid <- 10^seq(3, -3, length.out = 121)
held_out_rss <- function(k, lambda) {
  out <- train[folds == k]
  sum((y[out] - cbind(1, x[out, ]) %*% ridge_coefs(train[folds != k], lambda))^2)
}
best <- grid[which.min(sapply(grid, function(lambda) sum(sapply(1:5, held_out_rss, lambda))))]
errors$Ridge <- test_errors(ridge_coefs(train, best))
shown(
  "chooses λ = {} in the book's units, and ridge has a test MSE of {}. At ... test MSE is {}",
  best, mean(errors$Ridge^2), mean(test_errors(ridge_coefs(train, 100))^2)
)

grid <- glmnet(x[train, ], y[train])$lambda[1] * 10^seq(0, -4, length.out = 100)
best <- grid[which.min(exact_cv(x[train, ], y[train], folds, 1, grid))]
lasso <- exact_glmnet(x[train, ], y[train], 1, c(300, best))
errors$Lasso <- test_errors(lasso[2, ])
shown("At λ = 300, exactly {} slopes", sum(lasso[1, -1] != 0))
shown("lasso, {} of the {} slopes are not zero", sum(lasso[2, -1] != 0), ncol(x))
shown(
  "chooses λ = {} in glmnet's units, and the lasso has a test MSE of {}... test MSE is {}",
  best, mean(errors$Lasso^2), mean(test_errors(lasso[1, ])^2)
)

components <- function(name, method, fixed) {
  segments <- split(seq_len(n), folds)
  fit <- method(y[train] ~ x[train, ], scale = TRUE, validation = "CV", segments = segments)
  at <- function(m) y[-train] - drop(predict(fit, x[-train, ], ncomp = m))
  best <- which.min(fit$validation$PRESS)
  shown(
    paste("M = {}...", name, "has a test MSE of {}. With M = {} its test MSE is {}"),
    best, mean(at(best)^2), fixed, mean(at(fixed)^2)
  )
  at(best)
}
errors$PCR <- components("PCR", pcr, 5)
errors$PLS <- components("PLS", plsr, 2)

for (name in c("Ridge", "Lasso", "PLS")) {
  squared <- errors[[name]]^2
  gap <- squared - errors$full^2
  shown(
    paste("|", name, "| {} | {} | {} | {} |"),
    mean(squared), 1 - mean(squared) / mse(mean(y[-train]), y[-train]), mean(gap), sd(gap) / sqrt(length(gap))
  )
}
worst <- which.max(abs(errors$full))
shown(paste("misses", names(worst), "by {}"), abs(errors$full[worst]))
shown("| Ridge | {} | {} |", mean(errors$Ridge^2), mean(errors$Ridge[-worst]^2))

# The aside on R's digits shows what the student's script prints.
shown("| Ridge in R | {} | {} | {} |", r$ridge$lambda.min, min(r$ridge$cvm), r$test_mse["Ridge"])
shown("| Lasso in R | {} | {} | {} |", r$lasso$lambda.min, min(r$lasso$cvm), r$test_mse["Lasso"])
shown("| PCR in R | {} | {} | {} |", which.min(r$pcr_cv), min(r$pcr_cv), mean(r$pcr_errors^2))
shown("| PLS in R | {} | {} | {} |", which.min(r$pls_cv), min(r$pls_cv), mean(r$pls_errors^2))
shown("R's λ for ridge is {}", r$ridge$lambda.min * n / sqrt(mse(mean(y[train]), y[train])))

refit <- glmnet(r$x[train, ], y[train], lambda = 10^seq(2, -5, length.out = 100))
keep("refitted_lasso_test_mse", mse(predict(refit, r$x[-train, ], s = r$lasso$lambda.min), y[-train]))
keep("pls_test_mse", mean(r$pls_errors^2))
