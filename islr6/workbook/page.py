"""A notebook as an HTML page that needs no other file and no network."""

import base64
import mimetypes
import re
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template, punctuation
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from nbconvert.filters import markdown2html
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter
from traitlets.config import Config

from islr6.workbook import formulas
from islr6.workbook.execute import SILENT
from islr6.workbook.links import slug

MARK = '<meta name="generator" content="islr6 export">'
# The forms of an output that work on paper, best first.
FORMS = ["text/html", "text/markdown", "image/svg+xml", "text/latex", "image/png", "image/jpeg"]
PLAYERS = "iframe, object, embed, video, audio"
PASTED = re.compile(r"""(?<=[("'<])attachment:""")
# In "n<p and p>n" there is no tag. A tag's attributes have values, or its name is a usual one.
TAG = (
    r"""[\w-]+(\s+[\w:-]+\s*=\s*("[^"]*"|'[^']*'|[^\s"'<>]+)|\s+open)+\s*/?>|[^\s<>]+[:@][^\s<>]+>"""
    r"|(?i:[bipqsu]|[bht]r|h\d|[dou]l|li|d[dt]|t[dh]|t(able|head|body|foot)|su[bp]|em|strong|big"
    r"|small|mark|del|ins|kbd|code|pre|div|span|center|style|details|summary|blockquote"
    r"|figure|(fig)?caption)\s*/?>"
)
# Code and addresses come first, so that they are passed over.
NOT_MARKUP = re.compile(
    rf"(?P<kept>(?P<ticks>`+).+?(?P=ticks)|\]\([^)]*\))|{formulas.IN_MARKDOWN}|\$"
    rf"|(?<!\\)<(?=[A-Za-z?])(?!{TAG})",
    flags=re.DOTALL,
)
# Characters of private use stand in for those that Markdown or HTML would act on.
HIDDEN = {ord(character): 0xF0000 + ord(character) for character in punctuation + "\n"}
SHOWN = {stand_in: escape(chr(code)) for code, stand_in in HIDDEN.items()}


def render(notebook: NotebookNode, path: Path, top: dict[str, str]) -> tuple[str, list[str]]:
    """The page, and a sentence for each thing that it lacks. The notebook is used up.

    `top` has the paragraphs that head the page, by their CSS class.
    """
    pasted = {}
    for number, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            # Every cell may have its own image.png.
            cell.source = PASTED.sub(f"pasted/{number}/", cell.source)
            for name, forms in cell.get("attachments", {}).items():
                kind, data = next(iter(forms.items()))
                pasted[f"pasted/{number}/{name}"] = f"data:{kind};base64,{data}"
        elif cell.cell_type == "raw":  # nbconvert would take it for HTML
            cell.update(cell_type="markdown", source=f"<pre>{escape(cell.source)}</pre>")
    lost = list(_name_what_paper_cannot_hold(notebook))
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]

    exporter = HTMLExporter(
        Config({"NbConvertBase": {"display_data_priority": [*FORMS, "text/plain"]}}),
        template_name="basic",  # the cells alone, with their figures' alt text
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        log=SILENT,
    )
    exporter.register_filter("markdown2html", _html)
    body = BeautifulSoup(exporter.from_notebook_node(notebook)[0], "html.parser")
    for element in body.select(f"script, link, .anchor-link, {PLAYERS}"):
        element.decompose()
    for fold in body.select("details"):
        fold["open"] = ""
    _mend_links(body)
    title = (body.select_one("h1") or body.new_string(path.stem)).get_text()
    lost += [*_embed_pictures(body, pasted, path.parent), *formulas.typeset(body)]
    html = Template((files("islr6.workbook") / "page.html").read_text("utf-8")).substitute(
        mark=MARK,
        title=escape(title),
        colours=HtmlFormatter().get_style_defs(".highlight"),
        top="".join(f'<p class="{k}">{escape(text)}</p>' for k, text in top.items() if text),
        body=body,
    )
    return html, lost


def _html(markdown: str) -> str:
    """Render Markdown, leaving each formula and each < that opens no tag as it was typed."""
    hidden = NOT_MARKUP.sub(lambda match: match["kept"] or match[0].translate(HIDDEN), markdown)
    return markdown2html(hidden).translate(SHOWN)


def _name_what_paper_cannot_hold(notebook: NotebookNode) -> Iterator[str]:
    """Put a sentence in the place of each widget, scripted chart or film, and yield it too."""
    for number, cell in enumerate(notebook.cells, 1):
        for output in (output for output in cell.get("outputs", []) if "data" in output):
            output.metadata.pop("text/html", None)  # it may ask for a frame
            # Colab notes the type of a plain result in a form of its own.
            rich = [form for form in output.data if not re.search("text/plain|intrinsic", form)]
            html = BeautifulSoup(output.data.get("text/html", ""), "html.parser")
            if html.select(PLAYERS) or (html.script and not html.get_text().strip()):
                del output.data["text/html"]
            if rich and not output.data.keys() & FORMS:
                said = f"Cell {number} has an output that a page cannot hold, such as a widget."
                output.data = {"text/html": f'<p class="warning">{said}</p>'}
                yield f"{said} Paste a picture of it into a Markdown cell."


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
