r <- student_script("mtcars")
x <- r$x
y <- r$y
n <- nrow(x)
alphas <- (1:9) / 10

default_grid <- function(x, y, alpha, decades) {
  top <- max(abs(cor(x, y))) * sqrt(mean((y - mean(y))^2)) / max(alpha, 0.001)
  top * 10^seq(0, -decades, by = -4 / 99)
}
tune_penalty <- function(x, y, folds, alpha, decades = 4) {
  lambda <- default_grid(x, y, alpha, decades)
  errors <- exact_cv(x, y, folds, alpha, lambda)
  best <- lambda[which.min(errors)]
  coefs <- exact_glmnet(x, y, alpha, best)[1, ]
  r2 <- 1 - mse(cbind(1, x) %*% coefs, y) / mse(mean(y), y)
  list(lambda = best, mse = min(errors), coef = coefs, r2 = r2)
}
tune_net <- function(x, y, folds, alphas) {
  fits <- lapply(alphas, function(alpha) c(tune_penalty(x, y, folds, alpha), alpha = alpha))
  fits[[which.min(sapply(fits, `[[`, "mse"))]]
}

folds <- r$folds
lasso <- tune_penalty(x, y, folds, 1)
ridge <- tune_penalty(x, y, folds, 0)
net <- tune_net(x, y, folds, alphas)
shown("the lasso chooses λ = {} and ... Ridge chooses λ = {} and", r$lasso$lambda, r$ridge$lambda)
shown("| cyl | {} | {} |", lasso$coef["cyl"], ridge$coef["cyl"])
shown("Ridge scores {} and the lasso {}", ridge$mse, lasso$mse)
shown("| wt | {} | {} |", net$coef["wt"], tune_penalty(x, y, folds, 0.7)$coef["wt"])
shown("α = {} and λ = {} in ... CV MSE of {}", r$tuning$alpha[r$best], r$net$lambda, net$mse)
shown("| Training R² | {} | {} | {} | {} | {} |", r$training_r2[1:5])

# The script's glmnet stops a little short of the exact slopes that the lab shows.
for (pair in list(list(r$lasso, lasso), list(r$ridge, ridge), list(r$net, net))) {
  stopifnot(all.equal(as.numeric(coef(pair[[1]])), unname(pair[[2]]$coef), tolerance = 0.005))
}
keep("lasso", as.numeric(coef(r$lasso)))
keep("ridge", as.numeric(coef(r$ridge)))

seed(42)
fresh <- lapply(alphas, function(alpha) cv.glmnet(x, y, alpha = alpha))
lucky <- which.min(sapply(fresh, function(cv) min(cv$cvm)))
shared <- r$tuning$CV_MSE
shown(
  "With new folds α = {} wins, at glmnet's λ = {} and ... On shared folds α = {} wins",
  alphas[lucky], fresh[[lucky]]$lambda.min, alphas[which.min(shared)]
)
seed(42)
easiest <- replicate(9, draw_folds(n))[, lucky]
on_easiest <- function(alpha) tune_penalty(x, y, easiest, alpha)$mse
shown("scores {} against its {}", on_easiest(alphas[which.min(shared)]), on_easiest(alphas[lucky]))
shown("with a training R² of {}", tune_penalty(x, y, easiest, alphas[lucky])$r2)
refitted_net <- glmnet(x, y, alpha = alphas[lucky], lambda = fresh[[lucky]]$lambda.min)
keep("elastic_net", as.numeric(coef(refitted_net)))

by_loading <- function(x, y) {
  loadings <- abs(prcomp(x, scale. = TRUE)$rotation)
  colnames(x)[loadings[, 1] > 0.35 | loadings[, 2] > 0.45]
}
loaded <- r$by_loading
shown("the first component, {}, is not far", max(abs(r$loadings[, 1])))
shown("| Intercept | {} | {} | {} | {} |", coef(summary(loaded))[1, ])
shown("| Loading filter | 6 | {} | {} |", summary(loaded)$r.squared, summary(loaded)$adj.r.squared)
shown("| Full model | {} | {} |", r$checks(r$full)[c("SW_p", "BP_p")])
shown("| Selected model | {} | {} |", r$checks(loaded)[c("SW_p", "BP_p")])

