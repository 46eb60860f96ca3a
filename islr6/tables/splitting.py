"""From a text file or spreadsheet to rows of cells, numbered as an editor or a sheet shows them."""

import csv
import datetime
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from charset_normalizer import from_bytes

from islr6._core.inputs import listed
from islr6.tables.columns import NUMBER_LIKE

Cell = str | float  # Only a spreadsheet gives numbers. An empty cell is "".
Rows = dict[int, list[Cell]]  # By row number, without the empty rows.

SEPARATORS = "\t;,| "  # Ties go to the earlier: a comma may also be a decimal mark.
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # How spreadsheets' files begin.
# write.table writes a quote inside text as \". In other files \" can only end a cell or be doubled.
ESCAPED_QUOTES = re.compile(r'\\"[^"\t;,|\n]|\\""(?:[\t;,| \n]|$)')


def read_cells(
    path: Path, separator: str | None, sheet: str | None, head: int
) -> tuple[Rows, dict[int, str], str | None]:
    """Return a file's rows, the lines left uncut, and its separator if it is text.

    Cutting cells in Python is slow. So the lines after the first `head` are left for pandas, if
    each is one whole row.
    """
    if not path.is_file():
        raise ValueError(f"There is no such file. Check the path, starting from {Path.cwd()}.")
    content = path.read_bytes()
    if content.startswith((ZIP, OLD_EXCEL)):
        return _sheet_rows(content, sheet), {}, None
    # Tables look like noise to its scoring, which would reject some and turn a×b into aÃ—b.
    readings = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10)
    decoded = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        raise ValueError("This is not UTF-8, UTF-16 or Windows-1252 text. Save it as CSV UTF-8.")
    text = unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
    separator = separator or _find_separator(text)
    lines = _lines(text, separator)
    rest = _whole_rows(lines, separator, head)
    rows = dict(_split(lines[:head] if rest else lines, separator))
    return _with_row_names_header(rows, lines, separator), rest, separator


def count_numbers(cells: list[Cell]) -> int:
    """How many of the cells look like numbers."""
    return sum(bool(NUMBER_LIKE.fullmatch(str(cell))) for cell in cells)


def _sheet_rows(content: bytes, sheet: str | None) -> Rows:
    from python_calamine import CalamineError, CalamineWorkbook  # Text needs no such install.

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        merges = not _is_ods(content)
        sheets = {n: book.get_sheet_by_name(n, load_merged_cells=merges) for n in book.sheet_names}
    except (CalamineError, BadZipFile) as error:
        raise ValueError(
            "This is not a readable .xlsx, .xls or .ods file, or it has a password. Save it "
            "again without one, or as CSV."
        ) from error
    tables = [name for name, cells in sheets.items() if cells.width > 1]  # Not mere notes.
    if sheet is None and len(tables) < 2:
        sheet = (tables or list(sheets))[0]
    if sheet not in sheets:
        raise ValueError(f"Choose one of the sheets {listed(list(sheets))} with sheet=.")
    rows = [list(map(_cell, row)) for row in sheets[sheet].to_python(skip_empty_area=False)]
    for (top, left), (bottom, right) in sheets[sheet].merged_cell_ranges if merges else []:
        # A cell that has its row to itself is a title or a note, and is left in one place.
        if top < len(rows) and left < len(rows[top]) > rows[top].count("") + 1:
            for row in rows[top : bottom + 1]:
                row[left : right + 1] = [rows[top][left]] * len(row[left : right + 1])
    return {number: row for number, row in enumerate(rows, 1) if row.count("") < len(row)}


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return int(value) if float(value).is_integer() else value
    if type(value) is datetime.date:  # Midnight comes as a date, and a column must have one form.
        value = datetime.datetime.combine(value, datetime.time())
    return unicodedata.normalize("NFC", str(value).strip())


def _is_ods(content: bytes) -> bool:
    """calamine cannot say which cells of an .ods are merged, so merged rows are refused here."""
    archive = ZipFile(io.BytesIO(content)) if content.startswith(ZIP) else None
    if archive is None or "content.xml" not in archive.namelist():
        return False
    if re.search(rb'number-rows-spanned="(?!1")', archive.read("content.xml")):
        raise ValueError("This .ods has cells merged across rows. Save it as .xlsx.")
    return True


