"""Put the docstrings in place of the API page's links to the source."""

import inspect
import pkgutil
import re
from dataclasses import is_dataclass

from sphinx.application import Sphinx
from sphinx.ext.napoleon import Config, GoogleDocstring

ENTRY = re.compile(r"^- \[`(islr6\.[\w.]+)`\]\(\S+\)$", flags=re.MULTILINE)


def filled(api_page: str) -> str:
    return ENTRY.sub(lambda entry: _autodoc(entry[1]), api_page)


def _autodoc(name: str) -> str:
    thing = pkgutil.resolve_name(name)
    if inspect.ismodule(thing):
        lines = [f".. automodule:: {name}", "   :members:", "", ".. currentmodule:: None"]
    elif inspect.isclass(thing):
        lines = _autoclass(name, thing)
    elif callable(thing):
        lines = [f".. autofunction:: {name}"]
    else:
        lines = [f".. py:data:: {name}", "", "   " + ", ".join(f"`{key}`" for key in thing)]
    return "\n".join(["~~~{eval-rst}", *lines, "~~~"])


def _autoclass(name: str, kind: type) -> list[str]:
    is_tuple = issubclass(kind, tuple)
    # Nobody builds a result by hand, so its constructor's arguments are left out.
    lines = [f".. autoclass:: {name}{'()' if is_tuple or is_dataclass(kind) else ''}"]
    if not is_tuple:
        lines.append("   :members:")
    if kind.__base__.__module__.startswith("islr6"):
        lines.append("   :show-inheritance:")
    return lines


def _read_sections(
    app: Sphinx, what: str, name: str, thing: object, _: object, lines: list
) -> None:
    # As an extension, napoleon would also take a property's words before a colon for its type.
    if what in ("class", "function"):
        lines[:] = GoogleDocstring(lines, Config(napoleon_use_ivar=True), what=what).lines()


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", _read_sections)
