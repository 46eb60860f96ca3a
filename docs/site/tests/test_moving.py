"""Every figure that moves, as a reader meets it. The committed notebooks say which there are."""

import csv
import io
import math
import re

import pandas as pd
import pytest
import vl_convert
from playwright.sync_api import expect
from reading import MANUAL, NOTEBOOKS, PHONE, cells, visit
from reading import address as address_of

from islr6 import show
from islr6.plots import moving

CHART = "application/vnd.vegalite.v5+json"
LESSONS = {"hitters_shrinkage": 2, "ex04": 1, "ex06": 1, "dimension_reduction": 1, "math185": 1}

UNFOLD = "document.querySelectorAll('article details.fold').forEach(fold => fold.open = true)"
CENTRE = "part => part.scrollIntoView({block: 'center', behavior: 'instant'})"
PICTURE = "figure => figure.querySelector('svg').innerHTML"
CHANGED = "([figure, before]) => figure.querySelector('svg').innerHTML != before"
SMALLEST_TEXT = """figure => Math.min(...[...figure.querySelectorAll('svg text')].map(
    text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a || Infinity))"""
TEXT_COLOURS = """figure => [...figure.querySelectorAll('svg text')].map(
    text => getComputedStyle(text).fill.match(/\\d+/g).map(Number))"""
# What lies on top of the picture or a control, below the bar at the top of the screen.
COVERED = """figure => [...figure.querySelectorAll('svg, input')].flatMap(part => {
    const {left, width, top, bottom} = part.getBoundingClientRect(), found = [];
    for (let y = Math.max(top + 4, 64); y < Math.min(bottom - 4, innerHeight - 1); y += 10)
        found.push(document.elementFromPoint(left + width / 2, y));
    return found.filter(other => !part.contains(other)).map(other => other.outerHTML.slice(0, 80));
})"""


def charts(file):
    outputs = [output.get("data", {}) for cell in cells(file) for output in cell.get("outputs", [])]
    return [data[CHART] for data in outputs if CHART in data]


CHARTS = {address_of(file): found for file in NOTEBOOKS if (found := charts(file))}
# A page of the manual may borrow a notebook's first figure.
for file in MANUAL:
    if sources := re.findall(
        r"first moving figure of (\S+) here\. -->$", file.read_text("utf-8"), re.M
    ):
        CHARTS[address_of(file)] = [charts(file.parent / source)[0] for source in sources]
every_page = pytest.mark.parametrize("address", CHARTS)


def figures(page, address):
    """Open a page, and pair each of its drawn figures with the notebook's chart."""
    visit(page, address)
    page.evaluate(UNFOLD)
    expect(page.locator(".moving.drawn:not([aria-busy])")).to_have_count(len(CHARTS[address]))
    return list(zip(page.locator(".moving").all(), CHARTS[address], strict=True))


def controls(figure, chart, kind):
    """Each control of a kind, found by its label as a screen reader would find it."""
    role = {"range": "slider", "radio": "radiogroup"}[kind]
    binds = [param["bind"] for param in chart["params"] if "bind" in param]
    return [
        (figure.get_by_role(role, name=bind["name"].strip(), exact=True), bind)
        for bind in binds
        if bind["input"] == kind
    ]


def moves(figure, action, *args):
    """Do something, and see both the picture and the readout change."""
    picture, readout = figure.evaluate(PICTURE), figure.get_by_role("status").text_content()
    action(*args)
    figure.page.wait_for_function(CHANGED, arg=[figure.element_handle(), picture])
    expect(figure.get_by_role("status")).not_to_have_text(readout)
    assert "NaN" not in figure.evaluate(PICTURE)


def ends(slider):
    """Where the handle is on the screen, at each end of its travel."""
    slider.evaluate(CENTRE)
    box = slider.bounding_box()
    middle = box["y"] + box["height"] / 2
    return (box["x"] + 4, middle), (box["x"] + box["width"] - 4, middle)


def test_the_lessons_have_their_figures():
    counts = {name: sum(len(c) for at, c in CHARTS.items() if name in at) for name in LESSONS}
    assert counts == LESSONS


@every_page
def test_keyboard_and_mouse_move_every_control(page, address):
    def drag(start, end):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=3)
        page.mouse.up()

    for figure, chart in figures(page, address):
        for slider, _ in controls(figure, chart, "range"):
            start = slider.input_value()
            slider.press("End")
            moves(figure, slider.press, "Home")
            moves(figure, drag, *ends(slider))
            moves(figure, slider.press, "ArrowLeft")
            slider.fill(start)
        for group, bind in controls(figure, chart, "radio"):
            moves(figure, group.get_by_role("radio", checked=True).press, "ArrowRight")
            moves(figure, group.get_by_role("radio", checked=False).first.click)
            group.get_by_role("radio", name=bind["options"][-1]).check()

        # With every control at its far end, the readout is that of the last state.
        for slider, _ in controls(figure, chart, "range"):
            slider.press("End")
        *_, last = csv.DictReader(io.StringIO(chart["datasets"]["states"]))
        expect(figure.get_by_role("status")).to_have_text(last["readout"])


