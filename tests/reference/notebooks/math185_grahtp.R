r <- student_script("math185_grahtp")
x <- r$x
y <- r$y

forward <- r$forward
backward <- r$backward
best <- r$best
shown("Forward selection has its lowest BIC, {}, with {}", min(forward$bic), which.min(forward$bic))
shown("Backward selection has its lowest BIC, {}, with {}", min(backward$bic), which.min(backward$bic))
shown("The lowest BIC of any subset is {}", min(best$bic))

shown("Cross-validation chooses λ = {}, with an MSE of {}", r$lambda, min(r$cv_mse))
shown("the intercept is {} and the slope of Hits is {}. Here they", r$final[c("Intercept", "Hits")])
in_glmnet <- cv.glmnet(x, y, alpha = 0, lambda = r$grid, foldid = r$folds)
shown("the same search chooses λ = {}", in_glmnet$lambda.min)

shown("Its intercept goes from {} to {}", r$final[1], r$recoded_final[1])

grahtp <- function(x, y, step) {
  fits <- r$every_size(x, y, step)
  list(
    step = step,
    slopes = t(sapply(fits, function(fit) unname(fit$beta / apply(x, 2, sd)))),
    rss = sapply(fits, `[[`, "rss"),
    cycles = I(which(sapply(fits, `[[`, "cycles")))
  )
}
bic <- r$bic
found <- r$sizes_solved

largest <- r$L
steps <- c("1/L" = 1 / largest, "0.25" = 0.25, "0.5" = 0.5, "1" = 1, "2" = 2, "4" = 4, "8" = 8)
runs <- lapply(steps, grahtp, x = x, y = y)
keep("Hitters", runs)
cars <- predictors(mtcars, "mpg")
keep("mtcars", lapply(c("0.5" = 0.5, "2" = 2, "4" = 4), grahtp, x = cars, y = mtcars$mpg))

one <- runs[["1"]]$rss
shown("With step 1, GraHTP has its lowest BIC, {}, with {}", min(bic(one)), which.min(bic(one)))
shown(
  "best subset at {} of the 19 sizes, forward selection at {} and backward selection at {}",
  found(one), found(forward$rss), found(backward$rss)
)
for (k in c(3, 6, 10)) shown("| {} | {} | {} |", k, best$rss[k], 100 * (one[k] / best$rss[k] - 1))
for (label in c("1/L", "0.5", "1", "2", "4")) {
  rss <- runs[[label]]$rss
  shown(paste("|", label, "| {} | {} | {} |"), which.min(bic(rss)), min(bic(rss)), found(rss))
}
shown("Here L = {}", largest)
shown("Step 2 cycles at sizes {}, {}, {}, {} and {},", runs[["2"]]$cycles)
ladder <- apply(sapply(runs[steps <= 4], `[[`, "rss"), 1, min)
keep("ladder_rss", ladder)
shown("The ladder finds the best subset at {}", found(ladder))

truth <- r$truth
slopes <- r$planted_slopes
keep("planted", list(columns = which(slopes != 0), slopes = slopes[slopes != 0]))
first <- rank(-abs(cor(r$wide, r$response))) <= 20
shown(
  "GraHTP finds {} of the 20 planted ... first round had {} of ... final slope is {}",
  sum(slopes * truth != 0), sum(first * truth != 0), max(abs(slopes - truth))
)
