# %% [markdown]
# # Exercise 1: three ways to choose a subset
#
# We have one data set with $p$ predictors, and three ways to pick $k$ of them for a least-squares
# fit with an intercept. Each judges a model by its residual sum of squares (RSS) on these rows.
#
# - **Best subset** tries every set of $k$ predictors and keeps the one with the lowest RSS.
# - **Forward stepwise** starts with none, and keeps adding the predictor that lowers RSS most.
# - **Backward stepwise** starts with all, and keeps dropping the one whose loss raises RSS least.
#
# So each method gives $p + 1$ models, of sizes $k = 0, 1, \dots, p$. You will work out what can be
# promised about them, and break every other promise with a counter-example. You need to know least
# squares, and the difference between training and test error. We assume that $n \gt p$ and that
# no predictor is a linear combination of the others and the intercept, so that all three methods
# can run.

# %% tags=["parameters"]
SEED = 1
N_DRAWS = 100

# %%
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

methods = {"Best subset": islr6.best_subset, "Forward": islr6.forward, "Backward": islr6.backward}

# %% [markdown]
# ## A data set small enough to search by eye
#
# In these six rows, $y$ is close to $x_1 + x_2$, and $x_3$ is a slightly faulty copy of $y$.

# %%
tiny = pd.DataFrame(
    {
        "x1": [0, 3, 0, 4, 2, 0],
        "x2": [1, 3, 1, 1, 4, 0],
        "x3": [1, 6, 0, 7, 5, 0],
        "y": [1, 6, 1, 6, 6, 0],
    },
    index=pd.RangeIndex(1, 7, name="Row"),
)
X, y = islr6.design(tiny, "y")
show.table(tiny, ".0f")

# %% [markdown]
# ## (a) The lowest training RSS
#
# Fix a size $k$. Which of the three models with $k$ predictors has the lowest RSS on the training
# rows? Check your answer on the six rows above.

# %% [markdown] tags=["solution"]
# Write $\mathrm{RSS}(S)$ for the training RSS of least squares on the set of predictors $S$, and
# $F_k$ and $B_k$ for the sets of size $k$ that forward and backward selection reach. Best subset
# takes the minimum over *all* sets of size $k$. $F_k$ and $B_k$ are two of those sets, so
#
# $$
# \min_{\lvert S \rvert = k} \mathrm{RSS}(S) \le \mathrm{RSS}(F_k)
# \quad \text{and} \quad
# \min_{\lvert S \rvert = k} \mathrm{RSS}(S) \le \mathrm{RSS}(B_k).
# $$
#
# That is a theorem: it holds for all data. It says "no higher", not "lower", and some ties are
# certain. At $k = 0$ and $k = p$ there is only one set to choose. Forward selection's first step
# tries every single predictor, so it ties with best subset at $k = 1$. Backward selection's first
# step tries every set that lacks one predictor, so it ties at $k = p - 1$.
#
# Three predictors have only eight subsets, so we can fit them all and see who chose which.

# %% tags=["solution"]
paths = {name: method(X, y) for name, method in methods.items()}
rows = {}
for k in range(4):
    for subset in map(list, combinations(X.columns, k)):
        choosers = [name for name, path in paths.items() if path.at(k).predictors == subset]
        rss = islr6.least_squares(X[subset], y).rss
        rows[k, ", ".join(subset) or "none"] = {"RSS": rss, "Chosen by": ", ".join(choosers)}
show.table(pd.DataFrame(rows.values(), pd.Index(rows).set_names(["Size", "Predictors"])))

# %% [markdown] tags=["solution"]
# Follow forward selection down the table. It takes $x_3$, the best single predictor, and can then
# reach only the pairs that contain $x_3$. It misses the best pair, $x_1$ and $x_2$.
#
# Now follow backward selection up. It drops $x_3$, which adds little once the other two are in,
# and can never take it back. It misses the best single predictor.

# %% tags=["answer"]
rss = pd.DataFrame({name: path.rss for name, path in paths.items()})
show.answer(f"""
    **Best subset**, for all data and every k, because it minimises RSS over a collection that
    includes both stepwise models. They can tie with it, but never beat it. Neither stepwise method
    always beats the other. On the six rows, forward beats backward at k = 1, with RSS
    {rss.loc[1, "Forward"]:.3f} against {rss.loc[1, "Backward"]:.3f}, and loses at k = 2, with
    {rss.loc[2, "Forward"]:.3f} against {rss.loc[2, "Backward"]:.3f}.
""")

