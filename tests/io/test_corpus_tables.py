"""Corpora in CSV, TSV, JSON and plain text, as people save them."""

import csv
import io
import json
import sys
from pathlib import Path

import pytest
from reader_helpers import (
    format_delimited,
    read_fields,
    read_texts,
    temporary_working_directory,  # noqa: F401 (a fixture)
    write_file,
)

from spacy_vader.errors import InputError
from spacy_vader.io.readers.formats import open_table
from spacy_vader.io.readers.json_values import to_json
from spacy_vader.io.texts import MAX_TEXT_LENGTH


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text\n1,"Good, really"\n2,Not so bad.\n'),
        ("a.CSV", "\ufeffID;Ulasan\r\n1;Good, really\r\n;\r\n\r\n2;Not so bad.\r\n"),
        ("a.csv", "sep=;\nn;blurb\n1;Good, really\n2;Not so bad.\n"),
        ("a.csv", 'Reviews,,\nOn,2024,\nid,n,Review Text\n1,1,"Good, really"\n2,1,Not so bad.\n'),
        ("a.csv", "Reviews\nn;blurb\n1;Good, really\n2;Not so bad.\n"),
        ("a.csv", "Our survey\n\nn;What did you like?\n1;Good, really\n2;Not so bad.\n"),
        ("a.csv", 'id, text\n1, "Good, really"\n2, Not so bad.\n'),
        ("a.csv", 'review,blurb\n5,"Good, really"\n3,Not so bad.\n'),
        ("a.csv", "text\nGood, really\nNot so bad.\n"),
        ("a.csv", '\nComments\n"Good, really"\nNot so bad.\n'),
        ("a.csv", '1,"Good, really"\n2,Not so bad.\n'),
        ("a.csv", '1,post,"Good, really"\n2,post,Not so bad.\n'),
        ("a.tsv", "Good, really\tpos\nNot so bad.\tpos\n"),
        ("a.txt", "id\ttext\n1\tGood, really\n2\tNot so bad.\n"),
        ("a.txt", "Good, really\r\n\r\nNot so bad."),
        ("a.json", '["Good, really", "Not so bad."]'),
        ("a.json", '{"n": 2, "data": [{"body": "Good, really"}, {"body": "Not so bad."}]}'),
        ("a.json", '{"text": {"0": "Good, really", "1": "Not so bad."}}'),
        ("a.json", '{"text": ["Good, really", "Not so bad."], "id": [1, 2]}'),
        ("a.json", '{\n "text": "Good, really"\n}\n{\n "text": "Not so bad."\n}'),
        ("a.log", '{"text": "Good, really"}\n\n{"text": "Not so bad."}\n'),
    ],
)
def test_open_table_any_spelling_gives_same_texts(name, content):
    assert read_texts(name, content) == ["Good, really", "Not so bad."]


@pytest.mark.parametrize("header", ["", "text\n"])
def test_single_column_with_commas_keeps_whole_lines(header):
    lines = ["Good, and cheap too.", "Bad, sadly", '"Fine", he said']
    assert read_texts("a.csv", header + "\n".join(lines)) == lines


def test_tsv_bare_quotes_are_text():
    lines = ['"Best" film ever', '"It starts here', "goes on", 'and ends here"', '"never closed']
    content = "id\ttext\n" + "".join(f"{i}\t{line}\n" for i, line in enumerate(lines))
    assert read_texts("a.tsv", content) == lines


def test_ambiguous_first_row_requires_an_option():
    path = write_file("a.csv", "Blurb\nIt was good\n")
    with pytest.raises(InputError, match=r"line 1: .*--column.*--no-header"):
        read_texts(path)
    assert read_texts(path, column="blurb") == read_texts(path, header=True) == ["It was good"]
    assert read_texts(path, header=False) == ["Blurb", "It was good"]


def test_table_reports_line_numbers_blank_rows_and_progress():
    path = write_file("a.csv", 'Survey\nid,text\n007,"a\nb"\n,\n\n8,\n')
    with open_table(path) as table:
        assert [row[:2] for row in table] == [
            (3, {"id": "007", "text": "a\nb"}),
            (7, {"id": "8", "text": ""}),
        ]
        assert (table.title_rows, table.blank_row_count) == (["Survey"], 2)
        assert table.bytes_read == table.total_bytes == Path(path).stat().st_size


def test_duplicate_names_and_ragged_rows_keep_every_cell():
    assert read_fields("a.csv", "text,,n,n,n_2\na,b,c,d,e,,\nf\n") == [
        {"text": "a", "column_2": "b", "n": "c", "n_3": "d", "n_2": "e"},
        {"text": "f", "column_2": "", "n": "", "n_3": "", "n_2": ""},
    ]


def test_cell_beyond_default_csv_field_limit_is_read():
    text = "very good, " * 20_000
    assert read_texts("a.csv", f'id,text\n1,"{text}"\n') == [text]
    assert csv.field_size_limit() > MAX_TEXT_LENGTH


@pytest.mark.parametrize("separator", "\t,")
def test_quoted_cell_longer_than_head_is_read(separator):
    text = "A line, or two\nand more\n" * 300
    content = format_delimited([("file", "body", "n"), ("a", text, 1), ("b", text, 2)], separator)
    assert read_texts("a.csv", content) == [text, text]


