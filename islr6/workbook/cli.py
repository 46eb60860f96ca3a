"""The command line. Exit status: 0 all well, 1 a failure, 2 a wrong command, 130 interrupted."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path

from islr6.workbook import find, init
from islr6.workbook.check import check
from islr6.workbook.report import NotebookError, UsageError
from islr6.workbook.run import Executed, run, upgrade_configs
from islr6.workbook.workers import for_each, label

STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def main(argv: Sequence[str] | None = None) -> int:
    """Carry out one command, and return the exit status."""
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A log shows progress as it happens, and survives a λ that its encoding lacks.
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    previous = {number: signal.getsignal(number) for number in STOP_SIGNALS}
    try:
        for number in STOP_SIGNALS:
            if previous[number] is not signal.SIG_IGN:  # as it is under nohup
                signal.signal(number, _interrupt)
        return arguments.command(arguments)
    except (UsageError, NotebookError, OSError) as error:
        print(f"islr6: {error}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt as interrupt:
        lines = ["islr6: Interrupted. Unfinished notebooks are as they were.", *interrupt.args]
        print(*lines, sep="\n    ", file=sys.stderr)
        return 130
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def _interrupt(*_: object) -> None:
    """Stop the command, and let no second Ctrl-C cut its cleaning up short."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _run(arguments: argparse.Namespace) -> int:
    paths = find.notebooks(arguments.paths)
    if arguments.set and len(paths) > 1:
        raise UsageError("--set changes one notebook. Name it: islr6 run NOTEBOOK --set NAME=VALUE")
    work = partial(run, settings=dict(arguments.set), keep=arguments.keep)
    failed = for_each(paths, work, Executed.save, arguments.jobs)
    if failed and arguments.set:
        names = ", ".join(dict(arguments.set))
        print(f"    The settings were not kept ({names}): give every --set again next time.")
    for config in upgrade_configs(set(paths).difference(failed)):
        print(f"Updated {label(config)}, so that JupyterLab leaves comments as comments.")
    return _sum_up(paths, failed, "ran")


def _check(arguments: argparse.Namespace) -> int:
    paths = find.notebooks(arguments.paths)
    return _sum_up(paths, for_each(paths, check, str, arguments.jobs), "passed")


def _export(arguments: argparse.Namespace) -> int:
    from islr6.workbook.export import Exported, export  # nbconvert is slow to load

    paths = find.notebooks(arguments.paths)
    return _sum_up(paths, for_each(paths, export, Exported.save, arguments.jobs), "exported")


def _init(arguments: argparse.Namespace) -> int:
    folder, source, settings = arguments.folder, init.bundled(), dict(arguments.set)
    if arguments.no_answers and not arguments.practice:
        raise UsageError("--no-answers is for a practice copy. Add --practice.")
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. Name a folder, new or existing.")
    only, practice, answers = arguments.only, arguments.practice, not arguments.no_answers
    paths = init.chosen(source, only, for_practice=practice)
    with init.with_settings(source, paths, settings, arguments.jobs) as source:
        made = init.contents(source, for_practice=practice, only=only, answers=answers)
    written, kept, withheld = init.write(made, folder)
    for name in kept:
        print(f"Kept your {name}")
    for name in withheld:
        print(f"Left out {name}: `islr6 run` makes it from your half of the pair")
    if settings and any(name.endswith(".ipynb") for name in kept + withheld):
        print("The notebooks that were kept do not have the new settings. Use a new folder.")
    print(f"Wrote {len(written)} of {len(made)} files to {folder}.")
    print("In that folder, `jupyter lab` opens the notebooks and `islr6 check` verifies them.")
    return 0


def _sum_up(paths: list[Path], failed: list[Path], verb: str) -> int:
    print(f"{len(paths) - len(failed)} of {len(paths)} notebook{'s' * (len(paths) > 1)} {verb}.")
    if failed:
        print(f"Failed: {', '.join(map(label, failed))}")
    return 1 if failed else 0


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
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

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
        help="a notebook (either file) or a folder; by default, the workbook that you are in",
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
        help="bring each .py and .ipynb in step, and execute it",
        description="Carry an edit in either file of a notebook to the other, execute the "
        "notebook, and store its outputs. If it fails, both files stay as they were.",
    )
    runner.add_argument(
        "--keep",
        choices=("py", "ipynb"),
        help="take the cells from this file; pasted pictures stay, and the other file is copied "
        "to a hidden folder first",
    )
    runner.set_defaults(command=_run)

    commands.add_parser(
        "check",
        parents=[notebooks],
        help="verify the stored outputs; writes nothing",
        description="Execute each notebook again, and fail if a number, table, figure or "
        "answer differs from the stored one, or if the .py and .ipynb differ. Writes nothing.",
    ).set_defaults(command=_check)

    exporter = commands.add_parser(
        "export",
        parents=[parallel],
        help="write a notebook as one HTML page to hand in",
        description="Write one HTML file beside the notebook, with your text, code, outputs and "
        "pictures, and without hints or model answers. It needs no network, and prints to PDF. "
        "The notebook is executed once more, only to see whether its outputs are stale.",
    )
    exporter.add_argument("paths", nargs="+", type=Path, metavar="NOTEBOOK", help="either file")
    exporter.set_defaults(command=_export)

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
        help="only the exercises and the Math 185 project, with hints, checks and a folded "
        "answer in place of each solution",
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
    copier.set_defaults(command=_init)
    return parser
