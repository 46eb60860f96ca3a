"""Check a student's answer to a part of a lesson, against its key in notebooks/keys/."""

import sys
import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from islr6 import show
from islr6.practice import key, lessons, typed
from islr6.practice.marking import mark
from islr6.practice.verdict import Verdict

__all__ = ["Verdict", "check", "key"]


def check(part: Any = None, *unnamed: Any, **answers: Any) -> Verdict:
    """Judge the answers that are given, and pass over those left as `...` or None.

    The right values are worked out afresh, at the seeds and settings that the calling notebook
    has now, and on its own rows and data if it has any. In a notebook the verdict shows wherever
    the call stands. A value that cannot be judged gets a verdict that says why, never an exception.

    >>> check("9b", test_mse=2019409)
    Right. You gave `test_mse = 2019409`.
    >>> check("9b", test_mse=...)
    Not answered yet. Put your answer in place of the three dots, and run the cell again.
    """
    state = np.random.get_state()  # noqa: NPY002
    with warnings.catch_warnings(action="ignore"):
        verdict = _verdict(part, unnamed, answers, sys._getframe(1).f_globals)
    np.random.set_state(state)  # noqa: NPY002 (scikit-learn draws from the student's stream)
    verdict.show()
    return verdict


def _verdict(name: Any, unnamed: tuple, answers: dict, namespace: Mapping[str, Any]) -> Verdict:
    label = lessons.label(name)
    if (lesson := lessons.with_part(label)) is None:
        return Verdict(
            "unsure",
            f"There is no check for part {show.code(name)}. Name a part as its starter cell "
            'does, as in `check("9b", test_mse=...)`.',
        )
    asked = list(lesson.parts[label].answers)
    if not asked:
        return Verdict("unsure", "This part is not marked. Use its list of points to look for.")
    answers = dict(zip(asked, unnamed, strict=False)) | answers
    given = {name: value for name, value in answers.items() if not typed.is_blank(value)}
    if not given:
        advice = "Put your answer in place of the three dots, and run the cell again."
        return Verdict("unanswered", advice, record={"part": label, "statuses": {}})
    known = {name: given[name] for name in asked if name in given}
    found, record = mark(lesson, label, known, namespace) if known else ({}, {})
    for name in sorted(given.keys() - asked):
        found[name] = Verdict("unsure", f"This part asks only for {show.names(asked)}.")
    verdict = Verdict.of_all(found, missing=[name for name in asked if name not in given])
    read = {name: found.get(name, verdict).gave or typed.text(given[name]) for name in given}
    statuses = {name: found.get(name, verdict).status for name in known}
    return replace(
        verdict,
        gave=show.names(f"{name} = {text}" for name, text in read.items()),
        record={"part": label, "statuses": statuses, **record},
    )
