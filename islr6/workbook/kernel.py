"""The kernel of `run`, `check` and nbval: IPython's own, with outputs that can be compared.

It is run by its path and imports none of a notebook's libraries, so they load as in JupyterLab.
"""

import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from ipykernel.kernelapp import IPKernelApp
from IPython import get_ipython
from wrapt import register_post_import_hook


def record_figures() -> None:
    """Put a record of the plotted data in the metadata of every figure that is displayed."""

    def bundle(figure: Any) -> tuple[dict, dict]:
        from islr6 import plotted

        return {}, {plotted.KEY: plotted.record(figure)}

    formatter = get_ipython().display_formatter.mimebundle_formatter
    formatter.for_type_by_name("matplotlib.figure", "Figure", bundle)


def seed_seaborn(_: ModuleType) -> None:
    """Make seaborn's bootstrap bands and jitter repeat, by swapping the NumPy that it sees.

    Only seaborn gets the seed. The notebook's own random numbers are as they are in JupyterLab, so
    a result that lacks a seed still fails the check.
    """
    for name, module in list(sys.modules.items()):
        if name.startswith("seaborn.") and vars(module).get("np") is sys.modules["numpy"]:
            vars(module)["np"] = _seeded(module.np)


def _seeded(np: Any) -> Any:
    own = np.random.default_rng(0)

    def default_rng(seed: Any = None) -> Any:
        return np.random.default_rng(0 if seed is None else seed)

    def uniform(*arguments: Any, **options: Any) -> Any:
        # np.random.seed clears this attribute, and the user's seed must then be the one used.
        is_seeded = np.random.get_bit_generator().seed_seq is None
        return (np.random if is_seeded else own).uniform(*arguments, **options)

    random = vars(np.random) | {"default_rng": default_rng, "uniform": uniform}
    view = ModuleType(np.__name__)
    vars(view).update(vars(np), random=SimpleNamespace(**random))
    return view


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
    # IPython adds the notebook's folder. This file's neighbours must not hide what is in it.
    here = Path(__file__).resolve().parent
    sys.path[:] = [folder for folder in sys.path if Path(folder).resolve() != here]
    app = IPKernelApp.instance(capture_fd_output=False)
    app.initialize()
    record_figures()
    for package in "seaborn", "seaborn.objects":
        register_post_import_hook(seed_seaborn, package)
    capture(sys.stdout, 1)
    capture(sys.stderr, 2)
    Path(app.connection_file).with_name("ready").touch()
    app.start()
