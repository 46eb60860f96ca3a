"""Index the site with Pagefind, a section at a time. static/search.js ranks and shows the results.

Each passage gets an id, so that a result is a plain link to it.
"""

import base64
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from html.entities import html5
from pathlib import Path
from tempfile import TemporaryDirectory

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "dt"}
PASSAGES = {"p", "tr", "pre"}
# By tag or class: controls, the code that only presents, printouts, and a table's headings.
LEFT_OUT = {"get", "summary", "hide", "output", "highlight-none", "thead", "script", "style"}
LEFT_OUT |= {"question"}  # its verdicts would give the answer away
# How much a section counts, by the first of these that its page's name starts with.
WEIGHTS = {
    "docs/glossary": 1.5,
    "notebooks/labs/": 1.5,
    "notebooks/scikit-learn/": 0.6,
    "notebooks/R/": 0.6,
    "notebooks/": 1,
    "docs/summary": 1,
    "docs/api": 0.05,
    "": 0.6,
}
ONLY_STYLE = re.compile(r"\\(?:math\w+|text\w*|hat|bar|tilde|left|right|[bB]igg?[lr]?)\b|\\[,;!]")
SYMBOLS = {"log": " log ", "exp": "exp", "min": "min", "max": "max", "to": "→", "infty": "∞"}
SYMBOLS |= {"dots": "…", "ldots": "…", "cdots": "…", "cdot": "·", "lVert": "‖", "rVert": "‖"}


@dataclass
class Section:
    url: str
    heading: str
    page: str
    weight: float
    body: str = ""
    defines: list[str] = field(default_factory=list)  # a term is in bold where it is explained

    def html(self) -> str:
        meta = {"link": self.url, "page": self.page, "weight": str(self.weight)}
        meta["defines"] = " | ".join(self.defines)
        head = "".join(
            f'<meta data-pagefind-meta="{name}[content]" content="{escape(value)}">'
            for name, value in meta.items()
        )
        body = f"<h1>{escape(self.heading)}</h1>{self.body}"
        return f'<html lang="en"><head>{head}</head><body>{body}</body></html>'


def spelled(tex: str) -> str:
    r"""A formula as one would type it. One that needs typesetting, such as a fraction, is "…".

    >>> [spelled(tex) for tex in ["C_p", "R^2", r"\hat\beta_1 \le \lambda", r"\frac{1}{2}"]]
    ['Cp', 'R²', 'β1 ≤ λ', '…']
    """
    tex = ONLY_STYLE.sub("", tex).replace(r"\|", "‖")
    tex = re.sub(r"\\([a-zA-Z]+)", lambda name: _symbol(name[1]) or name[0], tex)
    return "…" if "\\" in tex else re.sub(r"[{}_]", "", re.sub(r"\^2\b", "²", tex))


def _symbol(name: str) -> str | None:
    return SYMBOLS.get(name) or html5.get(f"{name};")  # HTML took most of its names from TeX


def _words(element: Tag) -> str:
    def shown(part: Tag) -> str:
        if not isinstance(part, Tag):
            return part.get_text()
        if "math" in part.get("class", []):
            return spelled(part.get_text().strip()[2:-2])
        if "headerlink" in part.get("class", []):
            return ""
        if part.name == "tr":
            return "; ".join(filter(None, map(_words, part.find_all(["td", "th"]))))
        return "".join(map(shown, part.children))

    return " ".join(shown(element).split())


def _is_menu(passage: Tag) -> bool:
    return passage.get_text("", strip=True) == "".join(
        link.get_text("", strip=True) for link in passage.select("a")
    )


def _blocks(parent: Tag, in_output: bool = False) -> Iterator[tuple[str, Tag]]:
    """Each heading, passage of prose and block of code, with its kind."""
    for part in parent.find_all(recursive=False):
        marks = {part.name, *part.get("class", [])}
        if marks & LEFT_OUT or (in_output and part.name == "table"):
            continue
        if "rubric" in marks or (
            part.name in HEADINGS and "field-list" not in parent.get("class", [])
        ):
            yield "heading", part
        elif part.name not in PASSAGES:
            yield from _blocks(part, in_output or "cell_output" in marks)
        elif not _is_menu(part):
            yield "code" if part.name == "pre" else "prose", part


def _sections(article: BeautifulSoup, name: str) -> list[Section]:
    weight = next(weight for start, weight in WEIGHTS.items() if name.startswith(start))
    sections: list[Section] = []
    for number, (kind, block) in enumerate(_blocks(article)):
        is_title = kind == "heading" and block.parent.name == "section" and block.name != "p"
        anchor = (block.parent if is_title else block).attrs.setdefault("id", f"passage-{number}")
        words = _words(block)
        if kind == "heading":
            heading = anchor if "sig" in block.get("class", []) else words
            page = sections[0].page if sections else heading
            sections.append(Section(f"{name}.html#{anchor}", heading, page, weight))
        elif kind == "code":  # found by the names in it, which count for little
            names = " ".join(dict.fromkeys(re.findall(r"[A-Za-z][\w.]+\w", words)))
            sections[-1].body += f'<div id="{anchor}" data-pagefind-weight="0.2">{names}</div>'
        else:
            sections[-1].body += f'<p id="{anchor}">{escape(words)}</p>'
            sections[-1].defines += map(_words, block.find_all("strong"))
    return sections


def _write_index(sections: list[Section], file: Path) -> None:
    """Pack Pagefind's files into one script: a page opened from disk may load no other kind."""
    with TemporaryDirectory() as folder:
        for number, section in enumerate(sections):
            Path(folder, f"{number}.html").write_text(section.html(), encoding="utf-8")
        subprocess.run([sys.executable, "-m", "pagefind", "--silent", "--site", folder], check=True)
        bundle = Path(folder, "pagefind")
        needed = ["pagefind.js", "pagefind-entry.json", "wasm.en.*", "**/*.pf_*"]
        packed = {
            path.relative_to(bundle).as_posix(): base64.b64encode(path.read_bytes()).decode()
            for pattern in needed
            for path in sorted(bundle.glob(pattern))
        }
    file.write_text(f"const PAGEFIND_FILES = {json.dumps(packed)};\n", encoding="utf-8")


def setup(app: Sphinx) -> None:
    sections: list[Section] = []

    def replace_own_search(app: Sphinx) -> None:
        app.builder.search = False
        app.config.html_additional_pages["search"] = "search.html"

    def read_page(app: Sphinx, name: str, _: str, context: dict, doctree: object) -> None:
        if doctree is not None:
            article = BeautifulSoup(context["body"], "html.parser")
            sections.extend(_sections(article, name))
            context["body"] = str(article)

    def write_index(app: Sphinx, error: Exception | None) -> None:
        if error is None:
            _write_index(sections, Path(app.outdir, "_static/search-index.js"))

    app.connect("builder-inited", replace_own_search)
    app.connect("html-page-context", read_page)
    app.connect("build-finished", write_index)
