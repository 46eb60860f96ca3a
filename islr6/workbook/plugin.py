"""The pytest plugin. Every pytest in the environment loads it, so it imports the rest late."""

from collections.abc import Generator
from pathlib import Path

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, list, list]:
    """Take over the notebooks of a workbook, and leave every other file as it was collected."""
    collected = yield
    nbval = parent.config.getoption("nbval", False)
    if not (nbval or parent.config.getoption("doctestmodules", False)):
        return collected
    from islr6.workbook import find

    if not (find.workbook_of(file_path) and find.is_notebook(file_path)):
        return collected
    # A .py is never imported. It stands for its pair if it is named, or if the .ipynb is missing.
    ipynb = file_path.with_suffix(".ipynb")
    if nbval and (file_path == ipynb or parent.session.isinitpath(file_path) or not ipynb.exists()):
        from islr6.workbook.regression import Notebook

        return [Notebook.from_parent(parent, path=file_path)]
    return collected if file_path == ipynb else []
