# Hitters in R: principal components and partial least squares
#
# Lesson: ../labs/hitters_components.ipynb
# In scikit-learn: ../scikit-learn/hitters_lab.ipynb
#
# We predict a baseball player's salary, in thousands of dollars, from a few weighted sums of the
# predictors. Run this in RStudio, or by Rscript, which puts the plots in Rplots.pdf.

library(ISLR2)
library(pls)

hitters <- na.omit(Hitters)
x <- model.matrix(Salary ~ ., data = hitters)[, -1]
y <- hitters$Salary

set.seed(1)
train <- sample(nrow(x), 131)

# 1. The principal components ----

# We standardise, or the first component would be little more than CAtBat, whose numbers are the
# largest. A component's sign is arbitrary, so we make its loading on Hits positive.
pca <- prcomp(x, scale. = TRUE)
loadings <- pca$rotation[, 1:2] %*% diag(sign(pca$rotation["Hits", 1:2]))
share <- sum(pca$sdev[1:2]^2) / sum(pca$sdev^2)
cat("1. The loadings of the first two components\n")
print(round(loadings, 3))
cat(sprintf("Their share of the predictors' variance: %.4f\n", share))

# The first component is large for a player with a long and productive career. The second sets a
# busy season against the length of the career.

# 2. Regression on the components ----

# predict() puts the test players through the training players' means, SDs and loadings.
trained <- prcomp(x[train, ], scale. = TRUE, rank. = 3)
by_hand <- lm(y[train] ~ ., data = data.frame(trained$x))
r2 <- summary(by_hand)$r.squared
prediction <- predict(by_hand, data.frame(predict(trained, x[-train, ])))[1]
cat(sprintf("\n2. With three components, the training R-squared is %.4f\n", r2))
cat(sprintf("The first test player's predicted salary: %.1f\n", prediction))

# 3. How many components? ----

# summary() prints the root of the CV error, and then the variance that the components explain.
# We read the CV row and the solid line. adjCV, the dashed line, is a version corrected for bias.
set.seed(2)
pcr_all <- pcr(Salary ~ ., data = hitters, scale = TRUE, validation = "CV")
cat("\n3. PCR on all the players\n")
summary(pcr_all)
validationplot(pcr_all, val.type = "MSEP", main = "3. PCR on all the players")

# The CV MSE with 1 component, 2, and so on.
cv_mse <- function(fit) unname(drop(MSEP(fit, estimate = "CV", intercept = FALSE)$val))
all_cv <- cv_mse(pcr_all)
cat(sprintf("The CV MSE is lowest at %d components: %.0f\n", which.min(all_cv), min(all_cv)))

# One component gives nearly all of the gain, and from there the curve is almost level up to 19,
# where PCR is least squares. So the place of the minimum is largely luck, and other rows or
# folds can move it a long way.

# 4. Partial least squares ----

# The first component weights each standardised predictor by its correlation with salary.
weights <- drop(cor(x[train, ], y[train]))
weights <- weights / sqrt(sum(weights^2))
first_r2 <- cor(drop(scale(x[train, ]) %*% weights), y[train])^2
cat("\n4. The weights of PLS's first component\n")
print(round(weights, 4))
cat(sprintf("Its training R-squared: %.4f\n", first_r2))
cat(sprintf("That of the first principal component: %.4f\n", cor(trained$x[, 1], y[train])^2))

# PLS fits the training players better, because it has looked at their salaries.

# 5. Tuning and testing ----

# The same seed before each fit gives both methods the same folds.
set.seed(1)
pcr_fit <- pcr(Salary ~ ., data = hitters, subset = train, scale = TRUE, validation = "CV")
set.seed(1)
pls_fit <- plsr(Salary ~ ., data = hitters, subset = train, scale = TRUE, validation = "CV")
validationplot(pcr_fit, val.type = "MSEP", main = "5. PCR on the training players")
validationplot(pls_fit, val.type = "MSEP", main = "5. PLS on the training players")

pcr_m <- which.min(cv_mse(pcr_fit))
pls_m <- which.min(cv_mse(pls_fit))
cat(sprintf("\n5. Cross-validation chooses M = %d for PCR, and M = %d for PLS\n", pcr_m, pls_m))

predicted <- cbind(
  PCR = drop(predict(pcr_fit, hitters[-train, ], ncomp = pcr_m)),
  PLS = drop(predict(pls_fit, hitters[-train, ], ncomp = pls_m)),
  "Least squares" = predict(lm(Salary ~ ., data = hitters, subset = train), hitters[-train, ])
)
squared <- (predicted - y[-train])^2
gaps <- squared - squared[, "PCR"]
test_table <- cbind(
  MSE = colMeans(squared), Gap = colMeans(gaps), SE_of_gap = apply(gaps, 2, sd) / sqrt(nrow(gaps))
)
cat("Test MSE, and its gap from that of PCR:\n")
print(round(test_table))

# PCR has the lowest of the three errors, and it is close to those of ridge and the lasso on the
# same split in hitters_shrinkage.R. But both gaps are under two standard errors, so they could be
# the luck of which players are tested. One split does not crown a winner.

# The final models ----

# pls gives slopes per standard deviation. Dividing brings them back to the data's units.
pls_all <- plsr(Salary ~ ., data = hitters, scale = TRUE, ncomp = pls_m)
per_sd <- cbind(PCR = drop(coef(pcr_all, ncomp = pcr_m)), PLS = drop(coef(pls_all)))
final <- per_sd / apply(x, 2, sd)
cat("\nThe final slopes, on all the players and in the data's units\n")
print(round(final, 4))

# No slope is zero. Every component uses every predictor, so a model with few components still
# needs all 19 measurements. PCR and PLS shrink, but they do not select.
