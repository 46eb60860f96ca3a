x <- predictors(mtcars, "mpg")
y <- mtcars$mpg
n <- nrow(x)
fit_on <- function(names) lm(reformulate(names, "mpg"), mtcars)

full <- fit_on(colnames(x))
shown("| Intercept | {} | {} | {} | {} |", coef(summary(full))[1, ])
shown("| wt | {} | {} | {} | {} |", coef(summary(full))["wt", ])
shown("R² is {}, and F = {}", summary(full)$r.squared, summary(full)$fstatistic[1])
shown("| VIF | {} | {} | {} |", sort(car::vif(full), decreasing = TRUE)[1:3])
shown("with a Cook's distance of {}", max(cooks.distance(full)))

r <- cor(x, y)[, 1]
correlated <- fit_on(names(r)[abs(r) > 0.7])
shown("| wt | {} |", r["wt"])
shown("| Intercept | {} | {} | {} |", coef(summary(correlated))[1, 1:3])
shown("| qsec | {} | {} | {} |", r["qsec"], coef(summary(fit_on("qsec")))[2, 3:4])

information <- function(v) {
  kernel <- function(u) dnorm(outer(u, u, "-"), sd = n^(-1 / 6) * sqrt(mean((u - mean(u))^2)))
  mean(log(rowMeans(kernel(v) * kernel(y)) / (rowMeans(kernel(v)) * rowMeans(kernel(y)))))
}
entropy <- function(...) {
  shares <- table(paste(...)) / n
  -sum(shares * log(shares))
}
seed(1)
candidates <- cbind(x, noise = rnorm(n))
for (name in colnames(candidates)) {
  v <- candidates[, name]
  by_counts <- entropy(v) + entropy(y) - entropy(v, y)
  shown(paste("|", name, "| {} | {} | {} |"), length(unique(v)), by_counts, information(v))
}
informed <- fit_on(names(sort(-apply(x, 2, information)))[1:6])
published <- fit_on(c("cyl", "disp", "hp", "drat", "wt", "qsec"))
keep("published_filter", unname(coef(published)))

empty <- lm(mpg ~ 1, mtcars)
forward <- step(empty, formula(full), direction = "forward", trace = 0)
backward <- step(full, direction = "backward", trace = 0)
shown("with AIC {}. Backward ends ... with AIC {}", extractAIC(forward)[2], extractAIC(backward)[2])
two <- fit_on(c("wt", "cyl"))
shown("| add hp | {} |", add1(two, formula(full))["hp", "AIC"])
shown("| drop cyl | {} |", drop1(two)["cyl", "AIC"])
stopifnot(all.equal(AIC(two) - extractAIC(two)[2], n + n * log(2 * pi) + 2))

by_p <- empty
repeat {
  tests <- add1(by_p, formula(full), test = "F")
  if (min(tests$`Pr(>F)`, na.rm = TRUE) >= 0.05) break
  by_p <- fit_on(c(labels(terms(by_p)), rownames(tests)[which.min(tests$`Pr(>F)`)]))
  stopifnot(coef(summary(by_p))[-1, 4] <= 0.10) # so nothing has to leave
}
shown("| Intercept | {} | {} | {} |", coef(summary(by_p))[1, 1:3])

models <- list(
  Full = full, Correlation = correlated, Information = informed, Published = published,
  "Forward AIC" = forward, "Backward AIC" = backward, "Stepwise p" = by_p
)
for (name in names(models)) {
  fit <- models[[name]]
  dw <- lmtest::dwtest(fit)
  shown(
    paste("|", name, strrep("| {} ", 9)),
    fit$rank - 1, summary(fit)$r.squared, summary(fit)$adj.r.squared,
    lmtest::resettest(fit, power = 2)$p.value, shapiro.test(resid(fit))$p.value,
    lmtest::bptest(fit)$p.value, dw$statistic, dw$p.value, max(car::vif(fit))
  )
}
for (name in c("Information", "Published", "Forward AIC", "Backward AIC")) {
  tests <- coef(summary(models[[name]]))
  for (term in rownames(tests)[-1]) {
    shown(paste("|", name, "|", term, strrep("| {} ", 4)), tests[term, ])
  }
}
logged <- update(backward, log(mpg) ~ .)
shown("response, RESET gives p = {}", lmtest::resettest(logged, power = 2)$p.value)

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

seed(1)
padded <- lm(mpg ~ ., cbind(mtcars, noise = matrix(rnorm(320), 32)))
shown("R² rises from {} to {}", summary(lm(mpg ~ ., mtcars))$r.squared, summary(padded)$r.squared)
