"""A .py and its .ipynb on disk: which holds the latest edit, and how to write both safely."""

import os
import re
import shutil
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import nbformat
from jupytext.formats import guess_format
from nbformat import NotebookNode

from islr6.workbook import cells
from islr6.workbook.report import NotebookError, difference


def has_cells(text: str) -> bool:
    r"""Is this Python text a notebook in percent format, rather than an ordinary script?

    >>> has_cells("# %%\nx = 1\n"), has_cells("x = 1\n")
    (True, False)
    """
    marked = re.search(r"^# ?%%(\s|$)", text, flags=re.MULTILINE) is not None
    return marked and guess_format(text, ".py")[0] in ("percent", "hydrogen")


@dataclass(frozen=True)
class Pair:
    """Both files of a notebook as they were at one moment. A missing file's bytes are None."""

    py: Path
    ipynb: Path
    py_bytes: bytes | None
    ipynb_bytes: bytes | None

    @classmethod
    def read(cls, path: Path) -> "Pair":
        """Read the pair to which this file belongs."""
        py, ipynb = path.with_suffix(".py"), path.with_suffix(".ipynb")
        return cls(py, ipynb, *(p.read_bytes() if p.exists() else None for p in (py, ipynb)))

    def script(self) -> NotebookNode | None:
        """The notebook in the .py."""
        if self.py_bytes is None:
            return None
        try:
            text = self.py_bytes.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise NotebookError(f"{self.py.name} is not UTF-8 text. Save it as UTF-8.") from error
        if re.search(r"^(<{7}|>{7}) ", text, flags=re.MULTILINE):
            raise NotebookError(f"{self.py.name} holds an unfinished git merge. Resolve it first.")
        if not has_cells(text) and (stored := self.stored()) and (stored.cells or text.strip()):
            raise NotebookError(
                f"{self.py.name} has no '# %%' cells, so it is not the other half of "
                f"{self.ipynb.name}. Rename or delete it; `islr6 run` then makes a new one."
            )
        return cells.from_script(text)

    def stored(self) -> NotebookNode | None:
        """The notebook in the .ipynb."""
        if self.ipynb_bytes is None:
            return None
        try:
            notebook = nbformat.reads(self.ipynb_bytes.decode("utf-8-sig"), as_version=4)
        except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
            raise NotebookError(
                f"{self.ipynb.name} is not a valid notebook. Mend it, or delete it and "
                f"`islr6 run` will make it again from {self.py.name}."
            ) from error
        language = notebook.metadata.get("kernelspec", {}).get("language", "python")
        if language.lower() != "python":
            raise NotebookError(f"This notebook is in {language}, not Python. Move it elsewhere.")
        return notebook

    def latest(self) -> tuple[NotebookNode, bool]:
        """The notebook with the latest edits, and whether the .py has yet to receive them.

        File times mean nothing after a clone or a copy. The edited file is the one whose cells
        no longer match the fingerprint left by the last run.
        """
        script, stored = self.script(), self.stored()
        if stored is None:
            if script is None:
                raise NotebookError("The notebook is no longer there.")
            return script, False
        if script is None:
            return stored, True
        base = cells.last_run(stored).get("cells")
        in_script, in_stored = (cells.fingerprints(n)["cells"] for n in (script, stored))
        if in_stored in (base, in_script):
            return cells.with_extras(script, stored), False
        if in_script == base:
            return stored, True
        raise NotebookError(
            f"{self.py.name} and {self.ipynb.name} have both changed, differently, since the last "
            f"run. Neither was touched.\n{first_difference(script, stored)}\n"
            "Put the edits that you want into one file, delete the other, and run again."
        )

    def save(self, notebook: NotebookNode, *, rewrite_py: bool) -> bool:
        """Write an executed notebook unless the files have changed. Say whether any byte did."""
        script = cells.to_script(notebook).encode() if rewrite_py else self.py_bytes
        stored = cells.to_json(notebook).encode()
        if Pair.read(self.py) != self:
            raise NotebookError(
                "It was edited while it ran. The edit is kept and nothing was written: run again."
            )
        # The .py goes first: stopped between the two, the next run sees an ordinary edit.
        if script is not None and script != self.py_bytes:
            _replace(self.py, script)
        if stored != self.ipynb_bytes:
            _replace(self.ipynb, stored)
        keep_openable(self.py)
        return (script, stored) != (self.py_bytes, self.ipynb_bytes)


def keep_openable(py: Path) -> None:
    """JupyterLab may refuse a pair whose .ipynb is the newer file, so bring the .py level."""
    saved = py.with_suffix(".ipynb").stat().st_mtime_ns
    if py.stat().st_mtime_ns < saved:
        os.utime(py, ns=(saved, saved))


def first_difference(script: NotebookNode, stored: NotebookNode) -> str:
    """Show the first cell in which the two files differ, or nothing if they agree."""
    pairs = zip_longest(cells.content(script), cells.content(stored), fillvalue=("(no cell)",))
    for number, (ours, theirs) in enumerate(pairs, 1):
        if ours != theirs:
            lines = difference(_as_text(ours), _as_text(theirs), ".py", ".ipynb")
            return f"The first difference is in cell {number}:\n{lines}"
    return ""


def _as_text(cell: tuple[str, ...]) -> str:
    return "\n".join(part for part in cell if part != "{}")


def _replace(path: Path, data: bytes) -> None:
    """Swap in a complete new file, so that no interruption leaves half of one."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
