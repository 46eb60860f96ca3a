"""What the site's tests share. What they expect comes from the committed files."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup

ROOT = Path(__file__).resolve().parents[3]
HTML = ROOT / "_build/html"
NOTEBOOKS = sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/[!.]*/*.ipynb")])
FOLDED = [file for file in NOTEBOOKS if re.search(r"exercises/|math185", file.as_posix())]
SCRIPTS = sorted(ROOT.glob("notebooks/R/*.R"))
MANUAL = [*sorted(ROOT.glob("*.md")), ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = NOTEBOOKS + SCRIPTS + MANUAL
PHONE, LAPTOP = {"width": 390, "height": 700}, {"width": 1280, "height": 720}


def exercise(number):
    return next(ROOT.glob(f"notebooks/exercises/ex{number:02}_*.ipynb"))


def address(file):
    name = file.relative_to(ROOT).with_suffix(".html").as_posix()
    return "index.html" if name == "docs/index.html" else name


def tags(cell):
    return cell.metadata.get("tags", [])


def cells(file, tag=None):
    found = nbformat.read(file, as_version=4).cells
    return [cell for cell in found if tag is None or tag in tags(cell)]


def visit(page, url):
    """Open a page, and wait until it is typeset and laid out."""
    page.goto(url)
    page.evaluate("window.fitted")


@cache
def parsed(file):
    """The built page of a committed file."""
    return BeautifulSoup((HTML / address(file)).read_text(encoding="utf-8"), "html.parser")


def downloaded(file, name):
    """The file that the link with this in its text leads to, on the page of `file`."""
    link = next(link for link in parsed(file).select("article a.download") if name in link.text)
    return ((HTML / address(file)).parent / link["href"]).resolve()


def letters(text):
    """Text without what typesetting and wrapping change."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).lower()
