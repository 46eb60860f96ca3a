"""The manual keeps up with the notebooks and the package. None of this needs Sphinx."""

import inspect
import pkgutil
import re
import tomllib
from pathlib import Path
from urllib.parse import unquote

import nbformat
from packaging.requirements import Requirement

import islr6

ROOT = Path(__file__).resolve().parents[1]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_traps_page_links_to_every_trap_by_jupyterlabs_anchor():
    traps = [
        f"../{file.relative_to(ROOT).as_posix()}#{heading.replace('`', '').replace(' ', '-')}"
        for file in ROOT.glob("notebooks/[!.]*/*.ipynb")
        for cell in nbformat.read(file, as_version=4).cells
        if cell.cell_type == "markdown"
        for heading in re.findall(r"^#+ (Trap\b.*)", cell.source, flags=re.MULTILINE)
    ]
    linked = re.findall(r"^- \[.*\]\((\S+)\)$", read("docs/traps.md"), flags=re.MULTILINE)
    assert traps
    assert sorted(map(unquote, linked)) == sorted(traps)


def test_the_api_page_lists_every_public_name_with_its_source():
    listed = dict(re.findall(r"^- \[`(\S+)`\]\(\.\./(\S+)\)$", read("docs/api.md"), re.MULTILINE))
    public = {f"{module.__name__}.{name}" for module in (islr6, islr6.r) for name in module.__all__}
    assert public - {"islr6.r"} - set(listed) == set()
    for name, source in listed.items():
        thing = pkgutil.resolve_name(name)
        if callable(thing) or inspect.ismodule(thing):
            assert Path(inspect.getsourcefile(inspect.unwrap(thing))).match(source), name


def test_the_sites_lock_changes_no_version_in_the_main_lock():
    def pins(file):
        return [Requirement(line) for line in read(file).splitlines()]

    main, site = pins("requirements.lock"), pins("requirements-site.lock")
    assert all(pin.url is None and str(pin.specifier).startswith("==") for pin in site)
    locked = {pin.name for pin in main}
    versions = {(pin.name, pin.specifier) for pin in main}
    assert {(pin.name, pin.specifier) for pin in site if pin.name in locked} <= versions

    extra = tomllib.loads(read("pyproject.toml"))["project"]["optional-dependencies"]["site"]
    assert {Requirement(line).name for line in extra} <= {pin.name for pin in site} - locked
