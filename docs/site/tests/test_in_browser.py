"""The site as a reader meets it. What to expect comes from the committed notebooks."""

import re
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[3]
HTML = ROOT / "_build/html"
NOTEBOOKS = sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/[!.]*/*.ipynb")])
FOLDED = [file for file in NOTEBOOKS if re.match(r"ex\d\d|math185", file.stem)]
MANUAL = [ROOT / "README.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]
PHONE = {"width": 375, "height": 700}

UNFOLD = "document.querySelectorAll('article details').forEach(fold => fold.open = true)"
PROSE = """() => {
    const copy = document.querySelector('article.bd-article').cloneNode(true);
    copy.querySelectorAll('pre, code, mjx-container, .sig').forEach(part => part.remove());
    return copy.textContent;
}"""
# What reaches past the screen's edge without a box of its own that scrolls.
OVERFLOWING = """() => [...document.querySelectorAll('article.bd-article *')].filter(part => {
    if (part.getBoundingClientRect().right <= document.documentElement.clientWidth) return false;
    for (let box = part.parentElement; box.tagName != 'ARTICLE'; box = box.parentElement)
        if (getComputedStyle(box).overflowX == 'auto') return false;
    return !part.closest('mjx-assistive-mml, .headerlink');
}).map(part => part.outerHTML.slice(0, 200))"""


def address(file):
    name = file.relative_to(ROOT).with_suffix(".html").as_posix()
    return "index.html" if name == "docs/index.html" else name


def tags(cell):
    return cell.metadata.get("tags", [])


def cells(file, tag=None):
    found = nbformat.read(file, as_version=4).cells
    return [cell for cell in found if tag is None or tag in tags(cell)]


def visit(page, url):
    page.goto(url)
    page.evaluate("window.MathJax?.startup?.promise")


def parsed(file):
    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


@pytest.mark.parametrize("file", NOTEBOOKS + MANUAL, ids=address)
def test_every_page_is_typeset_and_fits_a_phone(page, file):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    visit(page, address(file))
    page.evaluate(UNFOLD)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    formulas = page.locator("article .math").count()
    assert page.locator("article .math > mjx-container").count() == formulas
    assert page.locator("mjx-merror").all_inner_texts() == []
    # A dollar sign before a figure or in brackets is money.
    raw = r".{0,30}(?:\\[a-zA-Z(\[]|[\^_]\{|\$(?![\d)])|\|\s*:?--).{0,30}"
    assert re.findall(raw, page.evaluate(PROSE)) == []

    assert page.evaluate(OVERFLOWING) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.mark.parametrize("file", NOTEBOOKS, ids=address)
def test_a_notebook_has_its_figures_answers_and_download(page, file):
    visit(page, address(file))
    outputs = [output for cell in cells(file) for output in cell.get("outputs", [])]
    alts = [o.metadata["image/png"]["alt"] for o in outputs if "image/png" in o.get("data", {})]
    figures = page.locator(".cell_output img")
    assert figures.evaluate_all("all => all.map(img => img.naturalWidth && img.alt)") == alts

    answers = page.locator(".tag_answer .cell_output").filter(visible=True)
    if file in FOLDED:
        assert answers.count() == 0
        shown = page.locator("article .tag_solution, article h3").filter(visible=True)
        in_view = [c for c in cells(file) if not {"solution", "answer"} & set(tags(c))]
        subtasks = [line for c in in_view for line in c.source.splitlines() if line[:4] == "### "]
        assert shown.count() == len(subtasks)
        assert not re.search("Trap:|Aside:", page.locator("body").inner_text())
        for summary in page.locator("details.answer > summary").all():
            summary.dispatch_event("click")
    else:
        assert page.locator("article details").count() == 0
    assert answers.count() == sum(cell.cell_type == "code" for cell in cells(file, "answer"))

    with page.expect_download() as download:
        page.get_by_role("link", name="Download this notebook").click()
    assert download.value.suggested_filename == file.name
    assert download.value.path().read_bytes() == file.read_bytes()


def test_a_reader_opens_a_part_and_unfolds_the_answer_and_the_working_separately(page):
    visit(page, "index.html")
    page.locator("article a[href*='ex05'][href*='#']").filter(has_text="(b)").click()
    part = page.locator("section:target")
    expect(part.locator("h2")).to_contain_text("(b)")
    expect(part.locator("> p").first).to_be_in_viewport()
    working, answer = part.locator("details.working").first, part.locator("details.answer").first
    sentence, reasoning = answer.get_by_text("Answer.", exact=True), working.locator("> p").first
    expect(sentence).to_be_hidden()

    answer.locator("> summary").click()
    expect(sentence).to_be_visible()
    expect(answer.locator("mjx-container").first).to_be_visible()
    expect(reasoning).to_be_hidden()

    answer.locator("> summary").click()
    working.locator("> summary").click()
    expect(reasoning).to_be_visible()
    expect(sentence).to_be_hidden()


def test_on_a_phone_the_menu_leads_to_a_page(page):
    page.set_viewport_size(PHONE)
    visit(page, "index.html")
    page.locator(".primary-toggle").filter(visible=True).click()
    page.locator(".bd-links a[href*=ex07]").click()
    expect(page.locator("article h1")).to_contain_text("Exercise 7")


def test_the_front_page_links_to_every_notebook_and_lettered_part():
    links = parsed(HTML / "index.html").select("article a.internal")
    for file in NOTEBOOKS:
        to_it = [link.text for link in links if urldefrag(link["href"]).url == address(file)]
        assert to_it, file.name
        if file in FOLDED:
            text = "\n".join(cell.source for cell in cells(file))
            for label in re.findall(r"^## (\([a-z]|\d\.\d?)", text, flags=re.MULTILINE):
                assert any(name.startswith(label) for name in to_it), (file.name, label)


def test_next_leads_through_every_page_and_previous_leads_back():
    order = [HTML / "index.html"]
    while link := parsed(order[-1]).select_one("a.right-next"):
        order.append((order[-1].parent / link["href"]).resolve())
        back = parsed(order[-1]).select_one("a.left-prev")["href"]
        assert (order[-1].parent / back).resolve() == order[-2]
    assert sorted(order) == sorted(HTML / address(file) for file in NOTEBOOKS + MANUAL)


def test_no_link_dangles():
    files = [HTML / address(file) for file in NOTEBOOKS + MANUAL]
    pages = {file.as_uri(): parsed(file) for file in files}
    anchors = {url: {"", *(tag["id"] for tag in pages[url].select("[id]"))} for url in pages}
    targets = {file.as_uri() for file in HTML.rglob("*")}
    for url, soup in pages.items():
        for link in soup.select("a[href]:not([href^=http])"):
            target, anchor = urldefrag(urljoin(url, link["href"]))
            assert target in targets, (url, link)
            assert unquote(anchor) in anchors.get(target, {""}), (url, link)


def test_a_link_to_a_trap_opens_its_fold_and_no_other(page):
    visit(page, "docs/traps.html")
    links = page.locator("article a[href*='exercises/'][href*='#']")
    urls = links.evaluate_all("all => all.map(link => link.href)")
    assert urls
    for url in urls:
        page.goto("about:blank")
        visit(page, url)
        expect(page.locator(":target")).to_contain_text("Trap:")
        expect(page.locator(":target")).to_be_in_viewport()
        assert page.locator("article details[open]").count() == 1


def search(page, words):
    visit(page, "index.html")
    page.locator(".search-button-field").filter(visible=True).first.click()
    page.keyboard.type(words)
    page.keyboard.press("Enter")
    expect(page.locator("#search-results")).to_contain_text("Search finished")
    return page.locator("#search-results")


def test_a_search_finds_grahtp_and_opens_the_folds_that_mention_it(page):
    search(page, "GraHTP").locator("a[href*=math185_grahtp]").first.click()
    hits = page.locator("details.fold .highlighted")
    expect(hits.first).to_be_visible()
    assert hits.filter(visible=False).count() == 0
    assert page.locator("details.fold:not([open])").count() > 0


def test_marking_the_hits_of_a_search_leaves_mathematics_whole(page):
    search(page, "lambda").locator("a[href*=ex06]").first.click()
    expect(page.locator("article .highlighted").first).to_be_visible()
    page.evaluate("MathJax.startup.promise")
    assert "\\(" not in page.evaluate(PROSE)
