# Math 185 in R: stepwise selection, ridge and GraHTP
#
# Lesson: ../projects/math185_grahtp.ipynb
# In scikit-learn: ../scikit-learn/hitters_lab.ipynb (forward selection and ridge only)
#
# The project asks us to write the methods ourselves, so leaps serves only to check them.
# Run this in RStudio, or by Rscript, which puts the plots in Rplots.pdf.

library(ISLR2)
library(leaps)

hitters <- na.omit(Hitters)
x <- model.matrix(Salary ~ ., data = hitters)[, -1]
y <- hitters$Salary
n <- nrow(x)
p <- ncol(x)

# A model is a vector of column numbers. A search gives a list of them, one of each size.
least_squares <- function(x, y, model) lm.fit(cbind(Intercept = 1, x[, model, drop = FALSE]), y)
rss <- function(model, x, y) sum(resid(least_squares(x, y, model))^2)

# This is the BIC that leaps reports, from the RSS of sizes 1, 2, and so on. R's BIC() differs
# from it by a constant, and so chooses the same model.
bic <- function(rss, y) {
  n <- length(y)
  n * log(rss / sum((y - mean(y))^2)) + (seq_along(rss) + 1) * log(n)
}

# Plot BIC by size, and print the model at its minimum, which is the filled point.
choose_by_bic <- function(models, x, y, title) {
  errors <- sapply(models, rss, x, y)
  scores <- bic(errors, y)
  size <- which.min(scores)
  plot(scores, type = "b", xlab = "Number of predictors", ylab = "BIC", main = title)
  points(size, scores[size], pch = 19, cex = 1.5, col = "#D55E00")
  cat(sprintf("\n%s\nThe lowest BIC is %.3f, with %d predictors:\n", title, scores[size], size))
  print(round(coef(least_squares(x, y, sort(models[[size]]))), 4))
  list(rss = errors, bic = scores, size = size, chosen = colnames(x)[sort(models[[size]])])
}

cat(n, "players and", p, "predictors\n")

# 1.1 Forward stepwise selection ----

# Start with no predictors, and keep adding the one that lowers RSS most.
forward_stepwise <- function(x, y, largest = ncol(x)) {
  model <- integer(0)
  models <- list()
  for (size in 1:largest) {
    candidates <- setdiff(1:ncol(x), model)
    errors <- sapply(candidates, function(j) rss(c(model, j), x, y))
    model <- c(model, candidates[which.min(errors)])
    models[[size]] <- model
  }
  models
}
forward <- choose_by_bic(forward_stepwise(x, y), x, y, "1.1 Forward selection")

# 1.2 Backward stepwise selection ----

# Start with all the predictors, and keep dropping the one whose loss raises RSS least.
backward_stepwise <- function(x, y) {
  model <- 1:ncol(x)
  models <- list()
  for (size in ncol(x):1) {
    models[[size]] <- model
    errors <- sapply(1:size, function(i) rss(model[-i], x, y))
    model <- model[-which.min(errors)]
  }
  models
}
backward <- choose_by_bic(backward_stepwise(x, y), x, y, "1.2 Backward selection")

# The script stops here if either of our searches disagrees with leaps at any size.
by_leaps <- function(x, y, method) summary(regsubsets(x, y, nvmax = ncol(x), method = method))
stopifnot(
  all.equal(forward$bic, by_leaps(x, y, "forward")$bic),
  all.equal(backward$bic, by_leaps(x, y, "backward")$bic)
)

# 1.3 Are they the same? ----

cat("\n1.3 Are they the same?\n")
who_is_in <- function(models) {
  predictors <- unique(unlist(models))
  data.frame(lapply(models, function(model) predictors %in% model), row.names = predictors)
}
print(who_is_in(list(Forward = forward$chosen, Backward = backward$chosen)))

# No. Each search looks one step ahead and never undoes a step, so they offer BIC different
# models. The two lowest BICs are less than 1 apart, which is no real evidence for either.

# 2.1 The ridge path ----

# Minimise RSS + lambda * sum(slopes^2) on standardised predictors, with a free intercept.
# So lambda is in the book's units. glmnet divides RSS by 2n and scales y, and gives other numbers.
# The result has a column for each lambda, and is converted back to the data's units.
ridge <- function(x, y, lambdas) {
  z <- scale(x)
  sapply(lambdas, function(lambda) {
    standardised <- solve(crossprod(z) + diag(lambda, ncol(z)), crossprod(z, y - mean(y)))
    slopes <- drop(standardised) / attr(z, "scaled:scale")
    c(Intercept = mean(y) - sum(slopes * colMeans(x)), slopes)
  })
}

