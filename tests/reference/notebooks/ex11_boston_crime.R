r <- student_script("ex11_boston_crime")
x <- r$x
y <- r$y
lambda <- r$grid

full <- r$curves[["Best subset"]][12]
shown("least squares scores {}", full)
for (name in c("Best subset", "PCR", "PLS")) shown(paste("|", name, "| {} |"), min(r$curves[[name]]))
for (name in c("Lasso", "Ridge")) {
  alpha <- as.numeric(name == "Lasso")
  shown(paste("|", name, "| {} |"), min(r$repeated(function(f) exact_cv(x, y, f, alpha, lambda))))
  rough <- r$first_set[[name]]
  shown(paste("|", name, "in R | {} | {} |"), lambda[which.min(rough)], min(rough))
}

by_fold <- function(folds, columns) r$subset_fold_mse(folds, columns)[ncol(columns), ]
se <- mean(sapply(r$fold_sets, function(f) sd(by_fold(f, r$proposal) - by_fold(f, x)) / sqrt(10)))
shown("| A curve in the high group | {} | {} | {} |", r$proposed_mse, r$proposed_mse - full, se)
shown("| rad_cat | {} |", coef(r$proposed)[5])
shown("negative crime rate for {} of them, and ours for {}", sum(r$predicted < 0), sum(fitted(r$proposed) < 0))

shown("| One curve for all | {} |", r$engineered_cv[4])
shown("MSE is {} without them and {} with them", r$proposed_mse, r$with_unused_mse)
shown("| rad_cat | {} | {} |", sapply(coef(r$engineered_fit, c(7, 4)), `[`, "rad_cat"))
