"""From columns of cells to numbers, true/false values and text."""

import math
import re
from collections.abc import Collection

import pandas as pd

from islr6.columns import holds_dates, holds_numbers, sorted_as_r
from islr6.tables.cells import Cell

Column = dict[int, Cell]  # By row number, without the empty cells.

NO_NUMBER = {"na", "nan", "n/a", "#n/a", "null"}  # Missing among numbers; labels among text.
OTHER_MARK = {".": ",", ",": "."}
NUMBER = {
    mark: re.compile(
        rf"[-+−]?(inf|(?=[{mark}]?\d)(\d*|[1-9]\d?\d?([{other}'’\s]\d{{3}})+)"
        rf"([{mark}]\d*)?(e[-+]?\d+)?)",
        re.IGNORECASE,
    )
    for mark, other in OTHER_MARK.items()
}


def convert(
    columns: dict[str, Column], labels: Collection[str], decimal: str | None, separator: str | None
) -> dict[str, pd.Series]:
    """Give each column its type, or refuse and name the cell that stands in the way."""
    converted, numeric = {}, {}
    for name, column in columns.items():
        known = {row: cell for row, cell in column.items() if str(cell).lower() not in NO_NUMBER}
        text = pd.Series(column, dtype=object).map(str)
        if name in labels:
            levels = sorted_as_r(list(text.unique()))
            if all(level.isdecimal() for level in levels):
                levels.sort(key=int)
            converted[name] = text.astype(pd.CategoricalDtype(levels))
        elif known and all(str(cell).lower() in ("true", "false") for cell in known.values()):
            converted[name] = (text[list(known)].str.lower() == "true").astype("boolean")
        elif not known or holds_numbers(text[list(known)]) and not holds_dates(text[list(known)]):
            numeric[name] = known
        else:
            converted[name] = text
    decimal = decimal or _find_decimal(numeric, separator)
    return converted | {name: _numbers(name, column, decimal) for name, column in numeric.items()}


def _find_decimal(columns: dict[str, Column], separator: str | None) -> str:
    """The file's one decimal mark, as shown by numbers that can be read in only one way."""
    first: dict[tuple[str, ...], str] = {}
    for name, column in columns.items():
        for row, cell in column.items():
            if isinstance(cell, str) and ("." in cell or "," in cell):
                marks = tuple(mark for mark in ".," if NUMBER[mark].fullmatch(cell))
                if len(marks) == 2 and separator == "," and "." in cell:
                    marks = (".",)  # The convention of comma-separated files.
                if marks not in first:
                    first[marks] = f"{cell!r} in row {row}, column {name!r}"
    point, comma, either = first.get((".",)), first.get((",",)), first.get((".", ","))
    if point and comma:
        raise ValueError(
            f"The file mixes decimal points ({point}) with decimal commas ({comma}). Use one "
            "kind. If a column holds codes, name it in labels=[...]."
        )
    if either and not (point or comma):
        raise ValueError(
            f"{either} can be read two ways, as a decimal or as thousands. "
            "Give the file's decimal mark: decimal='.' or decimal=','."
        )
    return "," if comma else "."


def _numbers(name: str, column: Column, decimal: str) -> pd.Series:
    values: dict[int, float] = {}
    plain = str.maketrans({"−": "-", decimal: "."} | dict.fromkeys(OTHER_MARK[decimal] + "'’", ""))
    for row, cell in column.items():
        if isinstance(cell, str) and not NUMBER[decimal].fullmatch(cell):
            raise ValueError(
                f"Row {row}, column {name!r} holds {cell!r} where a number such as 1{decimal}5 "
                + _remedy(name, cell, is_first=not values)
            )
        values[row] = float(
            "".join(cell.translate(plain).split()) if isinstance(cell, str) else cell
        )
    whole = values and all(math.fabs(v) < 2**53 and v.is_integer() for v in values.values())
    return pd.Series(values, dtype="int64" if whole else float)


def _remedy(name: str, cell: str, is_first: bool) -> str:
    remedy = "belongs. Write plain numbers, without units or signs such as $ and %."
    if not re.search(r"\d", cell):
        remedy = f"belongs. Correct it, or pass missing=[{cell!r}] if it marks a missing value."
    if is_first:
        remedy += " Delete a row of units; if this row is the header, pass header_row=."
    return f"{remedy} If the column holds labels, pass labels=[{name!r}]."
