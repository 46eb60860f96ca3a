r <- student_script("hitters_subsets")
x <- r$x
y <- r$y
shown("left with {} players and {} predictors", nrow(x), ncol(x))

best <- r$best
shown(
  "BIC chooses {} predictors, Cp {}, AIC ... and adjusted R² {}",
  r$chosen[c("BIC", "Cp", "Adjusted_R2")]
)
shown("| 6 | {} | ... | {} | {} |", best$cp[6], best$bic[6], best$adjr2[6])
shown("| DivisionW | {} |", coef(r$best_fit, 6)["DivisionW"])
shown("| RSS | {} | {} | {} |", r$rss[7, ])

shown("validation set chooses size {}, with an MSE of {}", r$validation_size, min(r$validation_mse))
shown("Cross-validation chooses size {}, with an MSE of {}", r$cv_size, min(r$cv_mse))
shown("its lowest CV MSE is {}", min(r$mean_of_folds))

seed(2)
repeats <- replicate(10, subset_cv(x, y, draw_folds(nrow(x))))
shown("| BIC | {} | {} |", r$chosen["BIC"], sqrt(mean(repeats[r$chosen["BIC"], ])))
shown("folds choose from {} to {}", range(apply(repeats, 2, which.min)))
