# Exercise 10 in R: training error and test error
#
# Lesson: ../exercises/ex10_test_error.ipynb
# In scikit-learn: ../scikit-learn/ex10_test_error.ipynb
#
# A larger model always fits its training rows better. We simulate data to see what happens to its
# test error. Run this in RStudio, or by Rscript, which puts the plots in Rplots.pdf.

library(leaps)

# (a) Simulate the data ----

n <- 1000
p <- 20
set.seed(1)
x <- matrix(rnorm(n * p), n, p, dimnames = list(NULL, paste0("X", 1:p)))
beta <- setNames(rnorm(p, mean = 1, sd = 2), colnames(x))
beta[c(2, 9, 14, 17)] <- 0

# Every row needs an error of its own. Given rnorm(p), R would reuse 20 errors without a warning.
y <- drop(x %*% beta) + rnorm(n, sd = 3)
cat("(a) The true slopes\n")
print(round(beta, 4))

# (b) Split the rows ----

# Many published solutions were made before R 3.6, which changed sample(). We borrow the old sampler
# for this one draw, and then put yours back. We silence R's warning that the old one is slightly
# uneven, since that does no harm with so few rows.
your_sampler <- RNGkind()[3]
suppressWarnings(RNGkind(sample.kind = "Rounding"))
set.seed(2)
train <- sample(n, 100)
RNGkind(sample.kind = your_sampler)
cat("\n(b)", length(train), "rows to train on, starting with rows", train[1:3], "\n")

# (c) Training error ----

fit <- regsubsets(x[train, ], y[train], nvmax = p)

# Column k holds the best model of size k, with a 0 for each predictor that it leaves out. Then
# one matrix product gives the predictions of all 20 models.
coefs <- matrix(0, p + 1, p, dimnames = list(c("(Intercept)", colnames(x)), NULL))
for (size in 1:p) {
  coefs[names(coef(fit, size)), size] <- coef(fit, size)
}
squared_errors <- (y - cbind(1, x) %*% coefs)^2
training_mse <- colMeans(squared_errors[train, ])

cat("\n(c) Training MSE by size\n")
print(round(setNames(training_mse, 1:p), 3))

# Answer: training error never rises, because a larger model can always copy a smaller one. The
# dashed line is the variance of the noise. No model can expect to beat it on new rows.
plot_by_size <- function(values, ylab, main, ...) {
  plot(values, type = "b", xlab = "Number of predictors", ylab = ylab, main = main, ...)
  points(which.min(values), min(values), pch = 19, cex = 1.5, col = "#D55E00")
}
mse_range <- c(0, max(training_mse, colMeans(squared_errors)))
plot_by_size(training_mse, "Training MSE", "(c) Training error", ylim = mse_range)
abline(h = 3^2, lty = 2)

# (d) Test error ----

test_mse <- colMeans(squared_errors[-train, ])
cat("\n(d) Test MSE by size\n")
print(round(setNames(test_mse, 1:p), 3))

# Answer: test error falls steeply while the strong predictors come in, and is lowest with 11. It
# then rises by about a tenth, because each further slope adds more variance than it removes bias.
plot_by_size(test_mse, "Test MSE", "(d) Test error", ylim = mse_range)
abline(h = 3^2, lty = 2)

# (e) The best size ----

best_size <- which.min(test_mse)
cat(sprintf("\n(e) Test MSE is lowest with %d predictors: %.4f\n", best_size, min(test_mse)))

# Answer: the best size, 11, lies between the extremes. It is below the true size of 16, since 100
# rows cannot tell a very weak slope from none. Other training rows would often give another size.

# (f) The chosen model against the truth ----

slopes <- rbind(True = beta, Estimated = coefs[-1, best_size])
cat("\n(f) The chosen model against the truth\n")
print(round(t(slopes), 4))

r_squared <- function(mse, y) 1 - mse / mean((y - mean(y))^2)
training_r2 <- r_squared(training_mse[best_size], y[train])
test_r2 <- r_squared(test_mse[best_size], y[-train])
cat(sprintf("R-squared: %.4f on the training rows, %.4f on the test rows\n", training_r2, test_r2))

# The search has to guess which predictors matter. For comparison, we fit the right ones.
true_fit <- lm(y ~ ., data = data.frame(y, x[, beta != 0]), subset = train)
true_mse <- mean((y - predict(true_fit, data.frame(x)))[-train]^2)
cat(sprintf("Test MSE of least squares on the true predictors: %.4f\n", true_mse))

# Answer: the chosen model has the 11 strongest slopes about right, and no useless predictor. It
# leaves out the five real slopes that are under 0.5 in size.
barplot(
  slopes, beside = TRUE, las = 2, col = c("grey70", "#0072B2"), ylab = "Slope",
  main = "(f) True and estimated slopes", legend.text = TRUE,
  args.legend = list(x = "topleft", bty = "n")
)

# (g) Distance from the true slopes ----

distance <- sqrt(colSums((coefs[-1, ] - beta)^2))
cat("\n(g) Distance from the true slopes, by size\n")
print(round(setNames(distance, 1:p), 3))
cat(sprintf("It is lowest with %d predictors: %.4f\n", which.min(distance), min(distance)))

old_par <- par(mfrow = c(1, 2))
plot_by_size(distance, "Distance from the true slopes", "(g) Distance")
plot_by_size(test_mse, "Test MSE", "Test error again")
par(old_par)

# Answer: the two curves have the same shape, and both are lowest at 11. Our predictors are
# independent with variance 1, so the expected test MSE is the noise's 9, plus the squared distance,
# plus the squared intercept. With correlated predictors, wrong slopes could still predict well.
