x <- predictors(hitters, "Salary")
y <- hitters$Salary
cv_mse <- function(fit) drop(fit$validation$PRESS) / nrow(fit$scores)
salary_explained <- function(fit) 100 * drop(R2(fit, estimate = "train", intercept = FALSE)$val)

seed(2)
everyone <- pcr(Salary ~ ., data = hitters, scale = TRUE, validation = "CV")
errors <- cv_mse(everyone)
keep("all_rows_cv_mse", unname(errors))
shown("lowest at {} components, with an MSE of {}", which.min(errors), min(errors))
for (m in c(1, 2, 5, 6, 10, 15)) {
  shown(paste("|", m, "| {} | {} |"), cumsum(explvar(everyone))[m], salary_explained(everyone)[m])
}
shown("whose loading is {}", abs(prcomp(x)$rotation["CAtBat", 1]))

seed(1)
train <- sample(nrow(x), 131)
fits <- lapply(list(pcr, plsr), function(method) {
  seed(1)
  method(Salary ~ ., data = hitters[train, ], scale = TRUE, validation = "CV")
})
chosen <- sapply(fits, function(fit) which.min(cv_mse(fit)))
shown(
  "chooses {} components for PCR, with an MSE of {}, and {} for PLS, with {}",
  chosen[1], min(cv_mse(fits[[1]])), chosen[2], min(cv_mse(fits[[2]]))
)
shown(
  "first two explain {}% ... PCR's {}%, but only {}% ... against {}%",
  salary_explained(fits[[2]])[2], salary_explained(fits[[1]])[2],
  sum(explvar(fits[[2]])[1:2]), sum(explvar(fits[[1]])[1:2])
)

squared <- sapply(1:2, function(i) {
  (drop(predict(fits[[i]], hitters[-train, ], ncomp = chosen[i])) - y[-train])^2
})
gap <- squared[, 2] - squared[, 1]
shown("PCR with {} components has a test MSE of {}", chosen[1], mean(squared[, 1]))
shown("| PLS | {} | ... | {} | {} |", mean(squared[, 2]), mean(gap), sd(gap) / sqrt(length(gap)))

seed(1)
size <- which.min(subset_cv(x[train, ], y[train], draw_folds(length(train))))
shown("| Best subset | {} |", mean(subset_errors(x, y, train, -train)[, size]))

hits_slope <- function(method, m) {
  coef(method(Salary ~ ., data = hitters, scale = TRUE), ncomp = m)["Hits", 1, 1] / sd(x[, "Hits"])
}
shown("| Hits | {} | {} |", hits_slope(pcr, chosen[1]), hits_slope(plsr, chosen[2]))
