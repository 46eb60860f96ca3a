record <- function(name, frame, formula, exact = TRUE) {
  fit <- lm(formula, frame)
  x <- model.matrix(fit)[, -1, drop = FALSE]
  # Pan's algorithm needs more than its default 15 iterations to give six digits.
  dw <- lmtest::dwtest(fit, exact = exact, iterations = 1000)
  some <- seq_len(min(nrow(x), 40))
  keep(name, list(
    predictors = I(colnames(x)),
    r2 = summary(fit)$r.squared,
    shapiro = shapiro.test(resid(fit))$p.value,
    breusch_pagan = unname(lmtest::bptest(fit)$p.value),
    durbin_watson = unname(dw$statistic),
    durbin_watson_p = dw$p.value,
    vif = I(if (ncol(x) > 1) unname(car::vif(fit)) else 1),
    leverage = unname(hatvalues(fit))[some],
    standardised = unname(rstandard(fit))[some],
    cook = unname(cooks.distance(fit))[some]
  ))
}

record("mtcars", mtcars, mpg ~ .)
record("mtcars, one predictor", mtcars, mpg ~ wt)
record("mtcars, 7 rows", mtcars[1:7, ], mpg ~ wt + hp)
record("Hitters, 80 rows", hitters[1:80, ], Salary ~ .)
record("Auto, 60 rows", ISLR2::Auto[1:60, ], mpg ~ horsepower + weight)

# Only the Maserati has 8 carburettors, so this column gives it a leverage of 1.
record("leverage 1", transform(mtcars, eight = as.numeric(carb == 8)), mpg ~ wt + eight)

# Pan's algorithm fails at these sizes, and dwtest's normal approximation is good to three digits.
record("Hitters", hitters, Salary ~ ., exact = FALSE)
seed(1)
tall <- data.frame(a = rnorm(3000), b = cumsum(rnorm(3000)))
tall$y <- tall$a + rnorm(3000)
record("3000 rows", tall, y ~ a + b, exact = FALSE)

keep("no predictor", lmtest::dwtest(mpg ~ 1, data = mtcars, iterations = 1000)$p.value)
