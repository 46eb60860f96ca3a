# Hitters in R: ridge and the lasso
#
# Lesson: ../labs/hitters_shrinkage.ipynb
# In scikit-learn: ../scikit-learn/hitters_lab.ipynb
#
# We predict a baseball player's salary, in thousands of dollars, with slopes that are pulled
# towards zero. Run this in RStudio, or by Rscript, which puts the plots in Rplots.pdf.

library(ISLR2)
library(glmnet)

# This is R's default sampler since version 3.6. Naming it undoes any earlier change.
RNGkind(sample.kind = "Rejection")

# glmnet needs a matrix of numbers. It standardises the columns itself, and reports the slopes in
# the data's own units.
hitters <- na.omit(Hitters)
x <- model.matrix(Salary ~ ., data = hitters)[, -1]
y <- hitters$Salary
n <- nrow(x)

# This is the book's grid of penalties. Some courses use 101 values, which moves a few digits.
grid <- 10^seq(10, -2, length.out = 100)

# glmnet stops once its coefficients change by less than a threshold. Version 5 takes that inside
# `control`, and version 4 as an argument of its own.
tight_glmnet <- function(..., thresh = 1e-12) {
  if (packageVersion("glmnet") >= "5.0") {
    glmnet(..., control = list(thresh = thresh))
  } else {
    glmnet(..., thresh = thresh)
  }
}

# 1. Ridge regression ----

# alpha = 0 asks for ridge. Without it, glmnet fits the lasso.
ridge_path <- glmnet(x, y, alpha = 0, lambda = grid)
ridge_coefs <- as.matrix(coef(ridge_path))[, c(1, 50, 100)]
colnames(ridge_coefs) <- sprintf("%.5g", grid[c(1, 50, 100)])
cat("1. Ridge coefficients at the first, 50th and last lambda\n")
print(round(ridge_coefs, 4))

# We draw slopes per standard deviation, so that the lines can be compared.
plot_path <- function(path, main) {
  slopes <- t(as.matrix(path$beta) * apply(x, 2, sd))
  largest <- order(-abs(slopes[nrow(slopes), ]))[1:5]
  colours <- replace(rep("grey70", ncol(x)), largest, palette.colors()[c(1, 2, 4, 6, 7)])
  matplot(
    path$lambda, slopes, type = "l", log = "x", lty = 1, lwd = 2, col = colours,
    xlab = "Lambda", ylab = "Slope per standard deviation", main = main
  )
  legend("topright", colnames(x)[largest], col = colours[largest], lwd = 2, bty = "n")
}

# On the left, ridge is nearly least squares. As the penalty grows the slopes fade, but none
# becomes exactly zero. On the far right the model is in effect the mean salary.
plot_path(ridge_path, "1. The ridge path")

# 2. The lasso ----

# The lasso's slopes do reach zero, one after another, so it also selects predictors.
lasso_path <- glmnet(x, y, alpha = 1, lambda = grid)
plot_path(lasso_path, "2. The lasso path")

last_seen <- apply(as.matrix(lasso_path$beta) != 0, 1, function(inside) max(grid[inside], 0))
cat("\n2. The largest lambda of the grid at which the lasso keeps each predictor\n")
print(round(sort(last_seen, decreasing = TRUE), 2))

# 3. Computing the lasso ----

# Coordinate descent fits one slope at a time to what the others leave unexplained, and moves it
# towards zero. This lambda is in the book's units, which are 2n times glmnet's.
z <- scale(x) * sqrt(n / (n - 1))
lambda <- 5000
beta <- setNames(numeric(ncol(z)), colnames(z))
for (pass in 1:1000) {
  for (j in seq_along(beta)) {
    beta[j] <- 0
    slope <- mean(z[, j] * (y - mean(y) - z %*% beta))
    beta[j] <- sign(slope) * max(abs(slope) - lambda / (2 * n), 0)
  }
}
cat("\n3. The slopes per standard deviation that coordinate descent keeps\n")
print(round(beta[beta != 0], 2))

# 4. Choosing lambda by cross-validation ----

# The order of work is: split, tune on the training rows, refit on them, test once, interpret.
set.seed(1)
train <- sample(n, 131)
set.seed(1)
folds <- sample(rep(1:10, length.out = length(train)))

ridge_cv <- cv.glmnet(x[train, ], y[train], alpha = 0, foldid = folds)
lasso_cv <- cv.glmnet(x[train, ], y[train], alpha = 1, foldid = folds)

# The dotted lines mark the minimum and the one-SE choice, which is the largest penalty whose
# error is within one standard error of the minimum. The top axis counts the slopes in use.
# Mind the axis: against -log(lambda), the largest penalty is on the left.
plot(ridge_cv)
title("4. Ridge", line = 2.5)
plot(lasso_cv)
title("4. The lasso", line = 2.5)

