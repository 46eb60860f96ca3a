# %% [markdown]
# # Resampling: cross-validation and the bootstrap
#
# How well will a model predict cases that it has not seen? How far might an estimate be from the
# truth? With an endless supply of data we would collect more and look. With one data set, we can
# get a long way by reusing its rows with care.
#
# You will estimate test error in three ways, see what each gets right and wrong, and then put a
# standard error on any statistic you like. The other labs choose their models with these tools, so
# read this one first. You need to know least squares. With the seeds below, the numbers are those
# that R prints.

# %% tags=["parameters"]
SIMULATION_SEED = 42
VALIDATION_SEED = 19
CV_SEED = 1
BOOTSTRAP_SEED = 1
N_FOLDS = 10
N_RESAMPLES = 1000

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from statsmodels.regression.linear_model import OLS

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

# %% [markdown]
# ## The data
#
# `Auto` describes cars of the model years 1970 to 1982. We predict miles per gallon, `mpg`, by a
# polynomial in `horsepower`. That is still least squares, with the powers as predictors, and the
# degree says how flexible the fit may be.
#
# Random numbers come from `Stream(seed)`, which draws what R draws after `set.seed(seed)`.

# %%
auto = islr6.load("Auto")
horsepower, y, n = auto["horsepower"], auto["mpg"], len(auto)
degrees = pd.RangeIndex(1, 11, name="Degree")


def powers(x, degree: int) -> pd.DataFrame:
    names = ["horsepower", *(f"horsepower^{d}" for d in range(2, degree + 1))]
    return pd.DataFrame(np.vander(np.asarray(x, float), degree + 1, True)[:, 1:], columns=names)


show.table(auto.set_index("name")[["mpg", "horsepower", "weight"]].head(3), {"mpg": ".1f"})
show.say(f"There are {n} cars, with {horsepower.min()} to {horsepower.max()} horsepower.")

# %% [markdown]
# ## 1. A line or a curve?
#
# Fit `mpg` by a straight line in `horsepower`, and by a quadratic. What do the residuals say about
# each?

# %% tags=["solution"]
shapes = {"Linear": 1, "Quadratic": 2}
fits = {name: islr6.least_squares(powers(horsepower, d), y) for name, d in shapes.items()}
show.models(fits)

# %% tags=["solution"]
grid = np.linspace(horsepower.min(), horsepower.max(), 200)
fig, panels = plt.subplots(2, 2, figsize=(7.5, 5.4), sharey="row")
for (name, d), (top, bottom) in zip(shapes.items(), panels.T, strict=True):
    fitted = fits[name].predict(powers(horsepower, d))
    top.scatter(horsepower, y, s=8, color=plots.GREY)
    top.plot(grid, fits[name].predict(powers(grid, d)))
    top.set(title=name, xlabel="Horsepower", ylabel="Miles per gallon")
    bottom.scatter(fitted, y - fitted, s=8, color=plots.GREY)
    bottom.axhline(0)
    bottom.set(xlabel="Fitted value (mpg)", ylabel="Residual (mpg)")
show.figure("A line and a quadratic through mpg against horsepower, each above its residuals.")

# %% [markdown] tags=["solution"]
# A residual is an observed value minus its fitted value. If a model has the right shape, its
# residuals scatter about zero all the way along. The line's residuals make a U: it predicts too
# little at both ends and too much in the middle. The quadratic removes most of that.
#
# In both plots the scatter widens to the right. Remember that for part 9.

# %% tags=["answer"]
show.answer(f"""
    The line leaves a U in its residuals, which the quadratic straightens out. The mean squared
    error (MSE) on these cars falls from {fits["Linear"].rss / n:.2f} to
    {fits["Quadratic"].rss / n:.2f}. Under both fits, the scatter grows with the fitted value.
""")

# %% [markdown]
# ## 2. Training error and test error
#
# If degree 2 fits better than degree 1, why not go on to degree 10? Find out in a simulation, where
# new cars cost nothing. Draw horsepower uniformly between 50 and 200, and let `mpg` be
# $57 - 0.47x + 0.0012x^2$ plus normal noise with standard deviation 4. Fit degrees 1 to 10 to 40
# such cars, and test them on 10,000 more. From one stream with `SIMULATION_SEED`, draw the
# horsepowers and then the noise, first for the 40 cars and then for the rest.

