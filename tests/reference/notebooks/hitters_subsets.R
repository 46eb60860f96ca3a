x <- predictors(hitters, "Salary")
y <- hitters$Salary
shown("leaves {} players and {} predictors", nrow(x), ncol(x))

search <- function(method) summary(regsubsets(x, y, nvmax = 19, method = method))
best <- search("exhaustive")
shown(
  "BIC chooses {} predictors, Cp {}, AIC ... and adjusted R² {}",
  which.min(best$bic), which.min(best$cp), which.max(best$adjr2)
)
shown("| 6 | {} | ... | {} | {} |", best$cp[6], best$bic[6], best$adjr2[6])
coefs <- subset_coefs(x, y)
shown("| DivisionW | {} |", coefs[6, "DivisionW"])
shown("| 7 | {} | {} | {} |", best$rss[7], search("forward")$rss[7], search("backward")$rss[7])

seed(1)
train <- sample(c(TRUE, FALSE), nrow(x), replace = TRUE)
validation <- colMeans(subset_errors(x, y, train, !train))
shown("validation set chooses {} predictors, with an MSE of {}", which.min(validation), min(validation))

seed(1)
folds <- draw_folds(nrow(x))
cv <- subset_cv(x, y, folds)
shown("Cross-validation chooses {} predictors, with an MSE of {}", which.min(cv), min(cv))
by_fold <- rowMeans(sapply(1:10, function(k) colMeans(subset_errors(x, y, folds != k, folds == k))))
shown("Averaged by fold, the lowest MSE is {}, at size {}", min(by_fold), which.min(by_fold))
