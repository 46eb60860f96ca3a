for (kind in c("Rejection", "Rounding")) for (value in c(0, 1, 123, -7, 2147483647)) {
  seed(value, kind)
  # One stream through all the draws, so that each must also use up the right amount of it.
  keep(paste(kind, value), list(
    runif = runif(3),
    rnorm = rnorm(3, 1, 2),
    permutation = sample(17),
    one = I(sample(1)),
    power_of_two = sample(64, 5),
    two_chunks = sample(70000, 5),
    sixteen_bits = sample(65536, 5, replace = TRUE),
    huge_pool = sample(2e7, 5),
    replaced = sample(10, 12, replace = TRUE),
    glmnet_folds = draw_folds(23, 5),
    pls_folds = {
      segments <- cvsegments(23, 5)
      rep(seq_along(segments), lengths(segments))[order(unlist(segments))]
    },
    resamples = boot::boot(1:6, function(rows, i) rows[i], 4)$t,
    after_a_refill = runif(700)[700]
  ))
}
