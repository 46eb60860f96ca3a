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
shown("| Hits | {} | {} |", r$final["Hits", ])