choices <- t(sapply(list(Ridge = ridge_cv, Lasso = lasso_cv), function(cv) {
  c(
    lambda.min = cv$lambda.min, CV_MSE = min(cv$cvm),
    lambda.1se = cv$lambda.1se, CV_MSE_1se = cv$cvm[cv$lambda == cv$lambda.1se]
  )
}))
cat("\n4. The penalties that cross-validation chooses\n")
print(round(choices, 3))

# 5. Testing once ----

# Like the book's lab, we fit the whole grid and read the path at the penalty that we want.
fit_paths <- function(grid) {
  list(
    ridge = tight_glmnet(x[train, ], y[train], alpha = 0, lambda = grid),
    lasso = glmnet(x[train, ], y[train], alpha = 1, lambda = grid)
  )
}
trained <- fit_paths(grid)
read_at <- function(path, lambda) drop(predict(path, x[-train, ], s = lambda))

full <- lm(Salary ~ ., data = hitters[train, ])
backward <- step(full, direction = "backward", trace = 0)
predicted <- cbind(
  "The mean alone" = mean(y[train]),
  "Least squares" = predict(full, hitters[-train, ]),
  "Backward AIC" = predict(backward, hitters[-train, ]),
  "Ridge, lambda 4" = read_at(trained$ridge, 4),
  "Ridge, minimum" = read_at(trained$ridge, ridge_cv$lambda.min),
  "Ridge, one SE" = read_at(trained$ridge, ridge_cv$lambda.1se),
  "Lasso, minimum" = read_at(trained$lasso, lasso_cv$lambda.min),
  "Lasso, one SE" = read_at(trained$lasso, lasso_cv$lambda.1se)
)
squared <- (predicted - y[-train])^2

# All the models meet the same players, so we compare each with least squares player by player.
gaps <- squared - squared[, "Least squares"]
test_table <- cbind(
  MSE = colMeans(squared), Gap = colMeans(gaps), SE_of_gap = apply(gaps, 2, sd) / sqrt(nrow(gaps))
)
cat("\n5. Test MSE, and its gap from that of least squares\n")
print(round(test_table))

ridge_gaps <- gaps[, "Ridge, minimum"]
largest <- which.max(abs(ridge_gaps))
cat(sprintf(
  "One player, %s, makes %.0f%% of ridge's gap.\n",
  sub("^-", "", names(largest)), 100 * ridge_gaps[largest] / sum(ridge_gaps)
))

# A negative gap is a gain, but one of less than about two standard errors could be luck. A few
# players decide these figures, so one split of this size cannot rank the methods. That does not
# show that they are equal, only that we would need more splits or more players to tell.

# 6. The final models ----

# The test set has done its job, so now all the players help to estimate the coefficients.
final <- cbind(
  Ridge = coef(ridge_path, s = ridge_cv$lambda.min)[, 1],
  Lasso = coef(lasso_path, s = lasso_cv$lambda.min)[, 1]
)
cat("\n6. The final models\n")
print(round(final, 4))
cat("Slopes that are not zero:\n")
print(colSums(final[-1, ] != 0))

# Ridge keeps every predictor and shares the credit among correlated ones. The lasso gives a
# shorter model. A zero there means that a predictor adds little to the others, and not that it
# is unrelated to salary.

# 7. Ridge, the lasso or stepwise selection? ----

# Prefer ridge when many predictors each matter a little, and the lasso when a few matter a lot or
# the model has to be explained. Stepwise selection suits a few effects that stand out clearly.

# 8. The units of lambda ----

# The book adds its penalty to the RSS, and glmnet adds its own to RSS / (2n). For ridge, glmnet
# also divides the penalty by the standard deviation of the response, taken with divisor n.
sd_y <- sqrt(mean((y - mean(y))^2))
penalties <- rbind(
  "glmnet's lambda" = c(Ridge = 10, Lasso = 10),
  "The book's lambda" = c(n * 10 / sd_y, 2 * n * 10),
  "scikit-learn's alpha" = c(n * 10 / sd_y, 10)
)
cat("\n8. Penalties that give the same fit\n")
print(round(penalties, 3))

# Trap: reading a sign from a fit that stopped early ----

# With correlated predictors and a tiny penalty, glmnet's default threshold stops it early. The
# predictions are close to right, but a weak slope can even have the wrong sign.
converged <- tight_glmnet(x, y, alpha = 0, lambda = grid, thresh = 1e-18)
cat("\nTrap: the ridge slope of CHmRun at the last lambda\n")
cat(sprintf("Default threshold: %.4f\n", coef(ridge_path)["CHmRun", 100]))
cat(sprintf("Threshold 1e-18: %.4f\n", coef(converged)["CHmRun", 100]))
