"""The command line. Exit status: 0 all well, 1 a failure, 2 a wrong command, 130 interrupted."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def main(argv: Sequence[str] | None = None) -> int:
    """Carry out one command, and return the exit status. It takes over the process's signals."""
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A log shows progress as it happens, and survives a λ that its encoding lacks.
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    try:
        for number in STOP_SIGNALS:
            if signal.getsignal(number) is not signal.SIG_IGN:  # as it is under nohup
                signal.signal(number, _interrupt)
        from islr6.workbook.commands import carry_out  # slow to load, and --help has no use for it

        return carry_out(arguments)
    except KeyboardInterrupt as interrupt:
        lines = ["islr6: Interrupted. Unfinished notebooks are as they were.", *interrupt.args]
        print(*lines, sep="\n    ", file=sys.stderr)
        return 130


def _interrupt(*_: object) -> None:
    """Stop the command, and let no second Ctrl-C cut its cleaning up short."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (equals and name.strip()):
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, such as SEED=2, not {text!r}")
    return name.strip(), value


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="islr6",
        description="A workbook for chapter 6 of An Introduction to Statistical Learning.",
        epilog="Exit status: 0 all well, 1 a failure, 2 a wrong command, 130 interrupted.",
    )
    parser.add_argument("--version", action="version", version=f"islr6 {version('islr6')}")
    commands = parser.add_subparsers(
        title="commands", dest="command", metavar="COMMAND", required=True
    )

    parallel = argparse.ArgumentParser(add_help=False)
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    parallel.add_argument(
        "-j",
        "--jobs",
        type=_positive,
        default=min(cores, 8),
        metavar="N",
        help="how many notebooks to execute at once (default: one for each core, up to 8)",
    )

    notebooks = argparse.ArgumentParser(add_help=False, parents=[parallel])
    notebooks.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="a notebook or a folder; by default, the workbook that you are in",
    )
    settable = argparse.ArgumentParser(add_help=False)
    settable.add_argument(
        "--set",
        action="append",
        type=_setting,
        default=[],
        metavar="NAME=VALUE",
        help="first write this value into the parameters cell; may be repeated",
    )

    runner = commands.add_parser(
        "run",
        parents=[notebooks, settable],
        help="execute notebooks, and store their outputs",
        description="Execute each notebook and store its outputs, or leave it as it was if it "
        "fails. In a pair, an edit in either file is first carried to the other.",
    )
    runner.add_argument(
        "--keep",
        choices=("py", "ipynb"),
        help="in a pair, take the cells from this file; a copy of the other is kept",
    )

    commands.add_parser(
        "check",
        parents=[notebooks],
        help="verify the stored outputs; writes nothing",
        description="Execute each notebook again, and fail if a number, table, figure or "
        "answer differs from the stored one, or if the files of a pair differ. Writes nothing.",
    )

    exporter = commands.add_parser(
        "export",
        parents=[parallel],
        help="write a notebook as one HTML page to hand in",
        description="Write one HTML file beside the notebook, with your text, code, outputs and "
        "pictures, and without hints or model answers. It needs no network, and prints to PDF. "
        "The notebook is executed once more, only to see whether its outputs are stale.",
    )
    exporter.add_argument("paths", nargs="+", type=Path, metavar="NOTEBOOK", help="or a folder")

    copier = commands.add_parser(
        "init",
        parents=[parallel, settable],
        help="copy the workbook to a folder of your own",
        description="Copy the workbook to a folder of your own. No file is ever overwritten.",
    )
    copier.add_argument("folder", type=Path, metavar="DIR", help="made if it does not exist")
    copier.add_argument(
        "--practice",
        action="store_true",
        help="the lessons that can be practised, with hints and checks in place of the solutions",
    )
    copier.add_argument(
        "--only",
        action="extend",
        nargs="+",
        default=[],
        metavar="NOTEBOOK",
        help="only these, each named by its path or the start of its name, such as ex09",
    )
    copier.add_argument(
        "--no-answers",
        action="store_true",
        help="with --practice, leave out the folded answers and keep the checks",
    )
    copier.add_argument(
        "--paired", action="store_true", help="keep a .py beside each .ipynb, as an author does"
    )
    return parser
