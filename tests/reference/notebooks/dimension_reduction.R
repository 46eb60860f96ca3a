standardise <- function(x) scale(x) * sqrt(NROW(x) / (NROW(x) - 1))
normals <- function(rows, columns) matrix(rnorm(rows * columns), rows)

# A column of predictions for each number of components, from 1.
by_components <- function(method, x, y, new = x, ...) {
  predict(method(y ~ x, scale = TRUE, ...), newdata = new)[, 1, ]
}
r2 <- function(fitted, y) 1 - colSums((as.matrix(fitted) - y)^2) / sum((y - mean(y))^2)

# `predicted` holds a matrix for each training set. Both parts are unbiased estimates.
bias_variance <- function(predicted, truth) {
  count <- length(predicted)
  average <- Reduce(`+`, predicted) / count
  variance <- colMeans(Reduce(`+`, lapply(predicted, function(p) (p - average)^2))) / (count - 1)
  list(bias = colMeans((average - truth)^2) - variance / count, variance = variance)
}

x <- standardise(predictors(hitters, "Salary"))
y <- hitters$Salary - mean(hitters$Salary)
n <- nrow(x)

# Question 1
seed(1)
pair <- standardise(normals(200, 2) %*% chol(matrix(c(1, 0.5, 0.5, 1), 2)))
outcome <- drop(pair %*% c(2, -1.5)) + rnorm(200)
shown("| Selection | ... | {} |", max(cor(pair, outcome)^2))
shown("| PCR | {} |", prcomp(pair)$sdev[1]^2 * 199 / 200)
shown("and PLS's has {}", r2(by_components(plsr, pair, outcome), outcome)[1])

# Question 2: PCR is linear in y, so its mean is its fit to the signal.
hat <- function(lambda) x %*% solve(crossprod(x) + diag(lambda, 19), t(x))
signal <- drop(hat(100) %*% y)
total <- colMeans((by_components(pcr, x, signal) - signal)^2) + 2:20 * 300^2 / n
shown("sum to {} at M = {}, against {}", min(total), which.min(total), total[19])

# Question 3
factors <- eigen(hat(200), symmetric = TRUE, only.values = TRUE)$values[1:19]
shown("fall from {} to {}. They sum to {}", factors[c(1, 19)], sum(factors))

# Question 4
worlds <- list(
  "All matter" = list(rho = 0, beta = rep(sqrt(3 / 40), 40)),
  "Two matter" = list(rho = 0, beta = sqrt(3 / 2) * (1:40 <= 2)),
  "Five components" = list(rho = 0.7, beta = rep(sqrt(3 / (40 * 5.9)), 40))
)
seed(1)
for (name in names(worlds)) with(worlds[[name]], {
  draw <- function(rows) {
    x <- sqrt(1 - rho) * normals(rows, 40) + sqrt(rho) * normals(rows, 5)[, rep(1:5, each = 8)]
    list(x = x, y = drop(x %*% beta) + rnorm(rows))
  }
  new <- draw(500)$x
  sets <- replicate(40, draw(60), simplify = FALSE)
  penalised <- function(alpha, from, to) function(s) {
    cbind(1, new) %*% t(exact_glmnet(s$x, s$y, alpha, 10^seq(from, to, length = 31)))
  }
  methods <- list(
    function(s) by_components(pcr, s$x, s$y, new), penalised(0, 3, -2), penalised(1, 0.5, -2.5)
  )
  lowest <- sapply(methods, function(method) {
    with(bias_variance(lapply(sets, method), drop(new %*% beta)), min(1 + bias + variance))
  })
  shown(paste("|", name, "| {} | {} | {} |"), lowest)
})

# Question 5
pls_r2 <- r2(by_components(plsr, x, y), y)
matched <- which(r2(by_components(pcr, x, y), y) >= pls_r2[2])[1]
shown("training R² of {}, which PCR needs {}", pls_r2[2], matched)
two <- x[, c("AtBat", "Hits")]
angle <- function(slopes) round(atan2(slopes[2], slopes[1]) * 180 / pi)
shown("peaks at {}°, and correlation at {}°", angle(cov(two, y)), angle(coef(lm(y ~ two))[-1]))
shown("has correlation {} with salary, while the least-squares fit has {}", sqrt(pls_r2[c(1, 19)]))

# Question 6
seed(1)
responses <- replicate(200, signal + rnorm(n, sd = 300), simplify = FALSE)
at_two <- sapply(list(plsr, pcr), function(method) {
  predicted <- lapply(responses, by_components, method = method, x = x, ncomp = 2)
  sapply(bias_variance(predicted, signal), `[`, 2)
})
shown("squared bias is {} against {}, and its variance is {} against {}", t(at_two))

seed(1)
x_noise <- normals(50, 200)
y_noise <- drop(standardise(rnorm(50)))
segments <- split(1:50, draw_folds(50))
right <- plsr(y_noise ~ x_noise, ncomp = 2, scale = TRUE, validation = "CV", segments = segments)
seen <- cbind(1, scores(right))
wrong <- unlist(lapply(segments, function(out) {
  seen[out, ] %*% qr.solve(seen[-out, ], y_noise[-out]) - y_noise[out]
}))
shown("a CV MSE of {} at M = 2. Finding ... an impossible {}", right$validation$PRESS[2] / 50, mean(wrong^2))

# Question 7
seed(1)
near <- replicate(200, {
  table <- normals(20, 20)
  fit <- lm(table[, 1] ~ table[, 2:19])
  c(summary(fit)$r.squared, 1 + sum(coef(fit)^2), BIC(fit) < BIC(lm(table[, 1] ~ 1)))
})
shown(
  "median R² of {} and a median test MSE of {}, ... alone in {}%",
  median(near[1, ]), median(near[2, ]), 100 * mean(near[3, ])
)

# Question 8
seed(1)
sets <- replicate(5, simplify = FALSE, {
  wide <- normals(100, 2000)
  list(x = wide, y = 0.5 * rowSums(wide[, 1:20]) + rnorm(100))
})
path <- function(s, width) exact_glmnet(s$x[, 1:width], s$y, 1, 10^seq(0.2, -2, length = 34))
test_mse <- sapply(c(20, 2000), function(width) {
  truth <- c(0, 0.5 * (1:width <= 20))
  rowMeans(sapply(sets, function(s) 1 + colSums((t(path(s, width)) - truth)^2)))
})
shown("lowest test MSE is {} when it is offered only those, and {}", apply(test_mse, 2, min))
entered <- rowMeans(sapply(sets, function(s) path(s, 2000)[which.min(test_mse[, 2]), -1] != 0))
shown("on average {} of the 20 real predictors, and {} useless", sum(entered[1:20]), sum(entered[-(1:20)]))

with(sets[[1]], {
  report <- function(label, columns) {
    fit <- lm(y ~ x[, columns])
    error <- replace(numeric(2001), c(1, columns + 1), coef(fit)) - c(0, 0.5 * (1:2000 <= 20))
    figures <- c(sum(columns <= 20), summary(fit)$r.squared, 1 + sum(error^2))
    shown(paste("|", label, "| {} | {} | {} |"), figures)
  }
  allowed <- 1:2000
  for (attempt in 1:4) {
    chosen <- c()
    for (size in 1:20) {
      so_far <- qr(cbind(1, x[, chosen]))
      partial <- cor(qr.resid(so_far, x[, allowed]), qr.resid(so_far, y))
      chosen <- c(chosen, allowed[which.max(abs(partial))])
      allowed <- setdiff(allowed, chosen)
    }
    report(paste("Search", attempt), chosen)
  }
  report("The true 20", 1:20)
})
