x <- predictors(hitters, "Salary")
y <- hitters$Salary
shown("| CRBI | {} | {} | {} |", subset_coefs(x, y)[1:3, "CRBI"])

seed(1)
folds <- draw_folds(nrow(x))
grid <- glmnet(x, y)$lambda[1] * 10^seq(0, -4, length.out = 100)
best <- grid[which.min(exact_cv(x, y, folds, 1, grid))]
shown("the lasso keeps {} predictors", sum(exact_glmnet(x, y, 1, best)[, -1] != 0))