grid <- 10^seq(10, -2, length.out = 100)
path <- ridge(x, y, grid)
colnames(path) <- sprintf("%.4g", grid)
cat("\n2.1 The ridge path is a", nrow(path), "by", ncol(path), "matrix. Four of its columns:\n")
print(round(path[, c(1, 50, 75, 100)], 4))

# Each line is a predictor. On the left ridge is nearly least squares, and on the right the slopes
# have faded until the model is in effect the mean salary.
matplot(
  grid, t(path[-1, ] * apply(x, 2, sd)), type = "l", log = "x", lty = 1, col = "#0072B2",
  xlab = "Penalty lambda (the book's units)", ylab = "Slope per standard deviation",
  main = "2.1 The ridge path"
)

# 2.2 Choosing the penalty by cross-validation ----

# ridge() standardises the rows that it is given, so a held-out player has no say in the scaling.
ridge_cv <- function(x, y, lambdas, folds) {
  predicted <- matrix(NA, length(y), length(lambdas))
  for (k in unique(folds)) {
    out <- folds == k
    predicted[out, ] <- cbind(1, x[out, , drop = FALSE]) %*% ridge(x[!out, ], y[!out], lambdas)
  }
  colMeans((predicted - y)^2)
}

set.seed(1)
folds <- sample(rep(1:10, length.out = n))
cv_mse <- ridge_cv(x, y, grid, folds)
lambda <- grid[which.min(cv_mse)]
cat(sprintf("\n2.2 Cross-validation chooses lambda %.4f, in the book's units.\n", lambda))
cat(sprintf("Its MSE is %.0f\n", min(cv_mse)))

# The floor is broad, so other folds can move the choice a long way and the error very little.
plot(
  grid, cv_mse, type = "l", log = "x", xlab = "Penalty lambda (the book's units)", ylab = "CV MSE",
  main = "2.2 Ten-fold cross-validation"
)
abline(v = lambda, lty = 3)

# 2.3 The final ridge model ----

final <- ridge(x, y, lambda)[, 1]
cat("\n2.3 The final ridge model\n")
print(round(cbind(Ridge = final, "Least squares" = coef(least_squares(x, y, 1:p))), 4))
cat("Coefficients that are zero:", sum(final == 0), "\n")

# None is zero. Near zero a squared slope costs next to nothing, so ridge never gains by dropping
# a predictor altogether.

# 3.1 Gradient Hard Thresholding Pursuit ----

# Minimise sum((y - z %*% beta)^2) / (2n) with at most k slopes that are not zero, for a centred y
# and standardised z. Each round steps against the gradient, keeps the k largest entries, and
# refits least squares on those.
grahtp <- function(z, y, k, step = 1, tolerance = 1e-4) {
  beta <- numeric(ncol(z))
  seen <- list()
  best <- list(rss = Inf)
  repeat {
    gradient <- -drop(crossprod(z, y - z %*% beta)) / nrow(z)
    model <- sort(order(-abs(beta - step * gradient))[1:k])
    fit <- lm.fit(z[, model, drop = FALSE], y)
    new_beta <- replace(numeric(ncol(z)), model, coef(fit))
    now <- list(model = model, beta = new_beta, rss = sum(resid(fit)^2))
    if (sqrt(sum((new_beta - beta)^2)) < tolerance) {
      return(c(now, cycles = FALSE))
    }

    # A long step can lead back to an earlier model, and the rounds would then repeat for ever.
    # In that case we stop, and return the best model that we met.
    if (now$rss < best$rss) best <- now
    if (any(sapply(seen, identical, model))) {
      return(c(best, cycles = TRUE))
    }
    seen <- c(seen, list(model))
    beta <- new_beta
  }
}

every_size <- function(x, y, step) {
  lapply(1:ncol(x), function(k) grahtp(scale(x), y - mean(y), k, step))
}
models_of <- function(runs) lapply(runs, function(run) run$model)

# The project leaves the step open. We take 1, and part 4 tries others.
runs <- every_size(x, y, step = 1)
cat("\n3.1 With k = 8, GraHTP keeps", colnames(x)[runs[[8]]$model], "\n")

# 3.2 Choosing the size by BIC ----

pursuit <- choose_by_bic(models_of(runs), x, y, "3.2 GraHTP with step 1")

# 3.3 Beside stepwise selection and the best subsets ----

