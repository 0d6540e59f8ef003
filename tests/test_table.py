"""read_table gives the clean file's result, or a message that names the cause."""

import io

import numpy as np
import openpyxl
import pytest

from linsep.data import cells, real
from linsep.data.table import read_table

pytestmark = pytest.mark.filterwarnings("error")

CLEAN = "a,b,kind\n1.5,-2,cat\n0.25,1200,dog\n3,4,cat\n"
ROWS = [["a", "b", "kind"], [1.5, -2, "cat"], [0.25, 1200, "dog"], [3, 4, "cat"]]


def read(data, label="kind", **options):
    return read_table(
        io.BytesIO(data.encode() if isinstance(data, str) else data), label, **options
    )


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def labelled(*labels, **options):
    text = "a,kind\n" + "".join(f"0.5,{label}\n" for label in labels)
    return read(text, **options)[1]


def assert_clean(X, y):
    assert X.to_dict("list") == {"a": [1.5, 0.25, 3], "b": [-2, 1200, 4]}
    assert (X.dtypes == np.float64).all()
    assert (y.name, y.tolist()) == ("kind", ["cat", "dog", "cat"])
    assert X.index.tolist() == y.index.tolist() == [0, 1, 2]


SAVED = {
    "clean": CLEAN,
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": 'a,b,kind\n"1,5",-2,cat\n"0,25",1200,dog\n3,4,cat\n',
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "thousands": CLEAN.replace("1200", '"1,200"'),
    "German thousands": "a;b;kind\n1,5;-2;cat\n0,25;1.200;dog\n3;4;cat\n",
    "typographic numbers": CLEAN.replace("-", "−")
    .replace("1200", "1\xa0200")
    .replace("1.", "１．"),
    "title": 'Pets, by kind\nlabel,kind\n"two\nlines"\n\n' + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,\n \n"),
    "spaces": CLEAN.replace(",", " , "),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators below the header": CLEAN.replace("cat", "cat,,"),
    "late trailing separators": CLEAN + "\n" * 200 + ",,,,,\n",
    "label spellings": CLEAN.replace("4,cat", "4, CAT "),
    "xlsx": workbook(notes=[["kind"]], data=[["Pets"], [], *([None, *row] for row in ROWS)]),
}


@pytest.mark.parametrize("form", SAVED)
def test_saved_forms_give_the_clean_result(form):
    assert_clean(*read(SAVED[form], " KIND"))


@pytest.mark.parametrize(
    "header, index",
    [
        (",", ["0", "1", "2"]),
        (",", ["17", "3", "8"]),
        (",Unnamed: 0,", ["0,0", "1,1", "2,2"]),
        ('"",', ["Tom", "Rex", "Kit"]),
        ("", ['"1"', '"2"', '"3"']),
        ("Id,", ["1", "2", "3"]),
    ],
)
def test_a_row_index_is_left_out_with_a_warning(header, index):
    starts = [header, *(f"{value}," for value in index)]
    with pytest.warns(UserWarning, match="left out as a row index"):
        assert_clean(*read("\n".join(map(str.__add__, starts, CLEAN.splitlines()))))


def test_a_count_is_a_feature_when_short_or_asked_for():
    assert read("x,kind\n1,a\n2,b\n3,a\n")[0]["x"].tolist() == [1, 2, 3]
    text = "X,b,kind\n" + "".join(f"{i},7,a\n" for i in range(1, 31))
    with pytest.warns(UserWarning, match="'X'"):
        assert list(read(text)[0]) == ["b"]
    assert list(read(text, features=["B", "x"])[0]) == ["b", "X"]


REFUSED = [
    ("Title\n\n" + CLEAN.replace("1200", "big"), "Row 5, column 'b' has 'big'.*not a number"),
    ("sep=,\n" + CLEAN.replace("1200", ""), "Row 3, column 'b' is empty"),
    (CLEAN.replace("1200", "inf"), "Row 3, column 'b' has 'inf'"),
    (CLEAN.replace("1200", "10³"), "Row 3, column 'b' has '10³'"),
    (CLEAN.replace(",dog", ""), "Row 3, column 'kind' is empty"),
    (CLEAN.replace("0.25", "0,25"), "Row 3 has 'dog' in column D"),
    (CLEAN + "1,2,cat\n" * 200 + "1,2,3,dog\n", "Row 205 has 'dog' in column D"),
    (CLEAN.replace("dog", '"dog'), "Row 3 opens a quote"),
    (CLEAN.replace("cat", '"cat'), "Row 2, column 'kind' has a line break"),
    (CLEAN.replace("a,b", ",b"), "Row 2 has '1.5' in column A, which has no name"),
    (CLEAN.replace("a,b", "a,a"), "Columns A and B have the same name"),
    (CLEAN.replace("kind", "type"), r"column 'kind'.*\['a', 'b', 'type'\]"),
    ("1,2,cat\n" + CLEAN, "Row 1 has data above the header"),
    ("a;kind\n1.234;cat\n5;dog\n", "Row 2, column 'a' has '1.234', which is ambiguous"),
    ('a,kind\n5,cat\n"1,234",dog\n', "Row 3, column 'a' has '1,234', which is ambiguous"),
    (CLEAN + "4.75,1202,Total\n", "Row 5, 'Total', is a summary"),
    ("a,kind\n", "no rows"),
    ("", "empty"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "Save it as xlsx"),
    (workbook(data=ROWS)[:500], "damaged"),
    (workbook(one=ROWS, two=ROWS), "'one', 'two'"),
    (workbook(data=[[], *ROWS, [1, "#DIV/0!", "cat"]]), "Row 6, column 'b' has '#DIV/0!'"),
]


