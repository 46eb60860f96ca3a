"""From columns of cells to numbers, true/false values and labels."""

import re
import unicodedata
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from islr6.tables.columns import (
    CURRENCY,
    DASHES,
    FEW_LABELS,
    NUMBER_LIKE,
    are_dates,
    holds_numbers,
    names_rows,
    plain_label,
    sorted_as_r,
)
from islr6.tables.splitting import Cell

# A spreadsheet's error in any language, or a database's or a program's word for no value.
NO_VALUE = re.compile(
    r"#(N[ADVB]|[^\W\d]/[^\W\d]|[¡¿]?[^\W\d][\w/ ]*[!?]|#{2,})|Err:\d+"
    r"|[<(]?(NULL|null|NaN|nan)[>)]?|<NA>|\\N"
)
NO_NUMBER = re.compile(r"n/?a|nan|null", re.IGNORECASE)  # Among labels, NA may be Namibia.
UNIT = re.compile(rf"[A-Z]{{0,2}}[{CURRENCY}]|%")
PLAIN = re.compile(r"-?\d*[.,]?\d*([eE][-+]?\d+)?(?<=[\d.])")
PLAIN_GAPS = ["", "NA", "NaN", "nan", "#N/A"]
OTHER_MARK = {".": ",", ",": "."}
NUMBER = {
    mark: re.compile(
        rf"[-+]?(inf|infinity|(?=[{mark}]?\d)(\d*|[1-9]\d?\d?(,\d\d)*([{other}'’\s]\d{{3}})+)"
        rf"([{mark}]\d*)?(e[-+]?\d+)?)",
        re.IGNORECASE,
    )
    for mark, other in OTHER_MARK.items()
}
# 12.5 and 37.1 have one shape, 99.9, so a column has few to check. \1 stands for a leading zero.
SHAPE = str.maketrans("0123456789\1", "99999999990")


@dataclass(frozen=True)
class Column:
    """A column's distinct `values`, and in `codes` each row's place among them, or -1 for a gap.

    In a long column of plain numbers these cover only the first rows, and `rest` holds the others.
    """

    name: str
    values: list[Cell]
    codes: np.ndarray
    rows: list[int]
    rest: np.ndarray = field(default_factory=lambda: np.empty(0))

    @classmethod
    def of(cls, name: str, cells: np.ndarray, rows: list[int]) -> "Column":
        codes, values = pd.factorize(cells)
        return cls(name, values.tolist(), codes, rows)

    def without(self, marks: Collection[Cell]) -> "Column":
        if set(marks).isdisjoint(self.values):
            return self
        kept = np.array([None if value in marks else value for value in self.values], object)
        places, values = pd.factorize(kept)
        return replace(self, values=values.tolist(), codes=self.spread(places, gap=-1, dtype=int))

    def spread(self, values: Any, gap: Any = np.nan, dtype: type = object) -> np.ndarray:
        """An array by row, from something for each distinct value."""
        return np.append(np.asarray(values, dtype), np.array([gap], dtype))[self.codes]

    def row(self, value: Cell) -> int:
        return self.rows[np.argmax(self.codes == self.values.index(value))]

    def last_row(self) -> int:
        filled = np.append(self.without({""}).codes >= 0, ~np.isnan(self.rest))
        return self.rows[filled.nonzero()[0][-1]] if filled.any() else 0

    @cached_property
    def text(self) -> str:
        """The values that are text, joined so that one call can work on them all."""
        return "\0".join([value for value in self.values if isinstance(value, str)])

    @cached_property
    def shapes(self) -> set[str]:
        return _shapes(self.text)

    def matching(self, pattern: re.Pattern) -> set[Cell]:
        if not any(map(pattern.fullmatch, self.shapes)):
            return set()
        return set(filter(pattern.fullmatch, self.text.split("\0")))


