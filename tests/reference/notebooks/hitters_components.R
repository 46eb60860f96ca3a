r <- student_script("hitters_components")

errors <- r$all_cv
keep("all_rows_cv_mse", errors)
shown("lowest at {} components, with an MSE of {}", which.min(errors), min(errors))
for (m in c(1, 2, 5, 6, 10, 15)) {
  shown(paste("|", m, "| {} | {} |"), r$explained[m, ])
}
shown("whose loading is {}", abs(prcomp(r$x)$rotation["CAtBat", 1]))

shown(
  "chooses {} components for PCR, with an MSE of {}, and {} for PLS, with {}",
  r$pcr_m, min(r$pcr_cv), r$pls_m, min(r$pls_cv)
)
shown(
  "first two explain {}% ... PCR's {}%, but only {}% ... against {}%",
  r$first_two[c("PLS", "PCR"), "Salary"], r$first_two[c("PLS", "PCR"), "Predictors"]
)

shown("PCR with {} components has a test MSE of {}", r$pcr_m, r$test_table["PCR", "MSE"])
shown("| PLS | {} | ... | {} | {} |", r$test_table["PLS", ])
shown("| Best subset | {} |", r$test_table["Best subset", "MSE"])
shown("| Hits | {} | {} |", r$final["Hits", ])