best <- by_leaps(x, y, "exhaustive")
sizes_solved <- function(rss, lowest) sum(rss < lowest * (1 + 1e-10))
searches <- list(Forward = forward, Backward = backward, GraHTP = pursuit, "Best subset" = best)
cat("\n3.3 The predictors that each search chooses\n")
print(who_is_in(list(Forward = forward$chosen, Backward = backward$chosen, GraHTP = pursuit$chosen)))
cat("Only GraHTP has", setdiff(pursuit$chosen, c(forward$chosen, backward$chosen)), "\n")
cat("Only GraHTP lacks", setdiff(intersect(forward$chosen, backward$chosen), pursuit$chosen), "\n")

scores <- sapply(searches, function(search) search$bic)
errors <- lapply(searches, function(search) search$rss)
cat("Each search's choice, and the number of sizes at which it finds the best subset:\n")
print(data.frame(
  Size = apply(scores, 2, which.min), BIC = round(apply(scores, 2, min), 3),
  Solved = sapply(errors, sizes_solved, best$rss)
))

colours <- c("#0072B2", "#009E73", "#D55E00", "black")
matplot(
  scores, type = "b", lty = 1, pch = 1:4, col = colours,
  xlab = "Number of predictors", ylab = "BIC", main = "3.3 The four searches"
)
legend("top", names(searches), pch = 1:4, col = colours)

# GraHTP takes career totals where the stepwise searches take this season's, and has a worse BIC.
# It stops as soon as one step fails to change its set of predictors, and among predictors as
# correlated as these that often happens well short of the best subset.

# 4. How much does the step matter? ----

# The textbook's safe step is 1/L, where L is the largest eigenvalue of t(z) %*% z / n.
L <- max(eigen(crossprod(scale(x)) / n)$values)
steps <- c("1/L" = 1 / L, "0.5" = 0.5, "1" = 1, "2" = 2, "4" = 4)
by_step <- NULL
for (label in names(steps)) {
  tried <- every_size(x, y, steps[[label]])
  errors <- sapply(tried, function(run) run$rss)
  cycling <- which(sapply(tried, function(run) run$cycles))
  by_step <- rbind(by_step, data.frame(
    Size = which.min(bic(errors, y)), BIC = round(min(bic(errors, y)), 3),
    Solved = sizes_solved(errors, best$rss), Cycles = length(cycling),
    At_sizes = paste(cycling, collapse = " "), row.names = label
  ))
}
cat(sprintf("\n4. The choice at each step, with L = %.3f\n", L))
print(by_step)

# The answer turns on the step, so always report it. A short step gets stuck near its first guess.
# A long one explores more models, and may find better ones, but it can cycle.

# 5. The course's coding of the factors ----

# The course's hitters.csv codes the three factors as 1 and 2, as data.matrix() does.
recoded <- data.matrix(hitters[names(hitters) != "Salary"])
recoded_final <- ridge(recoded, y, lambda)[, 1]
cat("\n5. Is the result the same with the factors coded 1 and 2?\n")
print(c(
  Forward = identical(forward_stepwise(recoded, y), forward_stepwise(x, y)),
  Backward = identical(backward_stepwise(recoded, y), backward_stepwise(x, y)),
  Ridge_CV = isTRUE(all.equal(ridge_cv(recoded, y, grid, folds), cv_mse)),
  Ridge_slopes = isTRUE(all.equal(unname(recoded_final[-1]), unname(final[-1]))),
  GraHTP = identical(models_of(every_size(recoded, y, step = 1)), models_of(runs))
))
cat(sprintf("Ridge's intercept goes from %.4f to %.4f.\n", final[1], recoded_final[1]))

# Adding 1 to a column adds its slope to every prediction, and the intercept takes that back.
# Nothing else changes.

# 6. A few predictors among thousands ----

# We plant 20 slopes of 1 and -1 among 2,000 independent predictors, and keep only 200 rows.
set.seed(1)
wide <- matrix(rnorm(200 * 2000), 200)
truth <- replace(numeric(2000), sample(2000, 20), c(1, -1))
response <- drop(wide %*% truth) + rnorm(200, sd = 0.5)

planted <- grahtp(scale(wide), response - mean(response), k = 20)
planted_slopes <- planted$beta / apply(wide, 2, sd)
cat("\n6. GraHTP finds", sum(truth[planted$model] != 0), "of the 20 planted predictors.\n")
cat(sprintf("Its largest error in a slope is %.5f.\n", max(abs(planted_slopes - truth))))

by_forward <- forward_stepwise(wide, response, largest = 20)[[20]]
cat("Forward selection finds", sum(truth[by_forward] != 0), "of them.\n")

# No exhaustive search could try all the subsets of 20, yet both shortcuts find the signal. GraHTP
# can swap many predictors in one round, so it needs only a few fits, where forward selection made
# about 40,000.
