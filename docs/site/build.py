"""Build the site: stage the pages in _build/source, then run Sphinx with warnings as errors.

The committed pages are plain, so that they read well on GitHub and in JupyterLab. What only the
site needs is added to the staged copies.
"""

import shutil
import sys
from pathlib import Path

import api
import contents
import downloads
import links
import nbformat
import notebook_page
import questions
import script_page
from pages import API_PAGE, FRONT_PAGE, ROOT, SOURCE, all_pages, staged
from sphinx.cmd.build import build_main


def stage(page: Path) -> None:
    staged(page).parent.mkdir(parents=True, exist_ok=True)
    if page.suffix == ".ipynb":
        nbformat.write(notebook_page.prepared(page), staged(page))
        return
    if page.suffix == ".R":
        staged(page).write_text(script_page.prepared(page), encoding="utf-8")
        return
    text = page.read_text(encoding="utf-8")
    if page == FRONT_PAGE:
        text = contents.filled(text)
    elif page == API_PAGE:
        text = api.filled(text)
    text = downloads.filled(links.rewritten(text, page), page)
    text = questions.in_page(notebook_page.with_borrowed_figures(text, page))
    staged(page).write_text(text, encoding="utf-8")


def main() -> int:
    html, cache = ROOT / "_build/html", ROOT / "_build/doctrees"
    # Sphinx warns only about the pages that it reads again, so every build starts from nothing.
    for folder in filter(Path.exists, [SOURCE, html, cache]):
        shutil.rmtree(folder)
    for page in all_pages():
        stage(page)
    options = ["--fail-on-warning", "--quiet", "--conf-dir", ROOT / "docs", "--doctree-dir", cache]
    status = build_main([str(word) for word in [*options, SOURCE, html]])
    print("The site has the faults above." if status else f"The site is at {html / 'index.html'}")
    return status


if __name__ == "__main__":
    sys.exit(main())