@pytest.mark.parametrize("data, message", REFUSED, ids=[message for _, message in REFUSED])
def test_refusals_name_the_cause(data, message):
    with pytest.raises(ValueError, match=message):
        read(data)


def test_three_decimals_are_read_where_they_are_certain():
    late = "a;kind\n" + "1,234;cat\n" * 200 + "0,5;dog\n"
    for data in ["a,kind\n1.234,cat\n", late, workbook(data=[["a", "kind"], [1.234, "cat"]])]:
        assert read(data)[0]["a"][0] == 1.234


def test_columns_that_are_not_features_may_hold_anything():
    assert read("a,note,kind\n1,,cat\n2,ok,dog\n", features=["a"])[0].shape == (2, 1)


@pytest.mark.parametrize("features", [[], ["a", "A"], ["a", "kind"], ["c"]])
def test_bad_features(features):
    with pytest.raises(ValueError, match="Choose"):
        read(CLEAN, features=features)


@pytest.mark.parametrize(
    "encoding, words",
    [
        ("gbk", ["花萼长度", "种类", "山鸢尾"]),
        ("gbk", ["x", "y", "良性"]),
        ("cp1252", ["t (°C)", "species", "Adélie"]),
        ("cp1252", ["Ação", "µm", "não"]),
        ("utf-8", ["Ação", "y", "não"]),
        ("utf-8", ["é", "y", "да"]),
        ("utf-8", ["<b>", "$x$", "😀"]),
        ("utf-8", ["NA", "null", "None"]),
        ("utf-8", ["x", "y", "NA"]),
    ],
)
def test_text_appears_as_written(encoding, words):
    X, y = read("{},{}\n1,{}\n".format(*words).encode(encoding), words[1])
    assert [*X, y.name, *y] == words


def test_numeric_labels_stay_numbers():
    assert labelled("10", "9", "10.0").tolist() == [10, 9, 10]
    assert labelled("+1", "-1", "1").tolist() == [1, -1, 1]
    assert labelled("+1", "-1", "1", positive=1).tolist() == [True, False, True]


@pytest.mark.parametrize("yes", ["yes", "Yes", "YES"])
@pytest.mark.parametrize("no", ["no", "No"])
def test_case_does_not_change_the_greater_class(yes, no):
    y = labelled(yes, no)
    assert y[0] > y[1]


def test_positive_picks_one_class_against_the_rest():
    X, y = read_table(real.path("iris"), "Species", positive=" SETOSA")
    np.testing.assert_array_equal(X, real.load("iris")[0])
    assert (y.name, y.dtype) == ("species = setosa", bool)
    assert y.tolist() == [True] * 50 + [False] * 100
    with pytest.raises(ValueError, match="no class 'cow'.*'cat', 'dog'"):
        read(CLEAN, positive="cow")


def test_an_upload_can_be_read_twice():
    upload = io.BytesIO(CLEAN.encode())
    read_table(upload, "kind")
    assert_clean(*read_table(upload, "kind"))


def test_size_limits(monkeypatch):
    with pytest.raises(ValueError, match="limit of 50 MB"):
        read(bytes(cells.MAX_BYTES + 1))
    data = workbook(data=ROWS)
    monkeypatch.setattr(cells, "MAX_BYTES", len(data))
    with pytest.raises(ValueError, match="Unzipped"):
        read(data)
    monkeypatch.setattr(cells, "MAX_CELLS", 5)
    with pytest.raises(ValueError, match="limit of 5 cells"):
        read(CLEAN)


@pytest.mark.parametrize("late, value", [("7,25", 7.25), ("1.234,5", 1234.5), ("big", None)])
def test_an_odd_cell_far_down_a_long_file(tmp_path, late, value):
    path = tmp_path / "long.csv"
    path.write_text("a;kind\n" + "1,125;x\n2,5;y\n" * 200_000 + f"{late};x\n")
    if value is None:
        with pytest.raises(ValueError, match="Row 400002, column 'a' has 'big'"):
            read_table(path, "kind")
    else:
        assert read_table(path, "kind")[0]["a"].iloc[[0, -2, -1]].tolist() == [1.125, 2.5, value]
