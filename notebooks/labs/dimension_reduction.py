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
# You need [ridge and the lasso](hitters_shrinkage.ipynb), and a little linear algebra. The
# [Hitters lab](hitters_components.ipynb) puts PCR and PLS to work on a real prediction task.

# %% [markdown]
# ## Set-up
#
# Where we need real data, we use the players of [`Hitters`](../../data/README.md). `X` has $n$ rows
# and $p$ predictors, standardised to mean 0 and standard deviation (SD) 1. The response `y` is
# salary in thousands of dollars, less its mean. Elsewhere we simulate, so that we know the truth,
# and `normals` draws a matrix of standard normal numbers. A line that starts with `assert` is a
# check, which stays silent if it is true.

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
# Each weighted sum $z_m = X\phi_m$ is a **component**, and its weights $\phi_m$ are a
# **direction**. With $M$ components, the fit is
#
# $$
# \hat y = \theta_1 z_1 + \dots + \theta_M z_M .
# $$
#
# A component mixes all the predictors. That sets these methods apart from subset selection, which
# drops some of them.
#
# To see the two kinds disagree, we simulate two correlated predictors, and a response that depends
# mainly on their difference. With two predictors a direction is just an angle, so we can try them
# all. PCR wants the component with the most variance, and PLS wants the one with the largest
# covariance with the response.

# %% tags=["solution"]
stream = Stream(SEED)
pair = standardise(normals(stream, 200, 2) @ [[1, 0.5], [0, np.sqrt(0.75)]])  # correlation 0.5
outcome = pair @ [2, -1.5] + stream.rnorm(200)

angles = np.arange(-90, 91)
cos, sin = np.cos(np.radians(angles)), np.sin(np.radians(angles))
components = pair @ [cos, sin]  # a column for each angle
variance = components.var(axis=0)
covariance = np.abs(outcome @ components) / len(outcome)

# %% [markdown] tags=["solution"]
# The solid line below is one direction. Drop a point onto it at right angles, and the place where
# it lands is that point's value of the component.
#
# **Turn the direction, and watch the dots spread out and bunch up along it. Find the angle at which
# each curve peaks.**

# %% tags=["solution", "hide-input"]
turning = {"c": cos, "s": sin, "variance": variance, "covariance": covariance}
turning = pd.DataFrame(turning, pd.Index(angles, name="angle"))
fits = {"PCR": islr6.pcr(pair, outcome), "PLS": islr6.pls(pair, outcome)}
peaks = {}
for name, path in fits.items():
    across, up = path.loadings[1]
    peaks[name] = np.degrees(np.arctan(up / across))
assert abs(turning["variance"].idxmax() - peaks["PCR"]) < 1
assert abs(turning["covariance"].idxmax() - peaks["PLS"]) < 1

points = pd.DataFrame({"x1": pair[:, 0], "x2": pair[:, 1], "response": outcome - outcome.mean()})
first, second = (moving.Axis(f"{word} predictor (SDs)", -4, 4) for word in ("First", "Second"))
cloud = moving.Panel("The points, dropped onto a line", first, second, square=True)
cloud.segments(("-6*c", "-6*s"), ("6*c", "6*s"))
for half, colour, words, height, nudge in [
    ("response > 0", plots.RED, "High response", -3.2, 0.09),
    ("response <= 0", plots.BLUE, "Low response", -3.7, -0.09),
]:
    # Each colour keeps to its own side of the line, so that neither hides the other.
    dropped = f"(x1*c + x2*s) * c - {nudge} * s", f"(x1*c + x2*s) * s + {nudge} * c"
    cloud.dots("x1", "x2", points, colour, where=half, size=5, opacity=0.3)
    cloud.dots(*dropped, points, colour, where=half, size=5)
    cloud.label(words, -4, height, colour)

ticks = {-90: "−90°", -45: "−45°", 0: "0°", 45: "45°", 90: "90°"}
degrees = moving.Axis("Angle", -94, 94, ticks=ticks)
scores = []
for name, score, title, colour in [
    ("PCR", "variance", "Variance along the line", plots.GREEN),
    ("PLS", "covariance", "Covariance with the response", plots.PALETTE[4]),
]:
    across, up = np.cos(np.radians(peaks[name])), np.sin(np.radians(peaks[name]))
    cloud.segments((-3 * across, -3 * up), (3 * across, 3 * up), None, colour, width=2, dashed=True)
    cloud.label(name, 3 * across, 3 * up, colour, "above" if up > 0 else "below")
    top = turning[score].max()
    panel = moving.Panel(title, degrees, moving.Axis(score.capitalize(), -0.06 * top, 1.4 * top))
    panel.line("angle", score, turning.reset_index(), colour)
    panel.segments((peaks[name], 0), (peaks[name], top), colour=colour, dashed=True)
    panel.label(name, peaks[name], 1.03 * top, colour, "above")
    panel.cursor("angle")
    panel.dots("angle", score, colour=plots.INK)
    scores.append(panel)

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
# Along PCR's direction the dots spread furthest, but high and low responses are mixed together. We
# made the response change mainly *across* the cloud, and PCR never looks at it. Along PLS's
# direction the dots spread less, but they sort themselves, with the low responses at one end and
# the high ones at the other. So the direction with the most variance need not predict well.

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
# The first **principal direction** $v_1$ is the vector of length 1 that gives $Xv$ the most
# variance. Each later one does the same at right angles to those before it. NumPy finds them all at
# once by the **singular value decomposition**, $X = UDV^\top$. The columns of $V$ are the
# directions, and the columns of $U$ are their components, scaled to length 1. The diagonal of $D$
# holds the components' lengths $d_m$, largest first.
#
# The components are uncorrelated, so each slope $\hat\theta_m$ is a simple regression of its own.
# Multiplying by the directions turns those back into slopes for the predictors.

