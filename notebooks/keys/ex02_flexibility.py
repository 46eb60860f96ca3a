"""The key to exercise 2."""

from islr6.practice import key

# An option may be given by any of its words, in this order, that tell it from the others.
TRADE = (
    "{0} flexible, so predicts better when its increase in {1} rises by less than its decrease in "
    "{2} falls"
)
TRADES = {
    "i": TRADE.format("more", "bias", "variance"),
    "ii": TRADE.format("more", "variance", "bias"),
    "iii": TRADE.format("less", "bias", "variance"),
    "iv": TRADE.format("less", "variance", "bias"),
}

PARTS = [
    key.Part(
        "2a",
        starter='choice is "i", "ii", "iii" or "iv".',
        hints=[
            "What is the lasso at $\\lambda = 0$? What is it when $\\lambda$ is huge?",
            "Of those two fits, which changes more with the training set? Which is right on "
            "average?",
        ],
        look_for=[
            "You say what makes it more or less flexible than least squares.",
            "You say which way its bias moves, and which way its variance moves.",
            "You say which of those two changes must be the larger.",
        ],
        words=True,
        choice=key.Choice(
            "iii",
            {
                "i": "Its two halves disagree. Would a more flexible fit change less from one "
                "training set to the next?",
                "ii": "That would need the lasso to follow the training data more closely than "
                "least squares, which already has the lowest RSS of any linear fit.",
                "iv": "Its two halves disagree. Would a less flexible fit change more from one "
                "training set to the next?",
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
        look_for=[
            "You say what makes it more or less flexible than least squares.",
            "You say which way its bias moves, and which way its variance moves.",
            "You say which of those two changes must be the larger.",
        ],
        words=True,
        choice=key.Choice(
            "iii",
            {
                "i": "Its two halves disagree. Would a more flexible fit change less from one "
                "training set to the next?",
                "ii": "That would need ridge to follow the training data more closely than least "
                "squares, which already has the lowest RSS of any linear fit.",
                "iv": "Its two halves disagree. Would a less flexible fit change more from one "
                "training set to the next?",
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
        look_for=[
            "You say what makes it more or less flexible than least squares.",
            "You say which way its bias moves, and which way its variance moves.",
            "You say which of those two changes must be the larger.",
        ],
        words=True,
        choice=key.Choice(
            "ii",
            {
                "i": "Its two halves disagree. Would a more flexible fit change less from one "
                "training set to the next?",
                "iii": "That would need a line to follow some data that a polynomial cannot.",
                "iv": "Its two halves disagree. Would a less flexible fit change more from one "
                "training set to the next?",
            },
            TRADES,
        ),
    ),
]
