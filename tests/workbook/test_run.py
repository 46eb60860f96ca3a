"""`islr6 run` is repeatable, and never loses an edit."""

import gc
import json
import os
import platform
import signal
import subprocess
import sys
import time

import jupytext
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from islr6.workbook.execute import THREAD_COUNTS
from islr6.workbook.pair import Pair
from islr6.workbook.report import NotebookError

from .kit import (
    REPO,
    SAMPLE,
    copy_pair,
    edit,
    islr6,
    load,
    new_ipynb,
    open_in_lab,
    read,
    replace,
    save_in_lab,
    snapshot,
    write,
)


def age(path):
    os.utime(path, (1e9, 1e9))


def test_the_first_run_leaves_the_py_alone_and_stamps_nothing(sample):
    assert read(sample) == SAMPLE
    ipynb = sample.with_suffix(".ipynb")
    assert platform.python_version() not in read(ipynb)
    assert jupytext.__version__ not in read(ipynb)
    *others, answer = load(ipynb).cells
    assert all(set(cell.metadata) <= {"tags"} for cell in others)
    assert answer.metadata == {"tags": ["answer"], "jupyter": {"source_hidden": True}}


def test_both_files_pass_ruff(sample):
    for command in (["check", "--ignore=E402"], ["format", "--check"]):
        ruff = [sys.executable, "-m", "ruff", *command, "--no-cache", sample.parent]
        subprocess.run([*ruff, "--config", REPO / "pyproject.toml"], check=True)


def test_every_route_to_the_same_cells_gives_the_same_bytes(pair, sample, tmp_path):
    age(pair[0])
    copy_pair(sample, tmp_path / "from_py")[1].unlink()
    copy_pair(sample, tmp_path / "from_ipynb")[0].unlink()
    outcome = islr6("run", tmp_path)
    assert outcome.status == 0
    assert "unchanged" in outcome.about(tmp_path / "nb")
    for stem in ("nb", "from_py", "from_ipynb"):
        py, ipynb = tmp_path / f"{stem}.py", tmp_path / f"{stem}.ipynb"
        assert py.read_bytes() == sample.read_bytes()
        assert ipynb.read_bytes() == sample.with_suffix(".ipynb").read_bytes()
        assert py.stat().st_mtime >= ipynb.stat().st_mtime


def test_a_lone_notebook_is_run_as_typed_and_stays_alone(sample, tmp_path):
    py, ipynb = copy_pair(sample, tmp_path / "numpy")
    py.unlink()
    picture = {"unused.png": {"image/png": "ZG90"}}
    no_script_holds = [
        new_markdown_cell("```\n%% mine\n\n", attachments=picture),
        new_code_cell("x = 1\n# %%\nx + 1\n"),
    ]
    edit(ipynb, lambda notebook: notebook.cells.extend(no_script_holds))
    assert islr6("run", ipynb, "--set", "SEED=2").status == islr6("check", ipynb).status == 0
    save_in_lab(ipynb)
    cells = load(ipynb).cells
    assert cells[4].outputs[0].text == "number 44\n" and cells[-2].attachments == picture
    assert [cell.source for cell in cells[-2:]] == [cell.source for cell in no_script_holds]
    assert list(tmp_path.glob("[!.]*")) == [ipynb]


def test_an_edit_in_either_file_or_both_is_carried(sample, tmp_path):
    pairs = [copy_pair(sample, tmp_path / stem) for stem in ("in_py", "in_ipynb", "in_lab")]
    for edited in (pairs[0][0], pairs[1][1]):
        replace(edited, "+ 40", "+ 41")
    new = 'double = 2 * SEED\nprint("number", double + 41)'
    save_in_lab(pairs[2][1], lambda notebook: notebook.cells[4].update(source=new, id="lab"))
    assert islr6("run", tmp_path).status == 0
    for py, ipynb in pairs:
        assert read(py) == SAMPLE.replace("+ 40", "+ 41")
        assert "3.99.1" not in read(ipynb)
        assert open_in_lab(ipynb)[1]["content"].cells[4].outputs[0].text == "number 43\n"
        assert [c.id for c in load(ipynb).cells] == [c.id for c in load(pairs[0][1]).cells]


