"""Files as R, pandas, spreadsheets and people save them: read rightly, or refused with a cause."""

import datetime
import unicodedata
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from islr6.tables.datasets import load
from islr6.tables.design_matrix import design
from islr6.tables.reading import read_table

CLEAN = "Größe,Año,price ($),kind\n1.5,3,1200.25,café\n-2.25,4,80,None\n0.125,7,15000,NA\n"
TABLE = pd.DataFrame(
    {
        "Größe": [1.5, -2.25, 0.125],
        "Año": [3, 4, 7],
        "price ($)": [1200.25, 80, 15000],
        "kind": ["café", "None", "NA"],
    }
)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
HEADER, BODY = CLEAN.split("\n", 1)


SAME_TABLE = {
    "clean": CLEAN,
    "decimal commas": GERMAN,
    "decimal commas and tabs": GERMAN.replace(";", "\t"),
    "quoted decimal commas": '"' + GERMAN.strip().replace(";", '","').replace("\n", '"\n"') + '"',
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": GERMAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "spaces": CLEAN.replace(",", " , ").replace("\n", " \n "),
    "spaces around quotes": CLEAN.replace(",3,", ', "3" ,'),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,,\n"),
    "title": "Our survey\n\n" + CLEAN,
    "padded title": "Our survey,,,\n,,,\n" + CLEAN,
    "title with commas": "Survey of shops, Lyon, 2024\n" + CLEAN,
    "title with another separator": "Shops, cafés, bars, Lyon, 2024\n" + GERMAN,
    "Excel's hint": "sep=;\n" + GERMAN,
    "rows end in a separator": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "header ends in a separator": HEADER + ",\n" + BODY,
    "empty first column": "," + CLEAN.strip().replace("\n", "\n,"),
    "thousands by comma": CLEAN.replace("1200.25", '"1,200.25"').replace("15000", '"15,000"'),
    "thousands by point": GERMAN.replace("1200", "1.200").replace("15000", "15.000"),
    "thousands by space": GERMAN.replace("15000", "15\u202f000"),
    "a dash for a minus": CLEAN.replace("-2.25", "–2.25"),
    "accents as separate marks": unicodedata.normalize("NFD", CLEAN),
    "true minus and exponent": CLEAN.replace("-2.25", "−2.25").replace("15000", "1.5E+04"),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_the_same_table_however_saved(read, form):
    assert_frame_equal(read(SAME_TABLE[form]), TABLE, check_exact=True)


@pytest.mark.parametrize("name", ["Größe", "Año", "a×b", "µg/m³", "€", "$x^$", "<b>", "a_b*c"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_names_come_through_intact(read, name, encoding):
    text = f"{name};y;g\n" + "".join(f"{n % 7},5;{n % 11};a\n" for n in range(50))
    assert read(text.encode(encoding)).columns[0] == name


WRITTEN_BY_R = {
    "write.csv": '"","x","g","ok"\n"p",1.5,"NA",TRUE\n"q r",NA,NA,NA\n'
    '"s",1e+05,"a ""b"" c",FALSE\n"t",2,"5""",TRUE\n',
    "write.csv2": '"";"x";"g";"ok"\n"p";1,5;"NA";TRUE\n"q r";NA;NA;NA\n'
    '"s";1e+05;"a ""b"" c";FALSE\n"t";2;"5""";TRUE\n',
    "write.table": '"x" "g" "ok"\n"p" 1.5 "NA" TRUE\n"q r" NA NA NA\n'
    '"s" 1e+05 "a \\"b\\" c" FALSE\n"t" 2 "5\\"" TRUE\n',
    "write.table with tabs": '"x"\t"g"\t"ok"\n"p"\t1,5\t"NA"\tTRUE\n"q r"\tNA\tNA\tNA\n'
    '"s"\t1e+05\t"a \\"b\\" c"\tFALSE\n"t"\t2\t"5\\""\tTRUE\n',
}


@pytest.mark.parametrize("writer", WRITTEN_BY_R)
def test_files_written_by_r(read, writer):
    expected = {
        "x": [1.5, np.nan, 1e5, 2],
        "g": ["NA", np.nan, 'a "b" c', '5"'],
        "ok": pd.array([True, None, False, True]),
    }
    assert_frame_equal(read(WRITTEN_BY_R[writer]), pd.DataFrame(expected, ["p", "q r", "s", "t"]))


@pytest.mark.parametrize(
    "text", [",x,y\n1962.25,5,6\n1962.5,7,8\n", '"x" "y"\n"1962.25" 5 6\n"1962.5" 7 8\n']
)
def test_row_names_may_be_decimals(read, text):
    assert_frame_equal(read(text), pd.DataFrame({"x": [5, 7], "y": [6, 8]}, ["1962.25", "1962.5"]))


def test_unquoted_row_numbers_with_gaps(read):
    expected = pd.DataFrame({"x": [5, 7], "y": [6, 8]}, [1, 3])
    assert_frame_equal(read("x\ty\n1\t5\t6\n3\t7\t8\n"), expected)


@pytest.mark.parametrize("options", [{}, {"sep": ";", "decimal": ","}, {"sep": "\t"}])
@pytest.mark.parametrize(("name", "response"), [("Hitters", "Salary"), ("Portfolio", "Y")])
def test_files_written_by_pandas(read, options, name, response):
    data = load(name)
    table = read(data.to_csv(**options, index=name == "Hitters"))
    X, y = design(table.dropna(), response)
    expected_X, expected_y = design(data.dropna(), response)
    assert X.equals(expected_X) and y.equals(expected_y)


def test_factors_coded_1_and_2_only_shift_the_dummies(read):
    hitters = load("Hitters").dropna()
    codes = {name: hitters[name].cat.codes + 1 for name in hitters.select_dtypes("category")}
    X, _ = design(read(hitters.assign(**codes).to_csv(index=False)), "salary")
    X[list(codes)] -= 1
    np.testing.assert_array_equal(X, design(hitters, "Salary")[0])


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    st.lists(
        st.lists(st.integers(-(10**7), 10**7), min_size=3, max_size=3), min_size=1, max_size=4
    ),
    st.sampled_from([1, 10, 1000]),
    st.sampled_from(",;\t|"),
    st.sampled_from(".,"),
)
def test_numbers_are_read_exactly_or_called_ambiguous(tmp_path_factory, rows, scale, sep, decimal):
    table = pd.DataFrame(rows, columns=["a", "b c", "d,e"]) / scale
    file = tmp_path_factory.getbasetemp() / "numbers.csv"
    table.to_csv(file, sep=sep, decimal=decimal, index=False)
    try:
        found = read_table(file)
    except ValueError as error:
        assert "two ways" in str(error)
        found = read_table(file, decimal=decimal)
    assert found.astype(float).equals(table)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x,y\n1,2\n\n?,3\n4,5\n", r"my data.csv: Row 4, column 'x' holds '\?'.*missing=\['\?'\]"),
        ("x,y\n1,2\n?,3\n", r"Row 3, column 'x' holds '\?'"),
        ('g,y\n"two\nlines",2\nb,3\nc,x\n', "Row 5, column 'y' holds 'x'"),
        ("x,y\n$1,2\n€1,3\n$2,4\n", r"Row 2, column 'x' holds '\$1'.*one unit"),
        ("x,y\n5%,2\n7,3\n9%,4\n", "Row 2, column 'x' holds '5%'"),
        ('g,x,y\na,1,2\n"b,3,4\nc,5,6\nd",7,8\n', "Row 3 has a quotation mark"),
        ('x,g\n1,a\n2,"\n3,"\n4,b\n', "Row 3 has a quotation mark"),
        ("x,y\n" + "".join(f"{n} kg,1\n" for n in range(11)), "Row 2, column 'x' holds '0 kg'"),
        ("x,y\ncm,kg\n1,2\n3,4\n", "Row 2, column 'x' holds 'cm'.*units"),
        (",x,y\nunit,cm,kg\na,1,2\nb,3,4\n", "Row 2, column 'x' holds 'cm'.*units"),
        ("g,y\na,1\nb,2\nTotal,3\n", "Row 4 looks like a total"),
        (",x,y\na,1,1\nSubtotal,1,1\nb,2,2\n", "Row 3 looks like a total"),
        ("g,y\na,1\nb,2\nMean,1.5\n", "Row 4 looks like a total or summary"),
        ("x,y\n1,2\n3,4\n5,6\n7,9\n16,21\n", "Row 6 looks like a total"),
        ("g,y\nAll,21\na,2\nb,4\na,6\nb,9\n", "Row 2 looks like a total"),
        ("x;y\n1.234;2\n5.678;3\n", "'1.234' in row 2, column 'x' can be read two ways.*decimal="),
        ('x,y\n"1,234",2\n15,3\n', "'1,234' in row 2, column 'x' can be read two ways"),
        ("x;y\n1.5;2\n2,5;3\n", "mixes decimal points .*row 2.*commas .*row 3"),
        ("x,y,z\n1,2,3\n4,5\n6,7,8\n", "Row 3 has 2 cell.*header in row 1 has 3"),
        ("x,y\n1,2\n4,5,5\n6,7\n", "Row 3 has 3 cell"),
        ("x,y\n1,2,3\n4,5,6\n", "Row 2 has 3 cell"),
        ("x\ty\n1.5\t2\t3\n1.5\t5\t6\n", "Row 2 has 3 cell"),
        ("x;y\n1,5;2,5\n3,5\n4,5;1,5\n", "Row 3 has 1 cell"),
        ('x,g\n1,a\n2,"b\n3,c\n', "Row 3 has a quotation mark"),
        ("x,y, x\n1,2,3\n", "duplicate column names: 'x'"),
        ("x,,y\n1,2,3\n", "Column 2 has no name"),
        (",x,y\n0.5,2,3\n1.5,4,5\n0.5,6,1\n", "Column 1 has no name"),
        ("1,2,a\n3,4,b\n5,6,a\n", "Row 1 holds numbers.*header_row=1"),
        ("x:y\n1:2\n", "one column.*separator="),
        ("", "is empty"),
        (" \n\n", "is empty"),
        ("x y z\n1 2 3\n4  6\n", "Row 3 has 2 cell"),
        ("x,y\n", "only one row"),
        (b"\x89PNG\r\n\x1a\n\0\0\x81", "not UTF-8"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "not a readable .*password"),
        (b"PK\x03\x04 cut short", r"not a readable \.xlsx"),
    ],
)
def test_refusals_name_the_cause(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("x;y\n1.234;2\n", {"decimal": "."}, [1.234]),
        ("x;y\n1.234;2\n", {"decimal": ","}, [1234]),
        ("x,y\n1.234,2\n", {}, [1.234]),
        ("x:y\n1:2\n", {"separator": ":"}, [1]),
        ("x,y\n?,2\n-99,3\n4,5\n", {"missing": ["?", -99]}, [None, None, 4]),
        ("x,y\nNA,2\na,3\n", {"missing": "NA"}, [None, "a"]),
        ("x,y\n1,2\n2,3\n3+,4\n", {"labels": ["X"]}, ["1", "2", "3+"]),
        ("x,y\nBP,2\nTotal,3\n", {"labels": "x"}, ["BP", "Total"]),
        ("x,2019,2020\na,1,2\n", {"header_row": 1}, ["a"]),
        ("By,Ana\nx,y\n1,2\n", {"header_row": 2}, [1]),
        ("x,y\nAverage,1\nGood,2\nAverage,3\n", {}, ["Average", "Good", "Average"]),
        ("x;y\n01.02.2024;1,5\n", {}, ["01.02.2024"]),
        ("x,y\na;b,1\nc;d,2\n", {}, ["a;b", "c;d"]),
        ("x   y\n 1  2 \n10  3\n", {}, [1, 10]),
        ('x,y\n"C:\\",1\n', {}, ["C:\\"]),
    ],
)
def test_options_and_lookalikes(read, content, options, expected):
    assert [None if pd.isna(cell) else cell for cell in read(content, **options)["x"]] == expected


