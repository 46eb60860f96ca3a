"""The usual words for the five shapes that exercises 3 and 4 offer."""

RISES, FALLS = ("rises", "increases", "goes up"), ("falls", "decreases", "goes down")


def _turning(first, second, shape):
    turns = zip(first, second, strict=True)
    ways = [f"first {a} initially at first eventually starts {b}" for a, b in turns]
    return [shape, f"{shape} shape", *(f"{way} in {shape} shape" for way in ways)]


def _steady(verbs):
    return [way for verb in verbs for way in (verb, f"steadily {verb}", f"{verb} steadily")]


SHAPES = {
    "i": _turning(RISES, FALLS, "inverted U"),
    "ii": _turning(FALLS, RISES, "U"),
    "iii": _steady(RISES),
    "iv": _steady(FALLS),
    "v": ["stays constant", "remains constant", "stays the same", "does not change", "unchanged"],
}
