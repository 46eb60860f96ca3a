# %% [markdown]
# # Exercise 1: three ways to choose a subset
#
# We have one data set with $p$ predictors, and three ways to pick $k$ of them for a least-squares
# fit. Each judges a model by its residual sum of squares (RSS) on the training rows.
#
# - **Best subset** tries every set of $k$ predictors, and keeps the one with the lowest RSS.
# - **Forward stepwise** starts with none, and keeps adding the predictor that lowers the RSS most.
# - **Backward stepwise** starts with all, and keeps dropping the one that is missed least.
#
# So each method gives one model of each size, from 0 to $p$. What can we promise about them?

# %% [markdown]
# ## Set-up
#
# You can answer every part by reasoning. To try your ideas out, the set-up makes `X` and `y` from
# six rows, which have so few predictors that you can fit every subset. For real data, `players` and
# `salary` are the predictors and response of `Hitters`, and `train` and `test` divide their rows at
# random into two halves.

# %% tags=["parameters"]
SEED = 1
N_DRAWS = 100

# %%
from itertools import combinations, pairwise

import matplotlib.pyplot as plt
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

players, salary = islr6.design(islr6.load("Hitters").dropna(), "Salary")
n, p = players.shape
train, test = Stream(SEED).split(n, n // 2)

six_rows = pd.DataFrame(
    {
        "x1": [0, 3, 0, 4, 2, 0],
        "x2": [1, 3, 1, 1, 4, 0],
        "x3": [1, 6, 0, 7, 5, 0],
        "y": [1, 6, 1, 6, 6, 0],
    },
    index=pd.RangeIndex(1, 7, name="Row"),
)
X, y = islr6.design(six_rows, "y")
show.table(six_rows)

# %% [markdown]
# ## (a) The lowest training RSS
#
# Fix a size $k$. Which of the three models of that size has the lowest training RSS, and why?

# %% [markdown] tags=["solution"]
# Best subset looks at every model of size $k$, and that includes the two that the stepwise methods
# end up with. So they can tie with it, but they can never beat it.
#
# The six rows show how a stepwise method falls behind. In them, $y$ is close to $x_1 + x_2$, and
# $x_3$ is a slightly faulty copy of $y$.

# %% tags=["solution"]
methods = {"Best subset": islr6.best_subset, "Forward": islr6.forward, "Backward": islr6.backward}
paths = {name: method(X, y) for name, method in methods.items()}
rss = pd.DataFrame({name: path.rss for name, path in paths.items()})

# %% tags=["solution", "hide-input"]
fig, ax = plt.subplots(figsize=(7.5, 4))
for k in range(4):
    for subset in map(list, combinations(X.columns, k)):
        spot = k, islr6.least_squares(X[subset], y).rss
        ax.plot(*spot, "o", color=plots.INK)
        offset = (-26, -16) if subset == ["x3"] else (12, 6)  # clear of the arrows
        ax.annotate(", ".join(subset) or "none", spot, offset, textcoords="offset points")
ax.plot(rss["Best subset"], "o", ms=15, mfc="none", mec=plots.RED, mew=1.6)
ax.text(0, 0.15, "Rings: best subset", color=plots.RED)
for name, colour, order in ("Forward", plots.BLUE, 1), ("Backward", plots.GREEN, -1):
    arrow = {"arrowstyle": "-|>", "color": colour, "lw": 1.8, "shrinkA": 9, "shrinkB": 9}
    for start, end in pairwise(list(rss[name].items())[::order]):
        ax.annotate("", end, start, arrowprops=arrow)
    ax.text(0, 0.35 if order > 0 else 0.23, f"{name} steps", color=colour)
ax.set(xlabel="Number of predictors, k", ylabel="Training RSS (log scale)", yscale="log")
ax.set(xticks=range(4), xlim=(-0.2, 3.6), ylim=(0.08, 90))
ax.set_yticks([0.1, 1, 10], ["0.1", "1", "10"])
show.figure("""The RSS of all eight subsets, by size. Best subset has the lowest of each size.
    Forward goes through x3 and then x2, x3. Backward goes through x1, x2 and then x1.""")

# %% [markdown] tags=["solution"]
# Each dot is one subset, and best subset takes the lowest dot of each size. Forward stepwise takes
# $x_3$ first and can never give it back, so it misses the best pair. Backward stepwise drops $x_3$
# first, because it adds little to the other two, and so it misses the best single predictor.

# %% part="1a" tags=["answer"]
show.answer(f"""
    **Best subset**, for any data and any k. It takes the lowest RSS of all the models of that size,
    so a stepwise method can at most tie with it. On the six rows, the best pair has an RSS of
    {rss.loc[2, "Best subset"]:.3f}, and forward's pair has {rss.loc[2, "Forward"]:.3f}.
""")

# %% [markdown]
# ## (b) The lowest test RSS
#
# Which of the three models of size $k$ has the lowest RSS on new rows, and why?

# %% [markdown] tags=["solution"]
# The argument of (a) does not carry over, because no method has seen the test rows. A wider search
# has more chances to find the predictors that really matter. It also has more chances to find a set
# that happens to fit the training noise, and that set will do badly on new rows.
#
# We try it on `Hitters`. The mean squared error (MSE) is the RSS divided by the number of rows, so
# it ranks the models in the same order.

# %% tags=["solution"]
train_mse, test_mse = pd.DataFrame(), pd.DataFrame()
for name, method in methods.items():
    path = method(players.iloc[train], salary.iloc[train])
    train_mse[name] = path.mse(players.iloc[train], salary.iloc[train])
    test_mse[name] = path.mse(players.iloc[test], salary.iloc[test])

# %% tags=["solution", "hide-input"]
fig, panels = plt.subplots(1, 2, figsize=(7.5, 3.4), sharey=True)
looks = {"Best subset": (plots.RED, "-o"), "Forward": (plots.BLUE, "--")}
looks["Backward"] = plots.GREEN, "-."
for ax, (title, mse) in zip(panels, [("Training", train_mse), ("Test", test_mse)], strict=True):
    for name, (colour, style) in looks.items():
        ax.plot(mse[name].drop(0), style, color=colour, ms=3.5, label=name)
    ax.set(title=f"{title} half", xlabel="Number of predictors, k", xticks=range(1, p + 1, 3))
panels[0].set_ylabel("MSE (thousands of dollars, squared)")
panels[0].yaxis.set_major_formatter("{x:,.0f}")
panels[0].legend()
show.figure("""The MSE of the three methods by size. On the training half, best subset is never
    above the others. On the test half it has no such guarantee.""")

# %% [markdown] tags=["solution"]
# On the left, best subset is never above the others, as (a) promised. On the right, nothing keeps
# the curves in that order. Where two of them coincide, the methods chose the same predictors.

# %% part="1b" tags=["answer"]
beaten = test_mse.min(axis=1) < test_mse["Best subset"] * (1 - 1e-9)
show.answer(f"""
    **We cannot tell: any of the three can be lowest.** Best subset's guarantee covers only the
    training rows, and its wider search may just have fitted more of their noise. On this split of
    `Hitters`, a stepwise method beats it at {beaten.sum()} of the sizes from 1 to {p}.
""")

# %% [markdown] tags=["solution"]
# ### Trap: "best subset wins on test data too"
#
# It is tempting to say that best subset sees more models, so it will at least nearly always predict
# best. One split cannot settle that, so we repeat the experiment on many. Each size in each split
# is one contest, and its `gaps` are positive where best subset has the lower test error.

# %% tags=["solution"]
stream, splits = Stream(1), []
for _ in range(N_DRAWS):
    fit, held = stream.split(n, n // 2)
    errors = pd.DataFrame()
    for name, method in methods.items():
        path = method(players.iloc[fit], salary.iloc[fit])
        errors[name] = path.mse(players.iloc[held], salary.iloc[held]).drop(0)
    splits.append(errors)

contests = pd.concat(splits)
gaps = contests[["Forward", "Backward"]].sub(contests["Best subset"], axis=0).round(3)

# %% tags=["solution", "hide-input"]
record = {"Best subset wins": gaps > 0, "It loses": gaps < 0, "Same model": gaps == 0}
record = pd.DataFrame({outcome: happened.sum() for outcome, happened in record.items()})
show.table(record.rename_axis("Against"))
lost = record["It loses"] / (gaps != 0).sum()
show.say(f"""
    Best subset often loses. Where the models differ in these {N_DRAWS} splits, it loses
    {lost["Forward"]:.1%} of its contests with forward stepwise, and {lost["Backward"]:.1%} of those
    with backward stepwise.
""")

# %% [markdown] tags=["solution"]
# It had the lower training RSS in every contest that it lost. These shares belong to one set of
# players, so do not take them as a ranking. On your own data, cross-validate the methods.

# %% [markdown]
# ## (c) Which models are nested?
#
# One model is **nested** in another if all its predictors are in the other too. Is each of these
# statements true or false? To be true, it must hold for any data and any $k$.
#
# | | The model of size $k$ from | is nested in the model of size $k + 1$ from |
# |---|---|---|
# | i | forward stepwise | forward stepwise |
# | ii | backward stepwise | backward stepwise |
# | iii | backward stepwise | forward stepwise |
# | iv | forward stepwise | backward stepwise |
# | v | best subset | best subset |

# %% [markdown] tags=["solution"]
# Ask whether one model is built from the other. A forward step adds one predictor and keeps the
# rest, and a backward step removes one and keeps the rest. That settles i and ii.
#
# In iii and iv the models come from two separate searches, and in v best subset starts afresh at
# each size. Nothing ties those models together. One counter-example is enough to make a statement
# false, and the six rows give us all three.

# %% tags=["solution"]
singles = {name: path.at(1).predictors for name, path in paths.items()}
pairs = {name: path.at(2).predictors for name, path in paths.items()}

# %% tags=["solution", "hide-input"]
show.table(pd.DataFrame({"Size 1": singles, "Size 2": pairs}).map(", ".join))

# %% [markdown] tags=["solution"]
# Those rows were made for the purpose, but real data do it too. Here are the models of sizes 2 and
# 3 for the fuel economy of the cars in `mtcars`. They break the same three statements.

# %% tags=["solution", "hide-input"]
cars, mpg = islr6.design(islr6.load("mtcars"), "mpg")
on_cars = pd.Series({name: method(cars, mpg) for name, method in methods.items()})
chosen = {f"Size {k}": [", ".join(path.at(k).predictors) for path in on_cars] for k in (2, 3)}
show.table(pd.DataFrame(chosen, on_cars.index))

# %% part="1c" tags=["answer"]
one = {name: show.names(predictors) for name, predictors in singles.items()}
two = {name: show.names(predictors) for name, predictors in pairs.items()}
show.answer(f"""
    **Only i and ii are true.** The six rows refute the others at k = 1.

    - **i. True.** A forward step only adds a predictor.
    - **ii. True.** A backward step only removes one.
    - **iii. False.** Backward keeps {one["Backward"]}, but forward's pair is {two["Forward"]}.
    - **iv. False.** Forward takes {one["Forward"]}, but backward's pair is {two["Backward"]}.
    - **v. False.** The best single predictor is {one["Best subset"]}, but the best pair is
      {two["Best subset"]}.
""")

# %% [markdown]
# ## (d) Counting the models
#
# The book stops at (c), but one more question is worth asking. How many models does each method
# compare on its way through all the sizes? Count the model that it starts from, and give the
# numbers for $p = 20$.

# %% [markdown] tags=["solution"]
# For best subset each predictor is either in or out, which makes $2^p$ models.
#
# Forward stepwise starts from one model. It has $p$ predictors to try at its first step, $p - 1$ at
# its second, and so on. Backward stepwise has just as many to try dropping. Each of them compares
#
# $$
# 1 + p + (p - 1) + \dots + 1 = 1 + \frac{p(p+1)}{2}.
# $$

# %% tags=["solution"]
sizes = pd.Index([3, 10, 20, 40], name="p")
counts = pd.DataFrame({"Best subset": 2**sizes, "Stepwise": 1 + sizes * (sizes + 1) // 2}, sizes)

show.table(counts)

# %% part="1d" tags=["answer"]
show.answer(f"""
    Best subset compares far more: 2ᵖ models, where each stepwise method compares 1 + p(p + 1)/2. At
    p = 20 that is {counts.loc[20, "Best subset"]:,} against {counts.loc[20, "Stepwise"]:,}.
""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# - At each size, no method has a lower training RSS than best subset. The price is a search that
#   doubles with every new predictor.
# - No method is sure to have the lowest test RSS. A closer fit need not predict better.
# - Each stepwise method's models are nested in one another. The two methods need not agree, and the
#   best subsets need not be nested.
#
# [The subset selection lab](../labs/hitters_subsets.ipynb) goes on to choose the size $k$.
# [Exercise 2](ex02_flexibility.ipynb) explains why a method that fits less well can predict better.
