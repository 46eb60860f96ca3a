"""Keep a copy's links from pointing at files that it does not have."""

import posixpath
import re
from collections.abc import Collection
from urllib.parse import unquote, urlsplit

# The one page from outside notebooks/ that a copy has: its path from there, and in the copy.
DATA_PAGE, DATA_PAGE_IN_COPY = "../data/README.md", "about_the_data.md"
# Code and mathematics come first, so that something like `f[i](x)` in them is passed over.
LINK = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks)|\$\$.+?\$\$|(?<!\\)\$(?=\S)[^$\n]+(?<=\S)\$"
    r"|(?<!\\)(?P<image>!?)\[(?P<text>[^\[\]]*)\]\((?P<target>(?:[^()\s]|\([^()\s]*\))+)\)",
    flags=re.DOTALL,
)


def mend(text: str, name: str, files: Collection[str]) -> str:
    """Markdown of the file `name`, with each link that leads out of the copy made plain text."""
    folder, file = posixpath.split(name)

    def mended(match: re.Match[str]) -> str:
        url = urlsplit(match["target"] or "")
        if not match["target"] or match["image"] or url.scheme or url.netloc:
            return match[0]
        path = posixpath.normpath(posixpath.join(folder, unquote(url.path) or file))
        if path == DATA_PAGE:
            moved = "../" * name.count("/") + DATA_PAGE_IN_COPY
            return f"[{match['text']}]({url._replace(path=moved).geturl()})"
        return match[0] if path in (name, *files) else match["text"]

    return LINK.sub(mended, text)


def slug(heading: str) -> str:
    """What a heading's anchors share: JupyterLab, GitHub and Sphinx punctuate them differently."""
    return "".join(filter(str.isalnum, heading.lower()))