def convert(
    columns: dict[str, Column],
    labels: Collection[str],
    missing: Collection[Cell],
    decimal: str | None,
    separator: str | None,
) -> dict[str, pd.Series]:
    """Give each column its type, or refuse and name the cell that stands in the way."""
    converted, numeric, text, gaps = {}, {}, {}, set()
    for name, column in columns.items():
        column = column.without(column.matching(NO_VALUE))
        known = column.without(marks := column.matching(NO_NUMBER))
        if name in labels or (_are_codes(known) and not are_dates(known.values)):
            converted[name] = _factor(_labels(column if name in labels else known, missing))
        elif known.values and all(str(cell).lower() in ("true", "false") for cell in known.values):
            truths = [str(cell).lower() == "true" for cell in known.values]
            converted[name] = pd.Series(known.spread(truths), dtype="boolean")
        elif are_dates(known.values):
            converted[name] = _labels(known, missing)
        elif all(map(NUMBER_LIKE.fullmatch, known.shapes)) or holds_numbers(
            _labels(known, missing), units=len(known.values) > FEW_LABELS
        ):
            numeric[name] = Numbers(known)
            gaps |= marks if known.values else set()
        else:
            text[name] = column
    for name, column in text.items():  # What marks a missing number marks a missing label too.
        converted[name] = _labels(column.without(gaps), missing)
        _require_one_spelling(converted[name], column)
    decimal = decimal or _find_decimal(numeric.values(), separator) or "."
    converted |= {name: numbers.read(decimal, missing) for name, numbers in numeric.items()}
    return {name: converted[name] for name in columns}


def plain_columns(
    columns: list[Column], decimal: str | None, separator: str | None
) -> tuple[set[str], str | None]:
    """The columns that pandas reads as `convert` would, and the decimal mark if they show it."""
    plain = [
        known
        for known in (column.without(PLAIN_GAPS) for column in columns)
        if known.name and known.values and all(map(PLAIN.fullmatch, known.shapes))
        if not (_are_codes(known) or are_dates(known.values))
    ]
    with suppress(ValueError):  # The later rows may settle it.
        decimal = decimal or _find_decimal([Numbers(column) for column in plain], separator)
    return {column.name for column in plain}, decimal


def _shapes(text: str) -> set[str]:
    marked = f"\0{text}".replace("\0" + "0", "\0\1").replace("-0", "-\1")
    return set(marked.translate(SHAPE).split("\0")) - {""}


def _are_codes(column: Column) -> bool:
    """Whether these are digits of one length with leading zeros, and not just months or hours."""
    padded = [shape for shape in column.shapes if re.fullmatch(r"0\d+", shape)]
    if not padded or not all(map(str.isdecimal, column.shapes)):
        return False
    width = max(map(len, padded))
    as_wide = sum(len(str(value)) >= width for value in column.values)
    all_differ = len(column.values) == len(column.rows) > 31
    return 2 * as_wide > len(column.values) and (width > 2 or all_differ)


def _labels(column: Column, missing: Collection[Cell]) -> pd.Series:
    marks = set(map(plain_label, missing))
    labels = [np.nan if label in marks else label for label in map(plain_label, column.values)]
    return pd.Series(column.spread(labels))


def _factor(labels: pd.Series) -> pd.Series:
    levels = sorted_as_r(list(labels.dropna().unique()))
    if all(level.isdecimal() for level in levels):
        levels.sort(key=int)
    return labels.astype(pd.CategoricalDtype(levels))


def _require_one_spelling(labels: pd.Series, column: Column) -> None:
    """Refuse levels that differ only in capitals, accents, spacing or a closing full stop."""
    if names_rows(labels):
        return
    first: dict[str, str] = {}
    for label in labels.value_counts().index:
        letters = unicodedata.normalize("NFKD", label).casefold()
        key = re.sub(r"[\u0300-\u036f\u200b]|(?<=[^\W\d])([-_ ](?=[^\W\d])|\.$)", "", letters)
        if (usual := first.setdefault(key, label)) != label:
            raise ValueError(
                f"Row {column.rows[(labels == label).argmax()]}, column {column.name!r} holds "
                f"{label!r}, and other rows hold {usual!r}. Spell them alike or, if they are "
                f"different levels, pass labels=[{column.name!r}]."
            )


