"""The executed notebooks show R's figures, so that re-running one cannot bless a wrong number."""

import json
import re
from decimal import Decimal
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# The scikit-learn notebooks draw other rows than R, so test_scikit_learn_*.py hold them.
NOTEBOOKS = sorted(
    path
    for path in ROOT.glob("notebooks/**/*.ipynb")
    if not any(part[0] == "." or part == "scikit-learn" for part in path.relative_to(ROOT).parts)
)
NUMBER = r"(?<![\d.,-])(-?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?)(?![.,]?\d)"


def output_lines(path):
    """Each table row and each paragraph of a notebook's text output, as one line."""
    for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            yield from "".join(output.get("text") or data.get("text/plain", "")).splitlines()
            markdown = "".join(data.get("text/markdown", "")).replace("**", "").replace("`", "")
            yield from re.sub(r"\n(?![\n|]|- )\s*", " ", markdown).splitlines()


def is_rounding_of(text, value):
    """Whether `text` is `value` exactly, or correctly rounded to three digits or more."""
    shown, value = Decimal(text.replace(",", "")), Decimal(str(value))
    _, digits, exponent = shown.as_tuple()
    half_unit = Decimal(5).scaleb(exponent - 1) if len(digits) >= 3 else 0
    return abs(shown - value) <= half_unit + abs(value) * Decimal("1e-7")


def shows(lines, where, values):
    pattern = re.escape(where).replace(r"\{\}", NUMBER).replace(r"\.\.\.", ".*?")
    return any(
        all(is_rounding_of(*pair) for pair in zip(match.groups(), values, strict=True))
        for line in lines
        for match in re.finditer(pattern, line)
    )


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebook_shows_the_figures_that_r_computes(path, from_r):
    figures = from_r(path.stem)["shown"]
    lines = list(output_lines(path))
    missing = [figure for figure in figures if not shows(lines, **figure)]
    assert figures
    assert not missing, (
        "These figures hold for the published parameters. If you changed those on purpose, "
        "verify your copy with `islr6 check` instead."
    )


def test_no_reference_script_has_lost_its_notebook():
    scripts = {path.stem for path in ROOT.glob("tests/reference/notebooks/*.R")}
    assert scripts == {path.stem for path in NOTEBOOKS}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("size 7 has MSE 1,234.6.", True),
        ("size 7 has MSE 1,234.5.", False),
        ("size 8 has MSE 1,234.6.", False),
        ("size 7 has MSE -1,234.6.", False),
        ("size 7 has MSE 1.2e+03.", False),
        ("size 7 has RSS 1,234.6.", False),
    ],
)
def test_a_wrong_or_misplaced_figure_is_noticed(line, expected):
    assert shows([line], "size {} ... MSE {}", [7, 1234.567]) is expected
