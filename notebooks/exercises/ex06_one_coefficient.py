# %% [markdown]
# # Exercise 6: one coefficient
#
# What does each penalty do to a coefficient? We can see it in the smallest regression of all: one
# row, one predictor whose value is $x = 1$, and no intercept. The residual sum of squares (RSS) is
# then $(y - \beta)^2$, and least squares gives $\hat\beta = y$. This is the book's special case of
# equations (6.12) to (6.15), with $p = 1$.
#
# You need the definitions of [ridge and the lasso](../labs/hitters_shrinkage.ipynb).

# %% [markdown]
# ## Set-up
#
# The book lets you choose $y$ and $\lambda$. So that we can compare results, use those below.
# `betas` is a fine grid of values of $\beta$ to plot against.
#
# Throughout, $\lambda$ is in **the book's units**: it multiplies a penalty that is added to the RSS
# itself. Software such as R's glmnet weighs the two differently, and so gives the same fit
# [another number](../../docs/summary.md#the-units-of-λ).

# %% tags=["parameters"]
RIDGE_Y = 3
RIDGE_LAMBDA = 2
LASSO_Y = 5
LASSO_LAMBDA = 4

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from islr6 import plots, show
from islr6.plots import moving

plots.use_theme()

limit = int(max(abs(RIDGE_Y), abs(LASSO_Y), LASSO_LAMBDA / 4, 3)) + 2
betas = np.arange(-1000 * limit, 1000 * limit + 1) / 1000

# %% [markdown]
# ## (a) The ridge objective
#
# Ridge minimises the objective $(y - \beta)^2 + \lambda\beta^2$, which is (6.12). Plot this against
# $\beta$ for `RIDGE_Y` and `RIDGE_LAMBDA`. Confirm that its lowest point is given by (6.14),
#
# $$
# \hat\beta = \frac{y}{1 + \lambda}.
# $$

# %% [markdown] tags=["solution"]
# RSS pulls $\beta$ towards $y$, and the penalty pulls it towards zero. Their sum is lowest in
# between, where the two pulls balance. We work out the objective at every point of the grid, and
# compare its lowest point with the formula.

# %% tags=["solution"]
objective = (RIDGE_Y - betas) ** 2 + RIDGE_LAMBDA * betas**2
ridge_lowest = betas[objective.argmin()]
ridge_formula = RIDGE_Y / (1 + RIDGE_LAMBDA)

assert abs(ridge_lowest - ridge_formula) <= 0.001


# %% tags=["solution", "hide-input"]
def draw(ax, y, lam, penalty, formula):
    beta = np.linspace(min(y, 0) - 2, max(y, 0) + 2, 901)
    ax.plot(beta, (y - beta) ** 2, "--", color=plots.GREEN, label="RSS")
    ax.plot(beta, lam * penalty(beta), ":", color=plots.ORANGE, label="Penalty")
    ax.plot(beta, (y - beta) ** 2 + lam * penalty(beta), color=plots.BLUE, label="Their sum")
    height = (y - formula) ** 2 + lam * penalty(formula)
    ax.plot(formula, height, "o", color=plots.RED, markersize=7, label="The formula's β")
    ax.set(title=f"y = {y:g}, λ = {lam:g}".replace("-", "−"), xlabel="β", ylabel="Objective")


fig, ax = plt.subplots()
draw(ax, RIDGE_Y, RIDGE_LAMBDA, np.square, ridge_formula)
fig.legend(loc="outside lower center", ncols=4)
show.figure("The ridge objective is a parabola, with the formula's β at its lowest point.")

# %% [markdown] tags=["solution"]
# The dot is where the formula says, and it sits at the bottom of the solid curve. Notice that the
# penalty is flat at zero, so it has no pull there at all. That is why ridge never gets all the way
# to zero, unless $y$ is zero itself.
#
# Calculus agrees. The objective is a parabola, and its derivative $-2(y - \beta) + 2\lambda\beta$
# is zero at $\beta = y/(1 + \lambda)$.

# %% part="6a" tags=["answer"]
show.answer(f"""
    The plot confirms the formula: ridge divides the least-squares estimate by 1 + λ. For
    y = {RIDGE_Y} and λ = {RIDGE_LAMBDA} (the book's units), the curve is lowest
    at {ridge_lowest:.3f}, and the formula gives {ridge_formula:.3f}. The objective there
    is {objective.min():.3f}.
""")

