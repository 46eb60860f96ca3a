"""The key to exercise 2."""

from islr6.practice import key

# An option may be given by any of its words, in this order, that tell it from the others.
WORDINGS = [
    "{0} flexible, so hence gives improved better prediction accuracy, predicts better when if its "
    "increase in {1} rises increases by less than its decrease in {2} falls decreases",
    "{0} flexible, with higher {1} but lower {2}",
    "{0} flexible, with lower {2} but higher {1}",
]
TRADES = {
    option: [wording.format(*trade) for wording in WORDINGS]
    for option, trade in {
        "i": ("more", "bias", "variance"),
        "ii": ("more", "variance", "bias"),
        "iii": ("less", "bias", "variance"),
        "iv": ("less", "variance", "bias"),
    }.items()
}
AT_ODDS = {
    "i": "That has a more flexible method lowering the variance. But a fit that follows the "
    "training data more closely also follows more of their noise.",
    "iv": "That has a less flexible method raising the variance. But a fit that follows the "
    "training data less closely also follows less of their noise.",
}
LOOK_FOR = [
    "You say what makes it more or less flexible than least squares.",
    "You say which way its bias moves, and which way its variance moves.",
    "You say which of those two changes must be the larger.",
]

PARTS = [
    key.Part(
        "2a",
        starter='choice is "i", "ii", "iii" or "iv".',
        hints=[
            "What is the lasso at $\\lambda = 0$? What is it when $\\lambda$ is huge?",
            "Of those two fits, which changes more with the training set? Which is right on "
            "average?",
        ],
        look_for=LOOK_FOR,
        words=True,
        choice=key.Choice(
            "iii",
            {
                **AT_ODDS,
                "ii": "That would need the lasso to follow the training data more closely than "
                "least squares, which already has the lowest RSS of any linear fit.",
            },
            TRADES,
        ),
    ),
    key.Part(
        "2b",
        starter='choice is "i", "ii", "iii" or "iv".',
        hints=[
            "Flexibility is not just the number of predictors. Ask how freely the slopes can move.",
            "Picture the fit at $\\lambda = 0$, and then at a huge $\\lambda$.",
        ],
        look_for=LOOK_FOR,
        words=True,
        choice=key.Choice(
            "iii",
            {
                **AT_ODDS,
                "ii": "That would need ridge to follow the training data more closely than least "
                "squares, which already has the lowest RSS of any linear fit.",
            },
            TRADES,
        ),
    ),
    key.Part(
        "2c",
        starter='choice is "i", "ii", "iii" or "iv".',
        hints=[
            "Which shapes can a polynomial take, and which can a line take?",
            "Picture both fitted to many noisy samples of one curve. Which fits differ more?",
        ],
        look_for=LOOK_FOR,
        words=True,
        choice=key.Choice(
            "ii",
            {
                **AT_ODDS,
                "iii": "That would need a line to follow some data that a polynomial cannot. But "
                "a polynomial can be a straight line whenever that fits best.",
            },
            TRADES,
        ),
    ),
]
