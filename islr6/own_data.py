"""The bookkeeping of the notebook your_own_data, from a user's file to predictions beside it."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from islr6 import show
from islr6._core.inputs import Integers, Table, check_choice, check_count, listed
from islr6._core.problem import Problem
from islr6._core.tolerances import TIE
from islr6.comparison import METHODS, PathCV
from islr6.path import Model
from islr6.r import Stream
from islr6.screening import Screened, screen
from islr6.selection_criteria import optimum
from islr6.subsets import forward
from islr6.tables.columns import as_list, find_column, folded, plain_label
from islr6.tables.datasets import load
from islr6.tables.design_matrix import design, design_new_rows
from islr6.tables.reading import read_table

MEAN = "The mean alone"
FEWEST_ROWS = 10
OPTION = re.compile(r"\b(missing|labels|keep|keep_rows|separator|decimal|header_row|sheet)=")


@dataclass(frozen=True, repr=False, eq=False)
class Study:
    """A user's table, ready for the methods.

    Attributes:
        table: All that was read.
        screened: The usable part, and the reason for each row and column left out.
        X, y: The usable part as predictors and response.
        options: The options of `read_table` that a file of new rows shares.
    """

    table: pd.DataFrame
    screened: Screened
    X: pd.DataFrame
    y: pd.Series
    options: dict[str, Any]

    def account(self) -> str:
        """Markdown that says what was used, what was left out and why, and what to check."""
        usable, rows, columns = self.screened
        parts = [
            f"The table has {len(self.table):,} rows and {self.table.shape[1]:,} columns. We use "
            f"{len(usable):,} rows, and predict {show.code(self.y.name)} from "
            f"{show.count(usable.shape[1] - 1, 'column')}, which we code as "
            f"{show.count(self.X.shape[1], 'predictor')}.",
            _left_out(columns, "column"),
            _left_out(rows, "row"),
        ]
        if repeated := usable.duplicated().sum():
            copies = self._originals.max() + 1 < len(usable)
            parts.append(
                f"**{show.count(repeated, 'repeated row')}.** "
                + (
                    "All copies of a row go in one fold, so that no model is tested on a row that "
                    "it has seen. If they are there by mistake, delete them from the file."
                    if copies
                    else "With so few different values, chance alone would repeat about as many, "
                    "so we treat them as separate observations."
                )
            )
        for name, doubt in self.screened.doubts.items():
            parts.append(f"**Check** {show.code(name)}. {doubt}")
        return "\n\n".join(parts)

    def summary(self) -> pd.DataFrame:
        """Each usable column's range or levels, with the response first."""
        usable = self.screened.frame
        names = pd.Index([self.y.name, *usable.columns.drop(self.y.name)], name="Column")
        return pd.DataFrame([_describe(usable[name]) for name in names], names)

    def choose(self, errors: pd.DataFrame, wanted: str | None = None) -> str:
        """The method with the lowest error if it leads the mean by over one SE, or else the mean.

        `errors` has a column of squared errors for each method, with rows' positions for its index.
        """
        if wanted is not None:
            if wanted not in errors:
                raise ValueError(f"METHOD cannot be {wanted!r}, which was skipped. Choose another.")
            return wanted
        best = optimum(errors.mean())
        # Copies of a row are one piece of evidence.
        lead = (errors[MEAN] - errors[best]).groupby(self._originals[errors.index]).sum()
        return best if lead.mean() > lead.sem() + TIE * errors[MEAN].mean() else MEAN

    def vif(self, predictors: list[str]) -> pd.Series:
        """Their variance inflation factors, largest first. An exact overlap gives infinity."""
        if len(predictors) < 2:
            return pd.Series(dtype=float)
        vif = Problem.of(self.X[predictors], self.y).vif()
        return vif.sort_values(ascending=False, kind="stable", key=lambda each: each.round(6))

    @cached_property
    def _originals(self) -> Integers:
        return originals(self.X, self.y)

    def new_rows(self, file: str | Path | None, **options: Any) -> pd.DataFrame:
        """The rows of `file` or, without one, the table's rows that have no response."""
        if file is None:
            return self.table[self.table[self.y.name].isna()]
        inputs = self.screened.frame.columns.drop(self.y.name)
        text = self.table.select_dtypes(exclude=["number", "bool"]).columns
        usual = self.options | {"header_row": 1 if len(inputs) == 1 else None}
        with _naming_settings('the key "{name}" of NEW_OPTIONS'):
            new = _read(file, [*text, *as_list(options.pop("labels", ()))], **usual | options)
        try:
            return new.rename(columns={find_column(new, name): name for name in inputs})
        except ValueError as error:
            raise ValueError(f"NEW_FILE lacks a predictor. {error} Add it, or DROP it.") from None

    def predict(self, model: Model, new: pd.DataFrame) -> pd.DataFrame:
        """`new` with a `Prediction` for each row, or a gap, and a `Note` where one is needed."""
        usable, faults = self.screened.frame, {}
        for name, known in usable.drop(columns=self.y.name).items():
            absent = (new[name].isna() | new[name].isin([np.inf, -np.inf])).to_numpy(bool)
            faults[f"no value for {name}"] = absent
            if known.dtype.kind not in "fiu":
                levels = set(map(plain_label, known.unique()))
                met = np.array([plain_label(label) in levels for label in new[name]], bool)
                faults[f"a new level of {name}"] = ~absent & ~met
        reasons, found = np.array(list(faults)), np.column_stack(list(faults.values()))
        notes = np.array(["; ".join(reasons[row]) for row in found], dtype=object)
        ready, values = ~found.any(axis=1), np.full(len(new), np.nan)
        if ready.any():
            X = design_new_rows(new[ready], usable, self.y.name)
            values[ready] = model.predict(X)
            beyond = (X.lt(self.X.min()) | X.gt(self.X.max()))[model.predictors]
            notes[ready] = [
                f"beyond the data in {listed(beyond.columns[row], most=3, quote=False)}" * any(row)
                for row in beyond.to_numpy(bool).tolist()
            ]
        own = new.rename(columns={name: f"{name} (as given)" for name in ("Prediction", "Note")})
        return own.assign(Prediction=values, Note=notes)


