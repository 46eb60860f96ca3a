"""The key to exercise 1."""

from islr6.practice import key

METHODS = {
    "best subset": ["best subsets", "all subsets", "exhaustive search"],
    "forward": ["forward stepwise", "forwards"],
    "backward": ["backward stepwise", "backwards", "backward stepwise elimination"],
    "cannot tell": [
        *(
            f"we {unable} {verb}"
            for unable in ("cannot", "can't", "impossible to", "hard to")
            for verb in ("tell", "say", "know")
        ),
        "cannot be determined",
        "it depends on the data",
        "could be any of them",
        "none of them",
        "unknown",
    ],
}
EVERY_SUBSET, EVERY_STEP = 2**20, 1 + sum(range(1, 21))


PARTS = [
    key.Part(
        "1a",
        starter='choice is "best subset", "forward", "backward" or "cannot tell". Ties count.',
        hints=[
            "For each method, list the models of size $k$ that it gets to compare.",
            "Try it on the six rows: `islr6.least_squares(X[['x1', 'x3']], y).rss` is one pair's "
            "RSS.",
        ],
        look_for=[
            "You say which models of size $k$ each method compares.",
            "Your argument holds for any data, and not just for one example.",
            "You say whether the methods can tie.",
        ],
        words=True,
        choice=key.Choice(
            "best subset",
            {
                "forward": "Forward stepwise is stuck with its early picks, even when a set "
                "without them would fit the training rows better.",
                "backward": "Backward stepwise cannot call back a predictor that it has dropped, "
                "even when a small model would fit the training rows better with it.",
                "cannot tell": "The training RSS is the very thing that the methods minimise, so "
                "you can reason about it without seeing the data.",
            },
            METHODS,
        ),
    ),
    key.Part(
        "1b",
        starter='choice is "best subset", "forward", "backward" or "cannot tell".',
        hints=[
            "Go through your argument for (a). Which rows is it about?",
            "Fit each method to the `train` rows of `players`, and compare them on the `test` "
            "rows.",
        ],
        look_for=[
            "You say whether your argument for (a) carries over, and why.",
            "You say what a wider search can gain.",
            "You say what it can lose.",
        ],
        words=True,
        choice=key.Choice(
            "cannot tell",
            {
                "best subset": "Best subset wins its search on the training rows. A wider search "
                "also has more chances to fit their noise, which new rows will not repeat.",
                "forward": "Forward stepwise can miss predictors that matter only together, and "
                "that costs it on new rows too.",
                "backward": "Backward stepwise can drop a predictor that really matters, and that "
                "costs it on new rows too.",
            },
            METHODS,
        ),
    ),
    key.Part(
        "1c",
        starter="choice is a list of five values, True or False, for statements i to v in order.",
        hints=[
            "Ask whether one of the two models is built from the other.",
            "One counter-example makes a statement false. Run all three methods on the six rows.",
        ],
        look_for=[
            "Each statement that you call true has a reason that holds for any data.",
            "Each that you call false has a counter-example, or a reason why one can exist.",
            "You do not call a statement true just because it holds in one example.",
        ],
        words=True,
        choice=key.TrueFalse(
            (
                True,
                "For forward stepwise's models not to be nested, one of its steps would have to "
                "drop a predictor that is already in.",
            ),
            (
                True,
                "For backward stepwise's models not to be nested, one of its steps would have to "
                "bring in a predictor that is already out.",
            ),
            (
                False,
                "For backward's model always to lie inside forward's next one, forward would have "
                "to take every predictor that backward kept. It never sees that list.",
            ),
            (
                False,
                "For forward's model always to lie inside backward's next one, backward would "
                "have to keep every predictor that forward took. It never sees that list.",
            ),
            (
                False,
                "For the best subsets always to be nested, the best single predictor would have "
                "to be in the best pair, even when two others work better together.",
            ),
        ),
    ),
    key.Part(
        "1d",
        starter="best_subset counts that method's models at p = 20, and stepwise counts forward's.",
        hints=[
            "List the models for $p = 3$ by hand, and look for the pattern.",
            "How many predictors can forward stepwise try at its first step? At its second?",
        ],
        best_subset=key.Count(
            EVERY_SUBSET,
            mistakes={
                "Count the model with no predictors too.": EVERY_SUBSET - 1,
                "That counts one model of each size, and not all those compared.": [20, 21],
                "That is 20². Decide for each predictor in turn whether it is in.": 400,
                "That counts a search that changes one predictor at a time.": EVERY_STEP,
            },
            otherwise="Count the ways to decide, for each predictor, whether it is in.",
        ),
        stepwise=key.Count(
            EVERY_STEP,
            mistakes={
                "Count the model that it starts from too.": EVERY_STEP - 1,
                "That counts the models that it keeps, and not all those that it tries.": [20, 21],
                "A predictor that is already in is not tried again.": [400, 401],
                "That counts every subset, and a stepwise search skips most.": EVERY_SUBSET,
            },
            otherwise="Add up the number of predictors that it can try at each step.",
        ),
    ),
]
