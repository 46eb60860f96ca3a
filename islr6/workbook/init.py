"""`islr6 init`: copy the workbook to a folder of the user's own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat import NotebookNode

from islr6.workbook import find, formats, links, parameters, writing
from islr6.workbook.pair import keep_openable
from islr6.workbook.report import NotebookError, UsageError
from islr6.workbook.run import refresh
from islr6.workbook.workers import for_each
from islr6.workbook.worksheet import is_practised, practice, start_page

START = "start_here.ipynb"
TWINS = "scikit-learn/"
PLAIN_CONFIG = b"""# An islr6 workbook: `islr6` and `pytest --nbval` find it by this line.
# It sets no formats, so each notebook is one .ipynb, whatever the folders above it ask for.
"""
BUNDLED = Path(str(files("islr6.notebooks") / find.CONFIG)).parent

# Each goes by its path within the copy.
Notebooks = dict[str, NotebookNode]
Files = dict[str, bytes]


def chosen(only: Sequence[str], *, for_practice: bool) -> Notebooks:
    """The notebooks that a copy is to have: all that suit it, or those that `only` names."""
    offered = {
        path.relative_to(BUNDLED).as_posix(): nbformat.read(path, 4)
        for path in find.notebooks([BUNDLED])
    }
    names = [name for name in offered if not for_practice or is_practised(offered[name])]
    wanted: set[str] = set()
    for word in (word for words in only for word in words.split(",")):
        # "ex09" and "ex9" are the lesson. Its twin in scikit-learn needs its folder named.
        start = re.sub(r"\bex(?=\d(?!\d))", "ex0", re.sub(r"(/|\.py|\.ipynb)$", "", word.strip()))
        pattern = re.compile(rf"((?!{TWINS})[^/]+/)?{re.escape(start)}[_/.].*", re.IGNORECASE)
        if not (found := set(filter(pattern.fullmatch, names))):
            listed = ", ".join(names).replace(".ipynb", "")
            raise UsageError(f"No notebook is called {word!r}. Choose from {listed}.")
        wanted |= found
    return {name: offered[name] for name in names if name in wanted or not only}


def run_with(settings: Mapping[str, str], copy: Notebooks, jobs: int) -> None:
    """Give each setting to the notebooks that have it, and execute those in an empty folder."""
    known = sorted({key for notebook in copy.values() for key in parameters.values(notebook)})
    if unknown := [key for key in settings if key not in known]:
        raise UsageError(f"There is no parameter {unknown[0]}. Choose from {', '.join(known)}.")
    changed: dict[Path, NotebookNode] = {}

    def execute(path: Path) -> str:
        refresh(changed[path], path)
        return "ran"

    with TemporaryDirectory(prefix="islr6-") as scratch:
        for name, notebook in copy.items():
            path = Path(scratch, name)
            path.parent.mkdir(exist_ok=True)
            for key in settings.keys() & parameters.values(notebook):
                parameters.assign(notebook, key, settings[key], path.parent)
                changed[path] = notebook
        if for_each(list(changed), execute, jobs):
            raise NotebookError("A notebook fails with these settings. Nothing was written.")


def contents(copy: Notebooks, *, for_practice: bool, answers: bool, paired: bool) -> Files:
    """Every file of a copy that has these notebooks."""
    data_page = (files("islr6.data") / "README.md").read_text(encoding="utf-8")
    made = {
        "README.md": (files("islr6.workbook") / "copy_readme.md").read_bytes(),
        links.DATA_PAGE_IN_COPY: links.mend(data_page, links.DATA_PAGE_IN_COPY, ()).encode(),
        find.CONFIG: (BUNDLED / find.CONFIG).read_bytes() if paired else PLAIN_CONFIG,
    }
    if for_practice:
        copy = {name: practice(solved, answers) for name, solved in copy.items()}
        copy[START] = start_page(nbformat.read(BUNDLED / START, 4), copy)
    for script in [] if for_practice else sorted(BUNDLED.glob("R/*.*")):
        if any(Path(name).stem.startswith(script.stem) for name in copy):
            made[f"R/{script.name}"] = script.read_bytes()
    for name, notebook in copy.items():
        for cell in (cell for cell in notebook.cells if cell.cell_type == "markdown"):
            cell.source = links.mend(cell.source, name, [*copy, *made])
            if "transient" in cell.metadata:
                # By these, `export` tells a hint from what the student types in its cell.
                cell.metadata.transient["given"] = formats.line_digests(cell.source)
        made[name] = formats.to_json(formats.as_saved(notebook), paired).encode()
        if paired:
            made[_twin(name)] = formats.to_script(notebook).encode()
    return made


def write(made: Files, folder: Path) -> Iterator[str]:
    """Write the files that `folder` lacks, and yield a line for each of the others."""
    for name, data in made.items():
        path, twin = folder / name, folder / _twin(name)
        if path.exists() or path.is_symlink():
            yield f"Kept your {name}"
        elif twin.exists() and twin.read_bytes() != made.get(_twin(name)):
            # The next run would take ours for an edit, and carry it over theirs.
            yield f"Left out {name}, since you have your own {twin.name}"
        else:
            writing.write(path, data)
            if twin != path and twin.exists():
                keep_openable(path.with_suffix(".py"))


def _twin(name: str) -> str:
    """The other file of a pair. Any other file is its own twin."""
    stem, _, suffix = name.rpartition(".")
    return {"py": f"{stem}.ipynb", "ipynb": f"{stem}.py"}.get(suffix, name)
