"""The kernel of `run` and `check`: IPython's own, with outputs that can be compared.

It is run by its path and imports no other library, so a notebook starts as in JupyterLab.
"""

import os
import sys
import tempfile
from collections.abc import Callable
from typing import Any

from ipykernel.kernelapp import IPKernelApp
from IPython import get_ipython


def record_figures() -> None:
    """Put a record of the plotted data in the metadata of every figure that is displayed."""

    def bundle(figure: Any) -> tuple[dict, dict]:
        from islr6._core import plotted

        return {}, {plotted.KEY: plotted.record(figure)}

    formatter = get_ipython().display_formatter.mimebundle_formatter
    formatter.for_type_by_name("matplotlib.figure", "Figure", bundle)


def capture(stream: Any, descriptor: int) -> None:
    """Pass on what subprocesses and C code write, in its place among Python's own output.

    ipykernel does this in a thread, so the text may come late, in another cell, or never.
    """
    sink, name = tempfile.mkstemp(dir=get_ipython().ipython_dir)
    os.dup2(sink, descriptor)
    written = open(name, encoding="utf-8", errors="replace", newline="")  # noqa: PTH123, SIM115
    write = stream.write

    def after_catching_up(method: Callable) -> Callable:
        def call(*arguments: Any) -> Any:
            if text := written.read():
                write(text)
            return method(*arguments)

        return call

    stream.write, stream.flush = after_catching_up(write), after_catching_up(stream.flush)
    stream.fileno = lambda: descriptor


if __name__ == "__main__":
    app = IPKernelApp.instance(capture_fd_output=False)
    app.initialize()
    record_figures()
    capture(sys.stdout, 1)
    capture(sys.stderr, 2)
    app.start()
