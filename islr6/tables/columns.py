"""What a column holds: numbers, dates, names of rows, or the levels of a factor."""

import datetime
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from difflib import get_close_matches
from typing import Any

import pandas as pd
from dateutil.parser import parse, parserinfo

from islr6._core.inputs import listed

PUNCTUATION = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"  # In the order in which R sorts it.
MOST_LEVELS = 1000  # Each level is a column of X, and the methods' work grows with their square.
FEWEST_MEASUREMENTS = 3  # For two, as "36 months" and "60 months", a dummy fits as the number does.

DASHES = "−‐‑‒–—－"
CURRENCY = "$¢-¥֏؋৳฿៛\u20a0-\u20cf﷼＄￠￡￥￦"  # Unicode's currency signs, as ranges for a pattern
SIGNS = rf"[-+{DASHES}{CURRENCY}%()\s]*"
# Wider than what float() reads, so that 1,5 and $12 and 7% never pass for levels of a factor.
NUMBER_LIKE = re.compile(
    rf"{SIGNS}([A-Z]{{1,2}}\${SIGNS})?[.,]?\d[\d.,'’\s]*([eE][-+]?\d+)?{SIGNS}"
)
AMOUNT = re.compile(r"\d+(?:[.,]\d+)*")
# These see a value with 0 in place of each amount. 0 sq ft and 0'0" have units; 0th and 0A0 do not.
UNIT_AFTER = re.compile(r"\W*0(?!st|nd|rd|th|\.\w|/0|[A-Z]+0).{0,32}")
UNIT_BEFORE = re.compile(r"([^\W\d]{1,3} |[^\W\d]{1,8}\. ?)0|[a-z]+ 0 \D+")  # USD 0, about 0 kg
CODE = re.compile(r"#\d+|\d[A-Z:]\w*")  # A few such values, as 3G, 4G and 5G, are labels.
BAND = re.compile(rf"0\S* ?([-{DASHES}]|to|, ) ?\W?0|^[(\[]0[)\]]")  # 18-24, (0,5]
YEAR, MONTH, DAY = r"(?:19|20)\d\d", r"(?:0[1-9]|1[012])", r"(?:0[1-9]|[12]\d|3[01])"
# One 3.2024, 05032024 or 1Q24 may be a number or a code, but a whole column of them is dates.
COLUMN_DATES = (
    rf"([1-9]|{MONTH})\.{YEAR}",
    rf"{YEAR}\.{MONTH}",
    rf"({DAY}{MONTH}|{MONTH}{DAY}){YEAR}",
    rf"{DAY}[-/][^\W\d]{{3,}}\.?[-/]\d\d",
    r"Q[1-4]\W+\d\d|[1-4]Q\d\d",
)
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
    names = [str(name) for name in frame.columns]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"More than one column is called {listed(repeated)}. Rename or drop one.")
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


def holds_dates(column: pd.Series) -> bool:
    """Whether most of the values are dates, times or durations, as such or as text."""
    if pd.api.types.is_numeric_dtype(column):
        return False
    return are_dates(column.dropna().unique())


def are_dates(values: Sequence) -> bool:
    """`holds_dates` for distinct values. The parser is slow, so it sees an even sample."""
    sample = list(values[:: len(values) // 30 + 1])
    texts = list(map(str, sample))
    if len(texts) > 2 and any(all(re.fullmatch(form, t) for t in texts) for form in COLUMN_DATES):
        return True
    # Bands such as 10-14 always rise, and days such as 10-03 do not.
    if all(re.fullmatch(f"{MONTH}-{DAY}|{DAY}-{MONTH}", text) for text in texts):
        return any(text[:2] >= text[3:] for text in texts)
    # Months in another language: many words before a year, or some that begin as ours do.
    found = [re.fullmatch(r"(?:\d\d?\W+)?([^\W\d]+)\W*((?:19|20)?\d\d)?", text) for text in texts]
    words = {match[1] for match in found if match and match[1] != match[0]}
    if all(found) and (
        sum(bool(parserinfo().month(word[:3])) for word in words) > max(1, len(words) / 5)
        or (len(words) > 4 and all(re.fullmatch(rf"\D+{YEAR}", text) for text in texts))
    ):
        return True
    return 2 * sum(map(_is_date, sample)) > len(sample)


def _is_date(value: object) -> bool:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta | pd.Period):
        return True
    text = str(value)
    if NUMBER_LIKE.fullmatch(text) and not re.fullmatch(
        r"\d+(\. ?| )\d\d?\1(\d\d|\d{4})?\.?", text
    ):
        return False
    if len(text) > 60 or re.fullmatch(r"\d\d?-\d\d?|(\d+ )?\d/\d\d?|\d[-.]\d[-.]\d", text):
        return False  # Prose, a band such as 10-14, a fraction or a version.
    numbers = " ".join(re.findall(r"\d+", text))
    # A clock's time, or 20/02; or a year beside a day, week or quarter, whatever the language.
    if re.match(r"\d+:\d\d|[0-3]\d/(0\d|1[012])$", text) or (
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


def holds_numbers(text: pd.Series) -> bool:
    """Whether a text column is mostly numbers, bare or with units, by cells or distinct values."""
    counts = Counter(map(str, text.dropna().tolist()))
    numbers = [count for value, count in counts.items() if NUMBER_LIKE.fullmatch(value)]
    if 2 * len(numbers) > len(counts) or 2 * sum(numbers) >= counts.total():
        return True
    return are_measurements(counts)


def are_measurements(values: Collection[str], fewest: int = FEWEST_MEASUREMENTS) -> bool:
    """Whether most of these distinct values are different amounts of a few units."""
    units: Counter[str] = Counter()
    amounts = set()
    for value in values:
        unit = AMOUNT.sub("0", value)
        if (UNIT_AFTER.fullmatch(unit) and not BAND.search(unit)) or UNIT_BEFORE.fullmatch(unit):
            units[unit] += 1
            amounts.add(tuple(AMOUNT.findall(value)))
    if len(amounts) < fewest or 2 * units.total() <= len(values):
        return False
    unit, count = units.most_common(1)[0]
    few = len(amounts) < 5  # Then any sign of labels settles it: a word, a code, an amount twice.
    if few and (len(amounts) < len(values) or all(map(CODE.fullmatch, values))):
        return False
    if UNIT_BEFORE.fullmatch(unit):  # Lot 1, Lot 2, ... count up, and amounts of money do not.
        digits = [int(re.sub(r"\D", "", amount[0])) for amount in amounts]
        return 2 * count > len(values) and max(digits) - min(digits) > 2 * len(digits)
    return count >= max(2 if few else 3, units.total() / 4)


def names_rows(text: pd.Series) -> bool:
    """Whether a text column has so many distinct values that it labels rows, not groups."""
    distinct, rows = text.nunique(), text.count()
    return bool(distinct == rows > 2 or distinct > max(10, rows / 2))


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
