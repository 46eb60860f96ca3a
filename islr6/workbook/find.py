"""Which notebooks a command means."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from jupytext.config import load_jupytext_config
from jupytext.paired_paths import paired_paths

from islr6.workbook.formats import is_script
from islr6.workbook.report import NotebookError, UsageError

# A workbook is a folder whose Jupytext configuration names islr6. It need not ask for pairs.
CONFIG = "jupytext.toml"
NOT_NOTEBOOKS = {"_build", "build", "__pycache__", "node_modules", "site-packages"}


def workbook_of(path: Path) -> Path | None:
    """The workbook that holds this file or folder, if any does."""
    for folder in (path.absolute(), *path.absolute().parents):
        # A Jupytext configuration for, say, the whole home folder must not count.
        if (folder / CONFIG).is_file() and b"islr6" in (folder / CONFIG).read_bytes():
            return folder
    return None


def workbook() -> Path:
    """The workbook that the current folder is in: a copy, or a checkout's notebooks/."""
    here = Path.cwd()
    checkouts = (p / "notebooks" for p in (here, *here.parents) if (p / "islr6/workbook").is_dir())
    if found := workbook_of(here) or workbook_of(next(checkouts, here)):
        return found
    raise NotebookError(
        "No notebook found: this folder is not in a workbook. Name a notebook or a folder "
        "('.' for this one), or make a workbook with `islr6 init DIR`."
    )


def is_paired(path: Path) -> bool:
    """Does this notebook have a .py, or does its folder's Jupytext configuration ask for one?"""
    py, ipynb = path.with_suffix(".py"), str(path.with_suffix(".ipynb"))
    config = load_jupytext_config(ipynb)
    asked = paired_paths(ipynb, "ipynb", config and config.default_formats(ipynb))
    return py.exists() or any(Path(name) == py for name, _ in asked)


def notebooks(paths: Sequence[Path]) -> list[Path]:
    """The .ipynb path of each notebook in these files and folders, once, even if it is missing."""
    found: dict[Path, Path] = {}
    for path in paths or [workbook()]:
        files = list(_in_folder(path)) if path.is_dir() else [_named(path)]
        if not files:
            raise NotebookError(f"No notebook found in {path}.")
        for file in files:
            ipynb = file.with_suffix(".ipynb").absolute()
            found.setdefault(ipynb.resolve(), ipynb)
    return list(found.values())


def _named(path: Path) -> Path:
    for candidate in (path, Path(f"{path}.py"), Path(f"{path}.ipynb")):
        if is_notebook(candidate):
            return candidate
    if path.suffix in (".py", ".ipynb") and path.with_suffix(".ipynb").is_file():
        return path
    if path.exists():
        raise UsageError(f"{path} is not a notebook: give an .ipynb, or a .py with '# %%' cells.")
    raise UsageError(f"{path} does not exist.")


def _in_folder(top: Path) -> Iterator[Path]:
    seen = set()
    for folder, subfolders, files in os.walk(top, followlinks=True):
        if (real := Path(folder).resolve()) in seen:  # links may lead in a circle
            subfolders.clear()
            continue
        seen.add(real)
        subfolders[:] = sorted(name for name in subfolders if _is_searched(Path(folder, name)))
        visible = (Path(folder, name) for name in sorted(files) if not name.startswith("."))
        yield from filter(is_notebook, visible)


def _is_searched(folder: Path) -> bool:
    is_environment = (folder / "pyvenv.cfg").exists() or (folder / "conda-meta").exists()
    return not (folder.name.startswith(".") or folder.name in NOT_NOTEBOOKS or is_environment)


def is_notebook(file: Path) -> bool:
    """Is this an .ipynb, or a .py of `# %%` cells?"""
    if file.suffix == ".py" and file.is_file():
        return is_script(file.read_text(encoding="utf-8-sig", errors="replace"))
    return file.suffix == ".ipynb" and file.is_file()
