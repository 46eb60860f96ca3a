"""Questions that are answered on the page, by mouse, keyboard and finger."""

import re

import pytest
from playwright.sync_api import expect
from reading import FOLDED, HTML, PHONE, ROOT, address, cells, exercise, letters, parsed, visit

from islr6.practice import check, key, lessons

REVISION = ROOT / "docs/revision.md"
WRITTEN = re.split(r"(?m)^### ", REVISION.read_text(encoding="utf-8"))[1:]
RIGHT = [int(re.search(r"(?m)^(\d)\. \*\*Right", text)[1]) - 1 for text in WRITTEN]
STORED = (
    "() => JSON.stringify([{...localStorage}, {...sessionStorage}, document.cookie, location.href])"
)


@pytest.mark.parametrize("file", FOLDED, ids=address)
def test_every_choice_can_be_answered_outside_the_folds_and_one_pick_is_right(file):
    labels = [lessons.label(cell.metadata.part) for cell in cells(file) if "part" in cell.metadata]
    answers = [a for name in labels for a in lessons.with_part(name).parts[name].answers.values()]
    questions = parsed(file).select(".question")
    assert len(questions) == sum(isinstance(a, key.Choice | key.TrueFalse) for a in answers)
    for question in questions:
        assert not question.find_parent("details")
        (right,) = question.select("[data-status=right]")
        assert len(right["data-picks"].split()) == 1
        assert {verdict["data-status"] for verdict in question("p", hidden=True)} == {
            "right",
            "wrong",
        }


def test_a_click_gets_the_checks_own_sentence_and_the_answer_stays_folded(page):
    visit(page, address(exercise(3)))
    question = page.locator(".question").first
    question.get_by_role("button", name="rises steadily").click()
    expect(question.get_by_role("status")).to_contain_text("Not yet.")
    reason = re.sub(r"\$.*", "", check("3a", choice="iii").reason)
    assert reason and letters(reason) in letters(question.get_by_role("status").inner_text())
    question.get_by_role("button", name="falls steadily").click()
    expect(question.get_by_role("status")).to_have_text("Right.")
    expect(question.get_by_role("button", pressed=True)).to_contain_text("falls steadily")
    expect(page.locator("article details[open]")).to_have_count(0)


def test_a_list_of_statements_is_marked_by_keyboard_once_it_is_complete(page):
    visit(page, address(exercise(1)))
    question = page.locator(".question").filter(has_text="is nested in")
    expect(question.get_by_role("group", name="best subset")).to_have_count(1)
    question.get_by_role("button").first.focus()
    for place, word in enumerate(["True", "True", "True", "True", "False"]):
        option = question.get_by_role("button", name=word).nth(place)
        for _ in range(6):  # a formula on the way takes the focus too
            if not option.evaluate("option => option === document.activeElement"):
                page.keyboard.press("Tab")
        page.keyboard.press("Space" if place % 2 else "Enter")
        if place < 4:
            expect(question.get_by_role("status")).to_contain_text("Mark the other")
    expect(question.get_by_role("status")).to_contain_text("You have 2 of the 5 wrong.")
    for place in 2, 3:
        question.get_by_role("button", name="False").nth(place).press("Enter")
    expect(question.get_by_role("status")).to_have_text("Right.")


def test_each_revision_question_has_one_right_option_and_a_link_to_its_passage():
    questions = parsed(REVISION).select(".question")
    assert len(questions) == len(WRITTEN) >= 20
    for question, right in zip(questions, RIGHT, strict=True):
        assert [p["data-picks"] for p in question.select("[data-status=right]")] == [str(right)]
        assert len(question("p", hidden=True)) == len(question("button")) >= 3
        assert question.parent.select("a.internal")


def test_the_revision_page_counts_from_disk_and_stores_and_sends_nothing(page):
    visit(page, (HTML / address(REVISION)).as_uri())
    before, sent = page.evaluate(STORED), []
    page.on("request", lambda request: sent.append(request.url))
    first, second, third, *_ = (q.get_by_role("button") for q in page.locator(".question").all())
    first.nth(RIGHT[0]).click()
    first.nth(RIGHT[0]).click()
    second.nth(RIGHT[1] - 1).press("Enter")
    second.nth(RIGHT[1]).press("Enter")
    third.nth(RIGHT[2] - 1).click()
    score = f"2 of {len(WRITTEN)} right, 1 of them at the first try"
    expect(page.locator(".score")).to_contain_text([score, score])
    assert sent == [] and page.evaluate(STORED) == before
    page.reload()
    expect(page.locator(".score").first).to_contain_text(f"0 of {len(WRITTEN)} right")


def test_on_a_dark_phone_a_finger_answers_and_paper_gets_the_plain_question(browser, site):
    phone = {"viewport": PHONE, "has_touch": True, "color_scheme": "dark"}
    with browser.new_context(base_url=site, **phone) as window:
        page = window.new_page()
        visit(page, address(REVISION))
        question = page.locator(".question").first
        option = question.get_by_role("button").nth(RIGHT[0])
        option.tap()
        expect(question.get_by_role("status")).to_contain_text("Right.")
        assert option.bounding_box()["height"] >= 44
        ink, ground = option.evaluate("""option => ['color', 'backgroundColor'].map(
            name => Number(getComputedStyle(option)[name].match(/\\d+/)[0]))""")
        assert ink > 180 and ground < 60

        page.emulate_media(media="print")
        assert letters(option.text_content()) in letters(question.inner_text())
        assert "Right" not in question.inner_text()
        expect(page.locator(".score").first).to_be_hidden()
        visit(page, address(exercise(2)))
        expect(page.locator(".question").first).to_be_hidden()
