# %% [markdown]
# # Dimension reduction: a review in eight questions
#
# Why should a regression on a few mixtures of the predictors beat one on the predictors themselves?
# And what goes wrong when there are as many predictors as rows? Each question here has its short
# answer first, and then a demonstration. To revise, try the question before you read on.
#
# By the end you will be able to:
#
# - write principal components regression (PCR) and partial least squares (PLS) yourself;
# - say when each should predict well, beside ridge and the lasso;
# - say which familiar measures of fit fail when the predictors outnumber the rows.
#
# You need [ridge and the lasso](hitters_shrinkage.ipynb). The two asides marked optional need some
# linear algebra, and nothing else depends on them. The [Hitters lab](hitters_components.ipynb) puts
# PCR and PLS to work on a real prediction task.

# %% [markdown]
# ## Set-up
#
# Where we need real data, we use the players of [`Hitters`](../../data/README.md). `X` has $n$ rows
# and $p$ predictors, standardised to mean 0 and standard deviation (SD) 1. The response `y` is
# salary in thousands of dollars, less its mean. Elsewhere we simulate, so that we know the truth,
# and `normals` draws a matrix of standard normal numbers. A line that starts with `assert` is a
# check, which stays silent if it is true.
#
# Every $\lambda$ that we quote is in **the book's units**, in which ridge minimises the residual
# sum of squares (RSS) plus $\lambda\lVert\beta\rVert^2$. R's glmnet gives the same fit
# [another number](../../docs/summary.md#the-units-of-λ), and so does `islr6` unless we pass
# `units="book"`.

# %% tags=["parameters"]
SEED = 1
N_FOLDS = 10

# %%
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.plots import moving
from islr6.r import Stream

plots.use_theme()