# %% [markdown]
# ## (b) The lowest test RSS
#
# Which of the three models with $k$ predictors has the lowest RSS on new rows?
#
# To see what happens in practice, simulate. Take $n = 30$ rows of $p = 10$ standard normal
# predictors, where $x_i$ and $x_j$ have correlation $0.7^{\lvert i - j \rvert}$, and let
# $y = x_1 - x_2 + x_3 - x_4 + \varepsilon$. Try quiet noise, $\sigma = 0.5$, and loud noise,
# $\sigma = 3$. For each, start a stream at `SEED` and draw `N_DRAWS` training sets: first a
# matrix of normals, filled by column and multiplied by the upper Cholesky factor of the
# correlations, then the noise. At the true size, $k = 4$, how often does best subset have a lower
# expected test MSE than forward selection, and how often a higher one?

# %% [markdown] tags=["solution"]
# The argument of (a) does not carry over. Best subset minimised the RSS of the training rows, and
# nothing has been minimised on the test rows.
#
# In fact no method can have a guarantee. If two fitted models differ, there is some input at which
# their predictions differ. A test row there whose response equals the first prediction makes the
# first model the winner, and one whose response equals the second makes it the loser.
#
# So we can ask only what is *likely*, and two forces pull against each other. A wider search is
# more likely to find predictors that work only as a team. It also has more chances to find a set
# that happens to fit the training noise.
#
# In a simulation we know the truth, so we need no test rows. A new row has
# $y = x^\top\beta + \varepsilon$, where $x$ has mean 0 and covariance $\Sigma$. A fitted model
# misses it by $\varepsilon - \hat\beta_0 - x^\top(\hat\beta - \beta)$. Hold the model fixed, so
# that only $\varepsilon$ and $x$ are random. They are independent with mean 0, so the cross terms
# of the square average to 0, and the model's expected test MSE is
#
# $$
# \sigma^2 + \hat\beta_0^2 + (\hat\beta - \beta)^\top \Sigma (\hat\beta - \beta).
# $$

# %% tags=["solution"]
n, p = 30, 10
beta = np.array([1, -1, 1, -1, 0, 0, 0, 0, 0, 0])
covariance = 0.7 ** np.abs(np.subtract.outer(range(p), range(p)))


def expected_mse(path: islr6.ModelPath, sigma: float) -> np.ndarray:
    coef = path.coef.to_numpy()
    miss = coef[:, 1:] - beta
    return sigma**2 + coef[:, 0] ** 2 + (miss @ covariance * miss).sum(axis=1)


# %% tags=["solution"]
def simulate(sigma: float) -> pd.DataFrame:
    """Expected test MSE, with a row for each draw and size, and a column for each method."""
    stream, draws = Stream(SEED), []
    for _ in range(N_DRAWS):
        X = stream.rnorm(n * p).reshape((n, p), order="F") @ np.linalg.cholesky(covariance).T
        y = X @ beta + stream.rnorm(n, sd=sigma)
        draws.append(np.column_stack([expected_mse(fit(X, y), sigma) for fit in methods.values()]))
    index = pd.MultiIndex.from_product([range(N_DRAWS), range(p + 1)], names=["draw", "size"])
    return pd.DataFrame(np.vstack(draws), index, list(methods))


errors = {"Quiet noise": simulate(0.5), "Loud noise": simulate(3)}

# %% tags=["solution"]
fig, panels = plt.subplots(1, 2, figsize=(7.5, 3.4))
for ax, (noise, mse) in zip(panels, errors.items(), strict=True):
    mean = mse.groupby("size").mean()
    excess = 100 * (mean[["Forward", "Backward"]].div(mean["Best subset"], axis=0) - 1)
    plots.curves(excess, "Test MSE above best subset's (%)", ax=ax, mark_best=False)
    ax.axhline(0, color=plots.INK, linewidth=0.8)
    ax.set_title(noise)
panels[1].get_legend().remove()
show.figure("Mean test MSE of each stepwise method relative to best subset, by size and noise.")

