# %% [markdown]
# # Exercise 5: correlated predictors
#
# When two predictors say the same thing, how should a model share the credit between them? Ridge
# gives them similar coefficients. The lasso may give them very different ones. In this exercise we
# see why, in a case small enough to solve by hand.
#
# There are $n = 2$ rows and $p = 2$ predictors. The predictors are identical, so $x_{11} = x_{12}$
# and $x_{21} = x_{22}$. They are centred, and so is the response: $x_{11} + x_{21} = 0$,
# $x_{12} + x_{22} = 0$ and $y_1 + y_2 = 0$. Two numbers, $x_{11} \neq 0$ and $y_1$, therefore fix
# all the data.
#
# You need school algebra, and the definitions of [the lasso](ex03_lasso_budget.ipynb) and
# [ridge](ex04_ridge_penalty.ipynb). The arguments hold for any such data, and we check each on the
# numbers below.

# %% tags=["parameters"]
X11 = 2
Y1 = 3
LAMBDA = 4
SEED = 1  # for the simulation at the end

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.optimize import minimize

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

X = pd.DataFrame({"x1": [X11, -X11], "x2": [X11, -X11]}, index=[1, 2]).rename_axis("Row")
y = pd.Series([Y1, -Y1], index=X.index)
show.table(X.assign(y=y))

# %% [markdown]
# ## (a) The ridge problem
#
# Write out the problem that ridge regression solves for these data, with penalty $\lambda$ and an
# unpenalised intercept $\beta_0$. Simplify it as far as you can.

# %% [markdown] tags=["solution"]
# Ridge minimises the residual sum of squares (RSS) plus $\lambda$ times the sum of the squared
# slopes:
#
# $$
# \sum_{i=1}^{2} (y_i - \beta_0 - \beta_1 x_{i1} - \beta_2 x_{i2})^2 +
# \lambda (\beta_1^2 + \beta_2^2).
# $$
#
# Let $r = y_1 - x_{11}(\beta_1 + \beta_2)$. The first residual is $r - \beta_0$. The second row is
# the first with its signs changed, so its residual is $-r - \beta_0$. Then
#
# $$
# \mathrm{RSS} = (r - \beta_0)^2 + (r + \beta_0)^2 = 2r^2 + 2\beta_0^2.
# $$
#
# The intercept is not penalised and appears nowhere else, so $\hat\beta_0 = 0$ whatever the slopes
# are. That leaves $\mathrm{RSS} = 2r^2$. To check the algebra, we compute RSS row by row for a
# whole grid of slopes and compare.


# %% tags=["solution"]
def rss(b1, b2):
    return sum((y[i] - b1 * X.loc[i, "x1"] - b2 * X.loc[i, "x2"]) ** 2 for i in X.index)


reach = 1.4 * abs(Y1 / X11) or 1
steps = np.linspace(-reach, reach, 421)
B1, B2 = np.meshgrid(steps, steps)
assert np.allclose(rss(B1, B2), 2 * (Y1 - X11 * (B1 + B2)) ** 2)
show.say(f"The two forms of RSS agree at all {B1.size:,} points of the grid.")

# %% tags=["answer"]
show.answer(r"""
    The intercept is 0, and ridge chooses $\beta_1$ and $\beta_2$ to minimise

    $$
    2 \bigl(y_1 - x_{11}(\beta_1 + \beta_2)\bigr)^2 + \lambda (\beta_1^2 + \beta_2^2).
    $$

    The first term sees only the sum of the slopes. The data cannot say how to split that sum, so
    the penalty decides.
""")

# %% [markdown]
# ## (b) Ridge shares equally
#
# Show that $\hat\beta_1 = \hat\beta_2$ for every $\lambda \gt 0$.

