"""What a key in notebooks/keys/ is written with. docs/contributing.md explains each name."""

from collections.abc import Callable, Sequence
from functools import cache
from inspect import isfunction
from typing import Any

from islr6.practice.answers import MSE, Answer, Count, Judged, Number, Predictors
from islr6.practice.holdout import Holdout
from islr6.practice.options import Choice, TrueFalse
from islr6.practice.penalties import ChosenLasso, lassos


class Inputs:
    """A lesson's data, rows and settings, as attributes. A function of them can be cached."""

    def __init__(self, **values: Any) -> None:
        vars(self).update(values)


class Part:
    """The key to one part.

    `task`, `starter`, `code`, `hints`, `look_for` and `words` go into the practice copy. Every
    other keyword is one that `check` takes. Its value is a kind of answer, or a function that
    makes one from the lesson's inputs. The function's further arguments, if any, are the
    student's numbers for the keywords of those names.
    """

    def __init__(
        self,
        label: str,
        *,
        task: str = "",
        starter: str = "",
        code: str = "",
        hints: Sequence[str] = (),
        look_for: Sequence[str] = (),
        words: bool = False,
        **answers: Answer | Callable[..., Answer],
    ) -> None:
        self.label, self.task, self.starter, self.code = label, task, starter, code
        self.hints, self.look_for, self.words = hints, look_for, words
        self.answers = {
            name: cache(answer) if isfunction(answer) else answer
            for name, answer in answers.items()
        }

    def _ipython_display_(self) -> None:
        """Show nothing where a part ends a cell."""