def prepare(
    file: str | Path | None,
    response: str,
    *,
    drop: Collection[str] = (),
    keep: Collection[str] = (),
    labels: Collection[str] = (),
    **options: Any,
) -> Study:
    """Read, screen and code a file, or `Hitters` if there is none. `options` go to `read_table`.

    >>> prepare(None, "salary", drop="Errors").X.shape
    (263, 18)
    """
    labels = as_list(labels)
    drop = [name for name in as_list(drop) if folded(name) != folded(response)]
    with _naming_settings("the parameter {NAME}"):
        # Whatever a dropped column holds, it must not stop the reading.
        table = load("Hitters") if file is None else _read(file, [*labels, *drop], **options)
        table = table.astype({find_column(table, name): "category" for name in labels})
        dropped = list(dict.fromkeys(find_column(table, name) for name in drop))
        usable, rows, columns = screen(table.drop(columns=dropped), response, keep)
    X, y = design(usable, response)
    if len(np.unique(originals(X, y))) < FEWEST_ROWS:
        raise ValueError(
            f"Comparing methods takes at least {FEWEST_ROWS} complete rows, and the table has "
            f"{len(usable.drop_duplicates())} different ones. Add rows"
            + (", or name columns with missing values in DROP." if len(rows) else ".")
        )
    if y.nunique() == 1:
        raise ValueError(f"{y.name!r} is the same in every usable row. Choose another RESPONSE.")
    if y.isin([0, 1]).all():
        raise ValueError(
            f"{y.name!r} holds only 0 and 1. To predict it is a job for classification, such as "
            "the logistic regression of chapter 4. Choose a RESPONSE that measures an amount."
        )
    columns = pd.concat([pd.Series("named in DROP", dropped, dtype=object), columns])
    shared = {k: v for k, v in options.items() if k in ("decimal", "missing", "separator")}
    return Study(table, Screened(usable, rows, columns), X, y, shared)


def contestants(cv: Any, best_subset: bool = True, wanted: str | None = None) -> dict[str, PathCV]:
    """The mean alone and each of `METHODS`, tuned on the folds `cv`. `wanted` must be one."""
    methods = {MEAN: _mean_alone, **METHODS}
    check_choice(wanted, "METHOD", (None, *methods))
    if not best_subset and wanted != "Best subset":
        del methods["Best subset"]
    return {name: PathCV(method, cv) for name, method in methods.items()}


