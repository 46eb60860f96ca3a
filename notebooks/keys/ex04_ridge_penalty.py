"""The key to exercise 4."""

from islr6.notebooks.keys._shapes import SHAPES
from islr6.practice import key

PARTS = [
    key.Part(
        "4a",
        starter='choice is "i", "ii", "iii", "iv" or "v".',
        hints=[
            "What is ridge at $\\lambda = 0$? What is it when $\\lambda$ is huge?",
            "Which linear fit has the lowest training RSS of all?",
        ],
        look_for=[
            "You name the model at each end of the range of λ.",
            "You say what a larger penalty trades the RSS against.",
        ],
        words=True,
        choice=key.Choice(
            "iii",
            {
                "i": "For the RSS to fall again, a heavier penalty would have to give both smaller "
                "slopes and a closer fit. A lighter one would have taken that fit too.",
                "ii": "For the RSS to fall at first, ridge would have to fit the training rows "
                "better than least squares.",
                "iv": "That would have a heavy penalty, which leaves little but the mean, fit the "
                "training rows better than least squares.",
                "v": "A constant RSS would mean that slopes shrunk almost to zero fit the "
                "training rows as well as those of least squares.",
            },
            SHAPES,
        ),
    ),
    key.Part(
        "4b",
        starter='choice is "i", "ii", "iii", "iv" or "v".',
        hints=[
            "Split the test error into squared bias, variance and noise. Which is large at each "
            "end?",
        ],
        look_for=[
            "You say what a light penalty does.",
            "You say what a heavy penalty does.",
            "You put both in terms of bias and variance.",
        ],
        words=True,
        choice=key.Choice(
            "ii",
            {
                "i": "That would make a very heavy penalty helpful, although it wipes out the "
                "signal.",
                "iii": "That would make least squares unbeatable on new rows, although it has "
                "fitted some noise.",
                "iv": "That would make the mean the best prediction, even when the predictors "
                "carry a signal.",
                "v": "The penalty changes the predictions, and they are not all equally close to "
                "the truth.",
            },
            SHAPES,
        ),
    ),
    key.Part(
        "4c",
        starter='choice is "i", "ii", "iii", "iv" or "v".',
        hints=[
            "Imagine fitting many training sets. How much do their slopes differ when λ is huge?",
        ],
        look_for=[
            "You say what varies, and from what to what.",
            "You say how the penalty changes the fit's response to noise.",
        ],
        words=True,
        choice=key.Choice(
            "iv",
            {
                "i": "For the variance to rise at first, a light penalty would have to make the "
                "fit follow more noise than least squares does.",
                "ii": "For the variance to turn upwards, a heavy penalty would have to make the "
                "fits differ from one another. They do predict badly, but they all make the same "
                "mistake.",
                "iii": "That would make the fits differ most under a huge penalty, when every "
                "training set gives slopes of almost zero.",
                "v": "That would make least squares as steady as a model whose slopes are all but "
                "zero.",
            },
            SHAPES,
        ),
    ),
    key.Part(
        "4d",
        starter='choice is "i", "ii", "iii", "iv" or "v".',
        hints=[
            "Average the fits of many training sets. How far is that from the truth at each end?",
        ],
        look_for=[
            "You say what bias is measured between.",
            "You say what the penalty does to the true slopes.",
        ],
        words=True,
        choice=key.Choice(
            "iii",
            {
                "i": "For the bias to fall again, a nearly flat fit would have to be closer to the "
                "truth than a partly shrunken one.",
                "ii": "With a linear truth, least squares is right on average, so there is no room "
                "for a first fall.",
                "iv": "That would make the most heavily shrunken fit the least biased of all, "
                "although it misses nearly the whole signal.",
                "v": "That would make a model with no slopes as close to the truth, on average, as "
                "least squares.",
            },
            SHAPES,
        ),
    ),
    key.Part(
        "4e",
        starter='choice is "i", "ii", "iii", "iv" or "v".',
        hints=[
            "Write a new response as $y = f(x) + \\varepsilon$. What error is left if you know "
            "$f$?",
        ],
        look_for=[
            "You say what the irreducible error is.",
            "You say what decides its size.",
        ],
        words=True,
        choice=key.Choice(
            "v",
            {
                "i": "For this error to rise and then fall, the noise in a new response would "
                "have to depend on the penalty with which we fit the training rows.",
                "ii": "That would have a well-tuned fit remove some of this error. But it is what "
                "would be left even if we knew the true model.",
                "iii": "A poor fit adds to the bias or to the variance, and those are counted "
                "apart from the irreducible error.",
                "iv": "An error that a larger penalty could reduce would not be irreducible.",
            },
            SHAPES,
        ),
    ),
]
