"""Reading a user's table: find the header, check the shape, and refuse what is not data."""

import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from statistics import median_high

import numpy as np
import pandas as pd

from islr6._core.inputs import listed
from islr6.columns import find_column
from islr6.tables.cells import Rows, count_numbers, read_cells
from islr6.tables.values import Column, convert

TOTAL = re.compile(r"(grand |sub-?)?(totals?|totale|totaal|sum|summe|suma|gesamt)\s?:?", re.I)
AVERAGE = re.compile(r"(mean|average|avg|median|mittelwert|moyenne)\s?:?", re.I)


def read_table(
    file: str | Path,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
    missing: Collection[str] = (),
    labels: Collection[str] = (),
    row_numbers: bool = False,
) -> pd.DataFrame:
    """Read a CSV, TSV or Excel (.xlsx) file, or say which cell prevents it and what to do.

    The `separator`, the `decimal` mark, the `header_row` (counting from 1) and the Excel `sheet`
    are needed only where the file leaves them in doubt. `missing` lists further marks for a
    missing value, such as "?". `labels` lists columns to read as factors, whatever they hold.
    An unnamed first column becomes the index. Without one, rows count from 0 or, with
    `row_numbers`, have the numbers that an editor or a spreadsheet shows.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     file = Path(folder, "trees.csv")
    ...     _ = file.write_text("Our trees\\n;Height;Age\\nOak;21,5;80\\nElm;?;45\\n")
    ...     read_table(file, missing=["?"])
         Height  Age
    Oak    21.5   80
    Elm     NaN   45
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if separator is not None and len(separator) != 1:
        raise ValueError(f"separator must be one character, such as ';', not {separator!r}.")
    missing, labels = ([each] if isinstance(each, str) else each for each in (missing, labels))
    path = Path(file).expanduser()
    try:
        rows, separator = read_cells(path, separator, sheet)
        if len(rows) < 2:
            problem = "has only one row" if rows else "is empty"
            raise ValueError(f"The file {problem}. It needs a header with rows of data below.")
        header_row = _find_header(rows) if header_row is None else header_row
        body = [number for number in rows if number > header_row]
        if header_row not in rows or not body:
            raise ValueError(f"Row {header_row} is no header above data. Pass another header_row=.")
        _require_rectangle(rows, header_row, body)
        columns = _columns(rows, header_row, body, {"", *map(str, missing)})
        labels = [str(find_column(pd.DataFrame(columns=list(columns)), name)) for name in labels]
        _refuse_labelled_total({k: v for k, v in columns.items() if k not in labels}, body)
        unnamed = pd.Index(body) if row_numbers else pd.RangeIndex(len(body))
        row_names = _row_names(columns.pop(""), body) if "" in columns else unnamed
        frame = pd.DataFrame(convert(columns, labels, decimal, separator), body, list(columns))
        _refuse_sums(frame)
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None
    return frame.set_axis(row_names)


def _find_header(rows: Rows) -> int:
    """The first row that spans the table, unless it is a title above a fuller row of names."""
    filled = {number: sum(cell != "" for cell in row[1:]) for number, row in rows.items()}
    usual = median_high(filled.values())
    if usual == 0:
        raise ValueError(
            "Only one column was found. If there are more, pass separator=; if not, header_row=."
        )
    wide = [number for number in rows if 2 * filled[number] >= usual]
    header = wide[0]
    for number in wide[1:]:
        if count_numbers(rows[number]):
            if 2 * count_numbers(rows[header]) > count_numbers(rows[number]):
                _require_numbered_by_pandas(rows, header)
            return header
        if filled[number] > filled[header]:
            header = number
    return wide[0]  # All text, so nothing tells a title from a header.


def _require_numbered_by_pandas(rows: Rows, header: int) -> None:
    names = [str(name) for name in rows[header]]
    if names != ["", *map(str, range(len(names) - 1))]:
        raise ValueError(
            f"Row {header} holds numbers where the header should be. Add a row of column names, "
            f"or give its number: header_row={header} if these are the names."
        )


def _require_rectangle(rows: Rows, header: int, body: list[int]) -> None:
    width = len(rows[header])
    widths = {len(rows[number]) for number in body}
    shared = min(width, *widths)
    if len(widths) == 1 and not any(any(rows[number][shared:]) for number in [header, *body]):
        return  # At most, the header or every row ends with a spare separator.
    ragged = next(number for number in body if len(rows[number]) != width)
    raise ValueError(
        f"Row {ragged} has {len(rows[ragged])} cell(s); the header in row {header} has {width}. "
        "Give each row a cell for every column, quote text that holds the separator, and delete "
        "any notes. If the file was cut wrongly, pass separator= or header_row=."
    )


def _columns(rows: Rows, header: int, body: list[int], missing: set[str]) -> dict[str, Column]:
    """The columns by name, with "" for the row names."""
    named: list[tuple[str, Column]] = []
    table = zip(rows[header], *(rows[number] for number in body), strict=False)
    for position, (name, *cells) in enumerate(table, 1):
        column = {n: cell for n, cell in zip(body, cells, strict=True) if str(cell) not in missing}
        if name == "" and column and (named or _are_measurements(column)):
            raise ValueError(f"Column {position} has no name in row {header}. Name or delete it.")
        if name != "" or column:
            named.append((str(name), column))
    if repeated := [name for name, count in Counter(n for n, _ in named).items() if count > 1]:
        raise ValueError(
            f"Row {header} has duplicate column names: {listed(repeated)}. Rename them."
        )
    return dict(named)


def _are_measurements(column: Column) -> bool:
    """Whether these are fractions or negative numbers, which the index must not swallow."""
    cells = list(column.values())
    numbers = count_numbers(cells)
    return 2 * numbers > max(len(cells), 2 * sum(str(cell).isdecimal() for cell in cells))


def _row_names(column: Column, body: list[int]) -> pd.Index:
    names = [str(column.get(number, "")) for number in body]
    return pd.Index(list(map(int, names)) if all(map(str.isdecimal, names)) else names)


def _refuse_labelled_total(columns: dict[str, Column], body: list[int]) -> None:
    for name, column in columns.items():
        for row, cell in column.items():
            if isinstance(cell, str) and (
                TOTAL.fullmatch(cell)
                # "Average" is also a common level, so it counts only once and at the foot.
                or (
                    row == body[-1]
                    and AVERAGE.fullmatch(cell)
                    and [*column.values()].count(cell) == 1
                )
            ):
                raise ValueError(
                    f"Row {row} looks like a total or summary: column {name!r} holds {cell!r}. "
                    f"Delete that row, or pass labels=[{name!r}] if it is an ordinary label."
                )


def _refuse_sums(frame: pd.DataFrame) -> None:
    """Catch a total in the first or last row by its arithmetic, whatever its label."""
    numbers = frame.select_dtypes("number")
    # With few values, or with both signs, one could equal the sum of the rest by chance.
    numbers = numbers.loc[:, ((numbers > 0).sum() > 4) & (numbers.min() >= 0)]
    for row in (frame.index[-1], frame.index[0]):
        cells = numbers.loc[row].dropna()
        sums = cells.index[np.isclose(2 * cells, numbers[cells.index].sum(), rtol=1e-4, atol=0)]
        if len(sums) and 2 * len(sums) >= len(cells):
            raise ValueError(
                f"Row {row} looks like a total: in {listed(sums, most=3)} it is the sum of the "
                "other rows. Delete it or, if it is data, move it between two other rows."
            )
