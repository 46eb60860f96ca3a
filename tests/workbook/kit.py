"""A tiny notebook, and the things that a user does to one."""

import io
import os
import shutil
import signal
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import nbformat
from jupytext import TextFileContentsManager
from nbformat.v4 import new_code_cell, new_notebook

from islr6.workbook.cli import STOP_SIGNALS, main

REPO = Path(__file__).parents[2]

SAMPLE = """\
# %% [markdown]
# # Größe

# %% tags=["parameters"]
SEED = 1  # café
NAME = "Salary"

# %%
import base64

from IPython.display import HTML, Markdown, display


def draw(pixels):
    data = {"image/png": base64.b64encode(pixels).decode(), "text/plain": "<Figure>"}
    display(data, metadata={"image/png": {"alt": "A line"}}, raw=True)


print("ready")

# %% [markdown]
# ## (a) Double it

# %% tags=["solution"]
double = 2 * SEED
print("number", double + 40)

# %% tags=["solution"]
HTML(f"<table><tr><td>{double + 50}</td></tr></table>")

# %% tags=["answer"]
display(Markdown(f"**Answer.** {NAME} wins by {double}."))
draw(b"rising")
"""


class Outcome(NamedTuple):
    status: int
    text: str

    def about(self, stem):
        """The part of the report that concerns one notebook."""
        (block,) = (b for b in self.text.split("\n[") if f"{stem}.ipynb" in b.split("\n")[0])
        return block.split("\nFailed: ")[0]


def islr6(*arguments):
    handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}
    with redirect_stdout(io.StringIO()) as text, redirect_stderr(text):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as exit_:
            status = exit_.code
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
    return Outcome(status, text.getvalue())


def islr6_in_shell(*arguments, cwd, **variables):
    """The command in a process of its own, for tests of the environment variables."""
    result = subprocess.run(
        [sys.executable, "-m", "islr6", *arguments],
        cwd=cwd,
        env=os.environ | {"PYTHONUTF8": "1"} | variables,
        capture_output=True,
        encoding="utf-8",
    )
    return Outcome(result.returncode, result.stdout + result.stderr)


def snapshot(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def read(path):
    return path.read_text(encoding="utf-8")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def replace(path, old, new):
    assert old in read(path)
    write(path, read(path).replace(old, new))


def copy_pair(py, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    return tuple(
        Path(shutil.copy(py.with_suffix(suffix), f"{target}{suffix}"))
        for suffix in (".py", ".ipynb")
    )


def pass_time(folder):
    """Make every file a minute older, as if the user had paused before the next edit."""
    for file in folder.iterdir():
        os.utime(file, (file.stat().st_mtime - 60,) * 2)


def new_ipynb(path, *cells):
    """Write a notebook that was never run. A plain string is a code cell."""
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(new_notebook(cells=cells), path)
    return path


def load(ipynb):
    return nbformat.read(ipynb, as_version=4)


def edit(ipynb, change):
    notebook = load(ipynb)
    change(notebook)
    nbformat.write(notebook, ipynb)


def open_in_lab(ipynb, root=None):
    """Open a notebook through the contents manager that JupyterLab uses."""
    manager = TextFileContentsManager(root_dir=str(root or ipynb.parent))
    return manager, manager.get(ipynb.relative_to(manager.root_dir).as_posix())


def save_in_lab(ipynb, change=lambda notebook: None, root=None):
    """Open, change and save a notebook, with the stamps that JupyterLab adds."""
    manager, model = open_in_lab(ipynb, root)
    notebook = model["content"]
    notebook.metadata.setdefault("language_info", {"name": "python"})
    notebook.metadata.language_info.update(version="3.99.1", nbconvert_exporter="python")
    for cell in notebook.cells:
        cell.metadata.update(editable=True, slideshow={"slide_type": ""})
        cell.metadata.setdefault("tags", [])
    change(notebook)
    manager.save({"type": "notebook", "content": notebook}, model["path"])
