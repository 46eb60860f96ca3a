"""The scikit-learn notebooks do not need islr6, and hide no warning."""

import re
import sys

import nbformat
import pytest
from numpy.testing import assert_allclose
from scikit_learn_route import FOLDER, code_cells, run

import islr6

NAMES = sorted(path.stem for path in FOLDER.glob("*.py"))
LIBRARIES = {"matplotlib", "numpy", "pandas", "seaborn", "sklearn", "statsmodels"}
# The set that a notebook loads, and whether the book's CSV starts with a column of row labels.
DATA = {
    "ex09_college_applications": ("College", True),
    "ex11_boston_crime": ("Boston", True),
    "hitters_lab": ("Hitters", False),
}


@pytest.mark.parametrize("name", NAMES)
def test_the_only_use_of_islr6_is_to_load_the_data(name):
    code = "\n".join(code_cells(name))
    uses = [line for line in code.splitlines() if "islr6" in line]
    if name in DATA:
        data = DATA[name][0]
        assert uses == ["import islr6", f'{data.lower()} = islr6.load("{data}")']
    else:
        assert uses == []
    imported = set(re.findall(r"^\s*(?:from|import) (\w+)", code, flags=re.MULTILINE))
    assert imported - sys.stdlib_module_names - {"islr6"} <= LIBRARIES


@pytest.mark.parametrize("name", DATA)
def test_the_books_csv_gives_the_same_data_without_islr6(name, tmp_path, monkeypatch):
    data, labelled = DATA[name]
    cells = code_cells(name)
    loaded = run(cells, until="y")
    islr6.load(data).to_csv(tmp_path / f"{data}.csv", index=labelled, na_rep="NA")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "islr6", None)

    swapped = [
        cell.splitlines()[-1].removeprefix("# ") if "islr6" in cell else cell for cell in cells
    ]
    read = run(swapped, until="y")

    assert list(read["X"]) == list(loaded["X"])
    assert_allclose(read["X"], loaded["X"])
    assert_allclose(read["y"], loaded["y"])


@pytest.mark.parametrize("name", NAMES)
def test_no_warning_is_shown_or_hidden_and_every_figure_is_described(name):
    cells = nbformat.read(FOLDER / f"{name}.ipynb", as_version=4).cells
    for cell in (cell for cell in cells if cell.cell_type == "code"):
        assert "warnings" not in cell.source
        assert all(output.get("name") != "stderr" for output in cell.outputs)
        assert ("plt.show()" in cell.source) == bool(cell.metadata.get("alt"))
