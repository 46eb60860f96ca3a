"""Put the docstrings in place of the API page's links to the source, and link the names in them."""

import inspect
import pkgutil
import re
from dataclasses import is_dataclass

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.ext.napoleon import Config, GoogleDocstring, NumpyDocstring
from sphinx.util.typing import stringify_annotation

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
    if what in ("class", "function", "method"):
        for style in (NumpyDocstring, GoogleDocstring):
            lines[:] = style(lines, Config(napoleon_use_ivar=True), what=what).lines()
    if what in ("function", "method", "property") and lines:
        _say_what_is_returned(thing, lines, "Returns" if what != "property" else "Type")


def _say_what_is_returned(function: object, lines: list[str], label: str) -> None:
    """Add the annotated type, and for a class of ours its first sentence, before any example."""
    function = getattr(function, "fget", None) or getattr(function, "func", function)
    kind = inspect.get_annotations(inspect.unwrap(function), eval_str=False).get("return")
    if kind is None or any(line.startswith(":rtype:") for line in lines):
        return
    written = re.sub(r"ndarray\[.*?\]\]", "ndarray", stringify_annotation(kind))
    said = re.sub(r"(?:\w+\.)*(\w+)", r"\\ `\1`\\ ", written)
    if any(line.startswith(":returns:") for line in lines):
        label = "Return type"
    elif inspect.isclass(kind) and kind.__module__.startswith("islr6") and kind.__doc__:
        said += ". " + " ".join(inspect.getdoc(kind).partition("\n\n")[0].split())
    place = next((n for n, line in enumerate(lines) if line.startswith(">>>")), len(lines))
    lines[place:place] = ["", f":{label}: {said}", ""]


def _link_names(app: Sphinx, page: nodes.document, name: str) -> None:
    """Make a link of each `name` that the page documents, unless it is an argument's name."""
    entries = {
        entry["ids"][0]: entry for entry in page.findall(addnodes.desc_signature) if entry["ids"]
    }
    for literal in list(page.findall(nodes.literal)) if entries else []:
        if isinstance(literal.parent, nodes.reference):
            continue
        if target := _meant(literal, list(entries)):
            link = nodes.reference(refid=target, internal=True, reftitle=target)
            literal.replace_self(link)
            link += literal


def _meant(literal: nodes.literal, documented: list[str]) -> str | None:
    name, is_call, _ = literal.astext().partition("(")
    around = []  # the signatures of the entries that hold the literal, innermost first
    node = literal
    while node := node.parent:
        if isinstance(node, addnodes.desc):
            around.append(node[0])
    parameters = around[0].findall(addnodes.desc_parameter) if around else []
    if name in {parameter.astext().lstrip("*").partition("=")[0] for parameter in parameters}:
        return None
    owners = [entry["ids"][0] for entry in around if entry["ids"]]
    # A call such as R's `coef(fit)` does not mean the property of that name.
    scopes = [] if is_call else [scope for owner in owners for scope in _scopes(owner)]
    candidates = [f"{scope}.{name}" for scope in [*scopes, "islr6"]] + [name]
    if name[:1].isupper() or "." in name or "_" in name:  # too distinctive to be a plain word
        ending = [full for full in documented if full.endswith(f".{name}")]
        candidates += ending if len(ending) == 1 else []
    target = next((full for full in candidates if full in documented), None)
    return None if target in owners[:1] else target


def _scopes(owner: str) -> list[str]:
    """Where a bare name in this entry may be: in its classes, or else beside it."""
    thing = pkgutil.resolve_name(owner.rpartition(".")[0])
    thing = getattr(thing, owner.rpartition(".")[2], None)
    classes = inspect.getmro(thing) if inspect.isclass(thing) else []
    homes = [f"{home}.{kind.__name__}" for kind in classes for home in (kind.__module__, "islr6")]
    return [*homes, owner.rpartition(".")[0]]


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", _read_sections)
    app.connect("doctree-resolved", _link_names)
