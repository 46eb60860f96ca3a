# Hitters in R: principal components and partial least squares
#
# Lesson: ../labs/hitters_components.ipynb
# In scikit-learn: ../scikit-learn/hitters_lab.ipynb
#
# We predict a baseball player's salary, in thousands of dollars, from a few weighted sums of the
# predictors. Run this in RStudio, or by Rscript, which puts the plots in Rplots.pdf.

library(ISLR2)
library(pls)
library(leaps)
library(glmnet)

# This is R's default sampler since version 3.6. Naming it undoes any earlier change.
RNGkind(sample.kind = "Rejection")

hitters <- na.omit(Hitters)
x <- model.matrix(Salary ~ ., data = hitters)[, -1]
y <- hitters$Salary

# 1. The principal components ----

# We standardise, or the first component would be little more than CAtBat, whose numbers are the
# largest. A component's sign is arbitrary, so we make its largest loading positive.
loadings <- prcomp(x, scale. = TRUE)$rotation[, 1:2]
loadings <- apply(loadings, 2, function(v) v * sign(v[which.max(abs(v))]))
cat("1. The loadings of the first two components\n")
print(round(loadings, 3))

# The first component is large for a player with a long and productive career. The second sets a
# busy season against the length of the career.

# This one fit serves part 2 as well, so we ask for its cross-validation now.
set.seed(2)
pcr_all <- pcr(Salary ~ ., data = hitters, scale = TRUE, validation = "CV")

variance_explained <- function(fit) {
  salary <- 100 * drop(R2(fit, estimate = "train", intercept = FALSE)$val)
  data.frame(Predictors = cumsum(explvar(fit)), Salary = salary, row.names = NULL)
}
explained <- variance_explained(pcr_all)
cat("Percentage of the variance explained, by number of components:\n")
print(round(explained, 2))

# A few components hold most of the predictors' variance. For salary, the first does most of
# what all 19 can do.
matplot(
  explained, type = "b", pch = 1:2, lty = 1, col = c("#0072B2", "#D55E00"), ylim = c(0, 100),
  xlab = "Components", ylab = "Variance explained (%)", main = "1. Variance explained"
)
legend("bottomright", names(explained), pch = 1:2, col = c("#0072B2", "#D55E00"))

# 2. How many components? ----

# PRESS is the sum of the squared cross-validation errors, for 1 component, 2, and so on.
# summary() would print the root of the MSE instead.
cv_mse <- function(fit) unname(drop(fit$validation$PRESS)) / nrow(fit$scores)
plot_cv <- function(mse, main, ...) {
  plot(mse, type = "b", xlab = "Components", ylab = "CV MSE", main = main, ...)
  points(which.min(mse), min(mse), pch = 19, cex = 1.5, col = "#D55E00")
}

all_cv <- cv_mse(pcr_all)
cat("\n2. CV MSE of PCR on all the players, by number of components\n")
print(round(setNames(all_cv, 1:19)))
cat(sprintf("It is lowest at %d components: %.0f\n", which.min(all_cv), min(all_cv)))
plot_cv(all_cv, "2. PCR on all the players", ylim = c(0, var(y)))
abline(h = var(y), lty = 2)

# The dashed line is the variance of salary, which is about the error of using no predictors.
# One component gives nearly all of the gain, and from there the curve is almost level up to 19,
# where PCR is least squares. So the place of the minimum is largely luck, and other rows or
# folds can move it a long way.

# 3. Partial least squares ----

set.seed(1)
train <- sample(nrow(x), 131)

# The same seed before each fit gives both methods the same folds.
set.seed(1)
pcr_fit <- pcr(Salary ~ ., data = hitters[train, ], scale = TRUE, validation = "CV")
set.seed(1)
pls_fit <- plsr(Salary ~ ., data = hitters[train, ], scale = TRUE, validation = "CV")
pcr_cv <- cv_mse(pcr_fit)
pls_cv <- cv_mse(pls_fit)
pcr_m <- which.min(pcr_cv)
pls_m <- which.min(pls_cv)

