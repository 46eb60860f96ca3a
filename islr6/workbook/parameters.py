"""The `parameters` cell: read its values, and write new ones in place."""

import ast
import os
import re
from contextlib import suppress
from pathlib import Path

from asttokens import ASTText
from nbformat import NotebookNode

from islr6.workbook.formats import tags
from islr6.workbook.report import NotebookError, UsageError

NOT_A_LITERAL = (ValueError, SyntaxError, TypeError)
# Each text in a repr. The group is set if it can change its single quotes for double ones.
QUOTED = re.compile(r"""'([^'"]*)'|'(?:[^'\\]|\\.)*'|"[^"]*\"""")


def values(notebook: NotebookNode) -> dict[str, object]:
    """The value of each `NAME = literal` in the cell tagged `parameters`."""
    return {name: ast.literal_eval(node) for name, (_, node) in _assignments(notebook).items()}


def assign(notebook: NotebookNode, name: str, typed: str, folder: Path) -> str:
    """Give a parameter the value typed on the command line, and return the new assignment."""
    known = _assignments(notebook)
    if name not in known:
        listed = ", ".join(f"{key} = {literal(value)}" for key, value in values(notebook).items())
        raise UsageError(f"There is no parameter {name}. This notebook has {listed or 'none'}.")
    cell, node = known[name]
    value = _parse(name, typed, ast.literal_eval(node))
    if isinstance(value, str):
        value = _seen_from(folder, value)
    # Only the value is replaced, so comments stay.
    start, end = ASTText(cell.source).get_text_range(node, padded=False)
    cell.source = cell.source[:start] + literal(value) + cell.source[end:]
    return f"{name} = {literal(value)}"


def literal(value: object) -> str:
    """Write a value as Python source, with the double quotes that `ruff format` prefers.

    >>> print(literal({'a': [1, 2.5, None], 'b': ('x',)}))
    {"a": [1, 2.5, None], "b": ("x",)}
    """
    return QUOTED.sub(lambda text: f'"{text[1]}"' if text[1] is not None else text[0], repr(value))


def _parse(name: str, typed: str, current: object) -> object:
    """A literal. Where text is expected it needs no quotes, since the shell removes them."""
    try:
        value = ast.literal_eval(typed.strip())
        ast.literal_eval(literal(value))  # 1e999 would come back as the name inf
    except NOT_A_LITERAL:
        value = typed
    if isinstance(current, str):
        return value if isinstance(value, str | None) else typed
    if current is None or value is None or _kind(value) == _kind(current):
        return value
    is_one_item = typed.strip()[:1] not in ("", "[", "(", "{")
    if is_one_item and isinstance(current, list) and all(isinstance(v, str) for v in current):
        return [_parse(name, typed, current[0] if current else None)]
    raise UsageError(
        f"{name} needs {_kind(current)}, such as {literal(current)}, not {typed!r}. "
        "Values are Python literals, never code."
    )


def _kind(value: object) -> str:
    match value:
        case bool():
            return "True or False"
        case int() | float():
            return "a number"
        case list() | tuple() | set():
            return "a list"
    return f"a {type(value).__name__}"


def _seen_from(folder: Path, text: str) -> str:
    """A file is named from the shell's folder, but the notebook will open it from its own."""
    with suppress(OSError, ValueError):  # text that cannot be a path, or is on another drive
        file = Path(text)
        if file.suffix and not file.is_absolute() and file.is_file():
            return Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix()
    return text


def _assignments(notebook: NotebookNode) -> dict[str, tuple[NotebookNode, ast.expr]]:
    found = {}
    for cell in notebook.cells:
        if cell.cell_type == "code" and "parameters" in tags(cell):
            try:
                statements = ast.parse(cell.source).body
            except SyntaxError as error:
                raise NotebookError(f"The parameters cell is not plain Python: {error}") from error
            for statement in statements:
                match statement:
                    case (
                        ast.Assign(targets=[ast.Name(id=name)], value=node)
                        | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as node)
                    ):
                        with suppress(*NOT_A_LITERAL):
                            ast.literal_eval(node)
                            found[name] = cell, node
    return found
