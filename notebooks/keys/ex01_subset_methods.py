"""The key to exercise 1."""

from islr6.practice import key

METHODS = {
    "best subset": ["best subsets", "exhaustive"],
    "forward": ["forward stepwise", "forwards"],
    "backward": ["backward stepwise", "backwards"],
    "cannot tell": [
        "we cannot tell",
        "we can't tell",
        "cannot say",
        "it depends on the data",
        "any of them",
        "none of them",
        "unknown",
    ],
}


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
                "without them would fit better.",
                "backward": "Backward stepwise cannot call back a predictor that it has dropped, "
                "even when a small model needs it.",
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
                "best subset": "A wider search also has more chances to fit the training noise, "
                "which new rows will not repeat.",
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
            (True, "What can one forward step do to the predictors that are already in?"),
            (True, "How does backward stepwise get from one size to the next?"),
            (False, "Does backward stepwise ever look at what forward stepwise chose?"),
            (False, "Does forward stepwise ever look at what backward stepwise chose?"),
            (False, "Does best subset use its model of one size when it searches the next?"),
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
            2**20,
            mistakes={
                "Count the model with no predictors too.": 2**20 - 1,
                "That counts one model of each size, and not all those compared.": [20, 21],
                "That is 20². Count the ways to decide, for each predictor, whether it is in.": 20
                ** 2,
            },
            otherwise="Count the ways to decide, for each predictor, whether it is in.",
        ),
        stepwise=key.Count(
            1 + sum(range(1, 21)),
            mistakes={
                "Count the model that it starts from too.": sum(range(1, 21)),
                "That counts the models that it keeps, and not all those that it tries.": [20, 21],
                "A predictor that is already in is not tried again.": [20**2, 20**2 + 1],
            },
            otherwise="Add up the number of predictors that it can try at each step.",
        ),
    ),
]
