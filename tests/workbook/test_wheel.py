"""Build the wheel, install it in a new environment, and use it away from the checkout.

The new environment borrows this one's dependencies, so the test needs no network.
"""

import json
import os
import shutil
import site
import socket
import subprocess
import sys
import time
import urllib.request
import venv
from pathlib import Path
from urllib.parse import quote

import pytest

from islr6.workbook import find

from .kit import REPO, load, read, replace, write

PROBE = """\
# %%
import sys
from pathlib import Path

import islr6
from islr6.practice import check

verdict = check("9b", test_mse=2019409)

# %%
print(Path(islr6.__file__).is_relative_to(sys.prefix), Path(sys.prefix).name)
print(islr6.load("Hitters").shape, verdict.status)
"""


def call(*command, **options):
    result = subprocess.run(command, capture_output=True, **options)
    output = (result.stdout + result.stderr).decode(errors="replace")
    assert result.returncode == 0, output
    return output


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """The scripts folder of a new environment, with the wheel installed."""
    root = tmp_path_factory.mktemp("wheel")
    # Building in a copy keeps setuptools' leftovers out of the checkout and out of the wheel.
    for name in ("islr6", "data", "notebooks"):
        shutil.copytree(REPO / name, root / "src" / name, ignore=shutil.ignore_patterns("__pyc*"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(REPO / name, root / "src")
    pip, offline = [sys.executable, "-m", "pip"], ["--no-index", "--no-deps", "--no-cache-dir"]
    call(*pip, "wheel", *offline, "--no-build-isolation", "-w", root, root / "src")
    shutil.rmtree(root / "src")
    venv.create(root / "new", symlinks=os.name != "nt")
    scripts = root / "new" / ("Scripts" if os.name == "nt" else "bin")
    python = shutil.which("python", path=scripts)
    call(*pip, "--python", python, "install", *offline, *root.glob("*.whl"))
    # A folder named in a .pth file is searched, but its own .pth files are not read. So the
    # editable install, which leads to the checkout, stays out of reach.
    (package,) = (root / "new").rglob("site-packages/islr6")
    write(package.parent / "borrowed.pth", "\n".join(site.getsitepackages()))
    return scripts


@pytest.fixture
def islr6(scripts):
    """Call the installed command, with no make and no git on the path."""
    environment = os.environ | {"PATH": str(scripts), "PYTHONPATH": ""}
    command = shutil.which("islr6", path=scripts)
    return lambda *arguments, cwd: call(command, *arguments, cwd=cwd, env=environment)


@pytest.fixture
def book(islr6, tmp_path):
    islr6("init", "mon cahier d'été", cwd=tmp_path)
    return tmp_path / "mon cahier d'été"


def test_the_wheel_holds_all_the_code_and_data(scripts):
    (package,) = scripts.parent.rglob("site-packages/islr6")
    wanted = [file.relative_to(REPO / "islr6") for file in (REPO / "islr6").rglob("*.py")]
    wanted += [file.relative_to(REPO) for file in (REPO / "data").glob("*.csv")]
    wanted += [file.relative_to(REPO) for file in (REPO / "notebooks" / "R").iterdir()]
    wanted += [file.relative_to(REPO) for file in (REPO / "notebooks" / "keys").glob("*.py")]
    assert [file for file in wanted if not (package / file).is_file()] == []


def test_init_run_and_nbval(islr6, scripts, book):
    for original in find.notebooks([REPO / "notebooks"]):
        copy = book / original.relative_to(REPO / "notebooks")
        ours, theirs = ([c for c in load(p).cells if "outputs" in c] for p in (original, copy))
        assert theirs == ours
        copy.unlink()  # `make test` executes these same cells in the checkout
    write(book / "probe.py", PROBE)
    islr6("run", "probe.py", cwd=book)
    assert load(book / "probe.ipynb").cells[1].outputs[0].text == "True new\n(322, 20) right\n"
    # nbval alone would not notice that the .py has changed.
    replace(book / "probe.py", "Hitters", "College")
    command = [shutil.which("python", path=scripts), "-m", "pytest", "--nbval"]
    assert b"probe.ipynb differ" in subprocess.run(command, cwd=book, capture_output=True).stdout


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_jupyterlab_opens_every_notebook_and_gives_a_new_one_no_script(scripts, book, tmp_path):
    share, runtime = Path(sys.prefix, "share", "jupyter"), tmp_path / "runtime"
    environment = os.environ | {
        "JUPYTERLAB_DIR": str(share / "lab"),
        "JUPYTER_CONFIG_PATH": str(Path(sys.prefix, "etc", "jupyter")),
        "JUPYTER_CONFIG_DIR": str(tmp_path / "config"),
        "JUPYTER_RUNTIME_DIR": str(runtime),
    }
    command = [shutil.which("python", path=scripts), "-m", "jupyterlab", "--no-browser"]
    command += ["--allow-root", "--ip=127.0.0.1", "--port=0", "--LabApp.extension_manager=readonly"]
    lab = subprocess.Popen(command, cwd=book, env=environment)
    try:
        # The server writes the page that leads to it once its details are on disk.
        while not list(runtime.glob("jpserver-*-open.html")):
            assert lab.poll() is None
            time.sleep(0.1)
        server = json.loads(read(next(runtime.glob("jpserver-*.json"))))
        while not is_listening(server["port"]):  # which it begins only after writing them
            assert lab.poll() is None
            time.sleep(0.1)

        def request(path, body=None):
            url = f"http://127.0.0.1:{server['port']}/{quote(path)}?token={server['token']}"
            message = urllib.request.Request(url, body, method="PUT" if body else "GET")
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(message) as page:
                return page.read()

        assert b"JupyterLab" in request("lab")
        for ipynb in book.rglob("*.ipynb"):
            model = json.loads(request(f"api/contents/{ipynb.relative_to(book).as_posix()}"))
            assert len(model["content"]["cells"]) == len(load(ipynb).cells)
        new = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": []}
        new["cells"] += [{"cell_type": "markdown", "metadata": {}, "source": "Mine"}]
        request("api/contents/new.ipynb", json.dumps({"type": "notebook", "content": new}).encode())
        assert [file.name for file in book.glob("new.*")] == ["new.ipynb"]
    finally:
        lab.kill()  # it can miss a SIGTERM as it starts, and has no kernel to shut down
        lab.wait()
