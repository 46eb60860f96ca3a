"""The files that describe the environment agree with one another."""

import re
import tomllib

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from islr6.workbook.formats import PAIRING

from .kit import REPO, read

PROJECT = tomllib.loads(read(REPO / "pyproject.toml"))["project"]
WANTED = list(map(Requirement, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]))


def test_the_lock_pins_every_dependency_and_holds_no_url():
    text = read(REPO / "requirements.lock")
    assert "://" not in text
    pins = re.findall(r"^([\w.-]+)==(\S+)", text, flags=re.MULTILINE)
    assert len(pins) == len(text.splitlines())
    for wanted in WANTED:
        versions = [version for name, version in pins if name == canonicalize_name(wanted.name)]
        assert versions and all(version in wanted.specifier for version in versions), wanted


def test_conda_gets_the_same_dependencies():
    listed = yaml.safe_load(read(REPO / "environment.yml"))["dependencies"]
    *from_conda, from_pip = listed
    lines = [line for line in from_conda + from_pip["pip"] if not line.startswith("--")]
    conda = [Requirement(line.replace("-base", "")) for line in lines]
    have = {(canonicalize_name(package.name), package.specifier) for package in conda}
    assert [w for w in WANTED if (canonicalize_name(w.name), w.specifier) not in have] == []


def test_jupyterlab_and_run_pair_notebooks_alike():
    assert tomllib.loads(read(REPO / "notebooks" / "jupytext.toml")) == PAIRING
