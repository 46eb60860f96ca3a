# Resampling in R: cross-validation and the bootstrap
#
# Lesson: ../labs/resampling.ipynb
# In scikit-learn: ../scikit-learn/hitters_lab.ipynb (cross-validation only, on other data)
#
# We estimate a model's test error by holding rows out, and an estimate's accuracy by drawing rows
# again. Run this in RStudio, or by Rscript, which puts the plots in Rplots.pdf.

library(ISLR2)
library(boot)

n <- nrow(Auto)
degrees <- 1:10
blue <- "#0072B2"
orange <- "#D55E00"

# A line or a curve? ----

fits <- list(
  Linear = lm(mpg ~ horsepower, data = Auto),
  Quadratic = lm(mpg ~ horsepower + I(horsepower^2), data = Auto)
)
cat("A line or a curve?\n")
old_par <- par(mfrow = c(2, 2))
for (name in names(fits)) {
  fit <- fits[[name]]
  cat(sprintf(
    "%s: R-squared %.4f, adjusted %.4f, training MSE %.3f\n",
    name, summary(fit)$r.squared, summary(fit)$adj.r.squared, mean(resid(fit)^2)
  ))
  printCoefmat(coef(summary(fit)), signif.stars = FALSE)

  plot(mpg ~ horsepower, data = Auto, col = "grey60")
  title(paste(name, "fit"))
  curve(predict(fit, data.frame(horsepower = x)), add = TRUE, lwd = 2)
  plot(fitted(fit), resid(fit), col = "grey60", xlab = "Fitted mpg", ylab = "Residual")
  abline(h = 0, lty = 2)
}
par(old_par)

# The line's residuals form a U, so it misses a bend. The quadratic removes the U, and the t test
# of its squared term agrees. In both fits the residuals fan out as mpg grows.

# Training error and test error ----

# Fit a polynomial to some cars, and give its MSE on others.
test_mse <- function(degree, training, testing) {
  fit <- lm(mpg ~ poly(horsepower, degree), data = training)
  mean((testing$mpg - predict(fit, testing))^2)
}

true_mpg <- function(horsepower) 57 - 0.47 * horsepower + 0.0012 * horsepower^2
simulate_cars <- function(count) {
  horsepower <- runif(count, 50, 200)
  data.frame(horsepower, mpg = true_mpg(horsepower) + rnorm(count, sd = 4))
}

set.seed(42)
old_cars <- simulate_cars(40)
new_cars <- simulate_cars(10000)
simulated <- cbind(
  Training = sapply(degrees, test_mse, old_cars, old_cars),
  Test = sapply(degrees, test_mse, old_cars, new_cars)
)
cat("\nMSE by degree, on simulated cars\n")
print(data.frame(round(simulated, 3)))

# Training error falls with every degree. Test error stops falling near the true degree of 2,
# since a higher one only follows the noise. The dashed line is the variance of that noise.
matplot(
  simulated, type = "b", log = "y", pch = 1:2, lty = 1, col = c(blue, orange),
  xlab = "Degree", ylab = "MSE", main = "Training error and test error"
)
abline(h = 16, lty = 2)
legend("top", colnames(simulated), pch = 1:2, col = c(blue, orange))

# 1. A validation set ----

# Column 1 is our split, and the others are ten more.
validation <- matrix(NA, length(degrees), 11)
for (i in 1:11) {
  set.seed(18 + i)
  test <- sample(n, n / 2)
  validation[, i] <- sapply(degrees, test_mse, Auto[-test, ], Auto[test, ])
}
cat("\n1. Validation MSE by degree, at seed 19 and over ten more splits\n")
print(round(data.frame(
  Seed_19 = validation[, 1],
  Lowest = apply(validation[, -1], 1, min), Highest = apply(validation[, -1], 1, max)
), 3))

plot_repeats <- function(curves, main) {
  matplot(
    curves, type = "l", lty = 1, col = "grey70", ylim = c(14, 30),
    xlab = "Degree", ylab = "Estimated test MSE", main = main
  )
  lines(curves[, 1], lwd = 2)
}

