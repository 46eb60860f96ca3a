"""The kinds of answer. Each judges a value, and says why it fails without saying what is right."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol

from islr6 import show
from islr6.practice import values
from islr6.practice.values import Unreadable
from islr6.practice.verdict import Verdict

NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
FILLERS = {"a", "an", "the", "it", "is", "and", "then", "option", "selection", "method"}
INTERCEPTS = {"intercept", "const", "constant"}
NO_MATCH = "That is not the value for these data. Open a hint, and go through your steps again."
ROOT = "That is the square root of the MSE. Square it."

Given = Mapping[str, Any]


class Answer(Protocol):
    def judge(self, value: Any, given: Given) -> Verdict:
        """The verdict on `value`. `given` has all of the student's answers to the part."""


class Choice:
    """One of several options. `wrong` says why each other option fails.

    An option is a numeral such as "iii" or a name. `words` gives other ways to say each.
    """

    def __init__(
        self,
        right: str,
        wrong: Mapping[str, str],
        words: Mapping[str, str | Sequence[str]] | None = None,
    ) -> None:
        self.right, self.wrong = right, wrong
        self.phrases = {
            option: [_telling(p) for p in (option, *values.items((words or {}).get(option, [])))]
            for option in sorted([right, *wrong])  # so that their order tells nothing
        }

    def judge(self, value: Any, given: Given) -> Verdict:
        option = self._option(values.single(value))
        return Verdict("right") if option == self.right else Verdict("wrong", self.wrong[option])

    def _option(self, value: Any) -> str:
        said = _telling(value)
        if numbered := re.match(r"\W*([ivx]+|\d)\s*[.:,)]", str(value).lower()):
            said = [numbered[1]]
        if len(said) == 1 and said[0] in list("123456789") and "i" in self.phrases:
            said = [NUMERALS[int(said[0]) - 1]]
        for matches in (list.__eq__, _is_within):
            found = [o for o, ways in self.phrases.items() if any(matches(said, w) for w in ways)]
            if said and len(found) == 1:
                return found[0]
        options = show.names(f'"{option}"' for option in self.phrases)
        raise Unreadable(f"Give one option. They are {options}.")


def _telling(text: Any) -> list[str]:
    return [word for word in values.words(text) if word not in FILLERS]


def _is_within(said: list[str], phrase: list[str]) -> bool:
    rest = iter(phrase)
    return all(word in rest for word in said)


class TrueFalse:
    """A list of statements, each as its truth and a question for a student who has it wrong."""

    def __init__(self, *statements: tuple[bool, str]) -> None:
        self.statements = statements

    def judge(self, value: Any, given: Given) -> Verdict:
        said = values.truths(value)
        if len(said) != len(self.statements):
            raise Unreadable(f"Give {len(self.statements)} answers, one for each statement.")
        leads = [lead for s, (truth, lead) in zip(said, self.statements, strict=True) if s != truth]
        if not leads:
            return Verdict("right")
        return Verdict("wrong", f"You have {len(leads)} of the {len(said)} wrong. {leads[0]}")


class Number:
    """A number. Any of `sound` is right, to the digits typed.

    `mistakes` maps a sentence to the value or values that earn it. `tolerance` is relative and
    `within` is absolute. Any other number is wrong, and gets `otherwise`; or, where sound work can
    give values beyond those listed, it is unsure, and gets `unsure`. `near` limits that doubt to
    so large a share of a sound value. `remarks` maps a sentence to values accepted with it.
    """

    def __init__(
        self,
        *sound: float,
        mistakes: Mapping[str, Any] | None = None,
        remarks: Mapping[str, Any] | None = None,
        tolerance: float = 0,
        within: float = 0,
        otherwise: str = NO_MATCH,
        unsure: str = "",
        near: float = math.inf,
    ) -> None:
        self.sound, self.mistakes, self.remarks = sound, dict(mistakes or {}), remarks or {}
        self.tolerance, self.within = tolerance, within
        self.otherwise, self.unsure, self.near = otherwise, unsure, near

    def judge(self, value: Any, given: Given) -> Verdict:
        value = values.number(value)
        if self._among(value, self.sound):
            return Verdict("right")
        for remark, targets in self.remarks.items():
            if self._among(value, values.items(targets)):
                return Verdict("right", remark)
        if self._is_rough(value):
            return Verdict("unsure", "Give at least four significant digits.")
        # Of the mistakes that match, the nearest is the likeliest.
        named = [
            (abs(value - target), sentence)
            for sentence, targets in self.mistakes.items()
            for target in values.items(targets)
            if self._among(value, [target])
        ]
        if named:
            return Verdict("wrong", min(named)[1])
        if self._among(value, [100 * share for share in self.sound if 0 < share < 1]):
            return Verdict("unsure", "If that is a percentage, give it as a fraction.")
        if self.unsure and not all(abs(value - t) > self.near * abs(t) for t in self.sound):
            return Verdict("unsure", self.unsure)
        return Verdict("wrong", self.otherwise)

    def _among(self, value: float, targets: Iterable[float]) -> bool:
        return any(values.agrees(value, t, self.tolerance, self.within) for t in targets)

    def _is_rough(self, value: float) -> bool:
        # Where the answer is itself a round number, a near one is no rounding of it.
        return any(
            values.roughly_agrees(value, t) and values.digits(float(f"{t:.9g}")) > 2
            for t in self.sound
        )


