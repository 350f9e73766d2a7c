"""Column lookup, and validation of a detected text column beyond the sampled rows."""

import json
from pathlib import Path

import pytest
from reader_helpers import (
    get_read_error,
    read_texts,
    temporary_working_directory,  # noqa: F401 (a fixture)
    write_file,
)

from spacy_vader.errors import InputError
from spacy_vader.io.readers.columns import find_column_index
from spacy_vader.io.readers.concat import open_concatenated
from spacy_vader.io.readers.formats import open_table
from spacy_vader.io.table_names import normalize_name

SPARSE_SURVEY = (
    "id,plan,Anything else?\n"
    + "".join(f"{index},Basic monthly plan,\n" for index in range(100))
    + "101,Basic monthly plan,Terrible support and rude staff\n"
)
RENAMED_KEY = '{"text":"good"}\n' * 100 + '{"body":"awful"}\n' * 100


@pytest.mark.parametrize(
    ("names", "requested_name", "expected_index"),
    [
        (["id", "Review  Text"], " review text", 1),
        (["Text", "text"], "text", 1),
        (["0", 0, ("a", "b")], 0, 1),
        (["0", 0, ("a", "b")], ("a", "b"), 2),
        ([None, "cafe\u0301"], "Café", 1),
    ],
)
def test_find_column_index_prefers_exact_then_folded_match(names, requested_name, expected_index):
    assert find_column_index(names, requested_name, "column") == expected_index


@pytest.mark.parametrize(
    ("names", "match_count"), [(["id", 1], 0), (["body", "body"], 2), (["Body", "BODY"], 2)]
)
def test_find_column_index_without_unique_match_raises(names, match_count):
    with pytest.raises(InputError) as error:
        find_column_index(names, "body", "--by", "a.csv")
    assert str(error.value) == (
        f"a.csv: --by='body' matches {match_count} columns; expected exactly 1. "
        f"Available columns: {names}."
    )


def test_normalize_name_keeps_accented_words_whole():
    assert normalize_name("Reseña del clienteFinal2") == "reseña_del_cliente_final_2"


@pytest.mark.parametrize(
    "content",
    [
        "id,content,description\n1,photo,The food was terrible\n",
        "id,content,description\n1,a photo,The food was terrible\n",
        "id,description,remarks\n1,a photo,The food was terrible\n",
        "id,post,remarks\n1,photo,The food was terrible\n",
        "id,comment,remarks\n1,,The food was terrible\n",
    ],
)
def test_several_text_candidates_require_column(content):
    assert "with --column" in get_read_error("a.csv", content)


@pytest.mark.parametrize("placeholder", ["", "-", "No"])
def test_prose_column_starting_after_sample_raises(placeholder):
    content = SPARSE_SURVEY.replace("plan,\n", f"plan,{placeholder}\n")
    error = get_read_error("a.csv", content)
    assert "line 102: 'plan' was detected" in error and "--column 'Anything else?'" in error
    assert read_texts("a.csv", column="Anything else?")[-1] == "Terrible support and rude staff"
    assert set(read_texts("a.csv", column="plan")) == {"Basic monthly plan"}


def test_short_comment_after_placeholders_raises():
    content = SPARSE_SURVEY.replace("plan,\n", "plan,N/A\n").replace(" and rude staff", "")
    assert "line 102: 'plan' was detected" in get_read_error("a.csv", content)


def test_prose_column_starting_after_sample_raises_in_second_file():
    paths = [write_file("a b.csv", "id,text\n1,good\n"), write_file("c d.csv", SPARSE_SURVEY)]
    with open_concatenated(paths, open_table) as table:
        table.find_column()
        with pytest.raises(InputError, match=r"c d\.csv, line 102: .* but 'Anything else\?'"):
            list(table)


def test_text_key_starting_after_sample_raises_and_can_be_requested():
    content = '{"plan": "Basic monthly plan"}\n' * 150 + '{"plan": "Pro", "comment": "Awful"}\n'
    assert "line 151: 'plan' was detected" in get_read_error("a.jsonl", content)
    assert read_texts("a.jsonl", column="comment") == [""] * 150 + ["Awful"]
    assert "'coment' matches 0 columns" in get_read_error("a.jsonl", column="coment")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", RENAMED_KEY),
        ("a.jsonl", '{"text":"good"}\n{"body":"awful"}\n'),
        ("a.jsonl", '{"body":"awful"}\n{"text":"good"}\n'),
        ("a.json", json.dumps([{"text": "good"}] * 100 + [{"body": "awful"}])),
        ("a.csv", "text,body\n" + "good,\n" * 100 + ",so awful\n"),
    ],
    ids=["late", "early", "first", "list", "csv"],
)
def test_renamed_text_key_raises_and_both_can_be_read(name, content):
    assert "--column 'text' --column 'body'" in get_read_error(name, content)
    assert all(read_texts(name, column=["text", "body"]))
    assert "" in read_texts(name, column="text")


@pytest.mark.parametrize(
    ("name", "content", "expected_last_text"),
    [
        ("a.jsonl", '{"text":"good","title":"a b"}\n' * 101 + '{"title":"c d"}\n', ""),
        ("a.jsonl", '{"text":"good"}\n' * 101 + '{"id":"a1","name":"ann lee"}\n', ""),
        ("a.jsonl", '{"body":"good"}\n' * 101 + '{"Body":"so bad"}\n', "so bad"),
        ("a.csv", "plan,text\n" + "Basic plan,\n" * 101 + "Basic plan,bad\n", "bad"),
        ("a.csv", "review,note\n" + "so good,\n" * 101 + "bad,call them back\n", "bad"),
        ("a.csv", "id,why,city\n" + "1,so good,Rome\n" * 101 + "2,bad,New York\n", "bad"),
        ("a.csv", "id,why,city\n" + "1,so good,Rome\n" * 101 + "2,bad,Rio de Janeiro\n", "bad"),
        ("a.csv", "content,replyContent\n" + "so good,\n" * 101 + ",We are sorry\n", ""),
        ("a.jsonl", '{"text":"good"}\n' * 101 + '{"style":{"size":"Pack of two"}}\n', ""),
    ],
    ids=["companion", "person", "case", "sparse", "note", "title-case", "city", "reply", "nested"],
)
def test_rows_consistent_with_detected_column_are_read(name, content, expected_last_text):
    texts = read_texts(name, content)
    assert (len(texts), texts[-1]) == (102, expected_last_text)


def test_score_late_conflict_exits_without_output(score):
    run = score("a.csv", "-o", "b.csv", "--lexicon", "vader", files={"a.csv": SPARSE_SURVEY})
    assert run.code == 1 and "--column" in run.err and not Path("b.csv").exists()
