r <- student_script("hitters_subsets")
shown("left with {} players and {} predictors", r$n, r$p)
shown("Its RSS of {} makes ... the MSE is {}.", deviance(r$full), r$cv_mse[r$p])

best <- r$best
shown("with an RSS of {}.", best$rss[3])
shown(
  "BIC chooses {} predictors, Cp {}, AIC {} and adjusted R² {}",
  r$chosen[c("BIC", "Cp", "AIC", "Adjusted_R2")]
)
variance <- sigma(r$full)^2
cp <- (best$cp + r$n - 2) * variance / r$n
shown("error variance of {}, our formula for Cp gives {} at size 3 and {} at", variance, cp[3], min(cp))
shown("| DivisionW | {} |", coef(r$best_fit, 6)["DivisionW"])
shown("| RSS | {} | {} | {} |", r$rss[7, ])

shown("validation set chooses size {}, with an MSE of {}", r$validation_size, min(r$validation_mse))
shown("Cross-validation chooses size {}, with an MSE of {}", r$cv_size, min(r$cv_mse))
shown("rule takes size {}.", r$one_se)

shown("| BIC | {} | {} | {} |", unlist(r$contest["BIC", ]))
shown("| CV | {} | {} | {} |", unlist(r$contest["CV", ]))
shown("folds choose from {} to {}", range(r$minima))