# The black curve is our split, and the grey ones are the others. They agree that the quadratic
# beats the line. They disagree on how large the error is, and on the best degree. At high degrees
# a few of them run off the top of the plot.
plot_repeats(validation, "1. Eleven validation sets")

# 2. Leave-one-out cross-validation ----

# cv.glm() refits the model once for every car, which is slow, so we ask for three degrees only.
# Without a family, glm() is least squares.
refitted <- c()
for (degree in c(1, 2, 10)) {
  fit <- glm(mpg ~ poly(horsepower, degree), data = Auto)
  refitted <- c(refitted, cv.glm(Auto, fit)$delta[1])
}

# For least squares one fit is enough. Dividing a residual by 1 - leverage gives the error of the
# fit that leaves that car out.
leave_one_out <- function(degree, cars) {
  fit <- lm(mpg ~ poly(horsepower, degree), data = cars)
  mean((resid(fit) / (1 - hatvalues(fit)))^2)
}
shortcut <- sapply(degrees, leave_one_out, Auto)
cat("\n2. Leave-one-out MSE by degree\n")
print(round(setNames(shortcut, degrees), 4))
cat("By refitting, at degrees 1, 2 and 10:", round(refitted, 4), "\n")

# 3. K-fold cross-validation ----

draw_folds <- function(n, seed) {
  set.seed(seed)
  sample(rep(1:10, length.out = n))
}

# The result has a row for each degree, and a column for each fold.
mse_by_fold <- function(cars, degrees, folds) {
  sapply(1:max(folds), function(k) {
    sapply(degrees, test_mse, cars[folds != k, ], cars[folds == k, ])
  })
}

# Column 1 is our set of folds, and the others are ten more. Weighting the folds by their sizes
# gives every car the same say.
cv <- matrix(NA, length(degrees), 11)
for (seed in 1:11) {
  folds <- draw_folds(n, seed)
  cv[, seed] <- mse_by_fold(Auto, degrees, folds) %*% tabulate(folds) / n
}

# To compare two degrees, we subtract their MSEs fold by fold.
folds <- draw_folds(n, seed = 1)
by_fold <- mse_by_fold(Auto, degrees, folds)
lowest <- which.min(cv[, 1])
drop_se <- sd(by_fold[1, ] - by_fold[2, ]) / sqrt(10)
cat("\n3. Ten-fold cross-validation by degree\n")
print(round(data.frame(First_fold = by_fold[, 1], CV = cv[, 1]), 3))
cat(sprintf("The drop from degree 1 to degree 2 has an SE of %.2f.\n", drop_se))
cat("The lowest point is at degree", lowest, "\n")

# On the scale of part 1, these curves lie much closer together. The drop to degree 2 is several
# times its SE, and beyond it they gain little, so the quadratic is the model to use.
plot_repeats(cv, "3. Eleven sets of ten folds")

# Which estimate is best? ----

# In a simulation we know the true test error, so we can see how each method misses it. We make
# 1,000 data sets of 40 cars. lm.fit() is the quick core of lm(), and takes a matrix.
set.seed(42)
everywhere <- seq(50.5, 199.5)
powers <- function(horsepower) cbind(1, horsepower, horsepower^2)
held_out_mse <- function(out, x, y) {
  mean((y[out] - x[out, ] %*% coef(lm.fit(x[-out, ], y[-out])))^2)
}

studies <- replicate(1000, {
  cars <- simulate_cars(40)
  x <- powers(cars$horsepower)
  y <- cars$mpg
  fit <- lm.fit(x, y)
  c(
    Truth = 16 + mean((powers(everywhere) %*% coef(fit) - true_mpg(everywhere))^2),
    Validation = held_out_mse(1:20, x, y),
    "10 folds" = mean(apply(matrix(1:40, ncol = 10), 2, held_out_mse, x, y)),
    "Leave-one-out" = mean((resid(fit) / (1 - hat(fit$qr)))^2)
  )
})
estimates <- studies[-1, ]
accuracy <- cbind(
  Bias = rowMeans(estimates) - mean(studies["Truth", ]), SD = apply(estimates, 1, sd),
  Fits = c(1, 10, 40)
)
cat(sprintf("\nThe true test error averages %.3f. The estimates:\n", mean(studies["Truth", ])))
print(round(accuracy, 3))

