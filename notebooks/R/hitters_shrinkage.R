# Hitters in R: ridge and the lasso
#
# Lesson: ../labs/hitters_shrinkage.ipynb
# In scikit-learn: ../scikit-learn/hitters_lab.ipynb
#
# We predict a baseball player's salary, in thousands of dollars, with slopes that are pulled
# towards zero. Run this in RStudio, or by Rscript, which puts the plots in Rplots.pdf.

library(ISLR2)
library(glmnet)

# glmnet needs a matrix of numbers. It standardises the columns itself, and reports the slopes in
# the data's own units.
hitters <- na.omit(Hitters)
x <- model.matrix(Salary ~ ., data = hitters)[, -1]
y <- hitters$Salary

# These are the penalties of the book's lab, in glmnet's units. Some courses use 101 values.
grid <- 10^seq(10, -2, length.out = 100)

set.seed(1)
train <- sample(nrow(x), 131)
set.seed(1)
folds <- sample(rep(1:10, length.out = length(train)))
n <- length(train)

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

# The book adds its penalty to the RSS, and glmnet adds its own to RSS / (2n), so one fit has two
# values of lambda. Our own formulas use the book's units, and every call of glmnet uses glmnet's.
# For ridge, glmnet's lambda is the book's times s / n, where s is the SD of y with divisor n. For
# the lasso, it is the book's divided by 2n.
means <- colMeans(x[train, ])
sds <- apply(x[train, ], 2, sd) * sqrt((n - 1) / n) # with divisor n, as in glmnet
z <- scale(x[train, ], means, sds)
centred <- y[train] - mean(y[train])

slopes <- drop(solve(t(z) %*% z + 10 * diag(ncol(z)), t(z) %*% centred))
prediction <- mean(y[train]) + sum((x[-train, ][1, ] - means) / sds * slopes)
cat("1. Ridge slopes per standard deviation, at the book's lambda = 10\n")
print(round(slopes, 2))
cat(sprintf("The first test player's predicted salary: %.1f\n", prediction))

# alpha = 0 asks for ridge. Without it, glmnet fits the lasso. As the penalty grows the slopes fade,
# but none becomes exactly zero. The top axis counts those in use. The slopes are in the data's own
# units, so those of the 0/1 columns look largest. Against -log(lambda), the largest penalty is on
# the left.
ridge_path <- tight_glmnet(x[train, ], y[train], alpha = 0, lambda = grid)
plot(ridge_path, xvar = "lambda")
title("1. The ridge path, in glmnet's units", line = 2.5)

# 2. The lasso ----

# With one predictor, the lasso moves the least-squares slope towards zero, and stops there.
soft <- function(slope, threshold) sign(slope) * pmax(abs(slope) - threshold, 0)
threshold <- 5000 / (2 * n)
shrunk <- soft(drop(t(z) %*% centred) / n, threshold)
cat("\n2. Each predictor's slope alone, soft-thresholded at the book's lambda = 5000\n")
print(round(shrunk, 2))

# So the lasso's slopes do reach zero, one after another, and it selects predictors.
lasso_path <- glmnet(x[train, ], y[train], alpha = 1, lambda = grid)
plot(lasso_path, xvar = "lambda")
title("2. The lasso path, in glmnet's units", line = 2.5)

# 3. Computing the lasso ----

# Coordinate descent fits one slope at a time to what the others leave unexplained.
one_pass <- function(beta, z, centred, threshold) {
  for (j in seq_along(beta)) {
    beta[j] <- 0
    beta[j] <- soft(mean(z[, j] * (centred - z %*% beta)), threshold)
  }
  beta
}
first <- one_pass(setNames(numeric(ncol(z)), colnames(z)), z, centred, threshold)
settled <- first
for (pass in 2:1000) settled <- one_pass(settled, z, centred, threshold)
cat("\n3. The slopes per standard deviation after one pass, and after 1000\n")
print(round(cbind(first, settled), 2))

# One pass is not enough. AtBat comes first, so it takes credit that it later gives up altogether.

# 4. Choosing lambda by cross-validation ----

# The order of work is: split, tune on the training rows, refit on them, test once, interpret.
ridge_cv <- cv.glmnet(x[train, ], y[train], alpha = 0, foldid = folds)
lasso_cv <- cv.glmnet(x[train, ], y[train], alpha = 1, foldid = folds)

