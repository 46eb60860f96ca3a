# %% [markdown]
# # Exercise 5: correlated predictors
#
# When two predictors say the same thing, how should a model share the credit between them? Ridge
# and the lasso answer differently. In this exercise we see why, in a case small enough to solve by
# hand.
#
# There are $n = 2$ rows and $p = 2$ predictors, and $x_{ij}$ is predictor $j$ in row $i$. The
# predictors are identical, so $x_{11} = x_{12}$ and $x_{21} = x_{22}$. They are centred, and so is
# the response, which makes the second row the first with its signs changed. Two numbers,
# $x_{11} \neq 0$ and $y_1$, therefore fix all the data.
#
# You need school algebra, and the definitions of
# [ridge and the lasso](../labs/hitters_shrinkage.ipynb).

# %% [markdown]
# ## Set-up
#
# Your arguments should hold for any such data. The set-up gives one example to try them on, with
# `LAMBDA` for $\lambda$. Use the predictors as they are, without standardising them.
#
# Throughout, $\lambda$ is in **the book's units**: it multiplies a penalty that is added to the
# residual sum of squares (RSS) itself. Software such as R's glmnet weighs the two differently, and
# so gives the same fit [another number](../../docs/summary.md#the-units-of-λ).

# %% tags=["parameters"]
X11 = 2
Y1 = 3
LAMBDA = 4

# Only the solution uses this, in its last aside.
SEED = 1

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
# Write out the problem that ridge regression solves for these data, and simplify it as far as you
# can. Start from the RSS.

# %% [markdown] tags=["solution"]
# The two predictors are the same, so a prediction depends only on the *sum* of their slopes. Slopes
# of 1 and 1 predict exactly what slopes of 2 and 0 do.
#
# Ridge minimises RSS plus $\lambda(\beta_1^2 + \beta_2^2)$. We call the quantity that a method
# minimises its **objective**. Write
#
# $$
# r = y_1 - x_{11}(\beta_1 + \beta_2).
# $$
#
# With an intercept $\beta_0$, the first residual is $r - \beta_0$ and the second is $-r - \beta_0$.
# So
#
# $$
# \begin{aligned}
# \mathrm{RSS} &= (r - \beta_0)^2 + (r + \beta_0)^2 \cr
# &= 2r^2 + 2\beta_0^2.
# \end{aligned}
# $$
#
# The intercept is not penalised and appears nowhere else, so it is best at 0. That leaves $2r^2$.

# %% [markdown] part="5a" tags=["answer"]
# **Answer.** The intercept is 0, and ridge chooses $\beta_1$ and $\beta_2$ to minimise
#
# $$
# \begin{aligned}
# &2 \bigl(y_1 - x_{11}(\beta_1 + \beta_2)\bigr)^2 \cr
# &\quad + \lambda (\beta_1^2 + \beta_2^2).
# \end{aligned}
# $$
#
# The first term sees only the sum of the slopes. The data cannot say how to split that sum, so
# the penalty decides.

# %% [markdown]
# ## (b) Ridge's coefficients
#
# Argue that ridge's two coefficients are equal, $\hat\beta_1 = \hat\beta_2$, for every
# $\lambda \gt 0$.

# %% [markdown] tags=["solution"]
# Every split of a given sum fits equally well, so ridge takes the split that is cheapest. Squares
# punish a large slope more than two small ones: $2^2 + 0^2$ is 4, but $1^2 + 1^2$ is only 2. So the
# even split should win.
#
# To prove it, describe the slopes by their sum $t = \beta_1 + \beta_2$ and their difference
# $d = \beta_1 - \beta_2$. Squaring and adding gives $\beta_1^2 + \beta_2^2 = (t^2 + d^2)/2$. The
# objective then falls into two separate parts:
#
# $$
# \underbrace{2(y_1 - x_{11} t)^2 + \frac{\lambda}{2} t^2}_{\text{only } t} +
# \underbrace{\frac{\lambda}{2} d^2}_{\text{only } d}.
# $$
#
# When $\lambda \gt 0$, the second part is zero at $d = 0$ and positive everywhere else. So
# $\hat\beta_1 = \hat\beta_2$.
#
# We can find their value too. The first part is a parabola in $t$. Its derivative is
# $-4 x_{11} (y_1 - x_{11} t) + \lambda t$, which is zero at
#
# $$
# t = \frac{4 x_{11} y_1}{4 x_{11}^2 + \lambda}.
# $$
#
# Each slope is half of this. As a check, we start a numerical search from very unequal slopes, and
# it ends at our formula.


