"""A notebook as an HTML page that needs no other file and no network."""

import base64
import mimetypes
import re
from collections.abc import Iterator
from copy import deepcopy
from html import escape
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from string import Template
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter
from traitlets.config import Config

from islr6.workbook.execute import SILENT
from islr6.workbook.formats import tags
from islr6.workbook.links import slug
from islr6.workbook.worksheet import WORDS

MARK = '<meta name="generator" content="islr6 export">'
MATHJAX = "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"  # one file, with its fonts
# The forms of an output that work on paper, best first.
FORMS = [
    "text/html",
    "text/markdown",
    "image/svg+xml",
    "text/latex",
    "image/png",
    "image/jpeg",
    "text/plain",
]
# A practice copy marks what is not for handing in, but release 0.1.0 had only these words.
FOLDED_ANSWER = "<details>\n<summary>Show the answer"
NO_WORDS = "*No answer in words was written here.*"
PASTED = re.compile(r"""(?<=[("'<])attachment:""")


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        # With $ as the delimiter, MathJax would take two prices for a formula.
        return rf"\({self.escape_html(body)}\)"


def render(notebook: NotebookNode, path: Path, warnings: list[str]) -> tuple[str, list[str]]:
    """The page, headed by any `warnings`, and a sentence for each picture that is not in it."""
    notebook = deepcopy(notebook)
    notebook.cells = [cell for cell in notebook.cells if _is_handed_in(cell)]
    pasted = {}
    for number, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            cell.source = cell.source.replace(WORDS, "").strip("\n") or NO_WORDS
            # Every cell may have its own image.png.
            cell.source = PASTED.sub(f"pasted/{number}/", cell.source)
            for name, forms in cell.get("attachments", {}).items():
                kind, data = next(iter(forms.items()))
                pasted[f"pasted/{number}/{name}"] = f"data:{kind};base64,{data}"
        elif cell.cell_type == "raw":  # nbconvert would take it for HTML
            cell.update(cell_type="markdown", source=f"<pre>{escape(cell.source)}</pre>")

    body = BeautifulSoup(_exporter().from_notebook_node(notebook)[0], "html.parser")
    for element in body.select("script, link, iframe, .anchor-link"):
        element.decompose()
    for fold in body.select("details"):
        fold["open"] = ""
    for output in body.select(".output_latex"):
        output.string = re.sub(r"(?s)^\$+([^$]*)\$+$", r"\\[\1\\]", output.get_text().strip())
    lost = list(_embed_pictures(body, pasted, path.parent))
    _mend_links(body)

    heading = body.select_one("h1")
    mathjax = Path(str(distribution("sphinx-mathjax-offline").locate_file(MATHJAX)))
    html = Template((files("islr6.workbook") / "page.html").read_text("utf-8")).substitute(
        mark=MARK,
        title=escape(heading.get_text() if heading else path.stem),
        colours=HtmlFormatter().get_style_defs(".highlight"),
        warnings="".join(f'<p class="warning">{escape(text)}</p>' for text in warnings),
        body=body,
        mathjax=mathjax.read_text("utf-8"),
    )
    return html, lost


def _is_handed_in(cell: NotebookNode) -> bool:
    is_marked = cell.metadata.get("transient", {}).get("remove_source") or "key" in tags(cell)
    return bool(cell.source.strip()) and not (is_marked or cell.source.startswith(FOLDED_ANSWER))


def _exporter() -> HTMLExporter:
    def markdown(source: str) -> str:
        return MarkdownWithMath(renderer=_Renderer(escape=False)).render(source)

    exporter = HTMLExporter(
        Config({"NbConvertBase": {"display_data_priority": FORMS}}),
        template_name="basic",  # the cells alone, with their figures' alt text
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        log=SILENT,
    )
    exporter.register_filter("markdown2html", markdown)
    return exporter


def _embed_pictures(body: BeautifulSoup, pasted: dict[str, str], folder: Path) -> Iterator[str]:
    for picture in body.select("img:not([src^='data:'])"):
        address = str(picture.get("src", ""))
        name = unquote(address)
        kind = mimetypes.guess_type(name)[0] or ""
        if name in pasted:
            picture["src"] = pasted[name]
        elif kind.startswith("image/") and (folder / name).is_file():
            data = base64.b64encode((folder / name).read_bytes()).decode()
            picture["src"] = f"data:{kind};base64,{data}"
        else:
            picture.replace_with(f"[A picture is missing here: {picture.get('alt') or name}]")
            name = re.sub(r"^pasted/\d+/", "attachment:", name)
            yield f"The picture {name} is not on this computer. Paste it into its cell."


def _mend_links(body: BeautifulSoup) -> None:
    """Keep links to the web and within the page. The reader has none of the author's files."""
    anchors = {slug(unquote(str(tag["id"]))): tag["id"] for tag in body.select("[id]")}
    for link in body.select("a[href]"):
        url = urlsplit(str(link["href"]))
        if not (url.scheme or url.path) and (anchor := anchors.get(slug(unquote(url.fragment)))):
            link["href"] = f"#{anchor}"
        elif url.scheme not in ("http", "https", "mailto"):
            link.unwrap()
