"""Reading a user's table: find the header, check the shape, and refuse what is not data."""

import io
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import median_high

import numpy as np
import pandas as pd

from islr6._core.inputs import check_choice, check_distinct, listed
from islr6.tables.columns import as_list, find_column
from islr6.tables.converting import PLAIN_GAPS, Column, convert, plain_columns
from islr6.tables.splitting import Rows, count_numbers, read_cells
from islr6.tables.summary_rows import refuse_summary_rows

HEAD = 500  # So many rows show where the header is, and which columns are plain numbers.


def read_table(
    file: str | Path,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
    missing: Collection[str | float] = (),
    labels: Collection[str] | Callable[[str], bool] = (),
    keep_rows: Collection[int] = (),
    row_numbers: bool = False,
) -> pd.DataFrame:
    """Read a text file or a spreadsheet, or say which cell prevents it and what to do.

    The `separator`, the `decimal` mark, the `header_row` (counting from 1) and the `sheet` are
    needed only where the file leaves them in doubt. `missing` lists further marks for a missing
    value, such as "?" or -999. `labels` lists columns to read as factors, whatever they hold, or
    is a function that picks them by name. `keep_rows` gives the numbers of rows that are
    observations although they look like totals.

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
    check_choice(decimal, "decimal", (None, ".", ","))
    if separator is not None and len(separator) != 1:
        raise ValueError(f"separator must be one character, such as ';', not {separator!r}.")
    missing, keep_rows = as_list(missing), as_list(keep_rows)
    path = Path(file).expanduser()
    try:
        rows, rest, separator = read_cells(path, separator, sheet, HEAD + (header_row or 0))
        if len(rows) < 2:
            problem = "has only one row" if rows else "is empty"
            raise ValueError(f"The file {problem}. It needs a header with rows of data below.")
        header_row = _find_header(rows) if header_row is None else header_row
        body = [number for number in rows if number > header_row]
        if header_row not in rows or not body:
            raise ValueError(f"Row {header_row} is no header above data. Pass another header_row=.")
        _require_rectangle(rows, header_row, body)
        grid = np.array([rows[number] for number in body], dtype=object).T
        pairs = zip(rows[header_row], grid, strict=False)
        found = [Column.of(str(name), cells, body) for name, cells in pairs]
        header = pd.DataFrame(columns=[column.name for column in found if column.name])
        check_distinct(header.columns, f"Row {header_row}")
        wanted = filter(labels, header) if callable(labels) else as_list(labels)
        labels = [str(find_column(header, name)) for name in wanted]
        if rest:
            found = _with_rest(found, rest, labels, decimal, separator)
            body, rest = found[0].rows, {}
        _refuse_second_table(found)
        columns = _by_name(found, header_row, {"", *map(str, missing)})
        index = pd.Index(body) if row_numbers else pd.RangeIndex(len(body))
        if row_names := columns.pop("", None):
            index = _row_names(row_names)
        frame = pd.DataFrame(convert(columns, labels, missing, decimal, separator)).set_axis(body)
        refuse_summary_rows(frame, index, keep_rows)
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None
    return frame.set_axis(index)


def _find_header(rows: Rows) -> int:
    """The first row that spans the table, unless it is a title above a fuller row of names."""
    filled = {n: len(row) - 1 - row[1:].count("") for n, row in islice(rows.items(), HEAD)}
    usual = median_high(filled.values())
    if usual == 0:
        raise ValueError(
            "Only one column was found. If there are more, pass separator=; if not, header_row=."
        )
    wide = [number for number in filled if 2 * filled[number] >= usual]
    header = wide[0]
    for number in wide[1:]:
        if count_numbers(rows[number]):
            if 2 * count_numbers(rows[header]) > count_numbers(rows[number]):
                _require_numbered_by_pandas(rows, header)
            return header
        if len({*rows[number][1:], ""}) > len({*rows[header][1:], ""}):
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


def _with_rest(
    columns: list[Column],
    rest: dict[int, str],
    labels: list[str],
    decimal: str | None,
    separator: str | None,
) -> list[Column]:
    """Add the lines that were left uncut. pandas cuts them, and reads any plain numbers."""
    plain, decimal = plain_columns([c for c in columns if c.name not in labels], decimal, separator)
    # The first NA among numbers must be seen by `convert`, since it settles NA among labels.
    known_na = any("NA" in column.values for column in columns if column.name in plain)
    gaps = [gap for gap in PLAIN_GAPS if known_na or gap != "NA"]
    table = pd.read_csv(
        io.BytesIO("".join(rest.values()).encode()),
        sep=separator,
        header=None,
        skipinitialspace=True,
        decimal=decimal or "\1",  # With no mark yet, it must read whole numbers only.
        dtype={j: object for j, column in enumerate(columns) if column.name not in plain},
        na_values={j: gaps for j, column in enumerate(columns) if column.name in plain},
        keep_default_na=False,
        low_memory=False,
    )
    rows, whole = [*columns[0].rows, *rest], []
    for j, column in enumerate(columns):
        if table[j].dtype.kind in "fi":
            whole.append(replace(column, rows=rows, rest=table[j].to_numpy(float)))
        else:
            later = map(str.strip, map(str, table[j].to_numpy(object, na_value="")))
            cells = np.array([*column.spread(column.values), *later], dtype=object)
            whole.append(Column.of(column.name, cells, rows))
    return whole


def _by_name(columns: list[Column], header: int, missing: set[str]) -> dict[str, Column]:
    """The columns by name, with "" for the row names."""
    named: dict[str, Column] = {}
    for position, column in enumerate((each.without(missing) for each in columns), 1):
        if not column.name and column.values and (named or _repeats_fractions(column)):
            raise ValueError(f"Column {position} has no name in row {header}. Name or delete it.")
        if column.name or column.values:
            named[column.name] = column
    return named


def _refuse_second_table(columns: list[Column]) -> None:
    """Two tables side by side have an empty column between them, and end in different rows."""
    ends = [column.last_row() if column.name else 0 for column in columns]
    for k, column in enumerate(columns):
        if column.name or not any(ends[:k]) or not any(ends[k:]):
            continue
        if (end := max(ends[k:])) != (usual := median_high(filter(None, ends[:k]))):
            right = [other.name for other in columns[k:] if other.name]
            raise ValueError(
                f"There seems to be a second table beside the first: {listed(right, most=3)} "
                f"end(s) in row {end}, and the columns before in row {usual}. Move it to another "
                "sheet or file. If it is all one table, delete the empty column."
            )


def _repeats_fractions(column: Column) -> bool:
    """Whether these are measurements, which the index must not swallow. Names do not repeat."""
    repeats = len(column.values) < len(column.rows)
    return repeats and count_numbers(column.values) > sum(str(v).isdecimal() for v in column.values)


def _row_names(column: Column) -> pd.Index:
    names = column.spread([str(value) for value in column.values], gap="").tolist()
    return pd.Index(list(map(int, names)) if all(map(str.isdecimal, names)) else names)