# %% tags=["solution"]
def rss(b1, b2):
    return 2 * (Y1 - X11 * (b1 + b2)) ** 2


def ridge_objective(beta):
    return rss(*beta) + LAMBDA * (beta[0] ** 2 + beta[1] ** 2)


ridge_slope = 2 * X11 * Y1 / (4 * X11**2 + LAMBDA)
found = minimize(ridge_objective, [5, -3], method="Powell", tol=1e-12).x

assert np.allclose(found, ridge_slope, atol=1e-5)

# %% tags=["solution", "hide-input"]
edge = 1.4 * abs(Y1 / X11) or 1
B1, B2 = np.meshgrid(*[np.linspace(-edge, edge, 201)] * 2)


def contour_panel(ax, values, title):
    heights = values.min() + np.linspace(0.05, 1, 11) ** 2 * np.ptp(values)
    ax.contour(B1, B2, values, heights, colors=plots.GREY, linewidths=0.9)
    ax.axline((Y1 / X11, 0), slope=-1, color=plots.GREEN, label="Least-squares solutions")
    ax.set(title=title, xlabel="β₁", ylabel="β₂", aspect=1, xlim=(-edge, edge), ylim=(-edge, edge))


fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 4.4))
contour_panel(left, rss(B1, B2), "RSS alone")
contour_panel(right, ridge_objective([B1, B2]), "RSS plus the ridge penalty")
right.axline((0, 0), slope=1, color=plots.BLUE, linestyle="--", linewidth=1, label="β₁ = β₂")
right.plot(ridge_slope, ridge_slope, "o", color=plots.RED, markersize=7, label="Ridge solution")
fig.legend(*right.get_legend_handles_labels(), loc="outside lower center", ncols=3)
show.figure("Contours of RSS are parallel lines. With the ridge penalty they become ellipses.")

# %% [markdown] tags=["solution"]
# Read these as maps, whose grey lines join points of equal height. On the left, RSS is a valley
# with a level floor, and every point on the green line fits perfectly. That is why the claim needs
# $\lambda \gt 0$. On the right, the penalty has bent the valley into a bowl, whose one lowest point
# lies on the diagonal.

# %% [markdown] part="5b" tags=["answer"]
# **Answer.** The slopes are equal because any difference between them adds to the penalty and does
# nothing for the fit. For $\lambda \gt 0$ the solution is unique:
#
# $$
# \hat\beta_1 = \hat\beta_2 = \frac{2 x_{11} y_1}{4 x_{11}^2 + \lambda}.
# $$

# %% tags=["answer"]
show.say(f"At our λ = {LAMBDA} (the book's units), both slopes are {ridge_slope:.3f}.")

# %% [markdown]
# ## (c) The lasso problem
#
# Write out the problem that the lasso solves for these data, and simplify it in the same way.

# %% [markdown] tags=["solution"]
# Only the penalty changes, from squares to absolute values. Our argument for an intercept of 0 used
# RSS alone, so it still holds.

# %% [markdown] part="5c" tags=["answer"]
# **Answer.** The intercept is 0, and the lasso chooses $\beta_1$ and $\beta_2$ to minimise
#
# $$
# \begin{aligned}
# &2 \bigl(y_1 - x_{11}(\beta_1 + \beta_2)\bigr)^2 \cr
# &\quad + \lambda (\lvert\beta_1\rvert + \lvert\beta_2\rvert).
# \end{aligned}
# $$

# %% [markdown]
# ## (d) The lasso's coefficients
#
# Argue that the lasso's coefficients are not unique, unless $\lambda$ is so large that both are
# zero. Describe all the solutions, and draw them.

# %% [markdown] tags=["solution"]
# Absolute values do not mind how a sum is split: $\lvert 2 \rvert + \lvert 0 \rvert$ and
# $\lvert 1 \rvert + \lvert 1 \rvert$ are both 2. So nothing is left to choose between the splits.
#
# A penalty acts like a budget, which confines the slopes to a diamond for the lasso and to a circle
# for ridge. The solution is the point of that shape with the lowest RSS.

