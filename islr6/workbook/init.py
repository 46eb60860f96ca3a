"""`islr6 init`: copy the workbook to a folder of the user's own."""

from importlib.resources import files
from pathlib import Path, PurePosixPath

from nbformat.v4 import new_markdown_cell, new_notebook

from islr6.workbook import cells, find, links
from islr6.workbook.pair import Pair, keep_openable
from islr6.workbook.practice import practice
from islr6.workbook.report import NotebookError, UsageError

PRACTICE = ("exercises/*", "projects/math185_*")
R_SCRIPTS = ("R/*.R", "R/*.txt")


def bundled() -> Path:
    """The folder of notebooks that was installed with the package."""
    return Path(str(files("islr6.notebooks") / find.CONFIG)).parent


def contents(source: Path, *, for_practice: bool) -> dict[str, bytes]:
    """Every file of a copy of the workbook in `source`, by its path within the copy."""
    made = {
        "README.md": (files("islr6.workbook") / "copy_readme.md").read_bytes(),
        links.DATA_PAGE_IN_COPY: _data_page(),
        find.CONFIG: (source / find.CONFIG).read_bytes(),
    }
    if not for_practice:
        scripts = sorted(file for pattern in R_SCRIPTS for file in source.glob(pattern))
        made |= {file.relative_to(source).as_posix(): file.read_bytes() for file in scripts}
    pairs, notebooks = {}, {}
    for ipynb in find.notebooks([source]):
        name = PurePosixPath(ipynb.relative_to(source.absolute()).as_posix())
        if for_practice and not any(map(name.match, PRACTICE)):
            continue
        pair = pairs[str(name)] = Pair.read(ipynb)
        if (notebook := pair.stored()) is None or pair.py_bytes is None:
            raise NotebookError(f"{ipynb} lacks half of its pair. `islr6 run` makes it.")
        if for_practice:
            notebook, figures = practice(notebook, name.stem)
            made |= {str(name.parent / path): png for path, png in figures.items()}
        notebooks[str(name)] = notebook
    for path, notebook in notebooks.items():
        links.mend(path, notebooks, made)
        py, stored = pairs[path].py_bytes or b"", pairs[path].ipynb_bytes or b""
        if notebook != pairs[path].stored():
            py = cells.to_script(notebook).encode()
            stored = cells.to_json(cells.as_saved(notebook)).encode()
        made |= {path: stored, path.removesuffix(".ipynb") + ".py": py}
    return made


def write(made: dict[str, bytes], folder: Path) -> tuple[list[str], list[str], list[str]]:
    """Write the files that `folder` lacks. Return those written, kept and withheld.

    Half of a pair is withheld if the user has their own version of the other half: the next
    run would take ours for an edit, and carry it over theirs.
    """
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. Name a folder, new or existing.")
    written, kept, withheld = [], [], []
    for name, data in made.items():
        path, twin = folder / name, _twin(name)
        if path.exists() or path.is_symlink():
            kept.append(name)
        elif twin and (folder / twin).exists() and (folder / twin).read_bytes() != made[twin]:
            withheld.append(name)
        else:
            _create(path, data)
            written.append(name)
            if twin and (folder / twin).exists():
                keep_openable(path.with_suffix(".py"))
    return written, kept, withheld


def _data_page() -> bytes:
    page = new_markdown_cell((files("islr6.data") / "README.md").read_text(encoding="utf-8"))
    links.mend(links.DATA_PAGE_IN_COPY, {links.DATA_PAGE_IN_COPY: new_notebook(cells=[page])})
    return page.source.encode()


def _twin(name: str) -> str | None:
    path = PurePosixPath(name)
    suffix = {".py": ".ipynb", ".ipynb": ".py"}.get(path.suffix)
    return str(path.with_suffix(suffix)) if suffix else None


def _create(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("xb")
    try:
        with file:
            file.write(data)
    except BaseException:
        path.unlink()  # or the next `init` would keep half a file as the user's own
        raise
