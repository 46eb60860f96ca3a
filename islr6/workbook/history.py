"""Which file of a pair holds the latest edit. The cells decide first, and the clock second."""

from collections import Counter
from typing import Literal

from nbformat import NotebookNode

from islr6.workbook import formats

Side = Literal["py", "ipynb"]

# A save, a clone or a copy writes both files within so many seconds.
SAME_MOMENT = 1.0


def winner(script: NotebookNode, stored: NotebookNode, py_later_by: float) -> Side | None:
    """The file to believe, or None if there is real doubt."""
    in_py, in_ipynb = formats.digests(script), formats.digests(stored)
    if in_py == in_ipynb:
        return "py"
    base = last_seen(script, stored)
    saved_both = formats.was_saved_by_jupytext(stored)
    if _has_the_edits(in_py, in_ipynb, base):
        # A later .ipynb may have come from another computer, with a fingerprint of its own.
        return None if py_later_by < -SAME_MOMENT else "py"
    if _has_the_edits(in_ipynb, in_py, base):
        # Either the .ipynb was edited alone, or a save of both was then undone in the .py.
        if py_later_by > SAME_MOMENT:
            return "py"
        return None if saved_both and py_later_by >= 0 else "ipynb"
    # The .py may have been edited after the save, or written by an editor that never saw it.
    shares_an_edit = set(in_py) & set(in_ipynb) - set(base)
    if saved_both is None:  # an edit that is in both files is then the only sign of a save
        saved_both = bool(base and shares_an_edit)
    brings_back = set(in_py) & set(base) - set(in_ipynb)
    saw_the_save = shares_an_edit or (base and not brings_back)
    return "py" if saved_both and saw_the_save and py_later_by > SAME_MOMENT else None


def last_seen(script: NotebookNode | None, stored: NotebookNode) -> list[str]:
    """The digests of the cells at the last run, as far as they are known."""
    fingerprints = formats.last_run(stored)
    if "each" in fingerprints or not fingerprints:
        return fingerprints.get("each", "").split()
    # Release 0.1.0 kept one digest for all the cells, but it made each cell's id from its text.
    for notebook in (stored, script):
        if notebook and formats.fingerprints(notebook)["cells"] == fingerprints.get("cells"):
            return formats.digests(notebook)
    triples = zip(stored.cells, formats.ids(stored), formats.digests(stored), strict=False)
    return [digest for cell, made, digest in triples if cell.get("id") == made]


def _has_the_edits(ours: list[str], theirs: list[str], base: list[str]) -> bool:
    """Does `ours` hold all that `theirs` has added to `base`, removed from it and moved in it?"""
    mine, other, old = Counter(ours), Counter(theirs), Counter(base)

    def order(digests: list[str]) -> list[str]:
        return [d for d in digests if mine[d] == other[d] == old[d] == 1]

    moved_alike = order(theirs) in (order(base), order(ours))
    return other - old <= mine - old and old - other <= old - mine and moved_alike
