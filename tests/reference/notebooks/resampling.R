r <- student_script("resampling")

line <- r$fits$Linear
curve <- r$fits$Quadratic
shown("| Intercept | {} | {} |", coef(line)[1], coef(curve)[1])
shown("| horsepower | {} | {} |", coef(line)[2], coef(curve)[2])
shown("on these cars falls from {} to {}", mean(resid(line)^2), mean(resid(curve)^2))

test <- r$simulated[, "Test"]
shown("test error is {}. Test error is lowest at degree {}, where it is {}", test[10], which.min(test), min(test))
shown("validation MSE is {} at degree 1 and {} at degree 2", r$validation[1:2, 1])
shown("leave-one-out MSE is {} at degree 1, {} at degree 2 and {} at degree 10", r$refitted)
shown("10-fold MSE is lowest at degree {}, where it is {}", r$lowest, min(r$cv$MSE))

shown("true test error averages {}", mean(r$studies["Truth", ]))
shown("| Validation | 20 | {} | {} |", r$accuracy["Validation", c("Bias", "SD")])
shown("| Leave-one-out | 39 | ... | {} | 0.00 |", r$accuracy["Leave-one-out", "SD"])

shown("chooses {} neighbours, with an error rate of {}%", r$voters[which.min(r$error_rate)], min(r$error_rate))

shown("| α | {} | {} | {} |", r$summarise(r$share))
shown("percentile interval runs from {} to {}.", r$share_interval)

for (name in c("Quadratic", "Linear")) {
  fit <- r$fits[[name]]
  table <- cbind(r$summarise(r$boots[[name]]), sqrt(diag(vcov(fit))), sqrt(diag(car::hccm(fit, "hc0"))))
  shown(paste("|", name, "| Intercept | {} | {} | {} | {} | {} |"), table[1, ])
  shown(paste("|", name, "| horsepower | {} | {} | {} | {} | {} |"), table[2, ])
}
for (name in rownames(r$intervals)) shown(paste("|", name, "| {} | {} |"), r$intervals[name, ])
