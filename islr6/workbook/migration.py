"""All that is known about the copies that earlier releases made.

Format 1 (release 0.1.0) commented IPython's commands out in a script. It could not tell the comment
`# rm old.txt` from the command, so the .ipynb is asked. Format 2 had keys among a lesson's cells.
"""

import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from pathlib import Path

import jupytext
from nbformat import NotebookNode

from islr6.practice.verdict import OPENINGS
from islr6.workbook import find, formats
from islr6.workbook.writing import is_read_only, write

OLD_FORMATS = b'formats = "ipynb,py:percent"'
NEW_FORMATS = b'formats = "ipynb,py:hydrogen"\ncomment_magics = false'
OLD_FILTER = b'-deletable,-editable,-jp-MarkdownHeadingCollapsed,-jupyter,-slideshow,-vscode"'
OLD_ANSWER = "<details>\n<summary>Show the answer"
OLD_AID = re.compile(r"(?s)<details>.*?</details>|\*\*Run the set-up first.*?Run All Cells\*\.")
NEW_VERDICT = re.compile(r"islr6/verdict|You gave `")

Outputs = list[NotebookNode]


def read_script(text: str, stored: NotebookNode | None, folder: Path) -> NotebookNode:
    """The cells of a script in either format, given the other half of its pair."""
    script = formats.from_script(text)
    pairing = stored.metadata.get("jupytext", {}) if stored else {}
    if pairing.get("comment_magics") is False:
        return script
    is_old = "py:percent" in pairing.get("formats", "") or _is_format_1(folder)
    sources = [cell.source for cell in (stored.cells if stored else []) if cell.cell_type == "code"]
    known = {line for source in sources for line in source.split("\n")}
    known_commands = {command for line in known if (command := _command(line))}

    def meant(typed: str, uncommented: str) -> str:
        if typed in known or uncommented in known:
            return uncommented if uncommented in known else typed
        command = _command(uncommented)
        is_command = command in known_commands or (is_old and command.startswith("%"))
        return uncommented if is_command else typed

    for cell, old in zip(script.cells, jupytext.reads(text, "py:percent").cells, strict=True):
        cell.source = "\n".join(map(meant, cell.source.split("\n"), old.source.split("\n")))
    return script


def upgrade_configs(paths: Iterable[Path]) -> Iterator[Path]:
    """Give the workbooks of these notebooks today's pairing, and yield each file changed.

    JupyterLab would then take a script's commented commands for comments, so a workbook of format 1
    waits until `run` has rewritten every script that may have any.
    """
    for workbook in filter(None, set(map(find.workbook_of, paths))):
        old = (config := workbook / find.CONFIG).read_bytes()
        new = old.replace(OLD_FILTER, formats.CELL_FILTER.encode() + b'"')
        if _is_format_1(workbook) and all(map(_reads_as_typed, find.notebooks([workbook]))):
            new = new.replace(OLD_FORMATS, NEW_FORMATS)
        if new != old and not is_read_only(config):
            write(config, new)
            yield config


def since_last_run(script: NotebookNode | None, stored: NotebookNode) -> tuple[list[str], bool]:
    """The cells' digests at the last run, and whether both files were saved together after it."""
    fingerprints = formats.last_run(stored)
    if "each" in fingerprints or not fingerprints:
        is_unsaved = formats.UNSAVED.keys() & stored.metadata.get("jupytext", {}).keys()
        return fingerprints.get("each", "").split(), not is_unsaved
    # Format 1 kept one digest for all the cells, but it made each cell's id from its text.
    for notebook in (stored, script):
        if notebook and formats.fingerprints(notebook)["cells"] == fingerprints.get("cells"):
            return formats.digests(notebook), False
    triples = zip(stored.cells, formats.ids(stored), formats.digests(stored), strict=False)
    base = [digest for cell, made, digest in triples if cell.get("id") == made]
    # An edit that is in both files is its only sign of a save.
    in_both = set(formats.digests(stored)).intersection(formats.digests(script) if script else [])
    return base, bool(base and in_both.difference(base))


def without_aid(cell: NotebookNode) -> str:
    """The text of a cell, without a key or an aid that keeps no record of its own lines."""
    if "key" in formats.tags(cell):
        return ""
    if cell.metadata.get("transient", {}).get("remove_source") or OLD_ANSWER in cell.source:
        rest, found = OLD_AID.subn("", cell.source, count=1)
        return rest if found else ""
    return cell.source


def verdict_status(output: NotebookNode) -> str:
    """The status that an output shows, if it is a verdict. In format 2 that is its only record."""
    text = output.get("data", {}).get("text/markdown", "")
    return next((s for s, words in OPENINGS.items() if text.startswith(f"**{words}**")), "")


def comparable_verdicts(stored: Outputs, fresh: Outputs) -> tuple[Outputs, Outputs]:
    """A cell's outputs without the wording of its verdicts, if those stored are of format 2.

    They need only keep their status, and a doubt may since have been settled as a mistake. They
    were shown only at the end of a cell, or when printed.
    """
    if NEW_VERDICT.search(str(stored)) or not NEW_VERDICT.search(str(fresh)):
        return stored, fresh
    old, new = ((verdict_status(o).replace("unsure", "wrong") for o in s) for s in (stored, fresh))
    if not all(status in new for status in old if status):
        return stored, fresh
    return _without_wording(stored), _without_wording(fresh)


def _without_wording(outputs: Outputs) -> Outputs:
    wording = re.compile(f"({'|'.join(map(re.escape, OPENINGS.values()))}).*")
    kept = deepcopy([output for output in outputs if not verdict_status(output)])
    for output in kept:
        holder = output.get("data", output)
        for form in holder.keys() & {"text", "text/plain"}:
            holder[form] = wording.sub(r"\1", holder[form])
    return kept


def _is_format_1(folder: Path) -> bool:
    config = (root / find.CONFIG).read_bytes() if (root := find.workbook_of(folder)) else b""
    return OLD_FORMATS in config and b"comment_magics" not in config


def _reads_as_typed(ipynb: Path) -> bool:
    py = ipynb.with_suffix(".py")
    if not py.exists() or (ipynb.exists() and b'"comment_magics": false' in ipynb.read_bytes()):
        return True
    text = py.read_text(encoding="utf-8-sig", errors="replace")
    return formats.content(jupytext.reads(text, "py:percent")) == formats.script_content(text)


def _command(line: str) -> str:
    """The magic or shell command that a line calls, such as `%time` or `!ls`."""
    match = re.match(r"\s*(?:\w+\s*=\s*)?(%%?[a-z]\w*|!\S+)", line)
    return match[1] if match else ""
