"""Find a part's key in the installed solutions, and run it apart from the student's work."""

import ast
import random
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from IPython.utils.capture import capture_output

from islr6 import show
from islr6.practice.key import Part

FOLDERS = ("exercises", "projects")
# A statement that starts so only presents. `plt.show()` would also close the student's figures.
PRESENTS = re.compile(r"(show|plots|plt|display|print)\b")


@dataclass(frozen=True)
class Outline:
    """What can be read from a `key.Part` without running it."""

    label: str
    asked: list[str]
    starter: str = ""
    hints: tuple[str, ...] = ()
    look_for: tuple[str, ...] = ()
    words: bool = False

    @staticmethod
    def of(source: str) -> "Outline | None":
        """The outline of the part that ends this key cell, if one does."""
        match ast.parse(source).body[-1:]:
            case [ast.Expr(ast.Call(ast.Attribute(attr="Part"), [ast.Constant(name)], keywords))]:
                given = {str(keyword.arg): keyword.value for keyword in keywords}
                texts = given.keys() & {"starter", "hints", "look_for", "words"}
                literals = {text: ast.literal_eval(given.pop(text)) for text in texts}
                return Outline(str(name), list(given), **literals)
        return None


class Solution:
    """The set-up and key cells of a solution notebook."""

    def __init__(self, script: str) -> None:
        from islr6.workbook import cells, parameters

        notebook = cells.from_script(script)
        self.published = parameters.values(notebook)
        self.cells = [
            (cell.source, cells.tags(cell))
            for cell in notebook.cells
            if cell.cell_type == "code" and not {"solution", "answer"} & set(cells.tags(cell))
        ]
        outlines = (Outline.of(source) for source, tags in self.cells if "key" in tags)
        self.outlines = {label(outline.label): outline for outline in outlines if outline}
        self._runs: dict[str, dict[str, Part]] = {}

    def settings(self, namespace: Mapping[str, Any]) -> dict[str, Any]:
        """The parameters as the student has them now. No other variable of theirs is read."""
        return {name: namespace.get(name, value) for name, value in self.published.items()}

    def changes(self, settings: Mapping[str, Any]) -> str:
        """The settings that are not the published ones, in words."""
        changed = [name for name in settings if repr(settings[name]) != repr(self.published[name])]
        return show.names((f"{name} = {settings[name]!r}" for name in changed), empty="")

    def parts(self, settings: Mapping[str, Any]) -> dict[str, Part]:
        """Each part's key at these settings. The cells are run once for each."""
        if (name := repr(settings)) not in self._runs:
            with _unnoticed():
                self._runs[name] = {label(part.label): part for part in self._run(settings)}
        return self._runs[name]

    def _run(self, settings: Mapping[str, Any]) -> Iterator[Part]:
        namespace: dict[str, Any] = {"__name__": __name__}
        for source, tags in self.cells:
            for statement in ast.parse(source).body:
                if not isinstance(statement, ast.Expr):
                    exec(compile(ast.Module([statement], []), "<solution>", "exec"), namespace)
                elif not PRESENTS.match(code := ast.unparse(statement)) and isinstance(
                    result := eval(code, namespace), Part
                ):
                    yield result
            if "parameters" in tags:
                namespace |= deepcopy(dict(settings))


def label(part: Any) -> str:
    """A part's name in one spelling.

    >>> label("Ex09 (C)"), label("Math 185, 2.1"), label(2.1)
    ('9c', '2.1', '2.1')
    """
    text = re.sub(r"[^a-z0-9.]|\.(?!\d)", "", str(part).lower())
    return re.sub(r"^(exercise|ex|(math)?185\.?)?0*", "", text)


def with_part(name: str) -> Solution | None:
    """The solution that has a key for this part."""
    script = _scripts().get(name)
    return _solution(script) if script else None


_solution = cache(Solution)


@cache
def _scripts() -> dict[str, str]:
    top = Path(str(files("islr6.notebooks") / "start_here.ipynb")).parent
    paths = (path for folder in FOLDERS for path in (top / folder).glob("*.py"))
    scripts = (path.read_text(encoding="utf-8") for path in paths)
    return {label(n): text for text in scripts for n in re.findall(r'\.Part\(\s*"(.+?)"', text)}


@contextmanager
def _unnoticed() -> Iterator[None]:
    """Show nothing, and leave the student's figures and random numbers as they were."""

    def figures() -> set[int]:
        pyplot = sys.modules.get("matplotlib.pyplot")
        return set(pyplot.get_fignums()) if pyplot else set()

    before, states = figures(), (random.getstate(), np.random.get_state())  # noqa: NPY002
    try:
        with capture_output():
            yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])  # noqa: NPY002
        for number in figures() - before:
            sys.modules["matplotlib.pyplot"].close(number)
