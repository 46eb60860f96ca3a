"""What each command does with its arguments, and what it says."""

import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from islr6.workbook import find, init, migration
from islr6.workbook.check import check
from islr6.workbook.report import NotebookError, UsageError
from islr6.workbook.run import run
from islr6.workbook.workers import for_each, label


def carry_out(arguments: Namespace) -> int:
    """Do what the command line asks, and return the exit status."""
    commands = {"run": _run, "check": _check, "export": _export, "init": _init}
    try:
        return commands[arguments.command](arguments)
    except (UsageError, NotebookError, OSError) as error:
        print(f"islr6: {error}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1


def _run(arguments: Namespace) -> int:
    paths = find.notebooks(arguments.paths)
    if arguments.set and len(paths) > 1:
        raise UsageError("--set changes one notebook. Name it: islr6 run NOTEBOOK --set NAME=VALUE")
    work = partial(run, settings=dict(arguments.set), keep=arguments.keep)
    failed = for_each(paths, work, arguments.jobs)
    if failed and arguments.set:
        names = ", ".join(dict(arguments.set))
        print(f"    The settings were not kept ({names}): give every --set again next time.")
    for config in migration.upgrade_configs(set(paths).difference(failed)):
        print(f"Updated {label(config)}, so that JupyterLab saves a pair as `islr6 run` does.")
    return _sum_up(paths, failed, "ran")


def _check(arguments: Namespace) -> int:
    paths = find.notebooks(arguments.paths)
    failed = for_each(paths, check, arguments.jobs)
    print('"ok" means only that the outputs repeat, not that the answers are right.')
    return _sum_up(paths, failed, "passed")


def _export(arguments: Namespace) -> int:
    from islr6.workbook.export import export  # nbconvert is slow to load

    paths = find.notebooks(arguments.paths)
    return _sum_up(paths, for_each(paths, export, arguments.jobs), "exported")


def _init(arguments: Namespace) -> int:
    folder, practice, answers = arguments.folder, arguments.practice, not arguments.no_answers
    if not (answers or practice):
        raise UsageError("--no-answers is for a practice copy. Add --practice.")
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. Name a folder, new or existing.")
    copy = init.chosen(arguments.only, for_practice=practice)
    if arguments.set:
        init.run_with(dict(arguments.set), copy, arguments.jobs)
    # A copy that is paired stays so.
    is_copy = (folder / find.CONFIG).exists()
    paired = arguments.paired or (is_copy and find.is_paired(folder / init.START))
    made = init.contents(copy, for_practice=practice, answers=answers, paired=paired)
    skipped = list(init.write(made, folder))
    print(*skipped, f"Wrote {len(made) - len(skipped)} of {len(made)} files to {folder}.", sep="\n")
    if arguments.set and any(".ipynb" in line for line in skipped):
        print("The notebooks that were kept do not have the new settings. Use a new folder.")
    print("In that folder, `jupyter lab` opens the notebooks and `islr6 check` verifies them.")
    return 0


def _sum_up(paths: list[Path], failed: list[Path], verb: str) -> int:
    print(f"{len(paths) - len(failed)} of {len(paths)} notebook{'s' * (len(paths) > 1)} {verb}.")
    if failed:
        print(f"Failed: {', '.join(map(label, failed))}")
    return 1 if failed else 0