# The dotted lines mark the minimum and the one-SE choice, which is the largest penalty whose
# error is within one standard error of the minimum.
plot(ridge_cv)
title("4. Ridge, in glmnet's units", line = 2.5)
plot(lasso_cv)
title("4. The lasso, in glmnet's units", line = 2.5)

choices <- rbind(
  Ridge = c(lambda.min = ridge_cv$lambda.min, lambda.1se = ridge_cv$lambda.1se),
  Lasso = c(lasso_cv$lambda.min, lasso_cv$lambda.1se)
)
cat("\n4. The penalties that cross-validation chooses, in glmnet's units\n")
print(round(choices, 3))

# The error bars are long because of one faulty record, which gives Mike Schmidt a single hit and
# the third-highest salary. Without him, the one-SE rule shrinks far less.
others <- rownames(x)[train] != "-Mike Schmidt"
without <- cv.glmnet(x[train[others], ], y[train[others]], alpha = 0, foldid = folds[others])
cat(sprintf("Ridge's lambda.1se without Mike Schmidt: %.0f\n", without$lambda.1se))

# 5. Testing once ----

# Like the book's lab, we read each path at the penalty that we want.
full <- lm(Salary ~ ., data = hitters[train, ])
backward <- step(full, direction = "backward", trace = 0)
predicted <- data.frame(
  mean_alone = mean(y[train]),
  least_squares = predict(full, hitters[-train, ]),
  backward_aic = predict(backward, hitters[-train, ]),
  ridge_at_4 = predict(ridge_path, s = 4, newx = x[-train, ])[, 1],
  ridge_min = predict(ridge_path, s = ridge_cv$lambda.min, newx = x[-train, ])[, 1],
  ridge_1se = predict(ridge_path, s = ridge_cv$lambda.1se, newx = x[-train, ])[, 1],
  lasso_min = predict(lasso_path, s = lasso_cv$lambda.min, newx = x[-train, ])[, 1],
  lasso_1se = predict(lasso_path, s = lasso_cv$lambda.1se, newx = x[-train, ])[, 1]
)
squared <- (predicted - y[-train])^2

# All the models meet the same players, so we compare each with least squares player by player.
gaps <- squared - squared$least_squares
test_table <- cbind(
  MSE = colMeans(squared), Gap = colMeans(gaps), SE_of_gap = apply(gaps, 2, sd) / sqrt(nrow(gaps))
)
cat("\n5. Test MSE, and its gap from that of least squares\n")
print(round(test_table))

# Ridge and the lasso both beat least squares here, but by only about one standard error, so one
# split cannot settle the question. Over many splits they gain a little with this many training
# rows, a lot with fewer, and nothing with nearly all of them. The lesson draws that curve.

# 6. The final models ----

# The test set has done its job, so now all the players help to estimate the coefficients.
ridge_all <- glmnet(x, y, alpha = 0, lambda = grid)
lasso_all <- glmnet(x, y, alpha = 1, lambda = grid)
final <- cbind(
  Ridge = predict(ridge_all, type = "coefficients", s = ridge_cv$lambda.min)[, 1],
  Lasso = predict(lasso_all, type = "coefficients", s = lasso_cv$lambda.min)[, 1]
)
cat("\n6. The final models\n")
print(round(final, 4))
cat("Slopes that are not zero:\n")
print(colSums(final[-1, ] != 0))

# Ridge keeps every predictor and shares the credit among correlated ones, so it suits many small
# effects. The lasso gives a shorter model. A zero there means that a predictor adds little to the
# others, and not that it is unrelated to salary. The lesson's lasso keeps two predictors fewer,
# since predict() blends the fits at the two nearest points of the grid, where the lesson refits.

# Trap: reading a sign from a fit that stopped early ----

# With correlated predictors and a tiny penalty, glmnet's default threshold stops it early. The
# predictions are close to right, but a weak slope can even have the wrong sign.
converged <- tight_glmnet(x, y, alpha = 0, lambda = grid, thresh = 1e-18)
cat("\nTrap: the ridge slope of CHmRun at the last lambda\n")
cat(sprintf("Default threshold: %.4f\n", coef(ridge_all)["CHmRun", 100]))
cat(sprintf("Threshold 1e-18: %.4f\n", coef(converged)["CHmRun", 100]))
