"""Execute a stored notebook again under nbval, and describe each cell that comes out otherwise."""

import os
import tempfile
from pathlib import Path
from queue import Empty

import pytest
from nbformat import NotebookNode
from nbval.kernel import RunningKernel
from nbval.plugin import IPyNbCell, IPyNbFile, NbCellError, coalesce_streams

from islr6.workbook.report import difference, exception_in, name_cell

FIGURES = ("image/png", "image/jpeg")
# Where an output comes in several forms, the first of these that differs is the one shown.
MOST_READABLE = ("text/markdown", "stdout", "stderr", "text/plain")


def reexecute(ipynb: Path, *, compare_figures: bool) -> list[str]:
    """The problems that nbval finds in strict mode. This changes the process's environment."""
    # No setting, conftest.py or plugin of the user's may relax the comparison.
    for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(name, None)
    os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTHONDONTWRITEBYTECODE="1")
    session = _Session(ipynb, compare_figures)
    with tempfile.TemporaryDirectory() as empty:
        config = Path(empty, "pytest.ini")
        config.touch()
        options = ["-c", str(config), "--noconftest", "-p", "no:cacheprovider", empty]
        nbval = ["-p", "nbval.plugin", "--nbval", "--nbval-current-env"]
        status = pytest.main([*options, *nbval], plugins=[session])
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
        return session.problems or [f"nbval could not finish: pytest exited with {status!r}."]
    return session.problems


class _Session:
    """A pytest plugin that hands nbval one notebook and keeps its verdicts."""

    def __init__(self, ipynb: Path, compare_figures: bool) -> None:
        self.ipynb = ipynb
        self.compare_figures = compare_figures
        self.problems: list[str] = []

    def pytest_collection(self, session: pytest.Session) -> bool:
        # Given as an argument, a path with brackets in it would be misread.
        session.items = list(_Notebook.from_parent(session, path=self.ipynb).collect())
        session.testscollected = len(session.items)
        for item in session.items:
            item.output_timeout = 60  # type: ignore[attr-defined]  # 5 s is short on a busy machine
        return True

    def pytest_runtest_makereport(self, item: IPyNbCell, call: pytest.CallInfo[None]) -> None:
        notebook, error = item.parent.nb, call.excinfo and call.excinfo.value
        name = name_cell(notebook, item.cell)
        outputs = item.test_outputs or []
        if error is None:
            if call.when == "call" and (problem := self._figure_problem(item.cell, outputs)):
                self.problems.append(f"{name} {problem}")
        elif isinstance(error, NbCellError) and str(error) == "Cell outputs differ":
            changes = _changes(item.cell.outputs, outputs)
            self.problems.append(f"{name} gives a different output:\n{changes}")
        else:
            raised = [output for output in outputs if output.output_type == "error"]
            self.problems.append(
                exception_in(notebook, item.cell, raised[0]) if raised else f"{name}: {error}"
            )
            item.session.shouldfail = "the later cells would fail for the same reason"

    def _figure_problem(self, cell: NotebookNode, outputs: list[NotebookNode]) -> str:
        stored, fresh = _figures(cell.outputs), _figures(outputs)
        if len(stored) != len(fresh):
            return f"draws {len(fresh)} figure(s), but {len(stored)} are stored."
        if self.compare_figures and stored != fresh:
            return "has a stale figure: the code was edited. `islr6 run` draws it again."
        return ""


class _Notebook(IPyNbFile):
    def setup(self) -> None:
        super().setup()
        self.kernel.__class__ = _Kernel  # nbval offers no way to choose the class


class _Kernel(RunningKernel):
    def execute_cell_input(self, cell_input: str, allow_stdin: bool | None = None) -> str:
        # nbval turns history off, and IPython then ignores a semicolon that hides a result.
        return self.kc.execute(
            cell_input, store_history=True, allow_stdin=False, stop_on_error=False
        )

    def await_reply(self, msg_id: str, timeout: float | None = None) -> None:
        # nbval would wait over half an hour for a dead kernel, and no longer for a live one.
        while self.is_alive():
            try:
                return super().await_reply(msg_id, timeout=1)
            except Empty:
                continue
        raise RuntimeError("the kernel died.")


def _figures(outputs: list[NotebookNode]) -> list[str]:
    forms = _by_form(outputs)
    return ["".join(image.split()) for form in FIGURES for image in forms.get(form, [])]


def _changes(stored: list[NotebookNode], fresh: list[NotebookNode]) -> str:
    old, new = _by_form(stored), _by_form(fresh)
    for form in (*MOST_READABLE, *sorted((old.keys() | new.keys()) - set(FIGURES))):
        if old.get(form) != new.get(form):
            before, after = ("\n".join(side.get(form, ["(nothing)"])) for side in (old, new))
            return difference(before, after, "stored", "now")
    return "The outputs are of different kinds."


def _by_form(outputs: list[NotebookNode]) -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for output in coalesce_streams(outputs):
        if output.output_type == "stream":
            parts = {output.name: output.text}
        elif output.output_type == "error":
            parts = {"stderr": f"{output.ename}: {output.evalue}"}
        else:
            parts = output.data
        for form, value in parts.items():
            forms.setdefault(form, []).append(str(value))
    return forms