def test_cells_that_a_script_holds_awkwardly_settle_in_one_run(pair, tmp_path):
    picture = {"dot.png": {"image/png": "ZG90"}}

    def add(notebook):
        notebook.metadata.authors = [{"name": "Zoë"}]
        notebook.cells += [
            new_markdown_cell("![dot](attachment:dot.png)  \nnext\n\n", attachments=picture),
            new_code_cell("%precision 2\n\n"),
            new_code_cell("%%capture\nprint(1)"),
            new_code_cell(""),
            new_code_cell(""),
        ]

    edit(pair[1], add)
    assert islr6("run", tmp_path).status == 0
    first = snapshot(tmp_path)
    assert islr6("run", tmp_path).status == islr6("check", tmp_path).status == 0
    assert snapshot(tmp_path) == first
    assert load(pair[1]).metadata.authors == [{"name": "Zoë"}]
    # The picture follows its cell, even when the cell is both moved and reworded.
    replace(pair[0], "# ![dot](attachment:dot.png)", "# gone")
    write(pair[0], "# %% [markdown]\n# See ![it](attachment:dot.png)\n\n" + read(pair[0]))
    assert Pair.read(pair[0]).latest().cells[0].attachments == picture


@pytest.mark.parametrize("ever_run", [True, False])
def test_different_edits_in_both_files_touch_neither(pair, tmp_path, ever_run):
    replace(pair[0], "+ 40", "+ 41")
    replace(pair[1], "+ 40", "+ 42")
    if not ever_run:
        edit(pair[1], lambda notebook: notebook.metadata.pop("islr6"))
    before = snapshot(tmp_path)
    outcome = islr6("run", tmp_path)
    assert outcome.status == 1
    assert "--keep py" in outcome.text and "delete" not in outcome.text
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (b"", "no '# %%' cells"),
        (b"print('a script of the same name')\n", "no '# %%' cells"),
        (SAMPLE.encode("cp1252"), "not UTF-8"),
        (b"<<<<<<< HEAD\n" + SAMPLE.encode(), "git merge"),
    ],
    ids=["emptied", "script", "encoding", "merge"],
)
def test_a_damaged_py_is_not_taken_for_an_edit(pair, script, cause):
    pair[0].write_bytes(script)
    with pytest.raises(NotebookError, match=cause):
        Pair.read(pair[0]).latest()