@dataclass(frozen=True)
class CopiesTogether:
    """A scikit-learn splitter that deals the rows into folds, with all copies of a row in one.

    Where no row is a copy, the folds are those of `Stream(seed).folds`, once for each repeat.

    >>> CopiesTogether(2).labels([[1.5], [2.5], [1.5], [4.5], [3.5]], [7, 8, 7, 9, 6])
    array([[0, 0, 0, 1, 1]])
    """

    n_folds: int = 10
    repeats: int = 1
    seed: int = 1

    def labels(self, X: Table, y: Table) -> Integers:
        """Each row's fold, with a row of labels for each repeat."""
        check_count(self.repeats, "repeats", least=1)
        group, stream = originals(X, y), Stream(self.seed)
        n = group.max() + 1
        return np.array([stream.folds(n, min(self.n_folds, n))[group] for _ in range(self.repeats)])

    def split(self, X: Table, y: Table, groups: None = None) -> Iterator[tuple[Integers, Integers]]:
        for labels in self.labels(X, y):
            for fold in np.unique(labels):
                yield np.flatnonzero(labels != fold), np.flatnonzero(labels == fold)

    def get_n_splits(self, *_: Any) -> int:
        return self.n_folds * self.repeats


def originals(X: Table, y: Table) -> Integers:
    """Number the rows so that copies share a number, unless chance would make as many copies."""
    rows = np.column_stack([X, y]).astype(float) + 0.0  # The sum turns -0 into 0.
    group = pd.factorize(np.array([row.tobytes() for row in rows], dtype=object))[0]
    if repeated := len(rows) - group.max() - 1:
        shuffled = np.random.default_rng(0).permuted(rows, axis=0)
        if len(rows) - len({row.tobytes() for row in shuffled}) >= 0.9 * repeated > FEWEST_ROWS:
            return np.arange(len(rows))
    return group


def _mean_alone(X: Table, y: Table) -> Model:
    return forward(X, y, max_size=0).at(0)


def _read(file: str | Path, labels: list[str], **options: Any) -> pd.DataFrame:
    """Look beside the notebook, and then in the folder above, where JupyterLab puts an upload."""
    path = Path(str(file)).expanduser()
    if not path.exists() and (Path.cwd().parent / path).exists():
        path = Path.cwd().parent / path
    if options.get("sheet") is not None:
        options["sheet"] = str(options["sheet"])  # It may be a year, typed without quotes.
    names = set(map(folded, labels))
    return read_table(path, labels=lambda name: folded(name) in names, row_numbers=True, **options)


@contextmanager
def _naming_settings(place: str) -> Iterator[None]:
    """Pass on a refusal. If it names options, say where the notebook takes them."""
    try:
        yield
    except ValueError as error:
        names = dict.fromkeys(OPTION.findall(str(error)))
        places = [f"{name}= is {place.format(name=name, NAME=name.upper())}" for name in names]
        hint = f"\nIn this notebook, {show.join(places)}." if places else ""
        raise ValueError(f"{error}{hint}") from None


def _left_out(reasons: pd.Series, noun: str) -> str:
    """List what was left out by reason, in full unless that would fill the page."""
    if reasons.empty:
        return f"No {noun} is left out."
    groups = sorted(reasons.groupby(reasons.to_numpy()), key=lambda group: -len(group[1]))
    most, most_reasons = (40, 40) if len(reasons) <= 40 else (5, 25)
    lines = [f"**{show.count(len(reasons), noun)} left out.**"]
    for reason, group in groups[:most_reasons]:
        rest = [f"{len(group) - most:,} more"] if len(group) > most else []
        members = show.join([*map(show.code, group.index[:most]), *rest])
        lines.append(f"- {show.code(reason)} ({show.count(len(group), noun)}): {members}")
    if len(reasons) > most:
        lines.append(f"`study.screened.{noun}s` lists every one, with its reason.")
    return "\n\n".join(lines)


def _describe(column: pd.Series) -> dict:
    if column.dtype.kind in "fiu":
        return {"Lowest": column.min(), "Median": column.median(), "Highest": column.max()}
    counts = column.value_counts(sort=False).sort_index().loc[lambda count: count > 0]
    levels = [f"{level} ({count:,})" for level, count in counts.head(8).items()]
    return {"Levels (rows)": ", ".join(levels) + f" and {len(counts) - 8} more" * (len(counts) > 8)}
