import shutil

import pytest

from .kit import REPO, SAMPLE, copy_pair, islr6, write


@pytest.fixture(scope="session", autouse=True)
def _private_jupyter(tmp_path_factory):
    """Keep Jupyter's record of trusted notebooks out of the user's home."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))
        yield


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The sample's .py, run once for all the tests, which work on copies of the pair."""
    py = write(tmp_path_factory.mktemp("sample") / "sample.py", SAMPLE)
    outcome = islr6("run", py)
    assert outcome.status == 0, outcome.text
    return py


@pytest.fixture
def pair(sample, tmp_path):
    shutil.copy(REPO / "notebooks" / "jupytext.toml", tmp_path)
    return copy_pair(sample, tmp_path / "nb")


@pytest.fixture
def no_kernel(monkeypatch):
    """For a test of what becomes of the files: each cell keeps the outputs that it has."""
    monkeypatch.setattr("islr6.workbook.run.execute", lambda notebook, path: None)
    monkeypatch.setattr("islr6.workbook.export.changes", lambda notebook, path: iter([]))
