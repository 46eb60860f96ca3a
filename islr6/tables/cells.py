"""From a text or Excel file to rows of cells, numbered as an editor or a spreadsheet shows them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

import pandas as pd
from charset_normalizer import from_bytes

from islr6._core.inputs import listed
from islr6.columns import NUMBER_LIKE

Cell = str | float  # Only Excel gives numbers. An empty cell is "".
Rows = dict[int, list[Cell]]  # By row number, without the empty rows.

MAX_MEGABYTES = 50
SEPARATORS = "\t;,| "  # Ties go to the earlier: a comma may also be a decimal mark.
QUOTED = r'"[^"]*"'
# write.table writes a quote inside text as \". In other files \" can only end a cell or be doubled.
ESCAPED_QUOTES = re.compile(r'\\"[^"\t;,|\n]|\\""(?:[\t;,| \n]|$)')


def read_cells(path: Path, separator: str | None, sheet: str | None) -> tuple[Rows, str | None]:
    """Return a file's rows, and its separator if it is text."""
    if not path.is_file():
        raise ValueError(f"There is no such file. Check the path, starting from {Path.cwd()}.")
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise ValueError(
            f"The file is over the limit of {MAX_MEGABYTES} MB. Save fewer rows or columns, or "
            "read it with pandas and pass the result to design."
        )
    content = path.read_bytes()
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError("This is an old .xls or has a password. Save it as a plain .xlsx or CSV.")
    if content.startswith(b"PK\x03\x04"):
        return _excel_rows(content, sheet), None
    # Tables look like noise to its scoring, which would reject some and turn a×b into aÃ—b.
    readings = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10)
    decoded = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        raise ValueError("This is not UTF-8, UTF-16 or Windows-1252 text. Save it as CSV UTF-8.")
    text = re.sub(r"\r\n?", "\n", text)
    separator = separator or _find_separator(text)
    return _with_row_names_header(dict(_split(text, separator)), text, separator), separator


def count_numbers(cells: list[Cell]) -> int:
    """How many of the cells look like numbers."""
    return sum(bool(NUMBER_LIKE.fullmatch(str(cell))) for cell in cells)


def _excel_rows(content: bytes, sheet: str | None) -> Rows:
    try:
        book = pd.read_excel(
            io.BytesIO(content), None, header=None, dtype=object, na_filter=False, engine="openpyxl"
        )
    except (BadZipFile, KeyError, OSError, ParseError) as error:
        raise ValueError("This is not a readable .xlsx file. Save it as .xlsx or CSV.") from error
    filled = [name for name, cells in book.items() if cells.shape[1] > 1]  # Not mere notes.
    if sheet is None and len(filled) < 2:
        sheet = (filled or list(book))[0]
    if sheet not in book:
        raise ValueError(f"Choose one of the sheets {listed(list(book))} with sheet=.")
    rows = (
        [cell if type(cell) in (int, float) else str(cell).strip() for cell in row]
        for row in book[sheet].where(book[sheet].notna(), "").to_numpy()
    )
    return {number: row for number, row in enumerate(rows, 1) if set(row) != {""}}


def _find_separator(text: str) -> str:
    """The separator that cuts most of the first rows into equally many cells."""
    sample = "\n".join(islice(filter(str.strip, text.split("\n")), 100))
    scores = {}
    for separator in SEPARATORS:
        widths: Counter[int] = Counter()
        with suppress(ValueError):  # Quotes out of place: count the rows up to there.
            widths.update(len(row) for _, row in _split(sample, separator) if len(row) > 1)
        is_one_name = separator == " " and widths.total() == 1  # A lone column, as "floor area".
        scores[separator] = 0 if is_one_name else max(widths.values(), default=0)
    if 2 * max(scores[separator] for separator in "\t;,|") > scores[" "]:
        del scores[" "]  # Spaces are common inside cells, so they must win by far.
    return max(scores, key=scores.__getitem__)


def _split(text: str, separator: str) -> Iterator[tuple[int, list[Cell]]]:
    """Cut text into cells. pandas would pad a short row without a word, so this uses csv."""
    gap = re.escape(separator)
    if ESCAPED_QUOTES.search(text):
        text = text.replace(r"\"", '""')
    text = re.sub(r"(?m) +$" if separator == " " else rf'(?m)(?<=") +(?={gap}|$)', "", text)
    # R quotes all text, which tells its missing value NA from the label "NA".
    if '"' in text and not re.search(
        r"[^\W\de]", re.sub(QUOTED + "|NA|NaN|Inf|TRUE|FALSE", "", text)
    ):
        text = re.sub(rf"({QUOTED})|\bNA\b", lambda match: match[1] or '""', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in reader:
            if any(cell.strip() for cell in row):
                yield number, [cell.strip() for cell in row]
            number = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"Row {number} has a quotation mark out of place. Close it, or double it if it is "
            f"part of the text. If {separator!r} is not the separator, pass separator=."
        ) from error


def _with_row_names_header(rows: Rows, text: str, separator: str) -> Rows:
    """R's write.table gives the row names no cell in the header. Put one in."""
    body = list(rows.values())[1:]
    if 1 in rows and body and all(len(row) == len(rows[1]) + 1 for row in body):
        names = [row[0] for row in body]
        no_fractions = count_numbers(names) == sum(str(name).isdecimal() for name in names)
        style = separator in "\t " or text.count('\n"') >= len(body)
        as_r = style and no_fractions and len(set(names)) == len(names)
        if as_r and count_numbers(body[0]) and any(row[-1] for row in body):
            rows[1].insert(0, "")
    return rows
