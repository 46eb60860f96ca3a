"""Pairs of release 0.1.0 lose nothing. The files in released/ are as its `islr6 run` wrote them."""

import shutil
import tomllib
from pathlib import Path

import pytest

from islr6.workbook import formats
from islr6.workbook.migration import upgrade_configs
from islr6.workbook.pair import Pair
from islr6.workbook.report import NotebookError

from .kit import (
    copy_pair,
    islr6,
    load,
    open_in_lab,
    pass_time,
    read,
    replace,
    save_in_lab,
    snapshot,
    write,
)

COMMANDS = "%precision 2\n# rm old.txt\n# %precision 5\ncp = SEED\ncp += 1\ncp / 3"


@pytest.fixture
def old(tmp_path):
    for file in Path(__file__).with_name("released").iterdir():
        shutil.copy(file, tmp_path / file.stem)
    return tmp_path / "mine.py", tmp_path / "mine.ipynb"


def sources(notebook):
    return [cell.source for cell in notebook.cells]


def test_an_old_pair_passes_the_check_and_a_run_migrates_it(old, tmp_path, request):
    py, ipynb = old
    bystander, before = write(tmp_path / "old.txt", "keep me"), load(ipynb)
    assert islr6("check", tmp_path).status == 0
    outcome = islr6("run", tmp_path)
    assert outcome.status == 0 and "Updated" in outcome.text and "is kept as" not in outcome.text
    after = load(ipynb)
    assert sources(after) == sources(open_in_lab(ipynb)[1]["content"]) == sources(before)
    assert after.cells[0].attachments == before.cells[0].attachments
    assert after.cells[2].outputs[0].data["text/plain"] == "0.67"
    assert COMMANDS in read(py) and bystander.exists()
    assert tomllib.loads(read(tmp_path / "jupytext.toml")) == formats.PAIRING
    migrated = snapshot(tmp_path)
    request.getfixturevalue("no_kernel")
    assert islr6("run", tmp_path).status == 0
    assert snapshot(tmp_path) == migrated


def test_the_manuals_steps_unpair_an_old_copy_without_loss(old, tmp_path, no_kernel):
    py, ipynb = old
    replace(py, "SEED = 1", "SEED = 3")
    picture = load(ipynb).cells[0].attachments
    assert islr6("run", tmp_path).status == 0
    replace(tmp_path / "jupytext.toml", 'formats = "ipynb,py:hydrogen"\n', "")
    py.unlink()
    assert islr6("run", tmp_path).status == 0
    save_in_lab(ipynb)
    after = load(ipynb)
    assert sources(after)[1:3] == ["SEED = 3", COMMANDS] and after.cells[0].attachments == picture
    assert not py.exists()


def test_an_old_script_may_be_edited_first(old):
    replace(old[0], "# %precision 2", "# %precision 3\n# %matplotlib inline\n# copy the list")
    edited = COMMANDS.replace(" 2", " 3\n%matplotlib inline\n# copy the list")
    assert Pair.read(old[0]).latest().cells[2].source == edited


def test_an_old_script_without_its_ipynb_keeps_its_magics(old):
    old[1].unlink()
    assert Pair.read(old[0]).latest().cells[2].source.startswith("%precision 2\n")


def test_an_old_pair_may_be_saved_and_then_edited(old, tmp_path):
    def reseed(notebook):
        notebook.cells[1].source = "SEED = 77"

    save_in_lab(old[1], reseed)
    pass_time(tmp_path)
    replace(old[0], "Model", "Fit")
    latest = sources(Pair.read(old[0]).latest())
    assert latest[1:3] == ["SEED = 77", COMMANDS] and "Fit" in latest[4]


def test_one_cell_of_an_old_pairs_save_may_be_edited_again(old, tmp_path):
    def work(notebook):
        notebook.cells[1].source = "SEED = 77"
        notebook.cells[4].source = "print('an evening of work')"

    save_in_lab(old[1], work)
    pass_time(tmp_path)
    replace(old[0], "SEED = 77", "SEED = 78")
    latest = sources(Pair.read(old[0]).latest())
    assert (latest[1], latest[4]) == ("SEED = 78", "print('an evening of work')")


def test_two_edits_of_an_old_cell_are_refused(old, tmp_path):
    replace(old[1], "SEED = 1", "SEED = 77")
    pass_time(tmp_path)
    replace(old[0], "SEED = 1", "SEED = 78")
    with pytest.raises(NotebookError, match="Neither was touched"):
        Pair.read(old[0]).latest()


def test_the_configuration_waits_for_the_last_script_with_commands(old, tmp_path):
    py, ipynb = copy_pair(old[0], tmp_path / "migrated")
    notebook = Pair.read(py).latest()
    write(ipynb, formats.to_json(notebook))
    write(py, formats.to_script(notebook))
    list(upgrade_configs([ipynb]))
    assert "py:percent" in read(tmp_path / "jupytext.toml")
    # Meanwhile JupyterLab opens and saves both kinds of pair.
    for file in (ipynb, old[1]):
        save_in_lab(file)
        assert open_in_lab(file)[1]["content"].cells[2].source == COMMANDS
        assert Pair.read(file).latest().cells[2].source == COMMANDS


def test_an_old_pair_under_the_new_configuration_keeps_its_comments(tmp_path, old):
    replace(old[1], '"SEED = 1"', '"SEED = 2"')
    write(tmp_path / "jupytext.toml", read(Path(__file__).parents[2] / "notebooks/jupytext.toml"))
    write(old[0], "# %%\n# rm old.txt\n\n# %%\ncp = 1\ncp += 1\n")
    save_in_lab(old[1])
    typed = ["# rm old.txt", "cp = 1\ncp += 1"]
    assert sources(open_in_lab(old[1])[1]["content"]) == typed
    assert sources(Pair.read(old[0]).latest()) == typed
