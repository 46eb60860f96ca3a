"""`islr6 init`: copy the workbook to a folder of the user's own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import nbformat
from nbformat.v4 import new_markdown_cell, new_notebook

from islr6.workbook import find, formats, links, parameters, writing
from islr6.workbook.pair import Pair, keep_openable
from islr6.workbook.report import NotebookError, UsageError
from islr6.workbook.run import Executed, run
from islr6.workbook.workers import for_each
from islr6.workbook.worksheet import is_practised, practice, start_page

START = "start_here.ipynb"
TWINS = "scikit-learn/"
PLAIN_CONFIG = b"""# An islr6 workbook: `islr6` and `pytest --nbval` find it by this line.
# It sets no formats, so each notebook is one .ipynb, whatever the folders above it ask for.
"""


def bundled() -> Path:
    """The folder of notebooks that was installed with the package."""
    return Path(str(files("islr6.notebooks") / find.CONFIG)).parent


def chosen(source: Path, only: Sequence[str] = (), *, for_practice: bool) -> list[Path]:
    """The notebooks that a copy is to have: all that suit it, or those that `only` names."""
    paths = find.notebooks([source])
    if for_practice:
        paths = [path for path in paths if is_practised(nbformat.read(path, 4))]
    names = {path: str(_name(path, source).with_suffix("")) for path in paths}
    wanted: set[Path] = set()
    for word in (word for words in only for word in words.split(",")):
        # "ex09" and "ex9" are the lesson. Its twin in scikit-learn needs its folder named.
        start = re.sub(r"\bex(?=\d(?!\d))", "ex0", re.sub(r"(/|\.py|\.ipynb)$", "", word.strip()))
        pattern = re.compile(rf"((?!{TWINS})[^/]+/)?{re.escape(start)}([_/].*)?", re.IGNORECASE)
        if not (found := {path for path in paths if pattern.fullmatch(names[path])}):
            raise UsageError(
                f"No notebook is called {word!r}. Choose from {', '.join(names.values())}."
            )
        wanted |= found
    return [path for path in paths if path in wanted or not only]


@contextmanager
def with_settings(
    source: Path, paths: Sequence[Path], settings: Mapping[str, str], jobs: int
) -> Iterator[Path]:
    """The workbook, or a scratch copy in which those of `paths` that have a setting ran with it."""
    if not settings:
        yield source
        return
    known = {_name(path, source): parameters.values(Pair.read(path).latest()) for path in paths}
    names = sorted({name for values in known.values() for name in values})
    if unknown := [name for name in settings if name not in names]:
        raise UsageError(f"There is no parameter {unknown[0]}. Choose from {', '.join(names)}.")
    with TemporaryDirectory(prefix="islr6-") as folder:
        scratch = Path(folder)
        for file in filter(Path.is_file, [*source.glob("[!._]*"), *source.glob("[!._]*/*")]):
            writing.write(scratch / file.relative_to(source), file.read_bytes())
        own = {
            scratch / name: {key: settings[key] for key in settings if key in values}
            for name, values in known.items()
            if settings.keys() & values
        }
        if for_each(list(own), lambda path: run(path, own[path]), Executed.save, jobs):
            raise NotebookError(
                "The workbook does not run with these settings. Nothing was written."
            )
        yield scratch


def contents(
    source: Path, only: Sequence[str], *, for_practice: bool, answers: bool, paired: bool
) -> dict[str, bytes]:
    """Every file of a copy of the workbook in `source`, by its path within the copy."""
    paths = chosen(source, only, for_practice=for_practice)
    made = {
        "README.md": (files("islr6.workbook") / "copy_readme.md").read_bytes(),
        links.DATA_PAGE_IN_COPY: _data_page(),
        find.CONFIG: (source / find.CONFIG).read_bytes() if paired else PLAIN_CONFIG,
    }
    for script in [] if for_practice else sorted(source.glob("R/*.*")):
        if not only or script.stem in {path.stem for path in paths}:
            made[str(_name(script, source))] = script.read_bytes()
    notebooks = {str(_name(path, source)): nbformat.read(path, 4) for path in paths}
    if for_practice:
        notebooks = {name: practice(solved, answers) for name, solved in notebooks.items()}
        notebooks[START] = start_page(nbformat.read(source / START, 4), notebooks)
    for name, notebook in notebooks.items():
        links.mend(name, notebooks, made)
        for aid in (cell for cell in notebook.cells if "transient" in cell.metadata):
            # By these, `export` tells a hint from what the student types in its cell.
            aid.metadata.transient["given"] = formats.line_digests(aid.source)
        made[name] = formats.to_json(formats.as_saved(notebook), paired).encode()
        if paired:
            made[name.removesuffix(".ipynb") + ".py"] = formats.to_script(notebook).encode()
    return made


def write(made: dict[str, bytes], folder: Path) -> tuple[list[str], list[str], list[str]]:
    """Write the files that `folder` lacks. Return those written, kept and withheld.

    Half of a pair is withheld if the user has their own version of the other half: the next
    run would take ours for an edit, and carry it over theirs.
    """
    written, kept, withheld = [], [], []
    for name, data in made.items():
        path, twin = folder / name, _twin(name)
        if path.exists() or path.is_symlink():
            kept.append(name)
        elif twin and (folder / twin).exists() and (folder / twin).read_bytes() != made.get(twin):
            withheld.append(name)
        else:
            writing.write(path, data)
            written.append(name)
            if twin and (folder / twin).exists():
                keep_openable(path.with_suffix(".py"))
    return written, kept, withheld


def _name(path: Path, source: Path) -> PurePosixPath:
    return PurePosixPath(path.absolute().relative_to(source.absolute()).as_posix())


def _data_page() -> bytes:
    page = new_markdown_cell((files("islr6.data") / "README.md").read_text(encoding="utf-8"))
    links.mend(links.DATA_PAGE_IN_COPY, {links.DATA_PAGE_IN_COPY: new_notebook(cells=[page])})
    return page.source.encode()


def _twin(name: str) -> str | None:
    path = PurePosixPath(name)
    suffix = {".py": ".ipynb", ".ipynb": ".py"}.get(path.suffix)
    return str(path.with_suffix(suffix)) if suffix else None
