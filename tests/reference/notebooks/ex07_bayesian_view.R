n <- 20
sigma <- 2
scale_b <- 0.3
variance_c <- 0.25

seed(1)
x <- scale(matrix(rnorm(2 * n), n)) * sqrt(n / (n - 1))
y <- drop(3 + x %*% c(2, 1)) + rnorm(n, sd = sigma)
fit <- lm(y ~ x)
log_likelihood <- sum(dnorm(y, fitted(fit), sigma, log = TRUE))
at_truth <- sum(dnorm(y, 3 + x %*% c(2, 1), sigma, log = TRUE))
shown("logarithm is {} at the least-squares coefficients, and only {}", log_likelihood, at_truth)

# Adaptive quadrature, in two pieces because the Laplace prior has a corner at zero.
area <- function(f) {
  integrate(f, -12, 0, rel.tol = 1e-9)$value + integrate(f, 0, 12, rel.tol = 1e-9)$value
}
expectation <- function(g, prior) {
  total <- function(g) {
    area(Vectorize(function(b1) {
      area(function(b2) {
        means <- mean(y) + x %*% rbind(b1, b2)
        likelihood <- exp(colSums(dnorm(y - means, sd = sigma, log = TRUE)) - log_likelihood)
        g(b1, b2) * likelihood * prior(b1) * prior(b2)
      })
    }))
  }
  total(g) / total(function(b1, b2) 1)
}
posterior_mean <- function(prior) {
  c(expectation(function(b1, b2) b1, prior), expectation(function(b1, b2) b2, prior))
}

lambda <- 2 * sigma^2 / scale_b
shown("For our data, λ is {} in the book's units", lambda)
slopes <- cbind(
  coef(fit)[-1], exact_glmnet(x, y, 1, lambda / (2 * n))[1, -1], posterior_mean(function(b) exp(-abs(b) / scale_b))
)
for (j in 1:2) shown(paste0("| β", c("₁", "₂")[j], " | {} | {} | ... | {} |"), slopes[j, ])

single <- function(b) dnorm(0.8, b) * exp(-abs(b))
shown("and the mean is {}", area(function(b) b * single(b)) / area(single))

normal <- function(b) dnorm(b, sd = sqrt(variance_c))
centre <- posterior_mean(normal)
shown("is {}, and the slopes are {} and {}", sigma^2 / variance_c, centre)
