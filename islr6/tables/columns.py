"""What a column holds: numbers, dates, names of rows, or the levels of a factor."""

import datetime
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from difflib import get_close_matches
from typing import Any, Literal

import pandas as pd
from dateutil.parser import parse

from islr6._core.inputs import check_distinct, listed

Kind = Literal["dates", "numbers", "names", "too fine", "levels"]

PUNCTUATION = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"  # In the order in which R sorts it.
MOST_LEVELS = 1000  # Each level is a column of X, and the methods' work grows with their square.
FEW_LABELS = 10  # For so few, dummies are a sound model, even of "3 stars" or "2018-19".

DASHES = "−‐‑‒–—－"
CURRENCY = "$¢-¥֏؋৳฿៛\u20a0-\u20cf﷼＄￠￡￥￦"  # Unicode's currency signs, as ranges for a pattern
SIGNS = rf"[-+{DASHES}{CURRENCY}%()\s]*"
# Wider than what float() reads, so that 1,5 and $12 and 7% never pass for levels of a factor.
NUMBER_LIKE = re.compile(
    rf"{SIGNS}([A-Z]{{1,2}}\${SIGNS})?[.,]?\d[\d.,'’\s]*([eE][-+]?\d+)?{SIGNS}"
)
AMOUNT = re.compile(r"\d+(?:[.,]\d+)*")
# These see a value with 0 in place of each amount. 0 sq ft and 0'0" have units; 0th and 0A0 do not.
UNIT_AFTER = re.compile(r"\W*0(?!st|nd|rd|th|\.\w|/0|[A-Z]+0).{0,32}$")
UNIT_BEFORE = re.compile(r"([^\W\d]{1,3} |[^\W\d]{1,8}\. ?)0|[a-z]+ 0 \D+")  # USD 0, about 0 kg
BAND = re.compile(rf"0\S* ?([-{DASHES}]|to|, ) ?\W?0|^[(\[]0[)\]]")  # 18-24, (0,5]
YEAR, MONTH, DAY = r"(?:19|20)\d\d", r"(?:0[1-9]|1[012])", r"(?:0[1-9]|[12]\d|3[01])"
# One 3.2024, 05032024 or 1Q24 may be a number or a code, but a whole column of them is dates.
DATE_FORMS = (
    rf"([1-9]|{MONTH})\.{YEAR}",
    rf"{YEAR}\.{MONTH}",
    rf"({DAY}{MONTH}|{MONTH}{DAY}){YEAR}",
    rf"{MONTH}[-/]{DAY}|{DAY}[-/]{MONTH}",
    rf"{DAY}[-/][^\W\d]{{3,}}\.?[-/]\d\d",
    rf"[^\W\d]{{3,}}\W+{YEAR}",
    r"Q[1-4]\W+\d\d|[1-4]Q\d\d",
)
NO_DATE = re.compile(r"\d\d?-\d\d?|(\d+ )?\d/\d\d?|\d[-.]\d[-.]\d")  # 10-14, 1 1/2, version 1.2.3
TWO_DEFAULTS = datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 15)


def with_text_names(frame: pd.DataFrame) -> pd.DataFrame:
    """The table with its column names as distinct strings, and numbers stored as numbers."""
    if not isinstance(frame, pd.DataFrame):
        raise ValueError(
            f"Expected a DataFrame, not {type(frame).__name__}. Use load, read_table or "
            "pandas.DataFrame to make one."
        )
    if len(frame) == 0:
        raise ValueError("The table has no rows. Check that a filter or dropna() left some.")
    names = pd.Index([str(name) for name in frame.columns])
    check_distinct(names, "The table")
    return frame.set_axis(names, axis=1).infer_objects()


def find_column(frame: pd.DataFrame, name: Hashable) -> Hashable:
    """Return the column called `name`, ignoring letter case where that is unambiguous."""
    exact = [column for column in frame.columns if str(column) == str(name)]
    found = exact or [column for column in frame.columns if folded(column) == folded(name)]
    if len(found) == 1:
        return found[0]
    if found:
        raise ValueError(f"{name!r} could mean any of {listed(found)}. Give one exact name.")
    names = {folded(column): column for column in frame.columns}
    nearest = get_close_matches(folded(name), names, n=1)
    hint = f"Did you mean {names[nearest[0]]!r}? " if nearest else ""
    raise ValueError(
        f"There is no column {name!r}. {hint}The columns are {listed(list(frame.columns))}."
    )


def as_list(items: Any) -> list:
    """A setting that takes several items, which may also be given one, or None."""
    return [] if items is None else list(items) if pd.api.types.is_list_like(items) else [items]


