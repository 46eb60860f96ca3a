# %% [markdown]
# # Exercise 6: one coefficient
#
# Why does the lasso set coefficients exactly to zero, when ridge only shrinks them? The reason is
# already there in the smallest regression of all: one row, one predictor whose value is $x = 1$,
# and no intercept. The residual sum of squares (RSS) is then $(y - \beta)^2$, and least squares
# gives $\hat\beta = y$.
#
# You will add each penalty in turn, find the minimum by algebra, and confirm it on a plot. You need
# to know how to complete a square.

# %% tags=["parameters"]
RIDGE_Y = 3
RIDGE_LAMBDA = 2
LASSO_Y = 5
LASSO_LAMBDA = 4

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.linalg import hadamard

import islr6
from islr6 import plots, show

plots.use_theme()

# %% [markdown]
# ## (a) Ridge shrinks in proportion
#
# Ridge minimises $(y - \beta)^2 + \lambda\beta^2$, for some $\lambda \gt 0$. Plot this against
# $\beta$, with `RIDGE_Y` and `RIDGE_LAMBDA` for $y$ and $\lambda$. Confirm that it is lowest at
# $\hat\beta = y / (1 + \lambda)$.

# %% [markdown] tags=["solution"]
# Multiply out, and complete the square:
#
# $$
# \begin{aligned}
# (y - \beta)^2 + \lambda\beta^2
# &= (1 + \lambda)\beta^2 - 2y\beta + y^2 \cr
# &= (1 + \lambda) \Bigl(\beta - \frac{y}{1 + \lambda}\Bigr)^2 + \frac{\lambda y^2}{1 + \lambda}.
# \end{aligned}
# $$
#
# The last term does not involve $\beta$. The square is zero at $\beta = y / (1 + \lambda)$ and
# positive everywhere else, so that is the one minimum.
#
# To confirm it without algebra, we work out the objective on a fine grid of $\beta$ and take the
# lowest point. `search` does that for any penalty, and `draw` plots the objective with its two
# parts.

# %% tags=["solution"]
STEP = 0.001


def search(y, lam, penalty):
    """The point of a fine grid at which RSS + λ·penalty is lowest."""
    steps = int((abs(y) + 1) / STEP)
    beta = STEP * np.arange(-steps, steps + 1)
    return beta[np.argmin((y - beta) ** 2 + lam * penalty(beta))]


# %% tags=["solution"]
def draw(ax, y, lam, penalty, formula):
    beta = np.linspace(min(y, 0) - 2, max(y, 0) + 2, 901)
    ax.plot(beta, (y - beta) ** 2, "--", color=plots.GREEN, label="RSS")
    ax.plot(beta, lam * penalty(beta), ":", color=plots.ORANGE, label="Penalty")
    ax.plot(beta, (y - beta) ** 2 + lam * penalty(beta), color=plots.BLUE, label="Their sum")
    height = (y - formula) ** 2 + lam * penalty(formula)
    ax.plot(formula, height, "o", color=plots.RED, markersize=7, label="The formula's β")
    ax.set(title=f"y = {y:g}, λ = {lam:g}".replace("-", "−"), xlabel="β", ylabel="Objective")
    return height


# %% tags=["solution"]
ridge_formula = RIDGE_Y / (1 + RIDGE_LAMBDA)
ridge_found = search(RIDGE_Y, RIDGE_LAMBDA, np.square)
assert abs(ridge_found - ridge_formula) <= STEP

fig, ax = plt.subplots()
ridge_height = draw(ax, RIDGE_Y, RIDGE_LAMBDA, np.square, ridge_formula)
fig.legend(loc="outside lower center", ncols=4)
show.figure("The ridge objective is a parabola, with the formula's β at its lowest point.")

# %% [markdown] tags=["solution"]
# RSS pulls $\beta$ towards $y$ and the penalty pulls it towards zero. Their sum is lowest in
# between, where the two pulls balance. At zero the penalty is flat and has no pull at all, so the
# estimate never gets there unless $y$ is itself zero.

# %% tags=["answer"]
show.answer(rf"""
    The objective is a parabola with its vertex at $y / (1 + \lambda)$. For $y = {RIDGE_Y}$ and
    $\lambda = {RIDGE_LAMBDA}$ that formula gives {ridge_formula:.3f}, where the objective is
    {ridge_height:.3f}. The lowest point of the plotted curve is at {ridge_found:.3f}.
""")