cat("\n3. Cross-validation on the training rows\n")
cat(sprintf("PCR chooses M = %d, with a CV MSE of %.0f\n", pcr_m, min(pcr_cv)))
cat(sprintf("PLS chooses M = %d, with a CV MSE of %.0f\n", pls_m, min(pls_cv)))
old_par <- par(mfrow = c(1, 2))
plot_cv(pcr_cv, "3. PCR", ylim = range(pcr_cv, pls_cv))
plot_cv(pls_cv, "3. PLS", ylim = range(pcr_cv, pls_cv))
par(old_par)

# PLS looks at salary when it builds its components. So with the same number of them it explains
# more of salary on the training rows, and less of the predictors.
first_two <- rbind(PCR = variance_explained(pcr_fit)[2, ], PLS = variance_explained(pls_fit)[2, ])
cat("Percentage of the variance that the first two components explain:\n")
print(round(first_two, 2))

# 4. Testing beside the other methods ----

# Best subset, ridge and the lasso are tuned on the same folds of the training rows.
segments <- pcr_fit$validation$segments
folds <- integer(length(train))
for (k in 1:10) folds[segments[[k]]] <- k

# The predictions of the best subset of each size, a column for each.
predict_subsets <- function(fit_rows, new_rows) {
  fit <- regsubsets(x[fit_rows, ], y[fit_rows], nvmax = 19)
  sapply(coef(fit, 1:19), function(coefs) cbind(1, x[new_rows, names(coefs)[-1]]) %*% coefs)
}
subset_sse <- rowSums(sapply(1:10, function(k) {
  out <- train[folds == k]
  colSums((predict_subsets(train[folds != k], out) - y[out])^2)
}))

predict_penalised <- function(alpha) {
  cv <- cv.glmnet(x[train, ], y[train], alpha = alpha, foldid = folds)
  drop(predict(cv, x[-train, ], s = "lambda.min"))
}

predicted <- cbind(
  PCR = drop(predict(pcr_fit, hitters[-train, ], ncomp = pcr_m)),
  PLS = drop(predict(pls_fit, hitters[-train, ], ncomp = pls_m)),
  "Least squares" = predict(lm(Salary ~ ., data = hitters[train, ]), hitters[-train, ]),
  "Best subset" = predict_subsets(train, -train)[, which.min(subset_sse)],
  Ridge = predict_penalised(0),
  Lasso = predict_penalised(1)
)
squared <- (predicted - y[-train])^2
gaps <- squared - squared[, "PCR"]
test_table <- cbind(
  MSE = colMeans(squared), Gap = colMeans(gaps), SE_of_gap = apply(gaps, 2, sd) / sqrt(nrow(gaps))
)
cat("\n4. Test MSE, and its gap from that of PCR\n")
print(round(test_table))

# A gap of less than about two standard errors could be the luck of which players are tested.
# Even a larger one holds only for these training rows, so one split does not crown a winner.

# 5. The final models ----

# pls gives slopes per standard deviation. Dividing brings them back to the data's units.
per_sd <- cbind(
  PCR = drop(coef(pcr_all, ncomp = pcr_m)),
  PLS = drop(coef(plsr(Salary ~ ., data = hitters, scale = TRUE), ncomp = pls_m))
)
slopes <- per_sd / apply(x, 2, sd)
final <- rbind("(Intercept)" = mean(y) - drop(colMeans(x) %*% slopes), slopes)
cat("\n5. The final models, on all the players and in the data's units\n")
print(round(final, 4))

old_par <- par(mar = c(7, 4, 4, 2))
barplot(
  t(per_sd), beside = TRUE, las = 2, col = c("#0072B2", "#D55E00"),
  ylab = "Slope per standard deviation", main = "5. The final models",
  legend.text = TRUE, args.legend = list(x = "bottomleft", bty = "n")
)
par(old_par)

# No slope is zero. Every component uses every predictor, so a model with few components still
# needs all 19 measurements. PCR and PLS shrink, but they do not select.