# A method that trains on fewer cars overstates the error more. The validation set is the worst
# for both bias and spread. Ten folds are nearly as good as leave-one-out for a quarter of the
# fits, but only leave-one-out gives the same answer at every seed.

# 4. Cross-validation with a library ----

# cv.glm() deals folds of its own, so its digits differ a little from those of part 3.
set.seed(1)
by_library <- cv.glm(Auto, glm(mpg ~ poly(horsepower, 2), data = Auto), K = 10)$delta[1]
cat(sprintf("\n4. On folds of its own, cv.glm() gives the quadratic %.3f\n", by_library))

# For a classifier only the measure of error changes: we count the share of cars that are put in
# the wrong class. We predict that a car is economical if its probability is over one half.
error_rate <- function(formula, cars, folds) {
  mistakes <- 0
  for (k in unique(folds)) {
    fit <- glm(formula, family = binomial, data = cars[folds != k, ])
    held <- cars[folds == k, ]
    mistakes <- mistakes + sum((predict(fit, held, type = "response") > 0.5) != held$economical)
  }
  mistakes / nrow(cars)
}
cars <- transform(Auto, economical = mpg >= 25)
error_rates <- c(
  "Horsepower alone" = error_rate(economical ~ horsepower, cars, folds),
  "With weight and year" = error_rate(economical ~ horsepower + weight + year, cars, folds)
)
cat("Error rates on the folds of part 3:\n")
print(signif(error_rates, 4))

# Weight and year clearly help.

# 5. A standard error without a formula ----

# This share of our money in X, with the rest in Y, makes the variance of the return least.
# boot() calls the function with the rows of each resample.
best_share <- function(data, rows) with(data[rows, ], (var(Y) - cov(X, Y)) / var(X - Y))

summarise <- function(b) {
  cbind(Estimate = b$t0, Bias = colMeans(b$t) - b$t0, SE = apply(b$t, 2, sd))
}

set.seed(1)
share <- boot(Portfolio, best_share, R = 1000)
share_interval <- boot.ci(share, type = "perc")$percent[4:5]
cat("\n5. The share to put in X\n")
print(round(summarise(share)[1, ], 4))
cat("95% percentile interval:", round(share_interval, 4), "\n")

# The spread of the resamples' estimates stands for the spread over new samples. The bias is small
# beside the standard error. An interval is also a test: since this one (dashed) holds 0.5, the
# data do not rule out an even split.
hist(share$t, breaks = 30, xlab = "Share in X", main = "5. The estimate in 1,000 resamples")
abline(v = share_interval, lty = 2)

# 6. Bootstrapping a regression ----

# We resample whole cars, so that each mpg stays with its horsepower.
coefficients_of <- function(data, rows, formula) coef(lm(formula, data = data[rows, ]))
boots <- list()
for (name in names(fits)) {
  set.seed(1)
  boots[[name]] <- boot(Auto, coefficients_of, R = 1000, formula = formula(fits[[name]]))
}
cat("\n6. The bootstrap's standard errors beside the formula's\n")
for (name in names(fits)) {
  cat(name, "fit:\n")
  print(round(cbind(summarise(boots[[name]]), Formula_SE = sqrt(diag(vcov(fits[[name]])))), 6))
}

intervals <- rbind(
  Percentile = boot.ci(boots$Linear, type = "perc", index = 2)$percent[4:5],
  "Usual formula" = confint(fits$Linear)["horsepower", ]
)
cat("95% intervals for the slope of the line:\n")
print(round(intervals, 4))

# The bootstrap's standard errors are mostly the larger. The formula assumes that the model is
# right and that the errors have one variance, which the residuals put in doubt. The bootstrap
# assumes neither. Both intervals are far from zero, so mpg clearly falls as horsepower rises.