# %% tags=["solution", "hide-input"]
total = np.sign(X11 * Y1) * max(4 * abs(X11 * Y1) - LAMBDA, 0) / (4 * X11**2)  # derived below
fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 4.4))
contour_panel(left, rss(B1, B2), "The lasso's diamond")
contour_panel(right, rss(B1, B2), "Ridge's circle")
for ax, t in (left, total), (right, 2 * ridge_slope):
    ax.axline((t, 0), slope=-1, color=plots.INK, linewidth=1, label="Lowest contour that touches")
left.fill([total, 0, -total, 0], [0, total, 0, -total], alpha=0.3, label="Within the budget")
left.plot([total, 0], [0, total], "o-", color=plots.RED, linewidth=3, label="Solutions")
right.add_patch(plt.Circle((0, 0), np.hypot(ridge_slope, ridge_slope), alpha=0.3))
right.plot(ridge_slope, ridge_slope, "o", color=plots.RED, markersize=7)
fig.legend(*left.get_legend_handles_labels(), loc="outside lower center", ncols=2)
show.figure("A straight contour touches the diamond along an edge, and the circle at one point.")

# %% [markdown] tags=["solution"]
# RSS rises as we leave the green line, and the black line is the first contour to reach the shape.
# It touches the circle at a single point. But it is parallel to an edge of the diamond, so it
# touches along that whole edge.
#
# Here is the proof. We first find the best way to split a given sum $t = \beta_1 + \beta_2$, and
# then find the best sum.
#
# **The split.** RSS is the same for every split, so only the penalty matters. By the triangle
# inequality,
#
# $$
# \lvert\beta_1\rvert + \lvert\beta_2\rvert \ge \lvert\beta_1 + \beta_2\rvert = \lvert t \rvert,
# $$
#
# with equality exactly when the slopes do not have opposite signs. So *every* such split pays the
# lowest possible penalty, $\lambda \lvert t \rvert$, and every other split pays more.
#
# **The sum.** It remains to minimise $2(y_1 - x_{11} t)^2 + \lambda \lvert t \rvert$, which is
#
# $$
# 2 y_1^2 - 4 x_{11} y_1 t + 2 x_{11}^2 t^2 + \lambda \lvert t \rvert.
# $$
#
# The sign of $t$ matters only in the second term, which is lower when $t$ has the sign of
# $x_{11} y_1$. So give $t$ that sign, and write $u = \lvert t \rvert$. The objective is now
#
# $$
# 2 y_1^2 - \bigl(4 \lvert x_{11} y_1 \rvert - \lambda\bigr) u + 2 x_{11}^2 u^2.
# $$
#
# If $\lambda \ge 4 \lvert x_{11} y_1 \rvert$, this only rises with $u$. The best sum is then 0, and
# its only split without opposite signs has both slopes zero. For a smaller $\lambda$ we set the
# derivative in $u$ to zero, and find the lowest point at
#
# $$
# \lvert \hat t \rvert = \frac{4 \lvert x_{11} y_1 \rvert - \lambda}{4 x_{11}^2}.
# $$
#
# This sum is not zero, so it has infinitely many splits without opposite signs. To check, we
# compare it with a numerical search. Then we give the first predictor several shares of it.


# %% tags=["solution"]
def lasso_objective(beta):
    return rss(*beta) + LAMBDA * (abs(beta[0]) + abs(beta[1]))


total = np.sign(X11 * Y1) * max(4 * abs(X11 * Y1) - LAMBDA, 0) / (4 * X11**2)
found = minimize(lasso_objective, [0, 0], method="Powell", tol=1e-12).x
assert np.isclose(found.sum(), total, atol=1e-5)

shares = np.array([-0.2, 0, 0.2, 0.5, 1, 1.2])
splits = pd.DataFrame({"β₁": shares * total, "β₂": (1 - shares) * total})
splits.index = pd.Index([f"{share:.0%}" for share in shares], name="Share")
splits["Objective"] = lasso_objective([splits["β₁"], splits["β₂"]])

show.table(splits, ".3f")

