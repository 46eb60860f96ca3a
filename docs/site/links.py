"""Make the pages' plain relative links work on the site."""

import os
import re
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from pages import all_pages, staged

from islr6.workbook.links import LINK, slug


def download(text: str, file: Path, page: Path) -> str:
    """A link from `page` that downloads a committed file."""
    return f"[{text}](path:{_route(page, file)})"


def rewritten(markdown: str, page: Path) -> str:
    """Link pages to their staged copies, and other files to downloads. A folder becomes text.

    A link to something that does not exist stays a link, so that Sphinx reports it.
    """
    pages = all_pages()

    def for_the_site(match: re.Match[str]) -> str:
        text, url = match["text"], urlsplit(match["target"] or "")
        if not match["target"] or url.scheme or url.netloc:
            return match[0]
        file = (page.parent / unquote(url.path)).resolve() if url.path else page
        if (file / "README.md") in pages:
            file /= "README.md"
        if match["image"]:
            return f"![{text}]({_route(page, file)})"
        if file in pages:
            anchor = f"#{slug(unquote(url.fragment))}" if url.fragment else ""
            return f"[{text}]({_route(page, staged(file))}{anchor})"
        return text if file.is_dir() else download(text, file, page)

    return LINK.sub(for_the_site, markdown)


def _route(page: Path, file: Path) -> str:
    return quote(Path(os.path.relpath(file, staged(page).parent)).as_posix())
