r <- student_script("hitters_components")

errors <- r$all_cv
keep("all_rows_cv_mse", errors)
shown("lowest at M = {}, where it is {} against {} for", which.min(errors), min(errors), errors[19])
salary <- drop(R2(r$pcr_all, estimate = "train", intercept = FALSE)$val)
for (m in c(1, 2, 5, 15)) {
  shown(paste("|", m, "| {} | {} |"), cumsum(explvar(r$pcr_all))[m], 100 * salary[m])
}
shown("whose loading is {}", abs(prcomp(r$x)$rotation["CAtBat", 1]))

shown("hold {}% of ... a loading of {},", 100 * r$share, r$loadings["Hits", 1])
shown("training R² is {}, ... salary is {}.", r$r2, r$prediction)
shown("At M = 3 it is {},", errors[3])
shown("a weight of {}, and has an R² of {},", r$weights["Hits"], r$first_r2)
shown("chooses M = {} for PCR and M = {} for PLS", r$pcr_m, r$pls_m)

segments <- r$pcr_fit$validation$segments
folds <- integer(length(r$train))
for (k in 1:10) folds[segments[[k]]] <- k
subset_mses <- function(rows) {
  size <- which.min(subset_cv(r$x[rows, ], r$y[rows], folds))
  colMeans(subset_errors(r$x, r$y, rows, -rows))[c(size, 19)]
}
shown("PCR then has a test MSE of {} and PLS {}.", r$test_table[c("PCR", "PLS"), "MSE"])
shown("| PLS | {} | {} | {} |", r$test_table["PLS", ])
shown("| Best subset | {} |", subset_mses(r$train)[1])

# The averages over twenty other splits, with the same folds on each.
by_components <- function(method, rows) {
  fit <- method(
    Salary ~ ., data = r$hitters[rows, ], scale = TRUE, validation = "CV", segments = segments
  )
  mse(predict(fit, r$hitters[-rows, ], ncomp = which.min(r$cv_mse(fit))), r$y[-rows])
}
seed(2)
splits <- replicate(20, sample(nrow(r$x), length(r$train)))
average <- rowMeans(apply(splits, 2, function(rows) {
  c(by_components(pcr, rows), by_components(plsr, rows), subset_mses(rows))
}))
names(average) <- c("PCR", "PLS", "Best subset", "Least squares")
for (name in names(average)) shown(paste("|", name, "| {} |"), average[name])

shown("| Hits | {} | {} |", r$final["Hits", ])

# What a student who works in R would type into the checks.
keep("practice", list(
  "components 1" = list(loadings = signif(-r$loadings[, 1], 7), share = signif(r$share, 4)),
  "components 2" = list(r2 = signif(r$r2, 4), prediction = signif(unname(r$prediction), 7)),
  "components 3" = list(cv_mse = round(errors[3])),
  "components 4" = list(weights = signif(r$pls_fit$loading.weights[, 1], 7), r2 = r$first_r2),
  "components 5" = list(
    pcr_m = r$pcr_m, pcr_mse = r$test_table["PCR", "MSE"],
    pls_m = r$pls_m, pls_mse = r$test_table["PLS", "MSE"]
  )
))
