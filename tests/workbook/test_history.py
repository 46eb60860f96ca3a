"""Which file wins, after each thing that a student may do to a pair between two runs."""

import os
import shutil
import subprocess

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from islr6.workbook import formats, history
from islr6.workbook.pair import Pair
from islr6.workbook.report import NotebookError

from .kit import SAMPLE, edit, islr6, load, pass_time, read, replace, save_in_lab, write

SEED_77 = ("SEED = 1 ", "SEED = 77 ")
SEED_78 = ("SEED = 1 ", "SEED = 78 ")
PROSE = ("Double it", "Twice")


def retyped(*changes):
    def change(notebook):
        for old, new in changes:
            (cell,) = (cell for cell in notebook.cells if old in cell.source)
            cell.source = cell.source.replace(old, new)

    return change


def text(*changes):
    script = SAMPLE
    for change in changes:
        script = script.replace(*change)
    return script


def lab(change):
    return lambda py, ipynb: save_in_lab(ipynb, change)


def ipynb_alone(change):
    return lambda py, ipynb: edit(ipynb, change)


def py_becomes(*changes):
    return lambda py, ipynb: write(py, text(*changes))


def cloned(py, ipynb):
    for file in (py, ipynb):
        os.utime(file, (1e9, 1e9))


def run_elsewhere(py, ipynb):
    notebook = load(ipynb)
    retyped(SEED_77)(notebook)
    write(ipynb, formats.to_json(notebook))


def never_run(py, ipynb):
    edit(ipynb, lambda notebook: notebook.metadata.pop("islr6"))


def without_last_cell(notebook):
    notebook.cells.pop()


def added(source):
    return lambda notebook: notebook.cells.append(new_code_cell(source))


def cell_added(source):
    return 'draw(b"rising")\n', f'draw(b"rising")\n\n# %%\n{source}\n'


def reversed_cells(notebook):
    notebook.cells.reverse()


def unfolded(notebook):
    notebook.cells[6].metadata.pop("jupyter")
    notebook.cells[2].metadata.jupyter = {"source_hidden": True}


SAVE = lab(retyped(SEED_77))
ADD = lab(added("my_work = double + 1"))
MORE_WORK = cell_added("my_work = double + 2")
REWRITTEN = ('SEED = 1  # café\nNAME = "Salary"', "from settings import *")
# The steps, the edits that result (None for a refusal), and whether the .ipynb is set aside.
HISTORIES = {
    "py alone": ([py_becomes(PROSE)], [PROSE], False),
    "py alone, then cloned": ([py_becomes(PROSE), cloned], [PROSE], False),
    "ipynb alone": ([ipynb_alone(retyped(PROSE))], [PROSE], False),
    "ipynb alone, then cloned": ([ipynb_alone(retyped(PROSE)), cloned], [PROSE], False),
    "save": ([SAVE], [SEED_77], False),
    "save, undone": ([SAVE, py_becomes()], None, False),
    "ipynb alone, then the py restored": ([ipynb_alone(retyped(PROSE)), py_becomes()], None, False),
    "save, half undone": ([lab(retyped(SEED_77, PROSE)), py_becomes(PROSE)], None, False),
    "save, another cell": ([SAVE, py_becomes(SEED_77, PROSE)], [SEED_77, PROSE], False),
    "save, same cell": ([SAVE, py_becomes(SEED_78)], [SEED_78], True),
    "save, same cell and another": ([SAVE, py_becomes(SEED_78, PROSE)], [SEED_78, PROSE], True),
    "save, same cell anew": ([SAVE, py_becomes(REWRITTEN)], [REWRITTEN], True),
    "new cell, edited again": ([ADD, py_becomes(MORE_WORK)], [MORE_WORK], True),
    "new cell, and a stale editor": ([ADD, py_becomes(PROSE)], None, False),
    "new cell, and a stale editor's own": ([ADD, py_becomes(cell_added("1 + 1"))], None, False),
    "new cell, and its neighbour": ([ADD, py_becomes(("wins", "leads"))], None, False),
    "two saves, and an editor that saw one": (
        [SAVE, lab(retyped(PROSE)), py_becomes(SEED_77, ("+ 50", "+ 51"))],
        None,
        False,
    ),
    "deleted in a save, and a stale editor": (
        [lab(without_last_cell), py_becomes(PROSE)],
        None,
        False,
    ),
    "save, same cell, then cloned": ([SAVE, py_becomes(SEED_78), cloned], None, False),
    "save, then ipynb": ([SAVE, ipynb_alone(retyped(PROSE))], [SEED_77, PROSE], False),
    "first save, then py": ([never_run, SAVE, py_becomes(SEED_78)], [SEED_78], True),
    "unfolded, then py": ([lab(unfolded), py_becomes(PROSE)], [PROSE], False),
    "unfolded alone, and py": ([ipynb_alone(unfolded), py_becomes(PROSE)], [PROSE], False),
    "one cell twice": ([ipynb_alone(retyped(SEED_77)), py_becomes(SEED_78)], None, False),
    "one cell twice, py first": ([py_becomes(SEED_78), ipynb_alone(retyped(SEED_77))], None, False),
    "save, then a stale editor": ([SAVE, py_becomes(PROSE)], None, False),
    "save, undone, then cloned": ([SAVE, py_becomes(), cloned], None, False),
    "deleted and py": ([ipynb_alone(without_last_cell), py_becomes(PROSE)], None, False),
    "moved and py": ([ipynb_alone(reversed_cells), py_becomes(PROSE)], None, False),
    "from another computer": ([run_elsewhere], None, False),
}


