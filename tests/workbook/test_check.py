"""`islr6 check` and nbval fail on each way of being wrong. One command checks them all."""

import base64
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import pytest
from nbformat.v4 import new_code_cell, new_output
from nbval.plugin import comment_markers, metadata_tags

from islr6.workbook.report import difference

from .kit import (
    REPO,
    copy_pair,
    edit,
    islr6,
    load,
    new_ipynb,
    replace,
    save_in_lab,
    snapshot,
    write,
)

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
def folder(sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("check")
    shutil.copy(REPO / "notebooks" / "jupytext.toml", folder)
    for name, change in ({name: case[0] for name, case in WRONG.items()} | RIGHT).items():
        change(*copy_pair(sample, folder / f"nb_{name}"))
    return folder


@pytest.fixture(scope="module")
def checked(folder):
    before = snapshot(folder)
    return islr6("check", folder), before, snapshot(folder)


@pytest.fixture(scope="module")
def by_nbval(folder, tmp_path_factory):
    # Either option would make nbval alone pass anything.
    blank = write(tmp_path_factory.mktemp("sanitiser") / "blank.cfg", "regex: .+\nreplace: \n")
    return nbval(folder, "--doctest-modules", "--nbval-lax", f"--nbval-sanitize-with={blank}")


def nbval(folder, *arguments):
    """What `pytest --nbval` says of each test of each notebook. A test that passes says nothing."""
    said = defaultdict(list)
    with TemporaryDirectory() as scratch:
        report = Path(scratch, "report.xml")
        command = [sys.executable, "-m", "pytest", "--nbval", "-p", "islr6.workbook.plugin"]
        command += ["-p", "no:cacheprovider", f"--junitxml={report}", *arguments]
        subprocess.run(command, cwd=folder, capture_output=True)
        for case in ElementTree.parse(report).iter("testcase"):
            notebook = case.get("classname").removesuffix(".ipynb")
            said[notebook].append("".join(f"{end.tag}: {end.text}" for end in case))
    return dict(said)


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
    assert '"ok" means only that the outputs repeat' in outcome.text
    assert after == before


@pytest.mark.parametrize("name", WRONG)
def test_nbval_fails_once_and_in_the_same_words(by_nbval, name):
    (report,) = (said for said in by_nbval[f"nb_{name}"] if said.startswith("failure"))
    for words in WRONG[name][1:]:
        assert words in report


def test_nbval_passes_each_cell_of_the_sound_notebooks_and_imports_no_script(by_nbval):
    assert by_nbval["nb_drawn_elsewhere"] == by_nbval["nb_odd [name] é"] == [""] * 5
    assert by_nbval["nb_saved_in_lab"] == [""] * 6
    assert len(by_nbval) == len(WRONG) + len(RIGHT)


def test_nbval_has_no_marker_that_is_untested():
    assert set(comment_markers) == {*COMMENTS, "NBVAL_CHECK_OUTPUT"}
    assert set(metadata_tags) == {*TAGS, "nbval-check-output"}


def test_nbval_passes_what_run_stored_and_leaves_other_projects_alone(tmp_path):
    write(tmp_path / "book" / "jupytext.toml", "# An islr6 workbook\n")
    write(tmp_path / "book" / "my_tools.py", "ANSWER = 42\n")
    write(tmp_path / "book" / "outputs.py", "MINE = True\n")  # islr6 has a module of this name too
    ours = new_ipynb(
        tmp_path / "book" / "ours.ipynb",
        "import my_tools, outputs\nmy_tools.ANSWER, outputs.MINE",
        "1 + 1;",
        "from IPython.display import clear_output\nprint('gone')\nclear_output()\nprint('kept')",
        "handle = display('early', display_id=True)",
        "handle.update('late')",
        "for number in range(1500):\n    display(number)",
        "left_open = open('log.txt', 'w')\nleft_open.write('saved');",
    )
    assert islr6("run", ours).status == 0
    shown = [[o.get("text") or o.data["text/plain"] for o in c.outputs] for c in load(ours).cells]
    assert shown[:5] == [["(42, True)"], [], ["kept\n"], ["'late'"], []]
    assert shown[5] == list(map(str, range(1500)))
    assert (ours.parent / "log.txt").read_text() == "saved"
    new_ipynb(tmp_path / "theirs.ipynb", "'never run, which nbval alone passes'")
    assert nbval(tmp_path, "--nbval-current-env") == {"book.ours": [""] * 7, "theirs": [""]}


def test_nbval_verifies_one_cell_alone_and_a_pair_named_by_its_script(pair):
    replace(pair[1], "<td>52", "<td>53")
    (said,) = nbval(pair[0].parent, "nb.py::Cell 6")["nb"]
    assert "now | <table><tr><td>52" in said


def test_a_kernel_that_cannot_start_is_not_waited_for(pair, monkeypatch):
    monkeypatch.setattr("islr6.workbook.execute.KERNEL", [sys.executable, "-c", "pass"])
    assert "The kernel died as it started." in islr6("check", pair[1]).text


def test_a_practice_notebooks_line_has_its_tally_even_if_it_fails(tmp_path):
    cells = "from islr6.practice import check", "SPLIT_SEED = 1", 'check("9b", test_mse=5)'
    homework = new_ipynb(tmp_path / "homework.ipynb", *cells)

    def line():
        return islr6("check", homework).text.splitlines()[0]

    assert re.search(r"FAILED .*: 0 right, 0 not yet, 0 cannot tell", line())
    islr6("run", homework)
    assert re.search(r"ok .* SPLIT_SEED = 1\. 0 right, 1 not yet, 0 cannot tell", line())
    replace(homework, "import check", "import nothing")
    assert re.search(r"FAILED .* SPLIT_SEED = 1\. 0 right, 1 not yet", line())


def test_a_difference_late_in_a_long_line_is_in_view():
    shown = difference("x" * 500 + " 1.5 y", "x" * 500 + " 1.6 y", "stored", "now").splitlines()
    assert [line[-5:] for line in shown] == ["1.5 y", "1.6 y"]
    assert max(map(len, shown)) < 130
