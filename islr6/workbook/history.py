"""Which file of a pair holds the latest edits. The cells decide, and the clock can only object."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from typing import Literal

from nbformat import NotebookNode

from islr6.workbook import formats, migration

Side = Literal["py", "ipynb"]

# A save, a clone or a copy writes both files within so many seconds.
SAME_MOMENT = 1.0


def winner(script: NotebookNode, stored: NotebookNode, py_later_by: float) -> Side | None:
    """Of two files that differ, the one that has the edits of both, or None if that is in doubt."""
    in_py, in_ipynb = formats.digests(script), formats.digests(stored)
    base, saved_both = migration.since_last_run(script, stored)
    py_is_later, ipynb_is_later = py_later_by > SAME_MOMENT, py_later_by < -SAME_MOMENT
    if _has_the_edits(in_py, in_ipynb, base):
        # A later .ipynb may have come from another computer, with a fingerprint of its own.
        return None if ipynb_is_later else "py"
    if _has_the_edits(in_ipynb, in_py, base):
        # Either the .ipynb was edited alone, or a save of both was then undone in the .py.
        return None if py_is_later or (saved_both and not ipynb_is_later) else "ipynb"
    again = _edited_again(script, stored, base) if saved_both and py_is_later else set()
    return "py" if _has_the_edits(in_py, [d for d in in_ipynb if d not in again], base) else None


def _has_the_edits(ours: list[str], theirs: list[str], base: list[str]) -> bool:
    """Does `ours` hold all that `theirs` has added to `base`, removed from it and moved in it?"""
    mine, other, old = Counter(ours), Counter(theirs), Counter(base)

    def order(digests: list[str]) -> list[str]:
        return [d for d in digests if mine[d] == other[d] == old[d] == 1]

    moved_alike = order(theirs) in (order(base), order(ours))
    return other - old <= mine - old and old - other <= old - mine and moved_alike


def _edited_again(script: NotebookNode, stored: NotebookNode, base: list[str]) -> set[str]:
    """The edited cells of the .ipynb in whose place the .py has a further version."""
    in_py, in_ipynb = formats.digests(script), formats.digests(stored)
    contents = formats.content(script) + formats.content(stored)
    text = {digest: cell[-1] for digest, cell in zip(in_py + in_ipynb, contents, strict=True)}
    rewritten = {d for old, new in _changes(base, in_ipynb) if len(old) >= len(new) for d in new}
    return {
        digest
        for saved, now in _changes(in_ipynb, in_py)
        for digest in set(saved).difference(base)
        if len(now) >= len(saved)
        # Two editors may each have added a cell in one place, so an added cell must still be alike.
        and (digest in rewritten or get_close_matches(text[digest], [text[d] for d in now]))
    }


def _changes(old: list[str], new: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind == "replace":
            yield old[a:b], new[c:d]
