"""Read the pairs of release 0.1.0, whose scripts had IPython's commands commented out.

That format could not tell the comment `# rm old.txt` from the command, so the .ipynb is asked.
"""

import re
import tomllib
from copy import deepcopy
from pathlib import Path

import jupytext
from nbformat import NotebookNode

from islr6.workbook import formats
from islr6.workbook.find import CONFIG

OLD_FORMATS = 'formats = "ipynb,py:percent"'
NEW_FORMATS = f'formats = "{formats.PAIRING["formats"]}"\ncomment_magics = false'
OLD_OPENINGS = {
    "Right.": "right",
    "Not yet.": "wrong",
    "Cannot tell yet.": "unsure",
    "Not answered yet.": "unanswered",
}
NEW_VERDICT = re.compile(r"islr6/verdict|You gave `")

Outputs = list[NotebookNode]


def read_script(text: str, stored: NotebookNode | None, folder: Path) -> NotebookNode:
    """The cells of a script in either format, given the other half of its pair."""
    script = formats.from_script(text)
    pairing = stored.metadata.get("jupytext", {}) if stored else {}
    if pairing.get("comment_magics") is False:
        return script
    is_old = "py:percent" in pairing.get("formats", "") or old_config(folder) is not None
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


def old_config(folder: Path) -> Path | None:
    """The nearest Jupytext configuration, if it is a workbook's and has the old format."""
    for config in (parent / CONFIG for parent in (folder, *folder.parents)):
        if config.is_file():
            text = config.read_text(encoding="utf-8")
            is_old = "islr6" in text and OLD_FORMATS in text
            return config if is_old and "comment_magics" not in tomllib.loads(text) else None
    return None


def verdict_status(output: NotebookNode) -> str:
    """The status that an output shows, if it is a verdict. In format 2 that is its only record."""
    text = output.get("data", {}).get("text/markdown", "")
    return next((s for words, s in OLD_OPENINGS.items() if text.startswith(f"**{words}**")), "")


def comparable_verdicts(stored: Outputs, fresh: Outputs) -> tuple[Outputs, Outputs]:
    """A cell's outputs without the wording of its verdicts, if those stored are of format 2.

    They need only keep their status. They were shown only at the end of a cell, or when printed.
    """
    if NEW_VERDICT.search(str(stored)) or not NEW_VERDICT.search(str(fresh)):
        return stored, fresh
    statuses = map(verdict_status, fresh)
    if not all(status in statuses for status in map(verdict_status, stored) if status):
        return stored, fresh
    return _without_wording(stored), _without_wording(fresh)


def _without_wording(outputs: Outputs) -> Outputs:
    wording = re.compile(f"({'|'.join(map(re.escape, OLD_OPENINGS))}).*")
    kept = deepcopy([output for output in outputs if not verdict_status(output)])
    for output in kept:
        holder = output.get("data", output)
        for form in holder.keys() & {"text", "text/plain"}:
            holder[form] = wording.sub(r"\1", holder[form])
    return kept


def _command(line: str) -> str:
    """The magic or shell command that a line calls, such as `%time` or `!ls`."""
    match = re.match(r"\s*(?:\w+\s*=\s*)?(%%?[a-z]\w*|!\S+)", line)
    return match[1] if match else ""
