"""What a check says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from IPython import get_ipython
from IPython.display import display

from islr6 import show

Status = Literal["right", "wrong", "unanswered", "unsure"]
# The first of these that any answer has is the status of the whole part.
OPENINGS: dict[Status, str] = {
    "wrong": "Not yet.",
    "unsure": "Cannot tell yet.",
    "right": "Right.",
    "unanswered": "Not answered yet.",
}
RECORD = "islr6/verdict"  # the entry in an output's metadata from which a notebook's tally is made


@dataclass(repr=False)
class Verdict:
    """A `status`, and the `reason` for it. It displays as a sentence or two."""

    status: Status
    reason: str = ""
    is_unmatched: bool = False  # neither sound work nor a known mistake gives the value
    gave: str = ""  # the value as it was read
    record: dict[str, Any] = field(default_factory=dict)
    _shown_in: int | None = field(default=None, compare=False)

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

    def output(self) -> dict[str, dict]:
        """The data and metadata with which it displays."""
        data = {"text/markdown": self._repr_markdown_(), "text/plain": repr(self)}
        return {"data": data, "metadata": {RECORD: self.record}}

    def show(self) -> None:
        """Display it in a notebook: once in a cell, even if it is the cell's result too."""
        if (shell := get_ipython()) and shell.execution_count != self._shown_in:
            self._shown_in, output = shell.execution_count, self.output()
            display(output["data"], metadata=output["metadata"], raw=True)

    _ipython_display_ = show

    def __repr__(self) -> str:
        return self._repr_markdown_().replace("**", "", 2)

    def _repr_markdown_(self) -> str:
        gave = self.gave and f"You gave {self.gave}."
        return " ".join(filter(None, [f"**{OPENINGS[self.status]}**", self.reason, gave]))
