"""Where a search leads. The tests name terms and pages, and no sentence of a lesson."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect
from reading import HTML, PHONE, address, exercise, letters, parsed, visit

TEACHING = re.compile(r"^(notebooks/(labs|exercises)/|docs/(glossary|summary))")
OPEN = "article details[open]"


def search(page, words, site=""):
    page.goto(f"{site}search.html?q={quote(words)}")
    expect(page.locator("#search-results")).to_contain_text("Search finished")
    return page.locator("#search-results li")


def links(results):
    return results.locator("a").evaluate_all("all => all.map(link => link.getAttribute('href'))")


def follow(page, result):
    result.locator("a").click()
    page.wait_for_url(re.compile("#"))
    page.evaluate("window.fitted")


@pytest.mark.parametrize(
    ("words", "meaning"),
    [
        ("one standard error", "one.standard.error"),
        ("Cp", r"\bCp\b"),
        ("Mallows", "Mallows"),
        ("lambda", "λ|lambda"),
        ("standardize", "standardi[sz]e"),
    ],
)
def test_a_term_leads_to_where_it_is_taught(page, words, meaning):
    results = search(page, words)
    found = links(results)
    assert TEACHING.match(found[0]), found
    assert any(link.startswith("notebooks/labs/") for link in found[:3]), found
    in_the_api = [link.startswith("docs/api") for link in found[:3]]
    assert in_the_api == sorted(in_the_api), found
    for text in results.all_inner_texts()[:3]:
        assert re.search(meaning, text, flags=re.IGNORECASE), text
    clutter = r"\\[a-zA-Z(]|[_^]\{|Show the (code|answer|working)|Download this|show\.\w+\(f?\""
    assert re.findall(clutter, "\n".join(results.all_inner_texts())) == []


@pytest.mark.parametrize("place", range(3))
def test_on_a_phone_a_result_opens_at_the_phrase(page, place):
    page.set_viewport_size(PHONE)
    follow(page, search(page, "one standard error").nth(place))
    target = page.locator(":target")
    opening = target.locator("> :is(h1, h2, h3)").or_(page.locator(":target:not(section)"))
    expect(opening).to_contain_text(re.compile("one.standard.error", flags=re.IGNORECASE))
    page.wait_for_function("document.querySelector(':target').getBoundingClientRect().top < 350")
    assert opening.bounding_box()["y"] > 40  # below the bar at the top


def test_a_result_opens_its_own_fold_and_later_pages_open_none(page):
    answer = parsed(exercise(8)).select("details.answer .cell_output > p")[-1]
    phrase = max(re.findall(r"[A-Za-z ]+", "|".join(answer.find_all(string=True))), key=len)
    visit(page, "index.html")
    page.locator(".search-button-field").filter(visible=True).first.click()
    page.keyboard.type(phrase)
    page.keyboard.press("Enter")
    results = page.locator("#search-results li")
    follow(page, results.filter(has=page.locator("a[href*='exercises/ex08']")).first)
    expect(page.locator(":target")).to_be_in_viewport()
    assert letters(phrase) in letters(page.locator(":target").inner_text())
    assert page.locator(OPEN).count() == page.locator("details:has(:target)").count() <= 1

    search(page, "lasso")
    page.locator(".bd-links a[href*='exercises/ex09']").click()
    page.wait_for_url(re.compile(address(exercise(9))))
    page.evaluate("window.fitted")
    assert page.locator(OPEN).count() == 0


def test_a_name_leads_to_its_entry_or_to_code_that_uses_it(page):
    assert links(search(page, "cross_validate"))[0] == "docs/api.html#islr6.cross_validate"
    assert any(link.startswith("notebooks/R/") for link in links(search(page, "regsubsets")))


@pytest.mark.parametrize("words", ["xylophone", "lassso", "multiverse", "ridge screech"])
def test_a_word_that_is_nowhere_finds_nothing_and_says_so(page, words):
    assert search(page, words).count() == 0
    expect(page.locator("#search-results")).to_contain_text("no section")


@pytest.mark.parametrize(
    ("words", "entry"),
    [
        ("multicollinearity", "collinearity"),
        ("scree plot", "scree-plot"),
        ("hyperparameters", "tuning-value"),
        ("L2 regularization", "ridge-regression"),
    ],
)
def test_a_usual_synonym_leads_to_the_glossary_and_every_result_has_the_word(page, words, entry):
    results = search(page, words)
    follow(page, results.first)
    assert "docs/glossary" in page.url
    expect(page.locator(f"#{entry}:target, #{entry} :target")).to_be_in_viewport()
    word = words.split()[0].removesuffix("s")
    for text in search(page, words).all_inner_texts():
        assert re.search(rf"\b{word}s?\b", text, flags=re.IGNORECASE), text


def test_another_form_of_a_word_is_a_match(page):
    assert any("glossary" in link for link in links(search(page, "overfitted")))


def test_search_needs_nothing_that_an_older_phone_lacks(page):
    recent = [
        "Map.groupBy",
        "Object.groupBy",
        "Array.prototype.toSorted",
        "Array.prototype.findLast",
    ]
    page.add_init_script("".join(f"delete {name};" for name in recent))
    assert search(page, "lasso").count() > 0
    # There a look-behind in a pattern would stop the whole script.
    assert "(?<" not in (HTML / "_static/search.js").read_text(encoding="utf-8")


def test_search_works_from_disk_with_no_server(page):
    served = links(search(page, "one standard error"))
    results = search(page, "one standard error", site=f"{HTML.as_uri()}/")
    assert links(results) == served != []
    follow(page, results.first)
    expect(page.locator(":target")).to_be_in_viewport()
