# mtcars in R: diagnostics, selection, penalties and components
#
# Lesson for A1 to A7: ../labs/mtcars_selection.ipynb
# Lesson for B1 to B5: ../labs/mtcars_shrinkage.ipynb
#
# We predict the fuel economy of 32 cars, mpg, from ten facts about each, all treated as numbers.
# Run this in RStudio, or by Rscript, which puts the plots in Rplots.pdf. The seeds give the
# lessons' folds with R's default sampler, RNGkind(sample.kind = "Rejection").

# If a package is missing, run install.packages(c("lmtest", "car", "glmnet", "pls")) once.
library(lmtest)
library(car)
library(glmnet)
library(pls)

x <- as.matrix(mtcars[, names(mtcars) != "mpg"])
y <- mtcars$mpg
n <- nrow(x)

# Least squares of mpg on the named predictors.
fit_on <- function(predictors, data) lm(reformulate(predictors, "mpg"), data = data)

print_tests <- function(fit) printCoefmat(coef(summary(fit)), digits = 4, signif.stars = FALSE)

# A1. The full model ----

full <- lm(mpg ~ ., data = mtcars)
cat("A1. The full model\n")
print(summary(full), signif.stars = FALSE)
cat("Variance inflation factors:\n")
print(round(sort(vif(full), decreasing = TRUE), 2))

# Together the predictors clearly matter, as the F test shows, yet no single slope is significant.
# They overlap too much: cyl, disp, hp and wt all measure size, and their VIFs are high. With the
# other nine fixed, another 1,000 pounds goes with 3.7 fewer miles per gallon.

# A2. Do its assumptions hold? ----

plot_diagnostics <- function(fit, title) {
  old_par <- par(mfrow = c(3, 3), mar = c(4, 4, 2, 1), oma = c(0, 0, 2, 0))
  plot(fit, sub.caption = "") # residuals against fitted, Q-Q, scale-location and leverage
  hist(resid(fit), main = "", xlab = "Residual (mpg)")
  plot(resid(fit), type = "b", xlab = "Row", ylab = "Residual (mpg)")
  abline(h = 0)
  plot(fitted(fit), fit$model$mpg, xlab = "Fitted (mpg)", ylab = "Observed (mpg)")
  abline(0, 1)
  mtext(title, outer = TRUE)
  par(old_par)
}

# In each test, a small p-value counts against the assumption.
checks <- function(fit) {
  c(
    R2 = summary(fit)$r.squared,
    adj_R2 = summary(fit)$adj.r.squared,
    RESET_p = resettest(fit, power = 2)$p.value, # a linear mean
    SW_p = shapiro.test(resid(fit))$p.value, # normal errors
    BP_p = bptest(fit)$p.value[[1]], # constant variance
    DW = dwtest(fit)$statistic[[1]], # independent errors
    DW_p = dwtest(fit)$p.value,
    max_VIF = max(vif(fit))
  )
}

plot_diagnostics(full, "A2. The full model")
cat("\nA2. Checks of the full model\n")
print(round(checks(full), 4))
cat("The largest Cook's distances:\n")
print(round(head(sort(cooks.distance(full), decreasing = TRUE), 3), 3))

# Not all of them hold. The residuals form a U against the fitted values, and RESET confirms that
# the mean is curved. The other tests find nothing, though with 32 cars they can miss a good deal.
# The Ford Pantera L sways the fit most, as the only car with a Cook's distance over 0.5.

# A3. Filters by correlation, t and F ----

single <- data.frame(r = cor(x, y)[, 1])
for (name in colnames(x)) {
  fit <- fit_on(name, mtcars)
  single[name, c("t", "p_of_t")] <- coef(summary(fit))[2, 3:4]
  single[name, c("F", "p_of_F")] <- anova(fit)[1, 4:5]
}
cat("\nA3. Each predictor alone\n")
print(single[order(-abs(single$r)), ], digits = 4)

models <- list(Full = full)
models$Correlation <- fit_on(colnames(x)[abs(single$r) > 0.7], mtcars)
models$t_or_F <- fit_on(colnames(x)[single$p_of_t < 0.05], mtcars)
cat("The model of the correlation filter:\n")
print_tests(models$Correlation)

# With one predictor F is t squared, so the two tests agree, and they keep all ten. Correlation
# keeps the four measures of size. No filter removes the overlap, since it scores each alone.

# A4. A mutual-information filter ----

# This is the mean of log f(x, y) / (f(x) f(y)). We estimate each density f by putting a small
# normal curve on every car and averaging the curves. Their width is Scott's rule of thumb for two
# variables.
mutual_information <- function(x, y) {
  curves <- function(v) {
    width <- sqrt(mean((v - mean(v))^2)) * length(v)^(-1 / 6)
    dnorm(outer(v, v, "-"), sd = width)
  }
  mean(log(rowMeans(curves(x) * curves(y)) / (rowMeans(curves(x)) * rowMeans(curves(y)))))
}

