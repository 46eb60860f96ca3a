"""What goes wrong, and short ways to say where and how."""

import difflib
import re
from os.path import commonprefix

from nbformat import NotebookNode

MAX_LINES = 12
MAX_WIDTH = 110


class NotebookError(ValueError):
    """A notebook cannot be run or is not right. The message gives the cause and the remedy."""


class UsageError(ValueError):
    """The command line asks for something that does not exist or makes no sense."""


def name_cell(notebook: NotebookNode, cell: NotebookNode) -> str:
    """Name a cell by its place among all the cells, from 1, and by its first line."""
    number = next(n for n, other in enumerate(notebook.cells, 1) if other is cell)
    first_line = cell.source.strip().partition("\n")[0]
    return f"cell {number} ({_window(first_line, 0, 50)})"


def difference(old: str, new: str, old_name: str = "stored", new_name: str = "now") -> str:
    r"""The first few lines that differ, each cut down to the part around the change.

    >>> print(difference("a\nRSS 1.5", "a\nRSS 1.6"))
    stored | RSS 1.5
       now | RSS 1.6
    """
    if old == new:  # difflib is slow to find that out
        return ""
    old_lines, new_lines = old.split("\n"), new.split("\n")
    width = max(len(old_name), len(new_name))
    lines = []
    for kind, a, b, c, d in difflib.SequenceMatcher(None, old_lines, new_lines).get_opcodes():
        if kind != "equal":
            shared = len(commonprefix([old_lines[a], new_lines[c]])) if kind == "replace" else 0
            start = 0 if shared < MAX_WIDTH - 20 else shared - MAX_WIDTH // 2
            for name, block in (old_name, old_lines[a:b]), (new_name, new_lines[c:d]):
                shown = [_window(line, start, MAX_WIDTH) for line in block]
                lines += [f"{name:>{width}} | {line}" for line in _first(shown, MAX_LINES // 3)]
    return "\n".join(_first(lines, MAX_LINES))


def exception_in(notebook: NotebookNode, cell: NotebookNode, error: dict) -> str:
    """Describe an error: the cell, the line of it that failed, and the exception."""
    traceback = re.sub(r"\x1b\[[0-9;]*m", "", "\n".join(error["traceback"]))
    failing_line = re.findall(r"^-*> *(\d+ .*)", traceback, flags=re.MULTILINE)[:1]
    lines = [f"{name_cell(notebook, cell)} raised an exception"]
    lines += [f"at line {line}" for line in failing_line]
    return "\n".join([*lines, f"{error['ename']}: {error['evalue']}"])


def _window(line: str, start: int, width: int) -> str:
    start = start if len(line) > width else 0
    before, after = "..." * (start > 0), "..." * (len(line) > start + width)
    return before + line[start : start + width] + after


def _first(lines: list[str], limit: int) -> list[str]:
    return lines if len(lines) <= limit else [*lines[:limit], "..."]
