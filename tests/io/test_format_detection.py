"""Headers, encodings and formats that are easy to misdetect."""

import bz2
import gzip
import lzma
import random

import pytest
from reader_helpers import (
    get_read_error,
    read_fields,
    read_texts,
    temporary_working_directory,  # noqa: F401 (a fixture)
    write_file,
)

from spacy_vader.io.readers.formats import open_table
from spacy_vader.io.readers.wrapped_prose import reject_wrapped_prose

TABLE = "id,text\n1,Good café\n"
WRAPPED_PROSE = (
    "We arrived late on Friday, and we found that the room was not\n"
    "good at all. Breakfast is served on the roof until ten, and the\n"
    "bread was delicious!\n"
)


def read_column(name, content, column, **options):
    return [fields[column] for fields in read_fields(name, content, **options)]


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize("options", [{}, {"header": True, "column": "text"}])
def test_header_is_not_replaced_by_data_row_with_known_names(name, options):
    content = "source,lang,text\nweb,en,Good food\ntweet,id,Makanannya enak\napp,en,Bad\n"
    assert read_texts(name, content, **options) == ["Good food", "Makanannya enak", "Bad"]
    content = content.replace("Makanannya enak", "comment")
    assert read_texts(name, content, **options) == ["Good food", "comment", "Bad"]


def test_data_row_with_value_text_is_not_a_header():
    rows = "1,text,So good\n2,photo,So bad\n"
    assert read_column("a.csv", "id,type,body\n" + rows, "id") == ["1", "2"]
    assert read_column("a.csv", "id,type,\n" + rows, "id") == ["1", "2"]
    assert "line 1: this row could be a header or data" in get_read_error("a.csv", rows)


def test_row_as_wide_as_table_is_not_a_title():
    content = "via,lang,blurb\nweb,en,Good food\ntweet,id,Makanannya enak\n"
    assert read_column("a.csv", content, "via", header=True) == ["web", "tweet"]
    for first_row in ("Saved,2024\n", "Review,Details\n"):
        assert "line 1: line 2 looks like the header" in get_read_error("a.csv", first_row + TABLE)
    assert "--no-header" in get_read_error("a.csv", "So tasty\nreview\nSo bad\n")


@pytest.mark.parametrize(
    "content",
    [
        "S No.,Headline,Words\nA1,Profits fall,x\nA2,Great results,y\n",
        "Serial no.,Blurb\n1,Profits fall\n2,Great results\n",
        "Ref,Blurb\nR-001,Profits fall\nR-002,Great results\n",
        "id,Please describe your stay.\n1,Profits fall\n2,Great results\n",
    ],
)
def test_header_with_period_or_unknown_names_is_not_data(content):
    assert read_texts("a.csv", content) == ["Profits fall", "Great results"]


@pytest.mark.parametrize(
    "content", ["Nr,Please describe your stay.\n1,So good\n2,So bad\n", "So good.,n/a\nSo bad.,3\n"]
)
def test_sentence_beside_numeric_column_is_ambiguous(content):
    assert "--header or --no-header" in get_read_error("a.csv", content)


def test_headerless_table_with_id_column_keeps_first_row():
    content = "A1,The food was good.\nA2,The room was bad.\nA3,It was fine.\n"
    assert len(read_texts("a.csv", content)) == 3


def test_repeated_single_value_option_raises(score):
    files = {"a.csv": TABLE}
    run = score("a.csv", "--format", "csv", "--format=tsv", files=files)
    assert "--format was given 2 times" in run.err
    assert "--overrides was given" in score("a.csv", "--overrides", "a", "--overrides", "b").err
    run = score("a.csv", "--lexicon", "vader", "--negator", "a", "--negator", "b")
    assert run.values("text") == ["Good café"]


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.txt"])
def test_single_column_quoted_empty_cells_are_rows(name):
    assert read_texts(name, 'text\n""\ngood\n\n""\n" "\n') == ["", "good", "", " "]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("options", [{}, {"encoding": "cp1252"}])
def test_byte_order_mark_overrides_encoding(encoding, options):
    content = f"\ufeff{TABLE}".encode(encoding)
    assert read_fields("a.csv", content, **options) == [{"id": "1", "text": "Good café"}]


@pytest.mark.parametrize(
    "encoding",
    ["latin_1", "cp850", "mac_roman", "utf_8_sig", "utf-16", "utf_16_be", "utf-32", "utf-32-be"],
)
def test_encoding_accepts_python_codec_names(encoding):
    assert read_texts("a.csv", TABLE.encode(encoding), encoding=encoding) == ["Good café"]


def test_encoding_non_text_codec_raises():
    assert '"hex" is unknown' in get_read_error("a.csv", TABLE, encoding="hex")


def test_crlf_split_between_blocks_is_one_line_ending():
    content = "text\r\n" + "x\r\n" * 20_000 + '"y\r\nz"\r'
    with pytest.warns(UserWarning, match="lines 20002-20003"):
        assert read_texts("a.txt", content) == ["x"] * 20_000 + ["y\r\nz"]


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1", "utf-16-le"])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        *((gzip.compress(m.compress(TABLE.encode())), "inside a") for m in (gzip, bz2, lzma)),
        (b"%PDF-1.7\n", "a binary file"),
        (random.Random(0).randbytes(2000), "a binary file"),
        (b"\x7fELF\2\1\1" + bytes(200), "a binary file"),
    ],
    ids=["gzip", "bz2", "xz", "pdf", "noise", "program"],
)
def test_binary_file_error_does_not_suggest_encoding(content, message, encoding):
    error = get_read_error("a.csv", content, encoding=encoding)
    assert message in error and "--encoding" not in error


@pytest.mark.parametrize("front_matter", ["", "A Stay\n\nContents\nOne\nTwo\n\n"])
def test_wrapped_prose_by_sentence_requires_format(score, front_matter):
    run = score("book.txt", "--by-sentence", files={"book.txt": front_matter + WRAPPED_PROSE})
    assert "--format document" in run.err


def test_wrapped_prose_with_format_is_scored(score):
    arguments = [write_file("book.txt", WRAPPED_PROSE), "--by-sentence", "--lexicon", "vader"]
    labels = score(*arguments, "--format", "document").values("sentiment_label")
    assert labels == ["negative", "positive"]
    assert len(score(*arguments, "--format", "lines").rows) == 4


@pytest.mark.parametrize(
    "lines",
    [
        ["The food was really good", "the room was really bad", "we would not come again"],
        ["The food was really good.", "The room was really bad", "We would not come again."],
        ["Good", "the room was really bad and cold", "meh", "ok."],
    ],
)
def test_one_text_per_line_is_not_wrapped_prose(lines):
    with open_table(write_file("a.txt", "\n".join(lines))) as table:
        reject_wrapped_prose(table)
        assert [row.fields["text"] for row in table] == lines
