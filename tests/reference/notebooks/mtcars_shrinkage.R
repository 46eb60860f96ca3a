x <- predictors(mtcars, "mpg")
y <- mtcars$mpg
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
  list(lambda = best, mse = min(errors), coef = exact_glmnet(x, y, alpha, best)[1, ])
}
tune_net <- function(x, y, folds, alphas) {
  fits <- lapply(alphas, function(alpha) c(tune_penalty(x, y, folds, alpha), alpha = alpha))
  fits[[which.min(sapply(fits, `[[`, "mse"))]]
}
alone <- function(alpha, lambda) as.numeric(coef(glmnet(x, y, alpha = alpha, lambda = lambda)))

seed(42)
folds <- draw_folds(n)
lasso <- tune_penalty(x, y, folds, 1)
ridge <- tune_penalty(x, y, folds, 0)
net <- tune_net(x, y, folds, alphas)
shown("At λ = {} the lasso keeps ... At λ = {} ridge", lasso$lambda, ridge$lambda)
shown("| cyl | {} | {} |", lasso$coef["cyl"], ridge$coef["cyl"])
shown("Ridge scores {} and the lasso {}", ridge$mse, lasso$mse)
shown("| wt | {} | {} |", net$coef["wt"], tune_penalty(x, y, folds, 0.7)$coef["wt"])
shown("α = {} and λ = {}, with a CV MSE of {}", net$alpha, net$lambda, net$mse)

r_lasso <- cv.glmnet(x, y, foldid = folds)
r_ridge <- cv.glmnet(x, y, foldid = folds, alpha = 0)
shown("| vs |  | {} |", alone(0, r_ridge$lambda.min)[8])
keep("lasso", alone(1, r_lasso$lambda.min))
keep("ridge", alone(0, r_ridge$lambda.min))

seed(42)
fresh <- lapply(alphas, function(alpha) cv.glmnet(x, y, alpha = alpha))
lucky <- which.min(sapply(fresh, function(cv) min(cv$cvm)))
shared <- sapply(alphas, function(alpha) min(cv.glmnet(x, y, foldid = folds, alpha = alpha)$cvm))
shown(
  "With new folds α = {} wins, at λ = {}. On shared folds α = {} wins",
  alphas[lucky], fresh[[lucky]]$lambda.min, alphas[which.min(shared)]
)
seed(42)
easiest <- replicate(9, draw_folds(n))[, lucky]
on_easiest <- function(alpha) tune_penalty(x, y, easiest, alpha)$mse
shown("scores {} against its {}", on_easiest(alphas[which.min(shared)]), on_easiest(alphas[lucky]))
refitted_net <- alone(alphas[lucky], fresh[[lucky]]$lambda.min)
keep("elastic_net", refitted_net)
shown(
  "| cyl | {} | {} | {} |",
  alone(1, r_lasso$lambda.min)[2], alone(0, r_ridge$lambda.min)[2], refitted_net[2]
)

by_loading <- function(x, y) {
  loadings <- abs(prcomp(x, scale. = TRUE)$rotation)
  colnames(x)[loadings[, 1] > 0.35 | loadings[, 2] > 0.45]
}
loaded <- lm(y ~ x[, by_loading(x, y)])
shown("a loading of {} on the first", abs(prcomp(x, scale. = TRUE)$rotation["cyl", 1]))
shown("| Intercept | {} | {} | {} | {} |", coef(summary(loaded))[1, ])
shown("| Loading filter | 6 | {} | {} |", summary(loaded)$r.squared, summary(loaded)$adj.r.squared)
p_values <- function(fit) c(shapiro.test(resid(fit))$p.value, lmtest::bptest(fit)$p.value)
shown("| Full model | {} | {} |", p_values(lm(y ~ x)))
shown("| Selected model | {} | {} |", p_values(loaded))

component_cv <- function(method, x, y, ...) {
  fit <- method(y ~ x, scale = TRUE, validation = "CV", ...)
  list(fit = fit, best = which.min(fit$validation$PRESS), mse = min(fit$validation$PRESS) / nrow(x))
}
seed(123)
by_pcr <- component_cv(pcr, x, y)
seed(123)
by_pls <- component_cv(plsr, x, y)
shown("training R² of {}", 1 - mse(fitted(by_pls$fit)[, , 2], y) / mse(mean(y), y))
shown("{} for cyl and {} for wt", coef(by_pls$fit, ncomp = 2)[c(1, 5)])
shown("components to {} for PCR and {} for PLS", by_pcr$best, by_pls$best)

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
