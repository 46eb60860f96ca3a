"""A notebook as tests for `pytest --nbval`: nbval executes it, and `check` compares the outputs."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import pytest
from nbval.plugin import IPyNbCell, IPyNbFile

from islr6.workbook import check, formats
from islr6.workbook.execute import PATIENCE, Kernel
from islr6.workbook.pair import Pair
from islr6.workbook.report import NotebookError


class Cell(IPyNbCell):
    """The test that one cell gives its stored outputs."""

    repr_failure = pytest.Item.repr_failure  # nbval's would call our message a fault of the plugin

    def runtest(self) -> None:
        """Report what executing the notebook found."""
        if self.cell_num not in self.parent.problems:
            pytest.skip("another cell stopped the notebook")
        if problem := self.parent.problems[self.cell_num]:
            pytest.fail(problem, pytrace=False)


class Notebook(IPyNbFile):
    """It is executed whole, since a cell needs those above it and may update their outputs."""

    def collect(self) -> Iterator[pytest.Item]:
        """A test for each code cell, or one that fails if the files themselves are wrong."""
        self.cells: dict[int, Cell] = {}
        try:
            self.nb = check.comparable(Pair.read(self.path))
        except NotebookError as error:
            fail = partial(pytest.fail, str(error), pytrace=False)
            yield pytest.Function.from_parent(self, name="files", callobj=fail)
            return
        # Our kernel judges exceptions, and `check.changes` the outputs.
        options = defaultdict(bool, check_exception=True)
        for number, cell in enumerate(self.nb.cells, 1):
            if formats.has_code(cell) or cell.get("outputs"):
                self.cells[number] = Cell.from_parent(
                    self, name=f"Cell {number}", cell_num=number, cell=cell, options=options
                )
        yield from self.cells.values()

    def setup(self) -> None:
        """Have nbval execute each cell, and note what is wrong with it."""
        if not self.cells:
            return
        self.reached = min(self.cells)
        try:
            self.problems = dict(enumerate(check.changes(self.nb, self.path, self._run_cell), 1))
        except NotebookError as error:
            self.problems = {self.reached: str(error)}

    def _run_cell(self, kernel: Kernel) -> None:
        self.kernel, self.reached = kernel, kernel.index + 1
        self.cells[self.reached].output_timeout = PATIENCE
        IPyNbCell.runtest(self.cells[self.reached])
