"""Make a page of an R script: its opening comment, its code by section, and what it prints."""

import re
from pathlib import Path

import downloads
import links

SECTION = re.compile(r"^# (.+?) -{4,}$", flags=re.MULTILINE)  # as RStudio marks one
ROUTE = re.compile(r"^([^:\n]+): (\.\./\S+)$", flags=re.MULTILINE)  # "Lesson: ../labs/x.ipynb"
STEPS = """\
Open the script in RStudio, or type `Rscript {name}` in a terminal. It needs no other file. First
install its packages, once, in R:

```r
install.packages(c({packages}))
```
"""


def title(script: Path) -> str:
    return script.read_text(encoding="utf-8").partition("\n")[0].removeprefix("# ")


def prepared(script: Path) -> str:
    opening, _, code = script.read_text(encoding="utf-8").partition("\n\n")
    opening = re.sub(r"^# ?", "", opening.partition("\n")[2], flags=re.MULTILINE)
    packages = ", ".join(f'"{name}"' for name in re.findall(r"\blibrary\((\w+)\)", code))
    steps = STEPS.format(name=script.name, packages=packages)
    set_up, *sections = SECTION.split(code)
    parts = [
        f"# {title(script)}",
        downloads.bar(links.download("Download this script", script, script), steps),
        links.rewritten(ROUTE.sub(r"- [\1](\2)", opening), script),
        links.rewritten("After the code comes [what it prints](#what-it-prints).", script),
        _block("r", set_up),
    ]
    for heading, lines in zip(sections[::2], sections[1::2], strict=True):
        parts += [f"## {heading}", _block("r", lines)]
    printed = script.with_suffix(".txt").read_text(encoding="utf-8")
    return "\n\n".join([*parts, "## What it prints", _block("none", printed)])


def _block(language: str, text: str) -> str:
    text = text.strip("\n")
    return f"````{language}\n{text}\n````" if text else ""
