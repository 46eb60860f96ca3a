"""Which notebooks a command means, and what it says to a wrong command."""

from contextlib import suppress
from pathlib import Path

import pytest

from islr6.workbook import find

from .kit import REPO, SAMPLE, islr6, write


def test_scripts_checkpoints_and_environments_are_not_notebooks(pair, tmp_path):
    write(tmp_path / "helper.py", "x = 1\n")
    write(tmp_path / "quotes.py", 'x = """\n# %%\n"""\n')
    write(tmp_path / "exported.py", "# In[1]:\nx = 1\n")
    (tmp_path / "latin.py").write_bytes("# é\n".encode("cp1252"))
    write(tmp_path / "env" / "pyvenv.cfg", "")
    for folder in (".ipynb_checkpoints", "_build", "env"):
        write(tmp_path / folder / "nb.py", SAMPLE)
    write(tmp_path / "labs" / "v1.2.py", SAMPLE)
    assert find.notebooks([tmp_path]) == [pair[1], tmp_path / "labs" / "v1.2.ipynb"]


def test_a_linked_folder_is_searched_once(tmp_path):
    write(tmp_path / "book" / "own.py", SAMPLE)
    write(tmp_path / "elsewhere" / "far.py", SAMPLE)
    with suppress(OSError):
        (tmp_path / "book" / "linked").symlink_to(Path("../elsewhere"), target_is_directory=True)
        (tmp_path / "elsewhere" / "back").symlink_to(Path("../book"), target_is_directory=True)
    if not (tmp_path / "book" / "linked").is_symlink():
        pytest.skip("Windows lets only some users make links")
    found = find.notebooks([tmp_path / "book"])
    assert found == [tmp_path / "book" / name for name in ("own.ipynb", "linked/far.ipynb")]


def test_a_pair_named_many_ways_counts_once(pair, tmp_path):
    assert find.notebooks([*pair, tmp_path / "nb", tmp_path]) == [pair[1]]


def test_the_default_is_the_workbook_around_the_current_folder(pair, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "labs" / "notes.txt", "").parent)
    assert find.notebooks([]) == [pair[1]]
    monkeypatch.chdir(REPO)
    assert find.workbook() == REPO / "notebooks"


def test_a_bare_run_leaves_other_folders_of_notebooks_alone(tmp_path, monkeypatch):
    write(tmp_path / "jupytext.toml", 'formats = "ipynb,md"\n')
    monkeypatch.chdir(write(tmp_path / "thesis.py", SAMPLE).parent)
    outcome = islr6("run")
    assert outcome.status == 1
    assert "not in a workbook" in outcome.text


@pytest.mark.parametrize("command", ["run", "check"])
@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["."], 1, "No notebook found"),
        (["helper.py"], 2, "not a notebook"),
        (["absent.py"], 2, "does not exist"),
        (["--jobs", "0"], 2, "from 1 up"),
        (["--help"], 0, "usage: islr6"),
    ],
)
def test_exit_status(tmp_path, monkeypatch, command, arguments, status, words):
    monkeypatch.chdir(write(tmp_path / "helper.py", "x = 1\n").parent)
    outcome = islr6(command, *arguments)
    assert outcome.status == status
    assert words in outcome.text
