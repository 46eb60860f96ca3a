cars <- transform(mtcars, cyl = factor(cyl), gear = factor(gear), carb = factor(carb))
sets <- list(
  Hitters = list(hitters, "Salary"), mtcars = list(mtcars, "mpg"), factors = list(cars, "mpg"),
  Boston = list(ISLR2::Boston, "crim")
)
for (set in names(sets)) {
  frame <- sets[[set]][[1]]
  full <- lm(reformulate(".", sets[[set]][[2]]), frame)
  empty <- lm(reformulate("1", sets[[set]][[2]]), frame)
  searches <- list(c("forward", "empty"), c("both", "empty"), c("both", "full"), c("backward", "full"))
  for (search in searches) for (criterion in c("AIC", "BIC")) {
    fit <- step(
      get(search[2]), list(lower = ~1, upper = formula(full)), direction = search[1],
      k = if (criterion == "AIC") 2 else log(nrow(frame)), trace = 0
    )
    keep(paste(set, search[1], search[2], criterion), list(
      moves = I(as.character(fit$anova$Step[-1])), score = fit$anova$AIC, coef = as.list(coef(fit))
    ))
  }

  # By p-value, from R's own F tests.
  fit <- empty
  moves <- p_values <- c()
  repeat {
    out <- drop1(fit, test = "F")[-1, ]
    into <- add1(fit, formula(full), test = "F")[-1, ]
    if (any(out$`Pr(>F)` > 0.10)) {
      moves <- c(moves, paste("-", rownames(out)[which.max(out$`Pr(>F)`)]))
      p_values <- c(p_values, max(out$`Pr(>F)`))
    } else if (any(into$`Pr(>F)` < 0.05)) {
      moves <- c(moves, paste("+", rownames(into)[which.min(into$`Pr(>F)`)]))
      p_values <- c(p_values, min(into$`Pr(>F)`))
    } else break
    fit <- update(fit, paste(". ~ .", tail(moves, 1)))
  }
  keep(paste(set, "p"), list(moves = moves, p = p_values))
}
