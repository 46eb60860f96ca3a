"""The keys that were installed with the package: a module in notebooks/keys/ for each lesson."""

import inspect
import pickle
import pkgutil
import re
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from islr6.practice.key import Inputs
from islr6.practice.own import Own

KEYS = "islr6.notebooks.keys"


class Lesson:
    """A key's parts by label, and the inputs that they are judged on."""

    def __init__(self, module: ModuleType) -> None:
        self.module = module
        self.parts = {label(part.label): part for part in module.PARTS}
        self._draw = getattr(module, "inputs", lambda own: Inputs())
        _, *settings = inspect.signature(self._draw).parameters.values()
        self.published = {setting.name: setting.default for setting in settings}
        self._seen: dict[tuple[str, bytes], Inputs] = {}

    def inputs(self, settings: dict[str, Any], own: Own) -> Inputs:
        """The inputs at these settings. Equal ones are shared, so that their fits are made once."""
        inputs = self._draw(own, **settings)
        return self._seen.setdefault((repr(settings), pickle.dumps(own.used)), inputs)


def label(part: Any) -> str:
    """A part's name in one spelling.

    >>> label("Ex09 (C)"), label("Math 185, 2.1"), label(2.1), label("Subsets 2")
    ('9c', '2.1', '2.1', 'subsets2')
    """
    text = re.sub(r"[^a-z0-9.]|\.(?!\d)", "", str(part).lower())
    return re.sub(r"^(exercise|ex|(math)?185\.?)?0*", "", text)


def with_part(name: str) -> Lesson | None:
    """The lesson that has a key for this part."""
    return next((lesson for lesson in every_lesson() if label(name) in lesson.parts), None)


@cache
def every_lesson() -> list[Lesson]:
    modules = pkgutil.iter_modules(import_module(KEYS).__path__)
    names = [module.name for module in modules if not module.name.startswith("_")]
    return [Lesson(import_module(f"{KEYS}.{name}")) for name in names]
