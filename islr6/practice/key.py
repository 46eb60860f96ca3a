"""What a solution notebook's `key` cells are written with. docs/contributing.md explains them."""

import inspect
from collections.abc import Callable, Sequence
from functools import cache

from islr6.practice.answers import MSE, Answer, Choice, Count, Judged, Number, Predictors, TrueFalse
from islr6.practice.holdout import Holdout
from islr6.practice.penalties import ChosenLasso, lassos

__all__ = [
    "MSE",
    "Choice",
    "ChosenLasso",
    "Count",
    "Holdout",
    "Judged",
    "Number",
    "Part",
    "Predictors",
    "TrueFalse",
    "lassos",
]


class Part:
    """The key to one part. It is the last thing in its cell, and shows nothing.

    `starter`, `hints`, `look_for` and `words` go into the practice copy. They are read without
    running the cell, so they must be literals. Every other keyword is one that `check` takes.
    Its value is a kind of answer, or a function that makes one when it is first needed. The
    function's arguments, if any, are the student's numbers for the keywords of those names.
    """

    def __init__(
        self,
        label: str,
        *,
        starter: str = "",
        hints: Sequence[str] = (),
        look_for: Sequence[str] = (),
        words: bool = False,
        **answers: Answer | Callable[..., Answer],
    ) -> None:
        self.label = label
        self.answers = {
            name: cache(answer) if inspect.isfunction(answer) else answer
            for name, answer in answers.items()
        }

    def _ipython_display_(self) -> None:
        """Show nothing."""