class Numbers:
    """A column that should hold numbers, with at most one currency or per cent sign down it."""

    def __init__(self, column: Column) -> None:
        self.column = column
        units = {unit for shape in column.shapes for unit in UNIT.findall(shape)}
        self.unit = units.pop() if len(units) == 1 else ""
        if self.unit == "%" and not all("%" in str(value) for value in column.values):
            self.unit = ""  # Beside 7%, a bare 5 could be 5% or 500%.
        self.text = self.bare(column.text)
        self.shapes = column.shapes if self.text == column.text else _shapes(self.text)

    def bare(self, text: str) -> str:
        if self.unit:
            text = re.sub(rf"\s*{re.escape(self.unit)}\s*", "", text)
            text = re.sub(r"\(([^\0]+)\)", r"-\1", text)  # As accountants write a loss.
        return text if text.isascii() else re.sub(f"[{DASHES}]", "-", text)

    def first(self, test: Callable[[str], Any]) -> str:
        cells = self.column.text.split("\0")
        return next(cell for cell in cells if test(self.bare(cell)))

    def read(self, decimal: str, missing: Collection[Cell]) -> pd.Series:
        column = self.column
        if not all(map(NUMBER[decimal].fullmatch, self.shapes)) or self.unit in column.values:
            raise ValueError(self._refusal(decimal))
        plain = re.sub(rf"[{OTHER_MARK[decimal]}'’\s]", "", self.text).replace(decimal, ".")
        texts = iter(plain.split("\0"))  # The other values are a spreadsheet's own numbers.
        values = [float(next(texts)) if isinstance(each, str) else each for each in column.values]
        numbers = np.append(column.spread(values, dtype=float), column.rest)
        marks = [str(mark).replace(",", ".") for mark in missing]
        codes = [float(mark) for mark in marks if re.fullmatch(r"-?\d+\.?\d*", mark)]
        numbers[np.isin(numbers, codes)] = np.nan
        numbers /= 100 if self.unit == "%" else 1
        whole = np.all((abs(numbers) < 2**53) & (numbers == numbers.round()))
        return pd.Series(numbers, dtype="int64" if whole else float)

    def _refusal(self, decimal: str) -> str:
        column, cell = self.column, self.first(lambda cell: not NUMBER[decimal].fullmatch(cell))
        remedy = "Write plain numbers, all in one unit, and put the unit in the column's name."
        if not re.search(r"\d", cell):
            remedy = f"Correct it, or pass missing=[{cell!r}] if it marks a missing value."
        if cell == column.values[0]:
            remedy += " Delete a row of units; if this row is the header, pass header_row=."
        return (
            f"Row {column.row(cell)}, column {column.name!r} holds {cell!r} where a number such as "
            f"1{decimal}5 belongs. {remedy} If the column holds labels, pass "
            f"labels=[{column.name!r}]."
        )


def _find_decimal(columns: Collection[Numbers], separator: str | None) -> str | None:
    """The file's one decimal mark, as shown by numbers that can be read in only one way."""
    shown: dict[str, Numbers] = {}
    for numbers in columns:
        found = {_marks(shape, numbers, separator) for shape in numbers.shapes}
        # 15.03 may be a day, and so says nothing about what 1.250 means in another column.
        if numbers.shapes <= {"9.9", "9.99", "99.9", "99.99", "09.99"} and all(
            re.fullmatch(r"[0-3]?\d\.(0?[1-9]|1[012])", cell) for cell in numbers.text.split("\0")
        ):
            found = {"day"} if {"99.99", "09.99"} & numbers.shapes else found
        shown = dict.fromkeys(found, numbers) | shown

    def example(marks: str) -> str:
        numbers = shown[marks]
        cell = numbers.first(lambda cell: _marks(cell, numbers, separator) == marks)
        return f"{cell!r} in row {numbers.column.row(cell)}, column {numbers.column.name!r}"

    if "." in shown and "," in shown:
        raise ValueError(
            f"The file mixes decimal points ({example('.')}) with decimal commas ({example(',')}). "
            "Use one kind. If a column holds codes, name it in labels=[...]."
        )
    if ".," in shown and not ("." in shown or "," in shown):
        raise ValueError(
            f"{example('.,')} can be read two ways, as a decimal or as thousands. "
            "Give the file's decimal mark: decimal='.' or decimal=','."
        )
    return next((mark for mark in ".," if mark in shown), None)


def _marks(cell: str, numbers: Numbers, separator: str | None) -> str:
    """The decimal marks that would make this cell a number, if it has a point or a comma."""
    marks = "".join(m for m in ".," if re.search("[.,]", cell) and NUMBER[m].fullmatch(cell))
    # In a comma-separated file, 1.234 is a decimal and $1,234 is over a thousand.
    by_custom = separator == "," and ("." in cell) == (numbers.unit in ("", "%"))
    return "." if marks == ".," and by_custom else marks