class MSE(Number):
    """A mean squared error. Its root is a named mistake, and scikit-learn's minus sign is none."""

    def judge(self, value: Any, given: Given) -> Verdict:
        self.mistakes[ROOT] = [mse**0.5 for mse in self.sound]
        value = values.number(value)
        verdict = super().judge(abs(value), given)
        if value < 0 and verdict.status == "right":
            return Verdict("right", "Drop scikit-learn's minus sign when you report it.")
        return verdict


class Count(Number):
    """A size or another whole number. It takes the options of `Number`, and matches exactly."""

    def judge(self, value: Any, given: Given) -> Verdict:
        if not values.number(value).is_integer():
            return Verdict("wrong", "This is a count, so it must be a whole number.")
        return super().judge(value, given)

    def _among(self, value: float, targets: Iterable[float]) -> bool:
        return any(abs(value - target) <= self.within for target in targets)

    def _is_rough(self, value: float) -> bool:
        return False


class Predictors:
    """A set of the columns of `X`. Any of `sound` is right, and the intercept is passed over.

    The options are those of `Number`. With `slack`, so many predictors may be extra or missing.
    `near` counts predictors too.
    """

    def __init__(
        self,
        X: Any,
        *sound: Iterable[str],
        mistakes: Mapping[str, Iterable[str]] | None = None,
        slack: int = 0,
        otherwise: str = "Those are not the predictors for these data. Open a hint, and try again.",
        unsure: str = "",
        near: float = math.inf,
    ) -> None:
        self.columns = [str(column) for column in getattr(X, "columns", X)]
        self.factors = getattr(X, "attrs", {}).get("factors", {})
        self.sound, self.slack = [set(names) for names in sound], slack
        self.mistakes = {sentence: set(names) for sentence, names in (mistakes or {}).items()}
        self.otherwise, self.unsure, self.near = otherwise, unsure, near

    def judge(self, value: Any, given: Given) -> Verdict:
        said = [
            n for n in values.names(value, self.columns) if values.spelling(n) not in INTERCEPTS
        ]
        if said and all(re.fullmatch(r"[0-9]+(\.0)?", str(name)) for name in said):
            return self._judge_positions({int(str(name).removesuffix(".0")) for name in said})
        if "x0" in map(str, said) and all(re.fullmatch("x[0-9]+", str(name)) for name in said):
            return self._judge_positions({int(name[1:]) for name in said})  # scikit-learn's names
        return self._judge_set({self._column(name) for name in said if str(name) != "1"})

    def _judge_set(self, said: set[str]) -> Verdict:
        if any(len(said ^ names) <= self.slack for names in self.sound):
            return Verdict("right")
        if named := [sentence for sentence, names in self.mistakes.items() if names == said]:
            return Verdict("wrong", named[0])
        if self.unsure and any(len(said ^ names) <= self.near for names in self.sound):
            return Verdict("unsure", self.unsure)
        return Verdict("wrong", self.otherwise)

    def _judge_positions(self, numbers: set[int]) -> Verdict:
        """Positions count from 1 in R, and from 0 in Python."""
        places = (dict(enumerate(self.columns, first)) for first in (1, 0))
        found = [self._judge_set({at[k] for k in numbers}) for at in places if numbers <= at.keys()]
        if not found or (found[0].status != "right" and found[-1].status == "right"):
            raise Unreadable("Give the predictors' names, since positions may count from 0 or 1.")
        return found[0]

    def _column(self, name: Any) -> str:
        spelt = values.spelling(name)
        for column in self.columns:
            if spelt == values.spelling(column):
                return column
        # A factor of two levels is one predictor, whichever level its dummy stands for.
        for factor, dummies in self.factors.items():
            if len(dummies) == 1 and spelt.startswith(values.spelling(factor)):
                return dummies[0]
        raise Unreadable(
            f"No predictor is called {show.code(name)}. Give a list of names from "
            f"{show.names(self.columns)}."
        )


class Judged:
    """An answer with a rule of its own: a function of the value and the part's other answers."""

    def __init__(self, rule: Callable[[Any, Given], Verdict]) -> None:
        self.rule = rule

    def judge(self, value: Any, given: Given) -> Verdict:
        return self.rule(value, given)
