simulate <- function(n_errors) {
  seed(1, "Rounding")
  x <- matrix(rnorm(1000 * 20), 1000, dimnames = list(NULL, paste0("X", 1:20)))
  beta <- replace(rnorm(20, 1, 2), c(2, 9, 14, 17), 0)
  list(x = x, beta = beta, y = drop(x %*% beta) + rnorm(n_errors, sd = 3))
}
training_rows <- function(value) {
  seed(value, "Rounding")
  sample(1000, 100)
}
test_mse <- function(data, rows) colMeans(subset_errors(data$x, data$y, rows, -rows))

data <- simulate(1000)
train <- training_rows(2)
shown("The strongest is X{}, with slope {}", which.max(abs(data$beta)), data$beta[18])
shown("are rows {}, {} and {}", train[1:3])

training <- colMeans(subset_errors(data$x, data$y, train, train))
test <- test_mse(data, train)
size <- which.min(test)
shown("| 20 | {} | {} |", training[20], test[20])
shown("Test MSE is lowest with {} predictors, where it is {}", size, min(test))

others <- sapply(3:22, function(value) which.min(test_mse(data, training_rows(value))))
shown("runs from {} to {}, with a median of {}", range(others), median(others))

coefs <- subset_coefs(data$x[train, ], data$y[train])
shown("| X18 | {} | {} |", data$beta[18], coefs[size, "X18"])
r2 <- function(error, y) 1 - error / mse(mean(y), y)
shown(
  "Its R² is {} on the training rows and {} on the test rows",
  r2(training[size], data$y[train]), r2(test[size], data$y[-train])
)

distance <- sqrt(colSums((t(coefs[, -1]) - data$beta)^2))
shown(
  "distance is lowest with {} predictors, ... It is {} there, and {} for the full model",
  which.min(distance), min(distance), distance[20]
)

recycled <- simulate(20)
test <- test_mse(recycled, train)
coefs <- subset_coefs(recycled$x[train, ], recycled$y[train])[which.min(test), ]
noise <- recycled$y - drop(recycled$x %*% recycled$beta)
shown(
  "| 20 errors, recycled | 20 | {} | {} | {} | {} | {} |",
  mean(noise), sqrt(mse(mean(noise), noise)), which.min(test), min(test), coefs["X1"]
)
keep("recycled", list(size = unname(which.min(test)), coef = unname(coefs), test_mse = unname(test)))
