"""The output stored beside each R script is that script's own. These tests need no R."""

import hashlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "notebooks" / "R"
SCRIPTS = sorted(FOLDER.glob("*.R"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_stored_output_comes_from_the_script_as_it_is_now(script, from_r):
    now = {
        path.name: hashlib.sha256(path.read_bytes()).hexdigest()
        for path in (script, script.with_suffix(".txt"))
    }
    assert now == from_r(f"checksums/{script.stem}"), (
        "The script or its output has changed since R ran it. Run `make reference`."
    )


def test_no_output_has_lost_its_script():
    scripts = {path.stem for path in SCRIPTS}
    assert scripts
    assert scripts == {path.stem for path in FOLDER.glob("*.txt")}
    assert scripts == {path.stem for path in ROOT.glob("tests/reference/results/checksums/*")}
