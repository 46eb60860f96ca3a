"""The front page's contents and the site's navigation, from the pages' own headings."""

from pathlib import Path

import nbformat
import script_page
from pages import BOOK, FOLDED, ROOT

from islr6.workbook.links import slug

MARKER = "<!-- The site lists every notebook and part here. -->"
# In the navigation, these pages' own titles would repeat another's.
RETITLED = {"README": "Overview", "docs/own-data": "Reading your files"}


def filled(front_page: str) -> str:
    before, after = front_page.split(MARKER)
    lists = [
        f"## {caption}\n\n" + "\n".join(_entry(page) for page in pages)
        for caption, pages in BOOK.items()
        if caption and any(page.suffix != ".md" for page in pages)
    ]
    trees = [_toctree(caption, pages) for caption, pages in BOOK.items() if pages]
    return "\n\n".join([before, *lists, after, *trees])


def _entry(page: Path) -> str:
    """A notebook's title and, if it has tasks to try, each part that has an answer."""
    target = f"../{page.relative_to(ROOT).as_posix()}"
    if page.suffix == ".R":
        return f"- [{script_page.title(page)}]({target})"
    cells = nbformat.read(page, as_version=4).cells
    parts, heading = {}, None
    for cell in cells:
        if cell.cell_type == "markdown":
            found = [line[3:] for line in cell.source.splitlines() if line.startswith("## ")]
            heading = found[-1] if found else heading
        if page in FOLDED and heading and "answer" in cell.metadata.get("tags", []):
            parts[heading] = slug(heading)
    title = cells[0].source.partition("\n")[0].removeprefix("# ")
    items = [f"  - [{part}]({target}#{anchor})" for part, anchor in parts.items()]
    return "\n".join([f"- [{title}]({target})", *items])


def _toctree(caption: str, pages: list[Path]) -> str:
    names = [page.relative_to(ROOT).with_suffix("").as_posix() for page in pages]
    entries = [f"{RETITLED[name]} <{name}>" if name in RETITLED else name for name in names]
    options = [":hidden:", f":caption: {caption}"] if caption else [":hidden:"]
    return "\n".join(["~~~{toctree}", *options, "", *entries, "~~~"])