# %% [markdown]
# ## (b) The lasso subtracts, and stops at zero
#
# The lasso minimises $(y - \beta)^2 + \lambda\lvert\beta\rvert$. Plot this against $\beta$, with
# `LASSO_Y` and `LASSO_LAMBDA` for $y$ and $\lambda$. Confirm that it is lowest at
#
# $$
# \hat\beta = \begin{cases}
# y - \lambda/2 & \text{if } y \gt \lambda/2, \cr
# y + \lambda/2 & \text{if } y \lt -\lambda/2, \cr
# 0 & \text{if } \lvert y \rvert \le \lambda/2.
# \end{cases}
# $$
#
# Then try $-y$ and $\lambda/4$ in place of $y$, so as to see the other cases too.

# %% [markdown] tags=["solution"]
# The absolute value has no derivative at zero, so we take the two sides separately. On each side
# the objective $f$ is a parabola, and we complete its square:
#
# $$
# \begin{aligned}
# \beta \ge 0: \quad f(\beta) &= (y - \beta)^2 + \lambda\beta
# = \bigl(\beta - (y - \lambda/2)\bigr)^2 + \lambda y - \lambda^2/4, \cr
# \beta \le 0: \quad f(\beta) &= (y - \beta)^2 - \lambda\beta
# = \bigl(\beta - (y + \lambda/2)\bigr)^2 - \lambda y - \lambda^2/4.
# \end{aligned}
# $$
#
# The right-hand piece has its vertex at $y - \lambda/2$, and the left-hand piece at
# $y + \lambda/2$. A vertex counts only if it lies on its own side of zero. Otherwise that piece is
# lowest at $\beta = 0$, where the two pieces meet.
#
# - If $y \gt \lambda/2$, both vertices are positive. The left piece is lowest at $\beta = 0$, and
#   from there the right piece goes on falling to its vertex. So $\hat\beta = y - \lambda/2$.
# - If $y \lt -\lambda/2$, both vertices are negative, and we have the mirror image. So
#   $\hat\beta = y + \lambda/2$.
# - If $\lvert y \rvert \le \lambda/2$, then $y - \lambda/2 \le 0 \le y + \lambda/2$. Both pieces
#   are lowest where they meet, so $\hat\beta = 0$.
#
# This rule is called **soft thresholding**: move $y$ towards zero by $\lambda/2$, and stop if you
# get there.


# %% tags=["solution"]
def soft_threshold(y, amount):
    return y - np.clip(y, -amount, amount)


lasso_formula = soft_threshold(LASSO_Y, LASSO_LAMBDA / 2)

fig, ax = plt.subplots()
lasso_height = draw(ax, LASSO_Y, LASSO_LAMBDA, np.abs, lasso_formula)
fig.legend(loc="outside lower center", ncols=4)
show.figure("The lasso objective has a corner at zero, and the formula's β at its lowest point.")

# %% [markdown] tags=["solution"]
# The penalty is now a V, and the sum inherits its corner at zero. Here are the other two values of
# $y$.

# %% tags=["solution"]
cases = [LASSO_Y, -LASSO_Y, LASSO_LAMBDA / 4]
fig, panels = plt.subplots(1, 2, figsize=(7.5, 3.4))
for ax, y in zip(panels, cases[1:], strict=True):
    draw(ax, y, LASSO_LAMBDA, np.abs, soft_threshold(y, LASSO_LAMBDA / 2))
fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=4)
show.figure("Changing the sign of y mirrors the objective. A small y puts its minimum at zero.")

# %% [markdown] tags=["solution"]
# The left panel is the mirror image of the previous figure. In the right panel the minimum is the
# corner itself. At zero RSS has slope $-2y$, while the penalty rises with slope $\lambda$ whichever
# way we step. Unless $\lvert 2y \rvert \gt \lambda$, no step gains as much as it costs.

# %% tags=["solution"]
checked = pd.DataFrame(index=pd.Index([f"{y:g}" for y in cases], name="y"))
checked["Formula"] = [soft_threshold(y, LASSO_LAMBDA / 2) for y in cases]
checked["Search"] = [search(y, LASSO_LAMBDA, np.abs) for y in cases]
assert np.allclose(checked["Formula"], checked["Search"], rtol=0, atol=STEP)
show.table(checked, ".3f")

# %% tags=["answer"]
found = checked["Search"].tolist()
show.answer(rf"""
    The lasso moves $y$ towards zero by $\lambda/2$, and stops at zero. For $y = {LASSO_Y}$ and
    $\lambda = {LASSO_LAMBDA}$ that rule gives {lasso_formula:.3f}, where the objective is
    {lasso_height:.3f}. The lowest point of the plotted curve is at {found[0]:.3f}. For
    $y = {cases[1]:g}$ it is at {found[1]:.3f}, and for $y = {cases[2]:g}$ at {found[2]:.3f}, again
    as the rule says.
""")