@pytest.mark.parametrize("name", HISTORIES)
def test_history(pair, tmp_path, name):
    steps, edits, is_set_aside = HISTORIES[name]
    for step in steps:
        pass_time(tmp_path)
        step(*pair)
    files = Pair.read(pair[0])
    if edits is None:
        with pytest.raises(NotebookError, match="Neither was touched"):
            files.latest()
    else:
        notebook = files.latest()
        assert formats.to_script(notebook) == text(*edits)
        assert files.only_copies(notebook, None) == [pair[1]] * is_set_aside


@pytest.mark.parametrize(
    ("steps", "py_later_by", "winner"),
    [
        ([py_becomes(PROSE)], -0.5, "py"),
        ([py_becomes(PROSE)], -3, None),
        ([ipynb_alone(retyped(PROSE))], 0.5, "ipynb"),
        ([ipynb_alone(retyped(PROSE))], 3, None),
        ([SAVE, py_becomes()], -0.5, None),
        ([SAVE, py_becomes(SEED_78)], 0.5, None),
        ([SAVE, py_becomes(SEED_78)], 3, "py"),
    ],
)
def test_half_a_second_is_one_moment_and_three_seconds_are_two(pair, steps, py_later_by, winner):
    for step in steps:
        step(*pair)
    assert history.winner(*Pair.read(pair[0]).both(), py_later_by) == winner


def test_a_save_then_an_edit_of_the_py_then_a_run(pair, tmp_path):
    save_in_lab(pair[1], retyped(SEED_77))
    saved = read(pair[1])
    pass_time(tmp_path)
    replace(pair[0], "SEED = 77", "SEED = 5")
    outcome = islr6("run", tmp_path)
    assert outcome.status == 0
    assert load(pair[1]).cells[4].outputs[0].text == "number 50\n"
    (old,) = tmp_path.glob(".islr6-replaced/*.ipynb")
    assert read(old) == saved and str(old) in outcome.text
    if git := shutil.which("git"):
        subprocess.run([git, "init", "-q"], cwd=tmp_path, check=True)
        status = subprocess.check_output([git, "status", "-s", "-uall"], cwd=tmp_path, text=True)
        assert "nb.ipynb" in status and "replaced" not in status


@pytest.mark.parametrize(("side", "seed"), [("py", 78), ("ipynb", 77)])
def test_choosing_a_side_keeps_pictures_and_the_other_file(pair, tmp_path, no_kernel, side, seed):
    picture = {"a b.png": {"image/png": "ZG90"}}
    cell = new_markdown_cell("![](attachment:a%20b.png)", attachments=picture)
    save_in_lab(pair[1], lambda notebook: notebook.cells.append(cell))
    replace(pair[0], *SEED_78)
    replace(pair[1], *SEED_77)
    loser = pair[side == "py"]
    before = read(loser)
    assert islr6("run", pair[0], "--keep", side).status == 0
    assert all(f"SEED = {seed}" in read(file) for file in pair)
    assert load(pair[1]).cells[-1].attachments == picture
    assert list(map(read, tmp_path.glob(".islr6-replaced/nb-*"))) == [before]


@pytest.mark.parametrize(("side", "broken"), [("py", 1), ("ipynb", 0)])
def test_the_side_that_is_not_kept_may_be_broken(pair, side, broken):
    write(pair[broken], "<<<<<<< HEAD\n")
    files = Pair.read(pair[0])
    with pytest.raises(NotebookError, match=f"git merge.*--keep {side}"):
        files.latest()
    assert files.script_for(files.latest(side)).decode() == SAMPLE
    assert files.only_copies(files.latest(side), side) == [pair[broken]]


def test_a_fold_follows_its_tag_and_the_students_own_fold_stays(pair):
    edit(pair[1], lambda nb: nb.cells[2].metadata.update(jupyter={"source_hidden": True}))
    write(pair[0], text(('"answer"', '"solution"'), ('"parameters"', '"hide-input"')))
    write(pair[1], formats.to_json(Pair.read(pair[0]).latest()))
    folded = [n for n, cell in enumerate(load(pair[1]).cells) if "jupyter" in cell.metadata]
    assert folded == [1, 2]
