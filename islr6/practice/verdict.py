"""What a check says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from islr6 import show

Status = Literal["right", "wrong", "unanswered", "unsure"]
# The first of these that any answer has is the status of the whole part.
OPENINGS: dict[Status, str] = {
    "wrong": "Not yet.",
    "unsure": "Cannot tell yet.",
    "right": "Right.",
    "unanswered": "Not answered yet.",
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """A `status`, and the `reason` for it. It displays as a sentence or two."""

    status: Status
    reason: str = ""

    @staticmethod
    def unanswered() -> "Verdict":
        advice = "Put your answer in place of the three dots, and run the cell again."
        return Verdict("unanswered", advice)

    @staticmethod
    def of_all(found: Mapping[str, "Verdict"], missing: Sequence[str]) -> "Verdict":
        """One verdict from those on each answer, by name. A remark on them all has no name."""
        status = next(s for s in OPENINGS if any(v.status == s for v in found.values()))
        is_alone = len(found.keys() - {""}) == 1 and not missing
        right = [name for name, verdict in found.items() if verdict.status == "right"]
        sentences = []
        if right and status != "right":
            sentences.append(f"You have {show.names(right)} right.")
        about: dict[str, list[str]] = {}  # a reason is given once, however many answers earn it
        for name, verdict in found.items():
            if verdict.reason and (status == "right" or name not in right):  # advice can wait
                about.setdefault(verdict.reason, []).append(name)
        for reason, names in about.items():
            lead = f"For {show.names(names)}: " if all(names) and not is_alone else ""
            sentences.append(lead + reason)
        if missing and status == "right":
            sentences.append(f"That leaves {show.names(missing)}.")
        return Verdict(status, " ".join(sentences))

    def __repr__(self) -> str:
        return f"{OPENINGS[self.status]} {self.reason}".strip()

    def _repr_markdown_(self) -> str:
        return f"**{OPENINGS[self.status]}** {self.reason}".strip()
