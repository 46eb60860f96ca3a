"""The seeds of a practice notebook, and how its parts were judged, from its stored verdicts."""

import re
from collections import Counter

from nbformat import NotebookNode

from islr6.workbook import parameters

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
    if not (labels := [label for cell in code for label in CHECK.findall(cell.source)]):
        return ""
    from islr6.practice import lessons  # slow to load, and most notebooks have no use for it
    from islr6.practice.verdict import OPENINGS, RECORD

    parts = {
        label: part
        for lesson in map(lessons.with_part, labels)
        for label, part in (lesson.parts.items() if lesson else [])
        if part.answers
    }
    # A part's values may be checked one at a time. The last verdict on each is the one that counts.
    latest: dict[str, dict[str, tuple[str, dict]]] = {label: {} for label in parts}
    shown = (output.get("metadata", {}) for cell in code for output in cell.outputs)
    for record in (metadata[RECORD] for metadata in shown if RECORD in metadata):
        statuses = {name: (status, record) for name, status in record["statuses"].items()}
        latest.get(record["part"], {}).update(statuses)
    counts: Counter[str] = Counter()
    for label, judged in latest.items():
        found = {status for status, _ in judged.values()}
        status = next((status for status in OPENINGS if status in found), "unanswered")
        counts[status] += 1
        counts["own"] += any(record.get("own") for _, record in judged.values())
        counts["partly"] += status == "right" and judged.keys() < parts[label].answers.keys()
    records = [record for judged in latest.values() for _, record in judged.values()]
    sentences = [
        _seeds(notebook, records),
        ", ".join(f"{counts[status]} {words}" for status, words in WORDS.items()),
        f"{counts['partly']} right only as far as answered" * bool(counts["partly"]),
        f"{counts['own']} judged on the student's own rows or data",
    ]
    return " ".join(f"{sentence}." for sentence in sentences if sentence and parts)


def _seeds(notebook: NotebookNode, records: list[dict]) -> str:
    """The seeds that the verdicts were made at, since any cell may have changed the set-up's."""
    judged: dict[str, dict[str, None]] = {}
    for record in records:
        for name, value in record.get("seeds", {}).items():
            judged.setdefault(name, {})[value] = None
    written = {
        name: [parameters.literal(value)]
        for name, value in parameters.values(notebook).items()
        if "SEED" in name
    }
    return ", ".join(f"{name} = {' and '.join(v)}" for name, v in (written | judged).items())
