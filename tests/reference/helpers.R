# What the reference scripts share.

# Record a value for a test of the library.
keep <- function(name, value) result[[name]] <<- value

# Record figures that the notebook of the script's name must show. `where` is part of one line
# of its output, with {} for each figure and ... for any other text.
shown <- function(where, ...) {
  figure <- list(where = where, values = I(as.numeric(c(...))))
  result$shown <<- c(result$shown, list(figure))
}

student_file <- function(name, extension) {
  file.path("..", "..", "notebooks", "R", paste0(name, extension))
}

# Run a student's script unseen, starting from `sampler`, and return its variables. A warning is an
# error, and so is leaving R on another sampler.
run_script <- function(file, sampler = "Rejection") {
  seed(1, sampler)
  # R warns whenever it is put back on the old sampler, which is no fault of the script.
  old_options <- options(warn = if (sampler == "Rejection") 2 else -1)
  pdf(NULL)
  on.exit({
    dev.off()
    options(old_options)
  })
  before <- RNGkind()
  variables <- new.env(parent = globalenv())
  capture.output(suppressPackageStartupMessages(source(file, variables)))
  if (!identical(RNGkind(), before)) stop(basename(file), " does not put R back on ", sampler, ".")
  variables
}

# A function that reads one of the script's variables goes wrong, in silence, on other data. A name
# in a formula counts too, since R takes the global wherever the data lack that column.
refuse_globals <- function(variables, file) {
  data <- names(Filter(Negate(is.function), as.list(variables)))
  for (name in setdiff(ls(variables), data)) {
    f <- variables[[name]]
    body(f) <- do.call(substitute, list(body(f), list("~" = quote(c))))
    read <- intersect(codetools::findGlobals(f, merge = FALSE)$variables, data)
    if (length(read)) stop(name, "() in ", basename(file), " reads the global ", toString(read))
  }
}

# The variables of notebooks/R/NAME.R, which must be safe to run in a student's own session.
student_script <- local({
  done <- list()
  function(name) {
    if (is.null(done[[name]])) {
      file <- student_file(name, ".R")
      # Only a script that sets the sampler can change that of a student who uses the old one.
      words <- getParseData(parse(file, keep.source = TRUE))$text
      if (any(c("RNGkind", "RNGversion", "sample.kind") %in% words)) run_script(file, "Rounding")
      done[[name]] <<- run_script(file)
      refuse_globals(done[[name]], file)
    }
    done[[name]]
  }
})

seed <- function(value, kind = "Rejection") suppressWarnings(set.seed(value, sample.kind = kind))

# The folds that cv.glmnet draws.
draw_folds <- function(n, k = 10) sample(rep(seq_len(k), length.out = n))

predictors <- function(frame, response) model.matrix(reformulate(".", response), frame)[, -1]

mse <- function(predicted, observed) mean((drop(predicted) - observed)^2)

# Row k holds the intercept and all the slopes of leaps' model of size k.
subset_coefs <- function(x, y, method = "exhaustive") {
  fit <- regsubsets(x, y, nvmax = ncol(x), method = method)
  inside <- summary(fit)$which[, -1][, colnames(x)]
  t(apply(inside, 1, function(chosen) {
    coefs <- setNames(numeric(ncol(x) + 1), c("Intercept", colnames(x)))
    coefs[c(TRUE, chosen)] <- lm.fit(cbind(1, x[, chosen, drop = FALSE]), y)$coefficients
    coefs
  }))
}

# Squared errors of the models of size 1 to p, a row per held-out row.
subset_errors <- function(x, y, train, test, method = "exhaustive") {
  coefs <- subset_coefs(x[train, ], y[train], method)
  (cbind(1, x[test, , drop = FALSE]) %*% t(coefs) - y[test])^2
}

subset_cv <- function(x, y, folds, method = "exhaustive") {
  errors <- lapply(unique(folds), function(k) subset_errors(x, y, folds != k, folds == k, method))
  colMeans(do.call(rbind, errors))
}

# The converged elastic net in glmnet's units, a row per lambda. glmnet proposes the signs, a
# linear system gives the digits, and the optimality conditions confirm both.
exact_glmnet <- function(x, y, alpha, lambda) {
  n <- nrow(x)
  sd_n <- function(v) sqrt(mean((v - mean(v))^2))
  sds <- apply(x, 2, sd_n)
  z <- scale(x, scale = sds)
  gram <- crossprod(z) / n
  pull <- drop(crossprod(z, y)) / n
  control <- list(thresh = 1e-20, maxit = 1e9)
  rough <- if (alpha > 0) glmnet(x, y, alpha = alpha, lambda = lambda, control = control)
  t(sapply(seq_along(lambda), function(m) {
    l1 <- lambda[m] * alpha
    signs <- if (alpha > 0) sign(rough$beta[, m]) else rep(1, ncol(x))
    active <- signs != 0
    b <- numeric(ncol(x))
    ridge <- diag(lambda[m] * (1 - alpha) / sd_n(y), sum(active))
    if (any(active)) b[active] <- solve(gram[active, active] + ridge, (pull - l1 * signs)[active])
    stopifnot(
      l1 == 0 || all(b * signs > -1e-9 * sd_n(y)),
      all(abs(pull - gram %*% b)[!active] <= l1 * (1 + 1e-7))
    )
    c(Intercept = mean(y) - sum(b / sds * colMeans(x)), b / sds)
  }))
}

exact_cv <- function(x, y, folds, alpha, lambda) {
  errors <- lapply(unique(folds), function(k) {
    coefs <- exact_glmnet(x[folds != k, ], y[folds != k], alpha, lambda)
    (cbind(1, x[folds == k, , drop = FALSE]) %*% t(coefs) - y[folds == k])^2
  })
  colMeans(do.call(rbind, errors))
}

hitters <- na.omit(ISLR2::Hitters)