information <- sort(apply(x, 2, mutual_information, y), decreasing = TRUE)
models$Information <- fit_on(names(information)[1:6], mtcars)
cat("\nA4. Mutual information with mpg, and the model of the top six\n")
print(round(information, 3))
print_tests(models$Information)

# A published solution keeps these six, by FSelectorRcpp's information_gain(), which we have not
# rerun. Estimators of mutual information differ, and that one prefers qsec to gear.
models$Published <- fit_on(c("cyl", "disp", "hp", "drat", "wt", "qsec"), mtcars)
cat("The model of the published filter:\n")
print_tests(models$Published)

# It matters little which we use, because both keep the measures of size.

# A5. Stepwise selection by AIC ----

# Leave out trace = 0 to see every step's table of candidate moves.
empty <- lm(mpg ~ 1, data = mtcars)
models$Forward <- step(empty, scope = formula(full), direction = "forward", trace = 0)
models$Both <- step(empty, scope = formula(full), direction = "both", trace = 0)
models$Backward <- step(full, direction = "backward", trace = 0)

for (name in c("Forward", "Both", "Backward")) {
  cat("\nA5. Stepwise by AIC:", name, "\n")
  print(models[[name]]$anova[, c("Step", "Resid. Dev", "AIC")], digits = 4, row.names = FALSE)
  print_tests(models[[name]])
}

# Where a search ends depends on where it starts. Forward and both ways end at wt, cyl and hp, and
# backward at wt, qsec and am. Their AICs are within 2, so the data support both about equally.

# A6. Stepwise selection by p-value ----

# drop1 tests each predictor that is in the model, and add1 each one that is out. We drop the worst
# if it is over the limit, or else add the best if it is under, and stop when neither applies.
step_by_p <- function(fit, scope, data, enter = 0.05, leave = 0.10) {
  repeat {
    inside <- drop1(fit, test = "F")
    outside <- add1(fit, scope, test = "F")
    if (any(inside$`Pr(>F)` > leave, na.rm = TRUE)) {
      move <- paste("-", rownames(inside)[which.max(inside$`Pr(>F)`)])
    } else if (any(outside$`Pr(>F)` < enter, na.rm = TRUE)) {
      move <- paste("+", rownames(outside)[which.min(outside$`Pr(>F)`)])
    } else {
      return(fit)
    }
    fit <- lm(as.formula(paste(deparse1(formula(fit)), move)), data = data)
  }
}

models$Stepwise_p <- step_by_p(empty, formula(full), mtcars)
cat("\nA6. Stepwise by p-value, in at 0.05 and out at 0.10\n")
print_tests(models$Stepwise_p)

# It stops at wt and cyl. The rule is stricter than AIC, which also let hp in.

# A7. The models side by side ----

cat("\nA7. Checks of every model\n")
print(round(t(sapply(models, checks)), 4))
for (name in names(models)[-1]) plot_diagnostics(models[[name]], paste("A7.", name))

logged <- update(models$Backward, log(mpg) ~ .)
cat("RESET p of the backward model for log(mpg):", round(checks(logged)[["RESET_p"]], 3), "\n")

# The stepwise rules mend the overlap, but no selection mends the curve. Taking the log of mpg does.
# These predictors were chosen because they fit, so their p-values and R2 cannot rank the models.

# B1. The lasso and ridge ----

# Every penalty meets the same folds. Each lambda is in glmnet's units: glmnet adds its penalty to
# RSS / (2n), where the book adds it to RSS, so the book's lambda for the same fit is larger.
set.seed(42)
folds <- sample(rep(1:10, length.out = n))

lasso_cv <- cv.glmnet(x, y, alpha = 1, foldid = folds)
ridge_cv <- cv.glmnet(x, y, alpha = 0, foldid = folds)
lasso <- glmnet(x, y, alpha = 1, lambda = lasso_cv$lambda.min)
ridge <- glmnet(x, y, alpha = 0, lambda = ridge_cv$lambda.min)

plot_cv <- function(cv, title) {
  plot(cv, sign.lambda = 1, xlab = "Log of the penalty lambda (glmnet's units)")
  title(title, line = 2.5)
}
plot_cv(lasso_cv, "B1. The lasso")
plot_cv(ridge_cv, "B1. Ridge")

cat("\nB1. The chosen lambda, in glmnet's units, and the coefficients\n")
cat(sprintf("Lasso: lambda %.4g, CV MSE %.3f\n", lasso$lambda, min(lasso_cv$cvm)))
cat(sprintf("Ridge: lambda %.4g, CV MSE %.3f\n", ridge$lambda, min(ridge_cv$cvm)))
print(round(cbind(Lasso = coef(lasso)[, 1], Ridge = coef(ridge)[, 1]), 4))

