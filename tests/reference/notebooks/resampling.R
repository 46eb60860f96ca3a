auto <- ISLR2::Auto
n <- nrow(auto)

line <- lm(mpg ~ horsepower, auto)
curve <- lm(mpg ~ horsepower + I(horsepower^2), auto)
shown("| Intercept | {} | {} |", coef(line)[1], coef(curve)[1])
shown("| horsepower | {} | {} |", coef(line)[2], coef(curve)[2])
shown("on these cars falls from {} to {}", mean(resid(line)^2), mean(resid(curve)^2))

fit_degree <- function(d, rows) lm(mpg ~ poly(horsepower, d), rows)
test_degree <- function(d, train, test) mse(predict(fit_degree(d, train), test), test$mpg)
true_mpg <- function(x) 57 - 0.47 * x + 0.0012 * x^2
simulate_cars <- function(count) {
  x <- runif(count, 50, 200)
  data.frame(horsepower = x, mpg = true_mpg(x) + rnorm(count, sd = 4))
}

seed(42)
old <- simulate_cars(40)
test <- sapply(1:10, test_degree, old, simulate_cars(10000))
shown("test error is {}. Test error is lowest at degree {}, where it is {}", test[10], which.min(test), min(test))

seed(19)
held <- sample(n, n / 2)
validation <- sapply(1:10, test_degree, auto[-held, ], auto[held, ])
shown("validation MSE is {} at degree 1 and {} at degree 2", validation[1:2])

loo <- sapply(c(1, 2, 10), function(d) {
  boot::cv.glm(auto, do.call(glm, list(bquote(mpg ~ poly(horsepower, .(d))), data = auto)))$delta[1]
})
shown("leave-one-out MSE is {} at degree 1, {} at degree 2 and {} at degree 10", loo)

seed(1)
folds <- draw_folds(n)
cv <- sapply(1:10, function(d) {
  by_fold <- sapply(1:10, function(k) test_degree(d, auto[folds != k, ], auto[folds == k, ]))
  weighted.mean(by_fold, tabulate(folds))
})
shown("10-fold MSE is lowest at degree {}, where it is {}", which.min(cv), min(cv))

seed(42)
cars <- simulate_cars(400000)
everywhere <- seq(50.5, 199.5)
studies <- sapply(split(seq_len(400000), rep(1:10000, each = 40)), function(rows) {
  x <- outer(cars$horsepower[rows], 0:2, "^")
  y <- cars$mpg[rows]
  all <- lm.fit(x, y)
  c(
    truth = 16 + mse(outer(everywhere, 0:2, "^") %*% all$coefficients, true_mpg(everywhere)),
    half = mse(x[1:20, ] %*% lm.fit(x[21:40, ], y[21:40])$coefficients, y[1:20]),
    loo = mean((all$residuals / (1 - hat(all$qr)))^2)
  )
})
shown("true test error averages {}", mean(studies["truth", ]))
shown("| Validation | 20 | {} | {} |", mean(studies["half", ] - studies["truth", ]), sd(studies["half", ]))
shown("| Leave-one-out | 39 | ... | {} | 0.00 |", sd(studies["loo", ]))

economical <- auto$mpg >= 25
voters <- seq(99, 1, -2)
wrong <- rowMeans(sapply(seq_len(n), function(i) {
  train <- auto[folds != folds[i], ]
  gap <- function(name) (train[[name]] - auto[i, name]) / sd(train[[name]])
  votes <- train$mpg[order(gap("horsepower")^2 + gap("weight")^2)] >= 25
  sapply(voters, function(m) mean(votes[1:m]) > 0.5) != economical[i]
}))
shown("chooses {} neighbours, with an error rate of {}%", voters[which.min(wrong)], 100 * min(wrong))

limits <- function(b, kind, index) tail(drop(boot::boot.ci(b, type = kind, index = index)[[4]]), 2)
seed(1)
share <- boot::boot(ISLR2::Portfolio, function(d, rows) {
  with(d[rows, ], (var(Y) - cov(X, Y)) / var(X - Y))
}, 1000)
shown("| α | {} | {} | {} |", share$t0, mean(share$t) - share$t0, sd(share$t))
shown("percentile interval runs from {} to {}.", limits(share, "perc", 1))

for (name in c("Quadratic", "Linear")) {
  fit <- if (name == "Linear") line else curve
  seed(1)
  b <- boot::boot(auto, function(d, rows) coef(lm(formula(fit), d[rows, ])), 1000)
  table <- cbind(
    b$t0, colMeans(b$t) - b$t0, apply(b$t, 2, sd),
    sqrt(diag(vcov(fit))), sqrt(diag(car::hccm(fit, "hc0")))
  )
  shown(paste("|", name, "| Intercept | {} | {} | {} | {} | {} |"), table[1, ])
  shown(paste("|", name, "| horsepower | {} | {} | {} | {} | {} |"), table[2, ])
}
kinds <- c(Percentile = "perc", Basic = "basic", Normal = "norm", BCa = "bca")
for (name in names(kinds)) shown(paste("|", name, "| {} | {} |"), limits(b, kinds[[name]], 2))
shown("| Usual formula | {} | {} |", confint(line)[2, ])
