"""Fold a notebook's working, answers, asides and recap, by its cell tags."""

import re
from collections.abc import Iterator
from itertools import groupby

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

# A label says only what kind of thing is inside: a trap's own heading would give the answer away.
LABELS = {
    "working": "Show the working",
    "answer": "Show the answer",
    "aside": "Show an aside",
    "trap": "Show a common mistake",
    "recap": "Show the main points",
}
OPENINGS = {"### Aside": "aside", "### Trap": "trap", "## Recap": "recap"}
CODE_OR_SUBHEADING = re.compile(r"(?s:^```.*?^```)|(?P<heading>^###+ .*)", flags=re.MULTILINE)


def folded(cells: list[NotebookNode]) -> list[NotebookNode]:
    result = []
    for (kind, _), run in groupby(_classified(cells), key=lambda pair: pair[0]):
        inside = [cell for _, cell in run]
        if kind in LABELS:
            opening = f'<details class="fold {kind}"><summary>{LABELS[kind]}</summary>'
            inside = [
                new_markdown_cell(opening),
                *map(_within_fold, inside),
                new_markdown_cell("</details>"),
            ]
        result += inside
    return result


def _classified(cells: list[NotebookNode]) -> Iterator[tuple[tuple[str, int], NotebookNode]]:
    """Each cell, with its kind and the place where that run of cells began."""
    kind, start, in_preface = "open", 0, True
    for place, cell in enumerate(cells):
        tags = cell.metadata.get("tags", [])
        text = cell.source if cell.cell_type == "markdown" else ""
        opened = [name for opening, name in OPENINGS.items() if text.startswith(opening)]
        in_preface = in_preface and not re.search(r"(?m)^## ", text)
        if "answer" in tags:
            kind = "answer"
        elif "solution" not in tags or in_preface:  # there the tag only spares practice copies
            kind = "open"
        elif opened:
            kind, start = opened[0], place
        elif kind in ("open", "answer") or text.startswith("## "):
            kind = "working"
        if kind != "open" and text.startswith("## "):
            heading, _, cell.source = text.partition("\n")
            yield ("open", start), new_markdown_cell(heading)
        yield (kind, start), cell


def _within_fold(cell: NotebookNode) -> NotebookNode:
    if cell.cell_type == "markdown":
        cell.source = CODE_OR_SUBHEADING.sub(_contained, cell.source)
    return cell


def _contained(match: re.Match[str]) -> str:
    # In a container a heading keeps its anchor, but starts no section and joins no contents list.
    return f"~~~{{container}}\n{match[0]}\n~~~" if match["heading"] else match[0]
