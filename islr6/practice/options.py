"""The kinds of answer that pick among options."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from islr6 import show
from islr6.practice import typed
from islr6.practice.answers import Given
from islr6.practice.typed import Unreadable
from islr6.practice.verdict import Verdict

NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
NEGATIONS = {"not", "no", "never", "cannot", "cant"}
FILLERS = {"a", "an", "the", "it", "is", "will", "and", "then", "option", "selection", "method"}


class Choice:
    """One of several options. `wrong` says why each other option fails.

    An option is a numeral such as "iii" or a name. `words` gives other ways to say each. The
    website shows `question` above options that are names.
    """

    def __init__(
        self,
        right: str,
        wrong: Mapping[str, str],
        words: Mapping[str, str | Sequence[str]] | None = None,
        question: str = "Choose an answer.",
    ) -> None:
        self.right, self.wrong, self.question = right, wrong, question
        self.phrases = {
            option: [_telling(p) for p in (option, *typed.items((words or {}).get(option, [])))]
            for option in sorted([right, *wrong])  # so that their order tells nothing
        }

    def judge(self, value: Any, given: Given) -> Verdict:
        option = self._option(typed.single(value))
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
    """The words that carry the meaning, in one form: "rise", "rises" and "rising" are the same."""
    words = (word for word in typed.words(text) if word not in FILLERS)
    return [re.sub(r"(?<=\w{3})(e|es|s|ed|ing|ly)$", "", word) for word in words]


def _is_within(said: list[str], phrase: list[str]) -> bool:
    rest = iter(phrase)
    return all(word in rest for word in said) and NEGATIONS & set(phrase) <= set(said)


class TrueFalse:
    """A list of statements, each as its truth and a question for a student who has it wrong."""

    def __init__(self, *statements: tuple[bool, str]) -> None:
        self.statements = statements

    def judge(self, value: Any, given: Given) -> Verdict:
        said = typed.truths(value)
        if len(said) != len(self.statements):
            raise Unreadable(f"Give {len(self.statements)} answers, one for each statement.")
        leads = [lead for s, (truth, lead) in zip(said, self.statements, strict=True) if s != truth]
        if not leads:
            return Verdict("right")
        return Verdict("wrong", f"You have {len(leads)} of the {len(said)} wrong. {leads[0]}")
