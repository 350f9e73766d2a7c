"""Lexicon and overrides files, as people save them."""

import random
from importlib.resources import files

import pytest
from reader_helpers import (
    format_delimited,
    read_fields,
    temporary_working_directory,  # noqa: F401 (a fixture)
    write_file,
)

from spacy_vader.errors import InputError
from spacy_vader.io.readers.entries import read_entries


def read_pairs(name, content=None):
    path = name if content is None else write_file(name, content)
    return [(entry.term, entry.valence) for entry in read_entries(path).entries]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "good\t1.5\nfed up\t-2\n"),
        ("a.TXT", "\ufeffWord\tScore\r\n\r\ngood\t1,5\r\n\t\r\nfed up\t\u22122\r\n"),
        ("a.csv", "good;1,5\nfed up;-2\n"),
        ("a.csv", 'good, "1,5"\nfed up, -2'),
        ("a.csv", "sep=;\nterm;valence\ngood;1.5\nfed up;-2\n"),
        ("a.csv", "Word list, scores\nSaved,2024\n\nn,term,weight\n1,good,1.5\n2,fed up,-2\n"),
        ("a.csv", "id,Sentiment,Sentiment Score,Token\n1,pos,1.5,good\n2,neg,-2,fed up\n"),
        ("a.csv", "# my words, and their scores\ngood,1.5,a note\nfed up,-2\n"),
        ("a.JSON", '{"good": "1,5", "fed up": "-2"}'),
        ("a.json", '[\n ["good", "1.5"],\n ["fed up", "-2"]\n]'),
        ("a.json", '[{"Score": "1.5", "Word": "good"}, {"term": "fed up", "value": "-2"}]'),
        ("a.txt", '{"term": "good", "valence": "1.5"}\n\n{"term": "fed up", "valence": "-2"}\n'),
        ("a.jsonl", '["good", "1.5"]\n["fed up", "-2"]\n'),
    ],
)
def test_read_entries_any_spelling_gives_same_entries(name, content):
    assert read_pairs(name, content) == [("good", "1.5"), ("fed up", "-2")]


@pytest.mark.parametrize(
    ("first_row", "entry"),
    [
        ("superb\thigh", ("superb", "high")),
        ("superb", ("superb", "")),
        ("word\thigh", ("word", "high")),
        ("value\t", ("value", "")),
        ("#fail\t-2", ("#fail", "-2")),
        ("# 1\t2", ("# 1", "2")),
        ('":(\t-2', ('":(', "-2")),
    ],
)
def test_read_entries_odd_first_entry_is_not_a_header(first_row, entry):
    assert read_pairs("a.tsv", f'{first_row}\n:)"\t2\n') == [entry, (':)"', "2")]


@pytest.mark.parametrize("separator", "\t,;")
def test_read_entries_gives_settings_kinds_and_locations(separator):
    rows = [["# min_n = 3", "", ""], ["# a note"], ["term", "valence", "Kind"], ["no", "", "rule"]]
    path = write_file("a.txt", format_delimited(rows, separator))
    entry_file = read_entries(path)
    assert entry_file.settings == {"min_n": "3"}
    assert entry_file.entries == [("no", "", "rule", f"{path}, line 4")]


def test_read_entries_json_terms_like_column_names_stay_terms():
    assert read_pairs("a.json", '{"word": 1, "score": null}') == [("word", 1), ("score", None)]


def test_read_entries_vader_lexicon_is_read_exactly():
    path = files("vaderSentiment") / "vader_lexicon.txt"
    lines = path.read_text(encoding="utf-8").splitlines()
    assert read_pairs(path) == [tuple(line.split("\t")[:2]) for line in lines]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "term,valence\ngood,1,5\n", "line 2: the valence could be 1 or 1.5"),
        ("a.csv", "laggy,-1,5\n", "line 1: the valence could be -1 or -1.5"),
        ("a.csv", "laggy,-1,5,slow\nfine,1,25,ok\n", "line 1: the valence could be -1 or -1.5"),
        ("a.csv", "term,valence,\nlaggy,-1,5\n", "line 2: the valence could be -1 or -1.5"),
        ("a.csv", "Saved,2024\nterm,valence\ngood,1\n", "line 1: line 2 looks like the header"),
        ("a.tsv", "good\t1\n\t2\n", "line 2: the row has no term"),
        ("a.csv", "word,score,weight\ngood,1,2\n", 'both "score" and "weight"'),
        ("a.json", '[["good", 1], ["bad"]]', "entry 2: expected a term and its valence"),
        ("a.json", '{\n"good": 1,\noops}', "line 3: this is not valid JSON"),
        ("a.xlsx", "PK\x03\x04", "damaged or cut short"),
    ],
)
def test_read_entries_invalid_file_raises(name, content, message):
    with pytest.raises(InputError, match=message):
        read_entries(write_file(name, content))


@pytest.mark.filterwarnings("ignore:.*quotes join")
@pytest.mark.parametrize("separator", "\t,;")
def test_readers_csv_module_output_round_trips(separator):
    rng = random.Random(0)

    def generate_cell(marks):
        return "a" + "".join(rng.choices(marks, k=rng.randrange(6))) + rng.choice('b"')

    for _ in range(25):
        rows = [(generate_cell("\"',;# é"), str(rng.randint(-4, 4))) for _ in range(4)]
        assert (
            read_pairs("a.txt", format_delimited([("term", "valence"), *rows], separator)) == rows
        )
        rows = [{"id": f"00{i}", "text": generate_cell('",;| \r\né')} for i in range(4)]
        content = format_delimited([rows[0], *(row.values() for row in rows)], separator)
        assert read_fields("a.csv", content) == rows


def test_read_entries_total_row_is_dropped_with_warning():
    with pytest.warns(UserWarning, match="line 3: left out"):
        assert read_pairs("a.csv", "a;1,5\nb;-2\nTotal;-0,5\n") == [("a", "1.5"), ("b", "-2")]


@pytest.mark.parametrize("rows", ["a,1\nb,2\nTotal,1", "a,1\nb,2\ntotal,3", "a,0\nb,0\nTotal,0"])
def test_read_entries_total_that_is_no_sum_stays_a_term(rows):
    assert len(read_pairs("a.csv", rows)) == 3


def test_read_entries_utf16_file_is_decoded():
    assert read_pairs("a.tsv", "zorpé\t-2\r\n".encode("utf-16")) == [("zorpé", "-2")]
