"""Verdicts in a notebook: where they show, their tally, and those of an earlier release."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from islr6.workbook import migration, outputs, tally

from .kit import islr6, load, new_ipynb

OWN_SPLIT = "y = islr6.load('College').Apps\ny_train, y_test = y[:300], y[300:]"
WORK = [
    new_code_cell("SPLIT_SEED = 17\nN_FOLDS = 5", metadata={"tags": ["parameters"]}),
    "import islr6\nfrom islr6.practice import check",
    'check("9b", test_mse=42)\nprint("done")',
    'check("9g", test_r2=91.5)\ncheck("9c", chosen=1)',
    'SPLIT_SEED = 3\nkept = check("9g", test_r2=0.9169)',
    "print(kept)",
    f'{OWN_SPLIT}\ncheck("9a", n_train=300)',
]


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    path = new_ipynb(tmp_path_factory.mktemp("homework") / "nine.ipynb", *WORK)
    assert islr6("run", path).status == 0
    return path


def statuses(cell):
    return [status for status in map(migration.verdict_status, cell.outputs) if status]


def test_a_verdict_shows_once_wherever_its_check_stands(homework):
    shown = [statuses(cell) for cell in load(homework).cells[2:]]
    assert shown == [["wrong"], ["wrong", "unsure"], ["right"], [], ["right"]]
    assert "You gave `test_mse = 42`" in load(homework).cells[2].outputs[0].data["text/markdown"]


def test_the_tally_has_each_parts_last_verdict_and_the_seeds_that_were_really_used(homework):
    assert tally.summary(load(homework)) == (
        "SPLIT_SEED = 3 and 17, CV_SEED = 3. 2 right, 1 not yet, 1 cannot tell, 3 not answered. "
        "1 right only as far as answered. 1 judged on the student's own rows or data."
    )


def test_a_notebook_with_no_check_of_ours_has_no_tally():
    assert tally.summary(new_notebook(cells=[new_code_cell('check("spelling")')])) == ""


def test_a_record_that_was_edited_is_a_change(homework):
    stored, fresh = (load(homework).cells[2].outputs for _ in range(2))
    tally.records(stored)[0]["statuses"]["test_mse"] = "right"
    assert "has a verdict" in outputs.change(stored, fresh)


def released(opening):
    data = {"text/markdown": f"**{opening}** Old words.", "text/plain": f"{opening} Old words."}
    return new_output("execute_result", data, execution_count=1)


def printed(text):
    return new_output("stream", text=text + "\n")


@pytest.mark.parametrize(
    ("cell", "stored", "passes"),
    [
        (2, [printed("done")], True),
        (2, [printed("undone")], False),
        (2, [released("Cannot tell yet."), printed("done")], True),
        (3, [released("Cannot tell yet.")], True),
        (3, [released("Right.")], False),
        (4, [], True),
        (5, [printed("Right. Old words.")], True),
        (5, [printed("Not yet. Old words.")], False),
        (6, [released("Right.")], True),
        (6, [released("Not answered yet.")], False),
    ],
)
def test_a_released_verdict_need_only_keep_its_status(homework, cell, stored, passes):
    fresh = load(homework).cells[cell].outputs
    assert (not outputs.change(*migration.comparable_verdicts(stored, fresh))) == passes


def test_todays_verdict_must_keep_its_words(homework):
    stored, fresh = (load(homework).cells[2].outputs for _ in range(2))
    stored[0].data["text/markdown"] += " More."
    assert outputs.change(*migration.comparable_verdicts(stored, fresh))


def test_released_verdicts_are_tallied():
    cells = [
        new_code_cell(f'check("{part}", test_mse=1)', outputs=[released(opening)])
        for part, opening in {"9b": "Right.", "9c": "Not yet.", "9d": "Not answered yet."}.items()
    ]
    counts = "1 right, 1 not yet, 0 cannot tell, 5 not answered."
    assert tally.summary(new_notebook(cells=cells)).startswith(counts)
