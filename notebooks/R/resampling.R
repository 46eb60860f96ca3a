# Resampling in R: cross-validation and the bootstrap
#
# Lesson: ../labs/resampling.ipynb
# In scikit-learn: ../scikit-learn/hitters_lab.ipynb (cross-validation only, on other data)
#
# We estimate a model's test error by holding rows out, and an estimate's accuracy by drawing rows
# again. Run this in RStudio, or by Rscript, which puts the plots in Rplots.pdf.

library(ISLR2)
library(boot)

# This is R's default sampler since version 3.6. Naming it undoes any earlier change.
RNGkind(sample.kind = "Rejection")

n <- nrow(Auto)
degrees <- 1:10
blue <- "#0072B2"
orange <- "#D55E00"

# 1. A line or a curve? ----

fits <- list(
  Linear = lm(mpg ~ horsepower, data = Auto),
  Quadratic = lm(mpg ~ horsepower + I(horsepower^2), data = Auto)
)
cat("1. A line or a curve?\n")
old_par <- par(mfrow = c(2, 2))
for (name in names(fits)) {
  fit <- fits[[name]]
  cat(sprintf(
    "%s: R-squared %.4f, adjusted %.4f, training MSE %.3f\n",
    name, summary(fit)$r.squared, summary(fit)$adj.r.squared, mean(resid(fit)^2)
  ))
  printCoefmat(coef(summary(fit)), signif.stars = FALSE)

  plot(mpg ~ horsepower, data = Auto, col = "grey60")
  title(paste("1.", name, "fit"))
  curve(predict(fit, data.frame(horsepower = x)), add = TRUE, lwd = 2)
  plot(fitted(fit), resid(fit), col = "grey60", xlab = "Fitted mpg", ylab = "Residual")
  abline(h = 0, lty = 2)
}
par(old_par)

# The line's residuals form a U, so it misses a bend. The quadratic removes the U, and the t test
# of its squared term agrees. In both fits the residuals fan out as mpg grows.

# 2. Training error and test error ----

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
cat("\n2. MSE by degree, on simulated cars\n")
print(data.frame(round(simulated, 3)))

# Training error falls with every degree. Test error stops falling near the true degree of 2,
# since a higher one only follows the noise. The dashed line is the variance of that noise.
matplot(
  simulated, type = "b", log = "y", pch = 1:2, lty = 1, col = c(blue, orange),
  xlab = "Degree", ylab = "MSE", main = "2. Training error and test error"
)
abline(h = 16, lty = 2)
legend("top", colnames(simulated), pch = 1:2, col = c(blue, orange))

# 3. A validation set ----

validate <- function(seed) {
  set.seed(seed)
  held_out <- sample(n, n / 2)
  sapply(degrees, test_mse, Auto[-held_out, ], Auto[held_out, ])
}
validation <- sapply(19:29, validate)
cat("\n3. Validation MSE by degree, at seed 19 and over ten more splits\n")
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
plot_repeats(validation, "3. Eleven validation sets")

# 4. Leave-one-out cross-validation ----

# cv.glm() refits the model once for every car, which is slow, so we ask for three degrees only.
# Without a family, glm() is least squares.
refitted <- sapply(c(1, 2, 10), function(degree) {
  fit <- glm(bquote(mpg ~ poly(horsepower, .(degree))), data = Auto)
  cv.glm(Auto, fit)$delta[1]
})

# For least squares one fit is enough. Dividing a residual by 1 - leverage gives the error of the
# fit that leaves that car out.
leave_one_out <- function(fit) mean((resid(fit) / (1 - hatvalues(fit)))^2)
shortcut <- sapply(degrees, function(d) leave_one_out(lm(mpg ~ poly(horsepower, d), data = Auto)))
cat("\n4. Leave-one-out MSE by degree\n")
print(round(setNames(shortcut, degrees), 4))
cat("By refitting, at degrees 1, 2 and 10:", round(refitted, 4), "\n")

# 5. K-fold cross-validation ----

# These folds are drawn as cv.glmnet() draws them. cv.glm(K = 10) has another recipe, and so
# gives other digits from the same seed.
draw_folds <- function(seed) {
  set.seed(seed)
  sample(rep(1:10, length.out = n))
}
cross_validate <- function(folds) {
  by_fold <- sapply(1:10, function(k) {
    sapply(degrees, test_mse, Auto[folds != k, ], Auto[folds == k, ])
  })
  weights <- tabulate(folds) / n
  mse <- drop(by_fold %*% weights)
  data.frame(MSE = mse, SE = sqrt(drop((by_fold - mse)^2 %*% weights) / 9))
}

folds <- draw_folds(1)
cv <- cross_validate(folds)
lowest <- which.min(cv$MSE)
one_se <- which(cv$MSE <= cv$MSE[lowest] + cv$SE[lowest])[1]
cat("\n5. Ten-fold cross-validation by degree\n")
print(round(cv, 3))
cat("The minimum is at degree ", lowest, ". The one-SE rule chooses ", one_se, ".\n", sep = "")