shown("training R² of {}", r$training_r2["PLS_with_2"])
shown("PLS then has {} for cyl", r$per_sd["cyl", "PLS_with_2"])
shown("components to {} for PCR and {} for PLS", r$pcr_m, r$pls_m)

component_cv <- function(method, x, y, ...) {
  fit <- method(y ~ x, scale = TRUE, validation = "CV", ...)
  list(fit = fit, best = which.min(fit$validation$PRESS), mse = min(fit$validation$PRESS) / nrow(x))
}

# For nested cross-validation, a method turns training rows into a function that predicts.
inner_folds <- function(n) {
  seed(2)
  draw_folds(n, 5)
}
linear <- function(coefs) function(new) cbind(1, new) %*% coefs
refitted <- function(select) {
  function(x, y) {
    kept <- select(x, y)
    coefs <- lm.fit(cbind(1, x[, kept, drop = FALSE]), y)$coefficients
    function(new) linear(coefs)(new[, kept, drop = FALSE])
  }
}
by_components <- function(method) {
  function(x, y) {
    cv <- component_cv(method, x, y, segments = unname(split(seq_along(y), inner_folds(nrow(x)))))
    function(new) predict(cv$fit, new, ncomp = cv$best)
  }
}
on_log_scale <- function(alpha, decades) {
  function(x, y) {
    coefs <- tune_penalty(x, log(y), inner_folds(nrow(x)), alpha, decades)$coef
    function(new) exp(linear(coefs)(new))
  }
}
by_correlation <- function(x, y) colnames(x)[abs(cor(x, y)) > 0.7]
by_step <- function(direction) {
  function(x, y) {
    frame <- data.frame(x, y)
    everything <- reformulate(colnames(x), "y")
    start <- if (direction == "backward") lm(y ~ ., frame) else lm(y ~ 1, frame)
    intersect(colnames(x), labels(terms(step(start, everything, direction = direction, trace = 0))))
  }
}
methods <- list(
  "Full model" = refitted(function(x, y) colnames(x)),
  "Correlation filter" = refitted(by_correlation),
  "Loading filter" = refitted(by_loading),
  "Forward AIC" = refitted(by_step("forward")),
  "Both ways AIC" = refitted(by_step("both")),
  "Backward AIC" = refitted(by_step("backward")),
  "Best subset" = function(x, y) {
    linear(subset_coefs(x, y)[which.min(subset_cv(x, y, inner_folds(nrow(x)))), ])
  },
  Lasso = function(x, y) linear(tune_penalty(x, y, inner_folds(nrow(x)), 1)$coef),
  Ridge = function(x, y) linear(tune_penalty(x, y, inner_folds(nrow(x)), 0, decades = 8)$coef),
  "Elastic net" = function(x, y) linear(tune_net(x, y, inner_folds(nrow(x)), c(0.1, 0.5, 0.9))$coef),
  "Ridge, log mpg" = on_log_scale(0, 8),
  "Lasso, log mpg" = on_log_scale(1, 4),
  PCR = by_components(pcr),
  PLS = by_components(plsr)
)
seed(1)
outer_folds <- replicate(5, draw_folds(n, 8), simplify = FALSE)
for (name in names(methods)) {
  errors <- sapply(outer_folds, function(folds) {
    sapply(1:8, function(k) {
      mse(methods[[name]](x[folds != k, ], y[folds != k])(x[folds == k, ]), y[folds == k])
    })
  })
  shown(paste("|", name, "| {} | {} |"), mean(errors), mean(apply(errors, 2, sd)) / sqrt(8))
}

seed(1)
resamples <- matrix(sample(n, n * 100, replace = TRUE), 100)
picks <- apply(resamples, 1, function(rows) {
  kept <- by_step("backward")(x[rows, ], y[rows])
  aliased <- is.na(lm.fit(cbind(1, x[rows, kept]), y[rows])$coefficients[-1])
  paste(kept[!aliased], collapse = " ")
})
shown("arrives at {} different models", length(unique(picks)))
