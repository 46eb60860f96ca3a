"""Check a student's answer to a part of an exercise, against the key in its solution notebook."""

import inspect
import sys
import warnings
from collections.abc import Mapping
from typing import Any

from islr6 import show
from islr6.practice import key, solutions
from islr6.practice.values import Unreadable, is_blank, number
from islr6.practice.verdict import Verdict

__all__ = ["Verdict", "check", "key"]


def check(part: Any = None, *unnamed: Any, **answers: Any) -> Verdict:
    """Judge the answers that are given, and pass over those left as `...` or None.

    The right values are worked out afresh from the solution, at the seeds and settings that the
    calling notebook has now. Where it has none, the published ones stand in. A value that cannot
    be judged gets a verdict that says why, and never an exception.

    >>> check("9b", test_mse=2019409).status
    'right'
    >>> check("9b", test_mse=...)
    Not answered yet. Put your answer in place of the three dots, and run the cell again.
    """
    label = solutions.label(part)
    if (solution := solutions.with_part(label)) is None:
        return Verdict(
            "unsure",
            f"There is no check for part {show.code(part)}. Name a part as its starter cell "
            'does, as in `check("9b", test_mse=...)`.',
        )
    asked = solution.outlines[label].asked
    if not asked:
        return Verdict("unsure", "This part is not marked. Use its list of points to look for.")
    answers = dict(zip(asked, unnamed, strict=False)) | answers
    given = {name: value for name, value in answers.items() if not is_blank(value)}
    if not given:
        return Verdict.unanswered()
    found = {}
    if known := {name: given[name] for name in asked if name in given}:
        settings = solution.settings(sys._getframe(1).f_globals)
        found = _judge(solution, settings, label, known)
        if any(v.status == "wrong" for v in found.values()) and (
            changed := solution.changes(settings)
        ):
            found[""] = Verdict("wrong", f"This was checked with {changed}.")
    for name in sorted(given.keys() - asked):
        found[name] = Verdict("unsure", f"This part asks only for {show.names(asked)}.")
    return Verdict.of_all(found, missing=[name for name in asked if name not in given])


def _judge(
    solution: solutions.Solution, settings: dict, label: str, given: Mapping[str, Any]
) -> dict[str, Verdict]:
    try:
        with warnings.catch_warnings(action="ignore"):
            part = solution.parts(settings)[label]
            return {name: _judge_one(part, name, given) for name in given}
    except Exception as error:  # a setting can be anything, and a check must not stop a notebook
        problem = show.code(f"{type(error).__name__}: {error}")
        advice = "Run the set-up again from its first cell, and keep your own names in lower case."
        return {"": Verdict("unsure", f"The solution stopped with {problem}. {advice}")}


def _judge_one(part: key.Part, name: str, given: Mapping[str, Any]) -> Verdict:
    try:
        answer = part.answers[name]
        if callable(answer):
            needs = list(inspect.signature(answer).parameters)
            if missing := [other for other in needs if other not in given]:
                return Verdict("unsure", f"To judge this, give {show.names(missing)} too.")
            answer = answer(*(number(given[other]) for other in needs))
        return answer.judge(given[name], given)
    except Unreadable as error:
        return Verdict("unsure", str(error))
