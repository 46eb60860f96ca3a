# Every method on real data, and on a simulated table with more predictors than rows.
seed(7)
wide <- matrix(rnorm(25 * 60), 25)
sets <- list(
  Hitters = list(x = predictors(hitters, "Salary"), y = hitters$Salary),
  mtcars = list(x = predictors(mtcars, "mpg"), y = mtcars$mpg),
  Boston = list(x = predictors(ISLR2::Boston, "crim"), y = ISLR2::Boston$crim),
  wide = list(x = wide, y = drop(wide[, 1:3] %*% c(3, -2, 1)) + rnorm(25))
)
every_tenth <- function(n) seq(1, n, by = 10)

for (set in names(sets)) {
  x <- sets[[set]]$x
  y <- sets[[set]]$y
  n <- nrow(x)
  seed(3)
  folds <- draw_folds(n, 7)
  out <- list()

  if (set != "wide") for (method in c("exhaustive", "forward", "backward")) {
    fit <- summary(regsubsets(x, y, nvmax = ncol(x), method = method))
    coefs <- subset_coefs(x, y, method)
    aic <- apply(coefs[, -1] != 0, 1, function(inside) extractAIC(lm(y ~ x[, inside]))[2])
    out[[method]] <- list(
      coef = unname(coefs), rss = fit$rss, cp = fit$cp, bic = fit$bic, adjr2 = fit$adjr2,
      aic = unname(aic), cv = unname(subset_cv(x, y, folds, method))
    )
  }

  for (alpha in c(0, 0.4, 1)) {
    cv <- cv.glmnet(x, y, alpha = alpha, foldid = folds)
    rows <- every_tenth(length(cv$lambda))
    fit <- cv$glmnet.fit
    between <- c(10 * max(cv$lambda), mean(cv$lambda[8:9]), 0)
    grid <- cv$lambda[rows]
    out[[paste("alpha", alpha)]] <- list(
      count = length(cv$lambda), lambda = grid, coef = unname(t(as.matrix(coef(fit)))[rows, ]),
      mse = unname(cv$cvm[rows]), se = unname(cv$cvsd[rows]),
      best = cv$lambda.min, one_se = cv$lambda.1se,
      between = between, coef_between = unname(t(as.matrix(coef(fit, s = between)))),
      given_grid_mse = unname(cv.glmnet(x, y, alpha = alpha, foldid = folds, lambda = grid)$cvm),
      exact = unname(exact_glmnet(x, y, alpha, grid)),
      exact_mse = exact_cv(x, y, folds, alpha, grid)
    )
  }

  for (method in c("pcr", "plsr")) {
    count <- min(ncol(x), 12)
    segments <- unname(split(seq_len(n), folds))
    fit <- eval(call(method, y ~ x, ncomp = count, scale = TRUE, validation = "CV", segments = segments))
    coefs <- t(drop(coef(fit, ncomp = seq_len(count), intercept = TRUE)) / c(1, apply(x, 2, sd)))
    out[[method]] <- list(
      coef = unname(coefs), mse = unname(drop(fit$validation$PRESS)) / n,
      explained = unname(cumsum(explvar(fit))) / 100
    )
  }
  keep(set, out)
}

few_rows <- suppressWarnings(cv.glmnet(sets$mtcars$x, sets$mtcars$y, foldid = rep(1:16, 2)))
keep("se with two rows a fold", unname(few_rows$cvsd))
