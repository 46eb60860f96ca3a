r <- student_script("ex10_test_error")
training_rows <- function(value) {
  seed(value, "Rounding")
  sample(1000, 100)
}
test_mse <- function(data, rows) colMeans(subset_errors(data$x, data$y, rows, -rows))

data <- mget(c("x", "beta", "y"), r)
train <- r$train
shown("The largest slope is {} in size", max(abs(data$beta)))

training <- r$training_mse
test <- r$test_mse
size <- r$best_size
shown("| All predictors | 16 | {} | {} |", training[20], test[20])
shown("to {} with {}. With all 20 it is {}", min(test), size, test[20])
shown("MSE is lowest at size {}, where it is {}", size, min(test))
real <- cbind(1, data$x[, data$beta != 0])
true_model <- lm.fit(real[train, ], data$y[train])$coefficients
shown("has 16 predictors and scores {}", mse(real[-train, ] %*% true_model, data$y[-train]))

others <- sapply(3:22, function(value) which.min(test_mse(data, training_rows(value))))
shown("training sets choose from {} to {}", range(others))

shown("| X18 | {} | {} |", data$beta[18], r$coefs["X18", size])
shown("Its R² is {} on the training rows and {} on the test rows", r$training_r2, r$test_r2)

distance <- r$distance
shown("distance is lowest at size {}, where it is {}", which.min(distance), min(distance))

# The errors follow the predictors and the slopes in the stream.
seed(1, "Rounding")
errors <- tail(rnorm(length(r$x) + 20 + 20, sd = 3), 20)
recycled <- list(x = r$x, beta = r$beta, y = drop(r$x %*% r$beta) + errors)
test <- test_mse(recycled, train)
coefs <- subset_coefs(recycled$x[train, ], recycled$y[train])[which.min(test), ]
shown("| 20 errors, recycled | {} | {} |", which.min(test), min(test))
keep("recycled", list(size = unname(which.min(test)), coef = unname(coefs), test_mse = unname(test)))
