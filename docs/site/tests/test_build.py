"""The build refuses a faulty site. These tests build a small one with the real settings."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[2]
GOOD = "[a](../data/README.md#the-set) [b](../data/export.R) [c](../data/) [d](../docs) [e](#front)"
BROKEN = ["no-page.md", "../data/no-file.csv", "../data/README.md#nowhere", "#nothere"]


@pytest.fixture
def build(tmp_path):
    def run(files):
        shutil.copytree(DOCS / "site", tmp_path / "docs/site")
        shutil.copy(DOCS / "conf.py", tmp_path / "docs")
        with (tmp_path / "docs/site/pages.py").open("a", encoding="utf-8") as pages:
            pages.write('BOOK = {"All": [ROOT / "README.md", ROOT / "data/README.md"]}\n')
        (tmp_path / "data").mkdir()
        base = {"README.md": "# A", "data/README.md": "# B\n## The set", "data/export.R": "1"}
        for name, text in (base | files).items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        command = [sys.executable, tmp_path / "docs/site/build.py"]
        return subprocess.run(command, capture_output=True, text=True)

    return run


def front_page(links):
    return f"# Front\n\n{links}\n\n<!-- The site lists every notebook and part here. -->\n"


def test_links_to_pages_headings_files_and_folders_build(build, tmp_path):
    result = build({"docs/index.md": front_page(GOOD)})
    assert result.returncode == 0, result.stderr
    html = tmp_path / "_build/html"
    assert 'href="data/README.html#the-set"' in (html / "index.html").read_text(encoding="utf-8")
    assert [file.read_text() for file in html.glob("_downloads/*/export.R")] == ["1"]


def test_each_broken_link_and_a_page_outside_the_navigation_fail_the_build(build):
    links = " ".join(f"[text]({target})" for target in BROKEN)
    result = build({"docs/index.md": front_page(links), "docs/stray.md": "# Stray"})
    assert result.returncode == 1
    for fault in ["no-page.md", "no-file.csv", "nowhere", "nothere", "stray.md"]:
        assert fault in result.stderr
