"""Judge a part on each set of inputs that the student may have used, and say which that was."""

import inspect
from collections.abc import Mapping
from typing import Any

from islr6 import show
from islr6.practice import typed
from islr6.practice.answers import Given
from islr6.practice.key import Inputs, Part
from islr6.practice.lessons import Lesson
from islr6.practice.own import Own
from islr6.practice.verdict import Verdict

Found = dict[str, Verdict]  # by keyword; a remark on them all has the keyword ""

OWN = "your own rows or data"
SAMPLERS = {"Rounding": "R before 3.6", "Rejection": "R 3.6 or later"}


def mark(lesson: Lesson, label: str, given: Given, namespace: Mapping) -> tuple[Found, dict]:
    """The verdict on each answer, and a record of what they were judged on."""
    settings = {name: namespace.get(name, value) for name, value in lesson.published.items()}
    seeds = {name: typed.text(value) for name, value in settings.items() if "SEED" in name}

    def judged(settings: dict, own: Own) -> Found:
        try:
            inputs = lesson.inputs(settings, own)
            return {name: judge(lesson.parts[label], name, given, inputs) for name in given}
        except Exception as error:  # a setting can be anything, and a check must not stop a run
            problem = show.code(f"{type(error).__name__}: {error}")
            advice = "Run the set-up again, and keep your own names in lower case."
            return {"": Verdict("unsure", f"The check stopped with {problem}. {advice}")}

    own = Own(namespace)
    mine = judged(settings, own)
    drawn = judged(settings, Own({})) if own.used else mine
    found = max(mine, drawn, key=_fit)
    yours = f"your own {show.names(own.used)}"
    is_own = bool(own.used) and found is mine and (mine != drawn or _is_unmatched(mine))
    # A later cell may have left more of them, so they are named only where that helps.
    remark = f"This was checked on {yours if _is_unmatched(found) else OWN}." * is_own
    if mine != drawn and not is_own:
        remark = f"This was checked on the set-up's draws, which it fits better than {yours}."
    if _is_unmatched(found):
        kind = next((kind for kind in SAMPLERS if kind != settings.get("SAMPLE_KIND", kind)), "")
        is_telling = any(map(typed.is_measured, given.values()))  # a count could agree by chance
        if kind and is_telling and _is_right(judged(settings | {"SAMPLE_KIND": kind}, Own({}))):
            why = f"That is right for the rows that {SAMPLERS[kind]} draws from these seeds."
            advice = f'Set `SAMPLE_KIND = "{kind}"` in the set-up, and run all the cells again.'
            return {"": Verdict("unsure", f"{why} {advice}")}, {"seeds": seeds}
        if any(_takes_inputs(lesson.parts[label].answers[name]) for name in given):
            remark = remark or _on_the_set_up(lesson, settings, own)
    if remark and "" not in found:
        found = found | {"": Verdict("unanswered", remark)}
    return found, {"seeds": seeds, "own": is_own}


def judge(part: Part, name: str, given: Given, inputs: Inputs) -> Verdict:
    """The verdict on one keyword of a part."""
    try:
        answer = part.answers[name]
        if callable(answer):
            needs = list(inspect.signature(answer).parameters)[1:]
            if missing := [other for other in needs if other not in given]:
                return Verdict("unsure", f"To judge this, give {show.names(missing)} too.")
            answer = answer(inputs, *(typed.number(given[other]) for other in needs))
        return answer.judge(given[name], given)
    except typed.Unreadable as error:
        return Verdict("unsure", str(error))


def _takes_inputs(answer: Any) -> bool:
    return callable(answer) and "_" not in inspect.signature(answer).parameters


def _fit(found: Found) -> tuple[bool, int, int]:
    """Inputs fit the better, the more answers they make right, and then the more they explain."""
    verdicts = found.values()
    right = sum(verdict.status == "right" for verdict in verdicts)
    return "" not in found, right, -sum(verdict.is_unmatched for verdict in verdicts)


def _is_unmatched(found: Found) -> bool:
    return any(verdict.is_unmatched for verdict in found.values())


def _is_right(found: Found) -> bool:
    return Verdict.of_all(found, []).status == "right"


def _on_the_set_up(lesson: Lesson, settings: dict[str, Any], own: Own) -> str:
    """What an answer was checked on, and how to have other rows or data used."""
    named = [
        f"{name} = {typed.text(value)}"
        for name, value in settings.items()
        if "SEED" in name or repr(value) != repr(lesson.published[name])
    ]
    if not own.ways:
        return f"This was checked with {show.names(named)}." if named else ""
    return (
        f"This was checked on the set-up's draws, with {show.names(named, 'its own settings')}. "
        f"If you used others, put them in {show.join(own.ways)}, and check again."
    )