# %% [markdown] tags=["solution"]
# The **training error** of a fit $\hat f$ is its MSE on the rows that it was fitted to,
#
# $$
# \frac{1}{n} \sum_{i=1}^n \bigl(y_i - \hat f(x_i)\bigr)^2 .
# $$
#
# Its **test error** is the same average over new rows from the same source. That is the one we
# care about, since we already know the response for the training rows.


# %% tags=["solution"]
def true_mpg(x: np.ndarray) -> np.ndarray:
    return 57 - 0.47 * x + 0.0012 * x**2


def simulate(stream: Stream, cars: int) -> tuple[np.ndarray, np.ndarray]:
    x = 50 + 150 * stream.runif(cars)
    return x, true_mpg(x) + stream.rnorm(cars, sd=4)


stream = Stream(SIMULATION_SEED)
(x_old, y_old), (x_new, y_new) = simulate(stream, 40), simulate(stream, 10_000)

# %% tags=["solution"]
trained = {d: islr6.least_squares(powers(x_old, d), y_old) for d in degrees}
errors = pd.DataFrame(index=degrees)
errors["Training"] = [trained[d].mse(powers(x_old, d), y_old) for d in degrees]
errors["Test"] = [trained[d].mse(powers(x_new, d), y_new) for d in degrees]

# %% tags=["solution"]
fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 3.4))
span = np.linspace(50, 200, 300)
left.scatter(x_old, y_old, s=12, color=plots.GREY)
left.plot(span, true_mpg(span), "--", color=plots.INK, label="Truth")
for d, colour in [(2, plots.GREEN), (10, plots.RED)]:
    left.plot(span, trained[d].predict(powers(span, d)), color=colour, label=f"Degree {d}")
left.set(xlabel="Horsepower", ylabel="Miles per gallon", ylim=(0, 50))
left.legend()
plots.curves(errors, "MSE (mpg, squared)", ax=right)
right.set_ylim(0.8 * errors.min(axis=None), min(1.2 * errors.max(axis=None), 50))
show.figure("Fits of degree 2 and 10 to simulated cars, and training and test MSE by degree.")

# %% [markdown] tags=["solution"]
# A polynomial of higher degree can always copy one of lower degree, so training error never rises.
# But once the fit has the true shape, all that is left to chase is noise, as the degree-10 curve
# does. New cars have different noise, so on them the wiggles typically do harm. This is
# **overfitting**.

# %% tags=["answer"]
show.answer(f"""
    Training error always favours the most flexible fit. At degree 10 it is
    {errors["Training"][10]:.1f}, while that fit's test error is {errors["Test"][10]:,.1f}. Test
    error is lowest at degree {errors["Test"].idxmin()}, where it is {errors["Test"].min():.1f}.
    To choose a model we need an estimate of test error.
""")

# %% [markdown]
# ## 3. A validation set
#
# Back to the real cars, of which we can get no more. With `VALIDATION_SEED`, sample half of them
# and hold those out. Fit degrees 1 to 10 to the rest, and measure the MSE on the held-out half.
# Then repeat with each of the next ten seeds. How much does the split matter?

# %% [markdown] tags=["solution"]
# The held-out rows play no part in the fit, so to the model they are as good as new.


