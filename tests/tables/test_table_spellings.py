"""Files as people save them give the numbers of the clean file."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gdcore.tables import read_table

pytestmark = pytest.mark.filterwarnings("error")

CLEAN = "size,price\n1.5,1200\n-2,35.25\n30,4\n"
NUMBERS = [[1.5, 1200], [-2, 35.25], [30, 4]]
SAVED_AS = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "double spaced": CLEAN.replace("\n", "\r\r\n"),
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
    "ruled comment header": "#size price\n#-----\n1.5 1200\n\n#part = 2\n-2 35.25\n30 4\n",
    "names, units and codes": CLEAN.replace("price\n", "price\nm,€\nsz,pr\n"),
    "aligned units": "size  price\n      (€)\n1.5  1200\n-2  35.25\n30  4\n",
    "per cent comment": "% size price\n1.5 1200\n-2 35.25\n30 4\n",
    "padded currency": "size;price\n1,5; 1 200,00  $ \n-2; 35,25  $ \n30; 4,00  $ \n",
    "labelled header": "Report\nR-squared 0.9\n\nData: " + CLEAN.replace(",", " "),
    "units row": CLEAN.replace("price\n", "price\n(m²),(€)\n"),
    "empty rows": CLEAN.replace("\n", "\n\n,\n  \n"),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator in the data": "size,price\n1.5,1200,\n-2,35.25,\n30,4,\n",
    "index": ",size,price\n0,1.5,1200\n1,-2,35.25\n2,30,4\n",
    "index saved twice": ",Unnamed: 0,size,price\n0,0,1.5,1200\n1,1,-2,35.25\n2,2,30,4\n",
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
        ("cp1251", "площадь,цена"),
        ("big5", "面積,價格"),
        ("cp932", "身長,体重"),
        ("cp1252", "Größe,Preis €"),
    ],
)
def test_encodings(encoding, header):
    text = CLEAN.replace("size,price", header) + CLEAN.partition("\n")[2] * 99
    table = read_table(text.encode(encoding))
    assert list(table) == header.split(",")
    assert table.to_numpy().tolist() == NUMBERS * 100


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
    assert list(table) == ["x", "y"]
    assert len(table) == 5 or "Skipped 1 line of units or words" in notes(table)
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


def test_the_last_row_can_settle_the_first(monkeypatch):
    monkeypatch.setattr("gdcore.tables.text.BLOCK_SIZE", 10_000)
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


@pytest.mark.parametrize("last, value", [("7,000", 7000), ("2.5", 2.5), ("oops", np.nan)])
def test_thousands_across_blocks(monkeypatch, last, value):
    monkeypatch.setattr("gdcore.tables.text.BLOCK_SIZE", 100)
    table = read("x,y\n" + '1,"1,234.5"\n2,"6,000"\n3,\n' * 40 + f'4,"{last}"\n')
    np.testing.assert_array_equal(table["y"], [1234.5, 6000, np.nan] * 40 + [value])


def test_a_wide_table():
    rows = np.random.default_rng(0).normal(size=(4, 600))
    text = "\n".join(";".join(map(str, row)).replace(".", ",") for row in rows)
    np.testing.assert_array_equal(read(text), rows)


def test_an_accent_after_a_long_plain_opening_is_never_garbled():
    text = "species,mass,year\n" + "Gentoo,5000,2007\n" * 70_000 + "Adélie,3750,2008\n"
    for encoding in ("utf-8", "cp1252"):
        assert read_table(text.encode(encoding)).species.iloc[-1] == "Adélie"


def test_the_encoding_argument_settles_a_miss():
    content = "키,몸무게\n170,65\n160,52\n".encode("cp949")
    assert "encoding=" in notes(read_table(content))
    assert list(read_table(content, encoding="cp949")) == ["키", "몸무게"]


@pytest.mark.parametrize("separator", [" ", ","])
def test_a_comment_is_never_shifted_onto_the_data(separator):
    data = "1958 3 315.7\n1958 4 317.4\n1958 5 317.5\n".replace(" ", separator)
    for comment in ("# decimal monthly\n# date average\n", "#date average\n", "# a b c d\n"):
        table = read(comment + data)
        assert (list(table), len(table)) == (["column 1", "column 2", "column 3"], 3)


@pytest.mark.parametrize(
    "names",
    ["地区,2017年,2016年", "country,2019,2020", "runner,1st,2nd", "#,a,b", "town,area,2020"],
)
def test_names_that_look_like_something_else(names):
    text = f"{names}\n北京,1.5,20\n天津,3,41\n"
    if names.startswith("town"):
        with pytest.raises(ValueError, match="header=1"):
            read(text)
    table = read(text, header=1 if names.startswith("town") else None)
    assert (list(table), len(table)) == (names.split(","), 2)


def test_one_number_among_the_names():
    assert list(read("age,born,90\n21,1998,0.2\n34,1986,13.6\n")) == ["age", "born", "90"]


def test_a_header_over_an_index_and_words():
    assert list(read(",a,b\n1,yes,no\n2,no,no\n")) == ["a", "b"]


def test_lines_are_counted_across_blocks_and_gaps(monkeypatch):
    monkeypatch.setattr("gdcore.tables.text.BLOCK_SIZE", 50)
    text = "x,y\n" + "1,2\n\n3,5\n4,1\n" * 100 + "7,oops\n"
    assert len(read(text)) == 301
    assert '"oops" on line 402' in notes(read(text))


def test_day_counts_stay_numbers_with_a_note():
    table = read("date,y\n45322,1\n45337,4\n")
    assert table["date"].tolist() == [45322, 45337]
    assert "count of days" in notes(table)


def test_a_year_names_an_empty_column():
    assert list(read("地区,2023年,2022年\n北京,,4.5\n天津,,1.6\n")) == ["地区", "2023年", "2022年"]


@pytest.mark.parametrize(
    "row", ["Cy,ill,away,sick", "# of visits,3,4,", "% growth,3,4,", "#3,3,4,"]
)
def test_an_odd_row_is_neither_header_nor_comment(row):
    table = read(f"name,a,b,note\nAnn,1,2,\nBob,5,6,\n{row}\nDi,4,1,\n")
    assert table["name"].tolist() == ["Ann", "Bob", row.split(",")[0], "Di"]


def test_many_export_details_above_a_wider_table():
    table = read("Device,A,\nRate,50,\nGain,2,\nRange,10,\nt,u,i\n1,2,7\n4,5,6\n7,3,1\n9,9,2\n")
    assert (list(table), len(table)) == (["t", "u", "i"], 4)


def test_the_world_banks_layout():
    years = [str(year) for year in range(1960, 2019)]
    rows = [
        ["Data Source", "World Development Indicators"],
        [],
        ["Last Updated Date", "2019-07-10"],
        [],
        ["Country Name", "Country Code", "Indicator Name", "Indicator Code", *years],
        ["Aruba", "ABW", "Population, total", "SP.POP.TOTL", *[""] * 57, "1.5", "2"],
        ["Korea, Rep.", "KOR", "Population, total", "SP.POP.TOTL", *map(str, range(59))],
    ]
    table = read("".join("".join(f'"{cell}",' for cell in row) + "\n" for row in rows))
    assert list(table) == rows[4]
    assert table["2018"].tolist() == [2, 58]


@pytest.mark.parametrize("units", ["V,A", "-,-", "---,---", "[mV],-", "volts,amps", "kg/m3,°C"])
def test_a_row_of_units_is_skipped(units):
    table = read(f"voltage,current\n{units}\n1,0.2\n2,0.5\n")
    assert table.to_dict("list") == {"voltage": [1, 2], "current": [0.2, 0.5]}


@pytest.mark.parametrize(
    "cells, dates",
    [
        (["1949-01", "1949-02"], ["1949-01-01", "1949-02-01"]),
        (["2020年1月5日", "2020年12月6日"], ["2020-01-05", "2020-12-06"]),
        (["20200105", "20201206"], ["2020-01-05", "2020-12-06"]),
        (["Jan 2020", "FEB 2020"], ["2020-01-01", "2020-02-01"]),
        (["Jan-20", "Feb-20"], ["2020-01-01", "2020-02-01"]),
        (["2020 Q1", "2020 Q2"], ["2020-01-01", "2020-04-01"]),
        (["1/31/24 1:05 PM", "2/1/24 12:00 AM"], ["2024-01-31 13:05", "2024-02-01 00:00"]),
        (
            ["2024-03-30T12:00+01:00", "2024-03-31T12:00+02:00"],
            ["2024-03-30 11:00", "2024-03-31 10:00"],
        ),
    ],
)
def test_spellings_of_dates(cells, dates):
    column = read("date,y\n{},1\n{},5\n".format(*cells))["date"]
    assert column.dtype == "datetime64[us]"
    assert column.tolist() == list(map(pd.Timestamp, dates))


@pytest.mark.parametrize(
    "last, moment",
    [
        ("2024-03-01 12:30:00", "2024-03-01 12:30"),
        ("2024-03-01T12:30:00+02:00", "2024-03-01 10:30"),
        (" 1 March 2024", "2024-03-01"),
        ("unknown", "NaT"),
    ],
)
def test_dates_and_padding_across_blocks(monkeypatch, last, moment):
    monkeypatch.setattr("gdcore.tables.text.BLOCK_SIZE", 1000)
    days = pd.date_range("2020", periods=400)
    rows = "".join(f"{day.day % 7},{day:%Y-%m-%d},a b\n" for day in days)
    table = read(f'y,day,word\n{rows}3,,c\n 4,{last}, "d,e"\n')
    assert table["day"].tolist() == [*days, pd.NaT, pd.Timestamp(moment)]
    assert table["word"].tolist() == ["a b"] * 400 + ["c", "d,e"]