# Ridge shares the effect of size among all four measures. The lasso keeps only cyl, hp and wt.

# B2. The elastic net ----

# Without foldid, each call would draw new folds, and the alpha with the easiest folds would win.
tuning <- data.frame(alpha = (1:9) / 10, lambda = NA, CV_MSE = NA)
for (i in 1:9) {
  cv <- cv.glmnet(x, y, alpha = tuning$alpha[i], foldid = folds)
  tuning[i, c("lambda", "CV_MSE")] <- c(cv$lambda.min, min(cv$cvm))
}
best <- which.min(tuning$CV_MSE)
net <- glmnet(x, y, alpha = tuning$alpha[best], lambda = tuning$lambda[best])
sparse_net <- glmnet(x, y, alpha = 0.7, lambda = tuning$lambda[tuning$alpha == 0.7])

plot(CV_MSE ~ alpha, data = tuning, type = "b", main = "B2. The elastic net")
abline(v = tuning$alpha[best], lty = 3)

cat("\nB2. The best lambda for each alpha, in glmnet's units, and the coefficients\n")
print(round(tuning, 4), row.names = FALSE)
print(round(cbind("Best alpha" = coef(net)[, 1], "alpha = 0.7" = coef(sparse_net)[, 1]), 4))

# The mix gains nothing here. The best alpha is the one nearest ridge, and ridge itself does better.

# B3. Principal components as a filter ----

loadings <- prcomp(x, scale. = TRUE)$rotation[, 1:2]
by_loading <- fit_on(colnames(x)[abs(loadings[, 1]) > 0.35 | abs(loadings[, 2]) > 0.45], mtcars)

cat("\nB3. The sizes of the loadings, and the model of those over 0.35 or 0.45\n")
print(round(t(abs(loadings)), 3))
print_tests(by_loading)
print(round(checks(by_loading), 4))
plot_diagnostics(by_loading, "B3. The loading filter")

# This is a poor way to choose. It never looks at mpg, and it keeps near copies, so the largest VIF
# stays high. Its residuals fail Shapiro-Wilk, although the full model's pass.

# B4. PCR and PLS ----

set.seed(123)
pcr_fit <- pcr(mpg ~ ., data = mtcars, scale = TRUE, validation = "CV")
set.seed(123)
pls_fit <- plsr(mpg ~ ., data = mtcars, scale = TRUE, validation = "CV")

# PRESS is the sum of the squared held-out errors, for one component, two, and so on.
pcr_m <- which.min(pcr_fit$validation$PRESS)
pls_m <- which.min(pls_fit$validation$PRESS)
validationplot(pcr_fit, val.type = "MSEP", estimate = "CV", main = "B4. PCR")
abline(v = pcr_m, lty = 3)
validationplot(pls_fit, val.type = "MSEP", estimate = "CV", main = "B4. PLS")
abline(v = pls_m, lty = 3)

per_sd <- cbind(
  PCR_by_CV = drop(coef(pcr_fit, ncomp = pcr_m)),
  PLS_by_CV = drop(coef(pls_fit, ncomp = pls_m)),
  PLS_with_2 = drop(coef(pls_fit, ncomp = 2))
)
cat("\nB4. Components chosen:", pcr_m, "for PCR and", pls_m, "for PLS. Slopes per SD:\n")
print(round(per_sd, 3))

# Neither selects. Every component mixes all ten predictors, so no slope is zero.

# B5. The residuals of a shrunken model ----

predicted <- cbind(
  Lasso = drop(predict(lasso, x)),
  Ridge = drop(predict(ridge, x)),
  Net = drop(predict(net, x)),
  PCR = drop(predict(pcr_fit, ncomp = pcr_m)),
  PLS = drop(predict(pls_fit, ncomp = pls_m)),
  PLS_with_2 = drop(predict(pls_fit, ncomp = 2))
)
training_r2 <- 1 - colSums((y - predicted)^2) / sum((y - mean(y))^2)
cat("\nB5. Training R2\n")
print(round(training_r2, 4))

old_par <- par(mfrow = c(3, 3), mar = c(4, 4, 2, 1))
for (name in colnames(predicted)) {
  fitted_mpg <- predicted[, name]
  plot(fitted_mpg, y, xlab = "Fitted (mpg)", ylab = "Observed (mpg)", main = paste("B5.", name))
  abline(0, 1)
  scatter.smooth(fitted_mpg, y - fitted_mpg, xlab = "Fitted (mpg)", ylab = "Residual (mpg)")
  abline(h = 0, lty = 2)
  qqnorm(y - fitted_mpg, main = "")
  qqline(y - fitted_mpg)
}
par(old_par)

# Shrinking has not removed the curve, since these models are still linear in the predictors. Nor
# can training R2 rank them. Part 6 of the second lesson does that, by nested cross-validation.