# %% [markdown] tags=["solution"]
# Above the zero line best subset predicts better on average, and below it the stepwise method does.
# Every curve starts and ends at zero, where there is only one model to choose. Note that each panel
# has its own scale.
#
# Under quiet noise the signal is clear, and a search can be rewarded. Neighbouring predictors are
# positively correlated but have opposite slopes, so each looks weak alone, and forward selection
# can be led astray. Under loud noise there is little to find, and a harder search has mostly noise
# to fit.
#
# Those are averages. Next we count single contests at $k = 4$. Where two methods choose the same
# model their errors agree, so we set those cases apart.


# %% tags=["solution"]
def contests(mse: pd.DataFrame) -> pd.DataFrame:
    """How often best subset beats, matches and loses to each stepwise method."""
    ratio = mse[["Forward", "Backward"]].div(mse["Best subset"], axis=0)
    wins, losses = (ratio > 1 + 1e-9).sum(), (ratio < 1 - 1e-9).sum()
    same = len(mse) - wins - losses
    return pd.DataFrame({"Same model": same, "Best subset wins": wins, "Best subset loses": losses})


record = pd.concat({noise: contests(mse.xs(4, level="size")) for noise, mse in errors.items()})
show.table(record.rename_axis(["Setting", "Against"]))

# %% tags=["answer"]
_, quiet_wins, quiet_losses = record.loc[("Quiet noise", "Forward")]
_, loud_wins, loud_losses = record.loc[("Loud noise", "Forward")]
show.answer(f"""
    **Any of the three can be lowest.** Best subset's guarantee covers the training rows only. Its
    wider search can find real structure that a greedy one misses, and it can also fit more noise.
    Against forward selection at k = 4, it wins {quiet_wins} and loses {quiet_losses} of the
    {N_DRAWS} draws under quiet noise. Under loud noise it wins {loud_wins} and loses {loud_losses}.
    In the other draws the two choose the same model.
""")

# %% [markdown] tags=["solution"]
# ### Trap: "best subset wins on test data too"
#
# It is tempting to argue that best subset looks at more models, so it must, or at least usually
# will, predict best. Try that on real data. We split the `Hitters` salary data in half 40 times,
# run the three searches on one half, and score every size on the other. Each size in each split is
# one contest.