# %% [markdown]
# ## (b) The lasso objective
#
# The lasso minimises $(y - \beta)^2 + \lambda\lvert\beta\rvert$, which is (6.13). Plot this against
# $\beta$ for `LASSO_Y` and `LASSO_LAMBDA`. Confirm that its lowest point is given by (6.15),
#
# $$
# \hat\beta = \begin{cases}
# y - \lambda/2 & \text{if } y \gt \lambda/2, \cr
# y + \lambda/2 & \text{if } y \lt -\lambda/2, \cr
# 0 & \text{if } \lvert y \rvert \le \lambda/2.
# \end{cases}
# $$
#
# To see the other cases, plot it twice more: with the sign of $y$ changed, and with the small value
# $y = \lambda/4$.

# %% [markdown] tags=["solution"]
# The lasso's penalty is a V, which pulls towards zero with the same strength $\lambda$ however
# small $\beta$ is. RSS pulls towards $y$ with strength $2\lvert y - \beta \rvert$. The two balance
# at a distance of $\lambda/2$ from $y$. If $y$ is nearer to zero than that, RSS cannot pull $\beta$
# away from zero at all.
#
# The rule is called **soft thresholding**: move $y$ towards zero by $\lambda/2$, and stop if you
# get there.


# %% tags=["solution"]
def soft_threshold(y, amount):
    return np.sign(y) * np.maximum(np.abs(y) - amount, 0)


cases = pd.DataFrame(index=pd.Index([LASSO_Y, -LASSO_Y, LASSO_LAMBDA / 4], name="y"))
objectives = [(y - betas) ** 2 + LASSO_LAMBDA * np.abs(betas) for y in cases.index]
cases["Lowest point"] = [betas[objective.argmin()] for objective in objectives]
cases["Formula"] = soft_threshold(cases.index, LASSO_LAMBDA / 2)

assert np.allclose(cases["Lowest point"], cases["Formula"], atol=0.001)

# %% tags=["solution", "hide-input"]
fig, panels = plt.subplots(1, 3, figsize=(7.5, 3.4))
for ax, (y, formula) in zip(panels, cases["Formula"].items(), strict=True):
    draw(ax, y, LASSO_LAMBDA, np.abs, formula)
    ax.locator_params(steps=[1, 2, 5, 10], nbins=6)
fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=4)
show.figure("The lasso objective for three values of y. For the small one its minimum is at zero.")
show.table(cases, ".3f")

# %% [markdown] tags=["solution"]
# The solid curve inherits the penalty's corner at zero. The middle panel is the mirror image of the
# left one. In the right panel $y$ is small, and the lowest point is the corner itself.
#
# Calculus agrees, if we take each side of the corner separately. For $\beta \gt 0$ the derivative
# is $-2(y - \beta) + \lambda$. That is zero at $y - \lambda/2$, which lies on this side only if
# $y \gt \lambda/2$. In the same way, the other side gives $y + \lambda/2$ if $y \lt -\lambda/2$.
# For any $y$ in between, the curve rises on both sides of the corner.

# %% part="6b" tags=["answer"]
lowest = cases["Lowest point"].tolist()
show.answer(f"""
    The plots confirm the formula: the lasso moves the least-squares estimate towards zero by λ/2,
    and stops at zero. For y = {LASSO_Y} and λ = {LASSO_LAMBDA} (the book's units), the curve is
    lowest at {lowest[0]:.3f}. For −y it is lowest at {lowest[1]:.3f}, and for the small y
    at exactly {lowest[2]:g}.
""")

# %% [markdown] tags=["solution"]
# ### Aside: the two objectives in motion
#
# Here are the two objectives side by side, for any $y$ and $\lambda$. A dot marks each minimum.
#
# **Move $y$ slowly through zero, and watch the lasso's dot stick there while ridge's slides past.
# Then raise $\lambda$, and try again.**

# %% tags=["solution", "hide-input"]
settings = pd.MultiIndex.from_product([np.arange(-16, 17) / 4, np.arange(7)], names=["y", "lam"])
minima = pd.DataFrame(index=settings)
ys, lams = settings.to_frame().to_numpy().T
minima["ridge"] = ys / (1 + lams)
minima["lasso"] = soft_threshold(ys, lams / 2)