def test_labels_make_a_factor_in_numeric_order(read):
    X, _ = design(read("zone,y\n10,1\n2,2\n9,3\n2,4\n", labels=["zone"]), "y")
    assert list(X) == ["zone9", "zone10"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"decimal": ";"}, "decimal must be"),
        ({"decimal": ","}, "Row 2, column 'Größe' holds '1.5'"),
        ({"separator": "tab"}, "one character"),
        ({"header_row": 0}, "Row 0 is no header"),
        ({"labels": ["knd"]}, "Did you mean 'kind'"),
    ],
)
def test_bad_options(read, options, message):
    with pytest.raises(ValueError, match=message):
        read(CLEAN, **options)


def test_a_file_of_any_size_is_read(tmp_path):
    file, rows = tmp_path / "big.csv", 60_000
    file.write_text("x,note\n" + "".join(f"{i},{'ab'[i % 2] * 900}\n" for i in range(rows)))
    assert file.stat().st_size > 50e6
    assert read_table(file)["x"].tolist() == list(range(rows))


def test_absent_and_foreign_files(tmp_path):
    file = tmp_path / "data"
    with pytest.raises(ValueError, match="no such file"):
        read_table(file)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("content.xml", "<a/>")
    with pytest.raises(ValueError, match=r"not a readable \.xlsx"):
        read_table(file)


