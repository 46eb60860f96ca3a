standardise <- function(x) scale(x) * sqrt(NROW(x) / (NROW(x) - 1))
normals <- function(rows, columns) matrix(rnorm(rows * columns), rows)

# A column of predictions for each number of components, from 1.
by_components <- function(method, x, y, new = x, ...) {
  predict(method(y ~ x, scale = TRUE, ...), newdata = new)[, 1, ]
}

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

# Questions 2 and 6: squared bias plus variance, by the number of components.
hat <- function(lambda) x %*% solve(crossprod(x) + diag(lambda, 19), t(x))
signal <- drop(hat(5) %*% y)
seed(1)
responses <- replicate(200, signal + rnorm(n, sd = 300), simplify = FALSE)
total <- lapply(list(pcr = pcr, pls = plsr), function(method) {
  predicted <- lapply(responses, by_components, method = method, x = x)
  with(bias_variance(predicted, signal), unname(bias + variance))
})
shown("lowest at M = {}, where it is {} against least squares' {}", which.min(total$pcr), min(total$pcr), total$pcr[19])
shown("lowest at M = {}, where it is {} against PCR's best of {}", which.min(total$pls), min(total$pls), min(total$pcr))

# Question 3
factors <- eigen(hat(200), symmetric = TRUE, only.values = TRUE)$values[1:19]
shown("Ridge has {} here", sum(factors))

# Question 4
grouped <- function(rows, size, rho) {
  sqrt(1 - rho) * normals(rows, 5 * size) + sqrt(rho) * normals(rows, 5)[, rep(1:5, each = size)]
}
seed(1)
new <- grouped(1000, 8, 0.7)
shapes <- list("All matter" = rnorm(40), "Two matter" = 1:40 %in% c(1, 9), "Five components" = rep(1, 40))
sets <- replicate(30, list(x = grouped(60, 8, 0.7), noise = rnorm(60)), simplify = FALSE)
penalised <- function(alpha, from, to) function(x, y) {
  cbind(1, new) %*% t(exact_glmnet(x, y, alpha, 10^seq(from, to, length = 31)))
}
methods <- list(
  function(x, y) by_components(pcr, x, y, new), penalised(0, 3, -2), penalised(1, 0.5, -2.5)
)
for (name in names(shapes)) {
  beta <- shapes[[name]] * sqrt(3 / (var(drop(new %*% shapes[[name]])) * 999 / 1000))
  lowest <- sapply(methods, function(method) {
    mse <- function(s) colMeans((method(s$x, drop(s$x %*% beta) + s$noise) - drop(new %*% beta))^2)
    1 + min(rowMeans(sapply(sets, mse)))
  })
  shown(paste("|", name, "| {} | {} | {} |"), lowest)
}

# Question 5: the book's recipe, with a regression for each weight and each deflation.
pls <- plsr(y ~ x)
left <- x
agreement <- sapply(1:3, function(m) {
  z <- drop(left %*% apply(left, 2, function(column) coef(lm(y ~ column))[2]))
  left <<- resid(lm(left ~ z))
  abs(cor(z, scores(pls)[, m]))
})
shown("| Correlation between the two recipes | {} | {} | {} |", agreement)
directions <- list(
  PCR = prcomp(x)$rotation[, 1], PLS = loading.weights(pls)[, 1], "Least squares" = coef(lm(y ~ x))[-1]
)
for (name in names(directions)) {
  z <- drop(x %*% directions[[name]]) / sqrt(sum(directions[[name]]^2))
  shown(paste("|", name, "| {} | {} | {} |"), sqrt(mean(z^2)), abs(mean(z * y)), abs(cor(z, y)))
}

# Question 6
shown("the square of the first: {}", cor(scores(pls)[, 1]^2, scores(pls)[, 3]))

seed(1)
x_noise <- normals(50, 200)
y_noise <- drop(standardise(rnorm(50)))
segments <- split(1:50, draw_folds(50))
right <- plsr(y_noise ~ x_noise, ncomp = 2, scale = TRUE, validation = "CV", segments = segments)
seen <- cbind(1, scores(right))
wrong <- unlist(lapply(segments, function(out) {
  seen[out, ] %*% qr.solve(seen[-out, ], y_noise[-out]) - y_noise[out]
}))
shown("cross-validated MSE of {} where ... right way gives {}", mean(wrong^2), right$validation$PRESS[2] / 50)

# Question 7
seed(1)
near <- replicate(200, {
  table <- normals(20, 20)
  fit <- lm(table[, 1] ~ table[, 2:19])
  BIC(fit) < BIC(lm(table[, 1] ~ 1))
})
shown("useless predictors to none in {}%", 100 * mean(near))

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
shown("| 20 | {} |", min(test_mse[, 1]))
shown("| 2,000 | {} |", min(test_mse[, 2]))

seed(1)
table <- grouped(1100, 40, 0.95)
real <- c(1, 41, 81, 121, 161)
response <- rowSums(table[, real]) + rnorm(1100)
train <- 1:100
report <- function(label, columns) {
  design <- cbind(1, table[, columns])
  errors <- design[-train, ] %*% qr.solve(design[train, ], response[train]) - response[-train]
  shown(paste("|", label, "|", paste0("x", sort(columns), collapse = ", "), "| {} |"), mean(errors^2))
}
report("The true five", real)
allowed <- 1:200
for (attempt in 1:4) {
  chosen <- c()
  for (size in 1:5) {
    so_far <- qr(cbind(1, table[train, chosen]))
    partial <- cor(qr.resid(so_far, table[train, allowed]), qr.resid(so_far, response[train]))
    chosen <- c(chosen, allowed[which.max(abs(partial))])
    allowed <- setdiff(allowed, chosen)
  }
  report(paste("Search", attempt), chosen)
}
shown("| The intercept alone | ... {} |", mean((response[-train] - mean(response[train]))^2))
