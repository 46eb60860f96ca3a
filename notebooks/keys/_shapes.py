"""The usual words for the five shapes that exercises 3 and 4 offer."""

from itertools import product

RISES = ("rises", "increases", "grows", "climbs", "goes up", "up")
FALLS = ("falls", "decreases", "declines", "drops", "goes down", "down")
STEADILY = ("steadily", "always", "monotonically")


# An option may be given by any of a phrase's words, in order, that tell it from the others.
def _turning(first, second, shape):
    ways = [
        f"first initially {a} initially at first but later eventually starts to {b} again"
        for a, b in product(first, second)
    ]
    return [shape, f"{shape} shape", *(f"{way} in {shape} shape" for way in ways)]


def _steady(verbs):
    ways = [f"{how} {verb} {how} as it changes" for verb, how in product(verbs, STEADILY)]
    return [*verbs, *ways, f"{verbs[0]} with no turn", f"{verbs[0]} and does not turn"]


SHAPES = {
    "i": [*_turning(RISES, FALLS, "inverted U"), "upside-down U"],
    "ii": _turning(FALLS, RISES, "U"),
    "iii": _steady(RISES),
    "iv": _steady(FALLS),
    "v": [
        *(f"{verb} {how}" for verb in ("stays", "remains") for how in ("constant", "the same")),
        "stays flat",
        "remains unchanged",
        "does not change",
        "doesn't change",
        "no change",
    ],
}
