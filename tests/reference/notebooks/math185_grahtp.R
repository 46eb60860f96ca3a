r <- student_script("math185_grahtp")
x <- r$x
y <- r$y

forward <- r$forward
backward <- r$backward
best <- r$best
shown("Forward selection chooses {} predictors: ... Their BIC is {}", forward$size, min(forward$bic))
shown("Backward selection chooses {} predictors: ... Their BIC is {}", backward$size, min(backward$bic))
shown("the lowest BIC of any subset is {}", min(best$bic))

shown("Cross-validation chooses λ = {} ... with an MSE of {}", r$lambda, min(r$cv_mse))
shown("At λ = ... the intercept is {} and the slope of Hits is {}", r$final[c("Intercept", "Hits")])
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
bic <- function(rss) r$bic(rss, y)
found <- function(rss) r$sizes_solved(rss, best$rss)

largest <- r$L
steps <- c("1/L" = 1 / largest, "0.25" = 0.25, "0.5" = 0.5, "1" = 1, "2" = 2, "4" = 4, "8" = 8)
runs <- lapply(steps, grahtp, x = x, y = y)
keep("Hitters", runs)
cars <- predictors(mtcars, "mpg")
keep("mtcars", lapply(c("0.5" = 0.5, "2" = 2, "4" = 4), grahtp, x = cars, y = mtcars$mpg))

one <- runs[["1"]]$rss
shown("GraHTP chooses {} predictors: ... Their BIC is {}", which.min(bic(one)), min(bic(one)))
shown("GraHTP returns ... Their RSS is {}", one[8])
shown(
  "best subset at {} of the 19 sizes, forward selection at {} and backward selection at {}",
  found(one), found(forward$rss), found(backward$rss)
)
for (label in c("1/L", "0.5", "1", "2", "4")) {
  rss <- runs[[label]]$rss
  figures <- c(which.min(bic(rss)), min(bic(rss)), found(rss), 100 * max(rss / best$rss - 1))
  shown(paste("|", label, "| {} | {} | {} | {} |"), figures)
}
shown("Here L = {}", largest)
shown("Step 2 cycles at sizes {}, {}, {}, {} and {},", runs[["2"]]$cycles)
ladder <- apply(sapply(runs[steps <= 4], `[[`, "rss"), 1, min)
keep("ladder_rss", ladder)

truth <- r$truth
slopes <- r$planted_slopes
keep("planted", list(columns = which(slopes != 0), slopes = slopes[slopes != 0]))
first <- rank(-abs(cor(r$wide, r$response))) <= 20
shown(
  "GraHTP finds {} of the 20 planted ... first round had only {} of ... final slope is {}",
  sum(slopes * truth != 0), sum(first * truth != 0), max(abs(slopes - truth))
)
shown("Forward selection finds {},", sum(truth[r$by_forward] != 0))
