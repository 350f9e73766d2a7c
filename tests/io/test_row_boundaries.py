"""Stray quotes that join rows, and unquoted line breaks that split them."""

import csv
import random

import pytest
from reader_helpers import (
    format_delimited,
    get_read_error,
    read_texts,
    temporary_working_directory,  # noqa: F401 (a fixture)
)

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.mark.parametrize(
    ("name", "content", "line_ranges"),
    [
        ("a.csv", 'text\n"Best hotel ever\nRude staff\nTV only 19"\nFine\n', "2-4"),
        ("a.tsv", 'text\n"Best hotel ever\nRude staff\nDirty\nTiny TV, only 19"\nFine\n', "2-5"),
        ("a.csv", 'text\n"Best\n19"\nFine\n"Worst\n\n21"\n', "2-3, 5-7"),
        ("a.csv", 'text\n"Good, really"\nBad, sadly\n"Best\n19"\n', "4-5"),
        ("a.csv", 'id,text\n1,"Good, really"\n2,"Best\n3,Rude, sadly\n4,TV 19"\n', "3-5"),
        ("a.csv", 'text;n\n"Best;5\nTV 19";1\n', "2-3"),
        ("a.tsv", 'id\ttext\n1\t"Best\n2\t19"\n3\t"Worst\n4\t21"\n', "2-3, 4-5"),
    ],
)
def test_unescaped_quotes_warn_with_every_line_range(name, content, line_ranges):
    with pytest.warns(UserWarning, match=f"{name}, lines {line_ranges}: quotes join"):
        read_texts(name, content)


def test_tsv_quoted_cell_keeps_line_break_and_tab():
    texts = read_texts("a.tsv", 'id\ttext\n1\t"Good\nbad\tday"\n2\tok\n')
    assert texts == ["Good\nbad\tday", "ok"]


def test_single_column_tsv_with_bare_quote_reads_lines_as_rows():
    lines = ['"Best" film', '"Best hotel', "Rude", 'TV 19"']
    assert read_texts("a.tsv", "\n".join(["text", *lines])) == lines


@pytest.mark.parametrize("separator", ",;\t")
def test_quoted_multiline_cells_in_wide_table_do_not_warn(separator):
    texts = ["Dear sir,\nit was bad, really; sorry", "Good\n\nbut loud, sadly", "Paid\nover 1,000"]
    content = format_delimited([("id", "text"), *enumerate(texts)], separator)
    assert read_texts("a.csv", content) == texts


@pytest.mark.parametrize(
    ("other_text", "quoting"),
    [("Good, really", csv.QUOTE_MINIMAL), ('A 19" TV', csv.QUOTE_MINIMAL), ("Ok", csv.QUOTE_ALL)],
)
def test_quoted_multiline_cells_in_machine_written_column_do_not_warn(other_text, quoting):
    texts = ["Good.\nBad.", other_text]
    content = format_delimited([[cell] for cell in ("text", *texts)], quoting=quoting)
    assert read_texts("a.csv", content) == texts


@pytest.mark.parametrize(
    ("content", "line_number"),
    [
        ("id,text,stars\n1,Great food\nbut rude staff,2\n2,Fine,3\n3,Okay,4\n", 3),
        ("id,text\n1,Great food\nbut rude staff\n2,Fine\n", 3),
        ("id,text\n1,Great food\nbut rude, sadly\n2,Fine\n", 3),
        ("id\ttext\tstars\nA1\tFine\t3\nA2\tGreat\n\nRude\t2\n", 5),
        ("id,text,stars\n1,Great food\n5 stars,2\n2,Fine,3\n3,Okay,4\n4,Good,5\n", 3),
        ("name,text\nAnn,Great food\nawful\nBo,Fine\n", 3),
        ("name,text,city\nAnn,Great food\nbut rude,Rome\nBo,Fine,Oslo\n", 3),
    ],
)
def test_unquoted_line_break_raises_with_line_number(content, line_number):
    error = get_read_error("a.csv", content)
    assert f"line {line_number}: " in error and "unquoted line break" in error


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("id,text,stars\n1,Great food\n2,Bad food\n3,Fine,4\n", ["Great food", "Bad food", "Fine"]),
        ("id,text\n1,Great food\n2\n3, Fine\n", ["Great food", "", " Fine"]),
        ("name,text,note\nAnn,Great food\nBo,Bad food\n", ["Great food", "Bad food"]),
        ("user,text,n\nann12,So good,5\nbob,Bad\ncy7,So bad,1\n", ["So good", "Bad", "So bad"]),
        ("user,text\nann12,Good\nbob, Bad\ncy7,Fine\n", ["Good", " Bad", "Fine"]),
        ("name,text,n\n" + "Ann,So good\nbo,So bad\n" * 2, ["So good", "So bad"] * 2),
        ("text,label,note\nGreat food,pos\nBad,neg\n", ["Great food", "Bad"]),
    ],
)
def test_rows_that_omit_trailing_cells_are_read(content, expected):
    assert read_texts("a.csv", content) == expected


@pytest.mark.parametrize(
    ("content", "line_number", "row_count"),
    [
        ("text,stars\nGreat food,5\nBad service\nNice room,4\nLoud bar\nOk,3\n", 3, 5),
        ("name,text,city\nAnn,Great food\nRude staff,Rome\nBo,Fine,Oslo\n", 3, 3),
    ],
)
def test_short_record_that_may_be_a_row_warns_once(content, line_number, row_count):
    with pytest.warns(UserWarning, match=f"line {line_number}: .*unquoted line break") as caught:
        assert len(read_texts("a.csv", content)) == row_count
    assert len(caught) == 1


@pytest.mark.parametrize(
    "texts", [["Dear sir,\n\nawful"], ["It cost 1,000\nand broke", "Good, really"]]
)
def test_quoted_multiline_cells_in_table_without_ids_do_not_warn(texts):
    content = format_delimited([("text", "label"), *((text, "pos") for text in texts)])
    assert read_texts("a.csv", content) == texts


def test_lone_cell_continued_in_lower_case_raises():
    with pytest.warns(UserWarning, match="line 3: "):
        error = get_read_error("a.csv", "text,stars\nSo fine,3\nGreat food\nbut rude staff,2\n")
    assert "line 4: " in error and "unquoted line break" in error


def test_random_line_break_in_table_with_ids_is_never_silent():
    rng = random.Random(0)
    for _ in range(30):
        text_index = rng.randint(1, 3)
        rows = [["id", "a", "b"], *([str(index), "x", "7"] for index in range(5))]
        for cells in rows:
            cells.insert(text_index, "text" if cells is rows[0] else "good food here")
        rng.choice(rows[1:])[text_index] = "good food\n" + rng.choice(["but rude", "Bad", "a\nb"])
        content = "\n".join(map(rng.choice(",;\t").join, rows))
        assert "unquoted line break" in get_read_error("a.csv", content)