# %% tags=["solution"]
U, d, Vt = np.linalg.svd(X, full_matrices=False)
V = Vt.T


def pcr_slopes(M):
    components = X @ V[:, :M]
    theta = components.T @ y / (components**2).sum(axis=0)
    return V[:, :M] @ theta


pcr = islr6.pcr(X, y)
assert np.allclose([pcr_slopes(M) for M in range(p + 1)], pcr.standardised)

# %% [markdown] tags=["solution"]
# In symbols, $\hat\beta = \hat\theta_1 v_1 + \dots + \hat\theta_M v_M$. So $\hat\beta$ has no part
# in any direction that was left out, which is the constraint. It does not set any one slope to
# zero. And since the directions have length 1 and are at right angles, Pythagoras gives
#
# $$
# \lVert\hat\beta\rVert^2 = \hat\theta_1^2 + \dots + \hat\theta_M^2 .
# $$
#
# Dropping a component removes one term and leaves the others as they were. So PCR shrinks the
# slopes as a whole, although a single slope may grow.
#
# For bias and variance, suppose that the response is a known signal plus noise of variance
# $\sigma^2$. The squared bias is what the $M$ components cannot fit of the signal itself, so it is
# the residual sum of squares (RSS) of that fit, divided by $n$. As in any least-squares fit, each
# slope and the intercept add $\sigma^2/n$ to the average variance of the predictions.
#
# We make two signals from ridge fits to the salaries. A heavy penalty leaves one that lies mostly
# in the first few directions. A light penalty stays closer to the data, and is more realistic.

# %% tags=["solution"]
ridge = islr6.ridge(X, y, [100, 5], units="book").predict(X)
signals = {"Signal in the first directions": ridge[100], "A more realistic signal": ridge[5]}
sigma = 300  # about the noise in the real salaries

pcr_errors = {}
for name, signal in signals.items():
    errors = pd.DataFrame({"Squared bias": islr6.pcr(X, signal).rss / n})
    errors["Variance"] = (errors.index + 1) * sigma**2 / n
    errors["Their sum"] = errors["Squared bias"] + errors["Variance"]
    pcr_errors[name] = errors

# %% tags=["solution", "hide-input"]
fig, panels = plt.subplots(1, 2, figsize=(7.5, 3.6), sharey=True)
for ax, (name, errors) in zip(panels, pcr_errors.items(), strict=True):
    plots.curves(errors.loc[1:], ax=ax, mark_best=False).set_title(name)
    total = errors["Their sum"]
    ax.plot(total.idxmin(), total.min(), "o", ms=12, mfc="none", mec=plots.RED, mew=1.6)
panels[0].set_ylabel("Thousands of dollars, squared")
panels[1].get_legend().remove()
show.figure("""PCR's squared bias falls in steps and its variance rises in a straight line. Their
    sum is lowest at a few components for the first signal, and at nearly all for the second.""")

easy, real = (errors["Their sum"] for errors in pcr_errors.values())
show.say(f"""
    On the left, M = {easy.idxmin()} brings the sum down to {easy.min():,.0f} from least squares'
    {easy[p]:,.0f}. On the right the same M gives {real[easy.idxmin()]:,.0f}, which is worse.
""")

# %% [markdown] tags=["solution"]
# Every component costs the same variance, and what it buys depends on the signal. PCR gains much
# over least squares only if little signal lies in the directions that it drops.

# %% [markdown]
# ## 3. Least squares, ridge and PCR
#
# Write the fitted values of least squares, ridge and PCR in terms of $X = UDV^\top$. How do the
# three differ?

# %% [markdown] tags=["answer"]
# **Answer.** Ridge is a smooth version of PCR. All three methods split the response into its parts
# along the principal components, and multiply each part by a factor. Least squares keeps every part
# whole. PCR keeps the first $M$ and drops the rest. Ridge multiplies each by $d^2/(d^2 + \lambda)$,
# where $d$ is the component's length, so it shrinks the components of least variance most.

