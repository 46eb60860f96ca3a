"""The pages on a laptop and on a phone, with scrollbars showing."""

import re

import pytest
from playwright.sync_api import expect
from reading import LAPTOP, PAGES, PHONE, address, exercise, visit

UNFOLD = "document.querySelectorAll('article details').forEach(fold => fold.open = true)"
PROSE = """() => {
    const copy = document.querySelector('article.bd-article').cloneNode(true);
    copy.querySelectorAll('pre, code, mjx-container, .sig, script, style').forEach(
        part => part.remove());
    return copy.textContent;
}"""
# What reaches past the screen's edge without a box of its own that scrolls.
OVERFLOWING = """() => [...document.querySelectorAll('article.bd-article *')].filter(part => {
    if (part.getBoundingClientRect().right <= document.documentElement.clientWidth) return false;
    for (let box = part.parentElement; box.tagName != 'ARTICLE'; box = box.parentElement)
        if (getComputedStyle(box).overflowX == 'auto') return false;
    return !part.closest('mjx-assistive-mml, .headerlink');
}).map(part => part.outerHTML.slice(0, 200))"""
SCROLLING = """all => all.filter(part => part.scrollWidth > part.clientWidth
    && ['auto', 'scroll'].includes(getComputedStyle(part).overflowX))"""
TEXTS = ".map(part => part.textContent.slice(0, 80))"
UNSHADOWED = ".filter(part => !getComputedStyle(part).backgroundImage.includes('gradient'))"


@pytest.mark.parametrize("file", PAGES, ids=address)
def test_every_page_is_typeset_and_fits_a_phone_and_a_laptop(page, file):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    visit(page, address(file))
    page.evaluate(UNFOLD)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    formulas = page.locator("article .math").count()
    assert page.locator("article .math > mjx-container > mjx-assistive-mml").count() == formulas
    assert page.locator("mjx-merror").all_inner_texts() == []
    # A dollar sign before a figure or in brackets is money.
    raw = r".{0,30}(?:\\[a-zA-Z(\[]|[\^_]\{|\$(?![\d)])|\|\s*:?--).{0,30}"
    assert re.findall(raw, page.evaluate(PROSE)) == []

    assert page.evaluate(OVERFLOWING) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    too_wide = page.eval_on_selector_all("div.math, div.math > *", SCROLLING + TEXTS)
    assert too_wide == [], "Break these equations into shorter lines."
    assert page.eval_on_selector_all("article *", SCROLLING + UNSHADOWED + TEXTS) == []

    if formulas:
        page.set_viewport_size(LAPTOP)
        assert page.eval_on_selector_all(".math, .math > *", SCROLLING + TEXTS) == []


def test_the_scrollbars_show(page):
    visit(page, "index.html")
    assert page.evaluate("innerWidth - document.documentElement.clientWidth") > 0


def test_on_a_phone_the_menu_leads_to_a_page_and_its_contents_to_a_part(page):
    page.set_viewport_size(PHONE)
    visit(page, "index.html")
    page.locator(".primary-toggle").filter(visible=True).click()
    page.locator(".bd-links a[href*='exercises/ex07']").click()
    expect(page.locator("article h1")).to_contain_text("Exercise 7")
    page.wait_for_load_state()
    page.evaluate("window.fitted")

    page.locator(".secondary-toggle").filter(visible=True).click()
    page.locator("dialog[open] a").filter(has_text="(d)").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("section:target > h2")).to_contain_text("(d)")
    expect(page.locator("section:target > h2")).to_be_in_viewport()


def test_on_a_phone_a_tap_enlarges_a_figure_and_another_puts_it_away(page):
    page.set_viewport_size(PHONE)
    visit(page, address(exercise(8)))
    page.evaluate(UNFOLD)
    figure = page.locator(".cell_output img").filter(visible=True).first
    enlarged = page.locator("dialog[open] img")
    figure.click()
    expect(enlarged).to_have_attribute("alt", figure.get_attribute("alt"))
    assert enlarged.bounding_box()["width"] > 2 * figure.bounding_box()["width"]
    page.mouse.click(PHONE["width"] / 2, PHONE["height"] / 2)
    expect(enlarged).to_have_count(0)
    expect(figure).to_be_in_viewport()