def _find_separator(text: str) -> str:
    """The separator that cuts most of the first rows into equally many cells."""
    lines = list(islice((line[0] for line in re.finditer(".+", text) if line[0].strip()), 100))
    sample = "\n".join(lines)
    scores = {}
    for separator in SEPARATORS:
        widths: Counter[int] = Counter()
        with suppress(ValueError):  # Quotes out of place: count the rows up to there.
            widths.update(
                len(row) for _, row in _split(_lines(sample, separator), separator) if len(row) > 1
            )
        is_one_name = separator == " " and widths.total() == 1  # A lone column, as "floor area".
        scores[separator] = 0 if is_one_name else max(widths.values(), default=0)
    padded = re.search(r"\d\.?  +-?\d", sample)
    if scores[" "] == len(lines) and (padded or scores["\t"] < len(lines)):
        scores["\t"] = 0  # Tabs and spaces are mixed, and " " stands for both.
    if 2 * max(scores[separator] for separator in "\t;,|") > scores[" "]:
        del scores[" "]  # Spaces are common inside cells, so they must win by far.
    return max(scores, key=scores.__getitem__)


def _lines(text: str, separator: str) -> list[str]:
    if separator == " ":
        text = re.sub(r"(?m) +$", "", text.replace("\t", " "))
    if '"' in text:
        text = _with_plain_quotes(text, separator)
    return [line + "\n" for line in text.split("\n")]


def _reader(lines: list[str], separator: str) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def _whole_rows(lines: list[str], separator: str, head: int) -> dict[int, str]:
    """The lines after `head` by number, or none unless each is a row as wide as the one before."""
    with suppress(csv.Error):
        widths = [len(row) * any(row) for row in _reader(lines, separator)]
        if head < len(widths) == len(lines) and len({*widths[head // 2 :]} - {0}) == 1:
            rest = {n + 1: lines[n] for n in range(head, len(lines)) if widths[n]}
            return rest if any(widths[head // 2 : head]) else {}
    return {}


def _split(lines: list[str], separator: str) -> Iterator[tuple[int, list[Cell]]]:
    """Cut lines into cells. pandas would pad a short row without a word, so this uses csv."""
    reader = _reader(lines, separator)
    number = 1
    try:
        for row in reader:
            spanned = lines[number - 1 : reader.line_num]
            if len(spanned) > 1 < len(row) and all(
                line.count(separator) >= len(row) - 1 for line in spanned if line.strip()
            ):
                raise csv.Error("Two stray quotes have made one cell of whole rows.")
            if any(cells := list[Cell](map(str.strip, row))):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"Row {number} has a quotation mark out of place. Close it, or double it if it is "
            f"part of the text. If {separator!r} is not the separator, pass separator=."
        ) from error


def _with_plain_quotes(text: str, separator: str) -> str:
    if ESCAPED_QUOTES.search(text):
        text = text.replace(r"\"", '""')
    if separator != " ":
        text = re.sub(rf'(?m)" +(?={re.escape(separator)}|$)', '"', text)
    # R quotes all text, which tells its missing value NA from the label "NA".
    parts = text.split('"')
    unquoted = "\0".join(parts[::2])
    if "NA" in unquoted and not re.search(
        r"[^\W\de]", re.sub("NA|NaN|Inf|TRUE|FALSE", "", unquoted)
    ):
        parts[::2] = unquoted.replace("NA", '""').split("\0")
    return '"'.join(parts)


def _with_row_names_header(rows: Rows, lines: list[str], separator: str) -> Rows:
    """R's write.table gives the row names no cell in the header. Put one in."""
    body = list(rows.values())[1:]
    if 1 in rows and body and all(len(row) == len(rows[1]) + 1 for row in body):
        as_r = separator in "\t " or sum(line[0] == '"' for line in lines[1:]) >= len(body)
        distinct = len({row[0] for row in body}) == len(body)
        if as_r and distinct and count_numbers(body[0]) and any(row[-1] for row in body):
            rows[1].insert(0, "")
    return rows