def test_document_format_gives_one_text():
    assert read_texts("a.txt", "One.\n\nTwo.\n", format="document") == ["One.\n\nTwo.\n"]


def test_to_json_round_trip_keeps_every_digit():
    line = f'{{"text": "é", "id": {2**70}, "x": [{{"y": 0.12345678901234567890123}}, null, 1.5]}}'
    assert [to_json(row) for row in read_fields("a.jsonl", line)] == [line]


def test_standard_input_streams_and_stays_open(monkeypatch):
    stream = io.BytesIO((json.dumps({"text": "good"}) + "\n").encode() * 20_000)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    with open_table("-") as table:
        assert next(iter(table))[:2] == (1, {"text": "good"})
    assert stream.tell() < 20_000


def test_find_column_matches_role_or_name():
    content = "Kalimat,Sentimen,Stars,sentiment_label,sentiment_compound\nbagus,pos,5,positive,1\n"
    with open_table(write_file("a.csv", content)) as table:
        columns = [table.find_column(role) for role in ("text", "label", "score")]
        assert columns == ["Kalimat", "Sentimen", "Stars"]
        assert table.find_column("label", "STARS") == "Stars"
        with pytest.raises(InputError, match=r"--column='x' matches 0 columns; .*\['Kalimat'"):
            table.find_column("text", "x")


def test_wrong_encoding_names_the_line_and_the_option():
    path = write_file("a.csv", ("text\n" + "good\n" * 5000 + "café\n").encode("cp1252"))
    with pytest.raises(InputError, match=r"line 5002: .*--encoding"):
        read_texts(path)
    assert read_texts(path, encoding="cp1252")[-1] == "café"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", 'id,text\n1,ok\n2,"open\n3,next\n', "line 3: a quote opens a cell"),
        ("a.csv", 'id,text\n1,"open\n2,"next, one"\n', "line 2: a quote opens a cell"),
        ("a.csv", "id,text\n1,ok\n2,Good, really\n", "line 3: the row has 3 cells"),
        ("a.csv", "id,pros,cons\n1,so fast,so loud\n", "one of 'id', 'pros', 'cons' with --column"),
        ("a.csv", "text\ngood\n".encode("utf-16-le"), "line 1: .*--encoding"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "line 2: this is not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n{"text": ["b"]}\n', "line 2: 'text' holds a list"),
        ("a.json", "[{}, {}]", "the rows have no keys"),
        ("a.json", '[{"text": "a"}, 3]', "item 2: a row must be a string or an object"),
    ],
)
def test_open_table_invalid_corpus_raises(name, content, message):
    with pytest.raises(InputError, match=message):
        read_texts(name, content)


def test_open_table_missing_file_raises(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv: cannot be read"):
        read_texts(tmp_path / "gone.csv")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", 'Nr\tBewertung\r\n1\t"So good, yes"\r\n2\tSo bad\r\n'),
        ("a.txt", "So good, yes\t1\nSo bad\t0\n"),
        ("a.txt", "Export\n\nNr;Bewertung\n1;So good, yes\n2;So bad\n"),
        ("a.txt", 'Review\r\n"So good, yes"\r\nSo bad\r\n'),
        ("a.csv", "Customer Review\nSo good, yes\nSo bad\n"),
        ("a.csv", "Ulasan Pelanggan\nSo good, yes\nSo bad\n"),
        ("a.csv", "Laporan;;\nDicetak:;1/2/2024;\nNo;Umur;Saran\n1;30;So good, yes\n2;41;So bad\n"),
        ("a.csv", "Feedback;;\nNo;Nama;Jawaban\n1;ANN LEE;So good, yes\n2;BO RAY;So bad\n"),
        ("a.csv", "No;City;Why?\n1;New York;So good, yes\n2;San Jose;So bad\n"),
        ("a.csv", "review;\nSo good, yes;5\nSo bad;1\n"),
        ("a.csv", "content;replyContent\nSo good, yes;Thank you\nSo bad;We are sorry\n"),
    ],
)
def test_table_with_unusual_names_or_suffix_is_detected(name, content):
    assert read_texts(name, content) == ["So good, yes", "So bad"]


@pytest.mark.parametrize(
    "lines",
    [
        ["\tIt was good.", "\tIt was bad.", "\tIt ended."],
        ["Great, 10/10", "Bad, 2/10", "Fine, 5/10"],
        ["Good, really", "Bad, sadly", "Fine, I think"],
        ["Great review", "enak,mantap", "It cost 1,000", "Awful", "A\ttab"],
    ],
)
def test_prose_with_separators_is_not_split(lines):
    assert read_texts("a.txt", "\n".join(lines)) == lines


def test_person_names_are_not_detected_as_text():
    with pytest.raises(InputError, match="no column is clearly the text"):
        read_texts("a.csv", "No,Guest,Verdict\n1,Ann Lee,good\n2,Bo Ray,bad\n")


def test_markdown_fence_is_skipped():
    assert read_texts("a.csv", "```csv\nid,text\n1,Good tea\n2,Bad tea\n```\n") == [
        "Good tea",
        "Bad tea",
    ]
