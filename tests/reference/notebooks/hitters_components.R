r <- student_script("hitters_components")

errors <- r$all_cv
keep("all_rows_cv_mse", errors)
shown("lowest at M = {}, where it is {} against {} for", which.min(errors), min(errors), errors[19])
for (m in c(1, 2, 5, 15)) {
  shown(paste("|", m, "| {} | {} |"), r$explained[m, ])
}
shown("whose loading is {}", abs(prcomp(r$x)$rotation["CAtBat", 1]))

shown(
  "chooses M = {} for PCR, with an MSE of {}, and M = {} for PLS, with {}",
  r$pcr_m, min(r$pcr_cv), r$pls_m, min(r$pls_cv)
)
shown("first two explain {}% ... PCR's {}%", r$first_two[c("PLS", "PCR"), "Salary"])

shown("PCR has a test MSE of {} and PLS {}.", r$test_table[c("PCR", "PLS"), "MSE"])
shown("| PLS | {} | {} | {} |", r$test_table["PLS", ])
shown("| Best subset | {} |", r$test_table["Best subset", "MSE"])

# The averages over twenty other splits, with the same folds on each.
by_components <- function(method, rows) {
  fit <- method(
    Salary ~ ., data = r$hitters[rows, ], scale = TRUE, validation = "CV", segments = r$segments
  )
  mse(predict(fit, r$hitters[-rows, ], ncomp = which.min(r$cv_mse(fit))), r$y[-rows])
}
seed(2)
splits <- replicate(20, sample(nrow(r$x), length(r$train)))
average <- rowMeans(apply(splits, 2, function(rows) {
  by_size <- colMeans(subset_errors(r$x, r$y, rows, -rows))
  size <- which.min(subset_cv(r$x[rows, ], r$y[rows], r$folds))
  c(by_components(pcr, rows), by_components(plsr, rows), by_size[c(size, 19)])
}))
names(average) <- c("PCR", "PLS", "Best subset", "Least squares")
for (name in names(average)) shown(paste("|", name, "| {} |"), average[name])

shown("| Hits | {} | {} |", r$final["Hits", ])
