x <- predictors(hitters, "Salary")
y <- hitters$Salary
n <- nrow(x)

search <- function(method) summary(regsubsets(x, y, nvmax = 19, method = method))
forward <- search("forward")
backward <- search("backward")
best <- search("exhaustive")
shown("Forward selection has its lowest BIC, {}, with {}", min(forward$bic), which.min(forward$bic))
shown("Backward selection has its lowest BIC, {}, with {}", min(backward$bic), which.min(backward$bic))
shown("The lowest BIC of any subset is {}", min(best$bic))

# Ridge as least squares with p extra rows, on scale()'s standardisation (divisor n - 1).
ridge <- function(x, y, lambda) {
  z <- scale(x)
  b <- qr.solve(rbind(z, diag(sqrt(lambda), ncol(x))), c(y - mean(y), numeric(ncol(x))))
  slopes <- b / attr(z, "scaled:scale")
  c(Intercept = mean(y) - sum(slopes * colMeans(x)), slopes)
}
grid <- 10^seq(10, -2, length = 100)
seed(1)
folds <- draw_folds(n)
cv <- sapply(grid, function(lambda) {
  mean(unlist(lapply(1:10, function(k) {
    (cbind(1, x[folds == k, ]) %*% ridge(x[folds != k, ], y[folds != k], lambda) - y[folds == k])^2
  })))
})
lambda <- grid[which.min(cv)]
final <- ridge(x, y, lambda)
shown("Cross-validation chooses λ = {}, with an MSE of {}", lambda, min(cv))
shown("the intercept is {} and the slope of Hits is {}. Here they", final[c("Intercept", "Hits")])
in_glmnet <- cv.glmnet(x, y, alpha = 0, lambda = grid, foldid = folds)
shown("the same search chooses λ = {}", in_glmnet$lambda.min)

recoded <- data.matrix(hitters[names(hitters) != "Salary"]) # factors as 1 and 2
shown("Its intercept goes from {} to {}", final[1], ridge(recoded, y, lambda)[1])

# GraHTP with no search for cycles: a run that has not settled after many rounds is in one,
# and gives the lowest RSS that it met.
pursue <- function(z, y, k, step, rounds = 300) {
  beta <- numeric(ncol(z))
  lowest <- list(rss = Inf)
  for (round in seq_len(rounds)) {
    moved <- beta + step * drop(crossprod(z, y - z %*% beta)) / nrow(z)
    support <- rank(-abs(moved), ties.method = "first") <= k
    fit <- lm.fit(z[, support, drop = FALSE], y)
    now <- list(beta = replace(0 * beta, support, fit$coefficients), rss = sum(fit$residuals^2))
    if (sqrt(sum((now$beta - beta)^2)) < 1e-4) return(c(now, cycles = FALSE))
    if (now$rss < lowest$rss) lowest <- now
    beta <- now$beta
  }
  c(lowest, cycles = TRUE)
}
grahtp <- function(x, y, step, sizes = seq_len(ncol(x))) {
  z <- scale(x)
  fits <- lapply(sizes, function(k) pursue(z, y - mean(y), k, step))
  list(
    step = step,
    slopes = t(sapply(fits, function(fit) unname(fit$beta / attr(z, "scaled:scale")))),
    rss = sapply(fits, `[[`, "rss"),
    cycles = I(sizes[sapply(fits, `[[`, "cycles")])
  )
}
bic <- function(rss) n * log(rss / sum((y - mean(y))^2)) + (seq_along(rss) + 1) * log(n)
found <- function(rss) sum(rss < best$rss * (1 + 1e-10))

largest <- max(eigen(crossprod(scale(x)) / n)$values)
steps <- c("1/L" = 1 / largest, "0.25" = 0.25, "0.5" = 0.5, "1" = 1, "2" = 2, "4" = 4, "8" = 8)
runs <- lapply(steps, grahtp, x = x, y = y)
keep("Hitters", runs)
cars <- predictors(mtcars, "mpg")
keep("mtcars", lapply(c("0.5" = 0.5, "2" = 2, "4" = 4), grahtp, x = cars, y = mtcars$mpg))

one <- runs[["1"]]$rss
shown("With step 1, GraHTP has its lowest BIC, {}, with {}", min(bic(one)), which.min(bic(one)))
shown(
  "best subset at {} of the 19 sizes, forward selection at {} and backward selection at {}",
  found(one), found(forward$rss), found(backward$rss)
)
for (k in c(3, 6, 10)) shown("| {} | {} | {} |", k, best$rss[k], 100 * (one[k] / best$rss[k] - 1))
for (label in c("1/L", "0.5", "1", "2", "4")) {
  rss <- runs[[label]]$rss
  shown(paste("|", label, "| {} | {} | {} |"), which.min(bic(rss)), min(bic(rss)), found(rss))
}
shown("Here L = {}", largest)
shown("Step 2 cycles at sizes {}, {}, {}, {} and {},", runs[["2"]]$cycles)
ladder <- apply(sapply(runs[steps <= 4], `[[`, "rss"), 1, min)
keep("ladder_rss", ladder)
shown("The ladder finds the best subset at {}", found(ladder))

seed(1)
wide <- matrix(rnorm(200 * 2000), 200)
truth <- replace(numeric(2000), sample(2000, 20), c(1, -1))
response <- drop(wide %*% truth) + rnorm(200, sd = 0.5)
slopes <- drop(grahtp(wide, response, 1, sizes = 20)$slopes)
keep("planted", list(columns = which(slopes != 0), slopes = slopes[slopes != 0]))
first <- rank(-abs(cor(wide, response))) <= 20
shown(
  "GraHTP finds {} of the 20 planted ... first round had {} of ... final slope is {}",
  sum(slopes * truth != 0), sum(first * truth != 0), max(abs(slopes - truth))
)
