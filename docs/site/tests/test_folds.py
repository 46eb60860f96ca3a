"""A fold opens when the reader asks for it, or prints, and at no other time."""

import io
import re

from playwright.sync_api import expect
from pypdf import PdfReader
from reading import address, cells, exercise, letters, visit

OPEN = "article details[open]"
# Prose that typesetting leaves as it is: no mathematics, code or link.
PLAIN_RUN = re.compile(r"[A-Za-z][A-Za-z0-9 ,.]{24,}")


def test_a_reader_opens_a_part_and_unfolds_the_answer_and_the_working_separately(page):
    visit(page, "index.html")
    page.locator("article a[href*='exercises/ex05'][href*='#']").filter(has_text="(b)").click()
    part = page.locator("section:target")
    expect(part.locator("h2")).to_contain_text("(b)")
    expect(part.locator("> p").first).to_be_in_viewport()
    working, answer = part.locator("details.working").first, part.locator("details.answer").first
    sentence, reasoning = answer.get_by_text("Answer.", exact=True), working.locator("> p").first
    expect(sentence).to_be_hidden()

    answer.locator("> summary").click()
    expect(sentence).to_be_visible()
    expect(reasoning).to_be_hidden()

    answer.locator("> summary").click()
    working.locator("> summary").click()
    expect(reasoning).to_be_visible()
    expect(sentence).to_be_hidden()


def test_the_links_to_the_other_routes_are_not_folded(page):
    visit(page, address(exercise(9)))
    for route in "in scikit-learn", "in R":
        expect(page.locator("article").get_by_role("link", name=route, exact=True)).to_be_visible()


def test_one_control_unfolds_everything_and_folds_it_again(page):
    visit(page, address(exercise(8)))
    content = page.locator("article :is(.cell_input, .tag_answer .cell_output)")
    page.get_by_role("button", name="Unfold everything").click()
    expect(content.filter(visible=False)).to_have_count(0)
    page.get_by_role("button", name="Fold everything", exact=True).click()
    expect(page.locator(OPEN)).to_have_count(0)


def test_a_link_into_a_fold_opens_that_fold_and_no_other(page):
    visit(page, address(exercise(8)))
    anchor = page.locator("details.fold .rubric").last.get_attribute("id")
    page.goto("about:blank")
    visit(page, f"{address(exercise(8))}#{anchor}")
    expect(page.locator(":target")).to_be_in_viewport()
    expect(page.locator(OPEN)).to_have_count(1)


def printed(page):
    """The text of the page's PDF, the colours that it is in, and how far right any starts."""
    colours, starts, fill = set(), [], [(0, 0, 0)]

    def on_operator(operator, operands, matrix, text_matrix):
        if operator == b"rg":
            fill[0] = tuple(map(float, operands))
        elif operator in (b"Tj", b"TJ"):
            colours.add(fill[0])
            starts.append(text_matrix[4] * matrix[0] + matrix[4])

    sheets = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    text = "".join(sheet.extract_text(visitor_operand_before=on_operator) for sheet in sheets)
    return letters(text), colours, max(starts) / float(sheets[0].mediabox.width)


def test_printing_from_dark_mode_gives_every_answer_and_line_of_code_in_dark_ink(page):
    page.emulate_media(color_scheme="dark")
    visit(page, address(exercise(8)))
    page.locator("details.answer > summary").first.click()
    text, colours, _ = printed(page)

    answers = [cell for cell in cells(exercise(8), "answer") if cell.cell_type == "code"]
    assert len(answers) >= 6
    for cell in answers:
        markdown = "\n".join(output.data.get("text/markdown", "") for output in cell.outputs)
        runs = PLAIN_RUN.findall(re.sub(r"\$.*?\$|\]\(.*?\)", "|", markdown, flags=re.DOTALL))
        assert runs
        assert [run for run in runs if letters(run) not in text] == []
        assert letters(cell.source) not in text
    for code in page.locator(".cell:not(.tag_hide-input) .cell_input").all_text_contents():
        assert [line for line in code.splitlines() if letters(line) not in text] == []
    assert max(0.3 * red + 0.6 * green + 0.1 * blue for red, green, blue in colours) < 0.5

    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator(OPEN)).to_have_count(1)


def test_on_paper_a_wide_table_fits_and_a_long_line_wraps(page, site):
    row = [f"cell{column}wide" for column in range(16)]
    line = [f"word{place}" for place in range(60)]
    added = (
        '<div class="cell_output"><div class="pst-scrollable-table-container"><table class="table">'
        f"<tr><td>{'</td><td>'.join(row)}</td></tr></table></div></div>"
        f'<div class="highlight"><pre>{" ".join(line)}</pre></div></article>'
    )

    def add(route):
        route.fulfill(
            body=route.fetch().text().replace("</article>", added), content_type="text/html"
        )

    page.route(f"{site}README.html", add)
    visit(page, "README.html")
    text, _, furthest = printed(page)
    assert [word for word in row + line if word not in text] == []
    assert furthest < 0.95


def test_on_paper_no_empty_frame_of_a_code_box_is_left_at_the_foot_of_a_page(page):
    visit(page, address(exercise(9)))
    # Each sheet has a gap of another height, and then a box of code that may or may not fit.
    page.evaluate("""() => {
        const article = document.querySelector('article'), cell = article.querySelector('.cell');
        cell.querySelector('pre').textContent = 'sample\\n'.repeat(8);
        cell.querySelector('.cell_input').style = 'border-left: 3px solid rgb(255, 0, 255)';
        article.innerHTML = [...Array(20).keys()].map(step =>
            `<div style="break-before: page; height: ${820 + 10 * step}px"></div>${cell.outerHTML}`
        ).join('');
    }""")
    sheets = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    framed = [
        sheet for sheet in sheets if re.search(rb"1 0 1 rg", sheet.get_contents().get_data(), re.I)
    ]
    assert len(framed) >= 20 and len(sheets) > len(framed)
    assert all("sample" in sheet.extract_text() for sheet in framed)
