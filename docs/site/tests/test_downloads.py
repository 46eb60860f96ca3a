"""From a page's downloads to a notebook that runs, with nothing from the checkout."""

import os
import re
import shutil
import site
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

from reading import NOTEBOOKS, ROOT, SCRIPTS, address, cells, downloaded, exercise, visit


def call(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_the_front_page_offers_the_whole_workbook_with_the_wheel():
    front_page = ROOT / "docs/index.md"
    wheel = downloaded(front_page, "wheel")
    with zipfile.ZipFile(downloaded(front_page, "whole workbook")) as archive:
        expected = {file.relative_to(ROOT / "notebooks").as_posix() for file in NOTEBOOKS + SCRIPTS}
        assert expected <= set(archive.namelist())
        assert not [name for name in archive.namelist() if name.endswith(".py")]
        assert archive.read(wheel.name) == wheel.read_bytes()


def test_the_steps_on_a_page_lead_to_a_practice_notebook_that_runs(page, tmp_path):
    visit(page, address(exercise(6)))
    page.get_by_text("How to run it").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="practice copy (ZIP)").click()
    copy = tmp_path / "practice"
    shutil.unpack_archive(download.value.path(), copy, "zip")
    steps = page.locator("details.how pre").inner_text()
    wheel = re.search(r"^pip install (\S+)$", steps, flags=re.MULTILINE)[1]

    # The new environment borrows this one's dependencies, so the test needs no network. A folder
    # named in a .pth file is searched, but its own .pth files, which lead to the checkout, are not.
    venv.create(copy / ".venv", symlinks=os.name != "nt")
    python = shutil.which("python", path=copy / ".venv" / ("Scripts" if os.name == "nt" else "bin"))
    offline = ["--no-index", "--no-deps", "--no-cache-dir"]
    call(sys.executable, "-m", "pip", "--python", python, "install", *offline, wheel, cwd=copy)
    packages = call(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip()
    Path(packages, "borrowed.pth").write_text("\n".join(site.getsitepackages()), encoding="utf-8")
    assert packages in call(python, "-c", "import islr6; print(islr6.__file__)", cwd=copy)

    notebook = copy / "exercises" / exercise(6).name
    assert cells(notebook, "solution") == []
    call(python, "-m", "islr6", "run", notebook, cwd=copy)
    assert cells(notebook, "parameters")[0].execution_count
