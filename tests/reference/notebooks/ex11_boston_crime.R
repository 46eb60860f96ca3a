r <- student_script("ex11_boston_crime")
x <- r$x
y <- r$y
lambda <- r$grid

subsets <- r$curves[["Best subset"]]
shown("Best subset reaches {} with {} predictors", min(subsets), which.min(subsets))
shown("Least squares on all 12 scores {}", subsets[12])
for (name in c("PCR", "PLS")) {
  cv <- r$curves[[name]]
  shown(paste("|", name, "| M = {} | {} |"), which.min(cv), min(cv))
}
for (name in c("Lasso", "Ridge")) {
  alpha <- as.numeric(name == "Lasso")
  cv <- r$repeated(function(f) exact_cv(x, y, f, alpha, lambda))
  shown(paste("|", name, "| λ = {} | {} |"), lambda[which.min(cv)], min(cv))
  rough <- r$first_set[[name]]
  shown(paste0("| ", name, ", glmnet | λ = {} | {} |"), lambda[which.min(rough)], min(rough))
}
shown("Its smallest penalty here is {}", min(glmnet(x, y, alpha = 0)$lambda))

cv <- r$engineered_cv
shown("The minimum is {}, at {} predictors", min(cv), which.min(cv))
size <- r$proposed_size
shown("The paired rule keeps {}, for {}", size, cv[size])
shown("difference is within its standard error of {}", r$paired_se[size])
shown("MSE is {} with 4 predictors and {} with 7", cv[c(4, 7)])
rad_cat <- sapply(coef(r$engineered_fit, c(4, 7)), `[`, "rad_cat")
shown("a coefficient of {} on rad_cat. The best 7 ... becomes {}", rad_cat)
shown("negative crime rate for {}", sum(r$predicted < 0))
