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
# six rows and three predictors, so that you can fit every subset. For real data, `players` and
# `salary` are the predictors and response of `Hitters`, and `train` and `test` divide their rows at
# random into two halves.

# %% tags=["parameters"]
SEED = 1

# Only the solution uses this.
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
ax.plot(rss["Best subset"], "o", ms=15, mfc="none", mec=plots.INK, label="Best subset")
for name, colour, order in ("Forward", plots.BLUE, 1), ("Backward", plots.ORANGE, -1):
    arrow = {"arrowstyle": "-|>", "color": colour, "lw": 1.8, "shrinkA": 9, "shrinkB": 9}
    for start, end in pairwise(list(rss[name].items())[::order]):
        ax.annotate("", end, start, arrowprops=arrow)
    ax.plot([], color=colour, label=f"{name} steps")
ax.set(xlabel="Number of predictors", ylabel="Training RSS (log scale)", yscale="log")
ax.set(xticks=range(4), xlim=(-0.2, 3.6), ymargin=0.1)
ax.yaxis.set_major_formatter("{x:g}")
ax.legend(labelspacing=1)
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
# it ranks the models in the same order. The curves would lie almost on top of each other, so we
# plot the **gap**, which is a stepwise method's MSE *minus* best subset's.


# %% tags=["solution"]
def gaps(fitted_rows, judged_rows):
    mse = pd.DataFrame()
    for name, method in methods.items():
        path = method(players.iloc[fitted_rows], salary.iloc[fitted_rows])
        mse[name] = path.mse(players.iloc[judged_rows], salary.iloc[judged_rows]).drop(0)
    return mse[["Forward", "Backward"]].sub(mse["Best subset"], axis=0).round(3)


train_gaps, test_gaps = gaps(train, train), gaps(train, test)

# %% tags=["solution", "hide-input"]
fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 3.6), sharey=True)
label = "MSE minus best subset's\n(thousands of dollars, squared)"
plots.curves(train_gaps, label, left, mark_best=False).set(title="Training half")
plots.curves(test_gaps, "", right, mark_best=False).set(title="Test half")
show.figure("""Each stepwise method's MSE minus best subset's, by size. On the training half it is
    never below zero. On the test half it has no such floor.""")

# %% [markdown] tags=["solution"]
# The gap is zero where two methods chose the same predictors, and below zero where the stepwise
# method wins. On the left no point is below zero, as (a) promised. On the right that floor is gone.

# %% part="1b" tags=["answer"]
show.answer(f"""
    **We cannot tell: any of the three can be lowest.** Best subset's guarantee covers only the
    training rows, and its wider search may just have fitted more of their noise. On this split of
    `Hitters`, a stepwise method beats it at {(test_gaps < 0).any(axis=1).sum()} of the {p} sizes.
""")

# %% [markdown] tags=["solution"]
# ### Trap: "best subset wins on test data too"
#
# It is tempting to say that best subset sees more models, so it will at least nearly always predict
# best. One split cannot settle that, so we repeat the experiment on many. Each size in each split
# is one contest, which best subset wins if the gap is positive.

# %% tags=["solution"]
stream = Stream(SEED)
contests = pd.concat([gaps(*stream.split(n, n // 2)) for _ in range(N_DRAWS)])
wins, losses, ties = (contests > 0).sum(), (contests < 0).sum(), (contests == 0).sum()

# %% tags=["solution", "hide-input"]
record = pd.DataFrame({"Best subset wins": wins, "It loses": losses, "Same model": ties})
show.table(record.rename_axis("Against"))
lost = losses / (wins + losses)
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
def members(X, y, k):
    return {name: ", ".join(method(X, y).at(k).predictors) for name, method in methods.items()}


one, two = members(X, y, 1), members(X, y, 2)
show.table(pd.DataFrame({"Size 1": one, "Size 2": two}))

# %% [markdown] tags=["solution"]
# Those rows were made for the purpose, but real data do it too. Here are the models of sizes 2 and
# 3 for the fuel economy of the cars in `mtcars`. They break the same three statements.

# %% tags=["solution", "hide-input"]
cars, mpg = islr6.design(islr6.load("mtcars"), "mpg")
show.table(pd.DataFrame({"Size 2": members(cars, mpg, 2), "Size 3": members(cars, mpg, 3)}))

# %% part="1c" tags=["answer"]
show.answer(f"""
    **Only i and ii are true.** The six rows refute the others at k = 1.

    - **i. True.** A forward step only adds a predictor.
    - **ii. True.** A backward step only removes one.
    - **iii. False.** Backward keeps {one["Backward"]}, but forward's pair is ({two["Forward"]}).
    - **iv. False.** Forward takes {one["Forward"]}, but backward's pair is ({two["Backward"]}).
    - **v. False.** The best single predictor is {one["Best subset"]}, but the best pair is
      ({two["Best subset"]}).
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
# its second, and so on. Backward stepwise has just as many to try dropping. So each one's count is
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
