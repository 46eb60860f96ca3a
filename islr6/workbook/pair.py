"""A .py and its .ipynb on disk: which holds the latest edit, and how to write both safely."""

import hashlib
import os
import re
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import packages_distributions
from itertools import zip_longest
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from islr6.workbook import find, formats, history, migration
from islr6.workbook.history import Side
from islr6.workbook.report import NotebookError, difference
from islr6.workbook.writing import is_read_only, write

REPLACED = ".islr6-replaced"  # a folder beside the notebook


@dataclass(frozen=True)
class Pair:
    """A notebook's files as they were at one moment. A missing file's bytes are None."""

    py: Path
    ipynb: Path
    py_bytes: bytes | None
    ipynb_bytes: bytes | None
    is_paired: bool
    py_later_by: float = field(compare=False)

    @classmethod
    def read(cls, path: Path) -> "Pair":
        """Read the pair to which this file belongs."""
        py, ipynb = path.with_suffix(".py"), path.with_suffix(".ipynb")
        both = py.exists() and ipynb.exists()
        py_later_by = py.stat().st_mtime - ipynb.stat().st_mtime if both else 0.0
        py_bytes, ipynb_bytes = (p.read_bytes() if p.exists() else None for p in (py, ipynb))
        return cls(py, ipynb, py_bytes, ipynb_bytes, find.is_paired(path), py_later_by)

    def script(self, stored: NotebookNode | None) -> NotebookNode | None:
        """The notebook in the .py, given the one in the .ipynb."""
        if self.py_bytes is None:
            return None
        try:
            text = self.py_bytes.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise NotebookError(f"{self.py.name} is not UTF-8 text. Save it as UTF-8.") from error
        if re.search(r"^(<{7}|>{7}) ", text, flags=re.MULTILINE):
            remedy = ", or run with `--keep ipynb`" * (stored is not None)
            raise NotebookError(f"{self.py.name} has an unfinished git merge. Resolve it{remedy}.")
        if not formats.is_script(text) and stored and (stored.cells or text.strip()):
            raise NotebookError(
                f"{self.py.name} has no '# %%' cells, so it is not the other half of "
                f"{self.ipynb.name}. Rename one of the two."
            )
        return migration.read_script(text, stored, self.py.parent)

    def stored(self) -> NotebookNode | None:
        """The notebook in the .ipynb."""
        if self.ipynb_bytes is None:
            return None
        try:
            notebook = nbformat.reads(self.ipynb_bytes.decode("utf-8-sig"), as_version=4)
        except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
            remedy = f" Or `islr6 run --keep py` makes it again from {self.py.name}."
            raise NotebookError(
                f"{self.ipynb.name} is not a valid notebook, as happens in an unfinished git "
                "merge. Mend it, or restore an earlier copy." + remedy * (self.py_bytes is not None)
            ) from error
        language = notebook.metadata.get("kernelspec", {}).get("language", "python")
        if language.lower() != "python":
            raise NotebookError(f"This notebook is in {language}, not Python. Move it elsewhere.")
        return notebook

    def both(self, keep: Side | None = None) -> tuple[NotebookNode | None, NotebookNode | None]:
        """The notebooks in the .py and the .ipynb. The one that is not to be kept may be broken."""
        script = stored = None
        with suppress(*[NotebookError] * (keep == "py")):
            stored = self.stored()
        with suppress(*[NotebookError] * (keep == "ipynb")):
            script = self.script(stored)
        return script, stored

    def latest(self, keep: Side | None = None) -> NotebookNode:
        """The notebook with the latest edits, or with the cells of the file to `keep`."""
        script, stored = self.both(keep)
        side: Side | None = keep or ("py" if script else "ipynb")
        if script and stored and not keep:
            if not (differing := first_difference(script, stored)):
                formats.require_scriptable(stored)  # the .py may be a garbled save of it
            elif not (side := history.winner(script, stored, self.py_later_by)):
                raise NotebookError(
                    f"{self.py.name} and {self.ipynb.name} differ, and either may have the cells "
                    f"that you want. Neither was touched.\n{differing}\n"
                    "Put the edits that you want into one file, and run this notebook again with "
                    "`--keep py` or `--keep ipynb`.\n"
                    "Pasted pictures stay either way, and a copy of the other file is kept."
                )
        if (notebook := script if side == "py" else stored) is None:
            raise NotebookError(f"{self.py.stem}.{side} is not there.")
        if not self.is_paired:
            return notebook
        formats.require_scriptable(notebook)
        if side == "ipynb":
            return formats.as_saved(notebook)
        return formats.with_extras(notebook, stored) if stored else notebook

    def script_for(self, notebook: NotebookNode) -> bytes | None:
        """The .py that holds these cells: the present one, with its own layout, if it does."""
        if not self.is_paired:
            return None
        if self.py_bytes is not None:
            present = self.py_bytes.decode("utf-8-sig", errors="replace")
            if formats.script_content(present) == formats.content(notebook):
                return self.py_bytes
        elif self.py.stem in {"islr6", *sys.stdlib_module_names, *packages_distributions()}:
            raise NotebookError(
                f"Its other half would be {self.py.name}, which `import {self.py.stem}` would then "
                "find in place of the package. Rename the notebook."
            )
        return formats.to_script(notebook).encode()

    def only_copies(self, notebook: NotebookNode, keep: Side | None) -> list[Path]:
        """The files with cells or pictures that neither `notebook` nor the last run has."""
        script, stored = self.both(keep)
        seen = migration.since_last_run(script, stored)[0] if stored else []
        safe = {*formats.digests(notebook), *seen}
        return [
            path
            for path, side, old in ((self.py, "py", script), (self.ipynb, "ipynb", stored))
            if keep not in (None, side)
            or (old and (set(formats.digests(old)) - safe))
            or (old and (formats.pictures(old) - formats.pictures(notebook)))
        ]

    def save(
        self, script: bytes | None, stored: bytes, only_copies: list[Path]
    ) -> dict[Path, Path | None]:
        """Write the files that differ. Return each, with where its old copy is kept, if it is."""
        if Pair.read(self.py) != self:
            raise NotebookError(
                "It was edited while it ran. The edit is kept and nothing was written: run again."
            )
        # The .py goes first: stopped between the two, the next run sees an ordinary edit.
        files = (self.py, self.py_bytes, script), (self.ipynb, self.ipynb_bytes, stored)
        changes = {path: new for path, old, new in files if new not in (old, None)}
        for path in changes:
            if is_read_only(path):
                raise NotebookError(
                    f"{path.name} is read-only, so nothing was written. Make it writable, or run "
                    "a copy."
                )
        kept = {p: _set_aside(p) if p in only_copies and p.exists() else None for p in changes}
        for path, new in changes.items():
            write(path, new)
        if self.is_paired:
            keep_openable(self.py)
        return kept


def keep_openable(py: Path) -> None:
    """JupyterLab may refuse a pair whose .ipynb is the newer file, so bring the .py level."""
    saved = py.with_suffix(".ipynb").stat().st_mtime_ns
    if py.stat().st_mtime_ns < saved:
        with suppress(PermissionError):  # someone else's file
            os.utime(py, ns=(saved, saved))


def first_difference(script: NotebookNode, stored: NotebookNode) -> str:
    """Show the first cell in which the two files differ, or nothing if they agree."""
    pairs = zip_longest(formats.content(script), formats.content(stored), fillvalue=("(no cell)",))
    for number, (ours, theirs) in enumerate(pairs, 1):
        if ours != theirs:
            lines = difference("\n".join(ours), "\n".join(theirs), ".py", ".ipynb")
            return f"The first difference is in cell {number}:\n{lines}"
    return ""


def _set_aside(path: Path) -> Path:
    """Copy a file to a folder that git and `islr6` pass over."""
    data, folder = path.read_bytes(), path.parent / REPLACED
    copy = folder / f"{path.stem}-{hashlib.sha256(data).hexdigest()[:8]}{path.suffix}"
    write(copy, data)
    (folder / ".gitignore").write_bytes(b"*\n")
    return copy
