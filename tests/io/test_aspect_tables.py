"""Aspects tables with headers, notes and titles."""

import pytest
from reader_helpers import (
    format_delimited,
    temporary_working_directory,  # noqa: F401 (a fixture)
    write_file,
)

from spacy_vader.errors import InputError
from spacy_vader.io.readers.aspects import read_aspects

EXPECTED = {"delivery": ["courier", "parcel"], "support": ["staff"]}
TABLES = {
    "notes": [
        ["aspect", "words", "notes"],
        ["delivery", "courier, parcel", "checked"],
        ["support", "staff", "checked"],
    ],
    "swapped": [
        ["Words", "ASPECT"],
        ["courier", "delivery"],
        ["parcel", "delivery"],
        ["staff", "support"],
    ],
    "titled": [
        ["Our aspects"],
        [],
        ["#", "Topic", "Keywords (comma separated)", "Owner"],
        [1, "delivery", "courier; parcel", "Ann"],
        [],
        [2, "support", "staff"],
    ],
    "numbered": [
        ["No", "Kategori", "Kata Kunci 1", "Kata Kunci 2"],
        [1, "delivery", "courier", "parcel"],
        [2, "support", "staff"],
    ],
    "overflow": [["aspect", "terms"], ["delivery", "courier", "parcel"], ["support", "staff"]],
}


@pytest.mark.parametrize("layout", TABLES)
@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.csv", ";"), ("a.txt", "\t")])
def test_read_aspects_table_follows_header(layout, name, separator):
    assert read_aspects(write_file(name, format_delimited(TABLES[layout], separator))) == EXPECTED


def test_read_aspects_workbook_follows_header():
    import xlsxwriter

    with xlsxwriter.Workbook("a.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        for row_index, cells in enumerate(TABLES["titled"]):
            sheet.write_row(row_index + 1, 1 if row_index else 0, cells)
    assert read_aspects("a.xlsx") == EXPECTED


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", "delivery;courier, parcel\nsupport;staff\n", EXPECTED),
        ("a.csv", "```csv\ndelivery,courier,parcel\nsupport,staff\n```\n", EXPECTED),
        ("a.txt", "aspect: words\ndelivery: courier, parcel\nsupport: staff\n", EXPECTED),
        ("a.csv", "Our list\nAspect\nfood\nname\n", {"food": ["food"], "name": ["name"]}),
        ("a.csv", "food,pizza\naspect\n", {"food": ["pizza"], "aspect": ["aspect"]}),
        ("a.txt", "aspect\nfood\n", {"aspect": ["aspect"], "food": ["food"]}),
        ("a.txt", "contract: terms\n", {"contract": ["terms"]}),
        ("a.csv", "content,topic,depth\n", {"content": ["topic", "depth"]}),
        ("a.txt", "a\nb: c, topic, examples\n", {"a": ["a"], "b": ["c", "topic", "examples"]}),
    ],
)
def test_read_aspects_without_full_header_keeps_every_aspect(name, content, expected):
    assert read_aspects(write_file(name, content)) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("aspect,notes\nfood,checked\n", "line 1: .* looks like a header"),
        ("Our list\nArea,Keywords\nfood,pizza\n", "line 2: .* looks like a header"),
        ("category,aspect,words\nhotel,food,pizza\n", "line 1: .* looks like a header"),
        ("content,topic,examples\nfood,pizza\n", "line 1: .* looks like a header"),
        ("food,pizza\naspect,words\nwifi,wlan\n", "line 1: the row is above the header"),
        ("aspect,words,notes\nfood,pizza,soup,checked\n", "line 2: the row has more cells"),
    ],
)
def test_read_aspects_ambiguous_table_raises(content, message):
    with pytest.raises(InputError, match=message):
        read_aspects(write_file("a.csv", content))