# %% [markdown] tags=["solution"]
# Describe the slopes by their sum $t = \beta_1 + \beta_2$ and their difference
# $d = \beta_1 - \beta_2$. Nothing is lost, since $\beta_1 = (t + d)/2$ and $\beta_2 = (t - d)/2$.
# Squaring and adding gives $\beta_1^2 + \beta_2^2 = (t^2 + d^2)/2$, so the objective falls into two
# separate parts:
#
# $$
# \underbrace{2(y_1 - x_{11} t)^2 + \frac{\lambda}{2} t^2}_{\text{only } t} +
# \underbrace{\frac{\lambda}{2} d^2}_{\text{only } d}.
# $$
#
# When $\lambda \gt 0$, the second part is zero at $d = 0$ and positive everywhere else. Any
# difference between the slopes adds to the penalty and does nothing for the fit. So
# $\hat\beta_1 = \hat\beta_2$.
#
# We can find their value too. The first part is a parabola in $t$ that opens upward, so it is
# lowest where its derivative is zero:
#
# $$
# -4 x_{11} (y_1 - x_{11} t) + \lambda t = 0,
# \qquad \text{that is,} \qquad
# t = \frac{4 x_{11} y_1}{4 x_{11}^2 + \lambda}.
# $$
#
# Each slope is half of this. A numerical search knows none of our algebra, so let us start one from
# very unequal slopes and see where it ends.


# %% tags=["solution"]
def ridge_objective(beta):
    return rss(*beta) + LAMBDA * (beta[0] ** 2 + beta[1] ** 2)


ridge_slope = 2 * X11 * Y1 / (4 * X11**2 + LAMBDA)
found = minimize(ridge_objective, [5, -3], method="Powell", tol=1e-12).x
assert np.allclose(found, ridge_slope, atol=1e-5)
show.table(pd.DataFrame({"Formula": ridge_slope, "Search": found}, index=["β₁", "β₂"]), ".3f")


# %% tags=["solution"]
def contour_panel(ax, values, title):
    heights = np.linspace(0.05, 1, 11) ** 2 * np.ptp(values)
    ax.contour(B1, B2, values, values.min() + heights, colors=plots.GREY, linewidths=0.9)
    ax.axhline(0, color=plots.INK, linewidth=0.6)
    ax.axvline(0, color=plots.INK, linewidth=0.6)
    ax.set(title=title, xlabel="β₁", ylabel="β₂", aspect="equal")
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach))
    ax.grid(False)


# %% tags=["solution"]
fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 4.4))
contour_panel(left, rss(B1, B2), "RSS alone")
left.axline((Y1 / X11, 0), slope=-1, color=plots.GREEN, label="Least-squares solutions")
contour_panel(right, ridge_objective([B1, B2]), "RSS plus the ridge penalty")
right.axline((0, 0), slope=1, color=plots.BLUE, linestyle="--", linewidth=1, label="β₁ = β₂")
right.plot(ridge_slope, ridge_slope, "o", color=plots.RED, markersize=7, label="Ridge solution")
fig.legend(loc="outside lower center", ncols=3)
show.figure("Contours of RSS are parallel lines. With the ridge penalty they become ellipses.")

# %% [markdown] tags=["solution"]
# On the left, RSS is a valley with a level floor: every point on the line
# $\beta_1 + \beta_2 = y_1 / x_{11}$ fits perfectly. That is why the claim needs $\lambda \gt 0$. On
# the right, the penalty has bent the valley into a bowl, whose one lowest point lies on the
# diagonal.

# %% tags=["answer"]
show.answer(rf"""
    Among all slopes with a given sum, and so a given RSS, equal slopes have strictly the smallest
    $\beta_1^2 + \beta_2^2$. So for $\lambda \gt 0$ the solution is unique:

    $$
    \hat\beta_1 = \hat\beta_2 = \frac{{2 x_{{11}} y_1}}{{4 x_{{11}}^2 + \lambda}}.
    $$

    With $x_{{11}} = {X11}$, $y_1 = {Y1}$ and $\lambda = {LAMBDA}$, both slopes are
    {ridge_slope:.3f}.
""")

# %% [markdown]
# ## (c) The lasso problem
#
# Write out the problem that the lasso solves for these data, and simplify it in the same way.