def kind_of(column: pd.Series) -> Kind:
    """What a column holds, if it is not stored as numbers. A categorical is taken at its word."""
    declared, named = isinstance(column.dtype, pd.CategoricalDtype), names_rows(column)
    many = named or column.nunique() > FEW_LABELS
    if pd.api.types.infer_dtype(column).startswith(("date", "time", "period")):
        return "dates"
    if (named if declared else many) and are_dates(column.dropna().unique()):
        return "dates"
    if not declared and (column.dtype.kind == "c" or holds_numbers(column, units=many)):
        return "numbers"
    return "names" if named else "too fine" if column.nunique() > MOST_LEVELS else "levels"


def are_dates(values: Sequence) -> bool:
    """Whether most of these distinct values are dates. The parser is slow, so it sees a sample."""
    texts = list(map(str, values[:: len(values) // 30 + 1]))
    if len(texts) > 2 and any(all(re.fullmatch(form, t) for t in texts) for form in DATE_FORMS):
        return True
    return 2 * sum(map(_is_date, texts)) > len(texts)


def _is_date(text: str) -> bool:
    three_parts = re.fullmatch(r"\d+(\. ?| )\d\d?\1(\d\d|\d{4})?\.?", text)
    if (
        (NUMBER_LIKE.fullmatch(text) and not three_parts)
        or len(text) > 60
        or NO_DATE.fullmatch(text)
    ):
        return False
    numbers = " ".join(re.findall(r"\d+", text))
    # A clock's time; or a year beside a day, week or quarter, whatever the language.
    if re.match(r"\d+:\d\d", text) or (
        re.fullmatch(rf"{YEAR}( [0-5]?\d)+|([0-3]?\d ){{1,2}}{YEAR}( \d\d?)*", numbers)
        and not re.search(r"^\d+[.,]\d+\s*[^\d\s.]|\d(?![QWMH])[A-Z]+\d", text)  # Nor 1988F1.
    ):
        return True
    try:  # What the text leaves unsaid comes from the default, and so differs between the two.
        one, other = (parse(text, default=default, ignoretz=True) for default in TWO_DEFAULTS)
    except (ValueError, ArithmeticError):
        return False
    said = one.month == other.month and (one.day == other.day or one.year == other.year)
    return said and 1600 < one.year < 2200


def holds_numbers(text: pd.Series, units: bool) -> bool:
    """Whether text is mostly numbers, by cells or distinct values, or else amounts with `units`."""
    counts = Counter(map(str, text.dropna().tolist()))
    numbers = [count for value, count in counts.items() if NUMBER_LIKE.fullmatch(value)]
    plain = 2 * len(numbers) > len(counts) or 2 * sum(numbers) >= counts.total()
    return (plain or units and are_measurements(counts)) and not are_dates(list(counts))


def are_measurements(values: Collection[str]) -> bool:
    """Whether most of these distinct values are different amounts of a few units."""
    units = Counter(AMOUNT.sub("0", value) for value in values)
    usual, count = units.most_common(1)[0]
    if UNIT_BEFORE.fullmatch(usual):  # Lot 1, Lot 2, ... count up, and amounts of money do not.
        digits = [int(re.sub(r"\D", "", amount)) for amount in AMOUNT.findall(" ".join(values))]
        return 2 * count > len(values) and max(digits) - min(digits) > 2 * count
    measured = sum(
        units[unit] for unit in units if UNIT_AFTER.match(unit) and not BAND.search(unit)
    )
    return 2 * measured > len(values) and count >= max(2, measured / 4)


def names_rows(text: pd.Series) -> bool:
    """Whether a text column has so many distinct values that it labels rows, not groups."""
    distinct, rows = text.nunique(), text.count()
    return bool(distinct == rows > 2 or distinct > max(FEW_LABELS, rows / 2))


def plain_label(value: object) -> str:
    """A label with single spaces, and the code 1.0 as 1."""
    return re.sub(r"^(-?\d+)[.,]00?$", r"\1", " ".join(str(value).split()))


def sorted_as_r(levels: list[str]) -> list[str]:
    """Sort as R does in an English locale: by letter, then accent, then small before capital."""

    def key(level: str) -> tuple[list[tuple[bool, int, str]], str, str]:
        accented = unicodedata.normalize("NFD", level.casefold())
        plain = [c for c in accented if not unicodedata.combining(c)]
        return [(c.isalnum(), PUNCTUATION.find(c), c) for c in plain], accented, level.swapcase()

    return sorted(levels, key=key)


def folded(name: Hashable) -> str:
    """A column's name in the form in which names are compared."""
    return unicodedata.normalize("NFC", str(name)).strip().casefold()
