"""`islr6 run --set`."""

import ast
import multiprocessing
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from islr6.workbook import formats, parameters
from islr6.workbook.report import UsageError

from .kit import SAMPLE, copy_pair, islr6, read, replace, snapshot, write

CELL = """\
# %% tags=["parameters"]
ÉTÉ = "é"; SEED = 1  # the seed
RATE: float = 0.5
FILE = None
SHOW = True
SIZES = [
    1,
    2,
]  # two of them
DERIVED = SEED + 1
DROP = []
KEEP = ["a"]
"""


def assigned(name, typed, folder):
    notebook = formats.from_script(CELL)
    parameters.assign(notebook, name, typed, folder)
    return formats.to_script(notebook)


def test_the_value_reaches_both_files_and_check_still_passes(pair):
    assert islr6("run", pair[1], "--set", "SEED=21", "--set", "NAME=price ($)").status == 0
    assert read(pair[0]) == SAMPLE.replace("SEED = 1", "SEED = 21").replace("Salary", "price ($)")
    assert "**Answer.** price ($) wins by 42." in read(pair[1])
    assert islr6("check", pair[0]).status == 0


@pytest.mark.parametrize(
    ("name", "typed", "old", "new"),
    [
        ("SEED", "-7", "SEED = 1 ", "SEED = -7 "),
        ("RATE", "0.00001", "0.5", "1e-05"),
        ("DROP", """["it's", 'a "b"', 'c']""", "[]", """["it's", 'a "b"', "c"]"""),
        ("SHOW", "False", "True", "False"),
        ("SIZES", "(3,)", "[\n    1,\n    2,\n]", "(3,)"),
        ("DROP", "age", "[]", '["age"]'),
        ("DROP", "-999", "[]", "[-999]"),
        ("KEEP", "2020", '["a"]', '["2020"]'),
        ("FILE", "my data.csv", "None", '"my data.csv"'),
        ("FILE", "['a', 'b']", "None", '["a", "b"]'),
        ("FILE", "C:\\new\\x.csv", "None", '"C:\\\\new\\\\x.csv"'),
        ("ÉTÉ", "2020", '"é"', '"2020"'),
        ("ÉTÉ", "'quoted'", '"é"', '"quoted"'),
        ("ÉTÉ", "print(1)", '"é"', '"print(1)"'),
        ("ÉTÉ", "a\n# %%\nb", '"é"', '"a\\n# %%\\nb"'),
    ],
)
def test_only_the_value_changes(name, typed, old, new, tmp_path):
    assert assigned(name, typed, tmp_path) == CELL.replace(old, new)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("SEED", "1 + 1"),
        ("SEED", "print(1)"),
        ("SEED", "1; import os"),
        ("SEED", "one"),
        ("SEED", ""),
        ("SEED", "True"),
        ("RATE", "1e999"),
        ("SHOW", "false"),
        ("SIZES", "[x for x in (1, 2)]"),
        ("DROP", "[age]"),
        ("DERIVED", "3"),
    ],
)
def test_code_and_values_of_the_wrong_kind_are_refused(name, typed, tmp_path):
    with pytest.raises(UsageError, match=name):
        assigned(name, typed, tmp_path)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.text())
def test_any_text_survives_the_script(text):
    script = f'# %% tags=["parameters"]\nX = {parameters.literal(text)}\n'
    assert ast.literal_eval(parameters.literal(text)) == text
    assert parameters.values(formats.from_script(script)) == {"X": text}


def test_a_file_is_named_from_the_shells_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "mine.csv", "").parent)
    assert 'FILE = "../mine.csv"' in assigned("FILE", "mine.csv", tmp_path / "projects")


def test_an_error_stops_no_process_but_the_commands_own(pair):
    bystander = multiprocessing.Process(target=time.sleep, args=[60])
    bystander.start()
    assert islr6("run", pair[0], "--set", "UNKNOWN=2").status == 2
    bystander.join(0.2)
    assert bystander.is_alive()
    bystander.kill()
    bystander.join()


def test_a_refused_or_failing_value_changes_nothing(pair, tmp_path):
    replace(pair[0], "2 * SEED", "2 // SEED")
    copy_pair(pair[0], tmp_path / "second")
    before = snapshot(tmp_path)
    unknown = islr6("run", pair[0], "--set", "seed=2")
    assert unknown.status == 2
    assert 'SEED = 1, NAME = "Salary"' in unknown.text
    assert islr6("run", pair[0], "--set", "SEED").status == 2
    assert islr6("run", tmp_path, "--set", "SEED=2").status == 2
    assert islr6("run", pair[0], "--set", "SEED=0").status == 1
    assert snapshot(tmp_path) == before
