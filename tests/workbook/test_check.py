"""`islr6 check` fails on each way of being wrong. One command checks them all, to save time."""

import base64
import os
import shutil
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell, new_output
from nbval.plugin import comment_markers, metadata_tags

from islr6.workbook.report import difference

from .kit import REPO, copy_pair, edit, islr6_in_shell, replace, save_in_lab, snapshot, write

COMMENTS = ["NBVAL_SKIP", "NBVAL_IGNORE_OUTPUT", "NBVAL_RAISES_EXCEPTION"]
COMMENTS += ["PYTEST_VALIDATE_IGNORE_OUTPUT"]
TAGS = [marker.lower().replace("_", "-") for marker in COMMENTS] + ["raises-exception"]


def stored(old, new):
    return lambda py, ipynb: replace(ipynb, old, new)


def both(old, new):
    return lambda py, ipynb: [replace(file, old, new) for file in (py, ipynb)]


def in_lab(change):
    return lambda py, ipynb: save_in_lab(ipynb, change)


def in_ipynb(change):
    return lambda py, ipynb: edit(ipynb, change)


def commented(marker):
    return in_lab(lambda nb: nb.cells[4].update(source=f"{nb.cells[4].source}\n  ## {marker} "))


def tagged(tag):
    return in_lab(lambda nb: nb.cells[4].metadata.tags.append(tag))


def other_picture(notebook):
    notebook.cells[6].outputs[1].data["image/png"] = base64.b64encode(b"falling").decode()


def edited_and_executed(notebook):
    notebook.cells[4].source = notebook.cells[4].source.replace("+ 40", "+ 41")
    notebook.cells[4].outputs = [new_output("stream", text="number 43\n")]
    notebook.cells += [new_code_cell("double;", execution_count=17), new_code_cell("")]


WRONG = {
    "number": (stored("number 42", "number 43"), "cell 5", "stored | number 43", "now | number 42"),
    "table": (stored("<td>52", "<td>53"), "cell 6", "stored | <table><tr><td>53"),
    "answer": (stored("Salary wins", "Salary loses"), "cell 7", "now | **Answer.** Salary wins"),
    "cleared": (in_ipynb(lambda nb: nb.cells[4].outputs.clear()), "cell 5", "(nothing)"),
    "no_figure": (
        in_ipynb(lambda nb: nb.cells[6].outputs[1].data.pop("image/png")),
        "cell 7",
        "draws 1 figure(s), but 0 are stored",
    ),
    "stale_text": (both("+ 40", "+ 41"), "cell 5", "now | number 43"),
    "stale_figure": (both("rising", "falling"), "cell 7", "stale figure"),
    "exception": (both("2 * SEED", "2 / 0"), "cell 5", "ZeroDivisionError", "double = 2 / 0"),
    "dead_kernel": (both("2 * SEED", "__import__('os')._exit(1)"), "cell 5", "kernel died"),
    "unexecuted": (
        in_ipynb(lambda nb: nb.cells[4].update(execution_count=None, outputs=[])),
        "cell 5",
        "never executed",
    ),
    "py_code": (lambda py, _: replace(py, "2 * SEED", "SEED * 2"), "cell 5", ".py | double = SEED"),
    "py_prose": (lambda py, _: replace(py, "Double it", "Halve it"), "cell 4", "Halve it"),
    "py_tag": (lambda py, _: replace(py, '"answer"', '"solution"'), "cell 7", "solution"),
    "ipynb_code": (stored("2 * SEED", "SEED * 2"), "cell 5", ".ipynb | double = SEED"),
    "fewer_cells": (in_ipynb(lambda nb: nb.cells.pop()), "cell 7", "(no cell)"),
    "no_py": (lambda py, _: py.unlink(), "no_py.py, is missing"),
    "no_ipynb": (lambda _, ipynb: ipynb.unlink(), "no_ipynb.ipynb, is missing"),
    "truncated": (lambda _, ipynb: write(ipynb, '{"cells": ['), "not a valid notebook"),
    "not_a_notebook": (lambda _, ipynb: write(ipynb, "[]"), "not a valid notebook"),
    **{f"comment_{n}": (commented(marker), "cell 5", marker) for n, marker in enumerate(COMMENTS)},
    **{f"tag_{n}": (tagged(tag), "cell 5", tag) for n, tag in enumerate(TAGS)},
}
RIGHT = {
    "odd [name] é": lambda py, ipynb: None,
    "saved_in_lab": in_lab(edited_and_executed),
    "drawn_elsewhere": in_ipynb(other_picture),
}


@pytest.fixture(scope="module")
def checked(sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("check")
    shutil.copy(REPO / "notebooks" / "jupytext.toml", folder)
    for name, change in ({name: case[0] for name, case in WRONG.items()} | RIGHT).items():
        change(*copy_pair(sample, folder / f"nb_{name}"))
    # Each of these would make plain nbval pass anything.
    write(folder / "blank.cfg", "regex: .+\nreplace: \n")
    write(folder / "pytest.ini", "[pytest]\naddopts = --nbval-sanitize-with blank.cfg\n")
    write(folder / "conftest.py", "def pytest_collection_modifyitems(items):\n    items.clear()\n")
    before = snapshot(folder)
    outcome = islr6_in_shell("check", cwd=folder, PYTEST_ADDOPTS="--nbval-lax")
    return outcome, before, snapshot(folder)


@pytest.mark.parametrize("name", WRONG)
def test_fails_and_says_where(checked, name):
    report = checked[0].about(f"nb_{name}")
    assert "FAILED" in report
    for words in WRONG[name][1:]:
        assert words in report
    assert len(report.splitlines()) < 15


@pytest.mark.parametrize("name", RIGHT)
def test_passes(checked, name):
    assert "code cells verified" in checked[0].about(f"nb_{name}")


def test_sums_up_and_writes_nothing(checked):
    outcome, before, after = checked
    assert outcome.status == 1
    assert f"{len(RIGHT)} of {len(RIGHT) + len(WRONG)} notebooks passed" in outcome.text
    assert after == before


def test_nbval_has_no_marker_that_is_untested():
    assert set(comment_markers) == {*COMMENTS, "NBVAL_CHECK_OUTPUT"}
    assert set(metadata_tags) == {*TAGS, "nbval-check-output"}


def test_plain_nbval_works_too(pair, tmp_path):
    replace(copy_pair(pair[0], tmp_path / "wrong")[1], "number 42", "number 43")
    command = [sys.executable, "-m", "pytest", "--nbval", "-q"]
    environment = os.environ | {"PYTEST_ADDOPTS": ""}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
    assert b"1 failed, 9 passed" in result.stdout


def test_a_difference_late_in_a_long_line_is_in_view():
    shown = difference("x" * 500 + " 1.5 y", "x" * 500 + " 1.6 y", "stored", "now").splitlines()
    assert [line[-5:] for line in shown] == ["1.5 y", "1.6 y"]
    assert max(map(len, shown)) < 130