def standardise(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def normals(stream, rows, columns):
    return stream.rnorm(rows * columns).reshape((rows, columns), order="F")


predictors, salary = islr6.design(islr6.load("Hitters").dropna(), "Salary")
X, y = standardise(predictors.to_numpy(float)), salary.to_numpy() - salary.mean()
n, p = X.shape

# %% [markdown]
# ## 1. The idea, and its two kinds
#
# What is dimension reduction, and what are its two kinds?

# %% [markdown] tags=["answer"]
# **Answer.** Dimension reduction replaces the $p$ predictors by a few weighted sums of them, and
# fits least squares to those. With fewer slopes to estimate, the fit has less variance. The two
# kinds differ in how they choose the weights. PCR looks only at the predictors, so it is
# **unsupervised**. PLS looks at the response too, so it is **supervised**.

# %% [markdown] tags=["solution"]
# Each weighted sum is a **component**, and its weights are a **direction**. To see the two kinds
# disagree, we simulate two correlated predictors, and a response that depends mainly on their
# difference. With two predictors a direction is just an angle, so we can try them all. PCR wants
# the component with the most variance, and PLS the one that covaries most with the response.

# %% tags=["solution"]
stream = Stream(SEED)
pair = standardise(normals(stream, 200, 2) @ [[1, 0.5], [0, np.sqrt(0.75)]])  # correlation 0.5
outcome = pair @ [2, -1.5] + stream.rnorm(200)

angles = np.arange(-90, 91)
cos, sin = np.cos(np.radians(angles)), np.sin(np.radians(angles))
components = pair @ [cos, sin]  # a column for each angle
turning = pd.DataFrame({"c": cos, "s": sin}, pd.Index(angles, name="angle"))
turning["variance"] = components.var(axis=0)
turning["covariance"] = np.abs(outcome @ components) / len(outcome)

# %% [markdown] tags=["solution"]
# The solid line below is one direction. Drop a point onto it at right angles, and the place where
# it lands is that point's value of the component.
#
# **Turn the direction, and watch the dots spread out and bunch up along it. Find the angle at which
# each curve peaks.**

# %% tags=["solution", "hide-input"]
points = pd.DataFrame({"x1": pair[:, 0], "x2": pair[:, 1], "response": outcome - outcome.mean()})
first, second = (moving.Axis(f"{word} predictor (SDs)", -4, 4) for word in ("First", "Second"))
cloud = moving.Panel("The points, dropped onto a line", first, second, square=True)
cloud.segments(("-6*c", "-6*s"), ("6*c", "6*s"))
for words, half, colour, side in ("High", "> 0", plots.RED, 1), ("Low", "<= 0", plots.BLUE, -1):
    along, nudge = "(x1*c + x2*s)", 0.09 * side  # each colour keeps to its own side of the line
    dropped = f"{along} * c - {nudge} * s", f"{along} * s + {nudge} * c"
    cloud.dots("x1", "x2", points, colour, where=f"response {half}", size=5, opacity=0.3)
    cloud.dots(*dropped, points, colour, where=f"response {half}", size=5)
    cloud.label(f"{words} response", -4, side / 4 - 3.45, colour)

degrees = moving.Axis("Angle in degrees", -94, 94)
scores, pink = [], plots.PALETTE[4]
for name, score, colour in ("PCR", "variance", plots.GREEN), ("PLS", "covariance", pink):
    c, s, top = turning.loc[turning[score].idxmax(), ["c", "s", score]]
    cloud.segments((-3 * c, -3 * s), (3 * c, 3 * s), None, colour, width=2, dashed=True)
    cloud.label(name, 3 * c, 3 * s, colour, "above" if s > 0 else "below")
    up = moving.Axis(score.capitalize(), -0.1, 1.2 * top)
    scores.append(moving.Panel(f"{name} takes the peak", degrees, up))
    scores[-1].line("angle", score, turning.reset_index(), colour)
    scores[-1].cursor("angle")
    scores[-1].dots("angle", score, colour=plots.INK)

moving.figure(
    [cloud, scores],
    turning,
    controls={"angle": "Angle in degrees"},
    start={"angle": 10},
    readout="At {angle}°, the component has variance {variance:.2f}. Its covariance with the "
    "response is {covariance:.2f} in size.",
    alt="""A tilted cloud of points, dropped onto a line through it. Against the line's angle, the
        variance peaks at PCR's direction, along the cloud. The covariance with the response peaks
        at PLS's direction, across it.""",
)

# %% [markdown] tags=["solution"]
# Along PCR's direction the dots spread furthest, but high and low responses are mixed together.
# Along PLS's they spread less, but they sort themselves, with the low responses at one end and the
# high ones at the other. So the direction with the most variance need not predict well.

# %% [markdown]
# ## 2. Principal components regression
#
# Give PCR's algorithm. What constraint does it put on the slopes $\beta$? How do the size of
# $\hat\beta$, the bias and the variance change with the number of components $M$?

# %% [markdown] tags=["answer"]
# **Answer.** Standardise the predictors, find the $M$ directions in which they vary most, and
# regress the response on those components. This is least squares with $\beta$ constrained to be a
# combination of those $M$ directions. With fewer components, the slopes are smaller overall and the
# variance is lower, but the bias is higher. At $M = p$ there is no constraint, and PCR is least
# squares.

# %% [markdown] tags=["solution"]
# The first **principal direction** is the set of weights, of length 1, whose component has the most
# variance. Each later one does the same at right angles to those before it. One call to NumPy finds
# them all, as the columns of `V`. The components are uncorrelated, so each gets its slope
# $\hat\theta_m$ from a simple regression of its own. Multiplying by the directions turns those back
# into slopes for the predictors.

# %% tags=["solution"]
V = np.linalg.svd(X, full_matrices=False).Vh.T


def pcr_slopes(M):
    components = X @ V[:, :M]
    theta = components.T @ y / (components**2).sum(axis=0)
    return V[:, :M] @ theta


pcr = islr6.pcr(X, y)
assert np.allclose([pcr_slopes(M) for M in range(p + 1)], pcr.standardised)

# %% [markdown] tags=["solution"]
# The last line of the function is the constraint: the slopes are built from $M$ directions, and
# have no part in the others. No single slope is set to zero.
#
# To measure bias and variance we need to know the truth. So we take a lightly shrunken fit to the
# salaries as our signal, and add fresh noise to it 200 times.

# %% tags=["solution"]
signal = islr6.ridge(X, y, [5], units="book").at(5).predict(X)
stream, sigma = Stream(SEED), 300  # about the noise in the real salaries
samples = [(X, signal + stream.rnorm(n, sd=sigma)) for _ in range(200)]


def error_parts(method):
    errors = islr6.bias_variance(method, samples, X, signal, sigma=sigma).loc[1:]
    bias, variance = errors["squared bias"], errors["variance"]
    return pd.DataFrame({"Squared bias": bias, "Variance": variance, "Their sum": bias + variance})


by_pcr = error_parts(islr6.pcr)

# %% tags=["solution", "hide-input"]
plots.curves(by_pcr, "Thousands of dollars, squared", mark_best=False)
show.figure("PCR's squared bias falls in steps, and its variance rises in a straight line.")
total = by_pcr["Their sum"]
show.say(f"""
    Every component costs the same variance, but some remove far more bias than others. The sum is
    lowest at M = {total.idxmin()}, where it is {total.min():,.0f} against least squares'
    {total[p]:,.0f}. That is a small gain, because some of this signal lies in the late directions.
    Question 4 shows a signal that suits PCR better.
""")

# %% [markdown] tags=["solution"]
# ### Aside: why the slopes shrink (optional)
#
# NumPy's `svd` is the **singular value decomposition**, $X = UDV^\top$. The columns $v_m$ of $V$
# are the directions, and the columns $u_m$ of $U$ are their components, scaled to length 1. The
# diagonal of $D$ holds the components' lengths $d_m$, largest first.
#
# PCR's slopes are $\hat\beta = \hat\theta_1 v_1 + \dots + \hat\theta_M v_M$. The directions have
# length 1 and are at right angles, so Pythagoras gives
#
# $$
# \lVert\hat\beta\rVert^2 = \hat\theta_1^2 + \dots + \hat\theta_M^2 .
# $$
#
# Dropping a component removes one term and leaves the others as they were. So PCR shrinks the
# slopes as a whole, although a single slope may grow.

# %% [markdown]
# ## 3. Least squares, ridge and PCR
#
# What do least squares, ridge and PCR each do with a principal component?

# %% [markdown] tags=["answer"]
# **Answer.** Ridge is a smooth version of PCR. All three methods split the response into its parts
# along the principal components, and multiply each part by a factor. Least squares keeps every part
# whole. PCR keeps the first $M$ and drops the rest. Ridge multiplies each by $d^2/(d^2 + \lambda)$,
# where $d^2$ is the component's sum of squares and $\lambda$ is in the book's units. So it shrinks
# the components of least variance most.

# %% [markdown] tags=["solution"]
# We work out these **shrinkage factors** for PCR at $M = 6$ and for ridge at $\lambda = 200$, and
# check that they give each method's fitted values.

# %% tags=["solution"]
components = X @ V
squares = (components**2).sum(axis=0)
parts = components * (y @ components) / squares  # the part of y along each component

factors = pd.DataFrame(index=range(1, p + 1))
factors["PCR"] = np.where(factors.index <= 6, 1.0, 0.0)
factors["Ridge"] = squares / (squares + 200)
factors["Least squares"] = 1.0

ridge = islr6.ridge(X, y, [200], units="book")
assert np.allclose(parts @ factors["Ridge"], ridge.at(200).predict(X))
assert np.allclose(parts @ factors["PCR"], pcr.at(6).predict(X))

# %% tags=["solution", "hide-input"]
plots.curves(factors, "Shrinkage factor", mark_best=False).set_xlabel("Principal component m")
show.figure("Shrinkage factors: level for least squares, a slope for ridge and a step for PCR.")
show.say(f"""
    Ridge slides down where PCR steps down. Both distrust the directions in which the predictors
    hardly vary, since slopes along those are the least steady. The factors add up to a method's
    **degrees of freedom**, which is how many slopes it estimates in effect. Ridge has
    {factors["Ridge"].sum():.2f} here, so it is about as flexible as PCR with its 6.
""")

# %% [markdown] tags=["solution"]
# ### Aside: where the factors come from (optional)
#
# Ridge's fitted values are $X(X^\top X + \lambda I)^{-1}X^\top y$. Put in $X = UDV^\top$ from the
# last aside, and $V$ cancels to leave
#
# $$
# \hat y = \sum_{m=1}^p \frac{d_m^2}{d_m^2 + \lambda} \thinspace u_m u_m^\top y.
# $$
#
# Here $u_m u_m^\top y$ is the part of $y$ along component $m$. Least squares is the case
# $\lambda = 0$. Its slope along that component has variance $\sigma^2/d_m^2$, where $\sigma^2$ is
# the variance of the noise, and that is why a small $d_m$ deserves distrust.

# %% [markdown]
# ## 4. PCR, ridge or the lasso?
#
# Which of the three should predict best when all the predictors matter, when only two do, and when
# the response depends on just the first five principal components?

# %% [markdown] tags=["answer"]
# **Answer.** Typically ridge wins when all the predictors matter, the lasso when two do, and PCR
# when five components do. Each method is a bet on the shape of $\beta$. Ridge bets that the slopes
# are small, the lasso that most are zero, and PCR that they follow the directions in which the
# predictors vary most. None wins everywhere.

# %% [markdown] tags=["solution"]
# We simulate three worlds with the same kind of predictors: five groups of eight, with correlation
# 0.7 inside each group. The first five principal components are then mixtures of the five group
# totals. Only the true slopes differ. They are random in the first world, and only two are not zero
# in the second. In the third they are all equal, so that the signal is a sum of the group totals.
# In each world the signal has variance 3 and the noise has variance 1.


# %% tags=["solution"]
def grouped(stream, rows, group_size, correlation):
    own = normals(stream, rows, 5 * group_size)
    shared = normals(stream, rows, 5).repeat(group_size, axis=1)
    return np.sqrt(1 - correlation) * own + np.sqrt(correlation) * shared


stream = Stream(SEED)
X_new = grouped(stream, 1000, 8, 0.7)
shapes = {
    "All matter": stream.rnorm(40),
    "Two matter": np.isin(range(40), [0, 8]),
    "Five components": np.ones(40),
}
worlds = {name: shape * np.sqrt(3) / (X_new @ shape).std() for name, shape in shapes.items()}

# %% [markdown] tags=["solution"]
# We fit every method to the same 30 training sets of 60 rows, and find its mean squared error (MSE)
# on the rows of `X_new`. That is its error against the true signal, plus 1 for the noise. Each
# method gets the tuning value that suits it best.

# %% tags=["solution"]
methods = {  # the grids of λ are in glmnet's units
    "PCR": islr6.pcr,
    "Ridge": partial(islr6.ridge, lambdas=np.logspace(3, -2, 31)),
    "Lasso": partial(islr6.lasso, lambdas=np.logspace(0.5, -2.5, 31)),
}
sets = [(grouped(stream, 60, 8, 0.7), stream.rnorm(60)) for _ in range(30)]

lowest = pd.DataFrame(index=pd.Index(worlds, name="Lowest test MSE"))
for world, beta in worlds.items():
    for name, method in methods.items():
        paths = [method(X_train, X_train @ beta + noise) for X_train, noise in sets]
        test_mse = 1 + np.mean([path.mse(X_new, X_new @ beta) for path in paths], axis=0)
        lowest.loc[world, name] = test_mse.min()

show.table(lowest.assign(Winner=lowest.idxmin(axis=1)), ".3f")

# %% [markdown] tags=["solution"]
# The lasso wins the second world by a wide margin. PCR wins the third with ridge close behind, as
# question 3 would suggest. Ridge typically wins the first, but for some draws of the slopes the
# lasso is just as good.

# %% [markdown]
# ## 5. Partial least squares by hand
#
# Give the algorithm for PLS, and write it out.

# %% [markdown] tags=["answer"]
# **Answer.** Weight each standardised predictor by its covariance with the response, and add them
# up to make a component. Replace each predictor by its residual from a regression on that
# component, and repeat until there are $M$ components. Then regress the response on them.

# %% [markdown] tags=["solution"]
# Taking the residuals is called **deflation**. It leaves the part of each predictor that the
# components have not yet used, so that the next one has something new to say. The covariances are
# $X^\top y/n$, and we can leave out the $n$, because a component's scale does not change the fit.


# %% tags=["solution"]
def pls_components(X, y, M, weights=lambda X, y: X.T @ y):
    components = []
    for _ in range(M):
        z = X @ weights(X, y)
        z = z / np.linalg.norm(z)
        X = X - np.outer(z, z @ X)  # deflate
        components.append(z)
    return np.column_stack(components)


Z, pls = pls_components(X, y, p), islr6.pls(X, y)
for M in range(1, p + 1):
    assert np.allclose(islr6.least_squares(Z[:, :M], y).predict(Z[:, :M]), pls.at(M).predict(X))

# %% [markdown] tags=["solution"]
# ### Aside: the book's weights
#
# The book describes each weight as the slope of a simple regression of $y$ on that predictor, which
# is the covariance divided by the predictor's variance. At first all the variances are 1, but after
# deflation they differ. So the two recipes share only their first component. R's `pls`,
# scikit-learn and `islr6` all use covariances, so use those if your numbers are to match theirs.

# %% tags=["solution"]
by_slopes = pls_components(X, y, 3, weights=lambda X, y: X.T @ y / (X**2).sum(axis=0))
agreement = {f"Component {m + 1}": np.corrcoef(Z[:, m], by_slopes[:, m])[0, 1] for m in range(3)}
show.table(pd.DataFrame(agreement, ["Correlation between the two recipes"]), ".3f")

# %% [markdown] tags=["solution"]
# ### Trap: PLS maximises covariance, not correlation
#
# It is often said that PLS finds the direction most *correlated* with the response. But the most
# correlated combination of the predictors is the least-squares fit. If PLS found that, its first
# component would be its last.
#
# Covariance is correlation times the two SDs. So PLS wants a component that follows the response
# and also varies a lot, which makes it a compromise between least squares and PCR. Here are the
# three, each with its weights scaled to length 1.

# %% tags=["solution"]
directions = {"PCR": V[:, 0], "PLS": X.T @ y, "Least squares": np.linalg.lstsq(X, y)[0]}
firsts = pd.DataFrame({name: X @ phi / np.linalg.norm(phi) for name, phi in directions.items()})

measures = pd.DataFrame({"SD": firsts.std(ddof=0), "Covariance with salary": abs(y @ firsts) / n})
measures["Correlation"] = measures["Covariance with salary"] / (measures["SD"] * y.std())
show.table(measures)

# %% [markdown] tags=["solution"]
# Each method wins one column: PCR has the largest SD, PLS the largest covariance, and least squares
# the largest correlation.

# %% [markdown]
# ## 6. PLS beside PCR
#
# How are the components of PLS related to one another? How do its bias and variance compare with
# PCR's at the same $M$? And how must it be cross-validated?

# %% [markdown] tags=["answer"]
# **Answer.** The components are uncorrelated, though they need not be independent. At the same $M$,
# PLS typically has less bias than PCR and more variance, because its directions follow the
# response, noise and all. For the same reason, the components must be found afresh inside every
# fold of a cross-validation.

# %% [markdown] tags=["solution"]
# A residual is uncorrelated with whatever it was regressed on. So after deflation every predictor
# is uncorrelated with the component just made, and so is every later component, which is a sum of
# them. That rules out only a straight-line relation. Independence would also make each component
# uncorrelated with any function of another, such as its square.

# %% tags=["solution"]
assert np.allclose(np.corrcoef(Z.T), np.eye(p), atol=1e-6)

with_square = np.corrcoef(Z[:, 0] ** 2, Z[:, 2])[0, 1]
print(f"Correlation of the third component with the square of the first: {with_square:.3f}")

# %% [markdown] tags=["solution"]
# So these components are uncorrelated, but one still tells us something about another. For bias and
# variance, we give PLS the 200 data sets that PCR had in question 2.

# %% tags=["solution", "hide-input"]
by_pls = error_parts(islr6.pls)
fig, panels = plt.subplots(1, 2, figsize=(7.5, 3.2), sharey=True)
for ax, part in zip(panels, ["Squared bias", "Variance"], strict=True):
    both = pd.DataFrame({"PCR": by_pcr[part], "PLS": by_pls[part]})
    plots.curves(both, "Thousands of dollars, squared", ax, mark_best=False).set(title=part)
    ax.label_outer()
show.figure("With few components PLS has less bias than PCR and more variance. The two end alike.")
show.say(f"""
    PLS loses its bias much sooner than PCR, and pays for that in variance. Its sum of the two is
    lowest at M = {by_pls["Their sum"].idxmin()}, where it is {by_pls["Their sum"].min():,.0f}
    against PCR's best of {total.min():,.0f}. It needs fewer components, but does about as well.
""")

# %% [markdown] tags=["solution"]
# Since the directions use $y$, they are part of the fit. It is tempting to find the components
# once, and cross-validate only the regression on them. We try that, and the right way, with two
# components. There are 50 rows and 200 predictors, and the response is pure noise of variance 1.

# %% tags=["solution"]
stream = Stream(SEED)
X_noise, y_noise = normals(stream, 50, 200), standardise(stream.rnorm(50))
folds = stream.folds(50, N_FOLDS)

right = islr6.cross_validate(islr6.pls, X_noise, y_noise, folds).mse[2]

found_once = pls_components(standardise(X_noise), y_noise, 2)  # made with the held-out responses
wrong = islr6.cross_validate(islr6.least_squares, found_once, y_noise, folds).mse.item()

# %% tags=["solution", "hide-input"]
show.say(f"""
    The shortcut claims to predict pure noise, with a cross-validated MSE of {show.number(wrong, 3)}
    where no model can truly beat 1. The right way gives {right:.3f}.
""")

# %% [markdown]
# ## 7. When p reaches n
#
# Why do least squares, $R^2$, the estimate of the noise's variance $\sigma^2$, $C_p$, AIC and BIC
# all fail as the number of predictors nears the number of rows?

# %% [markdown] tags=["answer"]
# **Answer.** With as many coefficients as rows, least squares can fit any response exactly, even
# pure noise. RSS is then 0 whether the model is good or bad, and all the other measures are built
# on RSS. They start to mislead well before that point. Use a less flexible fit, and judge it on
# held-out rows.

# %% [markdown] tags=["solution"]
# With an intercept and $p = n - 1$ predictors, least squares has $n$ unknowns for $n$ equations,
# and solves them exactly. With still more predictors it has infinitely many exact solutions. Here
# is what becomes of each measure, where TSS is the RSS of the intercept alone. AIC and BIC are in
# the form that software uses. The book's forms need $\hat\sigma^2$, and so fail as $C_p$ does.
#
# | Measure | Formula | At $p = n - 1$ |
# |---|---|---|
# | $R^2$ | $1 - \mathrm{RSS}/\mathrm{TSS}$ | 1 |
# | $\hat\sigma^2$ | $\mathrm{RSS}/(n - p - 1)$ | $0/0$ |
# | $C_p$ | $(\mathrm{RSS} + 2p\hat\sigma^2)/n$ | undefined |
# | AIC, BIC | $n \log(\mathrm{RSS}/n)$, plus 2 or $\log n$ for each slope | $-\infty$ |
#
# To watch the trouble build up, we draw 200 data sets of 20 rows in which the response is pure
# noise, and fit more and more predictors. These are independent with variance 1, and every true
# coefficient is 0. So the test MSE is the noise's 1 plus the sum of the squared estimates.

# %% tags=["solution"]
stream, rows, record = Stream(SEED), 20, []
for _ in range(200):
    noise, design = stream.rnorm(rows), np.c_[np.ones(rows), normals(stream, rows, rows - 1)]
    for size in range(rows - 1):
        coef = np.linalg.lstsq(design[:, : size + 1], noise)[0]
        residual = noise - design[:, : size + 1] @ coef
        record.append([size, residual @ residual, rows * noise.var(), 1 + coef @ coef])

fits = pd.DataFrame(record, columns=["size", "RSS", "TSS", "Test MSE"])
fits["Training R²"] = 1 - fits["RSS"] / fits["TSS"]
fits["Estimate of σ²"] = fits["RSS"] / (rows - fits["size"] - 1)

# %% tags=["solution", "hide-input"]
fig, panels = plt.subplots(1, 3, figsize=(7.5, 2.9), sharex=True)
for ax, label in zip(panels, ["Training R²", "Test MSE", "Estimate of σ²"], strict=True):
    values = fits.groupby("size")[label]
    ax.fill_between(range(rows - 1), values.quantile(0.1), values.quantile(0.9), alpha=0.2, lw=0)
    ax.plot(values.median())
    ax.set(xlabel="Number of predictors", ylabel=label, xticks=[0, 6, 12, 18])
panels[1].set(yscale="log", ylabel="Test MSE (log scale)")
panels[1].yaxis.set_major_formatter("{x:g}")
show.figure("As p nears n, R² climbs to 1, test MSE explodes and the estimate of σ² fans out.")

# %% [markdown] tags=["solution"]
# The lines are medians, and the bands hold the middle 80% of the data sets. $R^2$ climbs towards 1
# while the predictions grow far worse. The estimate of $\sigma^2$ should be 1, but it grows
# erratic. When it is far too small, $C_p$ makes useless predictors look cheap. AIC and BIC charge a
# fixed price for each slope, but their reward for fitting grows without limit as RSS nears 0. How
# often does that fool BIC?

# %% tags=["solution"]
largest = fits[fits["size"] == rows - 2]
reward = rows * np.log(largest["TSS"] / largest["RSS"])
fooled = reward > np.log(rows) * largest["size"]
print(f"BIC prefers {rows - 2} useless predictors to none in {fooled.mean():.1%} of the data sets.")

# %% [markdown]
# ## 8. More predictors than rows
#
# The lasso can fit any number of predictors. Does it hurt to offer it useless ones? And when
# $p \gt n$, what can we conclude from the set of predictors that a method selects?

# %% [markdown] tags=["answer"]
# **Answer.** Yes, useless predictors raise the test error, because some of them match the response
# by chance. And a selected set is only one candidate. When $p \gt n$, or when predictors are
# strongly correlated, some can stand in for others, and quite different sets may predict equally
# well. Report your model as one of many, with its error on held-out rows.

# %% [markdown] tags=["solution"]
# We draw 100 rows of independent predictors. The first 20 have slope 0.5, the rest have slope 0,
# and the noise has variance 1. We offer the lasso the first 20 columns, then 50, 200 and 2,000, and
# average over five data sets. As in question 7, the test MSE is 1 plus the sum of the squared
# errors in the coefficients. Each time we give the lasso its best penalty.

# %% tags=["solution"]
stream, wide_sets = Stream(SEED), []
for _ in range(5):
    wide = normals(stream, 100, 2000)
    wide_sets.append((wide, 0.5 * wide[:, :20].sum(axis=1) + stream.rnorm(100)))

grid, offered = np.logspace(0.2, -2, 34), pd.DataFrame()  # λ in glmnet's units
for width in (20, 50, 200, 2000):
    truth = np.r_[0, 0.5 * (np.arange(width) < 20)]  # the intercept comes first
    paths = [islr6.lasso(wide[:, :width], response, grid) for wide, response in wide_sets]
    offered[width] = sum(1 + ((path.coef - truth) ** 2).sum(axis=1) for path in paths) / 5

show.table(offered.min().rename("Lowest test MSE").rename_axis("Predictors offered"), ".2f")

# %% [markdown] tags=["solution"]
# The signal is the same each time, and only the haystack grows. Yet in the end the lasso does
# little better than no slopes at all, which would score $1 + 20 \times 0.5^2 = 6$. This is the
# **curse of dimensionality**.
#
# Now for the selected set. In real wide data, such as measurements of genes, many predictors are
# strongly correlated. We imitate that with 100 rows and five groups of 40 predictors, with
# correlation 0.95 inside a group. The response depends on just the first predictor of each group.
# Forward selection picks five. Then we ban those and let it pick again, four times in all.

# %% tags=["solution"]
stream = Stream(SEED)
table = pd.DataFrame(grouped(stream, 1100, 40, 0.95), columns=[f"x{j}" for j in range(1, 201)])
real = ["x1", "x41", "x81", "x121", "x161"]
response = table[real].sum(axis=1) + stream.rnorm(1100)
X_train, y_train, X_test, y_test = table[:100], response[:100], table[100:], response[100:]

models, banned = {"The true five": islr6.least_squares(X_train[real], y_train)}, []
for attempt in range(1, 5):
    model = islr6.forward(X_train.drop(columns=banned), y_train, max_size=5).at(5)
    models[f"Search {attempt}"] = model
    banned += model.predictors

# %% tags=["solution", "hide-input"]
rivals = {name: [", ".join(m.predictors), m.mse(X_test, y_test)] for name, m in models.items()}
rivals["The intercept alone"] = ["", ((y_test - y_train.mean()) ** 2).mean()]
show.table(pd.DataFrame(rivals.values(), list(rivals), ["Predictors", "Test MSE"]), ".2f")

# %% [markdown] tags=["solution"]
# No two searches have a predictor in common, yet all four get most of the way from the intercept
# alone to the true model. Almost any one predictor from each group will do. So a low test error
# shows that a model predicts well, but not that its predictors are the ones that matter.

# %% [markdown] tags=["solution"]
# ## Recap
#
# In an exam, or on data of your own:
#
# - Standardise first. PCR and PLS are least squares on a few combinations of the predictors, so
#   they lower the variance but do not select.
# - PCR drops the directions of small variance, and ridge shrinks them. Both bet that little signal
#   lies there, and the bet can fail.
# - PLS chooses its directions by covariance with the response, so refit it inside every fold.
# - When $p$ is near $n$ or beyond it, never offer training $R^2$, $C_p$, AIC or BIC as evidence.
#   Give the error on held-out rows, and do not call the selected predictors the true ones.
#
# A few predictors can still be found among thousands, if their signal is strong enough. The
# [Math 185 project](../projects/math185_grahtp.ipynb) ends by finding some.
