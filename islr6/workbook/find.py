"""Which notebooks a command means."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from islr6.workbook.migration import CONFIG
from islr6.workbook.pair import has_cells
from islr6.workbook.report import NotebookError, UsageError

NOT_NOTEBOOKS = {"_build", "build", "__pycache__", "node_modules", "site-packages"}


def workbook() -> Path:
    """The workbook that the current folder is in: a copy, or a checkout's notebooks/."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        is_checkout = (folder / "islr6" / "workbook").is_dir()
        config = folder / "notebooks" / CONFIG if is_checkout else folder / CONFIG
        # A Jupytext configuration for, say, the whole home folder must not count.
        if config.is_file() and b"islr6" in config.read_bytes():
            return config.parent
    raise NotebookError(
        "No notebook found: this folder is not in a workbook. Name a notebook or a folder "
        "('.' for this one), or make a workbook with `islr6 init DIR`."
    )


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
        if _is_notebook(candidate):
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
        yield from filter(_is_notebook, visible)


def _is_searched(folder: Path) -> bool:
    is_environment = (folder / "pyvenv.cfg").exists() or (folder / "conda-meta").exists()
    return not (folder.name.startswith(".") or folder.name in NOT_NOTEBOOKS or is_environment)


def _is_notebook(file: Path) -> bool:
    if file.suffix == ".py" and file.is_file():
        return has_cells(file.read_text(encoding="utf-8-sig", errors="replace"))
    return file.suffix == ".ipynb" and file.is_file()
