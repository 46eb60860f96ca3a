r <- student_script("ex11_boston_crime")
x <- r$x
y <- r$y
high <- r$high

shown("least squares scores {}", r$ls_mse)
shown("| Best subset | {} |", min(r$subset_mse))
shown("| PCR | {} |", min(r$pcr_mse))
shown("| PLS | {} |", min(r$pls_mse))
for (name in c("Lasso", "Ridge")) {
  curves <- sapply(r$fold_sets, function(f) exact_cv(x, y, f, as.numeric(name == "Lasso"), r$grid))
  shown(paste("|", name, "| {} |"), min(rowMeans(curves)))
}

# Least squares' held-out squared errors, a row per tract and a column per set of folds.
errors <- function(formula) {
  sapply(r$fold_sets, function(folds) {
    by_fold <- lapply(1:10, function(k) {
      predict(lm(formula, r$boston[folds != k, ]), r$boston[folds == k, ])
    })
    (y - unsplit(by_fold, folds))^2
  })
}
paired <- function(new, old) {
  se <- sapply(1:10, function(i) sd(tapply((new - old)[, i], r$fold_sets[[i]], mean)) / sqrt(10))
  round(c(mean(new), mean(new - old), mean(se)), 2)
}
full <- errors(crim ~ . - rad_cat)
ours <- errors(r$proposal)
gains <- rowMeans(full - ours)

shown("| rad_cat | {} | {} |", sapply(coef(r$engineered_fit, c(7, 4)), `[`, "rad_cat"))
shown("| One cubic for all | {} | {} | {} |", paired(errors(formula(r$cubic)), full))
shown("| Our model | {} | {} | {} |", paired(ours, full))
shown("five tracts give {}% of it", round(100 * sum(sort(gains, TRUE)[1:5]) / sum(gains)))
b <- coef(r$proposed)
shown("a rate of {} / medv − {}, ... others {}", b[3], -b[1] - b[2], round(b[1], 2))

for (name in c("nox", "indus", "dis")) {
  in_high <- if (name != "indus") cor(x[high, name], resid(r$proposed)[high])
  where <- paste("|", name, strrep("| {} ", 2 + length(in_high)))
  shown(where, round(c(r$links[name, ], in_high), 2))
}
with_nox <- errors(update(r$proposal, ~ . + I(nox * (1 - rad_cat))))
shown(
  "| nox, in the quiet group | {} | {} | {} | {} |",
  paired(with_nox, ours), round(mean(with_nox[!high, ]), 2)
)
shown("from {} to {}. That is", r$proposed_mse, r$with_all_mse)
shown("makes {}% of the squared error", round(100 * sum(ours[high, ]) / sum(ours)))
shown("brings the MSE to {}", r$with_dis_mse)