# %% [markdown] tags=["solution"]
# Only the penalty changes, from squares to absolute values. Our argument for $\hat\beta_0 = 0$ used
# RSS alone, so it still holds.

# %% tags=["answer"]
show.answer(r"""
    The intercept is 0, and the lasso chooses $\beta_1$ and $\beta_2$ to minimise

    $$
    2 \bigl(y_1 - x_{11}(\beta_1 + \beta_2)\bigr)^2 +
    \lambda (\lvert\beta_1\rvert + \lvert\beta_2\rvert).
    $$
""")

# %% [markdown]
# ## (d) The lasso does not care how it shares
#
# Show that the lasso has many solutions when $0 \lt \lambda \lt 4 \lvert x_{11} y_1 \rvert$.
# Describe them all, and draw them.

# %% [markdown] tags=["solution"]
# Again we first split a given sum $t = \beta_1 + \beta_2$, and then choose the sum.
#
# **The split.** RSS is the same for every split, so only the penalty matters. By the triangle
# inequality,
#
# $$
# \lvert\beta_1\rvert + \lvert\beta_2\rvert \ge \lvert\beta_1 + \beta_2\rvert = \lvert t \rvert,
# $$
#
# with equality exactly when the slopes do not have opposite signs. So *every* split without
# opposite signs pays the lowest possible penalty, $\lambda \lvert t \rvert$, and every other split
# pays more.
#
# **The sum.** It remains to minimise
#
# $$
# 2(y_1 - x_{11} t)^2 + \lambda \lvert t \rvert
# = 2 y_1^2 - 4 x_{11} y_1 t + 2 x_{11}^2 t^2 + \lambda \lvert t \rvert.
# $$
#
# Changing the sign of $t$ alters only the term $-4 x_{11} y_1 t$, which is lower when $t$ has the
# sign of $x_{11} y_1$. So give $t$ that sign, and write $u = \lvert t \rvert$. The objective is now
#
# $$
# 2 y_1^2 - \bigl(4 \lvert x_{11} y_1 \rvert - \lambda\bigr) u + 2 x_{11}^2 u^2,
# \qquad u \ge 0.
# $$
#
# This parabola has its vertex at $u = (4 \lvert x_{11} y_1 \rvert - \lambda) / (4 x_{11}^2)$. If
# the vertex is positive, it is the minimum. If not, the parabola rises for all $u \ge 0$ and the
# minimum is at $u = 0$. In one formula,
#
# $$
# \hat t = \mathrm{sign}(x_{11} y_1)
# \frac{\max(4 \lvert x_{11} y_1 \rvert - \lambda, 0)}{4 x_{11}^2}.
# $$
#
# **Together.** The solutions are the splits of $\hat t$ without opposite signs:
# $(w \hat t, (1 - w) \hat t)$ for any share $w$ from 0 to 1. There are infinitely many unless
# $\hat t = 0$, which happens exactly when $\lambda \ge 4 \lvert x_{11} y_1 \rvert$.
#
# Let us try some shares, two of them outside that range.


# %% tags=["solution"]
def lasso_objective(beta):
    return rss(*beta) + LAMBDA * (abs(beta[0]) + abs(beta[1]))


total = np.sign(X11 * Y1) * max(4 * abs(X11 * Y1) - LAMBDA, 0) / (4 * X11**2)
shares = np.array([-0.2, 0, 0.2, 0.5, 0.8, 1, 1.2])
b1, b2 = shares * total, (1 - shares) * total
splits = {"β₁": b1, "β₂": b2, "RSS": rss(b1, b2), "Objective": lasso_objective([b1, b2])}
show.table(pd.DataFrame(splits, pd.Index([f"{w:g}" for w in shares], name="Share w")), ".3f")

# %% tags=["solution"]
lowest = lasso_objective([total, 0])
assert np.allclose(splits["Objective"][1:-1], lowest)
assert lasso_objective([B1, B2]).min() >= lowest - 1e-9
show.say(f"""
    Every share from 0 to 1 has the objective {lowest:.3f}, and none of the {B1.size:,} points of
    the grid does better.
""")