# %% [markdown] tags=["solution"]
# Ridge minimises RSS plus $\lambda\lVert\beta\rVert^2$, and its fitted values are
# $X(X^\top X + \lambda I)^{-1}X^\top y$. Put in $X = UDV^\top$, and $V$ cancels to leave
#
# $$
# \hat y = \sum_{m=1}^p c_m \thinspace u_m u_m^\top y,
# $$
#
# with **shrinkage factors** $c_m = d_m^2/(d_m^2 + \lambda)$. Here $u_m$ is column $m$ of $U$, so
# $u_m u_m^\top y$ is the part of $y$ along component $m$. Least squares is the case $\lambda = 0$,
# and PCR has factors of 1 and 0. We compare PCR at $M = 6$ with ridge at $\lambda = 200$.

# %% tags=["solution"]
factors = pd.DataFrame(index=range(1, p + 1))
factors["PCR"] = np.where(factors.index <= 6, 1.0, 0.0)
factors["Ridge"] = d**2 / (d**2 + 200)
factors["Least squares"] = 1.0

fitted = U @ (factors["Ridge"] * (U.T @ y))
assert np.allclose(fitted, islr6.ridge(X, y, [200], units="book").at(200).predict(X))
assert np.allclose(U @ (factors["PCR"] * (U.T @ y)), pcr.at(6).predict(X))

# %% tags=["solution", "hide-input"]
plots.curves(factors, "Shrinkage factor", mark_best=False).set_xlabel("Principal component m")
show.figure("Shrinkage factors: level for least squares, a slope for ridge and a step for PCR.")
show.say(f"""
    The factors add up to a method's **degrees of freedom**, which is how many slopes it estimates
    in effect. Ridge has {factors["Ridge"].sum():.2f} here, so it is about as flexible as PCR.
""")

# %% [markdown] tags=["solution"]
# Ridge slides down where PCR steps down. Both distrust the directions in which the predictors
# hardly vary, and with reason: the slope $\hat\theta_m$ has variance $\sigma^2/d_m^2$.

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
# on the rows of `X_new`. That is its error against the true signal, plus 1 for the noise. Degrees
# of freedom put the methods on one scale. For the lasso they count the slopes that are not zero.

# %% tags=["solution"]
methods = {
    "PCR": islr6.pcr,
    "Ridge": partial(islr6.ridge, lambdas=np.logspace(3, -2, 31)),
    "Lasso": partial(islr6.lasso, lambdas=np.logspace(0.5, -2.5, 31)),
}
sets = [(grouped(stream, 60, 8, 0.7), stream.rnorm(60)) for _ in range(30)]

test_mse, df = {}, {}
for world, beta in worlds.items():
    for name, method in methods.items():
        paths = [method(X_train, X_train @ beta + noise) for X_train, noise in sets]
        test_mse[world, name] = 1 + np.mean([path.mse(X_new, X_new @ beta) for path in paths], 0)
        df[world, name] = np.mean([path.df for path in paths], axis=0)

# %% tags=["solution", "hide-input"]
fig, panels = plt.subplots(1, 3, figsize=(7.5, 3.4), sharex=True, sharey=True)
for ax, world in zip(panels, worlds, strict=True):
    for name, colour, style in zip(methods, plots.PALETTE, ["-", "--", "-."], strict=False):
        mse, flexibility = test_mse[world, name], df[world, name]
        ax.plot(flexibility, mse, style, color=colour, label=name)
        ax.plot(flexibility[mse.argmin()], mse.min(), "o", ms=9, mfc="none", mec=colour)
    ax.set(title=world, xlabel="Degrees of freedom")
panels[0].set(ylabel="Test MSE", ylim=(0.9, 4.1))
fig.legend(*ax.get_legend_handles_labels(), loc="outside upper center", ncols=3)
show.figure("Test MSE of PCR, ridge and the lasso against degrees of freedom, in three worlds.")
lowest = {name: {world: test_mse[world, name].min() for world in worlds} for name in methods}
show.table(pd.DataFrame(lowest).rename_axis("Lowest test MSE"), ".3f")

# %% [markdown] tags=["solution"]
# Each curve's lowest point is ringed. A method does well when it catches the signal before it has
# spent many degrees of freedom. The lasso does so in the middle panel. PCR does on the right, with
# ridge close behind, as question 3 would suggest. On the left the signal is spread over every
# predictor, so it pays to shrink them all and drop none. That contest is close, and the lasso
# sometimes matches ridge.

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
def covariances(X, y):
    return X.T @ y


