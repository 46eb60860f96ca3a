"""What the package imports, and in which order."""

import ast
import subprocess
import sys
import tomllib
from functools import cache
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import islr6

REPO = Path(__file__).resolve().parents[1]
TESTS = REPO / "tests"
# From the top down. A module may import from its own layer and from those below it.
LAYERS = [
    "__main__ workbook",  # the tools
    "notebooks",  # the keys, and the lessons
    "practice own_data",  # the extras, which only the notebook that asks for one loads
    "show plots plotted",  # the helper, from here down
    "__init__",
    "comparison r",
    "validation selection_criteria leverage bootstrapping diagnostics residuals",
    "subsets stepwise filters thresholding shrinkage components",
    "path",
    "tables screening",
    "_core",
]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer.split()}
# All that a notebook may load, since Google Colab has these.
ON_COLAB = {"IPython", "PIL", "charset_normalizer", "dateutil", "joblib", "matplotlib", "numpy"}
ON_COLAB |= {"pandas", "scipy", "seaborn", "sklearn", "statsmodels", "tqdm"}
FILES = {
    ".".join(["islr6", *file.relative_to(top).with_suffix("").parts]): file
    for top, pattern in ((REPO / "islr6", "**/*.py"), (REPO, "notebooks/**/*.py"))
    for file in sorted(top.glob(pattern))
    if ".ipynb_checkpoints" not in file.parts and ".islr6-replaced" not in file.parts
}


def imported(file):
    """Each dotted name that a file imports, even inside a function or through `import_module`."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0) or file.is_relative_to(TESTS), (
                "imports are absolute"
            )
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (prefix + alias.name for alias in node.names)
        elif isinstance(node, ast.Call) and "import_module" in ast.unparse(node.func):
            if isinstance(node.args[0], ast.Constant):
                yield node.args[0].value
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "islr6":
            yield f"islr6.{node.attr}"  # as in `islr6.plots`, which loads on first use


def part(name):
    """The module or folder at the top of islr6 that holds this name."""
    top = f"{name}.".split(".")[1]
    return top if top in DEPTH else "__init__"


IMPORTS = {module: set(imported(file)) for module, file in FILES.items()}
IMPORTS["islr6.__init__"] |= {f"islr6.{module}" for module in islr6._LAZY.values()}


def ours(module):
    return {part(name) for name in IMPORTS[module] if name.split(".")[0] == "islr6"}


def libraries(names):
    return {name.split(".")[0] for name in names} - {"islr6", *sys.stdlib_module_names}


installed = cache(packages_distributions)


def test_the_name_that_the_first_copies_of_your_own_data_import_is_there():
    from islr6.columns import find_column

    assert find_column(islr6.load("mtcars"), "MPG") == "mpg"


def test_imports_run_down_the_layers():
    upward = {
        (module, other)
        for module in FILES
        for other in ours(module)
        if DEPTH[other] < DEPTH[module.split(".")[1]]
    }
    assert upward == set()


def test_no_parts_of_one_layer_import_each_other():
    graph = {name: set() for name in DEPTH}
    for module in FILES:
        graph[part(module)] |= ours(module) - {part(module)}
    assert len(list(TopologicalSorter(graph).static_order())) == len(DEPTH)  # or CycleError


def test_nothing_below_the_tools_needs_what_colab_lacks():
    beyond = {
        (module, library)
        for module in FILES
        if DEPTH[part(module)] > 0
        for library in libraries(IMPORTS[module]) - ON_COLAB
    }
    assert beyond == {("islr6.tables.splitting", "python_calamine")}  # once it meets a spreadsheet


def test_a_notebook_and_its_checks_load_none_of_the_tools():
    absent = "jupytext nbformat nbclient nbconvert nbval pytest python_calamine islr6.workbook"
    program = f"""
import sys
sys.modules.update(dict.fromkeys({absent.split()}))
import islr6
islr6.plots.cv_curve, islr6.show.table, islr6.filters.by_loading, islr6.own_data
islr6.comparison.Comparison, islr6.diagnostics.Diagnostics, islr6.residuals.Residuals
assert len(islr6.read_table({str(REPO / "data" / "mtcars.csv")!r})) == 32
from islr6.practice import check
assert check("9b", test_mse=2019409).status == "right"
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_importing_islr6_loads_no_heavy_stack_and_no_extra():
    code = "import sys, islr6; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"matplotlib", "seaborn", "statsmodels", "sklearn", "islr6.tables.reading"}
    assert not {*heavy, "islr6.practice", "islr6.own_data"} & set(loaded)


@pytest.mark.parametrize(("folder", "extra"), [("islr6", ""), ("notebooks", ""), ("tests", "dev")])
def test_every_library_that_is_imported_is_declared(folder, extra):
    project = tomllib.loads((REPO / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"].get(extra, [])
    declared = {canonicalize_name(Requirement(line).name) for line in wanted}
    used = libraries(name for file in (REPO / folder).rglob("*.py") for name in imported(file))
    providers = installed()
    assert [
        library
        for library in used & providers.keys()
        if declared.isdisjoint(map(canonicalize_name, providers[library]))
    ] == []