# %% [markdown] tags=["solution"]
# ### Aside: the rules side by side
#
# So far we have fixed $y$. Now let it vary, and plot each estimate against it.
#
# Subset selection belongs in the same picture. Charge a flat price $\lambda$ for any
# $\beta \neq 0$. Keeping the predictor then costs $\lambda$, at $\beta = y$, and dropping it costs
# $y^2$. So we keep it, unshrunk, when $\lvert y \rvert \gt \sqrt\lambda$. This is **hard
# thresholding**.

# %% tags=["solution"]
lam = 4
rules = {
    "Ridge": (np.square, lambda y: y / (1 + lam)),
    "Lasso": (np.abs, lambda y: soft_threshold(y, lam / 2)),
    "Subset selection": (lambda beta: beta != 0, lambda y: y * (y**2 > lam)),
}
ys, tried = np.linspace(-5, 5, 1001), np.arange(-4.5, 5)

# %% tags=["solution"]
fig, panels = plt.subplots(1, 3, figsize=(7.5, 3.2), sharey=True)
for ax, (name, (penalty, rule)) in zip(panels, rules.items(), strict=True):
    searched = [search(y, lam, penalty) for y in tried]
    assert np.allclose(searched, rule(tried), rtol=0, atol=STEP)
    ax.plot(ys, ys, "--", color=plots.GREY, label="Least squares")
    ax.plot(ys, rule(ys), label=f"Formula, λ = {lam}")
    ax.plot(tried, searched, "o", color=plots.RED, label="Search")
    ax.set(title=name, xlabel="y", xticks=range(-4, 5, 2))
panels[0].set(ylabel="Estimate of β")
fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=3)
show.figure("Estimate against y: a flatter line, a line with a flat middle, and one with jumps.")

# %% [markdown] tags=["solution"]
# Ridge takes the same *fraction* off every estimate, so it changes the large ones most. The lasso
# takes off the same *amount*, which wipes out the small ones. Subset selection also wipes out the
# small ones, but it jumps: near the threshold, a tiny change in the data makes a large change in
# the estimate.

# %% [markdown] tags=["solution"]
# ### Aside: more than one coefficient
#
# These rules are not just a toy. Suppose that $p$ predictors on $n$ rows are uncorrelated, each
# with mean 0 and mean square 1, so that $X^\top X = nI$. Let $z$ be their least-squares slopes. The
# least-squares residual is orthogonal to every predictor, so Pythagoras gives
#
# $$
# \mathrm{RSS}(\beta) = \mathrm{RSS}(z) + \lVert X(z - \beta) \rVert^2
# = \mathrm{RSS}(z) + n \sum_{j=1}^{p} (z_j - \beta_j)^2.
# $$
#
# Add either penalty and divide by $n$. The problem falls apart into $p$ copies of ours, with $z_j$
# for $y$ and $\lambda/n$ for $\lambda$. We try it on eight rows and four uncorrelated columns of
# $\pm 1$, with $\lambda = 16$.

# %% tags=["solution"]
X = pd.DataFrame(hadamard(8)[:, 1:5], columns=["x1", "x2", "x3", "x4"])
response = np.array([9, -2, 6, -3, 12, 1, 7, 0])
n, lam = len(X), 16
z = islr6.least_squares(X, response).coef[X.columns]
slopes = pd.DataFrame({"Least squares": z})
for name, method in {"Ridge": islr6.ridge, "Lasso": islr6.lasso}.items():
    slopes[name] = method(X, response, [lam], units="book").at(lam).coef

assert np.allclose(slopes["Ridge"], z / (1 + lam / n))
assert np.allclose(slopes["Lasso"], soft_threshold(z, lam / (2 * n)))
show.table(slopes, ".3f")

# %% [markdown] tags=["solution"]
# The library's general solvers have done just what our rules say: ridge divides every slope by
# $1 + \lambda/n$, and the lasso soft-thresholds each at $\lambda/(2n)$.
#
# With correlated predictors the problem no longer falls apart. But hold all the slopes except one
# fixed, and subtract their part of the fit from the response. What is left is a problem in one
# coefficient, which soft thresholding solves. Going round the slopes in this way until they settle
# is *coordinate descent*, which is how R's glmnet fits the lasso.

# %% [markdown] tags=["solution"]
# ## Recap
#
# - Ridge multiplies the least-squares estimate by $1/(1 + \lambda)$. Its penalty is flat at zero,
#   so it never quite gets there.
# - The lasso moves the estimate towards zero by $\lambda/2$, but never past it. Its penalty has a
#   corner at zero, which holds on to every small estimate.
# - With uncorrelated, standardised predictors, the same rules apply to each slope separately, with
#   $\lambda/n$ in place of $\lambda$.
#
# [Exercise 7](ex07_bayesian_view.ipynb) finds both penalties again, as prior beliefs about $\beta$.