# %% tags=["solution"]
players, salary = islr6.design(islr6.load("Hitters").dropna(), "Salary")
stream, splits = Stream(1), []
for _ in range(40):
    train, test = stream.split(len(players), len(players) // 2)
    fitting = players.iloc[train], salary.iloc[train]
    scoring = players.iloc[test], salary.iloc[test]
    splits.append(pd.DataFrame({name: f(*fitting).mse(*scoring) for name, f in methods.items()}))
on_hitters = contests(pd.concat(splits))

# %% tags=["solution"]
show.table(on_hitters.rename_axis("Against"))
won = on_hitters["Best subset wins"] / on_hitters.drop(columns="Same model").sum(axis=1)
show.say(f"""
    Wherever the models differ, best subset has the lower training RSS. On the held-out half it
    wins {won["Forward"]:.1%} of those contests against forward selection, and
    {won["Backward"]:.1%} against backward selection.
""")

# %% [markdown] tags=["solution"]
# The splits share players, and neighbouring sizes share predictors, so these contests are not
# independent trials. They are enough to show that a better fit is no promise of a better
# prediction. To choose between the methods on your own data, cross-validate them.

# %% [markdown]
# ## (c) Which models are nested?
#
# True or false? For all data and every $k$, each predictor of the first model is also in the
# second. Prove the true statements, and give a counter-example to each false one.
#
# | | The model of size $k$ from | lies inside the model of size $k + 1$ from |
# |---|---|---|
# | i | forward stepwise | forward stepwise |
# | ii | backward stepwise | backward stepwise |
# | iii | backward stepwise | forward stepwise |
# | iv | forward stepwise | backward stepwise |
# | v | best subset | best subset |

# %% [markdown] tags=["solution"]
# **i is true.** Forward selection makes $F_{k+1}$ by adding one predictor to $F_k$ and removing
# none. So $F_k \subset F_{k+1}$.
#
# **ii is true.** Backward selection makes $B_k$ by removing one predictor from $B_{k+1}$ and adding
# none. So $B_k \subset B_{k+1}$.
#
# Both proofs use the fact that one model is *built from* the other. In iii and iv the two models
# come from separate walks, and in v best subset starts afresh at each size. That makes us suspect
# these three, but to refute a statement about all data we need data on which it fails. The six
# rows break all three at $k = 1$, as you can confirm from the table in (a).

# %% tags=["solution"]
claims = {
    "i": ("Forward", "Forward"),
    "ii": ("Backward", "Backward"),
    "iii": ("Backward", "Forward"),
    "iv": ("Forward", "Backward"),
    "v": ("Best subset", "Best subset"),
}


def nesting(paths: dict[str, islr6.ModelPath], k: int) -> pd.DataFrame:
    rows = {}
    for claim, (first, second) in claims.items():
        small, large = paths[first].at(k).predictors, paths[second].at(k + 1).predictors
        rows[claim] = [first, ", ".join(small), second, ", ".join(large), set(small) <= set(large)]
    columns = ["First method", f"Size {k}", "Second method", f"Size {k + 1}", "Nested"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns)


show.table(nesting(paths, 1))

# %% [markdown] tags=["solution"]
# Those rows were made for the purpose, but the same thing happens in ordinary data. Here are the
# models of sizes 2 and 3 for the fuel economy of the 32 cars in `mtcars`.

# %% tags=["solution"]
cars, mpg = islr6.design(islr6.load("mtcars"), "mpg")
show.table(nesting({name: method(cars, mpg) for name, method in methods.items()}, 2))

# %% tags=["answer"]
one = {name: show.names(path.at(1).predictors) for name, path in paths.items()}
two = {name: show.names(path.at(2).predictors) for name, path in paths.items()}
show.answer(f"""
    i and ii hold by construction. The six rows refute the rest at k = 1.

    - **i. True.** A forward step only adds a predictor.
    - **ii. True.** A backward step only removes one.
    - **iii. False.** Backward keeps {one["Backward"]}, but forward's pair is {two["Forward"]}.
    - **iv. False.** Forward takes {one["Forward"]}, but backward's pair is {two["Backward"]}.
    - **v. False.** The best single predictor is {one["Best subset"]}, but the best pair is
      {two["Best subset"]}.
""")

# %% [markdown]
# ## The price of the guarantee
#
# How many models does each method compare on its way through all the sizes? Give formulas, and
# their values at $p = 20$.

# %% [markdown] tags=["solution"]
# For best subset, each predictor is either in or out, which makes $2^p$ models.
#
# Forward selection begins with one model, the intercept alone. With $k$ predictors in, it tries
# each of the $p - k$ that are still out. In all that is
#
# $$
# 1 + \sum_{k=0}^{p-1} (p - k) = 1 + \big(p + (p - 1) + \dots + 1\big) = 1 + \frac{p(p+1)}{2}.
# $$
#
# Backward selection begins with one model, the full one. With $k$ predictors in, it tries dropping
# each of the $k$. Summing from $k = p$ down to 1 gives the same total.

# %% tags=["solution"]
widths = pd.Index([2, 3, 10, 20, 40], name="p")
counts = pd.DataFrame(
    {"Best subset": 2**widths, "Either stepwise method": 1 + widths * (widths + 1) // 2}, widths
)
show.table(counts)

# %% [markdown] tags=["solution"]
# At $p = 2$ a stepwise search sees every model. At $p = 3$ it misses just one, and our
# counter-examples live in that gap. From there on, each new predictor doubles the work of an
# exhaustive search. (`best_subset` skips most of it, by proving that whole families of subsets
# cannot win.)

# %% tags=["answer"]
show.answer(f"""
    Best subset compares 2ᵖ models, and each stepwise method 1 + p(p + 1)/2. At p = 20 that is
    {counts.loc[20, "Best subset"]:,} against {counts.loc[20, "Either stepwise method"]:,}.
""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# - At each size, no method has a lower training RSS than best subset. That is a theorem.
# - There is no such theorem for test RSS. A wider search tends to pay when the signal is clear, and
#   to cost when it is not.
# - Each stepwise path is nested within itself. The two paths need not agree with each other, and
#   the best subsets need not be nested.
#
# [The subset selection lab](../labs/hitters_subsets.ipynb) goes on to choose the size $k$.
# [Exercise 2](ex02_flexibility.ipynb) explains why a method that fits less well can predict better.