# %% [markdown] tags=["solution"]
# Every share from 0% to 100% has the same objective. The first and last rows go beyond that range,
# which gives the slopes opposite signs and so a larger penalty, unless the sum is zero.

# %% [markdown] part="5d" tags=["answer"]
# **Answer.** The lasso fixes only the sum of the slopes, and every split of it without opposite
# signs is a solution. Those splits all have the same RSS and the same penalty. For
# $0 \lt \lambda \lt 4 \lvert x_{11} y_1 \rvert$, the sum has the sign of $x_{11} y_1$ and the size
#
# $$
# \lvert \hat\beta_1 + \hat\beta_2 \rvert
# = \frac{4 \lvert x_{11} y_1 \rvert - \lambda}{4 x_{11}^2}.
# $$
#
# So the solutions form one edge of a diamond, on which $\lvert\beta_1\rvert + \lvert\beta_2\rvert$
# is constant. Once $\lambda$ reaches $4 \lvert x_{11} y_1 \rvert$, both slopes are zero.

# %% tags=["answer"]
show.say(f"""
    At our λ = {LAMBDA} (the book's units), the solutions run from ({total:z.3f}, 0) to
    (0, {total:z.3f}). Both slopes are zero once λ reaches {4 * abs(X11 * Y1):g}.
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

# %% tags=["solution", "hide-input"]
x11, lam = 2, 4
size = (4 * x11 * 3 - lam) / (4 * x11**2)
sums = pd.Series({"Both slopes positive": size, "Both zero": 0, "Both slopes negative": -size})
scores = {f"y₁ = {y1}": 2 * (y1 - x11 * sums) ** 2 + lam * sums.abs() for y1 in (3, -3)}
show.table(pd.DataFrame(scores), ".1f")

# %% [markdown] tags=["solution"]
# Only the edge with the sign of $x_{11} y_1$ is a solution. The opposite edge is worse than using
# no predictor at all.

# %% [markdown] tags=["solution"]
# ### Aside: nearly identical predictors
#
# Software returns one point of the edge, and says nothing of the rest. Real predictors, though, are
# seldom exact twins. When they are only nearly identical, RSS is a bowl and the lasso has a single
# solution. But the bowl is long and almost level, so it is mostly noise that decides where along it
# the solution lies.
#
# We draw 200 data sets of 50 rows, in which two predictors have correlation 0.99, both true slopes
# are 1 and the noise has standard deviation 2. We fit each with $\lambda = 20$.


# %% tags=["solution", "hide-input"]
def fit_near_twins(stream):
    first, other, noise = stream.rnorm(150).reshape(3, 50)
    twins = np.column_stack([first, 0.99 * first + np.sqrt(1 - 0.99**2) * other])
    response = twins.sum(axis=1) + 2 * noise
    methods = (islr6.ridge, islr6.lasso)
    return [method(twins, response, [20], units="book").coef.iloc[0, 1:] for method in methods]


stream = Stream(SEED)
ridge_fits, lasso_fits = np.array([fit_near_twins(stream) for _ in range(200)]).swapaxes(0, 1)

fig, panels = plt.subplots(1, 2, figsize=(7.5, 4.3), sharex=True, sharey=True)
for ax, name, slopes in zip(panels, ["Ridge", "Lasso"], [ridge_fits, lasso_fits], strict=True):
    ax.plot(*slopes.T, "o", markersize=3.5, alpha=0.5, markeredgewidth=0)
    truth = ax.plot(1, 1, "+", color=plots.RED, markersize=13, markeredgewidth=2)
    ax.set(title=name, xlabel="β₁", ylabel="β₂", aspect="equal")
panels[0].legend(truth, ["True slopes"])
show.figure("Ridge's slopes cluster on the diagonal. The lasso's spread out and pile on the axes.")
show.say(f"""
    Each point is one data set. Ridge keeps the two slopes close together, while the lasso's split
    is all over the place. It drops a predictor in {(lasso_fits == 0).any(axis=1).sum()} of the 200
    data sets, although the two matter equally.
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
# The lasso pulled the sum of the slopes towards zero by a fixed amount, but never past zero.
# [Exercise 6](ex06_one_coefficient.ipynb) looks at that rule on its own.
