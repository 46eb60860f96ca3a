r <- student_script("mtcars")
x <- r$x
y <- r$y
n <- nrow(x)

full <- r$full
shown("| Intercept | {} | {} | {} | {} |", coef(summary(full))[1, ])
shown("| wt | {} | {} | {} | {} |", coef(summary(full))["wt", ])
shown("R² is {}, and F = {}", summary(full)$r.squared, summary(full)$fstatistic[1])
shown("| VIF | {} | {} | {} |", sort(car::vif(full), decreasing = TRUE)[1:3])
shown("with a Cook's distance of {}", max(cooks.distance(full)))

for (name in colnames(x)) shown(paste("|", name, strrep("| {} ", 5)), unlist(r$single[name, ]))
shown("| Intercept | {} | {} | {} |", coef(summary(r$models$Correlation))[1, 1:3])

entropy <- function(...) {
  shares <- table(paste(...)) / n
  -sum(shares * log(shares))
}
seed(1)
candidates <- cbind(x, noise = rnorm(n))
for (name in colnames(candidates)) {
  v <- candidates[, name]
  by_counts <- entropy(v) + entropy(y) - entropy(v, y)
  by_kernels <- r$mutual_information(v, y)
  shown(paste("|", name, "| {} | {} | {} |"), length(unique(v)), by_counts, by_kernels)
}
keep("published_filter", unname(coef(r$models$Published)))

forward <- r$models$Forward
backward <- r$models$Backward
shown("with AIC {}. Backward ends ... with AIC {}", extractAIC(forward)[2], extractAIC(backward)[2])
two <- r$models$Stepwise_p
shown("| add hp | {} |", add1(two, formula(full))["hp", "AIC"])
shown("| drop cyl | {} |", drop1(two)["cyl", "AIC"])
shown("| Intercept | {} | {} | {} |", coef(summary(two))[1, 1:3])

models <- c(
  r$models[c("Full", "Correlation", "Information", "Published")],
  list("t or F test" = r$models$t_or_F, "Stepwise p" = two),
  list("Forward AIC" = forward, "Backward AIC" = backward)
)
for (name in names(models)) {
  shown(paste("|", name, strrep("| {} ", 9)), models[[name]]$rank - 1, r$checks(models[[name]]))
}
for (name in c("Information", "Published", "Forward AIC", "Backward AIC")) {
  tests <- coef(summary(models[[name]]))
  for (term in rownames(tests)[-1]) {
    shown(paste("|", name, "|", term, strrep("| {} ", 4)), tests[term, ])
  }
}
shown("response, RESET gives p = {}", r$checks(r$logged)["RESET_p"])

seed(1)
skewed <- replicate(400, shapiro.test(qr.resid(forward$qr, exp(rnorm(n) / 2)))$p.value)
shown("skewed errors pass in {} of", sum(skewed > 0.05))

looks_significant <- function(fit) {
  f <- summary(fit)$fstatistic
  !is.null(f) && pf(f[1], f[2], f[3], lower.tail = FALSE) < 0.05
}
seed(1)
passes <- replicate(400, {
  fake <- data.frame(x, mpg = rnorm(n))
  fit <- lm(mpg ~ ., fake)
  c(looks_significant(fit), looks_significant(step(fit, direction = "backward", trace = 0)))
})
shown("of 400: {} before selection, {} after", rowSums(passes))