def test_excel_with_a_title_a_margin_and_a_sheet_of_notes(tmp_path):
    file = tmp_path / "book.xlsx"
    with pd.ExcelWriter(file) as book:
        pd.DataFrame({"Read me": ["Notes"]}).to_excel(book, sheet_name="About", index=False)
        TABLE.to_excel(book, sheet_name="Data", index=False, startrow=2, startcol=1)
        book.sheets["Data"]["A1"] = "Our survey"
    assert_frame_equal(read_table(file), TABLE)


def test_excel_sheets_and_cell_types(tmp_path):
    file = tmp_path / "book.xlsx"
    cells = {"x": [1.234, "2,5"], "ok": [True, False], "day": [datetime.date(2024, 3, 1)] * 2}
    with pd.ExcelWriter(file) as book:
        pd.DataFrame(cells, ["p", "q"]).to_excel(book, sheet_name="A")
        pd.DataFrame({"x": [1, "?", 3], "y": 0}).to_excel(book, sheet_name="B", index=False)
    with pytest.raises(ValueError, match="sheets 'A', 'B' with sheet="):
        read_table(file)
    with pytest.raises(ValueError, match=r"Row 3, column 'x' holds '\?'"):
        read_table(file, sheet="B")
    table = read_table(file, sheet="A")
    assert table["x"].to_dict() == {"p": 1.234, "q": 2.5}
    assert table["ok"].tolist() == [True, False]
    assert table.loc["p", "day"].startswith("2024-03-01")


