"""The key to exercise 3."""

from islr6.notebooks.keys._shapes import SHAPES
from islr6.practice import key

PARTS = [
    key.Part(
        "3a",
        starter='choice is "i", "ii", "iii", "iv" or "v".',
        hints=[
            "What is the model at $s = 0$? What is it when $s$ is huge?",
            "Compare the fits that a small budget allows with those that a larger one allows.",
        ],
        look_for=[
            "You name the model at each end of the range of $s$.",
            "Your argument covers every step between the ends, for any data.",
        ],
        words=True,
        choice=key.Choice(
            "iv",
            {
                "i": "For the RSS to rise at first, the lasso would have to pass over the fit with "
                "no slopes, which it can always afford.",
                "ii": "For the RSS to turn upwards, the lasso would have to pass over a better fit "
                "that it can still afford.",
                "iii": "For the training RSS to rise, the lasso would have to choose a worse fit "
                "when it is given more fits to choose from.",
                "v": "At $s = 0$ the model cannot use the predictors at all. A constant RSS would "
                "mean that being allowed to use them makes no difference.",
            },
            SHAPES,
        ),
    ),
    key.Part(
        "3b",
        starter='choice is "i", "ii", "iii", "iv" or "v".',
        hints=[
            "Split the test error into squared bias, variance and noise. Which is large at each "
            "end?",
            "Which patterns does the lasso pay for first, and which last?",
        ],
        look_for=[
            "You say what the first part of the budget buys.",
            "You say what the last part buys.",
            "You put both in terms of bias and variance.",
        ],
        words=True,
        choice=key.Choice(
            "ii",
            {
                "i": "That would make the first predictors to enter harmful, although they have "
                "the strongest patterns.",
                "iii": "That would make the mean the best prediction, even when the predictors "
                "carry a signal.",
                "iv": "That would make every slope worth its full size, even one that only fits "
                "the training noise.",
                "v": "The budget changes the predictions, and they are not all equally close to "
                "the truth.",
            },
            SHAPES,
        ),
    ),
    key.Part(
        "3c",
        starter='choice is "i", "ii", "iii", "iv" or "v".',
        hints=[
            "Imagine fitting many training sets. How much do their slopes differ at $s = 0$?",
        ],
        look_for=[
            "You say what varies, and from what to what.",
            "You say how the budget changes the fit's response to noise.",
        ],
        words=True,
        choice=key.Choice(
            "iii",
            {
                "i": "For the variance to fall again, a looser budget would have to make the fits "
                "more alike.",
                "ii": "At $s = 0$ every training set gives the same slopes, so there is no room "
                "for a first fall.",
                "iv": "At $s = 0$ every training set gives slopes of zero. For the variance to "
                "fall from there, the fits would have to agree even more closely than that.",
                "v": "That would make least squares as steady as a model whose slopes are fixed at "
                "zero.",
            },
            SHAPES,
        ),
    ),
    key.Part(
        "3d",
        starter='choice is "i", "ii", "iii", "iv" or "v".',
        hints=[
            "Average the fits of many training sets. How far is that from the truth at $s = 0$?",
        ],
        look_for=[
            "You say what bias is measured between.",
            "You say what a tight budget does to the true slopes.",
        ],
        words=True,
        choice=key.Choice(
            "iv",
            {
                "i": "For the bias to rise at first, letting in the strongest predictors would "
                "have to take the average fit further from the truth.",
                "ii": "Fitting noise makes single fits worse, but those errors cancel in the "
                "average fit, so they are not bias.",
                "iii": "That would make the model with no slopes the least biased of all, "
                "although it misses the whole signal.",
                "v": "That would make a model with no slopes as close to the truth, on average, as "
                "least squares.",
            },
            SHAPES,
        ),
    ),
    key.Part(
        "3e",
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
                "have to depend on the budget with which we fit the training rows.",
                "ii": "That would have a well-tuned fit remove some of this error. But it is what "
                "would be left even if we knew the true model.",
                "iii": "A poor fit adds to the bias or to the variance, and those are counted "
                "apart from the irreducible error.",
                "iv": "An error that a larger budget could reduce would not be irreducible.",
            },
            SHAPES,
        ),
    ),
]
