"""Questions that a reader answers on the page. static/questions.js shows the verdicts made here."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import product

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from islr6.practice import Verdict, check, key, lessons
from islr6.practice.options import NUMERALS

SCORE = "<!-- The site counts the right answers here. -->"
# A numbered list of options, and then a folded list with a verdict on each.
WRITTEN = re.compile(
    r"(?P<question>(?:.+\n)+)\n(?P<options>1\. (?:.+\n)+)\n"
    r"<details><summary>Show the answer</summary>\n\n(?P<verdicts>(?:.+\n)+)\n</details>"
)
OPENINGS = {"**Right.** ": "right", "**No.** ": "wrong"}
ONLY_FOR_A_CALL = re.compile(r"^For `\w+`: |\s*That leaves `.*")
MARKDOWN = MarkdownIt().use(dollarmath_plugin, renderer=lambda tex, _: rf"\({escape(tex)}\)")


def in_lesson(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The cells, with each part's questions after its task and before its working."""
    result: list[NotebookNode] = []
    end_of_task, table = 0, {}
    for cell in cells:
        result.append(cell)
        if not {"solution", "answer"} & set(cell.metadata.get("tags", [])):
            end_of_task, table = len(result), _table(cell.source) or table
        if "part" in cell.metadata:
            result[end_of_task:end_of_task] = map(
                new_markdown_cell, _of_part(cell.metadata.part, table)
            )
    return result


def in_page(markdown: str) -> str:
    """A page with its written questions made live, and its count of right answers."""

    def live(found: re.Match[str]) -> str:
        verdicts = {}
        for number, text in enumerate(_items(found["verdicts"])):
            opening = next(opening for opening in OPENINGS if text.startswith(opening))
            verdicts[str(number)] = Verdict(OPENINGS[opening], text.removeprefix(opening))
        return _question([_group(found["question"], _items(found["options"]))], verdicts, "written")

    return WRITTEN.sub(live, markdown).replace(SCORE, '<p class="score"></p>')


def _of_part(label: str, table: Mapping[str, list[str]]) -> Iterator[str]:
    for name, answer in lessons.with_part(label).parts[lessons.label(label)].answers.items():
        if isinstance(answer, key.Choice):
            values = {str(number): option for number, option in enumerate(answer.phrases)}
            if values["0"] == NUMERALS[0]:
                options = [f"**{option}.** {_row(table, option)}" for option in values.values()]
                groups = [_group(f"{table[''][0]}…", options)]
            else:
                groups = [_group(answer.question, [text.capitalize() for text in values.values()])]
        elif isinstance(answer, key.TrueFalse):
            numerals = NUMERALS[: len(answer.statements)]
            picks = map("".join, product("01", repeat=len(numerals)))
            values = {pick: [digit == "0" for digit in pick] for pick in picks}
            statements = (f"**{n}.** {table[''][0]} {_row(table, n)}." for n in numerals)
            groups = [_group(statement, ["True", "False"]) for statement in statements]
        else:
            continue
        verdicts = {pick: check(label, **{name: value}) for pick, value in values.items()}
        yield _question(groups, verdicts, "part")


def _table(markdown: str) -> dict[str, list[str]]:
    """A table of numbered options, by numeral. Its headings have the numeral ""."""
    rows = [line.split("|")[1:-1] for line in markdown.splitlines() if line.startswith("|")]
    table = {first.strip(): [text.strip() for text in rest] for first, *rest in rows}
    return table if NUMERALS[0] in table else {}


def _row(table: Mapping[str, list[str]], numeral: str) -> str:
    """A row read across with the headings between its cells, which makes a sentence."""
    pairs = zip(table[""], table[numeral], strict=True)
    return " ".join([text for pair in pairs for text in pair][1:])


def _items(numbered: str) -> list[str]:
    return [" ".join(item.split()) for item in re.split(r"(?m)^\d\. ", numbered)[1:]]


def _group(question: str, options: Sequence[str]) -> str:
    buttons = "".join(
        f'<li><button type="button" aria-pressed="false">{_html(option)}</button></li>'
        for option in options
    )
    return f"<fieldset><legend>{_html(question)}</legend><ol>{buttons}</ol></fieldset>"


def _question(groups: Sequence[str], verdicts: Mapping[str, Verdict], kind: str) -> str:
    """`verdicts` goes by the place of the option picked in each group, as in "010"."""
    picks: dict[tuple[str, str], list[str]] = {}
    for pick, verdict in verdicts.items():
        said = Verdict(verdict.status, ONLY_FOR_A_CALL.sub("", verdict.reason))._repr_markdown_()
        picks.setdefault((verdict.status, said), []).append(pick)
    stored = "".join(
        f'<p hidden data-picks="{" ".join(these)}" data-status="{status}">{_html(said)}</p>'
        for (status, said), these in picks.items()
    )
    html = f'<div class="question {kind}">{"".join(groups)}<p role="status"></p>{stored}</div>'
    return f"~~~{{raw}} html\n{html}\n~~~"


def _html(markdown: str) -> str:
    return MARKDOWN.renderInline(" ".join(markdown.split()))