def pls_components(X, y, M, weights=covariances):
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
# The book describes each weight as the slope of a simple regression of $y$ on that predictor. A
# slope is the covariance divided by the predictor's variance. At first all the variances are 1, so
# the two recipes agree. After deflation the variances differ, and so do the recipes.


# %% tags=["solution"]
def simple_slopes(X, y):
    return X.T @ y / (X**2).sum(axis=0)


by_slopes = pls_components(X, y, 3, weights=simple_slopes)
agreement = {f"Component {m + 1}": np.corrcoef(Z[:, m], by_slopes[:, m])[0, 1] for m in range(3)}
show.table(pd.DataFrame(agreement, ["Correlation between the two recipes"]), ".3f")

# %% [markdown] tags=["solution"]
# Only the first component is the same. R's `pls`, scikit-learn and `islr6` all use covariances, so
# use those if your numbers are to match theirs.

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
# So these components are uncorrelated, but one still tells us something about another.
#
# PLS has no simple formula for its bias and variance, so we simulate. We add fresh noise 200 times
# to the more realistic signal of question 2, and fit both methods each time.

# %% tags=["solution"]
stream, signal = Stream(SEED), signals["A more realistic signal"].to_numpy()
samples = [(X, signal + stream.rnorm(n, sd=sigma)) for _ in range(200)]

by_pcr = islr6.bias_variance(islr6.pcr, samples, X, signal, sigma=sigma)
by_pls = islr6.bias_variance(islr6.pls, samples, X, signal, sigma=sigma)

# %% tags=["solution", "hide-input"]
both = pd.concat({"PCR": by_pcr, "PLS": by_pls}, axis=1).swaplevel(axis=1).loc[1:]
bias, spread = both["squared bias"], both["variance"]
parts = {"Squared bias": bias, "Variance": spread, "Their sum": bias + spread}
fig, panels = plt.subplots(1, 3, figsize=(7.5, 3.2), sharey=True)
for ax, (title, part) in zip(panels, parts.items(), strict=True):
    plots.curves(part, ax=ax, mark_best=False).set(title=title, xlabel="Components")
panels[0].set_ylabel("Thousands of dollars, squared")
for ax in panels[1:]:
    ax.get_legend().remove()
show.figure("With few components PLS has less bias than PCR and more variance. The two end alike.")
show.table(parts["Their sum"].min().rename("Lowest sum"), ",.0f")

# %% [markdown] tags=["solution"]
# PLS loses its bias much sooner than PCR, and pays for that in variance. It needs fewer components,
# but at its best it does only about as well.
#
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
# Why do least squares, $R^2$, the estimate of $\sigma^2$, $C_p$, AIC and BIC all fail as the number
# of predictors nears the number of rows?

# %% [markdown] tags=["answer"]
# **Answer.** With as many coefficients as rows, least squares can fit any response exactly, even
# pure noise. RSS is then 0 whether the model is good or bad, and all the other measures are built
# on RSS. They start to mislead well before that point. Use a less flexible fit, and judge it on
# held-out rows.

# %% [markdown] tags=["solution"]
# With an intercept and $p = n - 1$ predictors, least squares has $n$ unknowns for $n$ equations,
# and solves them exactly. With still more predictors it has infinitely many exact solutions. Here
# is what becomes of each measure, where TSS is the RSS of the intercept alone.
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
# while the predictions grow far worse. The estimate of $\sigma^2$ is still right on average, but it
# becomes erratic, and is often far too small.
#
# $C_p$ charges $2\hat\sigma^2$ for a slope, so a low estimate makes useless predictors look cheap.
# AIC and BIC charge a fixed price, but their reward for fitting grows without limit as RSS nears 0.
# BIC ought always to reject our largest model, so we count how often it is fooled.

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

grid, offered = np.logspace(0.2, -2, 34), pd.DataFrame()
for width in (20, 50, 200, 2000):
    truth = np.r_[0, 0.5 * (np.arange(width) < 20)]  # the intercept comes first
    paths = [islr6.lasso(wide[:, :width], response, grid) for wide, response in wide_sets]
    offered[width] = sum(1 + ((path.coef - truth) ** 2).sum(axis=1) for path in paths) / 5

show.table(offered.min().rename("Lowest test MSE").rename_axis("Predictors offered"), ".2f")

# %% [markdown] tags=["solution"]
# The signal is the same each time, and only the haystack grows. Yet in the end the lasso does
# little better than the intercept alone, whose test MSE is about 6. This is the
# **curse of dimensionality**.
#
# Now for the selected set. When $p \gt n$, some predictors are always combinations of the others on
# the training rows. In real wide data, such as measurements of genes, many are also strongly
# correlated on new rows. We imitate that with 100 rows and five groups of 40 predictors, with
# correlation 0.95 inside a group. The response depends on just the first predictor of each group.
#
# Forward selection picks five predictors. Then we ban those and let it pick again, four times in
# all.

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
