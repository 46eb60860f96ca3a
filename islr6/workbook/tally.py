"""The seeds of a practice notebook, and how its parts were judged, from its stored verdicts."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from nbformat import NotebookNode

from islr6.practice import lessons
from islr6.practice.key import Part
from islr6.practice.verdict import OPENINGS, RECORD
from islr6.workbook import migration, parameters

WORDS = {
    "right": "right",
    "wrong": "not yet",
    "unsure": "cannot tell",
    "unanswered": "not answered",
}
CHECK = re.compile(r"""\bcheck\(\s*["']([^"']+)["']""")


def summary(notebook: NotebookNode) -> str:
    """One line, such as "SEED = 17. 3 right, 1 not yet, ...". It is empty if there is no check."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    named = (lessons.with_part(label) for cell in code for label in CHECK.findall(cell.source))
    # Every part of the lesson counts, so deleting a check does not hide that it was not answered.
    parts = {k: p for one in named if one for k, p in one.parts.items() if p.answers}
    if not parts:
        return ""
    # A part's values may be checked one at a time. The last verdict on each is the one that counts.
    latest: dict[str, dict[str, dict]] = {label: {} for label in parts}
    for cell in code:
        for record in records(cell.outputs) or _unrecorded(cell, parts):
            latest.get(record["part"], {}).update(dict.fromkeys(record["statuses"], record))
    counts: Counter[str] = Counter()
    for label, judged in latest.items():
        found = {record["statuses"][name] for name, record in judged.items()}
        status = next((status for status in OPENINGS if status in found), "unanswered")
        counts[status] += 1
        counts["own"] += any(record.get("own", False) for record in judged.values())
        counts["partly"] += status == "right" and judged.keys() < parts[label].answers.keys()
    sentences = [
        _seeds(notebook, [record for judged in latest.values() for record in judged.values()]),
        ", ".join(f"{counts[status]} {words}" for status, words in WORDS.items()),
        f"{counts['partly']} right only as far as answered" * bool(counts["partly"]),
        f"{counts['own']} judged on the student's own rows or data",
    ]
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def records(outputs: list[NotebookNode]) -> list[dict]:
    """What each verdict among these outputs says of its part, its seeds and its rows."""
    return [output.metadata[RECORD] for output in outputs if RECORD in output.get("metadata", {})]


def _unrecorded(cell: NotebookNode, parts: Mapping[str, Part]) -> Iterator[dict]:
    """A record for a verdict that has none. It belongs to the cell's last check."""
    labels = [lessons.label(label) for label in CHECK.findall(cell.source)]
    for status in map(migration.verdict_status, cell.outputs):
        if status not in ("", "unanswered") and labels and labels[-1] in parts:
            yield {"part": labels[-1], "statuses": dict.fromkeys(parts[labels[-1]].answers, status)}


def _seeds(notebook: NotebookNode, made: list[dict]) -> str:
    """The seeds that the verdicts were made at, since any cell may have changed the set-up's."""
    judged: dict[str, dict[str, None]] = {}
    for record in made:
        for name, value in record.get("seeds", {}).items():
            judged.setdefault(name, {})[value] = None
    written = {
        name: [parameters.literal(value)]
        for name, value in parameters.values(notebook).items()
        if "SEED" in name
    }
    return ", ".join(f"{name} = {' and '.join(v)}" for name, v in (written | judged).items())