def test_midnight_is_written_as_a_sheets_other_times_are(tmp_path):
    file, times = tmp_path / "book.xlsx", pd.date_range("2024-03-01", periods=4, freq="12h")
    pd.DataFrame({"when": times, "y": [3, 1, 4, 1]}).to_excel(file, index=False)
    assert pd.to_datetime(read_table(file)["when"]).tolist() == times.tolist()


def test_rows_can_keep_their_numbers_in_the_file(read):
    assert read("Title\nx,y\n1,2\n\n3,4\n", row_numbers=True).index.tolist() == [3, 5]
    assert read(",x,y\na,1,2\nb,3,4\n", row_numbers=True).index.tolist() == ["a", "b"]


def test_a_lone_column_is_not_cut_at_the_space_in_its_name(read):
    content = "floor area\n50.5\n72\n"
    with pytest.raises(ValueError, match="one column.*header_row="):
        read(content)
    assert read(content, header_row=1).to_dict("list") == {"floor area": [50.5, 72]}


def test_spaces_and_tabs_mixed_as_in_the_books_auto_data(read):
    text = (
        "mpg\tcylinders\thorsepower weight\tname\n"
        '18.0   8   130.0      3504.\t"chevrolet chevelle malibu"\n'
        '25.0   4   ?          2046.\t"ford pinto"\n'
        '15.0   8   165.0      3693.\t"buick skylark 320"\n'
    )
    table = read(text, missing="?")
    assert table["weight"].tolist() == [3504, 2046, 3693]
    assert table.loc[1].dropna().tolist() == [25, 4, 2046, "ford pinto"]