# On the scale of part 3, these curves lie much closer together. Beyond degree 2 they gain little
# beside their standard errors, so the quadratic is the model to use.
other_cvs <- sapply(2:11, function(seed) cross_validate(draw_folds(seed))$MSE)
plot_repeats(cbind(cv$MSE, other_cvs), "5. Eleven sets of ten folds")

# 6. Which estimate is best? ----

# In a simulation we know the true test error, so we can see how each method misses it. We make
# 1,000 data sets of 40 cars. lm.fit() is the quick core of lm(), and takes a matrix.
set.seed(42)
everywhere <- seq(50.5, 199.5)
powers <- function(horsepower) cbind(1, horsepower, horsepower^2)

studies <- replicate(1000, {
  cars <- simulate_cars(40)
  x <- powers(cars$horsepower)
  y <- cars$mpg
  held_out_mse <- function(out) mean((y[out] - x[out, ] %*% .lm.fit(x[-out, ], y[-out])$coef)^2)
  k_fold <- function(k) mean(apply(matrix(1:40, ncol = k), 2, held_out_mse))
  fit <- lm.fit(x, y)
  c(
    Truth = 16 + mean((powers(everywhere) %*% coef(fit) - true_mpg(everywhere))^2),
    Validation = held_out_mse(1:20), "10 folds" = k_fold(10),
    "Leave-one-out" = mean((resid(fit) / (1 - hat(fit$qr)))^2)
  )
})
estimates <- studies[-1, ]
accuracy <- cbind(
  Bias = rowMeans(estimates) - mean(studies["Truth", ]), SD = apply(estimates, 1, sd),
  Fits = c(1, 10, 40)
)
cat(sprintf("\n6. The true test error averages %.3f. The estimates:\n", mean(studies["Truth", ])))
print(round(accuracy, 3))

# A method that trains on fewer cars overstates the error more. The validation set is the worst
# for both bias and spread. Ten folds are nearly as good as leave-one-out for a quarter of the
# fits, but only leave-one-out gives the same answer at every seed.

# 7. Cross-validating a classifier ----

# Only the measure of error changes: we count the share of cars that are put in the wrong class.
# Logistic regression predicts that a car is economical if the probability is over one half.
cars <- transform(Auto, economical = mpg >= 25)
error_rate <- function(formula) {
  mistakes <- sapply(1:10, function(k) {
    fit <- glm(formula, family = binomial, data = cars[folds != k, ])
    held <- cars[folds == k, ]
    sum((predict(fit, held, type = "response") > 0.5) != held$economical)
  })
  100 * sum(mistakes) / n
}
error_rates <- c(
  "Horsepower alone" = error_rate(economical ~ horsepower),
  "With weight and year" = error_rate(economical ~ horsepower + weight + year)
)
cat("\n7. Cross-validated error rates (%)\n")
print(round(error_rates, 1))

# Weight and year clearly help.

# 8. A standard error without a formula ----

# This share of our money in X, with the rest in Y, makes the variance of the return least.
# boot() calls the function with the rows of each resample.
best_share <- function(data, rows) with(data[rows, ], (var(Y) - cov(X, Y)) / var(X - Y))

summarise <- function(b) {
  cbind(Estimate = b$t0, Bias = colMeans(b$t) - b$t0, SE = apply(b$t, 2, sd))
}

set.seed(1)
share <- boot(Portfolio, best_share, R = 1000)
share_interval <- boot.ci(share, type = "perc")$percent[4:5]
cat("\n8. The share to put in X\n")
print(round(summarise(share)[1, ], 4))
cat("95% percentile interval:", round(share_interval, 4), "\n")

# The spread of the resamples' estimates stands for the spread over new samples. The bias is small
# beside the standard error. An interval is also a test: since this one (dashed) holds 0.5, the
# data do not rule out an even split.
hist(share$t, breaks = 30, xlab = "Share in X", main = "8. The estimate in 1,000 resamples")
abline(v = share_interval, lty = 2)

# 9. Bootstrapping a regression ----

# We resample whole cars, so that each mpg stays with its horsepower.
boots <- lapply(fits, function(fit) {
  set.seed(1)
  boot(Auto, function(data, rows) coef(lm(formula(fit), data = data[rows, ])), R = 1000)
})
cat("\n9. The bootstrap's standard errors beside the formula's\n")
for (name in names(fits)) {
  cat(name, "fit:\n")
  print(round(cbind(summarise(boots[[name]]), Formula_SE = sqrt(diag(vcov(fits[[name]])))), 6))
}

slope <- boot.ci(boots$Linear, type = c("perc", "basic", "norm", "bca"), index = 2)
intervals <- rbind(
  Percentile = slope$percent[4:5], Basic = slope$basic[4:5], Normal = slope$normal[2:3],
  BCa = slope$bca[4:5], "Usual formula" = confint(fits$Linear)["horsepower", ]
)
cat("95% intervals for the slope of the line:\n")
print(round(intervals, 4))

# The bootstrap's standard errors are mostly the larger. The formula assumes that the model is
# right and that the errors have one variance, which part 1 put in doubt. The bootstrap assumes
# neither. No interval comes near zero, so mpg clearly falls as horsepower rises.