# %% tags=["solution"]
fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 4.4))
contour_panel(left, lasso_objective([B1, B2]), "RSS plus the lasso penalty")
contour_panel(right, rss(B1, B2), "RSS and the lasso's budget")
diamond = total * np.array([[1, 0, -1, 0], [0, 1, 0, -1]])
right.fill(*diamond, color=plots.BLUE, alpha=0.25, label="Within the budget")
right.axline((Y1 / X11, 0), slope=-1, color=plots.GREEN, label="Least-squares solutions")
for ax, label in [(left, None), (right, "Lasso solutions")]:
    ax.plot([total, 0], [0, total], "o-", color=plots.RED, linewidth=3, label=label)
fig.legend(loc="outside lower center", ncols=3)
show.figure("The lasso's solutions, on contours of its objective and on the diamond of its budget.")

# %% [markdown] tags=["solution"]
# On the left, the lasso's penalty has pulled the valley towards the origin and raised its two ends.
# Between the axes the floor is still level, and that stretch is the set of solutions.
#
# The right panel shows the lasso's other form: minimise RSS within the budget
# $\lvert\beta_1\rvert + \lvert\beta_2\rvert \le \lvert \hat t \rvert$, which is a diamond. The
# contours of RSS are parallel to the nearest edge. So the lowest contour to reach the diamond
# touches it along that whole edge, where it would touch ridge's circle at a single point.

# %% tags=["answer"]
example = (
    f"they run from ({total:.3f}, 0) to (0, {total:.3f})"
    if total
    else "the penalty is large enough that (0, 0) is the only solution"
)
show.answer(rf"""
    For $0 \lt \lambda \lt 4 \lvert x_{{11}} y_1 \rvert$ the lasso fixes only the sum of the slopes,

    $$
    \hat\beta_1 + \hat\beta_2
    = \mathrm{{sign}}(x_{{11}} y_1) \frac{{4 \lvert x_{{11}} y_1 \rvert - \lambda}}{{4 x_{{11}}^2}}.
    $$

    RSS sees only this sum, and so does the penalty unless the slopes have opposite signs, when it
    is higher. So the solutions are all the pairs with this sum in which each slope is zero or has
    the sign of $x_{{11}} y_1$. They form a line segment from one axis to the other, and all make
    the same predictions. With $x_{{11}} = {X11}$, $y_1 = {Y1}$ and $\lambda = {LAMBDA}$, {example}.
""")

# %% [markdown] tags=["solution"]
# ### Trap: two edges of the diamond
#
# Two opposite edges of the diamond are parallel to the contours of RSS, and it is tempting to give
# both as the answer. They do pay the same penalty. But they lie on different contours: the slopes
# on one edge predict the response with the wrong sign.
#
# Take $x_{11} = 2$ and $\lambda = 4$, with $y_1 = 3$ and then $y_1 = -3$. Here is the objective in
# the middle of each edge, and at the origin.

# %% tags=["solution"]
x11, lam = 2, 4
edge = (4 * x11 * 3 - lam) / (4 * x11**2)
sums = pd.Series({"Both slopes positive": edge, "Both zero": 0, "Both slopes negative": -edge})
scores = pd.DataFrame(
    {f"y₁ = {y1}": 2 * (y1 - x11 * sums) ** 2 + lam * sums.abs() for y1 in (3, -3)}
)
show.table(scores, ".1f")
right_edge, origin, wrong_edge = scores.iloc[:, 0]
show.say(f"""
    The edge with the sign of $x_{{11}} y_1$ scores {right_edge:.1f}. The opposite edge scores
    {wrong_edge:.1f}, which is worse than the {origin:.1f} of using no predictor at all.
""")

