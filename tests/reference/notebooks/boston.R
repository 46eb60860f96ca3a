x <- predictors(ISLR2::Boston, "crim")
y <- ISLR2::Boston$crim
n <- nrow(x)
seed(1)
draws <- replicate(50, draw_folds(n), simplify = FALSE)

# Each takes training rows and new predictors, and gives a column of predictions per model.
by_coefs <- function(coefs) function(x, y, new) cbind(1, new) %*% t(coefs(x, y))
by_components <- function(method) {
  function(x, y, new) predict(method(y ~ x, scale = TRUE), new)[, 1, ]
}
methods <- list(
  "Least squares" = by_coefs(function(x, y) t(lm.fit(cbind(1, x), y)$coefficients)),
  "Best subset" = by_coefs(subset_coefs),
  Forward = by_coefs(function(x, y) subset_coefs(x, y, "forward")),
  Backward = by_coefs(function(x, y) subset_coefs(x, y, "backward")),
  PCR = by_components(pcr),
  PLS = by_components(plsr)
)

# Squared errors, a row per row of x and a column per model.
held_out <- function(method, x, y, folds) {
  errors <- lapply(1:10, function(k) {
    out <- folds == k
    (method(x[!out, , drop = FALSE], y[!out], x[out, , drop = FALSE]) - y[out])^2
  })
  do.call(rbind, errors)[order(order(folds)), , drop = FALSE]
}
repeated <- function(method, x, y, sets) {
  Reduce(`+`, lapply(sets, function(f) colMeans(held_out(method, x, y, f)))) / length(sets)
}
tuned <- function(method) {
  function(x, y, new) {
    seed(2)
    cv <- colMeans(held_out(method, x, y, draw_folds(nrow(x))))
    method(x, y, new)[, which.min(cv), drop = FALSE]
  }
}
# The outer training set fixes the grid, and its inner folds share it.
tuned_penalty <- function(alpha, decades) {
  function(x, y, new) {
    lambda <- glmnet(x, y, alpha = alpha)$lambda[1] * 10^seq(0, -decades, length.out = 100)
    tuned(by_coefs(function(x, y) exact_glmnet(x, y, alpha, lambda)))(x, y, new)
  }
}
recipes <- c(lapply(methods, tuned), Ridge = tuned_penalty(0, 8), Lasso = tuned_penalty(1, 4))
standard_error <- function(losses) {
  mean(sapply(1:2, function(r) {
    means <- tapply(losses[, r], draws[[r]], mean)
    sqrt(weighted.mean((means - mean(losses[, r]))^2, tabulate(draws[[r]])) / 9)
  }))
}

nested <- lapply(recipes, function(m) sapply(draws[1:2], function(f) held_out(m, x, y, f)))
shown(
  "an MSE of about {}, ... plain CV curve is {}",
  mean(nested[["Best subset"]][, 1]), min(subset_cv(x, y, draws[[1]]))
)

fold_se <- function(losses) sd(tapply(losses, draws[[1]], mean)) / sqrt(10)
old <- nested[["Least squares"]][, 1]
gap <- nested[["Best subset"]][, 1] - old
shown(
  "minus that of least squares is {}, with an SE of {}. ... whose SE is about {}",
  round(c(mean(gap), fold_se(gap)), 2), round(fold_se(old))
)
top_share <- function(values) round(100 * sum(sort(values, TRUE)[1:5]) / sum(values))
shown("five tracts make {}% of the squared error", top_share(old))

for (name in names(nested)) {
  paired <- nested[[name]] - nested[["Least squares"]]
  shown(
    paste("|", name, "| {} | {} | {} | {} |"),
    mean(nested[[name]]), standard_error(nested[[name]]),
    round(c(mean(paired), standard_error(paired)), 2)
  )
}

score <- function(method) sapply(draws, function(f) mean(held_out(method, x, y, f)))
full <- score(methods[["Least squares"]])
shrunk <- score(by_coefs(function(x, y) exact_glmnet(x, y, 1, 0.05)))
other <- shrunk - full[c(50, 1:49)]
shown("| Same folds | {} |", sd(shrunk - full))
shown("| Other folds | {} |", sd(other))

first <- predictors(MASS::Boston, "crim")
chosen_first <- function(x, y, subsets, sets) {
  sapply(subsets, function(s) repeated(methods[["Least squares"]], x[, s, drop = FALSE], y, sets))
}
honest <- function(x) min(repeated(methods[["Best subset"]], x, y, draws[1:10]))
leaky <- function(x) {
  min(chosen_first(x, y, apply(subset_coefs(x, y)[, -1] != 0, 1, which), draws[1:10]))
}
shown("| Chosen inside each fold | {} | {} |", honest(x), honest(first))
shown("| Chosen on all rows | {} | {} |", leaky(x), leaky(first))

powers <- as.matrix(expand.grid(0:12, 0:12, 0:12))
terms <- powers[powers[, 1] <= powers[, 2] & powers[, 2] <= powers[, 3] & powers[, 3] > 0, ]
terms <- terms[rowSums(terms == match("chas", colnames(x))) < 2, ]
ideas <- apply(terms, 1, function(term) apply(x[, term, drop = FALSE], 1, prod))

# Forward selection of 8 columns. leaps cannot take these, since many are aliased.
forward_subsets <- function(x, y) {
  chosen <- integer()
  for (k in 1:8) {
    fit <- qr(cbind(1, x[, chosen]))
    left <- qr.resid(fit, x)
    gain <- drop(crossprod(left, y))^2 / colSums(left^2)
    chosen <- c(chosen, which.max(ifelse(colSums(left^2) > 1e-16 * colSums(x^2), gain, 0)))
  }
  lapply(1:8, head, x = chosen)
}
search <- function(x, y, new) {
  sapply(forward_subsets(x, y), function(s) {
    methods[["Least squares"]](x[, s, drop = FALSE], y, new[, s, drop = FALSE])
  })
}
shown(
  "an MSE of {}, where the honest search gives {}",
  min(chosen_first(ideas, y, forward_subsets(ideas, y), draws[1:3])),
  min(repeated(search, ideas, y, draws[1:3]))
)