# %% tags=["solution"]
def validate(seed: int) -> pd.Series:
    held, kept = Stream(seed).split(n, n // 2)  # R: held <- sample(n, n / 2)
    mse = []
    for d in degrees:
        X = powers(horsepower, d)
        mse.append(islr6.least_squares(X.iloc[kept], y.iloc[kept]).mse(X.iloc[held], y.iloc[held]))
    return pd.Series(mse, degrees, name="Validation")


validation = validate(VALIDATION_SEED)
other_splits = pd.DataFrame({i: validate(VALIDATION_SEED + i) for i in range(1, 11)})


# %% tags=["solution"]
def plot_with_others(first: pd.Series, others: pd.DataFrame) -> plt.Axes:
    ax = plots.curves(first, "Estimated test MSE (mpg, squared)")
    ax.plot(others, color=plots.GREY, linewidth=0.9, zorder=1)
    ax.set(title=f"{first.name}: our seed in blue, ten others in grey", ylim=(14, 32))
    return ax


plot_with_others(validation, other_splits)
show.figure("Validation MSE by degree for eleven splits. The curves lie far apart.")

# %% [markdown] tags=["solution"]
# The curves have much the same shape, with a large drop from degree 1 to degree 2. But they lie at
# very different heights. A curve can even shoot off the top: when the most extreme cars are all
# held out, a polynomial of high degree has to guess beyond its data, and it guesses wildly.

# %% tags=["answer"]
winners = show.join(sorted(set(other_splits.idxmin()))).replace("and", "or")
show.answer(f"""
    The validation MSE is {validation[1]:.2f} at degree 1 and {validation[2]:.2f} at degree 2, and
    it is lowest at degree {validation.idxmin()}. The split matters a good deal. Over ten other
    splits the quadratic's MSE runs from {other_splits.loc[2].min():.2f} to
    {other_splits.loc[2].max():.2f}, and the minimum falls at degree {winners}.
""")

# %% [markdown]
# ## 4. Leave-one-out cross-validation
#
# A validation set depends on luck, and it lets the model learn from only half the rows. Instead,
# hold out one car, fit to all the others, and predict it. Do that for every car, and average the
# squared errors. Can you get the same answer from a single fit?

# %% [markdown] tags=["solution"]
# First the plain way, for the quadratic.

# %% tags=["solution"]
X = powers(horsepower, 2).to_numpy()
refitted = np.empty(n)
for i in range(n):
    others = np.arange(n) != i
    fit = islr6.least_squares(X[others], y[others])
    refitted[i] = y[i] - fit.predict(X[[i]]).item()

# %% [markdown] tags=["solution"]
# That took $n$ fits, and for least squares one is enough. With a column of ones in $X$, the fitted
# values are $\hat y = Hy$, where $H = X(X^\top X)^{-1}X^\top$. The diagonal entry $h_i$ is the
# **leverage** of row $i$: the weight of $y_i$ in its own fitted value.
#
# Let $\tilde y_i$ be the prediction for row $i$ from the fit that leaves it out. Now put row $i$
# back, but with $\tilde y_i$ as its response. That fit is already the best for the other rows, and
# it makes no error on this one. So it is still the least-squares fit, and the row's fitted value is
# $\tilde y_i$. Compared with the real data we have changed one response, by $\tilde y_i - y_i$, and
# that changes its fitted value by $h_i$ times as much:
#
# $$
# \tilde y_i = \hat y_i + h_i (\tilde y_i - y_i) .
# $$
#
# Subtract both sides from $y_i$ and solve for the held-out error:
#
# $$
# y_i - \tilde y_i = \frac{y_i - \hat y_i}{1 - h_i} .
# $$
#
# A leverage lies between 0 and 1, so each ordinary residual is simply enlarged, and most where the
# row had most say in its own fit. `leave_one_out` uses this shortcut. (A row with $h_i = 1$ would
# give $0/0$, so that row it really does refit.)

# %% tags=["solution"]
shortcut = islr6.leave_one_out(X, y)
assert np.allclose(shortcut.residuals, refitted)
show.say(f"The shortcut and the {n} refits give the same error for every car.")

loo = pd.Series([islr6.leave_one_out(powers(horsepower, d), y).mse for d in degrees], degrees)
plots.curves(loo, "Leave-one-out MSE (mpg, squared)")
show.figure("Leave-one-out MSE drops from degree 1 to degree 2, and then changes little.")

# %% [markdown] tags=["solution"]
# There is only one curve, because nothing was left to chance. After the first drop it is nearly
# flat. The shortcut holds for least squares on fixed predictors; a method that selects its
# predictors would need all $n$ refits.

# %% tags=["answer"]
show.answer(f"""
    The leave-one-out MSE is {loo[1]:.2f} at degree 1, {loo[2]:.2f} at degree 2 and {loo[10]:.2f}
    at degree 10. Its minimum, at degree {loo.idxmin()}, is only {1 - loo.min() / loo[2]:.0%} below
    the quadratic's. One fit gives each of these figures: divide each residual by one minus its
    leverage.
""")

# %% [markdown]
# ## 5. $K$-fold cross-validation
#
# Between the two lies the method that we shall use most. Deal the rows into $K$ groups, called
# **folds**. Hold out each fold in turn, fit to the others, and average all $n$ squared errors.
# Leave-one-out is the case $K = n$. Use `Stream(CV_SEED).folds(n, N_FOLDS)`, and then the next ten
# seeds.
#
# For a rough **standard error** (SE) of the estimate, divide the standard deviation of the $K$
# folds' MSEs by $\sqrt K$. Which degree has the lowest error? Which is chosen by the **one-SE
# rule**, which takes the simplest model whose error is within one SE of the lowest?

# %% [markdown] tags=["solution"]
# `folds` gives each row the label of its fold. `cross_validate` runs the loop of part 4 over those
# labels. Every degree gets the same folds, so that luck treats them all alike.


# %% tags=["solution"]
def k_fold(seed: int) -> pd.DataFrame:
    folds = Stream(seed).folds(n, N_FOLDS)
    cvs = [
        islr6.cross_validate(islr6.least_squares, powers(horsepower, d), y, folds) for d in degrees
    ]
    return pd.DataFrame([(cv.mse.item(), cv.se.item()) for cv in cvs], degrees, ["MSE", "SE"])


cv = k_fold(CV_SEED)
other_folds = pd.DataFrame({i: k_fold(CV_SEED + i)["MSE"] for i in range(1, 11)})

# %% tags=["solution"]
lowest = cv["MSE"].idxmin()
limit = cv["MSE"][lowest] + cv["SE"][lowest]
one_se = cv.index[cv["MSE"] <= limit][0]

ax = plot_with_others(cv["MSE"].rename(f"{N_FOLDS}-fold"), other_folds)
ax.axhline(limit, color=plots.INK, linewidth=0.9, linestyle=":")
ax.axvline(one_se, color=plots.INK, linewidth=0.9, linestyle="--")
ax.text(one_se + 0.1, 14.5, f"One-SE rule: degree {one_se}")
show.figure("Cross-validated MSE by degree for eleven sets of folds. The curves lie close.")

# %% [markdown] tags=["solution"]
# The axes are those of part 3. The curves now lie close together, because every car is tested once
# whatever the seed. That does not make the estimate exact: other cars would give another curve. The
# dotted line is one SE above our minimum, and the rule takes the first degree under it.

# %% tags=["solution"]
table = pd.DataFrame({"Validation": validation, "Leave-one-out": loo, f"{N_FOLDS}-fold": cv["MSE"]})
show.table(table.assign(**{"Its SE": cv["SE"]}), ".2f")

# %% tags=["answer"]
show.answer(f"""
    The {N_FOLDS}-fold MSE is lowest at degree {lowest}, where it is {cv["MSE"][lowest]:.2f} with a
    standard error of {cv["SE"][lowest]:.2f}. The one-SE rule chooses degree {one_se}, whose MSE is
    {cv["MSE"][one_se]:.2f}. Over ten other seeds the quadratic's MSE stays between
    {other_folds.loc[2].min():.2f} and {other_folds.loc[2].max():.2f}.
""")

# %% [markdown]
# ## 6. Which estimate is best?
#
# Return to the simulation of part 2, where we know the truth. With `SIMULATION_SEED`, draw 400,000
# cars and cut them into 10,000 data sets of 40. In each, estimate the quadratic's test error by a
# validation set of the first 20 cars, by 5 and 10 folds of consecutive cars, and by leave-one-out.
# Compare the methods for bias, variance, randomness and cost.

# %% [markdown] tags=["solution"]
# We want the test error of the quadratic fitted to all 40 cars. A new car's error is its noise plus
# the gap between the fit and the truth, and the two are independent. So the test error is $4^2$
# plus the mean squared gap, which we take over an even grid of horsepowers.
#
# NumPy can solve the least-squares equations $X^\top X \hat\beta = X^\top y$ for all the data sets
# at once, if we stack them along a first axis.


# %% tags=["solution"]
def quadratic(x: np.ndarray) -> np.ndarray:
    return np.stack([np.ones_like(x), x / 100, (x / 100) ** 2], axis=-1)


def fit_all(rows: np.ndarray) -> np.ndarray:
    """Each data set's coefficients, fitted to these of its rows."""
    X, y = Xs[:, rows], ys[:, rows, None]
    return np.linalg.solve(X.mT @ X, X.mT @ y)


# %% tags=["solution"]
stream = Stream(SIMULATION_SEED)
xs, ys = (values.reshape(10_000, 40) for values in simulate(stream, 400_000))
Xs, everywhere = quadratic(xs), np.arange(50.5, 200)
gaps = (quadratic(everywhere) @ fit_all(np.arange(40)))[..., 0] - true_mpg(everywhere)
test_error = 4**2 + np.mean(gaps**2)

# %% [markdown] tags=["solution"]
# Each method is a list of folds to hold out, and a validation set is one fold of two. We run each
# method twice, with the rows shuffled in between. The two results differ only by their splits, so
# their difference has twice the variance that one split brings.


# %% tags=["solution"]
def estimate(order: np.ndarray, k: int, used: int) -> np.ndarray:
    """Each data set's MSE over the first `used` of `k` folds."""
    squares = []
    for held in np.split(order, k)[:used]:
        predicted = (Xs[:, held] @ fit_all(np.setdiff1d(order, held)))[..., 0]
        squares.append((ys[:, held] - predicted) ** 2)
    return np.hstack(squares).mean(axis=1)


plans = {"Validation": (2, 1), "5-fold": (5, 5), "10-fold": (10, 10), "Leave-one-out": (40, 40)}
first, second = (
    pd.DataFrame({name: estimate(order, *plan) for name, plan in plans.items()})
    for order in (np.arange(40), stream.sample(40))
)

# %% tags=["solution"]
verdict = pd.DataFrame(
    {
        "Rows in each fit": {name: 40 - 40 // k for name, (k, _) in plans.items()},
        "Bias": first.mean() - test_error,
        "SD over data sets": first.std(),
        "SD from the split alone": (first - second).std() / np.sqrt(2),
        "Fits": {name: used for name, (_, used) in plans.items()},
    }
)
show.table(verdict, dict.fromkeys(verdict.columns[1:4], ".2f"))
show.say(f"""
    The true test error averages {test_error:.2f}. The simulation measures each bias to within
    about {2 * first.std().max() / np.sqrt(len(first)):.1f}, so a smaller one may show either sign.
""")

# %% [markdown] tags=["solution"]
# - **Bias.** Each method tests fits made from fewer than $n$ rows. Those typically predict worse
#   than the fit to all $n$, so the estimate runs high, and most when half the rows are missing.
# - **Variance.** Another data set gives another estimate. A validation set varies most, since it
#   fits to only half the rows and tests only the other half.
# - **Randomness.** Part of that variance comes from the split. Leave-one-out has none of this part.
# - **Cost.** Without a shortcut, it is one fit for each fold.
#
# You will often read that leave-one-out has a higher variance than 10-fold, because its $n$ fits
# are nearly the same and their errors are correlated. That can happen, but it is not a theorem.
# For a stable fit such as this one, the table shows little to choose between them.

# %% tags=["answer"]
bias, sd = verdict["Bias"], verdict["SD over data sets"]
show.answer(f"""
    The validation set is cheapest and worst, with a bias of {bias["Validation"]:.2f} and a standard
    deviation of {sd["Validation"]:.2f}. Leave-one-out has almost no bias, no randomness and a
    standard deviation of {sd["Leave-one-out"]:.2f}, but without a shortcut it takes a fit for
    every row. Ten folds come close, with a bias of {bias["10-fold"]:z.2f} and a standard deviation
    of {sd["10-fold"]:.2f}, for ten fits however many rows there are. That is why 5 or 10 folds are
    the usual choice.
""")

# %% [markdown]
# ## 7. Cross-validating a classifier
#
# Call a car economical if it does at least 25 miles per gallon. Classify a car by a vote among the
# $m$ training cars nearest to it in `horsepower` and `weight`, both standardised. Between cars at
# the same distance, take the earlier. On the folds of part 5, choose $m$ among 1, 3, …, 99, and the
# largest if several tie.

# %% [markdown] tags=["solution"]
# Only the measure of error changes. In place of the MSE we use the **error rate**, the share of
# cars put in the wrong class. A small $m$ is flexible, and a large $m$ is smooth.
#
# Standardising is part of the fit, so the standard deviations come from the training rows alone.

# %% tags=["solution"]
features, economical = auto[["horsepower", "weight"]].to_numpy(float), (y >= 25).to_numpy()
voters = np.arange(99, 0, -2)  # largest first, so that it wins a tie


def mistakes(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """The number of test cars misclassified, for each number of voters."""
    steps = (features[test, None] - features[train]) / features[train].std(axis=0)
    nearest = (steps**2).sum(axis=2).argsort(axis=1, kind="stable")
    votes = economical[train][nearest].cumsum(axis=1)[:, voters - 1]
    return ((votes > voters / 2) != economical[test, None]).sum(axis=0)


# %% tags=["solution"]
folds, everyone = Stream(CV_SEED).folds(n, N_FOLDS), np.arange(n)
rates = pd.DataFrame(index=pd.Index(voters, name="Neighbours that vote, m"))
rates["Training"] = 100 * mistakes(everyone, everyone) / n
rates["Cross-validated"] = 100 * sum(mistakes(folds != k, folds == k) for k in range(N_FOLDS)) / n

plots.curves(rates, "Error rate (%)")
show.figure("Training and cross-validated error rates by the number of neighbours.")

# %% [markdown] tags=["solution"]
# At $m = 1$ the training error is zero, since each car gets to vote on itself. Cross-validation is
# not fooled. Its curve is jagged because an error rate moves in steps of one car, so do not read
# much into the exact position of its minimum.

# %% tags=["answer"]
held_out = rates["Cross-validated"]
show.answer(f"""
    Cross-validation chooses {show.count(held_out.idxmin(), "neighbour")}, with an error rate of
    {held_out.min():.1f}%. One neighbour misclassifies {rates["Training"][1]:.1f}% of the training
    cars but {held_out[1]:.1f}% of held-out cars. Always guessing the commoner class would be wrong
    for {100 * min(economical.mean(), 1 - economical.mean()):.1f}%.
""")

# %% [markdown]
# ## 8. The bootstrap
#
# `Portfolio` holds 100 pairs of returns on two assets, $X$ and $Y$. We put a share $\alpha$ of our
# money in $X$ and the rest in $Y$. Estimate the share that makes the variance of our return least.
# How accurate is the estimate? Compute it again on each of many *resamples*, tables of 100 rows
# drawn from ours with replacement: `Stream(BOOTSTRAP_SEED).resamples(100, N_RESAMPLES)`. Give a
# standard error, the bias and a 95% interval.

# %% [markdown] tags=["solution"]
# The variance of $\alpha X + (1-\alpha) Y$ is
# $\alpha^2\sigma_X^2 + (1-\alpha)^2\sigma_Y^2 + 2\alpha(1-\alpha)\sigma_{XY}$. This is a parabola
# in $\alpha$. It opens upward, since $\alpha^2$ is multiplied by the variance of $X - Y$, so it is
# least where its derivative is zero:
#
# $$
# \alpha = \frac{\sigma_Y^2 - \sigma_{XY}}{\sigma_X^2 + \sigma_Y^2 - 2\sigma_{XY}} .
# $$
#
# Sample variances and the sample covariance give an estimate $\hat\alpha$.


# %% tags=["solution"]
def share(returns: np.ndarray) -> float:
    (var_x, cov), (_, var_y) = np.cov(returns.T)
    return (var_y - cov) / (var_x + var_y - 2 * cov)


portfolio = islr6.load("Portfolio").to_numpy()

# %% [markdown] tags=["solution"]
# The standard error of $\hat\alpha$ is its standard deviation over new samples from the market, and
# we have only one sample. The **bootstrap** lets that sample stand in for the market. A resample
# draws with replacement, so some rows come twice or more and others not at all.
#
# From $R$ resamples we get the *replicates* $\hat\alpha^\ast_1, \dots, \hat\alpha^\ast_R$, with
# mean $\bar\alpha^\ast$. They vary about $\hat\alpha$ roughly as $\hat\alpha$ varies about the
# truth, so we estimate
#
# $$
# \mathrm{SE} = \sqrt{\frac{1}{R-1} \sum_{r=1}^R (\hat\alpha^\ast_r - \bar\alpha^\ast)^2},
# \qquad \text{bias} = \bar\alpha^\ast - \hat\alpha .
# $$
#
# By hand that is one line. `bootstrap` does the same for any statistic, and keeps the results.

# %% tags=["solution"]
resamples = Stream(BOOTSTRAP_SEED).resamples(len(portfolio), N_RESAMPLES)  # as R's boot draws them
by_hand = np.std([share(portfolio[rows]) for rows in resamples], ddof=1)

alpha = islr6.bootstrap(share, portfolio, resamples=resamples)
assert np.isclose(alpha.se.item(), by_hand)
show.table(alpha.table().set_axis(["α"]))

# %% [markdown] tags=["solution"]
# Do not read much into a small bias. Other resamples would move $\bar\alpha^\ast$ by about
# $\mathrm{SE}/\sqrt R$, so a bias of that order may show either sign.
#
# Can one sample really stand in for the market? Try it on a market that we make up, with
# $\sigma_X^2 = 1$, $\sigma_Y^2 = 1.25$ and $\sigma_{XY} = 0.5$, so that $\alpha = 0.6$. There we
# can draw a thousand new samples, and also bootstrap just one of them. We take the first whose
# estimate is off by more than 0.05, so that you can tell the estimate from the truth.

# %% tags=["solution"]
noise = Stream(SIMULATION_SEED).rnorm(200_000).reshape(1000, 100, 2)
samples = noise @ np.array([[1, 0.5], [0, 1]])  # Y is X / 2 plus noise of its own
shares = np.array([share(sample) for sample in samples])
made_up = islr6.bootstrap(share, samples[np.abs(shares - 0.6) > 0.05][0], resamples=resamples)
estimates = {
    "Made up: new samples": shares,
    "Made up: resamples": made_up.replicates.squeeze(),
    "Portfolio: resamples": alpha.replicates.squeeze(),
}

# %% tags=["solution"]
fig, panels = plt.subplots(1, 3, figsize=(7.5, 3.2), sharex=True, sharey=True)
for ax, (name, values) in zip(panels, estimates.items(), strict=True):
    ax.hist(values, np.arange(0.15, 1.1, 0.03), density=True, color=plots.GREY)
    ax.set(title=f"{name}\nSD {values.std(ddof=1):.3f}", xlabel="Estimated share in X")
for ax in panels[:2]:
    truth = ax.axvline(0.6, color=plots.INK, linestyle="--", label="True α")
for ax, result in zip(panels[1:], [made_up, alpha], strict=True):
    own = ax.axvline(result.estimate.item(), color=plots.RED, label="The sample's estimate")
panels[0].set(ylabel="Density")
fig.legend(handles=[truth, own], loc="outside lower center", ncols=2)
show.figure("Histograms of the estimated share over new samples and over resamples.")

# %% [markdown] tags=["solution"]
# Compare the first two panels. The resamples centre on their own sample's estimate and not on the
# truth, so the bootstrap does not make an estimate better. What it gets about right is the spread.
# For `Portfolio`, on the right, the resamples are all that we have.
#
# The middle 95% of the replicates is a simple confidence interval, the *percentile* interval.

# %% tags=["answer"]
lower, upper = alpha.interval("percentile").iloc[0]
show.answer(f"""
    The estimated share in X is {alpha.estimate.item():.4f}, with a bootstrap standard error of
    {alpha.se.item():.5f} and an estimated bias of {alpha.bias.item():z.4f}. The 95% percentile
    interval runs from {lower:.3f} to {upper:.3f}.
""")

# %% [markdown] tags=["solution"]
# ### Aside: why not estimate test error this way?
#
# We might fit to a resample and test on the original rows. But a given row escapes all $n$ draws
# with probability only $(1 - 1/n)^n$, which tends to $1/e$. Most of the test rows would also be
# training rows, and the error would come out too low.

# %% tags=["solution"]
seen = np.mean([len(set(rows)) for rows in resamples]) / len(portfolio)
show.say(f"""
    Our resamples hold {seen:.0%} of the rows on average. The formula gives
    {1 - (1 - 1 / len(portfolio)) ** len(portfolio):.0%}.
""")

# %% [markdown]
# ## 9. Bootstrapping a regression
#
# Least squares comes with a formula for its standard errors. Bootstrap the coefficients of the two
# fits in part 1, on `Stream(BOOTSTRAP_SEED).resamples(n, N_RESAMPLES)`, and compare. Give a 95%
# interval for the slope of the line.

# %% [markdown] tags=["solution"]
# We resample whole cars, so that each `mpg` stays with its `horsepower`.
#
# The usual formula takes the square roots of the diagonal of $\hat\sigma^2 (X^\top X)^{-1}$. It
# assumes that the model has the right shape, and that every error has the same variance. The
# *robust* formula drops both assumptions. It uses $(X^\top X)^{-1} X^\top D X (X^\top X)^{-1}$,
# where $D$ is diagonal and holds each row's own squared residual. With $\hat\sigma^2$ all along
# that diagonal we would be back at the usual formula. statsmodels gives both.


# %% tags=["solution"]
def coefficients(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.linalg.lstsq(X, y)[0]


resamples = Stream(BOOTSTRAP_SEED).resamples(n, N_RESAMPLES)
boots, formulas, tables = {}, {}, {}
for name, d in shapes.items():
    X = powers(horsepower, d)
    X.insert(0, "Intercept", 1.0)
    boots[name] = islr6.bootstrap(coefficients, X.to_numpy(), y.to_numpy(), resamples=resamples)
    formulas[name] = OLS(y, X).fit()
    by_formula = {"Formula SE": formulas[name].bse, "Robust SE": formulas[name].HC0_se}
    tables[name] = boots[name].table().set_axis(X.columns).assign(**by_formula)
summary = pd.concat(tables, names=["Fit", "Term"]).rename(columns={"SE": "Bootstrap SE"})
show.table(summary)

# %% [markdown] tags=["solution"]
# The biases are tiny beside the standard errors. The bootstrap's SEs are close to the robust ones,
# and for the line they are clearly larger than the usual formula's. Part 1 showed why: the line has
# the wrong shape, and under both fits the scatter is uneven.
#
# The bootstrap needs neither assumption. It does assume that the rows are independent draws from
# one population, so it would not suit a time series as it stands.
#
# There are several ways to turn replicates into an interval:
#
# - **Percentile:** their middle 95%.
# - **Basic:** the same limits reflected about the estimate. If the replicates reach far above the
#   estimate, then the estimate may lie that far above the truth.
# - **Normal:** the estimate less its bias, plus or minus 1.96 SEs.
# - **BCa** (bias-corrected and accelerated): percentiles, moved to allow for bias and skewness.

# %% tags=["solution"]
kinds = {"Percentile": "percentile", "Basic": "basic", "Normal": "normal", "BCa": "bca"}
limits = {name: boots["Linear"].interval(kind).iloc[1] for name, kind in kinds.items()}
intervals = pd.DataFrame(limits).T
intervals.loc["Usual formula"] = formulas["Linear"].conf_int().loc["horsepower"].to_numpy()
show.table(intervals.assign(Width=intervals["Upper"] - intervals["Lower"]), ".4f")

# %% [markdown] tags=["solution"]
# The four nearly agree, as they will when the replicates make a bell shape centred on the estimate.
# Where they disagree, BCa is typically the most accurate, though it needs the most resamples: ours,
# like R's, needs more of them than there are rows.

# %% tags=["answer"]
line, ratio = summary.loc["Linear"], summary["Bootstrap SE"] / summary["Formula SE"]
boot_se, formula_se = line["Bootstrap SE"], line["Formula SE"]
show.answer(f"""
    For the line, the bootstrap gives standard errors of {boot_se["Intercept"]:.4f} for the
    intercept and {boot_se["horsepower"]:.5f} for the slope, where the formula gives
    {formula_se["Intercept"]:.4f} and {formula_se["horsepower"]:.5f}. Over both fits, the
    bootstrap's are {ratio.min():.2f} to {ratio.max():.2f} times the formula's, which assumes the
    right shape and an even scatter. The slope's 95% percentile interval runs from
    {intervals["Lower"]["Percentile"]:.4f} to {intervals["Upper"]["Percentile"]:.4f} mpg per
    horsepower.
""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# - Training error rewards flexibility without limit. Judge a model on rows that it has not seen.
# - One validation set is noisy and pessimistic. Five or ten folds are nearly as good as
#   leave-one-out, which for least squares costs a single fit.
# - Compare candidates on the same folds, and where they are close, prefer the simpler.
# - The bootstrap gives a standard error and an interval for statistics that have no formula, or
#   whose formula assumes too much.
#
# Here we chose among ten models. [The next lab](hitters_subsets.ipynb) chooses among half a
# million.