@every_page
def test_on_a_dark_phone_figures_are_legible_and_follow_a_finger(browser, site, address):
    phone = {"viewport": PHONE, "has_touch": True, "color_scheme": "dark"}
    with browser.new_context(base_url=site, **phone) as window:
        page = window.new_page()
        screen = window.new_cdp_session(page)

        def swipe(start, end):
            halfway = ((start[0] + end[0]) / 2, start[1])
            path = [("Start", [start]), ("Move", [halfway]), ("Move", [end]), ("End", [])]
            for kind, points in path:
                touches = [{"x": x, "y": y} for x, y in points]
                event = {"type": f"touch{kind}", "touchPoints": touches}
                screen.send("Input.dispatchTouchEvent", event)

        for figure, chart in figures(page, address):
            box = figure.locator("svg").bounding_box()
            assert 0 <= box["x"] < box["x"] + box["width"] <= PHONE["width"]
            assert figure.evaluate(SMALLEST_TEXT) >= 11
            assert figure.bounding_box()["height"] <= PHONE["height"]
            assert min(map(max, figure.evaluate(TEXT_COLOURS))) > 190  # light on the dark page
            for slider, _ in controls(figure, chart, "range"):
                start = slider.input_value()
                slider.press("Home")
                moves(figure, swipe, *ends(slider))
                slider.fill(start)
            for group, _ in controls(figure, chart, "radio"):
                moves(figure, group.get_by_role("radio", checked=False).first.tap)


@every_page
def test_on_a_phone_nothing_covers_a_figure_or_its_controls(page, address):
    page.set_viewport_size(PHONE)
    for figure, _ in figures(page, address):
        figure.evaluate("part => part.scrollIntoView({block: 'end', behavior: 'instant'})")
        for step in 40, -40, -150:  # a button for going back to the top would come on the way up
            page.evaluate("step => scrollBy({top: step, behavior: 'instant'})", step)
            page.wait_for_timeout(50)
            assert figure.evaluate(COVERED) == []


@every_page
def test_paper_gets_the_still_and_its_alt_text(page, address):
    found = figures(page, address)
    for figure, chart in found:
        expect(figure.locator("img")).to_be_hidden()
        expect(figure.get_by_label(chart["description"])).to_be_visible()
    page.emulate_media(media="print")
    for figure, chart in found:
        expect(figure.get_by_alt_text(chart["description"])).to_be_visible()
        expect(figure.locator("svg")).to_be_hidden()
        expect(figure.get_by_role("slider")).to_have_count(0)


def test_a_figure_keeps_its_setting_when_the_window_narrows(page):
    figure, _ = figures(page, next(iter(CHARTS)))[0]
    figure.get_by_role("slider").first.press("End")
    setting, picture = figure.get_by_role("slider").first.input_value(), figure.locator("svg")
    wide = picture.get_attribute("viewBox")
    page.set_viewport_size(PHONE)
    expect(picture).not_to_have_attribute("viewBox", wide)
    expect(figure.get_by_role("slider").first).to_have_value(setting)


def test_without_scripts_the_still_shows(browser, site):
    with browser.new_context(base_url=site, java_script_enabled=False) as window:
        page = window.new_page()
        page.goto(next(address for address in CHARTS if "labs/" in address))
        expect(page.locator(".moving img").first).to_be_visible()


def test_vega_works_formulas_out_as_python_does(monkeypatch):
    stored = []
    monkeypatch.setattr(show, "figure", lambda alt, chart: stored.append(chart))
    states = pd.DataFrame({"b": [7, 0.5, 9]}, pd.Index([-1, 0, 1], name="a"))
    rows = pd.DataFrame({"t": [1, 2, 3, 4]}, pd.Index([-1, 0, 0, 0], name="a"))
    panel = moving.Panel("", moving.Axis("", 0, 280), moving.Axis("", 280, 0), square=True)
    panel.dots("b + t", "-t**2 + 50 / sqrt(abs(-b)) - (sin(t) - cos(b))", rows, where="t != 3")
    moving.figure([panel], states, controls={"a": "a"}, start={"a": 0}, readout="", alt="")

    def dots(node):
        if node.get("marktype") == "symbol":
            return [number for item in node["items"] for number in (item["x"], item["y"])]
        return [number for item in node.get("items", []) for number in dots(item)]

    scene = vl_convert.vegalite_to_scenegraph(stored[0], vl_version="5.21")["scenegraph"]
    heights = [-t * t + 50 / math.sqrt(0.5) - math.sin(t) + math.cos(0.5) for t in (2, 4)]
    assert dots(scene) == pytest.approx([2.5, heights[0], 4.5, heights[1]])