def test_a_py_saved_on_windows_is_the_same_notebook(pair):
    pair[0].write_bytes(SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"))
    notebook = Pair.read(pair[0]).latest()
    assert [c.source for c in notebook.cells] == [c.source for c in load(pair[1]).cells]


def test_a_failure_leaves_its_files_whole_and_the_others_run(pair, sample, tmp_path):
    replace(pair[0], "2 * SEED", "2 / 0")
    replace(pair[0], '"solution"', '"raises-exception", "skip-execution"')
    replace(copy_pair(sample, tmp_path / "dies")[1], "2 * SEED", "__import__('os')._exit(1)")
    write(tmp_path / "sound.py", "# %%\n1 + 1\n")
    before = snapshot(tmp_path)
    outcome = islr6("run", tmp_path)
    assert outcome.status == 1
    assert "cell 5" in outcome.about(tmp_path / "nb")
    assert "line 1 double = 2 / 0\n    ZeroDivisionError" in outcome.text
    assert "kernel died in cell 5" in outcome.about("dies")
    (tmp_path / "sound.ipynb").unlink()
    assert snapshot(tmp_path) == before


def test_a_failed_run_says_that_its_settings_were_not_kept(pair):
    outcome = islr6("run", pair[0], "--set", "SEED=None")
    assert outcome.status == 1
    assert "settings were not kept (SEED): give every --set again" in outcome.text
    assert read(pair[0]) == SAMPLE


def test_a_read_only_file_is_not_replaced(pair, tmp_path):
    pair[1].chmod(0o444)
    before = snapshot(tmp_path)
    with pytest.raises(NotebookError, match="nb.ipynb is read-only"):
        Pair.read(pair[0]).save(b"new", b"new", [])
    assert Pair.read(pair[0]).save(*(file.read_bytes() for file in pair), []) == {}
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("name", ["islr6", "numpy", "sklearn", "random"])
def test_no_script_is_written_that_would_shadow_a_package(pair, tmp_path, name):
    outcome = islr6("run", new_ipynb(tmp_path / f"{name}.ipynb", "1"))
    assert outcome.status == 1 and "Rename the notebook" in outcome.text
    assert not (tmp_path / f"{name}.py").exists()


@pytest.mark.filterwarnings("error::ResourceWarning")
@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_command_leaves_no_event_loop_open(pair):
    assert islr6("run", pair[0]).status == 0
    gc.collect()


def test_a_merge_in_the_only_copy_is_not_to_be_deleted(tmp_path):
    ipynb = new_ipynb(tmp_path / "n.ipynb", "1")
    text = islr6("run", write(ipynb, f"<<<<<<< HEAD\n{read(ipynb)}=======\n>>>>>>> main\n")).text
    assert "git merge" in text and "delete" not in text and "--keep" not in text


def test_an_edit_saved_during_the_run_is_kept(sample, tmp_path):
    for stem in ("py", "ipynb"):
        py, _ = copy_pair(sample, tmp_path / stem)
        file = f"__import__('pathlib').Path('{stem}.{stem}')"
        edit_it = f"{file}.write_bytes({file}.read_bytes().replace(b'Dou' + b'ble it', b'Mine'))"
        write(py, f"{SAMPLE}\n# %%\n{edit_it}\n")
    outcome = islr6("run", tmp_path)
    assert outcome.status == 1
    assert outcome.text.count("edited while it ran") == 2
    assert "(a) Mine" in read(tmp_path / "py.py")
    assert "(a) Mine" in read(tmp_path / "ipynb.ipynb")


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_names_the_cell_and_leaves_nothing_behind(pair, tmp_path):
    (tmp_path / "temp").mkdir()
    started = tmp_path / "started"
    # A loop in C, which neither an interrupt nor the loss of its parent would end.
    wait = "__import__('pathlib').Path('started').touch(); sum(range(10**15))"
    for file in pair:
        replace(file, "2 * SEED", wait)
    before = snapshot(tmp_path)
    process = start("run", tmp_path, TMPDIR=str(tmp_path / "temp"))
    while not started.exists():
        assert process.poll() is None
        time.sleep(0.05)
    family = psutil.Process(process.pid).children(recursive=True)
    for _ in range(2):
        os.killpg(process.pid, signal.SIGINT)
        time.sleep(0.02)
    message = process.communicate(timeout=60)[1].decode()
    assert process.returncode == 130
    assert "Interrupted" in message and "Traceback" not in message
    assert "nb.ipynb was in cell 5 (double = " in message
    assert not list((tmp_path / "temp").iterdir())
    started.unlink()
    assert snapshot(tmp_path) == before
    assert family and not list(filter(is_working, family))


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_during_the_commands_imports_is_quiet(pair):
    process = start("run", pair[0], PYTHONPROFILEIMPORTTIME="1")
    next(line for line in process.stderr if b"nbformat" in line)
    os.killpg(process.pid, signal.SIGINT)
    assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 130


def test_the_help_loads_no_tool_and_importing_sets_no_signal_handler():
    program = """
import signal, sys
sys.argv[0] = "islr6"
signal.signal(signal.SIGINT, signal.default_int_handler)
from islr6.workbook.cli import main
assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
sys.modules.update(dict.fromkeys(["nbformat", "jupytext", "nbclient", "pytest"]))
main(["--help"])
"""
    assert b"usage: islr6" in subprocess.check_output([sys.executable, "-c", program])


def start(*arguments, **variables):
    return subprocess.Popen(
        [sys.executable, "-m", "islr6", *arguments],
        env=os.environ | variables,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # CI may ignore it
    )


def is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


PROBE = """\
# %%
import os, sys
print(os.path.realpath(sys.prefix), os.getcwd(), os.environ.get("OPENBLAS_NUM_THREADS"), sep="|")
print(os.environ["MPLBACKEND"])
"""


def test_the_kernel_is_this_python_in_the_notebooks_folder(tmp_path, monkeypatch):
    impostor = {"argv": ["no-such-python", "{connection_file}"], "display_name": "Other"}
    write(tmp_path / "jupyter" / "kernels" / "python3" / "kernel.json", json.dumps(impostor))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    monkeypatch.setenv("MPLBACKEND", "agg")
    for name in THREAD_COUNTS:
        monkeypatch.delenv(name, raising=False)
    py = write(tmp_path / "deep" / "probe.py", PROBE)

    def printed():
        assert islr6("run", py).status == 0
        return load(py.with_suffix(".ipynb")).cells[0].outputs[0].text.splitlines()

    first, backend = printed()
    assert first == f"{os.path.realpath(sys.prefix)}|{py.parent}|1"
    assert "inline" in backend
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    assert printed()[0].endswith("|None")