places = pd.DataFrame({"beta": np.arange(-50, 51) / 10})
panels = []
for name, title, penalty, colour in [
    ("ridge", "Ridge: (y − β)² + λβ²", "{}**2", plots.GREEN),
    ("lasso", "The lasso: (y − β)² + λ|β|", "abs({})", plots.BLUE),
]:
    curve, lowest = (f"(y - {b})**2 + lam * {penalty.format(b)}" for b in ("beta", name))
    panel = moving.Panel(title, moving.Axis("β", -5, 5), moving.Axis("Objective", -3, 22))
    panel.line("beta", "(y - beta)**2", places, plots.GREY, width=1.5, dashed=True)
    panel.line("beta", curve, places, colour, width=2.8)
    panel.segments((name, 0), (name, lowest), colour=colour)
    panel.label("y", "y", -0.2, side="below")
    panel.dots(name, lowest, colour=colour, size=12)
    panels.append(panel)

moving.figure(
    panels,
    minima,
    controls={"y": "Response y", "lam": "Penalty λ"},
    start={"y": 1.5, "lam": 4},
    readout="With y = {y:g} and λ = {lam} (the book's units), ridge gives {ridge:z.2f} and the "
    "lasso gives {lasso:zg}.",
    alt="""The two objectives against β. Ridge's is a smooth parabola, lowest between zero and y.
        The lasso's has a sharp corner at zero, which is its lowest point while y is small.""",
)

# %% [markdown] tags=["solution"]
# The dashed curve is RSS alone, which is lowest at $y$. Ridge's objective is smooth, so its minimum
# follows every move of $y$. The lasso's has a corner at zero, and the minimum stays in that
# corner for as long as $\lvert y \rvert \le \lambda/2$. A larger $\lambda$ makes the corner
# sharper, so it takes a larger $y$ to pull the estimate out.

# %% [markdown] tags=["solution"]
# ### Aside: three rules side by side
#
# Subset selection belongs in the same picture. Charge a flat price $\lambda$ for any
# $\beta \neq 0$. Keeping the predictor then costs $\lambda$, at $\beta = y$, and dropping it costs
# $y^2$. So we keep it, unshrunk, when $\lvert y \rvert \gt \sqrt\lambda$. This is **hard
# thresholding**. Here is each estimate against $y$, at $\lambda = 4$.

# %% tags=["solution", "hide-input"]
ys = np.linspace(-5, 5, 1001)
rules = {"Ridge": ys / 5, "Lasso": soft_threshold(ys, 2), "Subset selection": ys * (ys**2 > 4)}
fig, panels = plt.subplots(1, 3, figsize=(7.5, 3.2), sharey=True)
for ax, (name, estimates) in zip(panels, rules.items(), strict=True):
    ax.plot(ys, ys, "--", color=plots.GREY, label="Least squares")
    jumps = np.abs(np.diff(estimates, prepend=estimates[0])) > 1
    ax.plot(ys, np.where(jumps, np.nan, estimates), label="With the penalty")
    ax.set(title=name, xlabel="y", xticks=range(-4, 5, 2))
panels[0].set(ylabel="Estimate of β")
fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=2)
show.figure("Estimate against y: a flatter line, a line with a flat middle, and one with jumps.")

# %% [markdown] tags=["solution"]
# Ridge takes the same *fraction* off every estimate, so it changes the large ones most. The lasso
# takes off the same *amount*, which wipes out the small ones. Subset selection also wipes out the
# small ones, but it jumps: near the threshold, a tiny change in the data makes a large change in
# the estimate.

# %% [markdown] tags=["solution"]
# ## Recap
#
# - Ridge multiplies the least-squares estimate by $1/(1 + \lambda)$. Its penalty is flat at zero,
#   so it never quite gets there.
# - The lasso moves the estimate towards zero by $\lambda/2$, but never past it. Its penalty has a
#   corner at zero, which holds on to every small estimate.
# - Software fits the lasso by applying this rule to one slope after another, as the
#   [shrinkage lab](../labs/hitters_shrinkage.ipynb) shows.
#
# [Exercise 7](ex07_bayesian_view.ipynb) finds both penalties again, as prior beliefs about $\beta$.
