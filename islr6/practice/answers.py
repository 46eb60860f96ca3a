"""The kinds of computed answer. Each says why a value fails, without saying what is right."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, Protocol

from islr6 import show
from islr6.practice import typed
from islr6.practice.typed import Unreadable
from islr6.practice.verdict import Verdict

INTERCEPTS = {"intercept", "const", "constant"}
NO_MATCH = "That is not the value for these data. Open a hint, and go through your steps again."
ROOT = "That is the square root of the MSE. Square it."
ALSO = "Sound work comes close to that, but a mistake gives just that value."
# Among many mistakes one is always near, so a mistake gets only this share of the tolerance.
MISTAKES_SHARE = 0.2
# How well a value matches another, from the best down.
EXACTLY, TO_ITS_DIGITS, BY_TOLERANCE, NOT_AT_ALL = range(4)

Given = Mapping[str, Any]


class Answer(Protocol):
    def judge(self, value: Any, given: Given) -> Verdict:
        """The verdict on `value`. `given` has all of the student's answers to the part."""


class Number:
    """A number. Any of `sound` is right, to the digits typed.

    `mistakes` maps a sentence to the value or values that earn it. `tolerance` is relative and
    `within` is absolute. Any other number is wrong, and gets `otherwise`; or, where sound work can
    give values beyond those listed, it is unsure, and gets `unsure`. `near` limits that doubt to
    so large a share of a sound value. `remarks` maps a sentence to values accepted with it. A value
    that matches a mistake better than it matches any sound value is never right.
    """

    def __init__(
        self,
        *sound: Any,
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
        value = self._read(value)
        matches = {
            sentence: self._best(value, targets, MISTAKES_SHARE)
            for sentence, targets in self.mistakes.items()
        }
        mistaken = min(matches.values(), default=NOT_AT_ALL)
        mistake = " Or else: ".join(text for text, match in matches.items() if match == mistaken)
        sound = NOT_AT_ALL
        for remark, targets in {"": self.sound, **self.remarks}.items():
            sound = min(sound, self._best(value, targets))
            if sound <= min(mistaken, BY_TOLERANCE):
                return Verdict("right", remark)
        if sound < NOT_AT_ALL:
            return Verdict("unsure", f"{ALSO} {mistake}")
        if mistaken > EXACTLY and self._is_rough(value):
            return Verdict("unsure", "Give at least four significant digits.")
        if mistaken < NOT_AT_ALL:
            return Verdict("wrong", mistake)
        return self._unmatched(value)

    def _unmatched(self, value: Any) -> Verdict:
        if any(0 < t < 1 and self._match(value, 100 * t) < NOT_AT_ALL for t in self.sound):
            return Verdict("unsure", "If that is a percentage, give it as a fraction.")
        if self.unsure and not all(abs(value - t) > self.near * abs(t) for t in self.sound):
            return Verdict("unsure", self.unsure, is_unmatched=True)
        return Verdict("wrong", self.otherwise, is_unmatched=True)

    def _read(self, value: Any) -> Any:
        return typed.number(value)

    def _best(self, value: Any, targets: Any, share: float = 1) -> int:
        matches = (self._match(value, target, share) for target in typed.items(targets))
        return min(matches, default=NOT_AT_ALL)

    def _match(self, value: Any, target: Any, share: float = 1) -> int:
        if math.isclose(value, target, rel_tol=1e-9):
            return EXACTLY
        if typed.agrees(value, target):
            return TO_ITS_DIGITS
        is_near = typed.agrees(value, target, share * self.tolerance, self.within)
        return BY_TOLERANCE if is_near else NOT_AT_ALL

    def _is_rough(self, value: Any) -> bool:
        # Where the answer is itself a round number, a near one is no rounding of it.
        return any(
            typed.roughly_agrees(value, t) and typed.digits(float(f"{t:.9g}")) > 2
            for t in self.sound
        )


class MSE(Number):
    """A mean squared error. Its root is a named mistake, and scikit-learn's minus sign is none."""

    def judge(self, value: Any, given: Given) -> Verdict:
        self.mistakes[ROOT] = [mse**0.5 for mse in self.sound]
        value = typed.number(value)
        verdict = super().judge(abs(value), given)
        if value < 0 and verdict.status == "right":
            return Verdict("right", "Drop scikit-learn's minus sign when you report it.")
        return verdict


class Count(Number):
    """A size or another whole number. It takes the options of `Number`, and matches exactly."""

    def judge(self, value: Any, given: Given) -> Verdict:
        if not typed.number(value).is_integer():
            return Verdict("wrong", "This is a count, so it must be a whole number.")
        return super().judge(value, given)

    def _match(self, value: Any, target: Any, share: float = 1) -> int:
        if value == target:
            return EXACTLY
        return BY_TOLERANCE if abs(value - target) <= self.within else NOT_AT_ALL

    def _is_rough(self, value: Any) -> bool:
        return False


class Predictors:
    """A set of the columns of `X`. Any of `sound` is right, and the intercept is passed over.

    The options are those of `Number`. With `slack`, so many predictors may be extra or missing,
    but none that is `needed`. `near` counts predictors too.
    """

    def __init__(
        self,
        X: Any,
        *sound: Iterable[str],
        mistakes: Mapping[str, Iterable[str]] | None = None,
        slack: int = 0,
        needed: Iterable[str] = (),
        otherwise: str = "Those are not the predictors for these data. Open a hint, and try again.",
        unsure: str = "",
        near: float = math.inf,
    ) -> None:
        self.columns = [str(column) for column in getattr(X, "columns", X)]
        self.factors = getattr(X, "attrs", {}).get("factors", {})
        self.sound, self.slack, self.needed = [set(names) for names in sound], slack, set(needed)
        self.mistakes = {sentence: set(names) for sentence, names in (mistakes or {}).items()}
        self.otherwise, self.unsure, self.near = otherwise, unsure, near

    def judge(self, value: Any, given: Given) -> Verdict:
        said = [n for n in typed.names(value, self.columns) if typed.spelling(n) not in INTERCEPTS]
        if said and all(re.fullmatch(r"[0-9]+(\.0)?", str(name)) for name in said):
            return self._judge_positions({int(str(name).removesuffix(".0")) for name in said})
        if "x0" in map(str, said) and all(re.fullmatch("x[0-9]+", str(name)) for name in said):
            return self._judge_positions({int(name[1:]) for name in said})  # scikit-learn's names
        return self._judge_set({self._column(name) for name in said if str(name) != "1"})

    def _judge_set(self, said: set[str]) -> Verdict:
        gap = min(len(said ^ names) for names in self.sound)
        named = [sentence for sentence, names in self.mistakes.items() if names == said]
        is_close = gap <= self.slack and self.needed <= said
        if named and not is_close:
            verdict = Verdict("wrong", named[0])
        elif named and gap:
            verdict = Verdict("unsure", f"{ALSO} {named[0]}")
        elif is_close:
            verdict = Verdict("right")
        elif self.unsure and gap <= self.near:
            verdict = Verdict("unsure", self.unsure, is_unmatched=True)
        else:
            verdict = Verdict("wrong", self.otherwise, is_unmatched=True)
        return replace(verdict, gave=f"[{', '.join(c for c in self.columns if c in said)}]")

    def _judge_positions(self, numbers: set[int]) -> Verdict:
        """Positions count from 1 in R, and from 0 in Python."""
        places = (dict(enumerate(self.columns, first)) for first in (1, 0))
        found = [self._judge_set({at[k] for k in numbers}) for at in places if numbers <= at.keys()]
        if not found or (found[0].status != "right" and found[-1].status == "right"):
            raise Unreadable("Give the predictors' names, since positions may count from 0 or 1.")
        return found[0]

    def _column(self, name: Any) -> str:
        spelt = typed.spelling(name)
        for column in self.columns:
            if spelt == typed.spelling(column):
                return column
        # A factor of two levels is one predictor, whichever level its dummy stands for.
        for factor, dummies in self.factors.items():
            if len(dummies) == 1 and spelt.startswith(typed.spelling(factor)):
                return dummies[0]
        raise Unreadable(
            f"No predictor is called {show.code(name)}. Give a list of names from "
            f"{show.names(self.columns)}."
        )


class Judged:
    """An answer with a rule of its own: a function of the value and the part's other answers."""

    def __init__(self, rule: Callable[[Any, Given], Verdict]) -> None:
        self.judge = rule
