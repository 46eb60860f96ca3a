"""What the package imports, and in which order."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).resolve().parents[1] / "islr6"
# From the top down. A module may import from its own layer and from those below it.
LAYERS = [
    "__init__ __main__ workbook practice own_data",
    "show plots plotted",
    "comparison",
    "r",
    "validation selection_criteria leverage bootstrapping diagnostics residuals",
    "subsets stepwise filters thresholding shrinkage components",
    "path",
    "tables screening",
    "_core",
]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer.split()}
FILES = sorted(file.relative_to(PACKAGE).as_posix() for file in PACKAGE.rglob("*.py"))


def imported(file):
    """The top-level parts of islr6 that a file imports, wherever in the file it does so."""
    for node in ast.walk(ast.parse((PACKAGE / file).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "imports are absolute"
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                package, part, *_ = f"{prefix}{alias.name}.".split(".")
                if package == "islr6":
                    yield part if part in DEPTH else "__init__"


@pytest.mark.parametrize("file", FILES)
def test_imports_run_down_the_layers(file):
    own = DEPTH[file.split("/")[0].removesuffix(".py")]
    assert [part for part in imported(file) if DEPTH[part] < own] == []


def test_documented_modules_exist_after_a_plain_import():
    names = "comparison.Comparison", "diagnostics.Diagnostics", "residuals.Residuals"
    code = "import islr6; " + "; ".join(f"islr6.{name}" for name in names)
    subprocess.run([sys.executable, "-c", code], check=True)


def test_importing_islr6_loads_no_heavy_stack():
    code = "import sys, islr6; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    heavy = {"matplotlib", "seaborn", "statsmodels", "sklearn", "islr6.tables.reading"}
    assert not heavy & set(loaded.stdout.split())


def test_the_optional_modules_load_on_first_use():
    code = "import islr6; islr6.plots.cv_curve, islr6.show.table, islr6.filters.by_loading"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
