x <- predictors(hitters, "Salary")
y <- hitters$Salary
shown("There are {} players and {} predictors", nrow(x), ncol(x))
shown("| CRBI | {} | {} | {} |", subset_coefs(x, y)[1:3, "CRBI"])

seed(1)
folds <- draw_folds(nrow(x))
lambda <- glmnet(x, y)$lambda[1] * 10^seq(0, -4, length.out = 100)
best <- which.min(exact_cv(x, y, folds, 1, lambda))
shown("At the minimum the lasso keeps {} predictors", sum(exact_glmnet(x, y, 1, lambda)[best, -1] != 0))
shown("| Least squares | {} |", subset_cv(x, y, folds)[ncol(x)])
