"""Files as people save them give the numbers of the clean file."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gdcore.tables import read_table

CLEAN = "size,price\n1.5,1200\n-2,35.25\n30,4\n"
NUMBERS = [[1.5, 1200], [-2, 35.25], [30, 4]]
SAVED_AS = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "full-width commas": CLEAN.replace(",", "，"),
    "spaces after quotes": CLEAN.replace("size,price", '"size" , "price" '),
    "bars": CLEAN.replace(",", "|"),
    "aligned": "  size   price\n   1.5\t1200\n    -2   35.25  \n30 4\n",
    "spaces after commas": CLEAN.replace(",", ", "),
    "decimal commas": "size;price\n1,5;1200\n-2;35,25\n30;4\n",
    "decimal commas and spaces": "size price\n1,5 1200\n-2 35,25\n30 4\n",
    "quoted decimal commas": 'size,price\n"1,5",1200\n-2,"35,25"\n30,4\n',
    "quoted thousands": CLEAN.replace("1200", '"1,200"'),
    "thousands points": "size;price\n1,5;1.200\n-2;35,25\n30;4\n",
    "thousands spaces": "size;price\n1,5;1\u202f200\n-2;35,25\n30;4\n",
    "typographic minus": CLEAN.replace("-", "−"),
    "accountants' minus": CLEAN.replace("-2", "(2)"),
    "full-width digits": CLEAN.replace("1.5", "１．５"),
    "units": "size,price\n1.5 m²,$1200\n-2 m²,$35.25\n30 m²,$4\n",
    "title": "Flats, sold in 2024, by size\n\n" + CLEAN,
    "padded title": "Flats,\n,\n" + CLEAN,
    "export details": "Exported by,the shop\nRows,3\n\n" + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "comment header": "# " + CLEAN.replace(",", " "),
    "labelled header": "Report\nR-squared 0.9\n\nData: " + CLEAN.replace(",", " "),
    "units row": CLEAN.replace("price\n", "price\n(m²),(€)\n"),
    "empty rows": CLEAN.replace("\n", "\n\n,\n  \n"),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator in the data": "size,price\n1.5,1200,\n-2,35.25,\n30,4,\n",
    "index": ",size,price\n0,1.5,1200\n1,-2,35.25\n2,30,4\n",
    "R's row names": '"size" "price"\n"1" 1.5 1200\n"2" -2 35.25\n"3" 30 4\n',
    "total": CLEAN + "Total,1239.25\n",
    "source": CLEAN + "\nSource: the 2024 survey,\n",
    "repeated header": CLEAN.replace("30,", "size,price\n30,"),
    "code fence": f"```csv\n{CLEAN}```\n",
}


def read(text, **options):
    return read_table(text.encode("utf-8"), **options)


def notes(table):
    return " ".join(table.attrs["notes"])


@pytest.mark.parametrize("way", SAVED_AS)
def test_same_table(way):
    assert read(SAVED_AS[way]).to_dict("split", index=False) == {
        "columns": ["size", "price"],
        "data": NUMBERS,
    }


@pytest.mark.parametrize(
    "encoding, header",
    [
        ("utf-8", "area m²,price €"),
        ("utf-8-sig", "面积,<b>$x_1$"),
        ("utf-16", "площадь,цена"),
        ("utf-16-be", "size,price"),
        ("gbk", "广告费,距离"),
        ("cp1252", "temp °C,coût"),
    ],
)
def test_encodings(encoding, header):
    table = read_table(CLEAN.replace("size,price", header).encode(encoding))
    assert list(table) == header.split(",")
    assert table.to_numpy().tolist() == NUMBERS


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "房 价.CSV"
    path.write_text(CLEAN, encoding="utf-8")
    data = CLEAN.encode()
    for source in (path, str(path), memoryview(data), io.BytesIO(data), io.StringIO(CLEAN)):
        assert read_table(source).to_numpy().tolist() == NUMBERS


@pytest.mark.parametrize(
    "text, rows",
    [
        ("1,2\n3,4\n", [[1, 2], [3, 4]]),
        ("1,5;2,5\n3,5;4,5\n", [[1.5, 2.5], [3.5, 4.5]]),
        ("1,5 2,5\n3,5 4,5\n", [[1.5, 2.5], [3.5, 4.5]]),
        ("?,2\n3,4\n5,6\n", [[np.nan, 2], [3, 4], [5, 6]]),
        (",2\n3,4\n5,6\n", [[np.nan, 2], [3, 4], [5, 6]]),
        ("Readings\n1 2\n3 4\n", [[1, 2], [3, 4]]),
        ("0,1\n1,3\n2,5\n", [[0, 1], [1, 3], [2, 5]]),
        ("2001,2000\n2002,2100\n", [[2001, 2000], [2002, 2100]]),
    ],
)
def test_no_header_loses_no_row(text, rows):
    table = read(text)
    np.testing.assert_array_equal(table, rows)
    assert list(table) == ["column 1", "column 2"]


@pytest.mark.parametrize("row", [1, 2, 3, 4])
@pytest.mark.parametrize("cells", ["?,NA", "oops,7", "oops,oops", "7,", ",7"])
def test_a_damaged_row_costs_no_other_row(row, cells):
    lines = ["x,y", "1,2", "3,4", "5,6", "8,9"]
    lines.insert(row, cells)
    table = read("\n".join(lines))
    assert (list(table), len(table)) == (["x", "y"], 5)
    assert table.dropna().to_numpy().tolist() == [[1, 2], [3, 4], [5, 6], [8, 9]]


@pytest.mark.parametrize("cell", ["?", "NA", "", "#DIV/0!", "inf", "1e999", "5k", "10²", "1_0"])
def test_a_cell_that_is_no_number_is_missing_and_noted(cell):
    table = read(f"x,y\n1,2\n3,{cell}\n5,6\n")
    np.testing.assert_array_equal(table["y"], [2, np.nan, 6])
    assert '"y" has 1 ' in notes(table)


def test_mixed_units_are_not_taken_off():
    table = read("x,mass\n1,2 kg\n2,300 g\n3,1 kg\n")
    assert table["mass"].tolist() == ["2 kg", "300 g", "1 kg"]
    assert "kept as text" in notes(table)


def test_years_as_column_names():
    table = read("country,2019,2020\nPeru,1.5,2\nChad,3,4\n")
    assert table.to_dict("list") == {"country": ["Peru", "Chad"], "2019": [1.5, 3], "2020": [2, 4]}


def test_an_unnamed_column_of_data_is_kept():
    assert read(",y\n1990,2\n1995,3\n").to_numpy().tolist() == [[1990, 2], [1995, 3]]


def test_two_columns_of_one_name_are_both_kept():
    assert read("x,x\n1,2\n3,4\n").to_dict("list") == {"x": [1, 3], "x (2)": [2, 4]}


@pytest.mark.parametrize("day", ["2024-01-31", "31/01/2024", "1/31/2024", "31 Jan 2024"])
def test_dates(day):
    assert read(f"day,y\n{day},1\n{day},2\n")["day"][0] == pd.Timestamp(2024, 1, 31)


def test_doubtful_dates_stay_text_until_settled():
    text = "day,y\n01/02/2024,1\n03/02/2024,2\n"
    assert read(text)["day"][0] == "01/02/2024"
    assert "dayfirst=" in notes(read(text))
    assert read(text, dayfirst=True)["day"][0] == pd.Timestamp(2024, 2, 1)


def test_the_last_row_can_settle_the_first():
    seen = []
    table = read("x;y\n" + "1;1.200\n" * 9000 + "2;0,5\n", progress=seen.append)
    assert table["y"].tolist() == [1200] * 9000 + [0.5]
    assert seen == sorted(seen) and len(seen) > 3 and seen[0] > 0 and seen[-1] == 1


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 3), min_size=1),
    st.sampled_from(",;\t "),
    st.sampled_from(".,"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_written_numbers_come_back_exactly(rows, separator, mark, quoting, encoding):
    file = io.StringIO()
    cells = [[repr(value).replace(".", mark) for value in row] for row in rows]
    csv.writer(file, delimiter=separator, quoting=quoting).writerows([["a", "b c", "θ"], *cells])
    table = read_table(file.getvalue().encode(encoding), decimal=mark)
    assert list(table) == ["a", "b c", "θ"]
    np.testing.assert_array_equal(table, rows)


@pytest.mark.parametrize(
    "cell, value", [("1,234,567.5", 1234567.5), ("1,5", 1.5), ("0,125", 0.125), ("1.234,5", 1234.5)]
)
def test_a_comma_is_dropped_only_between_thousands(cell, value):
    table = read(f'x,y\n1,"1,000.25"\n2,"{cell}"\n')
    assert table["y"].tolist() == [1000.25, value]


def test_a_wide_table():
    rows = np.random.default_rng(0).normal(size=(4, 600))
    text = "\n".join(";".join(map(str, row)).replace(".", ",") for row in rows)
    np.testing.assert_array_equal(read(text), rows)


def test_an_accent_after_a_long_plain_opening_is_never_garbled():
    text = "species,mass,year\n" + "Gentoo,5000,2007\n" * 70_000 + "Adélie,3750,2008\n"
    assert read_table(text.encode()).species.iloc[-1] == "Adélie"
    with pytest.raises(ValueError, match='encoding="cp1252"'):
        read_table(text.encode("cp1252"))
