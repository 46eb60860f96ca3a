"""The wheel and the two ZIPs that the site offers, and the steps from them to JupyterLab."""

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import links
import nbformat
from pages import ROOT, SOURCE

from islr6.workbook.formats import to_json
from islr6.workbook.writing import write

MARKER = "<!-- The site offers its downloads here. -->"
FOLDER = SOURCE / "downloads"
STEPS = """\
You need Python 3.11 or later. Download {full}, or {practice}, which has the exercises without their
solutions. Unpack it, open a terminal in the unpacked folder, and type:

```sh
python3 -m venv .venv
source .venv/bin/activate
pip install {wheel_name}
jupyter lab
```

On Windows the first two lines are `py -m venv .venv` and `.venv\\Scripts\\activate`. Next time you
need only the second line and the last.

Both ZIPs hold the `islr6` package. To run a notebook that you downloaded alone, save {wheel} beside
it and type the same four lines there.

On Google Colab, upload the notebook and the wheel, and run
`%pip install --no-deps {wheel_name}` in a new first cell. This was tried with Colab's versions of
the packages, and not on Colab itself.
"""


def filled(markdown: str, page: Path) -> str:
    return markdown.replace(MARKER, _steps(page)) if MARKER in markdown else markdown


def of_notebook(page: Path) -> str:
    """The bar under a notebook's title."""
    return bar(links.download("Download this notebook", _alone(page), page), _steps(page))


def bar(link: str, steps: str) -> str:
    how = f'<details class="how"><summary>How to run it</summary>\n\n{steps}\n\n</details>'
    return f"~~~{{container}} get\n{link}\n\n{how}\n~~~"


def _steps(page: Path) -> str:
    return STEPS.format(
        full=links.download("the whole workbook (ZIP)", _zip("islr6-workbook"), page),
        practice=links.download(
            "the practice copy (ZIP)", _zip("islr6-practice", "--practice"), page
        ),
        wheel=links.download("the islr6 wheel", _wheel(), page),
        wheel_name=_wheel().name,
    )


def _alone(notebook: Path) -> Path:
    """A copy that does not ask Jupytext for a script, as the repository's own does."""
    copy = FOLDER / notebook.relative_to(ROOT)
    write(copy, to_json(nbformat.read(notebook, 4), paired=False).encode())
    return copy


@cache
def _wheel() -> Path:
    # Building in a copy keeps setuptools' leftovers out of the checkout and out of the wheel.
    with TemporaryDirectory() as copy:
        for name in ("islr6", "data", "notebooks"):
            shutil.copytree(ROOT / name, Path(copy, name), ignore=shutil.ignore_patterns(".*"))
        for name in ("pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(ROOT / name, copy)
        offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
        _python("pip", "wheel", *offline, "--wheel-dir", FOLDER, copy)
    return next(FOLDER.glob("*.whl"))


@cache
def _zip(name: str, *options: str) -> Path:
    with TemporaryDirectory() as parent:
        _python("islr6", "init", Path(parent, name), *options)
        shutil.copy(_wheel(), Path(parent, name))
        # No folder inside: Windows and macOS unpack a ZIP into a folder of its own name.
        return Path(shutil.make_archive(str(FOLDER / name), "zip", Path(parent, name)))


def _python(*words: str | Path) -> None:
    subprocess.run([sys.executable, "-m", *words], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