# %% [markdown] tags=["solution"]
# ### Aside: which solution does software give?
#
# A program returns one point of the edge and says nothing of the rest. `islr6.lasso` gives the
# whole coefficient to whichever twin comes first, so swapping the columns changes which predictor
# is "selected". Ridge has only one answer to give.
#
# The library penalises the slopes of standardised predictors. Ours have standard deviation
# $\lvert x_{11} \rvert$ (with divisor $n$), so we divide $\lambda$ by that for the lasso, and by
# its square for ridge. With `units="book"` the penalty is added to RSS itself, as it is here.

# %% tags=["solution"]
ridge_lambda, lasso_lambda = LAMBDA / X11**2, LAMBDA / abs(X11)
fits = {
    "Ridge": islr6.ridge(X, y, [ridge_lambda], units="book"),
    "Lasso, x1 first": islr6.lasso(X, y, [lasso_lambda], units="book"),
    "Lasso, x2 first": islr6.lasso(X[["x2", "x1"]], y, [lasso_lambda], units="book"),
}
returned = pd.DataFrame({name: path.coef.iloc[0][["x1", "x2"]] for name, path in fits.items()})
assert np.allclose(returned, [[ridge_slope, total, 0], [ridge_slope, 0, total]])
show.table(returned, ".3f")

# %% [markdown] tags=["solution"]
# ### Aside: nearly identical predictors
#
# Real predictors are seldom exact twins. Once two predictors are less than perfectly correlated,
# RSS is a bowl and the lasso has a single solution. But the bowl is long and almost level, so it is
# mostly noise that decides where along it the solution lies.
#
# We draw 200 data sets of 50 rows, in which two predictors have correlation 0.99, both true slopes
# are 1 and the noise has standard deviation 2. We fit each with $\lambda = 20$.


# %% tags=["solution"]
def fit_near_twins(stream):
    first, other, noise = stream.rnorm(150).reshape(3, 50)
    twins = np.column_stack([first, 0.99 * first + np.sqrt(1 - 0.99**2) * other])
    response = twins.sum(axis=1) + 2 * noise
    methods = (islr6.ridge, islr6.lasso)
    return [method(twins, response, [20], units="book").coef.iloc[0, 1:] for method in methods]


stream = Stream(SEED)
ridge_fits, lasso_fits = np.array([fit_near_twins(stream) for _ in range(200)]).swapaxes(0, 1)

# %% tags=["solution"]
fig, panels = plt.subplots(1, 2, figsize=(7.5, 4.3), sharex=True, sharey=True)
for ax, name, slopes in zip(panels, ["Ridge", "Lasso"], [ridge_fits, lasso_fits], strict=True):
    ax.plot(*slopes.T, "o", markersize=3.5, alpha=0.5, markeredgewidth=0)
    truth = ax.plot(1, 1, "+", color=plots.RED, markersize=13, markeredgewidth=2)
    ax.set(title=f"{name}, λ = 20", xlabel="β₁", ylabel="β₂", aspect="equal")
panels[0].legend(truth, ["True slopes"])
show.figure("Ridge's slopes cluster on the diagonal. The lasso's spread out and pile on the axes.")

# %% tags=["solution"]
dropped = (lasso_fits == 0).any(axis=1).sum()
show.say(f"""
    Each point is one data set. Both methods shrink the sum of the slopes, but they split it very
    differently. The two slopes differ on average by
    {np.ptp(ridge_fits, axis=1).mean():.3f} for ridge and by {np.ptp(lasso_fits, axis=1).mean():.3f}
    for the lasso. The lasso drops a predictor in {dropped} of the {len(lasso_fits)} data sets,
    although the two matter equally.
""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# - With identical predictors, RSS depends only on the sum of their slopes. The penalty makes the
#   split.
# - Ridge's penalty is lowest at the equal split, and nowhere else.
# - The lasso's penalty is the same for all splits without opposite signs. Its predictions are
#   unique, but its coefficients need not be.
# - So when the lasso drops one of two highly correlated predictors, that says little about which of
#   them matters more.
#
# The sum $\hat t$ was pulled towards zero by a fixed amount, and stopped there.
# [Exercise 6](ex06_one_coefficient.ipynb) looks at that rule on its own.
