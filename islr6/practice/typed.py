"""Read a student's value, whichever library it came from, or as typed in from R."""

import math
import re
import textwrap
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

LEAST_DIGITS = 4
MOST_SHOWN = 10  # items of a list
# Two exact solvers agree to this, even on raw powers or in single precision.
SAME_NUMBER = 1e-5
TRUTHS = {
    **dict.fromkeys(("true", "t", "yes", "y", "1"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0"), False),
}


class Unreadable(ValueError):
    """The value is not of the kind that was asked for. The message is for the student."""


def is_blank(value: Any) -> bool:
    """Is this what an untouched cell holds?"""
    if isinstance(value, list | tuple) and value:
        return all(map(is_blank, value))
    return value is ... or value is None or (isinstance(value, str) and not value.strip(". "))


def items(value: Any) -> list:
    """The items of any collection, or a list of the one value."""
    if isinstance(value, Mapping):
        return list(value.values())
    if hasattr(value, "__array__"):
        return list(np.ravel(value))
    is_collection = isinstance(value, list | tuple | set | frozenset | range | type({}.keys()))
    return list(value) if is_collection else [value]


def single(value: Any) -> Any:
    """A value, out of the array or Series that may hold it."""
    if len(found := items(value)) != 1:
        raise Unreadable(f"Give one value here. This has {len(found)}.")
    return found[0]


def number(value: Any) -> float:
    """One finite number.

    >>> number("[1] 2,019,409"), number(np.array([[2.5]])), number("−1/4")
    (2019409.0, 2.5, -0.25)
    """
    value = single(value)
    try:
        if isinstance(value, str):
            text = re.sub(r"^\s*\[1\]|[,\s](?=\d{3}(?!\d))", "", value.replace("−", "-"))
            text = re.sub(r"\s*%\s*$", "e-2", re.sub(r"\s*million\s*$", "e6", text))
            top, slash, bottom = text.partition("/")
            value = float(top) / float(bottom) if slash else text
        result = float(value)
    except (TypeError, ValueError, ArithmeticError):
        raise Unreadable("Give a plain number here, such as `12.34`.") from None
    if not math.isfinite(result):
        raise Unreadable("This is not a finite number. Look for a missing value in your working.")
    return result


def is_measured(value: Any) -> bool:
    """Is this a number with too many digits to match by chance?"""
    try:
        return any(digits(number(item)) >= LEAST_DIGITS for item in items(value))
    except Unreadable:
        return False


def text(value: Any) -> str:
    """A value in a short form that is the same on every run and every machine.

    >>> text(1421.06), text(2019409.2871234), text(np.array([1 / 3, 1e-17])), text("iii")
    ('1421.06', '2019409', '[0.333333, 0]', '"iii"')
    """
    if isinstance(value, str):
        return f'"{textwrap.shorten(value, 80)}"'
    if isinstance(value, Integral | np.bool_):
        return textwrap.shorten(str(value), 80)
    if isinstance(value, Real | Decimal):
        real = round(float(value), 12) + 0  # rounding error differs between machines
        is_typed = digits(real) <= 10 and real == float(value)
        return f"{real:.{10 if is_typed else max(6, len(f'{abs(real):.0f}'))}g}"
    found = sorted(value, key=str) if isinstance(value, set | frozenset) else items(value)
    if len(found) == 1:
        return type(value).__name__ if found[0] is value else text(found[0])
    return f"[{', '.join([*map(text, found[:MOST_SHOWN]), *'…' * (len(found) > MOST_SHOWN)])}]"


def digits(value: float) -> int:
    """How many significant digits were typed. Final zeros may be rounding, so they do not count."""
    return len(Decimal(repr(value)).normalize().as_tuple().digits)


def last_place(value: float, count: int) -> float:
    """What one unit is worth in the `count`th significant digit."""
    return 10.0 ** (Decimal(repr(value)).adjusted() - count + 1) if value else 0.0


def agrees(value: float, target: float, tolerance: float = 0, within: float = 0) -> bool:
    """Is `value` the target, rounded or cut to the digits typed, and to four at least?

    >>> [agrees(typed, 2019409.3) for typed in (2019409.0, 2.019e6, 2.02e6, 2019500.0)]
    [True, True, False, False]
    """
    unit = last_place(value, max(digits(value), LEAST_DIGITS))
    gap = abs(value - target)
    is_cut = gap < unit and abs(value) < abs(target)
    return is_cut or gap <= max(unit / 2, max(tolerance, SAME_NUMBER) * abs(target), within, 1e-9)


def roughly_agrees(value: float, target: float) -> bool:
    """Is `value` the target, rounded to too few digits to be sure?"""
    count = digits(value)
    return count < LEAST_DIGITS and abs(value - target) <= last_place(value, count) / 2


def words(value: Any) -> list[str]:
    """The words and whole numbers of a text, in lower case."""
    text = unicodedata.normalize("NFKC", str(value)).lower()
    return re.findall(r"[^\W_]+", re.sub(r"(?<=\d)\.0\b|['’]", "", text))


def truths(value: Any) -> list[bool]:
    """A list of true and false.

    >>> truths("TTF") == truths("c(TRUE, TRUE, FALSE)") == truths([1, True, "no"])
    True
    """
    found = [word for item in items(value) for word in words(item) if word != "c"]
    if len(found) == 1 and set(found[0]) <= set("tf"):
        found = list(found[0])
    if not TRUTHS.keys() >= set(found):
        raise Unreadable("Give a list with `True` or `False` for each statement, in order.")
    return [TRUTHS[word] for word in found]


def names(value: Any, columns: list[str]) -> list:
    """The predictors in a list, a formula, a model, a mask or a vector of coefficients."""
    value = getattr(value, "predictors", getattr(value, "params", value))  # ours, or statsmodels'
    if isinstance(value, tuple) and len(value) == 1:  # as np.nonzero gives
        value = value[0]
    if isinstance(value, str):
        text = re.sub(r"^\s*c\((.*)\)\s*$", r"\1", value.rpartition("~")[2], flags=re.DOTALL)
        text = re.sub(r"\s*(\^|\*\*)\s*|\band\b", lambda match: match[1] or " ", text)
        return re.findall(r"(?:\([^()]*\)|[^\s,;+\"'()])+", re.sub(r"(?<!\S)\[\d+\]", "", text))
    series = pd.Series(value) if isinstance(value, Mapping) else value
    is_numeric = isinstance(series, pd.Series) and series.dtype.kind in "bfiu"
    if is_numeric and all(isinstance(label, str) for label in series.index):
        return list(series.index[series.fillna(0) != 0])
    found = items(value)
    if len(found) - len(columns) in (0, 1) and _are_weights(found):
        slopes = found[-len(columns) :]  # an intercept comes first
        return [column for column, item in zip(columns, slopes, strict=True) if item]
    return found


def _are_weights(found: list) -> bool:
    """Is this a mask or a vector of coefficients? Positions are whole, and do not repeat."""
    if not all(isinstance(item, Real | np.bool_) for item in found):
        return False
    return len(set(found)) < len(found) or not all(isinstance(item, Integral) for item in found)


def spelling(name: Any) -> str:
    """What the spellings of one predictor have in common.

    >>> {spelling(name) for name in ("X^2", "x²", "I(x ** 2)", "poly(x, 10, raw = T)2", "x0^2")}
    {'x2'}
    >>> {spelling(name) for name in ("LeagueN", "League_N", "C(League)[T.N]", "cat__League_N")}
    {'leaguen'}
    """
    text = unicodedata.normalize("NFKC", str(name)).lower().replace(" ", "").rpartition("__")[2]
    for pattern, plain in (
        (r"^poly\((\w+).*\)\[(\d+)\]$", lambda match: f"{match[1]}{int(match[2]) + 1}"),
        (r"^poly\((\w+).*\)(\d+)$", r"\1\2"),
        (r"^(?:i|c|q|np\.power|(?:as\.)?factor)\((.*)\)", r"\1"),
        (r"\[t\.", ""),
        (r"^x[01](?=\^|\*\*)", "x"),
        (r"[\W_]", ""),
        (r"^x0?$", "x1"),
    ):
        text = re.sub(pattern, plain, text)
    return text