@pytest.mark.parametrize("name", ["trees.xls", "trees.ods"])
def test_other_spreadsheet_formats(name):
    expected = {"kind": ["oak", "oak", "elm"], "height": [21.5, 18, 9.25], "age": [80, 61, 45]}
    assert_frame_equal(read_table(Path(__file__).with_name(name)), pd.DataFrame(expected))


def test_merged_rows_in_an_ods_are_refused():
    with pytest.raises(ValueError, match=r"merged.*\.xlsx"):
        read_table(Path(__file__).with_name("merged.ods"))


def test_a_merged_cell_fills_its_range_and_merged_headings_are_no_header(tmp_path):
    book = openpyxl.Workbook()
    rows = [["Trees"], ["kind", "size"], [None, "height", "age"], ["oak", 21.5, 80], [None, 18, 61]]
    for row in [*rows, ["elm", 9, "#DIV/0!"]]:
        book.active.append(row)
    for cells in "A1:C1", "A2:A3", "B2:C2", "A4:A5":
        book.active.merge_cells(cells)
    book.save(tmp_path / "book.xlsx")
    expected = {"kind": ["oak", "oak", "elm"], "height": [21.5, 18, 9], "age": [80, 61, np.nan]}
    assert_frame_equal(read_table(tmp_path / "book.xlsx"), pd.DataFrame(expected))


def test_a_second_table_beside_the_first_is_refused(read):
    main = load("mtcars")[["wt", "mpg"]].reset_index(drop=True)
    side = pd.DataFrame({"": None, "bin": [10, 20, 30], "cars": [18, 10, 4]})
    with pytest.raises(ValueError, match="second table.*'bin', 'cars' end.* row 4.* row 33"):
        read(pd.concat([main, side], axis=1).to_csv(index=False))


def test_responses_left_blank_in_the_last_rows_are_no_second_table(read):
    table = load("mtcars")[["wt", "hp", "mpg", "qsec"]].reset_index(drop=True)
    table.loc[20:, ["mpg", "qsec"]] = np.nan
    assert_frame_equal(read(table.to_csv(index=False)), table)


def test_an_empty_column_inside_one_table_is_skipped(read):
    assert read("a,,b\n1,,2\n3,,5\n").to_dict("list") == {"a": [1, 3], "b": [2, 5]}


@pytest.fixture
def long_table():
    random = np.random.default_rng(0)
    table = pd.DataFrame(
        {"x": random.normal(size=700).round(4), "n": random.integers(99, size=700)}
    )
    return table.assign(
        g=random.choice(["a, b", "NA", "c"], 700), y=table["x"].mask(table["n"] < 5)
    )


@pytest.mark.parametrize("options", [{}, {"sep": ";", "decimal": ","}, {"sep": "\t"}])
def test_a_long_file_reads_like_a_short_one(read, long_table, options):
    lines = long_table.to_csv(index=False, **options).splitlines()
    table = read("\n".join([*lines[:600], "", *lines[600:]]), row_numbers=True, missing=[98])
    expected = long_table.replace({"n": {98: np.nan}}).set_axis([*range(2, 601), *range(602, 703)])
    assert_frame_equal(table, expected)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1.5;?;c;2", r"Row 702, column 'n' holds '\?'"),
        ("1.5;3;c", "Row 702 has 3 cell"),
        ("1,5;3;c;2", "mixes decimal points.*row 702"),
        ('1.5;3;"c;2', "Row 702 has a quotation mark"),
    ],
)
def test_a_fault_late_in_a_long_file_is_named(read, long_table, line, message):
    with pytest.raises(ValueError, match=message):
        read(long_table.to_csv(index=False, sep=";") + line)


def test_labels_hold_for_every_row_of_a_long_file(read, long_table):
    table = read(long_table[["x", "n"]].to_csv(index=False) + "0.1234,007\n", labels=["n"])
    assert table["n"].tolist() == [*map(str, long_table["n"]), "007"]


def test_a_late_thousands_mark_is_not_taken_for_a_decimal(read):
    text = "n;y\n" + "".join(f"{j * j % 900};{j % 7}\n" for j in range(700)) + "1.250;3"
    with pytest.raises(ValueError, match="row 702.*two ways"):
        read(text)
    assert read(text, decimal=",")["n"].iloc[-1] == 1250
