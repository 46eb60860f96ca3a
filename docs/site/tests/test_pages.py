"""The built pages hold what the committed files do, and lead to one another."""

import re
from urllib.parse import unquote, urldefrag, urljoin

import pytest
from reading import (
    FOLDED,
    HTML,
    NOTEBOOKS,
    PAGES,
    ROOT,
    SCRIPTS,
    address,
    cells,
    downloaded,
    letters,
    parsed,
    tags,
)

FRONT_PAGE, API = ROOT / "docs/index.md", ROOT / "docs/api.md"


@pytest.mark.parametrize("file", NOTEBOOKS, ids=address)
def test_a_notebook_has_its_figures_and_download(file):
    alts = [
        output.metadata.get("image/png", {}).get("alt") or cell.metadata["alt"]
        for cell in cells(file)
        for output in cell.get("outputs", [])
        if "image/png" in output.get("data", {})
    ]
    assert [figure["alt"] for figure in parsed(file).select(".cell_output img")] == alts
    assert downloaded(file, "Download this notebook").name == file.name
    assert cells(downloaded(file, "Download this notebook")) == cells(file)
    assert b'"jupytext"' not in downloaded(file, "Download this notebook").read_bytes()


@pytest.mark.parametrize("file", NOTEBOOKS, ids=address)
def test_code_that_presents_is_folded(file):
    expected = [
        (letters(cell.source), bool({"hide-input", "answer"} & set(tags(cell))))
        for cell in cells(file)
        if cell.cell_type == "code"
    ]
    shown = parsed(file).select(".cell_input")
    assert [(letters(code.text), code.parent.name == "details") for code in shown] == expected
    assert parsed(file).select("article details[open]") == []


@pytest.mark.parametrize("file", NOTEBOOKS, ids=address)
def test_only_exercises_fold_their_working_and_answers(file):
    article = parsed(file).article
    if file not in FOLDED:
        assert article.select("details.fold") == []
        return
    answers = [cell for cell in cells(file, "answer") if cell.cell_type == "code"]
    assert len(article.select("details.answer .tag_answer")) == len(answers)
    assert article.select("details.answer")
    assert all(cell.find_parent(class_="fold") for cell in article.select(".tag_solution"))
    in_view = [cell for cell in cells(file) if not {"solution", "answer"} & set(tags(cell))]
    subtasks = [line for cell in in_view for line in cell.source.splitlines() if line[:4] == "### "]
    assert len(article.select("h3")) == len(subtasks)


@pytest.mark.parametrize("script", SCRIPTS, ids=address)
def test_an_r_script_has_its_code_its_output_and_a_download(script):
    def code(text):
        return [line for line in text.splitlines() if line.strip() and not line.startswith("#")]

    article = parsed(script).article
    shown = "\n".join(block.text for block in article.select("section > .highlight-r"))
    assert code(shown) == code(script.read_text(encoding="utf-8"))
    printed = script.with_suffix(".txt").read_text(encoding="utf-8")
    assert article.select_one("#what-it-prints pre").text.split() == printed.split()
    assert downloaded(script, "Download this script").read_bytes() == script.read_bytes()


def test_a_link_to_an_r_script_leads_to_its_page():
    names = tuple(f"/{script.name}" for script in SCRIPTS)
    links = [link for file in PAGES for link in parsed(file).select("article a.download")]
    assert [link.text for link in links if link["href"].endswith(names)] == [
        "Download this script"
    ] * len(SCRIPTS)


def test_the_front_page_links_to_every_notebook_script_and_lettered_part():
    links = parsed(FRONT_PAGE).select("article a.internal")
    for file in NOTEBOOKS + SCRIPTS:
        to_it = [link.text for link in links if urldefrag(link["href"]).url == address(file)]
        assert to_it, file.name
        if file in FOLDED:
            text = "\n".join(cell.source for cell in cells(file))
            for label in re.findall(r"^## (\([a-z]|\d\.\d?)", text, flags=re.MULTILINE):
                assert any(name.startswith(label) for name in to_it), (file.name, label)


def test_next_leads_through_every_page_and_previous_leads_back():
    by_address = {address(file): file for file in PAGES}
    order = [FRONT_PAGE]
    while link := parsed(order[-1]).select_one("a.right-next"):
        order.append(by_address[urljoin(address(order[-1]), link["href"])])
        back = parsed(order[-1]).select_one("a.left-prev")["href"]
        assert urljoin(address(order[-1]), back) == address(order[-2])
    assert sorted(order) == sorted(PAGES)


def test_no_link_dangles():
    pages = {(HTML / address(file)).as_uri(): parsed(file) for file in PAGES}
    anchors = {url: {"", *(tag["id"] for tag in pages[url].find_all(id=True))} for url in pages}
    targets = {file.as_uri() for file in HTML.rglob("*")}
    for url, soup in pages.items():
        for link in soup.find_all("a", href=re.compile("^(?!http)")):
            target, anchor = urldefrag(urljoin(url, link["href"]))
            assert target in targets, (url, link)
            assert unquote(anchor) in anchors.get(target, {""}), (url, link)


def entry(name):
    return parsed(API).find(id=name).find_next_sibling("dd")


@pytest.mark.parametrize(
    ("function", "result"), [("lasso", "ModelPath"), ("cross_validate", "CrossValidation")]
)
def test_the_api_says_what_is_returned_with_a_link(function, result):
    labels = [dt for dt in entry(f"islr6.{function}")("dt") if dt.text.startswith("Return")]
    links = [link["href"] for dt in labels for link in dt.find_next_sibling("dd")("a")]
    assert any(link.endswith(f".{result}") for link in links)


def test_the_api_links_the_names_that_it_documents_but_not_arguments():
    signatures = parsed(API).select("dl.function > dt[id]")
    functions = {dt["id"].removeprefix("islr6.") for dt in signatures}
    linked = 0
    for dt in signatures:
        arguments = {name.text for name in dt.select(".sig-param > .n")}
        for code in entry(dt["id"])("code"):
            if code.text in arguments:
                assert code.parent.name != "a", (dt["id"], code.text)
            elif code.text in functions and not dt["id"].endswith(f".{code.text}"):
                assert code.parent["href"].endswith(f".{code.text}"), (dt["id"], code.text)
                linked += 1
    assert linked > 0
