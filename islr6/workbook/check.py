"""`islr6 check`: execute a notebook again, and compare what comes out with what is stored."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode
from nbval.plugin import comment_markers, metadata_tags

from islr6 import plotted
from islr6.workbook import formats, migration, outputs, tally
from islr6.workbook.execute import Kernel, execute
from islr6.workbook.pair import Pair, first_difference
from islr6.workbook.report import NotebookError, name_cell

MAX_PROBLEMS = 3
STALE = (
    "has a stale figure: the code was edited, or draws with random numbers, as seaborn does. "
    "`islr6 run` draws it again."
)


def check(path: Path) -> str:
    """Verify one notebook and say how much was verified, or raise NotebookError."""
    pair = Pair.read(path)
    verdicts = tally.summary(pair.stored() or pair.latest())
    try:
        stored = comparable(pair)
        _refuse([change for change in changes(stored, path) if change])
    except NotebookError as error:
        if verdicts:
            error.add_note(verdicts)
        raise
    count = sum(map(formats.has_code, stored.cells))
    return f"{verdicts} {count} code cell{'s' * (count != 1)} verified".lstrip()


def comparable(pair: Pair) -> NotebookNode:
    """The stored notebook, unless its files are wrong whatever its cells may give."""
    script, stored = pair.both()
    if stored is None or (script is None and pair.is_paired):
        missing = pair.py if script is None else pair.ipynb
        raise NotebookError(f"Its other half, {missing.name}, is missing. `islr6 run` makes it.")
    if script and (differing := first_difference(script, stored)):
        raise NotebookError(
            f"{pair.py.name} and {pair.ipynb.name} differ. {differing}\n"
            "`islr6 run` brings them in step."
        )
    if script:
        formats.require_scriptable(stored)
    _refuse(list(_loopholes(stored)))
    return stored


def changes(
    stored: NotebookNode, path: Path, run_cell: Callable[[Kernel], None] = Kernel.run_cell
) -> Iterator[str]:
    """Execute the notebook again. For every cell, say how its outputs have changed, or nothing."""
    fresh = deepcopy(stored)
    execute(fresh, path, run_cell)
    code_was_edited = formats.fingerprints(stored)["code"] != formats.last_run(stored).get("code")
    for cell, again in zip(stored.cells, fresh.cells, strict=True):
        old, new = migration.comparable_verdicts(cell.get("outputs", []), again.get("outputs", []))
        change = outputs.change(old, new)
        # Pixels differ between machines, so they count only where there is nothing better.
        if code_was_edited and not change:
            for was, now in zip(outputs.figures(old), outputs.figures(new), strict=True):
                if plotted.KEY not in was.metadata and not outputs.look_alike(was, now):
                    change = STALE
        yield change and f"{name_cell(stored, cell)} {change}"


def _refuse(problems: list[str]) -> None:
    if problems:
        more = [f"... and {len(problems) - MAX_PROBLEMS} more."] * (len(problems) > MAX_PROBLEMS)
        raise NotebookError("\n".join(problems[:MAX_PROBLEMS] + more))


def _loopholes(notebook: NotebookNode) -> Iterator[str]:
    """The cells that were never executed, or that ask nbval not to compare them."""
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        lines = (line.strip() for line in cell.source.splitlines())
        comments = [line.lstrip("#").strip() for line in lines if line.startswith("#")]
        # These are nbval's own tables. Only the marker that asks for a check is harmless.
        markers = [text for text in comments if comment_markers.get(text, "check") != "check"]
        markers += [tag for tag in formats.tags(cell) if metadata_tags.get(tag, "check") != "check"]
        for marker in markers:
            yield f"{name_cell(notebook, cell)} is marked {marker}, to escape the check. Remove it."
        if formats.was_never_run(cell):
            yield f"{name_cell(notebook, cell)} was never executed. `islr6 run` executes it."
