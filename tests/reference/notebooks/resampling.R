r <- student_script("resampling")

summaries <- lapply(r$fits, summary)
terms <- c("Intercept", "horsepower", "horsepower²")
for (name in names(r$fits)) {
  tests <- coef(summaries[[name]])
  boot <- r$summarise(r$boots[[name]])
  for (j in seq_len(nrow(tests))) {
    row <- paste("|", name, "|", terms[j], "|")
    shown(paste(row, "{} | {} | {} | {} |"), boot[j, ], tests[j, 2])
  }
}
shown("squared term has t = {}.", coef(summaries$Quadratic)[3, 3])
shown("variance explained, rises from {} to {}.", sapply(summaries, `[[`, "r.squared"))
shown("extra term, rises from {} to {}.", sapply(summaries, `[[`, "adj.r.squared"))

shown(
  "lowest training error, {}, but its test error is {}, against {} for",
  r$simulated[10, ], r$simulated[2, "Test"]
)
shown("validation MSE is {} at degree 1 and {} at degree 2", r$validation[1:2, 1])
shown("anywhere from {} to {}.", range(r$validation[2, -1]))
shown("leave-one-out MSE is {} at degree 1, {} at degree 2 and {} at degree 10", r$refitted)
shown("CV error from {} to {}, ... paired SE of only {}.", r$cv[1:2, 1], r$drop_se)
shown("MSE is {} in the first", r$by_fold[2, 1])
shown("curve is lowest at degree {},", r$lowest)

shown("true test error averages {}", mean(r$studies["Truth", ]))
shown("| Validation | 20 | {} | {} |", r$accuracy["Validation", c("Bias", "SD")])
shown("| 10-fold | 36 | ... | {} |", r$accuracy["10 folds", "SD"])
shown("| Leave-one-out | 39 | ... | {} |", r$accuracy["Leave-one-out", "SD"])

shown("error rate falls from {}% to {}%", 100 * r$error_rates)

shown("| α | {} | {} | {} |", r$summarise(r$share))
shown("95% interval runs from {} to {}.", r$share_interval)
shown("slope's interval runs from {} to {},", r$intervals["Percentile", ])
shown("robust SE is {},", sqrt(car::hccm(r$fits$Linear, "hc0")[2, 2]))
