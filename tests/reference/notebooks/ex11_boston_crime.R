x <- predictors(ISLR2::Boston, "crim")
y <- ISLR2::Boston$crim
lambda <- 10^seq(2, -4, length.out = 100)
seed(1)
folds <- replicate(10, draw_folds(nrow(x)), simplify = FALSE)
repeated <- function(cv) rowMeans(sapply(folds, cv))

component_cv <- function(method, x) {
  repeated(function(f) {
    fit <- method(y ~ x, scale = TRUE, validation = "CV", segments = split(seq_along(y), f))
    drop(fit$validation$PRESS) / length(y)
  })
}

subsets <- repeated(function(f) subset_cv(x, y, f))
shown("Best subset reaches {} with {} predictors", min(subsets), which.min(subsets))
shown("Least squares on all 12 scores {}", subsets[12])
for (name in c("PCR", "PLS")) {
  cv <- component_cv(if (name == "PCR") pcr else plsr, x)
  shown(paste("|", name, "| M = {} | {} |"), which.min(cv), min(cv))
}
for (name in c("Lasso", "Ridge")) {
  alpha <- as.numeric(name == "Lasso")
  cv <- repeated(function(f) exact_cv(x, y, f, alpha, lambda))
  shown(paste("|", name, "| λ = {} | {} |"), lambda[which.min(cv)], min(cv))
  rough <- cv.glmnet(x, y, alpha = alpha, lambda = lambda, foldid = folds[[1]])
  shown(paste0("| ", name, ", glmnet | λ = {} | {} |"), rough$lambda.min, min(rough$cvm))
}
shown("Its smallest penalty here is {}", min(glmnet(x, y, alpha = 0)$lambda))

engineered <- cbind(
  x[, !colnames(x) %in% c("rad", "tax")],
  medv2 = x[, "medv"]^2, medv3 = x[, "medv"]^3, rad_cat = x[, "rad"] > 20
)
cv <- repeated(function(f) subset_cv(engineered, y, f))
shown("The minimum is {}, at {} predictors", min(cv), which.min(cv))
paired_se <- repeated(function(f) {
  means <- sapply(1:10, function(k) colMeans(subset_errors(engineered, y, f != k, f == k)))
  gaps <- sweep(means, 2, means[which.min(cv), ])
  sqrt(diag(cov.wt(t(gaps), tabulate(f), method = "ML")$cov) / 9)
})
size <- which(cv - min(cv) <= paired_se)[1]
shown("The paired rule keeps {}, for {}", size, cv[size])
shown("difference is within its standard error of {}", paired_se[size])
shown("MSE is {} with 4 predictors and {} with 7", cv[c(4, 7)])
coefs <- subset_coefs(engineered, y)
shown("a coefficient of {} on rad_cat. The best 7 ... becomes {}", coefs[c(4, 7), "rad_cat"])
shown("negative crime rate for {}", sum(cbind(1, engineered) %*% coefs[4, ] < 0))
