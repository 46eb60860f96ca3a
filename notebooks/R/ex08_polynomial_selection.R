# Exercise 8 in R: choosing a polynomial
#
# Lesson: ../exercises/ex08_polynomial_selection.ipynb
# In scikit-learn: ../scikit-learn/ex08_polynomial_selection.ipynb
#
# We make data from a polynomial that we know, and see which methods find it among ten powers.
# Run this in RStudio, or by Rscript, which puts the plots in Rplots.pdf.

library(leaps)
library(glmnet)

# (a) A predictor and some noise ----

set.seed(123)
X <- rnorm(100)
noise <- rnorm(100)
cat("(a) X starts", round(X[1:3], 4), "and the noise starts", round(noise[1:3], 4), "\n")
print(round(sapply(list(X = X, noise = noise), function(v) c(Mean = mean(v), SD = sd(v))), 5))

# (b) A cubic response ----

cubic <- function(X) 10 - 5 * X + 6 * X^2 + 3 * X^3
y <- cubic(X) + noise
cat("\n(b) Y starts", round(y[1:3], 4), "\n")

# The noise is small beside the curve, so a good method has every chance to find the truth.
plot(X, y, ylab = "Y", main = "(b) The data and the true cubic")
curve(cubic, add = TRUE)

# (c) Best subset selection ----

# We want the raw powers. poly() without raw = TRUE would give other columns, whose coefficients
# cannot be compared with the true ones.
x <- outer(X, 1:10, "^")
colnames(x) <- c("X", paste0("X^", 2:10))

# Search, plot the three criteria, and print the model that each of them chooses.
select_subset <- function(x, y, method, title) {
  fit <- regsubsets(x, y, nvmax = 10, method = method)
  search <- summary(fit)
  criteria <- cbind(Cp = search$cp, BIC = search$bic, "Adjusted R2" = search$adjr2)
  sizes <- c(which.min(search$cp), which.min(search$bic), which.max(search$adjr2))
  names(sizes) <- colnames(criteria)

  # The top row shows every size. If the curves start with a steep fall, a second row leaves it
  # out, to show the small differences that decide the matter. The filled point is the choice.
  rows <- unique(list(1:10, min(sizes):10))
  old_par <- par(mfrow = c(length(rows), 3), oma = c(0, 0, 2, 0), mar = c(4, 4, 1, 1))
  for (shown in rows) {
    for (name in names(sizes)) {
      plot(shown, criteria[shown, name], type = "b", xlab = "Number of terms", ylab = name)
      points(sizes[name], criteria[sizes[name], name], pch = 19, cex = 1.5, col = "#D55E00")
    }
  }
  title(title, outer = TRUE)
  par(old_par)

  cat("\n", title, "\n", sep = "")
  for (name in names(sizes)) {
    cat(name, " chooses size ", sizes[name], ":\n", sep = "")
    print(round(coef(fit, sizes[name]), 4))
  }
  list(fit = fit, sizes = sizes)
}

best <- select_subset(x, y, "exhaustive", "(c) Best subset")

# Answer: Cp and BIC choose the true model, with coefficients close to 10, -5, 6 and 3. Adjusted
# R-squared adds four even powers, which only fit noise. That is typical: BIC charges most for a
# term, and adjusted R-squared least. These are leaps' forms of Cp and BIC, not the book's scales.

# (d) Forward and backward selection ----

forward <- select_subset(x, y, "forward", "(d) Forward selection")
backward <- select_subset(x, y, "backward", "(d) Backward selection")

inside <- summary(forward$fit)$which[, -1]
cat("Forward selection adds the terms in the order", names(sort(-colSums(inside))), "\n")

# Answer: backward selection chooses the same models as (c). Forward selection takes X^5 as a
# stand-in before X^3, and cannot undo a step. So by all three criteria it keeps that false term.

# (e) The lasso ----

# Many published solutions were made before R 3.6, which changed sample(). We borrow the old sampler
# for the folds of (e) and (f), and then put yours back. We silence R's warning that the old one is
# slightly uneven, since that does no harm with so few rows.
your_sampler <- RNGkind()[3]
suppressWarnings(RNGkind(sample.kind = "Rounding"))
set.seed(1)
folds <- sample(rep(1:5, length.out = 100))
set.seed(2)
folds7 <- sample(rep(1:5, length.out = 100))
RNGkind(sample.kind = your_sampler)

# Every lambda here is in glmnet's units: the lasso minimises RSS / (2n) + lambda * sum(|slopes|).
# The book's lambda is 2n times as large.
grid <- 10^seq(1, -2, length.out = 100)

# A fit at a stated penalty needs no folds. glmnet stops too soon on these powers, so we tighten
# its threshold. Version 5 takes that inside `control`.
fixed_lasso <- function(x, y) {
  if (packageVersion("glmnet") >= "5.0") {
    glmnet(x, y, lambda = 0.1, control = list(thresh = 1e-14))
  } else {
    glmnet(x, y, lambda = 0.1, thresh = 1e-14)
  }
}

tune_lasso <- function(x, y, grid, folds, title) {
  cv <- cv.glmnet(x, y, lambda = grid, foldid = folds)

  # The MSE is on a log scale, since it is huge at large penalties. Dotted lines mark the minimum
  # and the one-SE choice, the largest penalty within one standard error of the minimum.
  plot(
    cv$lambda, cv$cvm, log = "xy", type = "l",
    xlab = "Penalty lambda (glmnet's units)", ylab = "CV MSE", main = title
  )
  abline(v = c(cv$lambda.min, cv$lambda.1se), lty = 3)

  cat("\n", title, ", with lambda in glmnet's units\n", sep = "")
  cat(sprintf("Lambda at the minimum: %.5f, with a CV MSE of %.4f\n", cv$lambda.min, min(cv$cvm)))
  cat(sprintf("Lambda by the one-SE rule: %.5f\n", cv$lambda.1se))
  tuned <- coef(cv, s = c(cv$lambda.min, cv$lambda.1se))
  coefs <- as.matrix(cbind(coef(fixed_lasso(x, y)), tuned))
  colnames(coefs) <- c("At 0.1", "Minimum", "One SE")
  print(round(coefs, 4))
  cv
}

lasso <- tune_lasso(x, y, grid, folds, "(e) The lasso")

# Answer: the lasso keeps the three true terms, but shrinks them, and adds X^4, X^5 and X^6 with
# small slopes to make up the difference. Several penalties predict about equally well.

# Only the first column has the lesson's digits. The lesson tunes on a longer grid, and
# cv.glmnet() stops a little short of the exact solution here.

# (f) A single high power ----

y7 <- 10 + 5 * X^7 + noise
best7 <- select_subset(x, y7, "exhaustive", "(f) Best subset")

lasso7 <- tune_lasso(x, y7, grid, folds7, "(f) The lasso")

# Answer: Cp and BIC choose X^7 alone, with a slope very close to 5, and adjusted R-squared adds
# five false terms. The lasso also gives X^7 nearly all the weight. It keeps six other terms with
# small slopes at its minimum, and two by the one-SE rule. Some of the tiniest are there only
# because glmnet stops short of the exact solution.

# Many solutions refit on glmnet's own grid and read that path at the chosen penalty. But that path
# stops far too soon. coef() then returns its last model without a word, and that model is shrunk
# far more than cross-validation asked for.
default_path7 <- glmnet(x, y7)
cat(sprintf(
  "The default path ends at lambda %.4f. Read at the chosen lambda, it gives X^7 %.4f.\n",
  min(default_path7$lambda), coef(default_path7, s = lasso7$lambda.min)["X^7", 1]
))
